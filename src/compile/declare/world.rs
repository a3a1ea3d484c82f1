//! The classes of one program, or of the library.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Definition, File, Placement, Scope};
use crate::compile::library::files;
use crate::compile::symbols::{Class, Name};
use crate::compile::types::{Type, TypeVariable, Wildcard};
use crate::diagnostic::{Diagnostic, Sources, Span};
use crate::settings::{ParamValue, Release};

/// Owns symbols. They refer to each other in cycles, so a world must be [disposed](Self::dispose).
#[derive(Default)]
pub struct World {
    pub release: Release,
    /// Absent if this is the library's own world.
    library: Option<Rc<World>>,
    pub params: Vec<(String, ParamValue)>,
    top_level: RefCell<FxHashMap<Name, Option<Class>>>,
    pub(super) packages: RefCell<FxHashSet<Name>>,
    files: RefCell<Vec<Rc<File>>>,
    classes: RefCell<Vec<Class>>,
    bounded_variables: RefCell<Vec<TypeVariable>>,
    /// While above zero, some class's supertypes are provisional.
    pub(super) headers_in_progress: Cell<u32>,
    /// While above zero, what the checker builds will be thrown away.
    pub speculations: Cell<u32>,
    /// How many local classes each class has had under each simple name.
    pub local_classes: RefCell<FxHashMap<(Class, Name), u32>>,
    pub jump_targets: Cell<u32>,
    /// The latest code that the checker could give no type.
    pub wrong_code: Cell<Option<Span>>,
    /// A limit that was passed during a speculation, whose own diagnostics are taken back.
    pub refusal: RefCell<Option<Diagnostic>>,
    pub tracked: RefCell<Vec<Tracked>>,
}

/// A name given by `track`.
#[derive(Clone)]
pub struct Tracked {
    pub name: Name,
    pub ty: Type,
    /// Where the name is first given, and the member that this is in.
    pub span: Span,
    pub member: Span,
}

impl World {
    pub fn for_library(release: Release) -> Rc<World> {
        Rc::new(World { release, ..World::default() })
    }

    pub fn for_program(library: &Rc<World>, params: &[(String, ParamValue)]) -> Rc<World> {
        let (release, library) = (library.release, Some(library.clone()));
        Rc::new(World { release, library, params: params.to_vec(), ..World::default() })
    }

    pub fn is_library(&self) -> bool {
        self.library.is_none()
    }

    /// A top-level class that this world's code can name.
    pub fn find(self: &Rc<Self>, internal_name: &str) -> Option<Class> {
        if let Some(known) = self.top_level.borrow().get(internal_name) {
            return known.clone();
        }
        match &self.library {
            Some(_) if internal_name.starts_with("jmem/") => None,
            Some(library) => library.find(internal_name),
            None => {
                let class = self.load(internal_name);
                self.top_level.borrow_mut().insert(internal_name.into(), class.clone());
                class
            }
        }
    }

    pub fn find_in(self: &Rc<Self>, package: &str, name: &str) -> Option<Class> {
        if package.is_empty() {
            return self.top_level.borrow().get(name).cloned().flatten();
        }
        self.find(&format!("{}/{name}", package.replace('.', "/")))
    }

    fn load(self: &Rc<Self>, internal_name: &str) -> Option<Class> {
        let (text, packed) = files::class(internal_name)?;
        let package = internal_name.rsplit_once('/')?.0.replace('/', ".");
        let mut sources = Sources::library();
        sources.add(["library/", internal_name, ".jmem"].concat(), text);
        let file = File::of_library(self, sources, package.into(), packed.imports);
        let placement = Placement::top_level(internal_name.into());
        file.is_enabled(&packed.class)
            .then(|| Definition::packed(&packed.class, &Scope::of_file(file), placement))?
    }

    /// A library class that the language itself depends on, as a raw type.
    pub fn core(self: &Rc<Self>, internal_name: &str) -> Type {
        let library = self.library.as_ref().unwrap_or(self);
        library.find(internal_name).map_or(Type::Error, |class| class.raw_type())
    }

    /// A generic library class that the language depends on, with one type argument.
    pub fn core_of(self: &Rc<Self>, internal_name: &str, arg: Type) -> Type {
        let class = self.core(internal_name).class().cloned();
        class.map_or(Type::Error, |class| Type::parameterized(class, vec![arg]))
    }

    pub fn object(self: &Rc<Self>) -> Type {
        self.core("java/lang/Object")
    }

    pub fn string(self: &Rc<Self>) -> Type {
        self.core("java/lang/String")
    }

    pub fn variable(self: &Rc<Self>, name: Name, captured: Option<Rc<Wildcard>>) -> TypeVariable {
        TypeVariable::new(name, self.object(), captured)
    }

    pub fn set_bound(&self, variable: &TypeVariable, bound: Type) {
        if !bound.is_object() {
            variable.set_upper(bound);
            self.bounded_variables.borrow_mut().push(variable.clone());
        }
    }

    pub(super) fn add_file(&self, file: File) -> Rc<File> {
        let file = Rc::new(file);
        self.files.borrow_mut().push(file.clone());
        file
    }

    pub(super) fn own(&self, class: &Class) {
        self.classes.borrow_mut().push(class.clone());
    }

    pub(super) fn add_top_level(&self, class: &Class) {
        self.top_level.borrow_mut().insert(class.internal_name.clone(), Some(class.clone()));
    }

    /// Every class so far, nested and local ones too.
    pub fn classes(&self) -> Vec<Class> {
        self.classes.borrow().clone()
    }

    pub fn files(&self) -> Vec<Rc<File>> {
        self.files.borrow().clone()
    }

    /// A program's diagnostics in reading order, each once.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let mut all: Vec<_> = self.files().iter().flat_map(|file| file.diagnostics()).collect();
        all.extend(self.refusal.borrow().clone());
        all.sort_by_key(|diagnostic| diagnostic.span);
        all.dedup_by_key(|diagnostic| diagnostic.span);
        all
    }

    /// The library's diagnostics, drawn.
    pub fn faults(&self) -> Vec<String> {
        let mut faults = Vec::new();
        for file in self.files() {
            faults.extend(file.diagnostics().iter().map(|it| files::draw(it, &file.sources)));
        }
        faults
    }

    pub fn dispose(&self) {
        self.top_level.take();
        self.files.take();
        self.classes.take().iter().for_each(|class| drop(class.definition.take()));
        self.bounded_variables.take().iter().for_each(|variable| variable.set_upper(Type::Error));
    }
}
