//! `StringBuilder` and `StringBuffer`.

use std::ops::Range;

use super::bounds::{self, Ranged};
use super::chars::{Chars, STRING, Storage, units_of};
use super::{ILLEGAL_ARGUMENT, decimal, number, release, required, string};
use crate::machine::prelude::*;

const CLASS: &str = "java/lang/AbstractStringBuilder";
static VALUE: KnownField = KnownField::new(CLASS, "value");
static CODER: KnownField = KnownField::new(CLASS, "coder");
static COUNT: KnownField = KnownField::new(CLASS, "count");

/// A builder grows beyond this only if it has to.
const LARGEST_GUESS: usize = i32::MAX as usize - 8;

pub fn bind(name: &str, descriptor: &str) -> Option<Native> {
    Some(match name {
        "append" => match descriptor.as_bytes()[1] {
            b'C' => |m, a| append_units(m, a.this(), &[a.char(1)]),
            b'I' | b'J' => |m, a| append_units(m, a.this(), &number::whole_units(a.long(1))),
            b'F' => |m, a| append_text(m, a.this(), &decimal::float_text(a.float(1), release(m))),
            b'D' => |m, a| append_text(m, a.this(), &decimal::double_text(a.double(1), release(m))),
            b'Z' => |m, a| append_text(m, a.this(), if a.boolean(1) { "true" } else { "false" }),
            _ => |m, a| match a.reference(1) {
                text if text.is_null() => append_text(m, a.this(), "null"),
                text => append(m, a.this(), Chars::of_string(m, text)),
            },
        },
        "checkSourceRange" => |m, a| {
            bounds::range(m, a.int(0), a.int(1), a.int(2).max(0) as usize, Ranged::AppendText)?;
            Ok(().into())
        },
        "appendRange" => |m, a| {
            let (text, string) = (a.reference(1), m.known(&STRING));
            let view = if m.class_of(text) == string { Chars::of_string } else { contents };
            append(m, a.this(), view(m, text).slice(a.int(2) as usize..a.int(3) as usize))
        },
        "appendChars" => |m, a| {
            m.non_null(a.reference(1))?;
            let all = Chars::whole(m, a.reference(1), Storage::Chars);
            let end = a.int(2).wrapping_add(a.int(3));
            let range = bounds::range(m, a.int(2), end, all.len, Ranged::AppendArray)?;
            append(m, a.this(), all.slice(range))
        },
        "appendOne" => |m, a| match units_of(a.int(1)) {
            Some(units) => append_units(m, a.this(), &units),
            None => {
                let message = format!("Not a valid Unicode code point: {:#X}", a.int(1));
                Err(m.throw(ILLEGAL_ARGUMENT, &message))
            }
        },
        "toString" => to_string,
        "capacity" => |m, a| Ok((room(m, a.this()).len as i32).into()),
        "ensureCapacity" => |m, a| {
            reserve(m, a.this(), a.int(1).max(0) as usize, false)?;
            Ok(().into())
        },
        "trimToSize" => |m, a| {
            let used = contents(m, a.this());
            if used.len < room(m, a.this()).len {
                reallocate(m, a.this(), used.len, used.storage)?;
            }
            Ok(().into())
        },
        "setLength" => set_length,
        "charAt" => |m, a| {
            let index = checked_index(m, a)?;
            Ok(contents(m, a.this()).at(m, index).into())
        },
        "setCharAt" => |m, a| {
            let index = checked_index(m, a)?;
            reserve(m, a.this(), 0, a.char(2) > 0xFF)?.write(m, index, &[a.char(2)]);
            Ok(().into())
        },
        "substring" => |m, a| {
            let chars = contents(m, a.this());
            let range = bounds::range(m, a.int(1), a.int(2), chars.len, Ranged::BuilderSubstring)?;
            Ok(Chars::new_string(m, &[chars.slice(range)])?.into())
        },
        "indexOf" => |m, a| string::search(m, a, contents(m, a.this()), Chars::find),
        "lastIndexOf" => |m, a| string::search(m, a, contents(m, a.this()), Chars::find_last),
        "insertText" => |m, a| {
            let at = bounds::offset(m, a.int(1), contents(m, a.this()).len)?;
            splice(m, a.this(), at..at, Some(Chars::of_string(m, a.reference(2))))
        },
        "replaceRange" => |m, a| {
            let range = clipped_range(m, a, Ranged::Replace)?;
            let helpful = r#"Cannot invoke "String.length()" because "str" is null"#;
            let text = required(m, a.reference(3), helpful)?;
            splice(m, a.this(), range, Some(Chars::of_string(m, text)))
        },
        "deleteRange" => |m, a| {
            let range = clipped_range(m, a, Ranged::Delete)?;
            splice(m, a.this(), range, None)
        },
        "deleteOne" => |m, a| {
            let index = checked_index(m, a)?;
            splice(m, a.this(), index..index + 1, None)
        },
        "reverseInPlace" => reverse,
        "compareChars" => |m, a| {
            m.non_null(a.reference(1))?;
            Ok(contents(m, a.this()).compare(m, contents(m, a.reference(1))).into())
        },
        _ => return None,
    })
}

