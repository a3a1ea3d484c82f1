//! Classes as reflection shows them: the library's with the JDK's names, supertypes and members.

use std::rc::Rc;

use super::load::Supertypes;
use super::{ClassId, MethodId, State};
use crate::machine::{Machine, Stop};
use crate::memory::{LoaderId, Ref};
use crate::program::{self, Access, JdkClass, descriptor};

impl Machine {
    /// What the JDK has in place of a library class.
    pub(in crate::machine) fn jdk_class(&self, id: ClassId) -> Option<Rc<JdkClass>> {
        let class = Some(self.class(id)).filter(|it| it.library && it.definition.is_some())?;
        self.library.jdk_class(class.real_name())
    }

    pub(in crate::machine) fn reflected(&self, id: ClassId) -> Option<Rc<program::Class>> {
        self.jdk_class(id).map(|it| it.class.clone()).or_else(|| self.class(id).definition.clone())
    }

    /// A type that a member of `owner` mentions.
    pub(in crate::machine) fn mentioned(
        &mut self,
        owner: ClassId,
        ty: &str,
    ) -> Result<ClassId, Stop> {
        if let Some(element) = ty.strip_prefix('[') {
            let component = self.mentioned(owner, element)?;
            return Ok(self.array_class(component));
        } else if self.class(owner).library && ty.starts_with('L') {
            return Ok(self.library_or_phantom(descriptor::class_name(ty)));
        }
        let loader = self.loader_of(owner)?;
        self.class_of_descriptor(loader, ty)
    }

    /// A class of the JDK that the library lacks gets a phantom: a name, which nothing is an instance of.
    pub(in crate::machine) fn library_or_phantom(&mut self, name: &str) -> ClassId {
        if let Some(id) = self.classes.phantoms.get(name).copied().or_else(|| self.boot_class(name))
        {
            return id;
        }
        let access = self.library.jdk_class(name).map_or(Access::PUBLIC, |it| it.class.access);
        let definition = program::Class {
            is_library: true,
            ..program::Class::empty(name.into(), access | Access::ABSTRACT)
        };
        let supertypes =
            Supertypes { superclass: self.boot_class("java/lang/Object"), interfaces: Vec::new() };
        let id = self.add_class(Rc::new(definition), LoaderId::BUILT_IN, supertypes);
        self.classes.set_state(id, State::Initialised);
        self.classes.phantoms.insert(name.into(), id);
        id
    }

    /// All the methods and constructors of a library class, if the JDK's are known. They only
    /// describe: a call goes to the library's method of the same name and descriptor.
    pub(in crate::machine) fn jdk_methods(&mut self, id: ClassId) -> Option<Vec<MethodId>> {
        let listed = self.jdk_class(id).filter(|it| it.lists_methods)?;
        if !self.classes.jdk_methods.contains_key(&id) {
            let methods =
                listed.class.methods.iter().map(|it| self.add_method(id, it.clone())).collect();
            self.classes.jdk_methods.insert(id, methods);
        }
        Some(self.classes.jdk_methods[&id].clone())
    }

    /// The proxy class that the loader has for exactly these interfaces.
    pub(in crate::machine) fn proxy_class(
        &self,
        loader: Ref,
        interfaces: &[ClassId],
    ) -> Option<ClassId> {
        let id = if loader.is_null() || loader == self.held.app_loader {
            LoaderId::BUILT_IN
        } else {
            self.memory.loader_id(loader)?
        };
        self.classes.by_loader.get(&id)?.values().copied().find(|&it| {
            let class = self.class(it);
            class.loader == id
                && class.is_proxy()
                && class.state != State::Absent
                && class.interfaces == interfaces
        })
    }
}
