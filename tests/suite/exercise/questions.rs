//! That a question can be answered, what it offers, and how its key is explained.

use super::paper;
use crate::cli::project::Project;

/// The key's answers, each with its reasons.
#[track_caller]
fn solutions(spec: &str, options: &str) -> Vec<String> {
    let (_, key) = paper(spec, options);
    let key = key.split("\n![").next().unwrap();
    let until_next = |it: &str| {
        let lines = it.lines().take_while(|line| !line.starts_with(char::is_numeric));
        lines
            .map(str::trim)
            .filter(|it| !it.is_empty())
            .collect::<Vec<_>>()
            .join("\n")
            .replace('\\', "")
    };
    key.split("**Answer**:").skip(1).map(until_next).collect()
}

#[track_caller]
fn answers(spec: &str) -> Vec<String> {
    solutions(spec, "").iter().map(|it| it.lines().next().unwrap().into()).collect()
}

#[track_caller]
fn refused(spec: &str, status: i32, parts: &[&str]) {
    let project = Project::with(&[("a.jmem", spec)]);
    project.run(status, "exercise a.jmem -o out").says(parts);
    assert!(!project.path("out").exists());
}

#[test]
fn an_arrays_answer_is_its_elements() {
    let spec = r#"int[] a = {1, 2}; ask "a" a; ask "b" new char[][] {{'x'}, null, {}};
        ask "c" new Object[] {"s", 1.5, List.of(1)}; ask "d" "";"#;
    assert_eq!(answers(spec), ["`{1, 2}`", "`{{'x'}, null, {}}`", "`{\"s\", 1.5, [1]}`", "`\"\"`"]);
    refused("ask \"a\" new int[5000];", 2, &["too long to write out"]);
    refused("Object[] a = {null}; a[0] = a; ask \"a\" a;", 2, &["too long to write out"]);
}

#[test]
fn a_fraction_has_a_stated_precision() {
    let spec = r#"ask "a" 5.0 / 7; ask "b" (double) (7 / 2); ask "c" 0.125, decimals: 2;
        ask "d" 0.1 + 0.2, decimals: all; ask "e" 0.1 + 0.2 - 0.3; ask "f" 7 / 2; ask "g" 0.0 / 0;"#;
    let wanted = ["0.714", "3.000", "0.13", "0.30000000000000004", "5.55E-17", "3", "`NaN`"];
    assert_eq!(answers(spec), wanted);
    let (worksheet, _) = paper(spec, "");
    for asked in [
        "a Round to 3 decimal",
        "b Round to 3",
        "c Round to 2",
        "d Give every digit",
        "e Round to 3 significant",
        "f (1 point)",
    ] {
        assert!(worksheet.contains(asked), "{asked} in {worksheet}");
    }
}

#[test]
fn what_differs_between_real_runs_is_never_a_key() {
    let unsafe_ =
        "var f = sun.misc.Unsafe.class.getDeclaredField(\"theUnsafe\"); f.setAccessible(true);
                   long at = ((sun.misc.Unsafe) f.get(null)).allocateMemory(8);";
    let race = "int[] n = {0}; Runnable add = () -> { for (int i = 0; i < 50000; i++) n[0]++; };
                Thread a = new Thread(add), b = new Thread(add); a.start(); b.start(); a.join(); b.join();";
    for (spec, cause) in [
        ("Object o = new Object(); ask \"?\" o;", "an identity hash"),
        ("Object o = new Object(); ask \"?\" o.hashCode() % 2 == 0;", "an identity hash"),
        ("System.out.println(new int[0]);", "an identity hash"),
        (&format!("{unsafe_} ask \"?\" at;"), "an address"),
        (
            "long t = System.nanoTime(); ask \"?\" (System.nanoTime() - t) / 1000000;",
            "a modelled time",
        ),
        ("System.out.println(System.currentTimeMillis());", "a modelled time"),
        ("double d = Math.random(); ask \"?\" d < 0.5;", "a random number"),
        ("System.out.println(Set.of(1, 2, 3));", "the order of a `Set.of`"),
        ("---\nflags: -Xlog:gc\n---\nSystem.gc();", "a raw GC log"),
        (
            "static int n; void f() { n++; f(); } try { f(); } catch (Error e) {} ask \"?\" n;",
            "the exact depth",
        ),
        ("Object o = new Object(); ask \"?\" used(eden);", "JVM's own objects"),
        (
            "---\njvm: stock\nflags: -Xmx32m\n---\nfor (int i = 0; i < 900; i++) { byte[] b = new byte[100_000]; }
             ask \"?\" collections(minor);",
            "this collector plans by",
        ),
        (&format!("{race} ask \"?\" n[0];"), "take turns"),
    ] {
        let project = Project::with(&[("a.jmem", spec)]);
        let said = project.run(2, "exercise a.jmem -o out").stderr.replace("│", " ");
        let said = said.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(said.contains("can't be a key") && said.contains(cause), "{spec}: {said}");
    }
}

