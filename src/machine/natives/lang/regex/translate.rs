//! Rewrites a Java pattern for `fancy_regex`, whose dialect differs in details: in Java `\d`, `\w`
//! and `\s` are ASCII, `.` stops at more line ends, and `$` also matches before a last one.

use std::fmt::Write;

use crate::settings::Release;

const CASE_INSENSITIVE: i32 = 0x02;
const COMMENTS: i32 = 0x04;
const MULTILINE: i32 = 0x08;
const LITERAL: i32 = 0x10;
const DOTALL: i32 = 0x20;

const METACHARACTERS: &str = ".$|()[{^?*+\\";
const BEFORE_LAST_LINE_END: &str = r"(?=(?:\r\n|\n|\r)?\z)";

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

/// The other dialect's pattern, or the message of a `PatternSyntaxException`.
pub fn translate(
    pattern: &str,
    flags: i32,
    whole: bool,
    release: Release,
) -> Result<String, String> {
    let mut translator = Translator {
        pattern: pattern.chars().collect(),
        next: 0,
        out: String::new(),
        flags,
        groups: Vec::new(),
        class_depth: 0,
        can_repeat: false,
        release,
    };
    if flags & LITERAL != 0 {
        pattern.chars().for_each(|character| translator.literal(character));
    } else if let Err((fault, index)) = translator.run() {
        let caret = format!("\n{}^", " ".repeat(index));
        let caret = if index < translator.pattern.len() { caret.as_str() } else { "" };
        return Err(format!("{fault} near index {index}\n{pattern}{caret}"));
    }
    let case = if flags & CASE_INSENSITIVE != 0 { "i" } else { "" };
    Ok(format!("(?{case}:{}){}", translator.out, if whole { r"\z" } else { "" }))
}

/// What is wrong, and at which character.
type Fault = (String, usize);

