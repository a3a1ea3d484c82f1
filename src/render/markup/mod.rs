//! Sentences with code between backticks, as HTML or in any other markup.

pub mod tex;

/// Writes a sentence in which code stands between backticks. A lone backtick is text.
pub fn prose(
    sentence: &str,
    text: impl Fn(&str) -> String,
    code: impl Fn(&str) -> String,
) -> String {
    let (mut written, mut rest) = (String::new(), sentence);
    while let Some((before, opened)) = rest.split_once('`')
        && let Some((inside, after)) = opened.split_once('`').filter(|it| !it.0.trim().is_empty())
    {
        written += &(text(before) + &code(inside));
        rest = after;
    }
    written + &text(rest)
}

/// Also hides braces, which mdBook and other generators would take for their own templates.
pub fn escape_html(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' | '<' | '>' | '"' | '\'' | '{' | '\n' => escaped += &format!("&#{};", u32::from(c)),
            _ => escaped.push(c),
        }
    }
    escaped
}

pub fn html_sentence(text: &str) -> String {
    prose(text, escape_html, |code| format!("<code>{}</code>", escape_html(code)))
}
