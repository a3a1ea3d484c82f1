//! Which class a name means, according to a loader; and unloading.

use std::rc::Rc;

use super::load::{PRIMITIVES, Supertypes, is_internal};
use super::{ClassId, State};
use crate::machine::calls::Purpose;
use crate::machine::natives::{Known, lang};
use crate::machine::{Machine, Stop};
use crate::memory::{LoaderId, Ref};
use crate::program::{self, Name, descriptor};
use crate::report::ClassStep;

const NOT_FOUND: &str = "java/lang/ClassNotFoundException";
const NO_DEFINITION: &str = "java/lang/NoClassDefFoundError";

static CLASS_LOADER: Known = Known::new("java/lang/ClassLoader");

/// A call of one of the program's own loaders.
pub struct Request {
    pub loader: Ref,
    name: Name,
    asker: Asker,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Asker {
    /// The JVM, which gives an error for a missing class.
    Linking,
    /// `Class.forName`, which gives an exception.
    Reflection,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Loader {
    Boot,
    App,
    Own(Ref),
}

impl Machine {
    /// The class that a symbolic reference in `from` names.
    pub(in crate::machine) fn resolve(
        &mut self,
        from: ClassId,
        name: &str,
    ) -> Result<ClassId, Stop> {
        if *self.class(from).name == *name {
            return Ok(from);
        }
        self.load(self.defining_loader(from), name, Asker::Linking)
    }

    /// The same, if that needs no loading.
    pub(in crate::machine) fn already_resolved(
        &self,
        from: ClassId,
        name: &str,
    ) -> Option<ClassId> {
        self.known_to(self.defining_loader(from), name)
    }

    /// As `Class.forName` does. `name` may be an array's descriptor.
    pub(in crate::machine) fn resolve_class(
        &mut self,
        loader: Ref,
        name: &str,
    ) -> Result<ClassId, Stop> {
        self.load(self.loader(loader), name, Asker::Reflection)
    }

    pub(in crate::machine) fn class_of_descriptor(
        &mut self,
        loader: Ref,
        descriptor: &str,
    ) -> Result<ClassId, Stop> {
        self.load_descriptor(self.loader(loader), descriptor, Asker::Linking)
    }

    pub(in crate::machine) fn find_boot_class(
        &mut self,
        name: &str,
    ) -> Result<Option<ClassId>, Stop> {
        Ok(if is_internal(name) || name.starts_with('[') { None } else { self.boot_class(name) })
    }

    /// Loads one of the program's classes as the application's loader does.
    pub(in crate::machine) fn find_program_class(
        &mut self,
        name: &str,
    ) -> Result<Option<ClassId>, Stop> {
        let definition = self.classes.definitions.get(name).cloned();
        definition.map(|it| self.define(Loader::App, it)).transpose()
    }

    pub(in crate::machine) fn find_loaded(&self, loader: Ref, name: &str) -> Option<ClassId> {
        self.known_to(self.loader(loader), name)
    }

    /// Defines a copy of one of the program's classes.
    pub(in crate::machine) fn define_class(
        &mut self,
        loader: Ref,
        name: &str,
    ) -> Result<ClassId, Stop> {
        if self.is_looking() {
            let hint = "load it in a statement of its own, and look at the result";
            return Err(self.refuse_with_hint(
                "this directive would define a class, but it may only look",
                hint,
            ));
        }
        let Some(definition) = self.classes.definitions.get(name).cloned() else {
            return Err(self.throw(NO_DEFINITION, name));
        };
        if self.find_loaded(loader, name).is_some() {
            let id = self.register(self.loader(loader));
            let (class, who) =
                (self.class(self.class_of(loader)).name.clone(), self.loader_name(id));
            let message = self.settings.release.duplicate_class(name, &class, &who);
            return Err(self.throw("java/lang/LinkageError", message));
        }
        self.define(self.loader(loader), definition)
    }

    pub(in crate::machine) fn app_loader(&mut self) -> Result<Ref, Stop> {
        if self.held.app_loader.is_null() {
            let loader = self.uncounted(lang::new_app_loader)?;
            self.held.app_loader = self.hold_for_good(loader);
        }
        Ok(self.held.app_loader)
    }

    /// Null for the boot loader.
    pub(in crate::machine) fn loader_of(&mut self, class: ClassId) -> Result<Ref, Stop> {
        match self.defining_loader(class) {
            Loader::Boot => Ok(Ref::NULL),
            Loader::App => self.app_loader(),
            Loader::Own(object) => Ok(object),
        }
    }

    fn defining_loader(&self, class: ClassId) -> Loader {
        match self.class(class) {
            class if class.library => Loader::Boot,
            class if class.loader == LoaderId::BUILT_IN => Loader::App,
            class => Loader::Own(class.loader_object),
        }
    }

    fn loader(&self, object: Ref) -> Loader {
        match object {
            Ref::NULL => Loader::Boot,
            _ if object == self.held.app_loader => Loader::App,
            _ => Loader::Own(object),
        }
    }

    fn register(&mut self, loader: Loader) -> LoaderId {
        match loader {
            Loader::Own(object) => self.memory.register_loader(object),
            Loader::Boot | Loader::App => LoaderId::BUILT_IN,
        }
    }

    fn known_to(&self, loader: Loader, name: &str) -> Option<ClassId> {
        let id = match loader {
            Loader::Boot => self.classes.boot(name).filter(|&id| !self.class(id).is_primitive()),
            Loader::App => self.recorded(LoaderId::BUILT_IN, name),
            Loader::Own(object) => self.recorded(self.memory.loader_id(object)?, name),
        };
        id.filter(|&id| self.class(id).state != State::Absent)
    }

    fn recorded(&self, loader: LoaderId, name: &str) -> Option<ClassId> {
        self.classes.by_loader.get(&loader)?.get(name).copied()
    }

    fn load_descriptor(
        &mut self,
        loader: Loader,
        descriptor: &str,
        asker: Asker,
    ) -> Result<ClassId, Stop> {
        match PRIMITIVES.iter().find(|it| it.1 == descriptor) {
            Some(&(keyword, _)) => Ok(self.primitive_class(keyword)),
            None => self.load(loader, descriptor::class_name(descriptor), asker),
        }
    }

    fn load(&mut self, loader: Loader, name: &str, asker: Asker) -> Result<ClassId, Stop> {
        let element = name.trim_start_matches('[');
        if element.len() < name.len() {
            let dimensions = name.len() - element.len();
            let well_formed = PRIMITIVES[..8].iter().any(|it| it.1 == element)
                || (descriptor::class_name(element) != element && !element.contains('['));
            if !well_formed || dimensions > 255 {
                return Err(self.missing(name, asker));
            }
            let element = self.load_descriptor(loader, element, asker)?;
            return Ok((0..dimensions).fold(element, |class, _| self.array_class(class)));
        }
        let found = match (self.known_to(loader, name), loader) {
            _ if is_internal(name) && asker == Asker::Reflection => None,
            (Some(id), _) => Some(id),
            (None, Loader::App) => self.find_program_class(name)?.or_else(|| self.boot_class(name)),
            // A probe must not run the loader, which would change it.
            (None, Loader::Own(_)) if self.is_looking() => {
                return self.load(Loader::App, name, asker);
            }
            (None, Loader::Own(object)) if !is_internal(name) => {
                return Err(self.ask(object, name, asker));
            }
            (None, _) => self.boot_class(name),
        };
        found.ok_or_else(|| self.missing(name, asker))
    }

    fn missing(&mut self, name: &str, asker: Asker) -> Stop {
        self.throw(
            if asker == Asker::Linking { NO_DEFINITION } else { NOT_FOUND },
            match asker {
                Asker::Linking => name.to_owned(),
                Asker::Reflection => name.replace('/', "."),
            },
        )
    }

    /// Calls a loader's `loadClass`.
    fn ask(&mut self, loader: Ref, name: &str, asker: Asker) -> Stop {
        let mut call = || {
            let class = self.known(&CLASS_LOADER);
            let declared =
                self.required_method(class, "loadClass", "(Ljava/lang/String;)Ljava/lang/Class;")?;
            let method = self.select_method(self.class_of(loader), declared)?;
            let arguments = [loader.into(), self.new_text(&name.replace('/', "."))?.into()];
            self.push_frame(
                method,
                &arguments,
                Purpose::Load(Request { loader, name: name.into(), asker }),
            )
        };
        call().err().unwrap_or(Stop::Retry)
    }

    /// A loader has answered with this `Class` object, or with null.
    pub(in crate::machine) fn class_was_loaded(
        &mut self,
        request: Request,
        mirror: Ref,
    ) -> Result<(), Stop> {
        let answer =
            self.classes.of_mirror(mirror).filter(|&id| self.class(id).name == request.name);
        let id = answer.ok_or_else(|| self.missing(&request.name, request.asker))?;
        let loader = self.memory.register_loader(request.loader);
        let table = self.classes.by_loader.entry(loader).or_default();
        table.insert(request.name, id);
        // Whatever this loader defines may now refer to the class, which must not go before it.
        if ![LoaderId::BUILT_IN, loader].contains(&self.class(id).loader) {
            self.classes.borrowed.entry(loader).or_default().push(mirror);
        }
        Ok(())
    }

    pub(in crate::machine) fn loader_threw(&mut self, request: &Request, throwable: Ref) -> Stop {
        let not_found = self.library_class(NOT_FOUND);
        if request.asker == Asker::Linking && self.is_instance(throwable, not_found) {
            return self.raise(NO_DEFINITION, Some(&request.name), throwable);
        }
        Stop::Throw(throwable)
    }

    fn define(&mut self, loader: Loader, definition: Rc<program::Class>) -> Result<ClassId, Stop> {
        if let Some(id) = self.known_to(loader, &definition.name) {
            return Ok(id);
        }
        let mut load = |name: &Name| self.load(loader, name, Asker::Linking);
        let interfaces = definition.interfaces.iter().map(&mut load).collect::<Result<_, _>>()?;
        let superclass = definition.superclass.as_ref().map(load).transpose()?;
        let (loader, name) = (self.register(loader), definition.name.clone());
        let id = match self.recorded(loader, &name) {
            Some(absent) => absent,
            None => self.add_class(definition, loader, Supertypes { superclass, interfaces }),
        };
        self.classes.by_loader.entry(loader).or_default().insert(name, id);
        self.install(id)?;
        Ok(id)
    }

    /// Defines a class that has been made at run time.
    pub(in crate::machine) fn define_generated(
        &mut self,
        loader: Ref,
        definition: program::Class,
    ) -> Result<ClassId, Stop> {
        let loader = if loader.is_null() { Loader::App } else { self.loader(loader) };
        self.define(loader, Rc::new(definition))
    }

    /// Defines a lambda's class beside its host. No name leads to it.
    pub(in crate::machine) fn define_hidden(
        &mut self,
        host: ClassId,
        definition: program::Class,
    ) -> Result<ClassId, Stop> {
        let mut load = |name: &Name| self.resolve(host, name);
        let interfaces = definition.interfaces.iter().map(&mut load).collect::<Result<_, _>>()?;
        let superclass = definition.superclass.as_ref().and_then(|name| self.boot_class(name));
        let supertypes = Supertypes { superclass, interfaces };
        Ok(self.add_class(Rc::new(definition), self.class(host).loader, supertypes))
    }

    /// Forgets the classes of loaders that a collection has found dead.
    pub(in crate::machine) fn unload(&mut self, loaders: &[LoaderId]) {
        if loaders.is_empty() {
            return;
        }
        for loader in loaders {
            self.classes.by_loader.remove(loader);
            self.classes.borrowed.remove(loader);
        }
        let (all, memory) = (&self.classes.classes, &self.memory);
        let dead = self.classes.loaded.extract_if(.., |id| {
            let loader = all[id.0 as usize].loader;
            loader != LoaderId::BUILT_IN && memory.loader_object(loader).is_null()
        });
        for id in dead.collect::<Vec<_>>() {
            self.classes.set_mirror(id, Ref::NULL);
            let class = &mut self.classes[id];
            (class.state, class.loader_object) = (State::Absent, Ref::NULL);
            (class.constants, class.resolved, class.methods) = Default::default();
            if !class.is_array() {
                self.classes.unloaded += 1;
                self.announce(id, ClassStep::Unloaded);
            }
        }
    }
}
