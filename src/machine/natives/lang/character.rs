//! `Character`'s questions about code points.

use crate::machine::prelude::*;

/// The zero of each script's ten digits, in the Basic Multilingual Plane.
const ZEROES: [i32; 37] = [
    0x30, 0x660, 0x6F0, 0x7C0, 0x966, 0x9E6, 0xA66, 0xAE6, 0xB66, 0xBE6, 0xC66, 0xCE6, 0xD66,
    0xDE6, 0xE50, 0xED0, 0xF20, 0x1040, 0x1090, 0x17E0, 0x1810, 0x1946, 0x19D0, 0x1A80, 0x1A90,
    0x1B50, 0x1BB0, 0x1C40, 0x1C50, 0xA620, 0xA8D0, 0xA900, 0xA9D0, 0xA9F0, 0xAA50, 0xABF0, 0xFF10,
];

pub fn bind(name: &str) -> Option<Native> {
    Some(match name {
        "isDigit" => |_, a| Ok(digit(a.int(0), 10).is_some().into()),
        "isLetter" => |_, a| test(a, |it| it.is_alphabetic() && !it.is_numeric()),
        "isAlphabetic" => |_, a| test(a, char::is_alphabetic),
        "isUpperCase" => |_, a| test(a, char::is_uppercase),
        "isLowerCase" => |_, a| test(a, char::is_lowercase),
        "isSpaceChar" => |_, a| test(a, is_space),
        "isWhitespace" => |_, a| {
            test(a, |it| match it {
                '\t'..='\r' | '\x1C'..='\x1F' => true,
                '\u{A0}' | '\u{2007}' | '\u{202F}' => false,
                other => is_space(other),
            })
        },
        "toUpperCase" => |_, a| change_case(a, char::to_uppercase),
        "toLowerCase" => |_, a| change_case(a, char::to_lowercase),
        "digit" => |_, a| Ok(digit(a.int(0), a.int(1)).unwrap_or(-1).into()),
        _ => return None,
    })
}

fn test(a: &Args, holds: fn(char) -> bool) -> Outcome {
    Ok(char::from_u32(a.int(0) as u32).is_some_and(holds).into())
}

fn is_space(character: char) -> bool {
    character.is_whitespace() && !character.is_control()
}

/// A character whose other case takes several, such as `ß`, stays as it is.
fn change_case<I: ExactSizeIterator<Item = char>>(a: &Args, change: fn(char) -> I) -> Outcome {
    let changed = char::from_u32(a.int(0) as u32).map(change).filter(|it| it.len() == 1);
    Ok(changed.and_then(|mut it| it.next()).map_or(a.int(0), |it| it as i32).into())
}

pub fn digit(code_point: i32, radix: i32) -> Option<i32> {
    let within = |count| {
        move |&first: &i32| (first..first + count).contains(&code_point).then(|| code_point - first)
    };
    let letter = || [0x41, 0x61, 0xFF21, 0xFF41].iter().find_map(within(26)).map(|it| it + 10);
    let value = ZEROES.iter().find_map(within(10)).or_else(letter)?;
    ((2..=36).contains(&radix) && value < radix).then_some(value)
}
