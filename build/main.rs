//! Parses and compiles the Java library ahead of any run, with the same code as a run would use.

mod archive;
#[path = "../src/compile/mod.rs"]
pub mod compile;
#[path = "../src/diagnostic/mod.rs"]
pub mod diagnostic;
#[path = "../src/program/mod.rs"]
pub mod program;
#[path = "../src/settings/mod.rs"]
pub mod settings;
#[path = "../src/syntax/mod.rs"]
pub mod syntax;

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs, thread};

use compile::Library;
use settings::Release;

/// The compiler recurses over a program's tree, as deep as `syntax::limits` lets it be.
const STACK_BYTES: usize = 16 << 20;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=library");
    if env::var("TARGET")?.ends_with("-linux-gnu") {
        // Relocating the tables of a position-independent executable is a large part of a short run.
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    let is_for_web = env::var("CARGO_CFG_TARGET_FAMILY")? == "wasm";
    if is_for_web {
        println!("cargo::rustc-link-arg-bins=-zstack-size={STACK_BYTES}");
    }
    let is_optimised = matches!(&*env::var("OPT_LEVEL")?, "2" | "3");
    // Whether the optimiser turns a function's last call into a jump, as the interpreter would like.
    println!("cargo::rustc-check-cfg=cfg(tail_calls)");
    if is_optimised && matches!(&*env::var("CARGO_CFG_TARGET_ARCH")?, "x86_64" | "aarch64") {
        println!("cargo::rustc-cfg=tail_calls");
    }
    let work = move || (is_optimised && !is_for_web).then(compile_library).unwrap_or_default();
    let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn(work)?;
    write_tables(&worker.join().map_err(|_| "the compiler panicked")?, is_for_web)
}

fn compile_library() -> BTreeMap<String, Vec<u8>> {
    let library = Library::new(Release::default());
    library.compile_all().iter().for_each(|fault| fail(fault));
    library.pack()
}

/// Fails the build, but goes on so that all faults are shown.
fn fail(fault: &str) {
    fault.lines().for_each(|line| println!("cargo::error={line}"));
}

/// Writes what `src/archive.rs` includes.
fn write_tables(code: &BTreeMap<String, Vec<u8>>, is_for_web: bool) -> Result<(), Box<dyn Error>> {
    let (mut index, mut tables) = (String::from("["), [const { Vec::<u8>::new() }; 4]);
    for (name, (text, tree)) in archive::FILES.iter() {
        let text = if is_for_web { &blanked(text) } else { text };
        let row = [name.as_bytes(), text.as_bytes(), tree, code.get(name).map_or(&[], |it| it)];
        let [name, text, tree, code] = std::array::from_fn(|column| {
            let start = tables[column].len();
            tables[column].extend(row[column]);
            start..tables[column].len()
        });
        writeln!(
            index,
            "Entry {{ name: {name:?}, text: {text:?}, tree: {tree:?}, code: {code:?} }},"
        )?;
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    for (name, table) in ["names", "texts", "trees", "code"].into_iter().zip(tables) {
        fs::write(out.join(format!("library_{name}")), table)?;
    }
    Ok(fs::write(out.join("library_index.rs"), index + "]")?)
}

/// A run needs only the lines' places, and a browser has to fetch every byte.
fn blanked(text: &str) -> String {
    text.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect()
}
