//! Deciding which thread runs, keeping the virtual clock, and ending the run.
//!
//! Threads take turns in a queue. The seed picks the length of each turn, and so the interleaving.

use super::{Role, State, ThreadId};
use crate::machine::code::{Op, RESUME, Service};
use crate::machine::interpret::Trap;
use crate::machine::{Machine, Stop};
use crate::memory::{BufferOwner, Memory, Placement, costs};
use crate::report::{Ending, Limit};

/// The length of a turn, in instructions.
const SLICE: std::ops::Range<i64> = 10_000..40_000;

/// How far a turn may run over, to reach a tripwire.
const OVERTIME: i64 = 50;

/// What a pass through the scheduler costs the host, in instructions.
const SWITCH_WORK: u64 = 250;

/// Counts the work done, which both moves the clock and uses up the budget.
#[derive(Clone)]
pub struct Clock {
    /// What is left of the current turn. The turn is over when this is negative.
    pub fuel: i64,
    /// What `fuel` was when the work was last counted.
    issued: i64,
    spent: u64,
    budget: u64,
    /// How much will have been spent when the observer is next told.
    milestone: u64,
    /// Whether the turn was ended before its time.
    cut_short: bool,
    random: fastrand::Rng,
}

impl Clock {
    pub fn new(seed: u64, budget: u64) -> Clock {
        let mut clock = Clock {
            fuel: 0,
            issued: 0,
            spent: 0,
            budget,
            milestone: budget / 2,
            cut_short: false,
            random: fastrand::Rng::with_seed(seed),
        };
        clock.begin_turn();
        clock
    }

    /// Counts work of the host's that takes none of the program's time.
    #[inline]
    pub fn spend(&mut self, work: u64) {
        self.spent = self.spent.saturating_add(work);
        if self.spent > self.budget {
            self.end_turn();
        }
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    pub fn end_turn(&mut self) {
        self.cut_short = true;
        self.set_fuel(-1);
    }

    /// Goes back to an earlier moment of the turn. The budget remembers what was done since.
    pub fn rewind(&mut self, earlier: Clock) {
        let spent = self.spent;
        *self = Clock { spent, ..earlier };
        self.spend(0);
    }

    fn begin_turn(&mut self) {
        let length = self.random.i64(SLICE);
        self.cut_short = false;
        self.set_fuel(length);
    }

    fn set_fuel(&mut self, fuel: i64) {
        self.issued += fuel - self.fuel;
        self.fuel = fuel;
    }

    /// The instructions run since the last call. Refunds wait until they are outweighed.
    fn take_instructions(&mut self) -> u64 {
        let used = u64::try_from(self.issued - self.fuel).unwrap_or(0);
        self.issued = self.issued.min(self.fuel);
        self.spent = self.spent.saturating_add(used);
        used
    }
}

impl Machine {
    pub(in crate::machine) fn run_threads(&mut self) -> Ending {
        let Err(mut ending) = self.start_main().and_then(|()| self.take_turns());
        if self.is_looking()
            && matches!(*ending, Ending::Exited)
            && let Stop::End(refusal) = self.refuse_to_block()
        {
            ending = refusal;
        }
        self.abandon_look();
        if matches!(*ending, Ending::Finished) && self.memory.uses_buffers() {
            self.collect(Memory::make_room_for_last_buffer).ok();
        }
        self.settle_clock();
        if let Ending::Stopped { limit: Limit::Work(_) | Limit::Steady, declared, .. } =
            &mut *ending
        {
            *declared = !self.settings.ends;
        }
        *ending
    }

    fn take_turns(&mut self) -> Result<std::convert::Infallible, Box<Ending>> {
        loop {
            // Other traps come and go with caches and observers, so a turn never runs out at one.
            let over = matches!(self.step()?, Trap::Fuel);
            self.clock.spend(self.memory.take_work());
            if over || self.clock.cut_short || self.threads.current().state != State::Runnable {
                self.reschedule()?;
            }
        }
    }

    /// Charges a native method's work, in instructions.
    #[inline]
    pub(in crate::machine) fn charge(&mut self, work: u64) {
        self.clock.fuel -= work.min(1 << 40) as i64;
    }