/// The builder's whole array.
#[inline]
fn room(m: &Machine, builder: Ref) -> Chars {
    Chars::whole(m, m.get(builder, &VALUE).reference(), Storage::of(m, builder, &CODER))
}

#[inline]
fn count(m: &Machine, builder: Ref) -> usize {
    m.get(builder, &COUNT).int().max(0) as usize
}

pub fn contents(m: &Machine, builder: Ref) -> Chars {
    room(m, builder).slice(0..count(m, builder))
}

/// Grows the array to hold `needed` characters, and widens it if they go beyond Latin-1.
#[inline]
fn reserve(m: &mut Machine, builder: Ref, needed: usize, wide: bool) -> Result<Chars, Stop> {
    let mut room = room(m, builder);
    if needed > room.len {
        room = reallocate(
            m,
            builder,
            needed.max(room.len.saturating_mul(2).saturating_add(2).min(LARGEST_GUESS)),
            room.storage,
        )?;
    }
    if wide && room.storage == Storage::Latin1 {
        room = reallocate(m, builder, room.len, Storage::Utf16)?;
    }
    Ok(room)
}

fn reallocate(
    m: &mut Machine,
    builder: Ref,
    capacity: usize,
    storage: Storage,
) -> Result<Chars, Stop> {
    let room = Chars::allocate(m, capacity, storage)?;
    room.copy_in(m, 0, contents(m, builder));
    m.set(builder, &VALUE, room.array.into());
    if storage == Storage::Utf16 {
        m.set(builder, &CODER, true.into());
    }
    Ok(room)
}

fn set_count(m: &mut Machine, builder: Ref, count: usize) -> Outcome {
    m.set(builder, &COUNT, (count as i32).into());
    Ok(builder.into())
}

fn append(m: &mut Machine, builder: Ref, text: Chars) -> Outcome {
    let end = count(m, builder);
    reserve(m, builder, end + text.len, text.needs_two_bytes(m))?.copy_in(m, end, text);
    set_count(m, builder, end + text.len)
}

pub fn append_units(m: &mut Machine, builder: Ref, units: &[u16]) -> Outcome {
    let (end, wide) = (count(m, builder), units.iter().any(|&unit| unit > 0xFF));
    reserve(m, builder, end + units.len(), wide)?.write(m, end, units);
    set_count(m, builder, end + units.len())
}

fn append_text(m: &mut Machine, builder: Ref, text: &str) -> Outcome {
    number::charge_for_digits(m, text);
    append_units(m, builder, &text.encode_utf16().collect::<Vec<_>>())
}

/// Puts `text`, or nothing, in the place of a range.
fn splice(m: &mut Machine, builder: Ref, range: Range<usize>, text: Option<Chars>) -> Outcome {
    let (old_count, added) = (contents(m, builder).len, text.map_or(0, |text| text.len));
    let new_count = old_count - range.len() + added;
    let room = reserve(m, builder, new_count, text.is_some_and(|text| text.needs_two_bytes(m)))?;
    room.copy_in(m, range.start + added, room.slice(range.end..old_count));
    if let Some(text) = text {
        room.copy_in(m, range.start, text);
    }
    set_count(m, builder, new_count)
}

fn checked_index(m: &mut Machine, a: &Args) -> Result<usize, Stop> {
    bounds::index(m, a.int(1), contents(m, a.this()), true)
}

/// A range whose end may lie past the builder's.
fn clipped_range(m: &mut Machine, a: &Args, method: Ranged) -> Result<Range<usize>, Stop> {
    let length = contents(m, a.this()).len;
    bounds::range(m, a.int(1), a.int(2).min(length as i32), length, method)
}

fn to_string(m: &mut Machine, a: &Args) -> Outcome {
    let chars = contents(m, a.this());
    let pooled = chars.len == 0 && release(m).pools_empty_builder();
    Ok(if pooled { m.literal("")? } else { Chars::new_string(m, &[chars])? }.into())
}

fn set_length(m: &mut Machine, a: &Args) -> Outcome {
    const ZEROES: [u16; 512] = [0; 512];
    let length = usize::try_from(a.int(1)).map_err(|_| bounds::out_of_range(m, a.int(1)))?;
    let room = reserve(m, a.this(), length, false)?.slice(0..length);
    for at in (count(m, a.this())..length).step_by(ZEROES.len()) {
        room.write(m, at, &ZEROES);
    }
    set_count(m, a.this(), length)
}

/// A surrogate pair keeps its order.
fn reverse(m: &mut Machine, a: &Args) -> Outcome {
    let chars = contents(m, a.this());
    let mut units = chars.read(m)?;
    units.reverse();
    let mut index = 0;
    while let Some(pair) = units.get_mut(index..index + 2) {
        if let [0xDC00..=0xDFFF, 0xD800..=0xDBFF] = pair {
            pair.reverse();
            index += 1;
        }
        index += 1;
    }
    chars.write(m, 0, &units);
    Ok(().into())
}
