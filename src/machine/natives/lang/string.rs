//! `String`. Which results are the receiver itself, pooled or new is as in the real class.

use std::ops::Range;

use super::bounds::{self, Ranged};
use super::chars::{Chars, Storage, blank_string, map_text, units_of};
use super::{ILLEGAL_ARGUMENT, builder, decimal, encoding, number, release, required};
use crate::machine::prelude::*;

static HASH: KnownField = KnownField::new("java/lang/String", "hash");

pub fn bind(name: &str, descriptor: &str) -> Option<Native> {
    Some(match (name, descriptor) {
        ("share", _) => share,
        ("copyBuilder", _) => |m, a| {
            m.non_null(a.reference(1))?;
            fill(m, a.this(), builder::contents(m, a.reference(1)))
        },
        ("copyChars", _) => |m, a| {
            let range = bounds::stretch(m, a.reference(1), a.int(2), a.int(3))?;
            fill(m, a.this(), Chars::whole(m, a.reference(1), Storage::Chars).slice(range))
        },
        ("copyCodePoints", _) => copy_code_points,
        ("decode", _) => encoding::decode,
        ("encode", _) => encoding::encode,
        ("length", _) => |m, a| Ok((this(m, a).len as i32).into()),
        ("isEmpty", _) => |m, a| Ok((this(m, a).len == 0).into()),
        ("charAt", _) => |m, a| {
            let chars = this(m, a);
            let index = bounds::index(m, a.int(1), chars, false)?;
            Ok(chars.at(m, index).into())
        },
        ("intern", _) => |m, a| Ok(m.intern(a.this())?.into()),
        ("hashCode", _) => hash_code,
        ("equals", _) => equals,
        ("compareTo", _) => |m, a| {
            let helpful = r#"Cannot read field "value" because "anotherString" is null"#;
            let other = argument(m, a.reference(1), helpful)?;
            Ok(this(m, a).compare(m, other).into())
        },
        ("toCharArray", _) => |m, a| {
            let chars = this(m, a);
            let copy = Chars::allocate(m, chars.len, Storage::Chars)?;
            copy.copy_in(m, 0, chars);
            Ok(copy.array.into())
        },
        ("getChars", _) => get_chars,
        ("startsWith", _) => starts_with,
        ("indexOf", "(II)I") => |m, a| {
            let chars = this(m, a);
            Ok(units_of(a.int(1)).map_or(-1, |units| chars.find(m, &units, a.int(2))).into())
        },
        ("lastIndexOf", "(II)I") => |m, a| {
            let chars = this(m, a);
            Ok(units_of(a.int(1)).map_or(-1, |units| chars.find_last(m, &units, a.int(2))).into())
        },
        ("indexOf", _) => |m, a| search(m, a, this(m, a), Chars::find),
        ("lastIndexOf", _) => |m, a| search(m, a, this(m, a), Chars::find_last),
        ("substring", "(I)Ljava/lang/String;") => |m, a| {
            let length = this(m, a).len;
            let range = bounds::range(m, a.int(1), length as i32, length, Ranged::Tail)?;
            Ok(substring(m, a.this(), range)?.into())
        },
        ("substring", _) => |m, a| {
            let range = bounds::range(m, a.int(1), a.int(2), this(m, a).len, Ranged::Substring)?;
            Ok(substring(m, a.this(), range)?.into())
        },
        ("concat", _) => concat,
        ("repeat", _) => repeat,
        ("trim", _) => trim,
        ("replace", _) => |m, a| {
            let swap = |&unit: &u16| if unit == a.char(1) { a.char(2) } else { unit };
            changed(m, a, |units| units.iter().map(swap).collect())
        },
        ("replaceText", _) => replace_text,
        ("toLowerCase", _) => |m, a| changed(m, a, |units| map_text(units, str::to_lowercase)),
        ("toUpperCase", _) => |m, a| changed(m, a, |units| map_text(units, str::to_uppercase)),
        ("valueOf", _) => match descriptor.as_bytes()[1] {
            b'C' => |m, a| Ok(m.new_string(&[a.char(0)])?.into()),
            b'I' | b'J' => |m, a| number::whole_to_string(m, a.long(0)),
            b'F' => |m, a| number::to_string(m, &decimal::float_text(a.float(0), release(m))),
            _ => |m, a| number::to_string(m, &decimal::double_text(a.double(0), release(m))),
        },
        _ => return None,
    })
}

