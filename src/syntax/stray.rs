//! Characters that can't be part of a token, most of them from a word processor or a Chinese
//! keyboard, and tokens that never end.

use pest::unicode;

use super::scan;
use crate::diagnostic::{Diagnostic, Span, ascii_twin};

const CURLY_QUOTES: [char; 8] = ['“', '”', '„', '＂', '‘', '’', '′', '＇'];

/// Whether a name can start with `c`, or go on with it if `in_word`.
pub fn is_letter(c: char, in_word: bool) -> bool {
    let starts = [
        unicode::LETTER,
        unicode::LETTER_NUMBER,
        unicode::CURRENCY_SYMBOL,
        unicode::CONNECTOR_PUNCTUATION,
    ];
    starts.iter().any(|is| is(c)) || (in_word && (unicode::DECIMAL_NUMBER(c) || unicode::MARK(c)))
}

/// Zero-width characters and the end-of-file mark of DOS.
pub fn is_invisible(c: char) -> bool {
    c == '\x1a' || unicode::FORMAT(c)
}

/// The length of the mistake that `text` starts with: all of a quotation, or a run of one character.
pub fn extent(text: &str) -> usize {
    let mut chars = text.chars();
    let Some(first) = chars.next() else { return 0 };
    let rest = chars.as_str();
    if CURLY_QUOTES.contains(&first) {
        let line = &rest[..scan::line_end(rest.as_bytes(), 0)];
        let closes = |c: char| c == '"' || c == '\'' || CURLY_QUOTES.contains(&c);
        let is_partner =
            |c: char| closes(c) && ascii_twin(c).unwrap_or(c) == ascii_twin(first).unwrap_or(first);
        if let Some((at, quote)) = line.match_indices(is_partner).next() {
            return first.len_utf8() + at + quote.len();
        }
    }
    text.len() - text.trim_start_matches(first).len()
}

pub fn character(span: Span, c: char) -> Diagnostic {
    let code = format!("U+{:04X}", u32::from(c));
    let (message, hint) = match (c, ascii_twin(c)) {
        (_, Some(quote @ ('"' | '\''))) => (
            "curly quotes can't enclose a literal".to_owned(),
            format!("replace them with straight quotes: `{quote}`"),
        ),
        ('\u{3000}'..='\u{303f}' | '！'..='～', Some(ascii)) => (
            format!("`{c}` is a full-width character"),
            format!("replace it with the ASCII `{ascii}`"),
        ),
        (_, Some(ascii)) => (
            format!("`{c}` ({code}) only looks like `{ascii}`"),
            format!("replace it with the ASCII `{ascii}`"),
        ),
        ('…' | '⋯', _) => (
            format!("`{c}` is not Java"),
            "if it stands for code that was left out, delete it; variable arity is `...`"
                .to_owned(),
        ),
        ('`', _) => (
            "a backtick is not Java".to_owned(),
            "delete Markdown's code fences; a string is written in `\"`".to_owned(),
        ),
        ('#', _) => ("`#` is not Java".to_owned(), "a comment starts with `//`".to_owned()),
        _ if is_invisible(c) || c.is_control() => (
            format!("there is an invisible character ({code}) here"),
            "delete it, or type the word again".to_owned(),
        ),
        _ => (
            format!("`{c}` ({code}) can't be used outside a string or a comment"),
            "delete it, or put it in quotes".to_owned(),
        ),
    };
    Diagnostic::error(span, message).hint(hint)
}

/// `text` runs from the opening quote to where the literal breaks off.
pub fn unclosed_literal(span: Span, text: &str) -> Diagnostic {
    let (what, quote, hint) = if text.starts_with("\"\"\"") {
        ("text block", "\"\"\"", "end it with `\"\"\"`")
    } else if text.starts_with('"') {
        ("string", "\"", "end it with `\"` on this line; `+` joins it to a string on the next")
    } else {
        ("character literal", "'", "end it with `'`; the quote itself is `'\\''`")
    };
    let hint = match text.chars().find(|c| CURLY_QUOTES.contains(c)) {
        Some(curly) => format!("the curly `{curly}` doesn't end it: replace that with `{quote}`"),
        None if text.contains("\\\"") && quote == "\"" => {
            "`\\\"` is a quote inside the string; a backslash is written `\\\\`".to_owned()
        }
        None => hint.to_owned(),
    };
    Diagnostic::error(span, format!("this {what} is never closed")).hint(hint)
}

pub fn unclosed_comment(span: Span) -> Diagnostic {
    Diagnostic::error(span, "this comment is never closed").hint("end it with `*/`")
}

pub fn bad_unicode_escape(span: Span) -> Diagnostic {
    Diagnostic::error(span, "`\\u` must be followed by four hexadecimal digits")
        .hint("Java decodes `\\u` everywhere, even in comments; write a backslash as `\\\\`")
}
