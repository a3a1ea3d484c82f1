//! Reads a format string: `%[index$][flags][width][.precision]conversion`.

use super::Fault;
use crate::settings::Release;

/// In the order in which messages list them.
const FLAGS: &str = "-#+ 0,(<";

pub enum Piece<'a> {
    Text(&'a [u16]),
    Specifier(Specifier),
}

#[derive(Clone, Copy)]
pub enum Choice {
    None,
    Next,
    Previous,
    Numbered(i32),
}

pub struct Specifier {
    /// As messages quote it.
    pub text: String,
    /// In the format, with its `%`.
    pub length: usize,
    pub argument: Choice,
    flags: String,
    pub width: Option<usize>,
    pub precision: Option<usize>,
    /// In lower case.
    pub conversion: char,
    pub upper_case: bool,
}

/// Each piece with the offset where it starts.
pub fn parse(format: &[u16], release: Release) -> Result<Vec<(usize, Piece<'_>)>, Fault> {
    let (mut pieces, mut start) = (Vec::new(), 0);
    while start < format.len() {
        let rest = &format[start..];
        let (piece, length) = match rest.iter().position(|&unit| unit == u16::from(b'%')) {
            Some(0) => {
                let specifier = Specifier::parse(rest, release)?;
                let length = specifier.length;
                (Piece::Specifier(specifier), length)
            }
            plain => {
                let length = plain.unwrap_or(rest.len());
                (Piece::Text(&rest[..length]), length)
            }
        };
        pieces.push((start, piece));
        start += length;
    }
    Ok(pieces)
}

fn unknown(conversion: char) -> Fault {
    Fault("UnknownFormatConversion", format!("Conversion = '{conversion}'"))
}

/// The letter after `%t`, which picks a part of a date or a time.
fn time_suffix(next: Option<char>, conversion: char) -> Result<char, Fault> {
    match next.filter(char::is_ascii_alphabetic) {
        Some(letter) if "HIklMSLNpzZsQBbhAaCYyjmdeRTrDFc".contains(letter) => Ok(letter),
        Some(letter) => Err(Fault("UnknownFormatConversion", format!("Conversion = 't{letter}'"))),
        None => Err(unknown(conversion)),
    }
}

/// Cuts off the longest start of `text` whose characters are all in `set`.
fn take<'a>(text: &mut &'a str, set: &str) -> &'a str {
    let rest = text.trim_start_matches(|it| set.contains(it));
    let taken = &text[..text.len() - rest.len()];
    *text = rest;
    taken
}

fn number(digits: &str, fault: &'static str) -> Result<Option<usize>, Fault> {
    match digits.parse::<i32>() {
        Ok(number) => Ok(Some(number as usize)),
        Err(_) if digits.is_empty() => Ok(None),
        Err(_) => Err(Fault(fault, i32::MIN.to_string())),
    }
}

impl Specifier {
    /// Reads the specifier that `format` starts with.
    fn parse(format: &[u16], release: Release) -> Result<Specifier, Fault> {
        const DIGITS: &str = "0123456789";
        let character = |unit: &u16| char::from_u32((*unit).into()).unwrap_or('?');
        let after = format[1..].iter().map(character);
        let malformed = || unknown(after.clone().next().unwrap_or('%'));
        let is_conversion = |it: &char| it.is_ascii_alphabetic() || *it == '%';
        let options: String = after.clone().take_while(|it| !is_conversion(it)).collect();
        let conversion = after.clone().find(is_conversion).ok_or_else(malformed)?;

        let (index, mut rest) = options.split_once('$').unwrap_or(("", &options));
        let (flags, width) = (take(&mut rest, FLAGS), take(&mut rest, DIGITS));
        let precision = rest.strip_prefix('.').unwrap_or(rest);
        let all_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        if !all_digits(index) || !all_digits(precision) || rest == "." || options.starts_with('$') {
            return Err(malformed());
        }
        let argument = match number(index, "IllegalFormatArgumentIndex")? {
            Some(0) if release.refuses_format_index_zero() => {
                let message = "Illegal format argument index = 0".into();
                return Err(Fault("IllegalFormatArgumentIndex", message));
            }
            _ if matches!(conversion, 'n' | '%') => Choice::None,
            _ if flags.contains('<') => Choice::Previous,
            None | Some(0) => Choice::Next,
            Some(number) => Choice::Numbered(number as i32),
        };
        let percent = if release.quotes_percent_sign() { "%" } else { "" };
        let suffix: String = match conversion {
            't' | 'T' => time_suffix(after.clone().nth(options.len() + 1), conversion)?.into(),
            _ => String::new(),
        };
        let specifier = Specifier {
            text: format!("{percent}{options}{conversion}{suffix}"),
            length: options.len() + 2 + suffix.len(),
            argument,
            flags: flags.to_owned(),
            width: number(width, "IllegalFormatWidth")?,
            precision: number(precision, "IllegalFormatPrecision")?,
            conversion: conversion.to_ascii_lowercase(),
            upper_case: conversion.is_ascii_uppercase(),
        };
        specifier.check(conversion)?;
        Ok(specifier)
    }

    pub fn has(&self, flag: char) -> bool {
        self.flags.contains(flag)
    }

    fn check(&self, written: char) -> Result<(), Fault> {
        let mut flags = self.flags.char_indices();
        if let Some((_, twice)) = flags.find(|&(index, flag)| self.flags[..index].contains(flag)) {
            return Err(Fault("DuplicateFormatFlags", format!("Flags = '{twice}'")));
        }
        let (takes_precision, refused_flags) = match written {
            // Whether `#` is allowed depends on the argument.
            's' | 'S' => (true, "+ 0,("),
            'b' | 'B' | 'h' | 'H' => (true, "#+ 0,("),
            'c' | 'C' | 't' | 'T' => (false, "#+ 0,("),
            'd' => (false, "#"),
            'o' | 'x' | 'X' => (false, ","),
            'f' => (true, ""),
            'e' | 'E' => (true, ","),
            'g' | 'G' => (true, "#"),
            'a' | 'A' => (true, "(,"),
            'n' | '%' => (false, ""),
            _ => return Err(unknown(written)),
        };
        if let Some(precision) = self.precision.filter(|_| !takes_precision) {
            return Err(Fault("IllegalFormatPrecision", precision.to_string()));
        }
        if let Some(width) = self.width.filter(|_| written == 'n') {
            return Err(Fault("IllegalFormatWidth", width.to_string()));
        }
        let pads_with_zeroes = self.has('0') && !refused_flags.contains('0');
        if self.width.is_none() && (self.has('-') || pads_with_zeroes) && written != 'n' {
            return Err(Fault("MissingFormatWidth", self.text.clone()));
        }
        self.refuse_flags(refused_flags)?;
        let is_plain = matches!(written, 'n' | '%');
        if self.has('+') && self.has(' ')
            || self.has('-') && self.has('0')
            || is_plain && !self.flags.is_empty() && (self.flags != "-" || written == 'n')
        {
            let flags: String = FLAGS.chars().filter(|&flag| self.has(flag)).collect();
            return Err(Fault("IllegalFormatFlags", format!("Flags = '{flags}'")));
        }
        Ok(())
    }

    pub fn refuse_flags(&self, refused: &str) -> Result<(), Fault> {
        refused.chars().find(|&flag| self.has(flag)).map_or(Ok(()), |flag| {
            let message = format!("Conversion = {}, Flags = {flag}", self.conversion);
            Err(Fault("FormatFlagsConversionMismatch", message))
        })
    }
}
