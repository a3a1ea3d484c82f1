//! Constructors, with the parameters that the source doesn't declare, and the calls of them.

use std::rc::Rc;

use super::capture::{capture_field, outer_field};
use super::{Lowering, header, load, ops, variable};
use crate::compile::emit::fragment::{Fragment, Node, Variable, join};
use crate::compile::emit::generate::MethodDraft;
use crate::compile::symbols::{Method, Nesting};
use crate::compile::typed::{
    ClassBody, ConstructorCall, ExprKind, MethodBody, New, Stmt, StmtKind,
};
use crate::diagnostic::Span;
use crate::program::{Access, FieldRef, Invoke, Op};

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
    /// What comes before `super(…)` or `this(…)`, that call, and what comes after.
    code: [Fragment; 3],
    /// The constructor that it calls.
    next: Option<Method>,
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

        let at = body.stmts.iter().position(|stmt| constructor_call(stmt).is_some());
        let (head, tail) = body.stmts.split_at(at.map_or(0, |index| index + 1));
        let (prologue, call) = head.split_at(at.unwrap_or(0));
        let next = call.iter().find_map(constructor_call).map(|call| call.constructor.clone());
        (self.frame.implied, self.frame.before_super) = (Some(implied.clone()), true);
        let (prologue, call) = (self.statements(prologue), self.statements(call));
        self.frame.before_super = false;
        let code = [prologue, call, self.statements(tail)];
        let (method, deconstructs) = (method.clone(), self.frame.deconstructions > 0);
        Constructor { method, implied, parameters, code, next, deconstructs, end: body.end }
    }

    fn implied_parameters(&self) -> Implied {
        let (class, depth) = (&self.frame.class, self.frame.depth);
        let captures = self.captures_of(class);
        let for_field = |field: Rc<FieldRef>| {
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
        let Constructor { method, implied, parameters, next, end, .. } = constructor;
        let [prologue, call, tail] = constructor.code;
        let mut code = if next.as_ref().is_some_and(|next| next.owner == method.owner) {
            join![prologue, call, tail]
        } else {
            let (outer, captures) = (self.keep_outer(&implied), self.keep_captures(&implied));
            let head = match self.javac.checks_outer {
                true => join![captures, prologue, outer],
                false => join![outer, captures, prologue],
            };
            join![head, call, instance_init.clone(), tail]
        };
        if constructor.deconstructs {
            code = self.with_match_handler(code);
        }
        let mut draft =
            header::declared_method(&method, &self.captures_of(&method.owner), self.javac);
        if header::has_name_and_ordinal(&method.owner) && method.owner.nesting == Nesting::Anonymous
        {
            draft.method.access.set(Access::VARARGS, next.is_some_and(|next| next.is_varargs()));
        }
        let end = Some(end).filter(|_| method.implicit.is_none());
        (method, MethodDraft { end, ..draft.with_code(parameters, code) })
    }

    /// This and [`Self::keep_outer`] come before `super(…)`, which may call down into the class.
    fn keep_captures(&self, implied: &Implied) -> Fragment {
        let (class, this) = (&self.frame.class, &self.frame.this);
        let captures = self.captures_of(class);
        let keep = |(index, value)| {
            join![load(this), load(value), Op::PutField(capture_field(class, &captures, index))]
        };
        implied.captures.iter().enumerate().map(keep).collect()
    }

    fn keep_outer(&mut self, implied: &Implied) -> Option<Fragment> {
        let (outer, field) = implied.outer.as_ref().zip(outer_field(&self.frame.class))?;
        let check = self.javac.checks_outer.then(|| self.null_check());
        Some(match self.own_members().uses_outer {
            true => join![load(&self.frame.this), load(outer), check, Op::PutField(field)],
            false => join![load(outer), check?, Op::Pop],
        })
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
