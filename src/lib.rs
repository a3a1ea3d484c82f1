//! jmem simulates the memory of a JVM that runs a small Java program.
//!
//! Data flows one way, and each stage's output is plain data:
//!
//! ```text
//! text ─syntax→ tree ─compile→ program ─machine→ report ─render→ text, JSON, SVG, HTML, GC log
//! ```
//!
//! Those stages do no I/O. [`lesson`] chains them, and the tools on top meet the outside world.

pub mod book;
pub mod cli;
pub mod compile;
pub mod diagnostic;
pub mod exercise;
pub mod harness;
pub mod lesson;
pub mod lsp;
pub mod machine;
pub mod memory;
pub mod program;
pub mod render;
pub mod report;
pub mod settings;
pub mod syntax;
pub mod verify;
