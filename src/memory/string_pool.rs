//! The string pool: one table for the whole JVM, which doesn't keep its strings alive.

use std::cell::OnceCell;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::object::{Flag, Home, Store};
use super::{Memory, Ref};
use crate::report::collection::Unpooled;

type Text = SmallVec<[u16; 8]>;

/// What adding an entry costs the host, and taking it out again, in the units of the work budget.
const ENTRY_WORK: u64 = 400;

/// How many of the entries that it removes a collection names, and by how many UTF-16 units.
const REMOVALS_NAMED: usize = 3;
const UNITS_NAMED: usize = 24;

#[derive(Default)]
pub struct StringPool {
    entries: IndexMap<Text, Ref, FxBuildHasher>,
    /// So many of the first entries are known to be old, and a minor collection doesn't read them.
    old: usize,
    /// The strings that may still be young, in the order in which they were pooled.
    young: Vec<Ref>,
    /// What was interned while looking.
    pub scratch: FxHashMap<Text, Ref>,
    at_startup: OnceCell<FxHashSet<Text>>,
    removed: Removed,
}

/// The entries that the running collection has removed.
#[derive(Default)]
struct Removed {
    count: u64,
    /// Those of the oldest strings, each with its number.
    oldest: Vec<(u32, Text)>,
}

impl Removed {
    fn add(&mut self, store: &mut Store, text: &Text, string: Ref) {
        store.set_flag(string, Flag::Interned, false);
        store.refund(host_bytes(text));
        self.count += 1;
        let serial = store.serial(string);
        let place = self.oldest.partition_point(|&(older, _)| older < serial);
        if place < REMOVALS_NAMED {
            self.oldest.insert(place, (serial, text.clone()));
            self.oldest.truncate(REMOVALS_NAMED);
        }
    }
}

impl StringPool {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn young(&self) -> impl Iterator<Item = Ref> {
        self.young.iter().copied()
    }

    pub fn sweep_young(&mut self, store: &mut Store, is_live: impl Fn(&Store, Ref) -> bool) {
        self.young.retain(|&string| is_live(store, string) && store.is_young(string));
        self.sweep_from(self.old, store, is_live);
        let unsure = self.entries[self.old..].values();
        self.old += unsure.take_while(|&&string| !store.is_young(string)).count();
    }

    pub fn sweep(&mut self, store: &mut Store, is_live: impl Fn(&Store, Ref) -> bool) {
        self.young.retain(|&string| is_live(store, string));
        self.sweep_from(0, store, is_live);
    }

    fn sweep_from(
        &mut self,
        first: usize,
        store: &mut Store,
        is_live: impl Fn(&Store, Ref) -> bool,
    ) {
        let is_dead = |&index: &usize| !is_live(store, self.entries[index]);
        let dead: Vec<usize> = (first..self.entries.len()).filter(is_dead).collect();
        for (text, &string) in dead.iter().filter_map(|&index| self.entries.get_index(index)) {
            self.removed.add(store, text, string);
        }
        self.old = dead.iter().copied().fold(self.old, usize::min);
        // Building the table anew is quicker than taking many entries out of it.
        if dead.len() > self.entries.len() / 4 {
            self.entries.retain(|_, &mut string| is_live(store, string));
        } else {
            dead.into_iter().rev().for_each(|index| drop(self.entries.swap_remove_index(index)));
        }
    }

    pub fn take_removed(&mut self) -> Unpooled {
        let Removed { count, oldest } = std::mem::take(&mut self.removed);
        let start = |(_, text): (u32, Text)| match text.get(..UNITS_NAMED + 1) {
            Some(_) => String::from_utf16_lossy(&text[..UNITS_NAMED]) + "…",
            None => String::from_utf16_lossy(&text),
        };
        Unpooled { count, texts: oldest.into_iter().map(start).collect() }
    }
}

fn host_bytes(text: &[u16]) -> u64 {
    size_of_val(text) as u64 + 96
}

impl Memory {
    /// The pooled string with this text. If there is none but [`pooled_at_startup`] says that
    /// there should be, make one under `Placement::Startup` and intern that.
    ///
    /// [`pooled_at_startup`]: Self::pooled_at_startup
    pub fn interned(&self, text: &[u16]) -> Option<Ref> {
        let while_looking = || self.strings.scratch.get(text).filter(|_| self.is_looking());
        self.strings.entries.get(text).or_else(while_looking).copied()
    }

    /// Whether a real JVM has this text in its pool before `main` starts.
    pub fn pooled_at_startup(&self, text: &[u16]) -> bool {
        let words = || self.release.pooled_at_startup(self.has_archived_strings);
        let listed = || words().map(|word| word.encode_utf16().collect()).collect();
        self.real_startup && self.strings.at_startup.get_or_init(listed).contains(text)
    }

    /// Pools a string whose text isn't pooled yet.
    pub fn intern(&mut self, text: &[u16], string: Ref) {
        let text: Text = text.into();
        if self.is_looking() {
            self.strings.scratch.insert(text, string);
            return;
        }
        self.store.set_flag(string, Flag::Interned, true);
        self.store.charge(host_bytes(&text));
        self.work += ENTRY_WORK;
        if self.store.is_young(string) {
            self.strings.young.push(string);
        }
        self.strings.entries.insert(text, string);
    }

    /// Whether this very object is in the pool. While looking, so is a literal made for the probe.
    pub fn is_interned(&self, string: Ref) -> bool {
        let for_probe = || self.strings.scratch.values().any(|&pooled| pooled == string);
        self.store.has(string, Flag::Interned)
            || self.store.home(string) == Home::Scratch && for_probe()
    }

    /// The pooled strings, in no particular order.
    pub fn interned_strings(&self) -> impl Iterator<Item = Ref> {
        self.strings.entries.values().copied()
    }
}
