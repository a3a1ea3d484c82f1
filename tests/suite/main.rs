//! Every integration test, in one binary so that it links once.

mod book;
mod browser;
mod cli;
mod diagnostics;
mod docs;
mod exercise;
mod figure;
mod harness;
mod hprof;
mod json;
mod library_lang;
mod library_util;
mod limits;
mod machine;
mod maps;
mod memory;
mod ops;
mod overloads;
mod recorded;
mod settings;
mod stepper;
mod support;
mod syntax;
mod typing;
mod units;
mod verify;
