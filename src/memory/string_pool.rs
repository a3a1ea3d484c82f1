//! The string pool: one table for the whole JVM, which doesn't keep its strings alive.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::object::{Flag, Home, Store};
use super::{Memory, Ref};
use crate::report::collection::Unpooled;

type Text = Rc<[u16]>;

/// How many of the entries that it removes a collection names, and by how many UTF-16 units.
const REMOVALS_NAMED: usize = 3;
const UNITS_NAMED: usize = 24;

#[derive(Default)]
pub struct StringPool {
    entries: FxHashMap<Text, Ref>,
    /// The entries that may still be young, so that a minor collection need not read the rest.
    young: Vec<(Text, Ref)>,
    /// What was interned while looking.
    pub scratch: FxHashMap<Text, Ref>,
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
        self.young.iter().map(|&(_, string)| string)
    }

    pub fn sweep_young(&mut self, store: &mut Store, is_live: impl Fn(&Store, Ref) -> bool) {
        self.young.retain(|(text, string)| {
            let live = is_live(store, *string);
            if !live {
                self.entries.remove(text);
                self.removed.add(store, text, *string);
            }
            live && store.is_young(*string)
        });
    }

    pub fn sweep(&mut self, store: &mut Store, is_live: impl Fn(&Store, Ref) -> bool) {
        self.young.retain(|&(_, string)| is_live(store, string));
        self.entries.retain(|text, &mut string| {
            let live = is_live(store, string);
            if !live {
                self.removed.add(store, text, string);
            }
            live
        });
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
        const LONGEST: usize = 9;
        let listed = |text: String| self.release.pools_at_startup(&text, self.has_archived_strings);
        self.real_startup && text.len() <= LONGEST && String::from_utf16(text).is_ok_and(listed)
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
        if self.store.is_young(string) {
            self.strings.young.push((text.clone(), string));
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
