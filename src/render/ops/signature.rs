//! Spells descriptors and generic signatures as Java types.

use crate::program::descriptor;

/// Reads a signature from left to right.
pub struct Reader<'a> {
    rest: &'a str,
}

impl<'a> Reader<'a> {
    pub fn new(signature: &'a str) -> Reader<'a> {
        Reader { rest: signature }
    }

    /// Such as `<K extends java.lang.Number, V>`, or nothing.
    pub fn type_parameters(&mut self) -> String {
        if !self.eat('<') {
            return String::new();
        }
        let mut parameters = Vec::new();
        while !self.rest.is_empty() && !self.eat('>') {
            let name = self.until(&[':']);
            let mut bounds = Vec::new();
            while self.eat(':') {
                self.eat(':');
                bounds.push(self.next_type());
            }
            bounds.retain(|bound| bound != "java.lang.Object");
            let extends = if bounds.is_empty() { "" } else { " extends " };
            parameters.push(format!("{name}{extends}{}", bounds.join(" & ")));
        }
        format!("<{}>", parameters.join(", "))
    }

    pub fn parameters(&mut self) -> Vec<String> {
        self.eat('(');
        self.types_until(Some(')'))
    }

    pub fn types_until(&mut self, end: Option<char>) -> Vec<String> {
        let mut types = Vec::new();
        while !self.rest.is_empty() && !end.is_some_and(|end| self.eat(end)) {
            types.push(self.next_type());
        }
        types
    }

    pub fn next_type(&mut self) -> String {
        let (first, rest) = self.rest.split_at_checked(1).unwrap_or_default();
        self.rest = rest;
        match first {
            "[" => self.next_type() + "[]",
            "*" => "?".into(),
            "+" => format!("? extends {}", self.next_type()),
            "-" => format!("? super {}", self.next_type()),
            "^" => self.next_type(),
            "L" | "T" => self.named_type(),
            primitive => descriptor::java_name(primitive),
        }
    }

    fn named_type(&mut self) -> String {
        let mut text = String::new();
        while !self.rest.is_empty() && !self.eat(';') {
            text += &self.until(&['<', ';']).replace('/', ".");
            if self.eat('<') {
                text += &format!("<{}>", self.types_until(Some('>')).join(", "));
            }
        }
        text
    }

    fn eat(&mut self, expected: char) -> bool {
        self.rest.strip_prefix(expected).inspect(|rest| self.rest = rest).is_some()
    }

    fn until(&mut self, ends: &[char]) -> &'a str {
        let (text, rest) = self.rest.split_at(self.rest.find(ends).unwrap_or(self.rest.len()));
        self.rest = rest;
        text
    }
}