#[inline]
fn this(m: &Machine, a: &Args) -> Chars {
    Chars::of_string(m, a.this())
}

fn argument(m: &mut Machine, string: Ref, if_null: &str) -> Result<Chars, Stop> {
    required(m, string, if_null)?;
    Ok(Chars::of_string(m, string))
}

/// A copy shares the original's array, unless that would keep unused characters alive.
fn share(m: &mut Machine, a: &Args) -> Outcome {
    let helpful = r#"Cannot read field "value" because "original" is null"#;
    let chars = argument(m, a.reference(1), helpful)?;
    if chars.len < Chars::whole(m, chars.array, chars.storage).len {
        return fill(m, a.this(), chars);
    }
    chars.give_to(m, a.this());
    m.set(a.this(), &HASH, m.get(a.reference(1), &HASH));
    Ok(().into())
}

fn fill(m: &mut Machine, string: Ref, source: Chars) -> Outcome {
    Chars::join(m, &[source])?.give_to(m, string);
    Ok(().into())
}

fn copy_code_points(m: &mut Machine, a: &Args) -> Outcome {
    let range = bounds::stretch(m, a.reference(1), a.int(2), a.int(3))?;
    m.reserve_host(12 * range.len() as u64)?;
    m.charge(4 * range.len() as u64);
    let mut units = Vec::new();
    for code_point in m.memory.read::<i32>(a.reference(1), range) {
        let invalid = || m.throw(ILLEGAL_ARGUMENT, code_point.to_string());
        units.extend(units_of(code_point).ok_or_else(invalid)?);
    }
    m.fill_string(a.this(), &units)?;
    Ok(().into())
}

fn hash_code(m: &mut Machine, a: &Args) -> Outcome {
    let cached = m.get(a.this(), &HASH);
    if cached.int() != 0 {
        return Ok(cached);
    }
    let chars = this(m, a);
    m.charge(chars.len as u64 / 2);
    let hash = chars.fold(m, 0i32, |hash, unit| hash.wrapping_mul(31).wrapping_add(unit.into()));
    m.set(a.this(), &HASH, hash.into());
    Ok(hash.into())
}

fn equals(m: &mut Machine, a: &Args) -> Outcome {
    let other = a.reference(1);
    let is_string = !other.is_null() && m.class_of(other) == m.class_of(a.this());
    Ok((other == a.this() || is_string && this(m, a).equals(m, Chars::of_string(m, other))).into())
}

fn get_chars(m: &mut Machine, a: &Args) -> Outcome {
    let chars = this(m, a);
    let source = bounds::range(m, a.int(1), a.int(2), chars.len, Ranged::Substring)?;
    let target = bounds::stretch(m, a.reference(3), a.int(4), source.len() as i32)?;
    Chars::whole(m, a.reference(3), Storage::Chars).copy_in(m, target.start, chars.slice(source));
    Ok(().into())
}

fn starts_with(m: &mut Machine, a: &Args) -> Outcome {
    let helpful = r#"Cannot invoke "String.length()" because "prefix" is null"#;
    let (prefix, chars) = (argument(m, a.reference(1), helpful)?, this(m, a));
    let start = a.int(2) as usize;
    Ok((start <= chars.len && chars.slice(start..start + prefix.len).equals(m, prefix)).into())
}

pub fn search(
    m: &mut Machine,
    a: &Args,
    within: Chars,
    find: fn(Chars, &mut Machine, &[u16], i32) -> i32,
) -> Outcome {
    let helpful = r#"Cannot invoke "String.coder()" because "str" is null"#;
    let needle = argument(m, a.reference(1), helpful)?.read(m)?;
    Ok(find(within, m, &needle, a.int(2)).into())
}

