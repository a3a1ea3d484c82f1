//! Lowering jumps: a comparison and its branch become one op, and a loop tests at its foot.

use super::lower::Lowering;
use super::{Op, Pc, Slot, Source, SwitchTable};
use crate::machine::value::Value;
use crate::program::{self, Comparison, Condition, Kind, Target};

/// The most ops before a loop's test that are repeated at its foot.
const LONGEST_HEAD: u32 = 6;

/// Even an empty loop costs the host this many instructions a round.
const LEAST_ROUND: i32 = 4;

/// What a conditional jump asks.
#[derive(Debug, Clone, Copy)]
pub(super) enum Test {
    Slots(Condition, Slot, Slot),
    Value(Condition, Slot, i32),
    /// `a >= array.length`
    PastEnd {
        a: Slot,
        array: Slot,
    },
    /// Of floats or of doubles.
    Reals {
        kind: Kind,
        a: Slot,
        b: Slot,
        outcomes: u8,
    },
}

/// A place that jumps lead to.
#[derive(Debug, Clone, Default)]
pub(super) struct Label {
    /// Known once something leads here.
    pub stack: Option<Vec<Kind>>,
    pub pc: Pc,
    pub heads_loop: bool,
    /// If it soon comes to a conditional jump: that op, its test, and where it leads.
    test: Option<(Pc, Test, Target)>,
}

impl Lowering<'_> {
    pub(super) fn if_zero(&mut self, condition: Condition, target: Target) {
        self.push_constant(Kind::Int, Value::NULL);
        self.if_pair(condition, target);
    }

    pub(super) fn if_pair(&mut self, condition: Condition, target: Target) {
        let (right, left) = (self.pop(), self.pop());
        let a = self.slot_of(left);
        // The bound excludes `i32::MAX`, since `<=` and `>` are lowered with the next value.
        let small = right.constant().and_then(|value| i32::try_from(value.long()).ok());
        let test = match small.filter(|&value| value != i32::MAX) {
            Some(value) => Test::Value(condition, a, value),
            None => Test::Slots(condition, a, self.slot_of(right)),
        };
        self.branch(test, target);
    }

    /// Lowers a comparison together with the `if` that follows it, where there is one.
    pub(super) fn compare_and_branch(&mut self, comparison: Comparison) -> bool {
        let Some(&program::Op::If(condition, target)) = self.fusable_next() else { return false };
        let unordered = match comparison {
            Comparison::Long => None,
            Comparison::FloatL => Some((Kind::Float, -1)),
            Comparison::FloatG => Some((Kind::Float, 1)),
            Comparison::DoubleL => Some((Kind::Double, -1)),
            Comparison::DoubleG => Some((Kind::Double, 1)),
        };
        self.index += 1;
        match unordered {
            None => self.if_pair(condition, target),
            Some((kind, unordered)) => {
                let (b, a) = (self.pop_slot(), self.pop_slot());
                let bits = [-1, 0, 1, unordered].into_iter().enumerate();
                let outcomes = bits.map(|(bit, order)| u8::from(holds(condition, order)) << bit);
                self.branch(Test::Reals { kind, a, b, outcomes: outcomes.sum() }, target);
            }
        }
        true
    }

    /// Lowers `arraylength` together with an `if_icmpge` that follows it, where there is one.
    pub(super) fn length_and_branch(&mut self) -> bool {
        let Some(&program::Op::IfInts(Condition::Ge, target)) = self.fusable_next() else {
            return false;
        };
        self.index += 1;
        let (array, a) = (self.pop_slot(), self.pop_slot());
        self.branch(Test::PastEnd { a, array }, target);
        true
    }

    pub(super) fn goto(&mut self, target: Target) {
        self.leave_for(target);
        let cost = self.cost_to(target);
        let Label { pc: head, test, .. } = self.labels[&target];
        let repeated = test.filter(|&(pc, ..)| pc == head || self.emit_again(head..pc));
        let Some((pc, test, exit)) = repeated else {
            return self.emit_jump(Op::Jump { target, cost });
        };
        let foot = self.repeat(test, pc + 1, cost);
        self.emit(foot);
        if exit != self.index + 1 {
            self.emit_jump(Op::Jump { target: exit, cost: self.cost_to(exit) });
        }
    }

    /// The op that goes back to a loop's `body` unless its head's `test` holds. It takes the
    /// place of an increment just before it.
    fn repeat(&mut self, test: Test, body: Pc, cost: i16) -> Op {
        let step = match self.last_op() {
            Some(Op::AddBy { to, a, by }) if to == a => i16::try_from(by).ok().map(|by| (a, by)),
            _ => None,
        };
        let target = body;
        let fused = step.and_then(|(stepped, by)| match test {
            Test::Slots(Condition::Ge, a, bound) if a == stepped => {
                Some(Op::Step { a, by, bound, target, cost })
            }
            Test::Value(Condition::Ge, a, bound) if a == stepped => {
                Some(Op::StepToValue { a, by, bound, target, cost })
            }
            Test::Value(Condition::Gt, a, last) if a == stepped => {
                Some(Op::StepToValue { a, by, bound: last + 1, target, cost })
            }
            Test::PastEnd { a, array } if a == stepped => {
                Some(Op::StepToLength { a, by, array, target, cost })
            }
            _ => None,
        });
        if let Some(fused) = fused {
            self.retract_last_op();
            return fused;
        }
        let opposite = match test {
            Test::Slots(condition, a, b) => Test::Slots(condition.negated(), a, b),
            Test::Value(condition, a, value) => Test::Value(condition.negated(), a, value),
            Test::Reals { kind, a, b, outcomes } => Test::Reals { kind, a, b, outcomes: !outcomes },
            Test::PastEnd { a, array } => {
                return Op::StepToLength { a, by: 0, array, target, cost };
            }
        };
        opposite.op(target, cost)
    }

    pub(super) fn switch(&mut self, switch: &program::Switch) {
        let a = self.pop_slot();
        let mut cases = Vec::with_capacity(switch.cases.len());
        for &(key, target) in &switch.cases {
            self.leave_for(target);
            cases.push((key, target, self.cost_to(target)));
        }
        self.leave_for(switch.default);
        let default = (switch.default, self.cost_to(switch.default));
        self.emit(Op::Switch { a, table: self.code.switches.len() as u32 });
        self.code.switches.push(SwitchTable { cases, default });
    }

    fn branch(&mut self, test: Test, target: Target) {
        self.leave_for(target);
        let pc = self.code.next_pc();
        let label = self.last_label.take().and_then(|label| self.labels.get_mut(&label));
        if let Some(head) = label.filter(|it| it.heads_loop && pc - it.pc <= LONGEST_HEAD) {
            head.test = Some((pc, test, target));
        }
        self.emit_jump(test.op(target, self.cost_to(target)));
    }

    /// Emits an op whose target is still the index of an instruction.
    fn emit_jump(&mut self, op: Op) {
        self.jumps.push(self.code.next_pc());
        self.emit(op);
    }

    /// Paths meet with every operand in its home.
    fn leave_for(&mut self, target: Target) {
        self.send_home(|_| true);
        let kinds = self.stack.iter().map(|operand| operand.kind).collect();
        self.labels.entry(target).or_default().stack = Some(kinds);
    }

    /// Starts the code at a label, which the instruction before may also `fall_into`.
    pub(super) fn arrive(&mut self, fall_into: bool) {
        if fall_into {
            self.leave_for(self.index);
        }
        self.stack.clear();
        self.recorded.clear();
        let label = self.labels.entry(self.index).or_default();
        label.pc = self.code.next_pc();
        self.block_start = label.pc;
        self.last_label = Some(self.index);
        for kind in label.stack.clone().unwrap_or_default() {
            self.push(kind, Source::Slot(self.next_home()));
        }
    }

    fn cost_to(&self, target: Target) -> i16 {
        let distance = self.work_before(self.index + 1) - self.work_before(target);
        let distance = if distance > 0 { distance.max(LEAST_ROUND) } else { distance };
        distance.clamp(i16::MIN.into(), i16::MAX.into()) as i16
    }

    /// Turns the instruction indices in jumps and switches into pcs.
    pub(super) fn aim_jumps(&mut self, first_switch: usize) {
        let aim = |target: &mut Pc| *target = self.labels[target].pc;
        for &pc in &self.jumps {
            if let Some(target) = self.code.ops[pc as usize].target_mut() {
                aim(target);
            }
        }
        for table in &mut self.code.switches[first_switch..] {
            table.cases.iter_mut().for_each(|case| aim(&mut case.1));
            aim(&mut table.default.0);
        }
    }
}

