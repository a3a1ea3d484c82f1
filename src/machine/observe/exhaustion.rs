//! Errors worth telling: which area ran out, what fills it, and what keeps that alive.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::analysis::Survey;
use super::{Observer, View};
use crate::machine::Stop;
use crate::machine::frames::Position;
use crate::machine::natives::lang::describe_throwable;
use crate::memory::{LoaderId, Ref};
use crate::report::map::{Reach, SpaceName};
use crate::report::{Event, Exhaustion, Filler, Handling, Moment, Shortage, Thrown};

/// For each way of handling them, so that a loop of errors gives a report of bounded length.
const MOST_TOLD: [u32; 3] = [100, 100, 4];
const MOST_UNCAUGHT_MAPS: u32 = 4;
const MOST_FILLERS: usize = 3;
/// A class with a smaller share of the area explains nothing.
const LEAST_PERCENT: u64 = 5;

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
        let facts =
            Exhaustion { shortage, requested, used, limit, fillers: Vec::new(), path: None };
        self.pending = Some(facts);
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
        let survey = (has_map || pending.is_some()).then(|| view.survey());
        let (class, (message, _)) =
            (view.class_of(throwable), describe_throwable(&view, throwable));
        let thrown = Thrown {
            thread: view.thread_name(view.threads.current_id()),
            class: view.class(class).binary_name(),
            message: (!message.is_null()).then(|| view.short_text(message)),
            place: view.here().map(|(place, _)| place),
            handling,
            exhaustion: pending
                .zip(survey.as_ref())
                .map(|(facts, survey)| view.explain(facts, survey)),
        };
        self.timeline.push(Event::Thrown(Box::new(thrown)));
        if let Some(survey) = survey.filter(|_| has_map) {
            self.capture_with(view, Moment::Throw { class: view.class_name(class) }, &survey);
        }
        view.within_observer_budget()
    }
}

