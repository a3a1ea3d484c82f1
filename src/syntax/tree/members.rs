//! A class's body as a flat list, in which each entry declares one thing.

use std::borrow::Cow;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{
    Class, Declarator, EnumConstant, Flags, Initializer, Member, Method, MethodKind, Modifiers,
    Variables,
};
use crate::diagnostic::Span;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Declaration {
    /// One of the declarators, by its index.
    Field(Rc<Variables>, usize),
    EnumConstant(Rc<EnumConstant>),
    Method(Rc<Method>),
    Initializer(Rc<Initializer>),
    Class(Rc<Class>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DeclarationKind {
    Class,
    EnumConstant,
    Field,
    Method,
    Constructor,
    Initializer,
}

/// What it takes to find a declaration among others.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Summary<'a> {
    pub kind: DeclarationKind,
    /// Empty for an initialiser.
    #[serde(borrow)]
    pub name: Cow<'a, str>,
    /// The name, or the start of an initialiser.
    pub span: Span,
    pub flags: Flags,
    /// A method's body, a field's value, or an enum constant's class body.
    pub has_body: bool,
}

impl Class {
    /// Enum constants or the fields of a record's components, then the members in order.
    pub fn declarations(&self) -> Vec<Declaration> {
        let constants =
            self.constants.iter().map(|it| Declaration::EnumConstant(Rc::new(it.clone())));
        let components = self.components.iter().map(|component| {
            let (ty, name) = (component.ty.clone(), component.name.clone());
            let field = Variables {
                modifiers: Modifiers {
                    flags: Flags::PRIVATE | Flags::FINAL,
                    ..component.modifiers.clone()
                },
                span: name.span,
                declarators: vec![Declarator { ty, name, value: None }],
            };
            Declaration::Field(Rc::new(field), 0)
        });
        let mut all: Vec<_> = constants.chain(components).collect();
        for member in &self.body.members {
            match member {
                Member::Field(it) => all.extend(
                    (0..it.declarators.len()).map(|index| Declaration::Field(it.clone(), index)),
                ),
                Member::Method(it) => all.push(Declaration::Method(it.clone())),
                Member::Initializer(it) => all.push(Declaration::Initializer(it.clone())),
                Member::Class(it) => all.push(Declaration::Class(it.clone())),
            }
        }
        all
    }
}

impl Declaration {
    pub fn modifiers(&self) -> Option<&Modifiers> {
        match self {
            Declaration::Field(it, _) => Some(&it.modifiers),
            Declaration::EnumConstant(it) => Some(&it.modifiers),
            Declaration::Method(it) => Some(&it.modifiers),
            Declaration::Class(it) => Some(&it.modifiers),
            Declaration::Initializer(_) => None,
        }
    }

    pub fn summary(&self) -> Summary<'_> {
        let (kind, name, has_body) = match self {
            Declaration::Field(fields, index) => {
                let field = &fields.declarators[*index];
                (DeclarationKind::Field, &field.name, field.value.is_some())
            }
            Declaration::EnumConstant(it) => {
                (DeclarationKind::EnumConstant, &it.name, it.body.is_some())
            }
            Declaration::Method(it) if it.kind == MethodKind::Method => {
                (DeclarationKind::Method, &it.name, it.body.is_some())
            }
            Declaration::Method(it) => (DeclarationKind::Constructor, &it.name, it.body.is_some()),
            Declaration::Class(it) => (DeclarationKind::Class, &it.name, true),
            Declaration::Initializer(block) => {
                let flags = if block.is_static { Flags::STATIC } else { Flags::empty() };
                let (kind, span) = (DeclarationKind::Initializer, block.span.first());
                return Summary { kind, name: "".into(), span, flags, has_body: true };
            }
        };
        let flags = self.modifiers().map(|it| it.flags).unwrap_or_default();
        Summary { kind, name: Cow::Borrowed(&name.name), span: name.span, flags, has_body }
    }
}
