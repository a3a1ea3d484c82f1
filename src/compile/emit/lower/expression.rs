//! Expressions, for their value or for their effect.

use super::assignment::Keep;
use super::capture::Capture;
use super::{Lowering, ops};
use crate::compile::constant::Constant;
use crate::compile::emit::fragment::{Fragment, Node, join};
use crate::compile::typed::{BinaryOp, Conversion, Expr, ExprKind, FieldAccess, UnaryOp};
use crate::compile::types::{Primitive, Type};
use crate::program::{Arithmetic, Invoke, Kind, Op};

pub fn arithmetic(op: BinaryOp) -> Option<Arithmetic> {
    Some(match op {
        BinaryOp::Add => Arithmetic::Add,
        BinaryOp::Subtract => Arithmetic::Sub,
        BinaryOp::Multiply => Arithmetic::Mul,
        BinaryOp::Divide => Arithmetic::Div,
        BinaryOp::Remainder => Arithmetic::Rem,
        BinaryOp::ShiftLeft => Arithmetic::Shl,
        BinaryOp::ShiftRight => Arithmetic::Shr,
        BinaryOp::UnsignedShiftRight => Arithmetic::Ushr,
        BinaryOp::BitAnd => Arithmetic::And,
        BinaryOp::BitOr => Arithmetic::Or,
        BinaryOp::BitXor => Arithmetic::Xor,
        _ => return None,
    })
}