impl Test {
    fn op(self, target: Pc, cost: i16) -> Op {
        use Condition::*;
        match self {
            Test::Slots(Eq, a, b) => Op::IfEq { a, b, target, cost },
            Test::Slots(Ne, a, b) => Op::IfNe { a, b, target, cost },
            Test::Slots(Lt, a, b) | Test::Slots(Gt, b, a) => Op::IfLt { a, b, target, cost },
            Test::Slots(Le, a, b) | Test::Slots(Ge, b, a) => Op::IfLe { a, b, target, cost },
            Test::Value(Eq, a, value) => Op::IfEqValue { a, value, target, cost },
            Test::Value(Ne, a, value) => Op::IfNeValue { a, value, target, cost },
            Test::Value(Lt, a, value) => Op::IfLtValue { a, value, target, cost },
            Test::Value(Le, a, value) => Op::IfLtValue { a, value: value + 1, target, cost },
            Test::Value(Ge, a, value) => Op::IfGeValue { a, value, target, cost },
            Test::Value(Gt, a, value) => Op::IfGeValue { a, value: value + 1, target, cost },
            Test::PastEnd { a, array } => Op::IfGeLength { a, array, target, cost },
            Test::Reals { kind: Kind::Float, a, b, outcomes } => {
                Op::IfFloats { a, b, outcomes, target, cost }
            }
            Test::Reals { a, b, outcomes, .. } => Op::IfDoubles { a, b, outcomes, target, cost },
        }
    }
}

fn holds(condition: Condition, order: i32) -> bool {
    match condition {
        Condition::Eq => order == 0,
        Condition::Ne => order != 0,
        Condition::Lt => order < 0,
        Condition::Ge => order >= 0,
        Condition::Gt => order > 0,
        Condition::Le => order <= 0,
    }
}
