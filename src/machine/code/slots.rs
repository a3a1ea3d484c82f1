//! What each local slot holds at each instruction.
//!
//! This is HotSpot's rule for roots. Neither scope nor later use matters: a slot is a root exactly
//! when it holds a reference on every path to the instruction.

use std::rc::Rc;

use crate::program::{self, Kind, Op, Target, descriptor};

/// The kind of each slot. `None` is a slot that is unset, that differs between paths, or that is
/// the second half of a long or a double.
pub type Kinds = Rc<[Option<Kind>]>;

/// The kinds before each instruction. Instructions between two stores share them.
pub fn analyse(method: &program::Method) -> Vec<Kinds> {
    let Some(code) = &method.code else { return vec![on_entry(method, 0)] };
    let mut flow = Flow { before: vec![None; code.instructions.len()], changed: false };
    flow.merge(0, &on_entry(method, code.max_locals));
    while std::mem::take(&mut flow.changed) {
        for (index, instruction) in (0..).zip(&code.instructions) {
            flow.visit(index, &instruction.op, &code.handlers);
        }
    }
    flow.before.into_iter().map(Option::unwrap_or_default).collect()
}

/// The kind of each parameter, `this` first.
pub fn parameter_kinds(method: &program::Method) -> impl Iterator<Item = Kind> {
    let this = (!method.is_static()).then_some(Kind::Reference);
    this.into_iter().chain(descriptor::parameters(&method.descriptor).filter_map(Kind::of))
}

fn on_entry(method: &program::Method, locals: u16) -> Kinds {
    let mut kinds = Vec::new();
    for kind in parameter_kinds(method) {
        kinds.extend([Some(kind), None].into_iter().take(kind.slots().into()));
    }
    kinds.resize(kinds.len().max(locals.into()), None);
    kinds.into()
}

struct Flow {
    before: Vec<Option<Kinds>>,
    changed: bool,
}

impl Flow {
    fn visit(&mut self, index: Target, op: &Op, handlers: &[program::Handler]) {
        let Some(before) = self.before[index as usize].clone() else { return };
        for handler in handlers.iter().filter(|handler| handler.covers.contains(&index)) {
            self.merge(handler.target, &before);
        }
        let after = match *op {
            Op::Store(kind, slot) => stored(before, kind, slot.into()),
            _ => before,
        };
        op.targets().for_each(|target| self.merge(target, &after));
        if op.falls_through() {
            self.merge(index + 1, &after);
        }
    }

    fn merge(&mut self, target: Target, arriving: &Kinds) {
        let Some(known) = self.before.get_mut(target as usize) else { return };
        let merged = match known {
            None => arriving.clone(),
            Some(old) if Rc::ptr_eq(old, arriving) || adds_nothing(arriving, old) => return,
            Some(old) if adds_nothing(old, arriving) => arriving.clone(),
            Some(old) => old.iter().zip(&**arriving).map(|(a, b)| a.filter(|_| a == b)).collect(),
        };
        *known = Some(merged);
        self.changed = true;
    }
}

/// Whether merging `other` into `kinds` would leave them as they are.
fn adds_nothing(other: &Kinds, kinds: &Kinds) -> bool {
    kinds.iter().zip(&**other).all(|(kind, other)| kind.is_none() || kind == other)
}

fn stored(before: Kinds, kind: Kind, slot: usize) -> Kinds {
    if before[slot] == Some(kind) {
        return before;
    }
    let mut after = before.to_vec();
    after[slot..slot + usize::from(kind.slots())].fill(None);
    after[slot] = Some(kind);
    if let Some(below) = slot.checked_sub(1).map(|below| &mut after[below]) {
        below.take_if(|below| below.slots() == 2);
    }
    after.into()
}
