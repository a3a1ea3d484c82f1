//! `jmem mdbook`, over mdBook's protocol and under the real mdBook.

use std::path::Path;
use std::process::Command;

use pulldown_cmark::{Event, Parser};
use serde_json::{Value, json};

use crate::browser::drive;
use crate::cli::project::Project;
use crate::support::{Ran, finish, repository};

fn preprocess(project: &Project, language: &str, markdown: &str) -> Ran {
    let config = json!({"book": {"language": language}});
    let context = json!({"root": project.path("."), "config": config, "renderer": "html", "mdbook_version": "0.5.2"});
    let chapter = json!({
        "name": "One", "content": markdown, "number": [1], "sub_items": [], "parent_names": [],
        "path": "part/one.md", "source_path": "part/one.md",
    });
    project.write("input.json", json!([context, {"items": [{"Chapter": chapter}]}]).to_string());
    finish(
        project.command("mdbook").stdin(std::fs::File::open(project.path("input.json")).unwrap()),
    )
}

/// The chapter afterwards, without its style and script.
#[track_caller]
fn chapter(project: &Project, language: &str, markdown: &str) -> String {
    let ran = preprocess(project, language, markdown);
    assert_eq!(ran.status, 0, "{}", ran.stderr);
    let book: Value = serde_json::from_str(&ran.stdout).unwrap();
    let content = book["items"][0]["Chapter"]["content"].as_str().unwrap();
    content.split("\n\n<style>").next().unwrap().into()
}

const SPEC: &str = "Object o = new Object(); // a comment\nexpect o != null;\n\
                    System.out.println(\"{{#include x}}\\n\\n</div>\");\n";

#[test]
fn each_option_shows_its_parts() {
    let project = Project::with(&[("src/a spec.jmem", SPEC), ("src/ask.jmem", "ask \"Why?\" 1;")]);
    let parts = |markdown: &str| {
        let shown = chapter(&project, "en", markdown);
        assert!(!shown.contains("expect") && !shown.contains("{{"), "{shown}");
        ["a comment", "language-text", "<svg", "<form"].map(|part| shown.contains(part))
    };
    assert_eq!(parts(&format!("```jmem\n{SPEC}```")), [true, true, true, false]);
    assert_eq!(parts(&format!("~~~jmem,listing\n{SPEC}~~~")), [true, false, false, false]);
    assert_eq!(parts("{{#jmem ../a spec.jmem}}"), [true, true, true, false]);
    assert_eq!(parts("{{#jmem ../a spec.jmem exercise}}\r\n"), [false, true, true, true]);
    assert_eq!(parts("{{#jmem ../ask.jmem}}"), [false, false, true, true]);
    assert!(chapter(&project, "zh-CN", "{{#jmem ../ask.jmem}}").contains("显示答案"));
}

#[test]
fn other_markdown_is_left_as_it_is() {
    let project = Project::with(&[]);
    let markdown = "`{{#jmem a.jmem}}`\n\n\\{{#jmem a.jmem}}\n\n```java\n{{#jmem a.jmem}}\n```\n\n\
                    ````md\n```jmem\nnot Java\n```\n````\n\n```jmem,ignore\nnot Java\n```\n";
    assert_eq!(chapter(&project, "en", markdown), markdown);
    project.run(0, "mdbook supports html");
    project.run(2, "mdbook").says(&["[preprocessor.jmem]"]);
}

#[test]
fn a_block_stays_inside_its_list_or_quotation() {
    let markdown = "> 1. Before\n>    ```jmem\n>    int a;\n>\n>    int b;\n>    ```\n>    *After*\n> 2. Next\n";
    let shown = chapter(&Project::with(&[]), "en", markdown);
    let outline = Parser::new(&shown).filter_map(|event| match event {
        Event::Start(tag) => Some(format!("{:?}", tag.to_end())),
        _ => None,
    });
    let wanted =
        "BlockQuote(None) List(true) Item Paragraph HtmlBlock Paragraph Emphasis Item Paragraph";
    assert_eq!(Vec::from_iter(outline).join(" "), wanted);
}

#[test]
fn a_failure_fails_the_build_at_its_chapter_and_line() {
    let project = Project::with(&[("specs/a.jmem", "\nexpect 1 == 2;")]);
    let inline =
        "# One\n\n- Item\n\n  ```jmem\n  ---\n  jdk: [7, 8]\n  ---\n  expect jdk == 7;\n  ```\n";
    for (markdown, status, parts) in [
        (inline, 1, &["[src/part/one.md:9:", "failed on JDK 8"][..]),
        ("\n\n{{#jmem ../../specs/a.jmem listing}}", 1, &["[specs/a.jmem:2:", "src/part/one.md:3"]),
        (
            "\n{{#jmem absent.jmem}}",
            2,
            &["[src/part/one.md:2:1]", "no file `src/part/absent.jmem`"],
        ),
        ("```jmem,figur\n```", 2, &["did you mean `figure`?"]),
        ("```jmem\nint a = missing;\n```", 2, &["[src/part/one.md:2:9]"]),
    ] {
        let ran = preprocess(&project, "en", markdown);
        assert_eq!((ran.says(parts).status, &*ran.stdout), (status, ""));
    }
}

#[test]
#[ignore = "needs mdBook and Chromium"]
fn the_example_book_builds_and_marks_its_exercises() {
    let built = tempfile::tempdir().unwrap();
    let jmem = Path::new(env!("CARGO_BIN_EXE_jmem")).parent().unwrap().to_owned();
    let path = std::env::var_os("PATH").unwrap();
    let path =
        std::env::join_paths([jmem].into_iter().chain(std::env::split_paths(&path))).unwrap();
    let mut mdbook = Command::new("mdbook");
    mdbook.arg("build").arg(repository().join("examples/book")).arg("--dest-dir").arg(built.path());
    let ran = finish(mdbook.env("PATH", path));
    assert!(ran.status == 0 && !ran.stderr.contains("WARN"), "{}", ran.stderr);

    let whole = std::fs::read_to_string(built.path().join("print.html")).unwrap();
    assert_eq!(whole.matches("<form class=\"jmem-questions\"").count(), 14);
    let script = "const form = document.querySelectorAll('.jmem-questions')[1];
        form.elements.q0.value = '32';
        form.querySelector('button').click();
        return `${form.querySelector('output').value} ${document.querySelector('.jmem svg').viewBox.baseVal.width > 0}`;";
    assert_eq!(drive(&built.path().join("places.html"), script), "1 / 2 true");
}
