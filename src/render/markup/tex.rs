//! Text for LaTeX. What the Latin fonts lack is put in `\wide{…}`, for the document to define.

/// Text in which every space counts.
pub fn spaced(text: &str) -> String {
    escape(text).replace(' ', "\\ ")
}

pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    let mut rest = text;
    while let Some(c) = rest.chars().next() {
        let wide = rest.find(|c| !is_wide(c)).unwrap_or(rest.len());
        let (piece, after) = rest.split_at(wide.max(c.len_utf8()));
        escaped += &match c {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
            '\\' => "\\textbackslash{}".into(),
            '^' => "\\textasciicircum{}".into(),
            '~' => "\\textasciitilde{}".into(),
            '"' => "\\textquotedbl{}".into(),
            '\'' => "\\textquotesingle{}".into(),
            '`' => "\\textasciigrave{}".into(),
            '\t' => "    ".into(),
            // Two of these would join into a dash or a quotation mark.
            '-' | '<' | '>' | ',' if after.starts_with(c) => format!("{c}\\kern0pt{{}}"),
            _ if is_emoji(c) => format!("[U+{:X}]", u32::from(c)),
            _ if wide > 0 => format!("\\wide{{{piece}}}"),
            _ => piece.into(),
        };
        rest = after;
    }
    escaped
}

/// Whether the Latin fonts lack a character.
fn is_wide(c: char) -> bool {
    c > '\u{17e}' && !"–—…→←".contains(c) && !is_emoji(c)
}

/// No text font has these.
fn is_emoji(c: char) -> bool {
    matches!(c, '\u{1f000}'..='\u{1ffff}' | '\u{200d}' | '\u{fe0f}' | '\u{2700}'..='\u{27bf}')
}
