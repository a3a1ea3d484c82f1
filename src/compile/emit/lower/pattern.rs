//! Patterns, and the slots of the variables that they bind.

use std::collections::VecDeque;

use super::capture::Capture;
use super::try_statement::catch_all;
use super::{Lowering, load, ops};
use crate::compile::emit::fragment::{Fragment, Node, Predicate, Variable, join};
use crate::compile::typed::{ComponentPattern, Expr, ExprKind, Pattern};
use crate::compile::types::Type;
use crate::program::{Invoke, Op};

pub struct Binding {
    variable: Variable,
    outlives_statement: bool,
}

/// A pattern, flattened to a test of the value's type and then tests of components.
pub struct Flat<'t> {
    pub head: Head,
    pub components: VecDeque<Component<'t>>,
}

/// A type test, and the variable that gets the value if it passes.
#[derive(Clone)]
pub struct Head {
    pub ty: Type,
    pub variable: Variable,
    /// It passes whatever the value is, null included.
    pub is_total: bool,
    /// It is written `_`, and stores nothing.
    pub is_blank: bool,
    outlives_statement: bool,
}

#[derive(Clone)]
pub struct Component<'t> {
    pub record: Variable,
    pub source: &'t ComponentPattern,
    pub head: Head,
}

/// Gives the bindings their slots around `code`.
fn declared(bindings: &[Binding], code: Fragment) -> Fragment {
    let those = |outliving| {
        let chosen = bindings.iter().filter(|it| it.outlives_statement == outliving);
        chosen.map(|it| Node::Declare(it.variable.clone())).collect::<Fragment>()
    };
    match those(false) {
        inner if inner.0.is_empty() => those(true).then(code),
        inner => those(true).then(inner.then(code).scoped()),
    }
}

/// In an expression, the last binding takes the first slot.
pub fn declared_in_expression(mut bindings: Vec<Binding>, code: Fragment) -> Fragment {
    bindings.reverse();
    declared(&bindings, code)
}

/// Gives the bindings their slots until the enclosing scope ends.
pub fn declarations(bindings: Vec<Binding>) -> Fragment {
    bindings.into_iter().map(|it| Node::Declare(it.variable)).collect()
}

pub fn match_exception(arguments: Fragment) -> Fragment {
    let descriptor = "(Ljava/lang/String;Ljava/lang/Throwable;)V";
    ops::instantiate("java/lang/MatchException", descriptor, arguments).then(Op::Throw)
}

