//! The stack that Java's matcher would need. Ours doesn't recurse, so the rounds are counted.

use std::ops::Range;

use fancy_regex::{Regex, RegexInput};

use super::translate::{Recursion, translate};
use super::{COMPILE_WORK, Pattern, release};
use crate::machine::prelude::*;
use crate::machine::threads::stack::SLOT_BYTES;

/// The six frames of one round of `(a|b)*`, as measured in the interpreter.
const ROUND_BYTES: u64 = 800;

/// Throws `StackOverflowError` if a group would be repeated too often within `tried`.
pub fn check(
    m: &mut Machine,
    pattern: &Pattern,
    text: &str,
    tried: Range<usize>,
    anchored: bool,
) -> Result<(), Stop> {
    let stack = m.stack();
    let free = stack.room.total.saturating_sub(stack.room.used_up_to(stack.base)) as u64;
    let most = (free * SLOT_BYTES / ROUND_BYTES) as usize;
    if tried.len() <= most || !pattern.text.contains(')') {
        return Ok(());
    }
    let translation = translate(&pattern.text, pattern.flags, false, release(m));
    for recursion in translation.iter().flat_map(|it| &it.recursions) {
        m.charge(2 * COMPILE_WORK + 300 * most as u64);
        if rounds(recursion, &text[..tried.end], tried.start, anchored, most).is_some() {
            return Err(m.throw_bare("java/lang/StackOverflowError"));
        }
    }
    Ok(())
}

/// Where the group's round after the `most`th ends, if there is one.
fn rounds(
    recursion: &Recursion,
    text: &str,
    from: usize,
    anchored: bool,
    most: usize,
) -> Option<usize> {
    let end_of = |regex: &Regex, from, anchored| {
        let input = RegexInput::new(text).from_pos(from).anchored(anchored);
        regex.find_input(input).ok().flatten().map(|found| found.end())
    };
    let start = end_of(&Regex::new(&recursion.before).ok()?, from, anchored)?;
    let group = Regex::new(&recursion.group).ok()?;
    (0..=most).try_fold(start, |at, _| end_of(&group, at, true).filter(|&end| end > at))
}
