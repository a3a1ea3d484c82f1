//! Builds the tree from what the grammar matched, and refuses what the grammar lets through for
//! the sake of a better message.

mod asks;
mod classes;
mod expressions;
mod literals;
mod members;
mod numbers;
mod operators;
mod statements;
mod switches;
mod types;
mod unit;

use std::rc::Rc;

use super::limits;
use super::nodes::{Node, Rule};
use super::tree::{Directive, Ident, Path};
use crate::diagnostic::{Diagnostic, Span};

/// Building can't go on: a part is missing, which the grammar's error explains, or the builder has
/// recorded why.
pub struct Stop;

pub type Built<T> = Result<T, Stop>;

#[derive(Default)]
pub struct Builder {
    errors: Vec<Diagnostic>,
    /// The statements, expressions and types around the one being built.
    nesting: usize,
    /// The links of the chains around it.
    links: usize,
    directives: Vec<(Span, Rc<Directive>)>,
}

impl Node<'_> {
    /// The child that matched `rule`, which only a syntax error can leave out.
    pub fn get(self, rule: Rule) -> Built<Self> {
        self.find(rule).ok_or(Stop)
    }
}

impl Builder {
    pub fn into_errors(self) -> Vec<Diagnostic> {
        self.errors
    }

    fn error(&mut self, span: Span, message: impl Into<String>, hint: impl Into<String>) {
        self.errors.push(Diagnostic::error(span, message).hint(hint));
    }

    fn stop<T>(&mut self, error: Diagnostic) -> Built<T> {
        self.errors.push(error);
        Err(Stop)
    }

    /// Builds `node` one level deeper.
    fn nested<T>(&mut self, node: Node, build: impl FnOnce(&mut Self) -> Built<T>) -> Built<T> {
        if self.nesting > limits::NESTING {
            return self.stop(limits::too_deep(node.span().first()));
        }
        self.nesting += 1;
        let built = build(self);
        self.nesting -= 1;
        built
    }

    /// Builds `node`, a flat list that becomes a tree up to `links` deep.
    fn chain<T>(
        &mut self,
        node: Node,
        links: usize,
        build: impl FnOnce(&mut Self) -> Built<T>,
    ) -> Built<T> {
        if self.links + links > limits::CHAIN {
            return self.stop(limits::too_long(node.span().first()));
        }
        self.links += links;
        let built = build(self);
        self.links -= links;
        built
    }

    /// Builds each child of `node` that matched `rule`.
    fn each<T>(
        &mut self,
        node: Node,
        rule: Rule,
        mut build: impl FnMut(&mut Self, Node) -> Built<T>,
    ) -> Built<Vec<T>> {
        node.all(rule).map(|child| build(self, child)).collect()
    }

    /// Builds the child of `node` that matched `rule`, if there is one.
    fn optional<T>(
        &mut self,
        node: Node,
        rule: Rule,
        build: impl FnOnce(&mut Self, Node) -> Built<T>,
    ) -> Built<Option<T>> {
        node.find(rule).map(|child| build(self, child)).transpose()
    }

    /// An identifier that is not `_`.
    fn name(&mut self, identifier: Node) -> Ident {
        let name = ident(identifier);
        self.refuse_unnamed(&name);
        name
    }

    /// The name among the children of `node`.
    fn name_in(&mut self, node: Node) -> Built<Ident> {
        Ok(self.name(node.get(Rule::identifier)?))
    }

    fn refuse_unnamed(&mut self, name: &Ident) {
        if name.is_unnamed() {
            let hint = "it only declares a local variable that is never used; choose a name";
            self.error(name.span, "`_` is not a name", hint);
        }
    }

    fn path(&mut self, path: Node) -> Path {
        Path(path.children().map(|part| self.name(part)).collect())
    }
}

fn ident(identifier: Node) -> Ident {
    Ident { name: identifier.text().into(), span: identifier.span() }
}
