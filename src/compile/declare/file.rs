//! One source file: its package, its imports, and what is wrong in it.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{World, missing};
use crate::compile::library::files;
use crate::compile::symbols::{Class, Flags, Name, with_member_classes};
use crate::compile::types::Type;
use crate::diagnostic::{Diagnostic, Sources, Span};
use crate::syntax::packed::Piece;
use crate::syntax::tree::{self, Dialect, Ident, ImportKind};

/// What a spec can use without an import.
pub const SPEC_PACKAGES: [&str; 6] = [
    "java.util",
    "java.util.function",
    "java.util.concurrent",
    "java.lang.ref",
    "java.nio",
    "java.io",
];

pub struct File {
    pub world: Rc<World>,
    pub sources: Rc<Sources>,
    pub package: Name,
    pub dialect: Dialect,
    pub(super) imports: Vec<tree::Import>,
    imports_java_base: bool,
    pub top_level: RefCell<Vec<Class>>,
    subclasses: OnceCell<FxHashMap<Class, Vec<Class>>>,
    /// What the simple names looked up so far turned out to mean.
    classes: RefCell<FxHashMap<Name, Vec<Class>>>,
    /// Every name that a local variable has had, for hints.
    pub(super) variable_names: RefCell<FxHashSet<Name>>,
    /// The types that a lambda returns, if overload resolution has had to try its body.
    pub tried_lambdas: RefCell<FxHashMap<Span, Rc<[Type]>>>,
    /// Whether a lambda can run to its end, if its body has had to be tried for that.
    pub lambda_completes: RefCell<FxHashMap<Span, bool>>,
    diagnostics: RefCell<Vec<Diagnostic>>,
}

impl File {
    fn new(world: &Rc<World>, sources: Rc<Sources>, package: Name) -> File {
        File {
            world: world.clone(),
            sources,
            package,
            dialect: Dialect::Java,
            imports: Vec::new(),
            imports_java_base: false,
            top_level: RefCell::default(),
            subclasses: OnceCell::new(),
            classes: RefCell::default(),
            variable_names: RefCell::default(),
            tried_lambdas: RefCell::default(),
            lambda_completes: RefCell::default(),
            diagnostics: RefCell::default(),
        }
    }

    pub(super) fn of_unit(
        world: &Rc<World>,
        sources: &Rc<Sources>,
        unit: &tree::Unit,
        is_compact: bool,
    ) -> Rc<File> {
        let package: Name = unit.package.as_ref().map(|it| it.join(".")).unwrap_or_default().into();
        world.packages.borrow_mut().insert(package.clone());
        let imports_module = unit.imports.iter().any(|import| import.kind == ImportKind::Module);
        world.add_file(File {
            dialect: unit.dialect,
            imports: unit.imports.clone(),
            imports_java_base: is_compact || imports_module,
            ..File::new(world, sources.clone(), package)
        })
    }

    pub(super) fn of_library(
        world: &Rc<World>,
        sources: Sources,
        package: Name,
        imports: Vec<tree::Import>,
    ) -> Rc<File> {
        world.add_file(File { imports, ..File::new(world, Rc::new(sources), package) })
    }

