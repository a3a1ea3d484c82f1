//! Worksheets and answer keys, made from specs so that the two can't disagree.
//!
//! ```text
//! lesson ─variants→ runs ─compose→ exercises ─deal→ papers ─formats→ files
//! ```
//!
//! An exercise is plain text and maps. Only [`formats`] knows any markup, and nothing here
//! writes a file.

mod compose;
pub mod formats;
pub mod listing;
mod variants;

pub use compose::{illustrations, setting};
pub use variants::{deal, variants};

use crate::render::words::Language;
use crate::report::Map;

/// One variant of each of some specs.
#[derive(Debug, Clone)]
pub struct Paper<'a> {
    /// From 1, if there are several papers.
    pub variant: Option<usize>,
    pub exercises: Vec<&'a Exercise>,
}

/// One run of one spec, as a task and its solution.
#[derive(Debug, Clone)]
pub struct Exercise {
    pub title: Option<String>,
    /// The JVM that the program runs on, a sentence for each thing.
    pub setting: Vec<String>,
    pub listings: Vec<listing::Listing>,
    /// Never empty.
    pub questions: Vec<Question>,
    pub illustrations: Vec<Illustration>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Question {
    /// Code in it stands between backticks, as it does in titles and reasons.
    pub text: String,
    pub response: Response,
    pub answer: String,
    pub reasons: Vec<String>,
}

/// The kind of answer that a question takes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Response {
    /// One of these.
    Choice(Vec<String>),
    /// `true` or `false`.
    Boolean,
    Number,
    Line,
    Lines,
    /// In the student's own words, which only a person can mark.
    Open,
}

impl Response {
    /// Empty unless the answer is picked from a few.
    pub fn choices(&self) -> Vec<String> {
        match self {
            Response::Choice(choices) => choices.clone(),
            Response::Boolean => vec!["true".into(), "false".into()],
            _ => Vec::new(),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Illustration {
    pub caption: String,
    /// The caption of its blank form, if the worksheet has that. It gives nothing away.
    pub task: Option<String>,
    pub map: Map,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Options {
    pub language: Language,
    /// Whether worksheets have figures to fill in.
    pub blank_figures: bool,
}
