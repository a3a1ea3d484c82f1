//! Errors worth telling: which area ran out, what fills it, and what keeps that alive.

use std::cell::LazyCell;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Deref;

use rustc_hash::{FxHashMap, FxHashSet};

use super::analysis::{Amount, SIGNIFICANT, Survey, as_fillers};
use super::{Observer, View};
use crate::machine::Stop;
use crate::machine::classes::ClassId;
use crate::machine::frames::{Frame, Position};
use crate::machine::natives::lang::describe_throwable;
use crate::memory::Ref;
use crate::report::map::SpaceName;
use crate::report::retention::Retainer;
use crate::report::{Event, Exhaustion, Filler, Handling, Hindrance, Moment, Shortage, Thrown};

/// For each way of handling them, so that a loop of errors gives a report of bounded length.
const MOST_TOLD: [u32; 3] = [100, 100, 4];
const MOST_UNCAUGHT_MAPS: u32 = 4;
const MOST_FILLERS: usize = 3;

#[derive(Default)]
pub struct Errors {
    /// The area that the next throwable is about.
    pending: Option<Exhaustion>,
    told: [u32; 3],
    /// An expected error in a loop is told once.
    expected_at: FxHashSet<Position>,
}

impl Errors {
    pub fn foresee(&mut self, shortage: Shortage, requested: u64, used: u64, limit: u64) {
        let (fillers, hindrances, retainers) = Default::default();
        self.pending =
            Some(Exhaustion { shortage, requested, used, limit, fillers, hindrances, retainers });
    }
}

impl Observer {
    pub(super) fn thrown(
        &mut self,
        view: View<'_>,
        throwable: Ref,
        handling: Handling,
    ) -> Result<(), Stop> {
        let position = view.program_frame().map(|frame| frame.position);
        let errors = &mut self.errors;
        let (pending, told) = (errors.pending.take(), errors.told[handling as usize]);
        let is_repeat = handling == Handling::Expected
            && position.is_some_and(|it| !errors.expected_at.insert(it));
        if is_repeat || told == MOST_TOLD[handling as usize] {
            return Ok(());
        }
        errors.told[handling as usize] += 1;

        let has_map = handling == Handling::Expected
            || (handling == Handling::Uncaught && told < MOST_UNCAUGHT_MAPS);
        let survey = LazyCell::new(|| view.survey());
        let (class, (message, _)) =
            (view.class_of(throwable), describe_throwable(&view, throwable));
        let thrown = Thrown {
            thread: view.thread_name(view.threads.current_id()),
            class: view.class(class).binary_name(),
            message: (!message.is_null()).then(|| view.short_text(message)),
            place: view.here().map(|(place, _)| place),
            handling,
            exhaustion: pending.map(|facts| view.explain(facts, &survey)),
        };
        self.timeline.push(Event::Thrown(Box::new(thrown)));
        if has_map {
            self.capture_with(view, Moment::Throw { class: view.class_name(class) }, &survey);
        }
        view.within_observer_budget()
    }
}

