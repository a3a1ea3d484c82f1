//! Adding objects up by class.

use std::cmp::Reverse;
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::Survey;
use crate::machine::observe::View;
use crate::machine::observe::graph::VISIT_WORK;
use crate::memory::Ref;
use crate::report::map::Reach;
use crate::report::{Filler, Shortage};

/// Something that is worked out once for each shape.
pub struct ByShape<T>(Vec<Option<T>>);

impl<T> Default for ByShape<T> {
    fn default() -> ByShape<T> {
        ByShape(Vec::new())
    }
}

impl<T: Copy> ByShape<T> {
    #[inline]
    pub fn of(&mut self, view: View<'_>, object: Ref, work_out: impl FnOnce() -> T) -> T {
        let index = view.memory.shape_of(object).0 as usize;
        match self.0.get(index) {
            Some(&Some(known)) => known,
            _ => self.learn(index, work_out),
        }
    }

    #[cold]
    fn learn(&mut self, index: usize, work_out: impl FnOnce() -> T) -> T {
        self.0.resize(self.0.len().max(index + 1), None);
        *self.0[index].insert(work_out())
    }
}

/// A value for each class, in the order of first mention. Copies of a class count as one.
#[derive(Default)]
pub struct ByClass<T> {
    places: ByShape<u32>,
    pub values: IndexMap<Rc<str>, T, FxBuildHasher>,
}

impl<T: Default> ByClass<T> {
    #[inline]
    pub fn of(&mut self, view: View<'_>, object: Ref) -> &mut T {
        let place = self.places.of(view, object, || {
            let entry =
                self.values.entry(view.memory.shape(view.memory.shape_of(object)).name.clone());
            let place = entry.index() as u32;
            entry.or_default();
            place
        });
        &mut self.values[place as usize]
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Amount {
    pub count: u64,
    pub size: u64,
}

impl Amount {
    pub fn of(sizes: impl Iterator<Item = u64>) -> Amount {
        sizes.fold(Amount::default(), |sum, size| sum.and(Amount { count: 1, size }))
    }

    #[inline]
    pub fn add(&mut self, size: u64) {
        self.count += 1;
        self.size += size;
    }

    pub fn filler(self, area: Shortage, name: impl Into<String>) -> Filler {
        Filler { area, name: name.into(), count: self.count, size: self.size }
    }

    pub fn and(self, other: Amount) -> Amount {
        Amount { count: self.count + other.count, size: self.size + other.size }
    }
}

pub type Classes = IndexMap<Rc<str>, Amount, FxBuildHasher>;

/// What lies in the heap.
pub struct Census {
    /// What the program can still reach, largest first.
    pub classes: Classes,
    pub garbage: Amount,
}

pub fn as_fillers(classes: Classes, area: Shortage) -> Vec<Filler> {
    classes.iter().map(|(class, amount)| amount.filler(area, &**class)).collect()
}

impl View<'_> {
    /// Every object in the heap, which PermGen is no part of.
    pub fn heap_objects(&self) -> impl Iterator<Item = Ref> {
        self.memory.heap_objects()
    }

    /// The bytes that an object takes in the heap.
    #[inline]
    pub fn heap_size(&self, object: Ref) -> u64 {
        if self.memory.is_in_heap(object) { self.memory.size(object) } else { 0 }
    }

    pub fn census(&self, objects: impl Iterator<Item = Ref>, survey: &Survey) -> Census {
        let mut garbage = Amount::default();
        let classes = self.by_class(objects.filter(|&object| {
            let is_garbage = survey.reach(object) == Reach::Garbage;
            if is_garbage {
                garbage.add(self.memory.size(object));
            }
            !is_garbage && !survey.is_for_jvm(object)
        }));
        self.charge_observer(garbage.count * VISIT_WORK / 3);
        Census { classes, garbage }
    }

    /// Largest first, and without `Class` objects, of which the method area tells.
    pub fn by_class(&self, objects: impl Iterator<Item = Ref>) -> Classes {
        let (mut classes, mirrors) =
            (ByClass::<Amount>::default(), self.classes.boot("java/lang/Class"));
        for object in objects.filter(|&it| Some(self.class_of(it)) != mirrors) {
            classes.of(*self, object).add(self.memory.size(object));
        }
        let mut classes = classes.values;
        self.charge_observer(classes.values().map(|it| it.count).sum::<u64>() * VISIT_WORK / 3);
        classes.sort_by_cached_key(|name, amount| (Reverse(amount.size), name.clone()));
        classes
    }
}
