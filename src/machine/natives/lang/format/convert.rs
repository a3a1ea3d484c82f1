//! The text of one argument under one specifier.

use super::super::chars::{map_text, units_of};
use super::super::decimal::{self, Decimal};
use super::Fault;
use super::specifier::Specifier;
use crate::machine::prelude::Value;
use crate::program::Element;
use crate::settings::Release;

/// A whole number of octal digits, and of hexadecimal ones.
const LIMB_BITS: u32 = 24;

pub enum Argument {
    Null,
    Text(Vec<u16>),
    /// A `BigInteger` or a `BigDecimal`.
    Big {
        negative: bool,
        magnitude: Decimal,
    },
    /// A `BigInteger` for `%o` or `%x`.
    Bits {
        negative: bool,
        limbs: Vec<u64>,
    },
    /// What a box holds, or an object of another class.
    Other(Element, Value),
}

/// `None` if the conversion doesn't apply to the argument's class.
pub fn convert(
    specifier: &Specifier,
    argument: Argument,
    release: Release,
) -> Option<Result<Vec<u16>, Fault>> {
    use Element::{Boolean, Byte, Char, Double, Float, Int, Long, Short};
    let cut = |mut units: Vec<u16>| {
        units.truncate(specifier.precision.unwrap_or(usize::MAX));
        Ok(units)
    };
    let units = match (specifier.conversion, argument) {
        ('n', _) => Ok(utf16("\n")),
        ('%', _) => Ok(utf16("%")),
        ('b', Argument::Null) => cut(utf16("false")),
        ('b', Argument::Other(Boolean, value)) => cut(utf16(&value.boolean().to_string())),
        ('b', _) => cut(utf16("true")),
        (_, Argument::Null) => cut(utf16("null")),
        (_, Argument::Text(units)) => cut(units),
        (_, Argument::Big { negative, magnitude }) => {
            let digits = in_decimal(specifier, &magnitude);
            Ok(utf16(&zero_padded(specifier, signs(specifier, negative), &digits)))
        }
        (_, Argument::Bits { negative, limbs }) => {
            Ok(utf16(&big_whole(specifier, negative, &limbs)))
        }
        ('s', Argument::Other(kind, value)) => cut(box_text(kind, value, release)),
        ('c', Argument::Other(Char | Byte | Short | Int, value)) => units_of(value.int())
            .ok_or_else(|| {
                Fault("IllegalFormatCodePoint", format!("Code point = {:#x}", value.int()))
            }),
        ('d' | 'o' | 'x', Argument::Other(kind @ (Byte | Short | Int | Long), value)) => {
            whole(specifier, kind, value.long()).map(|text| utf16(&text))
        }
        ('e' | 'f' | 'g' | 'a', Argument::Other(kind @ (Float | Double), value)) => {
            let value = if kind == Float { value.float().into() } else { value.double() };
            Ok(utf16(&real(specifier, value, release)))
        }
        _ => return None,
    };
    Some(units.map(|units| justified(specifier, units)))
}

fn utf16(text: &str) -> Vec<u16> {
    text.encode_utf16().collect()
}

fn box_text(kind: Element, value: Value, release: Release) -> Vec<u16> {
    utf16(&match kind {
        Element::Char => return vec![value.char()],
        Element::Boolean => value.boolean().to_string(),
        Element::Float => decimal::float_text(value.float(), release),
        Element::Double => decimal::double_text(value.double(), release),
        _ => value.long().to_string(),
    })
}

fn justified(specifier: &Specifier, mut units: Vec<u16>) -> Vec<u16> {
    if specifier.upper_case {
        units = map_text(&units, str::to_uppercase);
    }
    let missing = specifier.width.unwrap_or(0).saturating_sub(units.len());
    let at = if specifier.has('-') { units.len() } else { 0 };
    units.splice(at..at, std::iter::repeat_n(u16::from(b' '), missing));
    units
}

fn whole(specifier: &Specifier, kind: Element, value: i64) -> Result<String, Fault> {
    if specifier.conversion == 'd' {
        let digits = grouped(specifier, &value.unsigned_abs().to_string());
        return Ok(zero_padded(specifier, signs(specifier, value < 0), &digits));
    }
    specifier.refuse_flags("( +")?;
    let bits = match kind {
        Element::Byte => u64::from(value as u8),
        Element::Short => u64::from(value as u16),
        Element::Int => u64::from(value as u32),
        _ => value as u64,
    };
    let digits =
        if specifier.conversion == 'o' { format!("{bits:o}") } else { format!("{bits:x}") };
    Ok(zero_padded(specifier, (radix_prefix(specifier), ""), &digits))
}

