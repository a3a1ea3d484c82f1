//! Follows control through expressions.

use std::mem;

use super::Flow;
use super::state::State;
use crate::compile::constant::Constant;
use crate::compile::typed::{BinaryOp, Expr, ExprKind, Pattern, UnaryOp};
use crate::compile::walk::{self, Part};

impl Flow {
    pub(super) fn children(&mut self, part: Part) {
        for child in walk::children(part) {
            match child {
                Part::Class(body) => self.class(body),
                Part::Stmt(statement) => self.statement(statement),
                Part::Expr(expr) => self.expression(expr),
            }
        }
    }

    pub(super) fn expression(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Constant(_) => {}
            ExprKind::Local(local) => self.read_local(local, expr.span),
            ExprKind::Field(access) => {
                self.children(Part::Expr(expr));
                self.read_field(access, expr);
            }
            ExprKind::Assign { target, value } => {
                self.children(Part::Expr(target));
                self.expression(value);
                self.write(target);
            }
            ExprKind::CompoundAssign { target, .. }
            | ExprKind::ConcatAssign { target, .. }
            | ExprKind::Increment { target, .. } => {
                self.children(Part::Expr(expr));
                self.write(target);
            }
            ExprKind::Matches { operand, pattern } => {
                self.expression(operand);
                self.bind(pattern);
            }
            ExprKind::Lambda(lambda) => {
                lambda.receiver.iter().for_each(|(_, receiver)| self.expression(receiver));
                self.lambda(lambda);
            }
            ExprKind::Binary { op: BinaryOp::And | BinaryOp::Or, .. }
            | ExprKind::Conditional { .. }
            | ExprKind::Switch(_) => {
                let when_false = self.condition(expr);
                self.state.join(&when_false);
            }
            _ => self.children(Part::Expr(expr)),
        }
    }

    /// Goes on where `expr` is true, and gives the state where it is false. For a value that is not
    /// a boolean, the two are the same.
    pub(super) fn condition(&mut self, expr: &Expr) -> State {
        match &expr.kind {
            ExprKind::Constant(Constant::Boolean(true)) => self.state.ruled_out(),
            ExprKind::Constant(Constant::Boolean(false)) => {
                let when_true = self.state.ruled_out();
                mem::replace(&mut self.state, when_true)
            }
            ExprKind::Unary { op: UnaryOp::Not, operand } => {
                let when_false = self.condition(operand);
                mem::replace(&mut self.state, when_false)
            }
            ExprKind::Binary { op: BinaryOp::And, left, right } => {
                let mut when_false = self.condition(left);
                when_false.join(&self.condition(right));
                when_false
            }
            ExprKind::Binary { op: BinaryOp::Or, left, right } => {
                let left_false = self.condition(left);
                let left_true = mem::replace(&mut self.state, left_false);
                let when_false = self.condition(right);
                self.state.join(&left_true);
                when_false
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                let second_branch = self.condition(condition);
                let mut when_false = self.condition(then);
                let then_true = mem::replace(&mut self.state, second_branch);
                when_false.join(&self.condition(otherwise));
                self.state.join(&then_true);
                when_false
            }
            ExprKind::Switch(switch) => self.switch_expression(switch, expr.span),
            _ => {
                self.expression(expr);
                self.state.clone()
            }
        }
    }

    /// Scope already keeps a binding from where its pattern may not have matched.
    pub(super) fn bind(&mut self, pattern: &Pattern) {
        match pattern {
            Pattern::Binding { local, .. } => self.define(local),
            Pattern::Record { components, .. } => {
                components.iter().for_each(|it| self.bind(&it.pattern))
            }
        }
    }
}
