//! What `expect`, `track` and `ask` found.

use rustc_hash::FxHashSet;

use crate::diagnostic::Span;
use crate::machine::frames::Position;
use crate::machine::natives::lang::describe_throwable;
use crate::machine::value::Value as Bits;
use crate::machine::{Machine, Stop};
use crate::memory::{Ref, Type, WatchId};
use crate::program::Directive;
use crate::report::map::Value;
use crate::report::{Answer, Event, Expectation, Question, Reason, Side};

/// What starting a probe and undoing it cost the host, in instructions.
const PROBE_WORK: u64 = 2000;
pub const QUESTION_LIMIT: u32 = 200;
/// A message or an answer is cut short after this many UTF-16 units.
const LONGEST_TEXT: usize = 2000;

#[derive(Default)]
pub struct Claims {
    /// By the index that the compiler gave the name.
    pub tracked: Vec<Option<WatchId>>,
    /// Each `expect` is told the first time that it holds, and the first time that it fails.
    told: FxHashSet<(Position, bool)>,
    pub reached: FxHashSet<Span>,
    questions: u32,
    pub probe: Findings,
}

/// What the running probe has passed to the queries. Its objects can't move or die meanwhile.
#[derive(Default)]
pub struct Findings {
    pub is_question: bool,
    pub sides: Vec<(usize, Type, Bits)>,
    pub verdict: bool,
    pub to_track: Ref,
    pub answer: Option<Answer>,
    pub reasons: Vec<Reason>,
    /// The last tracked name that it read, if that one's object is dead.
    pub dead: Option<WatchId>,
}

impl Machine {
    pub(in crate::machine) fn begin_probe(&mut self, directive: &Directive) -> Result<(), Stop> {
        let is_question = matches!(directive, Directive::Ask { .. });
        self.observer.claims.probe = Findings { is_question, ..Findings::default() };
        self.charge_observer(PROBE_WORK);
        self.within_observer_budget()
    }

    pub(in crate::machine) fn end_probe(
        &mut self,
        directive: &Directive,
        thrown: Option<Ref>,
    ) -> Result<(), Stop> {
        let findings = std::mem::take(&mut self.observer.claims.probe);
        let position = Position(self.stack().pc);
        match (directive, thrown) {
            (Directive::Expect { text, sides, .. }, _) => {
                let held = findings.verdict && thrown.is_none();
                self.tell_expectation(position, held, |machine, expectation| Expectation {
                    text: text.clone(),
                    sides: if held { Vec::new() } else { machine.side_views(sides, &findings) },
                    threw: thrown.map(|throwable| machine.throwable_text(throwable)),
                    ..expectation
                });
            }
            (_, Some(throwable)) => {
                let message = format!("this directive threw {}", self.throwable_text(throwable));
                return Err(self.refuse_with_hint(message, "to show an error, use `expect throws`"));
            }
            (Directive::Track { index, .. }, None) => {
                self.track(*index as usize, findings.to_track)?
            }
            (Directive::Ask { question, sides, .. }, None) => {
                self.tell_question(question, sides, findings)?
            }
            (Directive::Snapshot { .. }, None) => {}
        }
        Ok(())
    }

    pub(in crate::machine) fn note_expected_throw(
        &mut self,
        position: Position,
        class: &str,
        part: &str,
        held: bool,
        thrown: Option<Ref>,
    ) -> Result<(), Stop> {
        let class = class.rsplit('/').next().unwrap_or(class);
        self.tell_expectation(position, held, |machine, expectation| Expectation {
            text: if part.is_empty() {
                format!("throws {class}")
            } else {
                format!("throws {class} {part:?}")
            },
            wants_throw: true,
            threw: thrown.filter(|_| !held).map(|throwable| machine.throwable_text(throwable)),
            ..expectation
        });
        Ok(())
    }

