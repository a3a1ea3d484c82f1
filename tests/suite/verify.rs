//! `jmem verify`, through the binary.

use std::fs;

use crate::cli::project::Project;
use crate::support::{Ran, finish, java_home, jdk_tool, jmem, jmem_on, repository};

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
        (
            "dump",
            "---\nflags: -Xlog:gc:file=../../../stray.log\n---\nvar a = new int[0]; expect retained(a) == 16;",
        ),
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

/// Verifies the specs in one go, and gives the exit status and each one's findings by its name.
fn findings(jdk: u32, specs: &[(&str, &str)]) -> (i32, impl Fn(&str) -> String + use<>) {
    let project = Project::with(&[]);
    specs.iter().for_each(|(name, spec)| project.write(&format!("specs/{name}.jmem"), spec));
    let ran = finish(project.command("verify --java-home").arg(java_home(jdk)));
    let of = move |name: &str| {
        let (_, rest) = ran.stdout.split_once(&format!("specs/{name}.jmem\n")).expect(&ran.stderr);
        let lines = rest.lines().take_while(|line| line.starts_with(' '));
        Vec::from_iter(lines.flat_map(str::split_whitespace)).join(" ")
    };
    (ran.status, of)
}

#[track_caller]
fn assert_has(findings: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(findings.contains(part), "{part:?} isn't in: {findings}"));
}

/// True on a real JVM, which can see its own output's file, and false in jmem.
const REAL: &str = "new java.io.File(\"../stdout\").exists()";

#[test]
#[ignore = "needs JDK 25"]
fn an_excuse_covers_only_what_it_can_affect() {
    let differs = format!("expect !{REAL};\nSystem.out.println({REAL});");
    let overflow = "static int depth; static void f() { depth++; f(); }\n\
                    try { f(); } catch (StackOverflowError e) { System.out.println(depth); }";
    let threads = "Thread t = new Thread(() -> System.out.println(1)); t.start(); t.join();";
    let causes = [
        ("clock", "System.out.println(System.nanoTime());", "the clock"),
        ("date", "System.out.println(new Date().getTime());", "the clock"),
        ("luck", "System.out.println(Math.random());", "random numbers"),
        ("hash", "System.out.println(new Object().hashCode() / 7);", "identity hashes"),
        ("free", "System.out.println(Runtime.getRuntime().freeMemory());", "own objects"),
        (
            "bare",
            "---\nstartup: none\n---\nSystem.out.println(Runtime.getRuntime().freeMemory());",
            "startup: none",
        ),
        ("overflow", overflow, "stack overflow"),
        ("threads", threads, ""),
    ];
    let both = causes.map(|(name, spec, _)| (format!("{name}-and"), format!("{spec}\n{differs}")));
    let mut specs = Vec::from_iter(causes.map(|(name, spec, _)| (name, spec)));
    specs.extend(both.iter().map(|(name, spec)| (&**name, &**spec)));
    let (status, of) = findings(25, &specs);
    for (name, _, why) in causes {
        let alone = of(name);
        assert!(!alone.contains("contradicted"), "{name}: {alone}");
        assert!(alone.contains(why) || alone.contains("confirmed output"), "{name}: {alone}");
        let wrong = "contradicted output on line 2 jmem prints \"false\"";
        assert_has(&of(&format!("{name}-and")), &["contradicted line", wrong]);
    }
    assert_eq!(status, 1);
}

#[test]
#[ignore = "needs JDK 8"]
fn a_method_that_is_named_like_a_query_has_no_excuse() {
    let spec = format!(
        "---\njdk: 8\nflags: -XX:+UseConcMarkSweepGC\n---\n\
         expect new StringBuilder({REAL} ? 1 : 2).capacity() == 2;"
    );
    let (status, of) = findings(8, &[("named", &spec)]);
    assert_has(&of("named"), &["contradicted line 5"]);
    assert_eq!(status, 1);
}

