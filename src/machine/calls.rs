//! Frames that the machine itself pushes, and the upkeep of frames that need any.
//!
//! The machine never calls Java on the host's stack. When an op needs Java code to run first, such
//! as a class's initialiser, it pushes a frame for that and is tried again afterwards.

use super::classes::{ClassId, MethodId, Request};
use super::code::op::{Locks, Upkeep};
use super::code::slots::parameter_kinds;
use super::code::{LIVE, Op, Pc, RESUME, Slot};
use super::threads::Task;
use super::threads::stack::{HeldMonitors, Link, SLOT_BYTES};
use super::value::Value;
use super::{Machine, Stop};
use crate::memory::{Placement, Ref};

use crate::report::{Ending, Limit, Shortage};

/// Without a `native-memory` limit, an expandable stack stops growing at a quarter of the
/// simulated machine's memory.
const MOST_EXPANDED: u64 = 256 << 20;

/// The slots lent to a stack for code that a real JVM would not run there, and that must not
/// overflow it: a probe, or the initialiser of a library class.
const LENT_ROOM: usize = 16 * 1024;

/// A method that the machine called, and the op that waits for it.
pub struct Upcall {
    pub pc: Pc,
    pub base: usize,
    pub purpose: Purpose,
    /// Where the waiting op's new objects go.
    placement: Placement,
    lent_room: usize,
}

pub enum Purpose {
    /// It is what its thread is there to do.
    Body,
    /// It deals with the throwable that ended its thread's body.
    Report,
    Initialise(ClassId),
    Load(Request),
    /// Its result is that of the native method that waits for it.
    Tail,
    Probe,
}

impl Machine {
    /// Pushes a frame above the current op. The result is what that op has to stop with.
    pub(super) fn upcall(
        &mut self,
        method: MethodId,
        arguments: &[Value],
        purpose: Purpose,
    ) -> Stop {
        self.push_frame(method, arguments, purpose).err().unwrap_or(Stop::Retry)
    }

    /// Runs a Java method in place of the current native one.
    pub(super) fn tail_call(&mut self, method: MethodId, arguments: &[Value]) -> Stop {
        self.upcall(method, arguments, Purpose::Tail)
    }

    pub(super) fn push_frame(
        &mut self,
        method: MethodId,
        arguments: &[Value],
        purpose: Purpose,
    ) -> Result<(), Stop> {
        let target = self.target_of(method)?;
        let callee = self.stack_extent();
        let header = callee + usize::from(target.locals);
        let is_unreal = match purpose {
            Purpose::Initialise(class) => self.class(class).is_library(),
            _ => matches!(purpose, Purpose::Probe),
        };
        let lent_room = if is_unreal { LENT_ROOM } else { 0 };
        self.stack_mut().room.total += lent_room;
        self.make_stack_room(header).inspect_err(|_| self.stack_mut().room.total -= lent_room)?;

        let definition = self.method(method).definition.clone();
        let placement = self.memory.placement();
        let thread = self.threads.current_mut();
        let stack = &mut thread.stack;
        thread.upcalls.push(Upcall {
            pc: stack.pc,
            base: stack.base,
            purpose,
            placement,
            lent_room,
        });
        (stack.pc, stack.base) = (target.entry, callee);
        let mut slot = 0;
        for (kind, &argument) in parameter_kinds(&definition).zip(arguments) {
            stack.set(slot, argument);
            slot += kind.slots();
        }
        let link = Link { return_to: RESUME, distance: 0, result: 0 };
        stack.slots[header..][..Link::WORDS].copy_from_slice(&link.words());
        Ok(())
    }

    /// Goes back to the op that waits for the innermost upcall.
    pub(super) fn pop_upcall(&mut self) -> Purpose {
        let thread = self.threads.current_mut();
        let upcall = thread.upcalls.pop().expect("only an upcall returns to `RESUME`");
        (thread.stack.pc, thread.stack.base) = (upcall.pc, upcall.base);
        thread.stack.room.total -= upcall.lent_room;
        self.memory.set_placement(upcall.placement);
        upcall.purpose
    }

    /// An upcall has returned.
    pub(super) fn resume_caller(&mut self) -> Result<(), Stop> {
        let result = self.stack().get(0);
        match self.pop_upcall() {
            Purpose::Body | Purpose::Report => {}
            Purpose::Initialise(class) => self.finish_initialising(class),
            Purpose::Load(request) => self.class_was_loaded(request, result.reference())?,
            Purpose::Probe => return self.end_look(None),
            Purpose::Tail => {
                if let Op::Native { to, .. } = self.code.ops[self.stack().pc as usize] {
                    return self.complete(to, result);
                }
            }
        }
        Err(Stop::Retry)
    }

