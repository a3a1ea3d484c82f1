//! `Character`'s questions about code points.

use std::sync::LazyLock;

use regex_syntax::hir::{Class, ClassUnicode, HirKind};

use crate::machine::prelude::*;

static DIGITS: LazyLock<Set> = LazyLock::new(|| Set::of(r"\p{Nd}"));
static LETTERS: LazyLock<Set> = LazyLock::new(|| Set::of(r"\p{L}"));
static IDENTIFIER_STARTS: LazyLock<Set> = LazyLock::new(|| Set::of(r"\p{L}\p{Nl}\p{Sc}\p{Pc}"));
static EMOJI: LazyLock<Set> = LazyLock::new(|| Set::of(r"\p{Emoji}"));
static DRAWN_AS_EMOJI: LazyLock<Set> = LazyLock::new(|| Set::of(r"\p{Emoji_Presentation}"));
static IDEOGRAPHS: LazyLock<Set> = LazyLock::new(|| Set::of(r"\p{Ideographic}"));
/// What may follow in an identifier, besides what may start one.
static IDENTIFIER_EXTRAS: LazyLock<Set> =
    LazyLock::new(|| Set::of(r"\p{Nd}\p{Mc}\p{Mn}\p{Cf}\x00-\x08\x0E-\x1B\x7F-\x9F"));

/// Unicode's general categories, in the order of `Character`'s constants from 1. Java skips 17, and
/// 19 is for surrogates, which are no `char`s here.
const CATEGORIES: &str =
    "Lu Ll Lt Lm Lo Mn Me Mc Nd Nl No Zs Zl Zp Cc Cf - Co - Pd Ps Pe Pc Po Sm Sc Sk So Pi Pf";
static TYPES: LazyLock<Vec<(Set, i32)>> = LazyLock::new(|| {
    let named = CATEGORIES.split(' ').zip(1..).filter(|&(name, _)| name != "-");
    // A class of one character would be parsed as a literal, so each gets an unassigned one too.
    named.map(|(name, number)| (Set::of(&format!(r"\p{{{name}}}\x{{FFFF}}")), number)).collect()
});

/// Characters chosen by Unicode's general categories, which the standard library doesn't tell.
struct Set(ClassUnicode);

impl Set {
    fn of(members: &str) -> Set {
        match regex_syntax::parse(&format!("[{members}]")).map(|it| it.into_kind()) {
            Ok(HirKind::Class(Class::Unicode(class))) => Set(class),
            _ => unreachable!("`{members}` is the inside of a class"),
        }
    }

    /// How far the character is into its unbroken run of members, if it is one.
    fn place_in_run(&self, character: char) -> Option<u32> {
        let runs = self.0.ranges();
        let run = runs.get(runs.partition_point(|run| run.end() < character))?;
        u32::from(character).checked_sub(run.start().into())
    }

    fn has(&self, character: char) -> bool {
        self.place_in_run(character).is_some()
    }
}

pub fn bind(name: &str) -> Option<Native> {
    Some(match name {
        "isDigit" => |_, a| Ok(digit(a.int(0), 10).is_some().into()),
        "isLetter" => {
            |_, a| test(a, |it| it.is_ascii_alphabetic() || !it.is_ascii() && LETTERS.has(it))
        }
        "isJavaIdentifierStart" => |_, a| test(a, |it| IDENTIFIER_STARTS.has(it)),
        "isJavaIdentifierPart" => {
            |_, a| test(a, |it| IDENTIFIER_STARTS.has(it) || IDENTIFIER_EXTRAS.has(it))
        }
        "isEmoji" => |_, a| test(a, |it| EMOJI.has(it)),
        "isEmojiPresentation" => |_, a| test(a, |it| DRAWN_AS_EMOJI.has(it)),
        "isIdeographic" => |_, a| test(a, |it| IDEOGRAPHS.has(it)),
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
        "toUpperCase" => |_, a| change_case(a, upper_case),
        "toLowerCase" => |_, a| change_case(a, lower_case),
        "getType" => |_, a| Ok(category(a.int(0)).into()),
        "digit" => |_, a| Ok(digit(a.int(0), a.int(1)).unwrap_or(-1).into()),
        _ => return None,
    })
}

fn test(a: &Args, holds: fn(char) -> bool) -> Outcome {
    Ok(char::from_u32(a.int(0) as u32).is_some_and(holds).into())
}

fn category(code_point: i32) -> i32 {
    const UNASSIGNED: i32 = 0;
    const SURROGATE: i32 = 19;
    match char::from_u32(code_point as u32) {
        None if (0xD800..0xE000).contains(&code_point) => SURROGATE,
        None | Some('\u{FFFF}') => UNASSIGNED,
        Some(it) => TYPES.iter().find(|(set, _)| set.has(it)).map_or(UNASSIGNED, |found| found.1),
    }
}

fn is_space(character: char) -> bool {
    character.is_whitespace() && !character.is_control()
}

fn change_case(a: &Args, change: fn(char) -> u32) -> Outcome {
    Ok(char::from_u32(a.int(0) as u32).map_or(a.int(0), |it| change(it) as i32).into())
}

/// Only `İ` takes two characters in lower case, and the second is its dot.
fn lower_case(character: char) -> u32 {
    character.to_lowercase().next().unwrap_or(character).into()
}

/// A character whose upper case takes several, such as `ß`, stays as it is, except for the Greek
/// vowels with an iota below that have a title case.
fn upper_case(character: char) -> u32 {
    let (code, mut upper) = (u32::from(character), character.to_uppercase());
    match (code, upper.next(), upper.next()) {
        (_, Some(single), None) => single.into(),
        (0x1F80..=0x1F87 | 0x1F90..=0x1F97 | 0x1FA0..=0x1FA7, ..) => code + 8,
        (0x1FB3 | 0x1FC3 | 0x1FF3, ..) => code + 9,
        _ => code,
    }
}

pub fn digit(code_point: i32, radix: i32) -> Option<i32> {
    let value = match char::from_u32(code_point as u32)? {
        ascii if ascii.is_ascii() => ascii.to_digit(36)?,
        wide @ 'Ａ'..='Ｚ' => wide as u32 - 'Ａ' as u32 + 10,
        wide @ 'ａ'..='ｚ' => wide as u32 - 'ａ' as u32 + 10,
        // Each script has its ten digits in a row, from zero up.
        other => DIGITS.place_in_run(other)? % 10,
    } as i32;
    ((2..=36).contains(&radix) && value < radix).then_some(value)
}
