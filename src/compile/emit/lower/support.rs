//! The nameless class that javac adds to a top-level class for what has no other home: the tables
//! of enum switches, the assertion flag of interfaces, and the type that marks an accessor
//! constructor. Also `assert`, which may need it.

use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};

use super::class::static_initializer;
use super::{Lowering, define, header, ops, variable};
use crate::compile::emit::fragment::{Catch, Fragment, Node, Predicate, Try, join};
use crate::compile::emit::generate::ClassDraft;
use crate::compile::symbols::{Class, Field};
use crate::compile::typed::Expr;
use crate::compile::types::Primitive;
use crate::compile::walk::{self, Part};
use crate::diagnostic::Span;
use crate::program::{self, Access, Element, FieldRef, Invoke, Name, Nesting, Op};

#[derive(Default)]
pub struct Support {
    /// `None` until the class is needed.
    name: Option<Name>,
    marker: Option<Name>,
    /// A constant's number in a switch is one more than its place here.
    switch_maps: IndexMap<Class, (Span, IndexSet<Field>)>,
    has_assertions: bool,
}

pub fn assertion_flag(class: &str) -> Rc<FieldRef> {
    ops::field(class, "$assertionsDisabled", "Z")
}

pub fn ordinal(class: &Class) -> Op {
    ops::call(Invoke::Virtual, &class.internal_name, "ordinal", "()I")
}

fn switch_map(holder: &str, class: &Class) -> Rc<FieldRef> {
    ops::field(holder, &format!("$SwitchMap${}", class.internal_name.replace('/', "$")), "[I")
}

