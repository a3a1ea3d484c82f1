//! `java.math.Words`: the arithmetic on the magnitudes of `BigInteger`s.

use num_bigint::BigUint;

use crate::machine::prelude::*;

/// What fetching the operands and storing the result cost, in instructions.
const CALL_WORK: u64 = 60;
const WORD_WORK: u64 = 2;

pub fn bind(name: &str) -> Option<Native> {
    Some(match name {
        "add" => |m, a| combine(m, a, |_, _| 0, |a, b| Some(a + b)),
        "subtract" => |m, a| combine(m, a, |_, _| 0, |a, b| (a >= b).then(|| a - b)),
        "multiply" => |m, a| combine(m, a, product_work, |a, b| Some(a * b)),
        "quotient" => |m, a| combine(m, a, division_work, |a, b| (b.bits() > 0).then(|| a / b)),
        "remainder" => |m, a| combine(m, a, division_work, |a, b| (b.bits() > 0).then(|| a % b)),
        "shifted" => |m, a| {
            let (number, distance) = (read(m, a.reference(0))?, a.int(1));
            m.reserve_host(u64::try_from(distance / 8).unwrap_or(0))?;
            let places = distance.unsigned_abs();
            store(m, if distance < 0 { number >> places } else { number << places })
        },
        "text" => |m, a| {
            let number = read(m, a.reference(0))?;
            let length = word_count(&number);
            m.charge_ahead(CALL_WORK + 20 * length + division_work(2 * length, length))?;
            Ok(m.new_text(&number.to_str_radix(a.int(1) as u32))?.into())
        },
        _ => return None,
    })
}

/// Long factors are split, which takes fewer steps than the method learnt at school.
fn product_work(a: u64, b: u64) -> u64 {
    let (short, long) = (a.min(b), a.max(b));
    long * (short / 2).min(5 * short.isqrt())
}

fn division_work(dividend: u64, divisor: u64) -> u64 {
    dividend.saturating_sub(divisor) * (4 + divisor / 2)
}

/// `work` estimates from the operands' lengths what it takes beyond passing over them.
fn combine(
    m: &mut Machine,
    a: &Args,
    work: fn(u64, u64) -> u64,
    operation: fn(BigUint, BigUint) -> Option<BigUint>,
) -> Outcome {
    let (left, right) = (read(m, a.reference(0))?, read(m, a.reference(1))?);
    m.charge_ahead(work(word_count(&left), word_count(&right)))?;
    let result = operation(left, right);
    let result =
        result.ok_or_else(|| m.refuse("a `BigInteger` whose words have been overwritten"))?;
    store(m, result)
}

fn word_count(number: &BigUint) -> u64 {
    number.bits().div_ceil(32)
}

fn read(m: &mut Machine, array: Ref) -> Result<BigUint, Stop> {
    m.non_null(array)?;
    let mut words: Vec<u32> = m.memory.read(array, 0..m.memory.length(array) as usize);
    m.charge(WORD_WORK * words.len() as u64);
    words.reverse();
    Ok(BigUint::new(words))
}

fn store(m: &mut Machine, number: BigUint) -> Outcome {
    let mut words = number.to_u32_digits();
    m.charge(CALL_WORK + WORD_WORK * words.len() as u64);
    words.reverse();
    let array = m.new_array(Element::Int, words.len() as i32)?;
    m.memory.write(array, 0, &words);
    Ok(array.into())
}