    /// Charges for work that can't be broken off, and ends the run if that would outlast the budget.
    pub(in crate::machine) fn charge_ahead(&mut self, work: u64) -> Result<(), Stop> {
        self.charge(work);
        let Clock { spent, budget, .. } = self.clock;
        let is_affordable = work <= budget.saturating_sub(spent);
        if is_affordable { Ok(()) } else { Err(Ending::stopped(Limit::Work(budget), false).into()) }
    }

    pub(in crate::machine) fn settle_clock(&mut self) {
        self.memory.advance(self.clock.take_instructions() * costs::OP);
    }

    /// The virtual clock.
    pub(in crate::machine) fn nanos(&mut self) -> u64 {
        self.settle_clock();
        self.memory.now()
    }

    /// Makes the current thread wait. Its op is tried again when it is woken.
    pub(in crate::machine) fn block(&mut self, state: State, timeout: Option<u64>) -> Stop {
        if self.is_looking() {
            return self.refuse_to_block();
        }
        let now = self.nanos();
        self.threads.block(state, now, timeout);
        Stop::Retry
    }

    /// For a native method: blocks when it first runs, and succeeds when it runs again.
    pub(in crate::machine) fn block_once(
        &mut self,
        state: State,
        timeout: Option<u64>,
    ) -> Result<(), Stop> {
        if self.threads.current_mut().resuming.take().is_some() {
            return Ok(());
        }
        self.threads.current_mut().resuming = Some(0);
        Err(self.block(state, timeout))
    }

    /// Once the current op is over, runs that thread until it ends, blocks or pauses.
    pub(in crate::machine) fn run_in_place(&mut self, thread: ThreadId) -> Result<(), Stop> {
        if self.is_looking() {
            return Err(self.refuse_to_block());
        }
        if self.threads[thread].state == State::Paused {
            self.threads.wake(thread);
        }
        if matches!(self.threads[thread].state, State::Runnable | State::Sleeping) {
            self.threads.follow(thread);
        }
        Ok(())
    }

    fn reschedule(&mut self) -> Result<(), Box<Ending>> {
        self.settle_clock();
        self.clock.spend(SWITCH_WORK);
        self.check_limits()?;
        if self.clock.spent > self.clock.milestone {
            self.clock.milestone = self.clock.spent + self.clock.budget / 10;
            self.note_milestone();
        }
        let tripped = (!self.is_looking() || self.clock.cut_short) && self.remove_tripwire();
        // Nothing comes between the steps of a probe, or of a library class's initialiser.
        let undivided = self.memory.placement() != Placement::Heap;
        let may_go_on = self.threads.current().state == State::Runnable;
        if may_go_on && !undivided && !tripped && self.lay_tripwire() {
            self.clock.set_fuel(OVERTIME);
            return Ok(());
        }
        if !(undivided && may_go_on) {
            self.compile_hot_methods();
            let next = self.next_thread()?;
            self.switch_to(next);
        }
        self.clock.begin_turn();
        Ok(())
    }

    /// A turn ends at a jump or a call, which would make every `count++` atomic. So if others are
    /// waiting and a shared number is about to be written, the turn ends just before that instead.
    fn lay_tripwire(&mut self) -> bool {
        let pc = self.stack().pc;
        let here = self.code.site(pc);
        let alone = self.threads.ready.is_empty();
        if alone || self.clock.cut_short || pc <= RESUME || !self.method(here.method).is_programs {
            return false;
        }
        let mut ahead = (pc..).zip(&self.code.sites[pc as usize..]).take_while(|(_, site)| {
            site.method == here.method && site.index < here.index + OVERTIME as u32
        });
        let write = ahead.find(|&(pc, _)| self.code.ops[pc as usize].writes_shared_number());
        let Some((pc, _)) = write else { return false };
        let op = std::mem::replace(&mut self.code.ops[pc as usize], Op::Service(Service::Tripwire));
        self.threads.tripwire = Some((pc, op));
        true
    }

