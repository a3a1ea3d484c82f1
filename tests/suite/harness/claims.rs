//! A green run means that every claim was checked.

use super::recorded;
use crate::cli::project::Project;
use crate::support::{jmem_on, passes};

const DIES: &str = "int[] a = null; a[0] = 1;";
const ON_8: &str = r#"System.getProperty("java.version").startsWith("1.8")"#;

#[track_caller]
fn fails(spec: &str, parts: &[&str]) {
    let ran = jmem_on("Main.jmem", spec, &["run", "--budget", "1m"]);
    assert_eq!(ran.says(parts).status, 1, "{spec}");
}

#[test]
fn a_claim_that_is_never_reached_fails_and_says_why() {
    let pool = "ExecutorService e = Executors.newFixedThreadPool(1);\n\
                e.submit(() -> { Object o = null; o.hashCode(); CLAIM });\ne.shutdown();";
    let daemon = "Thread t = new Thread(() -> { LockSupport.park(); CLAIM });\n\
                  t.setDaemon(true); t.start(); Thread.sleep(1);";
    for (spec, why) in [
        (&*format!("thread w {{ {DIES} CLAIM }}\nexpect true;"), "thread w threw java.lang.Null"),
        (&format!("{DIES} CLAIM"), "thread main threw"),
        (&format!("try {{ {DIES} CLAIM }} catch (Exception e) {{}}"), "thread main threw"),
        (&format!("thread w {{ try {{ {DIES} CLAIM }} finally {{ int x = 1; }} }}"), "w threw"),
        (&format!("expect throws Exception {{ {DIES} CLAIM }}"), "thread main threw"),
        (pool, "thread pool-1-thread-1 threw"),
        ("thread w { pause; CLAIM }", "thread w is paused"),
        ("System.exit(3); CLAIM", "the program exits"),
        ("Object o = new Object(); synchronized (o) { o.wait(); } CLAIM", "deadlock"),
        (&format!("import java.util.concurrent.locks.*;\n{daemon}"), "daemon thread"),
        ("---\nends: false\n---\nint i = 0; while (i == 0) {} CLAIM", "budget runs out"),
        ("int n = 0; for (int i = 0; i < n; i++) { CLAIM }", "branch or loop"),
        (
            &format!("try {{ {DIES} }} catch (Exception e) {{}} if (args == null) {{ CLAIM }}"),
            "branch",
        ),
        ("static void f() { CLAIM }\nint a;", "never runs"),
        ("Runnable r = () -> { CLAIM };", "never runs"),
        ("if (false) { CLAIM }", "constant condition"),
    ] {
        for claim in ["expect 1 == 2;", "ask \"lost\" 1;", "expect throws Error { int z; }"] {
            fails(&spec.replace("CLAIM", claim), &["never reached", why]);
        }
    }
}

#[test]
fn an_expect_throws_has_to_finish() {
    let endless = "expect throws OutOfMemoryError { while (true) { int x = 1; } }";
    fails(&format!("---\nends: false\n---\n{endless}"), &["never finishes", "budget"]);
    fails("expect throws Error { System.exit(0); }", &["never finishes", "exits"]);
    let second_time = "for (int i = 0; i < 2; i++)\n\
                       expect throws Error { if (i == 0) throw new Error(); System.exit(0); }";
    fails(second_time, &["never finishes"]);
    let on_one_release = format!("expect throws Error {{ if ({ON_8}) throw new Error(); pause; }}");
    fails(&format!("---\njdk: [8, 11]\n---\n{on_one_release}"), &["never finishes", "paused"]);

    let looping = "---\nends: false\n---\n\
                   while (true) expect throws Error { for (int i = 0; i < 999; i++) {} throw new Error(); }";
    assert_eq!(jmem_on("Main.jmem", looping, &["run", "--budget", "1m"]).status, 0);
}

#[test]
fn expect_false_marks_a_place_that_must_not_be_reached() {
    passes(&format!("try {{ {DIES} expect false; }} catch (Exception e) {{}}"));
    passes(&format!("{DIES} expect false;"));
    fails("expect false;", &["this place must not be reached"]);
}

