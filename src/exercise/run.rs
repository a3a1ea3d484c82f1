//! A run's answers, and what the same questions get when something is changed.

use rustc_hash::FxHashMap;

use crate::compile::Library;
use crate::diagnostic::{Diagnostic, Span};
use crate::lesson::Lesson;
use crate::machine;
use crate::program::{Program, Uses};
use crate::render::printable;
use crate::render::words::Language;
use crate::report::{Answer, Ending, Report, Stream};
use crate::settings::Settings;
use crate::syntax::tree::Ask;

pub struct Run<'a> {
    pub lesson: &'a Lesson,
    pub settings: &'a Settings,
    pub machine: &'a machine::Options,
    pub program: &'a Program,
    pub uses: &'a Uses<'a>,
    pub report: &'a Report,
    pub words: Language,
}

/// The answer to one question.
pub struct Key {
    /// The `ask`, and which visit to it this is, from 1. Without one, the question is the output.
    pub asked: Option<(Span, usize)>,
    pub answer: Answer,
}

impl Run<'_> {
    /// In the order of the report's questions. Never empty, unless no `ask` is reached.
    pub fn keys(&self) -> Vec<Key> {
        self.keys_of(self.report)
    }

    pub fn keys_of(&self, report: &Report) -> Vec<Key> {
        if self.lesson.asks().next().is_none() {
            let output = report.output(Stream::Out);
            return vec![Key { asked: None, answer: Answer::Text(output.trim_end().into()) }];
        }
        let mut visits = FxHashMap::default();
        let keys = report.questions().map(|question| {
            let visit = *visits.entry(question.span).and_modify(|visit| *visit += 1).or_insert(1);
            Key { asked: Some((question.span, visit)), answer: question.answer.clone() }
        });
        keys.collect()
    }

    /// What another run answers to each of [`Self::keys`], if it comes to that question. Nothing
    /// if that run can't be made.
    pub fn answers_under(
        &self,
        settings: &Settings,
        machine: &machine::Options,
    ) -> Option<Vec<Option<Answer>>> {
        // Compiling takes longer than most runs do. Only a lesson weaves a log into the output.
        let report = match settings.release == self.settings.release
            && !settings.log.is_on()
            && settings.warnings.is_empty()
        {
            true => {
                machine::run(self.program, Library::shared(settings.release), settings, machine)
            }
            false => self.lesson.run(settings, machine).ok()?,
        };
        if let Ending::DidNotStart
        | Ending::Refused { .. }
        | Ending::Stopped { declared: false, .. } = report.ending
        {
            return None;
        }
        let others = self.keys_of(&report).into_iter();
        let mut others: FxHashMap<_, _> = others.map(|key| (key.asked, key.answer)).collect();
        Some(self.keys().iter().map(|key| others.remove(&key.asked)).collect())
    }

    /// The first question that another run answers otherwise.
    pub fn first_changed(&self, settings: &Settings, machine: &machine::Options) -> Option<Key> {
        let others = self.answers_under(settings, machine)?;
        let mut pairs = self.keys().into_iter().zip(others);
        pairs.find(|(key, other)| Some(&key.answer) != other.as_ref()).map(|(key, _)| key)
    }

    pub fn ask(&self, key: &Key) -> Option<&Ask> {
        let (asked, _) = key.asked?;
        let around = self.lesson.asks().filter(|(span, _)| span.contains(asked));
        around.last().map(|(_, ask)| ask)
    }

    /// An error about a key, at the expression that gives it.
    pub fn refuse(&self, key: &Key, message: impl Into<String>) -> Diagnostic {
        let refusal = Diagnostic::unplaced(message);
        self.ask(key).into_iter().fold(refusal, |refusal, ask| refusal.at(ask.answer.span))
    }
}

/// Puts each parameter's value in place of its `${name}`.
pub fn fill(text: &str, settings: &Settings) -> String {
    let put = |opened: &str| {
        let (name, after) = opened.split_once('}')?;
        let (_, value) = settings.params.iter().find(|(known, _)| known == name)?;
        Some(format!("{value}{after}"))
    };
    let mut parts = text.split("${");
    let mut filled = parts.next().unwrap_or_default().to_owned();
    filled.extend(parts.map(|opened| put(opened).unwrap_or_else(|| format!("${{{opened}"))));
    printable(&filled).into()
}
