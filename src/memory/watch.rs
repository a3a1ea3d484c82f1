//! Following chosen objects through their moves to their death, without keeping them alive.

use rustc_hash::FxHashMap;

use super::object::Flag;
use super::{Memory, Ref, Site};
use crate::report::collection::{LifeEvent, LifeStep};

/// A story is cut short here. Only an object that is never promoted has a longer one.
const LONGEST_STORY: usize = 40;

/// A moment in a collection at which the heap can be looked at.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    /// Nothing has been touched or counted yet.
    Begun,
    /// The survivors have moved and weak references are settled. The dead still lie where they were.
    Copied,
    /// What lives is marked and weak references are settled. Nothing has moved or been freed.
    Marked,
    /// The spaces have their new sizes, and the object that is waiting has no place yet. This is
    /// left out when another collection begins at once.
    Ended,
}

/// Watches are numbered from 0 in the order that they began.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct WatchId(pub u32);

/// What is known of a watched object, even after its death.
#[derive(Debug, Clone)]
pub struct Life {
    /// Absent once a collection has found it dead.
    pub object: Option<Ref>,
    /// Such as `A#1`.
    pub name: String,
    pub size: u64,
    pub site: Site,
    pub events: Vec<LifeEvent>,
}

#[derive(Default)]
pub struct Watches {
    lives: Vec<Life>,
    living: FxHashMap<Ref, WatchId>,
    /// How many more of the program's objects to watch from their birth.
    pub births_wanted: u32,
}

impl Memory {
    /// Starts to watch an object, unless it is watched already. One that a look made has no life
    /// beyond the look, and counts as dead.
    pub fn watch(&mut self, object: Ref) -> WatchId {
        if let Some(id) = self.watch_of(object) {
            return id;
        }
        let id = WatchId(self.watches.lives.len() as u32);
        let lasting = !self.is_scratch(object);
        self.watches.lives.push(Life {
            object: lasting.then_some(object),
            name: self.name(object),
            size: self.size(object),
            site: self.site(object),
            events: Vec::new(),
        });
        if lasting {
            self.store.set_flag(object, Flag::Watched, true);
            self.watches.living.insert(object, id);
            self.note_life(object, LifeStep::Seen { space: self.space_of(object) });
        }
        id
    }

    /// Watches the next `count` objects that the program makes, from their birth.
    pub fn watch_births(&mut self, count: u32) {
        self.watches.births_wanted = count;
        self.choose_paths();
    }

    pub(super) fn watch_birth(&mut self, object: Ref) {
        self.watch(object);
        self.watch_births(self.watches.births_wanted - 1);
    }

    pub fn watch_of(&self, object: Ref) -> Option<WatchId> {
        self.watches.living.get(&object).copied()
    }

    /// The object, until a collection finds it dead.
    pub fn watched(&self, id: WatchId) -> Option<Ref> {
        self.lives()[id.0 as usize].object
    }

    /// Indexed by [`WatchId`].
    pub fn lives(&self) -> &[Life] {
        &self.watches.lives
    }

    #[cold]
    pub(super) fn note_life(&mut self, object: Ref, step: LifeStep) {
        let Some(id) = self.watch_of(object) else { return };
        let collection = self.collections_begun();
        let life = &mut self.watches.lives[id.0 as usize];
        life.events.truncate(LONGEST_STORY);
        life.events.push(LifeEvent { collection, step });
        if step == LifeStep::Collected {
            life.object = None;
            self.watches.living.remove(&object);
        }
    }
}
