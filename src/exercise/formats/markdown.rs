//! CommonMark, with each figure in an SVG file beside it.

use super::{File, Sheet, letter};
use crate::exercise::{Question, Response};
use crate::render::markup::prose;

pub(super) fn files(sheet: &Sheet) -> Vec<File> {
    let mut blocks = vec![format!("# {}", sentence(&sheet.title()))];
    let mut files = Vec::new();
    for (heading, exercise) in sheet.exercises() {
        blocks.push(format!("## {}", sentence(&heading)));
        blocks.extend(exercise.setting.iter().map(|line| sentence(line)));
        for listing in &exercise.listings {
            blocks.extend(listing.name.iter().map(|name| code_span(name)));
            blocks.push(code_block(&listing.code, "java"));
        }
        for (number, question) in (1..).zip(&exercise.questions) {
            let below = if sheet.is_key { solution(question, sheet) } else { room(question) };
            let marker = format!("{number}. ");
            let item = [vec![sentence(&question.text)], below].concat().join("\n\n");
            let indent = " ".repeat(marker.len());
            let lines = item
                .lines()
                .map(|it| if it.is_empty() { it.into() } else { format!("{indent}{it}") });
            blocks.push(marker + lines.collect::<Vec<String>>().join("\n").trim_start());
        }
        for figure in sheet.figures(exercise) {
            let name = format!("{}-figure-{}.svg", sheet.name(), files.len() + 1);
            blocks.push(format!("![{}]({name})", escape(&figure.title)));
            files.push((name, figure.svg()));
        }
    }
    files.insert(0, (sheet.name() + ".md", blocks.join("\n\n") + "\n"));
    files
}

fn room(question: &Question) -> Vec<String> {
    let choices = question.response.choices().into_iter().enumerate();
    let choices: Vec<_> =
        choices.map(|(at, it)| format!("- {}: {}", letter(at), escape(&it))).collect();
    let rule = escape(&"_".repeat(24));
    match question.response {
        Response::Choice(_) | Response::Boolean => vec![choices.join("\n")],
        Response::Number | Response::Line => vec![rule],
        Response::Lines | Response::Open => vec![rule; 3],
    }
}

fn solution(question: &Question, sheet: &Sheet) -> Vec<String> {
    let lead = |answer: &str| sheet.words.about(&format!("**{}**", sheet.words.solution()), answer);
    let mut blocks = match question.response {
        Response::Lines => vec![lead("").trim_end().into(), code_block(&question.answer, "text")],
        Response::Line => vec![lead(&code_span(&question.answer))],
        _ => vec![lead(&sentence(&question.lettered_answer()))],
    };
    let reasons: Vec<_> = question.reasons.iter().map(|it| format!("- {}", sentence(it))).collect();
    blocks.extend((!reasons.is_empty()).then(|| reasons.join("\n")));
    blocks
}

fn sentence(text: &str) -> String {
    prose(text.trim(), escape, code_span)
}

/// Also covers what GitHub and the usual site generators add: tables, mathematics and templates.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for (at, c) in text.char_indices() {
        let opens_a_list = || match c {
            '-' | '+' => at == 0,
            _ => {
                at > 0
                    && text[..at].bytes().all(|it| it.is_ascii_digit())
                    && !text[at + 1..].starts_with(|it: char| it != ' ')
            }
        };
        if r"\`*_[]<>&#|~${}".contains(c) || "-+.)".contains(c) && opens_a_list() {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

fn code_span(code: &str) -> String {
    let needs_room = code.is_empty() || code.starts_with(['`', ' ']) || code.ends_with(['`', ' ']);
    let (fence, room) = (fence(code, 1), if needs_room { " " } else { "" });
    format!("{fence}{room}{code}{room}{fence}")
}

fn code_block(code: &str, language: &str) -> String {
    let fence = fence(code, 3);
    format!("{fence}{language}\n{code}\n{fence}")
}

/// More backticks than the code has in a row.
fn fence(code: &str, fewest: usize) -> String {
    let longest = code.split(|c| c != '`').map(str::len).max().unwrap_or_default();
    "`".repeat(fewest.max(longest + 1))
}
