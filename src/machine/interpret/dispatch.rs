//! Getting from one op to the next.
//!
//! Each kind of op has a small function, its handler, which ends by calling the next op's. The
//! optimiser makes that call a jump. In one large `match` it would keep far less in registers.
//! Where a call stays a call, in WebAssembly and without the optimiser, that `match` is used after
//! all. The build script sets `tail_calls` for the other builds.
//!
//! This is the only unsafe code in jmem. It leaves out two checks that every op would pay for:
//! that another op follows, and that a handler got its own kind of op. docs/speed.md has the gain.
//! Jumps, slots, fields and elements are all checked, so no compiled program can break it.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ptr::NonNull;

use super::meanings::{handler_of, perform};
use super::registers::{Core, Frame, Registers};
use super::{Step, Trap};
use crate::machine::code::{Op, Pc};

/// Runs ops from the cursor on. It must be a handler for the kind of op there. The number is the fuel.
pub type Handler = for<'a> unsafe fn(Cursor<'a>, &'a Frame, &mut Core<'a>, i64) -> Trap;

/// The run's ops. Invariant: the last one is a service.
#[derive(Clone, Copy)]
pub struct Tape<'a>(&'a [Op]);

/// Invariant: it points at an op of a [`Tape`].
#[derive(Clone, Copy)]
pub struct Cursor<'a>(NonNull<Op>, PhantomData<Tape<'a>>);

impl<'a> Tape<'a> {
    #[inline(always)]
    pub fn new(ops: &'a [Op]) -> Tape<'a> {
        assert!(matches!(ops.last(), Some(Op::Service(_))));
        Tape(ops)
    }

    #[inline(always)]
    pub fn at(self, pc: Pc) -> Option<Cursor<'a>> {
        let rest = ((pc as usize) < self.0.len()).then(|| &self.0[pc as usize..])?;
        Some(Cursor(NonNull::from(rest).cast(), PhantomData))
    }

    #[inline(always)]
    pub fn pc_of(self, cursor: Cursor) -> Pc {
        ((cursor.0.addr().get() - self.0.as_ptr().addr()) / size_of::<Op>()) as Pc
    }
}

impl<'a> Cursor<'a> {
    #[inline(always)]
    pub fn op(self) -> &'a Op {
        // SAFETY: the invariant.
        unsafe { self.0.as_ref() }
    }

    /// Nothing after a service. A handler knows its kind of op, so there the test costs nothing.
    #[inline(always)]
    pub fn next(self) -> Option<Cursor<'a>> {
        // SAFETY: an op that isn't a service isn't the last of its tape.
        let following = || Cursor(unsafe { self.0.add(1) }, PhantomData);
        (!matches!(self.op(), Op::Service(_))).then(following)
    }

    /// Runs ops from here on.
    #[inline(always)]
    pub fn run(self, frame: &'a Frame, core: &mut Core<'a>, fuel: i64) -> Trap {
        if cfg!(tail_calls) {
            // SAFETY: it is the op's own handler.
            unsafe { handler_of(self.op())(self, frame, core, fuel) }
        } else {
            self.run_in_a_loop(frame, core, fuel)
        }
    }

    fn run_in_a_loop(self, frame: &'a Frame, core: &mut Core<'a>, fuel: i64) -> Trap {
        let mut registers =
            Registers { core, frame, fuel, current: self, next: self, is_careful: true };
        loop {
            registers.next = registers.current.next().unwrap_or(registers.current);
            if let Err(trap) = perform(&mut registers) {
                let Registers { core, fuel, current, .. } = registers;
                (core.pc, core.fuel) = (core.tape.pc_of(current), fuel);
                return trap;
            }
            registers.current = registers.next;
        }
    }

    /// The body of every handler. A quick one leaves [`Trap::Care`] to its `careful` twin.
    #[inline(always)]
    pub fn handle(
        self,
        (frame, core, fuel): (&'a Frame, &mut Core<'a>, i64),
        careful: Option<impl FnOnce(&mut Core<'a>) -> Trap>,
        meaning: impl FnOnce(&mut Registers<'a, '_>) -> Step,
    ) -> Trap {
        let (next, is_careful) = (self.next().unwrap_or(self), careful.is_none());
        let mut registers = Registers { core, frame, fuel, current: self, next, is_careful };
        let outcome = meaning(&mut registers);
        let Registers { core, frame, fuel, current, next, .. } = registers;
        match (outcome, careful) {
            (Ok(()), _) => next.run(frame, core, fuel),
            (Err(Trap::Care), Some(careful)) => careful(core),
            (Err(trap), _) => {
                (core.pc, core.fuel) = (core.tape.pc_of(current), fuel);
                trap
            }
        }
    }
}

/// Defines `perform`, a `match` on an op with the registers at hand, and `handler_of`, in which each
/// of its arms is a handler.
macro_rules! handlers {
    ($registers:ident; $($op:pat => $meaning:expr,)*) => {
        #[inline(always)]
        pub fn perform($registers: &mut Registers) -> Step {
            match *$registers.current.op() {$($op => { $meaning; })*}
            Ok(())
        }

        #[inline(always)]
        #[allow(unsafe_code, unused_variables)]
        pub fn handler_of(op: &Op) -> Handler {
            match *op {$($op => {
                #[inline(never)]
                unsafe fn handler<'a, const QUICK: bool>(
                    cursor: Cursor<'a>,
                    frame: &'a Frame,
                    core: &mut Core<'a>,
                    fuel: i64,
                ) -> Trap {
                    // SAFETY: it is the same kind of op.
                    let careful = |core: &mut Core<'a>| unsafe {
                        handler::<false>(cursor, frame, core, fuel)
                    };
                    match *cursor.op() {
                        $op => cursor.handle(
                            (frame, core, fuel),
                            QUICK.then_some(careful),
                            #[inline(always)] |$registers| {
                                $meaning;
                                Ok(())
                            },
                        ),
                        // SAFETY: a handler is called only for the op that it was chosen for.
                        _ => unsafe { std::hint::unreachable_unchecked() },
                    }
                }
                handler::<true>
            })*}
        }
    };
}
pub(super) use handlers;
