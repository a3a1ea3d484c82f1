//! Reads and writes of variables: definite assignment, `final`, and captures.

use rustc_hash::FxHashMap;

use super::Flow;
use super::state::State;
use crate::compile::symbols::{Field, Local, LocalKind};
use crate::compile::typed::{Expr, ExprKind, FieldAccess};
use crate::diagnostic::{Diagnostic, Span};

/// Code that uses the locals around it without sharing them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Boundary {
    Lambda,
    Class,
    /// The initialisers of an anonymous class, which run at once and so see fields as they are.
    Initializers,
    Guard,
    /// A `thread` block, which gets the values that the locals have when it starts.
    Thread,
    /// The expression of an `expect`, `track` or `ask`.
    Probe,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Variable {
    Local(Local),
    /// A final field without an initialiser, while its class or object is being initialised.
    Field(Field),
}

#[derive(Clone, Copy)]
struct Entry {
    /// Its place in the sets of a [`State`].
    number: usize,
    /// How many boundaries are around its declaration.
    depth: usize,
    /// Declared without a value, so that a first assignment leaves it effectively final.
    is_blank: bool,
    /// Bound by a pattern in a guard, to which that guard is no boundary.
    is_in_guard: bool,
}

/// An assignment that gave a variable its first value.
struct FirstWrite {
    variable: Variable,
    number: usize,
    span: Span,
}

#[derive(Default)]
pub struct Variables {
    entries: FxHashMap<Variable, Entry>,
    /// The next free number. Numbers are used again once their method has ended.
    pub count: usize,
    pub boundaries: Vec<Boundary>,
    first_writes: Vec<FirstWrite>,
    /// Uses that need an effectively final local, with what the user is called.
    captures: Vec<(Local, Span, &'static str)>,
}

/// Where a loop or a `try` block starts, to look back at what was assigned in it.
#[derive(Clone, Copy)]
pub struct Mark {
    variables: usize,
    writes: usize,
}

impl Variables {
    pub fn mark(&self) -> Mark {
        Mark { variables: self.count, writes: self.first_writes.len() }
    }

    /// Those since `mark` whose variables are older than it.
    fn first_writes_since(&self, mark: Mark) -> impl Iterator<Item = &FirstWrite> {
        self.first_writes[mark.writes..].iter().filter(move |write| write.number < mark.variables)
    }

    /// Ends the variables that were declared since `mark`.
    pub fn release(&mut self, mark: Mark) {
        self.count = mark.variables;
        self.first_writes.truncate(mark.writes);
    }

    pub fn number(&self, variable: &Variable) -> Option<usize> {
        self.entries.get(variable).map(|entry| entry.number)
    }

    /// Forbids, or allows again, the first assignment of a blank variable.
    pub fn close(&mut self, variable: &Variable, is_closed: bool) {
        if let Some(entry) = self.entries.get_mut(variable) {
            entry.is_blank = !is_closed;
        }
    }

    pub fn forget(&mut self, variable: &Variable) {
        self.entries.remove(variable);
    }

    /// The state in which an exception leaves code that started at `mark` in the state `start`.
    pub fn interrupted(&self, start: &State, mark: Mark) -> State {
        let mut state = start.clone();
        self.first_writes_since(mark).for_each(|write| state.maybe_set.set(write.number, true));
        state
    }
}

impl Flow {
    /// Declares a variable that has no value yet.
    pub(super) fn declare(&mut self, variable: Variable, is_blank: bool) -> usize {
        let variables = &mut self.variables;
        // A guard's own bindings live on in the body of its case.
        let guards = variables.boundaries.iter().rev().take_while(|&&it| it == Boundary::Guard);
        let (number, depth) = (variables.count, variables.boundaries.len() - guards.count());
        let is_in_guard = depth < variables.boundaries.len();
        variables.count += 1;
        variables.entries.insert(variable, Entry { number, depth, is_blank, is_in_guard });
        self.state.maybe_unset.set(number, true);
        self.state.maybe_set.set(number, false);
        number
    }

