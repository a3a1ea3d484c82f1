//! Keeps the first decisions of a run, for comparing it with one on another JVM.

use super::{Observer, View};
use crate::memory::Ref;
use crate::report::decision::{Choice, Decision};
use crate::report::map::SpaceName;

impl Observer {
    pub(super) fn decide(&mut self, view: View<'_>, choice: impl FnOnce() -> Choice) {
        if view.options.observe && !self.decisions.is_full() {
            self.decisions.made.push(Decision {
                allocated: view.memory.allocated(),
                place: view.here().map(|(place, _)| place),
                choice: choice(),
            });
        }
    }

    /// A report doesn't remark on pretenuring, which is just what its flag asks for.
    pub(super) fn born_large(&mut self, view: View<'_>, object: Ref, threshold: u64) {
        let (memory, size) = (&view.memory, view.memory.size(object));
        let is_explained = (self.decisions.made.last()).is_some_and(|last| {
            last.allocated == memory.allocated() && matches!(last.choice, Choice::Placed(_))
        });
        if size >= threshold && memory.space_of(object) == SpaceName::Old && !is_explained {
            self.decide(view, || Choice::Pretenured {
                object: memory.name(object),
                size,
                threshold,
            });
        }
    }
}
