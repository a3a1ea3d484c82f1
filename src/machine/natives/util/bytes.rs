//! `jmem.Bytes`: the bytes behind a buffer, in a heap array or in a native block.

use std::borrow::Cow;

use crate::machine::prelude::*;

const FREED: &str = "using a direct buffer after its cleaner has freed the memory";

pub fn bind(name: &str) -> Option<Native> {
    Some(match name {
        "get" => get,
        "put" => put,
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

    fn bytes(self, m: &Machine, length: usize) -> Option<Cow<'_, [u8]>> {
        if self.array == Ref::NULL {
            m.memory.direct_bytes(self.at, length)
        } else {
            Some(m.memory.bytes(self.array, self.at as usize..self.at as usize + length))
        }
    }

    pub fn read(self, m: &mut Machine, length: usize) -> Result<Vec<u8>, Stop> {
        m.reserve_host(length as u64)?;
        m.charge(length as u64 / 8);
        let bytes =
            if length == 0 { Some(Vec::new()) } else { self.bytes(m, length).map(Vec::from) };
        bytes.ok_or_else(|| m.refuse(FREED))
    }

    pub fn write(self, m: &mut Machine, bytes: &[u8]) -> Outcome {
        if self.array != Ref::NULL {
            m.memory.write_bytes(self.array, self.at as usize, bytes);
        } else if !bytes.is_empty() && !m.memory.write_direct(self.at, bytes) {
            return Err(m.refuse(FREED));
        }
        Ok(().into())
    }
}

fn get(m: &mut Machine, a: &Args) -> Outcome {
    let shift_in = |bits: u64, byte: &u8| bits << 8 | u64::from(*byte);
    let bits = Location::in_args(a, 0).bytes(m, a.int(2) as usize).map(|bytes| {
        if a.boolean(3) { bytes.iter().fold(0, shift_in) } else { bytes.iter().rfold(0, shift_in) }
    });
    bits.map(Value).ok_or_else(|| m.refuse(FREED))
}

fn put(m: &mut Machine, a: &Args) -> Outcome {
    let mut all = a.long(4).to_le_bytes();
    let bytes = &mut all[..a.int(2) as usize];
    if a.boolean(3) {
        bytes.reverse();
    }
    Location::in_args(a, 0).write(m, bytes)
}

fn copy(m: &mut Machine, a: &Args) -> Outcome {
    let bytes = Location::in_args(a, 0).read(m, a.int(4) as usize)?;
    Location::in_args(a, 2).write(m, &bytes)
}

fn free(m: &mut Machine, a: &Args) -> Outcome {
    m.memory.free_direct(a.long(0) as u64);
    Ok(().into())
}
