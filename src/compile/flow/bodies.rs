//! Classes, and the bodies of their methods, constructors, initialisers and lambdas.

use std::mem;

use super::Flow;
use super::state::{Exit, Reach, State};
use super::variables::{Boundary, Variable};
use crate::compile::symbols::{Field, Flags, Implicit, Nesting};
use crate::compile::typed::{ClassBody, Lambda, MethodBody, Stmt, StmtKind};
use crate::compile::types::Type;
use crate::diagnostic::{Diagnostic, Span};

impl Flow {
    /// Follows code that runs at another time. It sees the variables here, and changes nothing.
    pub(super) fn apart(&mut self, boundary: Option<Boundary>, follow: impl FnOnce(&mut Self)) {
        let (state, exits) = (self.state.clone(), mem::take(&mut self.exits));
        let (mark, depth) = (self.variables.mark(), self.variables.boundaries.len());
        self.variables.boundaries.extend(boundary);
        self.state.reach = Reach::Maybe;
        follow(self);
        self.variables.boundaries.truncate(depth);
        self.variables.release(mark);
        (self.state, self.exits) = (state, exits);
    }

    pub(super) fn class(&mut self, body: &ClassBody) {
        let is_anonymous = body.class.nesting == Nesting::Anonymous;
        let boundary = if is_anonymous { Boundary::Initializers } else { Boundary::Class };
        self.apart(Some(boundary), |flow| flow.object_initialization(body));
        self.apart(Some(Boundary::Class), |flow| {
            flow.apart(None, |flow| flow.class_initialization(body));
            for method in body.methods.iter().filter(|it| !it.method.is_constructor()) {
                flow.apart(None, |flow| flow.method(method));
            }
            body.members.iter().for_each(|member| flow.class(member));
        });
    }

    fn method(&mut self, method: &MethodBody) {
        method.params.iter().for_each(|param| self.define(param));
        self.block(&method.body);
        let name = format_args!("`{}`", method.method.name);
        self.require_return(&method.method.result, method.body.end, name);
    }

    pub(super) fn lambda(&mut self, lambda: &Lambda) {
        self.apart(Some(Boundary::Lambda), |flow| {
            lambda.params.iter().for_each(|param| flow.define(param));
            flow.block(&lambda.body);
            flow.require_return(
                &lambda.functional.result,
                lambda.body.span.first(),
                format_args!("this lambda"),
            );
        });
    }

    fn require_return(&mut self, result: &Type, span: Span, what: std::fmt::Arguments) {
        if self.state.reach == Reach::Maybe && !result.is_void() {
            self.errors.push(
                Diagnostic::error(span, format!("{what} may end without returning a value")).hint(
                    format!("end every path with a `return` of `{result}`, or with a `throw`"),
                ),
            );
        }
    }

    fn class_initialization(&mut self, body: &ClassBody) {
        let fields = self.declare_blank_fields(body, true);
        self.initializers(&body.static_init);
        for field in self.unset(&fields, &self.state) {
            let hint = "give it a value here, or on every path of a `static` block";
            self.error(
                field.span,
                format!("final field `{}` never gets a value", field.name),
                hint,
            );
        }
        self.forget(fields);
    }

    /// The initialisers run inside each call of `super(…)`, but are followed only once.
    fn object_initialization(&mut self, body: &ClassBody) {
        let fields = self.declare_blank_fields(body, false);
        let start = mem::take(&mut self.state);
        let mut before_initializers = State::default();
        let mut constructors = Vec::new();
        for constructor in body.methods.iter().filter(|it| it.method.is_constructor()) {
            self.state = start.clone();
            let (prologue, is_super, epilogue) = split(&constructor.body.stmts);
            constructor.params.iter().for_each(|param| self.define(param));
            self.statements(prologue);
            if is_super {
                before_initializers.join(&self.state);
            }
            constructors.push((constructor, is_super, epilogue, mem::take(&mut self.state)));
        }
        self.state =
            if before_initializers.reach == Reach::Never { start } else { before_initializers };
        self.initializers(&body.instance_init);
        let initialized = mem::take(&mut self.state);

        for (constructor, is_super, epilogue, state) in constructors {
            self.state = state;
            if is_super {
                self.state.pass_through(&initialized);
            } else {
                fields.iter().for_each(|&(_, number)| self.give_value(number));
            }
            self.epilogue(constructor, epilogue, &fields);
        }
        self.forget(fields);
    }