#[test]
#[ignore = "needs JDK 25"]
fn every_answer_and_every_forbidden_place_is_compared() {
    let (_, of) = findings(
        25,
        &[
            ("loop", &format!("for (int i = 0; i < 3; i++) ask \"q\" i == 2 && {REAL};")),
            ("count", &format!("for (int i = {REAL} ? 0 : 1; i < 3; i++) ask \"q\" 1;")),
            ("same", "for (int i = 0; i < 200; i++) ask \"q\" i;"),
            ("place", &format!("if ({REAL}) expect false;\nif (args == null) expect false;")),
            ("block", "thread w { int[] a = null; a[0] = 1; }\nexpect true;"),
        ],
    );
    assert_has(
        &of("loop"),
        &["contradicted", "answer 3 of 3, jmem answers false and the JVM true"],
    );
    assert_has(&of("count"), &["contradicted", "2 times and the JVM 3"]);
    assert_has(&of("place"), &["contradicted line 1", "the JVM gets here", "confirmed line 2"]);
    for name in ["same", "block"] {
        assert!(
            !of(name).contains("contradicted") && !of(name).contains("not check"),
            "{}",
            of(name)
        );
    }
}

#[test]
#[ignore = "needs JDK 8"]
fn a_failing_spec_fails_on_any_jdk_and_checking_nothing_is_no_success() {
    let toy = "---\nheap: {eden: 128, survivor: 32, old: 256}\n---\n";
    for (status, spec, said) in [
        (1, "int x = 1;\nexpect x == 2;", "expectation failed on JDK 25"),
        (1, &format!("{toy}System.exit(0); expect true;"), "never reached"),
        (2, &format!("{toy}expect true;"), "nothing could be checked on JDK 8"),
    ] {
        assert_eq!(verify(8, spec, &[]).says(&[said]).status, status, "{spec}");
    }
}

#[test]
#[ignore = "needs JDK 21 and 25"]
fn full_collections_near_exhaustion_are_judged_alike_on_each_release() {
    let spec = "---\njdk: [21, 25]\nflags: -Xms10m -Xmx10m\n---\nList<long[]> kept = new LinkedList<>();\n\
                expect throws OutOfMemoryError { try { while (true) kept.add(new long[8]); } finally { kept = null; } }";
    for jdk in [21, 25] {
        let ran = verify(jdk, spec, &[]);
        assert_eq!(ran.status, 0, "{ran:?}");
    }
}

#[test]
#[cfg(unix)]
#[ignore = "needs JDK 25"]
fn a_jvm_that_does_not_start_is_quoted() {
    // Its `java` is the real one with a flag that no JVM has, for all but the compiler's runs.
    let (project, bin) = (Project::with(&[("a.jmem", "expect true;")]), java_home(25).join("bin"));
    let java = format!(
        "#!/bin/sh\ncase \"$*\" in *jmem.Compile*) ;; *) set -- -XX:+NoSuchFlag \"$@\" ;; esac\nexec {} \"$@\"",
        bin.join("java").display()
    );
    project.write("jdk/bin/java", java);
    let runnable = std::os::unix::fs::PermissionsExt::from_mode(0o755);
    fs::set_permissions(project.path("jdk/bin/java"), runnable).unwrap();
    std::os::unix::fs::symlink(bin.join("javac"), project.path("jdk/bin/javac")).unwrap();
    project.run(1, "verify a.jmem --java-home jdk").says(&["Unrecognized VM option 'NoSuchFlag'"]);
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
    let ran = finish(javac.args(crate::support::files("src/verify/java", "java")));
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

#[test]
#[ignore = "needs JDK 17"]
fn the_garbage_that_forces_a_minor_collection_is_not_held_against_jmem() {
    let spec = "---\njdk: 17\nflags: -Xms20m -Xmx20m -Xmn10m\n---\n\
                byte[] a = new byte[5 << 20], b = new byte[4 << 20];\nint[] small = new int[1];\n\
                gc minor;\nexpect area(small) == survivor;\nexpect size(small) == 24;";
    let ran = verify(17, spec, &[]);
    assert_eq!(ran.says(&["has to fill Eden", "confirmed      line 9"]).status, 0);
}

#[test]
#[ignore = "needs JDK 8 and 17"]
fn each_jvm_of_a_spec_is_verified_under_its_own_collector() {
    let spec = "---\njvm: [textbook, stock]\nflags: -Xms20m -Xmx20m -Xmn10m\n---\n\
                byte[] a = new byte[2 << 20], b = new byte[2 << 20], c = new byte[1 << 20];\n\
                byte[] d = new byte[4 << 20];\nask \"Where?\" area(d);\n\
                String s = new String(new char[] {'1', '1'});\n\
                System.out.println(s.intern() == s);\n\
                System.out.println(Runtime.getRuntime().maxMemory());";
    for jdk in [8, 17] {
        verify(jdk, spec, &[]).says(&[
            "textbook: line 7",
            "stock: line 7",
            " 0 contradicted, 0 not",
        ]);
    }
}
