//! Conditions. The last test of one stays unemitted until its user says which way to jump.

use super::Generator;
use crate::compile::emit::assemble::Jumps;
use crate::compile::emit::fragment::{Choice, Predicate, Test};

/// A predicate whose code is out, but for the jump on its last test.
pub struct Outcome {
    test: Test,
    when_true: Jumps,
    when_false: Jumps,
}

impl Outcome {
    fn negated(self) -> Outcome {
        let Outcome { test, when_true, when_false } = self;
        Outcome { test: test.negated(), when_true: when_false, when_false: when_true }
    }

    fn is_always(&self, value: bool) -> bool {
        let others = if value { &self.when_false } else { &self.when_true };
        self.test == Test::Constant(value) && others.is_empty()
    }
}

impl<'a> Generator<'a> {
    pub(super) fn predicate(&mut self, predicate: &'a Predicate) -> Outcome {
        match predicate {
            Predicate::Test(operands, test) => {
                self.run(operands);
                Outcome { test: *test, when_true: Jumps::default(), when_false: Jumps::default() }
            }
            Predicate::Not(operand) => self.predicate(operand).negated(),
            Predicate::Or(left, right) => {
                let left = self.predicate(left);
                self.either(left, |it| it.predicate(right))
            }
            Predicate::And(left, right) => {
                let left = self.predicate(left).negated();
                self.either(left, |it| it.predicate(right).negated()).negated()
            }
            Predicate::Choice(choice) => self.choice(choice),
            Predicate::After(first, predicate) => {
                let scope = self.out.open_scope();
                self.run(first);
                let outcome = self.predicate(predicate);
                self.out.close_scope(scope);
                outcome
            }
            Predicate::Switch(switch) => {
                let (when_true, when_false) = self.switch(switch);
                Outcome { test: Test::Constant(true), when_true, when_false }
            }
        }
    }

    /// Emits the last jump. Gives all jumps taken when the predicate holds, and the others.
    pub(super) fn jump_if(&mut self, outcome: Outcome) -> (Jumps, Jumps) {
        (outcome.when_true.and(self.out.jump(outcome.test)), outcome.when_false)
    }

    /// Goes on if the predicate holds, and gives the jumps taken if it doesn't.
    pub(super) fn jump_unless(&mut self, predicate: &'a Predicate) -> Jumps {
        let outcome = self.predicate(predicate);
        self.go_on_if(outcome)
    }

    pub(super) fn branch(
        &mut self,
        condition: &'a Predicate,
        then: impl FnOnce(&mut Self),
        otherwise: impl FnOnce(&mut Self),
    ) {
        let outcome = self.predicate(condition);
        let may_hold = !outcome.is_always(false);
        let to_otherwise = self.go_on_if(outcome);
        let mut to_end = Jumps::default();
        if may_hold {
            then(self);
            to_end = self.out.goto();
        }
        if !to_otherwise.is_empty() {
            self.out.land(to_otherwise);
            otherwise(self);
        }
        self.out.land(to_end);
    }

    fn go_on_if(&mut self, outcome: Outcome) -> Jumps {
        let (when_false, when_true) = self.jump_if(outcome.negated());
        self.out.land(when_true);
        when_false
    }

    fn either(&mut self, left: Outcome, right: impl FnOnce(&mut Self) -> Outcome) -> Outcome {
        if left.is_always(true) {
            return left;
        }
        let when_true = self.go_on_if(left.negated());
        let mut right = right(self);
        right.when_true.add(when_true);
        right
    }

    fn choice(&mut self, choice: &'a Choice<Predicate>) -> Outcome {
        let condition = self.predicate(&choice.condition);
        for (value, branch) in [(true, &choice.then), (false, &choice.otherwise)] {
            if condition.is_always(value) {
                self.out.land(condition.when_true.and(condition.when_false));
                return self.predicate(branch);
            }
        }
        let to_otherwise = self.go_on_if(condition);
        let when_false = self.jump_unless(&choice.then);
        let when_true = self.out.goto();
        self.out.land(to_otherwise);
        let mut outcome = self.predicate(&choice.otherwise);
        outcome.when_true.add(when_true);
        outcome.when_false.add(when_false);
        outcome
    }
}