    pub fn report(&self, diagnostic: Diagnostic) {
        self.diagnostics.borrow_mut().push(diagnostic);
    }

    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        self.diagnostics.borrow().clone()
    }

    pub fn reported(&self) -> usize {
        self.diagnostics.borrow().len()
    }

    /// Takes back every diagnostic after the first `count`.
    pub fn retract(&self, count: usize) {
        self.diagnostics.borrow_mut().truncate(count);
    }

    pub fn has_had_variable(&self, name: &str) -> bool {
        self.variable_names.borrow().contains(name)
    }

    /// The top-level and member classes here that directly extend or implement `base`, in order.
    #[expect(clippy::mutable_key_type, reason = "a class hashes by its identity")]
    pub(super) fn subclasses_of(&self, base: &Class) -> Vec<Class> {
        let index = || {
            let mut classes = with_member_classes(self.top_level.borrow().clone());
            classes.sort_by_key(|class| class.span);
            let mut index: FxHashMap<_, Vec<_>> = FxHashMap::default();
            for class in classes {
                for base in class.direct_supertypes() {
                    index.entry(base).or_default().push(class.clone());
                }
            }
            index
        };
        self.subclasses.get_or_init(index).get(base).cloned().unwrap_or_default()
    }

    /// Whether the release has all the features that a library declaration asks for.
    pub(super) fn is_enabled(&self, piece: &Piece) -> bool {
        piece.features.iter().all(|written| {
            let name = written.trim_start_matches('!');
            let present = self.world.release.has_feature(name).unwrap_or_else(|| {
                self.report(
                    Diagnostic::error(
                        piece.summary.span,
                        format!("no release knows the feature `{name}`"),
                    )
                    .hint("add it to the table of releases"),
                );
                false
            });
            present == (name == written)
        })
    }

    /// The top-level or imported classes that a simple name can mean. Two make it ambiguous.
    pub(super) fn classes_named(&self, name: &Name) -> Vec<Class> {
        if let Some(known) = self.classes.borrow().get(name) {
            return known.clone();
        }
        let classes = self.look_up(name);
        if !classes.is_empty() {
            self.classes.borrow_mut().insert(name.clone(), classes.clone());
        }
        classes
    }

    fn look_up(&self, name: &str) -> Vec<Class> {
        for import in self.single_imports(name) {
            match self.class_at(&import.path.0) {
                Some(class) => return vec![class],
                None if import.kind == ImportKind::Type => return Vec::new(),
                None => {}
            }
        }
        if let Some(class) = self.world.find_in(&self.package, name) {
            return vec![class];
        }
        let on_demand = self.imports.iter().filter_map(|import| match import.kind {
            ImportKind::AllTypes | ImportKind::AllStatic => match self.class_at(&import.path.0) {
                Some(outer) => outer.find_member_class(name),
                None => self.world.find_in(&import.path.join("."), name),
            },
            _ => None,
        });
        let mut classes: Vec<_> = on_demand.chain(self.world.find_in("java.lang", name)).collect();
        classes.retain(|class| self.can_import(class));
        classes.dedup();
        if classes.is_empty() {
            let mut implied = self.implied_packages().filter_map(|it| self.world.find_in(it, name));
            classes.extend(implied.find(|class| self.can_import(class)));
        }
        classes
    }

    fn can_import(&self, class: &Class) -> bool {
        class.flags.contains(Flags::PUBLIC)
            || (!class.flags.contains(Flags::PRIVATE)
                && (class.package == self.package || self.world.is_library()))
    }

    pub(super) fn single_imports(&self, name: &str) -> impl Iterator<Item = &tree::Import> {
        self.imports.iter().filter(move |import| {
            matches!(import.kind, ImportKind::Type | ImportKind::Static)
                && *import.path.last().name == *name
        })
    }

    /// The packages that are imported without being named, besides `java.lang`.
    pub(super) fn implied_packages(&self) -> impl Iterator<Item = &'static str> {
        let of_spec = if self.dialect == Dialect::Spec { &SPEC_PACKAGES[..] } else { &[] };
        let of_module = if self.imports_java_base { files::packages() } else { &[] };
        of_spec.iter().copied().chain(of_module.iter().map(String::as_str))
    }

    /// The class with this fully qualified name.
    pub(super) fn class_at(&self, path: &[Ident]) -> Option<Class> {
        let mut package = String::new();
        for (index, part) in path.iter().enumerate() {
            if index > 0
                && let Some(class) = self.world.find_in(&package, &part.name)
            {
                let mut rest = path[index + 1..].iter();
                return rest.try_fold(class, |outer, inner| outer.find_member_class(&inner.name));
            }
            package.extend([if index > 0 { "." } else { "" }, &part.name]);
        }
        None
    }

    /// The classes whose static members of this name are imported: by name, then on demand.
    pub fn static_imports(&self, name: &str) -> [Vec<Class>; 2] {
        let by_name = self.single_imports(name).filter(|import| import.kind == ImportKind::Static);
        let owners = by_name.map(|import| &import.path.0[..import.path.0.len() - 1]);
        let on_demand = self.imports.iter().filter(|import| import.kind == ImportKind::AllStatic);
        [
            owners.filter_map(|path| self.class_at(path)).collect(),
            on_demand.filter_map(|import| self.class_at(&import.path.0)).collect(),
        ]
    }

    /// Importing what only the real JDK has is no error; using it is.
    pub fn check_imports(&self) {
        for import in &self.imports {
            if let Some(fault) = self.import_fault(import) {
                self.report(fault);
            }
        }
    }

    fn import_fault(&self, import: &tree::Import) -> Option<Diagnostic> {
        let path = &import.path.0[..];
        let class_path =
            if import.kind == ImportKind::Static { &path[..path.len() - 1] } else { path };
        match (import.kind, self.class_at(class_path)) {
            (ImportKind::Module, _) => None,
            (ImportKind::AllTypes, None) if self.has_package(&import.path.join(".")) => None,
            (_, None) => missing::import(self, import, class_path),
            (_, Some(class)) if !self.can_import(&class) => {
                Some(missing::hidden_class(&class, import.path.span()))
            }
            (ImportKind::Static, Some(class)) => {
                missing::static_import(self, &class, import.path.last())
            }
            (ImportKind::Type, Some(class)) => self.import_clash(import, &class),
            _ => None,
        }
    }

    fn import_clash(&self, import: &tree::Import, class: &Class) -> Option<Diagnostic> {
        let declared = self.world.find_in(&self.package, &class.name);
        let declared = declared.filter(|it| it.span.file == import.span.file && !it.is_library);
        let rival =
            declared.or_else(|| self.look_up(&class.name).pop()).filter(|it| it != class)?;
        let message =
            format!("`{}` already means `{}` in this file", class.name, rival.binary_name());
        let hint = "remove the import, and write the class's full name where you need it";
        Some(Diagnostic::error(import.path.span(), message).hint(hint))
    }

    pub(super) fn has_package(&self, package: &str) -> bool {
        self.world.packages.borrow().contains(package) || files::has_package(package)
    }
}
