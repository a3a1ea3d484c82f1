//! `jmem mdbook`, over mdBook's protocol and under the real mdBook.

use std::path::Path;
use std::process::Command;

use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use serde_json::{Value, json};

use crate::browser::{check_figures_are_legible, drive};
use crate::cli::project::Project;
use crate::support::{Ran, finish, repository};

fn preprocess(project: &Project, language: &str, markdown: &str) -> Ran {
    preprocess_for(project, json!({"book": {"language": language}}), "html", markdown)
}

fn preprocess_for(project: &Project, config: Value, renderer: &str, markdown: &str) -> Ran {
    let context = json!({"root": project.path("."), "config": config, "renderer": renderer, "mdbook_version": "0.5.2"});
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
    content(&preprocess(project, language, markdown))
}

#[track_caller]
fn content(ran: &Ran) -> String {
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
    assert_eq!(parts("{{#jmem ../a spec.jmem exercise}}\r\n"), [false, false, true, true]);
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
    let project =
        Project::with(&[("specs/a.jmem", "\nexpect 1 == 2;"), ("specs/b.md", "{{#jmem a.jmem}}")]);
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
        (
            "A[^n]\n\n[^n]: Note\n\n    ```jmem\n    expect false;\n    ```",
            1,
            &["[src/part/one.md:6:"],
        ),
        ("A[^n]\n\n[^n]: {{#jmem ../../specs/a.jmem}}", 1, &["[specs/a.jmem:2:"]),
        ("Term\n\n:   ```jmem\n    expect false;\n    ```", 1, &["[src/part/one.md:4:"]),
        ("| A |\n| - |\n| {{#jmem a.jmem}} |", 2, &["needs a line of its own"]),
        (
            "```jmem\n{{#include ../../specs/a.jmem}}\n```",
            1,
            &["[specs/a.jmem:2:", "src/part/one.md:1"],
        ),
        ("```jmem\nint a;\n{{#include absent.txt}}\n```", 2, &["`absent.txt` can't be included"]),
        ("{{#include ../../specs/b.md}}", 1, &["[specs/a.jmem:2:", "specs/b.md:1"]),
        ("```jmem,figur\n```", 2, &["did you mean `figure`?"]),
        ("```jmem\nint a = missing;\n```", 2, &["[src/part/one.md:2:9]"]),
    ] {
        let ran = preprocess(&project, "en", markdown);
        assert_eq!((ran.says(parts).status, &*ran.stdout), (status, ""));
    }
}

#[test]
fn a_block_includes_files_lines_and_anchors() {
    let parts = "int one;\n// ANCHOR: two\nint two;\n// ANCHOR_END: two\nint three;\nint four;";
    let project = Project::with(&[("src/parts.txt", parts), ("src/text.md", "No spec")]);
    let names = |part: &str| {
        let shown = chapter(
            &project,
            "en",
            &format!("```jmem,listing\n{{{{#include ../parts.txt{part}}}}}\n```"),
        );
        ["one", "two", "three", "four"]
            .into_iter()
            .filter(|it| shown.contains(&format!("int {it};")))
            .collect::<String>()
    };
    let wanted = ["onetwothreefour", "one", "two", "threefour", "onetwo", "twothree"];
    assert_eq!(["", ":1", ":two", ":5:", "::3", ":3:5"].map(names), wanted);
    assert_eq!(chapter(&project, "en", "{{#include ../text.md}}"), "{{#include ../text.md}}");
}

#[test]
fn other_renderers_get_plain_markdown_and_image_files() {
    let project = Project::with(&[("src/ask.jmem", "int[] a = {6}; ask \"Why?\" a[0];")]);
    let markdown = format!(
        "```jmem\n{SPEC}```\n\nA[^long-name]\n\n[^long-name]: {{{{#jmem ../ask.jmem}}}}\n\nAfter"
    );
    let build = || content(&preprocess_for(&project, json!({}), "markdown", &markdown));
    let (shown, mut images, mut in_note) = (build(), Vec::new(), false);
    for event in Parser::new_ext(&shown, Options::ENABLE_FOOTNOTES) {
        match event {
            Event::Html(_) | Event::InlineHtml(_) => panic!("{event:?} in {shown}"),
            Event::Start(Tag::Image { dest_url, .. }) => {
                images.push((dest_url.to_string(), in_note))
            }
            Event::Start(Tag::FootnoteDefinition(_)) | Event::End(TagEnd::FootnoteDefinition) => {
                in_note ^= true
            }
            _ => {}
        }
    }
    let name = |number| format!("../jmem-figures/part/one-{number}-1.svg");
    assert_eq!(images, [(name(1), false), (name(2), true)]);
    assert!(
        shown.contains("```java\n")
            && shown.contains("**Answer**: 6")
            && shown.contains("\\{{#include x}}")
    );
    // A second build writes nothing, or `mdbook serve` would never rest.
    let written = || {
        project.path("src/jmem-figures/part/one-1-1.svg").metadata().unwrap().modified().unwrap()
    };
    let first = written();
    assert_eq!((build(), written()), (shown, first));
}

