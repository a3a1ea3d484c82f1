//! The operand stack, as it is known while a method is lowered.
//!
//! Loading a local or a constant emits nothing: the operand only remembers where its value is.
//! It is copied to its home, the slot that the JVM would keep it in, when that is needed.

use super::lower::Lowering;
use super::{Op, Slot};
use crate::machine::value::Value;
use crate::program::Kind;

const MOST_LAG: Slot = u8::MAX as Slot;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Operand {
    pub kind: Kind,
    pub home: Slot,
    pub source: Source,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Source {
    /// Its home, a local, or the home of an operand below it.
    Slot(Slot),
    Constant(Value),
}

impl Operand {
    pub(super) fn constant(self) -> Option<Value> {
        match self.source {
            Source::Constant(value) => Some(value),
            Source::Slot(_) => None,
        }
    }

    fn is_home(self) -> bool {
        self.source == Source::Slot(self.home)
    }
}

impl Lowering<'_> {
    pub(super) fn next_home(&self) -> Slot {
        self.stack.last().map_or(self.first_home, |top| top.home + top.kind.slots())
    }

    pub(super) fn push(&mut self, kind: Kind, source: Source) {
        self.stack.push(Operand { kind, home: self.next_home(), source });
    }

    pub(super) fn push_home(&mut self, kind: Kind) -> Slot {
        let home = self.next_home();
        self.push(kind, Source::Slot(home));
        home
    }

    pub(super) fn pop(&mut self) -> Operand {
        let top = self.stack.pop().expect("compiled code never pops an empty stack");
        self.recorded.truncate(self.stack.len());
        top
    }

    pub(super) fn pop_slot(&mut self) -> Slot {
        let top = self.pop();
        self.slot_of(top)
    }

    pub(super) fn slot_of(&mut self, operand: Operand) -> Slot {
        match operand.source {
            Source::Slot(slot) => slot,
            Source::Constant(_) => {
                self.copy(operand.home, operand.source);
                operand.home
            }
        }
    }

    /// Pops so many slots' worth of operands, and gives them from the bottom up.
    pub(super) fn pop_slots(&mut self, slots: u16) -> Vec<Operand> {
        let first = self.next_home() - slots;
        let kept = self.stack.partition_point(|operand| operand.home < first);
        self.recorded.truncate(kept);
        self.stack.split_off(kept)
    }

    /// Pops the arguments of a call into their homes, and gives the first of those.
    pub(super) fn pop_arguments(&mut self, slots: u16) -> Slot {
        let first = self.next_home() - slots;
        self.send_home(|operand| operand.home >= first);
        self.pop_slots(slots);
        first
    }

    /// The same for a method's arguments, of which the first may stay in a slot just below its
    /// home. Gives that home, and that slot.
    pub(super) fn pop_lagging_arguments(&mut self, slots: u16) -> (Slot, Slot) {
        let first = self.next_home() - slots;
        let lagging = match self.stack.iter().rfind(|operand| operand.home == first) {
            Some(&Operand { source: Source::Slot(slot), .. }) if first - slot <= MOST_LAG => slot,
            _ => return (self.pop_arguments(slots), first),
        };
        self.send_home(|operand| operand.home > first);
        self.pop_slots(slots);
        (first, lagging)
    }

    pub(super) fn send_home(&mut self, wanted: impl Fn(Operand) -> bool) {
        for depth in 0..self.stack.len() {
            let operand = self.stack[depth];
            if !operand.is_home() && wanted(operand) {
                self.copy(operand.home, operand.source);
                self.stack[depth].source = Source::Slot(operand.home);
                self.recorded.truncate(depth);
            }
        }
    }

    /// Saves the operands that would be lost by writing to this local.
    pub(super) fn before_writing(&mut self, local: Slot) {
        self.send_home(|operand| operand.source == Source::Slot(local));
    }

    pub(super) fn copy(&mut self, to: Slot, source: Source) {
        let from = match source {
            Source::Constant(value) => return self.emit(Op::Set { to, value }),
            Source::Slot(from) if from == to => return,
            Source::Slot(from) => from,
        };
        let merged = match self.last_op() {
            Some(Op::Move { to: t, from: f }) => Op::Move2 { to: [t, to], from: [f, from] },
            Some(Op::Move2 { to: [t, u], from: [f, g] }) => {
                Op::Move3 { to: [t, u, to], from: [f, g, from] }
            }
            _ => return self.emit(Op::Move { to, from }),
        };
        self.replace_last_op(merged);
    }

    /// The `dup` family: copies the top `slots` to beneath the `under` slots below them.
    pub(super) fn duplicate(&mut self, slots: u16, under: u16) {
        let copied = self.pop_slots(slots);
        let skipped = self.pop_slots(under);
        let first = self.stack.len();
        for operand in copied.iter().chain(&skipped) {
            self.push(operand.kind, operand.source);
        }
        // An operand may stay where it is only if that is below all that moves.
        let moves = self.stack[first].home;
        let stays = |operand: &Operand| !matches!(operand.source, Source::Slot(it) if it >= moves);
        for operand in &copied {
            self.push(operand.kind, operand.source);
        }
        if under == 0 {
            return;
        }
        // From the top down, so that each slot is read before it is overwritten.
        for depth in (first..self.stack.len()).rev() {
            let operand = self.stack[depth];
            if !stays(&operand) {
                let is_copy = depth < first + copied.len();
                let twin = self.stack.get(depth + copied.len() + skipped.len()).filter(|_| is_copy);
                self.copy(operand.home, twin.unwrap_or(&operand).source);
                self.stack[depth].source = Source::Slot(operand.home);
            }
        }
    }

    /// Enters the stack in the side table, sharing what it can with its last entry there.
    pub(super) fn record_stack(&mut self) -> Option<u32> {
        for &operand in &self.stack[self.recorded.len()..] {
            self.code.stacks.push((operand, self.recorded.last().copied()));
            self.recorded.push(self.code.stacks.len() as u32 - 1);
        }
        self.recorded.last().copied()
    }
}
