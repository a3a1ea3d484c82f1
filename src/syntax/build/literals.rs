//! The values of strings, text blocks and characters.

use std::str::Chars;

use super::{Builder, Built, Stop};
use crate::syntax::nodes::{Node, Rule};
use crate::syntax::translate::unicode_escape;
use crate::syntax::tree::{Literal, Name};

impl Builder {
    pub(super) fn literal(&mut self, node: Node) -> Built<Literal> {
        Ok(match node.rule() {
            Rule::number => self.number(node, false),
            Rule::string => Literal::String(self.quoted(node).into()),
            Rule::text_block => Literal::String(self.text_block(node).into()),
            Rule::character => Literal::Char(self.character(node)),
            Rule::constant if node.text() == "null" => Literal::Null,
            Rule::constant => Literal::Boolean(node.text() == "true"),
            _ => return Err(Stop),
        })
    }

    /// A string that is for people to read rather than for the program.
    pub(super) fn label(&mut self, string: Node) -> Name {
        String::from_utf16_lossy(&self.quoted(string)).into()
    }

    fn character(&mut self, node: Node) -> u16 {
        let hint = match self.quoted(node)[..] {
            [unit] => return unit,
            [] => "put a character between the quotes, or write `\"\"` for an empty string",
            [0xd800..0xdc00, _] => "this character takes two `char`s; write it as a string",
            _ => "a string is written in double quotes",
        };
        self.error(node.span(), "a character literal holds exactly one `char`", hint);
        0
    }

    fn quoted(&mut self, node: Node) -> Vec<u16> {
        let text = node.text();
        self.unescape(node, &text[1..text.len() - 1])
    }

    fn text_block(&mut self, node: Node) -> Vec<u16> {
        let text = node.text();
        let inside = text[3..text.len() - 3].replace("\r\n", "\n").replace('\r', "\n");
        match inside.trim_start_matches([' ', '\t', '\x0c']).strip_prefix('\n') {
            Some(lines) => self.unescape(node, &strip_indent(lines)),
            None => {
                let hint = "start a new line after the opening `\"\"\"`";
                self.error(node.span(), "a text block's text can't start on its first line", hint);
                Vec::new()
            }
        }
    }

    /// `text` is what `literal` holds.
    fn unescape(&mut self, literal: Node, text: &str) -> Vec<u16> {
        let mut units = Vec::with_capacity(text.len());
        let mut rest = text;
        while let Some(at) = rest.find('\\') {
            units.extend(rest[..at].encode_utf16());
            if let Some((unit, length)) = unicode_escape(&rest[at..]) {
                units.push(unit);
                rest = &rest[at + length..];
                continue;
            }
            let mut chars = rest[at + 1..].chars();
            match chars.next() {
                Some('\n') => {}
                Some(c) if let Some(unit) = escape(c, &mut chars) => units.push(unit),
                _ => {
                    self.bad_escape(literal, &rest[at..rest.len() - chars.as_str().len()]);
                    return vec![0];
                }
            }
            rest = chars.as_str();
        }
        units.extend(rest.encode_utf16());
        units
    }

    fn bad_escape(&mut self, literal: Node, escape: &str) {
        let start = literal.range().start + literal.text().find(escape).unwrap_or(0);
        let span = literal.translation().span(start..start + escape.len());
        let hint = "a backslash is written `\\\\`; the escapes are `\\n`, `\\t`, `\\r`, `\\b`, `\\f`, \
                    `\\s`, `\\\"`, `\\'` and `\\uXXXX`";
        self.error(span, format!("`{escape}` is not an escape sequence"), hint);
    }
}

/// The value of a backslash and `first`. An octal escape takes its other digits from `rest`.
fn escape(first: char, rest: &mut Chars) -> Option<u16> {
    let c = match first {
        'n' => '\n',
        't' => '\t',
        'r' => '\r',
        'b' => '\x08',
        'f' => '\x0c',
        's' => ' ',
        '"' | '\'' | '\\' => first,
        _ => {
            let mut value = first.to_digit(8)?;
            for _ in 0..if value < 4 { 2 } else { 1 } {
                let Some(digit) = rest.clone().next().and_then(|c| c.to_digit(8)) else { break };
                value = value * 8 + digit;
                rest.next();
            }
            return Some(value as u16);
        }
    };
    Some(c as u16)
}

/// Takes off the indentation that all lines share, and the white space that ends each.
fn strip_indent(text: &str) -> String {
    let is_space =
        |c: char| c.is_whitespace() && !matches!(c, '\u{85}' | '\u{a0}' | '\u{2007}' | '\u{202f}');
    let indent = |line: &str| line.chars().take_while(|&c| is_space(c)).count();
    let lines: Vec<&str> = text.split('\n').collect();
    // The last line counts even when it holds only the closing quotes.
    let counted = lines.iter().filter(|line| !line.chars().all(is_space)).chain(lines.last());
    let shared = counted.map(|line| indent(line)).min().unwrap_or(0);
    let strip = |line: &&str| line.trim_end_matches(is_space).chars().skip(shared).collect();
    lines.iter().map(strip).collect::<Vec<String>>().join("\n")
}
