//! JVM flags that a listing names in its comments. They are offered, never applied: a comment
//! may well list several sets to try.

use super::scan::{Kind, pieces};
use crate::diagnostic::{Diagnostic, FileId, Sources, Span, ascii_twin};
use crate::settings::Settings;
use crate::settings::flags::{self, Fault};

const MOST_OFFERED: usize = 16;
/// Ruling a word out takes a search of every release's flags.
const MOST_TRIED: usize = 200;

pub fn unused_flags(sources: &Sources, file: FileId, settings: &Settings) -> Option<Diagnostic> {
    let text = sources[file].text();
    if !settings.flags.given.is_empty() || !(text.contains('X') || text.contains("verbose:")) {
        return None;
    }
    let comments = pieces(text).filter(|(kind, ..)| *kind == Kind::Comment);
    let mut named = comments
        .flat_map(|(_, start, comment)| flags_in(comment).map(move |(at, flag)| (start + at, flag)))
        .take(MOST_TRIED)
        .filter(|(_, flag)| is_known(&mended(flag)))
        .peekable();
    let &(at, first) = named.peek()?;
    let offered: indexmap::IndexSet<_> = named.take(MOST_OFFERED).map(|it| mended(it.1)).collect();
    let offered = Vec::from_iter(offered).join(" ");
    let message = "a comment names JVM flags that this run wasn't given";
    let hint = match sources[file].name().ends_with(".java") {
        true => format!("to use them, add them to the command: {offered}"),
        false => format!("to use them, put this in the front matter: `flags: {offered}`"),
    };
    Some(Diagnostic::error(Span::new(file, at..at + first.len()), message).hint(hint).warning())
}

/// A flag starts at any kind of dash, and ends where its own characters do.
fn flags_in(comment: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut end = 0;
    comment.char_indices().filter_map(move |(at, c)| {
        let body = &comment[at + c.len_utf8()..];
        let is_dash = ascii_twin(c).unwrap_or(c) == '-';
        if at < end || !is_dash || !(body.starts_with('X') || body.starts_with("verbose:")) {
            return None;
        }
        let is_part = |c: char| c.is_ascii_alphanumeric() || ":+-=*./_".contains(c);
        let body = body.split(|c| !is_part(c)).next()?;
        let body = body.strip_suffix("*/").unwrap_or(body).trim_end_matches(['.', ':']);
        end = at + c.len_utf8() + body.len();
        Some((at, &comment[at..end]))
    })
}

fn mended(flag: &str) -> String {
    flag.chars().map(|c| ascii_twin(c).unwrap_or(c)).collect()
}

/// Leaves out prose such as "-Xmx sets the limit".
fn is_known(flag: &str) -> bool {
    crate::settings::Release::ALL.into_iter().any(|release| {
        let applied = flags::apply(&[flag.into()], &mut Settings::new(release));
        !matches!(applied.map_err(|error| error.fault), Err(Fault::Rejected { .. }))
    })
}
