//! Names, types, definite assignment and constant folding, then ops.
//!
//! ```text
//! tree ─declare→ symbols ─check→ typed tree ─flow→ ─emit→ program
//! ```
//!
//! The compiler knows nothing of pest, of files on disk, or of how a program runs.

mod check;
pub mod constant;
mod declare;
mod emit;
mod entry;
mod flow;
mod library;
pub mod symbols;
pub mod typed;
pub mod types;
mod walk;

use std::rc::Rc;

pub use declare::SPEC_PACKAGES;
pub use library::Library;

use declare::World;
use symbols::Class;
use typed::ClassBody;

use crate::diagnostic::{Diagnostic, Sources};
use crate::program::Program;
use crate::settings::ParamValue;
use crate::syntax::tree::Unit;

/// What a compilation needs besides the code. The release is the library's.
#[derive(Debug, Clone, Copy, Default)]
pub struct Options<'a> {
    /// Constants that the program can name.
    pub params: &'a [(String, ParamValue)],
}

/// Compiles the files of one program. The main class is looked for in the first file first.
pub fn compile(
    sources: &Sources,
    units: &[Unit],
    library: &Library,
    options: &Options,
) -> Result<Program, Vec<Diagnostic>> {
    let world = World::for_program(library.world(), options.params);
    let program = compile_in(&world, sources, units, library);
    world.dispose();
    program
}

fn compile_in(
    world: &Rc<World>,
    sources: &Sources,
    units: &[Unit],
    library: &Library,
) -> Result<Program, Vec<Diagnostic>> {
    let classes = declare::declare_units(world, &Rc::new(sources.clone()), units);
    classes.iter().for_each(check::check_declarations);
    world.files().iter().for_each(|file| file.check_imports());
    let bodies = check_bodies(world, &classes);
    all_clear(world.diagnostics())?;
    all_clear(world.wrong_code.get().map(|span| library.blame(span)).into_iter().collect())?;
    all_clear(bodies.iter().flat_map(flow::check).collect())?;
    Ok(Program {
        classes: emit::program(&bodies, sources, world.release)?,
        entry: entry::find(world, &classes, sources),
        tracked: world.tracked.borrow().iter().map(|tracked| tracked.name.clone()).collect(),
    })
}

fn all_clear(diagnostics: Vec<Diagnostic>) -> Result<(), Vec<Diagnostic>> {
    if diagnostics.is_empty() { Ok(()) } else { Err(diagnostics) }
}

/// A method may use a name that code checked after it tracks. Only then is a second pass needed,
/// in which all such names are known from the start.
fn check_bodies(world: &Rc<World>, classes: &[Class]) -> Vec<ClassBody> {
    let reported: Vec<_> = world.files().into_iter().map(|file| (file.reported(), file)).collect();
    let bodies = classes.iter().map(check::class_body).collect();
    if world.tracked.borrow().is_empty()
        || reported.iter().all(|(count, file)| file.reported() == *count)
    {
        return bodies;
    }
    reported.iter().for_each(|(count, file)| file.retract(*count));
    world.local_classes.take();
    world.wrong_code.take();
    classes.iter().map(check::class_body).collect()
}
