//! The machine as an observer sees it.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::ops::Deref;

use super::names::JvmNames;
use crate::diagnostic::Span;
use crate::machine::frames::Position;
use crate::machine::{Machine, Stop};
use crate::memory::{Ref, WatchId};
use crate::report::collection::CloseCall;
use crate::report::map::ObjectId;
use crate::report::{Ending, Limit, Place};
use crate::settings::Picture;

/// All that can be read of the machine, and nothing that could change it.
#[derive(Clone, Copy)]
pub(in crate::machine) struct View<'a>(&'a Machine);

impl Deref for View<'_> {
    type Target = Machine;

    #[inline]
    fn deref(&self) -> &Machine {
        self.0
    }
}

impl Machine {
    pub(super) fn view(&self) -> View<'_> {
        View(self)
    }
}

/// What one look at the machine has to remember for the next. The program never reads it.
#[derive(Default)]
pub struct Notes {
    pub(super) jvm_names: RefCell<JvmNames>,
    /// Looking has a budget of its own, so that it can't change when the program's runs out.
    pub(super) work: Cell<u64>,
    pub(super) collections: Cell<u64>,
    /// Each with the number of its collection.
    pub(super) close_calls: RefCell<Vec<(u64, CloseCall)>>,
    /// What `track` has named, by the index that the compiler gave the name.
    pub(super) tracked: Vec<Option<WatchId>>,
    /// The last objects that each of those names was given, for `focus`.
    pub(super) ever_tracked: Vec<VecDeque<ObjectId>>,
}

impl Notes {
    pub(super) fn track(&mut self, index: usize, watch: WatchId, object: ObjectId) {
        let names = self.tracked.len().max(index + 1);
        self.tracked.resize(names, None);
        self.ever_tracked.resize(names, VecDeque::new());
        self.tracked[index] = Some(watch);
        let earlier = &mut self.ever_tracked[index];
        earlier.truncate(*Picture::COUNTS.end() as usize);
        earlier.push_front(object);
    }
}

impl View<'_> {
    /// Where the current thread is in the program's own code.
    pub fn here(&self) -> Option<(Place, Span)> {
        self.source_of(self.program_frame()?.position)
    }

    /// Nothing for a position in the library.
    pub fn source_of(&self, position: Position) -> Option<(Place, Span)> {
        let instruction = self.instruction_at(position)?;
        let class = self.class(self.describe(position).class);
        let file = class.definition.as_ref().filter(|it| !it.is_library)?.source_file.to_string();
        Some((Place { file, line: instruction.line }, instruction.span))
    }

    /// Each tracked name with its object, until a collection finds that dead.
    pub fn watches(&self) -> impl Iterator<Item = (&str, Option<Ref>)> {
        let named = self.program.tracked.iter().zip(&self.notes.tracked);
        named.filter_map(|(name, watch)| Some((&**name, self.memory.watched((*watch)?))))
    }

    pub fn tracked_objects(&self) -> impl Iterator<Item = (&str, Ref)> {
        self.watches().filter_map(|(name, object)| Some((name, object?)))
    }

    pub fn charge_observer(&self, work: u64) {
        self.notes.work.set(self.notes.work.get() + work);
    }

    pub fn within_observer_budget(&self) -> Result<(), Stop> {
        match self.notes.work.get() > self.options.budget {
            true => Err(self.reached(Limit::Work(self.options.budget))),
            false => Ok(()),
        }
    }

    pub fn reached(&self, limit: Limit) -> Stop {
        let declared = matches!(limit, Limit::Work(_)) && !self.settings.ends;
        Ending::stopped(limit, declared).into()
    }
}
