//! The collector's log in each format, for a program that has every kind of pause.

use std::fs;
use std::path::Path;

use fancy_regex::Regex;

use super::REFERENCE_FLAGS;
use crate::support::{JDKS, command, finish, jdk_tool};

const PROGRAM: &str = "
public class Pauses {
    static void litter(int mib) { byte[] unused = new byte[mib << 20]; }

    public static void main(String[] args) {
        litter(9);
        litter(9);
        System.gc();
        litter(22);
        byte[] fits = new byte[4 << 20], stuck = new byte[7 << 20];
        litter(6);
        byte[] more = new byte[9 << 20];
        litter(6);
        litter(6);
        try { litter(40); } catch (OutOfMemoryError error) { System.out.println(\"full\"); }
    }
}";
const HEAP: [&str; 3] = ["-Xms50m", "-Xmx50m", "-Xmn20m"];

pub fn folder_with(program: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("Pauses.java"), program).unwrap();
    folder
}

fn log(folder: &Path, jdk: u32, flags: &str) -> String {
    log_of_pauses(folder, jdk, &format!("--jvm=textbook {} {flags}", HEAP.join(" ")))
}

pub fn log_of_pauses(folder: &Path, jdk: u32, flags: &str) -> String {
    let mut jmem = command(folder);
    jmem.args(["java", "--jdk", &jdk.to_string()]).args(flags.split(' '));
    let ran = finish(jmem.arg("Pauses.java"));
    assert_eq!(ran.status, 0, "{}", ran.stderr);
    ran.stdout
}

/// The log with each number as `0`, and without the padding of numbers and columns.
pub fn form(log: &str) -> String {
    let numbers = Regex::new(r"0x[0-9a-f]+|\d+").unwrap().replace_all(log, "0");
    Regex::new(r" +(?= 0|\])").unwrap().replace_all(&numbers, "").into_owned()
}

#[test]
fn formats() {
    let folder = folder_with(PROGRAM);
    let runs = [
        (6, "-XX:+PrintGCDetails"),
        (7, "-verbose:gc"),
        (8, "-XX:+PrintGCDetails -XX:+PrintTenuringDistribution"),
        (8, "-XX:+PrintGCDetails -XX:+UseConcMarkSweepGC"),
        (11, "-Xlog:gc,gc+heap:stdout:none"),
        (11, "-Xlog:gc:stdout:none -XX:+UseConcMarkSweepGC"),
        (25, "-Xlog:gc,gc+heap,gc+exit,gc+age=trace:stdout:level,tags"),
        (7, "-verbose:gc -XX:+UseParallelGC -XX:-UseAdaptiveSizePolicy"),
        (8, "-XX:+PrintGCDetails -XX:+UseParallelGC -XX:-UseAdaptiveSizePolicy"),
        (17, "-Xlog:gc,gc+heap:stdout:none -XX:+UseParallelGC -XX:-UseAdaptiveSizePolicy"),
    ];
    // Times, Metaspace and the last bytes of a space are estimates, which may be tuned without changing a format.
    let estimates =
        Regex::new(r"\d+\.\d+|[0-9a-f]{4}(?=, 0x)|(?<=Metaspace: |Perm : )\d+K->\d+K").unwrap();
    let logs = runs.map(|(jdk, flags)| {
        let log = log(folder.path(), jdk, flags);
        format!("== JDK {jdk} {flags}\n{}", estimates.replace_all(&log, "_"))
    });
    insta::assert_snapshot!(logs.join("\n"));
}

/// Log analysers split the version at its `_`.
#[test]
fn a_log_file_names_an_update_of_its_release() {
    let folder = folder_with(PROGRAM);
    for jdk in [6, 7, 8] {
        log(folder.path(), jdk, "-Xloggc:gc.log");
        let file = fs::read_to_string(folder.path().join("gc.log")).unwrap();
        let version = Regex::new(&format!(r"^OpenJDK .* JRE \(1\.{jdk}\.0_\d+-b\d+\)")).unwrap();
        assert!(version.is_match(&file).unwrap(), "{file}");
    }
}

/// Log analysers take that line for the end of a phase.
#[test]
fn each_phase_of_a_sweep_ends_with_its_processor_time() {
    let log = log(folder_with(PROGRAM).path(), 11, "-Xlog:gc*:stdout:tags -XX:+UseConcMarkSweepGC");
    let lines: Vec<&str> = log.lines().collect();
    for phase in ["Pause Initial Mark", "Concurrent Mark", "Pause Remark", "Concurrent Sweep"] {
        let end = lines.iter().position(|line| line.contains(phase) && line.ends_with("ms"));
        assert!(lines[end.expect(phase) + 1].starts_with("[gc,cpu"), "{phase}:\n{log}");
    }
}

#[test]
fn class_loading_is_listed() {
    let folder = folder_with(PROGRAM);
    assert!(
        log(folder.path(), 8, "-XX:+TraceClassLoading").contains("[Loaded Pauses from file:./]\n")
    );
    assert!(
        log(folder.path(), 17, "-verbose:class")
            .contains("[info][class,load] Pauses source: file:./\n")
    );
}

#[test]
#[ignore = "needs JDKs"]
fn serials_logs_have_the_form_of_real_ones() {
    assert_real_forms("-XX:+UseSerialGC");
}

#[test]
#[ignore = "needs JDKs"]
fn parallels_logs_have_the_form_of_real_ones() {
    assert_real_forms("-XX:+UseParallelGC -XX:ParallelGCThreads=1 -XX:-UseAdaptiveSizePolicy");
}

fn assert_real_forms(collector: &str) {
    let folder = folder_with(PROGRAM);
    let legacy = [
        "-verbose:gc",
        "-verbose:gc -XX:+PrintTenuringDistribution -XX:+PrintHeapAtGC",
        "-XX:+PrintGCDetails -XX:+PrintTenuringDistribution -XX:+PrintGCTimeStamps -XX:+PrintGCDateStamps",
    ];
    let unified = ["-verbose:gc", "-Xlog:gc*,gc+age=trace,gc+init=off:stdout:time,level,tags"];
    for jdk in JDKS {
        assert_eq!(
            finish(jdk_tool(jdk, "javac").current_dir(&folder).arg("Pauses.java")).status,
            0
        );
        for flags in if jdk <= 8 { &legacy[..] } else { &unified[..] } {
            let flags = &format!("{collector} {flags}");
            let mut java = jdk_tool(jdk, "java");
            java.current_dir(&folder).args(REFERENCE_FLAGS).args(HEAP).args(flags.split(' '));
            let [real, own] = [finish(java.arg("Pauses")).stdout, log(folder.path(), jdk, flags)]
                .map(|log| form(&log));
            // Where the host mapped the class data is left out.
            let wanted =
                real.lines().filter(|line| !line.contains("gc,metaspace") || line.contains("GC("));
            for (wanted, got) in wanted.chain(["the end"]).zip(own.lines().chain(["the end"])) {
                assert_eq!(wanted, got, "JDK {jdk} {flags}");
            }
        }
    }
}
