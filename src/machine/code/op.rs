//! The lowered ops. Each names the slots that it reads and writes, counted from its frame's base.

use std::num::NonZeroI64;

use crate::machine::classes::ClassId;
use crate::machine::natives::{Leaf, Native};
use crate::machine::value::Value;
use crate::memory::{Ref, ShapeId, Slot as Field};

/// A local, a word of the frame's header, or the home of an operand.
pub type Slot = u16;

/// An index into the run's one list of ops.
pub type Pc = u32;

/// What an inline cache holds until it has seen a shape.
pub const UNSEEN: ShapeId = ShapeId(u32::MAX);

/// `cost` keeps count of the work done. Straight-line code counts nothing: a jump is charged the
/// instructions that it goes back over and refunded those that it skips, and a return is charged
/// its distance from the start of the method.
#[derive(Debug, Clone, Copy)]
#[rustfmt::skip]
pub enum Op {
    Move { to: Slot, from: Slot },
    Move2 { to: [Slot; 2], from: [Slot; 2] },
    Move3 { to: [Slot; 3], from: [Slot; 3] },
    Set { to: Slot, value: Value },

    Add { to: Slot, a: Slot, b: Slot },
    Sub { to: Slot, a: Slot, b: Slot },
    Mul { to: Slot, a: Slot, b: Slot },
    Div { to: Slot, a: Slot, b: Slot },
    Rem { to: Slot, a: Slot, b: Slot },
    Shl { to: Slot, a: Slot, b: Slot },
    Shr { to: Slot, a: Slot, b: Slot },
    Ushr { to: Slot, a: Slot, b: Slot },
    AddBy { to: Slot, a: Slot, by: i32 },
    MulBy { to: Slot, a: Slot, by: i32 },
    DivBy { to: Slot, a: Slot, by: Divisor },
    RemBy { to: Slot, a: Slot, by: Divisor },
    ShlBy { to: Slot, a: Slot, by: u32 },
    UshrBy { to: Slot, a: Slot, by: u32 },
    // These serve ints and longs alike.
    And { to: Slot, a: Slot, b: Slot },
    Or { to: Slot, a: Slot, b: Slot },
    Xor { to: Slot, a: Slot, b: Slot },
    AndBy { to: Slot, a: Slot, by: i64 },
    ShrBy { to: Slot, a: Slot, by: u32 },
    Min { to: Slot, a: Slot, b: Slot },
    Max { to: Slot, a: Slot, b: Slot },
    LongAdd { to: Slot, a: Slot, b: Slot },
    LongSub { to: Slot, a: Slot, b: Slot },
    LongMul { to: Slot, a: Slot, b: Slot },
    LongDiv { to: Slot, a: Slot, b: Slot },
    LongRem { to: Slot, a: Slot, b: Slot },
    LongAddBy { to: Slot, a: Slot, by: i64 },
    LongMulBy { to: Slot, a: Slot, by: i64 },
    LongRemBy { to: Slot, a: Slot, by: NonZeroI64 },
    LongShlBy { to: Slot, a: Slot, by: u32 },
    LongUshrBy { to: Slot, a: Slot, by: u32 },
    FloatAdd { to: Slot, a: Slot, b: Slot },
    FloatSub { to: Slot, a: Slot, b: Slot },
    FloatMul { to: Slot, a: Slot, b: Slot },
    FloatDiv { to: Slot, a: Slot, b: Slot },
    /// From an int or a long.
    ToDouble { to: Slot, a: Slot },
    DoubleAdd { to: Slot, a: Slot, b: Slot },
    DoubleSub { to: Slot, a: Slot, b: Slot },
    DoubleMul { to: Slot, a: Slot, b: Slot },
    DoubleDiv { to: Slot, a: Slot, b: Slot },
    DoubleMulBy { to: Slot, a: Slot, by: f64 },
    /// Any arithmetic too rare to deserve an op of its own.
    Apply { to: Slot, a: Slot, b: Slot, function: fn(Value, Value) -> Value },