#[test]
fn one_of_a_specs_runs_is_enough() {
    let by_release =
        &format!("---\njdk: [7, 8]\n---\nif ({ON_8}) {{ expect true; }} else {{ ask \"q\" 1; }}");
    let by_value = "---\nparams: {n: [1, 2, 3]}\n---\nif (n == 3) { expect n > 2; }";
    let project = recorded(&[("specs/a.jmem", by_release), ("specs/b.jmem", by_value)]);
    for line in ["run specs/a.jmem", "run specs/a.jmem --jdk 8", "run specs/b.jmem"] {
        project.run(0, line);
    }
    project.write("specs/b.jmem", format!("{by_value}\nexpect n != 3;"));
    project.run(1, "test --ci").says(&["specs/b.jmem:4", "never reached"]);
}

#[test]
fn an_unreached_claim_is_never_recorded_or_printed() {
    let spec = format!("thread w {{ {DIES} ask \"lost\" 1; }}\nask \"kept\" 2;");
    let project = Project::with(&[("specs/a.jmem", &spec)]);
    project.run(1, "test --update").says(&["this `ask` is never reached"]);
    project.run(1, "exercise specs/a.jmem -o out").says(&["specs/a.jmem:1:"]);
    assert_eq!([project.list("snapshots"), project.list("out")], [[""; 0]; 2]);
}

#[test]
fn a_gap_in_jmem_is_no_compile_error() {
    let deep = format!("int a = {}1{};", "(".repeat(300), ")".repeat(300));
    for code in
        ["Object o = new javax.swing.JFrame();", "String.class.getProtectionDomain();", &deep]
    {
        let project = Project::with(&[(
            "specs/a.jmem",
            &format!("---\njdk: 8\ncompiles: false\n---\n{code}"),
        )]);
        for line in ["test --update", "check specs", "run specs/a.jmem", "exercise specs -o out"] {
            project.run(1, line).says(&["only jmem refuses it"]);
        }
    }
    // Whether jmem has streams or not, this is good Java.
    let streams = "List<Integer> l = new ArrayList<>();\nlong n = l.stream().count();";
    fails(&format!("---\ncompiles: false\n---\n{streams}"), &["is about a compile error, but"]);
}

#[test]
fn a_spec_that_does_not_compile_can_claim_nothing() {
    for code in ["int a = \"x\"; expect 1 == 2;", "int a; ask \"q\" misspelt;"] {
        fails(&format!("---\ncompiles: false\n---\n{code}"), &["never reached", "never runs"]);
    }
}

#[test]
fn looking_renumbers_no_class() {
    let spec = "expect new Object(){} != null;\n\
                System.out.println(new Object(){}.getClass().getName());";
    assert!(passes(spec).contains("| Main$1\n"));
}

#[test]
fn an_edit_that_flips_a_later_variants_key_fails() {
    let spec =
        "---\nparams: {n: [1, 2, 3, 4], k: [10, 20]}\n---\nexpect n != 4;\nask \"Big?\" n > 2;";
    let project = recorded(&[("specs/a.jmem", spec)]);
    let snapshot = project.read("snapshots/a.snap");
    for part in [
        "== answers for all 7 other sets of values ==",
        "n = 3, k = 20\n  Big?  → true",
        "n = 4, k = 10\n  ruled out by `expect n != 4`",
    ] {
        assert!(snapshot.contains(part), "{snapshot}");
    }
    project.write("specs/a.jmem", spec.replace("n > 2", "n > 1"));
    project.run(1, "test --ci").says(&["Big?"]);
}

#[test]
fn each_value_is_tried_among_too_many_combinations() {
    let params = "params: {a: 1..120, b: 1..7, c: [true, false]}";
    let project = recorded(&[("specs/a.jmem", &format!("---\n{params}\n---\nask \"q\" a;"))]);
    let snapshot = project.read("snapshots/a.snap");
    assert!(snapshot.contains("119 of the 1679 other sets of values"));
    assert!((2..=120).all(|a| snapshot.contains(&format!("a = {a},"))));
    assert!((1..=7).all(|b| snapshot.contains(&format!("b = {b},"))));
}

#[test]
fn a_spec_without_a_question_keeps_its_snapshot_but_is_run_with_each_value() {
    let spec = "---\nparams: {n: [1]}\n---\nbyte b = n;";
    let project = recorded(&[("specs/a.jmem", spec)]);
    project.write("specs/a.jmem", spec.replace("[1]", "[1, 2]"));
    project.run(0, "test --ci");
    project.write("specs/a.jmem", spec.replace("[1]", "[1, 200]"));
    project.run(2, "test --ci").says(&["that is with n = 200"]);
}
