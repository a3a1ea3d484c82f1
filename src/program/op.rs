//! The JVM's instructions. Forms that differ only in encoding, such as `iload_1`, `iload 7` and
//! `iload_w 300`, are one op.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Constant, Directive, Dynamic, Element, FieldRef, Kind, MethodRef, Name, descriptor};
use crate::diagnostic::Span;

/// An index into `Code::instructions`.
pub type Target = u32;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Instruction {
    pub op: Op,
    /// The pc. A directive has that of the instruction after it.
    pub offset: u32,
    /// Its size in bytes: zero for a directive.
    pub size: u16,
    /// The index of its operand in `Class::pool`, or zero.
    pub pool_index: u16,
    /// The line that javac's table gives it.
    pub line: u32,
    pub span: Span,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Op {
    Nop,
    /// `aconst_null`
    Null,
    /// `iconst_1`, `bipush`, `ldc` and the like.
    Push(Constant),
    Load(Kind, u16),
    Store(Kind, u16),
    /// `iinc`
    Increment(u16, i16),
    ArrayLoad(Element),
    ArrayStore(Element),
    ArrayLength,
    // These count slots, so `Pop2` drops one long or two ints.
    Pop,
    Pop2,
    Dup,
    DupX1,
    DupX2,
    Dup2,
    Dup2X1,
    Dup2X2,
    /// The distance of a shift is an int, whatever the kind.
    Arithmetic(Kind, Arithmetic),
    Negate(Kind),
    /// `i2l`, `d2f`, `i2b` and the like.
    Convert(Kind, Element),
    Compare(Comparison),
    /// Compares an int with zero.
    If(Condition, Target),
    /// Compares two ints.
    IfInts(Condition, Target),
    /// `if_acmpeq`
    IfSame(Target),
    /// `if_acmpne`
    IfNotSame(Target),
    IfNull(Target),
    IfNonNull(Target),
    Goto(Target),
    Switch(Box<Switch>),
    Return(Option<Kind>),
    GetStatic(Rc<FieldRef>),
    PutStatic(Rc<FieldRef>),
    GetField(Rc<FieldRef>),
    PutField(Rc<FieldRef>),
    Invoke(Invoke, Rc<MethodRef>),
    InvokeDynamic(Rc<Dynamic>),
    New(Name),
    /// `newarray`, of a primitive type.
    NewArray(Element),
    /// `anewarray`, with the class of the elements.
    NewReferenceArray(Name),
    /// `multianewarray`, with the array's type and the number of lengths to pop.
    NewMultiArray(Name, u8),
    Throw,
    CheckCast(Name),
    InstanceOf(Name),
    MonitorEnter,
    MonitorExit,
    /// Only the library is packed, and it has none. Skipping is right only for the last variant.
    #[serde(skip)]
    Directive(Rc<Directive>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Arithmetic {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Shl,
    Shr,
    Ushr,
    And,
    Or,
    Xor,
}

/// Pushes -1, 0 or 1. For a NaN the `L` forms push -1 and the `G` forms 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Comparison {
    Long,
    FloatL,
    FloatG,
    DoubleL,
    DoubleG,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Condition {
    Eq,
    Ne,
    Lt,
    Ge,
    Gt,
    Le,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Invoke {
    Virtual,
    Special,
    Static,
    Interface,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Switch {
    /// A `tableswitch`, whose keys have no gaps, or else a `lookupswitch`.
    pub is_table: bool,
    /// By rising key.
    pub cases: Vec<(i32, Target)>,
    pub default: Target,
}

impl Condition {
    pub fn negated(self) -> Condition {
        match self {
            Condition::Eq => Condition::Ne,
            Condition::Ne => Condition::Eq,
            Condition::Lt => Condition::Ge,
            Condition::Ge => Condition::Lt,
            Condition::Gt => Condition::Le,
            Condition::Le => Condition::Gt,
        }
    }
}

impl Op {
    /// Where a conditional jump or a `goto` leads.
    pub fn target(&self) -> Option<Target> {
        match *self {
            Op::If(_, target)
            | Op::IfInts(_, target)
            | Op::IfSame(target)
            | Op::IfNotSame(target)
            | Op::IfNull(target)
            | Op::IfNonNull(target)
            | Op::Goto(target) => Some(target),
            _ => None,
        }
    }

    /// Those of a switch too.
    pub fn targets(&self) -> impl Iterator<Item = Target> {
        let switch = if let Op::Switch(switch) = self { Some(switch) } else { None };
        let cases = switch.map(|it| it.cases.iter().map(|case| case.1).chain([it.default]));
        self.target().into_iter().chain(cases.into_iter().flatten())
    }

    pub fn target_mut(&mut self) -> Option<&mut Target> {
        match self {
            Op::If(_, target) | Op::IfInts(_, target) | Op::Goto(target) => Some(target),
            Op::IfSame(target) | Op::IfNotSame(target) => Some(target),
            Op::IfNull(target) | Op::IfNonNull(target) => Some(target),
            _ => None,
        }
    }

    /// Whether the next instruction can follow this one.
    pub fn falls_through(&self) -> bool {
        !matches!(self, Op::Goto(_) | Op::Switch(_) | Op::Return(_) | Op::Throw)
    }

    /// The slots that it pops from the operand stack, and those it then pushes.
    pub fn stack_effect(&self) -> (u16, u16) {
        use descriptor::{parameter_slots, result, slots};
        match self {
            Op::Nop | Op::Increment(..) | Op::Goto(_) | Op::Directive(_) => (0, 0),
            Op::Null | Op::New(_) => (0, 1),
            Op::Push(constant) => (0, constant.kind().slots()),
            Op::Load(kind, _) => (0, kind.slots()),
            Op::Store(kind, _) => (kind.slots(), 0),
            Op::ArrayLoad(element) => (2, element.kind().slots()),
            Op::ArrayStore(element) => (2 + element.kind().slots(), 0),
            Op::ArrayLength | Op::NewArray(_) | Op::NewReferenceArray(_) => (1, 1),
            Op::CheckCast(_) | Op::InstanceOf(_) => (1, 1),
            Op::Pop | Op::If(..) | Op::IfNull(_) | Op::IfNonNull(_) | Op::Switch(_) => (1, 0),
            Op::Throw | Op::MonitorEnter | Op::MonitorExit => (1, 0),
            Op::Pop2 | Op::IfInts(..) | Op::IfSame(_) | Op::IfNotSame(_) => (2, 0),
            Op::Dup => (1, 2),
            Op::DupX1 => (2, 3),
            Op::DupX2 => (3, 4),
            Op::Dup2 => (2, 4),
            Op::Dup2X1 => (3, 5),
            Op::Dup2X2 => (4, 6),
            Op::Arithmetic(kind, Arithmetic::Shl | Arithmetic::Shr | Arithmetic::Ushr) => {
                (kind.slots() + 1, kind.slots())
            }
            Op::Arithmetic(kind, _) => (2 * kind.slots(), kind.slots()),
            Op::Negate(kind) => (kind.slots(), kind.slots()),
            Op::Convert(from, to) => (from.slots(), to.kind().slots()),
            Op::Compare(Comparison::FloatL | Comparison::FloatG) => (2, 1),
            Op::Compare(_) => (4, 1),
            Op::Return(kind) => (kind.map_or(0, Kind::slots), 0),
            Op::GetStatic(field) => (0, slots(&field.descriptor)),
            Op::PutStatic(field) => (slots(&field.descriptor), 0),
            Op::GetField(field) => (1, slots(&field.descriptor)),
            Op::PutField(field) => (1 + slots(&field.descriptor), 0),
            Op::Invoke(how, method) => (
                u16::from(*how != Invoke::Static) + parameter_slots(&method.descriptor),
                slots(result(&method.descriptor)),
            ),
            Op::InvokeDynamic(site) => {
                (parameter_slots(&site.descriptor), slots(result(&site.descriptor)))
            }
            Op::NewMultiArray(_, dimensions) => (u16::from(*dimensions), 1),
        }
    }
}
