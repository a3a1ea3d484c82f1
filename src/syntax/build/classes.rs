//! Classes of every kind.

use super::{Builder, Built};
use crate::syntax::nodes::{Node, Rule};
use crate::syntax::tree::{Class, ClassBody, ClassKind, EnumConstant, Ident, Modifiers, Type};

/// Those without parameters.
const OBJECT_METHODS: [&str; 8] =
    ["clone", "finalize", "getClass", "hashCode", "notify", "notifyAll", "toString", "wait"];

/// What a member needs to know of its class.
#[derive(Clone, Copy)]
pub struct Owner<'a> {
    pub kind: ClassKind,
    /// An anonymous class has none.
    pub name: Option<&'a str>,
}

impl Builder {
    /// A class, or the header of one. `declaration` is the node that holds its modifiers.
    pub fn class(&mut self, declaration: Node, node: Node) -> Built<Class> {
        let modifiers = self.modifiers(declaration);
        let (kind, keyword) = node.children().find_map(keyword).ok_or(super::Stop)?;
        let kind = if node.has(Rule::annotation_mark) { ClassKind::Annotation } else { kind };
        let name = self.type_name(node)?;
        let type_parameters = self.type_parameters(node)?;
        let components = self.parameters(node)?;
        for component in components.iter().filter(|it| !it.modifiers.flags.is_empty()) {
            let hint = "its field is always `private final`; delete the word";
            self.error(component.modifiers.span, "a record component takes no modifier", hint);
        }
        for Ident { name, span } in components.iter().map(|it| &it.name) {
            if OBJECT_METHODS.contains(&&**name) {
                let hint = "its accessor would clash with that method of `Object`; choose another";
                self.error(*span, format!("a record component can't be named `{name}`"), hint);
            }
        }
        let (superclass, interfaces) = self.supertypes(node, kind)?;
        let permits = self.types_in(node.find(Rule::permits))?;
        let owner = Owner { kind, name: Some(&name.name) };
        let (constants, body) = match node.find(Rule::class_body).or(node.find(Rule::enum_body)) {
            Some(body) => (
                self.each(body, Rule::enum_constant, Self::enum_constant)?,
                self.class_body(body, owner)?,
            ),
            None => (Vec::new(), ClassBody { members: Vec::new(), span: node.span().last() }),
        };
        Ok(Class {
            kind,
            modifiers,
            keyword: keyword.span(),
            name,
            type_parameters,
            superclass,
            interfaces,
            permits,
            components,
            constants,
            body,
            span: declaration.span(),
        })
    }

    fn supertypes(&mut self, node: Node, kind: ClassKind) -> Built<(Option<Type>, Vec<Type>)> {
        let mut extended = self.types_in(node.find(Rule::extends))?;
        let implemented = self.types_in(node.find(Rule::implements))?;
        let (misplaced, message, hint) = match kind {
            ClassKind::Class => (
                extended.get(1),
                "a class can extend only one class",
                "list interfaces after `implements`",
            ),
            ClassKind::Interface => (
                implemented.first(),
                "an interface can't implement another",
                "write `extends` in place of `implements`",
            ),
            ClassKind::Enum | ClassKind::Record => (
                extended.first(),
                "an enum or a record can't extend a class",
                "it already extends `Enum` or `Record`; it may implement interfaces",
            ),
            ClassKind::Annotation => (
                extended.first().or(implemented.first()),
                "an annotation type can't have supertypes",
                "delete them",
            ),
        };
        if let Some(ty) = misplaced {
            self.error(ty.span, message, hint);
        }
        Ok(match kind {
            ClassKind::Interface => (None, extended),
            _ => (extended.pop(), implemented),
        })
    }

    fn class_body(&mut self, body: Node, owner: Owner) -> Built<ClassBody> {
        let members = self.each(body, Rule::member, |it, member| it.member(member, Some(owner)))?;
        Ok(ClassBody { members, span: body.span() })
    }

    /// The body of an anonymous class, if `node` has one.
    pub(super) fn anonymous_body(&mut self, node: Node) -> Built<Option<ClassBody>> {
        let owner = Owner { kind: ClassKind::Class, name: None };
        self.optional(node, Rule::class_body, |it, body| it.class_body(body, owner))
    }

    pub fn enum_constant(&mut self, node: Node) -> Built<EnumConstant> {
        let name = self.name_in(node)?;
        let mut modifiers: Modifiers = self.modifier_list(node);
        modifiers.span.end = name.span.start;
        Ok(EnumConstant {
            modifiers,
            name,
            arguments: self
                .optional(node, Rule::arguments, Self::expressions_in)?
                .unwrap_or_default(),
            body: self.anonymous_body(node)?,
            span: node.span(),
        })
    }
}

fn keyword(node: Node) -> Option<(ClassKind, Node)> {
    let kind = match node.rule() {
        Rule::CLASS => ClassKind::Class,
        Rule::INTERFACE => ClassKind::Interface,
        Rule::ENUM => ClassKind::Enum,
        Rule::RECORD => ClassKind::Record,
        _ => return None,
    };
    Some((kind, node))
}
