//! The bytes of an object on the heap, as `Unsafe` reads and writes them.

use std::ops::Range;

use super::{release, unmodelled};
use crate::machine::prelude::*;
use crate::memory::{Slot, Type};

const MARK_BYTES: u64 = 8;
/// Where the made-up addresses of classes, lock records and monitors start.
const CLASS_SPACE: u64 = 0x0100_0000;
const LOCK_RECORDS: u64 = 0x7f3c_5a7f_e900;
const MONITORS: u64 = 0x7f3c_2400_1000;

/// What one stretch of an object's bytes holds.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Mark,
    /// A class pointer or an array's length.
    Fixed(u64),
    Field(Slot, Type),
    Element(i32, Type),
    Padding,
}

/// Every native takes the object and the offset first.
pub fn bind(name: &str) -> Option<Native> {
    Some(match name {
        "peek" => |m, a| Ok((peek(m, a)? as i64).into()),
        "poke" => |m, a| poke(m, a, a.long(4)).map(Value::from),
        "swap" => |m, a| {
            m.non_null(a.reference(1))?;
            let matches = (peek(m, a)? ^ a.long(4) as u64) << (64 - 8 * a.int(3)) == 0;
            if matches {
                poke(m, a, a.long(5))?;
            }
            Ok(matches.into())
        },
        "getObject" => |m, a| {
            let part = reference_part(m, a)?;
            Ok(reference(m, a.reference(1), part).into())
        },
        "putObject" => |m, a| put_reference(m, a, a.reference(3)).map(Value::from),
        "compareAndSwapObject" => |m, a| {
            let part = reference_part(m, a)?;
            let matches = reference(m, a.reference(1), part) == a.reference(3);
            if matches {
                put_reference(m, a, a.reference(4))?;
            }
            Ok(matches.into())
        },
        _ => return None,
    })
}

/// The part that the byte at this offset belongs to, and where that lies.
fn locate(m: &mut Machine, object: Ref, offset: u64) -> Result<(Part, Range<u64>), Stop> {
    let (layout, shape) = (m.memory.layout(), m.memory.shape(m.memory.shape_of(object)));
    let (header, width) = (u64::from(layout.header), |ty| u64::from(layout.size_of(ty)));
    let padding = (Part::Padding, offset..offset.saturating_add(1));
    Ok(match shape.element() {
        _ if offset >= m.memory.size(object) => {
            let hint = "a real JVM would reach into whatever lies beside it";
            return Err(m.refuse_with_hint("this offset lies outside the object", hint));
        }
        _ if offset < MARK_BYTES => (Part::Mark, 0..MARK_BYTES),
        _ if offset < header => (Part::Fixed(class_pointer(m, object)), MARK_BYTES..header),
        Some(_) if offset < header + 4 => {
            (Part::Fixed(m.memory.length(object).into()), header..header + 4)
        }
        Some(ty) => {
            let index = offset.checked_sub(shape.size.into()).map(|it| it / width(ty));
            index.filter(|&it| it < m.memory.length(object).into()).map_or(padding, |index| {
                let start = u64::from(shape.size) + index * width(ty);
                (Part::Element(index as i32, ty), start..start + width(ty))
            })
        }
        None => {
            let mut parts = shape.fields.iter().map(|field| {
                let start = u64::from(field.offset);
                (Part::Field(field.slot, field.ty), start..start + width(field.ty))
            });
            parts.find(|(_, bytes)| bytes.contains(&offset)).unwrap_or(padding)
        }
    })
}

fn class_pointer(m: &Machine, object: Ref) -> u64 {
    CLASS_SPACE + 0x200 * u64::from(m.memory.class_of(object))
}

fn bits(m: &mut Machine, object: Ref, part: Part) -> Result<u64, Stop> {
    Ok(match part {
        Part::Mark => mark_word(m, object)?,
        Part::Fixed(value) => value,
        Part::Padding => 0,
        Part::Field(_, Type::Reference) | Part::Element(_, Type::Reference) => {
            let target = reference(m, object, part);
            let address = if target.is_null() { 0 } else { m.memory.address(target) };
            // A heap that ends above 4 GiB is counted in units of eight bytes.
            if m.memory.layout().reference == 4 && address >> 32 != 0 {
                address / 8
            } else {
                address
            }
        }
        Part::Field(slot, ty) => m.read_place(object, (slot, ty)).0,
        Part::Element(index, ty) => {
            let bytes = m.memory.bytes(object, index as usize..index as usize + 1);
            bytes.iter().take(ty.host_size()).rfold(0, |bits, &byte| bits << 8 | u64::from(byte))
        }
    })
}

fn peek(m: &mut Machine, a: &Args) -> Result<u64, Stop> {
    let mut value = 0;
    for at in (0..a.int(3) as u64).rev() {
        let offset = (a.long(2) as u64).saturating_add(at);
        let (part, bytes) = locate(m, a.reference(1), offset)?;
        value = value << 8 | bits(m, a.reference(1), part)? >> (8 * (offset - bytes.start)) & 0xff;
    }
    Ok(value)
}

