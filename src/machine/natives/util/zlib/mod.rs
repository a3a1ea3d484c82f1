//! `java.util.zip.Zlib`: the streams behind deflaters and inflaters, which are not on the heap.

mod blocks;
mod deflate;
mod huffman;

use std::collections::VecDeque;

use miniz_oxide::inflate::stream::{InflateState, inflate};
use miniz_oxide::{DataFormat, MZError, MZFlush, MZStatus};
use rustc_hash::FxHashMap;

use super::bytes::Location;
use crate::machine::prelude::*;

/// What zlib allocates for a stream with the JDK's parameters, as `zconf.h` works it out.
const DEFLATER_BYTES: u64 = 262 << 10;
const INFLATER_BYTES: u64 = 39 << 10;

// What `Zlib.state` answers.
const WORKING: i32 = 0;
const FINISHED: i32 = 1;
const CORRUPT: i32 = 2;

#[derive(Default)]
pub struct Streams {
    open: FxHashMap<i64, Stream>,
    last_handle: i64,
}

#[derive(Default)]
struct Stream {
    deflates: bool,
    is_wrapped: bool,
    /// A deflater keeps all of its input, and works only once that is complete.
    input: VecDeque<u8>,
    output: Option<VecDeque<u8>>,
    inflater: Option<Box<InflateState>>,
    state: i32,
}

impl Stream {
    fn native_bytes(&self) -> u64 {
        if self.deflates { DEFLATER_BYTES } else { INFLATER_BYTES }
    }

    fn deflate(&mut self, level: usize, most: usize) -> Vec<u8> {
        let output = self.output.get_or_insert_with(|| {
            let input = Vec::from(std::mem::take(&mut self.input));
            deflate::compress(&input, level, self.is_wrapped).into()
        });
        let bytes = output.drain(..most.min(output.len())).collect();
        self.state = if output.is_empty() { FINISHED } else { WORKING };
        bytes
    }

    fn inflate(&mut self, most: usize) -> Vec<u8> {
        let format = if self.is_wrapped { DataFormat::Zlib } else { DataFormat::Raw };
        let inflater = self.inflater.get_or_insert_with(|| InflateState::new_boxed(format));
        let mut bytes = vec![0; most];
        let step = inflate(inflater, self.input.make_contiguous(), &mut bytes, MZFlush::None);
        self.input.drain(..step.bytes_consumed);
        self.state = match step.status {
            Ok(MZStatus::StreamEnd) => FINISHED,
            Ok(_) | Err(MZError::Buf) => WORKING,
            Err(_) => CORRUPT,
        };
        bytes.truncate(step.bytes_written);
        bytes
    }
}

/// All but `open` take a handle first.
pub fn bind(name: &str) -> Option<Native> {
    Some(match name {
        "open" => open,
        "close" => |m, a| {
            let bytes = stream(m, a)?.native_bytes();
            m.util.zlib.open.remove(&a.long(0));
            m.memory.release_native(bytes);
            Ok(().into())
        },
        "feed" => feed,
        "take" => take,
        "unread" => |m, a| Ok((stream(m, a)?.input.len() as i32).into()),
        "state" => |m, a| Ok(stream(m, a)?.state.into()),
        _ => return None,
    })
}

fn streams(m: &mut Machine) -> Result<&mut Streams, Stop> {
    if m.is_looking() {
        return Err(m.refuse("using a `Deflater` or an `Inflater` inside a directive"));
    }
    Ok(&mut m.util.zlib)
}

/// Another thread may have closed it since Java checked.
fn stream<'m>(m: &'m mut Machine, a: &Args) -> Result<&'m mut Stream, Stop> {
    if !streams(m)?.open.contains_key(&a.long(0)) {
        return Err(m.throw("java/lang/NullPointerException", "Stream has been closed"));
    }
    Ok(m.util.zlib.open.entry(a.long(0)).or_default())
}

fn open(m: &mut Machine, a: &Args) -> Outcome {
    let stream = Stream { deflates: a.boolean(0), is_wrapped: a.boolean(1), ..Stream::default() };
    let count = streams(m)?.open.len() as u64;
    m.reserve_host(count * INFLATER_BYTES / 4)?;
    if m.memory.reserve_native(stream.native_bytes()).is_err() {
        return Err(m.raise("java/lang/OutOfMemoryError", None, Ref::NULL));
    }
    let streams = &mut m.util.zlib;
    streams.last_handle += 1;
    streams.open.insert(streams.last_handle, stream);
    Ok(streams.last_handle.into())
}

fn feed(m: &mut Machine, a: &Args) -> Outcome {
    let bytes = Location::in_args(a, 1).read(m, a.int(3) as usize)?;
    let held = stream(m, a)?.input.len();
    m.reserve_host(8 * (held + bytes.len()) as u64)?;
    // This pays for compressing them too.
    m.charge(100 * bytes.len() as u64);
    stream(m, a)?.input.extend(bytes);
    Ok(().into())
}

fn take(m: &mut Machine, a: &Args) -> Outcome {
    let (stream, most) = (stream(m, a)?, a.int(3) as usize);
    let bytes = match stream.deflates {
        true => stream.deflate(a.int(4) as usize, most),
        false => stream.inflate(most),
    };
    m.charge(100 + 4 * most as u64);
    Location::in_args(a, 1).write(m, &bytes)?;
    Ok((bytes.len() as i32).into())
}
