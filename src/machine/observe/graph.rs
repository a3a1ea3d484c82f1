//! The heap as a graph: every object, reference and root. It is walked in place, never copied.

use rustc_hash::FxHashMap;

use super::View;
use crate::machine::roots::Holder;
use crate::memory::{Entry, Field, LoaderId, Ref, Type};
use crate::report::map::SpaceName;

/// What visiting one object costs the host, in instructions.
pub const VISIT_WORK: u64 = 15;

/// No two objects' numbers are closer than this.
const REF_SPACING: usize = 4;

/// One value for each object. Only the pages that are written cost the host anything.
pub struct PerObject<T>(Vec<T>);

impl<T: Copy + Default> PerObject<T> {
    pub fn new(view: View<'_>) -> PerObject<T> {
        PerObject(vec![T::default(); view.memory.ref_bound() / REF_SPACING + 1])
    }

    #[inline]
    pub fn get(&self, object: Ref) -> T {
        self.0[object.0 as usize / REF_SPACING]
    }

    #[inline]
    pub fn set(&mut self, object: Ref, value: T) {
        self.0[object.0 as usize / REF_SPACING] = value;
    }
}

/// How one object keeps another alive.
#[derive(Debug, Clone, Copy)]
pub enum Edge<'a> {
    /// The fields of a `Class` object end with its class's statics.
    Field(&'a Field),
    Element(u32),
    /// From an instance to its loader, or from a loader to what its classes hold.
    Loading,
}

/// The strong references of the heap, with those that class loading implies.
pub struct HeapGraph<'a> {
    pub view: View<'a>,
    /// None is null. An object may have several.
    pub roots: Vec<(Holder, Ref)>,
    /// What the classes of each loader of the program's hold.
    by_loader: FxHashMap<Ref, Vec<Ref>>,
}

impl<'a> View<'a> {
    pub fn graph(self) -> HeapGraph<'a> {
        let (mut roots, mut by_loader) = (Vec::new(), FxHashMap::<_, Vec<_>>::default());
        self.roots().of_threads(&mut |holder, root| roots.push((holder, root)));
        self.roots().of_classes(&mut |holder, loader, root| match loader {
            _ if root.is_null() => {}
            LoaderId::BUILT_IN => roots.push((holder, root)),
            _ => by_loader.entry(self.memory.loader_object(loader)).or_default().push(root),
        });
        self.charge_observer(VISIT_WORK * roots.len() as u64);
        roots.retain(|(_, root)| !root.is_null());
        HeapGraph { view: self, roots, by_loader }
    }

    /// The spaces that objects lie in, those of the oldest first.
    pub fn spaces(&self) -> impl Iterator<Item = SpaceName> + use<> {
        use SpaceName::{Eden, From, Old, Permgen, To};
        [Old, From, To, Eden, Permgen].into_iter()
    }

    /// What lies in a space, reachable or not, in address order. The JVM's start-up objects lie in
    /// none: only references lead to them.
    pub fn objects_in(&self, space: SpaceName) -> impl Iterator<Item = Ref> {
        self.memory.entries(space).filter_map(|entry| match entry {
            Entry::Object(object) => Some(object),
            _ => None,
        })
    }
}

impl HeapGraph<'_> {
    /// Whether any reference is one that class loading implies.
    #[inline]
    pub fn has_loaders(&self) -> bool {
        !self.by_loader.is_empty()
    }

    /// Visits what an object refers to strongly. A referent is left to `Memory::referent_of`.
    #[inline]
    pub fn each_successor(&self, object: Ref, mut visit: impl FnMut(Ref)) {
        self.view.memory.each_reference(object, &mut visit);
        if self.has_loaders() {
            self.implied_by_loading(object).for_each(visit);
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
        let implied = self.implied_by_loading(object).map(|target| (Edge::Loading, target));
        fields.chain(elements).chain(implied).filter(|(_, target)| !target.is_null())
    }

    fn implied_by_loading(&self, object: Ref) -> impl Iterator<Item = Ref> {
        let memory = &self.view.memory;
        let loader = memory.loader_object(memory.shape(memory.shape_of(object)).loader);
        let classes = self.by_loader.get(&object).into_iter().flatten().copied();
        classes.chain((!loader.is_null()).then_some(loader))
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
