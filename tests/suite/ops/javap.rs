//! Holds the listings of all recorded cases against those of real JDKs.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use jmem::lesson::{Lesson, on_big_stack};
use jmem::render::ops;
use walkdir::WalkDir;

use super::compile;
use crate::support::{files, finish, jdk_tool};

const REQUIRED_PERCENT: f64 = 98.0;

/// Each method's ops as `OFFSET: mnemonic`, under its class and its heading.
type Methods = BTreeMap<(String, String), Vec<String>>;

fn methods(listing: &str) -> Methods {
    let mut methods = Methods::new();
    let (mut class, mut heading) = (String::new(), String::new());
    for line in listing.lines() {
        let words: Vec<_> = line.split_whitespace().collect();
        match (line.len() - line.trim_start().len(), &words[..]) {
            (0, [.., "{"]) => {
                let name =
                    words.iter().skip_while(|it| !["class", "interface"].contains(it)).nth(1);
                class = name.unwrap().split('<').next().unwrap().to_owned();
            }
            // Releases of javap differ in these spellings.
            (2, _) => {
                heading = line
                    .replace("default ", "")
                    .replace('/', ".")
                    .replace(" extends java.lang.Object", "")
            }
            (_, [offset, mnemonic, ..]) if is_op(offset, mnemonic) => {
                let ops = methods.entry((class.clone(), heading.clone())).or_default();
                ops.push(format!("{offset} {mnemonic}"));
            }
            _ => {}
        }
    }
    methods
}

fn is_op(offset: &str, mnemonic: &str) -> bool {
    offset.strip_suffix(':').is_some_and(|number| number.parse::<u32>().is_ok())
        && mnemonic.starts_with(char::is_alphabetic)
}

/// The cases that this release's javac accepts. One that reaches into the JDK's own packages
/// compiles only where it was recorded.
fn cases(release: u32) -> Vec<PathBuf> {
    let compiles = |path: &PathBuf| {
        let text = fs::read_to_string(path).unwrap();
        let line = text.lines().find_map(|line| line.strip_prefix("// jdk:")).unwrap();
        let mut recorded = line.split_whitespace().map(|it| it.parse::<u32>().unwrap());
        recorded.any(|it| it == release || (it < release && !text.contains("import sun.nio")))
    };
    files("tests/cases", "java").into_iter().filter(compiles).collect()
}

fn real_listing(release: u32, cases: &[PathBuf]) -> String {
    let quick = ["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"];
    let utf8 = ["-J-Dfile.encoding=UTF-8", "-J-Dstdout.encoding=UTF-8"];
    let run = |tool, arguments: &[&str], paths: &[PathBuf]| {
        let mut command = jdk_tool(release, tool);
        command.env("LC_ALL", "C.UTF-8").args(quick).args(utf8).args(arguments).args(paths);
        let ran = finish(&mut command);
        assert_eq!(ran.status, 0, "{tool}: {}", ran.stderr);
        ran.stdout
    };
    let folder = tempfile::tempdir().unwrap();
    run("javac", &["-encoding", "UTF-8", "-d", folder.path().to_str().unwrap()], cases);
    let entries = WalkDir::new(folder.path()).into_iter().map(|entry| entry.unwrap().into_path());
    run("javap", &["-c", "-p"], &entries.filter(|path| path.is_file()).collect::<Vec<_>>())
}

fn own_listing(release: u32, cases: &[PathBuf]) -> String {
    let list = |path: &PathBuf| match compile(&Lesson::open(path).unwrap(), release) {
        Ok(program) => ops::listing(&program),
        Err(errors) => panic!("{errors}"),
    };
    on_big_stack(|| cases.iter().map(list).collect())
}

fn agrees_with_javap(release: u32) {
    let cases = cases(release);
    let real = methods(&real_listing(release, &cases));
    let own = methods(&own_listing(release, &cases));
    let extra = own.keys().filter(|key| !real.contains_key(key));
    let different: Vec<_> =
        real.keys().filter(|key| real.get(key) != own.get(key)).chain(extra.clone()).collect();
    let total = real.len() + extra.count();
    let percent = 100.0 * (total - different.len()) as f64 / total as f64;
    println!("JDK {release}: {percent:.2}% of {total} methods in {} programs agree", cases.len());
    for (class, heading) in &different {
        println!("  differs: {class}{heading}");
    }
    assert!(percent >= REQUIRED_PERCENT);
}

#[test]
#[ignore = "needs JDK 8"]
fn agrees_with_javap_8() {
    agrees_with_javap(8);
}

#[test]
#[ignore = "needs JDK 25"]
fn agrees_with_javap_25() {
    agrees_with_javap(25);
}
