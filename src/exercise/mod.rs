//! Worksheets and answer keys, made from specs so that the two can't disagree.
//!
//! ```text
//! lesson ─variants→ runs ─compose→ exercises ─deal→ papers ─formats→ files
//! ```
//!
//! | Module | Job |
//! | --- | --- |
//! | `run` | One run's answers, and what they would be on another JVM or another day |
//! | `setting`, `listing` | The JVM and the program, as a student can run them |
//! | `fairness` | Refuses an answer that a student's own run wouldn't give |
//! | `questions`, `choices`, `reasons` | What is asked, what is offered, and why the key is right |
//!
//! An exercise is plain text and maps. Only [`formats`] knows any markup, and nothing here
//! reads or writes a file.

mod choices;
mod compose;
mod fairness;
pub mod formats;
pub mod listing;
mod questions;
mod quote;
mod reasons;
mod run;
mod setting;
mod variants;

pub use compose::illustrations;
pub use setting::Setting;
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
    pub setting: Setting,
    /// The worksheet's. They point out only the figures that it has.
    pub listings: Vec<listing::Listing>,
    pub key_listings: Vec<listing::Listing>,
    /// Never empty.
    pub questions: Vec<Question>,
    pub illustrations: Vec<Illustration>,
}

impl Exercise {
    pub fn points(&self) -> f64 {
        self.questions.iter().map(|question| question.points).sum()
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Question {
    /// Code in it stands between backticks, as it does in titles and reasons.
    pub text: String,
    pub response: Response,
    pub answer: String,
    pub reasons: Vec<String>,
    pub points: f64,
}

/// The kind of answer that a question takes.
#[derive(Debug, Clone, PartialEq)]
pub enum Response {
    /// One of these. They are sentences, or else code that may have several lines.
    Choice {
        choices: Vec<String>,
        are_code: bool,
    },
    /// `true` or `false`.
    Boolean,
    /// Every digit counts.
    Exact,
    /// Any number this close to `value` is right.
    Rounded {
        value: f64,
        tolerance: f64,
    },
    /// Those of an array or a collection, in whatever brackets.
    Elements,
    Line,
    Lines,
    /// In the student's own words, which only a person can mark.
    Open,
}

impl Response {
    /// Empty unless the answer is picked from a few.
    pub fn choices(&self) -> Vec<String> {
        match self {
            Response::Choice { choices, .. } => choices.clone(),
            Response::Boolean => vec!["true".into(), "false".into()],
            _ => Vec::new(),
        }
    }

    /// Whether its answers are shown as code.
    pub fn is_code(&self) -> bool {
        use Response::*;
        matches!(self, Choice { are_code: true, .. } | Elements | Line | Lines)
    }
}

#[derive(Debug, Clone)]
pub struct Illustration {
    /// From 1 in its exercise. Where worksheets have figures, only theirs have a number.
    pub number: Option<usize>,
    /// Empty if the listing shows where the map was taken, and there is no more to say.
    pub caption: String,
    /// Whether the worksheet has it, to fill in.
    pub has_blank: bool,
    pub map: Map,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Options {
    pub language: Language,
    /// Whether worksheets have figures to fill in.
    pub blank_figures: bool,
    /// Whether each question that wrong choices can be found for is multiple choice.
    pub choices: bool,
}
