//! What the library's collections hold, read from their fields without running any of their code.

use super::Brief;
use crate::machine::natives::lang::builder;
use crate::machine::observe::View;
use crate::machine::observe::names::{PREVIEW_LENGTH, quote};
use crate::memory::Ref;
use crate::report::map::{Contents, Entry};
use crate::settings::Collections;

/// Where a class keeps its contents. The names are those of its fields.
#[derive(Clone, Copy)]
enum Store {
    /// An array, and how much of it is used if not all.
    Array(&'static str, Option<&'static str>),
    /// An array whose elements wrap round from an index, up to the first null.
    Ring(&'static str, &'static str),
    /// An array with nulls between its elements, or between its pairs of key and value.
    Sparse(&'static str),
    SparsePairs(&'static str),
    /// The first node, and the name of a node's link.
    Chain(&'static str, &'static str),
    Buckets,
    Tree,
    /// The keys of a map, or what another collection holds.
    Keys(&'static str),
    Wrapped(&'static str),
    OneOrTwo,
    OnePair,
    Text,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    List,
    Set,
    Map,
    Text,
}

const STORES: &[(&str, Kind, Store)] = &[
    ("lang/AbstractStringBuilder", Kind::Text, Store::Text),
    ("util/ArrayList", Kind::List, Store::Array("elementData", Some("size"))),
    ("util/Vector", Kind::List, Store::Array("elementData", Some("elementCount"))),
    ("util/Arrays$ArrayList", Kind::List, Store::Array("a", None)),
    ("util/LinkedList", Kind::List, Store::Chain("first", "next")),
    ("util/ArrayDeque", Kind::Set, Store::Ring("elements", "head")),
    ("util/PriorityQueue", Kind::Set, Store::Array("queue", Some("size"))),
    ("util/HashSet", Kind::Set, Store::Keys("map")),
    ("util/TreeSet", Kind::Set, Store::Keys("m")),
    ("util/LinkedHashMap", Kind::Map, Store::Chain("head", "after")),
    ("util/HashMap", Kind::Map, Store::Buckets),
    ("util/Hashtable", Kind::Map, Store::Buckets),
    ("util/TreeMap", Kind::Map, Store::Tree),
    ("util/IdentityHashMap", Kind::Map, Store::SparsePairs("table")),
    ("util/ImmutableCollections$List12", Kind::List, Store::OneOrTwo),
    ("util/ImmutableCollections$ListN", Kind::List, Store::Array("elements", None)),
    ("util/ImmutableCollections$Set12", Kind::Set, Store::OneOrTwo),
    ("util/ImmutableCollections$SetN", Kind::Set, Store::Sparse("elements")),
    ("util/ImmutableCollections$Map1", Kind::Map, Store::OnePair),
    ("util/ImmutableCollections$MapN", Kind::Map, Store::SparsePairs("table")),
    ("util/concurrent/ConcurrentHashMap", Kind::Map, Store::Buckets),
    ("util/concurrent/CopyOnWriteArrayList", Kind::List, Store::Array("array", None)),
    ("util/concurrent/CopyOnWriteArraySet", Kind::Set, Store::Wrapped("al")),
    ("util/concurrent/ArrayBlockingQueue", Kind::Set, Store::Ring("items", "takeIndex")),
];

impl View<'_> {
    /// What a collection's first entries refer to, but for keys that are written in its own box.
    /// `None` for anything but a collection whose contents are to be shown.
    pub(super) fn held(&self, object: Ref, brief: &Brief) -> Option<Vec<Ref>> {
        let (mut held, mut count) = (Vec::new(), 0);
        self.each_held(object, brief, &mut |key, value| {
            if count < brief.most_elements {
                let is_inline = key.is_null() || self.is_string(key) || self.is_box(key);
                held.extend((!is_inline).then_some(key));
                held.extend((!value.is_null()).then_some(value));
            }
            count += 1;
        })?;
        Some(held)
    }

    pub(super) fn is_collection(&self, object: Ref) -> bool {
        let name = self.class(self.class_of(object)).name.strip_prefix("java/");
        STORES.iter().any(|it| Some(it.0) == name)
    }

    /// With `only`, the entries are those that it accepts a part of, wherever they are.
    pub(super) fn collection_view(
        &self,
        object: Ref,
        brief: &Brief,
        only: Option<&dyn Fn(Ref) -> bool>,
    ) -> Option<Contents> {
        let (mut entries, mut count) = (Vec::new(), 0);
        let kind = self.each_held(object, brief, &mut |key, value| {
            if entries.len() < brief.most_elements && only.is_none_or(|it| it(key) || it(value)) {
                entries.push((count, key, value));
            }
            count += 1;
        })?;
        if kind == Kind::Text {
            let text = builder::contents(self, object);
            let units = (0..text.len.min(PREVIEW_LENGTH + 1)).map(|it| text.at(self, it));
            return Some(Contents::Text(quote(&units.collect::<Vec<_>>())));
        }
        let entry = |&(index, key, value): &(u32, Ref, Ref)| Entry {
            index: (kind == Kind::List).then_some(index),
            key: (kind == Kind::Map).then(|| self.reference(key)),
            value: self.reference(value),
        };
        let left_out = count - entries.len() as u32;
        Some(Contents::Entries { entries: entries.iter().map(entry).collect(), left_out })
    }

    /// Visits each key and value. A list's or a set's have null for a key.
    pub(super) fn each_held(
        &self,
        object: Ref,
        brief: &Brief,
        visit: &mut dyn FnMut(Ref, Ref),
    ) -> Option<Kind> {
        if brief.most_objects.is_none() || brief.picture.collections == Some(Collections::Internals)
        {
            return None;
        }
        let mut classes = self.superclasses(self.class_of(object)).map(|it| self.class(it));
        // A subclass of the program's is shown as a collection only if it adds no field.
        let known = classes.find_map(|class| match class.name.strip_prefix("java/") {
            Some(name) if class.is_library() => STORES.iter().find(|it| it.0 == name).map(Some),
            _ => class.places.iter().any(Option::is_some).then_some(None),
        });
        let &(_, kind, store) = known??;
        let mut visit = |key, value| {
            self.charge_observer(10);
            visit(key, value);
        };
        self.read(object, store, brief, &mut visit).map(|()| kind)
    }

    /// `None` if the object isn't built as expected, as in the midst of its constructor.
    fn read(
        &self,
        object: Ref,
        store: Store,
        brief: &Brief,
        visit: &mut dyn FnMut(Ref, Ref),
    ) -> Option<()> {
        let memory = &self.memory;
        let slot =
            |object: Ref, name: &str| Some(memory.shape(memory.shape_of(object)).field(name)?.slot);
        let field = |object: Ref, name: &str| Some(memory.get_ref(object, slot(object, name)?));
        let set = |object: Ref, name: &str| field(object, name).filter(|it| !it.is_null());
        let number = |name: &str| Some(memory.get32(object, slot(object, name)?));
        let length = |array: Ref| if array.is_null() { 0 } else { memory.length(array) };
        let element =
            |array: Ref, index: u32| memory.load_ref(array, index as i32).unwrap_or(Ref::NULL);
        let entry = |node: Ref| {
            let value = ["value", "val", "item"].into_iter().find_map(|name| field(node, name));
            Some((field(node, "key").unwrap_or(Ref::NULL), value?))
        };
        // A race can tie a chain into a loop, but no true chain is longer than this.
        let longest = memory.population();
        let chain = |first: Option<Ref>, link: &'static str| {
            std::iter::successors(first, move |&node| set(node, link)).take(longest)
        };
        match store {
            Store::Array(array, used) => {
                let array = field(object, array)?;
                let used = used.map_or(Some(u32::MAX), number)?.min(length(array));
                (0..used).for_each(|index| visit(Ref::NULL, element(array, index)));
            }
            Store::Ring(array, head) => {
                let (array, head) =
                    (field(object, array)?, number(head)?.min(length(field(object, array)?)));
                let elements = (head..length(array)).chain(0..head).map(|it| element(array, it));
                elements.take_while(|it| !it.is_null()).for_each(|it| visit(Ref::NULL, it));
            }
            Store::Sparse(array) => {
                let array = field(object, array)?;
                let elements = (0..length(array)).map(|it| element(array, it));
                elements.filter(|it| !it.is_null()).for_each(|it| visit(Ref::NULL, it));
            }
            Store::SparsePairs(array) => {
                let array = field(object, array)?;
                let pairs = (0..length(array) / 2)
                    .map(|it| (element(array, 2 * it), element(array, 2 * it + 1)));
                pairs.filter(|it| !it.0.is_null()).for_each(|(key, value)| visit(key, value));
            }
            Store::Chain(first, link) => {
                let first = Some(field(object, first)?).filter(|it| !it.is_null());
                chain(first, link).try_for_each(|node| entry(node).map(|it| visit(it.0, it.1)))?;
            }
            Store::Buckets => {
                let table = field(object, "table")?;
                let firsts =
                    (0..length(table)).map(|it| element(table, it)).filter(|it| !it.is_null());
                let mut nodes = firsts.flat_map(|first| chain(Some(first), "next")).take(longest);
                nodes.try_for_each(|node| entry(node).map(|it| visit(it.0, it.1)))?;
            }
            Store::Tree => {
                let mut pending: Vec<Ref> = chain(set(object, "root"), "left").collect();
                for _ in 0..longest {
                    let Some(node) = pending.pop().filter(|_| pending.len() < longest) else {
                        break;
                    };
                    entry(node).map(|it| visit(it.0, it.1))?;
                    pending.extend(chain(set(node, "right"), "left"));
                }
            }
            Store::Keys(map) => {
                self.each_held(set(object, map)?, brief, &mut |key, _| visit(Ref::NULL, key))?;
            }
            Store::Wrapped(inner) => drop(self.each_held(set(object, inner)?, brief, visit)?),
            Store::OneOrTwo => {
                ["e0", "e1"]
                    .into_iter()
                    .filter_map(|it| set(object, it))
                    .for_each(|it| visit(Ref::NULL, it));
            }
            Store::OnePair => visit(set(object, "k0")?, set(object, "v0")?),
            Store::Text => drop(set(object, "value")?),
        }
        Some(())
    }
}