fn poke(m: &mut Machine, a: &Args, value: i64) -> Result<(), Stop> {
    let object = a.reference(1);
    for (&byte, at) in value.to_le_bytes()[..a.int(3) as usize].iter().zip(0..) {
        let offset = (a.long(2) as u64).saturating_add(at);
        let (part, bytes) = locate(m, object, offset)?;
        let shift = 8 * (offset - bytes.start);
        let new = bits(m, object, part)? & !(0xff << shift) | u64::from(byte) << shift;
        match part {
            Part::Padding => {}
            Part::Field(slot, ty) if ty != Type::Reference => {
                let widened = match ty {
                    Type::Byte => (new as i8) as u64,
                    Type::Short => (new as i16) as u64,
                    _ => new,
                };
                m.write_place(object, (slot, ty), Value(widened));
            }
            Part::Element(index, ty) if ty != Type::Reference => {
                m.memory.write_bytes(object, index as usize, &new.to_le_bytes()[..ty.host_size()]);
            }
            _ => return Err(unmodelled(m, "writing numbers over a header or a reference")),
        }
    }
    Ok(())
}

fn reference_part(m: &mut Machine, a: &Args) -> Result<Part, Stop> {
    let (object, offset) = (m.non_null(a.reference(1))?, a.long(2) as u64);
    match locate(m, object, offset)? {
        (part @ (Part::Field(_, Type::Reference) | Part::Element(_, Type::Reference)), bytes)
            if bytes.start == offset =>
        {
            Ok(part)
        }
        _ => Err(unmodelled(m, "taking other bytes of an object for a reference")),
    }
}

fn reference(m: &Machine, object: Ref, part: Part) -> Ref {
    match part {
        Part::Field(slot, _) => m.memory.get_ref(object, slot),
        Part::Element(index, _) => m.memory.load_ref(object, index).unwrap_or(Ref::NULL),
        _ => Ref::NULL,
    }
}

/// The interpreter trusts declared types, so a value of another is refused.
fn put_reference(m: &mut Machine, a: &Args, value: Ref) -> Result<(), Stop> {
    let (object, part) = (a.reference(1), reference_part(m, a)?);
    let declared = declared_type(m, object, part)?;
    if !value.is_null() && !declared.is_some_and(|class| m.is_instance(value, class)) {
        return Err(unmodelled(m, "storing an object where its type doesn't belong"));
    }
    match part {
        Part::Field(slot, _) => m.memory.put_ref(object, slot, value),
        Part::Element(index, _) => _ = m.memory.store_ref(object, index, value),
        _ => {}
    }
    Ok(())
}

fn declared_type(m: &mut Machine, object: Ref, part: Part) -> Result<Option<ClassId>, Stop> {
    let Part::Field(slot, _) = part else { return Ok(m.class(m.class_of(object)).component) };
    let of_statics = m.classes.of_mirror(object);
    let owners: Vec<ClassId> = match of_statics {
        Some(class) => vec![class],
        None => m.superclasses(m.class_of(object)).collect(),
    };
    for owner in owners {
        let Some(definition) = m.class(owner).definition.clone() else { continue };
        let field = definition.fields.iter().enumerate().find(|(index, field)| {
            field.is_static() == of_statics.is_some() && m.field_place(owner, *index).0 == slot
        });
        if let Some((_, field)) = field {
            let loader = m.loader_of(owner)?;
            return m.class_of_descriptor(loader, &field.descriptor).map(Some);
        }
    }
    Ok(None)
}

fn mark_word(m: &mut Machine, object: Ref) -> Result<u64, Stop> {
    let hash = m.memory.stored_hash(object).unwrap_or_default() as u64;
    let is_inflated = m.monitors.is_inflated(object);
    if hash == 0 && !is_inflated && biases_locks(m) {
        return Err(m.refuse_with_hint(
            "jmem doesn't model the mark word of biased locking",
            "add `-XX:-UseBiasedLocking`, or choose JDK 17 or later",
        ));
    }
    let is_compact = u64::from(m.memory.layout().header) == MARK_BYTES;
    let class = if is_compact { class_pointer(m, object) >> 9 << 42 } else { 0 };
    let own = class | hash << release(m).mark_hash_shift() | u64::from(m.memory.age(object)) << 3;
    let is_locked = m.monitors.get(object).is_some();
    Ok(match (is_inflated, is_locked) {
        (true, _) if is_compact => own | 0b10,
        (true, _) => (MONITORS + 0x100 * u64::from(m.memory.serial(object))) | 0b10,
        (false, true) if release(m).has_lightweight_locks() => own,
        (false, true) => LOCK_RECORDS,
        (false, false) => own | 0b01,
    })
}

fn biases_locks(m: &mut Machine) -> bool {
    let given = &m.settings().flags.given;
    let switch = given.iter().rfind(|flag| flag.ends_with("UseBiasedLocking"));
    let delays = given.iter().filter_map(|it| it.strip_prefix("-XX:BiasedLockingStartupDelay="));
    let asked = delays.filter_map(|it| it.parse().ok()).next_back();
    let delay = match switch.map(|flag| flag.starts_with("-XX:+")) {
        Some(false) => None,
        Some(true) => asked.or(release(m).biased_locking_delay()).or(Some(0)),
        None => release(m).biased_locking_delay().map(|usual| asked.unwrap_or(usual)),
    };
    delay.is_some_and(|millis| m.nanos() / 1_000_000 >= millis)
}
