//! Records a run step by step. It keeps the first rounds of each loop and call, and the first
//! collections, so that a long run gives a bounded trace that still reaches its end.

use std::mem::take;
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::select::Selection;
use super::{Observer, View};
use crate::machine::classes::MethodId;
use crate::machine::code::Pc;
use crate::machine::frames::Position;
use crate::memory::{Ref, WatchId, costs};
use crate::program::{Constant, Kind, Op};
use crate::report::collection::{Extent, HeapSummary};
use crate::report::trace::{
    Gap, Level, Levels, Life, OpPlace, Pause, Sample, Step, StepKind, Trace, View as Scene,
};
use crate::report::{Collection, Event, Map, Moment, Timeline};

/// Up to this many steps, an op is recorded the first so many times that it runs.
const ROUNDS: [(usize, u32); 2] = [(2000, 32), (4000, 2)];
/// After these, only a pause whose number is a power of two, and a few full collections.
const FIRST_PAUSES: u64 = 24;
const LATER_FULL_PAUSES: u32 = 8;
const MOST_SAMPLES: usize = 256;

/// Maps cost the host in proportion to the heap. These bound that work, in instructions.
const OP_WORK: u64 = 120_000_000;
const PAUSE_WORK: u64 = 300_000_000;

/// Beyond this many, an op that will not be recorded again stops calling the observer.
const OPS_COUNTED: u64 = 2_000_000;
/// From then on, a step that comes this many instructions after the last is taken to follow a gap.
const SILENCE: u64 = 10_000;

#[derive(Default)]
pub struct Recorder {
    trace: Trace,
    /// How often each watched op has run, by its place in the lowered code.
    rounds: Vec<u32>,
    gap: Gap,
    ops_skipped: u64,
    work: u64,
    /// The heap just before an action that may collect.
    foreseen: Option<Scene>,
    pauses: u64,
    later_full_pauses: u32,
    /// The collections of the pause that is just ending.
    pause: Vec<Collection>,
    /// Only every so-manieth collection without a step gives a sample.
    sample_shift: u32,
    unshown_collections: u64,
    /// The objects on show so far, and whether each was watched from its birth.
    pub shown: IndexMap<WatchId, bool>,
    /// The objects that the machine is to follow from now on, and put among those.
    pub to_follow: Vec<Ref>,
    /// An op that need not call the observer again.
    pub to_unwatch: Option<Pc>,
    places: FxHashMap<MethodId, Option<(usize, usize)>>,
}

impl Recorder {
    fn wants_pause(&self, may_be_full: bool) -> bool {
        let number = self.pauses + 1;
        let is_late_full = may_be_full && self.later_full_pauses < LATER_FULL_PAUSES;
        self.work < PAUSE_WORK
            && (number <= FIRST_PAUSES || number.is_power_of_two() || is_late_full)
    }

    fn close_gap(&mut self, now: u64) -> Gap {
        let last = self.trace.steps.last().map_or(0, |step| step.at_nanos);
        let is_late = now - last > SILENCE * costs::OP;
        self.gap.uncounted |= self.ops_skipped > OPS_COUNTED && is_late;
        take(&mut self.gap)
    }

    fn sample(&mut self, levels: [Levels; 2]) {
        self.gap.collections += 1;
        self.unshown_collections += 1;
        if self.unshown_collections.trailing_zeros() < self.sample_shift {
            return;
        }
        let samples = &mut self.trace.samples;
        samples.push(Sample { after_steps: self.trace.steps.len(), levels });
        if samples.len() == MOST_SAMPLES {
            *samples = samples.iter().skip(1).step_by(2).copied().collect();
            self.sample_shift += 1;
        }
    }
}

