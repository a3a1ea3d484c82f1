//! Lays out one method's instructions: their sizes and offsets, their jumps and their slots.
//!
//! Code that nothing leads to is left out. A jump to "the next instruction" stays pending until
//! that instruction comes, so that a jump to a `goto` can follow it, and a `goto` to the very next
//! instruction can be taken back.

mod encoding;
mod pool;
mod slots;

use std::mem::take;

pub use pool::Pool;
use slots::{Assigned, Slots};
use smallvec::SmallVec;

use super::fragment::{Test, Variable};
use crate::diagnostic::{Sources, Span};
use crate::program::{Code, Handler, Instruction, Kind, Name, Op, Switch, Target};
use crate::settings::release::language::Javac;

/// The JVM's limit on a method's code, in bytes.
pub const MAX_CODE_LENGTH: u32 = 65_535;

pub struct Assembler<'a> {
    sources: &'a Sources,
    javac: &'a Javac,
    /// Library code and probes have none.
    pool: Option<&'a mut Pool>,
    /// Every jump goes through a `goto_w`.
    far_jumps: bool,
    code: Code,
    /// One entry for each slot of the operand stack.
    stack: Stack,
    slots: Slots,
    /// Whether the last instruction can run into the next.
    falls_through: bool,
    pending: Jumps,
    /// Something refers to the end of the code, so the last `goto` must stay.
    pinned: bool,
    source: (Span, u32),
    next_source: Option<Span>,
}

type Stack = SmallVec<[Kind; 16]>;

/// What is known at a place in the code.
#[derive(Clone)]
pub struct State {
    stack: Stack,
    assigned: Assigned,
}

/// Jump instructions that still lack a target.
#[derive(Default)]
pub struct Jumps(Vec<(Target, State)>);

impl Jumps {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn and(mut self, mut others: Jumps) -> Jumps {
        if self.0.len() < others.0.len() {
            std::mem::swap(&mut self, &mut others);
        }
        self.0.append(&mut others.0);
        self
    }

    pub fn add(&mut self, others: Jumps) {
        *self = take(self).and(others);
    }
}

