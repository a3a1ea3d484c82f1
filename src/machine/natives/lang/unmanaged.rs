//! `sun.misc.Unsafe`. Where a real JVM would crash or corrupt memory, the run is refused.

use super::{ILLEGAL_ARGUMENT, text_of};
use crate::machine::prelude::*;
use crate::memory::Type;

/// A block costs the host far more than an object does, so a loop of them must end sooner.
const BLOCK_WORK: u64 = 2_000;

pub fn bind(name: &str) -> Option<Native> {
    Some(match name {
        "allocateMemory" => |m, a| {
            let size = size(m, a.long(1))?;
            if size == 0 {
                return Ok(0i64.into());
            }
            m.charge(BLOCK_WORK);
            m.vary_next_address();
            Ok((m.with_roots(|memory, _| memory.allocate_unmanaged(size))? as i64).into())
        },
        "freeMemory" => |m, a| {
            let address = a.long(1) as u64;
            if address != 0 && !starts_block(m, address) {
                return Err(crash(m));
            }
            m.memory.free_direct(address);
            Ok(().into())
        },
        "setMemory" => |m, a| {
            let size = size(m, a.long(2))?;
            m.reserve_host(size)?;
            write(m, a, &vec![a.int(3) as u8; size as usize])
        },
        "store" => |m, a| write(m, a, &a.long(3).to_le_bytes()[..a.int(2) as usize]),
        "load" => |m, a| {
            let bytes = m.memory.direct_bytes(a.long(1) as u64, a.int(2) as usize);
            let value =
                bytes.map(|it| it.iter().rfold(0, |value, &byte| value << 8 | i64::from(byte)));
            value.map(Value::from).ok_or_else(|| crash(m))
        },
        "arrayBaseOffset" => |m, a| {
            let element = element_type(m, a)?;
            Ok((m.memory.layout().array_base(element) as i32).into())
        },
        "arrayIndexScale" => |m, a| {
            let element = element_type(m, a)?;
            Ok((m.memory.layout().size_of(element) as i32).into())
        },
        "offsetOf" => |m, a| {
            let name = text_of(m, a.reference(2))?;
            let shape = match a.boolean(3) {
                true => m.memory.shape_of(a.reference(1)),
                false => m.class(m.class_of_mirror(a.reference(1))).shape,
            };
            let shape = m.memory.shape(shape);
            let offset = match a.boolean(3) {
                true => shape.own_fields().iter().find(|it| *it.name == name).map(|it| it.offset),
                false => shape.placed.iter().rfind(|it| *it.name == name).map(|it| it.offset),
            };
            let offset =
                offset.ok_or_else(|| super::unmodelled(m, &format!("the place of `{name}`")))?;
            Ok(i64::from(offset).into())
        },
        _ => return None,
    })
}

fn starts_block(m: &Machine, address: u64) -> bool {
    m.memory.direct_bytes(address, 1).is_some() && m.memory.direct_bytes(address - 1, 2).is_none()
}

fn size(m: &mut Machine, bytes: i64) -> Result<u64, Stop> {
    u64::try_from(bytes).map_err(|_| m.throw_bare(ILLEGAL_ARGUMENT))
}

fn write(m: &mut Machine, a: &Args, bytes: &[u8]) -> Outcome {
    let written = bytes.is_empty() || m.memory.write_direct(a.long(1) as u64, bytes);
    if written { Ok(().into()) } else { Err(crash(m)) }
}

fn crash(m: &mut Machine) -> Stop {
    m.refuse_with_hint(
        "this address lies outside every allocated block of native memory",
        "a real JVM would crash or corrupt its memory here",
    )
}

fn element_type(m: &mut Machine, a: &Args) -> Result<Type, Stop> {
    m.non_null(a.reference(1))?;
    let name = &m.class(m.class_of_mirror(a.reference(1))).name;
    let element = name.strip_prefix('[').map(Type::from_descriptor);
    element.ok_or_else(|| m.throw(ILLEGAL_ARGUMENT, "not an array class"))
}
