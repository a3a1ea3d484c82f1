//! Constructors, with the parameters that the source doesn't declare, and the calls of them.

use std::rc::Rc;

use super::capture::{capture_field, outer_field};
use super::{Lowering, header, load, ops, variable};
use crate::compile::emit::fragment::{Fragment, Node, Variable, join};
use crate::compile::emit::generate::MethodDraft;
use crate::compile::symbols::Method;
use crate::compile::typed::{
    ClassBody, ConstructorCall, ExprKind, MethodBody, New, Stmt, StmtKind,
};
use crate::diagnostic::Span;
use crate::program::{Invoke, Op};

/// The undeclared parameters of a constructor.
#[derive(Default)]
pub struct Implied {
    name_and_ordinal: Vec<Variable>,
    pub outer: Option<Variable>,
    pub captures: Vec<Variable>,
}

/// A constructor that waits for its class's field initialisers.
pub struct Constructor {
    method: Method,
    implied: Rc<Implied>,
    parameters: Vec<Variable>,
    /// Up to the end of `super(…)` or `this(…)`.
    head: Fragment,
    tail: Fragment,
    delegates: bool,
    deconstructs: bool,
    end: Span,
}

fn constructor_call(stmt: &Stmt) -> Option<&ConstructorCall> {
    match &stmt.kind {
        StmtKind::ConstructorCall(call) => Some(call),
        _ => None,
    }
}

