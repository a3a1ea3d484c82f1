//! Monitors. An object has one only while a thread holds it, wants it or waits on it.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{State, ThreadId};
use crate::machine::{Machine, Stop};
use crate::memory::Ref;

/// So many monitors are found without hashing. A run seldom has more at once.
const UNHASHED: usize = 8;

/// By object.
#[derive(Default)]
pub struct Monitors {
    few: Vec<(Ref, Monitor)>,
    more: FxHashMap<Ref, Monitor>,
    /// The objects that a thread has had to queue for, since the last collection.
    inflated: FxHashSet<Ref>,
}

impl Monitors {
    pub fn get(&self, object: Ref) -> Option<&Monitor> {
        self.place_of(object).map(|place| &self.few[place].1).or_else(|| self.more.get(&object))
    }

    /// Each object whose monitor a thread holds, with that thread.
    pub fn owned(&self) -> impl Iterator<Item = (Ref, ThreadId)> {
        let all = self.few.iter().map(|(object, monitor)| (object, monitor)).chain(&self.more);
        all.filter_map(|(&object, monitor)| Some((object, monitor.owner?)))
    }

    /// Whether the object's header would point to a full monitor.
    pub fn is_inflated(&self, object: Ref) -> bool {
        self.inflated.contains(&object) || self.get(object).is_some_and(|it| it.queues.is_some())
    }

    /// A collection gives idle monitors up.
    pub fn deflate(&mut self) {
        self.inflated.clear();
    }

    /// Enters the monitor so many times, unless another thread has it.
    #[inline(never)]
    pub fn try_enter(&mut self, object: Ref, thread: ThreadId, entries: u32) -> bool {
        let monitor = self.get_or_make(object);
        let is_owner = *monitor.owner.get_or_insert(thread) == thread;
        monitor.entries += if is_owner { entries } else { 0 };
        is_owner
    }

    /// Leaves the monitor once, if the thread has it and no other has to be told.
    #[inline(never)]
    pub fn try_leave(&mut self, object: Ref, thread: ThreadId) -> bool {
        match self.get_mut(object).filter(|monitor| monitor.owner == Some(thread)) {
            Some(monitor) if monitor.entries > 1 => monitor.entries -= 1,
            Some(Monitor { queues: None, .. }) => drop(self.remove(object)),
            _ => return false,
        }
        true
    }

    /// Drops the monitors of objects that are gone.
    pub fn forget(&mut self, is_gone: impl Fn(Ref) -> bool) {
        self.few.retain(|&(object, _)| !is_gone(object));
        self.more.retain(|&object, _| !is_gone(object));
    }

    #[inline]
    fn place_of(&self, object: Ref) -> Option<usize> {
        self.few.iter().rposition(|(it, _)| *it == object)
    }

    #[inline]
    fn get_mut(&mut self, object: Ref) -> Option<&mut Monitor> {
        match self.place_of(object) {
            Some(place) => Some(&mut self.few[place].1),
            None => self.more.get_mut(&object),
        }
    }

    #[inline]
    fn get_or_make(&mut self, object: Ref) -> &mut Monitor {
        match self.place_of(object) {
            Some(place) => &mut self.few[place].1,
            None if self.few.len() < UNHASHED && !self.more.contains_key(&object) => {
                &mut self.few.push_mut((object, Monitor::default())).1
            }
            None => self.more.entry(object).or_default(),
        }
    }

    #[inline]
    fn remove(&mut self, object: Ref) -> Option<Monitor> {
        match self.place_of(object) {
            Some(place) => Some(self.few.swap_remove(place).1),
            None => self.more.remove(&object),
        }
    }
}

#[derive(Default)]
pub struct Monitor {
    pub owner: Option<ThreadId>,
    /// How often the owner has entered it.
    entries: u32,
    /// Few monitors ever have any, and those without are made and dropped at each use.
    queues: Option<Box<Queues>>,
}

#[derive(Default)]
struct Queues {
    blocked: VecDeque<ThreadId>,
    waiting: VecDeque<ThreadId>,
}

impl Machine {
    /// Enters the monitor so many times, or blocks.
    pub(in crate::machine) fn lock(&mut self, object: Ref, entries: u32) -> Result<(), Stop> {
        let me = self.threads.current_id();
        if self.monitors.try_enter(object, me, entries) {
            return Ok(());
        }
        self.monitors.get_or_make(object).queues.get_or_insert_default().blocked.push_back(me);
        Err(self.block(State::Blocked(object), None))
    }

    pub(in crate::machine) fn unlock(&mut self, object: Ref) -> Result<(), Stop> {
        if !self.monitors.try_leave(object, self.threads.current_id()) {
            self.check_owner(object)?;
            self.release_monitor(object);
        }
        Ok(())
    }

    pub(in crate::machine) fn holds_lock(&self, object: Ref) -> bool {
        self.monitors.get(object).is_some_and(|it| it.owner == Some(self.threads.current_id()))
    }

    /// Gives the monitor up and starts to wait. The thread resumes with its number of entries.
    pub(in crate::machine) fn start_waiting(&mut self, object: Ref, timeout: Option<u64>) -> Stop {
        let me = self.threads.current_id();
        let monitor = self.monitors.get_or_make(object);
        monitor.queues.get_or_insert_default().waiting.push_back(me);
        self.threads.current_mut().resuming = Some(std::mem::take(&mut monitor.entries));
        self.release_monitor(object);
        self.block(State::Waiting(object), timeout)
    }

    /// Ends a thread's wait without a notification.
    pub(in crate::machine) fn stop_waiting(&mut self, thread: ThreadId) {
        if let State::Waiting(object) = self.threads[thread].state
            && let Some(queues) = self.queues(object)
            && let Some(place) = queues.waiting.iter().position(|&it| it == thread)
        {
            queues.waiting.remove(place);
        }
        self.threads.wake(thread);
    }

    /// Moves so many of the longest waiters to the queue for the monitor itself.
    pub(in crate::machine) fn notify(&mut self, object: Ref, most: usize) {
        let Some(Monitor { owner, queues: Some(queues), .. }) = self.monitors.get_mut(object)
        else {
            return;
        };
        for thread in queues.waiting.drain(..most.min(queues.waiting.len())) {
            if owner.is_some() {
                queues.blocked.push_back(thread);
                self.threads.set_state(thread, State::Blocked(object));
            } else {
                self.threads.wake(thread);
            }
        }
    }

    pub(in crate::machine) fn check_owner(&mut self, object: Ref) -> Result<(), Stop> {
        if self.holds_lock(object) {
            return Ok(());
        }
        let message = self.settings.release.monitor_not_owned();
        Err(self.raise("java/lang/IllegalMonitorStateException", message, Ref::NULL))
    }

    /// The first in line gets to try again. A running thread may still take the monitor before it.
    fn release_monitor(&mut self, object: Ref) {
        let Some(Monitor { queues: Some(mut queues), .. }) = self.monitors.remove(object) else {
            return;
        };
        self.monitors.inflated.insert(object);
        if let Some(next) = queues.blocked.pop_front() {
            self.threads.wake(next);
        }
        if !(queues.blocked.is_empty() && queues.waiting.is_empty()) {
            self.monitors.get_or_make(object).queues = Some(queues);
        }
    }

    fn queues(&mut self, object: Ref) -> Option<&mut Queues> {
        self.monitors.get_mut(object)?.queues.as_deref_mut()
    }
}
