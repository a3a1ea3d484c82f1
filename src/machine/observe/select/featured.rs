//! Picks the objects that a reader will look for: what has a name, and what lies near that.

use std::collections::VecDeque;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Brief;
use crate::machine::Watch;
use crate::machine::observe::View;
use crate::memory::{Ref, ShapeId};
use crate::report::Moment;

pub type Featured = IndexSet<Ref, FxBuildHasher>;

/// A text map lists, for each class, this many of the objects nearest to a variable.
const NEAREST_OF_A_CLASS: u32 = 3;
const MOST_NAMED_IN_TEXT: usize = 32;
const MOST_FEATURED_IN_TEXT: usize = 48;
/// Strings and boxes don't count as objects, until there are this many for each that may be shown.
const SMALL_FOR_EACH: usize = 4;
/// What a stepper shows of more than a figure could hold.
const OBJECTS_OF_A_CROWD: usize = 12;
const ELEMENTS_OF_A_CROWD: usize = 4;
const LONG_ARRAY: u32 = 256;

impl View<'_> {
    /// Where most has to be folded anyway, a stepper shows a sample, so that the spaces stay in sight.
    pub(super) fn briefer_in_a_crowd<'p>(&self, brief: Brief<'p>, moment: &Moment) -> Brief<'p> {
        let picture = brief.picture;
        let is_free = picture.max_objects.is_none() && picture.focus().is_empty();
        let Some(most) =
            brief.most_objects.filter(|_| is_free && self.options.watch == Watch::EveryOp)
        else {
            return brief;
        };
        let featured = self.featured_objects(self.named(moment), &brief);
        let is_long = |&it: &Ref| {
            self.class(self.class_of(it)).is_array() && self.memory.length(it) > LONG_ARRAY
        };
        let texts =
            featured.iter().filter(|&&it| self.is_string(it) && !self.memory.is_jvms(it)).count();
        let large = featured.iter().filter(|&&it| !self.is_small(it)).count();
        // Each string has an array, which doesn't count either.
        if large < most + texts && !(featured.len() > most && featured.iter().any(is_long)) {
            return brief;
        }
        let most_elements = picture.max_elements.map_or(ELEMENTS_OF_A_CROWD, |it| it as usize);
        Brief { most_objects: Some(OBJECTS_OF_A_CROWD), most_elements, ..brief }
    }

    pub(super) fn featured_objects(
        &self,
        named: impl Iterator<Item = Ref>,
        brief: &Brief,
    ) -> Featured {
        let named: Featured = named.filter(|it| !it.is_null()).collect();
        match brief.most_objects {
            Some(most) => self.all_within_reach(named, most, brief),
            None => self.nearest_of_each_class(named),
        }
    }

    fn nearest_of_each_class(&self, mut featured: Featured) -> Featured {
        featured.truncate(MOST_NAMED_IN_TEXT);
        let mut taken = FxHashMap::<ShapeId, u32>::default();
        let mut queue: VecDeque<Ref> =
            featured.iter().copied().filter(|&it| !self.memory.is_jvms(it)).collect();
        while let Some(object) = queue.pop_front() {
            for next in self.shown_references(object) {
                let taken = taken.entry(self.memory.shape_of(next)).or_default();
                let has_room =
                    *taken < NEAREST_OF_A_CLASS && featured.len() < MOST_FEATURED_IN_TEXT;
                if has_room && !self.memory.is_jvms(next) && featured.insert(next) {
                    *taken += 1;
                    queue.push_back(next);
                }
            }
        }
        featured
    }

    fn all_within_reach(&self, named: Featured, most: usize, brief: &Brief) -> Featured {
        let (mut featured, mut counted) = (Featured::default(), 0);
        let mut admit = |featured: &mut Featured, object: Ref, is_small: bool| {
            let has_room =
                if is_small { featured.len() < most * SMALL_FOR_EACH } else { counted < most };
            counted += usize::from(has_room && featured.insert(object) && !is_small);
        };
        named.into_iter().for_each(|object| admit(&mut featured, object, self.is_small(object)));
        let mut done = 0;
        while let Some(&object) = featured.get_index(done) {
            let is_string = self.is_string(object);
            for next in self.drawn_references(object, brief) {
                admit(&mut featured, next, is_string || self.is_small(next));
            }
            done += 1;
        }
        featured
    }

    fn is_small(&self, object: Ref) -> bool {
        self.is_string(object) || self.is_box(object) || self.memory.is_jvms(object)
    }

    /// The objects that arrows from this one would lead to.
    pub(super) fn drawn_references(&self, object: Ref, brief: &Brief) -> Vec<Ref> {
        if self.memory.is_jvms(object) || brief.shows_objects && self.is_string(object) {
            return Vec::new();
        }
        if let Some(sealed) = self.sealed(object, brief) {
            return sealed.held.into_iter().take(brief.most_elements).collect();
        }
        let held = brief.shows_objects.then(|| self.held(object, brief)).flatten();
        match held {
            Some(held) => held,
            None if self.class(self.class_of(object)).is_array() => {
                self.element_references(object, brief.most_elements)
            }
            None => self.shown_references(object),
        }
    }
}
