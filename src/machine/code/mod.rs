//! Methods as the machine runs them: ops that address slots, and a side table that leads from
//! each op back to the JVM instruction and operand stack that it stands for.
//!
//! A frame is laid out like HotSpot's interpreted frame, so the slots in use *are* the simulated
//! stack: the locals, a header of the release's size, then the operands. A callee's locals start
//! on its caller's outgoing arguments.

mod arithmetic;
mod branch;
mod lower;
pub mod op;
mod operands;
pub mod slots;

use std::cell::Cell;

pub use lower::{Plan, lower};
pub use op::{Op, Pc, Service, Slot};
pub use operands::{Operand, Source};

use super::classes::MethodId;

/// The op at the bottom of every thread.
pub const LIVE: Pc = 0;
/// The return address of a method that the machine itself called.
pub const RESUME: Pc = 1;

/// The ops of every method that has been called so far.
pub struct Code {
    pub ops: Vec<Op>,
    /// One for each op.
    pub sites: Vec<Site>,
    pub switches: Vec<SwitchTable>,
    pub counters: Vec<Cell<u64>>,
    /// Operand stacks, as lists that share their tails.
    stacks: Vec<(Operand, Option<u32>)>,
}

/// The state of the frame just before an op runs.
#[derive(Debug, Clone, Copy)]
pub struct Site {
    pub method: MethodId,
    /// The index of the JVM instruction.
    pub index: u32,
    top: Option<u32>,
}

/// Where a method's ops are, and the shape of its frame.
#[derive(Debug, Clone, Default)]
pub struct Lowered {
    pub entry: Pc,
    pub locals: u16,
    /// The slots of the whole frame, with its deepest operand stack.
    pub size: u16,
    /// Present if it starts with [`Op::Enter`].
    pub upkeep: Option<op::Upkeep>,
    /// The first op of each exception handler.
    pub handlers: Vec<Pc>,
    /// Counts its calls. The next one counts the rounds of its loops.
    pub counter: Option<u32>,
}

pub struct SwitchTable {
    /// By rising key: the key, the target and the cost of going there.
    cases: Vec<(i32, Pc, i16)>,
    default: (Pc, i16),
}

impl SwitchTable {
    #[inline]
    pub fn select(&self, key: i32) -> (Pc, i16) {
        // A table without gaps has the case at this place.
        let lowest = self.cases.first().map_or(0, |case| case.0);
        let direct = self.cases.get(key.wrapping_sub(lowest) as u32 as usize);
        let case = direct.filter(|case| case.0 == key).or_else(|| {
            let found = self.cases.binary_search_by_key(&key, |case| case.0);
            found.ok().map(|index| &self.cases[index])
        });
        case.map_or(self.default, |&(_, target, cost)| (target, cost))
    }
}

impl Code {
    pub fn new() -> Code {
        let nowhere = Site { method: MethodId::from_index(u32::MAX), index: 0, top: None };
        Code {
            ops: [Service::Live, Service::Resume, Service::End].map(Op::Service).into(),
            sites: vec![nowhere; 3],
            switches: Vec::new(),
            counters: Vec::new(),
            stacks: Vec::new(),
        }
    }

    pub fn site(&self, pc: Pc) -> Site {
        self.sites[pc as usize]
    }

    /// The operand stack before the op, from the top down.
    pub fn operands(&self, pc: Pc) -> impl Iterator<Item = Operand> {
        let entry = |index: Option<u32>| index.map(|index| self.stacks[index as usize]);
        std::iter::successors(entry(self.site(pc).top), move |&(_, below)| entry(below))
            .map(|(operand, _)| operand)
    }

    fn next_pc(&self) -> Pc {
        self.ops.len() as Pc
    }
}
