//! `jmem exercise`: what is asked, what is shown, and how variants are picked.

mod formats;
mod listings;
mod marking;
mod papers;
mod questions;

use std::collections::HashSet;

use crate::cli::project::Project;

/// A spec's worksheet and answer key, in Markdown.
#[track_caller]
fn paper(spec: &str, options: &str) -> (String, String) {
    let project = Project::with(&[("a.jmem", spec)]);
    project.run(0, format!("exercise a.jmem -o out {options}").trim_end());
    (project.read("out/worksheet.md"), project.read("out/answers.md"))
}

const EVERY_DIRECTIVE: &str = r#"---
title: Every `directive`
jdk: [8, 21]
heap: {eden: 1k, survivor: 256, old: 1k}
params: {length: [2, 3], unused: 1}
---
class A { int x; } // 16 bytes

A a = new A();
/* It dies
   at once. */
int[] numbers = new int[length];
track array = numbers;
track secret = a;
expect area(a) == eden && unused == 1;
snapshot "a is in eden";

thread worker {
    pause;
}
numbers = null; gc minor; resume worker;
for (int i = 0; i < 2; i++) ask "Is `i` zero?" i == 0;
ask "Where is the array of ${length}?" area(array);
expect throws ArithmeticException "/ by zero" {
    a.x /= 0;
}
ask "How big is `a`?" size(a);
ask "What is its class called?" a.getClass().getName();
"#;

#[test]
fn the_worksheet_has_the_task_and_the_key_has_the_reasons() {
    let (worksheet, key) = paper(EVERY_DIRECTIVE, "--blank-figures");
    for answer in
        ["16 bytes", "dies", "secret", "is in eden", "Arithmetic", "expect", "size(", "unused"]
    {
        assert!(!worksheet.contains(answer), "{answer} is in:\n{worksheet}");
    }
    let both = format!("{worksheet}\n{}", &key[key.find("\n1. ").unwrap()..]);
    insta::assert_snapshot!(both);
    let project = Project::with(&[("a.jmem", EVERY_DIRECTIVE)]);
    project.run(0, "exercise a.jmem -o out --blank-figures --format html");
    let page = project.read("out/worksheet.html");
    assert!(
        page.contains("figure 1: fill it in")
            && !page.contains("is in eden")
            && !page.contains("A#1")
    );
}

#[test]
fn a_spec_without_ask_still_has_a_question() {
    for (spec, question, answer) in [
        ("System.out.println(6 * 7); // 42", "What does the program print?", "`42`"),
        ("System.out.println(\"4\\n\" + 2);", "What does the program print?", "   4\n   2\n"),
        ("Object o = new Object();", "What happens in its memory?", "answers-figure-1.svg"),
        ("---\ncompiles: false\n---\nint a; a++;", "Why doesn't this compile?", "`a`"),
        ("---\ncompiles: false\n---\nint a = ;", "int a = ;", "expected"),
    ] {
        let (worksheet, key) = paper(spec, "");
        assert!(worksheet.contains(question) && !worksheet.contains(answer), "{worksheet}");
        assert!(key.contains(answer), "{key}");
    }
}

#[test]
fn jmems_own_words_are_translated() {
    let spec = "Object o = new Object();\ngc minor;\nask \"在哪里？\" area(o);";
    let (worksheet, key) = paper(spec, "--lang zh-TW");
    assert!(worksheet.contains("// 此處發生一次 Minor GC") && worksheet.contains("A: Eden 區"));
    assert!(key.contains("**答案**：B (Survivor 區)"), "{key}");
}

const SUM: &str = "---\nparams: {n: 1..10, hidden: 1..1000}\n---\nint twice = 2 * n;\n\
                   expect n % 2 == 0;\nask \"What is `twice`?\" twice;";

fn worksheets(project: &Project, count: usize, options: &str) -> Vec<String> {
    project.run(0, &format!("exercise -o out --variants {count} {options}"));
    let body = |number| {
        project.read(&format!("out/worksheet-{number}.md")).split_once('\n').unwrap().1.into()
    };
    (1..=count).map(body).collect()
}