impl Observer {
    /// Tracing mustn't use up the budget that the spec's own maps have.
    fn record(&mut self, view: View<'_>, record: impl FnOnce(&mut Recording<'_>)) {
        let Some(recorder) = &mut self.recorder else { return };
        let before = view.notes.work.get();
        record(&mut Recording { view, recorder, timeline: &mut self.timeline });
        recorder.work += view.notes.work.replace(before) - before;
    }

    /// The current thread is about to run one of the program's instructions.
    pub(super) fn trace_op(&mut self, view: View<'_>) {
        self.record(view, |recording| recording.op());
    }

    pub(super) fn trace_moment(&mut self, view: View<'_>, selection: &Selection) {
        self.record(view, |recording| {
            let scene = recording.scene_of(selection.map.clone(), &selection.objects);
            recording.add_step(StepKind::Moment, scene);
        });
    }

    /// A collection can't be undone, so if one seems near, this is the time to map what it will
    /// start from.
    pub(super) fn trace_demand(&mut self, view: View<'_>, bytes: u64) {
        self.record(view, |recording| {
            use crate::report::map::SpaceName::{Eden, From, Old};
            let [eden, from, old] = [Eden, From, Old].map(|it| view.memory.summary().space(it));
            let free = |space: Extent| space.capacity.saturating_sub(space.used);
            let may_be_full = bytes.max(eden.used + from.used) > free(old);
            if bytes > free(eden).min(free(old)) && recording.recorder.wants_pause(may_be_full) {
                recording.recorder.foreseen = Some(recording.scene());
            }
        });
    }

    pub(super) fn trace_collection(&mut self, view: View<'_>, collection: &Collection) {
        self.record(view, |recording| recording.recorder.pause.push(collection.clone()));
    }

    pub(super) fn trace_pause_end(&mut self, view: View<'_>) {
        self.record(view, |recording| recording.pause_end());
    }

    pub(super) fn finish_trace(&mut self, view: View<'_>) -> Option<Trace> {
        let mut recorder = self.recorder.take()?;
        let life = |(id, &from_birth): (&WatchId, _)| {
            let life = &view.memory.lives()[id.0 as usize];
            let made_at = view.source_of(Position(life.site.0)).map(|(place, _)| place);
            let (name, events) = (life.name.clone(), life.events.clone());
            Life { name, size: life.size, made_at, from_birth, events }
        };
        let lives = recorder.shown.iter().map(life).collect();
        let rest = recorder.close_gap(view.memory.now());
        Some(Trace { rest, lives, ..recorder.trace })
    }
}

struct Recording<'a> {
    view: View<'a>,
    recorder: &'a mut Recorder,
    timeline: &'a mut Timeline,
}

