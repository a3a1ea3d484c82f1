//! `Math` and `StrictMath`, computed in software so that every host gives the same digits.
//!
//! `StrictMath` is defined by the algorithms that `libm` has too. For some functions of `Math`,
//! HotSpot has its own, which almost always give the correctly rounded result, as `pxfm` does.

use super::release;
use crate::machine::prelude::*;

macro_rules! unary {
    ($function:expr) => {
        |_, a| Ok($function(a.double(0)).into())
    };
}

macro_rules! binary {
    ($function:expr) => {
        |_, a| Ok($function(a.double(0), a.double(1)).into())
    };
}

macro_rules! own_where {
    ($has_its_own:ident, $own:expr, $strict:expr) => {
        |m, a| Ok(if release(m).$has_its_own() { $own } else { $strict }(a.double(0)).into())
    };
}

pub fn bind(name: &str, descriptor: &str) -> Option<Native> {
    Some(match name {
        "exp" => unary!(pxfm::f_exp),
        "log" => unary!(pxfm::f_log),
        "log10" => unary!(pxfm::f_log10),
        "pow" => binary!(|base, exponent| pow(base, exponent, pxfm::f_pow)),
        "sin" => own_where!(has_own_trigonometry, pxfm::f_sin, libm::sin),
        "cos" => own_where!(has_own_trigonometry, pxfm::f_cos, libm::cos),
        "tan" => own_where!(has_own_trigonometry, pxfm::f_tan, libm::tan),
        "cbrt" => own_where!(has_own_cbrt_and_tanh, pxfm::f_cbrt, libm::cbrt),
        "tanh" => own_where!(has_own_cbrt_and_tanh, pxfm::f_tanh, libm::tanh),
        _ => return bind_strict(name, descriptor),
    })
}

pub fn bind_strict(name: &str, descriptor: &str) -> Option<Native> {
    Some(match name {
        "sin" => unary!(libm::sin),
        "cos" => unary!(libm::cos),
        "tan" => unary!(libm::tan),
        "asin" => unary!(libm::asin),
        "acos" => unary!(libm::acos),
        "atan" => unary!(libm::atan),
        "sinh" => unary!(libm::sinh),
        "cosh" => unary!(libm::cosh),
        "tanh" => unary!(libm::tanh),
        "exp" => unary!(libm::exp),
        "expm1" => unary!(libm::expm1),
        "log" => unary!(libm::log),
        "log10" => unary!(libm::log10),
        "log1p" => unary!(libm::log1p),
        "sqrt" => unary!(f64::sqrt),
        "cbrt" => unary!(libm::cbrt),
        "ceil" => unary!(f64::ceil),
        "floor" => unary!(f64::floor),
        "rint" => unary!(f64::round_ties_even),
        "abs" => unary!(f64::abs),
        "round" => unary!(round),
        "atan2" => binary!(libm::atan2),
        "pow" => binary!(|base, exponent| pow(base, exponent, libm::pow)),
        "hypot" => binary!(libm::hypot),
        "IEEEremainder" => binary!(libm::remainder),
        "copySign" => binary!(f64::copysign),
        "min" => binary!(libm::fminimum),
        "max" => binary!(libm::fmaximum),
        "nextAfter" if descriptor.ends_with('D') => binary!(libm::nextafter),
        "nextAfter" => |_, a| Ok(next_float(a.float(0), a.double(1)).into()),
        "fma" => |_, a| Ok(libm::fma(a.double(0), a.double(1), a.double(2)).into()),
        "scalb" => |_, a| Ok(libm::scalbn(a.double(0), a.int(1)).into()),
        "addExact" => |m, a| exact(m, a.long(0).checked_add(a.long(1))),
        "subtractExact" => |m, a| exact(m, a.long(0).checked_sub(a.long(1))),
        "multiplyExact" => |m, a| exact(m, a.long(0).checked_mul(a.long(1))),
        "multiplyHigh" => {
            |_, a| Ok((((i128::from(a.long(0)) * i128::from(a.long(1))) >> 64) as i64).into())
        }
        _ => return None,
    })
}

/// Halves go up, and nothing is added that could itself be rounded.
fn round(value: f64) -> i64 {
    let floor = value.floor();
    (if value - floor >= 0.5 { floor + 1.0 } else { floor }) as i64
}

/// Unlike C, Java has no answer for 1 to an infinite or unknown power.
fn pow(base: f64, exponent: f64, in_c: fn(f64, f64) -> f64) -> f64 {
    if base.abs() == 1.0 && !exponent.is_finite() { f64::NAN } else { in_c(base, exponent) }
}

fn next_float(start: f32, direction: f64) -> f32 {
    match f64::from(start).partial_cmp(&direction) {
        Some(std::cmp::Ordering::Less) => start.next_up(),
        Some(std::cmp::Ordering::Greater) => start.next_down(),
        Some(std::cmp::Ordering::Equal) => direction as f32,
        None => f32::NAN,
    }
}

fn exact(m: &mut Machine, result: Option<i64>) -> Outcome {
    result.map(Value::from).ok_or_else(|| m.throw("java/lang/ArithmeticException", "long overflow"))
}
