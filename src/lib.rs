//! jmem simulates the memory of a JVM that runs a small Java program.
//!
//! Data flows one way, and each stage's output is plain data:
//!
//! ```text
//! text ─syntax→ tree ─compile→ program ─machine→ report ─render→ text, JSON, SVG, HTML, GC log
//! ```
//!
//! Those stages do no I/O. [`lesson`] chains them, and the tools on top meet the outside world.

#![deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]

mod archive;
pub mod compile;
pub mod diagnostic;
pub mod exercise;
#[expect(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "it reads a lesson's files"
)]
pub mod lesson;
pub mod machine;
pub mod memory;
pub mod playground;
pub mod program;
pub mod render;
pub mod report;
pub mod settings;
pub mod syntax;

#[cfg(feature = "tools")]
#[allow(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]
pub mod book;
#[cfg(feature = "tools")]
#[allow(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]
pub mod cli;
#[cfg(feature = "tools")]
#[allow(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]
pub mod files;
#[cfg(feature = "tools")]
#[allow(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]
pub mod harness;
#[cfg(feature = "tools")]
#[allow(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]
pub mod lsp;
#[cfg(feature = "tools")]
#[allow(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]
pub mod verify;
