//! What maps, queries and explanations say.

use jmem::report::map::SpaceRow;
use jmem::report::{Event, Moment};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::{jmem_on, passes, report_of};

#[track_caller]
fn shows(spec: &str, wanted: &[&str]) {
    let report = passes(spec);
    for text in wanted {
        assert!(report.contains(text), "no {text:?} in\n{report}");
    }
}

#[track_caller]
fn fails(spec: &str, status: i32, wanted: &[&str]) {
    let ran = jmem_on("Main.jmem", spec, &["run"]);
    assert_eq!(ran.status, status, "{}", ran.stderr);
    for text in wanted {
        assert!(ran.stderr.contains(text), "no {text:?} in\n{}", ran.stderr);
    }
}

fn moments(spec: &str) -> Vec<Moment> {
    report_of(spec).maps().map(|map| map.moment.clone()).collect()
}

#[test]
fn a_run_with_no_snapshot_is_mapped_where_a_lesson_would_look() {
    assert_eq!(moments("int x = 1;"), [Moment::MainReturns]);
    assert_eq!(
        moments("Thread.sleep(60_000); Thread.sleep(60_000);"),
        [Moment::LongSleep, Moment::MainReturns]
    );
    assert_eq!(moments("System.in.read();"), [Moment::ReadsInput, Moment::MainReturns]);
    assert_eq!(moments("System.exit(3);"), [Moment::Exit]);
    assert_eq!(moments("pause;"), [Moment::Exit]);
    assert_eq!(
        moments(r#"Thread.sleep(60_000); snapshot "a";"#),
        [Moment::Snapshot { label: "a".into() }]
    );
}

#[test]
fn an_uncaught_error_is_mapped_once_before_unwinding() {
    let spec = "void f(int n) { try { n /= n; } finally { n = 7; } }\nf(0);";
    assert_eq!(moments(spec), [Moment::Throw { class: "ArithmeticException".into() }]);
    shows(
        spec,
        &["thread main ends with java.lang.ArithmeticException: / by zero", "slot 0  n = 0"],
    );
}

#[test]
fn values_are_spelled_as_in_java() {
    shows(
        r#"boolean b = true; char c = '\n'; long l = -1; double d = 1e10; float f = 0.1f; byte y = -2; String s = "a\"\u001b";"#,
        &[
            "b = true",
            r"c = '\n'",
            "slots 3-4  l = -1",
            "d = 1.0E10",
            "f = 0.1",
            "y = -2",
            r#""a\"\u001b""#,
        ],
    );
}

#[test]
fn crowds_and_deep_stacks_fold() {
    let report = passes(
        r#"class Node { Node next; }
        void dive(int n, Node head) { if (n > 0) dive(n - 1, head); else snapshot "deep"; }
        Node head = null;
        for (int i = 0; i < 20_000; i++) { Node node = new Node(); node.next = head; head = node; }
        dive(2000, head);"#,
    );
    assert!(
        report.contains("19,996 more Node") && report.contains("1,997 more frames of Main.dive"),
        "{report}"
    );
    assert!(report.lines().count() < 60, "{report}");
}

#[test]
fn each_kind_of_reach_is_marked() {
    shows(
        "class S {} class W {} class G {} class F { protected void finalize() { System.out.println(); } }
        Object soft = new SoftReference<>(new S()), weak = new WeakReference<>(new W());
        new G(); new F();",
        &["S#1  16 B  softly reachable", "W#1  16 B  weakly reachable", "G#1  16 B  garbage", "F#1  16 B  awaits finalize"],
    );
}

#[test]
fn a_failed_comparison_shows_both_objects_and_their_lines() {
    fails(
        "String a = new String(\"x\");\nString b = new String(\"x\");\nexpect a == b;",
        1,
        &["`a` is String#1 \"x\", made at line 1", "`b` is String#2 \"x\", made at line 2"],
    );
    fails("Object o = new Object(); expect area(o) == old;", 1, &["`area(o)` is eden"]);
    fails("expect throws Error { int x = 1; }", 1, &["nothing was thrown"]);
    fails(
        "int z = 0; expect throws Error { z /= z; }",
        1,
        &["threw java.lang.ArithmeticException"],
    );
}

#[test]
fn a_spec_does_not_pass_by_dying_early() {
    fails("int z = 0; z /= z; expect z == 0;", 1, &["never reached: before it, thread main threw"]);
    fails("int z = 0; z /= z; expect throws Error { z++; }", 1, &["never reached"]);
    fails("int z = 0; if (z > 0) { expect z == 1; }", 1, &["never reached: no run takes"]);
    assert!(!passes("expect throws Error { throw new Error(); }").contains("never reached"));
}

#[test]
fn the_java_command_gives_all_of_a_long_output() {
    let spec =
        "String line = \"x\".repeat(999); for (int i = 0; i < 3000; i++) System.out.println(line);";
    assert_eq!(jmem_on("Main.jmem", spec, &["java"]).stdout.len(), 3_000_000);
}

#[test]
fn a_comment_inside_an_expectation_changes_nothing() {
    shows(
        "int x = 1;\nexpect x == // one\n  1 && \"a  //b\".length()>=/**/2;",
        &["holds: x == 1 && \"a  //b\".length()>= 2\n"],
    );
}

#[test]
fn a_query_about_nothing_says_so() {
    fails("Object o = null; expect area(o) == collected;", 1, &["area() of null"]);
    fails(
        "Object o = new Object(); track t = o; o = null; gc full; expect t == null && size(o) == 16;",
        1,
        &["size() of null"],
    );
    fails("Object o = null; track t = o;", 2, &["no object to track"]);
    fails("track t = new Object();", 2, &["made by the directive"]);
}

#[test]
fn running_out_names_the_area_the_filler_and_the_path() {
    shows(
        "---\nflags: -Xmx10m\n---
        class Cache { static List<long[]> pages = new ArrayList<>(); }
        while (true) Cache.pages.add(new long[50_000]);",
        &[
            "the heap has no room for 390.6 KiB more",
            "× long[]",
            "kept alive by static Cache.pages -> ArrayList#1.elementData -> Object[]#",
        ],
    );
}

#[test]
fn an_endless_loop_shows_what_grows_and_not_what_only_is_large() {
    let spec = "---\nends: false\n---
        class Leak {} class Fixed {}
        Object[] fixed = new Object[2000];
        for (int i = 0; i < fixed.length; i++) fixed[i] = new Fixed();
        LinkedList<Leak> leaks = new LinkedList<>();
        while (true) leaks.add(new Leak());";
    let ran = jmem_on("Main.jmem", spec, &["run", "--budget", "2m"]);
    let growing: Vec<&str> =
        ran.stdout.lines().filter(|line| line.contains("still growing")).collect();
    assert_eq!(ran.status, 0, "{}", ran.stderr);
    assert!(
        growing.iter().any(|it| it.contains("× Leak"))
            && !growing.iter().any(|it| it.contains("Fixed")),
        "{growing:?}"
    );
}

#[test]
fn several_releases_end_with_what_differs() {
    let spec = r#"String s = new String("q") + "z"; System.out.println(s.intern() == s);"#;
    let ran = jmem_on("Main.jmem", spec, &["run", "--jdk", "6,7,8"]);
    assert!(
        ran.stdout.contains("output line 1\n  JDK 6     false\n  JDK 7, 8  true\n"),
        "{}",
        ran.stdout
    );
}

#[test]
fn json_has_the_map_as_data() {
    let ran = jmem_on("Main.jmem", "int[] a = {7};", &["run", "--format", "json"]);
    let document: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap();
    let events = document["runs"][0]["events"].as_array().unwrap();
    let map = events.iter().find(|event| event["event"] == "map").unwrap();
    assert_eq!(document["format"], 1);
    assert_eq!(map["threads"][0]["frames"][0]["slots"][0]["value"]["name"], "int[]#1");
    assert_eq!(map["heap"][0]["rows"][1]["size"], 24);
}

/// Statements that allocate, link, drop and collect.
fn statements() -> impl Strategy<Value = Vec<String>> {
    let statement = (0..7, 0..4, 0..4, 1..400).prop_map(|(kind, a, b, size)| match kind {
        0 => format!("v[{a}] = new Object[] {{v[{b}], new byte[{size}]}};"),
        1 => format!("v[{a}] = (\"s\" + v.length * {size}).intern();"),
        2 => format!("for (int i = 0; i < {size} % 20; i++) v[{a}] = new Object[] {{v[{a}]}};"),
        3 => format!("v[{a}] = new WeakReference<>(v[{b}]);"),
        4 => format!("v[{a}] = null;"),
        5 => "gc minor;".to_owned(),
        _ => "gc full;".to_owned(),
    });
    prop::collection::vec(statement, 1..30)
}

const HEAD: &str = "---\njdk: 8\nheap: {eden: 2048, survivor: 512, old: 65536}\n---\nObject[] v = new Object[4];\n";

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_rows_of_a_space_add_up_to_its_use(statements in statements()) {
        let report = report_of(&format!("{HEAD}{}", statements.join(" snapshot \"s\";\n")));
        for space in report.maps().flat_map(|map| &map.heap) {
            let sizes = space.rows.iter().map(|row| match row {
                SpaceRow::Object(object) => object.size,
                SpaceRow::Crowd(crowd) => crowd.size,
                SpaceRow::Jvm { size } | SpaceRow::DeadWood { size } | SpaceRow::Buffers { size, .. } | SpaceRow::Filler { size } => *size,
                SpaceRow::Holes { .. } => 0,
            });
            prop_assert_eq!(sizes.sum::<u64>(), space.used);
        }
    }

    #[test]
    fn looking_changes_nothing(statements in statements()) {
        let look = r#" snapshot "s"; expect new HashMap<>(Map.of(1, "s4" + retained(v))).toString().intern() != null; ask "q" area(v);
        "#;
        let outcome = |between: &str| {
            let mut report = report_of(&format!("{HEAD}{} snapshot \"end\";", statements.join(between)));
            assert_eq!(report.failed_expectations().count(), 0);
            let last_map = report.events.iter().rfind(|event| matches!(event, Event::Map(_))).cloned();
            report.events.retain(|event| matches!(event, Event::Collection(_)));
            report.events.extend(last_map);
            jmem::render::json::reports(&[report])
        };
        prop_assert_eq!(outcome("\n"), outcome(look));
    }
}

#[test]
fn a_dead_stack_trace_shows_its_size_and_none_of_its_numbers() {
    let report = passes("new Error(); int[] own = {7};");
    let arrays: Vec<_> =
        report.lines().map(str::trim).filter(|it| it.starts_with("int[]#")).collect();
    assert_eq!(arrays, ["int[]#1  688 B  length 168  garbage", "int[]#2  24 B  length 1  {7}"]);
}
