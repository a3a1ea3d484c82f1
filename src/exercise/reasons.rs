//! Why a key is right: the steps that it was worked out from, and what the JVM did meanwhile.

use super::quote::statement_around;
use super::run::{Key, Run, fill};
use crate::diagnostic::Span;
use crate::machine::{self, Watch};
use crate::render::printable;
use crate::render::text::label;
use crate::report::map::Value;
use crate::report::{Answer, ClassEvent, ClassStep, Event, Fact, Question, Reason, Side, Working};
use crate::syntax::tree::{Ask, BinaryOp, ExprKind};
use crate::syntax::{self, on_one_line};

/// Of the events that explain an answer, the last few are enough.
const MOST_EVENTS: usize = 6;
const LONGEST_QUOTATION: usize = 60;

/// Calls whose values depend on the collections so far, and that give no reason of their own.
const SWAYED_BY_COLLECTIONS: [&str; 8] =
    ["collections(", "used(", "capacity(", "loaded(", "interned(", ".get()", ".poll()", "Memory()"];
const ABOUT_CLASSES: [&str; 2] = ["loaded(", "initialized("];

pub struct Reasons<'a> {
    run: &'a Run<'a>,
    /// For each question.
    workings: Vec<Vec<Working>>,
    tokens: Vec<Span>,
}

impl<'a> Reasons<'a> {
    /// Following values slows a run down, so that is a run of its own.
    pub fn new(run: &'a Run<'a>) -> Reasons<'a> {
        let following = machine::Options { watch: Watch::Values, ..run.machine.clone() };
        let answers = |report| run.keys_of(report).into_iter().map(|key| key.answer);
        let followed = run.lesson.run(run.settings, &following).ok();
        let is_same = followed.as_ref().is_some_and(|it| answers(it).eq(answers(run.report)));
        let workings = followed.filter(|_| is_same).map(|report| report.workings);
        let units = run.lesson.units().unwrap_or_default().iter();
        let mut tokens: Vec<_> =
            units.flat_map(|it| syntax::tokens(&run.lesson.sources, it)).collect();
        tokens.sort_unstable();
        Reasons { run, workings: workings.unwrap_or_default(), tokens }
    }

    pub fn of(&self, index: usize, key: &Key) -> Vec<String> {
        let Run { report, settings, words, .. } = *self.run;
        let mut asked = report.events.iter().enumerate().filter_map(|(at, event)| match event {
            Event::Question(question) => Some((&report.events[..at], &**question)),
            _ => None,
        });
        let ask = self.run.ask(key);
        let mut reasons =
            Vec::from_iter(ask.and_then(|it| it.because.as_ref()).map(|it| fill(it, settings)));
        let workings = self.workings.get(index).into_iter().flatten();
        reasons.extend(workings.map(|it| words.working(it, &self.quotation(it))));
        let asked = ask.zip(asked.nth(index));
        let earlier = asked.map_or(&report.events[..], |(_, (before, _))| before);
        reasons.extend(earlier.iter().filter_map(|event| match event {
            Event::Interned { string } => Some(words.met_jvms_string(string)),
            _ => None,
        }));
        match asked {
            Some((ask, (before, question))) => reasons.extend(self.of_ask(ask, before, question)),
            None => reasons.extend(self.history(&report.events, |it| {
                it.step == ClassStep::Initializing && self.run.uses.has_initialiser(&it.class)
            })),
        }
        reasons.iter().map(|reason| printable(reason).into()).collect()
    }

    fn of_ask(&self, ask: &Ask, before: &[Event], question: &Question) -> Vec<String> {
        let (words, expression) = (self.run.words, self.code(ask.answer.span));
        let mentions = |calls: &[&str]| calls.iter().any(|call| expression.contains(call));
        let mut reasons = Vec::new();
        if mentions(&SWAYED_BY_COLLECTIONS) || mentions(&ABOUT_CLASSES) {
            reasons = self.history(before, |_| mentions(&ABOUT_CLASSES));
        }
        if expression.contains("collections(") && reasons.is_empty() {
            reasons.push(words.no_collection_yet());
        }
        let mut objects = Vec::new();
        for reason in &question.reasons {
            match reason {
                Reason::Side(Side { value: Value::Reference(object), .. }) if compares(ask) => {
                    objects.push(object);
                }
                Reason::Side(side) => reasons.push(words.operand(&side.text, &side.value)),
                Reason::Unheld { .. } if awaits_collection(question) => {}
                _ => reasons.extend(words.reason(reason)),
            }
        }
        reasons.extend(awaits_collection(question).then(|| words.stays_until_collected()));
        match objects[..] {
            [one, other] if one.id == other.id => reasons.push(words.same_object(&label(one))),
            [one, other] => reasons.push(words.two_objects(&label(one), &label(other))),
            _ => reasons.extend(question.reasons.iter().filter_map(|reason| match reason {
                Reason::Side(Side { text, value: value @ Value::Reference(_), .. })
                    if compares(ask) =>
                {
                    Some(words.operand(text, value))
                }
                _ => None,
            })),
        }
        reasons
    }

    /// The last collections and errors among these events, each with its cause, and some of
    /// the classes' steps. Only the very last collection is told in full.
    fn history(&self, events: &[Event], tells_of: impl Fn(&ClassEvent) -> bool) -> Vec<String> {
        let words = self.run.words;
        let mut is_last = true;
        let told = events.iter().rev().filter_map(|event| match event {
            Event::Collection(collection) => {
                let effects = std::mem::take(&mut is_last)
                    .then(|| words.collection_effects(collection, false));
                let sentences =
                    [words.collection(collection)].into_iter().chain(effects.into_iter().flatten());
                Some(words.clauses(sentences))
            }
            Event::Thrown(thrown) => Some(words.thrown(thrown)),
            Event::Class(it) if !it.library && tells_of(it) => {
                Some(words.about(&words.class(&it.class), &words.class_step(it.step)))
            }
            _ => None,
        });
        let mut told: Vec<String> = told.take(MOST_EVENTS).collect();
        told.reverse();
        told
    }

    /// A listing has no line numbers, so a step is known by its code.
    fn quotation(&self, working: &Working) -> String {
        if !matches!(working.fact, Fact::Assigned { .. } | Fact::ActedOn(_)) {
            return String::new();
        }
        let code =
            self.code(statement_around(working.span, &self.tokens, &self.run.lesson.sources));
        // A record's header does its assigning.
        let header =
            code.split_inclusive(')').next().filter(|it| it.split(' ').any(|it| it == "record"));
        let code = header.unwrap_or(&code).to_owned();
        match code.char_indices().nth(LONGEST_QUOTATION) {
            Some((end, _)) => format!("{}…", &code[..end]),
            None => code,
        }
    }

    fn code(&self, span: Span) -> String {
        on_one_line(&self.run.lesson.sources, span)
    }
}

/// Whether the question is where an object is that nothing keeps alive any more.
pub fn awaits_collection(question: &Question) -> bool {
    matches!(&question.answer, Answer::Area(area) if area != "collected")
        && question.reasons.iter().any(|it| matches!(it, Reason::Unheld { .. }))
}

fn compares(ask: &Ask) -> bool {
    matches!(
        ask.answer.unparenthesized().kind,
        ExprKind::Binary { op: BinaryOp::Eq | BinaryOp::Ne, .. }
    )
}