#[test]
fn an_older_mdbook_is_named() {
    let project =
        Project::with(&[("input.json", r#"[{"mdbook_version": "0.4.52"}, {"sections": []}]"#)]);
    let input = std::fs::File::open(project.path("input.json")).unwrap();
    let ran = finish(project.command("mdbook").stdin(input));
    assert_eq!(ran.says(&["needs mdBook 0.5", "this is mdBook 0.4.52"]).status, 2);
}

#[test]
fn a_listing_links_to_the_playground_with_all_that_it_needs() {
    let spec = "---\njdk: 17\n---\nSystem.out.println(\"堆 + & #\");\n";
    let java = "class Run {\n  public static void main(String[] args) {\n    int a = 1;\n  }\n}\n";
    let project = Project::with(&[
        ("src/a b.jmem", spec),
        ("src/more/jmem.yaml", "flags: -Xmx20m\njdk: 8"),
        ("src/more/Run.java", java),
        ("src/more/b.jmem", "---\njdk: 11\nsource: Run.java\nat: 3\n---\n"),
    ]);
    let link = |address: &str, path: &str| {
        let config = json!({"preprocessor": {"jmem": {"playground": address}}});
        let shown =
            content(&preprocess_for(&project, config, "html", &format!("{{{{#jmem {path}}}}}")));
        let link = shown
            .split("<a href=\"")
            .nth(1)
            .unwrap()
            .split('"')
            .next()
            .unwrap()
            .replace("&#38;", "&");
        let parts = link
            .split(['#', '&'])
            .map(|it| percent_decode_str(it).decode_utf8().unwrap().into_owned());
        parts.collect::<Vec<_>>()
    };
    let wanted = ["https://example.org/play/", "name=a b.jmem", &format!("code={spec}"), "jdk=17"];
    assert_eq!(link("https://example.org/play/", "../a b.jmem"), wanted);
    let code = format!("code=---\njdk: 11\nat:\n- 9\nflags: -Xmx20m\n---\n{java}");
    assert_eq!(link("play/", "../more/b.jmem"), ["../play/", "name=b.jmem", &code, "jdk=11"]);

    assert!(!chapter(&project, "en", "{{#jmem ../a b.jmem}}").contains("<a "));
    let config = json!({"preprocessor": {"jmem": {"playground": "javascript:run()"}}});
    assert_eq!(preprocess_for(&project, config, "html", "").says(&["isn't the address"]).status, 2);
}

/// Builds a book with the real mdBook.
fn build(book: &Path, built: &Path) {
    let jmem = Path::new(env!("CARGO_BIN_EXE_jmem")).parent().unwrap().to_owned();
    let path = std::env::var_os("PATH").unwrap();
    let path =
        std::env::join_paths([jmem].into_iter().chain(std::env::split_paths(&path))).unwrap();
    let mut mdbook = Command::new("mdbook");
    let ran = finish(mdbook.arg("build").arg(book).arg("--dest-dir").arg(built).env("PATH", path));
    assert!(ran.status == 0 && !ran.stderr.contains("WARN"), "{}", ran.stderr);
}

#[test]
#[ignore = "needs mdBook and Chromium"]
fn the_example_book_builds_and_marks_its_exercises() {
    let built = tempfile::tempdir().unwrap();
    build(&repository().join("examples/book"), built.path());
    let whole = std::fs::read_to_string(built.path().join("print.html")).unwrap();
    assert_eq!(whole.matches("<form class=\"jmem-questions\"").count(), 14);
    let script = "const form = document.querySelectorAll('.jmem-questions')[1];
        form.elements.q0.value = '32 bytes';
        form.querySelector('button').click();
        const mark = getComputedStyle(form.querySelector('.jmem-mark'));
        return `${form.querySelector('output').value} ${mark.float} ${form.nextSibling.querySelectorAll('li > p > strong').length}`;";
    assert_eq!(drive(&built.path().join("places.html"), script), "1 / 2 none 2");
    check_figures_are_legible(&built.path().join("heap.html"));
}

#[test]
#[ignore = "needs mdBook"]
fn the_manuals_book_includes_a_spec_and_its_search_has_no_answer() {
    let manual = std::fs::read_to_string(repository().join("docs/books.md")).unwrap();
    let project = Project::with(&[
        ("book.toml", manual.split("```toml\n").nth(1).unwrap().split("```").next().unwrap()),
        ("src/SUMMARY.md", "[One](one.md)"),
        ("src/one.md", "# One\n\n```jmem\n{{#include a.jmem}}\n```\n"),
        (
            "src/a.jmem",
            "String s = \"zebra\".substring(1); ask \"Which giraffe?\" s, because: \"okapi\";",
        ),
    ]);
    build(&project.path("."), &project.path("built"));
    let index = project.list("built").into_iter().find(|it| it.starts_with("searchindex")).unwrap();
    let index = project.read(&format!("built/{index}"));
    assert!(index.contains("giraffe") && !index.contains("okapi") && !index.contains("String#"));
    assert!(project.read("built/one.html").contains("okapi"));
}
