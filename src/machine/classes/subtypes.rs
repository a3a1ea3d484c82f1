//! Which classes may stand for which, in a cast, an `instanceof` or an array.

use super::ClassId;
use super::load::ARRAY_INTERFACES;
use crate::machine::Machine;
use crate::memory::Ref;
use crate::program::Name;

impl Machine {
    /// Null is an instance of nothing.
    #[inline]
    pub(in crate::machine) fn is_instance(&self, object: Ref, class: ClassId) -> bool {
        !object.is_null() && self.is_subtype(self.class_of(object), class)
    }

    #[inline]
    pub(in crate::machine) fn is_subtype(&self, class: ClassId, of: ClassId) -> bool {
        let known = || self.classes.subtypes.borrow().get(&(class, of)).copied();
        class == of || known().unwrap_or_else(|| self.learn_subtyping(class, of))
    }

    #[cold]
    fn learn_subtyping(&self, class: ClassId, of: ClassId) -> bool {
        let (sub, wanted) = (self.class(class), self.class(of));
        let answer = match (sub.component, wanted.component) {
            (Some(element), Some(wanted)) => self.is_subtype(element, wanted),
            _ if let Some(answer) = self.jdk_subtyping(class, of) => answer,
            _ if self.superclasses(class).any(|it| it == of) => true,
            _ if !wanted.is_interface() => false,
            (Some(_), _) => ARRAY_INTERFACES.contains(&&*wanted.name),
            _ => self.implements(class, of),
        };
        self.classes.subtypes.borrow_mut().insert((class, of), answer);
        answer
    }

    /// Whether it is a subtype on a real JVM, if its library class differs from the JDK's in that.
    fn jdk_subtyping(&self, class: ClassId, of: ClassId) -> Option<bool> {
        let wanted = Some(self.class(of)).filter(|it| it.library)?;
        let answer = self.library.jdk_subtyping(&self.library_base(class)?.name, &wanted.name)?;
        let own = self.superclasses(class).map(|it| self.class(it)).take_while(|it| !it.library);
        Some(answer || own.flat_map(|it| &it.interfaces).any(|&it| self.is_subtype(it, of)))
    }

    /// Follows the library's interfaces by name, so that none has to be loaded.
    fn implements(&self, class: ClassId, interface: ClassId) -> bool {
        let wanted = self.class(interface);
        let mut pending: Vec<ClassId> = self.superclasses(class).collect();
        let mut names: Vec<Name> = Vec::new();
        let mut next = 0;
        while let Some(&id) = pending.get(next) {
            let class = self.class(id);
            if let Some(definition) =
                class.definition.as_ref().filter(|_| class.library && wanted.library)
            {
                names.extend(definition.interfaces.iter().cloned());
            }
            for interface in &class.interfaces {
                if !pending.contains(interface) {
                    pending.push(*interface);
                }
            }
            next += 1;
        }
        if pending.contains(&interface) {
            return true;
        }
        while let Some(name) = names.pop() {
            if name == wanted.name || names.contains(&wanted.name) {
                return true;
            }
            names.extend(
                self.library.class(&name).iter().flat_map(|it| it.interfaces.iter().cloned()),
            );
        }
        false
    }
}
