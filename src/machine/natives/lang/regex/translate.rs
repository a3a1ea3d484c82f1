//! Rewrites a Java pattern for `fancy_regex`, whose dialect differs in details: in Java `\d`, `\w`
//! and `\s` are ASCII, so is ignoring case, there are more line ends, and `$` also matches before a
//! last one.

use regex_syntax::hir::{ClassUnicode, ClassUnicodeRange};

use crate::settings::Release;

const UNIX_LINES: i32 = 0x01;
const CASE_INSENSITIVE: i32 = 0x02;
const COMMENTS: i32 = 0x04;
const MULTILINE: i32 = 0x08;
const LITERAL: i32 = 0x10;
const DOTALL: i32 = 0x20;
const UNICODE_CASE: i32 = 0x40;
const CANON_EQ: i32 = 0x80;
const UNICODE_CHARACTER_CLASS: i32 = 0x100;

const INLINE_FLAGS: [(char, i32); 8] = [
    ('d', UNIX_LINES),
    ('i', CASE_INSENSITIVE),
    ('x', COMMENTS),
    ('m', MULTILINE),
    ('s', DOTALL),
    ('u', UNICODE_CASE),
    ('c', CANON_EQ),
    ('U', UNICODE_CHARACTER_CLASS | UNICODE_CASE),
];

/// Java takes these for cases of one letter, though Unicode's folding doesn't.
const EVERY_I: [char; 4] = ['I', 'i', 'İ', 'ı'];
const METACHARACTERS: &str = ".$|()[{^?*+\\";

/// The constructs that depend on what ends a line.
struct Lines {
    dot: &'static str,
    start: &'static str,
    end: &'static str,
    last_end: &'static str,
}

/// Nothing matches between a `\r` and its `\n`, which the engine's `R` flag knows too.
const ANY_LINES: Lines = Lines {
    dot: r"[^\n\r\x{85}\x{2028}\x{2029}]",
    start: r"(?:(?<=(?Rm:^)|[\x{85}\x{2028}\x{2029}])(?!\z))",
    end: r"(?=[\r\x{85}\x{2028}\x{2029}]|(?<!\r)\n|\z)",
    last_end: r"(?=(?:(?Rm:$)(?:\r\n|\n|\r)?|[\x{85}\x{2028}\x{2029}])\z)",
};

const NEWLINES_ONLY: Lines =
    Lines { dot: r"[^\n]", start: r"(?:(?m:^)(?!\z))", end: r"(?=\n|\z)", last_end: r"(?=\n?\z)" };

