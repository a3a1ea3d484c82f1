//! Heap dumps, as the bytes of their files.

use std::io::{self, Read, Write};

/// What a dump was taken for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Occasion {
    /// The run's map of this number, from 1.
    Map(usize),
    /// `-XX:+HeapDumpOnOutOfMemoryError`
    OutOfMemory,
}

/// The dump would pass [`Dump::LIMIT`], or the run's dumps would outgrow the host's memory.
#[derive(Debug, Clone, Copy)]
pub struct TooLarge;

/// An array that was never written costs the host nothing here either: its zeros are only counted.
#[derive(Debug, Clone, Default)]
pub struct Dump {
    /// Some bytes, and how many zeros follow them.
    pieces: Vec<(Vec<u8>, u64)>,
}

impl Dump {
    /// No record of the format can be longer.
    pub const LIMIT: u64 = u32::MAX as u64;

    pub fn push(&mut self, bytes: Vec<u8>, zeros: u64) {
        self.pieces.push((bytes, zeros));
    }

    pub fn append(&mut self, mut other: Dump) {
        self.pieces.append(&mut other.pieces);
    }

    pub fn file_size(&self) -> u64 {
        self.pieces.iter().map(|(bytes, zeros)| bytes.len() as u64 + zeros).sum()
    }

    pub fn host_size(&self) -> u64 {
        self.pieces.iter().map(|(bytes, _)| bytes.len() as u64).sum()
    }

    pub fn write_to(&self, file: &mut dyn Write) -> io::Result<()> {
        self.pieces.iter().try_for_each(|(bytes, zeros)| {
            file.write_all(bytes)?;
            io::copy(&mut io::repeat(0).take(*zeros), file).map(drop)
        })
    }
}
