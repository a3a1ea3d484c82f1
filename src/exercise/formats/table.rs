//! The keys of all variants: a row for each, and a column for each question.

use std::collections::BTreeMap;

use crate::exercise::{Paper, Question, Response};
use crate::render::printable;
use crate::render::words::Language;
use crate::settings::Cover;

pub struct Table {
    pub title: String,
    pub words: Language,
    /// `3.2` is the second question of the third exercise. Each has its points.
    pub columns: Vec<(String, f64)>,
    /// Each with the number of its variant. A question that a variant lacks is empty.
    pub rows: Vec<(usize, Vec<String>)>,
}

/// A paper's questions by their exercise and their place in it, both from 1.
fn numbered<'a>(paper: &Paper<'a>) -> BTreeMap<(usize, usize), &'a Question> {
    let exercises = (1..).zip(&paper.exercises);
    exercises
        .flat_map(|(outer, it)| (1..).map(move |inner| (outer, inner)).zip(&it.questions))
        .collect()
}

impl Table {
    pub fn of(papers: &[Paper], cover: &Cover, words: Language) -> Table {
        let columns: BTreeMap<_, _> = papers.iter().flat_map(numbered).collect();
        let row = |paper: &Paper| {
            let questions = numbered(paper);
            let cell = |place| questions.get(place).map(|it| cell(it)).unwrap_or_default();
            (paper.variant.unwrap_or(1), columns.keys().map(cell).collect())
        };
        let title = cover.title.as_deref().map(printable);
        let heading = |((outer, inner), it): (&(usize, usize), &&Question)| {
            (format!("{outer}.{inner}"), it.points)
        };
        Table {
            title: title.map_or(words.all_keys(), |it| words.about(&it, &words.all_keys())),
            words,
            columns: columns.iter().map(heading).collect(),
            rows: papers.iter().map(row).collect(),
        }
    }

    /// With the byte order mark by which Excel knows UTF-8.
    pub fn csv(&self) -> String {
        let line = |first: String, rest: &mut dyn Iterator<Item = String>| {
            [first].into_iter().chain(rest).map(|it| csv_field(&it)).collect::<Vec<_>>().join(",")
                + "\r\n"
        };
        // A spreadsheet would take 1.10 for 1.1.
        let mut headings = self.columns.iter().map(|(name, _)| format!("Q{name}"));
        let rows =
            self.rows.iter().map(|(it, cells)| line(it.to_string(), &mut cells.iter().cloned()));
        format!(
            "\u{feff}{}{}",
            line(self.words.variant_heading(), &mut headings),
            rows.collect::<String>()
        )
    }
}

/// The letter of a choice, since that is what a marker sees.
fn cell(question: &Question) -> String {
    match question.letter() {
        Some(letter) if question.response != Response::Boolean => letter.into(),
        _ => question.answer.clone(),
    }
}

/// An apostrophe keeps a spreadsheet from running text as a formula, taking it for a date, or
/// dropping digits.
fn csv_field(text: &str) -> String {
    let is_number = text.parse().is_ok_and(f64::is_finite);
    let digits = text.bytes().filter(u8::is_ascii_digit).count();
    let needs_guard = match is_number {
        true => digits > 15 || text.starts_with('0') && digits == text.len() && digits > 1,
        false => {
            let is_like_a_date = digits > 0 && text.chars().all(|it| "0123456789-/:".contains(it));
            is_like_a_date || text.trim_start().starts_with(['=', '+', '-', '@'])
        }
    };
    let text = if needs_guard { format!("'{text}") } else { text.into() };
    if text.contains([',', ';', '"', '\n', '\t']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}
