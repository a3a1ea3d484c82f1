//! Whether checked code can end without a jump, which decides where pattern variables are in scope
//! and which targets a lambda suits. Flow analysis comes too late for both.

use crate::compile::constant::Constant;
use crate::compile::typed::{CaseLabel, Expr, JumpTarget, Stmt, StmtKind, Switch, Try};
use crate::compile::walk::{self, Part};

pub fn runs_through(stmts: &[Stmt]) -> bool {
    stmts.last().is_none_or(completes)
}

pub fn completes(stmt: &Stmt) -> bool {
    match &stmt.kind {
        // Each link of an `else if` chain asks about the rest of it, so stop at the first way out.
        StmtKind::If { then, otherwise, .. } => {
            completes(then) || otherwise.as_deref().is_none_or(completes)
        }
        _ => Paths::default().statement(stmt),
    }
}

/// Any `break` keeps pattern variables out of scope, even one that never arrives.
pub fn has_break(stmt: &Stmt, target: JumpTarget) -> bool {
    walk::parts(Part::Stmt(stmt)).any(
        |part| matches!(part, Part::Stmt(Stmt { kind: StmtKind::Break(to), .. }) if *to == target),
    )
}

#[derive(PartialEq)]
enum Jump {
    Break(JumpTarget),
    Continue(JumpTarget),
}

/// Each method tells whether its code completes. All code is taken to be reachable, since any
/// other is reported later.
#[derive(Default)]
struct Paths {
    jumps: Vec<Jump>,
}

impl Paths {
    fn statements(&mut self, stmts: &[Stmt]) -> bool {
        stmts.iter().fold(true, |_, stmt| self.statement(stmt))
    }

    fn statement(&mut self, stmt: &Stmt) -> bool {
        let first = self.jumps.len();
        let may_fail = |condition: &Expr| condition.constant() != Some(&Constant::Boolean(true));
        let (runs_out, target) = match &stmt.kind {
            StmtKind::Return(_) | StmtKind::Yield { .. } | StmtKind::Throw(_) => return false,
            StmtKind::Break(target) => return self.jump(Jump::Break(*target)),
            StmtKind::Continue(target) => return self.jump(Jump::Continue(*target)),
            StmtKind::Block(body) | StmtKind::Synchronized { body, .. } => {
                return self.statements(&body.stmts);
            }
            StmtKind::If { then, otherwise: Some(otherwise), .. } => {
                return self.statement(then) | self.statement(otherwise);
            }
            StmtKind::Try(it) => return self.try_statement(it),
            StmtKind::Labeled { target, body } => (self.statement(body), target),
            StmtKind::Switch(switch) => (self.switch(switch), &switch.target),
            StmtKind::While { target, condition, body } => {
                self.statement(body);
                (may_fail(condition), target)
            }
            StmtKind::For(it) => {
                self.statement(&it.body);
                (it.condition.as_ref().is_some_and(may_fail), &it.target)
            }
            StmtKind::DoWhile { target, body, condition } => {
                let is_tested =
                    self.statement(body) || self.jumps[first..].contains(&Jump::Continue(*target));
                (is_tested && may_fail(condition), target)
            }
            _ => {
                for part in walk::children(Part::Stmt(stmt)) {
                    if let Part::Stmt(inner) = part {
                        self.statement(inner);
                    }
                }
                return true;
            }
        };
        runs_out || self.jumps[first..].contains(&Jump::Break(*target))
    }

    fn jump(&mut self, jump: Jump) -> bool {
        self.jumps.push(jump);
        false
    }

    fn switch(&mut self, switch: &Switch) -> bool {
        let mut labels = switch.cases.iter().flat_map(|case| &case.labels);
        let is_total = (switch.must_be_exhaustive && !switch.selector.ty.is_error())
            || labels.any(|it| matches!(it, CaseLabel::Default | CaseLabel::Pattern(_)));
        let mut runs_out = !is_total;
        for (index, case) in switch.cases.iter().enumerate() {
            let is_way_out = case.arrow || index + 1 == switch.cases.len();
            runs_out |= self.statements(&case.body) && is_way_out;
        }
        runs_out
    }

    fn try_statement(&mut self, it: &Try) -> bool {
        let first = self.jumps.len();
        let mut completes = self.statements(&it.body.stmts);
        it.catches.iter().for_each(|catch| completes |= self.statements(&catch.body.stmts));
        let passing = first..self.jumps.len();
        let lets_pass = it.finally.iter().all(|finally| self.statements(&finally.stmts));
        if !lets_pass {
            self.jumps.drain(passing);
        }
        completes && lets_pass
    }
}
