//! Holds `jmem java` against what real JVMs did with the programs in `tests/cases`.
//!
//! `Name.java` gives its flags in a `// flags:` line. `Name.json` has, for each group of releases,
//! the output, the exit status, the uncaught errors, the program's own frames in printed stack
//! traces and, for some, the kind of every collection with both generations' KiB after it.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use fancy_regex::Regex;
use rayon::prelude::*;
use serde::Deserialize;

use crate::support::{Ran, files, jmem};

/// Room for the JVM's own bookkeeping objects.
pub const SLACK_KIB: u64 = 48;

/// A collection's kind, then the KiB left in the young and the old generation.
pub type Pause = (String, u64, u64);

#[derive(Deserialize)]
struct Recording {
    jdk: Vec<u32>,
    stdout: String,
    exit: i32,
    uncaught: Vec<String>,
    frames: Vec<String>,
    collections: Option<Vec<Pause>>,
    /// G1's, as [`region_pauses`] words them.
    pauses: Option<Vec<String>>,
}

#[test]
fn programs_behave_as_on_real_jvms() {
    check(|case| !is_workload(case));
}

#[test]
#[ignore = "needs an optimised build"]
fn optimised_workloads_give_the_recorded_results() {
    check(is_workload);
}

fn is_workload(case: &Path) -> bool {
    case.parent().is_some_and(|folder| folder.ends_with("workloads"))
}

fn check(wanted: impl Fn(&Path) -> bool) {
    let cases: Vec<_> = files("tests/cases", "json").into_iter().filter(|it| wanted(it)).collect();
    assert!(!cases.is_empty());
    let differences: Vec<String> = cases.par_iter().flat_map_iter(|it| differences(it)).collect();
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

fn differences(json: &Path) -> Vec<String> {
    let recordings: Vec<Recording> = serde_json::from_slice(&fs::read(json).unwrap()).unwrap();
    let case = json.with_extension("java");
    let runs = recordings.iter().flat_map(|it| it.jdk.iter().map(move |&jdk| (it, jdk)));
    runs.filter_map(|(recording, jdk)| {
        let why = difference(&case, jdk, recording).err()?;
        Some(format!("{} on JDK {jdk}: {why}", case.display()))
    })
    .collect()
}

fn difference(case: &Path, jdk: u32, recording: &Recording) -> Result<(), String> {
    let folder = tempfile::tempdir().unwrap();
    let source = fs::read_to_string(case).unwrap();
    let flags = source.lines().find_map(|line| line.strip_prefix("// flags:")).unwrap_or_default();
    let release = jdk.to_string();
    let mut arguments = vec!["java", "--jvm=textbook", "--jdk", &release];
    arguments.extend(flags.split_whitespace());
    if recording.collections.is_some() || recording.pauses.is_some() {
        arguments.extend(log_flags(jdk));
    }
    arguments.push(case.to_str().unwrap());
    let ran = jmem(folder.path(), arguments);

    same("exit status", &recording.exit, &ran.status).map_err(|why| why + &ran.stderr)?;
    same("output", &recording.stdout, &ran.stdout)?;
    same("uncaught", &recording.uncaught, &matches("(Exception in thread .*)", &ran.stderr))?;
    same("frames", &recording.frames, &own_frames(case, &ran))?;
    let log = || fs::read_to_string(folder.path().join("gc.log")).unwrap();
    if let Some(wanted) = &recording.pauses {
        return same("pauses", wanted, &region_pauses(&log()));
    }
    let Some(wanted) = &recording.collections else { return Ok(()) };
    let got = pauses(&log());
    if pauses_agree(wanted, &got) { Ok(()) } else { same("collections", wanted, &got) }
}

fn same<T: PartialEq + std::fmt::Debug>(what: &str, wanted: &T, got: &T) -> Result<(), String> {
    if wanted == got { Ok(()) } else { Err(format!("{what}: want {wanted:?}, got {got:?}")) }
}

fn matches(pattern: &str, text: &str) -> Vec<String> {
    let pattern = Regex::new(pattern).unwrap();
    pattern.captures_iter(text).map(|found| found.unwrap()[1].to_owned()).collect()
}

/// When memory or stack ran out, where it did so is not compared.
fn own_frames(case: &Path, ran: &Ran) -> Vec<String> {
    if ran.stderr.contains("OutOfMemoryError") || ran.stderr.contains("StackOverflowError") {
        return Vec::new();
    }
    let file = format!("({}:", case.file_name().unwrap().to_str().unwrap());
    let frames = ran.stderr.lines().filter_map(|line| line.strip_prefix("\tat "));
    frames.filter(|frame| frame.contains(&file)).map(str::to_owned).collect()
}

/// The flags that write a detailed log to `gc.log`, for jmem and for a real JVM alike.
pub fn log_flags(jdk: u32) -> Vec<&'static str> {
    if jdk <= 8 {
        vec!["-XX:+PrintGCDetails", "-Xloggc:gc.log"]
    } else {
        vec!["-Xlog:gc*:file=gc.log"]
    }
}

pub fn pauses_agree(wanted: &[Pause], got: &[Pause]) -> bool {
    let close = |(a, b): (&Pause, &Pause)| {
        a.0 == b.0 && a.1.abs_diff(b.1) <= SLACK_KIB && a.2.abs_diff(b.2) <= SLACK_KIB
    };
    wanted.len() == got.len() && wanted.iter().zip(got).all(close)
}

pub fn pauses(log: &str) -> Vec<Pause> {
    let pauses = jmem::verify::pauses::read(log).into_iter();
    pauses.map(|it| (it.kind.name().to_owned(), it.young_kib, it.old_kib)).collect()
}

/// The kind, cause, region counts and capacity of each young, mixed and full pause in a log of
/// G1's. Where Remark and Cleanup come between them depends on time.
pub fn region_pauses(log: &str) -> Vec<String> {
    static COUNT: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(Eden|Survivor|Old|Humongous) regions: (\d+->\d+)").unwrap());
    static END: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"Pause ((?:Young|Full) .*) \d+M->\d+M(\(\d+M\))").unwrap());
    let (mut parts, mut pauses) = (String::new(), Vec::new());
    for line in log.lines() {
        if let Some(count) = COUNT.captures(line).unwrap() {
            parts += &format!(" {} {}", &count[1][..1], &count[2]);
        } else if line.contains("To-space exhausted") {
            parts += " to-space exhausted";
        } else if let Some(end) = END.captures(line).unwrap() {
            pauses.push(format!("{}{} {}", &end[1], std::mem::take(&mut parts), &end[2]));
        }
    }
    pauses
}