pub enum Untranslatable {
    /// The message of a `PatternSyntaxException`.
    Malformed(String),
    /// Valid Java that has no counterpart.
    Unmodelled(&'static str),
}

/// The one character that a pattern such as `,` or `\.` matches.
pub fn single_character(pattern: &str) -> Option<u16> {
    let mut characters = pattern.chars();
    let character = match (characters.next()?, characters.next(), characters.next()) {
        (plain, None, _) if !METACHARACTERS.contains(plain) => plain,
        ('\\', Some(escaped), None) if !escaped.is_ascii_alphanumeric() => escaped,
        _ => return None,
    };
    u16::try_from(u32::from(character)).ok()
}

/// A pattern in the other dialect.
pub struct Translation {
    pub text: String,
    pub recursions: Vec<Recursion>,
}

/// A repeated group that may match in several ways. Java's matcher calls itself at each round of it.
pub struct Recursion {
    /// A pattern for all that comes before the group.
    pub before: String,
    pub group: String,
}

pub fn translate(
    pattern: &str,
    flags: i32,
    whole: bool,
    release: Release,
) -> Result<Translation, Untranslatable> {
    let mut translator = Translator {
        pattern: pattern.chars().collect(),
        next: 0,
        out: String::new(),
        flags,
        groups: Vec::new(),
        closed: None,
        recursions: Vec::new(),
        class_depth: 0,
        can_repeat: false,
        member: Member::Other,
        has_falling_range: false,
        unmodelled: None,
        release,
    };
    translator.set_flags(flags);
    if flags & LITERAL != 0 {
        pattern.chars().for_each(|character| translator.literal(character));
    } else if let Err((fault, index)) = translator.run() {
        let caret = format!("\n{}^", " ".repeat(index));
        let caret = if index < translator.pattern.len() { caret.as_str() } else { "" };
        return Err(Untranslatable::Malformed(format!(
            "{fault} near index {index}\n{pattern}{caret}"
        )));
    }
    match translator.unmodelled {
        Some(what) => Err(Untranslatable::Unmodelled(what)),
        None => Ok(Translation {
            text: format!("(?:{}){}", translator.out, if whole { r"\z" } else { "" }),
            recursions: translator.recursions,
        }),
    }
}

/// What is wrong, and at which character.
type Fault = (String, usize);

/// What was last read in a class.
#[derive(Clone, Copy)]
enum Member {
    Single(char),
    /// A character and a `-`.
    RangeFrom(char),
    Other,
}

#[derive(Clone, Copy)]
struct Group {
    /// The flags to go back to at its end.
    outer_flags: i32,
    /// Where it starts in the translation.
    start: usize,
    has_choice: bool,
}

struct Translator {
    pattern: Vec<char>,
    next: usize,
    out: String,
    flags: i32,
    groups: Vec<Group>,
    /// The group that was last closed, and where it ends in `out`.
    closed: Option<(Group, usize)>,
    recursions: Vec<Recursion>,
    class_depth: usize,
    can_repeat: bool,
    member: Member,
    has_falling_range: bool,
    unmodelled: Option<&'static str>,
    release: Release,
}

impl Translator {
    fn run(&mut self) -> Result<(), Fault> {
        while let Some(character) = self.take() {
            match character {
                '\\' => self.escape()?,
                ' ' | '\t'..='\r' if self.has(COMMENTS) => {}
                '#' if self.has(COMMENTS) => drop(self.take_until("\n")),
                '[' => self.open_class(),
                _ if self.class_depth > 0 => self.in_class(character),
                _ => self.outside_class(character)?,
            }
            if self.has_falling_range {
                return Err(self.fault("Illegal character range"));
            }
        }
        if self.class_depth > 0 {
            return Err(self.fault("Unclosed character class"));
        }
        if self.groups.is_empty() { Ok(()) } else { Err(("Unclosed group".into(), self.next)) }
    }

    fn has(&self, flag: i32) -> bool {
        self.flags & flag != 0
    }

    fn set_flags(&mut self, flags: i32) {
        self.flags = flags;
        if self.has(CANON_EQ) {
            self.unmodelled = Some("canonical equivalence in a regular expression");
        }
    }

    fn lines(&self) -> Lines {
        if self.has(UNIX_LINES) { NEWLINES_ONLY } else { ANY_LINES }
    }

    fn fault(&self, what: &str) -> Fault {
        (what.to_owned(), self.next.saturating_sub(1))
    }

    fn take(&mut self) -> Option<char> {
        self.take_if(|_| true)
    }

    fn take_if(&mut self, wanted: impl Fn(char) -> bool) -> Option<char> {
        let character = self.pattern.get(self.next).copied().filter(|&it| wanted(it))?;
        self.next += 1;
        Some(character)
    }

    fn take_while(&mut self, most: usize, wanted: impl Fn(char) -> bool) -> String {
        std::iter::from_fn(|| self.take_if(&wanted)).take(most).collect()
    }

    /// Takes all up to and with `end`, and gives what came before it.
    fn take_until(&mut self, end: &str) -> String {
        let mut taken = String::new();
        while !taken.ends_with(end)
            && let Some(character) = self.take()
        {
            taken.push(character);
        }
        taken.strip_suffix(end).unwrap_or(&taken).to_owned()
    }

    /// Writes something that a quantifier may follow.
    fn atom(&mut self, text: &str) {
        self.out += text;
        self.can_repeat = true;
        self.member = Member::Other;
    }

    /// The engine would ignore case in all of Unicode, so each other case is written out instead.
    fn literal(&mut self, character: char) {
        let code = escaped(character);
        if let Member::RangeFrom(first) = self.member {
            self.has_falling_range = first > character;
            return self.atom(&(code + &self.in_any_case(first, character)));
        }
        let cases = self.in_any_case(character, character);
        if self.class_depth > 0 {
            // The character comes last, since it may start a range.
            self.atom(&(cases + &code));
            self.member = Member::Single(character);
        } else if cases.is_empty() {
            self.atom(&code);
        } else {
            self.atom(&format!("[{cases}]"));
        }
    }

