//! Fields, methods, constructors and initialisers, and the variables that they declare.

use std::rc::Rc;

use super::classes::Owner;
use super::{Builder, Built, ident};
use crate::diagnostic::Span;
use crate::syntax::nodes::{Node, Rule};
use crate::syntax::tree::{
    ClassKind, Declarator, Flags, Initializer, Member, Method, MethodKind, Parameter, Type,
    TypeKind, Variables,
};

impl Builder {
    /// A member. One at the top of a file, or cut from the library, has no known `owner`.
    pub fn member(&mut self, node: Node, owner: Option<Owner>) -> Built<Member> {
        let member = if let Some(class) = node.find(Rule::class) {
            Member::Class(Rc::new(self.class(node, class)?))
        } else if let Some(rest) = node.find(Rule::method).or(node.find(Rule::constructor)) {
            Member::Method(Rc::new(self.method(node, rest)?))
        } else if let Some(block) = node.find(Rule::block) {
            Member::Initializer(Rc::new(self.initializer(node, block)?))
        } else {
            Member::Field(Rc::new(self.fields(node, node.span())?))
        };
        if let Some(owner) = owner {
            self.check_place(&member, owner);
        }
        Ok(member)
    }

    /// Refuses a member that its kind of class can't have.
    fn check_place(&mut self, member: &Member, owner: Owner) {
        let in_interface = matches!(owner.kind, ClassKind::Interface | ClassKind::Annotation);
        let in_record = owner.kind == ClassKind::Record;
        match member {
            Member::Method(method) if method.kind != MethodKind::Method => {
                let name = &method.name;
                if in_interface || owner.name != Some(&name.name) {
                    let hint = "write one before the name, such as `void`; only a constructor, \
                                which is named after its class, has none";
                    self.error(name.span, format!("`{}` has no return type", name.name), hint);
                } else if method.kind == MethodKind::CompactConstructor && !in_record {
                    let hint = "add `()` after the name; only a record may leave them out";
                    self.error(name.span, "this constructor has no parameter list", hint);
                }
            }
            Member::Field(fields) if in_interface => {
                for field in fields.declarators.iter().filter(|field| field.value.is_none()) {
                    let hint = "an interface's fields are constants; add `=` and the value";
                    self.error(
                        field.name.span,
                        format!("`{}` has no value", field.name.name),
                        hint,
                    );
                }
            }
            Member::Field(fields)
                if in_record && !fields.modifiers.flags.contains(Flags::STATIC) =>
            {
                let hint = "make it `static`, or add it to the components after the record's name";
                let span = fields.declarators[0].name.span;
                self.error(span, "a record can't declare an instance field", hint);
            }
            Member::Initializer(block) if in_interface => {
                let hint = "give each field its value where it is declared";
                self.error(block.body.span.first(), "an interface can't have an initialiser", hint);
            }
            Member::Initializer(block) if in_record && !block.is_static => {
                let hint = "move the code into a constructor";
                self.error(block.span.first(), "a record can't have an instance initialiser", hint);
            }
            _ => {}
        }
    }

    fn initializer(&mut self, member: Node, block: Node) -> Built<Initializer> {
        let modifiers = self.modifiers(member);
        if !Flags::STATIC.contains(modifiers.flags) || !modifiers.annotations.is_empty() {
            let hint = "if this is meant to be a method, its type, name and `()` are missing";
            self.error(block.span().first(), "an initialiser takes no modifier but `static`", hint);
        }
        let is_static = modifiers.flags.contains(Flags::STATIC);
        Ok(Initializer { is_static, body: self.block(block)?, span: member.span() })
    }

    /// `rest` is the part of `member` from the name on.
    fn method(&mut self, member: Node, rest: Node) -> Built<Method> {
        let modifiers = self.modifiers(member);
        let type_parameters = self.type_parameters(member)?;
        let name = self.name_in(rest)?;
        let (kind, result) = match self.optional(member, Rule::r#type, Self::result_type)? {
            Some(result) => (MethodKind::Method, self.with_dimensions(result, rest)?),
            None if rest.has(Rule::parameters) => (MethodKind::Constructor, void(name.span)),
            None => (MethodKind::CompactConstructor, void(name.span)),
        };
        Ok(Method {
            kind,
            modifiers,
            type_parameters,
            result,
            name,
            parameters: self.parameters(rest)?,
            throws: self.types_in(rest.find(Rule::throws))?,
            body: self.optional(rest, Rule::block, Self::block)?,
            default: self.optional(rest, Rule::default_value, Self::element_in)?.map(Box::new),
            span: member.span(),
        })
    }

    /// The parameters of a method or the components of a record, if `owner` lists any.
    pub(super) fn parameters(&mut self, owner: Node) -> Built<Vec<Parameter>> {
        let Some(list) = owner.find(Rule::parameters) else { return Ok(Vec::new()) };
        let parameters =
            self.each(list, Rule::parameter, |it, node| it.parameter(node, Self::ty))?;
        for (index, parameter) in parameters.iter().enumerate() {
            self.refuse_unnamed(&parameter.name);
            if parameter.is_varargs && index + 1 < parameters.len() {
                let hint = "move it to the end of the list, or make it an array";
                self.error(parameter.name.span, "only the last parameter can have `...`", hint);
            }
        }
        Ok(parameters)
    }

    /// One variable without a value, whose type `build_type` builds.
    pub(super) fn parameter(
        &mut self,
        node: Node,
        build_type: fn(&mut Self, Node) -> Built<Type>,
    ) -> Built<Parameter> {
        let modifiers = self.local_modifiers(node);
        let ty = build_type(self, node.get(Rule::r#type)?)?;
        Ok(Parameter {
            modifiers,
            ty: self.with_dimensions(ty, node)?,
            is_varargs: node.has(Rule::ellipsis),
            name: ident(node.get(Rule::identifier)?),
        })
    }

    pub(super) fn fields(&mut self, node: Node, span: Span) -> Built<Variables> {
        let modifiers = self.modifiers(node);
        let ty = self.ty(node.get(Rule::r#type)?)?;
        let declarators = self.declarators(node, &ty)?;
        declarators.iter().for_each(|field| self.refuse_unnamed(&field.name));
        Ok(Variables { modifiers, declarators, span })
    }

    pub(super) fn locals(&mut self, node: Node) -> Built<Variables> {
        let modifiers = self.local_modifiers(node);
        let ty = self.local_type(node.get(Rule::r#type)?)?;
        let declarators = self.declarators(node, &ty)?;
        if let (TypeKind::Inferred, Some(second)) = (&ty.kind, declarators.get(1)) {
            let hint = "give each variable a declaration of its own";
            self.error(second.name.span, "`var` declares only one variable", hint);
        }
        for local in declarators.iter().filter(|it| it.name.is_unnamed() && it.value.is_none()) {
            self.error(local.name.span, "`_` has no value", "add `=` and a value, or delete it");
        }
        Ok(Variables { modifiers, declarators, span: node.span() })
    }

    fn declarators(&mut self, owner: Node, ty: &Type) -> Built<Vec<Declarator>> {
        owner.get(Rule::declarator)?;
        self.each(owner, Rule::declarator, |it, node| {
            Ok(Declarator {
                ty: it.with_dimensions(ty.clone(), node)?,
                name: ident(node.get(Rule::identifier)?),
                value: it.values_in(node)?.pop(),
            })
        })
    }
}

fn void(span: Span) -> Type {
    Type { kind: TypeKind::Void, span }
}
