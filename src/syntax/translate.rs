//! Java's lexical translation: Unicode escapes are decoded, and comments and white space become
//! plain spaces. The same pass refuses what no token can hold, and nesting past the limit.

use std::borrow::Cow;
use std::ops::Range;

use super::{MOST_ERRORS, limits, scan, stray};
use crate::diagnostic::{Diagnostic, Sources, Span};

/// The text that the grammar sees, and the way back to the file's own offsets.
pub struct Translation {
    text: String,
    origin: Origin,
}

struct Origin {
    span: Span,
    /// After each escape: the offset in the translation, and how many bytes it is behind by then.
    shifts: Vec<(usize, usize)>,
}

impl Origin {
    fn span(&self, range: Range<usize>) -> Span {
        let original = |at: usize| {
            let passed = &self.shifts[..self.shifts.partition_point(|shift| shift.0 <= at)];
            let at = self.span.start as usize + at + passed.last().map_or(0, |shift| shift.1);
            at.min(self.span.end as usize)
        };
        Span::new(self.span.file, original(range.start)..original(range.end))
    }
}

impl Translation {
    /// Translates the text at `span`.
    pub fn new(sources: &Sources, span: Span) -> Result<Self, Vec<Diagnostic>> {
        let mut origin = Origin { span, shifts: Vec::new() };
        let decoded = decode_escapes(sources.text(span), &mut origin).map_err(|it| vec![it])?;
        let mut blanker = Blanker {
            text: &decoded,
            origin: &origin,
            blanked: String::with_capacity(decoded.len() + 1),
            brackets: 0,
            angles: 0,
            errors: Vec::new(),
        };
        blanker.run();
        let Blanker { blanked, errors, .. } = blanker;
        if errors.is_empty() { Ok(Self { text: blanked, origin }) } else { Err(errors) }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Where `range` of the translation is in the file.
    pub fn span(&self, range: Range<usize>) -> Span {
        self.origin.span(range)
    }

    /// Puts a semicolon in place of the space at `at`, or at the very end.
    pub fn insert_semicolon(&mut self, at: usize) {
        self.text.replace_range(at..self.text.len().min(at + 1), ";");
    }
}

/// Half of a surrogate pair is left as it is, for the literal that holds it to decode.
fn decode_escapes<'a>(text: &'a str, origin: &mut Origin) -> Result<Cow<'a, str>, Diagnostic> {
    let mut decoded = String::new();
    let mut copied = 0;
    let mut next = 0;
    for at in memchr::memchr_iter(b'\\', text.as_bytes()) {
        if at < next {
            continue;
        }
        next = at + 2;
        if !text[at..].starts_with("\\u") {
            continue;
        }
        let Some((unit, length)) = unicode_escape(&text[at..]) else {
            let start = origin.span.start as usize + at;
            return Err(stray::bad_unicode_escape(Span::new(origin.span.file, start..start + 2)));
        };
        let (low, low_length) = unicode_escape(&text[at + length..]).unwrap_or_default();
        if let Some(Ok(c)) = char::decode_utf16([unit, low]).next() {
            decoded.push_str(&text[copied..at]);
            decoded.push(c);
            copied = at + length + if c.len_utf16() == 2 { low_length } else { 0 };
            next = copied;
            origin.shifts.push((decoded.len(), copied - decoded.len()));
        }
    }
    Ok(if copied == 0 { Cow::Borrowed(text) } else { Cow::Owned(decoded + &text[copied..]) })
}

/// The value and length of the `\uXXXX` that `text` starts with. The `u` may be repeated.
pub fn unicode_escape(text: &str) -> Option<(u16, usize)> {
    let rest = text.strip_prefix("\\u")?.trim_start_matches('u');
    let digits = rest.get(..4).filter(|it| it.bytes().all(|byte| byte.is_ascii_hexdigit()))?;
    Some((u16::from_str_radix(digits, 16).ok()?, text.len() - rest.len() + 4))
}

/// Copies the text, with a space for each byte of a comment or of white space.
struct Blanker<'a> {
    text: &'a str,
    origin: &'a Origin,
    blanked: String,
    /// The brackets that are open.
    brackets: usize,
    /// The `<`s that are open, since the last thing that type arguments can't hold.
    angles: usize,
    errors: Vec<Diagnostic>,
}

impl Blanker<'_> {
    fn run(&mut self) {
        let bytes = self.text.as_bytes();
        while let Some(&byte) = bytes.get(self.blanked.len()) {
            let at = self.blanked.len();
            match byte {
                b' ' | b'\t' | b'\n' | b'\r' | b'\x0c' => self.blanked.push(' '),
                b'"' | b'\'' => self.literal(at),
                b'/' if let Some(end) = scan::comment_end(bytes, at) => self.comment(at, end),
                b'#' | b'\\' | b'`' | ..b' ' | 0x7f.. => self.unusual(at),
                _ => {
                    self.blanked.push(byte.into());
                    if !byte.is_ascii_alphanumeric() && self.is_too_deep(at) {
                        self.errors.push(limits::too_deep(self.origin.span(at..at + 1)));
                        return;
                    }
                }
            }
            if self.errors.len() >= MOST_ERRORS {
                return;
            }
        }
    }

    fn is_too_deep(&mut self, at: usize) -> bool {
        match self.text.as_bytes()[at..] {
            [b'(' | b'[' | b'{', ..] => self.brackets += 1,
            [b')' | b']' | b'}', ..] => self.brackets = self.brackets.saturating_sub(1),
            [b'<', b'<', ..] | [b';' | b'=' | b'&' | b'|' | b':' | b'+' | b'-', ..] => {
                self.angles = 0
            }
            [b'<', ..] => self.angles += 1,
            [b'>', ..] => self.angles = self.angles.saturating_sub(1),
            _ => {}
        }
        self.brackets.max(self.angles) > limits::NESTING
    }

    fn blank_to(&mut self, end: usize) {
        self.blanked.extend(std::iter::repeat_n(' ', end - self.blanked.len()));
    }

    fn literal(&mut self, start: usize) {
        match scan::literal_end(self.text.as_bytes(), start) {
            Ok(end) => self.blanked.push_str(&self.text[start..end]),
            Err(end) => {
                let span = self.origin.span(start..end);
                self.errors.push(stray::unclosed_literal(span, &self.text[start..end]));
                self.blank_to(end);
            }
        }
    }

    fn comment(&mut self, start: usize, end: Result<usize, usize>) {
        if end.is_err() {
            self.errors.push(stray::unclosed_comment(self.origin.span(start..start + 2)));
        }
        self.blank_to(end.unwrap_or_else(|end| end));
    }

    /// A character outside Java's ASCII tokens: a letter, an odd space, or a mistake.
    fn unusual(&mut self, at: usize) {
        let rest = &self.text[at..];
        let Some(c) = rest.chars().next() else { return };
        let end = at + c.len_utf8();
        let in_word = self.blanked.bytes().next_back().is_some_and(scan::is_word_byte);
        let splits_word = in_word && self.text[end..].starts_with(|it| stray::is_letter(it, true));
        if stray::is_letter(c, in_word) {
            self.blanked.push(c);
        } else if c.is_whitespace() || (stray::is_invisible(c) && !splits_word) {
            self.blank_to(end);
        } else {
            let end = at + stray::extent(rest);
            self.errors.push(stray::character(self.origin.span(at..end), c));
            self.blank_to(end);
        }
    }
}
