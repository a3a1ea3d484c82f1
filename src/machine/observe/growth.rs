//! What is still growing in a run that has to be stopped.

use std::cell::RefCell;

use super::View;
use super::analysis::{ByClass, ByShape, Survey, as_fillers};
use crate::memory::Ref;
use crate::report::map::Reach;
use crate::report::retention::Retainer;
use crate::report::{Filler, Shortage};

pub const MOST_TOLD: usize = 3;
/// Less growth than this may be one round of a loop.
const LEAST_BYTES: u64 = 1024;
/// A large heap gets fewer samples: they stop when they have cost one of so many parts of the budget.
const PARTS_OF_BUDGET: u64 = 100;

/// The memory at even intervals in the second half of the budget.
#[derive(Default)]
pub struct Samples {
    taken: Vec<Vec<Filler>>,
    /// For each class, the number of its newest object in the first sample.
    newest: ByClass<u32>,
    work: u64,
}

impl Samples {
    pub fn take(&mut self, view: View<'_>) {
        if self.work > view.options.budget / PARTS_OF_BUDGET {
            return;
        }
        let before = view.notes.work.get();
        if self.taken.is_empty() {
            for object in view.heap_objects() {
                let newest = self.newest.of(view, object);
                *newest = view.memory.serial(object).max(*newest);
            }
        }
        self.taken.push(view.contents_of_all_areas(&view.survey()));
        self.work += view.notes.work.replace(before) - before;
    }

    pub fn are_taken(&self) -> bool {
        !self.taken.is_empty()
    }

    /// What has only risen since the first sample, or is larger in the later samples than in all the
    /// earlier ones. Most growth first. A run that ends before its first sample is compared with its start.
    pub fn growing(&self, view: View<'_>, survey: &Survey) -> Vec<Filler> {
        let (earlier, later) = self.taken.split_at(self.taken.len().div_ceil(2));
        let growth = |now: &Filler| {
            let size_in = |sample: &Vec<Filler>| {
                let same = sample.iter().find(|it| (it.area, &it.name) == (now.area, &now.name));
                same.map_or(0, |it| it.size)
            };
            // An array that doubles may have done so only once, and early on.
            let never_fell = self.taken.iter().map(size_in).chain([now.size]).is_sorted();
            let compared = earlier.iter().take(if never_fell { 1 } else { earlier.len() });
            let before = compared.map(size_in).max().unwrap_or_default();
            let stayed_up = later.iter().all(|sample| size_in(sample) >= before);
            if stayed_up { now.size.saturating_sub(before) } else { 0 }
        };
        let mut growing = view.contents_of_all_areas(survey);
        growing.retain(|it| growth(it) > LEAST_BYTES);
        growing.sort_by_cached_key(|it| std::cmp::Reverse(growth(it)));
        growing
    }

    /// Who holds the objects that were made since the first sample, of the classes that are growing.
    /// Those of the other classes have only taken the place of older ones.
    pub fn retainers(&self, view: View<'_>, survey: &Survey, growing: &[Filler]) -> Vec<Retainer> {
        let memory = &view.memory;
        let first_new = RefCell::new(ByShape::default());
        let weigh = |object: Ref| {
            let first = first_new.borrow_mut().of(view, object, || {
                let class = &memory.shape(memory.shape_of(object)).name;
                let grows =
                    growing.iter().any(|it| it.area == Shortage::Heap && *it.name == **class);
                grows.then(|| {
                    self.newest.values.get(class).map_or(0, |newest| newest.saturating_add(1))
                })
            });
            let is_new = first.is_some_and(|first| memory.serial(object) >= first);
            let counts = is_new && survey.reach(object) != Reach::Garbage;
            if counts { view.heap_size(object) } else { 0 }
        };
        view.retainers(&survey, view.heap_objects().map(weigh).sum(), weigh)
    }
}

impl View<'_> {
    fn contents_of_all_areas(&self, survey: &Survey) -> Vec<Filler> {
        let objects = self.spaces().flat_map(|space| self.objects_in(space));
        let mut all = as_fillers(self.census(objects, survey).classes, Shortage::Heap);
        all.extend(self.class_fillers(Shortage::Metaspace));
        all.extend(self.native_fillers(|owner| survey.reach(owner) != Reach::Garbage));
        let frames = self.threads.iter().flat_map(|(thread, _)| self.stack_of(thread));
        all.extend(self.frame_fillers(Shortage::Stack, frames));
        all
    }
}
