//! No input takes the host down: each of these gives a result or a clear refusal, within 2 GiB of
//! addresses and 2 MB of output.
#![cfg(unix)]

mod fuzz;

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use rayon::prelude::*;
use wait_timeout::ChildExt;

use crate::support::Ran;
use crate::support::binary;

const CAP_KIB: u64 = 2 << 20;
const MOST_OUTPUT: usize = 2_000_000;
/// Far more than a debug build on a busy machine needs. It only tells a hang from an answer.
const PATIENCE: Duration = Duration::from_secs(120);

/// Runs jmem in `folder` under the cap. It is an error to hang, crash or print too much.
fn capped(folder: &Path, arguments: &[&str], patience: Duration) -> Result<Ran, String> {
    let streams = ["stdout.txt", "stderr.txt"].map(|name| folder.join(name));
    let mut child = Command::new("sh")
        .args(["-c", &format!(r#"ulimit -v {CAP_KIB}; exec "$0" "$@""#)])
        .arg(binary())
        .args(arguments)
        .current_dir(folder)
        .stdin(Stdio::null())
        .stdout(File::create(&streams[0]).unwrap())
        .stderr(File::create(&streams[1]).unwrap())
        .spawn()
        .unwrap();
    let Some(status) = child.wait_timeout(patience).unwrap() else {
        child.kill().unwrap();
        child.wait().unwrap();
        return Err(format!("no answer in {patience:?}"));
    };
    let [stdout, stderr] =
        streams.map(|path| String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned());
    if let Some((_, panic)) = stderr.split_once("panicked at ") {
        return Err(format!("panicked at {}", panic.lines().take(2).collect::<Vec<_>>().join(" ")));
    }
    let status = status.code().ok_or_else(|| format!("{status}: {}", stderr.trim()))?;
    if stdout.len() + stderr.len() > MOST_OUTPUT {
        return Err("printed more than 2 MB".into());
    }
    Ok(Ran { status, stdout, stderr })
}

#[track_caller]
fn ends_in(folder: &Path, arguments: &[&str], status: i32, words: &str) {
    let ran = capped(folder, arguments, PATIENCE).unwrap_or_else(|why| panic!("{words}: {why}"));
    let said = ran.stderr + &ran.stdout;
    let start: String = said.chars().take(1500).collect();
    assert!(ran.status == status && said.contains(words), "{words}: {}\n{start}", ran.status);
}

/// Runs each spec, which must end with `status` and say its words.
fn all_end(specs: &[(impl AsRef<str> + Sync, &str)], options: &[&str], status: i32) {
    specs.par_iter().for_each(|(spec, words)| {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("Main.jmem"), spec.as_ref()).unwrap();
        ends_in(folder.path(), &[&["run", "Main.jmem"], options].concat(), status, words);
    });
}

#[test]
fn outsize_sources_are_refused() {
    let nested = |open: &str, middle: &str, close: &str, depth| {
        open.repeat(depth) + middle + &close.repeat(depth)
    };
    let aliases = (1..30).map(|level| {
        let previous = format!("*a{}", level - 1);
        format!("  a{level}: &a{level} [{}]\n", [previous.as_str(); 9].join(", "))
    });
    let aliases = format!("---\nparams:\n  a0: &a0 [1, 2]\n{}---\n", aliases.collect::<String>());
    let specs = [
        (format!("int x = {};", nested("(", "1", ")", 100_000)), "nested more than"),
        (nested("{", "", "}", 100_000), "nested more than"),
        (format!("boolean b = {}true;", "!".repeat(100_000)), "more than"),
        (format!("int a = 1, x = a{};", " + a".repeat(100_000)), "chain has more than"),
        (format!("{} x;", nested("java.util.List<", "String", ">", 5_000)), "nested more than"),
        (format!("{}int x = missing;", " ".repeat(200_000)), "missing"),
        (format!("int x = 0;\n{}", "x += 100_000;\n".repeat(20_000)), "too large"),
        ("// padding\n".repeat(400_000), "larger than"),
        (aliases, "Main.jmem"),
    ];
    all_end(&specs, &[], 2);
}

const ENDLESS: [(&str, &str); 13] = [
    (r#"while (true) {}"#, "budget"),
    (r#"for (long i = 0; ; i++) System.out.println("line " + i);"#, "budget"),
    (r#"while (true) { snapshot "again"; }"#, "maps"),
    (r#"while (true) { expect depth() == 1; }"#, "budget"),
    (r#"while (true) System.gc();"#, "budget"),
    (r#"Object[] kept = new Object[100_000]; while (true) { gc full; }"#, "budget"),
    (r#"while (true) new Thread(() -> {}).start();"#, "budget"),
    (r#"while (true) { thread parked { pause; } }"#, "threads"),
    (r#"while (true) Thread.sleep(1000);"#, "budget"),
    (r#"while (true) new Error("again").printStackTrace();"#, "budget"),
    (r#"class A {} while (true) loadCopy(A.class);"#, "budget"),
    (
        r#"String s = "ab".repeat(500_000); while (true) s.toUpperCase().replace("B", "c").split("c");"#,
        "budget",
    ),
    (
        r#"for (int i = 0; ; i++) String.format("%9.3f %s", i / 7.0, "x".matches("x|" + i));"#,
        "budget",
    ),
];

#[test]
fn endless_loops_stop() {
    all_end(&ENDLESS, &["--budget", "30m"], 2);
}

#[test]
#[ignore = "needs an optimised build"]
fn optimised_endless_loops_stop_at_the_default_budget() {
    all_end(&ENDLESS[..3], &[], 2);
}

const GREEDY: [(&str, &str); 4] = [
    (r#"String text = "x"; while (true) text += text;"#, "Java heap space"),
    (
        r#"class Link { Link next; } Link head = null; while (true) { Link link = new Link(); link.next = head; head = link; }"#,
        "Java heap space",
    ),
    (r#"void down() { down(); } down();"#, "StackOverflowError"),
    (
        r#"Object[] kept = new Object[64]; for (int i = 0; ; i++) kept[i] = new byte[1 << 30];"#,
        "Java heap space",
    ),
];

#[test]
fn lessons_that_exhaust_memory_finish() {
    all_end(&GREEDY[..3], &["-Xmx8m", "-Xss4m"], 0);
    all_end(&GREEDY[3..], &["-Xmx30g"], 0);
}

#[test]
#[ignore = "needs an optimised build"]
fn optimised_lessons_that_exhaust_memory_finish_at_full_size() {
    all_end(&GREEDY[..3], &["-Xss256m"], 0);
}

#[test]
#[ignore = "needs an optimised build"]
fn optimised_a_heap_that_outgrows_the_host_is_refused() {
    for spec in [GREEDY[0].0, GREEDY[1].0] {
        all_end(&[(spec, "real memory")], &["-Xmx30g"], 2);
    }
}

#[test]
fn a_source_outside_the_project_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let (secret, project) = (folder.path().join("Secret.java"), folder.path().join("project"));
    fs::write(&secret, "class Secret { public static void main(String[] args) {} }").unwrap();
    fs::create_dir(&project).unwrap();
    fs::write(project.join("jmem.yaml"), "").unwrap();
    std::os::unix::fs::symlink(&secret, project.join("Linked.java")).unwrap();
    for source in ["../Secret.java", secret.to_str().unwrap(), "Linked.java"] {
        fs::write(project.join("Main.jmem"), format!("---\nsource: {source}\n---\n")).unwrap();
        ends_in(&project, &["run", "Main.jmem"], 2, "outside");
    }
}

#[test]
fn a_loop_of_links_among_the_specs_ends() {
    let folder = tempfile::tempdir().unwrap();
    let specs = folder.path().join("specs");
    fs::create_dir(&specs).unwrap();
    for name in ["one.jmem", "two.jmem"] {
        fs::write(specs.join(name), "int x = 1;").unwrap();
    }
    std::os::unix::fs::symlink(&specs, specs.join("again")).unwrap();
    ends_in(folder.path(), &["test", "--update"], 0, "2 ");
}
