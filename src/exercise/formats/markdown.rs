//! CommonMark, with each figure in an SVG file beside it. Books share its blocks.

use super::{File, Plates, Sheet, Table, letter};
use crate::exercise::listing::Listing;
use crate::exercise::{Exercise, Question, Setting};
use crate::render::figure::Figure;
use crate::render::markup::prose;
use crate::render::words::Language;

pub(super) fn files(sheet: &Sheet) -> Vec<File> {
    let words = sheet.words;
    let mut blocks = vec![format!("# {}", sentence(&sheet.title())), sheet.points()];
    if !sheet.is_key {
        blocks.push(words.student().map(|it| words.about(&it, &rule())).join(" "));
    }
    blocks.extend(sheet.instructions().iter().map(|it| sentence(it)));
    let mut files = Vec::new();
    for section in sheet.sections() {
        blocks.push(format!("## {}", sentence(&words.aside(&section.heading, &section.points))));
        blocks.extend(setting(&section.exercise.setting));
        blocks.extend(listings(section.listings, section.figures_before));
        blocks.extend(list(section.exercise, |it| {
            let text = section
                .points_of(it, words)
                .map_or(it.text.clone(), |points| words.aside(&it.text, &points));
            [vec![sentence(&text)], if sheet.is_key { solution(it, words) } else { room(it) }]
                .concat()
        }));
        for figure in section.plates.draw(Plates::PAGE) {
            let name = format!("{}-figure-{}.svg", sheet.name(), files.len() + 1);
            blocks.push(image(&figure, &name));
            files.push((name, figure.svg()));
        }
    }
    files.insert(0, (sheet.name() + ".md", blocks.join("\n\n") + "\n"));
    files
}

/// As GitHub has tables.
pub(super) fn table(table: &Table) -> String {
    let row = |first: String, rest: Vec<String>| format!("| {first} | {} |\n", rest.join(" | "));
    let heading =
        |(name, points): &(String, f64)| table.words.aside(name, &table.words.points(*points));
    let cell = |text: &String| text.lines().map(escape).collect::<Vec<_>>().join("<br>");
    let rows =
        table.rows.iter().map(|(it, cells)| row(it.to_string(), cells.iter().map(cell).collect()));
    format!(
        "# {}\n\n{}{}{}",
        sentence(&table.title),
        row(table.words.variant_heading(), table.columns.iter().map(heading).collect()),
        row("---".into(), vec!["---".into(); table.columns.len()]),
        rows.collect::<String>(),
    )
}

pub fn setting(setting: &Setting) -> Vec<String> {
    let commands: Vec<_> = setting.commands.iter().map(|words| words.join(" ")).collect();
    let commands = (!commands.is_empty()).then(|| code_block(&commands.join("\n"), "sh"));
    setting.sentences.iter().map(|line| sentence(line)).chain(commands).collect()
}

pub fn listings(listings: &[Listing], figures_before: usize) -> Vec<String> {
    let one = |listing: &Listing| {
        let name = (listings.len() > 1).then(|| code_span(&listing.name));
        name.into_iter().chain([code_block(&listing.code(figures_before), "java")])
    };
    listings.iter().flat_map(one).collect()
}

/// `address` has nothing in it that Markdown would read.
pub fn image(figure: &Figure, address: &str) -> String {
    format!("![{}]({address})", escape(&figure.title))
}

/// The questions, with room for their answers.
pub fn questions(exercise: &Exercise) -> Vec<String> {
    list(exercise, |it| [vec![sentence(&it.text)], room(it)].concat())
}

pub fn solutions(exercise: &Exercise, words: Language) -> Vec<String> {
    list(exercise, |it| solution(it, words))
}

/// A numbered item for each question, of the blocks that `item` gives.
fn list(exercise: &Exercise, item: impl Fn(&Question) -> Vec<String>) -> Vec<String> {
    let items = (1..).zip(&exercise.questions);
    items.map(|(number, it)| hanging(&format!("{number}. "), &item(it).join("\n\n"))).collect()
}

fn hanging(marker: &str, item: &str) -> String {
    let indent = " ".repeat(marker.len());
    let lines =
        item.lines().map(|it| if it.is_empty() { it.into() } else { format!("{indent}{it}") });
    marker.to_owned() + lines.collect::<Vec<String>>().join("\n").trim_start()
}

fn rule() -> String {
    escape(&"_".repeat(24))
}

fn room(question: &Question) -> Vec<String> {
    let choices = question.response.choices().into_iter().enumerate();
    let choice = |(at, it): (usize, String)| {
        hanging("- ", &format!("{}:{}", letter(at), answer(&it, question)))
    };
    match choices.map(choice).collect::<Vec<_>>() {
        none if none.is_empty() => vec![rule(); question.lines_of_room()],
        choices => vec![choices.join("\n")],
    }
}

/// An answer or a choice, after a space or on lines of its own.
fn answer(text: &str, question: &Question) -> String {
    match question.response.is_code() {
        _ if text.contains('\n') => format!("\n\n{}", code_block(text, "text")),
        true => format!(" {}", code_span(text)),
        false => format!(" {}", sentence(text)),
    }
}

fn solution(question: &Question, words: Language) -> Vec<String> {
    let lead = |answer: &str| words.about(&format!("**{}**", words.solution()), answer);
    let shown = answer(&question.answer, question);
    let lead = match (question.letter(), shown.strip_prefix(' ')) {
        (Some(letter), Some(shown)) => lead(&format!("{letter} ({shown})")),
        (None, Some(shown)) => lead(shown),
        (letter, None) => lead(&String::from_iter(letter)).trim_end().to_owned() + &shown,
    };
    let reasons: Vec<_> = question.reasons.iter().map(|it| format!("- {}", sentence(it))).collect();
    [lead].into_iter().chain((!reasons.is_empty()).then(|| reasons.join("\n"))).collect()
}

pub fn sentence(text: &str) -> String {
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

pub fn code_block(code: &str, language: &str) -> String {
    let fence = fence(code, 3);
    format!("{fence}{language}\n{code}\n{fence}")
}

/// More backticks than the code has in a row.
fn fence(code: &str, fewest: usize) -> String {
    let longest = code.split(|c| c != '`').map(str::len).max().unwrap_or_default();
    "`".repeat(fewest.max(longest + 1))
}