    /// The inside of a class for this range with its other cases, or nothing if none count.
    fn in_any_case(&self, first: char, last: char) -> String {
        if !self.has(CASE_INSENSITIVE) {
            return String::new();
        }
        let class = |first, last| ClassUnicode::new([ClassUnicodeRange::new(first, last)]);
        let mut cases = class(first, last);
        if self.has(UNICODE_CASE | UNICODE_CHARACTER_CLASS) {
            cases.case_fold_simple();
            if EVERY_I.iter().any(|it| (first..=last).contains(it)) {
                EVERY_I.iter().for_each(|&it| cases.union(&class(it, it)));
            }
        } else {
            let ascii = class('\0', '\x7F');
            cases.intersect(&ascii);
            cases.case_fold_simple();
            cases.intersect(&ascii);
        }
        if cases == class(first, last) {
            return String::new();
        }
        cases.iter().map(|it| escaped(it.start()) + "-" + &escaped(it.end())).collect()
    }

    fn open_class(&mut self) {
        self.class_depth += 1;
        self.atom("[");
        let negation = self.take_if(|it| it == '^');
        self.out.extend(negation);
        if let Some(first) = self.take_if(|it| it == ']' || it == '-') {
            self.literal(first);
        }
    }

    fn in_class(&mut self, character: char) {
        match (character, self.pattern.get(self.next), self.member) {
            (']', ..) => {
                self.class_depth -= 1;
                self.atom("]");
            }
            ('&', Some('&'), _) => {
                self.next += 1;
                self.atom("&&");
            }
            ('-', Some(next), Member::Single(first)) if !"[]".contains(*next) => {
                self.out.push('-');
                self.member = Member::RangeFrom(first);
            }
            _ => self.literal(character),
        }
    }

    fn outside_class(&mut self, character: char) -> Result<(), Fault> {
        match character {
            '(' => self.open_group()?,
            ')' => {
                let unmatched = ("Unmatched closing ')'".into(), self.next.saturating_sub(2));
                let group = self.groups.pop().ok_or(unmatched)?;
                self.flags = group.outer_flags;
                self.atom(")");
                self.closed = Some((group, self.out.len()));
            }
            '|' => {
                self.out.push('|');
                self.note_choice();
                self.can_repeat = false;
            }
            '*' | '+' | '?' | '{' => self.quantifier(character)?,
            '.' if self.has(DOTALL) => self.atom("(?s:.)"),
            '.' => self.atom(self.lines().dot),
            '^' if self.has(MULTILINE) => self.atom(self.lines().start),
            '$' if self.has(MULTILINE) => self.atom(self.lines().end),
            '^' => self.atom(r"\A"),
            '$' => self.atom(self.lines().last_end),
            _ => self.literal(character),
        }
        Ok(())
    }

    fn note_choice(&mut self) {
        self.groups.iter_mut().for_each(|group| group.has_choice = true);
    }

    fn quantifier(&mut self, first: char) -> Result<(), Fault> {
        let end = self.out.len();
        if first == '{' {
            let counts = self.take_while(usize::MAX, |it| it.is_ascii_digit() || it == ',');
            if !counts.starts_with(|it: char| it.is_ascii_digit()) {
                return Err(("Illegal repetition".into(), self.next));
            }
            self.take_if(|it| it == '}').ok_or(("Unclosed counted closure".into(), self.next))?;
            let ends: Vec<u64> = counts.split(',').filter_map(|it| it.parse().ok()).collect();
            if !ends.is_sorted() {
                return Err(self.fault("Illegal repetition range"));
            }
            self.out += &format!("{{{counts}}}");
        } else if self.can_repeat {
            self.out.push(first);
        } else {
            return Err(self.fault(&format!("Dangling meta character '{first}'")));
        }
        let manner = self.take_if(|it| it == '?' || it == '+');
        let counts = &self.out[end..];
        let is_endless = counts.ends_with(['*', '+']) || counts.ends_with(",}");
        if first != '{' || counts.contains(',') {
            self.note_choice();
        }
        if let Some((group, _)) = self.closed.filter(|&(group, at)| at == end && group.has_choice)
            && is_endless
            && manner != Some('+')
        {
            let before = self.out[..group.start].to_owned() + &")".repeat(self.groups.len());
            self.recursions
                .push(Recursion { before, group: self.out[group.start..end].to_owned() });
        }
        self.out.extend(manner);
        self.can_repeat = false;
        Ok(())
    }

