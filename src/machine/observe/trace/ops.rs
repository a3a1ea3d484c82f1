//! Which ops get a step.

use std::mem::take;

use super::Recording;
use crate::memory::costs;
use crate::program::{Constant, Kind, Op};
use crate::report::Moment;
use crate::report::trace::{Gap, State, Step, StepKind};

/// Up to this many steps, an op is recorded the first so many times that it runs.
const ROUNDS: [(usize, u32); 2] = [(2000, 32), (4000, 2)];

/// Maps cost the host in proportion to the heap. After this much work, in instructions, only a
/// line that runs for the first time gets a step; and after the second amount, none.
const OP_WORK: u64 = 120_000_000;
const LINE_WORK: u64 = 500_000_000;

/// Beyond this many, an op that will not be recorded again stops calling the observer.
const OPS_COUNTED: u64 = 2_000_000;
/// From then on, a step that comes this many instructions after the last is taken to follow a gap.
const SILENCE: u64 = 10_000;

#[derive(Default)]
pub struct Ops {
    /// How often each watched op has run, by its place in the lowered code.
    rounds: Vec<u32>,
    skipped: u64,
    work: u64,
    /// Whether the next op gets a step in any case, unless the last one had one.
    pub owes_step: bool,
}

impl Ops {
    /// Whether ops may have run uncounted in a time of this length.
    pub fn may_have_missed(&self, nanos: u64) -> bool {
        self.skipped > OPS_COUNTED && nanos > SILENCE * costs::OP
    }
}

impl Recording<'_> {
    pub(super) fn op(&mut self) {
        let pc = self.view.stack().pc;
        if self.wants_op(pc as usize) {
            let state = self.next_state();
            self.add_step(StepKind::Op, state);
            self.recorder.ops.work += self.work();
            return;
        }
        let recorder = &mut *self.recorder;
        recorder.gap.ops += 1;
        recorder.ops.skipped += 1;
        if recorder.ops.skipped > OPS_COUNTED {
            recorder.gap.uncounted = true;
            recorder.to_unwatch = Some(pc);
        }
    }

    fn wants_op(&mut self, pc: usize) -> bool {
        let (ops, steps) = (&mut self.recorder.ops, self.recorder.trace.steps.len());
        if ops.rounds.len() <= pc {
            ops.rounds.resize(self.view.code.ops.len(), 0);
        }
        ops.rounds[pc] += 1;
        let (round, work) = (ops.rounds[pc], ops.work);
        let is_owed = take(&mut ops.owes_step) && self.recorder.gap != Gap::default();
        let is_early = ROUNDS.iter().any(|&(most, rounds)| steps < most && round <= rounds);
        match work {
            ..OP_WORK => is_owed || is_early,
            OP_WORK..LINE_WORK => is_owed || is_early && round == 1 && self.starts_line(),
            _ => false,
        }
    }

    fn starts_line(&self) -> bool {
        let Some(frame) = self.view.program_frame() else { return false };
        let code = self.view.method(frame.method).definition.code.as_ref();
        let line = |index: u32| Some(code?.instructions.get(index as usize)?.line);
        frame.index.checked_sub(1).and_then(line) != line(frame.index)
    }

    /// Most ops change only their frame, which spares a new survey of the heap.
    fn next_state(&mut self) -> State {
        let (view, recorder) = (self.view, &*self.recorder);
        let follows_at_once = recorder.gap == Gap::default() && recorder.ops.skipped <= OPS_COUNTED;
        let thread = view.thread_name(view.threads.current_id());
        let is_quiet = |step: &&Step| {
            let op = step.op.and_then(|place| {
                let code = view.program.classes[place.class].methods[place.method].code.as_ref()?;
                Some(&code.instructions[place.instruction].op)
            });
            matches!(step.kind, StepKind::Op)
                && step.thread == thread
                && op.is_some_and(stays_in_frame)
        };
        let Some(last) = recorder.trace.steps.last().filter(|_| follows_at_once).filter(is_quiet)
        else {
            return self.state(Moment::Step);
        };
        let mut state = last.state.clone();
        if !state.map.threads.is_empty() {
            (state.map.threads, state.map.threads_left_out) = view.thread_views();
        }
        state
    }
}

/// Whether the op can neither throw nor touch a reference.
fn stays_in_frame(op: &Op) -> bool {
    use crate::program::Arithmetic::{Div, Rem};
    match op {
        Op::Push(constant) => !matches!(constant, Constant::String(_) | Constant::Class(_)),
        Op::Load(kind, _) => *kind != Kind::Reference,
        Op::Arithmetic(_, operator) => !matches!(operator, Div | Rem),
        Op::Increment(..) | Op::Negate(_) | Op::Convert(..) | Op::Compare(_) => true,
        _ => false,
    }
}
