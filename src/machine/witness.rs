//! Lets the observer see the whole machine in the middle of a collection.
//!
//! The collector has the memory to itself, and knows the rest only as [`Roots`]. So a spare memory
//! takes its place in the machine meanwhile, and the two are swapped back for each look.

use std::cell::RefCell;
use std::mem::swap;

use super::Machine;
use crate::memory::{LoaderId, Memory, Phase, Ref, Roots};

impl Machine {
    /// `spare` is as it was afterwards.
    pub(super) fn witnessed<T>(
        &mut self,
        spare: &mut Memory,
        action: impl FnOnce(&mut Memory, &dyn Roots) -> T,
    ) -> T {
        swap(&mut *self.memory, spare);
        let result = action(spare, &Witness(RefCell::new(self)));
        swap(&mut *self.memory, spare);
        result
    }
}

struct Witness<'a>(RefCell<&'a mut Machine>);

impl Roots for Witness<'_> {
    fn stacks(&self, visit: &mut dyn FnMut(Ref)) {
        self.0.borrow().roots().stacks(visit);
    }

    fn classes(&self, visit: &mut dyn FnMut(LoaderId, Ref)) {
        self.0.borrow().roots().classes(visit);
    }

    fn user_threads(&self) -> u64 {
        self.0.borrow().roots().user_threads()
    }

    fn witness(&self, memory: &mut Memory, phase: Phase) {
        let mut machine = self.0.borrow_mut();
        swap(&mut *machine.memory, memory);
        if matches!(phase, Phase::Begun | Phase::Ended) {
            // What a dead class held has been freed, and no map may lead to it.
            machine.unload_dead_classes();
        }
        machine.note_phase(phase);
        swap(&mut *machine.memory, memory);
    }
}