struct Translator {
    pattern: Vec<char>,
    next: usize,
    out: String,
    flags: i32,
    /// The flags to go back to at the end of each open group.
    groups: Vec<i32>,
    class_depth: usize,
    can_repeat: bool,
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
        }
        if self.class_depth > 0 {
            return Err(self.fault("Unclosed character class"));
        }
        if self.groups.is_empty() { Ok(()) } else { Err(("Unclosed group".into(), self.next)) }
    }

    fn has(&self, flag: i32) -> bool {
        self.flags & flag != 0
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
    }

    fn literal(&mut self, character: char) {
        let _ = write!(self.out, r"\x{{{:X}}}", u32::from(character));
        self.can_repeat = true;
    }

    fn open_class(&mut self) {
        self.class_depth += 1;
        self.out.push('[');
        let negation = self.take_if(|it| it == '^');
        self.out.extend(negation);
        if let Some(first) = self.take_if(|it| it == ']' || it == '-') {
            self.literal(first);
        }
    }

    fn in_class(&mut self, character: char) {
        let follows_set = self.out.ends_with(']');
        match (character, self.pattern.get(self.next)) {
            (']', _) => {
                self.class_depth -= 1;
                self.atom("]");
            }
            ('&', Some('&')) => {
                self.next += 1;
                self.atom("&&");
            }
            ('-', Some(next)) if !follows_set && !"[]".contains(*next) => self.atom("-"),
            _ => self.literal(character),
        }
    }

    fn outside_class(&mut self, character: char) -> Result<(), Fault> {
        match character {
            '(' => self.open_group(),
            ')' => {
                let unmatched = ("Unmatched closing ')'".into(), self.next.saturating_sub(2));
                self.flags = self.groups.pop().ok_or(unmatched)?;
                self.atom(")");
            }
            '|' => {
                self.out.push('|');
                self.can_repeat = false;
            }
            '*' | '+' | '?' | '{' => self.quantifier(character)?,
            '.' if self.has(DOTALL) => self.atom("(?s:.)"),
            '.' => self.atom(r"[^\n\r\x{85}\x{2028}\x{2029}]"),
            '^' if self.has(MULTILINE) => self.atom(r"(?:(?m:^)(?!\z))"),
            '$' if self.has(MULTILINE) => self.atom(r"(?=\r|(?<!\r)\n|\z)"),
            '^' => self.atom(r"\A"),
            '$' => self.atom(BEFORE_LAST_LINE_END),
            _ => self.literal(character),
        }
        Ok(())
    }

    fn quantifier(&mut self, first: char) -> Result<(), Fault> {
        if first == '{' {
            let counts = self.take_while(usize::MAX, |it| it.is_ascii_digit() || it == ',');
            if !counts.starts_with(|it: char| it.is_ascii_digit()) {
                return Err(("Illegal repetition".into(), self.next));
            }
            self.take_if(|it| it == '}').ok_or(("Unclosed counted closure".into(), self.next))?;
            self.out += &format!("{{{counts}}}");
        } else if self.can_repeat {
            self.out.push(first);
        } else {
            return Err(self.fault(&format!("Dangling meta character '{first}'")));
        }
        let manner = self.take_if(|it| it == '?' || it == '+');
        self.out.extend(manner);
        self.can_repeat = false;
        Ok(())
    }

    fn open_group(&mut self) {
        self.groups.push(self.flags);
        self.can_repeat = false;
        if self.take_if(|it| it == '?').is_none() {
            return self.out.push('(');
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
    }

    /// `(?i)` or `(?s-m:`, after the `(?`.
    fn inline_flags(&mut self) {
        let mut on = true;
        for letter in self.take_while(usize::MAX, |it| "imsxud-".contains(it)).chars() {
            on &= letter != '-';
            let known = [('i', CASE_INSENSITIVE), ('m', MULTILINE), ('s', DOTALL), ('x', COMMENTS)];
            let flag = known.iter().find(|it| it.0 == letter).map_or(0, |it| it.1);
            self.flags = if on { self.flags | flag } else { self.flags & !flag };
        }
        self.out += if self.has(CASE_INSENSITIVE) { "(?i" } else { "(?-i" };
        let end = self.take();
        if end == Some(')') {
            self.groups.pop();
        }
        self.out.extend(end);
    }

    fn escape(&mut self) -> Result<(), Fault> {
        let trailing = ("Unescaped trailing backslash".into(), self.next);
        let letter = self.take().ok_or(trailing)?;
        let negation = if letter.is_ascii_uppercase() { "^" } else { "" };
        match letter {
            'd' | 'D' => self.atom(&format!("[{negation}0-9]")),
            'w' | 'W' => self.atom(&format!("[{negation}0-9A-Za-z_]")),
            's' | 'S' => self.atom(&format!(r"[{negation}\x09-\x0D\x20]")),
            'h' | 'H' => self.atom(&format!(r"[{negation}\t\p{{Zs}}]")),
            'v' | 'V' => self.atom(&format!(r"[{negation}\x0A-\x0D\x{{85}}\x{{2028}}\x{{2029}}]")),
            'p' | 'P' => {
                let name = self.braced(1, |_| true);
                self.atom(&format!("[{negation}{}]", property(&name)));
            }
            'R' => self.atom(r"(?:\r\n|[\x0A-\x0D\x{85}\x{2028}\x{2029}])"),
            'Z' => self.atom(BEFORE_LAST_LINE_END),
            'Q' => self.take_until(r"\E").chars().for_each(|character| self.literal(character)),
            'k' => {
                let name = self.take_until(">");
                self.atom(&format!(r"\k{name}>"));
            }
            'x' | 'u' | '0' => self.numbered_character(letter)?,
            'b' | 'B' if self.release.has_ascii_word_boundaries() => {
                let (word, [first, second]) =
                    ("[0-9A-Za-z_]", if letter == 'b' { ['!', '='] } else { ['=', '!'] });
                self.atom(&format!("(?:(?<={word})(?{first}{word})|(?<!{word})(?{second}{word}))"));
            }
            'e' => self.literal('\x1B'),
            'a' | 't' | 'n' | 'r' | 'f' | 'b' | 'B' | 'A' | 'z' | 'G' | '1'..='9' => {
                self.atom(&format!(r"\{letter}"));
            }
            _ if letter.is_ascii_alphabetic() => {
                return Err(self.fault("Illegal/unsupported escape sequence"));
            }
            _ => self.literal(letter),
        }
        Ok(())
    }

    /// What stands in braces, or else up to `most` characters.
    fn braced(&mut self, most: usize, wanted: impl Fn(char) -> bool) -> String {
        match self.take_if(|it| it == '{') {
            Some(_) => self.take_until("}"),
            None => self.take_while(most, wanted),
        }
    }

    fn numbered_character(&mut self, letter: char) -> Result<(), Fault> {
        let (radix, most, kind) = match letter {
            'x' => (16, 2, "hexadecimal"),
            'u' => (16, 4, "Unicode"),
            _ => (8, 3, "octal"),
        };
        let code = u32::from_str_radix(&self.braced(most, |it| it.is_digit(radix)), radix);
        let code = code.map_err(|_| (format!("Illegal {kind} escape sequence"), self.next))?;
        self.literal(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER));
        Ok(())
    }
}

/// The inside of a class for `\p{name}`.
fn property(name: &str) -> String {
    let ascii = match name {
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
        _ => return format!(r"\p{{{}}}", name.strip_prefix("Is").unwrap_or(name)),
    };
    ascii.to_owned()
}
