//! `java.util.zip.Zlib`: the streams behind deflaters and inflaters, which are not on the heap.

use miniz_oxide::deflate::core::CompressorOxide;
use miniz_oxide::deflate::stream::deflate;
use miniz_oxide::inflate::TINFLStatus;
use miniz_oxide::inflate::stream::{InflateState, inflate};
use miniz_oxide::{DataFormat, MZError, MZFlush, MZStatus, StreamResult};
use rustc_hash::FxHashMap;

use super::bytes::Location;
use crate::machine::prelude::*;

/// What zlib allocates for a stream with the JDK's parameters, as `zconf.h` works it out.
const DEFLATER_BYTES: u64 = 262 << 10;
const INFLATER_BYTES: u64 = 39 << 10;

/// `Zlib`'s constants of the same names.
enum State {
    Working = 0,
    Finished = 1,
    Corrupt = 2,
    BadChecksum = 3,
}

#[derive(Default)]
pub struct Streams {
    open: FxHashMap<i64, Stream>,
    last_handle: i64,
    /// About what the engines take of the host's memory.
    host_bytes: u64,
}

struct Stream {
    deflates: bool,
    format: DataFormat,
    /// There only from the first step to the last, since lessons leak streams by the thousand.
    engine: Option<Engine>,
}

enum Engine {
    Deflating(Box<CompressorOxide>),
    Inflating(Box<InflateState>),
}

impl Stream {
    fn native_bytes(&self) -> u64 {
        if self.deflates { DEFLATER_BYTES } else { INFLATER_BYTES }
    }

    fn host_bytes(&self) -> u64 {
        if self.engine.is_some() { self.native_bytes() } else { 0 }
    }

    fn step(
        &mut self,
        input: &[u8],
        output: &mut [u8],
        level: u8,
        flush: MZFlush,
    ) -> (StreamResult, State) {
        let engine = self.engine.get_or_insert_with(|| match self.deflates {
            true => {
                let mut compressor = Box::<CompressorOxide>::default();
                compressor.set_format_and_level(self.format, level);
                Engine::Deflating(compressor)
            }
            false => Engine::Inflating(InflateState::new_boxed(self.format)),
        });
        let step = match engine {
            Engine::Deflating(compressor) => deflate(compressor, input, output, flush),
            Engine::Inflating(inflater) => inflate(inflater, input, output, flush),
        };
        let state = match (step.status, engine) {
            (Ok(MZStatus::StreamEnd), _) => State::Finished,
            (Ok(_) | Err(MZError::Buf), _) => return (step, State::Working),
            (_, Engine::Inflating(it)) if it.last_status() == TINFLStatus::Adler32Mismatch => {
                State::BadChecksum
            }
            _ => State::Corrupt,
        };
        self.engine = None;
        (step, state)
    }
}

pub fn bind(name: &str) -> Option<Native> {
    Some(match name {
        "open" => open,
        "close" => close,
        "step" => step,
        _ => return None,
    })
}

fn streams(m: &mut Machine) -> Result<&mut Streams, Stop> {
    if m.is_looking() {
        return Err(m.refuse("using a `Deflater` or an `Inflater` inside a directive"));
    }
    Ok(&mut m.util.zlib)
}

fn open(m: &mut Machine, a: &Args) -> Outcome {
    let format = if a.boolean(1) { DataFormat::Zlib } else { DataFormat::Raw };
    let stream = Stream { deflates: a.boolean(0), format, engine: None };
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

fn close(m: &mut Machine, a: &Args) -> Outcome {
    if let Some(stream) = streams(m)?.open.remove(&a.long(0)) {
        m.util.zlib.host_bytes -= stream.host_bytes();
        m.memory.release_native(stream.native_bytes());
    }
    Ok(().into())
}

/// Answers with the state, the bytes read and the bytes written, in 16 bits each.
fn step(m: &mut Machine, a: &Args) -> Outcome {
    let input = Location::in_args(a, 1).read(m, a.int(3) as usize)?;
    let mut output = vec![0; a.int(6) as usize];
    let flush = if a.boolean(8) { MZFlush::Finish } else { MZFlush::None };
    let streams = streams(m)?;
    let Some(stream) = streams.open.get_mut(&a.long(0)) else {
        return Err(m.throw("java/lang/NullPointerException", "Stream has been closed"));
    };
    let set_up = stream.native_bytes() - stream.host_bytes();
    streams.host_bytes -= stream.host_bytes();
    let (step, state) = stream.step(&input, &mut output, a.int(7) as u8, flush);
    streams.host_bytes += stream.host_bytes();
    let held = streams.host_bytes;
    m.reserve_host(held)?;
    let (read, written) = (step.bytes_consumed as u64, step.bytes_written as u64);
    m.charge(100 + set_up / 8 + 100 * read + 4 * output.len() as u64);
    Location::in_args(a, 4).write(m, &output[..step.bytes_written])?;
    Ok(Value((state as u64) << 32 | read << 16 | written))
}
