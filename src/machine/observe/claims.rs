//! What `expect`, `track` and `ask` found.

use rustc_hash::FxHashSet;

use super::{Observer, View};
use crate::machine::Stop;
use crate::machine::frames::Position;
use crate::machine::natives::lang::describe_throwable;
use crate::machine::value::Value as Bits;
use crate::memory::{Ref, Type, WatchId};
use crate::program::Directive;
use crate::report::map::Value;
use crate::report::{Answer, Event, Expectation, Question, Reason, Side};

/// What starting a probe and undoing it cost the host, in instructions.
const PROBE_WORK: u64 = 2000;
pub const QUESTION_LIMIT: u32 = 200;

#[derive(Default)]
pub struct Claims {
    /// Each `expect` is told the first time that it holds, and the first time that it fails.
    told: FxHashSet<(Position, bool)>,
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
    pub choices: Vec<Answer>,
    pub reasons: Vec<Reason>,
    /// The last tracked name that it read, if that one's object is dead.
    pub dead: Option<WatchId>,
}

impl Observer {
    pub(super) fn begin_probe(
        &mut self,
        view: View<'_>,
        directive: &Directive,
    ) -> Result<(), Stop> {
        let is_question = matches!(directive, Directive::Ask { .. });
        self.claims.probe = Findings { is_question, ..Findings::default() };
        view.charge_observer(PROBE_WORK);
        view.within_observer_budget()
    }

    /// For a `track`, gives the index of its name and the object to follow.
    pub(super) fn end_probe(
        &mut self,
        view: View<'_>,
        directive: &Directive,
        thrown: Option<Ref>,
    ) -> Result<Option<(usize, Ref)>, Stop> {
        let findings = std::mem::take(&mut self.claims.probe);
        let position = Position(view.stack().pc);
        match (directive, thrown) {
            (Directive::Expect { text, sides, .. }, _) => {
                let held = findings.verdict && thrown.is_none();
                self.tell_expectation(view, position, held, |expectation| Expectation {
                    text: text.clone(),
                    sides: if held { Vec::new() } else { view.side_views(sides, &findings) },
                    threw: thrown.map(|throwable| view.throwable_text(throwable)),
                    ..expectation
                });
            }
            (_, Some(throwable)) => {
                let message = format!("this directive threw {}", view.throwable_text(throwable));
                return Err(view.refuse_with_hint(message, "to show an error, use `expect throws`"));
            }
            (Directive::Track { index, .. }, None) => {
                return Ok(Some((*index as usize, view.trackable(findings.to_track)?)));
            }
            (Directive::Ask { question, sides, .. }, None) => {
                self.tell_question(view, question, sides, findings)?
            }
            (Directive::Snapshot { .. }, None) => {}
        }
        Ok(None)
    }

    /// `class` and `part` are the name and the piece of its message that the block wants.
    pub(super) fn expected_throw(
        &mut self,
        view: View<'_>,
        position: Position,
        [class, part]: [&str; 2],
        held: bool,
        thrown: Option<Ref>,
    ) {
        let class = class.rsplit('/').next().unwrap_or(class);
        self.tell_expectation(view, position, held, |expectation| Expectation {
            text: if part.is_empty() {
                format!("throws {class}")
            } else {
                format!("throws {class} {part:?}")
            },
            wants_throw: true,
            threw: thrown.filter(|_| !held).map(|throwable| view.throwable_text(throwable)),
            ..expectation
        });
    }

    fn tell_expectation(
        &mut self,
        view: View<'_>,
        position: Position,
        held: bool,
        complete: impl FnOnce(Expectation) -> Expectation,
    ) {
        if self.claims.told.insert((position, held))
            && let Some((place, span)) = view.source_of(position)
        {
            self.progress.reached.insert(span);
            if !held {
                self.trace_failure();
            }
            let (text, sides) = Default::default();
            let bare =
                Expectation { text, held, wants_throw: false, sides, threw: None, place, span };
            self.timeline.push(Event::Expectation(Box::new(complete(bare))));
        }
    }

    fn tell_question(
        &mut self,
        view: View<'_>,
        question: &str,
        sides: &[String],
        findings: Findings,
    ) -> Result<(), Stop> {
        self.claims.questions += 1;
        if self.claims.questions > QUESTION_LIMIT {
            let message = format!("a run can ask at most {QUESTION_LIMIT} questions");
            return Err(view.refuse_with_hint(message, "move the `ask` out of the loop"));
        }
        let sides = view.side_views(sides, &findings).into_iter().map(Reason::Side);
        if let Some((answer, (place, span))) = findings.answer.zip(view.here()) {
            self.progress.reached.insert(span);
            let question = Question {
                question: question.to_owned(),
                answer,
                choices: findings.choices,
                reasons: sides.chain(findings.reasons).collect(),
                place,
                span,
            };
            self.timeline.push(Event::Question(Box::new(question)));
        }
        Ok(())
    }
}

impl View<'_> {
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

    fn trackable(&self, object: Ref) -> Result<Ref, Stop> {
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
        Ok(object)
    }

    pub(super) fn throwable_text(&self, throwable: Ref) -> String {
        let class = self.class(self.class_of(throwable)).binary_name();
        match describe_throwable(self, throwable).0 {
            Ref::NULL => class,
            message => format!("{class}: {}", self.short_text(message)),
        }
    }
}
