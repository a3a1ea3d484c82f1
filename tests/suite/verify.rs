//! `jmem verify`, through the binary.

use std::fs;

use crate::cli::project::Project;
use crate::support::{Ran, java_home, jdk_tool, jmem, jmem_on, repository};

fn verify(jdk: u32, spec: &str, more: &[&str]) -> Ran {
    let home = java_home(jdk);
    jmem_on("Main.jmem", spec, &[&["verify", "--java-home", home.to_str().unwrap()], more].concat())
}

#[test]
fn a_missing_jdk_is_named() {
    let ran = jmem_on("Main.jmem", "expect true;", &["verify", "--java-home", "nowhere"]);
    assert!(ran.status == 2 && ran.stderr.contains("JAVA_HOME"), "{ran:?}");
}

#[test]
fn the_help_says_that_the_spec_runs_as_real_code() {
    assert!(jmem(repository(), ["verify", "--help"]).stdout.contains("real code"));
}

#[test]
#[ignore = "needs JDK 7 and 25"]
fn every_directive_and_query_is_confirmed() {
    for jdk in [7, 25] {
        let ran = verify(jdk, include_str!("verify/everything.jmem"), &[]);
        assert!(
            ran.stdout.ends_with(" 0 contradicted, 0 not checkable\n"),
            "{}{}",
            ran.stdout,
            ran.stderr
        );
    }
}

#[test]
#[ignore = "needs JDK 25"]
fn a_real_difference_is_caught() {
    // A simulated program's file system is empty, while a real one can see its own output's file.
    let spec = "boolean there = new java.io.File(\"../stdout\").exists();\n\
                System.out.println(there);\nexpect !there;\nexpect size(new int[1]) == 24;";
    let ran = verify(25, spec, &[]);
    assert_eq!(ran.status, 1, "{ran:?}");
    insta::assert_snapshot!(ran.stdout);
}

#[test]
#[ignore = "needs JDK 25"]
fn what_cannot_be_checked_says_why_and_does_not_fail() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    for (name, spec) in [
        ("dump", "---\nflags: -Xlog:gc:file=../../../stray.log\n---\nexpect retained(args) == 16;"),
        ("old", "---\njdk: 6\n---\nexpect true;"),
        ("slow", "expect true;\nThread.sleep(60_000);\nexpect true;"),
        ("toy", "---\nheap: {eden: 128, survivor: 32, old: 256}\n---\nexpect true;"),
        ("wrong", "---\ncompiles: false\n---\nint a;\na++;"),
    ] {
        fs::write(at(name).with_extension("jmem"), spec).unwrap();
    }
    let home = java_home(25);
    let arguments = [
        "verify",
        ".",
        "--time-limit",
        "3",
        "--emit",
        "out",
        "--java-home",
        home.to_str().unwrap(),
    ];
    let ran = jmem(folder.path(), arguments);
    assert_eq!(ran.status, 0, "{ran:?}");
    insta::assert_snapshot!(ran.stdout);
    assert!(!fs::read_to_string(at("out/dump/command.txt")).unwrap().contains("stray"));
    assert!(
        fs::read_to_string(at("out/slow/Main.java"))
            .unwrap()
            .lines()
            .nth(1)
            .unwrap()
            .contains("sleep")
    );
}

#[test]
#[ignore = "needs JDK 8 and 25"]
fn no_spec_is_contradicted() {
    for jdk in [8, 25] {
        let ran = jmem(repository(), ["verify", "--java-home", java_home(jdk).to_str().unwrap()]);
        assert_eq!(ran.status, 0, "{}{}", ran.stdout, ran.stderr);
        assert!(!ran.stdout.contains("javac refuses"), "{}", ran.stdout);
    }
}

#[test]
#[ignore = "needs JDK 8"]
fn the_helpers_pass_javacs_lint() {
    let classes = tempfile::tempdir().unwrap();
    let mut javac = jdk_tool(8, "javac");
    javac.args(["-Xlint:all", "-Werror", "-XDignore.symbol.file", "-d"]).arg(classes.path());
    let ran = crate::support::finish(javac.args(crate::support::files("src/verify/java", "java")));
    assert_eq!(ran.status, 0, "{}", ran.stderr);
}

#[test]
#[ignore = "needs JDK 25"]
fn edits_to_emitted_java_are_kept() {
    let project = Project::with(&[("a.jmem", "expect true;")]);
    let line = format!("verify a.jmem --emit out --java-home {}", java_home(25).display());
    project.run(0, &line);
    let edited = format!("// mine\n{}", project.read("out/a/Main.java"));
    project.write("out/a/Main.java", &edited);
    project.run(0, &line);
    assert_eq!(project.read("out/a/Main.java.1.bak"), edited);
}

#[test]
#[ignore = "needs JDK 25"]
fn no_text_is_contradicted_for_its_characters_or_its_length() {
    let spec = r#"ask "Lines?" "a\n\tb";
                  ask "Beyond 16 bits?" "é😀";
                  expect throws Error "a\nb" { throw new Error("a\nb"); }
                  ask "Long?" "x".repeat(5000);
                  expect throws Error "end" { throw new Error("x".repeat(500) + "end"); }"#;
    let ran = verify(25, spec, &[]);
    assert!(ran.stdout.ends_with(" 6 confirmed, 0 contradicted, 2 not checkable\n"), "{ran:?}");
}
