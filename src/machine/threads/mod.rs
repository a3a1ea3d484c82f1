//! Threads: private stacks over the shared heap, run one at a time.

mod housekeeping;
mod launch;
mod life;
pub mod monitor;
mod schedule;
pub mod stack;
mod steady;

use std::collections::{BTreeSet, VecDeque};
use std::ops::{Index, IndexMut};

pub use housekeeping::Housekeeping;
pub use life::{THREAD, THREAD_LIMIT, Task};
pub use schedule::Clock;
pub use stack::Stack;
pub use steady::Steadiness;

use super::calls::Upcall;
use super::classes::ClassId;
use super::code::{Op, Pc};
use crate::memory::{Placement, Ref};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ThreadId(pub(super) u32);

impl ThreadId {
    pub const MAIN: ThreadId = ThreadId(0);
}

pub struct Thread {
    /// Null until someone asks for it, for a thread that the machine started.
    pub object: Ref,
    /// The name that such a thread was given. Its object has the current one.
    pub first_name: String,
    pub role: Role,
    pub daemon: bool,
    pub state: State,
    pub stack: Stack,
    /// The methods on the stack that the machine itself called, innermost last.
    pub upcalls: Vec<Upcall>,
    /// The classes that it is initialising, innermost last.
    pub initialising: Vec<ClassId>,
    /// What it will do when its stack is next empty.
    pub task: Task,
    /// When its wait ends at the latest.
    pub deadline: Option<u64>,
    /// Set by a native method that blocks, to know that it is being run for the second time.
    pub resuming: Option<u32>,
    /// Whether `unpark` has been called since it last parked.
    pub permit: bool,
    /// The throwable that a `finally` block is running for, or a resource is being closed for.
    pub in_flight: Ref,
    /// Where its new objects go, kept here while another thread runs.
    placement: Placement,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Main,
    /// Started by `Thread.start`.
    Started,
    /// Started likewise, but with no stack of the operating system's.
    Virtual,
    /// Started by a spec's `thread` block.
    Block,
    /// The JVM's own: for references, finalizers or shutting down.
    Jvm,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum State {
    Runnable,
    /// Stands aside until that thread next ends, blocks or pauses.
    Following(ThreadId),
    Paused,
    Sleeping,
    /// Wants this object's monitor.
    Blocked(Ref),
    /// In `wait` on this object.
    Waiting(Ref),
    /// In `park`, with this blocker or null.
    Parked(Ref),
    /// Waits for another thread to initialise the class.
    AwaitingClass(ClassId),
    /// One of the JVM's own threads with nothing to do.
    Idle,
    Ended,
}

#[derive(Default)]
pub struct Threads {
    all: Vec<Thread>,
    /// In the order in which they started.
    pub alive: Vec<ThreadId>,
    /// How many of those are virtual.
    virtual_alive: u32,
    current: u32,
    ready: VecDeque<ThreadId>,
    timers: BTreeSet<(u64, ThreadId)>,
    /// Those whose state is [`State::Following`].
    followers: Vec<ThreadId>,
    /// The number of threads that hold up the end of the run.
    holding: u32,
    /// The host's slots for the stack of whichever thread runs next.
    spare_window: Vec<u64>,
    /// The op that [`Service::Tripwire`](super::code::Service::Tripwire) stands in for.
    tripwire: Option<(Pc, Op)>,
    /// The number of `Thread` objects that have been given an id.
    pub numbered: i64,
}

impl Threads {
    pub fn current_id(&self) -> ThreadId {
        ThreadId(self.current)
    }

    #[inline]
    pub fn current(&self) -> &Thread {
        &self.all[self.current as usize]
    }

    #[inline]
    pub fn current_mut(&mut self) -> &mut Thread {
        &mut self.all[self.current as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = (ThreadId, &Thread)> {
        self.alive.iter().map(|&id| (id, &self[id]))
    }

    /// The sizes of the stacks that lie in native memory.
    pub fn native_stacks(&self) -> impl Iterator<Item = u64> {
        self.iter().filter(|(_, it)| it.role != Role::Virtual).map(|(_, it)| it.stack.size)
    }

    /// Changes a thread's state, and keeps the queues in step with it.
    pub fn set_state(&mut self, id: ThreadId, state: State) {
        let thread = &mut self.all[id.0 as usize];
        let held = thread.holds_up_the_end();
        let before = std::mem::replace(&mut thread.state, state);
        self.holding = self.holding + u32::from(thread.holds_up_the_end()) - u32::from(held);
        if let Some(deadline) = thread.deadline.take() {
            self.timers.remove(&(deadline, id));
        }
        match state {
            State::Runnable if before != state && id != self.current_id() => {
                self.ready.push_back(id);
            }
            State::Runnable => {}
            State::Following(_) => self.followers.push(id),
            _ if before == State::Runnable => self.release_followers(id),
            _ => {}
        }
    }

    pub fn make_daemon(&mut self, id: ThreadId) {
        self.holding -= u32::from(self[id].holds_up_the_end());
        self[id].daemon = true;
    }

    pub fn wake(&mut self, id: ThreadId) {
        self.set_state(id, State::Runnable);
    }

    /// Makes the current thread wait, for at most so many nanoseconds from `now`.
    pub fn block(&mut self, state: State, now: u64, timeout: Option<u64>) {
        let id = self.current_id();
        self.set_state(id, state);
        if let Some(timeout) = timeout {
            let deadline = now.saturating_add(timeout);
            self[id].deadline = Some(deadline);
            self.timers.insert((deadline, id));
        }
    }

    /// Makes a runnable thread the next to run.
    pub fn hurry(&mut self, id: ThreadId) {
        if let Some(place) = self.ready.iter().rposition(|&it| it == id) {
            self.ready.remove(place);
            self.ready.push_front(id);
        }
    }

    /// Lets another thread run in place of the current one, until it ends, blocks or pauses.
    pub fn follow(&mut self, other: ThreadId) {
        self.hurry(other);
        self.set_state(self.current_id(), State::Following(other));
    }

    fn release_followers(&mut self, leader: ThreadId) {
        let follows = |id: &ThreadId| self.all[id.0 as usize].state == State::Following(leader);
        let released: Vec<_> = self.followers.extract_if(.., |id| follows(id)).collect();
        for id in released {
            self.wake(id);
            self.hurry(id);
        }
    }

    fn add(&mut self, thread: Thread) -> ThreadId {
        let id = ThreadId(self.all.len() as u32);
        self.holding += u32::from(thread.holds_up_the_end());
        self.virtual_alive += u32::from(thread.role == Role::Virtual);
        self.all.push(thread);
        self.alive.push(id);
        if id != self.current_id() {
            self.ready.push_back(id);
        }
        id
    }

    fn remove(&mut self, id: ThreadId) {
        self.set_state(id, State::Ended);
        self.virtual_alive -= u32::from(self[id].role == Role::Virtual);
        if let Ok(place) = self.alive.binary_search(&id) {
            self.alive.remove(place);
        }
    }
}

impl Thread {
    fn holds_up_the_end(&self) -> bool {
        !self.daemon && !matches!(self.state, State::Paused | State::Ended)
    }
}

impl Index<ThreadId> for Threads {
    type Output = Thread;

    fn index(&self, id: ThreadId) -> &Thread {
        &self.all[id.0 as usize]
    }
}

impl IndexMut<ThreadId> for Threads {
    fn index_mut(&mut self, id: ThreadId) -> &mut Thread {
        &mut self.all[id.0 as usize]
    }
}
