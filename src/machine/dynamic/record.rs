//! The `toString`, `hashCode` and `equals` that a record gets without writing them.

use std::rc::Rc;

use super::assemble::{Assembler, OBJECT, STRING, box_of};
use crate::program::{
    Access, Arithmetic, Class, ConcatPart, Condition, Dynamic, FieldRef, Invoke, Kind, Linkage,
    Method, Op,
};

const OBJECTS: &str = "java/util/Objects";

pub fn method(record: &Class, site: &Dynamic, components: &[Rc<FieldRef>]) -> Rc<Method> {
    let mut code = Assembler::default();
    match &*site.name {
        "toString" => to_string(&mut code, record, components),
        "hashCode" => hash_code(&mut code, components),
        _ => equals(&mut code, record, components),
    }
    code.finish(&site.name, &site.descriptor, Access::STATIC)
}

fn component(code: &mut Assembler, slot: u16, field: &Rc<FieldRef>) {
    code.load(OBJECT, slot);
    code.op(Op::GetField(field.clone()));
}

fn to_string(code: &mut Assembler, record: &Class, components: &[Rc<FieldRef>]) {
    let text = |text: String| ConcatPart::Text(text.encode_utf16().collect());
    let mut parts = vec![text(format!("{}[", record.simple_name))];
    for (place, field) in components.iter().enumerate() {
        let comma = if place == 0 { "" } else { ", " };
        parts.extend([text(format!("{comma}{}=", field.name)), ConcatPart::Argument]);
        component(code, 0, field);
    }
    parts.push(text("]".to_owned()));
    let types: String = components.iter().map(|field| &*field.descriptor).collect();
    code.op(Op::InvokeDynamic(Rc::new(Dynamic {
        name: "concat".into(),
        descriptor: format!("({types}){STRING}").into(),
        linkage: Linkage::Concat(parts),
    })));
}

fn hash_code(code: &mut Assembler, components: &[Rc<FieldRef>]) {
    code.int(0);
    for field in components {
        code.int(31).op(Op::Arithmetic(Kind::Int, Arithmetic::Mul));
        component(code, 0, field);
        let own = &*field.descriptor;
        let (class, taken) = box_of(own).map_or((OBJECTS, OBJECT), |class| (class, own));
        code.call(Invoke::Static, class, "hashCode", &format!("({taken})I"));
        code.op(Op::Arithmetic(Kind::Int, Arithmetic::Add));
    }
}

/// Compares the last component first, as the JDK does.
fn equals(code: &mut Assembler, record: &Class, components: &[Rc<FieldRef>]) {
    let fail_unless = |code: &mut Assembler, condition| {
        let after = code.next_index() + 3;
        code.op(Op::If(condition, after)).int(0).op(Op::Return(Some(Kind::Int)));
    };
    code.load(OBJECT, 1);
    fail_unless(code.op(Op::InstanceOf(record.name.clone())), Condition::Ne);
    for field in components.iter().rev() {
        component(code, 0, field);
        component(code, 1, field);
        let own = &field.descriptor;
        match box_of(own) {
            Some(class) => {
                code.call(Invoke::Static, class, "compare", &format!("({own}{own})I"));
                fail_unless(code, Condition::Eq);
            }
            None => {
                code.call(Invoke::Static, OBJECTS, "equals", &format!("({OBJECT}{OBJECT})Z"));
                fail_unless(code, Condition::Ne);
            }
        }
    }
    code.int(1);
}
