//! Writes the small hidden methods that stand behind `invokedynamic` sites.

use std::rc::Rc;

use crate::program::descriptor::{class_name, slots};
use crate::program::{
    Access, Code, Constant, Element, Instruction, Invoke, Kind, Method, MethodRef, Op, Target,
};

pub const OBJECT: &str = "Ljava/lang/Object;";
pub const STRING: &str = "Ljava/lang/String;";

/// Each primitive type's descriptor and box.
const BOXES: [(&str, &str); 8] = [
    ("Z", "java/lang/Boolean"),
    ("B", "java/lang/Byte"),
    ("C", "java/lang/Character"),
    ("S", "java/lang/Short"),
    ("I", "java/lang/Integer"),
    ("J", "java/lang/Long"),
    ("F", "java/lang/Float"),
    ("D", "java/lang/Double"),
];

pub fn box_of(primitive: &str) -> Option<&'static str> {
    BOXES.iter().find(|it| it.0 == primitive).map(|it| it.1)
}

fn primitive_of(class: &str) -> Option<&'static str> {
    BOXES.iter().find(|it| it.1 == class).map(|it| it.0)
}

#[derive(Default)]
pub struct Assembler {
    ops: Vec<Op>,
}

impl Assembler {
    pub fn op(&mut self, op: Op) -> &mut Assembler {
        self.ops.push(op);
        self
    }

    pub fn next_index(&self) -> Target {
        self.ops.len() as Target
    }

    pub fn int(&mut self, value: i32) -> &mut Assembler {
        self.op(Op::Push(Constant::Int(value)))
    }

    /// Loads a local of this type, and gives the slot after it.
    pub fn load(&mut self, descriptor: &str, slot: u16) -> u16 {
        self.ops.extend(Kind::of(descriptor).map(|kind| Op::Load(kind, slot)));
        slot + slots(descriptor)
    }

    pub fn call(&mut self, how: Invoke, class: &str, name: &str, descriptor: &str) -> &mut Self {
        let (class, name, descriptor) = (class.into(), name.into(), descriptor.into());
        self.op(Op::Invoke(
            how,
            Rc::new(MethodRef { class, name, descriptor, on_interface: false }),
        ))
    }

    /// Casts, boxes, unboxes, widens or drops the top operand, as a method handle would.
    pub fn adapt(&mut self, from: &str, to: &str) {
        match (box_of(from), box_of(to)) {
            _ if from == to || from == "V" => {}
            _ if to == "V" => _ = self.op(if slots(from) == 2 { Op::Pop2 } else { Op::Pop }),
            (Some(_), Some(_)) => self.widen(from, to),
            (Some(own_box), None) => {
                let (primitive, class) = match primitive_of(class_name(to)) {
                    Some(wanted) => (wanted, class_name(to)),
                    None => (from, own_box),
                };
                self.widen(from, primitive);
                self.call(Invoke::Static, class, "valueOf", &format!("({primitive})L{class};"));
            }
            (None, Some(wanted_box)) => {
                let (primitive, class) = match primitive_of(class_name(from)) {
                    Some(own) => (own, class_name(from)),
                    None => (to, wanted_box),
                };
                let keyword = Element::of(primitive).and_then(Element::keyword).unwrap_or_default();
                self.op(Op::CheckCast(class.into()));
                self.call(
                    Invoke::Virtual,
                    class,
                    &format!("{keyword}Value"),
                    &format!("(){primitive}"),
                );
                self.widen(primitive, to);
            }
            (None, None) if to == OBJECT => {}
            (None, None) => _ = self.op(Op::CheckCast(class_name(to).into())),
        }
    }

    fn widen(&mut self, from: &str, to: &str) {
        if let (Some(from), Some(to)) = (Kind::of(from), Element::of(to))
            && from != to.kind()
        {
            self.op(Op::Convert(from, to));
        }
    }

    /// Ends with a return of the descriptor's result.
    pub fn finish(mut self, name: &str, descriptor: &str, access: Access) -> Rc<Method> {
        use crate::program::descriptor::{parameter_slots, result};
        self.op(Op::Return(Kind::of(result(descriptor))));
        let code = Code {
            // More than it needs, which costs nothing: only operands that wait take room.
            max_stack: self.ops.iter().map(|op| op.stack_effect().1).sum(),
            max_locals: u16::from(!access.contains(Access::STATIC)) + parameter_slots(descriptor),
            instructions: self.ops.into_iter().map(instruction).collect(),
            ..Code::default()
        };
        Rc::new(Method {
            name: name.into(),
            descriptor: descriptor.into(),
            access: access | Access::SYNTHETIC | Access::HIDDEN,
            signature: None,
            throws: Vec::new(),
            code: Some(code),
        })
    }
}

fn instruction(op: Op) -> Instruction {
    Instruction { op, offset: 0, size: 1, pool_index: 0, line: 0, span: Default::default() }
}