    fn open_group(&mut self) -> Result<(), Fault> {
        self.groups.push(Group {
            outer_flags: self.flags,
            start: self.out.len(),
            has_choice: false,
        });
        self.can_repeat = false;
        if self.take_if(|it| it == '?').is_none() {
            self.out.push('(');
            return Ok(());
        }
        let kind = match self.take_if(|it| ":=!><".contains(it)) {
            Some('<') => match self.take_if(|it| it == '=' || it == '!') {
                Some(sense) => format!("<{sense}"),
                None => format!("<{}>", self.take_until(">")),
            },
            Some(kind) => kind.to_string(),
            None => return self.inline_flags(),
        };
        self.out += &format!("(?{kind}");
        Ok(())
    }

    /// `(?i)` or `(?s-m:`, after the `(?`.
    fn inline_flags(&mut self) -> Result<(), Fault> {
        let mut on = true;
        loop {
            let letter = self.take();
            match (letter, INLINE_FLAGS.iter().find(|it| Some(it.0) == letter)) {
                (_, Some((_, flag))) => {
                    self.set_flags(if on { self.flags | flag } else { self.flags & !flag });
                }
                (Some('-'), _) if on => on = false,
                (Some(':'), _) => {
                    self.out += "(?:";
                    return Ok(());
                }
                (Some(')'), _) => {
                    self.groups.pop();
                    return Ok(());
                }
                (Some(_), _) => return Err(self.fault("Unknown inline modifier")),
                (None, _) => return Err(("Unknown inline modifier".into(), self.next)),
            }
        }
    }

    fn escape(&mut self) -> Result<(), Fault> {
        let trailing = ("Unescaped trailing backslash".into(), self.next);
        let letter = self.take().ok_or(trailing)?;
        let negation = if letter.is_ascii_uppercase() { "^" } else { "" };
        match letter {
            'd' | 'D' | 'w' | 'W' | 's' | 'S' | 'b' | 'B' if self.has(UNICODE_CHARACTER_CLASS) => {
                self.atom(&format!(r"\{letter}"));
            }
            'd' | 'D' => self.atom(&format!("[{negation}0-9]")),
            'w' | 'W' => self.atom(&format!("[{negation}0-9A-Za-z_]")),
            's' | 'S' => self.atom(&format!(r"[{negation}\x09-\x0D\x20]")),
            'h' | 'H' => self.atom(&format!(r"[{negation}\t\x{{180E}}\p{{Zs}}]")),
            'v' | 'V' => self.atom(&format!(r"[{negation}\x0A-\x0D\x{{85}}\x{{2028}}\x{{2029}}]")),
            'p' | 'P' => {
                let name = self.braced().unwrap_or_else(|| self.take_while(1, |_| true));
                let members = self.property(&name);
                self.atom(&format!("[{negation}{members}]"));
            }
            'R' => self.atom(r"(?:\r\n|[\x0A-\x0D\x{85}\x{2028}\x{2029}])"),
            'Z' => self.atom(self.lines().last_end),
            'Q' => self.take_until(r"\E").chars().for_each(|character| self.literal(character)),
            'k' => {
                let name = self.take_until(">");
                self.back_reference(&format!("k{name}>"));
            }
            '1'..='9' => self.back_reference(&letter.to_string()),
            'c' => {
                let key = self.take().ok_or(self.fault("Illegal control escape sequence"))?;
                self.literal(char::from_u32(u32::from(key) ^ 0x40).unwrap_or(key));
            }
            'x' | 'u' | '0' => self.numbered_character(letter)?,
            'b' | 'B' if self.release.has_ascii_word_boundaries() => {
                let (word, [first, second]) =
                    ("[0-9A-Za-z_]", if letter == 'b' { ['!', '='] } else { ['=', '!'] });
                self.atom(&format!("(?:(?<={word})(?{first}{word})|(?<!{word})(?{second}{word}))"));
            }
            'e' => self.literal('\x1B'),
            'a' | 't' | 'n' | 'r' | 'f' | 'b' | 'B' | 'A' | 'z' | 'G' => {
                self.atom(&format!(r"\{letter}"));
            }
            _ if letter.is_ascii_alphabetic() => {
                return Err(self.fault("Illegal/unsupported escape sequence"));
            }
            _ => self.literal(letter),
        }
        Ok(())
    }

    fn back_reference(&mut self, group: &str) {
        let case = if self.has(CASE_INSENSITIVE) { "i" } else { "" };
        self.atom(&format!(r"(?{case}:\{group})"));
    }