    fn tell_expectation(
        &mut self,
        position: Position,
        held: bool,
        complete: impl FnOnce(&Machine, Expectation) -> Expectation,
    ) {
        if self.observer.claims.told.insert((position, held))
            && let Some((place, span)) = self.source_of(position)
        {
            self.observer.claims.reached.insert(span);
            let (text, sides) = Default::default();
            let bare =
                Expectation { text, held, wants_throw: false, sides, threw: None, place, span };
            let expectation = complete(self, bare);
            self.observer.timeline.push(Event::Expectation(Box::new(expectation)));
        }
    }

    fn side_views(&self, texts: &[String], findings: &Findings) -> Vec<Side> {
        let mut sides = findings.sides.clone();
        sides.sort_by_key(|&(index, ..)| index);
        sides.dedup_by_key(|&mut (index, ..)| index);
        let views = sides.into_iter().map(|(index, ty, bits)| {
            let object = Some(bits.reference()).filter(|it| ty == Type::Reference && !it.is_null());
            let area = object
                .and_then(|it| self.area_name(it))
                .map(|name| Value::Primitive { text: name.to_owned() });
            let site = object.filter(|_| area.is_none()).map(|it| Position(self.memory.site(it).0));
            Side {
                text: texts[index].clone(),
                value: area.unwrap_or_else(|| self.value(ty, bits)),
                made_at: site.and_then(|site| self.source_of(site)).map(|(place, _)| place),
            }
        });
        views
            .filter(|side| !matches!(&side.value, Value::Primitive { text } if *text == side.text))
            .collect()
    }

    fn tell_question(
        &mut self,
        question: &str,
        sides: &[String],
        findings: Findings,
    ) -> Result<(), Stop> {
        self.observer.claims.questions += 1;
        if self.observer.claims.questions > QUESTION_LIMIT {
            let message = format!("a run can ask at most {QUESTION_LIMIT} questions");
            return Err(self.refuse_with_hint(message, "move the `ask` out of the loop"));
        }
        let sides = self.side_views(sides, &findings).into_iter().map(Reason::Side);
        if let Some((answer, (place, _))) = findings.answer.zip(self.here()) {
            let question = Question {
                question: question.to_owned(),
                answer,
                reasons: sides.chain(findings.reasons).collect(),
                place,
            };
            self.observer.timeline.push(Event::Question(Box::new(question)));
        }
        Ok(())
    }

    fn track(&mut self, index: usize, object: Ref) -> Result<(), Stop> {
        if object.is_null() {
            return Err(self.refuse_with_hint(
                "this is null, so there is no object to track",
                "track it while a variable still refers to it",
            ));
        } else if self.memory.is_scratch(object) {
            return Err(self.refuse_with_hint(
                "this object is made by the directive, and would be gone with it",
                "make it in a statement, and track the variable",
            ));
        }
        let tracked = &mut self.observer.claims.tracked;
        tracked.resize(self.program.tracked.len(), None);
        tracked[index] = Some(self.memory.watch(object));
        Ok(())
    }

    fn watches(&self) -> impl Iterator<Item = (&str, Option<Ref>)> {
        let named = self.program.tracked.iter().zip(&self.observer.claims.tracked);
        named.filter_map(|(name, watch)| Some((&**name, self.memory.watched((*watch)?))))
    }

    pub(super) fn tracked_objects(&self) -> impl Iterator<Item = (&str, Ref)> {
        self.watches().filter_map(|(name, object)| Some((name, object?)))
    }

    pub(super) fn collected_names(&self) -> Vec<String> {
        self.watches()
            .filter(|(_, object)| object.is_none())
            .map(|(name, _)| name.to_owned())
            .collect()
    }

    fn throwable_text(&self, throwable: Ref) -> String {
        let class = self.class(self.class_of(throwable)).binary_name();
        match describe_throwable(self, throwable).0 {
            Ref::NULL => class,
            message => format!("{class}: {}", self.short_text(message)),
        }
    }

    pub(super) fn short_text(&self, string: Ref) -> String {
        let text = String::from_utf16_lossy(&self.string_prefix(string, LONGEST_TEXT));
        if self.string_length(string) > LONGEST_TEXT { text + "…" } else { text }
    }
}
