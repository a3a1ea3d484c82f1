//! Parsing, printing and the bits of numbers.

use std::str::FromStr;

use smallvec::SmallVec;

use super::chars::Chars;
use super::{character, decimal, release, required, unmodelled};
use crate::machine::prelude::*;

const MALFORMED: &str = "java/lang/NumberFormatException";

pub fn bind(name: &str, descriptor: &str) -> Option<Native> {
    Some(match (name, descriptor.as_bytes()[1]) {
        ("parseByte", _) => |m, a| parse_small(m, a, i8::MAX.into()),
        ("parseShort", _) => |m, a| parse_small(m, a, i16::MAX.into()),
        ("parseInt", _) => |m, a| Ok(parse_signed(m, a, i32::MAX.into())?.into()),
        ("parseLong", _) => |m, a| Ok(parse_signed(m, a, i64::MAX)?.into()),
        ("parseUnsignedInt", _) => |m, a| Ok((parse_unsigned(m, a, 32)? as i32).into()),
        ("parseUnsignedLong", _) => |m, a| Ok((parse_unsigned(m, a, 64)? as i64).into()),
        ("parseFloat", _) => |m, a| Ok(parse_real::<f32>(m, a.reference(0))?.into()),
        ("parseDouble", _) => |m, a| Ok(parse_real::<f64>(m, a.reference(0))?.into()),
        ("toString", _) => |m, a| {
            let units = digits(a.long(0).unsigned_abs(), a.long(0) < 0, a.int(1));
            Ok(m.new_string(&units)?.into())
        },
        ("toUnsignedString", _) => {
            |m, a| Ok(m.new_string(&digits(a.long(0) as u64, false, a.int(1)))?.into())
        }
        ("toHexString", b'F') => |m, a| to_string(m, &decimal::hex_text(a.float(0).into(), -126)),
        ("toHexString", _) => |m, a| to_string(m, &decimal::hex_text(a.double(0), -1022)),
        ("divideUnsigned", _) => |m, a| match (a.long(0) as u64).checked_div(a.long(1) as u64) {
            Some(quotient) => Ok((quotient as i64).into()),
            None => Err(m.throw("java/lang/ArithmeticException", "/ by zero")),
        },
        ("bitCount", b'I') => |_, a| count(a.int(0).count_ones()),
        ("bitCount", _) => |_, a| count(a.long(0).count_ones()),
        ("numberOfLeadingZeros", b'I') => |_, a| count(a.int(0).leading_zeros()),
        ("numberOfLeadingZeros", _) => |_, a| count(a.long(0).leading_zeros()),
        ("numberOfTrailingZeros", b'I') => |_, a| count(a.int(0).trailing_zeros()),
        ("numberOfTrailingZeros", _) => |_, a| count(a.long(0).trailing_zeros()),
        ("reverse", b'I') => |_, a| Ok(a.int(0).reverse_bits().into()),
        ("reverse", _) => |_, a| Ok(a.long(0).reverse_bits().into()),
        ("reverseBytes", b'I') => |_, a| Ok(a.int(0).swap_bytes().into()),
        ("reverseBytes", _) => |_, a| Ok(a.long(0).swap_bytes().into()),
        (
            "floatToRawIntBits" | "intBitsToFloat" | "doubleToRawLongBits" | "longBitsToDouble",
            _,
        ) => |_, a| Ok(a.value(0)),
        ("compare", b'F') => |_, a| compare(a.float(0).into(), a.float(1).into()),
        ("compare", _) => |_, a| compare(a.double(0), a.double(1)),
        _ => return None,
    })
}

fn count(bits: u32) -> Outcome {
    Ok((bits as i32).into())
}

fn compare(x: f64, y: f64) -> Outcome {
    let order =
        if x.is_nan() || y.is_nan() { x.is_nan().cmp(&y.is_nan()) } else { x.total_cmp(&y) };
    Ok((order as i32).into())
}

pub type Digits = SmallVec<[u16; 24]>;

#[inline]
fn digits(mut magnitude: u64, negative: bool, radix: i32) -> Digits {
    let radix = if (2..=36).contains(&radix) { radix as u64 } else { 10 };
    let mut units = Digits::new();
    while magnitude > 0 || units.is_empty() {
        units.push(b"0123456789abcdefghijklmnopqrstuvwxyz"[(magnitude % radix) as usize].into());
        magnitude /= radix;
    }
    if negative {
        units.push(b'-'.into());
    }
    units.reverse();
    units
}

pub fn whole_units(value: i64) -> Digits {
    itoa::Buffer::new().format(value).bytes().map(u16::from).collect()
}

pub fn whole_to_string(m: &mut Machine, value: i64) -> Outcome {
    if value == i64::from(i32::MIN) || value == i64::MIN {
        return to_string(m, &value.to_string());
    }
    Ok(m.new_string(&whole_units(value))?.into())
}

/// Finding the digits that older releases print for a very large or small number is slow.
pub fn charge_for_digits(m: &mut Machine, text: &str) {
    let is_slow = text.contains('E') && !release(m).prints_shortest_decimals();
    m.charge(if is_slow { 10_000 } else { 20 * text.len() as u64 });
}

