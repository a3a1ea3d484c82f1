//! The hidden class that stands behind a lambda or a method reference.

use std::rc::Rc;

use super::assemble::{Assembler, OBJECT};
use crate::program::descriptor::{class_name, of_class, parameters, result};
use crate::program::{
    Access, Class, Dynamic, Field, FieldRef, HandleKind, Invoke, Lambda, Method, Name, Op,
};
use crate::settings::release::runtime::LambdaNames;

/// The static method that takes the captured values and gives the object.
pub const FACTORY: &str = "get$Lambda";

/// The name of the `number`th lambda class of a run, and the suffix that only `getName` shows.
pub fn names(host: &str, number: u32, style: LambdaNames) -> (String, String) {
    let address = format!("/{:#018x}", 0x8_0000_0800 + u64::from(number) * 0x220);
    let counted = format!("{host}$$Lambda${number}");
    match style {
        LambdaNames::CountAndHash => (counted, format!("/{}", 471_910_019 + number)),
        LambdaNames::CountAndAddress => (counted, address),
        LambdaNames::Address => (format!("{host}$$Lambda"), address),
    }
}

/// `host` is the class of the call site.
pub fn class(name: Name, host: &Class, site: &Dynamic, lambda: &Lambda) -> Class {
    let captured: Vec<Rc<FieldRef>> = (1..)
        .zip(parameters(&site.descriptor))
        .map(|(number, descriptor)| FieldRef {
            class: name.clone(),
            name: format!("arg${number}").into(),
            descriptor: descriptor.into(),
        })
        .map(Rc::new)
        .collect();
    let descriptors = std::iter::once(&lambda.descriptor).chain(&lambda.bridges);
    let mut methods: Vec<_> = descriptors.map(|it| forward(site, lambda, &captured, it)).collect();
    methods.push(factory(&name, site, &captured));
    let interface = Name::from(class_name(result(&site.descriptor)));
    Class {
        simple_name: name.rsplit('/').next().unwrap_or_default().into(),
        is_library: host.is_library,
        opaque: host.is_library.then(Rc::default),
        interfaces: std::iter::once(interface).chain(lambda.markers.iter().cloned()).collect(),
        source_file: host.source_file.clone(),
        fields: captured.iter().map(|field| declare(field)).collect(),
        methods,
        ..Class::empty(name, Access::FINAL | Access::SYNTHETIC | Access::HIDDEN)
    }
}

fn declare(field: &FieldRef) -> Field {
    Field {
        name: field.name.clone(),
        descriptor: field.descriptor.clone(),
        access: Access::PRIVATE | Access::FINAL,
        signature: None,
        constant: None,
    }
}

fn factory(class: &Name, site: &Dynamic, captured: &[Rc<FieldRef>]) -> Rc<Method> {
    let mut code = Assembler::default();
    code.op(Op::New(class.clone()));
    let mut slot = 0;
    for field in captured {
        slot = code.op(Op::Dup).load(&field.descriptor, slot);
        code.op(Op::PutField(field.clone()));
    }
    code.finish(FACTORY, &site.descriptor, Access::STATIC)
}

/// The interface's method, which passes the captured values and its own arguments to the target.
fn forward(site: &Dynamic, lambda: &Lambda, captured: &[Rc<FieldRef>], own: &str) -> Rc<Method> {
    let target = &lambda.target.method;
    let owner = of_class(&target.class);
    let (how, receiver, gives) = match lambda.target.kind {
        HandleKind::Static => (Invoke::Static, None, result(&target.descriptor)),
        HandleKind::Virtual => (Invoke::Virtual, Some(&*owner), result(&target.descriptor)),
        HandleKind::Interface => (Invoke::Interface, Some(&*owner), result(&target.descriptor)),
        HandleKind::Special => (Invoke::Special, Some(&*owner), result(&target.descriptor)),
        HandleKind::New => (Invoke::Special, None, &*owner),
    };
    let mut code = Assembler::default();
    if lambda.target.kind == HandleKind::New {
        code.op(Op::New(target.class.clone())).op(Op::Dup);
    }
    for field in captured {
        code.load(OBJECT, 0);
        code.op(Op::GetField(field.clone()));
    }
    let wanted = receiver.into_iter().chain(parameters(&target.descriptor)).skip(captured.len());
    let mut slot = 1;
    for ((given, exact), wanted) in
        parameters(own).zip(parameters(&lambda.instantiated)).zip(wanted)
    {
        slot = code.load(given, slot);
        code.adapt(given, exact);
        code.adapt(exact, wanted);
    }
    code.op(Op::Invoke(how, target.clone()));
    code.adapt(gives, result(own));
    code.finish(&site.name, own, Access::PUBLIC)
}