impl Lowering<'_> {
    /// The outermost statement or operator around a pattern declares its bindings, so inside
    /// another this gives none.
    pub(super) fn collect_bindings<T>(
        &mut self,
        lower: impl FnOnce(&mut Self) -> T,
    ) -> (Vec<Binding>, T) {
        if self.frame.bindings.is_some() {
            return (Vec::new(), lower(self));
        }
        self.frame.bindings = Some(Vec::new());
        let result = lower(self);
        (self.frame.bindings.take().unwrap_or_default(), result)
    }

    pub(super) fn binding_statement(
        &mut self,
        lower: impl FnOnce(&mut Self) -> Fragment,
    ) -> Fragment {
        let (bindings, code) = self.collect_bindings(lower);
        declared(&bindings, code)
    }

    pub(super) fn binding_value(&mut self, lower: impl FnOnce(&mut Self) -> Fragment) -> Fragment {
        let (bindings, code) = self.collect_bindings(lower);
        declared_in_expression(bindings, code)
    }

    /// Lowers code, with a handler that wraps what its patterns' accessors throw.
    pub(super) fn matching(&mut self, lower: impl FnOnce(&mut Self) -> Fragment) -> Fragment {
        let before = std::mem::take(&mut self.frame.deconstructions);
        let code = lower(self);
        match std::mem::replace(&mut self.frame.deconstructions, before) {
            0 => code,
            _ => self.with_match_handler(code),
        }
    }

    pub(super) fn with_match_handler(&self, code: Fragment) -> Fragment {
        let thrown = self.throwable();
        let describe =
            ops::call(Invoke::Virtual, ops::THROWABLE, "toString", "()Ljava/lang/String;");
        let wrap = match_exception(join![load(&thrown), describe, load(&thrown)]);
        Node::Matching(code, Box::new(catch_all(&thrown, wrap))).into()
    }

    /// `operand instanceof pattern`
    pub(super) fn instance_test(&mut self, operand: &Expr, pattern: &Pattern) -> Predicate {
        let in_slot = match &operand.kind {
            ExprKind::Local(local) => self.variable_for(&Capture::Local(local.clone())),
            _ => None,
        };
        let ty = operand.erased_type();
        if let Some(variable) = in_slot {
            let variable = self.reach(&variable);
            return self.matches(&variable, &ty, pattern);
        }
        let value = self.value(operand);
        let (variable, save) = self.set_aside(&ty, value);
        self.matches(&variable, &ty, pattern).after(save)
    }

    /// Whether the variable's value is not null, and matches.
    pub(super) fn matches(&mut self, value: &Variable, ty: &Type, pattern: &Pattern) -> Predicate {
        let Flat { head, components } = self.flatten(pattern);
        let test = self.test(value, ty, &Head { is_total: false, ..head });
        self.and_components(test, components)
    }

    /// A record's own components are tested before those of the records among them.
    pub(super) fn flatten<'t>(&mut self, pattern: &'t Pattern) -> Flat<'t> {
        let (ty, components) = match pattern {
            Pattern::Binding { local, unconditional, .. } => {
                let head = Head {
                    ty: local.ty.erasure(),
                    variable: self.introduce(local),
                    is_total: *unconditional,
                    is_blank: local.name.is_empty(),
                    outlives_statement: local.outlives_statement.get(),
                };
                return Flat { head, components: VecDeque::new() };
            }
            Pattern::Record { ty, components, .. } => (ty.erasure(), components),
        };
        let variable = self.temporary(&ty);
        let (mut own, mut nested) = (VecDeque::new(), VecDeque::new());
        for source in components {
            let Flat { head, components } = self.flatten(&source.pattern);
            own.push_back(Component { record: variable.clone(), source, head });
            nested.extend(components);
        }
        own.extend(nested);
        let head =
            Head { ty, variable, is_total: false, is_blank: false, outlives_statement: false };
        Flat { head, components: own }
    }

    pub(super) fn and_components(
        &mut self,
        first: Predicate,
        components: VecDeque<Component>,
    ) -> Predicate {
        components.iter().fold(first, |before, component| {
            let (ty, value) = (&component.source.value.ty, self.component_value(component));
            let (variable, save) = self.set_aside(ty, value);
            before.and(self.test(&variable, ty, &component.head).after(save))
        })
    }

    pub(super) fn component_value(&mut self, component: &Component) -> Fragment {
        let accessor = &component.source.accessor;
        self.frame.deconstructions += 1;
        let call = Node::Deconstruct(self.invoke(accessor, &accessor.owner, false));
        self.frame.fetched = join![load(&component.record), call];
        self.value(&component.source.value)
    }

    fn test(&mut self, value: &Variable, ty: &Type, head: &Head) -> Predicate {
        let bind = self.bind(value, ty, head);
        let check = if !head.is_total {
            join![load(value), Op::InstanceOf(ops::class_name(&head.ty))]
        } else if !ty.is_reference() && !head.is_blank && self.javac.primitive_patterns {
            self.set_aside(ty, load(value)).1.then(ops::int(1)).scoped()
        } else {
            return bind;
        };
        Predicate::holds(check).and(bind)
    }

    /// Always true: stores a value that is known to pass the test.
    pub(super) fn bind(&mut self, value: &Variable, ty: &Type, head: &Head) -> Predicate {
        if head.is_blank {
            return Predicate::constant(true);
        }
        let Head { variable, outlives_statement, .. } = head.clone();
        let unbox = head.ty.primitive().filter(|_| ty.is_reference()).map(ops::unboxing);
        let store =
            join![load(value), ops::cast(ty, &head.ty), unbox, Node::Store(variable.clone())];
        self.frame.bindings.get_or_insert_default().push(Binding { variable, outlives_statement });
        Predicate::constant(true).after(store)
    }
}
