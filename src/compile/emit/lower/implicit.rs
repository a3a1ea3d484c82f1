//! The methods of enums and records that have no source form.

use std::rc::Rc;

use super::{header, load, ops};
use crate::compile::emit::fragment::{Fragment, Node, join};
use crate::compile::emit::generate::MethodDraft;
use crate::compile::symbols::{Class, Field, Implicit, Method};
use crate::program::{Access, FieldRef, Invoke, Linkage, Op};
use crate::settings::release::language::Javac;

/// Gives the method its code, unless it is abstract or native.
pub fn complete(method: &Method, draft: MethodDraft) -> MethodDraft {
    let class = &method.owner;
    let parameters = draft.plain_parameters();
    let arguments: Fragment = parameters.iter().map(load).collect();
    let value = match method.implicit {
        Some(Implicit::EnumValues) => {
            let field = values_field(class);
            let array = field.descriptor.clone();
            let clone = ops::call(Invoke::Virtual, &array, "clone", "()Ljava/lang/Object;");
            join![Op::GetStatic(field), clone, Op::CheckCast(array)]
        }
        Some(Implicit::EnumValueOf) => {
            let descriptor = "(Ljava/lang/Class;Ljava/lang/String;)Ljava/lang/Enum;";
            let look_up = ops::call(Invoke::Static, "java/lang/Enum", "valueOf", descriptor);
            let name = &class.internal_name;
            join![ops::class_literal(name), arguments, look_up, Op::CheckCast(name.clone())]
        }
        Some(Implicit::RecordToString | Implicit::RecordHashCode | Implicit::RecordEquals) => {
            let field = |component: &Field| ops::declared_field(class, component);
            let components = class.record_components().iter().map(field).collect();
            let descriptor =
                format!("({}{}", ops::class_descriptor(class), &method.descriptor()[1..]);
            arguments.then(ops::dynamic(
                &method.name,
                descriptor,
                Linkage::RecordMethod { components },
            ))
        }
        _ => return draft,
    };
    let body = value.then(draft.return_op());
    draft.with_code(parameters, body)
}

pub fn values_field(class: &Class) -> Rc<FieldRef> {
    ops::field(&class.internal_name, "$VALUES", &format!("[{}", ops::class_descriptor(class)))
}

/// The code that fills `$VALUES`, and the method that it calls for that, if it does.
pub fn values_initializer(class: &Class, javac: &Javac) -> (Fragment, Option<MethodDraft>) {
    let field = values_field(class);
    let load = |constant: &Field| Op::GetStatic(ops::declared_field(class, constant)).into();
    let array = ops::array_of(&class.raw_type(), class.enum_constants().iter().map(load).collect());
    let assign = |value| join![Node::At(class.span), value, Op::PutStatic(field.clone())];
    if !javac.values_method {
        return (assign(array), None);
    }
    let descriptor = format!("(){}", field.descriptor);
    let call = ops::call(Invoke::Static, &class.internal_name, "$values", &descriptor);
    let method = header::synthetic_method("$values", descriptor, class.span)
        .with_access(Access::PRIVATE | Access::STATIC);
    let body = array.then(method.return_op());
    (assign(call.into()), Some(method.with_code(Vec::new(), body)))
}
