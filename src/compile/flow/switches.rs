//! Follows control through switches.

use std::mem;

use super::state::{Jump, Reach, State};
use super::variables::{Boundary, Variable};
use super::{Flow, coverage, labels};
use crate::compile::constant::Constant;
use crate::compile::typed::{Case, CaseLabel, Expr, StmtKind, Switch};
use crate::diagnostic::Span;

impl Flow {
    pub(super) fn switch_statement(&mut self, switch: &Switch, span: Span) {
        let first_exit = self.exits.len();
        let unmatched = self.cases(switch, span, |flow, case| {
            flow.jump(Jump::Break(switch.target), case.span);
        });
        if !switch.must_be_exhaustive && !switch.cases.iter().any(Case::is_default) {
            self.state.join(&unmatched);
        }
        self.land(Jump::Break(switch.target), first_exit);
        self.dead_end = Some(span);
    }

    /// Goes on where the value is true, and gives the state where it is false.
    pub(super) fn switch_expression(&mut self, switch: &Switch, span: Span) -> State {
        let (first_exit, reach) = (self.exits.len(), self.state.reach);
        self.cases(switch, span, |flow, case| flow.require_yield(case.span.last()));
        self.require_yield(switch.end);
        let [when_false, when_true] = [false, true].map(|truth| {
            self.land(Jump::Yield(switch.target, truth), first_exit);
            State { reach, ..mem::take(&mut self.state) }
        });
        self.state = when_true;
        when_false
    }

    fn require_yield(&mut self, end: Span) {
        if mem::take(&mut self.state).reach == Reach::Maybe {
            let hint = "end every path with `yield value;`, or with a `throw`";
            self.error(end, "this case may end without giving the switch a value", hint);
        }
    }

    /// Follows the selector and each case, and gives the state in which no case matches.
    fn cases(
        &mut self,
        switch: &Switch,
        span: Span,
        end_arrow: impl Fn(&mut Self, &Case),
    ) -> State {
        self.errors.extend(labels::check(switch));
        self.errors.extend(coverage::check(switch, span));
        self.expression(&switch.selector);
        let mut entry = mem::take(&mut self.state);
        entry.reach = entry.reach.max(Reach::Excused);
        for (index, case) in switch.cases.iter().enumerate() {
            let falls_in = self.state.reach > Reach::Never;
            let has_code = |case: &Case| case.arrow || !case.body.is_empty();
            let falls_out = || !has_code(case) && switch.cases[index..].iter().any(has_code);
            if case.has_bindings() && (falls_in || falls_out()) {
                let hint =
                    "its variables would have no value; end each case with `break`, or use `->`";
                self.error(
                    case.span,
                    "a pattern with variables can't share code with another case",
                    hint,
                );
            }
            self.state.join(&entry);
            self.case(case);
            if case.arrow {
                end_arrow(self, case);
            }
            // A later case is in the scope of this one's variables, but skips their values.
            for statement in &case.body {
                if let StmtKind::Declare { local, .. } = &statement.kind
                    && let Some(number) = self.variables.number(&Variable::Local(local.clone()))
                {
                    entry.maybe_unset.set(number, true);
                }
            }
        }
        entry
    }

    fn case(&mut self, case: &Case) {
        for label in &case.labels {
            if let CaseLabel::Pattern(pattern) = label {
                self.bind(pattern);
            }
        }
        case.guard.iter().for_each(|guard| self.guard(guard));
        self.statements(&case.body);
    }

    fn guard(&mut self, guard: &Expr) {
        if let Some(Constant::Boolean(false)) = guard.constant() {
            self.error(guard.span, "this condition is never true", "delete the case");
        }
        self.variables.boundaries.push(Boundary::Guard);
        self.condition(guard);
        self.variables.boundaries.pop();
    }
}
