//! Unary and binary operators, and assignments.

use super::Checker;
use super::conversions::{has_type, wrap};
use super::patterns::bindings;
use crate::compile::constant::Constant;
use crate::compile::typed::{BinaryOp, Conversion, Expr, ExprKind, UnaryOp};
use crate::compile::types::{Primitive, Type};
use crate::diagnostic::Diagnostic;
use crate::syntax::tree::{self, BinaryOp as Operator};

/// A class file holds no longer string.
const LONGEST_CONSTANT: usize = u16::MAX as usize;

impl<'t> Checker<'t> {
    pub(super) fn unary(
        &mut self,
        syntax: &tree::Expr,
        op: tree::UnaryOp,
        operand: &'t tree::Expr,
    ) -> Expr {
        let operand = self.value(operand);
        let primitive = operand.ty.unboxed().filter(|it| match op {
            tree::UnaryOp::Plus | tree::UnaryOp::Minus => it.is_numeric(),
            tree::UnaryOp::Complement => it.is_integral(),
            tree::UnaryOp::Not => !it.is_numeric(),
        });
        let Some(primitive) = primitive else {
            return self.bad_operand(syntax, op.symbol(), &operand);
        };
        let ty = Type::Primitive(promoted(primitive));
        let operand = self.coerce(operand, &ty);
        let op = match op {
            tree::UnaryOp::Plus if operand.constant().is_some() => {
                return self.node_for(syntax, operand.kind, ty);
            }
            tree::UnaryOp::Plus => {
                return self.node_for(
                    syntax,
                    wrap(Conversion::Identity, operand, ty.clone()).kind,
                    ty,
                );
            }
            tree::UnaryOp::Minus => UnaryOp::Negate,
            tree::UnaryOp::Complement => UnaryOp::Complement,
            tree::UnaryOp::Not => UnaryOp::Not,
        };
        let kind = match operand.constant().and_then(|it| it.unary(op)) {
            Some(folded) => ExprKind::Constant(folded),
            None => ExprKind::Unary { op, operand: Box::new(operand) },
        };
        self.node_for(syntax, kind, ty)
    }

    fn bad_operand(&self, syntax: &tree::Expr, symbol: &str, operand: &Expr) -> Expr {
        if operand.ty.is_error() {
            return self.wrong(syntax.span);
        }
        let message = format!("`{symbol}` cannot be applied to `{}`", operand.ty);
        self.fail(
            Diagnostic::error(syntax.focus, message)
                .hint(format!("`{symbol}` takes {}", operands_of(symbol)))
                .related(operand.span, has_type(&operand.ty)),
        )
    }

    pub(super) fn binary(
        &mut self,
        syntax: &tree::Expr,
        operator: Operator,
        left: &'t tree::Expr,
        right: &'t tree::Expr,
    ) -> Expr {
        let left = self.value(left);
        let right = match operator {
            Operator::And | Operator::Or => {
                let scope = self.scope.with_locals(&bindings(&left, operator == Operator::And));
                let right = self.in_scope(scope, |checker| checker.value(right));
                self.forbid_rival_bindings(&left, &right, operator == Operator::Or);
                right
            }
            _ => self.value(right),
        };
        if operator == Operator::Add && (left.ty.is_string() || right.ty.is_string()) {
            return self.concatenation(syntax, left, right);
        }
        let op = operation(operator);
        let (left, right) = match operand_types(op, &left.ty, &right.ty) {
            Some([a, b]) => {
                (self.coerce(left, &Type::Primitive(a)), self.coerce(right, &Type::Primitive(b)))
            }
            None if compares_references(op, &left.ty, &right.ty) => (left, right),
            None => return self.bad_operands(syntax, operator, left, right),
        };
        let ty = if is_comparison(op) { Type::BOOLEAN } else { left.ty.clone() };
        let kind = match left.constant().zip(right.constant()).and_then(|(a, b)| a.binary(op, b)) {
            Some(folded) => ExprKind::Constant(folded),
            None => ExprKind::Binary { op, left: Box::new(left), right: Box::new(right) },
        };
        self.node_for(syntax, kind, ty)
    }

