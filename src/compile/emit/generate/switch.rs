//! Switches on an int, as statements, values and conditions.

use rustc_hash::FxHashMap;

use super::Generator;
use super::exits::Region;
use crate::compile::emit::assemble::Jumps;
use crate::compile::emit::fragment::{Case, Label, Node, Predicate, Switch};
use crate::diagnostic::Span;
use crate::program::{self, Op, Target};

impl<'a> Generator<'a> {
    /// Gives the jumps of its `Decide`s: those for true and those for false.
    pub(super) fn switch(&mut self, switch: &'a Switch) -> (Jumps, Jumps) {
        let scope = self.out.open_scope();
        let mut region = Region::labeled(switch.label);
        if let Some(kind) = switch.saves_operands {
            while let Some(operand) = self.out.top_operand() {
                region.saved_operands.insert(0, self.set_aside(operand));
            }
            region.result = Some(self.temporary(kind));
        }
        let start = self.out.here();
        self.run(&switch.selector);
        if switch.cases.is_empty() {
            self.out.emit(Op::Pop);
        } else {
            region = self.dispatch(&switch.cases, region, start);
        }
        if let Some(end) = switch.end {
            self.out.at(end);
        }
        self.out.close_scope(scope);
        (region.when_true, region.when_false)
    }

    fn dispatch(&mut self, cases: &'a [Case], region: Region<'a>, start: Target) -> Region<'a> {
        let index = self.out.here();
        self.out.emit(Op::Switch(Box::new(empty_table(cases))));
        let state = self.out.state();
        let mut targets = FxHashMap::default();
        let mut default = None;
        self.regions.push(region);
        for case in cases {
            let target = self.out.enter(&state);
            targets.extend(case.keys.iter().map(|&key| (key, target)));
            default = default.or(case.is_default.then_some(target));
            for unreachable in self.run_reachable(&case.body.0) {
                // The later cases can still use such a variable.
                if let Node::Declare(variable) = unreachable {
                    self.out.declare(variable);
                }
            }
        }
        let mut region = self.close_region();
        self.out.land_at(std::mem::take(&mut region.continues), start);
        self.out.land(std::mem::take(&mut region.breaks));
        let default = default.unwrap_or_else(|| self.out.enter(&state));
        if let Some(table) = self.out.table(index) {
            table.default = default;
            for (key, target) in &mut table.cases {
                *target = targets.get(key).copied().unwrap_or(default);
            }
        }
        region
    }

    pub(super) fn yield_value(&mut self, label: Label, span: Span) {
        let depth = self.region_of(label);
        let result = self.regions[depth].result.clone();
        if let Some(result) = &result {
            self.out.store(result);
        }
        let jumps = self.exit(depth + 1, |it| {
            it.out.at(span);
            it.reload_operands(depth);
            if let Some(result) = &result {
                it.out.load(result);
            }
            it.out.goto()
        });
        self.regions[depth].breaks.add(jumps);
    }

    pub(super) fn decide(&mut self, label: Label, predicate: &'a Predicate) {
        let depth = self.region_of(label);
        let leave = |it: &mut Self| {
            it.reload_operands(depth);
            it.out.goto()
        };
        let to_false = self.jump_unless(predicate);
        let when_true = self.exit(depth + 1, leave);
        self.out.land(to_false);
        let when_false = self.exit(depth + 1, leave);
        self.regions[depth].when_true.add(when_true);
        self.regions[depth].when_false.add(when_false);
    }

    fn reload_operands(&mut self, depth: usize) {
        for operand in &self.regions[depth].saved_operands {
            self.out.load(operand);
        }
    }
}

/// A `tableswitch` if the keys are dense enough by javac's measure, or else a `lookupswitch`.
fn empty_table(cases: &[Case]) -> program::Switch {
    let mut keys: Vec<i32> = cases.iter().flat_map(|case| &case.keys).copied().collect();
    keys.sort_unstable();
    let range = keys
        .first()
        .copied()
        .zip(keys.last().copied())
        .filter(|&(low, high)| i64::from(high) - i64::from(low) < 5 * keys.len() as i64 - 10);
    if let Some((low, high)) = range {
        keys = (low..=high).collect();
    }
    let cases = keys.into_iter().map(|key| (key, 0)).collect();
    program::Switch { is_table: range.is_some(), cases, default: 0 }
}
