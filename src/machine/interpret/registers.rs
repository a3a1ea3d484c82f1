//! What the inner loop keeps at hand, and the ops that move between frames and within them.

use std::cell::Cell;

use super::dispatch::{Cursor, Tape};
use super::{OVERDRAFT, Step, Trap, or_trap, trap};
use crate::machine::code::{Code, Op, Pc, Slot};
use crate::machine::link::{Links, Target};
use crate::machine::threads::ThreadId;
use crate::machine::threads::monitor::Monitors;
use crate::machine::threads::stack::{Link, Room, WINDOW};
use crate::machine::value::Value;
use crate::memory::{Memory, Ref};

/// The slots from a frame's base on. They are cells so that it can be a view of the stack.
pub type Frame = [Cell<u64>; WINDOW];

/// What one handler passes to the next. There is little enough to stay in the host's registers.
pub struct Registers<'a, 'c> {
    pub core: &'c mut Core<'a>,
    pub frame: &'a Frame,
    /// Where a trap leaves the thread.
    pub current: Cursor<'a>,
    pub next: Cursor<'a>,
    pub fuel: i64,
    /// Whether this handler may take slow paths.
    pub is_careful: bool,
}

/// The parts of the machine that the inner loop works with.
pub struct Core<'a> {
    pub memory: &'a mut Memory,
    pub links: &'a Links,
    pub monitors: &'a mut Monitors,
    pub thread: ThreadId,
    pub tape: Tape<'a>,
    pub code: &'a Code,
    pub slots: &'a [Cell<u64>],
    /// Where the innermost frame starts among the slots.
    pub base: u32,
    /// Where a callee's header may start at the latest.
    pub header_limit: usize,
    pub room: &'a mut Room,
    // These two are out of date while handlers run.
    pub pc: Pc,
    pub fuel: i64,
}

impl<'a> Core<'a> {
    #[inline(always)]
    pub fn frame(&self) -> Option<&'a Frame> {
        self.slots.get(self.base as usize..self.base as usize + WINDOW)?.as_array()
    }

    #[inline(always)]
    pub fn set_monitor_slots(&mut self, slots: usize) {
        self.room.monitor_slots = slots;
        self.header_limit = self.room.header_limit(self.slots.len());
    }
}

