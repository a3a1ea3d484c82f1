//! Small random mistakes in the recorded cases.

use std::fs;
use std::ops::Range;

use fastrand::Rng;
use jmem::diagnostic::Sources;
use jmem::syntax::{self, Dialect};

use crate::support::files;

/// A program with one change.
pub struct Mutant {
    /// The name of the case's file.
    pub name: String,
    pub text: String,
    /// The changed line before and after, for a failure to show.
    pub change: String,
}

/// Each of a family can stand for any other, and give a program that still parses.
const FAMILIES: [&[&str]; 7] = [
    &[
        "int", "long", "double", "boolean", "char", "byte", "void", "String", "Object", "Integer",
        "var",
    ],
    &["0", "1", "1L", "2.5", "'c'", "\"s\"", "true", "false", "null", "this"],
    &["+", "-", "*", "/", "%", "<", ">", "&", "|", "^", "==", "!=", "&&", "||", "=", "+=", "<<"],
    &["public", "private", "protected", "static", "final", "abstract", "default", "synchronized"],
    &["class", "interface", "enum"],
    &["break", "continue", "return", "throw", "yield"],
    &["Exception", "Throwable", "RuntimeException", "InterruptedException", "Error"],
];
const LINE_STARTS: [&str; 9] = [
    "final ",
    "static ",
    "private ",
    "abstract ",
    "@Override ",
    "return; ",
    "break; ",
    "if (true) ",
    "throw new Exception(); ",
];

/// The same seed gives the same mutants.
pub fn mutants(seed: u64, count: usize) -> Vec<Mutant> {
    let read = |path: std::path::PathBuf| {
        (path.file_name().unwrap().to_str().unwrap().to_owned(), fs::read_to_string(path).unwrap())
    };
    let cases: Vec<(String, String)> =
        files("tests/cases/language", "java").into_iter().map(read).collect();
    let tokens: Vec<_> = cases.iter().map(|case| tokens(&case.1)).collect();
    let mut random = Rng::with_seed(seed);
    let attempts = std::iter::repeat_with(|| {
        let case = random.usize(..cases.len());
        let (name, text) = &cases[case];
        let (range, replacement) = edit(text, &tokens[case], &mut random)?;
        let mutated = format!("{}{replacement}{}", &text[..range.start], &text[range.end..]);
        let index = text[..range.start].matches('\n').count();
        let line = |text: &str| text.lines().nth(index).unwrap_or_default().trim().to_owned();
        let change = format!("{name}:{}\n  - {}\n  + {}", index + 1, line(text), line(&mutated));
        Some(Mutant { name: name.clone(), text: mutated, change })
    });
    attempts.flatten().take(count).collect()
}

/// What to replace, and with what. Nothing if the chosen change doesn't fit the chosen token.
fn edit(text: &str, tokens: &[Range<usize>], random: &mut Rng) -> Option<(Range<usize>, String)> {
    let index = random.usize(..tokens.len());
    let (range, word) = (tokens[index].clone(), &text[tokens[index].clone()]);
    let line_start = text[..range.start].rfind('\n').map_or(0, |at| at + 1);
    let line = line_start..range.start + text[range.start..].find('\n')?;
    let is_name = |word: &str| word.starts_with(char::is_alphabetic);
    let nearby =
        &text[tokens[random.usize(index.saturating_sub(80)..tokens.len().min(index + 40))].clone()];
    Some(match random.u8(..30) {
        0 => (range, String::new()),
        1 => (range, format!("{word} {nearby}")),
        2 if text[line.clone()].ends_with(';') => (line, String::new()),
        3 if text[line.clone()].ends_with(';') => (line.clone(), text[line].repeat(2)),
        4 => (line_start..line_start, random.choice(LINE_STARTS)?.to_owned()),
        5..12 if is_name(word) && is_name(nearby) && word != nearby => (range, nearby.to_owned()),
        12..20 => {
            (range, (*random.choice(*FAMILIES.iter().find(|it| it.contains(&word))?)?).to_owned())
        }
        20..25 if word == "=" => (range.start..line.end, ";".to_owned()),
        25.. if word == "throws" => (range.start..line.end, "{".to_owned()),
        25.. if FAMILIES[3].contains(&word) => (range, String::new()),
        _ => return None,
    })
}

/// The tokens of the declarations, with each operator as one. Annotations are left alone, since
/// jmem reads them without looking them up.
fn tokens(text: &str) -> Vec<Range<usize>> {
    let mut sources = Sources::new();
    let file = sources.add("Case.java", text.to_owned());
    let unit = syntax::parse(&sources, file, 0, Dialect::Java).unwrap();
    let first = unit.package.as_ref().map_or(0, |it| it.span().range().end + 1);
    let mut tokens: Vec<Range<usize>> = Vec::new();
    for token in syntax::tokens(&sources, &unit).iter().map(|it| it.range()) {
        let is_operator = |range: Range<usize>| text[range].chars().all(|c| "-+=!<&|".contains(c));
        match tokens.last_mut() {
            _ if token.start < first
                || text[..token.start].ends_with('@')
                || &text[token.clone()] == "@" => {}
            Some(last) if is_operator(last.start..token.end) => last.end = token.end,
            _ => tokens.push(token),
        }
    }
    tokens
}

/// A number from the environment, for runs that are longer than the default or try another seed.
pub fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}
