//! Names, types, definite assignment and constant folding, then ops.
//!
//! ```text
//! tree ─declarations→ symbols ─check→ typed tree ─flow→ ─emit→ program
//! ```
//!
//! The compiler knows nothing of pest, of files on disk, or of how a program runs.

pub mod constant;
mod emit;
mod library;
pub mod symbols;
pub mod typed;
pub mod types;
mod walk;

pub use library::Library;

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
    _sources: &Sources,
    _units: &[Unit],
    _library: &Library,
    _options: &Options,
) -> Result<Program, Vec<Diagnostic>> {
    Err(vec![Diagnostic::unplaced("no checker yet")])
}
