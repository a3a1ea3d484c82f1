//! Ways out of a statement: jumps, returns and exceptions, and the cleanups on their way.

use std::mem::{replace, take};

use super::Generator;
use crate::compile::emit::assemble::{Jumps, State};
use crate::compile::emit::fragment::{Catch, Cleanup, CleanupKind, Fragment, Label, Try, Variable};
use crate::diagnostic::Span;
use crate::program::{Kind, Op, Target};

/// A statement that code inside it can leave.
#[derive(Default)]
pub struct Region<'a> {
    label: Option<Label>,
    pub breaks: Jumps,
    pub continues: Jumps,
    pub when_true: Jumps,
    pub when_false: Jumps,
    /// From the bottom of the stack up.
    pub saved_operands: Vec<Variable>,
    pub result: Option<Variable>,
    cleanup: Option<&'a Cleanup>,
    /// For a `try`: where its handlers start and stop guarding, in turn. The code that leaves it
    /// isn't guarded.
    bounds: Vec<Target>,
}

impl Region<'_> {
    pub fn labeled(label: Label) -> Self {
        Region { label: Some(label), ..Region::default() }
    }

    fn guarded_ranges(&self, end: Target) -> Vec<(Target, Target)> {
        let range = |pair: &[Target]| (pair[0], pair.get(1).copied().unwrap_or(end));
        self.bounds.chunks(2).map(range).collect()
    }
}

impl<'a> Generator<'a> {
    pub(super) fn region_of(&self, label: Label) -> usize {
        let found = self.regions.iter().rposition(|region| region.label == Some(label));
        found.expect("the checker resolves a jump to a statement around it")
    }

    pub(super) fn leave(
        &mut self,
        label: Label,
        list: for<'r> fn(&'r mut Region<'a>) -> &'r mut Jumps,
    ) {
        let depth = self.region_of(label);
        let jumps = self.exit(depth + 1, |it| it.out.goto());
        list(&mut self.regions[depth]).add(jumps);
    }

    pub(super) fn return_from_method(&mut self, kind: Option<Kind>, span: Span) {
        let scope = self.out.open_scope();
        // Unlocking runs none of the program's code, so the result can wait on the stack.
        let mut cleanups = self.regions.iter().filter_map(|region| region.cleanup);
        let has_cleanup = cleanups.any(|cleanup| cleanup.kind != CleanupKind::Unlock);
        let result = kind.filter(|_| has_cleanup).map(|kind| self.set_aside(kind));
        self.exit(0, |it| {
            it.out.at(span);
            if let Some(result) = &result {
                it.out.load(result);
            }
            it.out.emit(Op::Return(kind));
        });
        self.out.close_scope(scope);
    }

    /// Runs the cleanups of the regions from `depth` inwards, innermost first, and then `last`.
    pub(super) fn exit<T>(&mut self, depth: usize, last: impl FnOnce(&mut Self) -> T) -> T {
        let mut left = Vec::new();
        while self.regions.len() > depth {
            let mut region = self.close_region();
            self.clean_up(&mut region);
            left.push(region);
        }
        let result = last(self);
        while let Some(mut region) = left.pop() {
            if region.bounds.len() % 2 == 0 && !region.bounds.is_empty() {
                region.bounds.push(self.out.here());
            }
            self.regions.push(region);
        }
        result
    }

    fn clean_up(&mut self, region: &mut Region<'a>) {
        if region.bounds.is_empty() || !self.out.is_reachable() {
            return;
        }
        let (guarded, unguarded) = match region.cleanup {
            Some(unlock) if unlock.kind == CleanupKind::Unlock => (Some(unlock), None),
            other => (None, other),
        };
        guarded.inspect(|cleanup| self.run(&cleanup.code));
        region.bounds.push(self.out.here());
        unguarded.inspect(|cleanup| self.run(&cleanup.code));
    }

    pub(super) fn guard(&mut self, statement: &'a Try) {
        let scope = self.out.open_scope();
        let start = self.out.here();
        let state = self.out.state();
        let depth = self.regions.len();
        let cleanup = statement.cleanup.as_ref();
        self.regions.push(Region { cleanup, bounds: vec![start], ..Region::default() });
        self.run(&statement.body);
        let end = self.out.here();
        let ranges = self.regions[depth].guarded_ranges(end);
        let brace = statement.span.last();
        self.out.at(brace);
        let is_lock = cleanup.is_some_and(|cleanup| cleanup.kind == CleanupKind::Unlock);
        let needs_handlers = start != end || is_lock || self.javac.guards_empty_code;
        let mut done = match needs_handlers {
            true => self.complete(depth, brace),
            false => self.exit(depth, |_| Jumps::default()),
        };

        let cleanup = cleanup.filter(|cleanup| cleanup.kind != CleanupKind::OnSuccess);
        self.regions[depth].cleanup = cleanup;
        let catches = if start == end { &[] } else { &statement.catches[..] };
        for (index, catch) in catches.iter().enumerate() {
            self.catch(catch, &ranges, &state);
            if cleanup.is_some() || index + 1 < catches.len() {
                done.add(self.complete(depth, brace));
            } else {
                self.exit(depth, |_| ());
            }
        }
        let region = self.close_region();
        if let Some(cleanup) = cleanup.filter(|_| needs_handlers) {
            self.clean_up_and_rethrow(region, cleanup, &state);
        }
        self.out.land(done);
        self.out.close_scope(scope);
    }

    /// Leaves a `try` or `catch` block that ends normally.
    fn complete(&mut self, depth: usize, brace: Span) -> Jumps {
        self.exit(depth, |it| {
            it.out.at(brace);
            it.out.goto()
        })
    }

    fn catch(&mut self, catch: &'a Catch, ranges: &[(Target, Target)], state: &State) {
        let target = self.out.enter_handler(state);
        for &(start, end) in ranges {
            for class in &catch.classes {
                self.out.add_handler(start..end, target, class.clone(), catch.rethrows);
            }
        }
        let scope = self.out.open_scope();
        self.run(&catch.body);
        self.out.close_scope(scope);
    }

    fn clean_up_and_rethrow(&mut self, mut region: Region<'a>, cleanup: &Cleanup, state: &State) {
        // Copies of the cleanup elsewhere may have left their variables in the lower slots.
        self.out.skip_used_slots();
        let target = self.out.enter_handler(state);
        let mut ranges = region.guarded_ranges(target);
        let (last_start, _) = ranges.pop().unwrap_or_default();
        for (start, end) in ranges {
            self.out.add_handler(start..end, target, None, true);
        }
        self.out.at(cleanup.span.first());
        let exception = self.set_aside(Kind::Reference);
        self.clean_up(&mut region);
        self.out.at(cleanup.span.last());
        self.out.load(&exception);
        let last_end = region.bounds.last().copied().unwrap_or(target);
        self.out.add_handler(last_start..last_end, target, None, true);
        self.out.emit(Op::Throw);
    }

    pub(super) fn guard_deconstructions(&mut self, body: &'a Fragment, catch: &'a Catch) {
        let outer = take(&mut self.deconstructions);
        self.out.top_operand();
        let state = self.out.state();
        self.run(body);
        let calls = replace(&mut self.deconstructions, outer);
        if !calls.is_empty() {
            let done = self.out.goto();
            let ranges: Vec<_> = calls.into_iter().map(|call| (call, call + 1)).collect();
            self.catch(catch, &ranges, &state);
            self.out.land(done);
        }
    }
}
