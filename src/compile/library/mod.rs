//! The Java library, read and compiled only as far as programs use it.

pub(super) mod files;
mod jdk;
mod precompiled;
mod survey;

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use self::precompiled::PackedMethods;
use super::check;
use super::declare::World;
use super::emit::{self, Numbering, Wanted};
use super::symbols::{Class, ClassKind, Method};
use super::typed::ClassBody;
use crate::diagnostic::{Diagnostic, Span};
use crate::program::{self, ClassLibrary, JdkClass, Name, Opaque};
use crate::settings::Release;

const STATIC_INITIALIZER: &str = "<clinit>";

/// The library of one release. Creating one costs nothing, and one serves any number of programs.
pub struct Library {
    world: Rc<World>,
    classes: RefCell<FxHashMap<Name, Option<Rc<Compiled>>>>,
    jdk_classes: RefCell<FxHashMap<Name, Option<Rc<JdkClass>>>>,
}

/// A class, with the methods that have been asked for.
struct Compiled {
    shape: Rc<program::Class>,
    origin: Origin,
    /// By name, then descriptor. A method that the compiler looked for in vain is `None`.
    methods: RefCell<FxHashMap<Name, Vec<Overload>>>,
}

/// Where the other methods of a class come from.
enum Origin {
    Symbol(Class),
    Packed(PackedMethods),
    /// All those of a local or anonymous class are compiled with it.
    Local,
}

type Overload = (Name, Option<Rc<program::Method>>);

impl Library {
    pub fn new(release: Release) -> Library {
        Library {
            world: World::for_library(release),
            classes: RefCell::default(),
            jdk_classes: RefCell::default(),
        }
    }

    /// This thread's library for the release.
    pub fn shared(release: Release) -> Rc<Library> {
        // Never dropped: taking a library apart would only delay the end of the process.
        type Shared = std::mem::ManuallyDrop<RefCell<FxHashMap<Release, Rc<Library>>>>;
        thread_local!(static SHARED: Shared = Shared::default());
        SHARED.with(|shared| {
            shared
                .borrow_mut()
                .entry(release)
                .or_insert_with(|| Rc::new(Library::new(release)))
                .clone()
        })
    }

    pub fn release(&self) -> Release {
        self.world.release
    }

    /// The faults found so far in the library's own text, drawn with their source lines.
    pub fn faults(&self) -> Vec<String> {
        self.world.faults()
    }

    pub(super) fn world(&self) -> &Rc<World> {
        &self.world
    }

    /// The diagnostic for a program's code that has no type although nothing is wrong with it.
    pub(super) fn blame(&self, span: Span) -> Diagnostic {
        Diagnostic::error(span, "this code needs a part of jmem's library that does not compile")
            .hint(format!("this is a fault in jmem; please report it\n{}", self.faults().concat()))
            .gap()
    }

    fn compiled(&self, name: &str) -> Option<Rc<Compiled>> {
        if let Some(known) = self.classes.borrow().get(name) {
            return known.clone();
        }
        let compiled = precompiled::class(name, self.release())
            .or_else(|| Some(self.compile_shape(self.symbol(name)?)))
            .map(Rc::new);
        self.classes.borrow_mut().insert(name.into(), compiled.clone());
        compiled
    }

    /// Of a top-level or member class.
    fn symbol(&self, name: &str) -> Option<Class> {
        let mut parts = name.split('$');
        let top_level = self.world.find(parts.next()?)?;
        parts.try_fold(top_level, |outer, it| outer.member_class(it))
    }

    fn compile_shape(&self, class: Class) -> Compiled {
        let mut shape =
            emit::shape(&class, &class.definition().scope.file().sources, self.release());
        if class.kind == ClassKind::Annotation {
            shape.annotations = check::annotations(&class);
        } else if !class.is_interface() {
            shape.opaque = jdk::opaque(&shape.name, self.release());
        }
        Compiled::new(shape, Origin::Symbol(class))
    }

    fn compile_method(&self, compiled: &Compiled, class: &Class, name: &str, descriptor: &str) {
        if name == STATIC_INITIALIZER {
            return self.compile(compiled, class, None);
        }
        match class.definition().find_method(name, |it| emit::descriptor(it) == descriptor) {
            Some(method) => self.compile(compiled, class, Some(&method)),
            None => self.bridges(class, name).into_iter().for_each(|it| compiled.add(it)),
        }
    }

    fn bridges(&self, class: &Class, name: &str) -> Vec<Rc<program::Method>> {
        let bridges =
            emit::bridges(class, name, &class.definition().scope.file().sources, self.release());
        bridges.into_iter().map(Rc::new).collect()
    }

