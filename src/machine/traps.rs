//! Carries out what the inner loop hands over.

use super::classes::ClassId;
use super::code::{Op, Service, Slot};
use super::interpret::Trap;
use super::natives::Args;
use super::natives::util::bytes::FREED;
use super::threads::Stack;
use super::value::Value;
use super::{Machine, Stop};
use crate::memory::Ref;
use crate::report::{Ending, Moment};

/// What leaving the inner loop and coming back costs the host, in instructions.
pub const TRAP_WORK: u64 = 15;
/// What a native method and a concatenation cost the host beyond the time that they take the program.
const NATIVE_WORK: u64 = 20;
const CONCAT_WORK: u64 = 40;

impl Machine {
    /// Runs the current thread up to the next trap, and through that.
    #[inline(always)]
    pub(super) fn step(&mut self) -> Result<Trap, Box<Ending>> {
        let trap = self.interpret();
        let outcome = match (trap, &self.code.ops[self.stack().pc as usize]) {
            (Trap::Op, &Op::Native { to, count, wide, function }) => {
                self.charge(TRAP_WORK);
                self.clock.spend(NATIVE_WORK);
                let mut arguments = Args::default();
                arguments.read(self.stack(), count, wide);
                function(self, &arguments).map(|result| {
                    let stack = self.stack_mut();
                    stack.set(to, result);
                    stack.pc += 1;
                })
            }
            (Trap::Op, &Op::Service(service)) => {
                self.serve(service).map(|()| self.stack_mut().pc += 1)
            }
            _ => self.handle(trap),
        };
        let outcome = outcome.or_else(|stop| self.absorb(stop));
        self.held.locals.clear();
        outcome.map(|()| trap)
    }

    /// Deals with a stop, unless it ends the run.
    #[inline(never)]
    fn absorb(&mut self, stop: Stop) -> Result<(), Box<Ending>> {
        let outcome = match stop {
            Stop::Throw(throwable) => self.unwind(throwable),
            other => Err(other),
        };
        if let Err(Stop::End(ending)) = outcome { Err(ending) } else { Ok(()) }
    }

    #[inline(never)]
    fn handle(&mut self, trap: Trap) -> Result<(), Stop> {
        match trap {
            Trap::Op => {
                self.perform(self.code.ops[self.stack().pc as usize])?;
                self.stack_mut().pc += 1;
                Ok(())
            }
            Trap::Fuel | Trap::Overdrawn => Ok(()),
            Trap::Stack => self.make_stack_room(self.stack().room.wanted_header),
            Trap::Null => Err(self.null_pointer()),
            Trap::Element => {
                let (array, index) = self.code.ops[self.stack().pc as usize].element();
                let array = self.operand(array)?;
                Err(self.index_out_of_bounds(array, self.stack().get(index).int()))
            }
            Trap::DivisionByZero => Err(self.throw("java/lang/ArithmeticException", "/ by zero")),
            Trap::Care | Trap::Lost => unreachable!("the inner loop gave up with {trap:?}"),
        }
    }

    /// Completes the op, or changes things so that the inner loop can when it tries again.
    pub(super) fn perform(&mut self, op: Op) -> Result<(), Stop> {
        match op {
            Op::New { to, twin, shape } => {
                let object = self.allocate(shape, 0)?;
                self.stack_mut().set(twin, object.into());
                self.complete(to, object)
            }
            Op::NewArray { to, length, shape } => {
                let array = self.allocate(shape, self.stack().get(length).int())?;
                self.complete(to, array)
            }
            Op::Enter(_) | Op::Leave(_) | Op::Lock { .. } | Op::Unlock { .. } => {
                self.charge(TRAP_WORK);
                self.keep_up(op)
            }
            Op::CallLeaf { .. } => Err(self.refuse(FREED)),
            Op::Unlinked { to, a, b } => self.link(to, a, b),
            _ => {
                self.fill_cache(op)?;
                Err(Stop::Retry)
            }
        }
    }

    #[inline(never)]
    fn serve(&mut self, service: Service) -> Result<(), Stop> {
        if !matches!(service, Service::Directive | Service::Watch | Service::Resume) {
            self.charge(TRAP_WORK);
        }
        match service {
            Service::Live => self.live(),
            Service::Resume => self.resume_caller(),
            Service::Throw { throwable } => Err(Stop::Throw(self.operand(throwable)?)),
            Service::Constructed { object } => {
                self.constructed(self.stack().get(object).reference())
            }
            Service::NewMultiArray { to, lengths, class } => {
                self.multi_array_into(to, lengths, class)
            }
            Service::Concat { to, arguments, recipe } => {
                self.clock.spend(CONCAT_WORK);
                let string = self.concatenate(recipe, arguments)?;
                self.complete(to, string)
            }
            Service::MatchCase { to, selector, start, cases } => {
                self.complete(to, self.match_case(cases, selector, start))
            }
            Service::Spawn { arguments } => self.spawn_block(arguments),
            Service::Directive => self.directive(),
            Service::Watch => self.note_op(),
            Service::MainReturns if self.threads.current_id() == super::threads::ThreadId::MAIN => {
                let outermost = self.frames(self.threads.current_id()).nth(1).is_none();
                if outermost { self.note_moment(Moment::MainReturns) } else { Ok(()) }
            }
            Service::MainReturns => Ok(()),
            Service::Tripwire => {
                self.clock.end_turn();
                Err(Stop::Retry)
            }
            Service::End => unreachable!("a method ends in a jump, a return or a throw"),
        }
    }

    /// Any op on a frame's monitors, also if threads have to wait or wake.
    fn keep_up(&mut self, op: Op) -> Result<(), Stop> {
        match op {
            Op::Enter(upkeep) => self.enter_frame(upkeep),
            Op::Leave(upkeep) => self.leave_frame(upkeep),
            Op::Lock { object, header } => {
                let object = self.operand(object)?;
                self.lock_in_frame(object, header)
            }
            Op::Unlock { object, header } => {
                let object = self.operand(object)?;
                self.unlock_in_frame(object, header)
            }
            _ => unreachable!("{op:?} has nothing to do with monitors"),
        }
    }

    fn multi_array_into(&mut self, to: Slot, first: Slot, class: ClassId) -> Result<(), Stop> {
        let count = self.current_instruction(|it| it.op.stack_effect().0);
        let lengths: Vec<i32> =
            (first..first + count).map(|it| self.stack().get(it).int()).collect();
        let array = self.new_multi_array(class, &lengths)?;
        self.complete(to, array)
    }

    /// An operand that must not be null.
    fn operand(&mut self, slot: Slot) -> Result<Ref, Stop> {
        match self.stack().get(slot).reference() {
            Ref::NULL => Err(self.null_pointer()),
            object => Ok(object),
        }
    }

    pub(super) fn complete(&mut self, to: Slot, result: impl Into<Value>) -> Result<(), Stop> {
        self.stack_mut().set(to, result.into());
        Ok(())
    }

    #[inline]
    pub(super) fn stack(&self) -> &Stack {
        &self.threads.current().stack
    }

    #[inline]
    pub(super) fn stack_mut(&mut self) -> &mut Stack {
        &mut self.threads.current_mut().stack
    }
}