impl Lowering<'_> {
    pub(super) fn constructor(&mut self, constructor: &MethodBody) -> Constructor {
        let MethodBody { method, params, body } = constructor;
        let implied = Rc::new(self.implied_parameters());
        let mut parameters = vec![self.frame.this.clone()];
        parameters.extend(implied.name_and_ordinal.iter().chain(&implied.outer).cloned());
        parameters.extend(params.iter().map(|param| self.introduce(param)));
        parameters.extend(implied.captures.iter().cloned());

        let call = body.stmts.iter().position(|stmt| constructor_call(stmt).is_some());
        let (head, tail) = body.stmts.split_at(call.map_or(0, |index| index + 1));
        let delegates = head.last().and_then(constructor_call).is_some_and(|call| !call.is_super);
        (self.frame.implied, self.frame.before_super) = (Some(implied.clone()), true);
        let head = self.statements(head);
        self.frame.before_super = false;
        let tail = self.statements(tail);
        let (method, deconstructs) = (method.clone(), self.frame.deconstructions > 0);
        Constructor {
            method,
            implied,
            parameters,
            head,
            tail,
            delegates,
            deconstructs,
            end: body.end,
        }
    }

    fn implied_parameters(&self) -> Implied {
        let (class, depth) = (&self.frame.class, self.frame.depth);
        let captures = self.captures_of(class);
        let for_field = |field: Rc<crate::program::FieldRef>| {
            variable(Some(field.name.clone()), field.descriptor.clone(), depth)
        };
        let mut implied =
            Implied { outer: outer_field(class).map(for_field), ..Implied::default() };
        implied.captures =
            (0..captures.len()).map(|at| for_field(capture_field(class, &captures, at))).collect();
        if header::has_name_and_ordinal(class) {
            let descriptors = ["Ljava/lang/String;", "I"];
            implied.name_and_ordinal = descriptors.map(|it| variable(None, it, depth)).into();
        }
        implied
    }

    pub(super) fn complete_constructor(
        &mut self,
        constructor: Constructor,
        instance_init: &Fragment,
    ) -> (Method, MethodDraft) {
        let Constructor { method, implied, parameters, head, tail, end, .. } = constructor;
        let mut code = match constructor.delegates {
            true => join![head, tail],
            false => join![self.keep_implied(&implied), head, instance_init.clone(), tail],
        };
        if constructor.deconstructs {
            code = self.with_match_handler(code, method.span);
        }
        let draft = header::declared_method(&method, &self.captures_of(&method.owner), self.javac);
        (method, MethodDraft { end, ..draft.with_code(parameters, code) })
    }

    /// Stores the outer instance and the captured values, before the superclass can call down.
    fn keep_implied(&mut self, implied: &Implied) -> Fragment {
        let (class, this) = (self.frame.class.clone(), self.frame.this.clone());
        let captures = self.captures_of(&class);
        let keep_capture = |(index, value)| {
            join![load(&this), load(value), Op::PutField(capture_field(&class, &captures, index))]
        };
        let captured: Fragment = implied.captures.iter().enumerate().map(keep_capture).collect();
        let Some((outer, field)) = implied.outer.as_ref().zip(outer_field(&class)) else {
            return captured;
        };
        let check = self.javac.checks_outer.then(|| self.null_check());
        let outer = match (self.own_members().uses_outer, check) {
            (true, check) => join![load(&this), load(outer), check, Op::PutField(field)],
            (false, Some(check)) => join![load(outer), check, Op::Pop],
            (false, None) => Fragment::default(),
        };
        if self.javac.checks_outer { join![captured, outer] } else { join![outer, captured] }
    }

    pub(super) fn chain_constructor(&mut self, call: &ConstructorCall, span: Span) -> Fragment {
        let implied = self.frame.implied.clone().unwrap_or_default();
        let name_and_ordinal: Fragment = implied.name_and_ordinal.iter().map(load).collect();
        let outer = match &call.outer {
            Some(outer) => self.non_null(outer),
            None => implied.outer.as_ref().filter(|_| !call.is_super).map(load).into(),
        };
        let arguments = self.arguments(&call.constructor, &call.args);
        let (last_arguments, invoke) = self.construct(&call.constructor);
        let at = self.at_call(span);
        join![self.load_this(), name_and_ordinal, outer, arguments, last_arguments, at, invoke]
    }

    pub(super) fn instantiate(&mut self, new: &New) -> Fragment {
        let mut code = join![Op::New(new.constructor.owner.internal_name.clone()), Op::Dup];
        if let Some(body) = &new.anonymous {
            self.local_class(body);
        }
        if let Some((name, ordinal)) = &new.enum_constant {
            code.push(join![ops::text(name), ops::int(*ordinal as i32)]);
        }
        code.push(new.outer.as_ref().map(|outer| self.non_null(outer)));
        code.push(match new.args.split_first() {
            Some((outer, others)) if new.anonymous.as_ref().is_some_and(is_given_super_outer) => {
                join![self.non_null(outer), self.values(others)]
            }
            _ => self.arguments(&new.constructor, &new.args),
        });
        let (last_arguments, invoke) = self.construct(&new.constructor);
        join![code, last_arguments, invoke]
    }

    /// The arguments after the declared ones, and the call.
    fn construct(&mut self, constructor: &Method) -> (Fragment, Op) {
        let class = &constructor.owner;
        let captured = self.captured_arguments(class);
        let descriptor = header::descriptor(constructor, &self.captures_of(class));
        let direct = ops::method(class, constructor.name.clone(), descriptor);
        match self.constructor_accessor(constructor, &direct) {
            Some(accessor) => (captured.then(Op::Null), Op::Invoke(Invoke::Special, accessor)),
            None => (captured, Op::Invoke(Invoke::Special, direct)),
        }
    }

    pub(super) fn at_call(&self, span: Span) -> Option<Node> {
        self.javac.lines_for_calls.then_some(Node::At(span))
    }
}

/// Whether the anonymous class was written `outer.new Inner() { … }`.
fn is_given_super_outer(body: &ClassBody) -> bool {
    let stmts = body.methods.iter().flat_map(|method| &method.body.stmts);
    let outer = stmts.filter_map(constructor_call).find_map(|call| call.outer.as_ref());
    outer.is_some_and(|outer| matches!(outer.kind, ExprKind::Local(_)))
}
