//! The `paper` and `points` keys, which only exercises read.

use serde::de::MapAccess;

use super::Key;
use super::keys::{BOOLEANS, choice, key, text};
use super::reader::Section;
use crate::settings::Complaint;

/// What a paper says of itself. `None` leaves a key to the layer below.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Cover {
    pub title: Option<String>,
    /// A paragraph on each line.
    pub instructions: Option<String>,
    /// Whether no worksheet may hold its answers.
    pub exam: Option<bool>,
}

pub const COVER_KEYS: &[Key] = &[
    key("title", &[], "The paper's heading"),
    key("instructions", &[], "What a worksheet says before its first exercise"),
    key("exam", BOOLEANS, "True keeps the answers out of HTML worksheets"),
];

impl Cover {
    /// Takes from `defaults` each key that is missing here.
    #[must_use]
    pub fn over(self, defaults: Cover) -> Cover {
        Cover {
            title: self.title.or(defaults.title),
            instructions: self.instructions.or(defaults.instructions),
            exam: self.exam.or(defaults.exam),
        }
    }
}

impl Section for Cover {
    const KEYS: &'static [Key] = COVER_KEYS;

    fn read<'de, A: MapAccess<'de>>(&mut self, key: String, map: &mut A) -> Result<(), A::Error> {
        let trimmed = |it: &str| Ok(Some(it.trim().to_owned()).filter(|it| !it.is_empty()));
        match &*key {
            "title" => self.title = text(map, trimmed)?,
            "instructions" => self.instructions = text(map, trimmed)?,
            _ => self.exam = Some(choice(map, &key, BOOLEANS)? == 0),
        }
        Ok(())
    }
}

pub fn points(text: &str) -> Result<f64, Complaint> {
    text.parse().ok().filter(|points| (0.0..=1000.0).contains(points)).ok_or_else(|| {
        Complaint::new(format!("a question can't be worth `{text}` points"))
            .hint("write a number from 0 to 1,000, such as 2 or 0.5")
    })
}
