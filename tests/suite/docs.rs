//! The examples in the README and the manual.

use std::fs;
use std::path::PathBuf;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};
use rayon::prelude::*;

use crate::support::{files, jmem, jmem_on, repository};

fn pages() -> Vec<PathBuf> {
    let mut pages = files("docs", "md");
    pages.extend(["README.md", "README.zh-CN.md"].map(|name| repository().join(name)));
    pages
}

/// Each fenced block of a page, with its tag.
fn blocks(page: &str) -> Vec<(String, String)> {
    let (mut blocks, mut open) = (Vec::new(), None);
    for event in Parser::new(page) {
        match (event, &mut open) {
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(tag))), _) => {
                open = Some((tag.to_string(), String::new()))
            }
            (Event::Text(text), Some((_, body))) => body.push_str(&text),
            (Event::End(TagEnd::CodeBlock), _) => blocks.extend(open.take()),
            _ => {}
        }
    }
    blocks
}

/// A `jmem` block must pass. An `output` block after it is a stretch of what it prints.
#[test]
fn specs_in_the_docs_pass_and_print_what_is_shown() {
    let checked: usize = pages()
        .par_iter()
        .map(|path| {
            let blocks = blocks(&fs::read_to_string(path).unwrap());
            let (mut printed, mut count) = (String::new(), 0);
            let language = if path.ends_with("README.zh-CN.md") { "zh-CN" } else { "en" };
            for (tag, body) in &blocks {
                if tag == "jmem" {
                    let ran = jmem_on("spec.jmem", body, &["run", "--lang", language]);
                    assert_eq!(ran.status, 0, "{}:\n{body}\n{}", path.display(), ran.stderr);
                    (printed, count) = (ran.stdout, count + 1);
                } else if tag == "output" {
                    assert!(
                        printed.contains(body),
                        "{} shows\n{body}\nbut it prints\n{printed}",
                        path.display()
                    );
                }
            }
            count
        })
        .sum();
    assert!(checked >= 5);
}

#[test]
fn the_readme_shows_a_real_spec() {
    let readme = fs::read_to_string(repository().join("README.md")).unwrap();
    let path = "specs/01-areas/where-new-lives.jmem";
    assert!(readme.contains(&fs::read_to_string(repository().join(path)).unwrap()));
}

/// `INSTA_UPDATE=always` draws them again.
#[test]
fn the_figures_in_the_docs_are_current() {
    for (spec, language, file) in [
        ("specs/00-first-course/search-tree.jmem", "en", "docs/tree.svg"),
        ("specs/00-first-course/search-tree.jmem", "zh-CN", "docs/tree.zh-CN.svg"),
        ("specs/07-strings/literal-new-intern.jmem", "en", "docs/strings.svg"),
    ] {
        let drawn = jmem(repository(), ["run", spec, "--format", "svg", "--lang", language]).stdout;
        if std::env::var("INSTA_UPDATE").is_ok_and(|it| it == "always") {
            fs::write(repository().join(file), &drawn).unwrap();
        }
        assert_eq!(drawn, fs::read_to_string(repository().join(file)).unwrap(), "{file}");
    }
}

#[test]
fn no_stage_uses_what_the_architecture_says_it_never_does() {
    let page = fs::read_to_string(repository().join("docs/architecture.md")).unwrap();
    let core = page.split("\n## ").find(|section| section.starts_with("The core")).unwrap();
    let mut checked = 0;
    for row in core.lines().filter_map(|line| line.strip_prefix("| `")) {
        let (folder, never) = (row.split('`').next().unwrap(), row.rsplit('|').nth(1).unwrap());
        for path in files(folder, "rs") {
            let code = fs::read_to_string(&path).unwrap();
            for module in never.split('`').skip(1).step_by(2) {
                assert!(
                    !code.contains(&format!("crate::{module}")),
                    "{}: {module}",
                    path.display()
                );
                checked += 1;
            }
        }
    }
    assert!(checked > 500);
}

#[test]
fn links_lead_to_files() {
    for path in pages() {
        for event in Parser::new(&fs::read_to_string(&path).unwrap()) {
            if let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event {
                let file = dest_url.split('#').next().unwrap();
                assert!(
                    file.contains("://") || path.with_file_name(file).exists(),
                    "{}: {file}",
                    path.display()
                );
            }
        }
    }
}