#[test]
fn what_only_touches_such_things_is_fair() {
    let spec = "---\nflags: -Xlog:gc\n---\nObject o = new Object(); long t = System.nanoTime(); System.gc();
        int seeded = new Random(42).nextInt(10);
        ask \"a\" o.hashCode() == System.identityHashCode(o); ask \"b\" System.nanoTime() >= t;
        ask \"c\" seeded; ask \"d\" Set.of(1, 2).size(); ask \"e\" collections(full);";
    assert_eq!(answers(spec), ["A (true)", "A (true)", "0", "2", "1"]);
}

#[test]
fn a_reason_tells_how_the_value_came_about() {
    let spec = "class Counter { int count; }
        int sum(int n) { if (n == 0) { ask \"deep\" depth(); return 0; } return n + sum(n - 1); }
        int total = sum(2);
        ask \"total\" total;
        Counter a = new Counter(), b = a, other = new Counter();
        a.count = 2; other.count = 9; b.count += 3;
        ask \"count\" a.count;
        int squares = 0;
        for (int i = 0; i < 20; i++) squares += i * i;
        ask \"squares\" squares;
        String s = \"hi\", t = new String(s);
        Integer one = 1, uno = 1;
        ask \"strings\" s == t;
        ask \"boxes\" one == uno;
        List<Integer> list = new ArrayList<>(); list.add(4); list.add(5); list.remove(0);
        ask \"kept\" retained(list);
        ByteBuffer buffer = ByteBuffer.allocateDirect(2048); ask \"direct\" used(direct);
        ask \"list\" list, because: \"`remove(0)` takes an index\";";
    insta::assert_snapshot!(solutions(spec, "").join("\n\n"));
}

#[test]
fn a_reason_has_all_that_bears_on_the_answer_and_no_more() {
    let spec = r#"record Point(int x) { int twice() { return 2 * x; } }
        for (int i = 0; i < 2; i++) {}
        int[][] grid = new int[1][2]; grid[0][1] = 7;
        ask "grid" grid;
        int sign; if (grid.length > 5) sign = 1; else sign = -1;
        ask "sign" sign;
        ask "point" new Point(3).x();
        Object gone = new Object(); track it = gone; gone = null;
        ask "garbage" area(it), choices: auto;"#;
    insta::assert_snapshot!(solutions(spec, "").join("\n\n"));
}

#[test]
fn the_simulator_marks_the_authors_choices() {
    let spec = "---\nparams: {n: 3..9}\n---\nint[] a = new int[n];
        ask \"Which?\" a.length > 2 ? \"long\" : \"short\", choices: [\"short\", \"long\", \"neither\"];
        ask \"Bytes?\" size(a), choices: [4 * n, 16 + 4 * n, 16 + 8 * ((n + 1) / 2), 32.0];";
    let (worksheet, key) = paper(spec, "");
    assert!(worksheet.contains("- A: short\n   - B: long\n   - C: neither"), "{worksheet}");
    assert!(key.contains("**Answer**: B (long)") && key.contains(" (32)\n"), "{key}");
    assert!(
        worksheet.contains(": 12\n") && worksheet.contains(": 28\n") && !worksheet.contains("- D")
    );

    // Computed choices change places from variant to variant.
    let project = Project::with(&[("a.jmem", spec)]);
    project.run(0, "exercise a.jmem --variants 7 -o out");
    let table = project.read("out/keys.csv");
    let letters: std::collections::HashSet<_> = table.lines().skip(1).map(|it| &it[2..]).collect();
    assert!(letters.len() > 1 && letters.iter().all(|it| it.starts_with("B,")), "{table}");

    refused(
        "ask \"?\" 3, choices: [1, 2];",
        1,
        &["the answer is `3`, which is none of the choices"],
    );
    refused("ask \"?\" 3, choices: [3, 1 + 2];", 1, &["every one of the choices"]);
}

#[test]
fn wrong_choices_come_from_myths_and_other_jvms() {
    let sized = &solutions("Object[] a = new Object[3]; ask \"?\" size(a), choices: auto;", "")[0];
    for part in [
        "(32)",
        "myth that an object is only its data",
        "myth that objects aren't padded",
        "-XX:-UseCompressedOops",
    ] {
        assert!(sized.contains(part), "{part} in {sized}");
    }
    let printed = "String s = new String(new char[] {'z', 'q'}); Integer a = 999, b = 999;
                   System.out.println((s.intern() == s) + \" \" + (a == b));";
    let (worksheet, key) = paper(printed, "--choices");
    assert!(
        ["`true false`", "`false false`", "`true true`"].iter().all(|it| worksheet.contains(it)),
        "{worksheet}"
    );
    assert!(key.contains("would be right with JDK 6") && key.contains("myth that boxes"), "{key}");

    let large = "---\nflags: -Xms64m -Xmx64m\n---\nbyte[] a = new byte[2 << 20]; ask \"?\" area(a), choices: auto;";
    let (worksheet, key) = paper(large, "");
    assert!(
        worksheet.contains("F: humongous") && key.contains("F would be right with `-XX:+UseG1GC`"),
        "{key}"
    );

    assert!(!paper("System.out.println(\"same\");", "--choices").0.contains("- A"));
    refused("ask \"?\" \"same\", choices: auto;", 2, &["write the choices yourself"]);
}

#[test]
fn an_option_that_is_wrong_is_named() {
    for (options, part) in [
        ("point: 2", "`ask` has no option `point`"),
        ("points: -1", "a number from 0 to 1,000"),
        ("points: 1, points: 2", "`points` is given twice"),
        ("choices: [1]", "from 2 to 26 expressions"),
        ("choices: [1, missing]", "`missing`"),
        ("decimals: 11", "up to 10"),
        ("because: 1", "a string"),
    ] {
        refused(&format!("ask \"?\" 1, {options};"), 2, &[part]);
    }
    refused("---\npoints: many\n---\nask \"?\" 1;", 2, &["can't be worth `many` points"]);
    refused("---\npaper: {titel: A}\n---\nask \"?\" 1;", 2, &["did you mean `title`?"]);
}

#[test]
fn a_blank_figure_is_only_where_the_spec_has_a_map_and_tells_nothing() {
    let spec = |line: &str, snapshot: &str| {
        format!(
            "---\nstartup: none\nshow: [stacks, heap]\n---\nclass Node {{ Node next; }}
            Node a = new Node(), b = new Node(); track second = b; {line}\ngc minor;
            ask \"Where is the second node?\" area(second); {snapshot}"
        )
    };
    assert!(!paper(&spec("b = null;", ""), "--blank-figures").0.contains("figure"));
    let blank = |line| {
        let project = Project::with(&[("a.jmem", &spec(line, "snapshot \"it is gone\";"))]);
        project.run(0, "exercise a.jmem -o out --blank-figures");
        project.read("out/worksheet-figure-1.svg")
    };
    assert_eq!(blank("b = null;"), blank("a.next = new Node();"));
    assert!(!blank("b = null;").contains("gone"));
}