fn radix_prefix(specifier: &Specifier) -> &'static str {
    match specifier.conversion {
        _ if !specifier.has('#') => "",
        'o' => "0",
        _ => "0x",
    }
}

/// The number with these decimal digits in pieces of `LIMB_BITS`, the least significant first.
pub fn limbs_of(digits: &str) -> Vec<u64> {
    let mut limbs = Vec::new();
    // Seven digits are less than a limb, so one more limb takes the last carry.
    for group in digits.as_bytes().chunks(7) {
        let scale = 10u64.pow(group.len() as u32);
        let mut carry = group.iter().fold(0, |sum, digit| 10 * sum + u64::from(digit - b'0'));
        for limb in &mut limbs {
            carry += *limb * scale;
            (*limb, carry) = (carry % (1 << LIMB_BITS), carry >> LIMB_BITS);
        }
        limbs.extend((carry > 0).then_some(carry));
    }
    limbs
}

/// Unlike a primitive, a `BigInteger` keeps its sign in octal and hexadecimal.
fn big_whole(specifier: &Specifier, negative: bool, limbs: &[u64]) -> String {
    let text = |limb| match specifier.conversion {
        'o' => format!("{limb:08o}"),
        _ => format!("{limb:06x}"),
    };
    let digits: String = limbs.iter().rev().map(text).collect();
    let digits = if limbs.is_empty() { "0" } else { digits.trim_start_matches('0') };
    let (sign, after) = signs(specifier, negative);
    zero_padded(specifier, (&format!("{sign}{}", radix_prefix(specifier)), after), digits)
}

fn real(specifier: &Specifier, value: f64, release: Release) -> String {
    let (before, after) = signs(specifier, value.is_sign_negative());
    if !value.is_finite() {
        return if value.is_nan() { "NaN".into() } else { format!("{before}Infinity{after}") };
    }
    if specifier.conversion != 'a' {
        let magnitude = in_decimal(specifier, &Decimal::of_double(value, release));
        return zero_padded(specifier, (before, after), &magnitude);
    }
    let text = decimal::hex_text(value.abs(), -1022);
    let (prefix, magnitude) = text.split_at("0x".len());
    if release.pads_hex_float_with_sign() {
        zero_padded(specifier, (&format!("{before}{prefix}"), ""), magnitude)
    } else {
        before.to_owned() + &zero_padded(specifier, (prefix, ""), magnitude)
    }
}

fn in_decimal(specifier: &Specifier, decimal: &Decimal) -> String {
    let precision = specifier.precision.unwrap_or(6) as i64;
    match specifier.conversion {
        'd' => fixed(specifier, decimal, 0),
        'e' => scientific(specifier, decimal, precision),
        'f' => fixed(specifier, decimal, precision),
        _ => {
            let digits = precision.max(1);
            match decimal.rounded(digits).exponent() {
                exponent if (-4..digits).contains(&exponent) => {
                    fixed(specifier, decimal, digits - exponent - 1)
                }
                _ => scientific(specifier, decimal, digits - 1),
            }
        }
    }
}

fn fixed(specifier: &Specifier, decimal: &Decimal, places: i64) -> String {
    let (whole, fraction) = decimal.fixed(places);
    format!("{}{}{fraction}", grouped(specifier, &whole), point(specifier, places))
}

fn scientific(specifier: &Specifier, decimal: &Decimal, places: i64) -> String {
    let (first, rest, exponent) = decimal.scientific(places);
    format!("{first}{}{rest}e{exponent:+03}", point(specifier, places))
}

fn point(specifier: &Specifier, places: i64) -> &'static str {
    if places > 0 || specifier.has('#') { "." } else { "" }
}

fn grouped(specifier: &Specifier, digits: &str) -> String {
    let mut text = String::new();
    for (index, digit) in digits.char_indices() {
        if specifier.has(',') && index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// What stands before and after a number's magnitude.
fn signs(specifier: &Specifier, negative: bool) -> (&'static str, &'static str) {
    match negative {
        true if specifier.has('(') => ("(", ")"),
        true => ("-", ""),
        false if specifier.has('+') => ("+", ""),
        false if specifier.has(' ') => (" ", ""),
        false => ("", ""),
    }
}

fn zero_padded(specifier: &Specifier, (before, after): (&str, &str), magnitude: &str) -> String {
    let width = specifier.width.filter(|_| specifier.has('0')).unwrap_or(0);
    let zeroes = "0".repeat(width.saturating_sub(before.len() + magnitude.len() + after.len()));
    format!("{before}{zeroes}{magnitude}{after}")
}
