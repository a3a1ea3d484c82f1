//! The JVM's own threads, which start only when there is something for them to do: queueing
//! references, running finalizers, and shutting down.

use std::collections::VecDeque;

use super::life::{THREAD, VM};
use super::{Role, State, Task, ThreadId};
use crate::machine::Machine;
use crate::machine::natives::{Known, KnownField};
use crate::memory::Ref;
use crate::report::Ending;

/// A real JVM takes a moment to exit, in which finalizers that are due still run. Here that is
/// so many turns.
const LAST_TURNS: u32 = 20;

static REFERENCE: Known = Known::new("java/lang/ref/Reference");
static QUEUE: KnownField = KnownField::new("java/lang/ref/Reference", "queue");

#[derive(Default)]
pub struct Housekeeping {
    /// Cleared references that have yet to be put on their queues.
    pub pending: VecDeque<Ref>,
    pub hooks: Vec<Ref>,
    /// Whether some thread has taken the hooks, to run them.
    pub shutting_down: bool,
    pub reference_handler: Option<ThreadId>,
    finalizer: Option<ThreadId>,
    last_turns: u32,
}

impl Machine {
    /// Gives the JVM's threads what a collection has found. References are queued at once.
    pub(in crate::machine) fn hand_over_references(&mut self) {
        self.monitors.deflate();
        let mut cleared = self.memory.take_pending_references();
        cleared.retain(|&it| !self.get(it, &QUEUE).reference().is_null());
        self.housekeeping.pending.extend(cleared);
        if self.memory.has_finalizable() {
            let thread = self.housekeeping.finalizer;
            self.housekeeping.finalizer = self.rouse(thread, "Finalizer", &THREAD, "runFinalizers");
        }
        if !self.housekeeping.pending.is_empty() {
            let thread = self.housekeeping.reference_handler;
            let thread = self.rouse(thread, "Reference Handler", &REFERENCE, "handlePending");
            self.housekeeping.reference_handler = thread;
            thread.into_iter().for_each(|thread| self.threads.hurry(thread));
            self.clock.end_turn();
        }
    }

    /// Wakes one of the JVM's threads, or starts it.
    fn rouse(
        &mut self,
        thread: Option<ThreadId>,
        name: &str,
        class: &Known,
        body: &str,
    ) -> Option<ThreadId> {
        let id = thread.or_else(|| {
            let id = self.start_jvm_thread(name, class, body)?;
            self.threads.make_daemon(id);
            Some(id)
        })?;
        if self.threads[id].state == State::Idle {
            self.threads.wake(id);
        }
        Some(id)
    }

    fn start_jvm_thread(&mut self, name: &str, class: &Known, body: &str) -> Option<ThreadId> {
        let class = self.known(class);
        let task =
            Task::Run { method: self.find_method(class, body, "()V")?, arguments: Vec::new() };
        Some(self.add_thread(name, Role::Jvm, task, self.default_stack_size()))
    }

    fn busy(&self, thread: Option<ThreadId>) -> Option<ThreadId> {
        thread.filter(|&it| self.threads[it].state == State::Runnable)
    }

    /// Once the current op is over, lets the JVM's threads catch up.
    pub(in crate::machine) fn await_housekeeping(&mut self) {
        let Housekeeping { reference_handler, finalizer, .. } = self.housekeeping;
        let busy = [finalizer, reference_handler].map(|it| self.busy(it));
        if let Some(last) = busy[0].or(busy[1])
            && last != self.threads.current_id()
            && !self.is_looking()
        {
            self.threads.follow(last);
            busy[1].into_iter().for_each(|first| self.threads.hurry(first));
        }
    }

    /// No thread holds up the end any more. The run goes on only for the JVM's own threads.
    pub(super) fn shut_down(&mut self) -> Result<(), Box<Ending>> {
        let Housekeeping { reference_handler, finalizer, last_turns, .. } = self.housekeeping;
        if self.busy(reference_handler).or(self.busy(finalizer)).is_some()
            && last_turns < LAST_TURNS
        {
            self.housekeeping.last_turns += 1;
            return Ok(());
        }
        let has_hooks = !self.housekeeping.hooks.is_empty() && !self.housekeeping.shutting_down;
        let runner =
            has_hooks.then(|| self.start_jvm_thread("DestroyJavaVM", &VM, "runShutdownHooks"));
        runner.flatten().map(drop).ok_or_else(|| Box::new(Ending::Finished))
    }
}
