//! Boolean expressions, where they decide a jump.

use super::expression::arithmetic;
use super::{Lowering, ops};
use crate::compile::constant::Constant;
use crate::compile::emit::fragment::{Choice, Predicate, Test};
use crate::compile::typed::{BinaryOp, Conversion, Expr, ExprKind, UnaryOp};
use crate::program::{Comparison, Condition, Kind, Op};

impl Lowering<'_> {
    pub(super) fn predicate(&mut self, expr: &Expr) -> Predicate {
        if !matches!(
            expr.kind,
            ExprKind::Binary { .. } | ExprKind::Conditional { .. } | ExprKind::Matches { .. }
        ) {
            return self.bare_predicate(expr);
        }
        match self.collect_bindings(|it| it.bare_predicate(expr)) {
            (bindings, predicate) if bindings.is_empty() => predicate,
            (bindings, predicate) => Predicate::holds(super::pattern::declared_in_expression(
                bindings,
                predicate.value(),
            )),
        }
    }

    fn bare_predicate(&mut self, expr: &Expr) -> Predicate {
        match &expr.kind {
            ExprKind::Constant(Constant::Boolean(value)) => Predicate::constant(*value),
            ExprKind::Unary { op: UnaryOp::Not, operand } => self.predicate(operand).negated(),
            ExprKind::Binary { op: BinaryOp::And, left, right } => {
                self.predicate(left).and(self.predicate(right))
            }
            ExprKind::Binary { op: BinaryOp::Or, left, right } => {
                Predicate::Or(Box::new(self.predicate(left)), Box::new(self.predicate(right)))
            }
            ExprKind::Binary { op, left, right } if arithmetic(*op).is_none() => {
                self.comparison(condition(*op), left, right)
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                let [condition, then, otherwise] =
                    [condition, then, otherwise].map(|part| self.predicate(part));
                Predicate::Choice(Box::new(Choice { condition, then, otherwise }))
            }
            ExprKind::Matches { operand, pattern } => self.instance_test(operand, pattern),
            ExprKind::Switch(switch) => self.switch_predicate(switch, expr),
            _ => Predicate::holds(self.value(expr)),
        }
    }

    fn comparison(&mut self, holds: Condition, left: &Expr, right: &Expr) -> Predicate {
        let operands = self.value(left);
        let is_zero = matches!(right.constant(), Some(Constant::Int(0) | Constant::Boolean(false)));
        // NaN must make the comparison false.
        let below = matches!(holds, Condition::Lt | Condition::Le);
        let compare = |comparison| (Some(Op::Compare(comparison)), Test::Zero(holds));
        let (last, test) = match ops::element(&left.ty).kind() {
            Kind::Int if is_zero => return Predicate::Test(operands, Test::Zero(holds)),
            Kind::Reference if is_null(right) => {
                return Predicate::Test(operands, Test::Null(holds == Condition::Eq));
            }
            Kind::Int => (None, Test::Ints(holds)),
            Kind::Reference => (None, Test::Same(holds == Condition::Eq)),
            Kind::Long => compare(Comparison::Long),
            Kind::Float => compare(if below { Comparison::FloatG } else { Comparison::FloatL }),
            Kind::Double => compare(if below { Comparison::DoubleG } else { Comparison::DoubleL }),
        };
        Predicate::Test(operands.then(self.value(right)).then(last), test)
    }
}

fn condition(op: BinaryOp) -> Condition {
    match op {
        BinaryOp::Equal => Condition::Eq,
        BinaryOp::Less => Condition::Lt,
        BinaryOp::LessOrEqual => Condition::Le,
        BinaryOp::Greater => Condition::Gt,
        BinaryOp::GreaterOrEqual => Condition::Ge,
        _ => Condition::Ne,
    }
}

fn is_null(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Convert { conversion: Conversion::Cast | Conversion::Identity, operand } => {
            is_null(operand)
        }
        kind => matches!(kind, ExprKind::Null),
    }
}
