//! Standard input: the text of the `input` key, or else the tool's own.

use super::bounds;
use crate::machine::Console;
use crate::machine::prelude::*;

pub fn bind(name: &str) -> Option<Native> {
    Some(match name {
        "next" => |m, _| Ok(take(m, 1)?.first().map_or(-1, |&byte| i32::from(byte)).into()),
        "fill" => |m, a| {
            let range = bounds::stretch(m, a.reference(0), a.int(1), a.int(2))?;
            let bytes = take(m, range.len())?;
            m.memory.write_bytes(a.reference(0), range.start, &bytes);
            Ok(if bytes.is_empty() { -1 } else { bytes.len() as i32 }.into())
        },
        "waiting" => |m, _| {
            let count = console(m)?.map_or_else(|| unread(m).len(), Console::available);
            Ok(i32::try_from(count).unwrap_or(i32::MAX).into())
        },
        _ => return None,
    })
}

/// What has been taken from a console can't be put back, so a probe may not use it.
fn console(m: &Machine) -> Result<Option<&dyn Console>, Stop> {
    match m.options.console.as_deref().filter(|_| m.settings.input.is_none()) {
        Some(_) if m.is_looking() => Err(m.refuse_with_hint(
            "this directive would read standard input, but it may only look",
            "read it in a statement of its own, and look at the result",
        )),
        console => Ok(console),
    }
}

fn unread(m: &Machine) -> &[u8] {
    &m.settings.input.as_deref().unwrap_or_default().as_bytes()[m.lang.input_read..]
}

/// Nothing at the end of the input. A program that is given its input never waits for it.
fn take(m: &mut Machine, most: usize) -> Result<Vec<u8>, Stop> {
    let bytes = match console(m)? {
        Some(console) => console.read(most),
        None => {
            let given: Vec<u8> = unread(m).iter().copied().take(most).collect();
            m.lang.input_read += given.len();
            given
        }
    };
    m.charge(100 + bytes.len() as u64);
    if m.settings.input.is_none() {
        m.awaits_input()?;
    }
    Ok(bytes)
}
