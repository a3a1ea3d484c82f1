//! The types of conditionals and switch expressions, whose value is one of several.

use super::Checker;
use super::jumps::{fill_results, hole};
use super::open::{Context, Open};
use super::patterns::bindings;
use crate::compile::constant::Constant;
use crate::compile::typed::{Expr, ExprKind};
use crate::compile::types::{Primitive, Type};
use crate::diagnostic::Diagnostic;
use crate::syntax::tree;

pub struct Choice<'t> {
    /// The conditional or the switch, with holes for its results.
    pub expr: Expr,
    pub results: Vec<Open<'t>>,
}

impl<'t> Checker<'t> {
    pub(super) fn conditional(
        &mut self,
        syntax: &tree::Expr,
        condition: &'t tree::Expr,
        branches: [&'t tree::Expr; 2],
    ) -> Open<'t> {
        let condition = Box::new(self.condition(condition));
        let results = branches.into_iter().zip([true, false]).map(|(branch, outcome)| {
            self.in_scope(self.scope.with_locals(&bindings(&condition, outcome)), |checker| {
                checker.open(branch)
            })
        });
        let results: Vec<_> = results.collect();
        let [then, otherwise] = branches.map(|branch| Box::new(hole(branch.span)));
        let expr =
            self.node_for(syntax, ExprKind::Conditional { condition, then, otherwise }, Type::Void);
        let all = |test: fn(&Expr) -> bool| {
            results.iter().all(|it| matches!(it, Open::Closed(it) if test(it)))
        };
        let hides_box = |result: &Open| matches!(result, Open::Closed(Expr { kind: ExprKind::Call(call), .. }) if call.method.result.unboxed().is_none());
        let is_generic = self.world.release.javac().conditionals_go_by_declarations
            && results.iter().any(hides_box);
        let is_standalone = !is_generic
            && all(|it| it.ty.unboxed().is_some() || it.ty == Type::Null)
            && !all(|it| it.ty == Type::Null)
            || all(|it| it.ty.is_string() && it.constant().is_some());
        let choice = Choice { expr, results };
        if is_standalone {
            Open::Closed(self.close_choice(choice))
        } else {
            Open::Choice(Box::new(choice))
        }
    }

    pub(super) fn switch_expression(
        &mut self,
        syntax: &tree::Expr,
        switch: &'t tree::Switch,
    ) -> Open<'t> {
        let outside = std::mem::take(&mut self.body.yielded);
        let switch = Box::new(self.switch(switch, true));
        let results = std::mem::replace(&mut self.body.yielded, outside);
        if results.is_empty() {
            let diagnostic = Diagnostic::error(
                syntax.focus,
                "this switch is used as a value, but no case gives one",
            );
            return Open::Closed(
                self.fail(diagnostic.hint("give a case a value, after `->` or with `yield`")),
            );
        }
        Open::Choice(Box::new(Choice {
            expr: self.node_for(syntax, ExprKind::Switch(switch), Type::Void),
            results,
        }))
    }

    pub(super) fn close_choice(&mut self, choice: Choice<'t>) -> Expr {
        let results = choice.results.into_iter().map(|result| {
            let value = self.close(result);
            Open::Closed(self.require_value(value))
        });
        let results: Vec<_> = results.collect();
        let ty = self.common_type(&results);
        let expr = self.finish_choice(Choice { expr: choice.expr, results }, &ty);
        self.captured(expr)
    }

    fn common_type(&mut self, results: &[Open<'t>]) -> Type {
        let types = results.iter().map(|result| match result {
            Open::Closed(expr) => expr.ty.clone(),
            _ => Type::Error,
        });
        let types: Vec<_> = types.collect();
        if types.iter().all(|ty| *ty == types[0]) {
            return types[0].clone();
        }
        let primitives: Option<Vec<_>> = types.iter().map(Type::unboxed).collect();
        let common = primitives.and_then(|primitives| {
            let holds_all = |checker: &mut Self, it: Primitive| {
                let is_candidate =
                    primitives.iter().all(|other| other.widens_to(it) || *other == Primitive::Int);
                is_candidate
                    && results.iter().all(|result| {
                        checker.constrain(result, &Type::Primitive(it), Context::Assignment)
                    })
            };
            let narrowest = Primitive::ALL
                .into_iter()
                .filter(|it| primitives.contains(it))
                .find(|it| holds_all(self, *it));
            narrowest.or(primitives.iter().all(|it| it.is_numeric()).then_some(Primitive::Int))
        });
        let boxes: Vec<_> =
            types.iter().filter(|_| common.is_none()).map(|ty| self.world.boxed(ty)).collect();
        common.map_or_else(|| self.solver.least_upper_bound(&boxes), Type::Primitive)
    }

    pub(super) fn finish_choice(&mut self, choice: Choice<'t>, target: &Type) -> Expr {
        let Choice { mut expr, results } = choice;
        let ty = self.solver.solved(target);
        let values: Vec<_> = results.into_iter().map(|result| self.finish(result, &ty)).collect();
        let mut values = values.into_iter();
        match &mut expr.kind {
            ExprKind::Switch(switch) => {
                switch.cases.iter_mut().for_each(|case| fill_results(&mut case.body, &mut values))
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                [&mut **then, &mut **otherwise]
                    .into_iter()
                    .zip(values)
                    .for_each(|(hole, value)| *hole = value);
                if let (Some(outcome), Some(a), Some(b)) =
                    (condition.constant(), then.constant(), otherwise.constant())
                {
                    expr.kind = ExprKind::Constant(
                        if *outcome == Constant::Boolean(true) { a } else { b }.clone(),
                    );
                }
            }
            _ => {}
        }
        self.node(expr.kind, ty, expr.span, expr.at)
    }
}
