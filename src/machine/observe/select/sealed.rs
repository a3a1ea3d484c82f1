//! In a figure an opaque library object is one box, with arrows only to what the program put in it.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Brief;
use super::contents::is_abridged;
use crate::machine::observe::View;
use crate::memory::{Ref, Type};
use crate::program::Access;
use crate::settings::Collections;

const MOST_PARTS: usize = 4096;
/// A part as large as this may be the lesson, and so is shown.
const LARGE: u64 = 64 << 10;

#[derive(Default)]
pub struct Sealed {
    pub held: IndexSet<Ref, FxBuildHasher>,
    /// The object itself, and the library's objects that it is made of.
    pub parts: IndexSet<Ref, FxBuildHasher>,
}

impl View<'_> {
    /// `None` for an object that shows its fields.
    pub(super) fn sealed(&self, owner: Ref, brief: &Brief) -> Option<Sealed> {
        let class = self.class(self.class_of(owner));
        let is_sealed = brief.most_objects.is_some()
            && brief.picture.collections != Some(Collections::Internals)
            && class.is_library()
            && !class.is_array()
            && class.access().contains(Access::PUBLIC)
            && self.is_opaque(owner)
            && !self.is_collection(owner)
            && !self.superclasses(self.class_of(owner)).any(|it| is_abridged(&self.class(it).name));
        if !is_sealed {
            return None;
        }
        let (mut sealed, mut done) = (Sealed::default(), 0);
        sealed.parts.insert(owner);
        while let Some(&part) = sealed.parts.get_index(done).filter(|_| done < MOST_PARTS) {
            done += 1;
            for (next, is_handed_in) in self.references_of_part(part) {
                let class = self.class(self.class_of(next));
                let is_programs = !class.is_array() && !class.is_library();
                // The library's own collections hold its private classes as objects too.
                let is_known = class.is_array()
                    || class.access().contains(Access::PUBLIC)
                    || self.is_collection(next);
                let is_handed_in = is_handed_in && is_known;
                if next == owner || &*class.name == "java/lang/Object" {
                    sealed.parts.insert(next);
                } else if is_handed_in || is_programs || self.memory.size(next) >= LARGE {
                    sealed.held.insert(next);
                } else if !self.is_a_world_apart(next) {
                    sealed.parts.insert(next);
                }
            }
        }
        self.charge_observer(20 * done as u64);
        Some(sealed)
    }

    /// The library knows what a program hands in only as an `Object`.
    fn references_of_part(&self, part: Ref) -> Vec<(Ref, bool)> {
        let (memory, mut found) = (&self.memory, Vec::new());
        let shape = memory.shape(memory.shape_of(part));
        if shape.element() == Some(Type::Reference) {
            let elements = self.element_references(part, MOST_PARTS);
            found.extend(elements.into_iter().map(|it| (it, &*shape.name == "Object[]")));
        }
        for field in shape.fields.iter().filter(|it| it.ty == Type::Reference) {
            let declared = self.declaration(part, field).map(|it| &*it.1.descriptor);
            found.push((memory.get_ref(part, field.slot), declared == Some("Ljava/lang/Object;")));
        }
        found.retain(|it| !it.0.is_null());
        found
    }

    /// A worker's thread-locals are no part of its pool, nor a class's statics of its instances.
    fn is_a_world_apart(&self, object: Ref) -> bool {
        let apart = ["java/lang/Thread", "java/lang/Class", "java/lang/ClassLoader"];
        self.superclasses(self.class_of(object)).any(|it| apart.contains(&&*self.class(it).name))
    }
}