    Jump { target: Pc, cost: i16 },
    IfEq { a: Slot, b: Slot, target: Pc, cost: i16 },
    IfNe { a: Slot, b: Slot, target: Pc, cost: i16 },
    IfLt { a: Slot, b: Slot, target: Pc, cost: i16 },
    IfLe { a: Slot, b: Slot, target: Pc, cost: i16 },
    IfEqValue { a: Slot, value: i32, target: Pc, cost: i16 },
    IfNeValue { a: Slot, value: i32, target: Pc, cost: i16 },
    IfLtValue { a: Slot, value: i32, target: Pc, cost: i16 },
    IfGeValue { a: Slot, value: i32, target: Pc, cost: i16 },
    IfGeLength { a: Slot, array: Slot, target: Pc, cost: i16 },
    /// `outcomes` has a bit each for less, equal, greater and unordered.
    IfFloats { a: Slot, b: Slot, outcomes: u8, target: Pc, cost: i16 },
    IfDoubles { a: Slot, b: Slot, outcomes: u8, target: Pc, cost: i16 },
    // The foot of a counted loop: add to `a`, and go round again while it is below the bound.
    Step { a: Slot, by: i16, bound: Slot, target: Pc, cost: i16 },
    StepToValue { a: Slot, by: i16, bound: i32, target: Pc, cost: i16 },
    /// The op before `target` is the test at the loop's head, which reports a null array.
    StepToLength { a: Slot, by: i16, array: Slot, target: Pc, cost: i16 },
    Switch { a: Slot, table: u32 },

    Length { to: Slot, array: Slot },
    LoadByte { to: Slot, array: Slot, index: Slot },
    LoadChar { to: Slot, array: Slot, index: Slot },
    LoadShort { to: Slot, array: Slot, index: Slot },
    Load32 { to: Slot, array: Slot, index: Slot },
    Load64 { to: Slot, array: Slot, index: Slot },
    /// A `Load32` whose result is the array of the next op, a load.
    LoadRow { to: Slot, array: Slot, index: Slot },
    Store8 { array: Slot, index: Slot, from: Slot },
    Store8Value { array: Slot, index: Slot, value: i8 },
    Store16 { array: Slot, index: Slot, from: Slot },
    Store32 { array: Slot, index: Slot, from: Slot },
    Store64 { array: Slot, index: Slot, from: Slot },
    /// `seen` is the first pair of array and element that passed the check here.
    StoreRef { array: Slot, index: Slot, from: Slot, seen: [ShapeId; 2] },

    Get32 { to: Slot, object: Slot, field: Field },
    Get64 { to: Slot, object: Slot, field: Field },
    /// Apart from `Get32`, so that the host learns the strides of numbers and of links apart.
    GetRef { to: Slot, object: Slot, field: Field },
    Put32 { object: Slot, field: Field, from: Slot },
    Put64 { object: Slot, field: Field, from: Slot },
    PutRef { object: Slot, field: Field, from: Slot },
    GetStatic32 { to: Slot, mirror: Ref, field: Field },
    GetStatic64 { to: Slot, mirror: Ref, field: Field },
    PutStatic32 { mirror: Ref, field: Field, from: Slot },
    PutStatic64 { mirror: Ref, field: Field, from: Slot },
    PutStaticRef { mirror: Ref, field: Field, from: Slot },

    /// `twin` gets the object too, as by a `dup`.
    New { to: Slot, twin: Slot, shape: ShapeId },
    NewArray { to: Slot, length: Slot, shape: ShapeId },
    /// `seen` is the first shape that passed here.
    Cast { a: Slot, class: ClassId, seen: ShapeId },
    InstanceOf { to: Slot, a: Slot, class: ClassId, seen: ShapeId },

    /// The callee's frame starts at `arguments`, and its header follows its `locals`. The first
    /// argument is still `lag` slots lower, which saves most calls a `Move`.
    Call { arguments: Slot, lag: u8, to: Slot, locals: u16, entry: Pc },
    CallOnObject { arguments: Slot, lag: u8, to: Slot, locals: u16, entry: Pc },
    /// `locals` and `entry` hold for a receiver of the shape `seen`.
    CallVirtual { arguments: Slot, lag: u8, to: Slot, locals: u16, entry: Pc, seen: ShapeId },
    CallLeaf { arguments: Slot, to: Slot, function: Leaf },
    Return { from: Slot, header: Slot, cost: u16 },
    ReturnValue { value: Value, header: Slot, cost: u16 },
    /// All of a method that returns a 32-bit field of its first argument.
    Getter { field: Field, header: Slot, cost: u16 },
    /// Opens a method that has monitors or a native frame.
    Enter(Upkeep),
    Leave(Upkeep),
    Lock { object: Slot, header: Slot },
    Unlock { object: Slot, header: Slot },
    /// Counts calls or rounds of a loop, for the code cache.
    Count { counter: u32 },

