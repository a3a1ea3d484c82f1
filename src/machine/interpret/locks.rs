//! The inner loop's ops on monitors. One that another thread has or wants is left to the machine.

use super::registers::Registers;
use super::{Step, Trap, trap};
use crate::machine::code::Slot;
use crate::machine::code::op::{Locks, Upkeep};
use crate::machine::threads::stack::{HeldMonitors, Link};
use crate::machine::traps::TRAP_WORK;

impl Registers<'_, '_> {
    /// Opens a frame that has monitors, and maybe takes that of `this`.
    #[inline(always)]
    pub fn open(&mut self, upkeep: Upkeep) -> Step {
        let (header, locks_this) = (upkeep.header, locks_this(upkeep)?);
        self.set_held(header, HeldMonitors::default());
        if locks_this {
            return self.lock(0, header);
        }
        self.fuel -= TRAP_WORK as i64;
        Ok(())
    }

    #[inline(always)]
    pub fn close(&mut self, upkeep: Upkeep) -> Step {
        let (header, unlocks_this) = (upkeep.header, locks_this(upkeep)?);
        if unlocks_this && !self.core.monitors.try_leave(self.reference(0), self.core.thread) {
            return trap(Trap::Op);
        }
        self.core.set_monitor_slots(self.core.room.monitor_slots - self.held(header).slots());
        self.fuel -= TRAP_WORK as i64;
        Ok(())
    }

    #[inline(always)]
    pub fn lock(&mut self, object: Slot, header: Slot) -> Step {
        let object = self.reference(object);
        if object.is_null() || !self.core.monitors.try_enter(object, self.core.thread, 1) {
            return trap(Trap::Op);
        }
        let (before, after) = (self.held(header), self.held(header).one_more());
        self.set_held(header, after);
        self.core.set_monitor_slots(self.core.room.monitor_slots + after.slots() - before.slots());
        self.fuel -= TRAP_WORK as i64;
        Ok(())
    }

    #[inline(always)]
    pub fn unlock(&mut self, object: Slot, header: Slot) -> Step {
        if !self.core.monitors.try_leave(self.reference(object), self.core.thread) {
            return trap(Trap::Op);
        }
        self.set_held(header, self.held(header).one_fewer());
        self.fuel -= TRAP_WORK as i64;
        Ok(())
    }

    #[inline(always)]
    fn held(&self, header: Slot) -> HeldMonitors {
        HeldMonitors(self.header(header)[Link::WORDS].get())
    }

    #[inline(always)]
    fn set_held(&self, header: Slot, held: HeldMonitors) {
        self.header(header)[Link::WORDS].set(held.0);
    }
}

/// Only the machine can find a class's monitor, or keep a native stack.
#[inline(always)]
fn locks_this(upkeep: Upkeep) -> Step<bool> {
    match upkeep {
        Upkeep { native_slots: 1.., .. } | Upkeep { locks: Some(Locks::Class), .. } => {
            trap(Trap::Op)
        }
        Upkeep { locks, .. } => Ok(locks.is_some()),
    }
}
