//! Reading the frames of a thread's stack.

use std::rc::Rc;

use super::Machine;
use super::calls::Upcall;
use super::classes::{ClassId, Classes, MethodId};
use super::code::{Code, LIVE, Pc, RESUME, Slot, Source};
use super::threads::{Thread, ThreadId};
use super::value::Value;
use crate::memory::Site;
use crate::program::{self, Access, Instruction, Kind};

/// A place in some method's code, small enough to keep in an `int`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position(pub Pc);

impl Position {
    pub fn to_bits(self) -> u32 {
        self.0
    }

    pub fn from_bits(bits: u32) -> Position {
        Position(bits)
    }
}

/// What a stack trace says of one frame.
pub struct TraceLine {
    pub class: ClassId,
    pub method: Rc<program::Method>,
    /// `None` in a native method.
    pub line: Option<u32>,
}

#[derive(Debug, Clone, Copy)]
pub struct Frame {
    pub thread: ThreadId,
    pub method: MethodId,
    /// The op that is about to run, or the call that the frame is waiting in.
    pub position: Position,
    /// The index of that op's instruction.
    pub index: u32,
    /// Where its slots start in the thread's stack.
    pub base: usize,
    /// Where those of its callee start, on what were its last operands.
    pub end: usize,
}

/// The stacks, and all that is needed to read them.
#[derive(Clone, Copy)]
pub struct Walker<'a> {
    pub code: &'a Code,
    pub classes: &'a Classes,
}

/// The frames of one thread, innermost first.
pub struct Frames<'a> {
    walker: Walker<'a>,
    id: ThreadId,
    thread: &'a Thread,
    /// The upcalls that have not been passed yet.
    upcalls: &'a [Upcall],
    pc: Pc,
    base: usize,
    end: usize,
}

impl<'a> Frames<'a> {
    /// The upcall that the frame last given was pushed by, if it was.
    pub fn upcall_ahead(&self) -> Option<&'a Upcall> {
        self.upcalls.last().filter(|_| self.pc == RESUME)
    }
}

impl Iterator for Frames<'_> {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        if self.pc == RESUME {
            let upcall = self.upcalls.split_off_last()?;
            (self.pc, self.base) = (upcall.pc, upcall.base);
        }
        if self.pc == LIVE {
            return None;
        }
        let (pc, base, site) = (self.pc, self.base, self.walker.code.site(self.pc));
        let header = base + usize::from(self.walker.classes[site.method].frame().locals);
        let link = self.thread.stack.link(header);
        self.pc = link.caller();
        self.base -= usize::from(link.distance);
        let end = std::mem::replace(&mut self.end, base);
        let (thread, method, position) = (self.id, site.method, Position(pc));
        Some(Frame { thread, method, position, index: site.index, base, end })
    }
}

impl<'a> Walker<'a> {
    pub fn frames(self, id: ThreadId, thread: &'a Thread) -> Frames<'a> {
        let (pc, base) = (thread.stack.pc, thread.stack.base);
        Frames { walker: self, id, thread, upcalls: &thread.upcalls, pc, base, end: usize::MAX }
    }

    /// The locals that hold the same kind of value on every path to the frame's instruction.
    pub fn locals(
        self,
        thread: &'a Thread,
        frame: Frame,
    ) -> impl Iterator<Item = (Slot, Kind, Value)> {
        let kinds = self.classes[frame.method].slot_kinds(frame.index);
        let slots = (0..).zip(kinds).zip(&thread.stack.slots[frame.base..]);
        slots.filter_map(|((slot, kind), &bits)| Some((slot, (*kind)?, Value(bits))))
    }

    /// The operand stack from the top down, without the arguments of a call in progress.
    pub fn operands(self, thread: &'a Thread, frame: Frame) -> impl Iterator<Item = (Kind, Value)> {
        let waiting = self.code.operands(frame.position.0);
        waiting.filter(move |it| frame.base + usize::from(it.home) < frame.end).map(move |it| {
            let value = match it.source {
                Source::Slot(slot) => Value(thread.stack.slots[frame.base + usize::from(slot)]),
                Source::Constant(value) => value,
            };
            (it.kind, value)
        })
    }
}

impl Machine {
    fn walker(&self) -> Walker<'_> {
        Walker { code: &self.code, classes: &self.classes }
    }

    /// All of a thread's frames, innermost first, hidden ones included.
    pub(super) fn frames(&self, thread: ThreadId) -> Frames<'_> {
        self.walker().frames(thread, &self.threads[thread])
    }

    /// The frames that stack traces and maps show.
    pub(super) fn visible_frames(&self, thread: ThreadId) -> impl Iterator<Item = Frame> {
        self.frames(thread).filter(|frame| !self.method(frame.method).hidden)
    }

    pub(super) fn locals(&self, frame: Frame) -> impl Iterator<Item = (Slot, Kind, Value)> {
        self.walker().locals(&self.threads[frame.thread], frame)
    }

    /// From the top down.
    pub(super) fn operands(&self, frame: Frame) -> impl Iterator<Item = (Kind, Value)> {
        self.walker().operands(&self.threads[frame.thread], frame)
    }

    /// The innermost frames of the current thread, or of the one that is being traced.
    pub(super) fn trace(&self, limit: usize) -> Vec<Position> {
        let thread = self.errors.traced_thread.unwrap_or(self.threads.current_id());
        self.visible_frames(thread).take(limit).map(|frame| frame.position).collect()
    }

    pub(super) fn describe(&self, position: Position) -> TraceLine {
        let method = self.method(self.code.site(position.0).method);
        let is_native = method.definition.access.contains(Access::NATIVE);
        let line = self.instruction_at(position).filter(|_| !is_native).map(|it| it.line);
        TraceLine { class: method.class, method: method.definition.clone(), line }
    }

    /// `None` in a native method without a body, and at the bottom of a thread.
    pub(super) fn instruction_at(&self, position: Position) -> Option<&Instruction> {
        let site = Some(position.0).filter(|&pc| pc > RESUME).map(|pc| self.code.site(pc))?;
        self.method(site.method).definition.code.as_ref()?.instructions.get(site.index as usize)
    }

    pub(super) fn current_instruction<T>(&self, read: impl FnOnce(&Instruction) -> T) -> T {
        read(
            self.instruction_at(Position(self.stack().pc))
                .expect("the op stands for an instruction"),
        )
    }

    /// The innermost frame of the program's own code in the current thread.
    pub(super) fn program_frame(&self) -> Option<Frame> {
        let mut frames = self.frames(self.threads.current_id());
        frames.find(|frame| self.method(frame.method).is_programs)
    }

    /// The place to put a new object down to: a [`Position`], in the program if that is cheap.
    pub(super) fn allocation_site(&mut self) -> Site {
        let pc = self.stack().pc;
        if pc <= RESUME {
            return Site::UNKNOWN;
        } else if self.links.allocations_to_trace == 0 {
            return Site(pc);
        }
        self.links.allocations_to_trace -= 1;
        Site(self.program_frame().map_or(pc, |frame| frame.position.0))
    }
}