    /// What stands in braces, if they come next.
    fn braced(&mut self) -> Option<String> {
        self.take_if(|it| it == '{').map(|_| self.take_until("}"))
    }

    fn numbered_character(&mut self, letter: char) -> Result<(), Fault> {
        let (code, kind) = match letter {
            'x' => match self.braced() {
                Some(digits) => (u32::from_str_radix(&digits, 16).ok(), "hexadecimal"),
                None => (self.hexadecimal(2), "hexadecimal"),
            },
            'u' => (self.hexadecimal(4).map(|unit| self.paired(unit).unwrap_or(unit)), "Unicode"),
            _ => (self.octal(), "octal"),
        };
        let code = code.ok_or_else(|| (format!("Illegal {kind} escape sequence"), self.next))?;
        self.literal(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER));
        Ok(())
    }

    fn hexadecimal(&mut self, length: usize) -> Option<u32> {
        let digits = self.take_while(length, |it| it.is_ascii_hexdigit());
        u32::from_str_radix(&digits, 16).ok().filter(|_| digits.len() == length)
    }

    /// As many digits as stay within a byte.
    fn octal(&mut self) -> Option<u32> {
        let most = if matches!(self.pattern.get(self.next), Some('0'..='3')) { 3 } else { 2 };
        u32::from_str_radix(&self.take_while(most, |it| it.is_digit(8)), 8).ok()
    }

    /// Takes the next `\u` escape if it makes a surrogate pair with `high`, and gives their code.
    fn paired(&mut self, high: u32) -> Option<u32> {
        let escape: String = self.pattern.get(self.next..self.next + 6)?.iter().collect();
        let low = u16::from_str_radix(escape.strip_prefix(r"\u")?, 16).ok()?;
        let pair = char::decode_utf16([high as u16, low]).next()?.ok()?;
        (pair.len_utf16() == 2).then(|| {
            self.next += 6;
            pair.into()
        })
    }

    /// The inside of a class for `\p{name}`.
    fn property(&mut self, name: &str) -> String {
        let folds = self.has(CASE_INSENSITIVE) && self.release.folds_case_properties();
        if let Some(members) =
            posix_class(if folds && matches!(name, "Lower" | "Upper") { "Alpha" } else { name })
        {
            if self.has(UNICODE_CHARACTER_CLASS) {
                self.unmodelled = Some("a POSIX class such as `\\p{Alpha}` under `(?U)`");
            }
            return members.to_owned();
        }
        match name.strip_prefix("Is").unwrap_or(name) {
            "javaWhitespace" => r"\x09-\x0D\x1C-\x1F[\p{Z}--[\xA0\x{2007}\x{202F}]]".to_owned(),
            "javaLetter" => r"\p{L}".to_owned(),
            "javaDigit" => r"\p{Nd}".to_owned(),
            "javaLetterOrDigit" => r"\p{L}\p{Nd}".to_owned(),
            "javaLowerCase" | "javaUpperCase" if folds => r"\p{Cased}".to_owned(),
            "javaLowerCase" => r"\p{Lowercase}".to_owned(),
            "javaUpperCase" => r"\p{Uppercase}".to_owned(),
            "Ll" | "Lu" | "Lt" if folds => r"\p{LC}".to_owned(),
            "Lower" | "Upper" | "Lowercase" | "Uppercase" if folds => r"\p{Cased}".to_owned(),
            name => format!(r"\p{{{name}}}"),
        }
    }
}

fn escaped(character: char) -> String {
    format!(r"\x{{{:X}}}", u32::from(character))
}

fn posix_class(name: &str) -> Option<&'static str> {
    Some(match name {
        "Lower" => "a-z",
        "Upper" => "A-Z",
        "Alpha" => "A-Za-z",
        "Digit" => "0-9",
        "Alnum" => "0-9A-Za-z",
        "XDigit" => "0-9A-Fa-f",
        "ASCII" => r"\x00-\x7F",
        "Punct" => r"\x21-\x2F\x3A-\x40\x5B-\x60\x7B-\x7E",
        "Graph" => r"\x21-\x7E",
        "Print" => r"\x20-\x7E",
        "Blank" => r"\x20\t",
        "Cntrl" => r"\x00-\x1F\x7F",
        "Space" => r"\x09-\x0D\x20",
        _ => return None,
    })
}
