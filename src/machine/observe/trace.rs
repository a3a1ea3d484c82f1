//! Records a run step by step. It keeps the first rounds of each loop and call, and the first
//! collections, so that a long run gives a bounded trace that still reaches its end.

use std::mem::take;
use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::machine::classes::MethodId;
use crate::machine::code::Op as Lowered;
use crate::machine::frames::Position;
use crate::machine::{Machine, Watch};
use crate::memory::{Entry, Ref, ShapeId, WatchId, costs};
use crate::program::{Constant, Kind, Op};
use crate::report::collection::{Extent, HeapSummary};
use crate::report::map::{Object, SpaceRow};
use crate::report::trace::{
    Gap, Level, Levels, Life, OpPlace, Pause, Sample, Step, StepKind, Trace, View,
};
use crate::report::{Collection, Event, Map, Moment};
use crate::settings::Detail;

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
    foreseen: Option<View>,
    pauses: u64,
    later_full_pauses: u32,
    /// The collections of the pause that is just ending.
    pause: Vec<Collection>,
    /// Only every so-manieth collection without a step gives a sample.
    sample_shift: u32,
    unshown_collections: u64,
    /// The objects on show so far, and whether each was watched from its birth.
    shown: IndexMap<WatchId, bool>,
    places: FxHashMap<MethodId, Option<(usize, usize)>>,
}