#[test]
fn variants_are_distinct_repeatable_and_pass() {
    let project = Project::with(&[("a.jmem", SUM)]);
    let five = worksheets(&project, 5, "a.jmem --seed 1");
    for n in [2, 4, 6, 8, 10] {
        let number = 1 + five.iter().position(|it| it.contains(&format!("int n = {n};"))).unwrap();
        assert!(
            project
                .read(&format!("out/answers-{number}.md"))
                .contains(&format!("**Answer**: {}\n", 2 * n))
        );
    }
    assert_eq!(worksheets(&project, 3, "a.jmem --seed 1"), five[..3]);
    assert_ne!(worksheets(&project, 5, "a.jmem --seed 2"), five);
}

#[test]
fn too_few_variants_or_a_failing_spec_writes_nothing() {
    let project = Project::with(&[
        ("a.jmem", SUM),
        ("never.jmem", &SUM.replace("n % 2 == 0", "n < 0")),
        ("early.jmem", "System.exit(0);\nask \"Why?\" 1;"),
    ]);
    project.run(2, "exercise a.jmem --variants 6 -o out").says(&["6 variants", "only 5"]);
    project
        .run(1, "exercise a.jmem never.jmem -o out")
        .says(&["no variant of `never.jmem`", "n = 1"]);
    project.run(1, "exercise early.jmem -o out").says(&["this `ask` is never reached"]);
    assert!(!project.path("out").exists());
}

#[test]
fn a_parameter_that_only_a_question_names_is_shown() {
    let spec = "---\nparams: {n: 3..4}\n---\nint[] a = {1};\nask \"How large is `new long[n]`?\" size(new long[n]);";
    let papers = worksheets(&Project::with(&[("a.jmem", spec)]), 2, "a.jmem");
    assert!(papers.iter().all(|paper| paper.contains("n = ")), "{papers:?}");
}

#[test]
fn a_folder_makes_one_paper_from_every_mix() {
    let spec = |values| format!("---\nparams: {{n: {values}}}\n---\nSystem.out.println(n);");
    let specs =
        [("s/a.jmem", &*spec("1..2")), ("s/b.jmem", &spec("7")), ("s/c.jmem", &spec("11..13"))];
    let project = Project::with(&specs);
    let papers = worksheets(&project, 6, "s");
    assert!(papers.iter().all(|paper| paper.contains("Exercise 3") && paper.contains("n = 7;")));
    assert_eq!(HashSet::<&String>::from_iter(&papers).len(), 6);
    project.run(2, "exercise s --variants 7 -o out");
}

#[test]
fn tidying_a_listing_keeps_its_meaning() {
    let spec = "int/* one */ n = 1;\nString s = \"a\tb\";\nask \"How long?\" s.length() + n;";
    let (worksheet, _) = paper(spec, "");
    assert!(worksheet.contains("int n = 1;\n        String s = \"a\tb\";"), "{worksheet}");
}

#[test]
fn a_second_run_replaces_its_own_files_and_keeps_a_persons() {
    let project = Project::with(&[("out/answers.md", "mine")]);
    let ask = |question: &str| {
        project.write("a.jmem", format!("ask \"{question}\" 1;"));
        project.run(0, "exercise a.jmem -o out")
    };
    ask("First?").says(&["kept", "out/answers.md.1.bak"]);
    assert!(!ask("Second?").stdout.contains("kept"));
    project.write("out/answers.md", "edited");
    ask("Third?").says(&["out/answers.md.2.bak"]);
    std::fs::remove_file(project.path("out/.jmem-written")).unwrap();
    assert!(!ask("Third?").stdout.contains("kept"));

    let copies = project.list("out").into_iter().filter(|name| name.ends_with(".bak"));
    let copies: Vec<_> = copies.map(|name| project.read(&format!("out/{name}"))).collect();
    assert_eq!(copies, ["mine", "edited"]);
    assert!(project.read("out/answers.md").contains("Third?"));
}

#[test]
fn a_parameters_value_is_shown_as_it_is() {
    let spec = "---\nparams: {a: '${b}', b: -.inf}\n---\nask \"Is `${a} ${c}` odd?\" b < 0;";
    let (worksheet, _) = paper(spec, "");
    assert!(worksheet.contains("Is `${b} ${c}` odd?"), "{worksheet}");
    assert!(worksheet.contains("double b = -1.0 / 0.0;"), "{worksheet}");
}
