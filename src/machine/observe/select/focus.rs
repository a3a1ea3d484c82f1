//! Narrows a map to the names of `focus`, what they hold, and the paths that keep them alive.

use rustc_hash::FxHashSet;

use super::Brief;
use super::featured::Featured;
use crate::machine::observe::View;
use crate::memory::Ref;
use crate::report::Map;
use crate::report::map::{FrameRow, ObjectId, SpaceRow, Value};

pub struct Focus {
    /// The objects that are named, then those that they hold, then those on the way to them.
    pub featured: Featured,
    /// Where the last of these three start.
    first_on_the_way: usize,
    /// A variable that points at one of these keeps something of interest alive.
    ends: FxHashSet<ObjectId>,
}

impl Focus {
    pub fn is_only_on_the_way(&self, object: Ref) -> bool {
        self.featured.get_index_of(&object).is_some_and(|index| index >= self.first_on_the_way)
    }
}

impl Brief<'_> {
    fn names(&self, name: &str) -> bool {
        self.picture.focus().iter().any(|it| it.value == name)
    }

    fn names_static(&self, class: &str, name: &str) -> bool {
        let simple = class.rsplit('$').next().unwrap_or(class);
        self.names(name) || self.names(&format!("{simple}.{name}"))
    }
}

impl View<'_> {
    pub(super) fn focus(&self, brief: &Brief) -> Focus {
        let most = brief.most_objects.unwrap_or_default();
        let tracked = self.tracked_objects().filter(|it| brief.names(it.0)).map(|it| it.1);
        let mut named: Featured = tracked.collect();
        named.extend(self.slot_references(|name| name.is_some_and(|it| brief.names(it))));
        named.extend(self.static_references(|class, name| brief.names_static(class, name)));
        named.extend(self.instances_in_focus(brief, most));
        named.retain(|it| !it.is_null());
        named.truncate(most);

        let mut featured = self.featured_objects(named.iter().copied(), brief);
        let first_on_the_way = featured.len();
        let mut ends = named.clone();
        for (_, chain) in self.graph().search(&Vec::from_iter(named)) {
            // A thread's own box shows its thread-locals.
            let locals = chain.iter().rposition(|&it| self.is_thread_local_map(it));
            let mut way = chain[locals.unwrap_or_default()..].to_vec();
            if way.len() > most {
                way.drain(most / 2..way.len() - most.div_ceil(2));
            }
            if brief.shows_objects {
                way = self.without_internals(&way, brief);
            }
            ends.extend(&way);
            featured.extend(way);
        }
        let ends = ends.iter().map(|&it| self.memory.id(it)).collect();
        Focus { featured, first_on_the_way, ends }
    }

    /// Objects of the classes that are named, and those that a tracked name was given before.
    fn instances_in_focus(&self, brief: &Brief, most: usize) -> Vec<Ref> {
        let tracked = self.program.tracked.iter().zip(&self.notes.ever_tracked);
        let earlier: FxHashSet<ObjectId> =
            tracked.filter(|it| brief.names(it.0)).flat_map(|it| it.1).copied().collect();
        let classes = self.program_classes();
        let named = classes
            .iter()
            .filter(|it| it.0.rsplit(['/', '$']).next().is_some_and(|it| brief.names(it)));
        let classes: Vec<_> = named.flat_map(|it| it.1).collect();
        if earlier.is_empty() && classes.is_empty() {
            return Vec::new();
        }
        let objects = self.spaces().flat_map(|space| self.objects_in(space));
        let is_wanted = |&object: &Ref| {
            self.charge_observer(10);
            earlier.contains(&self.memory.id(object))
                || self.superclasses(self.class_of(object)).any(|class| classes.contains(&&class))
        };
        objects.filter(is_wanted).take(most).collect()
    }

    fn is_thread_local_map(&self, object: Ref) -> bool {
        &*self.class(self.class_of(object)).name == "java/lang/ThreadLocal$ThreadLocalMap"
    }

    /// Leaves out what lies between a collection and its element.
    fn without_internals(&self, way: &[Ref], brief: &Brief) -> Vec<Ref> {
        let (mut kept, mut rest) = (Vec::new(), way);
        while let Some((&object, after)) = rest.split_first() {
            let mut skipped = after.len();
            let is_collection = self.each_held(object, brief, &mut |key, value| {
                let place = after[..skipped].iter().position(|&it| it == key || it == value);
                skipped = place.unwrap_or(skipped);
            });
            kept.push(object);
            rest = if is_collection.is_some() && skipped < after.len() {
                &after[skipped..]
            } else {
                after
            };
        }
        kept
    }
}

/// Drops the variables, threads, classes and entries that have nothing to do with the focus.
pub fn narrow(map: &mut Map, focus: &Focus, brief: &Brief) {
    let leads_there = |value: &Value| matches!(value, Value::Reference(target) if focus.ends.contains(&target.id));
    for thread in &mut map.threads {
        thread.fields.retain(|field| leads_there(&field.value));
        thread.locks.retain(|lock| focus.ends.contains(&lock.object.id));
        thread.native_frames.clear();
        thread.frames.retain_mut(|row| {
            let FrameRow::Frame(frame) = row else { return true };
            frame.slots.retain(|slot| {
                leads_there(&slot.value) || slot.name.as_ref().is_some_and(|it| brief.names(it))
            });
            frame.slots_left_out = 0;
            !frame.slots.is_empty()
        });
        if !thread.frames.iter().any(|row| matches!(row, FrameRow::Frame(_))) {
            thread.frames.clear();
        }
    }
    map.threads.retain(|thread| !(thread.frames.is_empty() && thread.fields.is_empty()));
    map.threads_left_out = 0;
    map.collected.retain(|name| brief.names(name));

    let rows = map.heap.iter().flat_map(|space| &space.rows);
    let shown = rows.filter_map(|row| match row {
        SpaceRow::Object(object) => Some(object.label.id),
        _ => None,
    });
    let shown: FxHashSet<ObjectId> = shown.collect();
    map.method_area.take_if(|area| {
        area.classes.retain_mut(|class| {
            class
                .statics
                .retain(|it| leads_there(&it.value) || brief.names_static(&class.name, &it.name));
            class.statics_left_out = 0;
            !class.statics.is_empty()
        });
        area.classes_left_out = 0;
        area.classes.is_empty()
    });
    map.string_pool.take_if(|pool| {
        pool.entries.retain(|entry| focus.ends.contains(&entry.id));
        pool.entries_left_out = 0;
        pool.entries.is_empty()
    });
    map.direct.take_if(|direct| {
        direct.blocks.retain(|it| it.owner.as_ref().is_some_and(|owner| shown.contains(&owner.id)));
        direct.blocks_left_out = 0;
        direct.blocks.is_empty()
    });
    map.code_cache = None;
}