    fn bad_operands(
        &self,
        syntax: &tree::Expr,
        operator: Operator,
        left: Expr,
        right: Expr,
    ) -> Expr {
        let (a, b) = (&left.ty, &right.ty);
        let is_equality = matches!(operator, Operator::Eq | Operator::Ne);
        if !a.has_errors() && !b.has_errors() {
            let message = if is_equality {
                format!("`{a}` and `{b}` can never be equal, so they cannot be compared")
            } else {
                format!("`{}` cannot be applied to `{a}` and `{b}`", operator.symbol())
            };
            let diagnostic = Diagnostic::error(syntax.focus, message)
                .hint(format!("`{}` takes {}", operator.symbol(), operands_of(operator.symbol())))
                .related(left.span, has_type(a))
                .related(right.span, has_type(b));
            let is_ordering = !is_equality && is_comparison(operation(operator));
            self.report(match a.erasure().class() {
                Some(class) if is_ordering && class.inherits("java/lang/Comparable") => diagnostic
                    .hint(format!("order objects with `a.compareTo(b) {} 0`", operator.symbol())),
                _ => diagnostic,
            });
        }
        // Pattern variables on either side stay in scope, so that their uses cause no reports.
        let kind = ExprKind::Binary {
            op: operation(operator),
            left: Box::new(left),
            right: Box::new(right),
        };
        let keeps_bindings = matches!(operator, Operator::And | Operator::Or);
        self.node_for(syntax, if keeps_bindings { kind } else { ExprKind::Error }, Type::Error)
    }

    /// Where either side alone can give `outcome`, they may not both bind one name.
    fn forbid_rival_bindings(&mut self, left: &Expr, right: &Expr, outcome: bool) {
        let earlier = bindings(left, outcome);
        for second in bindings(right, outcome) {
            if let Some(first) = earlier.iter().find(|first| first.name == second.name) {
                let message = format!("the variable `{}` is already declared", second.name);
                let diagnostic = Diagnostic::error(second.span, message)
                    .related(first.span, "first declared here");
                self.report(diagnostic.hint("give it another name"));
            }
        }
    }

    fn concatenation(&mut self, syntax: &tree::Expr, left: Expr, right: Expr) -> Expr {
        let kind = if let (Some(a), Some(b)) = (left.constant(), right.constant()) {
            let text =
                [a.text(&left.ty, self.world.release), b.text(&right.ty, self.world.release)]
                    .concat();
            if text.len() > LONGEST_CONSTANT {
                let message =
                    format!("this constant string is longer than {LONGEST_CONSTANT} characters");
                return self.fail(
                    Diagnostic::error(syntax.focus, message)
                        .hint("build it at run time, with `concat` or `repeat`"),
                );
            }
            ExprKind::Constant(Constant::String(text.into()))
        } else {
            let mut parts = self.string_parts(left);
            parts.append(&mut self.string_parts(right));
            ExprKind::Concat(parts)
        };
        self.node_for(syntax, kind, self.world.string())
    }

    fn string_parts(&mut self, operand: Expr) -> Vec<Expr> {
        match operand.kind {
            ExprKind::Concat(parts) => parts,
            ExprKind::ArrayClone(_) => vec![Expr { ty: self.world.object(), ..operand }],
            _ if operand.ty.is_string() => vec![self.exact(operand)],
            _ => vec![Expr { ty: operand.erased_type(), ..operand }],
        }
    }

    pub(super) fn assignment(
        &mut self,
        syntax: &tree::Expr,
        target: &'t tree::Expr,
        value: &'t tree::Expr,
    ) -> Expr {
        let target = self.variable(target, true);
        let value = Box::new(self.expr_stored_as(value, &target.ty, &target.erased_type()));
        let ty = target.ty.clone();
        self.captured(self.node_for(
            syntax,
            ExprKind::Assign { target: Box::new(target), value },
            ty,
        ))
    }

    pub(super) fn compound_assignment(
        &mut self,
        syntax: &tree::Expr,
        operator: Operator,
        target: &'t tree::Expr,
        value: &'t tree::Expr,
    ) -> Expr {
        let (target, value) = (self.variable(target, false), self.value(value));
        let (op, ty) = (operation(operator), target.ty.clone());
        let string = self.world.string();
        if op == BinaryOp::Add
            && (ty.is_string() || (value.ty.is_string() && self.solver.is_subtype(&string, &ty)))
        {
            let parts = self.string_parts(value);
            return self.node_for(
                syntax,
                ExprKind::ConcatAssign { target: Box::new(target), parts },
                ty,
            );
        }
        let Some([operand, right]) = operand_types(op, &ty, &value.ty) else {
            return self.bad_operands(syntax, operator, target, value);
        };
        if !self.solver.is_castable(&Type::Primitive(operand), &ty) {
            let message = format!(
                "the result has type `{}`, which is not boxed to `{ty}`",
                operand.keyword()
            );
            return self.fail(
                Diagnostic::error(self.blame_expr(&value), message)
                    .hint("write the assignment out, with a cast"),
            );
        }
        let (target, value) =
            (Box::new(target), Box::new(self.coerce(value, &Type::Primitive(right))));
        self.node_for(syntax, ExprKind::CompoundAssign { op, operand, target, value }, ty)
    }

