//! Views of the whole library, for the build script, its tests and its documentation.

use std::collections::BTreeSet;

use super::{Library, STATIC_INITIALIZER, files};
use crate::compile::symbols::Class;
use crate::compile::{check, emit, flow};
use crate::program::ClassLibrary;

impl Library {
    /// Every class of this release, each before its member classes. Valid while the library lives.
    pub fn classes(&self) -> Vec<Class> {
        fn with_members(class: Class) -> Vec<Class> {
            let members = class.member_classes().into_iter().flat_map(with_members);
            [class].into_iter().chain(members).collect()
        }
        files::class_names()
            .filter_map(|name| self.world.find(name))
            .flat_map(with_members)
            .collect()
    }

    /// What the JDK may call a class, in order of preference. `@Named` gives other names than its
    /// own, and on an outer class does so for the members too.
    pub fn jdk_names(class: &Class) -> Vec<String> {
        let definition = class.definition();
        let named = definition.header.modifiers.annotation("Named").map(|it| it.words());
        let inherited = || {
            let outers = class.outer.iter().flat_map(Library::jdk_names);
            let members = outers.map(|outer| format!("{outer}${}", class.name));
            members.chain([class.internal_name.to_string()]).collect()
        };
        named.map_or_else(inherited, |names| names.iter().map(|it| it.replace('.', "/")).collect())
    }

    /// Checks all of the library, and returns its [faults](Self::faults).
    pub fn check_all(&self) -> Vec<String> {
        for class in self.classes().iter().filter(|class| class.outer.is_none()) {
            let file = class.definition().scope.file().clone();
            check::check_declarations(class);
            file.check_imports();
            let body = self.checked(class, || check::class_body(class));
            body.iter().flat_map(flow::check).for_each(|fault| file.report(fault));
        }
        self.faults()
    }

    /// Compiles each method as a run would, and returns the [faults](Self::faults).
    pub fn compile_all(&self) -> Vec<String> {
        for class in self.classes() {
            self.method(&class.internal_name, STATIC_INITIALIZER, "()V");
            for method in class.methods() {
                self.method(&class.internal_name, &method.name, &emit::descriptor(&method));
            }
            let Some(compiled) = self.compiled(&class.internal_name) else { continue };
            let lineage = std::iter::successors(Some(class.clone()), Class::superclass);
            let names: BTreeSet<_> =
                lineage.flat_map(|it| it.methods()).map(|it| it.name.clone()).collect();
            let bridges = names.iter().flat_map(|name| self.bridges(&class, name));
            bridges.for_each(|bridge| compiled.add(bridge));
        }
        self.faults()
    }
}
