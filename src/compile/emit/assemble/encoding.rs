//! Facts about instructions as a class file holds them.

use rustc_hash::FxHashSet;

use super::Stack;
use crate::compile::emit::fragment::Test;
use crate::program::{Code, Constant, Handler, Invoke, Kind, Op, Target, descriptor};
use crate::settings::release::language::Javac;

/// The bytes that the shortest form of `op` takes.
pub fn size(op: &Op, offset: u32, pool_index: u16, far_jumps: bool, javac: &Javac) -> u32 {
    match op {
        Op::Directive(_) => 0,
        Op::Push(Constant::Class(_)) if javac.wide_class_literals => 3,
        Op::Push(constant) => push_size(constant, pool_index),
        Op::Load(_, slot) | Op::Store(_, slot) => match slot {
            0..4 => 1,
            4..256 => 2,
            _ => 4,
        },
        Op::Increment(0..256, -128..128) => 3,
        Op::Increment(..) => 6,
        Op::Switch(table) => {
            let padded = 4 - offset % 4;
            let cases = table.cases.len() as u32;
            padded + if table.is_table { 12 + 4 * cases } else { 8 + 8 * cases }
        }
        Op::NewArray(_) => 2,
        Op::NewMultiArray(..) => 4,
        Op::Goto(_) if far_jumps => 5,
        Op::Invoke(Invoke::Interface, _) | Op::InvokeDynamic(_) => 5,
        Op::GetStatic(_) | Op::PutStatic(_) | Op::GetField(_) | Op::PutField(_) => 3,
        Op::Invoke(..) | Op::New(_) | Op::NewReferenceArray(_) => 3,
        Op::CheckCast(_) | Op::InstanceOf(_) => 3,
        _ if op.target().is_some() => 3,
        _ => 1,
    }
}

fn push_size(constant: &Constant, pool_index: u16) -> u32 {
    match constant {
        Constant::Int(-1..=5) => 1,
        Constant::Int(-128..=127) => 2,
        Constant::Int(_) if constant.is_immediate() => 3,
        _ if constant.is_immediate() => 1,
        Constant::Long(_) | Constant::Double(_) => 3,
        _ if pool_index < 256 => 2,
        _ => 3,
    }
}

/// The instruction that jumps if the test holds.
pub fn jump(test: Test, target: Target) -> Op {
    match test {
        Test::Constant(true) => Op::Goto(target),
        Test::Constant(false) => Op::Nop,
        Test::Zero(condition) => Op::If(condition, target),
        Test::Ints(condition) => Op::IfInts(condition, target),
        Test::Same(true) => Op::IfSame(target),
        Test::Same(false) => Op::IfNotSame(target),
        Test::Null(true) => Op::IfNull(target),
        Test::Null(false) => Op::IfNonNull(target),
    }
}

/// Changes the kinds on the operand stack as `op` does.
pub fn apply(op: &Op, stack: &mut Stack) {
    let (popped, pushed) = op.stack_effect();
    let base = stack.len().saturating_sub(popped.into());
    if matches!(op, Op::Dup | Op::DupX1 | Op::DupX2 | Op::Dup2 | Op::Dup2X1 | Op::Dup2X2) {
        let copy =
            Stack::from_slice(&stack[stack.len().saturating_sub((pushed - popped).into())..]);
        stack.insert_from_slice(base, &copy);
    } else {
        stack.truncate(base);
        stack.extend(std::iter::repeat_n(result_kind(op), pushed.into()));
    }
}

fn result_kind(op: &Op) -> Kind {
    let of = |descriptor| Kind::of(descriptor).unwrap_or(Kind::Reference);
    match op {
        Op::Push(constant) => constant.kind(),
        Op::Load(kind, _) | Op::Arithmetic(kind, _) | Op::Negate(kind) => *kind,
        Op::ArrayLoad(element) | Op::Convert(_, element) => element.kind(),
        Op::ArrayLength | Op::Compare(_) | Op::InstanceOf(_) => Kind::Int,
        Op::GetStatic(field) | Op::GetField(field) => of(&field.descriptor),
        Op::Invoke(_, method) => of(descriptor::result(&method.descriptor)),
        Op::InvokeDynamic(site) => of(descriptor::result(&site.descriptor)),
        _ => Kind::Reference,
    }
}

/// Whether every jump fits the 16 bits that the short forms have.
pub fn jumps_are_near(code: &Code) -> bool {
    code.instructions.iter().all(|jump| {
        let target = jump.op.target().and_then(|it| code.instructions.get(it as usize));
        target.is_none_or(|it| i16::try_from(i64::from(it.offset) - i64::from(jump.offset)).is_ok())
    })
}

/// Drops handlers that guard nothing, and joins neighbours that differ only in their range.
pub fn tidy(mut handlers: Vec<Handler>, code: &Code, javac: &Javac) -> Vec<Handler> {
    handlers.retain(|handler| !handler.covers.is_empty());
    if !javac.tidies_handlers {
        return handlers;
    }
    let entries: FxHashSet<Target> = handlers.iter().map(|handler| handler.target).collect();
    handlers.retain(|Handler { covers, .. }| {
        let is_one_byte = covers.len() == 1 && code.instructions[covers.start as usize].size == 1;
        !(is_one_byte && entries.contains(&covers.start))
    });
    handlers.dedup_by(|next, last| {
        let continues = last.covers.end == next.covers.start
            && (last.target, &last.catches) == (next.target, &next.catches);
        if continues {
            last.covers.end = next.covers.end;
        }
        continues
    });
    handlers
}
