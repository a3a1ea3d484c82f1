//! The values of numbers.

use super::Builder;
use crate::syntax::nodes::Node;
use crate::syntax::tree::Literal;

/// What is wrong with a number, and what to try.
type Fault = (&'static str, &'static str);

const MALFORMED: Fault = (
    "is not a number",
    "a name can't start with a digit; numbers look like `10`, `10L`, `0xff`, `1.5f` and `1e6`",
);

impl Builder {
    /// `negative` is only for a decimal integer.
    pub(super) fn number(&mut self, node: Node, negative: bool) -> Literal {
        value(node.text(), negative).unwrap_or_else(|(fault, hint)| {
            self.error(node.span(), format!("`{:.40}` {fault}", node.text()), hint);
            Literal::Int(0)
        })
    }
}

fn value(text: &str, negative: bool) -> Result<Literal, Fault> {
    let text = text.to_ascii_lowercase();
    let (radix, body) = match text.split_at_checked(2) {
        Some(("0x", body)) => (16, body),
        Some(("0b", body)) => (2, body),
        _ => (10, &*text),
    };
    let is_digit = |c: char| c.is_digit(radix.max(10));
    let runs: Vec<&str> = body.split('_').filter(|run| !run.is_empty()).collect();
    let between_digits =
        runs.windows(2).all(|it| it[0].ends_with(is_digit) && it[1].starts_with(is_digit));
    if !between_digits || body.starts_with('_') || body.ends_with('_') {
        return Err(("has a misplaced `_`", "an underscore may only stand between digits"));
    }
    let body = runs.concat();
    match radix {
        16 if body.contains('p') => float(&body, hexadecimal_f32, hexadecimal_f64, "p"),
        10 if body.contains(['.', 'e', 'f', 'd']) => {
            float(&body, |it| it.parse().ok(), |it| it.parse().ok(), "e")
        }
        10 if body.starts_with('0') => integer(&body, 8, false),
        _ => integer(&body, radix, negative),
    }
}

fn integer(text: &str, radix: u32, negative: bool) -> Result<Literal, Fault> {
    let (digits, bits) = text.strip_suffix('l').map_or((text, 32), |digits| (digits, 64));
    if digits.is_empty() || !digits.chars().all(|c| c.is_digit(radix)) {
        return Err(match radix {
            8 if digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                ("is not an octal number", "a leading `0` means base 8; delete it")
            }
            _ => MALFORMED,
        });
    }
    // Other bases may set the sign bit.
    let limit = if radix == 10 { (1 << (bits - 1)) + u128::from(negative) } else { 1 << bits };
    let magnitude = u128::from_str_radix(digits, radix).ok().filter(|&it| it < limit);
    match (magnitude.map(|it| if negative { it.wrapping_neg() } else { it }), bits) {
        (Some(value), 32) => Ok(Literal::Int(value as i32)),
        (Some(value), _) => Ok(Literal::Long(value as i64)),
        (None, 32) => Err(("is too large for an `int`", "add `L` to make it a `long`")),
        (None, _) => {
            Err(("is too large for a `long`", "add `.0` in place of `L` to make it a `double`"))
        }
    }
}

fn float(
    text: &str,
    parse_f32: fn(&str) -> Option<f32>,
    parse_f64: fn(&str) -> Option<f64>,
    exponent_mark: &str,
) -> Result<Literal, Fault> {
    let (literal, value) = match text.strip_suffix('f') {
        Some(digits) => parse_f32(digits).map(|it| (Literal::Float(it), f64::from(it))),
        None => {
            parse_f64(text.strip_suffix('d').unwrap_or(text)).map(|it| (Literal::Double(it), it))
        }
    }
    .ok_or(MALFORMED)?;
    let mantissa = text.split(exponent_mark).next().unwrap_or(text);
    let mantissa =
        if exponent_mark == "e" { mantissa.trim_end_matches(['f', 'd']) } else { mantissa };
    if value.is_infinite() {
        Err(("is too large for its type", "a `float` reaches 3.4e38, and a `double` 1.7e308"))
    } else if value == 0.0 && mantissa.contains(|c| c != '0' && c != '.') {
        Err(("is too small for its type", "it would round to zero; write `0` if that is meant"))
    } else {
        Ok(literal)
    }
}

fn hexadecimal_f32(text: &str) -> Option<f32> {
    hexadecimal(text, f32::MANTISSA_DIGITS, f32::MIN_EXP).map(|value| value as f32)
}

fn hexadecimal_f64(text: &str) -> Option<f64> {
    hexadecimal(text, f64::MANTISSA_DIGITS, f64::MIN_EXP)
}

/// `1.8p3` is 1.5 × 2³. It is rounded only once, to a type of this precision and least exponent.
fn hexadecimal(text: &str, precision: u32, least_exponent: i32) -> Option<f64> {
    let (mantissa, exponent) = text.split_once('p')?;
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let mut scale = i64::from(exponent.parse::<i32>().ok()?) - 4 * fraction.len() as i64;
    let mut bits: Option<u128> = None;
    for digit in whole.chars().chain(fraction.chars()) {
        let (digit, bits) = (u128::from(digit.to_digit(16)?), bits.get_or_insert(0));
        if *bits >> 64 == 0 {
            *bits = *bits << 4 | digit;
        } else {
            // So far down, a digit can only break a tie.
            *bits |= u128::from(digit != 0);
            scale += 4;
        }
    }
    let bits = bits?;
    let length = i64::from(u128::BITS - bits.leading_zeros());
    let excess = length.max(i64::from(least_exponent) - scale) - i64::from(precision);
    let dropped = excess.clamp(0, 100);
    let (kept, twice_rest) = (bits >> dropped, (bits % (1 << dropped)) * 2);
    let rounds_up = twice_rest + kept % 2 > 1 << dropped;
    let scale = (scale + dropped).clamp(i32::MIN.into(), i32::MAX.into()) as i32;
    Some(libm::scalbn((kept + u128::from(rounds_up)) as f64, scale))
}