    /// Declares a local that has its value from the start.
    pub(super) fn define(&mut self, local: &Local) {
        let number = self.declare(Variable::Local(local.clone()), false);
        self.give_value(number);
    }

    pub(super) fn give_value(&mut self, number: usize) {
        self.state.maybe_unset.set(number, false);
        self.state.maybe_set.set(number, true);
    }

    pub(super) fn read_local(&mut self, local: &Local, span: Span) {
        let Some(&entry) = self.variables.entries.get(&Variable::Local(local.clone())) else {
            return;
        };
        self.capture(local, entry, span);
        self.require_value(entry, &local.name, local.span, span);
    }

    pub(super) fn read_field(&mut self, access: &FieldAccess, expr: &Expr) {
        if let Some(entry) = self.blank_field(access, expr) {
            self.require_value(entry, &access.field.name, access.field.span, expr.at);
        }
    }

    fn require_value(&mut self, entry: Entry, name: &str, declared: Span, span: Span) {
        if self.state.maybe_unset.contains(entry.number) {
            let has_some = self.state.maybe_set.contains(entry.number);
            let label =
                if has_some { "on some paths it has none here" } else { "it has none here" };
            self.errors.push(
                Diagnostic::error(span, format!("`{name}` is read before it has a value"))
                    .label(label)
                    .related(declared, "declared here")
                    .hint("assign it on every path that leads here, or where it is declared"),
            );
            self.state.maybe_unset.set(entry.number, false);
        }
    }

    /// The entry of a blank final field, if it is named as Java requires: `x` or `this.x`.
    fn blank_field(&self, access: &FieldAccess, expr: &Expr) -> Option<Entry> {
        let is_plain = match &access.receiver {
            Some(receiver) => matches!(receiver.kind, ExprKind::This | ExprKind::Outer(_)),
            None => expr.at.start == expr.span.start,
        };
        let entry = *self.variables.entries.get(&Variable::Field(access.field.clone()))?;
        let in_other_class = self.variables.boundaries[entry.depth..].contains(&Boundary::Class);
        (is_plain && !in_other_class).then_some(entry)
    }

    fn capture(&mut self, local: &Local, entry: Entry, span: Span) {
        let user = self.variables.boundaries[entry.depth..].iter().rev().find_map(|it| match it {
            Boundary::Lambda => Some("a lambda"),
            Boundary::Class | Boundary::Initializers => Some("an inner class"),
            Boundary::Guard => Some("a `when`").filter(|_| !entry.is_in_guard),
            Boundary::Thread | Boundary::Probe => None,
        });
        if let Some(user) = user {
            self.require_effectively_final(local, span, user);
        }
    }

    pub(super) fn require_effectively_final(
        &mut self,
        local: &Local,
        span: Span,
        user: &'static str,
    ) {
        self.variables.captures.push((local.clone(), span, user));
    }

    /// An assignment to `target`, whose operands have been followed.
    pub(super) fn write(&mut self, target: &Expr) {
        match &target.kind {
            ExprKind::Local(local) => self.write_local(local, target.span),
            ExprKind::Field(access) if access.field.is_final() => {
                self.write_final_field(access, target)
            }
            _ => {}
        }
    }

    fn write_local(&mut self, local: &Local, span: Span) {
        let variable = Variable::Local(local.clone());
        let Some(&entry) = self.variables.entries.get(&variable) else { return };
        let name = &local.name;
        match self.variables.boundaries[entry.depth..].last() {
            None if entry.is_blank => return self.write_blank(variable, entry, span),
            Some(Boundary::Thread) => {
                let hint =
                    "the thread gets a copy of each local; share a field or an array instead";
                self.error(span, format!("a `thread` block can't assign `{name}`"), hint);
            }
            Some(Boundary::Probe) => {
                let hint = "looking changes nothing; assign it in a statement of its own";
                self.error(span, format!("a directive can't assign `{name}`"), hint);
            }
            _ if local.is_final => self.errors.push(assigns_final_local(local, span)),
            _ => {
                self.facts.reassigned.entry(local.clone()).or_insert(span);
                self.capture(local, entry, span);
            }
        }
        self.give_value(entry.number);
    }

