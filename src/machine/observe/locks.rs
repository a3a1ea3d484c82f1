//! What each thread holds and waits for, as a thread dump tells it.

use super::View;
use super::analysis::ByShape;
use crate::machine::classes::State as ClassState;
use crate::machine::threads::{State, ThreadId};
use crate::memory::Ref;
use crate::report::Wait;
use crate::report::map::{Lock, LockRelation};

const MOST_HELD: usize = 8;
const OWNABLE: &str = "java/util/concurrent/locks/AbstractOwnableSynchronizer";
const OWNER: &str = "exclusiveOwnerThread";

/// The monitors and locks that are held now, each with its holder.
pub struct HeldLocks(Vec<(ThreadId, LockRelation, Ref)>);

impl View<'_> {
    /// A lock knows its owner and a thread doesn't know its locks, so the heap is searched for them.
    pub fn held_locks(&self) -> HeldLocks {
        let monitors = self.monitors.owned();
        let mut held: Vec<_> =
            monitors.map(|(it, by)| (by, LockRelation::HoldsMonitor, it)).collect();
        if let Some(ownable) = self.classes.boot(OWNABLE) {
            let mut is_lock = ByShape::default();
            for object in self.heap_objects() {
                if is_lock.of(*self, object, || {
                    self.superclasses(self.class_of(object)).any(|it| it == ownable)
                }) {
                    held.extend(
                        self.owner_of(object).map(|by| (by, LockRelation::HoldsLock, object)),
                    );
                }
            }
        }
        held.sort_by_key(|&(_, _, object)| self.memory.id(object));
        HeldLocks(held)
    }

    pub fn locks_of(&self, thread: ThreadId, held: &HeldLocks) -> Vec<Lock> {
        let own = held.0.iter().filter(|it| it.0 == thread).take(MOST_HELD);
        let all = self.awaited(thread).into_iter().chain(own.map(|&(_, how, it)| (how, it, None)));
        all.map(|(relation, object, holder)| Lock {
            relation,
            object: self.label(object),
            holder: holder.map(|it| self.thread_name(it)),
        })
        .collect()
    }

    /// What a thread of a deadlock is stuck on.
    pub fn wait_of(&self, thread: ThreadId) -> Wait {
        let (object, holder) = match (self.awaited(thread), self.threads[thread].state) {
            (_, State::Following(leader)) => (None, Some(leader)),
            (Some((_, _, holder)), State::AwaitingClass(class)) => {
                (Some(format!("class {}", self.class(class).binary_name())), holder)
            }
            (Some((LockRelation::AwaitsEnd, _, holder)), _) => (None, holder),
            (Some((_, object, holder)), _) => (Some(self.name_of(object)), holder),
            (None, _) => (None, None),
        };
        let holder = holder.map(|it| self.thread_name(it));
        Wait { thread: self.thread_name(thread), object, holder }
    }

    /// With the thread that is in the way, if one is.
    fn awaited(&self, thread: ThreadId) -> Option<(LockRelation, Ref, Option<ThreadId>)> {
        let (relation, object, holder) = match self.threads[thread].state {
            State::Blocked(object) => (
                LockRelation::WantsMonitor,
                object,
                self.monitors.get(object).and_then(|it| it.owner),
            ),
            State::Waiting(object) => match self.thread_with(object) {
                joined @ Some(_) => (LockRelation::AwaitsEnd, object, joined),
                None => (LockRelation::AwaitsNotify, object, None),
            },
            State::Parked(blocker) => (LockRelation::Parked, blocker, self.owner_of(blocker)),
            State::AwaitingClass(class) => {
                let class = self.class(class);
                let ClassState::Initialising { thread, .. } = class.state else { return None };
                (LockRelation::AwaitsClass, class.mirror, Some(thread))
            }
            _ => return None,
        };
        (!object.is_null()).then_some((relation, object, holder))
    }

    fn owner_of(&self, lock: Ref) -> Option<ThreadId> {
        self.thread_with(self.named_field(lock, OWNER).reference())
    }

    fn thread_with(&self, object: Ref) -> Option<ThreadId> {
        self.threads.iter().find(|it| it.1.object == object && !object.is_null()).map(|it| it.0)
    }
}
