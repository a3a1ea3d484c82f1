//! Library objects whose fields aren't the JDK's. Each is one box, with the program's objects that
//! it holds.

use rustc_hash::FxHashSet;

use super::contents::is_abridged;
use crate::machine::observe::View;
use crate::machine::observe::analysis::ByShape;
use crate::machine::observe::graph::VISIT_WORK;
use crate::memory::{Field, Ref, Type};
use crate::program::{Access, descriptor};

/// Stands in place of a field's name, where the way leads through an opaque object's insides.
pub const INSIDE: &str = "…";

/// What a program hands to the library, or gets from it, and never thinks of as a part.
const WHOLES: [&str; 6] = [
    "java/lang/Number",
    "java/lang/Enum",
    "java/lang/Class",
    "java/lang/ClassLoader",
    "java/lang/Thread",
    "java/lang/Throwable",
];

impl View<'_> {
    pub fn is_opaque(&self, object: Ref) -> bool {
        let shape = self.memory.shape(self.memory.shape_of(object));
        let real = self.class(self.class_of(object)).definition.iter().flat_map(|it| &it.opaque);
        let is_hollow = shape.fields.is_empty()
            && self.classes.of_mirror(object).is_none()
            && real.flat_map(|it| &it.fields).next().is_some();
        is_hollow || shape.owned > 0 || self.invented_fields(object).next().is_some()
    }

    fn invented_fields(&self, object: Ref) -> impl Iterator<Item = &Field> {
        let fields = self.memory.shape(self.memory.shape_of(object)).fields.iter();
        fields.filter(|field| !field.is_real).filter(move |field| {
            self.declaration(object, field).is_some_and(|it| !is_abridged(&self.class(it.0).name))
        })
    }

    /// Whether an invented field leads from `owner` to an object of the library's.
    pub fn is_inside(&self, object: Ref, owner: Ref) -> bool {
        let leads_there =
            |field: &Field| self.target(owner, field).is_some_and(|it| it.0 == object);
        self.invented_fields(owner).any(leads_there) && self.may_be_part(object)
    }

    /// A chain of references without the insides of opaque objects, but for its end and `kept`.
    pub fn without_insides(&self, chain: &[Ref], kept: Ref) -> Vec<Ref> {
        let (mut shown, mut is_within, mut may_hide) =
            (chain[..1].to_vec(), false, ByShape::default());
        for (index, &object) in chain.iter().enumerate().skip(1) {
            let owner = chain[index - 1];
            is_within = match is_within {
                true => self.may_be_part(object),
                false => {
                    may_hide.of(*self, owner, || self.is_opaque(owner))
                        && self.is_inside(object, owner)
                }
            };
            is_within &= object != kept && index + 1 < chain.len();
            shown.extend((!is_within).then_some(object));
        }
        shown
    }

    /// What the object holds by way of invented fields, without the parts that are in between.
    pub(super) fn held_inside(&self, owner: Ref) -> Vec<Ref> {
        let mut pending: Vec<_> =
            self.invented_fields(owner).filter_map(|it| self.target(owner, it)).collect();
        // A view or an iterator refers to a collection that is not its own.
        let has_parts = self.class(self.class_of(owner)).access().contains(Access::PUBLIC);
        let (mut held, mut seen, mut done) = (Vec::new(), FxHashSet::default(), 0);
        while let Some(&(object, is_inner)) = pending.get(done) {
            done += 1;
            if object == owner || self.is_placeholder(object) || !seen.insert(object) {
                continue;
            }
            let is_part =
                self.is_helper(object) || has_parts && is_inner && self.may_be_part(object);
            if !is_part {
                held.push(object);
                continue;
            }
            let class = self.class(self.class_of(object));
            if let Some(component) = class.component {
                let is_inner = self.is_made_inside(&self.class(component).name);
                self.memory.each_reference(object, &mut |it| pending.push((it, is_inner)));
            } else {
                let shape = self.memory.shape(self.memory.shape_of(object));
                pending.extend(shape.fields.iter().filter_map(|it| self.target(object, it)));
            }
        }
        self.charge_observer(VISIT_WORK * done as u64);
        held
    }

    /// What a field refers to strongly, and whether it may be a part. What the program hands in is
    /// known only as an `Object`, or by an interface such as `Runnable`.
    fn target(&self, object: Ref, field: &Field) -> Option<(Ref, bool)> {
        let referent = self.memory.shape(self.memory.shape_of(object)).referent;
        if field.ty != Type::Reference || referent.is_some_and(|it| it.slot == field.slot) {
            return None;
        }
        let target = Some(self.memory.get_ref(object, field.slot)).filter(|it| !it.is_null())?;
        let (_, declared) = self.declaration(object, field)?;
        Some((target, self.is_made_inside(descriptor::class_name(&declared.descriptor))))
    }

    fn is_made_inside(&self, class: &str) -> bool {
        let is_open = |it: Access| it.contains(Access::PUBLIC | Access::ABSTRACT);
        let is_collection = ["List", "Set", "Map"].iter().any(|kind| class.ends_with(kind));
        class.starts_with('[')
            || is_collection
            || class != "java/lang/Object"
                && self.classes.boot(class).is_some_and(|it| !is_open(self.class(it).access()))
    }

    /// Such as the one value that a `HashSet` gives all its keys.
    fn is_placeholder(&self, object: Ref) -> bool {
        self.memory.is_jvms(object) && self.class(self.class_of(object)).superclass.is_none()
    }

    fn may_be_part(&self, object: Ref) -> bool {
        let mut classes = self.superclasses(self.class_of(object)).map(|it| self.class(it));
        classes.all(|class| class.is_library() && !WHOLES.contains(&&*class.name))
    }

    /// Whether its class stands for none of the JDK's.
    fn is_helper(&self, object: Ref) -> bool {
        let class = self.class(self.class_of(object));
        let opaque = class.definition.as_ref().and_then(|it| it.opaque.as_ref());
        opaque.is_some_and(|it| it.real_name.is_none()) && self.may_be_part(object)
    }
}