    fn write_final_field(&mut self, access: &FieldAccess, target: &Expr) {
        let field = &access.field;
        // The field's own initialiser, or a store that a record's constructor implies.
        let is_implied = target.span.contains(field.span);
        match self.blank_field(access, target) {
            Some(entry) if is_implied => self.give_value(entry.number),
            Some(entry) if entry.depth == self.variables.boundaries.len() && entry.is_blank => {
                self.write_blank(Variable::Field(field.clone()), entry, target.at);
            }
            None if is_implied => {}
            entry => {
                let hint = match (field.has_initializer, field.is_static()) {
                    _ if field.owner.is_library => "keep the new value in a variable of your own",
                    _ if entry.is_some_and(|it| !it.is_blank) => {
                        "a compact constructor stores its parameters when it ends; assign the parameter"
                    }
                    (true, _) => {
                        "it has its value from its declaration; delete `final` to change it"
                    }
                    (false, true) => {
                        "only a `static` block of its class may assign it, by its plain name"
                    }
                    (false, false) => "only a constructor of its class may assign it",
                };
                self.errors.push(
                    Diagnostic::error(
                        target.at,
                        format!("can't assign to final field `{}`", field.name),
                    )
                    .related(field.span, "declared here")
                    .hint(hint),
                );
            }
        }
    }

    fn write_blank(&mut self, variable: Variable, entry: Entry, span: Span) {
        if self.state.maybe_set.contains(entry.number) {
            self.written_again(&variable, span, "it may already have a value here");
        } else if self.state.maybe_unset.contains(entry.number) {
            self.variables.first_writes.push(FirstWrite { variable, number: entry.number, span });
        }
        self.give_value(entry.number);
    }

    /// At the point where a loop goes round: a first assignment that gets here may happen again.
    pub(super) fn go_round(&mut self, mark: Mark) {
        let writes = self.variables.first_writes_since(mark);
        let repeated = writes.filter(|write| self.state.maybe_set.contains(write.number));
        for (variable, span) in
            repeated.map(|it| (it.variable.clone(), it.span)).collect::<Vec<_>>()
        {
            self.written_again(&variable, span, "the loop may come here again");
        }
    }

    fn written_again(&mut self, variable: &Variable, span: Span, label: &str) {
        let (name, declared) = match variable {
            Variable::Local(local) if !local.is_final => {
                self.facts.reassigned.entry(local.clone()).or_insert(span);
                return;
            }
            Variable::Local(local) => (&local.name, local.span),
            Variable::Field(field) => (&field.name, field.span),
        };
        self.errors.push(
            Diagnostic::error(span, format!("final variable `{name}` may be assigned twice"))
                .label(label)
                .related(declared, "declared here")
                .hint("assign it once on each path, or delete `final`"),
        );
    }

    /// Once every assignment has been seen.
    pub(super) fn check_captures(&mut self) {
        for (local, span, user) in &self.variables.captures {
            let Some(&assigned) = self.facts.reassigned.get(local) else { continue };
            let message = format!("{user} can't use `{}`, because it changes", local.name);
            let mut error =
                Diagnostic::error(*span, message).label("must be final or effectively final");
            if assigned != *span {
                error = error.related(assigned, "assigned here");
            }
            let hint = "copy the value to a variable that is assigned once, or keep it in a field or an array";
            self.errors.push(error.hint(hint));
        }
    }
}

fn assigns_final_local(local: &Local, span: Span) -> Diagnostic {
    let (what, hint) = match local.kind {
        LocalKind::MultiCatch => {
            ("multi-catch parameter", "it is always final; use another variable")
        }
        LocalKind::Resource => ("resource", "it is always final; use another variable"),
        LocalKind::Parameter => ("final parameter", "delete `final`, or use another variable"),
        _ => ("final variable", "delete `final`, or use another variable"),
    };
    Diagnostic::error(span, format!("can't assign to {what} `{}`", local.name))
        .related(local.span, "declared here")
        .hint(hint)
}