pub fn to_string(m: &mut Machine, text: &str) -> Outcome {
    charge_for_digits(m, text);
    Ok(if release(m).pools_number(text) { m.literal(text)? } else { m.new_text(text)? }.into())
}

/// The value of an optional sign and digits, unless it is malformed or beyond every Java type.
fn parse_whole(m: &mut Machine, a: &Args) -> Result<Option<i128>, Stop> {
    let (text, radix) = (a.reference(0), a.int(1));
    let fault = match radix {
        _ if text.is_null() && release(m).explains_number_format() => {
            Some("Cannot parse null string".to_owned())
        }
        _ if text.is_null() => Some("null".to_owned()),
        ..2 => Some(format!("radix {radix} less than Character.MIN_RADIX")),
        37.. => Some(format!("radix {radix} greater than Character.MAX_RADIX")),
        _ => None,
    };
    if let Some(message) = fault {
        return Err(m.throw(MALFORMED, &message));
    }
    let chars = Chars::of_string(m, text);
    m.charge(chars.len as u64);
    let first = if chars.len > 0 { chars.at(m, 0) } else { 0 };
    let negative = first == u16::from(b'-');
    let digits = chars.skip(usize::from(negative || first == u16::from(b'+')));
    let magnitude = digits.fold(m, (digits.len > 0).then_some(0u64), |value, unit| {
        let digit = character::digit(unit.into(), radix)?;
        value?.checked_mul(radix as u64)?.checked_add(digit as u64)
    });
    Ok(magnitude.map(|it| if negative { -i128::from(it) } else { it.into() }))
}

fn bad_input(m: &mut Machine, a: &Args) -> Stop {
    let mut message = format!("For input string: \"{}\"", m.text(a.reference(0)));
    if a.int(1) != 10 && release(m).explains_number_format() {
        message += &format!(" under radix {}", a.int(1));
    }
    m.throw(MALFORMED, &message)
}

fn parse_signed(m: &mut Machine, a: &Args, max: i64) -> Result<i64, Stop> {
    let value = parse_whole(m, a)?.and_then(|value| i64::try_from(value).ok());
    value.filter(|value| (-max - 1..=max).contains(value)).ok_or_else(|| bad_input(m, a))
}

fn parse_small(m: &mut Machine, a: &Args, max: i64) -> Outcome {
    let value = parse_signed(m, a, i32::MAX.into())?;
    if (-max - 1..=max).contains(&value) {
        return Ok(value.into());
    }
    let (text, radix) = (m.text(a.reference(0)), a.int(1));
    Err(m.throw(MALFORMED, format!("Value out of range. Value:\"{text}\" Radix:{radix}")))
}

fn parse_unsigned(m: &mut Machine, a: &Args, bits: u32) -> Result<u64, Stop> {
    let value = parse_whole(m, a)?;
    let text = m.text(a.reference(0));
    let is_numeral = !text.is_empty() && text.chars().all(|it| it.is_digit(a.int(1) as u32));
    let message = match value {
        _ if text.starts_with('-') => {
            format!("Illegal leading minus sign on unsigned string {text}.")
        }
        Some(value) if value >> bits == 0 => return Ok(value as u64),
        Some(_) => format!("String value {text} exceeds range of unsigned int."),
        None if bits == 64 && is_numeral => {
            format!("String value {text} exceeds range of unsigned long.")
        }
        None => return Err(bad_input(m, a)),
    };
    Err(m.throw(MALFORMED, &message))
}

fn parse_real<T: FromStr>(m: &mut Machine, string: Ref) -> Result<T, Stop> {
    let untrimmed = release(m).quotes_untrimmed_number();
    let method = if untrimmed { "length" } else { "trim" };
    required(m, string, &format!(r#"Cannot invoke "String.{method}()" because "in" is null"#))?;
    let given = super::text_of(m, string)?;
    let text = given.trim_matches(|it| it <= ' ');
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    if matches!(unsigned.get(..2), Some("0x" | "0X")) && text.contains(['p', 'P']) {
        return Err(unmodelled(m, "parsing a hexadecimal floating-point number"));
    }
    let numeric = unsigned.starts_with(|it: char| it.is_ascii_digit() || it == '.');
    let bare = text.strip_suffix(['f', 'F', 'd', 'D']).filter(|_| numeric).unwrap_or(text);
    if let Some(value) =
        bare.parse().ok().filter(|_| numeric || matches!(unsigned, "NaN" | "Infinity"))
    {
        return Ok(value);
    }
    let leading = unsigned.chars().take_while(|&it| it.is_ascii_digit() || it == '.');
    let message = if text.is_empty() {
        "empty String".to_owned()
    } else if leading.filter(|&it| it == '.').count() > 1 {
        "multiple points".to_owned()
    } else {
        format!("For input string: \"{}\"", if untrimmed { &given } else { text })
    };
    Err(m.throw(MALFORMED, &message))
}