    /// An upcall has thrown. The result is what the op that waited for it stops with.
    pub(super) fn upcall_threw(&mut self, throwable: Ref) -> Stop {
        match self.pop_upcall() {
            Purpose::Body | Purpose::Tail => Stop::Throw(throwable),
            Purpose::Initialise(class) => self.initialiser_threw(class, throwable),
            Purpose::Load(request) => self.loader_threw(&request, throwable),
            Purpose::Report => {
                self.threads.current_mut().task = Task::End;
                self.handler_threw(throwable).err().unwrap_or(Stop::Retry)
            }
            Purpose::Probe => self.end_look(Some(throwable)).err().unwrap_or_else(|| {
                self.stack_mut().pc += 1;
                Stop::Retry
            }),
        }
    }

    /// The slots of the current thread's stack that its frames may be using.
    pub(super) fn stack_extent(&self) -> usize {
        let stack = self.stack();
        let size = match stack.pc {
            LIVE => 0,
            RESUME => 1,
            pc => self.method(self.code.site(pc).method).frame().size,
        };
        stack.base + usize::from(size)
    }

    /// Makes room for a frame whose header starts here, or throws.
    pub(super) fn make_stack_room(&mut self, header: usize) -> Result<(), Stop> {
        let end = header + usize::from(self.settings.release.frame_header_slots());
        while self.stack().room.used_up_to(end) > self.stack().room.total {
            let (wanted, used) = (self.stack().room.used_up_to(end), self.stack_extent());
            self.overflow(Shortage::Stack, wanted.saturating_sub(used).max(end - header))?;
        }
        if let Some(length) = self.stack().growth_for(header) {
            let taken: usize = self.threads.iter().map(|(_, it)| it.stack.slots.len()).sum();
            let limit = self.options.stacks_limit();
            if (taken + length) as u64 * SLOT_BYTES > limit {
                return Err(stopped(Limit::HostMemory(limit)));
            }
            let used = self.stack_extent();
            self.stack_mut().grow(length, used);
        }
        Ok(())
    }

    /// A stack has no room for so many more slots. It doubles if the model lets it.
    fn overflow(&mut self, shortage: Shortage, slots: usize) -> Result<(), Stop> {
        let size = self.stack().size;
        if !self.settings.model.expandable_stack || self.is_looking() {
            self.short_of(shortage, slots as u64 * SLOT_BYTES, size, size);
            return Err(self.throw_bare("java/lang/StackOverflowError"));
        }
        let limit = self.settings.model.native_memory;
        if (limit.is_none() && size * 2 > MOST_EXPANDED)
            || self.memory.reserve_native(size).is_err()
        {
            let used = self.memory.native_used();
            self.short_of(Shortage::NativeMemory, size, used, limit.unwrap_or(MOST_EXPANDED));
            return Err(self.throw("java/lang/OutOfMemoryError", "unable to expand the stack"));
        }
        let stack = self.stack_mut();
        stack.size += size;
        stack.room.total += (size / SLOT_BYTES) as usize;
        Ok(())
    }

    /// Opens the current frame: takes its place on a separate native stack, and its monitor.
    pub(super) fn enter_frame(&mut self, upkeep: Upkeep) -> Result<(), Stop> {
        let native_slots = usize::from(upkeep.native_slots);
        while self.stack().room.native_slots + native_slots > self.stack().room.total {
            self.overflow(Shortage::NativeStack, native_slots)?;
        }
        self.stack_mut().set_held_monitors(upkeep.header, HeldMonitors::default());
        if let Some(locks) = upkeep.locks {
            let object = self.locked_object(locks)?;
            self.lock_in_frame(object, upkeep.header)?;
        }
        self.stack_mut().room.native_slots += native_slots;
        Ok(())
    }

    pub(super) fn leave_frame(&mut self, upkeep: Upkeep) -> Result<(), Stop> {
        let stack = self.stack_mut();
        stack.room.native_slots -= usize::from(upkeep.native_slots);
        stack.room.monitor_slots -= stack.held_monitors(upkeep.header).slots();
        let Some(locks) = upkeep.locks else { return Ok(()) };
        let object = self.locked_object(locks)?;
        self.unlock(object)
    }

    pub(super) fn lock_in_frame(&mut self, object: Ref, header: Slot) -> Result<(), Stop> {
        self.lock(object, 1)?;
        let stack = self.stack_mut();
        let before = stack.held_monitors(header);
        stack.set_held_monitors(header, before.one_more());
        stack.room.monitor_slots += before.one_more().slots() - before.slots();
        Ok(())
    }

    pub(super) fn unlock_in_frame(&mut self, object: Ref, header: Slot) -> Result<(), Stop> {
        self.unlock(object)?;
        let held = self.stack().held_monitors(header);
        self.stack_mut().set_held_monitors(header, held.one_fewer());
        Ok(())
    }

    #[inline]
    fn locked_object(&mut self, locks: Locks) -> Result<Ref, Stop> {
        match locks {
            Locks::This => Ok(self.stack().get(0).reference()),
            Locks::Class => self.mirror(self.method(self.code.site(self.stack().pc).method).class),
        }
    }
}

/// Ends the run at one of jmem's limits.
pub fn stopped(limit: Limit) -> Stop {
    Ending::stopped(limit, false).into()
}
