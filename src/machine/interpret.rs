//! The inner loop. It runs the ops that need only a frame and the memory, and stops at the first
//! that needs more: a collection, a class, a throwable or another thread.

use super::Machine;
use super::code::Op;
use super::link::Target;
use super::threads::stack::{Link, WINDOW};
use super::value::Value;
use crate::memory::{Memory, Ref, ShapeId, Site};

/// Why the inner loop stopped. The thread's pc is at the op that is to run next.
#[derive(Debug, Clone, Copy)]
pub enum Trap {
    /// The op needs the whole machine.
    Op,
    /// The time slice is used up.
    Fuel,
    /// The header of the callee's frame would start this far above the caller's base.
    Stack {
        header: u32,
    },
    Null,
    /// The array is null, or the index is outside it.
    Element,
    DivisionByZero,
}

#[inline(always)]
fn window(slots: &mut [u64], base: usize) -> &mut [u64; WINDOW] {
    slots[base..].first_chunk_mut().expect("a running stack has a window beyond its last frame")
}

// Kept out of line, so that the loop keeps its registers.
#[inline(never)]
fn new_object(memory: &mut Memory, shape: ShapeId, site: Site) -> Option<Ref> {
    memory.try_new_object(shape, site)
}

#[inline(never)]
fn new_array(memory: &mut Memory, shape: ShapeId, length: u32, site: Site) -> Option<Ref> {
    memory.try_new_array(shape, length, site)
}

