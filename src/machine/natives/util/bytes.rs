//! `jmem.Bytes`: the bytes behind a buffer, in a heap array or in a native block.

use std::borrow::Cow;
use std::cell::Cell;

use crate::machine::natives::Leaf;
use crate::machine::prelude::*;
use crate::memory::Memory;

pub const FREED: &str = "using a direct buffer after its cleaner has freed the memory";

pub fn bind(name: &str) -> Option<Native> {
    Some(match name {
        "copy" => copy,
        "allocate" => |m, a| {
            m.vary_next_address();
            let (owner, size) = (a.reference(0), a.int(1) as u64);
            Ok(Value(m.with_roots(|memory, roots| memory.allocate_direct(owner, size, roots))?))
        },
        "allocateTemporary" => |m, a| {
            let (owner, size) = (a.reference(0), a.int(1) as u64);
            m.with_roots(|memory, roots| memory.allocate_temporary_direct(owner, size, roots))
                .map(Value)
        },
        "free" => free,
        _ => return None,
    })
}

/// These two fail if the bytes have been freed.
pub fn bind_leaf(name: &str) -> Option<Leaf> {
    match name {
        "get" => Some(get),
        "put" => Some(put),
        _ => None,
    }
}

/// An offset that Java has checked in a byte array, or a native address if the array is null.
#[derive(Clone, Copy)]
pub struct Location {
    array: Ref,
    at: u64,
}

impl Location {
    pub fn in_args(a: &Args, first: usize) -> Location {
        Location { array: a.reference(first), at: a.long(first + 1) as u64 }
    }

    #[inline(always)]
    fn bytes(self, memory: &Memory, length: usize) -> Option<Cow<'_, [u8]>> {
        if self.array == Ref::NULL {
            memory.direct_bytes(self.at, length)
        } else {
            Some(memory.bytes(self.array, self.at as usize..self.at as usize + length))
        }
    }

    #[inline(always)]
    fn try_write(self, memory: &mut Memory, bytes: &[u8]) -> bool {
        if self.array == Ref::NULL {
            return bytes.is_empty() || memory.write_direct(self.at, bytes);
        }
        memory.write_bytes(self.array, self.at as usize, bytes);
        true
    }

    pub fn read(self, m: &mut Machine, length: usize) -> Result<Vec<u8>, Stop> {
        m.reserve_host(length as u64)?;
        m.charge(length as u64 / 8);
        let bytes = if length == 0 {
            Some(Vec::new())
        } else {
            self.bytes(&m.memory, length).map(Vec::from)
        };
        bytes.ok_or_else(|| m.refuse(FREED))
    }

    pub fn write(self, m: &mut Machine, bytes: &[u8]) -> Outcome {
        if self.try_write(&mut m.memory, bytes) { Ok(().into()) } else { Err(m.refuse(FREED)) }
    }
}

/// The place of a number, its width, and whether it is big-endian.
#[inline(always)]
fn number_in(slots: &[Cell<u64>]) -> (Location, usize, bool) {
    let [array, at, width, is_big] = [0, 1, 3, 4].map(|slot| Value(slots[slot].get()));
    (Location { array: array.reference(), at: at.0 }, width.int() as usize, is_big.boolean())
}

fn get(memory: &mut Memory, slots: &[Cell<u64>]) -> Option<Value> {
    let (location, width, is_big) = number_in(slots);
    let bytes = location.bytes(memory, width)?;
    let shift_in = |bits: u64, byte: &u8| bits << 8 | u64::from(*byte);
    Some(Value(if is_big {
        bytes.iter().fold(0, shift_in)
    } else {
        bytes.iter().rfold(0, shift_in)
    }))
}

fn put(memory: &mut Memory, slots: &[Cell<u64>]) -> Option<Value> {
    let ((location, width, is_big), bits) = (number_in(slots), slots[5].get());
    let all = if is_big { (bits << (64 - 8 * width)).to_be_bytes() } else { bits.to_le_bytes() };
    location.try_write(memory, &all[..width]).then_some(Value::NULL)
}

fn copy(m: &mut Machine, a: &Args) -> Outcome {
    let bytes = Location::in_args(a, 0).read(m, a.int(4) as usize)?;
    Location::in_args(a, 2).write(m, &bytes)
}

fn free(m: &mut Machine, a: &Args) -> Outcome {
    m.memory.free_direct(a.long(0) as u64);
    Ok(().into())
}
