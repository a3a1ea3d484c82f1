//! The bounds checks of strings and builders, with each release's words for a failure.

use std::ops::Range;

use super::chars::{Chars, Storage};
use super::{release, throw};
use crate::machine::prelude::*;
use crate::settings::release::library_lang::BoundsWording::{Index, Listed, Sentence, Spaced};

const IN_STRING: &str = "java/lang/StringIndexOutOfBoundsException";
const IN_ARRAY: &str = "java/lang/ArrayIndexOutOfBoundsException";
pub const IN_GENERAL: &str = "java/lang/IndexOutOfBoundsException";

/// The method that was given a range.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ranged {
    Substring,
    Tail,
    BuilderSubstring,
    Delete,
    Replace,
    AppendText,
    AppendArray,
}

pub fn out_of_range(m: &mut Machine, index: impl Into<i64>) -> Stop {
    m.throw(IN_STRING, format!("String index out of range: {}", index.into()))
}

#[inline]
pub fn index(m: &mut Machine, index: i32, chars: Chars, in_builder: bool) -> Result<usize, Stop> {
    if (index as usize) < chars.len {
        return Ok(index as usize);
    }
    Err(bad_index(m, index, chars.len, in_builder || chars.storage == Storage::Utf16))
}

#[cold]
fn bad_index(m: &mut Machine, index: i32, length: usize, tells_length: bool) -> Stop {
    let message = match release(m).bounds_wording() {
        Sentence => format!("Index {index} out of bounds for length {length}"),
        Listed if tells_length => format!("index {index},length {length}"),
        Spaced if tells_length => format!("index {index}, length {length}"),
        _ => return out_of_range(m, index),
    };
    m.throw(IN_STRING, &message)
}

/// A place to insert at.
pub fn offset(m: &mut Machine, offset: i32, length: usize) -> Result<usize, Stop> {
    if offset as usize <= length {
        return Ok(offset as usize);
    }
    let message = match release(m).bounds_wording() {
        Index => return Err(out_of_range(m, offset)),
        Listed => format!("offset {offset},length {length}"),
        Spaced => format!("offset {offset}, length {length}"),
        Sentence => format!("Range [{offset}, {length}) out of bounds for length {length}"),
    };
    Err(m.throw(IN_STRING, &message))
}

pub fn range(
    m: &mut Machine,
    start: i32,
    end: i32,
    length: usize,
    method: Ranged,
) -> Result<Range<usize>, Stop> {
    use Ranged::*;
    if 0 <= start && start <= end && end as usize <= length {
        return Ok(start as usize..end as usize);
    }
    let class = if matches!(method, AppendText | AppendArray) { IN_GENERAL } else { IN_STRING };
    let past = |index: i32| i64::from(index) > length as i64;
    let message = match (release(m).bounds_wording(), method) {
        (Sentence, _) => format!("Range [{start}, {end}) out of bounds for length {length}"),
        (Index, AppendText) => format!("start {start}, end {end}, s.length() {length}"),
        (Index, AppendArray) => return Err(m.throw_bare(IN_ARRAY)),
        (Index, _) | (Listed, Tail) if start < 0 => return Err(out_of_range(m, start)),
        (Index, Delete) => return Err(throw(m, class, None)),
        (Index, Replace) => format!("start > {}", if past(start) { "length()" } else { "end" }),
        (Index, _) if past(end) => return Err(out_of_range(m, end)),
        (Index, _) | (Listed, Tail) => return Err(out_of_range(m, end.wrapping_sub(start))),
        (_, Substring | Tail) => format!("begin {start}, end {end}, length {length}"),
        _ => format!("start {start}, end {end}, length {length}"),
    };
    Err(m.throw(class, &message))
}

/// A stretch of an array that is given as an offset and a count.
pub fn stretch(m: &mut Machine, array: Ref, offset: i32, count: i32) -> Result<Range<usize>, Stop> {
    m.non_null(array)?;
    let (length, end) = (m.memory.length(array), i64::from(offset) + i64::from(count));
    if offset >= 0 && count >= 0 && end <= length.into() {
        return Ok(offset as usize..end as usize);
    }
    let message = match release(m).bounds_wording() {
        Index if offset < 0 => return Err(out_of_range(m, offset)),
        Index if count < 0 => return Err(out_of_range(m, count)),
        Index => return Err(out_of_range(m, end as i32)),
        Listed | Spaced => format!("offset {offset}, count {count}, length {length}"),
        Sentence => {
            format!("Range [{offset}, {offset} + {count}) out of bounds for length {length}")
        }
    };
    Err(m.throw(IN_STRING, &message))
}
