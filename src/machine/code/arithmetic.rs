//! Lowering arithmetic, conversions and comparisons that give a value.

use std::num::NonZeroI64;

use super::lower::Lowering;
use super::op::Divisor;
use super::{Op, Slot, Source};
use crate::machine::value::Value;
use crate::program::{Arithmetic, Comparison, Element, Kind, MethodRef};

type Function = fn(Value, Value) -> Value;

impl Lowering<'_> {
    pub(super) fn arithmetic(&mut self, kind: Kind, operator: Arithmetic) {
        use Arithmetic::{Add, And, Mul};
        let (mut right, mut left) = (self.pop(), self.pop());
        if left.constant().is_some() && matches!(operator, Add | Mul | And) {
            (left, right) = (right, left);
        }
        let a = self.slot_of(left);
        let immediate = |to| with_constant(kind, operator, to, a, right.constant()?);
        // A constant without an op of its own is put in its home, and the result may go there too.
        let b = if immediate(0).is_some() { a } else { self.slot_of(right) };
        let to = self.result(kind);
        self.emit(immediate(to).unwrap_or_else(|| with_slots(kind, operator, to, a, b)));
    }

    pub(super) fn negate(&mut self, kind: Kind) {
        self.unary(kind, |to, a| match kind {
            Kind::Float => apply(to, a, |a, _| (-a.float()).into()),
            Kind::Double => apply(to, a, |a, _| (-a.double()).into()),
            Kind::Long => Op::LongMulBy { to, a, by: -1 },
            _ => Op::MulBy { to, a, by: -1 },
        });
    }

    pub(super) fn convert(&mut self, from: Kind, into: Element) {
        if (from, into) == (Kind::Int, Element::Long) {
            let source = self.pop().source;
            return self.push(Kind::Long, source);
        }
        self.unary(into.kind(), |to, a| match (from, into) {
            (Kind::Long, Element::Int) => Op::AddBy { to, a, by: 0 },
            (Kind::Int, Element::Char) => Op::AndBy { to, a, by: 0xffff },
            (Kind::Int | Kind::Long, Element::Double) => Op::ToDouble { to, a },
            _ => apply(to, a, conversion(from, into)),
        });
    }

    pub(super) fn compare(&mut self, comparison: Comparison) {
        fn order<T: PartialOrd>(a: T, b: T, unordered: i32) -> Value {
            a.partial_cmp(&b).map_or(unordered, |order| order as i32).into()
        }
        let function: Function = match comparison {
            Comparison::Long => |a, b| order(a.long(), b.long(), 0),
            Comparison::FloatL => |a, b| order(a.float(), b.float(), -1),
            Comparison::FloatG => |a, b| order(a.float(), b.float(), 1),
            Comparison::DoubleL => |a, b| order(a.double(), b.double(), -1),
            Comparison::DoubleG => |a, b| order(a.double(), b.double(), 1),
        };
        self.binary(Kind::Int, |to, a, b| Op::Apply { to, a, b, function });
    }

    /// Lowers a call of a one-instruction method as the arithmetic that it is.
    pub(super) fn intrinsic(&mut self, method: &MethodRef) -> bool {
        let Some(class) = method.class.strip_prefix("java/lang/") else { return false };
        match (class, &*method.name, &*method.descriptor) {
            // A slot holds an int with its sign extended.
            ("Integer" | "Long", "compare", _) => self.compare(Comparison::Long),
            ("Math", "min", "(II)I") => self.binary(Kind::Int, |to, a, b| Op::Min { to, a, b }),
            ("Math", "max", "(II)I") => self.binary(Kind::Int, |to, a, b| Op::Max { to, a, b }),
            ("Math", "min", "(JJ)J") => self.binary(Kind::Long, |to, a, b| Op::Min { to, a, b }),
            ("Math", "max", "(JJ)J") => self.binary(Kind::Long, |to, a, b| Op::Max { to, a, b }),
            ("Math", "sqrt", "(D)D") => {
                self.unary(Kind::Double, |to, a| apply(to, a, |a, _| a.double().sqrt().into()));
            }
            _ => return false,
        }
        true
    }

    pub(super) fn increment(&mut self, local: Slot, by: i16) {
        self.before_writing(local);
        self.emit(Op::AddBy { to: local, a: local, by: by.into() });
    }

    pub(super) fn push_constant(&mut self, kind: Kind, value: impl Into<Value>) {
        self.push(kind, Source::Constant(value.into()));
    }

    fn unary(&mut self, kind: Kind, op: impl FnOnce(Slot, Slot) -> Op) {
        let a = self.pop_slot();
        let to = self.result(kind);
        self.emit(op(to, a));
    }

    fn binary(&mut self, kind: Kind, op: impl FnOnce(Slot, Slot, Slot) -> Op) {
        let (b, a) = (self.pop_slot(), self.pop_slot());
        let to = self.result(kind);
        self.emit(op(to, a, b));
    }
}

