//! What javac rejects, we reject on the same line; and what it accepts, we accept.
//!
//! `JMEM_SEED` and `JMEM_MUTANTS` choose other and more mutants.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use jmem::diagnostic::Theme;

use super::mutants::{Mutant, mutants, setting};
use crate::support::{finish, jdk_tool};

/// An error's line and javac's name for it.
type Verdict = Vec<(u32, String)>;

#[test]
#[ignore = "needs JDK 25"]
fn mutants_are_judged_as_javac_judges_them() {
    let mut mutants = mutants(setting("JMEM_SEED", 1), setting("JMEM_MUTANTS", 500) as usize);
    // A compact file can't have a package, and each mutant needs its own.
    mutants.retain(|it| !it.text.contains("\nvoid main"));
    for (index, mutant) in mutants.iter_mut().enumerate() {
        mutant.text = match mutant.text.lines().find(|line| line.starts_with("package ")) {
            Some(line) => mutant.text.replacen(line, &format!("package m{index};"), 1),
            None => format!("package m{index}; {}", mutant.text),
        };
    }
    agree(&mutants);
}

#[test]
#[ignore = "needs JDK 25"]
fn the_corners_of_flow_are_judged_as_javac_judges_them() {
    let corners = super::corners().enumerate().map(|(index, (_, line))| Mutant {
        name: "Main.java".to_owned(),
        text: format!("package m{index}; {}", super::in_class(line)),
        change: line.to_owned(),
    });
    agree(&corners.collect::<Vec<_>>());
}

fn agree(programs: &[Mutant]) {
    let verdicts = verdicts(programs);
    let mut differences = Vec::new();
    for (index, program) in programs.iter().enumerate() {
        let theirs = verdicts.get(&index).cloned().unwrap_or_default();
        let (errors, sources) = super::errors(&program.name, &program.text);
        let line = errors.first().and_then(|error| error.span).map(|span| sources.line(span));
        let agrees = match line {
            Some(line) => theirs.iter().any(|error| error.0 == line),
            None => theirs.is_empty() && errors.is_empty(),
        };
        if !agrees {
            let ours = errors
                .first()
                .map_or("accepted\n".to_owned(), |it| it.render(&sources, Theme::Plain));
            differences.push(format!("{}\njavac: {theirs:?}\njmem: {ours}", program.change));
        }
    }
    println!("{} programs, of which javac rejects {}", programs.len(), verdicts.len());
    assert!(differences.is_empty(), "{}\n{} differ", differences.join("\n"), differences.len());
}

/// By the program's index. A syntax error counts only if it is the first, as javac then guesses.
fn verdicts(programs: &[Mutant]) -> BTreeMap<usize, Verdict> {
    let folder = tempfile::tempdir().unwrap();
    let mut paths = Vec::new();
    for (index, program) in programs.iter().enumerate() {
        fs::create_dir(folder.path().join(index.to_string())).unwrap();
        paths.push(format!("{index}/{}", program.name));
        fs::write(folder.path().join(&paths[index]), &program.text).unwrap();
    }
    let mut verdicts = javac(folder.path(), paths.iter(), "PARSE");
    verdicts.values_mut().for_each(|errors| errors.truncate(1));
    for stage in ["FLOW", "GENERATE"] {
        let sound = paths.iter().enumerate().filter(|(index, _)| !verdicts.contains_key(index));
        verdicts.append(&mut javac(folder.path(), sound.map(|it| it.1), stage));
    }
    verdicts
}

/// Compiles all the files in one JVM, each as far as `stage` whatever is wrong with the others.
fn javac<'a>(
    folder: &Path,
    paths: impl Iterator<Item = &'a String>,
    stage: &str,
) -> BTreeMap<usize, Verdict> {
    let ran = finish(
        jdk_tool(25, "javac")
            .current_dir(folder)
            .args(["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-Duser.language=en"])
            .args(["-encoding", "UTF-8", "-proc:none", "-nowarn", "-Xmaxerrs", "1000000"])
            .args(["ifError", "ifNoError"].map(|when| format!("-XDshould-stop.{when}={stage}")))
            .args(paths),
    );
    assert!(ran.status <= 1, "{}", ran.stderr);
    let mut verdicts: BTreeMap<usize, Verdict> = BTreeMap::new();
    for (place, message) in ran.stderr.lines().filter_map(|line| line.split_once(": error: ")) {
        let (index, line) = (place.split('/').next().unwrap(), place.rsplit(':').next().unwrap());
        let error = (line.parse().unwrap(), message.to_owned());
        verdicts.entry(index.parse().unwrap()).or_default().push(error);
    }
    verdicts
}
