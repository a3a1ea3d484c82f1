//! `String.format` and `printf`: the pass over the format, and the choice of arguments.

mod convert;
mod specifier;

use convert::Argument;
use specifier::{Choice, Piece, Specifier};

use super::chars::{Chars, STRING};
use super::decimal::Decimal;
use super::{boxes, builder, release, required, text_of, unmodelled};
use crate::machine::prelude::*;
use crate::memory::FirstUse;

const PASS: &str = "jmem/Formatting";
static POSITION: KnownField = KnownField::new(PASS, "position");
static NEXT_ARGUMENT: KnownField = KnownField::new(PASS, "nextArgument");
static LAST_ARGUMENT: KnownField = KnownField::new(PASS, "lastArgument");
static SIGNS: KnownField = KnownField::new(PASS, "signs");
static WANTED: KnownField = KnownField::new(PASS, "wanted");

/// What the Java half is told to do next.
#[derive(Clone, Copy)]
enum Need {
    Nothing,
    Text,
    Hash,
    /// To write all that the specifier stands for: a date, or a `Formattable`.
    Whole,
}

/// An `IllegalFormatException`: the start of its class's name, and its message.
struct Fault(&'static str, String);

impl Fault {
    fn throw(self, m: &mut Machine) -> Stop {
        m.throw(&format!("java/util/{}Exception", self.0), &self.1)
    }
}

/// `Formatting.advance(target, format, args, answer)`
pub fn advance(m: &mut Machine, a: &Args) -> Outcome {
    let helpful = r#"Cannot invoke "String.length()" because "s" is null"#;
    let format = required(m, a.reference(2), helpful)?;
    let format = Chars::of_string(m, format);
    let mut answer = a.reference(4);
    let start = m.get(a.this(), &POSITION).int() as usize;
    let rest = format.skip(start).read(m)?;
    let pieces = specifier::parse(&rest, release(m)).map_err(|fault| fault.throw(m))?;
    if answer.is_null() && start == 0 {
        leave_litter(m, &pieces)?;
    }
    for (offset, piece) in pieces {
        let units = match piece {
            Piece::Text(units) => units.to_vec(),
            Piece::Specifier(specifier) => {
                match convert_next(m, a, &specifier, std::mem::replace(&mut answer, Ref::NULL))? {
                    Ok(units) => units,
                    Err(need) => {
                        let done = if matches!(need, Need::Whole) { specifier.length } else { 0 };
                        m.set(a.this(), &POSITION, ((start + offset + done) as i32).into());
                        return Ok((need as i32).into());
                    }
                }
            }
        };
        builder::append_units(m, a.reference(1), &units)?;
    }
    Ok((Need::Nothing as i32).into())
}

fn leave_litter(m: &mut Machine, pieces: &[(usize, Piece)]) -> Result<(), Stop> {
    let litter = release(m).litter();
    let specifiers = pieces.iter().filter(|(_, it)| matches!(it, Piece::Specifier(_))).count();
    m.first_use(FirstUse::Format)?;
    m.garbage(litter.format)?;
    (0..specifiers).try_for_each(|_| m.garbage(litter.format_specifier))
}

/// The text for one specifier, or what the Java half has to find out first.
fn convert_next(
    m: &mut Machine,
    a: &Args,
    specifier: &Specifier,
    answer: Ref,
) -> Result<Result<Vec<u16>, Need>, Stop> {
    if specifier.conversion == 'a' && specifier.precision.is_some() {
        return Err(unmodelled(m, "`%a` with a precision"));
    }
    // A precision adds digits to a number, but can only shorten other text.
    let digits = specifier.precision.filter(|_| matches!(specifier.conversion, 'e' | 'f' | 'g'));
    let longest = (specifier.width.unwrap_or(0) + digits.unwrap_or(0)) as u64;
    m.reserve_host(8 * longest)?;
    m.charge(700 + 8 * longest);
    let object = match answer.is_null() {
        true => choose_argument(m, a, specifier)?,
        false => answer,
    };
    let string = m.known(&STRING);
    let formats_itself =
        specifier.conversion == 's' && !object.is_null() && is_formattable(m, m.class_of(object));
    let argument = match (object.is_null(), specifier.conversion) {
        (true, _) => Argument::Null,
        (false, 't') => return Ok(Err(want(m, a, object, Need::Whole))),
        (false, 's') if formats_itself => return Ok(Err(want(m, a, object, Need::Whole))),
        (false, 'h') if answer.is_null() => return Ok(Err(want(m, a, object, Need::Hash))),
        (false, 's' | 'h') if m.class_of(object) == string => {
            Argument::Text(Chars::of_string(m, object).read(m)?)
        }
        (false, 'o' | 'x') if !answer.is_null() => big_bits(m, answer)?,
        (false, _) if !answer.is_null() => big_number(m, answer)?,
        (false, conversion) => match boxes::unbox(m, object) {
            (Element::Reference, _) if goes_by_its_text(m, object, conversion) => {
                return Ok(Err(want(m, a, object, Need::Text)));
            }
            (kind, value) => Argument::Other(kind, value),
        },
    };
    if specifier.conversion == 's' {
        specifier.refuse_flags("#").map_err(|fault| fault.throw(m))?;
    }
    match convert::convert(specifier, argument, release(m)) {
        Some(Ok(units)) => Ok(Ok(localised(m, a, specifier, units)?)),
        Some(Err(fault)) => Err(fault.throw(m)),
        None => {
            let class = m.class(m.class_of(object)).binary_name();
            let message = format!("{} != {class}", specifier.conversion);
            Err(Fault("IllegalFormatConversion", message).throw(m))
        }
    }
}

/// Puts in the locale's decimal and grouping separators, where they aren't those of English.
fn localised(
    m: &mut Machine,
    a: &Args,
    specifier: &Specifier,
    mut units: Vec<u16>,
) -> Result<Vec<u16>, Stop> {
    let signs = m.get(a.this(), &SIGNS).reference();
    if !signs.is_null() && matches!(specifier.conversion, 'd' | 'e' | 'f' | 'g') {
        let signs = Chars::of_string(m, signs).read(m)?;
        for unit in &mut units {
            let place = b".,".iter().position(|&sign| u16::from(sign) == *unit);
            *unit = place.and_then(|it| signs.get(it).copied()).unwrap_or(*unit);
        }
    }
    Ok(units)
}

/// Goes by names, so that no other argument has the interface loaded.
fn is_formattable(m: &mut Machine, class: ClassId) -> bool {
    if m.class(class).is_library() || m.class(class).is_array() {
        return &*m.class(class).name == "java/util/Formattable";
    }
    let mut parents = m.class(class).superclass.into_iter().chain(m.interfaces(class));
    parents.any(|it| is_formattable(m, it))
}

fn goes_by_its_text(m: &Machine, object: Ref, conversion: char) -> bool {
    matches!(
        (conversion, &*m.class(m.class_of(object)).name),
        ('s', _)
            | ('d' | 'o' | 'x', "java/math/BigInteger")
            | ('e' | 'f' | 'g', "java/math/BigDecimal")
    )
}

fn big_number(m: &mut Machine, text: Ref) -> Result<Argument, Stop> {
    let text = text_of(m, text)?;
    let magnitude = Decimal::parse(text.trim_start_matches('-'));
    let zeroes = magnitude.exponent().max(0) as u64;
    m.reserve_host(8 * zeroes)?;
    m.charge(8 * zeroes);
    Ok(Argument::Big { negative: text.starts_with('-'), magnitude })
}

fn big_bits(m: &mut Machine, text: Ref) -> Result<Argument, Stop> {
    let text = text_of(m, text)?;
    m.charge((text.len() as u64).pow(2) / 64);
    let limbs = convert::limbs_of(text.trim_start_matches('-'));
    Ok(Argument::Bits { negative: text.starts_with('-'), limbs })
}

fn want(m: &mut Machine, a: &Args, object: Ref, need: Need) -> Need {
    m.set(a.this(), &WANTED, object.into());
    need
}

fn choose_argument(m: &mut Machine, a: &Args, specifier: &Specifier) -> Result<Ref, Stop> {
    let index = match specifier.argument {
        Choice::None => return Ok(Ref::NULL),
        Choice::Previous => m.get(a.this(), &LAST_ARGUMENT).int(),
        Choice::Numbered(number) => number - 1,
        Choice::Next => {
            let next = m.get(a.this(), &NEXT_ARGUMENT).int();
            m.set(a.this(), &NEXT_ARGUMENT, (next + 1).into());
            next
        }
    };
    m.set(a.this(), &LAST_ARGUMENT, index.into());
    let arguments = a.reference(3);
    let found =
        if arguments.is_null() { Some(Ref::NULL) } else { m.memory.load_ref(arguments, index) };
    found.ok_or_else(|| {
        Fault("MissingFormatArgument", format!("Format specifier '{}'", specifier.text)).throw(m)
    })
}
