//! Parses the Java library and packs its trees, so that no run has to parse any of it.

/// Faults and their places, without the drawing, for which miette would be compiled twice.
#[path = "src/diagnostic"]
pub mod diagnostic {
    mod fault;
    mod look_alike;
    mod sources;

    pub use {fault::*, look_alike::*, sources::*};
}
#[path = "src/syntax/mod.rs"]
pub mod syntax;

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use diagnostic::{Position, Sources};
use syntax::Dialect;
use syntax::packed::PackedFile;
use walkdir::WalkDir;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=library");
    if env::var("TARGET")?.ends_with("-linux-gnu") {
        // Relocating the tables of a position-independent executable is a large part of a short run.
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    let is_for_web = env::var("CARGO_CFG_TARGET_FAMILY")? == "wasm";
    if is_for_web {
        // The compiler recurses over a program's tree, as deep as `syntax::limits` lets it be.
        println!("cargo::rustc-link-arg-bins=-zstack-size={}", 16 << 20);
    }
    println!("cargo::rustc-check-cfg=cfg(tail_calls)");
    if makes_tail_calls()? {
        println!("cargo::rustc-cfg=tail_calls");
    }
    let (mut names, mut texts, mut trees) = (String::new(), String::new(), Vec::new());
    let mut index = String::from("[");
    for name in class_names()? {
        let path = format!("library/{name}.jmem");
        let text = fs::read_to_string(&path)?;
        let Some(packed) = pack(&path, &text) else { continue };
        let starts = [names.len(), texts.len(), trees.len()];
        names += &name;
        texts += &if is_for_web { blanked(&text) } else { text };
        trees.extend(packed);
        let ends = [names.len(), texts.len(), trees.len()];
        let [name, text, tree] = [0, 1, 2].map(|column| starts[column]..ends[column]);
        writeln!(index, "Entry {{ name: {name:?}, text: {text:?}, tree: {tree:?} }},")?;
    }
    let out = Path::new(&env::var("OUT_DIR")?).to_owned();
    fs::write(out.join("library_index.rs"), index + "]")?;
    fs::write(out.join("library_names.txt"), names)?;
    fs::write(out.join("library_texts.txt"), texts)?;
    fs::write(out.join("library_trees.bin"), trees)?;
    Ok(())
}

/// Whether the optimiser turns a function's last call into a jump, as the interpreter would like.
fn makes_tail_calls() -> Result<bool, env::VarError> {
    let is_optimised = matches!(&*env::var("OPT_LEVEL")?, "2" | "3");
    Ok(is_optimised && matches!(&*env::var("CARGO_CFG_TARGET_ARCH")?, "x86_64" | "aarch64"))
}

/// A run needs only the lines' places, and a browser has to fetch every byte.
fn blanked(text: &str) -> String {
    text.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect()
}

/// The internal names of the top-level classes, sorted.
fn class_names() -> Result<Vec<String>, Box<dyn Error>> {
    let mut names = Vec::new();
    for entry in WalkDir::new("library") {
        let path = entry?.path().strip_prefix("library")?.to_string_lossy().replace('\\', "/");
        names.extend(path.strip_suffix(".jmem").map(str::to_owned));
    }
    names.sort();
    Ok(names)
}

/// Fails the build if the file is faulty, and goes on so that all faults are shown.
fn pack(path: &str, text: &str) -> Option<Vec<u8>> {
    let mut sources = Sources::library();
    let file = sources.add(path, text.to_owned());
    match syntax::parse(&sources, file, 0, Dialect::Java).map(|it| PackedFile::pack(&it)) {
        Ok(Some(packed)) => return Some(packed),
        Ok(None) => println!("cargo::error={path} must hold exactly one top-level class"),
        Err(errors) => {
            for error in errors {
                let start = error.span.map_or(0, |span| span.start);
                let Position { line, column } = sources[file].position(start);
                println!("cargo::error={path}:{line}:{column}: {}", error.message);
            }
        }
    }
    None
}
