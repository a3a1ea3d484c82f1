//! Strings to bytes and back.

use encoding_rs::{EncoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::bounds;
use super::chars::{Chars, well_formed};
use crate::machine::prelude::*;

enum Charset {
    /// One byte for each character up to this one.
    UpTo(u8),
    /// Big-endian behind a byte-order mark.
    MarkedUtf16,
    Other(&'static Encoding),
}

/// A null name stands for the default.
fn charset(m: &mut Machine, name: Ref) -> Result<Charset, Stop> {
    if name.is_null() {
        return Ok(Charset::Other(UTF_8));
    }
    let name = m.text(name);
    // The web's labels, which `encoding_rs` follows, give these three other meanings.
    Ok(match name.to_ascii_uppercase().replace(['-', '_'], "").as_str() {
        "ISO88591" | "LATIN1" | "88591" => Charset::UpTo(0xFF),
        "USASCII" | "ASCII" => Charset::UpTo(0x7F),
        "UTF16" | "UNICODE" => Charset::MarkedUtf16,
        _ => match Encoding::for_label_no_replacement(name.as_bytes()) {
            Some(encoding) => Charset::Other(encoding),
            None => return Err(m.throw("java/io/UnsupportedEncodingException", &name)),
        },
    })
}

pub fn encode(m: &mut Machine, a: &Args) -> Outcome {
    let charset = charset(m, a.reference(1))?;
    let units = Chars::of_string(m, a.this()).read(m)?;
    m.charge(4 * units.len() as u64);
    let text = well_formed(&units);
    let narrow = |character, last| u8::try_from(character).ok().filter(|&byte| byte <= last);
    let bytes = match charset {
        Charset::UpTo(last) => text.chars().map(|it| narrow(it, last).unwrap_or(b'?')).collect(),
        Charset::MarkedUtf16 if units.is_empty() => Vec::new(),
        Charset::MarkedUtf16 => [vec![0xFE, 0xFF], utf16(&units, u16::to_be_bytes)].concat(),
        Charset::Other(encoding) if encoding == UTF_8 => text.into_bytes(),
        Charset::Other(encoding) if encoding == UTF_16BE => utf16(&units, u16::to_be_bytes),
        Charset::Other(encoding) if encoding == UTF_16LE => utf16(&units, u16::to_le_bytes),
        Charset::Other(encoding) => legacy(encoding, &text),
    };
    new_bytes(m, &bytes)
}

pub fn new_bytes(m: &mut Machine, bytes: &[u8]) -> Outcome {
    let array = m.new_array(Element::Byte, i32::try_from(bytes.len()).unwrap_or(i32::MAX))?;
    m.memory.write_bytes(array, 0, bytes);
    Ok(array.into())
}

fn utf16(units: &[u16], order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    String::from_utf16_lossy(units).encode_utf16().flat_map(order).collect()
}

/// What the encoding lacks becomes `?`.
fn legacy(encoding: &'static Encoding, mut text: &str) -> Vec<u8> {
    let (mut encoder, mut bytes) = (encoding.new_encoder(), Vec::new());
    loop {
        bytes.reserve(text.len() + 16);
        let (result, read) =
            encoder.encode_from_utf8_to_vec_without_replacement(text, &mut bytes, true);
        text = &text[read..];
        match result {
            EncoderResult::InputEmpty => return bytes,
            EncoderResult::Unmappable(_) => bytes.push(b'?'),
            EncoderResult::OutputFull => {}
        }
    }
}

pub fn decode(m: &mut Machine, a: &Args) -> Outcome {
    let range = bounds::stretch(m, a.reference(1), a.int(2), a.int(3))?;
    let charset = charset(m, a.reference(4))?;
    m.reserve_host(4 * range.len() as u64)?;
    m.charge(2 * range.len() as u64);
    let bytes = m.memory.bytes(a.reference(1), range);
    let units: Vec<u16> = match charset {
        Charset::UpTo(last) => {
            bytes.iter().map(|&byte| if byte <= last { byte.into() } else { 0xFFFD }).collect()
        }
        Charset::MarkedUtf16 => UTF_16BE.decode(&bytes).0.encode_utf16().collect(),
        Charset::Other(encoding) => {
            encoding.decode_without_bom_handling(&bytes).0.encode_utf16().collect()
        }
    };
    m.fill_string(a.this(), &units)?;
    Ok(().into())
}
