//! The values of annotations.
//!
//! One whose type can't be found is ignored, since listings are full of those of frameworks.

use super::Checker;
use crate::compile::declare::{Declaration, Entry, Member};
use crate::compile::symbols::{Class, ClassKind, Flags, Implicit, Method};
use crate::compile::typed::ExprKind;
use crate::compile::types::Type;
use crate::diagnostic::Span;
use crate::program::{self, Annotated, Annotation, ElementValue};
use crate::syntax::tree::{self, Element, Modifiers};

/// A kind of declaration, in the words of `@Target`.
#[derive(Clone, Copy)]
struct Site {
    noun: &'static str,
    /// Annotations with one of these targets belong to the declaration.
    own: &'static [&'static str],
    /// Those with one of these may stand there too, and belong to something else.
    others: &'static [&'static str],
}

const TYPE: Site = Site { noun: "a class", own: &["TYPE", "TYPE_USE"], others: &[] };
const ANNOTATION_TYPE: Site =
    Site { noun: "an annotation type", own: &["ANNOTATION_TYPE", "TYPE", "TYPE_USE"], others: &[] };
const FIELD: Site = Site { noun: "a field", own: &["FIELD"], others: &["TYPE_USE"] };
const METHOD: Site = Site { noun: "a method", own: &["METHOD"], ..FIELD };
const VOID_METHOD: Site = Site { others: &[], ..METHOD };
const CONSTRUCTOR: Site = Site { noun: "a constructor", own: &["CONSTRUCTOR"], ..FIELD };
const PARAMETER: Site = Site { noun: "a parameter", own: &["PARAMETER"], ..FIELD };

/// A record's component hands its annotations on to the members that it stands for.
fn component_as(own: &'static [&'static str]) -> Site {
    let others = &["RECORD_COMPONENT", "FIELD", "METHOD", "PARAMETER", "TYPE_USE"];
    Site { noun: "a record's component", own, others }
}

/// Those of a class and its members that are kept at run time, and its elements' defaults.
pub fn annotations(class: &Class) -> Vec<(Annotated, ElementValue)> {
    let definition = class.definition();
    let scope = definition.scope.with(Entry::Member(Member::new(true, class.span)));
    let mut found = Found { checker: Checker::new(scope), all: Vec::new() };
    let own = if class.kind == ClassKind::Annotation { ANNOTATION_TYPE } else { TYPE };
    found.add(|| Some(Annotated::Class), &definition.header.modifiers, own);
    for slot in &definition.slots {
        let field = || class.fields().iter().position(|it| it.span == slot.span);
        let method = || class.methods().iter().position(|it| it.span == slot.span);
        match slot.declaration() {
            Declaration::Method(syntax) => {
                let site = match definition.method_in(slot) {
                    Some(symbol) if symbol.is_constructor() => CONSTRUCTOR,
                    Some(symbol) if symbol.result == Type::Void => VOID_METHOD,
                    _ => METHOD,
                };
                found.add(|| method().map(Annotated::Method), &syntax.modifiers, site);
                for (index, parameter) in syntax.parameters.iter().enumerate() {
                    let place = || Some(Annotated::Parameter(method()?, index));
                    found.add(place, &parameter.modifiers, PARAMETER);
                }
                if let (Some(default), Some(symbol)) = (&syntax.default, definition.method_in(slot))
                {
                    let value = found.checker.element(default, &symbol.result);
                    found.all.extend(method().map(Annotated::Default).zip(value));
                }
            }
            _ if class.kind == ClassKind::Record && !slot.flags.contains(tree::Flags::STATIC) => {}
            other => {
                let modifiers =
                    other.modifiers().filter(|_| !matches!(other, Declaration::Class(_)));
                modifiers
                    .into_iter()
                    .for_each(|it| found.add(|| field().map(Annotated::Field), it, FIELD));
            }
        }
    }
    for component in &definition.header.components {
        let (name, modifiers) = (&component.name.name, &component.modifiers);
        let field = || class.fields().iter().position(|it| it.name == *name);
        let is_accessor =
            |it: &Method| it.name == *name && it.implicit == Some(Implicit::RecordAccessor);
        let accessor = || class.methods().iter().position(is_accessor);
        found.add(
            || field().map(Annotated::Component),
            modifiers,
            component_as(&["RECORD_COMPONENT"]),
        );
        found.add(|| field().map(Annotated::Field), modifiers, component_as(&["FIELD"]));
        found.add(|| accessor().map(Annotated::Method), modifiers, component_as(&["METHOD"]));
    }
    found.all
}

struct Found<'t> {
    checker: Checker<'t>,
    all: Vec<(Annotated, ElementValue)>,
}

