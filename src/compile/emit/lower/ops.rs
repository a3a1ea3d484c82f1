//! Small runs of ops that many constructs share.

use std::rc::Rc;

use crate::compile::emit::fragment::{Fragment, join};
use crate::compile::symbols::{CONSTRUCTOR, Class, Field};
use crate::compile::types::{Primitive, Type};
use crate::program::{
    self, Dynamic, Element, FieldRef, Invoke, Kind, Linkage, MethodRef, Name, Op,
};

pub const OBJECT: &str = "java/lang/Object";
pub const STRING: &str = "java/lang/String";
pub const THROWABLE: &str = "java/lang/Throwable";

pub fn int(value: i32) -> Op {
    Op::Push(program::Constant::Int(value))
}

pub fn text(text: &str) -> Op {
    Op::Push(program::Constant::string(text))
}

pub fn class_literal(name: &Name) -> Op {
    Op::Push(program::Constant::Class(name.clone()))
}

/// A small number in the kind that `primitive` is computed in.
pub fn number(value: i8, primitive: Primitive) -> Op {
    Op::Push(match primitive {
        Primitive::Long => program::Constant::Long(value.into()),
        Primitive::Float => program::Constant::Float(value.into()),
        Primitive::Double => program::Constant::Double(value.into()),
        _ => program::Constant::Int(value.into()),
    })
}

pub fn primitive_element(primitive: Primitive) -> Element {
    match primitive {
        Primitive::Boolean => Element::Boolean,
        Primitive::Byte => Element::Byte,
        Primitive::Short => Element::Short,
        Primitive::Char => Element::Char,
        Primitive::Int => Element::Int,
        Primitive::Long => Element::Long,
        Primitive::Float => Element::Float,
        Primitive::Double => Element::Double,
    }
}

pub fn element(ty: &Type) -> Element {
    ty.primitive().map_or(Element::Reference, primitive_element)
}

/// `None` for `void`.
pub fn kind(ty: &Type) -> Option<Kind> {
    (!ty.is_void()).then(|| element(ty).kind())
}

/// The name that ops use for the erasure of a reference type.
pub fn class_name(ty: &Type) -> Name {
    match ty.class() {
        Some(class) => class.internal_name.clone(),
        None => program::descriptor::class_name(&ty.descriptor()).into(),
    }
}

pub fn class_descriptor(class: &Class) -> String {
    program::descriptor::of_class(&class.internal_name)
}

pub fn method_descriptor<P: AsRef<str>>(
    params: impl IntoIterator<Item = P>,
    result: &str,
) -> String {
    let mut descriptor = String::from("(");
    params.into_iter().for_each(|param| descriptor.push_str(param.as_ref()));
    descriptor + ")" + result
}

pub fn field(class: &str, name: &str, descriptor: &str) -> Rc<FieldRef> {
    Rc::new(FieldRef { class: class.into(), name: name.into(), descriptor: descriptor.into() })
}

pub fn declared_field(qualifier: &Class, field: &Field) -> Rc<FieldRef> {
    let (class, name) = (qualifier.internal_name.clone(), field.name.clone());
    Rc::new(FieldRef { class, name, descriptor: field.ty.descriptor().into() })
}

pub fn method(class: &Class, name: impl Into<Name>, descriptor: impl Into<Name>) -> Rc<MethodRef> {
    Rc::new(MethodRef {
        class: class.internal_name.clone(),
        name: name.into(),
        descriptor: descriptor.into(),
        on_interface: class.is_interface(),
    })
}

/// A call that dispatches on the receiver.
pub fn dispatch(method: Rc<MethodRef>) -> Op {
    Op::Invoke(if method.on_interface { Invoke::Interface } else { Invoke::Virtual }, method)
}

/// A call of a method that is known by name.
pub fn call(how: Invoke, class: &str, name: &str, descriptor: &str) -> Op {
    let (class, name, descriptor) = (class.into(), name.into(), descriptor.into());
    let on_interface = how == Invoke::Interface;
    Op::Invoke(how, Rc::new(MethodRef { class, name, descriptor, on_interface }))
}

pub fn dynamic(name: &str, descriptor: String, linkage: Linkage) -> Op {
    Op::InvokeDynamic(Rc::new(Dynamic {
        name: name.into(),
        descriptor: descriptor.into(),
        linkage,
    }))
}

pub fn instantiate(class: &str, descriptor: &str, arguments: Fragment) -> Fragment {
    let construct = call(Invoke::Special, class, CONSTRUCTOR, descriptor);
    join![Op::New(class.into()), Op::Dup, arguments, construct]
}

pub fn new_array(component: &Type) -> Op {
    match component.primitive() {
        Some(primitive) => Op::NewArray(primitive_element(primitive)),
        None => Op::NewReferenceArray(class_name(component)),
    }
}

pub fn array_of(component: &Type, values: Vec<Fragment>) -> Fragment {
    let mut code = join![int(values.len() as i32), new_array(component)];
    for (index, value) in (0..).zip(values) {
        code.push(join![Op::Dup, int(index), value, Op::ArrayStore(element(component))]);
    }
    code
}

pub fn discard(ty: &Type) -> Option<Op> {
    kind(ty).map(|kind| if kind.slots() == 2 { Op::Pop2 } else { Op::Pop })
}

/// Copies the top `slots` to below the `beneath` slots under them.
pub fn duplicate(slots: usize, beneath: usize) -> Option<Op> {
    let forms = [[Op::Dup, Op::DupX1, Op::DupX2], [Op::Dup2, Op::Dup2X1, Op::Dup2X2]];
    forms.get(slots.checked_sub(1)?)?.get(beneath).cloned()
}

pub fn convert(from: Primitive, to: Primitive) -> Fragment {
    if from == to {
        return Fragment::default();
    }
    let (source, target) = (primitive_element(from).kind(), primitive_element(to));
    let computed = primitive_element(to.promoted_with(Primitive::Int));
    join![
        (source != target.kind()).then_some(Op::Convert(source, computed)),
        (target != computed).then_some(Op::Convert(Kind::Int, target)),
    ]
}

pub fn boxing(primitive: Primitive) -> Op {
    let descriptor = format!("({})L{};", primitive.descriptor(), primitive.box_name());
    call(Invoke::Static, primitive.box_name(), "valueOf", &descriptor)
}

pub fn unboxing(primitive: Primitive) -> Op {
    let name = format!("{}Value", primitive.keyword());
    call(Invoke::Virtual, primitive.box_name(), &name, &format!("(){}", primitive.descriptor()))
}

/// A `checkcast`, unless the erasure of `from` makes it needless.
pub fn cast(from: &Type, to: &Type) -> Option<Op> {
    let is_needless = *from == Type::Null || !to.is_reference() || from.is_erased_subtype_of(to);
    (!is_needless).then(|| Op::CheckCast(class_name(to)))
}
