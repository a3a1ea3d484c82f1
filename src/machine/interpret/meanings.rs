//! What each op does.

use std::cmp::Ordering;

use super::dispatch::{Cursor, Handler, handlers};
use super::registers::{Core, Frame, Registers, non_null};
use super::{Step, Trap, or_trap};
use crate::machine::code::Op;
use crate::machine::link::Target;
use crate::machine::value::Value;

handlers! { r;
    Op::Move { to, from } => r.set(to, r.get(from)),
    Op::Move2 { ref to, ref from } => for i in 0..2 { r.set(to[i], r.get(from[i])) },
    Op::Move3 { ref to, ref from } => for i in 0..3 { r.set(to[i], r.get(from[i])) },
    Op::Set { to, value } => r.set(to, value),

    Op::Add { to, a, b } => r.set(to, r.int(a).wrapping_add(r.int(b))),
    Op::Sub { to, a, b } => r.set(to, r.int(a).wrapping_sub(r.int(b))),
    Op::Mul { to, a, b } => r.set(to, r.int(a).wrapping_mul(r.int(b))),
    Op::Div { to, a, b } => r.set(to, r.int(a).wrapping_div(r.divisor(b)?.int())),
    Op::Rem { to, a, b } => r.set(to, r.int(a).wrapping_rem(r.divisor(b)?.int())),
    Op::Shl { to, a, b } => r.set(to, r.int(a).wrapping_shl(r.int(b) as u32)),
    Op::Shr { to, a, b } => r.set(to, r.int(a).wrapping_shr(r.int(b) as u32)),
    Op::Ushr { to, a, b } => r.set(to, unsigned_shift(r.int(a), r.int(b) as u32)),
    Op::AddBy { to, a, by } => r.set(to, r.int(a).wrapping_add(by)),
    Op::MulBy { to, a, by } => r.set(to, r.int(a).wrapping_mul(by)),
    Op::DivBy { to, a, by } => r.set(to, by.quotient(r.int(a))),
    Op::RemBy { to, a, by } => r.set(to, by.remainder(r.int(a))),
    Op::ShlBy { to, a, by } => r.set(to, r.int(a).wrapping_shl(by)),
    Op::UshrBy { to, a, by } => r.set(to, unsigned_shift(r.int(a), by)),
    Op::And { to, a, b } => r.set(to, r.long(a) & r.long(b)),
    Op::Or { to, a, b } => r.set(to, r.long(a) | r.long(b)),
    Op::Xor { to, a, b } => r.set(to, r.long(a) ^ r.long(b)),
    Op::AndBy { to, a, by } => r.set(to, r.long(a) & by),
    Op::ShrBy { to, a, by } => r.set(to, r.long(a).wrapping_shr(by)),
    Op::Min { to, a, b } => r.set(to, r.long(a).min(r.long(b))),
    Op::Max { to, a, b } => r.set(to, r.long(a).max(r.long(b))),
    Op::LongAdd { to, a, b } => r.set(to, r.long(a).wrapping_add(r.long(b))),
    Op::LongSub { to, a, b } => r.set(to, r.long(a).wrapping_sub(r.long(b))),
    Op::LongMul { to, a, b } => r.set(to, r.long(a).wrapping_mul(r.long(b))),
    Op::LongDiv { to, a, b } => r.set(to, r.long(a).wrapping_div(r.divisor(b)?.long())),
    Op::LongRem { to, a, b } => r.set(to, r.long(a).wrapping_rem(r.divisor(b)?.long())),
    Op::LongAddBy { to, a, by } => r.set(to, r.long(a).wrapping_add(by)),
    Op::LongMulBy { to, a, by } => r.set(to, r.long(a).wrapping_mul(by)),
    Op::LongRemBy { to, a, by } => r.set(to, r.long(a).wrapping_rem(by.get())),
    Op::LongShlBy { to, a, by } => r.set(to, r.long(a).wrapping_shl(by)),
    Op::LongUshrBy { to, a, by } => r.set(to, Value(r.get(a).0.wrapping_shr(by))),
    Op::FloatAdd { to, a, b } => r.set(to, r.float(a) + r.float(b)),
    Op::FloatSub { to, a, b } => r.set(to, r.float(a) - r.float(b)),
    Op::FloatMul { to, a, b } => r.set(to, r.float(a) * r.float(b)),
    Op::FloatDiv { to, a, b } => r.set(to, r.float(a) / r.float(b)),
    Op::ToDouble { to, a } => r.set(to, r.long(a) as f64),
    Op::DoubleAdd { to, a, b } => r.set(to, r.double(a) + r.double(b)),
    Op::DoubleSub { to, a, b } => r.set(to, r.double(a) - r.double(b)),
    Op::DoubleMul { to, a, b } => r.set(to, r.double(a) * r.double(b)),
    Op::DoubleDiv { to, a, b } => r.set(to, r.double(a) / r.double(b)),
    Op::DoubleMulBy { to, a, by } => r.set(to, r.double(a) * by),
    Op::Apply { to, a, b, function } => r.set(to, function(r.get(a), r.get(b))),

    Op::Jump { target, cost } => r.jump(target, cost)?,
    Op::IfEq { a, b, target, cost } => r.jump_if(r.get(a) == r.get(b), target, cost)?,
    Op::IfNe { a, b, target, cost } => r.jump_if(r.get(a) != r.get(b), target, cost)?,
    Op::IfLt { a, b, target, cost } => r.jump_if(r.long(a) < r.long(b), target, cost)?,
    Op::IfLe { a, b, target, cost } => r.jump_if(r.long(a) <= r.long(b), target, cost)?,
    Op::IfEqValue { a, value, target, cost } =>
        r.jump_if(r.long(a) == i64::from(value), target, cost)?,
    Op::IfNeValue { a, value, target, cost } =>
        r.jump_if(r.long(a) != i64::from(value), target, cost)?,
    Op::IfLtValue { a, value, target, cost } =>
        r.jump_if(r.long(a) < i64::from(value), target, cost)?,
    Op::IfGeValue { a, value, target, cost } =>
        r.jump_if(r.long(a) >= i64::from(value), target, cost)?,
    Op::IfGeLength { a, array, target, cost } =>
        r.jump_if(r.int(a) >= r.length(array)?, target, cost)?,
    Op::IfFloats { a, b, outcomes, target, cost } =>
        r.jump_if(is_among(outcomes, r.float(a).partial_cmp(&r.float(b))), target, cost)?,
    Op::IfDoubles { a, b, outcomes, target, cost } =>
        r.jump_if(is_among(outcomes, r.double(a).partial_cmp(&r.double(b))), target, cost)?,
    Op::Step { a, by, bound, target, cost } =>
        r.jump_if(r.step(a, by) < r.int(bound), target, cost)?,
    Op::StepToValue { a, by, bound, target, cost } =>
        r.jump_if(r.step(a, by) < bound, target, cost)?,
    Op::StepToLength { a, by, array, target, cost } => {
        let (next, array) = (r.step(a, by), r.reference(array));
        if (next as u32) < r.core.memory.length(array) {
            r.jump(target, cost)?;
        } else {
            r.jump_if(array.is_null() || next < 0, target - 1, cost)?;
        }
    },
    Op::Switch { a, table } => {
        let (target, cost) = r.core.code.switches[table as usize].select(r.int(a));
        r.jump(target, cost)?;
    },

    Op::Length { to, array } => r.set(to, r.length(array)?),
    Op::LoadByte { ref to, array, index } => r.load::<i8>(to, array, index)?,
    Op::LoadChar { ref to, array, index } => r.load::<u16>(to, array, index)?,
    Op::LoadShort { ref to, array, index } => r.load::<i16>(to, array, index)?,
    Op::Load32 { ref to, array, index } => r.load::<i32>(to, array, index)?,
    Op::Load64 { ref to, array, index } => r.load::<i64>(to, array, index)?,
    Op::LoadRow { ref to, array, index } => r.load_through_row(to, array, index)?,
    Op::Store8 { array, index, from } => r.store(array, index, r.int(from) as i8)?,
    Op::Store8Value { array, index, value } => r.store(array, index, value)?,
    Op::Store16 { array, index, from } => r.store(array, index, r.get(from).char())?,
    Op::Store32 { array, index, from } => r.store(array, index, r.int(from))?,
    Op::Store64 { array, index, from } => r.store(array, index, r.long(from))?,
    Op::StoreRef { array, index, from, seen } => r.store_ref(array, index, from, seen)?,

    Op::Get32 { to, object, field } =>
        r.set(to, r.core.memory.get32(r.object(object)?, field) as i32),
    Op::Get64 { to, object, field } =>
        r.set(to, Value(r.core.memory.get64(r.object(object)?, field))),
    Op::GetRef { to, object, field } =>
        r.set(to, i64::from(r.core.memory.get_ref(r.object(object)?, field).0)),
    Op::Put32 { object, field, from } => r.put32(r.object(object)?, field, from)?,
    Op::Put64 { object, field, from } => r.put64(r.object(object)?, field, from)?,
    Op::PutRef { object, field, from } => r.put_ref(r.object(object)?, field, from)?,
    Op::GetStatic32 { to, mirror, field } =>
        r.set(to, r.core.memory.get32(mirror, field) as i32),
    Op::GetStatic64 { to, mirror, field } =>
        r.set(to, Value(r.core.memory.get64(mirror, field))),
    Op::PutStatic32 { mirror, field, from } => r.put32(mirror, field, from)?,
    Op::PutStatic64 { mirror, field, from } => r.put64(mirror, field, from)?,
    Op::PutStaticRef { mirror, field, from } => r.put_ref(mirror, field, from)?,

    Op::New { to, twin, shape } => {
        let object = r.new_object(shape)?;
        r.set(to, object);
        r.set(twin, object);
    },
    Op::NewArray { to, length, shape } => {
        let array = r.new_array(shape, length)?;
        r.set(to, array);
    },
    Op::Cast { a, class, seen } => r.cast(a, class, seen)?,
    Op::InstanceOf { to, a, class, seen } => r.set(to, r.is_instance(a, class, seen)?),

    // Operands that are read late take up none of the host's registers until then.
    Op::Call { arguments, lag, ref to, ref locals, ref entry } => {
        r.pass_first(arguments, lag);
        r.call(arguments, to, Target { locals: *locals, entry: *entry })?;
    },
    Op::CallOnObject { arguments, lag, ref to, ref locals, ref entry } => {
        let receiver = non_null(r.pass_first(arguments, lag).reference())?;
        r.call_on(receiver, arguments, to, Target { locals: *locals, entry: *entry })?;
    },
    Op::CallVirtual { arguments, lag, ref to, ref locals, ref entry, ref seen } => {
        let receiver = r.pass_first(arguments, lag).reference();
        let target = r.dispatch(receiver, *seen, Target { locals: *locals, entry: *entry })?;
        r.call_on(receiver, arguments, to, target)?;
    },
    Op::CallLeaf { arguments, ref to, function } => {
        let result = function(r.core.memory, &r.frame[usize::from(arguments)..]);
        r.set(*to, or_trap(result, Trap::Op)?);
    },
    Op::Return { from, header, cost } => r.leave(r.get(from), header, cost)?,
    Op::ReturnValue { value, header, cost } => r.leave(value, header, cost)?,
    Op::Getter { field, header, cost } =>
        r.leave((r.core.memory.get32(r.object(0)?, field) as i32).into(), header, cost)?,
    Op::Enter(upkeep) => r.open(upkeep)?,
    Op::Leave(upkeep) => r.close(upkeep)?,
    Op::Lock { object, header } => r.lock(object, header)?,
    Op::Unlock { object, header } => r.unlock(object, header)?,
    Op::Count { counter } => r.core.code.counters[counter as usize].update(|count| count + 1),

    Op::Unlinked { .. } | Op::Native { .. } | Op::Service(_) => Err(Trap::Op)?,
}

#[inline(always)]
fn unsigned_shift(value: i32, distance: u32) -> i32 {
    (value as u32).wrapping_shr(distance) as i32
}

#[inline(always)]
fn is_among(outcomes: u8, order: Option<Ordering>) -> bool {
    outcomes >> order.map_or(3, |order| order as i32 + 1) & 1 != 0
}
