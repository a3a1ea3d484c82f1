//! The names of instructions, as `javap` spells them.

use super::{Comparison, Constant, Element, Instruction, Kind, Op};

impl Instruction {
    /// Such as `iload_1` or `ldc_w`. Empty for a directive.
    pub fn mnemonic(&self) -> String {
        match &self.op {
            Op::Push(constant) => self.push_mnemonic(constant),
            Op::Load(kind, slot) => self.slot_mnemonic(*kind, "load", *slot),
            Op::Store(kind, slot) => self.slot_mnemonic(*kind, "store", *slot),
            Op::Increment(..) if self.size > 3 => "iinc_w".into(),
            Op::Goto(_) if self.size > 3 => "goto_w".into(),
            Op::ArrayLoad(element) => format!("{}aload", element_letter(*element)),
            Op::ArrayStore(element) => format!("{}astore", element_letter(*element)),
            Op::Arithmetic(kind, operator) => format!("{}{}", letter(*kind), lowercase(operator)),
            Op::Negate(kind) => format!("{}neg", letter(*kind)),
            Op::Convert(from, to) => format!("{}2{}", letter(*from), element_letter(*to)),
            Op::If(condition, _) => format!("if{}", lowercase(condition)),
            Op::IfInts(condition, _) => format!("if_icmp{}", lowercase(condition)),
            Op::Return(Some(kind)) => format!("{}return", letter(*kind)),
            Op::Invoke(how, _) => format!("invoke{}", lowercase(how)),
            op => fixed_mnemonic(op).into(),
        }
    }

    fn push_mnemonic(&self, constant: &Constant) -> String {
        match (constant, self.size) {
            (Constant::Int(-1), 1) => "iconst_m1".into(),
            (Constant::Int(value), 1) => format!("iconst_{value}"),
            (Constant::Long(value), 1) => format!("lconst_{value}"),
            (Constant::Float(value), 1) => format!("fconst_{value}"),
            (Constant::Double(value), 1) => format!("dconst_{value}"),
            (_, 2) if constant.is_immediate() => "bipush".into(),
            _ if constant.is_immediate() => "sipush".into(),
            (Constant::Long(_) | Constant::Double(_), _) => "ldc2_w".into(),
            (_, 2) => "ldc".into(),
            _ => "ldc_w".into(),
        }
    }

    fn slot_mnemonic(&self, kind: Kind, verb: &str, slot: u16) -> String {
        match self.size {
            1 => format!("{}{verb}_{slot}", letter(kind)),
            2 => format!("{}{verb}", letter(kind)),
            _ => format!("{}{verb}_w", letter(kind)),
        }
    }
}

/// For the enums whose variants are named after their part of a mnemonic.
fn lowercase(variant: &impl std::fmt::Debug) -> String {
    format!("{variant:?}").to_lowercase()
}

fn letter(kind: Kind) -> char {
    match kind {
        Kind::Int => 'i',
        Kind::Long => 'l',
        Kind::Float => 'f',
        Kind::Double => 'd',
        Kind::Reference => 'a',
    }
}

fn element_letter(element: Element) -> char {
    match element {
        Element::Boolean | Element::Byte => 'b',
        Element::Char => 'c',
        Element::Short => 's',
        _ => letter(element.kind()),
    }
}

fn fixed_mnemonic(op: &Op) -> &'static str {
    match op {
        Op::Nop => "nop",
        Op::Null => "aconst_null",
        Op::Increment(..) => "iinc",
        Op::ArrayLength => "arraylength",
        Op::Pop => "pop",
        Op::Pop2 => "pop2",
        Op::Dup => "dup",
        Op::DupX1 => "dup_x1",
        Op::DupX2 => "dup_x2",
        Op::Dup2 => "dup2",
        Op::Dup2X1 => "dup2_x1",
        Op::Dup2X2 => "dup2_x2",
        Op::Compare(Comparison::Long) => "lcmp",
        Op::Compare(Comparison::FloatL) => "fcmpl",
        Op::Compare(Comparison::FloatG) => "fcmpg",
        Op::Compare(Comparison::DoubleL) => "dcmpl",
        Op::Compare(Comparison::DoubleG) => "dcmpg",
        Op::IfSame(_) => "if_acmpeq",
        Op::IfNotSame(_) => "if_acmpne",
        Op::IfNull(_) => "ifnull",
        Op::IfNonNull(_) => "ifnonnull",
        Op::Goto(_) => "goto",
        Op::Switch(switch) if switch.is_table => "tableswitch",
        Op::Switch(_) => "lookupswitch",
        Op::Return(None) => "return",
        Op::GetStatic(_) => "getstatic",
        Op::PutStatic(_) => "putstatic",
        Op::GetField(_) => "getfield",
        Op::PutField(_) => "putfield",
        Op::InvokeDynamic(_) => "invokedynamic",
        Op::New(_) => "new",
        Op::NewArray(_) => "newarray",
        Op::NewReferenceArray(_) => "anewarray",
        Op::NewMultiArray(..) => "multianewarray",
        Op::Throw => "athrow",
        Op::CheckCast(_) => "checkcast",
        Op::InstanceOf(_) => "instanceof",
        Op::MonitorEnter => "monitorenter",
        Op::MonitorExit => "monitorexit",
        _ => "",
    }
}