    pub(super) fn step(
        &mut self,
        syntax: &tree::Expr,
        increment: bool,
        prefix: bool,
        target: &'t tree::Expr,
    ) -> Expr {
        let target = self.variable(target, false);
        if !target.ty.unboxed().is_some_and(Primitive::is_numeric) {
            return self.bad_operand(syntax, if increment { "++" } else { "--" }, &target);
        }
        let (ty, delta) = (target.ty.clone(), if increment { 1 } else { -1 });
        self.node_for(syntax, ExprKind::Increment { target: Box::new(target), delta, prefix }, ty)
    }
}

fn promoted(primitive: Primitive) -> Primitive {
    if primitive.is_numeric() { primitive.promoted_with(Primitive::Int) } else { primitive }
}

pub fn is_comparison(op: BinaryOp) -> bool {
    use BinaryOp::*;
    matches!(op, Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual)
}

/// The primitive types that the operands are converted to, if the operator takes them as such.
fn operand_types(op: BinaryOp, left: &Type, right: &Type) -> Option<[Primitive; 2]> {
    use BinaryOp::*;
    let (a, b) = (left.unboxed()?, right.unboxed()?);
    let (integers, numbers) =
        (a.is_integral() && b.is_integral(), a.is_numeric() && b.is_numeric());
    let truths = !a.is_numeric() && !b.is_numeric();
    let applies = match op {
        ShiftLeft | ShiftRight | UnsignedShiftRight => {
            return integers.then(|| [promoted(a), promoted(b)]);
        }
        And | Or => truths,
        BitAnd | BitOr | BitXor => truths || integers,
        Equal | NotEqual => (truths || numbers) && !(left.is_reference() && right.is_reference()),
        _ => numbers,
    };
    applies.then(|| [if truths { a } else { a.promoted_with(b) }; 2])
}

fn compares_references(op: BinaryOp, left: &Type, right: &Type) -> bool {
    matches!(op, BinaryOp::Equal | BinaryOp::NotEqual)
        && left.is_reference()
        && right.is_reference()
        && left.may_overlap(right)
}

pub fn operation(operator: Operator) -> BinaryOp {
    match operator {
        Operator::Add => BinaryOp::Add,
        Operator::Sub => BinaryOp::Subtract,
        Operator::Mul => BinaryOp::Multiply,
        Operator::Div => BinaryOp::Divide,
        Operator::Rem => BinaryOp::Remainder,
        Operator::Shl => BinaryOp::ShiftLeft,
        Operator::Shr => BinaryOp::ShiftRight,
        Operator::Ushr => BinaryOp::UnsignedShiftRight,
        Operator::Lt => BinaryOp::Less,
        Operator::Le => BinaryOp::LessOrEqual,
        Operator::Gt => BinaryOp::Greater,
        Operator::Ge => BinaryOp::GreaterOrEqual,
        Operator::Eq => BinaryOp::Equal,
        Operator::Ne => BinaryOp::NotEqual,
        Operator::BitAnd => BinaryOp::BitAnd,
        Operator::BitXor => BinaryOp::BitXor,
        Operator::BitOr => BinaryOp::BitOr,
        Operator::And => BinaryOp::And,
        Operator::Or => BinaryOp::Or,
    }
}

/// What an operator applies to, for messages.
fn operands_of(symbol: &str) -> &'static str {
    match symbol {
        "!" | "&&" | "||" => "`boolean` values",
        "&" | "|" | "^" => "two integers or two `boolean` values",
        "~" | "<<" | ">>" | ">>>" => "integers",
        "==" | "!=" => "two numbers, two `boolean` values, or objects of related types",
        "+" => "numbers, or joins anything to a `String`",
        _ => "numbers",
    }
}
