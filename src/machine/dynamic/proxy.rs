//! The class that stands behind a `Proxy`.

use std::rc::Rc;

use super::assemble::{Assembler, OBJECT};
use crate::program::descriptor::{class_name, parameters, result};
use crate::program::{Access, Class, Element, Field, FieldRef, Invoke, Method, Name, Op};

const PROXY: &str = "java/lang/reflect/Proxy";
const METHOD: &str = "Ljava/lang/reflect/Method;";
const TAKES_HANDLER: &str = "(Ljava/lang/reflect/InvocationHandler;)V";
const CALL: &str =
    "(Ljava/lang/Object;Ljava/lang/reflect/Method;[Ljava/lang/Object;)Ljava/lang/Object;";

/// The entries of the real class's constant pool, which settle its room in the method area.
const POOL_ENTRIES: usize = 90;
const POOL_ENTRIES_A_METHOD: usize = 22;

/// Its `n`th static field is for the `Method` that its `n`th method hands to the handler.
pub fn class(name: Name, access: Access, interfaces: Vec<Name>, methods: &[Rc<Method>]) -> Class {
    let field = |index| Field {
        name: format!("m{index}").into(),
        descriptor: METHOD.into(),
        access: Access::PRIVATE | Access::STATIC,
        signature: None,
        constant: None,
    };
    let fields: Vec<Field> = (0..methods.len()).map(field).collect();
    let forwards = methods.iter().zip(&fields).map(|(method, field)| forward(&name, method, field));
    let pool_length = POOL_ENTRIES + POOL_ENTRIES_A_METHOD * methods.len();
    Class {
        simple_name: name.rsplit('/').next().unwrap_or_default().into(),
        superclass: Some(PROXY.into()),
        interfaces,
        methods: forwards.chain([constructor()]).collect(),
        pool_length: pool_length.try_into().unwrap_or(u16::MAX),
        fields,
        ..Class::empty(name.clone(), access | Access::FINAL)
    }
}

fn constructor() -> Rc<Method> {
    let mut code = Assembler::default();
    code.load(OBJECT, 0);
    code.load(OBJECT, 1);
    code.call(Invoke::Special, PROXY, "<init>", TAKES_HANDLER);
    code.finish("<init>", TAKES_HANDLER, Access::PUBLIC)
}

fn forward(class: &Name, method: &Method, field: &Field) -> Rc<Method> {
    let mut code = Assembler::default();
    let mut slot = code.load(OBJECT, 0);
    let (class, name, descriptor) = (class.clone(), field.name.clone(), field.descriptor.clone());
    code.op(Op::GetStatic(Rc::new(FieldRef { class, name, descriptor })));
    let count = parameters(&method.descriptor).count();
    code.int(count as i32).op(Op::NewReferenceArray(class_name(OBJECT).into()));
    for (index, parameter) in (0..).zip(parameters(&method.descriptor)) {
        slot = code.op(Op::Dup).int(index).load(parameter, slot);
        code.adapt(parameter, OBJECT);
        code.op(Op::ArrayStore(Element::Reference));
    }
    code.call(Invoke::Static, "jmem/Proxies", "call", CALL);
    code.adapt(OBJECT, result(&method.descriptor));
    code.finish(&method.name, &method.descriptor, Access::PUBLIC | Access::FINAL)
}
