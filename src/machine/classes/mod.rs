//! Classes and methods at run time: loading, initialising, unloading, and looking members up.

mod initialise;
mod load;
mod loaders;
mod members;
mod prepare;
mod reflected;
mod subtypes;
mod verify;

use std::cell::{OnceCell, RefCell};
use std::ops::{Index, IndexMut};
use std::rc::Rc;

use rustc_hash::FxHashMap;

pub use initialise::INITIALISER_ERROR;
pub use loaders::Request;

use super::Machine;
use super::code::Lowered;
use super::code::slots::{self, Kinds};
use super::threads::ThreadId;
use crate::memory::{LoaderId, Ref, ShapeId, Slot};
use crate::program::{self, Access, Kind, Name, Program};

macro_rules! id {
    ($name:ident, $item:ty, $list:ident) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(u32);

        impl $name {
            pub fn index(self) -> u32 {
                self.0
            }
        }

        impl Index<$name> for Classes {
            type Output = $item;

            #[inline]
            fn index(&self, id: $name) -> &$item {
                &self.$list[id.0 as usize]
            }
        }

        impl IndexMut<$name> for Classes {
            fn index_mut(&mut self, id: $name) -> &mut $item {
                &mut self.$list[id.0 as usize]
            }
        }
    };
}

id!(ClassId, Class, classes);
id!(MethodId, Method, methods);

impl MethodId {
    pub fn from_index(index: u32) -> MethodId {
        MethodId(index)
    }
}

pub struct Class {
    /// Such as `java/util/List`, `[I` or `int`.
    pub name: Name,
    /// `None` for an array or a primitive type.
    pub definition: Option<Rc<program::Class>>,
    /// `Object` for an interface or an array.
    pub superclass: Option<ClassId>,
    pub component: Option<ClassId>,
    /// Tells only the program's own loaders apart.
    pub loader: LoaderId,
    /// Null for the JVM's own loaders.
    pub loader_object: Ref,
    pub state: State,
    /// Its `Class` object. The library's are made when they are first needed.
    pub mirror: Ref,
    /// That of its instances.
    pub shape: ShapeId,
    /// Where each of its declared fields is in an instance, unless it is static.
    pub places: Vec<Option<Slot>>,
    /// The objects that its constant pool has been resolved to.
    pub constants: Vec<Ref>,
    /// The resolved entries of its constant pool, each with its object or null.
    pub resolved: FxHashMap<u16, Ref>,
    pub finalizable: bool,
    /// Its estimated bytes in the method area. The library's are part of the JVM's own.
    pub metadata_size: u64,
    /// What `getName` adds to the name of a lambda's class.
    pub suffix: String,
    library: bool,
    linked: bool,
    /// Empty for a library class, whose interfaces are loaded only if someone asks.
    interfaces: Vec<ClassId>,
    mirror_shape: Option<ShapeId>,
    array: Option<ClassId>,
    /// By name, the descriptors that have been looked up, and what was found.
    methods: FxHashMap<Name, Vec<(Name, Option<MethodId>)>>,
    /// Once its initialiser has failed, the cause of each later `NoClassDefFoundError`, or null.
    failure: Ref,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum State {
    /// The simulated JVM doesn't have it: only a probe has seen it, or it has been unloaded.
    Absent,
    Loaded,
    /// `depth` counts the thread's upcalls at the op that began it. Until its own initialiser is
    /// `running`, that op is seeing to its supertypes.
    Initialising {
        thread: ThreadId,
        depth: usize,
        running: bool,
    },
    Initialised,
    Failed,
}

pub struct Method {
    pub class: ClassId,
    pub definition: Rc<program::Method>,
    /// Whether stack traces and maps leave its frames out.
    pub hidden: bool,
    /// Whether the program's author wrote it.
    pub is_programs: bool,
    pub lowered: Option<Lowered>,
    kinds: OnceCell<Vec<Kinds>>,
}

#[derive(Default)]
pub struct Classes {
    classes: Vec<Class>,
    methods: Vec<Method>,
    /// All that are not absent, in the order of their loading.
    loaded: Vec<ClassId>,
    /// The library's classes and the primitive types.
    boot: FxHashMap<Name, ClassId>,
    /// What each other loader has defined, or has been asked for and got elsewhere.
    by_loader: FxHashMap<LoaderId, FxHashMap<Name, ClassId>>,
    /// The `Class` objects that each of the program's loaders has had from another of them.
    pub borrowed: FxHashMap<LoaderId, Vec<Ref>>,
    definitions: FxHashMap<Name, Rc<program::Class>>,
    mirrors: FxHashMap<Ref, ClassId>,
    /// For reflection: the JDK's classes that the library lacks, and the JDK's methods.
    phantoms: FxHashMap<Name, ClassId>,
    jdk_methods: FxHashMap<ClassId, Vec<MethodId>>,
    /// Whether the first is a subtype of the second, for each pair that has been asked about.
    subtypes: RefCell<FxHashMap<(ClassId, ClassId), bool>>,
    /// By `Element`.
    primitive_arrays: [Option<ClassId>; 8],
    unloaded: u64,
    pub main: Option<MethodId>,
    /// The methods whose calls are counted for the code cache, and the tier that each has reached.
    counted: Vec<(MethodId, Option<crate::memory::Compiler>)>,
}

impl Classes {
    /// The methods that have been called.
    pub fn lowered_methods(&self) -> impl Iterator<Item = &program::Method> {
        self.methods.iter().filter(|it| it.lowered.is_some()).map(|it| &*it.definition)
    }

