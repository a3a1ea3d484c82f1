//! Chooses the `main` method that a run starts with.

use std::rc::Rc;

use super::declare::World;
use super::symbols::{CONSTRUCTOR, Class, Flags, Method, with_member_classes};
use crate::diagnostic::Sources;
use crate::program::Entry;

/// Prefers the first file; in it the class that is named like it, then a public one, then the first.
pub fn find(world: &Rc<World>, top_level: &[Class], sources: &Sources) -> Option<Entry> {
    let classes = with_member_classes(top_level.to_vec());
    let launchable = classes.iter().filter_map(|class| Some((class, main_of(world, class)?)));
    let (class, main) = launchable.min_by_key(|(class, main)| {
        let file = std::path::Path::new(sources[class.span.file].name());
        let is_script = main.implicit.is_some();
        let is_namesake = file.file_stem().is_some_and(|stem| *stem == *class.name);
        (
            class.span.file,
            !is_script,
            class.outer.is_some(),
            !is_namesake,
            !class.flags.contains(Flags::PUBLIC),
        )
    })?;
    Some(Entry {
        class: class.internal_name.clone(),
        descriptor: main.descriptor().into(),
        is_static: main.is_static(),
    })
}

fn main_of(world: &Rc<World>, class: &Class) -> Option<Method> {
    let is_instantiable = || {
        !class.flags.contains(Flags::ABSTRACT)
            && !class.has_outer_instance
            && class
                .methods_named(CONSTRUCTOR)
                .iter()
                .any(|it| it.params.is_empty() && !it.is_private())
    };
    let takes_args = |method: &Method| match &method.params[..] {
        [] => true,
        [args] => args.element().is_some_and(|it| it.is_string()),
        _ => false,
    };
    let mut methods = world.methods_of(&class.raw_type(), "main");
    methods.retain(|it| {
        it.result.is_void()
            && !it.is_private()
            && takes_args(it)
            && (it.is_static() || is_instantiable())
    });
    methods.into_iter().max_by_key(|method| method.params.len())
}
