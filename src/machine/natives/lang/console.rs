//! Standard output and standard error, which carry UTF-8.

use super::chars::{Chars, well_formed};
use super::{bounds, release};
use crate::machine::prelude::*;
use crate::memory::FirstUse;

static PRINT_STREAM: Known = Known::new("java/io/PrintStream");
static DESCRIPTOR: KnownField = KnownField::new("java/io/PrintStream", "descriptor");

/// For each stream, the start of a character whose end has not been written yet.
#[derive(Clone, Default)]
pub struct Unfinished {
    high_surrogate: [Option<u16>; 2],
    bytes: [Vec<u8>; 2],
}

pub fn bind(name: &str) -> Option<Native> {
    Some(match name {
        "toConsole" => print,
        "bytesToConsole" => write,
        _ => return None,
    })
}

pub fn open(m: &mut Machine, a: &Args) -> Outcome {
    let class = m.known(&PRINT_STREAM);
    let stream = m.new_object(class)?;
    m.set(stream, &DESCRIPTOR, a.value(0));
    Ok(stream.into())
}

fn stream_of(m: &Machine, printer: Ref) -> Option<(Stream, usize)> {
    match m.get(printer, &DESCRIPTOR).int() {
        1 => Some((Stream::Out, 0)),
        2 => Some((Stream::Err, 1)),
        _ => None,
    }
}

fn print(m: &mut Machine, a: &Args) -> Outcome {
    let Some((stream, index)) = stream_of(m, a.this()) else { return Ok(false.into()) };
    let (text, ends_line) = (a.reference(1), a.boolean(2));
    let mut units = match text.is_null() {
        true => "null".encode_utf16().collect(),
        false => Chars::of_string(m, text).read(m)?,
    };
    let litter = release(m).litter();
    let wrappers = match (units.is_empty(), ends_line) {
        (true, false) => return Ok(true.into()),
        (false, true) => litter.println,
        _ => litter.print,
    };
    m.first_use(FirstUse::Println)?;
    m.garbage(wrappers)?;
    m.charge(200 + units.len() as u64);
    units.extend(ends_line.then_some(u16::from(b'\n')));
    let waiting = &mut m.lang.console.high_surrogate[index];
    units.splice(..0, waiting.take());
    *waiting = units.pop_if(|last| (0xD800..0xDC00).contains(last));
    m.print(stream, &well_formed(&units))?;
    Ok(true.into())
}

fn write(m: &mut Machine, a: &Args) -> Outcome {
    let Some((stream, index)) = stream_of(m, a.this()) else { return Ok(().into()) };
    let range = bounds::stretch(m, a.reference(1), a.int(2), a.int(3))?;
    m.reserve_host(4 * range.len() as u64)?;
    m.charge(range.len() as u64);
    let mut bytes = std::mem::take(&mut m.lang.console.bytes[index]);
    bytes.extend_from_slice(&m.memory.bytes(a.reference(1), range));
    let tail = bytes.utf8_chunks().last().map_or(&[][..], |chunk| chunk.invalid());
    if str::from_utf8(tail).is_err_and(|error| error.error_len().is_none()) {
        m.lang.console.bytes[index] = bytes.split_off(bytes.len() - tail.len());
    }
    m.print(stream, &String::from_utf8_lossy(&bytes))?;
    Ok(().into())
}