impl Lowering<'_> {
    fn first_free_name(&self) -> Name {
        let taken: IndexSet<&str> = walk::parts(Part::Class(self.root))
            .filter_map(|part| match part {
                Part::Class(body) => Some(&*body.class.internal_name),
                _ => None,
            })
            .collect();
        let mut names = (1..).map(|number| format!("{}${number}", self.root.class.internal_name));
        names.find(|name| !taken.contains(name.as_str())).unwrap_or_default().into()
    }

    fn support_name(&mut self) -> Name {
        let name = self.support.name.take().unwrap_or_else(|| self.first_free_name());
        self.support.name.insert(name).clone()
    }

    /// The first anonymous class, or else the support class, which then has that name.
    pub(super) fn marker_class(&mut self) -> Name {
        if let Some(marker) = &self.support.marker {
            return marker.clone();
        }
        let marker: Name = format!("{}$1", self.root.class.internal_name).into();
        if self.first_free_name() == marker {
            self.support_name();
        }
        self.support.marker.insert(marker).clone()
    }

    /// Pushes the table from the enum's ordinals to the numbers that switches use.
    pub(super) fn switch_map(&mut self, class: &Class, span: Span) -> Op {
        self.support.switch_maps.entry(class.clone()).or_insert((span, IndexSet::new()));
        Op::GetStatic(switch_map(&self.support_name(), class))
    }

    pub(super) fn switch_number(&mut self, constant: &Field) -> i32 {
        let (_, constants) = self.support.switch_maps.entry(constant.owner.clone()).or_default();
        constants.insert_full(constant.clone()).0 as i32 + 1
    }

    pub(super) fn assertion(&mut self, condition: &Expr, detail: Option<&Expr>) -> Fragment {
        // `-ea` doesn't apply to the JDK's own classes.
        let always_holds =
            condition.constant().map(program::Constant::from) == Some(program::Constant::Int(1));
        if always_holds || self.frame.class.is_library {
            return Fragment::default();
        }
        self.own_members().has_assertions = true;
        let disabled = Predicate::holds(Op::GetStatic(self.own_assertion_flag()).into());
        let fails = disabled.negated().and(self.predicate(condition).negated());
        let parameter = detail.map(|detail| match detail.ty.primitive() {
            Some(Primitive::Byte | Primitive::Short) => "I".into(),
            Some(_) => detail.ty.descriptor(),
            None => "Ljava/lang/Object;".into(),
        });
        let detail = detail.map(|detail| self.value(detail));
        let descriptor = ops::method_descriptor(parameter, "V");
        let error = ops::instantiate("java/lang/AssertionError", &descriptor, detail.into());
        fails.guard(error.then(Op::Throw))
    }

    fn own_assertion_flag(&mut self) -> Rc<FieldRef> {
        if self.frame.class.is_interface() {
            self.support.has_assertions = true;
            assertion_flag(&self.support_name())
        } else {
            assertion_flag(&self.frame.class.internal_name)
        }
    }

    /// What the current class's initialiser does for its assertions.
    pub(super) fn assertion_setup(&mut self) -> Fragment {
        if !self.own_members().has_assertions {
            return Fragment::default();
        }
        let flag = self.own_assertion_flag();
        if self.frame.class.is_interface() {
            // Reading the flag initialises the class that holds it.
            Predicate::holds(Op::GetStatic(flag).into()).guard(Fragment::default())
        } else {
            self.set_assertion_flag(flag)
        }
    }

    fn set_assertion_flag(&self, flag: Rc<FieldRef>) -> Fragment {
        let ask = ops::call(Invoke::Virtual, "java/lang/Class", "desiredAssertionStatus", "()Z");
        let enabled =
            Predicate::holds(join![ops::class_literal(&self.root.class.internal_name), ask]);
        enabled.negated().value().then(Op::PutStatic(flag))
    }

    pub(super) fn support_class(&mut self) -> Option<ClassDraft> {
        let name = self.support.name.clone()?;
        let top = &self.root.class;
        let maps = &self.support.switch_maps;
        let flag = self.support.has_assertions.then(|| assertion_flag(&name));
        let fields = flag.clone().into_iter().chain(maps.keys().map(|it| switch_map(&name, it)));
        let fill = |(class, (span, constants))| fill_switch_map(&name, class, constants, span);
        let code = join![
            maps.iter()
                .rev()
                .map(|(class, (span, all))| fill((class, (*span, all))))
                .collect::<Fragment>(),
            flag.map(|flag| self.set_assertion_flag(flag)),
        ];
        let class = program::Class {
            name: name.clone(),
            access: Access::STATIC | Access::SYNTHETIC,
            superclass: Some(ops::OBJECT.into()),
            interfaces: Vec::new(),
            permitted: Vec::new(),
            simple_name: "".into(),
            nesting: Nesting::Anonymous { outer: top.internal_name.clone() },
            signature: None,
            has_default_methods: false,
            fields: fields.map(|field| header::synthetic_field(&field, Access::STATIC)).collect(),
            ..header::declared_shape(top, self.sources, self.javac)
        };
        let methods = static_initializer(code, top.span, None).into_iter().collect();
        Some(ClassDraft { class, span: top.span, methods })
    }
}

/// Each entry has a handler, in case the enum has lost that constant since it was compiled.
fn fill_switch_map(
    holder: &str,
    class: &Class,
    constants: &IndexSet<Field>,
    span: Span,
) -> Fragment {
    let map = switch_map(holder, class);
    let descriptor = format!("()[{}", ops::class_descriptor(class));
    let values = ops::call(Invoke::Static, &class.internal_name, "values", &descriptor);
    let mut code = join![Node::At(span), values, Op::ArrayLength, Op::NewArray(Element::Int)];
    code.push(Op::PutStatic(map.clone()));
    for (number, constant) in (1..).zip(constants) {
        let index = join![Op::GetStatic(ops::declared_field(class, constant)), ordinal(class)];
        let body = join![Op::GetStatic(map.clone()), index, ops::int(number)];
        let ignore = Catch {
            rethrows: false,
            classes: vec![Some("java/lang/NoSuchFieldError".into())],
            body: define(&variable(None, "Ljava/lang/Throwable;", 0), Fragment::default()),
        };
        let body = body.then(Op::ArrayStore(Element::Int));
        code.push(Node::Try(Box::new(Try { body, span, catches: vec![ignore], cleanup: None })));
    }
    code
}
