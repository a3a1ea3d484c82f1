//! Papers as files. Each format escapes in one place, so that an author's text stays text.

pub mod html;
mod latex;
mod markdown;
mod moodle;

use super::{Exercise, Illustration, Paper, Question};
use crate::render::figure::{Drawer, Figure};
use crate::render::words::Language;
use crate::report::{Map, Moment};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Markdown,
    Html,
    Latex,
    Moodle,
}

/// A file's name in the output folder, and its text.
pub type File = (String, String);

pub fn files(papers: &[Paper], format: Format, words: Language) -> Vec<File> {
    let each = |write: fn(&Sheet) -> Vec<File>| {
        let sheets = papers
            .iter()
            .flat_map(|paper| [false, true].map(|is_key| Sheet { paper, is_key, words }));
        sheets.flat_map(|sheet| write(&sheet)).collect()
    };
    match format {
        Format::Markdown => each(markdown::files),
        Format::Html => each(|sheet| vec![(sheet.name() + ".html", html::page(sheet))]),
        Format::Latex => each(|sheet| vec![(sheet.name() + ".tex", latex::document(sheet))]),
        Format::Moodle => vec![("questions.xml".into(), moodle::quiz(papers, words))],
    }
}

/// A paper's worksheet, or its answer key.
struct Sheet<'a> {
    paper: &'a Paper<'a>,
    is_key: bool,
    words: Language,
}

impl Sheet<'_> {
    /// The name of its file, without the ending.
    fn name(&self) -> String {
        let stem = if self.is_key { "answers" } else { "worksheet" };
        self.paper.variant.map_or(stem.into(), |number| format!("{stem}-{number}"))
    }

    fn title(&self) -> String {
        let words = self.words;
        let title = if self.is_key { words.answer_key() } else { words.worksheet() };
        self.paper.variant.map_or(title.clone(), |it| words.aside(&title, &words.variant(it)))
    }

    /// Each exercise under its heading.
    fn exercises(&self) -> impl Iterator<Item = (String, &Exercise)> {
        (1..).zip(&self.paper.exercises).map(|(number, &it)| (heading(number, it, self.words), it))
    }

    fn figures(&self, exercise: &Exercise) -> Vec<Figure> {
        match self.is_key {
            true => figures(&exercise.illustrations, self.words),
            false => blanks(&exercise.illustrations, self.words),
        }
    }
}

fn heading(number: usize, exercise: &Exercise, words: Language) -> String {
    let name = words.exercise(number);
    exercise.title.as_ref().map_or(name.clone(), |title| words.about(&name, title))
}

/// One run's figures, each headed by its caption.
pub fn figures(illustrations: &[Illustration], words: Language) -> Vec<Figure> {
    let maps: Vec<_> = illustrations.iter().map(|it| headed(&it.map, &it.caption)).collect();
    let mut drawer = Drawer::for_maps(words, &maps);
    maps.iter().map(|map| drawer.draw(map)).collect()
}

fn blanks(illustrations: &[Illustration], words: Language) -> Vec<Figure> {
    let maps = illustrations.iter().filter_map(|it| Some(headed(&it.map, it.task.as_ref()?)));
    maps.map(|map| Drawer::new(words).blank(&map)).collect()
}

fn headed(map: &Map, heading: &str) -> Map {
    Map { moment: Moment::Snapshot { label: heading.into() }, ..map.clone() }
}

impl Question {
    /// The answer, after its letter if it is one of a few choices.
    fn lettered_answer(&self) -> String {
        let chosen = self.response.choices().iter().position(|choice| *choice == self.answer);
        chosen.map_or(self.answer.clone(), |index| format!("{} ({})", letter(index), self.answer))
    }
}

/// `A` for the first choice.
fn letter(index: usize) -> char {
    char::from(b'A' + index as u8)
}