impl Recorder {
    fn wants_pause(&self, may_be_full: bool) -> bool {
        let number = self.pauses + 1;
        let is_late_full = may_be_full && self.later_full_pauses < LATER_FULL_PAUSES;
        self.work < PAUSE_WORK
            && (number <= FIRST_PAUSES || number.is_power_of_two() || is_late_full)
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

impl Machine {
    pub(super) fn start_trace(&mut self) {
        if self.options.observe && self.options.watch == Watch::EveryOp {
            self.observer.recorder = Some(Box::default());
            self.settings.show.details.push(Detail::Operands);
            self.memory.watch_births(super::LIVES_FOLLOWED);
        }
    }

    /// Tracing mustn't use up the budget that the spec's own maps have.
    fn with_recorder(&mut self, record: impl FnOnce(&mut Machine, &mut Recorder)) {
        if self.is_looking() {
            return;
        }
        if let Some(mut recorder) = self.observer.recorder.take() {
            let before = self.observer.work.get();
            record(self, &mut recorder);
            recorder.work += self.observer.work.replace(before) - before;
            self.observer.recorder = Some(recorder);
        }
    }

    /// The current thread is about to run one of the program's instructions.
    pub(super) fn trace_op(&mut self) {
        self.with_recorder(|machine, recorder| {
            let pc = machine.stack().pc;
            if recorder.rounds.len() <= pc as usize {
                recorder.rounds.resize(machine.code.ops.len(), 0);
            }
            recorder.rounds[pc as usize] += 1;
            let (steps, round) = (recorder.trace.steps.len(), recorder.rounds[pc as usize]);
            let is_early = ROUNDS.iter().any(|&(most, rounds)| steps < most && round <= rounds);
            if is_early && recorder.work < OP_WORK {
                let view = machine.next_view(recorder);
                return machine.add_step(recorder, StepKind::Op, view);
            }
            recorder.gap.ops += 1;
            recorder.ops_skipped += 1;
            if recorder.ops_skipped > OPS_COUNTED {
                recorder.gap.uncounted = true;
                machine.code.ops[pc as usize] = Lowered::Jump { target: pc + 1, cost: 0 };
            }
        });
    }

    pub(super) fn trace_moment(&mut self, map: &Map) {
        self.with_recorder(|machine, recorder| {
            let view = machine.view_of(recorder, map.clone());
            machine.add_step(recorder, StepKind::Moment, view);
        });
    }

    /// The program is about to ask for an object or an array.
    pub(in crate::machine) fn note_allocation(&mut self, shape: ShapeId, length: u32) {
        if self.observer.recorder.is_some() {
            let shape = self.memory.shape(shape);
            let scale = shape.element().map_or(0, |it| self.memory.layout().size_of(it));
            let most = 32 + 8 * shape.fields.len() as u64 + u64::from(scale) * u64::from(length);
            self.note_demand(most);
        }
    }

    /// The heap is about to be asked for up to so many bytes. A collection can't be undone, so if one
    /// seems near, this is the time to map what it will start from.
    pub(in crate::machine) fn note_demand(&mut self, bytes: u64) {
        self.with_recorder(|machine, recorder| {
            let HeapSummary { eden, from, old, .. } = machine.memory.summary();
            let free = |space: Extent| space.capacity.saturating_sub(space.used);
            let may_be_full = bytes.max(eden.used + from.used) > free(old);
            if bytes > free(eden).min(free(old)) && recorder.wants_pause(may_be_full) {
                recorder.foreseen = Some(machine.view(recorder));
            }
        });
    }

    pub(super) fn trace_collection(&mut self, collection: &Collection) {
        self.with_recorder(|_, recorder| recorder.pause.push(collection.clone()));
    }

    /// The collections are over and dead classes are unloaded, so the memory can be mapped again.
    pub(in crate::machine) fn note_pause_end(&mut self) {
        self.with_recorder(|machine, recorder| {
            let collections = take(&mut recorder.pause);
            let is_wanted = recorder.wants_pause(collections.iter().any(|it| !it.is_minor()));
            recorder.later_full_pauses += u32::from(is_wanted && !recorder.wants_pause(false));
            recorder.pauses += 1;
            let foreseen = recorder.foreseen.take();
            if is_wanted {
                return machine.add_pause(recorder, collections, foreseen);
            }
            for collection in collections {
                let mut levels =
                    [collection.before, collection.after].map(|it| machine.levels(&it));
                levels[0][3].used += collection.direct_freed;
                recorder.sample(levels);
            }
        });
    }

    fn add_pause(
        &mut self,
        recorder: &mut Recorder,
        collections: Vec<Collection>,
        foreseen: Option<View>,
    ) {
        let Some((first, last)) = collections.first().zip(collections.last()) else { return };
        // A view made for a collection that didn't come is out of date.
        let before = foreseen.filter(|view| view.levels[..3] == self.levels(&first.before)[..3]);
        let view = View { levels: self.levels(&last.after), ..self.view(recorder) };
        self.add_step(recorder, StepKind::Pause(Box::new(Pause { collections, before })), view);
    }

    pub(super) fn finish_trace(&mut self) -> Option<Trace> {
        let mut recorder = self.observer.recorder.take()?;
        let life = |(id, &from_birth): (&WatchId, _)| {
            let life = &self.memory.lives()[id.0 as usize];
            let made_at = self.source_of(Position(life.site.0)).map(|(place, _)| place);
            let (name, events) = (life.name.clone(), life.events.clone());
            Life { name, size: life.size, made_at, from_birth, events }
        };
        let lives = recorder.shown.iter().map(life).collect();
        let rest = self.close_gap(&mut recorder);
        Some(Trace { rest, lives, ..recorder.trace })
    }

    fn close_gap(&self, recorder: &mut Recorder) -> Gap {
        let last = recorder.trace.steps.last().map_or(0, |step| step.at_nanos);
        let is_late = self.memory.now() - last > SILENCE * costs::OP;
        recorder.gap.uncounted |= recorder.ops_skipped > OPS_COUNTED && is_late;
        take(&mut recorder.gap)
    }

    fn add_step(&mut self, recorder: &mut Recorder, kind: StepKind, view: View) {
        let (gap, op) = (self.close_gap(recorder), self.op_place(recorder));
        let thread = self.thread_name(self.threads.current_id());
        self.observer.timeline.push(Event::Step { index: recorder.trace.steps.len() });
        recorder.trace.steps.push(Step {
            kind,
            gap,
            view,
            thread,
            op,
            at_nanos: self.memory.now(),
        });
    }

    fn op_place(&self, recorder: &mut Recorder) -> Option<OpPlace> {
        let frame = self.program_frame()?;
        let definition = &self.method(frame.method).definition;
        let (class, method) = (*recorder.places.entry(frame.method).or_insert_with(|| {
            self.program.classes.iter().enumerate().find_map(|(index, class)| {
                Some((index, class.methods.iter().position(|it| Rc::ptr_eq(it, definition))?))
            })
        }))?;
        Some(OpPlace { class, method, instruction: frame.index as usize })
    }

    /// Most ops change only their frame, which spares a new survey of the heap.
    fn next_view(&mut self, recorder: &mut Recorder) -> View {
        let follows_at_once = recorder.gap == Gap::default() && recorder.ops_skipped <= OPS_COUNTED;
        let thread = self.thread_name(self.threads.current_id());
        let is_quiet = |step: &&Step| {
            let op = step.op.and_then(|place| {
                let code = self.program.classes[place.class].methods[place.method].code.as_ref()?;
                Some(&code.instructions[place.instruction].op)
            });
            matches!(step.kind, StepKind::Op)
                && step.thread == thread
                && op.is_some_and(stays_in_frame)
        };
        let Some(last) = recorder.trace.steps.last().filter(|_| follows_at_once).filter(is_quiet)
        else {
            return self.view(recorder);
        };
        let mut view = last.view.clone();
        if !view.map.threads.is_empty() {
            (view.map.threads, view.map.threads_left_out) = self.thread_views();
        }
        view
    }

    fn view(&mut self, recorder: &mut Recorder) -> View {
        let map = self.map(Moment::Step, &self.survey());
        self.view_of(recorder, map)
    }

    fn view_of(&mut self, recorder: &mut Recorder, map: Map) -> View {
        let objects = self.objects_in(&map);
        for &object in &objects {
            let from_birth = self.memory.watch_of(object).is_some();
            recorder.shown.entry(self.memory.watch(object)).or_insert(from_birth);
        }
        let paths: Arc<[_]> = self.root_paths(&objects).into();
        let levels = self.levels(&self.memory.summary());
        View { map, paths, levels, collections: self.collections_so_far() }
    }

    /// The program's objects that have a row of their own.
    fn objects_in(&self, map: &Map) -> Vec<Ref> {
        let mut found = Vec::new();
        for space in &map.heap {
            let rows = space.rows.iter().filter_map(|row| match row {
                SpaceRow::Object(Object { label, .. }) => Some(label.name.as_str()),
                _ => None,
            });
            let names: FxHashSet<&str> = rows.collect();
            let serial = |name: &&str| name.rsplit('#').next()?.parse::<u32>().ok();
            let serials: FxHashSet<u32> = names.iter().filter_map(serial).collect();
            found.extend(self.memory.entries(space.name).filter_map(|entry| match entry {
                Entry::Object(object) if serials.contains(&self.memory.serial(object)) => {
                    names.contains(self.name_of(object).as_str()).then_some(object)
                }
                _ => None,
            }));
        }
        found
    }

    fn levels(&self, heap: &HeapSummary) -> Levels {
        let level = |used, capacity| Level { used, capacity };
        let (direct, direct_limit) = self.memory.direct_usage();
        [
            level(heap.eden.used, heap.eden.capacity),
            level(heap.from.used + heap.to.used, heap.from.capacity),
            level(heap.old.used, heap.old.capacity),
            level(direct, direct_limit),
        ]
    }

    fn collections_so_far(&self) -> u64 {
        self.memory.minor_collections() + self.memory.full_collections()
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
