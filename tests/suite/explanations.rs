//! What jmem says about the heap is what the heap holds.

mod areas;
mod dominators;
mod holders;
mod jvms;
mod profile;
mod round_trip;

use crate::support::{Ran, jmem, jmem_on, repository};

/// `jmem run` on one of the files in `explanations/cases`.
fn case(name: &str, arguments: &[&str]) -> Ran {
    let folder = repository().join("tests/suite/explanations/cases");
    jmem(&folder, ["run", name].iter().chain(arguments))
}

fn told(spec: &str, arguments: &[&str]) -> String {
    let ran = jmem_on("Main.jmem", spec, &[&["run"], arguments].concat());
    assert_eq!(ran.stderr, "");
    ran.stdout
}

#[track_caller]
fn has_in_order(text: &str, pieces: &[&str]) {
    let mut rest = text;
    for piece in pieces {
        rest =
            rest.split_once(piece).unwrap_or_else(|| panic!("no {piece:?} in order in\n{text}")).1;
    }
}