    // The inner loop hands the rest to the machine.
    /// An instruction whose symbolic reference is unresolved. It becomes another op when it runs.
    Unlinked { to: Slot, a: Slot, b: Slot },
    /// `wide` has a bit for each of the `count` parameters that takes two slots.
    Native { to: Slot, count: u8, wide: u16, function: Native },
    Service(Service),
}

/// Ops that need the whole machine, and are too slow for that to matter.
#[derive(Debug, Clone, Copy)]
#[rustfmt::skip]
pub enum Service {
    /// The bottom of every thread: takes it to the next phase of its life.
    Live,
    /// Where a method that the machine itself called returns to.
    Resume,
    Throw { throwable: Slot },
    /// Stands for the constructor of `Object`, which registers finalizers.
    Constructed { object: Slot },
    NewMultiArray { to: Slot, lengths: Slot, class: ClassId },
    Concat { to: Slot, arguments: Slot, recipe: u32 },
    MatchCase { to: Slot, selector: Slot, start: Slot, cases: u32 },
    Spawn { arguments: Slot },
    Directive,
    Watch,
    MainReturns,
    /// Ends the thread's turn.
    Tripwire,
    /// Follows each method and never runs. It spares the other ops a test for the end of the code.
    End,
}

/// What a frame takes when it is entered, and gives back when it is left.
#[derive(Debug, Clone, Copy)]
pub struct Upkeep {
    pub header: Slot,
    /// Its slots on a separate native stack.
    pub native_slots: u16,
    pub locks: Option<Locks>,
}

/// Whose monitor a `synchronized` method holds.
#[derive(Debug, Clone, Copy)]
pub enum Locks {
    This,
    Class,
}

/// A positive divisor, with a reciprocal that turns division into multiplication.
#[derive(Debug, Clone, Copy)]
pub struct Divisor {
    value: i32,
    reciprocal: u32,
}

impl Divisor {
    pub fn new(value: i32) -> Option<Divisor> {
        // Granlund and Montgomery's multiplier, which is exact for magnitudes up to 2^31.
        let reciprocal = || ((1 << Divisor::shift(value)) / value as u64 + 1) as u32;
        (value > 1).then(|| Divisor { value, reciprocal: reciprocal() })
    }

    #[inline]
    fn shift(value: i32) -> u32 {
        63 - (value - 1).leading_zeros()
    }

    #[inline]
    pub fn quotient(self, dividend: i32) -> i32 {
        let product = i64::from(dividend) * i64::from(self.reciprocal);
        (product >> Divisor::shift(self.value)) as i32 + i32::from(dividend < 0)
    }

    #[inline]
    pub fn remainder(self, dividend: i32) -> i32 {
        dividend.wrapping_sub(self.quotient(dividend).wrapping_mul(self.value))
    }
}

impl Op {
    /// The array and the index of a load or a store.
    pub fn element(self) -> (Slot, Slot) {
        match self {
            Op::LoadByte { array, index, .. }
            | Op::LoadChar { array, index, .. }
            | Op::LoadShort { array, index, .. }
            | Op::Load32 { array, index, .. }
            | Op::Load64 { array, index, .. }
            | Op::LoadRow { array, index, .. }
            | Op::Store8 { array, index, .. }
            | Op::Store8Value { array, index, .. }
            | Op::Store16 { array, index, .. }
            | Op::Store32 { array, index, .. }
            | Op::Store64 { array, index, .. }
            | Op::StoreRef { array, index, .. } => (array, index),
            _ => unreachable!("{self:?} has no element"),
        }
    }

    pub fn writes_shared_number(self) -> bool {
        use Op::*;
        matches!(self, Put32 { .. } | Put64 { .. } | PutStatic32 { .. } | PutStatic64 { .. })
            || matches!(self, Store32 { .. } | Store64 { .. })
    }

    pub fn target_mut(&mut self) -> Option<&mut Pc> {
        match self {
            Op::Jump { target, .. }
            | Op::IfEq { target, .. }
            | Op::IfNe { target, .. }
            | Op::IfLt { target, .. }
            | Op::IfLe { target, .. }
            | Op::IfEqValue { target, .. }
            | Op::IfNeValue { target, .. }
            | Op::IfLtValue { target, .. }
            | Op::IfGeValue { target, .. }
            | Op::IfGeLength { target, .. }
            | Op::IfFloats { target, .. }
            | Op::IfDoubles { target, .. } => Some(target),
            _ => None,
        }
    }
}

const _: () = assert!(size_of::<Op>() == 16);
