//! Finding a throwable's handler, and unwinding the frames above it.

use super::calls::Purpose;
use super::classes::{ClassId, MethodId};
use super::code::{LIVE, RESUME};
use super::directives::is_expect_throws;
use super::threads::Task;
use super::{Machine, Stop};
use crate::memory::Ref;
use crate::program::{Handler, Target};
use crate::report::Handling;

/// What passing one frame costs the host, in instructions.
const FRAME_WORK: u64 = 20;
/// The same for making a throwable, with its trace, and freeing it later.
const THROW_WORK: u64 = 400;

impl Machine {
    /// Leaves the current thread at a handler, or about to report the throwable.
    pub(super) fn unwind(&mut self, mut throwable: Ref) -> Result<(), Stop> {
        self.keep(throwable);
        self.clock.spend(THROW_WORK);
        self.observe_throw(throwable)?;
        loop {
            let pc = self.stack().pc;
            let outcome = match pc {
                LIVE => {
                    self.threads.current_mut().task = Task::Report(throwable);
                    return Ok(());
                }
                RESUME => self.upcall_threw(throwable),
                _ if self.enter_handler(throwable) => return Ok(()),
                _ => self.pop_frame().err().unwrap_or(Stop::Throw(throwable)),
            };
            match outcome {
                Stop::Throw(next) if next == throwable => {}
                Stop::Throw(next) => throwable = self.keep(next),
                other => return Err(other),
            }
        }
    }

    fn enter_handler(&mut self, throwable: Ref) -> bool {
        self.note_unwinding(throwable);
        let pc = self.stack().pc;
        let site = self.code.site(pc);
        let (method, frame) = (site.method, self.method(site.method).frame());
        let entered = frame.upkeep.is_none() || pc != frame.entry;
        let found = self.handlers(method, site.index, self.class_of(throwable)).find(|_| entered);
        let Some((number, handler)) = found else { return false };
        let (target, rethrows) = (frame.handlers[number], handler.rethrows);
        let first_operand = frame.locals + self.settings.release.frame_header_slots();
        // What a jump to the handler would cost, and the search.
        self.clock.fuel -= i64::from(site.index) - i64::from(handler.target) + FRAME_WORK as i64;

        let thread = self.threads.current_mut();
        thread.in_flight = if rethrows { throwable } else { Ref::NULL };
        thread.stack.pc = target;
        thread.stack.set(first_operand, throwable.into());
        true
    }

    fn pop_frame(&mut self) -> Result<(), Stop> {
        let pc = self.stack().pc;
        let site = self.code.site(pc);
        let frame = self.method(site.method).frame();
        let (header, upkeep) = (frame.locals, frame.upkeep.filter(|_| pc != frame.entry));
        let left = upkeep.map_or(Ok(()), |upkeep| self.leave_frame(upkeep));
        self.charge(u64::from(site.index) + FRAME_WORK);
        let stack = self.stack_mut();
        let link = stack.link(stack.base + usize::from(header));
        stack.base -= usize::from(link.distance);
        stack.pc = link.caller();
        left
    }

    /// The handlers that would catch this class at an instruction, each with its number.
    pub(super) fn handlers(
        &self,
        method: MethodId,
        index: Target,
        thrown: ClassId,
    ) -> impl Iterator<Item = (usize, &Handler)> {
        let method = self.method(method);
        let all = method.definition.code.iter().flat_map(|code| code.handlers.iter().enumerate());
        all.filter(move |(_, handler)| {
            handler.covers.contains(&index)
                && handler
                    .catches
                    .as_ref()
                    .is_none_or(|name| self.catches(method.class, name, thrown))
        })
    }

    /// Goes by name, so that catching loads no class, unless the name is known to mean another.
    fn catches(&self, from: ClassId, name: &str, thrown: ClassId) -> bool {
        let named = self.superclasses(thrown).find(|&class| &*self.class(class).name == name);
        named.is_some_and(|class| self.already_resolved(from, name).is_none_or(|it| it == class))
    }

    /// Tells the observer of a throwable that matters, while its frames are still there.
    fn observe_throw(&mut self, throwable: Ref) -> Result<(), Stop> {
        let ran_out = std::mem::take(&mut self.errors.shortage_pending);
        let is_rethrown = std::mem::take(&mut self.threads.current_mut().in_flight) == throwable;
        if is_rethrown && !ran_out {
            return Ok(());
        }
        match self.fate(throwable) {
            Handling::Caught if !ran_out => Ok(()),
            handling => self.note_throw(throwable, handling),
        }
    }

    fn fate(&mut self, throwable: Ref) -> Handling {
        let (mut thrown, mut passed) = (self.class_of(throwable), 0);
        let in_initialiser = !self.threads.current().initialising.is_empty();
        let errors = ["java/lang/Error", super::classes::INITIALISER_ERROR];
        let errors = in_initialiser.then(|| errors.map(|name| self.library_class(name)));
        let mut frames = self.frames(self.threads.current_id());
        let fate = 'search: loop {
            let Some(frame) = frames.next() else { break Handling::Uncaught };
            passed += FRAME_WORK;
            let definition = &self.method(frame.method).definition;
            for (_, handler) in self.handlers(frame.method, frame.index, thrown) {
                if is_expect_throws(definition, handler.target) {
                    break 'search Handling::Expected;
                } else if !handler.rethrows {
                    break 'search Handling::Caught;
                }
            }
            match (frames.upcall_ahead().map(|upcall| &upcall.purpose), errors) {
                (Some(Purpose::Initialise(_)), Some([error, wrapper]))
                    if !self.is_subtype(thrown, error) =>
                {
                    thrown = wrapper;
                }
                (Some(Purpose::Load(_)), _) => break Handling::Caught,
                _ => {}
            }
        };
        self.clock.spend(passed);
        fate
    }
}
