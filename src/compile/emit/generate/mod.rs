//! Turns structured code into jumps, slots and exception tables, in javac's layout.

mod class;
mod exits;
mod predicate;
mod switch;

use std::rc::Rc;

pub use class::{ClassDraft, MethodDraft};
use exits::Region;

use super::assemble::Assembler;
use super::fragment::{Choice, Fragment, Label, Loop, Node, Variable, VariableData};
use crate::program::{Constant, Directive, Kind, Op, Target};
use crate::settings::release::language::Javac;

struct Generator<'a> {
    out: Assembler<'a>,
    javac: &'a Javac,
    /// The statements around the current one that can be left, innermost last.
    regions: Vec<Region<'a>>,
    /// The accessor calls of the innermost [`Node::Matching`].
    deconstructions: Vec<Target>,
}

impl<'a> Generator<'a> {
    fn run(&mut self, fragment: &'a Fragment) {
        self.run_reachable(&fragment.0);
    }

    /// Gives back the nodes that nothing leads to.
    fn run_reachable(&mut self, nodes: &'a [Node]) -> &'a [Node] {
        for (index, node) in nodes.iter().enumerate() {
            // Nested `finally` blocks double the code at each level, so stop in time.
            if !self.out.is_reachable() || self.out.is_too_long() {
                return &nodes[index..];
            }
            self.node(node);
        }
        &[]
    }

    fn node(&mut self, node: &'a Node) {
        match node {
            Node::Op(op) => self.out.emit(op.clone()),
            Node::At(span) => self.out.at(*span),
            Node::Declare(variable) => self.out.declare(variable),
            Node::Load(variable) => self.out.load(variable),
            Node::Store(variable) => self.out.store(variable),
            Node::Increment(variable, by) => self.out.emit(Op::Increment(variable.slot.get(), *by)),
            Node::Scope(body, brace) => {
                let scope = self.out.open_scope();
                self.run(body);
                match brace {
                    Some(brace) => self.out.close_block(scope, *brace),
                    None => self.out.close_scope(scope),
                }
            }
            Node::Truth(predicate) => {
                let push = |value| move |it: &mut Self| it.out.emit(Op::Push(Constant::Int(value)));
                self.branch(predicate, push(1), push(0));
            }
            Node::If(choice) => {
                let Choice { condition, then, otherwise } = &**choice;
                self.branch(condition, |it| it.run(then), |it| it.run(otherwise));
            }
            Node::Loop(repeated) => self.repeat(repeated),
            Node::Labeled(label, body) => self.labeled(*label, body),
            Node::Switch(switch) => drop(self.switch(switch)),
            Node::Break(label) => self.leave(*label, |region| &mut region.breaks),
            Node::Continue(label) => self.leave(*label, |region| &mut region.continues),
            Node::Yield(label, span) => self.yield_value(*label, *span),
            Node::Decide(label, predicate) => self.decide(*label, predicate),
            Node::Return(kind, span) => self.return_from_method(*kind, *span),
            Node::Try(statement) => self.guard(statement),
            Node::Deconstruct(call) => {
                self.deconstructions.push(self.out.here());
                self.out.emit(call.clone());
            }
            Node::Matching(body, catch) => self.guard_deconstructions(body, catch),
            Node::Look(directive, arguments) => self.look(directive, arguments),
        }
    }

    fn repeat(&mut self, repeated: &'a Loop) {
        let start = self.out.here();
        self.regions.push(Region::labeled(repeated.label));
        let mut done = Default::default();
        if repeated.tests_first {
            done = self.jump_unless(&repeated.condition);
        }
        self.run(&repeated.body);
        let Region { breaks, continues, .. } = self.close_region();
        self.out.land(continues);
        self.run(&repeated.step);
        if repeated.tests_first {
            let again = self.out.goto();
            self.out.land_at(again, start);
        } else if self.out.is_reachable() {
            let outcome = self.predicate(&repeated.condition);
            let again;
            (again, done) = self.jump_if(outcome);
            self.out.land_at(again, start);
        }
        self.out.land(done.and(breaks));
    }

    fn labeled(&mut self, label: Label, body: &'a Fragment) {
        self.regions.push(Region::labeled(label));
        self.run(body);
        let region = self.close_region();
        self.out.land(region.breaks);
    }

    fn close_region(&mut self) -> Region<'a> {
        self.regions.pop().unwrap_or_default()
    }

    fn look(&mut self, directive: &Directive, arguments: &[Variable]) {
        let mut directive = directive.clone();
        if let Directive::Expect { probe, .. }
        | Directive::Track { probe, .. }
        | Directive::Ask { probe, .. } = &mut directive
        {
            probe.arguments = arguments.iter().map(|it| (it.kind, it.slot.get())).collect();
        }
        self.out.emit(Op::Directive(Rc::new(directive)));
    }

    fn temporary(&mut self, kind: Kind) -> Variable {
        let (descriptor, slot) = Default::default();
        let variable = Rc::new(VariableData { name: None, descriptor, kind, depth: 0, slot });
        self.out.declare(&variable);
        variable
    }

    /// Moves the top operand to a new slot.
    fn set_aside(&mut self, kind: Kind) -> Variable {
        let variable = self.temporary(kind);
        self.out.store(&variable);
        variable
    }
}
