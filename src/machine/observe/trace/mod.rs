//! Records a run step by step. It keeps the first rounds of each loop and call, and the first
//! collections, so that a long run gives a bounded trace that still reaches its end.
//!
//! | Module | Job |
//! | --- | --- |
//! | `ops`, `collections` | Which of them get a step |
//! | `subjects` | What holds each object and crowd of a step's map |
//! | `meter` | How full each area is |

mod collections;
mod meter;
mod ops;
mod subjects;

use std::mem::take;
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use self::subjects::Rows;
use super::analysis::Survey;
use super::select::Selection;
use super::{Observer, View};
use crate::machine::classes::MethodId;
use crate::machine::code::Pc;
use crate::machine::frames::Position;
use crate::memory::{Memory, Phase, Ref, WatchId};
use crate::report::map::ObjectId;
use crate::report::trace::{Gap, Life, OpPlace, State, Step, StepKind, Trace};
use crate::report::{Collection, Event, Moment, Timeline};

/// Of the errors that the report has no map of, so many get a step.
const MOST_ERRORS: u32 = 24;
/// Maps cost the host in proportion to the heap. This bounds that work, in instructions.
const ERROR_WORK: u64 = 300_000_000;

#[derive(Default)]
pub struct Recorder {
    trace: Trace,
    gap: Gap,
    last_step_nanos: u64,
    ops: ops::Ops,
    collections: collections::Collections,
    meter: meter::Meter,
    errors: u32,
    error_work: u64,
    /// The objects on show so far, and whether each was watched from its birth.
    shown: IndexMap<ObjectId, (WatchId, bool)>,
    to_follow: Vec<Ref>,
    /// An op that need not call the observer again.
    pub to_unwatch: Option<Pc>,
    places: FxHashMap<MethodId, Option<(usize, usize)>>,
}

impl Recorder {
    /// Has the memory follow the objects that are newly on show.
    pub fn follow(&mut self, memory: &mut Memory) {
        for object in self.to_follow.drain(..) {
            let from_birth = memory.watch_of(object).is_some();
            self.shown.entry(memory.id(object)).or_insert((memory.watch(object), from_birth));
        }
    }
}

impl Observer {
    /// Tracing mustn't use up the budget that the spec's own maps have.
    fn record(&mut self, view: View<'_>, record: impl FnOnce(&mut Recording<'_>)) {
        let Some(recorder) = &mut self.recorder else { return };
        let before = view.notes.work.replace(0);
        record(&mut Recording { view, recorder, timeline: &mut self.timeline });
        view.notes.work.set(before);
    }

    /// The current thread is about to run one of the program's instructions.
    pub(super) fn trace_op(&mut self, view: View<'_>) {
        self.record(view, |recording| recording.op());
    }

    /// An `expect` has failed, perhaps in a round that has no steps.
    pub(super) fn trace_failure(&mut self) {
        if let Some(recorder) = &mut self.recorder {
            recorder.ops.owes_step = true;
        }
    }

    pub(super) fn trace_moment(&mut self, view: View<'_>, selection: &Selection, survey: &Survey) {
        self.record(view, |recording| {
            let state = recording.state_of(selection, survey);
            recording.add_step(StepKind::Moment, state);
        });
    }

    /// A throwable is about to unwind the stack. It has its step already if it has a map.
    pub(super) fn trace_throw(&mut self, view: View<'_>, throwable: Ref) {
        self.record(view, |recording| {
            let recorder = &mut *recording.recorder;
            let has_step = recorder.last_step_nanos == view.memory.now()
                && recorder
                    .trace
                    .steps
                    .last()
                    .is_some_and(|it| matches!(it.kind, StepKind::Moment));
            if has_step || recorder.errors == MOST_ERRORS || recorder.error_work > ERROR_WORK {
                return;
            }
            recorder.errors += 1;
            let class = view.class_name(view.class_of(throwable));
            let state = recording.state(Moment::Throw { class });
            recording.add_step(StepKind::Moment, state);
            recording.recorder.error_work += recording.work();
        });
    }

    /// The collector has come to a point at which the memory can be mapped.
    pub(super) fn trace_phase(&mut self, view: View<'_>, phase: Phase) {
        self.record(view, |recording| recording.phase(phase));
    }

    /// The pause is over, and this is the final record of its next collection.
    pub(super) fn trace_collection(&mut self, view: View<'_>, collection: &Collection) {
        self.record(view, |recording| recording.collection(collection));
    }

    pub(super) fn trace_end(&mut self, view: View<'_>) {
        self.record(view, |recording| {
            let state = recording.state(Moment::Step);
            recording.add_step(StepKind::End, state);
        });
    }

    pub(super) fn finish_trace(&mut self, view: View<'_>) -> Option<Trace> {
        let recorder = self.recorder.take()?;
        let life = |(&id, &(watch, from_birth)): (_, &(WatchId, _))| {
            let life = &view.memory.lives()[watch.0 as usize];
            let made_at = view.source_of(Position(life.site.0)).map(|(place, _)| place);
            Life { id, from_birth, made_at, events: life.events.clone() }
        };
        Some(Trace { lives: recorder.shown.iter().map(life).collect(), ..recorder.trace })
    }
}

struct Recording<'a> {
    view: View<'a>,
    recorder: &'a mut Recorder,
    timeline: &'a mut Timeline,
}

impl Recording<'_> {
    /// What this call has cost the host so far.
    fn work(&self) -> u64 {
        self.view.notes.work.get()
    }

    fn add_step(&mut self, kind: StepKind, state: State) {
        let (op, now) = (self.op_place(), self.view.memory.now());
        let thread = self.view.thread_name(self.view.threads.current_id());
        let recorder = &mut *self.recorder;
        let silence = now - std::mem::replace(&mut recorder.last_step_nanos, now);
        recorder.gap.uncounted |= recorder.ops.may_have_missed(silence);
        let steps = &mut recorder.trace.steps;
        self.timeline.push(Event::Step { index: steps.len() });
        steps.push(Step { kind, gap: take(&mut recorder.gap), state, thread, op });
    }

    fn op_place(&mut self) -> Option<OpPlace> {
        let view = self.view;
        let frame = view.program_frame()?;
        let definition = &view.method(frame.method).definition;
        let (class, method) = (*self.recorder.places.entry(frame.method).or_insert_with(|| {
            view.program.classes.iter().enumerate().find_map(|(index, class)| {
                Some((index, class.methods.iter().position(|it| Rc::ptr_eq(it, definition))?))
            })
        }))?;
        Some(OpPlace { class, method, instruction: frame.index as usize })
    }

    fn state(&mut self, moment: Moment) -> State {
        let survey = self.view.survey();
        self.state_of(&self.view.select(moment, &survey), &survey)
    }

    fn state_of(&mut self, selection: &Selection, survey: &Survey) -> State {
        self.recorder.to_follow.extend(&selection.objects);
        State {
            map: selection.map.clone(),
            subjects: Rows::new(self.view, selection, survey).subjects().into(),
            reading: self.recorder.meter.read(self.view),
            collections: self.view.memory.collections_begun(),
        }
    }
}