fn apply(to: Slot, a: Slot, function: Function) -> Op {
    Op::Apply { to, a, b: a, function }
}

fn with_constant(kind: Kind, operator: Arithmetic, to: Slot, a: Slot, by: Value) -> Option<Op> {
    use Arithmetic::*;
    use Kind::{Double, Int, Long};
    let distance = by.int() as u32 % if kind == Int { 32 } else { 64 };
    Some(match (kind, operator) {
        (Int, Add) => Op::AddBy { to, a, by: by.int() },
        (Int, Sub) => Op::AddBy { to, a, by: by.int().wrapping_neg() },
        (Int, Mul) => Op::MulBy { to, a, by: by.int() },
        (Int, Div) => Op::DivBy { to, a, by: Divisor::new(by.int())? },
        (Int, Rem) => Op::RemBy { to, a, by: Divisor::new(by.int())? },
        (Int, Shl) => Op::ShlBy { to, a, by: distance },
        (Int, Ushr) => Op::UshrBy { to, a, by: distance },
        (Long, Add) => Op::LongAddBy { to, a, by: by.long() },
        (Long, Sub) => Op::LongAddBy { to, a, by: by.long().wrapping_neg() },
        (Long, Mul) => Op::LongMulBy { to, a, by: by.long() },
        (Long, Rem) => Op::LongRemBy { to, a, by: NonZeroI64::new(by.long())? },
        (Long, Shl) => Op::LongShlBy { to, a, by: distance },
        (Long, Ushr) => Op::LongUshrBy { to, a, by: distance },
        (Double, Mul) => Op::DoubleMulBy { to, a, by: by.double() },
        (_, Shr) => Op::ShrBy { to, a, by: distance },
        (_, And) => Op::AndBy { to, a, by: by.long() },
        _ => return None,
    })
}

fn with_slots(kind: Kind, operator: Arithmetic, to: Slot, a: Slot, b: Slot) -> Op {
    use Arithmetic::*;
    use Kind::{Double, Float, Long};
    let apply = |function: Function| Op::Apply { to, a, b, function };
    match (kind, operator) {
        (_, And) => Op::And { to, a, b },
        (_, Or) => Op::Or { to, a, b },
        (_, Xor) => Op::Xor { to, a, b },
        (Long, Add) => Op::LongAdd { to, a, b },
        (Long, Sub) => Op::LongSub { to, a, b },
        (Long, Mul) => Op::LongMul { to, a, b },
        (Long, Div) => Op::LongDiv { to, a, b },
        (Long, Rem) => Op::LongRem { to, a, b },
        (Long, Shl) => apply(|a, b| a.long().wrapping_shl(b.int() as u32).into()),
        (Long, Shr) => apply(|a, b| a.long().wrapping_shr(b.int() as u32).into()),
        (Long, Ushr) => apply(|a, b| Value(a.0.wrapping_shr(b.int() as u32))),
        (Double, Add) => Op::DoubleAdd { to, a, b },
        (Double, Sub) => Op::DoubleSub { to, a, b },
        (Double, Mul) => Op::DoubleMul { to, a, b },
        (Double, Div) => Op::DoubleDiv { to, a, b },
        (Double, _) => apply(|a, b| (a.double() % b.double()).into()),
        (Float, Add) => Op::FloatAdd { to, a, b },
        (Float, Sub) => Op::FloatSub { to, a, b },
        (Float, Mul) => Op::FloatMul { to, a, b },
        (Float, Div) => Op::FloatDiv { to, a, b },
        (Float, _) => apply(|a, b| (a.float() % b.float()).into()),
        (_, Add) => Op::Add { to, a, b },
        (_, Sub) => Op::Sub { to, a, b },
        (_, Mul) => Op::Mul { to, a, b },
        (_, Div) => Op::Div { to, a, b },
        (_, Rem) => Op::Rem { to, a, b },
        (_, Shl) => Op::Shl { to, a, b },
        (_, Shr) => Op::Shr { to, a, b },
        (_, Ushr) => Op::Ushr { to, a, b },
    }
}

/// Rust's casts saturate and turn NaN into zero, as Java's do.
fn conversion(from: Kind, into: Element) -> Function {
    match (from, into) {
        (Kind::Float, Element::Int) => |a, _| (a.float() as i32).into(),
        (Kind::Float, Element::Long) => |a, _| (a.float() as i64).into(),
        (Kind::Float, _) => |a, _| f64::from(a.float()).into(),
        (Kind::Double, Element::Int) => |a, _| (a.double() as i32).into(),
        (Kind::Double, Element::Long) => |a, _| (a.double() as i64).into(),
        (Kind::Double, _) => |a, _| (a.double() as f32).into(),
        (_, Element::Byte) => |a, _| (a.int() as i8).into(),
        (_, Element::Short) => |a, _| (a.int() as i16).into(),
        _ => |a, _| (a.long() as f32).into(),
    }
}
