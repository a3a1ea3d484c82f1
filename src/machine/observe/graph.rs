//! The heap as a graph: every object, reference and root. It is walked in place, never copied.

use rustc_hash::FxHashMap;

use super::View;
use crate::machine::roots::Holder;
use crate::memory::{Field, LoaderId, Ref, Type};
use crate::report::Relation;
use crate::report::map::SpaceName;

/// What visiting one object costs the host, in instructions.
pub const VISIT_WORK: u64 = 15;

/// How one object keeps another alive.
#[derive(Debug, Clone, Copy)]
pub enum Edge<'a> {
    /// The fields of a `Class` object end with its class's statics.
    Field(&'a Field),
    Element(u32),
    /// From an instance of a class that one of the program's loaders defined, to its `Class`.
    Class,
    /// From that `Class` to the loader.
    Loader,
    /// From the loader to a `Class` that it defined, or had from another loader.
    Defined,
    /// From the `Class` to an object in its constant pool.
    Constant,
}

impl Edge<'_> {
    pub fn relation(self) -> Option<Relation> {
        match self {
            Edge::Field(_) | Edge::Element(_) => None,
            Edge::Class => Some(Relation::Class),
            Edge::Loader => Some(Relation::Loader),
            Edge::Defined => Some(Relation::Defined),
            Edge::Constant => Some(Relation::Constant),
        }
    }
}

/// The strong references of the heap, with those that class loading implies.
pub struct HeapGraph<'a> {
    pub view: View<'a>,
    /// None is null. An object may have several. A probe's own frames hold none.
    pub roots: Vec<(Holder, Ref)>,
    /// What the program's loaders, and the `Class` objects of their classes, hold beyond their fields.
    loaded: FxHashMap<Ref, Vec<(Edge<'static>, Ref)>>,
}

impl<'a> View<'a> {
    pub fn graph(self) -> HeapGraph<'a> {
        let (mut roots, mut loaded) = (Vec::new(), FxHashMap::<_, Vec<_>>::default());
        self.roots().of_threads(&mut |holder, root| match holder {
            Holder::Local(frame, _) | Holder::Operand(frame) if self.is_probes(frame) => {}
            _ => roots.push((holder, root)),
        });
        self.roots().of_classes(&mut |holder, loader, root| {
            let (edge, owner) = match holder {
                _ if root.is_null() => return,
                _ if loader == LoaderId::BUILT_IN => return roots.push((holder, root)),
                Holder::Constant(class) if !self.class(class).mirror.is_null() => {
                    (Edge::Constant, self.class(class).mirror)
                }
                Holder::Constant(_) => (Edge::Constant, self.memory.loader_object(loader)),
                _ => (Edge::Defined, self.memory.loader_object(loader)),
            };
            loaded.entry(owner).or_default().push((edge, root));
        });
        self.charge_observer(VISIT_WORK * roots.len() as u64);
        roots.retain(|(_, root)| !root.is_null());
        HeapGraph { view: self, roots, loaded }
    }

    /// The spaces that objects lie in, those of the oldest first.
    pub fn spaces(&self) -> impl Iterator<Item = SpaceName> + use<> {
        self.memory.spaces().into_iter().rev().map(|space| space.name)
    }

    /// The `Class` of an instance, or the loader of a `Class`, where that loader is the program's.
    #[inline]
    pub fn definer(&self, object: Ref) -> Option<(Edge<'static>, Ref)> {
        let loader = self.memory.shape(self.memory.shape_of(object)).loader;
        if loader == LoaderId::BUILT_IN {
            return None;
        }
        let class = self.class(self.class_of(object));
        match class.loader == loader && !class.mirror.is_null() {
            true => Some((Edge::Class, class.mirror)),
            false => Some((Edge::Loader, self.memory.loader_object(loader))),
        }
    }

    /// In no particular order. The JVM's start-up objects lie in no space: only references lead
    /// to them.
    pub fn objects_in(&self, space: SpaceName) -> impl Iterator<Item = Ref> {
        self.memory.objects_in(space)
    }
}

impl HeapGraph<'_> {
    /// Whether any reference is one that class loading implies.
    #[inline]
    pub fn has_loaders(&self) -> bool {
        !self.loaded.is_empty()
    }

    /// Visits what an object refers to strongly. A referent is left to `Memory::referent_of`.
    #[inline]
    pub fn each_successor(&self, object: Ref, mut visit: impl FnMut(Ref)) {
        self.view.memory.each_reference(object, &mut visit);
        if self.has_loaders() {
            self.implied_by_loading(object).for_each(|(_, target)| visit(target));
        }
    }

    /// The same references, each with its kind. This is the slower way.
    pub fn edges(&self, object: Ref) -> impl Iterator<Item = (Edge<'_>, Ref)> {
        let memory = &self.view.memory;
        let shape = memory.shape(memory.shape_of(object));
        let weak = shape.referent.map(|referent| referent.slot);
        let is_strong = move |it: &&Field| it.ty == Type::Reference && Some(it.slot) != weak;
        let fields = shape.fields.iter().filter(is_strong);
        let fields = fields.map(move |it| (Edge::Field(it), memory.get_ref(object, it.slot)));
        let has_elements = shape.element() == Some(Type::Reference);
        let length = if has_elements { memory.written_length(object) as u32 } else { 0 };
        let elements = (0..length)
            .filter_map(move |it| Some((Edge::Element(it), memory.load_ref(object, it as i32)?)));
        let implied = self.implied_by_loading(object);
        fields.chain(elements).chain(implied).filter(|(_, target)| !target.is_null())
    }

    /// How `from` refers to `to`, if it does.
    pub fn edge(&self, from: Ref, to: Ref) -> Option<Edge<'_>> {
        self.edges(from).find(|&(_, target)| target == to).map(|(edge, _)| edge)
    }

    /// Such as `next` or `[3]`. What class loading implies has no name.
    pub fn edge_name(&self, from: Ref, to: Ref) -> Option<String> {
        match self.edge(from, to)? {
            Edge::Field(field) => Some(self.view.field_name(from, field)),
            Edge::Element(index) => Some(format!("[{index}]")),
            _ => None,
        }
    }

    pub fn implied_by_loading(&self, object: Ref) -> impl Iterator<Item = (Edge<'_>, Ref)> {
        let held = self.loaded.get(&object).into_iter().flatten().copied();
        held.chain(self.view.definer(object).filter(|(_, definer)| !definer.is_null()))
    }

    /// Whether a root lasts only for one operation, as an operand or a library method's local does.
    pub fn is_passing(&self, holder: Holder, root: Ref) -> bool {
        match holder {
            Holder::Local(frame, _) => !self.view.method(frame.method).is_programs,
            Holder::Operand(_) => true,
            Holder::Jvm => self.view.held.locals.contains(&root),
            _ => false,
        }
    }

    /// Whether a root is the program's doing, and not the JVM's or the library's.
    pub fn is_programs(&self, holder: Holder) -> bool {
        match holder {
            Holder::Local(..) | Holder::Operand(_) | Holder::Thread(_) => true,
            Holder::Mirror(class) | Holder::Constant(class) => !self.view.class(class).is_library(),
            Holder::Jvm => false,
        }
    }
}