impl View<'_> {
    fn explain(&self, facts: Exhaustion, survey: &impl Deref<Target = Survey>) -> Exhaustion {
        let Exhaustion { shortage, mut requested, used, limit, .. } = facts;
        let mut fillers = self.fillers(shortage);
        fillers.retain(|filler| filler.count > 0 && filler.size * SIGNIFICANT >= used);
        fillers.sort_by_key(|filler| Reverse(filler.size));
        fillers.truncate(MOST_FILLERS);
        if let (Shortage::Stack | Shortage::NativeStack, [frames, ..]) = (shortage, &fillers[..]) {
            requested = frames.size.div_ceil(8 * frames.count) * 8;
        }
        let hindrances = self.hindrances(shortage, requested, used, limit);
        // Explaining a loop of errors mustn't be what ends the run.
        let is_affordable = self.notes.work.get() < self.options.budget / 2;
        let retainers = match is_affordable && !hindrances.iter().any(Hindrance::is_final) {
            true => self.retainers_of(shortage, survey, used),
            false => Vec::new(),
        };
        Exhaustion { requested, fillers, hindrances, retainers, ..facts }
    }

    fn retainers_of(
        &self,
        area: Shortage,
        survey: &impl Deref<Target = Survey>,
        used: u64,
    ) -> Vec<Retainer> {
        let memory = &self.memory;
        let metadata = |object| memory.loader_id(object).map(|it| memory.metadata_of(it));
        let all_metadata = |object| metadata(object).map_or(0, |(total, _)| total);
        match area {
            Shortage::Heap | Shortage::GcOverhead => {
                self.retainers(survey, used, |it| self.heap_size(it))
            }
            Shortage::Metaspace => self.retainers(survey, used, all_metadata),
            Shortage::ClassSpace => {
                self.retainers(survey, used, |it| metadata(it).map_or(0, |(_, classes)| classes))
            }
            Shortage::Permgen => self.retainers(survey, used, |it| {
                let is_there = !memory.is_jvms(it) && memory.space_of(it) == SpaceName::Permgen;
                all_metadata(it) + if is_there { memory.size(it) } else { 0 }
            }),
            Shortage::Direct | Shortage::NativeMemory => {
                let mut by_owner = FxHashMap::<Ref, u64>::default();
                let blocks = memory.direct_blocks();
                for block in blocks.filter(|it| it.counted || area == Shortage::NativeMemory) {
                    *by_owner.entry(block.owner).or_default() += block.size;
                }
                self.retainers(survey, used, |it| by_owner.get(&it).copied().unwrap_or_default())
            }
            Shortage::Stack | Shortage::NativeStack | Shortage::ArrayLength => Vec::new(),
        }
    }

    /// A full collection has just run, so no object is garbage.
    fn fillers(&self, area: Shortage) -> Vec<Filler> {
        match area {
            Shortage::Heap | Shortage::GcOverhead => {
                as_fillers(self.by_class(self.heap_objects()), area)
            }
            Shortage::Permgen => {
                let permgen = self.spaces().filter(|&space| space == SpaceName::Permgen);
                let objects = permgen.flat_map(|space| self.objects_in(space));
                [self.class_fillers(area), as_fillers(self.by_class(objects), area)].concat()
            }
            Shortage::Metaspace | Shortage::ClassSpace => self.class_fillers(area),
            Shortage::Direct => {
                let blocks = self.memory.direct_blocks().filter(|block| block.counted);
                vec![Amount::of(blocks.map(|block| block.size)).filler(area, Filler::BUFFERS)]
            }
            Shortage::NativeMemory => self.native_fillers(|_| true),
            Shortage::Stack | Shortage::NativeStack => {
                self.frame_fillers(area, self.stack_of(self.threads.current_id()))
            }
            Shortage::ArrayLength => Vec::new(),
        }
    }

    pub fn class_fillers(&self, area: Shortage) -> Vec<Filler> {
        let filler = |(name, copies): (&str, Vec<ClassId>)| {
            let sizes = copies.into_iter().map(|copy| self.class(copy).metadata_size);
            Amount::of(sizes).filler(area, format!("class {}", name.replace('/', ".")))
        };
        self.program_classes().into_iter().map(filler).collect()
    }

    /// Thread stacks, the blocks that nothing owns, and those whose owner `counts`.
    pub fn native_fillers(&self, counts: impl Fn(Ref) -> bool) -> Vec<Filler> {
        let blocks = |is_wanted: &dyn Fn(Ref) -> bool| {
            Amount::of(
                self.memory.direct_blocks().filter(|it| is_wanted(it.owner)).map(|it| it.size),
            )
        };
        let amounts = [
            (Filler::BUFFERS, blocks(&|owner| !owner.is_null() && counts(owner))),
            (Filler::UNSAFE_BLOCKS, blocks(&Ref::is_null)),
            (Filler::STACKS, Amount::of(self.threads.native_stacks())),
        ];
        amounts.map(|(name, amount)| amount.filler(Shortage::NativeMemory, name)).into()
    }

    pub fn frame_fillers(
        &self,
        area: Shortage,
        frames: impl IntoIterator<Item = Frame>,
    ) -> Vec<Filler> {
        let mut by_method = FxHashMap::<_, Amount>::default();
        for frame in frames {
            by_method.entry(frame.method).or_default().add(self.frame_size(frame));
        }
        // Overloads, and a method's copies in several loaders, have one name.
        let mut by_name = BTreeMap::<_, Amount>::new();
        for (method, amount) in by_method {
            let sum = by_name.entry(self.method_name(method)).or_default();
            *sum = sum.and(amount);
        }
        by_name.into_iter().map(|(name, amount)| amount.filler(area, name)).collect()
    }
}
