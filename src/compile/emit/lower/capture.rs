//! What local and inner classes take from around them: `val$x` and `this$0`.

use std::rc::Rc;

use indexmap::IndexSet;

use super::{Lowering, load, ops, variable};
use crate::compile::emit::fragment::{Fragment, Variable};
use crate::compile::symbols::{Class, Local};
use crate::compile::typed::{ClassBody, ExprKind, StmtKind};
use crate::compile::walk::{self, Part};
use crate::program::{FieldRef, Op};

/// A value that code may need from outside its method.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Capture {
    Local(Local),
    /// The instance of an enclosing class. Only a class declared inside `super(…)`, which has no
    /// `this$0` to reach it through, keeps one as a captured value.
    Instance(Class),
}

impl Capture {
    pub fn descriptor(&self) -> String {
        match self {
            Capture::Local(local) => local.ty.descriptor(),
            Capture::Instance(class) => ops::class_descriptor(class),
        }
    }

    fn name(&self) -> &str {
        match self {
            Capture::Local(local) => &local.name,
            Capture::Instance(_) => "this$0",
        }
    }
}

/// The field that holds one of a class's captures.
pub fn capture_field(class: &Class, captures: &[Capture], index: usize) -> Rc<FieldRef> {
    let capture = &captures[index];
    let namesakes = captures[..index].iter().filter(|it| it.name() == capture.name()).count();
    let name = format!("val${}{}", capture.name(), "$".repeat(namesakes));
    ops::field(&class.internal_name, &name, &capture.descriptor())
}

/// The field that holds an inner class's outer instance.
pub fn outer_field(class: &Class) -> Option<Rc<FieldRef>> {
    let outer = class.outer.as_ref().filter(|_| class.has_outer_instance)?;
    let level = outer.enclosing_classes().take_while(|it| it.has_outer_instance).count();
    let mut name = format!("this${level}");
    while class.field(&name).is_some() {
        name.push('$');
    }
    Some(ops::field(&class.internal_name, &name, &ops::class_descriptor(outer)))
}

impl Lowering<'_> {
    pub(super) fn captures_of(&self, class: &Class) -> Rc<[Capture]> {
        self.captures.get(class).cloned().unwrap_or_default()
    }

    /// Settles what a local class, declared at the current place, captures. It reaches the rest
    /// through its outer instance.
    pub(super) fn find_captures(&mut self, body: &ClassBody) {
        let class = &body.class;
        let mut used = IndexSet::new();
        for part in walk::parts(Part::Class(body)) {
            let constructed = match part {
                Part::Expr(expr) => match &expr.kind {
                    ExprKind::Local(local) if self.variables.contains_key(local) => {
                        used.insert(Capture::Local(local.clone()));
                        continue;
                    }
                    ExprKind::Outer(outer)
                        if class.enclosing_classes().skip(1).any(|it| it == outer) =>
                    {
                        used.insert(Capture::Instance(outer.clone()));
                        continue;
                    }
                    ExprKind::New(new) => &new.constructor.owner,
                    _ => continue,
                },
                Part::Stmt(stmt) => match &stmt.kind {
                    StmtKind::ConstructorCall(call) => &call.constructor.owner,
                    _ => continue,
                },
                Part::Class(_) => continue,
            };
            used.extend(self.captures_of(constructed).iter().rev().cloned());
        }
        let is_copied = |capture: &Capture| {
            matches!(capture, Capture::Local(_)) && self.javac.captures_directly
        };
        used.retain(|it| {
            !class.has_outer_instance || is_copied(it) || self.variable_for(it).is_some()
        });
        used.sort_by_key(|capture| matches!(capture, Capture::Local(_)));
        self.captures.insert(class.clone(), used.into_iter().collect());
        if self.javac.captures_directly {
            let inner = body.members.iter().filter(|member| member.class.has_outer_instance);
            inner.for_each(|member| self.find_captures(member));
        }
    }

    /// The variable that holds the value in the current method, if any does.
    pub(super) fn variable_for(&self, wanted: &Capture) -> Option<Variable> {
        if let Capture::Local(local) = wanted
            && let Some(variable) = self.variables.get(local)
            && variable.depth >= self.frame.this.depth
        {
            return Some(variable.clone());
        }
        let in_reach = self.frame.before_super || self.javac.captures_from_parameters;
        let implied = self.frame.implied.as_ref().filter(|_| in_reach)?;
        let index = self.captures.get(&self.frame.class)?.iter().position(|it| it == wanted)?;
        implied.captures.get(index).cloned()
    }

    /// Pushes the value: from a slot, or else from the nearest enclosing object that has it.
    pub(super) fn fetch(&mut self, wanted: &Capture) -> Fragment {
        if let Some(variable) = self.variable_for(wanted) {
            return self.load(&variable);
        }
        if matches!(wanted, Capture::Local(_)) && self.frame.is_closure() && !self.frame.hidden {
            return load(&self.copy_in(wanted)).into();
        }
        let mut class = self.frame.class.clone();
        let is_here = *wanted == Capture::Instance(class.clone())
            || self.captures_of(&class).contains(wanted);
        let parameter = self.frame.implied.as_ref().and_then(|it| it.outer.clone());
        let mut code = match parameter.zip(class.outer.clone()).filter(|_| !is_here) {
            Some((parameter, outer)) => {
                class = outer;
                self.load(&parameter)
            }
            None => self.load_this(),
        };
        while *wanted != Capture::Instance(class.clone()) {
            let captures = self.captures_of(&class);
            if let Some(index) = captures.iter().position(|it| it == wanted) {
                return code.then(Op::GetField(capture_field(&class, &captures, index)));
            }
            let Some((field, outer)) = outer_field(&class).zip(class.outer.clone()) else { break };
            self.members_of(&class).uses_outer = true;
            code.push(Op::GetField(field));
            class = outer;
        }
        code
    }

    /// A lambda holds the value that its class captured, not the object that has it in a field.
    fn copy_in(&mut self, wanted: &Capture) -> Variable {
        let frame = &mut self.frame;
        if let Some((_, copy)) = frame.copies.iter().find(|(capture, _)| capture == wanted) {
            return copy.clone();
        }
        let copy = variable(Some(wanted.name().into()), wanted.descriptor(), frame.depth);
        frame.copies.push((wanted.clone(), copy.clone()));
        frame.captured.push(copy.clone());
        copy
    }

    /// Pushes the last arguments of a call of one of the class's constructors.
    pub(super) fn captured_arguments(&mut self, class: &Class) -> Fragment {
        self.captures_of(class).iter().map(|capture| self.fetch(capture)).collect()
    }
}
