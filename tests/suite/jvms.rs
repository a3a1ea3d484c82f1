//! The key `jvm`: the JVM that books assume, the one that plain `java` picks, and how they differ.

use crate::cli::project::Project;
use crate::support::{Ran, jmem_on, passes};

const BOOK_HEAP: &str = "-Xms20m -Xmx20m -Xmn10m -XX:SurvivorRatio=8";
const FOUR_ARRAYS: &str = "byte[] a = new byte[2 << 20];\nbyte[] b = new byte[2 << 20];\n\
                           byte[] c = new byte[2 << 20];\nbyte[] d = new byte[4 << 20];";

/// The end of a run on both JVMs.
fn compared(options: &str, code: &str) -> String {
    let line = format!("run --jvm textbook,stock {options}");
    let Ran { status: 0, stdout, .. } =
        jmem_on("Main.jmem", code, &Vec::from_iter(line.split(' ')))
    else {
        panic!("jmem {line} failed");
    };
    stdout[stdout.rfind("\n== ").unwrap()..].to_owned()
}

#[test]
fn each_jvm_has_its_collector_and_flags_override_either() {
    for (keys, heading) in [
        ("jdk: 8", "JDK 8, Serial collector (the default is Parallel)"),
        ("jdk: 6\njvm: stock", "JDK 6, Parallel collector with TLABs"),
        ("jdk: 8\njvm: stock", "JDK 8, Parallel collector with TLABs"),
        ("jdk: 11\njvm: Stock", "JDK 11, G1 collector with TLABs"),
        ("jvm: stock\nflags: -XX:-UseTLAB", "JDK 25, G1 collector, -XX:-UseTLAB"),
        ("jvm: textbook\nflags: -XX:+UseG1GC", "JDK 25, G1 collector, -XX:+UseG1GC"),
        (
            "jvm: stock\nflags: -XX:+UseSerialGC",
            "JDK 25, Serial collector with TLABs (the default is G1), -XX:+UseSerialGC",
        ),
        (
            "jdk: 7\njvm: stock\nflags: -XX:-UseParallelGC",
            "JDK 7, Serial collector with TLABs (the default is Parallel), -XX:-UseParallelGC",
        ),
    ] {
        assert_eq!(passes(&format!("---\n{keys}\n---\nint a;")).lines().next(), Some(heading));
    }
    let project = Project::with(&[("a.jmem", "int a;")]);
    project.run(1, "java --jvm stock -XX:-UseG1GC a.jmem").says(&["explicitly disabled"]);
    project.run(2, "run --jvm stok a.jmem").says(&["did you mean `stock`?"]);
    project.run(2, "java --jvm textbook,stock a.jmem").says(&["takes one JVM"]);
}

#[test]
fn the_first_decision_that_differs_is_named_with_its_rule() {
    let intern = "String s = new StringBuilder(\"ja\").append(\"va\").toString();\n\
                  System.out.println(s.intern() == s);";
    let pretenured = format!("--jdk 8 {BOOK_HEAP} -XX:PretenureSizeThreshold=3145728");
    let garbage = "for (int i = 0; i < 20; i++) { byte[] b = new byte[400_000]; }\n\
                   for (int i = 0; i < 20; i++) { byte[] b = new byte[400_000]; }";
    let all = [
        compared(&format!("--jdk 8,17 {BOOK_HEAP}"), FOUR_ARRAYS),
        compared(&pretenured, "byte[] big = new byte[4 << 20];"),
        compared("--jdk 17", intern),
        compared("--jdk 8", "int[] kept = new int[4];\nSystem.gc();"),
        compared("--jdk 21 -Xms20m -Xmx20m", garbage),
        compared("--jdk 8", "Object o = new Object();\nfor (int i = 0; i < 9; i++) gc minor;"),
        compared("--jdk 21", "int a = 1;"),
    ];
    insta::assert_snapshot!(all.concat());
}

#[test]
fn the_collector_decides_which_strings_start_in_the_pool() {
    for (keys, is_own) in [
        ("jdk: 17", true),
        ("jdk: 17\nflags: -XX:+UseParallelGC", true),
        ("jdk: 17\njvm: stock", false),
        ("jdk: 17\njvm: stock\nflags: -Xshare:off", true),
        ("jdk: 21\njvm: [textbook, stock]", false),
    ] {
        passes(&format!(
            "---\n{keys}\n---\nString java = new String(new char[] {{'j', 'a', 'v', 'a'}});\n\
             String eleven = new String(new char[] {{'1', '1'}});\n\
             boolean a = java.intern() == java, b = eleven.intern() == eleven;\n\
             expect a == {is_own} && b == {is_own};"
        ));
    }
}