impl<'t> Found<'t> {
    /// Repeated ones go into their container.
    fn add(&mut self, place: impl Fn() -> Option<Annotated>, modifiers: &Modifiers, site: Site) {
        let mut seen: Vec<Class> = Vec::new();
        let mut groups: Vec<(Class, Vec<Annotation>)> = Vec::new();
        for written in &modifiers.annotations {
            let Some(class) = self.checker.annotation_class(&written.name) else { continue };
            let says =
                |meta, word| meta_words(&class, meta).map(|it| it.iter().any(|it| it == word));
            let targets = |words: &[&'static str]| {
                words.iter().any(|&word| says("Target", word) != Some(false))
            };
            if !targets(site.own) && !targets(site.others) {
                let message = format!("`@{class}` can't be put on {}", site.noun);
                let allowed = meta_words(&class, "Target").unwrap_or_default().join("`, `");
                self.checker.error(written.span, message, format!("its `@Target` is `{allowed}`"));
            } else if seen.contains(&class) && container_of(&class).is_none() {
                let hint = "only an annotation type that is `@Repeatable` can be repeated";
                self.checker.error(written.span, format!("`@{class}` is written twice"), hint);
            }
            seen.push(class.clone());
            let is_kept = says("Retention", "RUNTIME") == Some(true) && targets(site.own);
            let Some(annotation) = self.checker.annotation(written, &class).filter(|_| is_kept)
            else {
                continue;
            };
            match groups.iter_mut().find(|group| group.0 == class) {
                Some((_, repeats)) => repeats.push(annotation),
                None => groups.push((class, vec![annotation])),
            }
        }
        for (class, mut repeats) in groups {
            let annotation = match container_of(&class).filter(|_| repeats.len() > 1) {
                Some(class) => {
                    let all = repeats.into_iter().map(ElementValue::Annotation).collect();
                    Annotation { class, elements: vec![("value".into(), ElementValue::Array(all))] }
                }
                None => repeats.swap_remove(0),
            };
            self.all.extend(place().map(|place| (place, ElementValue::Annotation(annotation))));
        }
    }
}

/// What one of the annotations on an annotation type lists.
fn meta_words(class: &Class, meta: &str) -> Option<Vec<String>> {
    class.definition().header.modifiers.annotation(meta).map(tree::Annotation::words)
}

fn container_of(class: &Class) -> Option<program::Name> {
    let definition = class.definition();
    let (_, argument) = definition.header.modifiers.annotation("Repeatable")?.arguments.first()?;
    let Element::Expr(tree::Expr { kind: tree::ExprKind::ClassLiteral(ty), .. }) = argument else {
        return None;
    };
    let resolve =
        |it: &mut Checker| it.scope.resolve(ty).class().map(|it| it.internal_name.clone());
    Checker::new(definition.scope.clone()).speculate(resolve)
}

impl Checker<'_> {
    fn annotation_class(&mut self, name: &tree::Path) -> Option<Class> {
        let found = self.speculate(|checker| checker.scope.resolve_path(name));
        found.class().filter(|class| class.kind == ClassKind::Annotation).cloned()
    }

    fn annotation(&mut self, written: &tree::Annotation, class: &Class) -> Option<Annotation> {
        let (declared, mut elements) = (class.methods(), Vec::new());
        for (name, value) in &written.arguments {
            let (name, span) =
                name.as_ref().map_or(("value", written.span), |it| (&it.name, it.span));
            let Some(element) = declared.iter().find(|it| *it.name == *name) else {
                let hint = "write `name = value`, with the name of one of its methods";
                self.error(span, format!("`@{class}` has no element `{name}`"), hint);
                return None;
            };
            elements.push((element.name.clone(), self.element(value, &element.result)?));
        }
        let definition = class.definition();
        for slot in
            definition.slots.iter().filter(|it| elements.iter().all(|given| given.0 != it.name))
        {
            if matches!(slot.declaration(), Declaration::Method(it) if it.default.is_none()) {
                let message = format!("`@{class}` needs a value for `{}`", slot.name);
                self.error(
                    written.span,
                    message,
                    "give it one here, or a `default` where it is declared",
                );
            }
        }
        Some(Annotation { class: class.internal_name.clone(), elements })
    }

    fn element(&mut self, written: &Element, ty: &Type) -> Option<ElementValue> {
        match (written, ty) {
            (Element::Array(items, _), Type::Array(item)) => items
                .iter()
                .map(|it| self.element(it, item))
                .collect::<Option<_>>()
                .map(ElementValue::Array),
            (_, Type::Array(item)) => Some(ElementValue::Array(vec![self.element(written, item)?])),
            (Element::Array(_, span), _) => self.unfit(*span, ty),
            (Element::Annotation(inner), _) => match self.annotation_class(&inner.name) {
                Some(class) if ty.class() == Some(&class) => {
                    self.annotation(inner, &class).map(ElementValue::Annotation)
                }
                _ => self.unfit(inner.span, ty),
            },
            (Element::Expr(syntax), _) => {
                let mut value = Checker::new(self.scope.clone()).expr_as(syntax, ty);
                while let ExprKind::Convert { operand, .. } = value.kind {
                    value = *operand;
                }
                match &value.kind {
                    ExprKind::Constant(constant) => Some(ElementValue::Constant(constant.into())),
                    ExprKind::ClassLiteral(class) => {
                        Some(ElementValue::Name(class.descriptor().into()))
                    }
                    ExprKind::Field(it) if it.field.flags.contains(Flags::ENUM_CONSTANT) => {
                        Some(ElementValue::Name(it.field.name.clone()))
                    }
                    _ if value.ty.is_error() => None,
                    _ => self.unfit(syntax.span, ty),
                }
            }
        }
    }

    fn unfit(&self, span: Span, ty: &Type) -> Option<ElementValue> {
        let hint = "an annotation takes constants, enum constants, class literals and annotations";
        if !ty.is_error() {
            self.error(span, format!("this element must be a constant `{ty}`"), hint);
        }
        None
    }
}
