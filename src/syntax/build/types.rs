//! Types, modifiers and annotations.

use super::{Builder, Built, Stop, ident};
use crate::diagnostic::Span;
use crate::syntax::nodes::{Node, Rule};
use crate::syntax::tree::{
    Annotation, Element, Flags, Ident, Modifiers, Primitive, Type, TypeKind, TypeParameter,
    TypeSegment, WildcardBound,
};

/// The JVM's limit.
const MOST_DIMENSIONS: usize = 255;

impl Builder {
    /// A type that a value can have.
    pub(super) fn ty(&mut self, node: Node) -> Built<Type> {
        let ty = self.result_type(node)?;
        self.refuse_void(&ty);
        Ok(ty)
    }

    /// Each type among the children of `node`.
    pub(super) fn types_in(&mut self, node: Option<Node>) -> Built<Vec<Type>> {
        node.map_or(Ok(Vec::new()), |node| self.each(node, Rule::r#type, Self::ty))
    }

    /// A type, or `var`.
    pub(super) fn local_type(&mut self, node: Node) -> Built<Type> {
        match node.text() {
            "var" => Ok(Type { kind: TypeKind::Inferred, span: node.span() }),
            _ => self.ty(node),
        }
    }

    /// A type, or `void`.
    pub(super) fn result_type(&mut self, node: Node) -> Built<Type> {
        let ty = self.created_type(node)?;
        self.refuse_diamond(&ty);
        Ok(ty)
    }

    /// A type that may be `void` or end with `<>`.
    pub(super) fn created_type(&mut self, node: Node) -> Built<Type> {
        let (kind, span) = match node.find(Rule::primitive) {
            Some(word) => (primitive(word.text()), word.span()),
            None => {
                let mut segments = Vec::new();
                let last = self.add_segments(node, &mut segments)?;
                let span = segments[0].name.span.to(last);
                if let [only] = &segments[..]
                    && &*only.name.name == "var"
                {
                    let hint = "it is only for a single local variable; write the type here";
                    self.error(span, "`var` can't be used here", hint);
                }
                (TypeKind::Named(segments), span)
            }
        };
        self.with_dimensions(Type { kind, span }, node)
    }

    /// Adds the names and type arguments among the children of `node`. Gives the last one's span.
    pub(super) fn add_segments(
        &mut self,
        node: Node,
        segments: &mut Vec<TypeSegment>,
    ) -> Built<Span> {
        let mut last = node.span();
        for child in node.children() {
            match (child.rule(), segments.last_mut()) {
                (Rule::identifier, _) => {
                    segments.push(TypeSegment { name: self.name(child), arguments: None });
                }
                (Rule::type_arguments, Some(segment)) => {
                    segment.arguments = Some(self.nested(child, |it| it.type_list(child))?);
                }
                _ => continue,
            }
            last = child.span();
        }
        Ok(last)
    }

    /// The explicit type arguments of a call, if `node` has any.
    pub(super) fn type_arguments_in(&mut self, node: Node) -> Built<Vec<Type>> {
        let Some(list) = node.find(Rule::type_arguments) else { return Ok(Vec::new()) };
        let arguments = self.type_list(list)?;
        if arguments.is_empty() || list.has(Rule::wildcard) {
            let hint = "name each type, or leave out the `<…>`";
            self.error(list.span(), "a call's type arguments must be types", hint);
        }
        Ok(arguments)
    }

    fn type_list(&mut self, list: Node) -> Built<Vec<Type>> {
        list.children().map(|argument| self.type_argument(argument)).collect()
    }

    fn type_argument(&mut self, node: Node) -> Built<Type> {
        if node.rule() == Rule::r#type {
            return self.ty(node);
        }
        let bound = match self.optional(node, Rule::r#type, Self::ty)? {
            None => WildcardBound::None,
            Some(bound) if node.has(Rule::SUPER) => WildcardBound::Super(Box::new(bound)),
            Some(bound) => WildcardBound::Extends(Box::new(bound)),
        };
        Ok(Type { kind: TypeKind::Wildcard(bound), span: node.span() })
    }

    /// Wraps `ty` in an array for each `[]` or `...` among the children of `node`.
    pub(super) fn with_dimensions(&mut self, mut ty: Type, node: Node) -> Built<Type> {
        let brackets = [Rule::dimension, Rule::length, Rule::ellipsis];
        for bracket in node.children().filter(|child| brackets.contains(&child.rule())) {
            self.refuse_void(&ty);
            self.refuse_diamond(&ty);
            if matches!(ty.kind, TypeKind::Inferred) {
                let hint = "`var` stands for the whole type; delete the brackets";
                self.error(bracket.span(), "`var` can't be the element type of an array", hint);
            }
            if dimensions(&ty) == MOST_DIMENSIONS {
                let message = format!("an array can't have more than {MOST_DIMENSIONS} dimensions");
                self.error(bracket.span(), message, "this is the JVM's limit; use fewer");
                return Err(super::Stop);
            }
            let span = ty.span.to(bracket.span());
            ty = Type { kind: TypeKind::Array(Box::new(ty)), span };
        }
        Ok(ty)
    }

    pub(super) fn refuse_void(&mut self, ty: &Type) {
        if matches!(ty.kind, TypeKind::Void) {
            let hint = "it only says that a method returns nothing; write the value's type";
            self.error(ty.span, "no value has the type `void`", hint);
        }
    }

    pub(super) fn refuse_diamond(&mut self, ty: &Type) {
        if let TypeKind::Named(segments) = &ty.kind
            && segments.iter().any(|it| it.arguments.as_ref().is_some_and(Vec::is_empty))
        {
            let hint = "write the type arguments, as in `List<String>`";
            self.error(ty.span, "`<>` is only for making an object with `new`", hint);
        }
    }

    pub(super) fn type_parameters(&mut self, owner: Node) -> Built<Vec<TypeParameter>> {
        self.each(owner, Rule::type_parameter, |it, node| {
            Ok(TypeParameter { name: it.type_name(node)?, bounds: it.types_in(Some(node))? })
        })
    }

    /// The name that `node` gives to a new type.
    pub(super) fn type_name(&mut self, node: Node) -> Built<Ident> {
        let name = self.name_in(node)?;
        if matches!(&*name.name, "var" | "yield" | "record" | "sealed" | "permits") {
            let message = format!("a type can't be named `{}`", name.name);
            self.error(name.span, message, "Java keeps that word for itself; choose another");
        }
        Ok(name)
    }

    /// The modifiers among the children of `owner`.
    pub(super) fn modifiers(&mut self, owner: Node) -> Modifiers {
        match owner.find(Rule::modifiers) {
            Some(list) => self.modifier_list(list),
            None => {
                let start = owner.span();
                Modifiers { span: Span { end: start.start, ..start }, ..Modifiers::default() }
            }
        }
    }

    pub(super) fn modifier_list(&mut self, list: Node) -> Modifiers {
        let mut flags = Flags::empty();
        for word in list.all(Rule::modifier) {
            let flag = Flags::from_keyword(word.text()).unwrap_or_default();
            if flags.contains(flag) {
                self.error(word.span(), format!("`{}` is repeated", word.text()), "delete one");
            }
            flags |= flag;
        }
        let annotations =
            list.all(Rule::annotation).filter_map(|it| self.annotation(it).ok()).collect();
        Modifiers { flags, annotations, span: list.span() }
    }

    /// The modifiers of a local variable or a parameter.
    pub(super) fn local_modifiers(&mut self, owner: Node) -> Modifiers {
        let words = owner.find(Rule::modifiers).into_iter().flat_map(|it| it.all(Rule::modifier));
        for word in words.filter(|word| word.text() != "final").take(1) {
            let message = format!("a local variable or parameter can't be `{}`", word.text());
            self.error(word.span(), message, "delete the word, or declare a field in the class");
        }
        let modifiers = self.modifiers(owner);
        for annotation in
            modifiers.annotations.iter().filter(|it| &*it.name.last().name == "Override")
        {
            self.error(
                annotation.span,
                "a variable can't override anything",
                "delete `@Override`, which is for methods",
            );
        }
        modifiers
    }

    fn annotation(&mut self, node: Node) -> Built<Annotation> {
        let name = self.path(node.get(Rule::path)?);
        let arguments = self.each(node, Rule::element, |it, element| {
            Ok((element.find(Rule::identifier).map(ident), it.element_in(element)?))
        })?;
        Ok(Annotation { name, arguments, span: node.span() })
    }

    /// The value with which `owner` ends.
    pub(super) fn element_in(&mut self, owner: Node) -> Built<Element> {
        self.element(owner.children().last().ok_or(Stop)?)
    }

    fn element(&mut self, node: Node) -> Built<Element> {
        Ok(match node.rule() {
            Rule::annotation => Element::Annotation(self.annotation(node)?),
            Rule::element_array => {
                let items = node.children().map(|item| self.element(item));
                Element::Array(items.collect::<Built<_>>()?, node.span())
            }
            _ => Element::Expr(self.expression(node)?),
        })
    }
}

fn primitive(word: &str) -> TypeKind {
    TypeKind::Primitive(match word {
        "boolean" => Primitive::Boolean,
        "byte" => Primitive::Byte,
        "short" => Primitive::Short,
        "char" => Primitive::Char,
        "int" => Primitive::Int,
        "long" => Primitive::Long,
        "float" => Primitive::Float,
        "double" => Primitive::Double,
        _ => return TypeKind::Void,
    })
}

fn dimensions(ty: &Type) -> usize {
    match &ty.kind {
        TypeKind::Array(element) => 1 + dimensions(element),
        _ => 0,
    }
}
