//! The one table of what differs between JDK releases, in a file for each part of the JVM.
//!
//! Releases can be compared only in here: all other code asks for a named value.

pub mod flags;
pub mod g1;
mod inspection;
pub mod language;
pub mod library_lang;
mod library_util;
pub mod memory;
pub mod parallel;
pub mod runtime;

use std::fmt;

/// A JDK release whose memory model jmem knows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub enum Release {
    Jdk6,
    Jdk7,
    Jdk8,
    Jdk11,
    Jdk17,
    Jdk21,
    #[default]
    Jdk25,
}

impl Release {
    pub const ALL: [Release; 7] = [
        Release::Jdk6,
        Release::Jdk7,
        Release::Jdk8,
        Release::Jdk11,
        Release::Jdk17,
        Release::Jdk21,
        Release::Jdk25,
    ];

    pub fn from_number(number: u32) -> Option<Release> {
        Release::ALL.into_iter().find(|release| release.number() == number)
    }

    /// For showing to people, never for deciding anything.
    pub fn number(self) -> u32 {
        self.pick([6, 7, 8, 11, 17, 21, 25])
    }

    /// Whether its rules were measured on a real JVM, and not only taken from its documentation.
    pub fn is_measured(self) -> bool {
        self.since(7)
    }

    /// Answers the library's `@Feature("name")` annotations, or `None` for an unknown name.
    pub fn has_feature(self, name: &str) -> Option<bool> {
        self.lang_feature(name)
            .or_else(|| self.util_feature(name))
            .or_else(|| self.runtime_feature(name))
    }

    /// This release's column of a row for 6, 7, 8, 11, 17, 21 and 25.
    fn pick<T: Copy>(self, row: [T; 7]) -> T {
        row[self as usize]
    }

    fn since(self, first: u32) -> bool {
        self.number() >= first
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "JDK {}", self.number())
    }
}
