//! Text to tree, with spans. The only user of pest.
//!
//! This module knows nothing of what names mean, of types, or of releases.

mod outline;
pub mod tree;

pub use outline::{Outline, Piece, PieceKind, outline};
pub use tree::Dialect;

use crate::diagnostic::{Diagnostic, FileId, Sources};

/// Parses a file from the byte `start`, which is where its front matter ends.
pub fn parse(
    _sources: &Sources,
    _file: FileId,
    _start: usize,
    _dialect: Dialect,
) -> Result<tree::Unit, Vec<Diagnostic>> {
    Err(vec![Diagnostic::unplaced("no parser yet")])
}
