//! The directives that only look. The others are calls of `jmem/Directives`.

use super::{Kind, Name};
use crate::settings::Picture;

/// A pseudo-op. It takes no bytes, and stands where the operand stack may or may not be empty.
#[derive(Debug, Clone, PartialEq)]
pub enum Directive {
    Snapshot {
        label: Option<String>,
        /// Its own keys, which come before the spec's.
        picture: Picture,
    },
    /// The probe ends by calling `Query.verdict`.
    Expect {
        probe: Probe,
        /// The source text of the whole condition.
        text: String,
        /// The source text of each operand, by the index that `Query.side` takes.
        sides: Vec<String>,
    },
    /// The probe ends by calling `Query.track`.
    Track {
        probe: Probe,
        name: Name,
        /// Its place in `Program::tracked`.
        index: u32,
    },
    /// The probe ends by calling `Query.answer`.
    Ask {
        probe: Probe,
        question: String,
        /// The source text of the expression.
        text: String,
        /// As for `Expect`.
        sides: Vec<String>,
    },
}

/// A hidden, static, `void` method of the same class, which evaluates a directive's expression.
#[derive(Debug, Clone, PartialEq)]
pub struct Probe {
    pub name: Name,
    pub descriptor: Name,
    /// The local slots whose values are its arguments, in order.
    pub arguments: Vec<(Kind, u16)>,
}

impl Directive {
    pub fn probe(&self) -> Option<&Probe> {
        match self {
            Directive::Snapshot { .. } => None,
            Directive::Expect { probe, .. }
            | Directive::Track { probe, .. }
            | Directive::Ask { probe, .. } => Some(probe),
        }
    }
}