    pub fn new(program: &Program) -> Classes {
        let definitions = program.classes.iter().map(|it| (it.name.clone(), it.clone())).collect();
        Classes { definitions, ..Classes::default() }
    }

    pub fn loaded(&self) -> impl ExactSizeIterator<Item = (ClassId, &Class)> {
        self.loaded.iter().map(|&id| (id, &self[id]))
    }

    pub fn unloaded_count(&self) -> u64 {
        self.unloaded
    }

    /// A library class, if something has loaded it.
    pub fn boot(&self, name: &str) -> Option<ClassId> {
        self.boot.get(name).copied()
    }

    pub fn of_mirror(&self, mirror: Ref) -> Option<ClassId> {
        self.mirrors.get(&mirror).copied()
    }

    pub fn set_state(&mut self, id: ClassId, state: State) {
        match (std::mem::replace(&mut self[id].state, state), state) {
            (State::Absent, State::Absent) => {}
            (State::Absent, _) => self.loaded.push(id),
            (_, State::Absent) => self.loaded.retain(|&it| it != id),
            _ => {}
        }
    }

    pub fn set_mirror(&mut self, id: ClassId, mirror: Ref) {
        let before = std::mem::replace(&mut self[id].mirror, mirror);
        self.mirrors.remove(&before);
        if !mirror.is_null() {
            self.mirrors.insert(mirror, id);
        }
    }
}

impl Class {
    /// As `getName` gives it.
    pub fn binary_name(&self) -> String {
        self.real_name().replace('/', ".") + &self.suffix
    }

    /// The JDK's name for it, where the library has another.
    pub fn real_name(&self) -> &str {
        let opaque = self.definition.as_ref().and_then(|it| it.opaque.as_ref());
        opaque.and_then(|it| it.real_name.as_deref()).unwrap_or(&self.name)
    }

    pub fn is_proxy(&self) -> bool {
        let superclass = self.definition.as_ref().and_then(|it| it.superclass.as_deref());
        superclass == Some("java/lang/reflect/Proxy") && self.name.contains("$Proxy")
    }

    pub fn access(&self) -> Access {
        self.definition.as_ref().map_or(Access::FINAL, |definition| definition.access)
    }

    /// Whether it is the boot loader's, as primitive types and arrays of the library's are too.
    pub fn is_library(&self) -> bool {
        self.library
    }

    pub fn is_array(&self) -> bool {
        self.component.is_some()
    }

    pub fn is_primitive(&self) -> bool {
        self.definition.is_none() && !self.is_array()
    }

    pub fn is_interface(&self) -> bool {
        self.access().contains(Access::INTERFACE)
    }

    /// Whether it is a lambda's.
    pub fn is_hidden(&self) -> bool {
        self.access().contains(Access::HIDDEN)
    }
}

impl Method {
    /// The shape of its frames. It must have been called.
    #[inline]
    pub fn frame(&self) -> &Lowered {
        self.lowered.as_ref().expect("a method with a frame has been lowered")
    }

    pub fn slot_kinds(&self, index: u32) -> &[Option<Kind>] {
        &self.kinds.get_or_init(|| slots::analyse(&self.definition))[index as usize]
    }
}

impl Machine {
    #[inline]
    pub(super) fn class(&self, id: ClassId) -> &Class {
        &self.classes[id]
    }

    #[inline]
    pub(super) fn method(&self, id: MethodId) -> &Method {
        &self.classes[id]
    }

    #[inline]
    pub(super) fn class_of(&self, object: Ref) -> ClassId {
        ClassId(self.memory.class_of(object))
    }

    pub(super) fn class_of_mirror(&self, mirror: Ref) -> ClassId {
        self.classes.of_mirror(mirror).expect("only the machine makes `Class` objects")
    }

    /// The class itself, then its superclasses.
    pub(super) fn superclasses(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        std::iter::successors(Some(class), |&class| self.class(class).superclass)
    }

    /// The first of those that is the library's.
    pub(super) fn library_base(&self, class: ClassId) -> Option<&Class> {
        self.superclasses(class).map(|it| self.class(it)).find(|it| it.library)
    }
}
