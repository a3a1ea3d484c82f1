//! Runs the grammar, and keeps what it matched in one flat list that is cheap to walk.

use std::ops::Range;

use pest::error::InputLocation;
use pest::{Parser, Token};

use super::limits;
use super::translate::Translation;
use crate::diagnostic::{Diagnostic, Span};

#[derive(pest_derive::Parser)]
#[grammar = "grammar/tokens.pest"]
#[grammar = "grammar/types.pest"]
#[grammar = "grammar/declarations.pest"]
#[grammar = "grammar/statements.pest"]
#[grammar = "grammar/expressions.pest"]
#[grammar = "grammar/directives.pest"]
#[grammar = "grammar/errors.pest"]
struct Grammar;

/// Whether `word` is one of Java's reserved words.
pub fn is_keyword(word: &str) -> bool {
    Grammar::parse(Rule::keyword, word).is_ok()
}

/// The matched rules, each before the rules inside it.
pub struct Nodes<'a> {
    text: &'a Translation,
    entries: Vec<Entry>,
}

struct Entry {
    rule: Rule,
    start: u32,
    /// May be past spaces that the grammar skipped while it looked for more.
    end: u32,
    /// The first entry that is not inside this one.
    after: u32,
}

impl<'a> Nodes<'a> {
    pub fn new(text: &'a Translation, rule: Rule) -> Result<Self, Diagnostic> {
        // The grammar matches errors too, so pest fails only when it runs out of stack.
        let tokens = Grammar::parse(rule, text.text())
            .map_err(|error| {
                let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
                limits::too_deep(text.span(at..at))
            })?
            .tokens();
        let mut entries: Vec<Entry> = Vec::with_capacity(tokens.len() / 2);
        let mut open = Vec::new();
        for token in tokens {
            match token {
                Token::Start { rule, pos } => {
                    open.push(entries.len());
                    entries.push(Entry { rule, start: pos.pos() as u32, end: 0, after: 0 });
                }
                Token::End { pos, .. } => {
                    let index = open.pop().expect("pest ends only what it started");
                    entries[index].end = pos.pos() as u32;
                    entries[index].after = entries.len() as u32;
                }
            }
        }
        Ok(Self { text, entries })
    }

    pub fn root(&self) -> Node<'_> {
        Node { nodes: self, index: 0 }
    }

    pub fn first_error(&self) -> Option<Node<'_>> {
        self.root().descendants().find(|node| node.is_error())
    }
}

/// One match of a rule.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    nodes: &'a Nodes<'a>,
    index: u32,
}

impl<'a> Node<'a> {
    fn entry(self) -> &'a Entry {
        &self.nodes.entries[self.index as usize]
    }

    pub fn rule(self) -> Rule {
        self.entry().rule
    }

    /// Whether this is one of the `missing_` rules.
    pub fn is_error(self) -> bool {
        self.rule() >= Rule::missing_angle
    }

    pub fn translation(self) -> &'a Translation {
        self.nodes.text
    }

    pub fn text(self) -> &'a str {
        let Entry { start, end, .. } = *self.entry();
        self.nodes.text.text()[start as usize..end as usize].trim_ascii_end()
    }

    /// The place in the translation.
    pub fn range(self) -> Range<usize> {
        let start = self.entry().start as usize;
        start..start + self.text().len()
    }

    /// The place in the file.
    pub fn span(self) -> Span {
        self.nodes.text.span(self.range())
    }

    pub fn is_followed_by(self, symbol: char) -> bool {
        self.nodes.text.text()[self.range().end..].trim_ascii_start().starts_with(symbol)
    }

    pub fn children(self) -> Children<'a> {
        Children { next: Node { index: self.index + 1, ..self }, end: self.entry().after }
    }

    /// The first child that matched `rule`.
    pub fn find(self, rule: Rule) -> Option<Self> {
        self.all(rule).next()
    }

    pub fn has(self, rule: Rule) -> bool {
        self.find(rule).is_some()
    }

    /// The children that matched `rule`.
    pub fn all(self, rule: Rule) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.rule() == rule)
    }

    /// Everything inside this node, in reading order.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        (self.index + 1..self.entry().after).map(move |index| Node { index, ..self })
    }

    /// The nodes around this one, innermost first.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        let earlier = (0..self.index).rev().map(move |index| Node { index, ..self });
        earlier.filter(move |node| node.entry().after > self.index)
    }
}

/// The nodes directly inside another.
#[derive(Clone)]
pub struct Children<'a> {
    next: Node<'a>,
    end: u32,
}

impl<'a> Children<'a> {
    /// Only those that come before `end`.
    pub fn before(self, end: Node) -> Self {
        Self { end: end.index, ..self }
    }

    pub fn peek(&self) -> Option<Node<'a>> {
        (self.next.index < self.end).then_some(self.next)
    }
}

impl<'a> Iterator for Children<'a> {
    type Item = Node<'a>;

    fn next(&mut self) -> Option<Node<'a>> {
        let node = self.peek()?;
        self.next.index = node.entry().after;
        Some(node)
    }
}
