//! Values that the page's data holds once, and refers to by their place.

use std::hash::Hash;
use std::ops::Index;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use serde::{Serialize, Serializer};

pub struct Pool<T>(IndexSet<T, FxBuildHasher>);

impl<T> Default for Pool<T> {
    fn default() -> Pool<T> {
        Pool(IndexSet::default())
    }
}

impl<T: Hash + Eq> Pool<T> {
    /// Gives the value's place, and whether it is new.
    pub fn add(&mut self, value: T) -> (usize, bool) {
        self.0.insert_full(value)
    }
}

impl<T> Index<usize> for Pool<T> {
    type Output = T;

    fn index(&self, place: usize) -> &T {
        &self.0[place]
    }
}

impl<T: Serialize> Serialize for Pool<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(&self.0)
    }
}
