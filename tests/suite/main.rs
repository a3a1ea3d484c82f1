//! Every integration test, in one binary so that it links once.

mod cli;
mod diagnostics;
mod harness;
mod library_lang;
mod library_util;
mod machine;
mod memory;
mod ops;
mod recorded;
mod settings;
mod support;
mod syntax;
mod typing;