impl Machine {
    #[inline(never)]
    pub(super) fn interpret(&mut self) -> Trap {
        let header_slots = self.settings.release.frame_header_slots();
        let Machine { memory, code, links, threads, clock, .. } = self;
        let stack = &mut threads.current_mut().stack;
        let limit = stack.header_limit(header_slots);
        let (ops, slots) = (&code.ops[..], &mut stack.slots[..]);
        let (mut base, mut fuel) = (stack.base, clock.fuel);
        let mut frame = window(slots, base);
        // Stepping a pointer takes fewer registers and instructions than indexing does.
        let mut ahead = ops[stack.pc as usize..].iter();

        let trap = 'run: loop {
            let Some(op) = ahead.next() else {
                unreachable!("a method ends in a jump or a return")
            };

            macro_rules! pc {
                () => {
                    (ops.len() - ahead.len() - 1) as u32
                };
            }
            macro_rules! go_to {
                ($pc:expr) => {
                    ahead = ops[$pc as usize..].iter()
                };
            }
            macro_rules! get {
                ($slot:expr) => {
                    Value(frame[usize::from($slot)])
                };
            }
            macro_rules! set {
                ($slot:expr, $value:expr) => {
                    frame[usize::from($slot)] = Value::from($value).0
                };
            }
            macro_rules! binary {
                ($to:expr, $a:ident.$method:ident($b:ident), $type:ident) => {
                    set!($to, get!($a).$type().$method(get!($b).$type() as _))
                };
            }
            macro_rules! divide {
                ($to:expr, $a:ident.$method:ident($b:ident), $type:ident) => {{
                    if get!($b).$type() == 0 {
                        break Trap::DivisionByZero;
                    }
                    binary!($to, $a.$method($b), $type)
                }};
            }
            macro_rules! jump {
                ($target:expr, $cost:expr) => {{
                    go_to!($target);
                    fuel -= i64::from($cost);
                    if fuel < 0 {
                        ahead.next();
                        break Trap::Fuel;
                    }
                    continue 'run;
                }};
            }
            macro_rules! jump_if {
                ($condition:expr, $target:expr, $cost:expr) => {
                    if $condition {
                        jump!($target, $cost)
                    }
                };
            }
            macro_rules! step {
                ($slot:expr, $by:expr) => {{
                    let next = get!($slot).int().wrapping_add($by.into());
                    set!($slot, next);
                    next
                }};
            }
            macro_rules! object {
                ($slot:expr) => {
                    match get!($slot).reference() {
                        Ref::NULL => break Trap::Null,
                        object => object,
                    }
                };
            }
            // To the memory, null is an array without elements.
            macro_rules! load {
                ($to:expr, $array:expr, $index:expr, $type:ty) => {
                    match memory.load::<$type>(get!($array).reference(), get!($index).int()) {
                        Some(element) => set!($to, element),
                        None => break Trap::Element,
                    }
                };
            }
            macro_rules! store {
                ($method:ident($array:expr, $index:expr, $value:expr)) => {
                    if !memory.$method(get!($array).reference(), get!($index).int(), $value) {
                        break Trap::Element;
                    }
                };
            }
            macro_rules! or_trap {
                ($option:expr) => {
                    match $option {
                        Some(it) => it,
                        None => break Trap::Op,
                    }
                };
            }
            macro_rules! call {
                ($arguments:expr, $to:expr, $target:expr) => {{
                    let Target { locals, entry } = $target;
                    let callee = base + usize::from($arguments);
                    if fuel < 0 {
                        break Trap::Fuel;
                    } else if callee + usize::from(locals) > limit {
                        break Trap::Stack { header: u32::from($arguments) + u32::from(locals) };
                    }
                    let link = Link { return_to: pc!() + 1, distance: $arguments, result: $to };
                    go_to!(entry);
                    base = callee;
                    frame = window(slots, base);
                    frame[usize::from(locals)] = link.pack();
                }};
            }

            match *op {
                Op::Move { to, from } => set!(to, get!(from)),
                Op::Move2 { ref to, ref from } => (0..2).for_each(|i| set!(to[i], get!(from[i]))),
                Op::Move3 { ref to, ref from } => (0..3).for_each(|i| set!(to[i], get!(from[i]))),
                Op::Set { to, value } => set!(to, value),

                Op::Add { to, a, b } => binary!(to, a.wrapping_add(b), int),
                Op::Sub { to, a, b } => binary!(to, a.wrapping_sub(b), int),
                Op::Mul { to, a, b } => binary!(to, a.wrapping_mul(b), int),
                Op::Div { to, a, b } => divide!(to, a.wrapping_div(b), int),
                Op::Rem { to, a, b } => divide!(to, a.wrapping_rem(b), int),
                Op::Shl { to, a, b } => binary!(to, a.wrapping_shl(b), int),
                Op::Shr { to, a, b } => binary!(to, a.wrapping_shr(b), int),
                Op::Ushr { to, a, b } => {
                    set!(to, (get!(a).0 as u32).wrapping_shr(get!(b).0 as u32) as i32);
                }
                Op::AddBy { to, a, by } => set!(to, get!(a).int().wrapping_add(by)),
                Op::MulBy { to, a, by } => set!(to, get!(a).int().wrapping_mul(by)),
                Op::DivBy { to, a, by } => set!(to, by.quotient(get!(a).int())),
                Op::RemBy { to, a, by } => set!(to, by.remainder(get!(a).int())),
                Op::ShlBy { to, a, by } => set!(to, get!(a).int().wrapping_shl(by)),
                Op::UshrBy { to, a, by } => set!(to, (get!(a).0 as u32).wrapping_shr(by) as i32),
                Op::And { to, a, b } => set!(to, get!(a).long() & get!(b).long()),
                Op::Or { to, a, b } => set!(to, get!(a).long() | get!(b).long()),
                Op::Xor { to, a, b } => set!(to, get!(a).long() ^ get!(b).long()),
                Op::AndBy { to, a, by } => set!(to, get!(a).long() & by),
                Op::ShrBy { to, a, by } => set!(to, get!(a).long().wrapping_shr(by)),
                Op::LongAdd { to, a, b } => binary!(to, a.wrapping_add(b), long),
                Op::LongSub { to, a, b } => binary!(to, a.wrapping_sub(b), long),
                Op::LongMul { to, a, b } => binary!(to, a.wrapping_mul(b), long),
                Op::LongDiv { to, a, b } => divide!(to, a.wrapping_div(b), long),
                Op::LongRem { to, a, b } => divide!(to, a.wrapping_rem(b), long),
                Op::LongAddBy { to, a, by } => set!(to, get!(a).long().wrapping_add(by)),
                Op::LongMulBy { to, a, by } => set!(to, get!(a).long().wrapping_mul(by)),
                Op::LongShlBy { to, a, by } => set!(to, get!(a).long().wrapping_shl(by)),
                Op::LongUshrBy { to, a, by } => set!(to, Value(get!(a).0.wrapping_shr(by))),
                Op::DoubleAdd { to, a, b } => set!(to, get!(a).double() + get!(b).double()),
                Op::DoubleSub { to, a, b } => set!(to, get!(a).double() - get!(b).double()),
                Op::DoubleMul { to, a, b } => set!(to, get!(a).double() * get!(b).double()),
                Op::DoubleDiv { to, a, b } => set!(to, get!(a).double() / get!(b).double()),
                Op::Apply { to, a, b, function } => set!(to, function(get!(a), get!(b))),

                Op::Jump { target, cost } => jump!(target, cost),
                Op::IfEq { a, b, target, cost } => jump_if!(get!(a) == get!(b), target, cost),
                Op::IfNe { a, b, target, cost } => jump_if!(get!(a) != get!(b), target, cost),
                Op::IfLt { a, b, target, cost } => {
                    jump_if!(get!(a).long() < get!(b).long(), target, cost);
                }
                Op::IfLe { a, b, target, cost } => {
                    jump_if!(get!(a).long() <= get!(b).long(), target, cost);
                }
                Op::IfEqValue { a, value, target, cost } => {
                    jump_if!(get!(a) == value.into(), target, cost);
                }
                Op::IfNeValue { a, value, target, cost } => {
                    jump_if!(get!(a) != value.into(), target, cost);
                }
                Op::IfLtValue { a, value, target, cost } => {
                    jump_if!(get!(a).long() < value.into(), target, cost);
                }
                Op::IfGeValue { a, value, target, cost } => {
                    jump_if!(get!(a).long() >= value.into(), target, cost);
                }
                Op::IfGeLength { a, array, target, cost } => {
                    jump_if!(get!(a).int() >= memory.length(object!(array)) as i32, target, cost);
                }
                Op::IfDoubles { a, b, outcomes, target, cost } => {
                    let order = get!(a).double().partial_cmp(&get!(b).double());
                    let bit = order.map_or(3, |order| order as i32 + 1);
                    jump_if!(outcomes >> bit & 1 != 0, target, cost);
                }
                Op::Step { a, by, bound, target, cost } => {
                    jump_if!(step!(a, by) < get!(bound).int(), target, cost);
                }
                Op::StepToValue { a, by, bound, target, cost } => {
                    jump_if!(step!(a, by) < bound, target, cost);
                }
                Op::StepToLength { a, by, array, target, cost } => {
                    let (next, array) = (step!(a, by), get!(array).reference());
                    jump_if!((next as u32) < memory.length(array), target, cost);
                    jump_if!(array.is_null() || next < 0, target - 1, cost);
                }
                Op::Switch { a, table } => {
                    let (target, cost) = code.switches[table as usize].select(get!(a).int());
                    jump!(target, cost);
                }

                Op::Length { to, array } => set!(to, memory.length(object!(array)) as i32),
                Op::LoadByte { to, array, index } => load!(to, array, index, i8),
                Op::LoadChar { to, array, index } => load!(to, array, index, u16),
                Op::LoadShort { to, array, index } => load!(to, array, index, i16),
                Op::Load32 { to, array, index } => load!(to, array, index, i32),
                Op::Load64 { to, array, index } => load!(to, array, index, i64),
                Op::Store8 { array, index, from } => {
                    store!(store(array, index, get!(from).0 as i8))
                }
                Op::Store8Value { array, index, value } => store!(store(array, index, value)),
                Op::Store16 { array, index, from } => {
                    store!(store(array, index, get!(from).char()))
                }
                Op::Store32 { array, index, from } => store!(store(array, index, get!(from).int())),
                Op::Store64 { array, index, from } => store!(store(array, index, get!(from).0)),
                Op::StoreRef { array, index, from, ref seen } => {
                    let element = get!(from).reference();
                    if !element.is_null() {
                        let shapes = [memory.shape_of(object!(array)), memory.shape_of(element)];
                        if shapes != *seen {
                            or_trap!(links.stores.get(shapes[0].0, shapes[1].0));
                        }
                    }
                    store!(store_ref(array, index, element));
                }

                Op::Get32 { to, object, field } => {
                    set!(to, memory.get32(object!(object), field) as i32)
                }
                Op::Get64 { to, object, field } => {
                    set!(to, Value(memory.get64(object!(object), field)))
                }
                Op::Put32 { object, field, from } => {
                    memory.put32(object!(object), field, get!(from).0 as u32);
                }
                Op::Put64 { object, field, from } => {
                    memory.put64(object!(object), field, get!(from).0)
                }
                Op::PutRef { object, field, from } => {
                    memory.put_ref(object!(object), field, get!(from).reference());
                }
                Op::GetStatic32 { to, mirror, field } => {
                    set!(to, memory.get32(mirror, field) as i32)
                }
                Op::GetStatic64 { to, mirror, field } => {
                    set!(to, Value(memory.get64(mirror, field)))
                }
                Op::PutStatic32 { mirror, field, from } => {
                    memory.put32(mirror, field, get!(from).0 as u32);
                }
                Op::PutStatic64 { mirror, field, from } => {
                    memory.put64(mirror, field, get!(from).0)
                }
                Op::PutStaticRef { mirror, field, from } => {
                    memory.put_ref(mirror, field, get!(from).reference());
                }

                Op::New { to, twin, shape } => {
                    let object = or_trap!(new_object(memory, shape, Site(pc!())));
                    set!(to, object);
                    set!(twin, object);
                    fuel -= ALLOCATION_WORK;
                }
                Op::NewArray { to, length, shape } => {
                    let length = or_trap!(u32::try_from(get!(length).int()).ok());
                    set!(to, or_trap!(new_array(memory, shape, length, Site(pc!()))));
                    fuel -= ALLOCATION_WORK;
                }
                Op::Cast { a, class, seen } => {
                    let object = get!(a).reference();
                    if !object.is_null() {
                        let shape = memory.shape_of(object);
                        if shape != seen
                            && links.instances.get(class.index(), shape.0) != Some(true)
                        {
                            break Trap::Op;
                        }
                    }
                }
                Op::InstanceOf { to, a, class, seen } => {
                    let object = get!(a).reference();
                    let shape = memory.shape_of(object);
                    let is = !object.is_null()
                        && (shape == seen || or_trap!(links.instances.get(class.index(), shape.0)));
                    set!(to, is);
                }

                Op::Call { arguments, to, locals, entry } => {
                    call!(arguments, to, Target { locals, entry });
                }
                Op::CallOnObject { arguments, to, locals, entry } => {
                    object!(arguments);
                    call!(arguments, to, Target { locals, entry });
                }
                Op::CallVirtual { arguments, to, locals, entry, seen } => {
                    let shape = memory.shape_of(object!(arguments));
                    let target = if shape == seen {
                        Target { locals, entry }
                    } else {
                        or_trap!(links.targets.get(pc!(), shape.0))
                    };
                    call!(arguments, to, target);
                }
                Op::Return { from, header, cost } => {
                    let (result, link) = (get!(from), Link::unpack(get!(header).0));
                    go_to!(link.return_to);
                    base -= usize::from(link.distance);
                    frame = window(slots, base);
                    set!(link.result, result);
                    fuel -= i64::from(cost);
                }
                Op::Count { counter } => code.counters[counter as usize] += 1,

                Op::Unlinked { .. } | Op::Native { .. } | Op::Service(_) => break Trap::Op,
            }
        };
        (stack.pc, stack.base, clock.fuel) = ((ops.len() - ahead.len() - 1) as u32, base, fuel);
        trap
    }
}

/// What making an object costs the host, and freeing it later, in instructions.
pub const ALLOCATION_WORK: i64 = 10;