impl Lowering<'_> {
    pub(super) fn value(&mut self, expr: &Expr) -> Fragment {
        match expr.kind {
            ExprKind::Binary { .. }
            | ExprKind::Concat(_)
            | ExprKind::Conditional { .. }
            | ExprKind::Matches { .. } => self.binding_value(|it| it.bare_value(expr)),
            _ => self.bare_value(expr),
        }
    }

    pub(super) fn values(&mut self, exprs: &[Expr]) -> Fragment {
        exprs.iter().map(|expr| self.value(expr)).collect()
    }

    pub(super) fn effect(&mut self, expr: &Expr) -> Fragment {
        match self.assignment(expr, Keep::Nothing) {
            Some(code) => code,
            None => self.value(expr).then(ops::discard(&expr.ty)),
        }
    }

    fn bare_value(&mut self, expr: &Expr) -> Fragment {
        match &expr.kind {
            ExprKind::Constant(constant) => Op::Push(constant.into()).into(),
            ExprKind::Null | ExprKind::Error => Op::Null.into(),
            ExprKind::ClassLiteral(ty) => class_literal(ty).into(),
            ExprKind::Local(local) => match &local.constant {
                Some(constant) => Op::Push(constant.into()).into(),
                None => self.fetch(&Capture::Local(local.clone())),
            },
            ExprKind::This => self.load_this(),
            ExprKind::Outer(class) => self.fetch(&Capture::Instance(class.clone())),
            ExprKind::Fetched => std::mem::take(&mut self.frame.fetched),
            ExprKind::Field(access) => self.field(expr, access),
            ExprKind::Index { .. } => self.read(expr),
            ExprKind::ArrayLength(array) => self.value(array).then(Op::ArrayLength),
            ExprKind::ArrayClone(array) => {
                let class = ops::class_name(&array.ty);
                let clone = ops::call(Invoke::Virtual, &class, "clone", "()Ljava/lang/Object;");
                join![self.value(array), self.at_call(expr.at), clone]
            }
            ExprKind::Call(call) => self.call(call, expr.at),
            ExprKind::New(new) => self.instantiate(new),
            ExprKind::NewArray { lengths } => self.values(lengths).then(new_array(expr, lengths)),
            ExprKind::ArrayLiteral(elements) => {
                let values = elements.iter().map(|element| self.value(element)).collect();
                ops::array_of(expr.ty.erasure().element().unwrap_or(&Type::Null), values)
            }
            ExprKind::Unary { op: UnaryOp::Not, .. } | ExprKind::Matches { .. } => {
                self.predicate(expr).value()
            }
            ExprKind::Unary { op, operand } => self.unary(expr, *op, operand),
            ExprKind::Binary { op, left, right } => self.binary(expr, *op, left, right),
            ExprKind::Concat(parts) => self.concat(parts),
            ExprKind::Assign { .. }
            | ExprKind::CompoundAssign { .. }
            | ExprKind::ConcatAssign { .. }
            | ExprKind::Increment { .. } => self.assignment(expr, Keep::New).unwrap_or_default(),
            ExprKind::Conditional { condition, then, otherwise } => {
                self.conditional(condition, [then, otherwise], expr.ty.primitive())
            }
            ExprKind::Convert { conversion, operand } => self.convert(expr, *conversion, operand),
            ExprKind::InstanceOf { operand, test } => {
                self.value(operand).then(Op::InstanceOf(ops::class_name(test)))
            }
            ExprKind::Switch(switch) => self.switch(switch, expr.span, Some(&expr.ty)),
            ExprKind::Lambda(lambda) => self.lambda(lambda, expr.span),
            ExprKind::MethodRef(reference) => self.method_reference(reference),
        }
    }

    fn field(&mut self, expr: &Expr, access: &FieldAccess) -> Fragment {
        let Some(constant) = access.field.constant() else { return self.read(expr) };
        let receiver = access.receiver.as_ref().map(|receiver| {
            let is_static = access.field.is_static();
            let drop = if is_static { Op::Pop.into() } else { self.consuming_null_check() };
            self.value(receiver).then(drop)
        });
        join![receiver, Op::Push((&constant).into())]
    }

    fn unary(&mut self, expr: &Expr, op: UnaryOp, operand: &Expr) -> Fragment {
        let primitive = expr.ty.primitive().unwrap_or(Primitive::Int);
        let kind = ops::primitive_element(primitive).kind();
        let apply = match op {
            UnaryOp::Negate => Op::Negate(kind).into(),
            _ => join![ops::number(-1, primitive), Op::Arithmetic(kind, Arithmetic::Xor)],
        };
        join![self.value(operand), apply]
    }

    fn binary(&mut self, expr: &Expr, op: BinaryOp, left: &Expr, right: &Expr) -> Fragment {
        let Some(operator) = arithmetic(op) else {
            return match (op, left.constant()) {
                (BinaryOp::And, Some(Constant::Boolean(true)))
                | (BinaryOp::Or, Some(Constant::Boolean(false))) => self.value(right),
                _ => self.predicate(expr).value(),
            };
        };
        let apply = Op::Arithmetic(ops::kind(&expr.ty).unwrap_or(Kind::Int), operator);
        let left = self.value(left);
        left.then(self.right_operand(operator, right)).then(apply)
    }

    /// The distance of a shift is always an int.
    pub(super) fn right_operand(&mut self, operator: Arithmetic, operand: &Expr) -> Fragment {
        match operator {
            Arithmetic::Shl | Arithmetic::Shr | Arithmetic::Ushr => {
                self.value_as(operand, Primitive::Int)
            }
            _ => self.value(operand),
        }
    }

    fn conditional(
        &mut self,
        condition: &Expr,
        branches: [&Expr; 2],
        to: Option<Primitive>,
    ) -> Fragment {
        let at = Node::At(condition.at);
        let condition = self.predicate(condition);
        let [then, otherwise] = branches.map(|branch| {
            let value = match to {
                Some(to) => self.value_as(branch, to),
                None => self.value(branch),
            };
            join![Node::At(branch.at), value]
        });
        join![at, condition.choose(then, otherwise)]
    }

    fn convert(&mut self, expr: &Expr, conversion: Conversion, operand: &Expr) -> Fragment {
        let last = match (conversion, operand.ty.primitive(), expr.ty.primitive()) {
            (Conversion::Primitive, _, Some(to)) => return self.value_as(operand, to),
            (Conversion::Box, Some(from), _) => join![self.at_call(expr.at), ops::boxing(from)],
            (Conversion::Unbox, _, Some(to)) => join![self.at_call(expr.at), ops::unboxing(to)],
            _ if expr.ty.element().is_some() && expr.span != operand.span => {
                self.array_cast(&operand.erased_type(), &expr.ty.erasure())
            }
            (Conversion::Cast, ..) if *ops::class_name(&expr.ty) != *ops::OBJECT => {
                Op::CheckCast(ops::class_name(&expr.ty)).into()
            }
            _ => Fragment::default(),
        };
        self.value(operand).then(last)
    }

    /// javac keeps a written cast to an array type even where it can't fail.
    fn array_cast(&self, from: &Type, to: &Type) -> Fragment {
        let check = Op::CheckCast(ops::class_name(to));
        match self.javac.repeats_array_casts {
            true => join![ops::cast(from, to), check],
            false => (from != to).then_some(check).into(),
        }
    }

    /// Pushes a primitive, converted. Like javac it converts each branch of a `?:` straight to the
    /// type that is wanted, unless that stands in parentheses.
    fn value_as(&mut self, expr: &Expr, to: Primitive) -> Fragment {
        match &expr.kind {
            ExprKind::Constant(constant) => Op::Push((&constant.cast(to)).into()).into(),
            ExprKind::Conditional { condition, then, otherwise }
                if expr.span.start == condition.span.start || condition.constant().is_some() =>
            {
                self.binding_value(|it| it.conditional(condition, [then, otherwise], Some(to)))
            }
            ExprKind::Convert { conversion: Conversion::Primitive, operand }
                if expr.span == operand.span =>
            {
                self.value_as(operand, to)
            }
            _ => self.value(expr).then(expr.ty.primitive().map(|from| ops::convert(from, to))),
        }
    }
}

fn class_literal(ty: &Type) -> Op {
    let holder = match ty {
        Type::Primitive(primitive) => primitive.box_name(),
        Type::Void => "java/lang/Void",
        _ => return ops::class_literal(&ops::class_name(ty)),
    };
    Op::GetStatic(ops::field(holder, "TYPE", "Ljava/lang/Class;"))
}

fn new_array(expr: &Expr, lengths: &[Expr]) -> Op {
    match expr.ty.element() {
        Some(component) if lengths.len() == 1 => ops::new_array(component),
        _ => Op::NewMultiArray(ops::class_name(&expr.ty), lengths.len() as u8),
    }
}