impl<'a> Registers<'a, '_> {
    /// Of the op that is running.
    #[inline(always)]
    pub fn pc(&self) -> Pc {
        self.core.tape.pc_of(self.current)
    }

    /// Comes before a slow path, and before the op has changed anything.
    #[inline(always)]
    pub fn care_if(&self, needed: bool) -> Step {
        if needed && !self.is_careful { trap(Trap::Care) } else { Ok(()) }
    }

    #[inline(always)]
    pub fn get(&self, slot: Slot) -> Value {
        Value(self.frame[usize::from(slot)].get())
    }

    #[inline(always)]
    pub fn set(&self, slot: Slot, value: impl Into<Value>) {
        self.frame[usize::from(slot)].set(value.into().0);
    }

    #[inline(always)]
    pub fn int(&self, slot: Slot) -> i32 {
        self.get(slot).int()
    }

    #[inline(always)]
    pub fn long(&self, slot: Slot) -> i64 {
        self.get(slot).long()
    }

    #[inline(always)]
    pub fn float(&self, slot: Slot) -> f32 {
        self.get(slot).float()
    }

    #[inline(always)]
    pub fn double(&self, slot: Slot) -> f64 {
        self.get(slot).double()
    }

    #[inline(always)]
    pub fn reference(&self, slot: Slot) -> Ref {
        self.get(slot).reference()
    }

    /// A reference that must not be null.
    #[inline(always)]
    pub fn object(&self, slot: Slot) -> Step<Ref> {
        non_null(self.reference(slot))
    }

    /// An int or a long that must not be zero.
    #[inline(always)]
    pub fn divisor(&self, slot: Slot) -> Step<Value> {
        if self.long(slot) == 0 { trap(Trap::DivisionByZero) } else { Ok(self.get(slot)) }
    }

    /// Adds to a loop's counter, and gives the sum.
    #[inline(always)]
    pub fn step(&self, counter: Slot, by: i16) -> i32 {
        let sum = self.int(counter).wrapping_add(by.into());
        self.set(counter, sum);
        sum
    }

    #[inline(always)]
    pub fn jump(&mut self, target: Pc, cost: i16) -> Step {
        self.next = self.op_at(target)?;
        self.fuel -= i64::from(cost);
        if self.fuel < 0 {
            self.current = self.next;
            return trap(Trap::Fuel);
        }
        Ok(())
    }

    #[inline(always)]
    pub fn jump_if(&mut self, condition: bool, target: Pc, cost: i16) -> Step {
        if condition { self.jump(target, cost) } else { Ok(()) }
    }

    /// Brings a call's first argument from `lag` slots below its home.
    #[inline(always)]
    pub fn pass_first(&self, arguments: Slot, lag: u8) -> Value {
        let first = self.get(arguments.wrapping_sub(lag.into()));
        self.set(arguments, first);
        first
    }

    /// A method that returns at once needs no frame, since nothing can happen while it runs. It
    /// costs the program the same.
    #[inline(always)]
    pub fn call(&mut self, arguments: Slot, to: &Slot, target: Target) -> Step {
        self.check_call(arguments, target)?;
        let Op::ReturnValue { value, cost, .. } = *self.op_at(target.entry)?.op() else {
            return self.enter(arguments, to, target);
        };
        self.set(*to, value);
        self.fuel -= i64::from(cost);
        Ok(())
    }

    /// Nor does a getter.
    #[inline(always)]
    pub fn call_on(&mut self, receiver: Ref, arguments: Slot, to: &Slot, target: Target) -> Step {
        self.check_call(arguments, target)?;
        let Op::Getter { field, cost, .. } = *self.op_at(target.entry)?.op() else {
            return self.enter(arguments, to, target);
        };
        self.set(*to, self.core.memory.get32(receiver, field) as i32);
        self.fuel -= i64::from(cost);
        Ok(())
    }

    #[inline(always)]
    fn check_call(&mut self, arguments: Slot, target: Target) -> Step {
        let header = self.core.base as usize + usize::from(arguments) + usize::from(target.locals);
        if self.fuel < 0 {
            trap(Trap::Fuel)
        } else if header > self.core.header_limit {
            self.core.room.wanted_header = header;
            trap(Trap::Stack)
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    fn enter(&mut self, arguments: Slot, to: &Slot, Target { locals, entry }: Target) -> Step {
        self.move_base(self.core.base + u32::from(arguments))?;
        let link = Link { return_to: self.pc() + 1, distance: arguments, result: *to };
        self.next = self.op_at(entry)?;
        let (header, words) = (self.header(locals), link.words());
        header[0].set(words[0]);
        header[1].set(words[1]);
        header[2].set(words[2]);
        Ok(())
    }

    #[inline(always)]
    pub fn leave(&mut self, result: Value, header: Slot, cost: u16) -> Step {
        let header = self.header(header);
        let link = Link::from_words([header[0].get(), header[1].get(), header[2].get()]);
        self.fuel -= i64::from(cost);
        self.next = self.op_at(link.return_to)?;
        self.move_base(self.core.base - u32::from(link.distance))?;
        self.set(link.result, result);
        if self.fuel < -OVERDRAFT {
            self.current = self.next;
            return trap(Trap::Overdrawn);
        }
        Ok(())
    }

    #[inline(always)]
    fn op_at(&self, pc: Pc) -> Step<Cursor<'a>> {
        or_trap(self.core.tape.at(pc), Trap::Lost)
    }

    #[inline(always)]
    fn move_base(&mut self, base: u32) -> Step {
        self.core.base = base;
        self.frame = or_trap(self.core.frame(), Trap::Lost)?;
        Ok(())
    }

    #[inline(always)]
    pub fn header(&self, start: Slot) -> &'a [Cell<u64>] {
        &self.frame[usize::from(start)..]
    }
}

#[inline(always)]
pub fn non_null(object: Ref) -> Step<Ref> {
    if object.is_null() { trap(Trap::Null) } else { Ok(object) }
}