impl View<'_> {
    fn explain(&self, facts: Exhaustion, survey: &Survey) -> Exhaustion {
        let heap: Vec<_> = self.spaces().filter(|&space| space != SpaceName::Permgen).collect();
        let (mut fillers, culprit) = match facts.shortage {
            Shortage::Heap | Shortage::GcOverhead => self.object_fillers(survey, &heap),
            Shortage::Permgen if self.most_of_permgen_is_objects() => {
                self.object_fillers(survey, &[SpaceName::Permgen])
            }
            Shortage::Permgen | Shortage::Metaspace | Shortage::ClassSpace => self.class_fillers(),
            Shortage::Direct => self.block_fillers(),
            Shortage::NativeMemory => self.native_fillers(),
            Shortage::Stack | Shortage::NativeStack => (self.frame_fillers(), None),
            Shortage::ArrayLength => Default::default(),
        };
        fillers.retain(|filler| filler.size * 100 >= facts.used * LEAST_PERCENT);
        fillers.truncate(MOST_FILLERS);
        let path =
            culprit.filter(|_| !fillers.is_empty()).and_then(|object| self.root_path(object));
        let requested = match (facts.shortage, fillers.first()) {
            (Shortage::Stack | Shortage::NativeStack, Some(frames)) => {
                frames.size.div_ceil(8 * frames.count) * 8
            }
            _ => facts.requested,
        };
        Exhaustion { requested, fillers, path, ..facts }
    }

    fn live_objects(&self, survey: &Survey, spaces: &[SpaceName]) -> impl Iterator<Item = Ref> {
        let objects = spaces.iter().flat_map(|&space| self.objects_in(space));
        objects.filter(|&object| survey.reach(object) != Reach::Garbage)
    }

    /// Largest first.
    pub fn live_classes(&self, survey: &Survey) -> Vec<Filler> {
        self.classes_in(survey, &Vec::from_iter(self.spaces()))
    }

    fn classes_in(&self, survey: &Survey, spaces: &[SpaceName]) -> Vec<Filler> {
        let memory = &self.memory;
        let objects =
            self.live_objects(survey, spaces).map(|it| (memory.shape_of(it), memory.size(it)));
        tally(objects, |shape| memory.shape(shape).name.to_string())
    }

    /// With a typical object of the first class: not the smallest, and not the oldest.
    fn object_fillers(&self, survey: &Survey, spaces: &[SpaceName]) -> (Vec<Filler>, Option<Ref>) {
        let (memory, fillers) = (&self.memory, self.classes_in(survey, spaces));
        let typical = fillers.first().and_then(|Filler { name, count, size }| {
            let is_typical = |&it: &Ref| {
                memory.size(it) >= size / count && *memory.shape(memory.shape_of(it)).name == **name
            };
            self.live_objects(survey, spaces).filter(is_typical).take(4).last()
        });
        (fillers, typical)
    }

    fn most_of_permgen_is_objects(&self) -> bool {
        let copies: usize = self.program_classes().values().map(Vec::len).sum();
        self.memory.entries(SpaceName::Permgen).count() > 4 * copies
    }

    fn class_fillers(&self) -> (Vec<Filler>, Option<Ref>) {
        let classes = self.program_classes();
        let sizes = classes.iter().flat_map(|(&name, copies)| {
            copies.iter().map(move |&it| (name, self.class(it).metadata_size))
        });
        let copies = classes.values().max_by_key(|copies| copies.len()).into_iter().flatten();
        let copy =
            copies.map(|&class| self.class(class)).find(|class| class.loader != LoaderId::BUILT_IN);
        (
            tally(sizes, |name| format!("class {}", name.replace('/', "."))),
            copy.map(|class| class.loader_object),
        )
    }

    fn block_fillers(&self) -> (Vec<Filler>, Option<Ref>) {
        let sizes = self.memory.direct_blocks().map(|block| ((), block.size));
        let owner =
            self.memory.direct_blocks().map(|block| block.owner).find(|owner| !owner.is_null());
        (tally(sizes, |()| "DirectByteBuffer".to_owned()), owner)
    }

    fn native_fillers(&self) -> (Vec<Filler>, Option<Ref>) {
        let (mut fillers, owner) = self.block_fillers();
        let stacks = self.threads.iter().map(|(_, thread)| ((), thread.stack.size));
        fillers.extend(tally(stacks, |()| "Thread".to_owned()));
        let blocks_lead = fillers.len() == 2 && fillers[0].size >= fillers[1].size;
        fillers.sort_by_key(|filler| Reverse(filler.size));
        (fillers, owner.filter(|_| blocks_lead))
    }

    fn frame_fillers(&self) -> Vec<Filler> {
        let stack = self.stack_of(self.threads.current_id());
        tally(stack.iter().map(|&frame| (frame.method, self.frame_size(frame))), |it| {
            self.method_name(it)
        })
    }

    /// The classes whose live objects have grown by over a tenth since half the budget was spent.
    pub fn grown_since(&self, halfway: &[Filler]) -> Vec<Filler> {
        let grew = |now: &Filler| {
            let before = halfway.iter().find(|it| it.name == now.name).map_or(0, |it| it.size);
            now.size > before + before / 10 + 1024
        };
        self.live_classes(&self.survey()).into_iter().filter(grew).take(MOST_FILLERS).collect()
    }
}

/// Counts and sizes by name, largest first.
fn tally<K: std::hash::Hash + Eq>(
    sizes: impl Iterator<Item = (K, u64)>,
    name: impl Fn(K) -> String,
) -> Vec<Filler> {
    let mut by_key = FxHashMap::<K, (u64, u64)>::default();
    let mut sizes = sizes.peekable();
    while let Some((key, size)) = sizes.next() {
        // Neighbours are mostly alike, which saves looking each one up.
        let alike = std::iter::from_fn(|| sizes.next_if(|(next, _)| *next == key));
        let run = alike.fold((1, size), |(count, total), (_, size)| (count + 1, total + size));
        let sum = by_key.entry(key).or_default();
        *sum = (sum.0 + run.0, sum.1 + run.1);
    }
    // Copies of a class are different keys with one name.
    let mut by_name = std::collections::BTreeMap::<String, (u64, u64)>::new();
    for (key, (count, size)) in by_key {
        let sum = by_name.entry(name(key)).or_default();
        *sum = (sum.0 + count, sum.1 + size);
    }
    let mut fillers: Vec<_> =
        by_name.into_iter().map(|(name, (count, size))| Filler { name, count, size }).collect();
    fillers.sort_by_key(|filler| Reverse(filler.size));
    fillers
}