    fn epilogue(
        &mut self,
        constructor: &MethodBody,
        statements: &[Stmt],
        fields: &[(Field, usize)],
    ) {
        // A record's implied stores lie outside the braces, and need not be reachable.
        let is_written = |stmt: &&Stmt| constructor.body.span.contains(stmt.span);
        let (written, implied) =
            statements.split_at(statements.iter().take_while(is_written).count());
        if !implied.is_empty() {
            fields
                .iter()
                .for_each(|(field, _)| self.variables.close(&Variable::Field(field.clone()), true));
        }
        self.statements(written);
        if !implied.is_empty() {
            fields.iter().for_each(|(field, _)| {
                self.variables.close(&Variable::Field(field.clone()), false)
            });
            return;
        }
        let exits = mem::take(&mut self.exits);
        let returns = exits.iter().map(|Exit { state, span, .. }| (state, *span));
        let end = mem::take(&mut self.state);
        for (state, span) in returns.chain([(&end, constructor.body.end)]) {
            for field in self.unset(fields, state) {
                self.errors.push(unset_field(&field, constructor, span));
            }
        }
    }

    fn initializers(&mut self, statements: &[Stmt]) {
        for statement in statements {
            self.statement(statement);
            if self.state.reach == Reach::Never {
                let hint =
                    "put the `throw` or the endless loop under a condition, such as `if (true)`";
                self.error(statement.span.first(), "this initialiser can never finish", hint);
                self.state.reach = Reach::Excused;
            }
        }
    }

    fn declare_blank_fields(&mut self, body: &ClassBody, is_static: bool) -> Vec<(Field, usize)> {
        let is_blank = |field: &Field| {
            field.is_final()
                && !field.has_initializer
                && !field.flags.contains(Flags::ENUM_CONSTANT)
        };
        let fields = body
            .class
            .fields()
            .into_iter()
            .filter(|it| is_blank(it) && it.is_static() == is_static);
        fields.map(|field| (field.clone(), self.declare(Variable::Field(field), true))).collect()
    }

    fn unset(&self, fields: &[(Field, usize)], state: &State) -> Vec<Field> {
        let unset = fields.iter().filter(|(_, number)| state.maybe_unset.contains(*number));
        unset.map(|(field, _)| field.clone()).collect()
    }

    fn forget(&mut self, fields: Vec<(Field, usize)>) {
        fields.into_iter().for_each(|(field, _)| self.variables.forget(&Variable::Field(field)));
    }
}

/// A constructor's statements up to and after its call of another, and whether that is `super`.
fn split(statements: &[Stmt]) -> (&[Stmt], bool, &[Stmt]) {
    for (index, statement) in statements.iter().enumerate() {
        if let StmtKind::ConstructorCall(call) = &statement.kind {
            return (&statements[..=index], call.is_super, &statements[index + 1..]);
        }
    }
    (&[], true, statements)
}

fn unset_field(field: &Field, constructor: &MethodBody, end: Span) -> Diagnostic {
    let name = &field.name;
    if constructor.method.implicit == Some(Implicit::Constructor) {
        return Diagnostic::error(field.span, format!("final field `{name}` never gets a value"))
            .hint("give it a value here, or write a constructor that does");
    }
    Diagnostic::error(
        end,
        format!("this constructor may leave final field `{name}` without a value"),
    )
    .label("a path gets here without assigning it")
    .related(field.span, "declared here")
    .hint("assign it on every path of each constructor")
}
