//! The class at the end of a listing that makes a real JVM do what a directive does.
//!
//! Its methods are written for every release from 6, and need no import.

use std::collections::BTreeSet;

use super::layout::block;
use crate::render::words::Language;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Helper {
    MinorGc,
    Start,
    Pause,
    Resume,
    LoadCopy,
}

impl Helper {
    /// The method's name, and its code.
    fn method(self) -> (&'static str, &'static str) {
        macro_rules! method {
            ($name:literal) => {
                ($name, include_str!(concat!("../../../templates/exercise/java/", $name, ".txt")))
            };
        }
        match self {
            Helper::MinorGc => method!("minorGc"),
            Helper::Start => method!("start"),
            Helper::Pause => method!("pause"),
            Helper::Resume => method!("resume"),
            Helper::LoadCopy => method!("loadCopy"),
        }
    }
}

pub struct Helpers {
    pub class: String,
    called: BTreeSet<Helper>,
}

impl Helpers {
    pub fn new(class: String) -> Helpers {
        Helpers { class, called: BTreeSet::new() }
    }

    /// What stands before the arguments of a call.
    pub fn call(&mut self, helper: Helper) -> String {
        self.called.insert(helper);
        format!("{}.{}", self.class, helper.method().0)
    }

    /// The class with the methods that are called, or nothing if none is.
    pub fn declaration(&self, words: Language) -> String {
        if self.called.is_empty() {
            return String::new();
        }
        // A paused thread mustn't hold up the end of the run.
        let pauses = self.called.contains(&Helper::Pause);
        let lines = self.called.iter().flat_map(|helper| helper.method().1.lines());
        let lines: Vec<_> = lines.filter(|line| pauses || !line.contains("setDaemon")).collect();
        let class = block(&format!("class {}", self.class), &lines.join("\n"));
        format!("// {}\n{class}", words.only_for_running())
    }
}