impl Recording<'_> {
    fn op(&mut self) {
        let (recorder, pc) = (&mut *self.recorder, self.view.stack().pc);
        if recorder.rounds.len() <= pc as usize {
            recorder.rounds.resize(self.view.code.ops.len(), 0);
        }
        recorder.rounds[pc as usize] += 1;
        let (steps, round) = (recorder.trace.steps.len(), recorder.rounds[pc as usize]);
        let is_early = ROUNDS.iter().any(|&(most, rounds)| steps < most && round <= rounds);
        if is_early && recorder.work < OP_WORK {
            let scene = self.next_scene();
            return self.add_step(StepKind::Op, scene);
        }
        recorder.gap.ops += 1;
        recorder.ops_skipped += 1;
        if recorder.ops_skipped > OPS_COUNTED {
            recorder.gap.uncounted = true;
            recorder.to_unwatch = Some(pc);
        }
    }

    fn pause_end(&mut self) {
        let recorder = &mut *self.recorder;
        let collections = take(&mut recorder.pause);
        let is_wanted = recorder.wants_pause(collections.iter().any(|it| !it.is_minor()));
        recorder.later_full_pauses += u32::from(is_wanted && !recorder.wants_pause(false));
        recorder.pauses += 1;
        let foreseen = recorder.foreseen.take();
        if is_wanted {
            return self.add_pause(collections, foreseen);
        }
        for collection in collections {
            let mut levels = [collection.before, collection.after].map(|it| self.levels(&it));
            levels[0][3].used += collection.direct_freed;
            self.recorder.sample(levels);
        }
    }

    fn add_pause(&mut self, collections: Vec<Collection>, foreseen: Option<Scene>) {
        let Some((first, last)) = collections.first().zip(collections.last()) else { return };
        // A scene made for a collection that didn't come is out of date.
        let before = foreseen.filter(|it| it.levels[..3] == self.levels(&first.before)[..3]);
        let scene = Scene { levels: self.levels(&last.after), ..self.scene() };
        self.add_step(StepKind::Pause(Box::new(Pause { collections, before })), scene);
    }

    fn add_step(&mut self, kind: StepKind, scene: Scene) {
        let at_nanos = self.view.memory.now();
        let (gap, op) = (self.recorder.close_gap(at_nanos), self.op_place());
        let thread = self.view.thread_name(self.view.threads.current_id());
        let steps = &mut self.recorder.trace.steps;
        self.timeline.push(Event::Step { index: steps.len() });
        steps.push(Step { kind, gap, view: scene, thread, op, at_nanos });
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

    /// Most ops change only their frame, which spares a new survey of the heap.
    fn next_scene(&mut self) -> Scene {
        let (view, recorder) = (self.view, &*self.recorder);
        let follows_at_once = recorder.gap == Gap::default() && recorder.ops_skipped <= OPS_COUNTED;
        let thread = view.thread_name(view.threads.current_id());
        let is_quiet = |step: &&Step| {
            let op = step.op.and_then(|place| {
                let code = view.program.classes[place.class].methods[place.method].code.as_ref()?;
                Some(&code.instructions[place.instruction].op)
            });
            matches!(step.kind, StepKind::Op)
                && step.thread == thread
                && op.is_some_and(stays_in_frame)
        };
        let Some(last) = recorder.trace.steps.last().filter(|_| follows_at_once).filter(is_quiet)
        else {
            return self.scene();
        };
        let mut scene = last.view.clone();
        if !scene.map.threads.is_empty() {
            (scene.map.threads, scene.map.threads_left_out) = view.thread_views();
        }
        scene
    }

    fn scene(&mut self) -> Scene {
        let Selection { map, objects } = self.view.select(Moment::Step, &self.view.survey());
        self.scene_of(map, &objects)
    }

    fn scene_of(&mut self, map: Map, objects: &[Ref]) -> Scene {
        self.recorder.to_follow.extend(objects);
        let memory = &self.view.memory;
        Scene {
            map,
            paths: self.view.root_paths(objects).into(),
            levels: self.levels(&memory.summary()),
            collections: memory.minor_collections() + memory.full_collections(),
        }
    }

    fn levels(&self, heap: &HeapSummary) -> Levels {
        let level = |used, capacity| Level { used, capacity };
        let (direct, direct_limit) = self.view.memory.direct_usage();
        [
            level(
                heap.space(crate::report::map::SpaceName::Eden).used,
                heap.space(crate::report::map::SpaceName::Eden).capacity,
            ),
            level(
                heap.space(crate::report::map::SpaceName::From).used
                    + heap.space(crate::report::map::SpaceName::To).used,
                heap.space(crate::report::map::SpaceName::From).capacity,
            ),
            level(
                heap.space(crate::report::map::SpaceName::Old).used,
                heap.space(crate::report::map::SpaceName::Old).capacity,
            ),
            level(direct, direct_limit),
        ]
    }
}

/// Whether the op can neither throw nor touch a reference.
fn stays_in_frame(op: &Op) -> bool {
    use crate::program::Arithmetic::{Div, Rem};
    match op {
        Op::Push(constant) => !matches!(constant, Constant::String(_) | Constant::Class(_)),
        Op::Load(kind, _) => *kind != Kind::Reference,
        Op::Arithmetic(_, operator) => !matches!(operator, Div | Rem),
        Op::Increment(..) | Op::Negate(_) | Op::Convert(..) | Op::Compare(_) => true,
        _ => false,
    }
}
