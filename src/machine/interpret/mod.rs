//! The inner loop. It runs the ops that need only a frame and the memory, and stops at the first
//! that needs more: a collection, a class, a throwable or another thread.

mod dispatch;
mod locks;
mod meanings;
mod objects;
mod registers;

use std::cell::Cell;

use dispatch::Tape;
use registers::Core;

use super::Machine;
use super::threads::stack::WINDOW;

/// What making an object costs the host, and freeing it later, in instructions.
pub const ALLOCATION_WORK: i64 = 10;

// Calls are charged only on return, and returns end no turn. These two bound a chain of either, so
// that the host's stack holds out even if some handler's last call is not made a jump.
const REACH: usize = 3 * WINDOW;
const OVERDRAFT: i64 = 50_000;

/// Why the inner loop stopped. The thread's pc is at the op that is to run next.
#[derive(Debug, Clone, Copy)]
pub enum Trap {
    /// The op needs the whole machine.
    Op,
    /// The time slice is used up.
    Fuel,
    /// The stack has no room for the callee's frame.
    Stack,
    /// A long chain of returns has overdrawn the fuel. The thread goes straight on.
    Overdrawn,
    Null,
    /// The array is null, or the index is outside it.
    Element,
    DivisionByZero,
    /// The op needs a call on the host, which its quick handler keeps clear of.
    Care,
    /// A bug has led the thread off its code or its stack. A panic would make handlers larger.
    Lost,
}

type Step<T = ()> = Result<T, Trap>;

impl Machine {
    #[inline(always)]
    pub(super) fn interpret(&mut self) -> Trap {
        let Machine { memory, code, links, threads, clock, monitors, .. } = self;
        let thread = threads.current_id();
        let stack = &mut threads.current_mut().stack;
        let reach = stack.slots.len().min(stack.base + REACH);
        let mut core = Core {
            memory,
            links,
            monitors,
            thread,
            tape: Tape::new(&code.ops),
            code,
            pc: stack.pc,
            base: stack.base as u32,
            header_limit: stack.room.header_limit(reach),
            slots: Cell::from_mut(&mut stack.slots[..reach]).as_slice_of_cells(),
            fuel: clock.fuel,
            room: &mut stack.room,
        };
        let trap = match (core.tape.at(core.pc), core.frame()) {
            (Some(cursor), Some(frame)) => cursor.run(frame, &mut core, clock.fuel),
            _ => Trap::Lost,
        };
        (stack.pc, stack.base, clock.fuel) = (core.pc, core.base as usize, core.fuel);
        trap
    }
}

#[inline(always)]
fn trap<T>(why: Trap) -> Step<T> {
    std::hint::cold_path();
    Err(why)
}

#[inline(always)]
fn or_trap<T>(option: Option<T>, otherwise: Trap) -> Step<T> {
    option.map_or_else(|| trap(otherwise), Ok)
}
