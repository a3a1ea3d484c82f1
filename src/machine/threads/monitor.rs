//! Monitors. An object has one only while a thread holds it, wants it or waits on it.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::{State, ThreadId};
use crate::machine::{Machine, Stop};
use crate::memory::Ref;

/// By object. Most monitors are given up before the next is wanted, so the latest is unhashed.
#[derive(Default)]
pub struct Monitors {
    latest: Option<(Ref, Monitor)>,
    others: FxHashMap<Ref, Monitor>,
}

impl Monitors {
    pub fn get(&self, object: Ref) -> Option<&Monitor> {
        match &self.latest {
            Some((latest, monitor)) if *latest == object => Some(monitor),
            _ => self.others.get(&object),
        }
    }

    #[inline]
    fn get_mut(&mut self, object: Ref) -> Option<&mut Monitor> {
        match &mut self.latest {
            Some((latest, monitor)) if *latest == object => Some(monitor),
            _ => self.others.get_mut(&object),
        }
    }

    #[inline]
    fn get_or_make(&mut self, object: Ref) -> &mut Monitor {
        let is_latest = self.latest.as_ref().is_some_and(|(latest, _)| *latest == object);
        if !is_latest {
            let monitor = self.remove(object).unwrap_or_default();
            self.others.extend(self.latest.replace((object, monitor)));
        }
        &mut self.latest.as_mut().expect("it is the latest now").1
    }

    #[inline]
    fn remove(&mut self, object: Ref) -> Option<Monitor> {
        let latest = self.latest.take_if(|(latest, _)| *latest == object);
        latest.map(|(_, monitor)| monitor).or_else(|| self.others.remove(&object))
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
        let monitor = self.monitors.get_or_make(object);
        if *monitor.owner.get_or_insert(me) == me {
            monitor.entries += entries;
            return Ok(());
        }
        if self.look.is_some() {
            return Err(self.refuse_to_block());
        }
        monitor.queues.get_or_insert_default().blocked.push_back(me);
        Err(self.block(State::Blocked(object), None))
    }

    pub(in crate::machine) fn unlock(&mut self, object: Ref) -> Result<(), Stop> {
        let me = Some(self.threads.current_id());
        let Some(monitor) = self.monitors.get_mut(object).filter(|it| it.owner == me) else {
            return self.check_owner(object);
        };
        monitor.entries -= 1;
        if monitor.entries == 0 {
            self.release_monitor(object);
        }
        Ok(())
    }

    pub(in crate::machine) fn holds_lock(&self, object: Ref) -> bool {
        self.monitors.get(object).is_some_and(|it| it.owner == Some(self.threads.current_id()))
    }

    /// Gives the monitor up and starts to wait. The thread resumes with its number of entries.
    pub(in crate::machine) fn start_waiting(&mut self, object: Ref, timeout: Option<u64>) -> Stop {
        if self.look.is_some() {
            return self.refuse_to_block();
        }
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
    #[inline]
    fn release_monitor(&mut self, object: Ref) {
        let Some(Monitor { queues: Some(mut queues), .. }) = self.monitors.remove(object) else {
            return;
        };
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
