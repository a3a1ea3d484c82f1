//! How large and how deep a program may be. Later stages recurse over the tree within these.

use crate::diagnostic::{Diagnostic, FileId, Span};

/// A browser gives WebAssembly about half a megabyte of stack, and no way to ask for more.
pub const HAS_SMALL_STACK: bool = cfg!(target_family = "wasm");

/// The most bytes in one file.
pub const SOURCE_BYTES: usize = 4 << 20;
/// The most brackets, type arguments, statements or expressions inside one another.
pub const NESTING: usize = 250;
/// The most operators, calls and `else if`s in a row, counting those of the rows around it.
pub const CHAIN: usize = if HAS_SMALL_STACK { 400 } else { 5000 };

pub(super) fn check_size(file: FileId, length: usize) -> Result<(), Diagnostic> {
    if length <= SOURCE_BYTES {
        return Ok(());
    }
    let message = format!("this file is larger than {} MiB", SOURCE_BYTES >> 20);
    Err(Diagnostic::error(Span::new(file, 0..1), message)
        .hint("split it into several files, or make its data in a loop")
        .gap())
}

pub(super) fn too_deep(span: Span) -> Diagnostic {
    Diagnostic::error(span, format!("this code is nested more than {NESTING} levels deep"))
        .hint("move the inner part into a variable or a method")
        .gap()
}

pub(super) fn too_long(span: Span) -> Diagnostic {
    Diagnostic::error(span, format!("this chain has more than {CHAIN} links"))
        .label("each operator, call and `else if` is one")
        .hint("split it into several statements, or use a loop")
        .gap()
}