impl<'a> Assembler<'a> {
    pub fn new(
        sources: &'a Sources,
        javac: &'a Javac,
        pool: Option<&'a mut Pool>,
        far_jumps: bool,
    ) -> Assembler<'a> {
        Assembler {
            sources,
            javac,
            pool,
            far_jumps,
            code: Code::default(),
            stack: Stack::new(),
            slots: Slots::default(),
            falls_through: true,
            pending: Jumps::default(),
            pinned: false,
            source: (Span::default(), 0),
            next_source: None,
        }
    }

    pub fn is_reachable(&self) -> bool {
        self.falls_through || !self.pending.is_empty()
    }

    pub fn is_too_long(&self) -> bool {
        self.code.length > MAX_CODE_LENGTH
    }

    /// Names the source of the next instructions.
    pub fn at(&mut self, span: Span) {
        self.next_source = Some(span);
    }

    pub fn emit(&mut self, op: Op) {
        self.land_pending();
        if !self.falls_through {
            return;
        }
        self.settle_source();
        let pool_index = self.pool.as_mut().map_or(0, |pool| pool.operand_of(&op));
        let offset = self.code.length;
        let size = encoding::size(&op, offset, pool_index, self.far_jumps, self.javac);
        self.code.length = offset.saturating_add(size);
        self.falls_through = op.falls_through();
        encoding::apply(&op, &mut self.stack);
        self.note_depth();
        let ((span, line), size) = (self.source, size as u16);
        self.code.instructions.push(Instruction { op, offset, size, pool_index, line, span });
    }

    /// The index of the next instruction.
    pub fn here(&mut self) -> Target {
        self.land_pending();
        self.settle_source();
        self.pinned = true;
        self.end()
    }

    pub fn state(&mut self) -> State {
        State { stack: self.stack.clone(), assigned: self.slots.assigned() }
    }

    /// Starts code that a switch or a handler leads to.
    pub fn enter(&mut self, state: &State) -> Target {
        let here = self.here();
        self.restore(state.clone());
        here
    }

    /// Like [`Self::enter`], with the exception as the only operand.
    pub fn enter_handler(&mut self, state: &State) -> Target {
        let stack = Stack::from_elem(Kind::Reference, 1);
        let here = self.enter(&State { stack, assigned: state.assigned.clone() });
        self.note_depth();
        here
    }

    pub fn top_operand(&mut self) -> Option<Kind> {
        self.land_pending();
        self.stack.last().copied()
    }

    /// Jumps if the test holds.
    pub fn jump(&mut self, test: Test) -> Jumps {
        let mut jumps = Jumps::default();
        if test == Test::Constant(true) {
            jumps = take(&mut self.pending);
        }
        if test == Test::Constant(false) || !self.is_reachable() {
            return jumps;
        }
        self.land_pending();
        let detour = self.far_jumps && test != Test::Constant(true);
        if detour {
            self.emit(encoding::jump(test.negated(), self.end() + 2));
        }
        let index = self.end();
        self.emit(encoding::jump(if detour { Test::Constant(true) } else { test }, index));
        self.falls_through |= detour;
        self.pinned = self.far_jumps;
        jumps.0.push((index, self.state()));
        jumps
    }

    pub fn goto(&mut self) -> Jumps {
        self.jump(Test::Constant(true))
    }

    /// Makes the jumps lead to the next instruction.
    pub fn land(&mut self, jumps: Jumps) {
        self.pending.add(jumps);
    }

    /// Makes the jumps lead to an earlier instruction.
    pub fn land_at(&mut self, jumps: Jumps, target: Target) {
        let target = match self.code.instructions.get(target as usize) {
            Some(Instruction { op: Op::Goto(onward), .. }) => *onward,
            _ => target,
        };
        for (index, _) in jumps.0 {
            self.aim(index, target);
            self.pinned = true;
        }
    }

    /// The table of the switch instruction at `index`, to fill in its targets.
    pub fn table(&mut self, index: Target) -> Option<&mut Switch> {
        match &mut self.code.instructions.get_mut(index as usize)?.op {
            Op::Switch(table) => Some(table),
            _ => None,
        }
    }

    pub fn add_handler(
        &mut self,
        covers: std::ops::Range<Target>,
        target: Target,
        class: Option<Name>,
        rethrows: bool,
    ) {
        if let (Some(pool), Some(class)) = (&mut self.pool, &class) {
            pool.class(class);
        }
        self.code.handlers.push(Handler { covers, target, catches: class, rethrows });
    }

    pub fn declare(&mut self, variable: &Variable) {
        self.land_pending();
        self.slots.declare(variable);
    }

    /// Notes that the variable has a value from the next instruction on.
    pub fn assign(&mut self, variable: &Variable) {
        if self.falls_through {
            self.slots.assign(variable.slot.get(), self.end());
        }
    }

    pub fn store(&mut self, variable: &Variable) {
        self.emit(Op::Store(variable.kind, variable.slot.get()));
        self.assign(variable);
    }

    pub fn load(&mut self, variable: &Variable) {
        self.emit(Op::Load(variable.kind, variable.slot.get()));
    }

    /// The first slot of a new scope.
    pub fn open_scope(&self) -> usize {
        self.slots.in_use()
    }

    /// Takes the next variables from above every slot used so far.
    pub fn skip_used_slots(&mut self) {
        self.slots.skip_used();
    }

    pub fn close_scope(&mut self, first: usize) {
        if self.slots.any_assigned_from(first) {
            self.here();
        }
        self.slots.release(first, self.end());
    }

    /// The closing brace is the source of what follows only if a variable ends there.
    pub fn close_block(&mut self, first: usize, brace: Span) {
        self.at(brace);
        self.close_scope(first);
        self.next_source = None;
    }

    /// `None` if a jump is too far for its instruction.
    pub fn finish(mut self) -> Option<Code> {
        self.slots.release(0, self.end());
        (self.code.max_locals, self.code.locals) = self.slots.finish();
        self.code.handlers = encoding::tidy(take(&mut self.code.handlers), &self.code, self.javac);
        (self.far_jumps || encoding::jumps_are_near(&self.code)).then_some(self.code)
    }

    fn end(&self) -> Target {
        self.code.instructions.len() as Target
    }

    fn note_depth(&mut self) {
        self.code.max_stack = self.code.max_stack.max(self.stack.len() as u16);
    }

    fn settle_source(&mut self) {
        if let Some(span) = self.next_source.take().filter(|_| self.falls_through) {
            let line = self.sources.get(span.file).map_or(0, |file| file.line(span.start));
            self.source = (span, line);
        }
    }

    fn aim(&mut self, index: Target, target: Target) {
        if let Some(slot) = self.code.instructions[index as usize].op.target_mut() {
            *slot = target;
        }
    }

    fn land_pending(&mut self) {
        if self.pending.is_empty() {
            return;
        }
        let Jumps(jumps) = take(&mut self.pending);
        let last = self.end() - 1;
        let ends_in_goto = matches!(self.code.instructions[last as usize].op, Op::Goto(_));
        if ends_in_goto && !self.pinned && jumps.iter().any(|(index, _)| *index == last) {
            self.code.length = self.code.instructions[last as usize].offset;
            self.code.instructions.pop();
        }
        let here = self.end();
        let mut merged = self.falls_through.then(|| self.state());
        for (index, mut state) in jumps {
            if index < here {
                self.aim(index, here);
            }
            if let Some(other) = merged {
                state.assigned.intersect(&other.assigned);
            }
            merged = Some(state);
        }
        self.pinned = true;
        if let Some(state) = merged {
            self.restore(state);
        }
    }

    fn restore(&mut self, state: State) {
        self.falls_through = true;
        self.stack = state.stack;
        self.slots.restore(&state.assigned, self.end());
    }
}