pub fn substring(m: &mut Machine, string: Ref, range: Range<usize>) -> Result<Ref, Stop> {
    let chars = Chars::of_string(m, string);
    if range.len() == chars.len {
        Ok(string)
    } else if range.is_empty() && release(m).pools_empty_results() {
        m.literal("")
    } else if release(m).shares_substrings() {
        let view = blank_string(m)?;
        chars.slice(range).give_to(m, view);
        Ok(view)
    } else {
        Chars::new_string(m, &[chars.slice(range)])
    }
}

fn concat(m: &mut Machine, a: &Args) -> Outcome {
    let helpful = r#"Cannot invoke "String.isEmpty()" because "str" is null"#;
    let tail = argument(m, a.reference(1), helpful)?;
    Ok(if tail.len == 0 { a.this() } else { Chars::new_string(m, &[this(m, a), tail])? }.into())
}

fn repeat(m: &mut Machine, a: &Args) -> Outcome {
    let (chars, count) = (this(m, a), a.int(1));
    if count < 0 {
        return Err(m.throw(ILLEGAL_ARGUMENT, format!("count is negative: {count}")));
    }
    let total = chars.len.saturating_mul(count as usize);
    if count == 1 || total == 0 {
        return Ok(if count == 1 { a.this() } else { m.literal("")? }.into());
    }
    if total > i32::MAX as usize {
        let message = "Required length exceeds implementation limit";
        return Err(m.throw("java/lang/OutOfMemoryError", message));
    }
    let repeated = Chars::allocate(m, total, chars.storage)?;
    repeated.copy_in(m, 0, chars);
    let mut filled = chars.len;
    while filled < total {
        repeated.copy_in(m, filled, repeated.slice(0..filled));
        filled *= 2;
    }
    let string = blank_string(m)?;
    repeated.give_to(m, string);
    Ok(string.into())
}

fn trim(m: &mut Machine, a: &Args) -> Outcome {
    let chars = this(m, a);
    let visible = |&index: &usize| chars.at(m, index) > u16::from(b' ');
    let start = (0..chars.len).find(visible).unwrap_or(chars.len);
    let end = (start..chars.len).rfind(visible).map_or(start, |last| last + 1);
    m.charge((chars.len - (end - start)) as u64);
    Ok(substring(m, a.this(), start..end)?.into())
}

/// The changed text, or the receiver if nothing changes.
fn changed(m: &mut Machine, a: &Args, change: impl FnOnce(&[u16]) -> Vec<u16>) -> Outcome {
    let before = this(m, a).read(m)?;
    m.charge(8 * before.len() as u64);
    let after = change(&before);
    Ok(if after == before { a.this() } else { m.new_string(&after)? }.into())
}

fn replace_text(m: &mut Machine, a: &Args) -> Outcome {
    m.non_null(a.reference(1))?;
    m.non_null(a.reference(2))?;
    let (chars, replacement) = (this(m, a), Chars::of_string(m, a.reference(2)));
    let target = Chars::of_string(m, a.reference(1)).read(m)?;
    if !release(m).compact_strings() {
        m.garbage(release(m).litter().pattern)?;
    }
    let (mut parts, mut kept_from, mut next) = (Vec::new(), 0, 0);
    while next <= chars.len
        && let Ok(found) = usize::try_from(chars.find(m, &target, next as i32))
    {
        m.reserve_host(size_of_val(&parts[..]) as u64)?;
        m.charge(100);
        parts.extend([chars.slice(kept_from..found), replacement]);
        (kept_from, next) = (found + target.len(), found + target.len().max(1));
    }
    if parts.is_empty() {
        return Ok(a.this().into());
    }
    parts.push(chars.skip(kept_from));
    let pooled = parts.iter().all(|part| part.len == 0) && release(m).pools_empty_results();
    Ok(if pooled { m.literal("")? } else { Chars::new_string(m, &parts)? }.into())
}
