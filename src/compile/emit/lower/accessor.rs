//! The `access$000` methods, through which a nested class uses what the JVM wouldn't let it.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use super::{Lowering, header, load, ops};
use crate::compile::emit::fragment::{Fragment, Variable, join};
use crate::compile::symbols::{Class, Field, Flags, Method, Nesting};
use crate::compile::typed::{Expr, ExprKind};
use crate::program::{Access, Invoke, MethodRef, Op, descriptor};

#[derive(Default)]
pub struct Accessed {
    /// A member's place here is the first part of its accessors' numbers.
    members: IndexSet<(Symbol, usize)>,
    made: FxHashSet<(usize, u8)>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Symbol {
    Field(Field),
    Method(Method),
}

/// The last two digits of an accessor's name, which say what it does.
pub mod purpose {
    pub const USE: u8 = 0;
    pub const WRITE: u8 = 2;
    /// `++x`, then `--x`, `x++` and `x--`, two apart.
    pub const STEP: u8 = 4;
    /// `+=` on an int, then two further for each later opcode.
    pub const UPDATE: u8 = 12;
}

/// An accessor that some code needs.
pub struct Request<'r> {
    pub member: Symbol,
    pub host: &'r Class,
    pub purpose: u8,
    pub through_super: bool,
    /// The parameters after the receiver.
    pub parameters: Vec<String>,
    pub result: String,
}

impl Symbol {
    fn owner_and_flags(&self) -> (&Class, Flags) {
        match self {
            Symbol::Field(field) => (&field.owner, field.flags),
            Symbol::Method(method) => (&method.owner, method.flags),
        }
    }
}

impl Lowering<'_> {
    /// The class that must reach the member on behalf of the current one, if any must.
    pub(super) fn accessor_host(
        &self,
        member: &Symbol,
        receiver: Option<&Expr>,
        through_super: bool,
    ) -> Option<Class> {
        let (current, (owner, flags)) = (&self.frame.class, member.owner_and_flags());
        if !self.is_listed() {
            return None;
        }
        if flags.contains(Flags::PRIVATE) {
            return (!self.javac.nestmates && owner != current).then(|| owner.clone());
        }
        if through_super {
            return match &receiver?.kind {
                ExprKind::Outer(outer) if outer != current => Some(outer.clone()),
                _ => None,
            };
        }
        if !flags.contains(Flags::PROTECTED) || owner.package == current.package {
            return None;
        }
        let receiver = receiver.filter(|_| !flags.contains(Flags::STATIC));
        let receiver = receiver.and_then(|it| it.ty.erasure().class().cloned());
        let may_access = |class: &&Class| {
            class.is_subclass_of(owner)
                && receiver.as_ref().is_none_or(|it| it.is_subclass_of(class))
        };
        current.enclosing_classes().find(may_access).filter(|host| *host != current).cloned()
    }

    /// The call of an accessor. If it is new, `body` gives its result from its receiver, if it
    /// has one, and its other parameters.
    pub(super) fn accessor(
        &mut self,
        request: Request,
        body: impl FnOnce(&mut Self, Option<Fragment>, &[Variable]) -> Fragment,
    ) -> Op {
        let Request { member, host, parameters, result, .. } = request;
        let purpose = request.purpose + u8::from(request.through_super);
        let has_receiver = !member.owner_and_flags().1.contains(Flags::STATIC);
        let throws = thrown_by(&member);
        // An inherited member gets a new accessor for each use.
        let is_inherited = member.owner_and_flags().0 != host;
        let occasion = if is_inherited { self.accessed.members.len() } else { 0 };
        let (number, _) = self.accessed.members.insert_full((member, occasion));
        let receiver = has_receiver.then(|| ops::class_descriptor(host));
        let descriptor = ops::method_descriptor(receiver.into_iter().chain(parameters), &result);
        let name = format!("access${number}{purpose:02}");
        let accessor = ops::method(host, name, descriptor);
        if self.accessed.made.insert((number, purpose)) {
            let mut draft = header::synthetic_method(
                accessor.name.clone(),
                accessor.descriptor.clone(),
                host.span,
            )
            .with_access(Access::STATIC);
            draft.method.throws = throws;
            let parameters = draft.plain_parameters();
            let (receiver, others) = parameters.split_at(has_receiver.into());
            let code = body(self, receiver.first().map(|it| load(it).into()), others);
            let code = code.then(draft.return_op());
            self.members_of(host).helpers.push(draft.with_code(parameters, code));
        }
        Op::Invoke(Invoke::Static, accessor)
    }

    /// A constructor that stands in for a private one. It has one more parameter, always null.
    pub(super) fn constructor_accessor(
        &mut self,
        constructor: &Method,
        direct: &Rc<MethodRef>,
    ) -> Option<Rc<MethodRef>> {
        let member = Symbol::Method(constructor.clone());
        let is_local = |it: &Class| matches!(it.nesting, Nesting::Local | Nesting::Anonymous);
        if !constructor.is_private() || constructor.owner.enclosing_classes().any(is_local) {
            return None;
        }
        let host = self.accessor_host(&member, None, false)?;
        let marker = descriptor::of_class(&self.marker_class());
        let parameters = descriptor::parameters(&direct.descriptor).chain([marker.as_str()]);
        let accessor =
            ops::method(&host, direct.name.clone(), ops::method_descriptor(parameters, "V"));
        let throws = thrown_by(&member);
        if self.accessed.members.insert((member, 0)) {
            let mut draft = header::synthetic_method(
                direct.name.clone(),
                accessor.descriptor.clone(),
                host.span,
            );
            draft.method.throws = throws;
            let parameters = draft.plain_parameters();
            let arguments: Fragment = parameters[..parameters.len() - 1].iter().map(load).collect();
            let code = join![arguments, Op::Invoke(Invoke::Special, direct.clone())];
            self.members_of(&host).helpers.push(draft.with_code(parameters, code));
        }
        Some(accessor)
    }
}

fn thrown_by(member: &Symbol) -> Vec<crate::program::Name> {
    match member {
        Symbol::Method(method) => method.thrown.iter().map(ops::class_name).collect(),
        Symbol::Field(_) => Vec::new(),
    }
}