    fn remove_tripwire(&mut self) -> bool {
        let Some((pc, op)) = self.threads.tripwire.take() else { return false };
        // A class that failed to initialise may have unlinked the op since.
        if let wire @ Op::Service(Service::Tripwire) = &mut self.code.ops[pc as usize] {
            *wire = op;
        }
        true
    }

    fn check_limits(&mut self) -> Result<(), Box<Ending>> {
        let limit = if self.memory.host_limit_reached() {
            Limit::HostMemory(self.memory.host_limit())
        } else if self.clock.spent > self.clock.budget {
            Limit::Work(self.clock.budget)
        } else if self.is_going_nowhere() {
            Limit::Steady
        } else {
            return Ok(());
        };
        Err(Box::new(Ending::stopped(limit, false)))
    }

    fn next_thread(&mut self) -> Result<ThreadId, Box<Ending>> {
        loop {
            self.wake_the_timely();
            if self.threads.holding == 0 {
                self.shut_down()?;
            }
            let threads = &mut self.threads;
            if threads.current().state == State::Runnable {
                threads.ready.push_back(threads.current_id());
            }
            if let Some(next) = threads.ready.pop_front() {
                return Ok(next);
            }
            let Some(&(deadline, _)) = threads.timers.first() else {
                return Err(Box::new(self.standstill()));
            };
            let nanos = deadline.saturating_sub(self.memory.now());
            if let Err(Stop::End(ending)) = self.collect(|memory, roots| memory.idle(nanos, roots))
            {
                return Err(ending);
            }
        }
    }

    fn wake_the_timely(&mut self) {
        while let Some(&(deadline, thread)) = self.threads.timers.first()
            && deadline <= self.memory.now()
        {
            self.stop_waiting(thread);
        }
    }

    fn switch_to(&mut self, next: ThreadId) {
        if next == self.threads.current_id() {
            return;
        }
        self.undo_provisional_links();
        let used = self.stack_extent();
        let placement = self.memory.set_placement(self.threads[next].placement);
        if self.memory.uses_buffers() {
            let has_ended = self.threads.current().state == State::Ended;
            self.memory.switch_buffer(self.buffer_owner(next), has_ended);
        }
        let threads = &mut self.threads;
        let leaving = &mut threads.all[threads.current as usize];
        leaving.placement = placement;
        if leaving.state == State::Ended {
            threads.spare_window = std::mem::take(&mut leaving.stack.slots);
        } else {
            leaving.stack.suspend(used, &mut threads.spare_window);
        }
        threads.current = next.0;
        threads.all[next.0 as usize].stack.resume(&mut threads.spare_window);
    }

    fn buffer_owner(&self, id: ThreadId) -> BufferOwner {
        let object = self.threads[id].object;
        let is_virtual = !object.is_null()
            && &*self.class(self.class_of(object)).name == "java/lang/VirtualThread";
        if is_virtual { BufferOwner::Carrier } else { BufferOwner::Thread(id.0) }
    }

    /// The name of a buffer's thread, unless it is one that only the JVM knows.
    pub(in crate::machine) fn name_of_owner(&self, owner: BufferOwner) -> Option<String> {
        match owner {
            BufferOwner::Thread(id) => Some(self.thread_name(ThreadId(id))),
            BufferOwner::Carrier => Some("ForkJoinPool-1-worker-1".into()),
            BufferOwner::Jvm(_) => None,
        }
    }

    /// No thread can run, now or later.
    fn standstill(&self) -> Ending {
        let mut threads = self.threads.iter();
        let main_is_done =
            matches!(self.threads[ThreadId::MAIN].state, State::Ended | State::Paused);
        // Those that wait for a paused thread are on show with it.
        if main_is_done && threads.any(|(_, thread)| thread.state == State::Paused) {
            return Ending::Finished;
        }
        let stuck = self.threads.iter().filter(|(_, thread)| match thread.state {
            State::Blocked(_) | State::AwaitingClass(_) => true,
            _ => thread.role != Role::Jvm && thread.holds_up_the_end(),
        });
        Ending::Deadlock { waits: stuck.map(|(id, _)| self.describe_wait(id)).collect() }
    }
}
