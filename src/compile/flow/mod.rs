//! What can happen as a well-typed program runs: whether each statement is reached, each variable
//! assigned, each checked exception handled and each value of a switch covered.
//!
//! This module only reads the typed tree. Nothing that it finds changes the ops.

mod bodies;
mod coverage;
mod exceptions;
mod expressions;
mod labels;
mod state;
mod statements;
mod switches;
mod variables;

use rustc_hash::{FxHashMap, FxHashSet};

use super::symbols::Local;
use super::typed::ClassBody;
use crate::diagnostic::{Diagnostic, Span};
use state::{Exit, State};
use variables::Variables;

/// The errors in a top-level class and all that it holds, in reading order.
pub fn check(class: &ClassBody) -> Vec<Diagnostic> {
    let mut flow = Flow::default();
    flow.class(class);
    flow.check_captures();
    let mut errors = flow.errors;
    errors.extend(exceptions::check(class, &flow.facts));
    errors.sort_by_key(|error| error.span);
    errors.dedup_by_key(|error| error.span);
    errors
}

/// Follows control through the code once, in the order in which it runs.
#[derive(Default)]
struct Flow {
    /// What is known at the point that has been reached.
    state: State,
    /// Jumps that have not yet come to their targets.
    exits: Vec<Exit>,
    /// The last statement that control could not pass.
    dead_end: Option<Span>,
    variables: Variables,
    facts: Facts,
    errors: Vec<Diagnostic>,
}

/// What the check of exceptions needs to know of the flow.
#[derive(Default)]
struct Facts {
    /// The locals that are not effectively final, each with an assignment that shows it.
    reassigned: FxHashMap<Local, Span>,
    /// The `finally` blocks that never complete, and so discard what was thrown.
    abrupt_finally: FxHashSet<Span>,
}

impl Flow {
    fn error(&mut self, span: Span, message: impl Into<String>, hint: impl Into<String>) {
        self.errors.push(Diagnostic::error(span, message).hint(hint));
    }
}
