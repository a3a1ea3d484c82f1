//! How a lesson's files are found and decoded.

use super::project::Project;

const GREETING: &str = "class A {\n\tpublic static void main(String[] args) {\n\
                        \t\tSystem.out.println(\"堆和栈\");\n\t}\n}";

fn gbk(text: &str) -> Vec<u8> {
    encoding_rs::GBK.encode(text).0.into()
}

#[test]
fn a_file_as_saved_gives_the_clean_result() {
    let spec = format!("---\ntitle: 内存\njdk: 8\n---\n{GREETING}\n");
    let project = Project::with(&[("a.jmem", &spec)]);
    let clean = project.run(0, "run a.jmem").stdout;
    let marked = format!("\u{feff}{}", spec.replace('\n', "\r\n"));
    for bytes in [
        marked.clone().into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        spec.replace('\n', "\r").into_bytes(),
        spec.replace("---\n", "--- \n").into_bytes(),
        gbk(&spec.replace("jdk: 8\n---\nclass A {\n", "jdk: 8\nencoding: gbk\n---\nclass A {")),
    ] {
        project.write("a.jmem", bytes);
        assert_eq!(project.run(0, "run a.jmem").stdout, clean);
    }
}

#[test]
fn gbk_works_once_it_is_named() {
    let project =
        Project::with(&[("a.jmem", "---\ntitle: 内存\nsource: A.java\nencoding: gbk\n---")]);
    project.write("A.java", gbk(GREETING));
    project.run(2, "java A.java").says(&["A.java:3:", "--encoding gbk"]);
    assert_eq!(project.run(0, "java --encoding gbk A.java").stdout, "堆和栈\n");
    project.run(0, "run a.jmem").says(&["内存", "堆和栈"]);
}

#[test]
fn the_nearest_defaults_win_key_by_key() {
    let project = Project::with(&[
        ("jmem.yaml", "jdk: 8\nflags: -Xmx20m"),
        ("book/jmem.yaml", "jdk: 11"),
        ("book/a.jmem", "int a;"),
        ("book/b.jmem", "---\nflags: -Xmx30m\n---\nint a;"),
    ]);
    project.run(0, "run book/a.jmem").says(&["JDK 11", "-Xmx20m"]);
    project.run(0, "run book/b.jmem --jdk 7 -Xss1m").says(&["JDK 7", ", -Xmx30m -Xss1m"]);
    project.write("jmem.yaml", "jdk: 8\nflag: -Xmx20m");
    project.run(2, "run book/a.jmem").says(&["[jmem.yaml:2:1]", "did you mean `flags`?"]);
}

#[test]
fn a_source_is_run_with_maps_at_its_lines() {
    let project = Project::with(&[("jmem.yaml", ""), ("code/A.java", GREETING)]);
    for source in ["code/A.java", "../code/A.java", r"code\A.java"] {
        project.write("specs/a.jmem", format!("---\nsource: {source}\nat: 3\n---\n"));
        project.run(0, "run specs/a.jmem").says(&["before line 3", "堆和栈"]);
    }
}

#[test]
fn a_spec_with_statements_drives_its_source() {
    let spec = "---\nsource: A.java\nat: 6\n---\nA.main(args);\nexpect initialized(A);";
    let project = Project::with(&[("A.java", GREETING), ("a.jmem", spec)]);
    project.run(0, "run a.jmem").says(&["堆和栈", "before line 6", "holds: initialized(A)"]);
}

#[test]
#[cfg(unix)]
fn a_source_stays_inside_the_project() {
    let project = Project::with(&[("book/jmem.yaml", ""), ("A.java", GREETING)]);
    std::os::unix::fs::symlink("../A.java", project.path("book/Link.java")).unwrap();
    for source in
        ["../A.java", "../Absent.java", "Link.java", &project.path("A.java").to_string_lossy()]
    {
        project.write("book/a.jmem", format!("---\nsource: {source}\n---\n"));
        let ran = project.run(2, "run book/a.jmem");
        assert!(!ran.says(&["outside the project"]).stderr.contains("堆和栈"));
    }
}

#[test]
fn other_files_are_found_by_package() {
    let main = "package app; import app.model.*; import util.Tools;\n\
                public class Main { static class Node {}\n\
                public static void main(String[] args) { // Broken\n\
                System.out.println(new Stack().name() + new Item() + Tools.NAME + util.Far.NAME); new Node(); } }";
    let project = Project::with(&[
        ("src/app/Main.java", main),
        ("src/app/Stack.java", "package app; class Stack { String name() { return Deep.NAME; } }"),
        ("src/app/Deep.java", "package app; class Deep { static String NAME = \"a\"; }"),
        ("src/app/Broken.java", "not Java"),
        ("src/app/Node.java", "not Java"),
        (
            "src/app/model/Item.java",
            "package app.model; public class Item { public String toString() { return \"b\"; } }",
        ),
        (
            "src/util/Tools.java",
            "package util; public class Tools { public static String NAME = \"c\"; }",
        ),
        (
            "src/util/Far.java",
            "package util; public class Far { public static String NAME = \"d\"; }",
        ),
    ]);
    assert_eq!(project.run(0, "java src/app/Main.java").stdout, "abcd\n");
}

#[test]
fn files_can_be_given_together() {
    let main = "class A { public static void main(String[] args) { System.out.println(B.N); } }";
    let project =
        Project::with(&[("A.java", main), ("lib/Parts.java", "class B { static int N = 7; }")]);
    assert_eq!(project.run(0, "java A.java lib/Parts.java").stdout, "7\n");
    project.run(0, "check A.java lib/Parts.java");
    project.run(2, "check A.java");
}
