//! Compile-time constants, and Java's arithmetic on them.

use std::rc::Rc;

use super::typed::{BinaryOp, UnaryOp};
use super::types::{Primitive, Type};
use crate::program::{self, decimal};
use crate::settings::Release;

/// The value of a constant expression. `byte`, `short` and `char` values are `Int`s.
#[derive(Debug, Clone, PartialEq)]
pub enum Constant {
    Boolean(bool),
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    /// UTF-16 code units, since a literal may hold half of a surrogate pair.
    String(Rc<[u16]>),
}

impl From<&Constant> for program::Constant {
    fn from(constant: &Constant) -> program::Constant {
        match constant {
            Constant::Boolean(value) => program::Constant::Int((*value).into()),
            Constant::Int(value) => program::Constant::Int(*value),
            Constant::Long(value) => program::Constant::Long(*value),
            Constant::Float(value) => program::Constant::Float(*value),
            Constant::Double(value) => program::Constant::Double(*value),
            Constant::String(units) => program::Constant::String(units.clone()),
        }
    }
}

impl Constant {
    pub fn string(text: &str) -> Constant {
        Constant::String(text.encode_utf16().collect())
    }

    /// The value after a cast to a primitive type that it can be cast to.
    pub fn cast(&self, to: Primitive) -> Constant {
        macro_rules! convert {
            ($value:expr) => {
                match to {
                    Primitive::Byte => Constant::Int(($value as i32 as i8).into()),
                    Primitive::Short => Constant::Int(($value as i32 as i16).into()),
                    Primitive::Char => Constant::Int(($value as i32 as u16).into()),
                    Primitive::Int | Primitive::Boolean => Constant::Int($value as i32),
                    Primitive::Long => Constant::Long($value as i64),
                    Primitive::Float => Constant::Float($value as f32),
                    Primitive::Double => Constant::Double($value as f64),
                }
            };
        }
        match *self {
            Constant::Int(value) => convert!(value),
            Constant::Long(value) => convert!(value),
            Constant::Float(value) => convert!(value),
            Constant::Double(value) => convert!(value),
            Constant::Boolean(_) | Constant::String(_) => self.clone(),
        }
    }

    pub(super) fn unary(&self, op: UnaryOp) -> Option<Constant> {
        Some(match (op, self) {
            (UnaryOp::Not, Constant::Boolean(value)) => Constant::Boolean(!value),
            (UnaryOp::Complement, Constant::Int(value)) => Constant::Int(!value),
            (UnaryOp::Complement, Constant::Long(value)) => Constant::Long(!value),
            (UnaryOp::Negate, Constant::Int(value)) => Constant::Int(value.wrapping_neg()),
            (UnaryOp::Negate, Constant::Long(value)) => Constant::Long(value.wrapping_neg()),
            (UnaryOp::Negate, Constant::Float(value)) => Constant::Float(-value),
            (UnaryOp::Negate, Constant::Double(value)) => Constant::Double(-value),
            _ => return None,
        })
    }

    /// Applies an operator to promoted operands. A division by zero is left for run time.
    pub(super) fn binary(&self, op: BinaryOp, right: &Constant) -> Option<Constant> {
        macro_rules! integer {
            ($variant:ident, $unsigned:ty, $a:expr, $b:expr) => {
                Constant::$variant(match op {
                    BinaryOp::Add => $a.wrapping_add($b),
                    BinaryOp::Subtract => $a.wrapping_sub($b),
                    BinaryOp::Multiply => $a.wrapping_mul($b),
                    BinaryOp::Divide if $b != 0 => $a.wrapping_div($b),
                    BinaryOp::Remainder if $b != 0 => $a.wrapping_rem($b),
                    BinaryOp::ShiftLeft => $a.wrapping_shl($b as u32),
                    BinaryOp::ShiftRight => $a.wrapping_shr($b as u32),
                    BinaryOp::UnsignedShiftRight => ($a as $unsigned).wrapping_shr($b as u32) as _,
                    BinaryOp::BitAnd => $a & $b,
                    BinaryOp::BitOr => $a | $b,
                    BinaryOp::BitXor => $a ^ $b,
                    _ => return compare(op, $a, $b),
                })
            };
        }
        macro_rules! floating {
            ($variant:ident, $a:expr, $b:expr) => {
                Constant::$variant(match op {
                    BinaryOp::Add => $a + $b,
                    BinaryOp::Subtract => $a - $b,
                    BinaryOp::Multiply => $a * $b,
                    BinaryOp::Divide => $a / $b,
                    BinaryOp::Remainder => $a % $b,
                    _ => return compare(op, $a, $b),
                })
            };
        }
        Some(match (self, right) {
            (&Constant::Int(a), &Constant::Int(b)) => integer!(Int, u32, a, b),
            (&Constant::Int(a), &Constant::Long(b)) => integer!(Int, u32, a, b as i32),
            (&Constant::Long(a), &Constant::Int(b)) => integer!(Long, u64, a, i64::from(b)),
            (&Constant::Long(a), &Constant::Long(b)) => integer!(Long, u64, a, b),
            (&Constant::Float(a), &Constant::Float(b)) => floating!(Float, a, b),
            (&Constant::Double(a), &Constant::Double(b)) => floating!(Double, a, b),
            (&Constant::Boolean(a), &Constant::Boolean(b)) => Constant::Boolean(match op {
                BinaryOp::And | BinaryOp::BitAnd => a && b,
                BinaryOp::Or | BinaryOp::BitOr => a || b,
                BinaryOp::BitXor => a != b,
                _ => return compare(op, a, b),
            }),
            (Constant::String(a), Constant::String(b)) => return compare(op, a, b),
            _ => return None,
        })
    }

    /// What concatenation makes of a constant of type `ty`, in UTF-16.
    pub fn text(&self, ty: &Type, release: Release) -> Vec<u16> {
        let text = match self {
            Constant::String(units) => return units.to_vec(),
            Constant::Int(unit) if ty.primitive() == Some(Primitive::Char) => {
                return vec![*unit as u16];
            }
            Constant::Boolean(value) => value.to_string(),
            Constant::Int(value) => value.to_string(),
            Constant::Long(value) => value.to_string(),
            Constant::Float(value) => decimal::float_text(*value, release),
            Constant::Double(value) => decimal::double_text(*value, release),
        };
        text.encode_utf16().collect()
    }
}

fn compare<T: PartialOrd>(op: BinaryOp, a: T, b: T) -> Option<Constant> {
    Some(Constant::Boolean(match op {
        BinaryOp::Equal => a == b,
        BinaryOp::NotEqual => a != b,
        BinaryOp::Less => a < b,
        BinaryOp::LessOrEqual => a <= b,
        BinaryOp::Greater => a > b,
        BinaryOp::GreaterOrEqual => a >= b,
        _ => return None,
    }))
}
