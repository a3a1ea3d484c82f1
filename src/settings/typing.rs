//! Slips of the keyboard, and how to word them.

use crate::diagnostic::{Diagnostic, Span};

/// What is wrong with a piece of text whose place isn't known yet.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Complaint {
    pub message: String,
    pub hint: Option<String>,
}

impl Complaint {
    pub fn new(message: impl Into<String>) -> Complaint {
        Complaint { message: message.into(), hint: None }
    }

    #[must_use]
    pub fn hint(self, hint: impl Into<String>) -> Complaint {
        Complaint { hint: Some(hint.into()), ..self }
    }

    /// `word` should have been one of `known`.
    pub fn unknown<'a>(
        what: &str,
        word: &str,
        known: impl IntoIterator<Item = &'a str> + Clone,
    ) -> Complaint {
        let hint = match nearest(word, known.clone()) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("choose from {}", Vec::from_iter(known).join(", ")),
        };
        Complaint::new(format!("unknown {what} `{word}`")).hint(hint)
    }

    pub fn lookalike(wrong: char, right: char) -> Complaint {
        let name = match wrong {
            '–' => "an en dash",
            '—' => "an em dash",
            '‐' | '‑' | '−' => "a typographic dash",
            '‘' | '’' | '“' | '”' => "a curly quote",
            _ => "a full-width character",
        };
        Complaint::new(format!("`{wrong}` is {name}, not `{right}`"))
            .hint(format!("type `{right}` in its place"))
    }

    pub fn at(self, span: Option<Span>) -> Diagnostic {
        let mut diagnostic = Diagnostic::unplaced(self.message);
        if let Some(span) = span {
            diagnostic = diagnostic.at(span);
        }
        match self.hint {
            Some(hint) => diagnostic.hint(hint),
            None => diagnostic,
        }
    }
}

impl std::fmt::Display for Complaint {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.message)?;
        self.hint.iter().try_for_each(|hint| write!(f, "; {hint}"))
    }
}

impl std::error::Error for Complaint {}

/// The known word that `word` is most likely a misspelling of.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.chars().take(100).flat_map(char::to_lowercase).collect();
    let distance = |other: &str| strsim::osa_distance(&word, &other.to_lowercase());
    let closest = known.into_iter().min_by_key(|other| distance(other))?;
    (distance(closest) <= (closest.len() / 3).max(1)).then_some(closest)
}
