//! From the typed tree to the instructions, offsets, slots and handlers that javac would give.
//!
//! ```text
//! typed tree ─lower→ fragments ─generate (+ assemble)→ classes
//! ```
//!
//! `lower` chooses the ops and invents the synthetic members; `generate` lays out control flow;
//! `assemble` knows sizes and slots. Only `lower` knows types, and nothing here knows syntax.

mod assemble;
mod fragment;
mod generate;
mod lower;

use std::rc::Rc;

pub use lower::{Numbering, Wanted};
use rustc_hash::FxHashMap;

use super::symbols::{Class, Method};
use super::typed::ClassBody;
use crate::diagnostic::{Diagnostic, Sources};
use crate::program;
use crate::settings::Release;
use crate::settings::release::language::Javac;

/// Compiles the user's top-level classes, with all that is nested in them.
pub fn program(
    classes: &[ClassBody],
    sources: &Sources,
    release: Release,
) -> Result<Vec<Rc<program::Class>>, Vec<Diagnostic>> {
    let javac = release.javac();
    let (mut done, mut errors) = (Vec::new(), Vec::new());
    let mut named = FxHashMap::default();
    for body in classes {
        for draft in lower::classes(body, sources, &javac) {
            if let Some(first) = named.insert(draft.class.name.clone(), draft.span) {
                let message =
                    format!("two classes are both `{}` to the JVM", draft.class.binary_name());
                let error =
                    Diagnostic::error(draft.span, message).related(first, "this is the other");
                errors.push(error.hint("`$` joins the names of nested classes; rename one"));
            }
            match draft.generate(sources, &javac) {
                Ok(class) => done.push(Rc::new(class)),
                Err(error) => errors.push(error),
            }
        }
    }
    if errors.is_empty() { Ok(done) } else { Err(errors) }
}

/// A top-level or member class of the library with its fields, but no methods.
pub fn shape(class: &Class, sources: &Sources, release: Release) -> program::Class {
    lower::shape(class, sources, &library_javac(release))
}

/// What one member of a library class compiles to.
pub struct Member {
    /// The wanted method, unless it is an initialiser with nothing to do, and its lambdas.
    pub methods: Vec<Rc<program::Method>>,
    /// Its local and anonymous classes, with all their methods.
    pub classes: Vec<program::Class>,
}

/// Compiles one member of a library class. `body` needs to hold only that member's code.
pub fn member(
    body: &ClassBody,
    wanted: Wanted,
    numbering: Numbering,
    sources: &Sources,
    release: Release,
) -> Result<Member, Diagnostic> {
    let javac = library_javac(release);
    let (methods, classes) = lower::member(body, wanted, numbering, sources, &javac);
    let methods = methods.into_iter().map(|it| it.generate(sources, &javac, None).map(Rc::new));
    let classes = classes.into_iter().map(|it| it.generate(sources, &javac));
    Ok(Member {
        methods: methods.collect::<Result<_, _>>()?,
        classes: classes.collect::<Result<_, _>>()?,
    })
}

/// The descriptor of a method of a top-level or member class, with the parameters that the source
/// doesn't declare.
pub fn descriptor(method: &Method) -> String {
    lower::descriptor(method, &[])
}

/// The bridge methods of this name that a library class needs.
pub fn bridges(
    class: &Class,
    name: &str,
    sources: &Sources,
    release: Release,
) -> Vec<program::Method> {
    let javac = library_javac(release);
    let drafts = lower::bridges(class, name).into_iter();
    drafts.filter_map(|draft| draft.generate(sources, &javac, None).ok()).collect()
}

/// No listing shows library code, so it takes the shapes that are the cheapest to run.
fn library_javac(release: Release) -> Javac {
    Javac {
        dynamic_concat: true,
        nestmates: true,
        short_resources: true,
        checks_outer: false,
        repeats_array_casts: false,
        require_non_null: false,
        values_method: false,
        object_methods_on_interfaces: false,
        ..release.javac()
    }
}