    /// Compiles a method, or else the static initialiser, unless it has a fault.
    fn compile(&self, compiled: &Compiled, class: &Class, method: Option<&Method>) {
        let definition = class.definition();
        let (file, slots) = (definition.scope.file(), &definition.slots);
        let Some(body) = self.checked(class, || {
            method.map_or_else(|| check::static_initializer(class), check::method_body)
        }) else {
            return;
        };
        if method.is_none() && body.static_init.is_empty() && class.kind != ClassKind::Enum {
            return;
        }
        let index =
            method.and_then(|method| slots.iter().position(|slot| slot.span == method.span));
        let numbering =
            Numbering { first: index.unwrap_or(slots.len()) as _, stride: (slots.len() + 1) as _ };
        let wanted = method.map_or(Wanted::StaticInitializer, Wanted::Method);
        match emit::member(&body, wanted, numbering, &file.sources, self.release()) {
            Ok(member) => {
                member.methods.into_iter().for_each(|method| compiled.add(method));
                member.classes.into_iter().for_each(|class| self.add_local_class(class));
            }
            Err(fault) => file.report(fault),
        }
    }

    /// The typed code, if checking it finds no fault.
    fn checked(&self, class: &Class, check: impl FnOnce() -> ClassBody) -> Option<ClassBody> {
        let file = class.definition().scope.file().clone();
        let reported = file.reported();
        self.world.wrong_code.take();
        let body = check();
        if let Some(span) = self.world.wrong_code.take().filter(|_| file.reported() == reported) {
            file.report(Diagnostic::error(
                span,
                "this code needs a declaration that does not compile",
            ));
        }
        (file.reported() == reported).then_some(body)
    }

    fn add_local_class(&self, mut shape: program::Class) {
        shape.opaque = Some(Rc::new(Opaque::default()));
        let (name, compiled) = (shape.name.clone(), Compiled::new(shape, Origin::Local));
        self.classes.borrow_mut().entry(name).or_default().get_or_insert(Rc::new(compiled));
    }
}

impl Drop for Library {
    fn drop(&mut self) {
        self.world.dispose();
    }
}

impl Compiled {
    fn new(mut shape: program::Class, origin: Origin) -> Compiled {
        let methods = std::mem::take(&mut shape.methods);
        let compiled = Compiled { shape: Rc::new(shape), origin, methods: RefCell::default() };
        methods.into_iter().for_each(|method| compiled.add(method));
        compiled
    }

    fn known(&self, name: &str, descriptor: &str) -> Option<Option<Rc<program::Method>>> {
        let methods = self.methods.borrow();
        methods
            .get(name)?
            .iter()
            .find(|(known, _)| **known == *descriptor)
            .map(|(_, method)| method.clone())
    }

    fn add(&self, method: Rc<program::Method>) {
        self.remember(method.name.clone(), method.descriptor.clone(), Some(method));
    }

    fn remember(&self, name: Name, descriptor: Name, method: Option<Rc<program::Method>>) {
        if self.known(&name, &descriptor).is_none() {
            self.methods.borrow_mut().entry(name).or_default().push((descriptor, method));
        }
    }
}

impl ClassLibrary for Library {
    fn class(&self, name: &str) -> Option<Rc<program::Class>> {
        Some(self.compiled(name)?.shape.clone())
    }

    fn method(&self, class: &str, name: &str, descriptor: &str) -> Option<Rc<program::Method>> {
        let compiled = self.compiled(class)?;
        if let Some(known) = compiled.known(name, descriptor) {
            return known;
        }
        match &compiled.origin {
            Origin::Symbol(class) => {
                self.compile_method(&compiled, class, name, descriptor);
                compiled.remember(name.into(), descriptor.into(), None);
            }
            Origin::Packed(methods) => compiled.add(methods.unpack(name, descriptor)?),
            Origin::Local => {}
        }
        compiled.known(name, descriptor).flatten()
    }

    fn jdk_class(&self, name: &str) -> Option<Rc<JdkClass>> {
        let mut known = self.jdk_classes.borrow_mut();
        known.entry(name.into()).or_insert_with(|| jdk::class(name, self.release())).clone()
    }

    fn jdk_subtyping(&self, class: &str, supertype: &str) -> Option<bool> {
        jdk::subtyping(class, supertype, self.release())
    }

    fn methods_named(&self, class: &str, name: &str) -> Vec<Rc<program::Method>> {
        let Some(compiled) = self.compiled(class) else { return Vec::new() };
        let descriptors: Vec<Name> = match self.symbol(class) {
            Some(symbol) => {
                symbol.methods_named(name).iter().map(|it| emit::descriptor(it).into()).collect()
            }
            None => compiled
                .methods
                .borrow()
                .get(name)
                .into_iter()
                .flatten()
                .map(|it| it.0.clone())
                .collect(),
        };
        descriptors.iter().filter_map(|descriptor| self.method(class, name, descriptor)).collect()
    }
}