#[test]
fn a_list_gives_a_snapshot_a_figure_and_a_run_in_json_for_each() {
    let project = Project::with(&[
        ("jmem.yaml", "jvm: [textbook, stock]"),
        ("specs/a.jmem", "snapshot;"),
        ("specs/b.jmem", "---\njdk: [8]\njvm: [stock]\n---\nsnapshot;"),
        ("specs/c.jmem", "---\njvm: stock\n---\nsnapshot;"),
    ]);
    project.run(0, "test --update");
    project.run(0, "test --ci");
    let names = ["a.jvm-stock.snap", "a.jvm-textbook.snap", "b.jdk8.jvm-stock.snap", "c.snap"];
    assert_eq!(project.list("snapshots"), names);
    project.run(0, "run specs/a.jmem --format svg -o out");
    assert!(project.list("out").contains(&"a.jvm-stock-1.svg".into()));
    project.run(0, "run specs/a.jmem --format html -o one.html");
    let json = project.run(0, "run specs/a.jmem --format json").stdout;
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    let setup = |run: usize, key: &str| json["runs"][run]["setup"][key].to_string();
    assert_eq!(
        [setup(0, "jvm"), setup(1, "jvm"), setup(1, "tlabs")],
        ["\"textbook\"", "\"stock\"", "true"]
    );

    project.write("jmem.yaml", "jvm: [textbook]");
    project.run(1, "test --ci").says(&["a.jvm-stock.snap"]);
}

#[test]
fn a_claim_has_to_hold_on_each_jvm_and_be_reached_on_one() {
    let head = "---\njvm: [textbook, stock]\n---\nbyte[] big = new byte[2 << 20];\n";
    let ran = jmem_on("Main.jmem", &format!("{head}expect area(big) == eden;"), &["run"]);
    assert_eq!(ran.says(&["expectation failed on stock JDK 25"]).status, 1);
    let is_g1 = "Runtime.getRuntime().maxMemory() == 256 << 20";
    passes(&format!("{head}if ({is_g1}) {{ expect area(big) == humongous; }}"));
}

#[test]
fn a_java_file_is_stock_unless_told_otherwise_and_a_spec_is_textbook() {
    let java = "public class A { public static void main(String[] args) {\n\
                System.out.println(Runtime.getRuntime().maxMemory()); } }";
    let project = Project::with(&[("A.java", java), ("a.jmem", "---\nsource: A.java\n---")]);
    let [g1, parallel, serial] = ["20971520\n", "20447232\n", "20316160\n"];
    let printed = |line: &str| project.run(0, &format!("java -Xms20m -Xmx20m {line}")).stdout;
    assert_eq!(printed("A.java"), g1);
    assert_eq!(printed("--jdk 8 A.java"), parallel);
    assert_eq!([printed("a.jmem"), printed("--jvm textbook A.java")], [serial; 2]);
    project.run(0, "run A.java").says(&["JDK 25, G1 collector with TLABs\n"]);
    project.write("jmem.yaml", "jvm: textbook");
    assert_eq!(printed("A.java"), serial);
}

#[test]
fn a_worksheet_states_the_command_that_gives_its_jvm() {
    for (keys, command) in [
        ("jvm: textbook", "-XX:+UseSerialGC -XX:-UseTLAB -XX:MaxRAM=1g Main"),
        ("jvm: stock\njdk: 8", "-XX:+UseParallelGC -XX:ParallelGCThreads=1 -XX:MaxRAM=1g Main"),
        ("jvm: stock", "-XX:+UseG1GC -XX:ParallelGCThreads=1 -XX:MaxRAM=1g Main"),
        ("jvm: stock\nflags: -XX:+UseSerialGC", "-XX:MaxRAM=1g -XX:+UseSerialGC Main"),
        (
            "flags: -XX:+UseParallelGC",
            "-XX:-UseTLAB -XX:ParallelGCThreads=1 -XX:MaxRAM=1g -XX:+UseParallelGC Main",
        ),
    ] {
        let spec = format!("---\n{keys}\n---\nSystem.out.println(1 + 1);");
        let project = Project::with(&[("a.jmem", &spec)]);
        project.run(0, "exercise a.jmem -o out");
        let worksheet = project.read("out/worksheet.md");
        assert!(worksheet.contains(&format!("java -Xint {command}")), "{worksheet}");
    }
}
