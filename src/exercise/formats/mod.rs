//! Papers as files. Each format escapes in one place, so that an author's text stays text.

pub mod html;
mod latex;
pub mod markdown;
mod moodle;
mod plates;
mod table;

pub use plates::Plates;

use super::listing::Listing;
use super::{Exercise, Paper, Question};
use crate::render::printable;
use crate::render::words::Language;
use crate::settings::Cover;
use table::Table;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Markdown,
    Html,
    Latex,
    Moodle,
}

/// A file's name in the output folder, and its text.
pub type File = (String, String);

pub fn files(papers: &[Paper], cover: &Cover, format: Format, words: Language) -> Vec<File> {
    let sheet = |paper, is_key| Sheet { paper, cover, is_key, words };
    let sheets = papers.iter().flat_map(|paper| [sheet(paper, false), sheet(paper, true)]);
    let table = Table::of(papers, cover, words);
    // All the worksheets in one file, for the printer.
    let stack: Vec<_> = papers.iter().map(|paper| sheet(paper, false)).collect();
    let stack = (stack.len() > 1).then_some(&stack[..]);
    let mut files: Vec<File> = Vec::new();
    match format {
        Format::Markdown => {
            files.extend(sheets.flat_map(|sheet| markdown::files(&sheet)));
            files.push(("keys.md".into(), markdown::table(&table)));
        }
        Format::Html => {
            files.extend(sheets.map(|sheet| (sheet.name() + ".html", html::page(&[sheet]))));
            files.extend(stack.map(|stack| ("worksheets.html".into(), html::page(stack))));
            files.push(("keys.html".into(), html::table(&table)));
        }
        Format::Latex => {
            files.extend(sheets.map(|sheet| (sheet.name() + ".tex", latex::document(&[sheet]))));
            files.extend(stack.map(|stack| ("worksheets.tex".into(), latex::document(stack))));
            files.push(("keys.tex".into(), latex::table(&table)));
        }
        Format::Moodle => files.push(("questions.xml".into(), moodle::quiz(papers, cover, words))),
    }
    files.push(("keys.csv".into(), table.csv()));
    files
}

/// One exercise as a page that marks itself.
pub fn practice_page(exercise: &Exercise, words: Language) -> String {
    let paper = Paper { variant: None, exercises: vec![exercise] };
    html::page(&[Sheet { paper: &paper, cover: &Cover::default(), is_key: false, words }])
}

/// A paper's worksheet, or its answer key.
struct Sheet<'a> {
    paper: &'a Paper<'a>,
    cover: &'a Cover,
    is_key: bool,
    words: Language,
}

/// An exercise in its place on a sheet.
struct Section<'a> {
    heading: String,
    points: String,
    exercise: &'a Exercise,
    listings: &'a [Listing],
    /// How many numbered figures come before it.
    figures_before: usize,
    plates: Plates,
}

impl Sheet<'_> {
    /// The name of its file, without the ending.
    fn name(&self) -> String {
        let stem = if self.is_key { "answers" } else { "worksheet" };
        self.paper.variant.map_or(stem.into(), |number| format!("{stem}-{number}"))
    }

    fn title(&self) -> String {
        let words = self.words;
        let title = match (self.cover.title.as_deref().map(printable), self.is_key) {
            (None, false) => words.worksheet(),
            (None, true) => words.answer_key(),
            (Some(title), false) => title.into(),
            (Some(title), true) => words.about(&title, &words.answer_key()),
        };
        self.paper.variant.map_or(title.clone(), |it| words.aside(&title, &words.variant(it)))
    }

    fn points(&self) -> String {
        self.words.points(self.paper.exercises.iter().map(|exercise| exercise.points()).sum())
    }

    /// The paragraphs that a worksheet opens with.
    fn instructions(&self) -> Vec<String> {
        let text = self.cover.instructions.as_deref().filter(|_| !self.is_key).unwrap_or_default();
        let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
        lines.map(|line| printable(line).into()).collect()
    }

    fn sections(&self) -> impl Iterator<Item = Section<'_>> {
        let (words, mut figures) = (self.words, 0);
        (1..).zip(&self.paper.exercises).map(move |(number, &exercise)| {
            let (drawn, figures_before) = (&exercise.illustrations, figures);
            figures += drawn.iter().filter(|it| it.number.is_some()).count();
            let (listings, plates) = match self.is_key {
                true => (&exercise.key_listings, Plates::filled(drawn, figures_before, words)),
                false => (&exercise.listings, Plates::blank(drawn, figures_before, words)),
            };
            let (heading, points) =
                (heading(number, exercise, words), words.points(exercise.points()));
            Section { heading, points, exercise, listings, figures_before, plates }
        })
    }
}

impl Section<'_> {
    /// The heading has the points of an only question.
    fn points_of(&self, question: &Question, words: Language) -> Option<String> {
        (self.exercise.questions.len() > 1).then(|| words.points(question.points))
    }
}

fn heading(number: usize, exercise: &Exercise, words: Language) -> String {
    let name = words.exercise(number);
    exercise.title.as_ref().map_or(name.clone(), |title| words.about(&name, title))
}

impl Question {
    /// That of the answer, if it is one of a few choices.
    fn letter(&self) -> Option<char> {
        self.response.choices().iter().position(|choice| *choice == self.answer).map(letter)
    }

    /// Enough to write the answer on, and more than it needs so as not to tell.
    fn lines_of_room(&self) -> usize {
        match self.response {
            super::Response::Lines | super::Response::Open => {
                (self.answer.lines().count() + 1).next_multiple_of(4)
            }
            _ => 1,
        }
    }
}

/// `A` for the first choice. There are no more than 26.
pub(super) fn letter(index: usize) -> char {
    char::from(b'A' + index as u8)
}
