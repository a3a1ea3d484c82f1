//! The stepper: what its page holds, and how that behaves in a browser.

use std::fs;

use serde_json::Value;

use crate::browser::drive;
use crate::support::jmem_on;

const LESSON: &str = r#"---
heap: {eden: 128, survivor: 64, old: 256}
---
class Node { Node next; int weight; }
Node kept = new Node();
kept.next = new Node();
System.out.println(1 + args.length);
for (int i = 0; i < 4; i++) new Node();
snapshot "after the loop";
gc full;
System.err.println(2);
"#;

struct Page {
    html: String,
    data: Value,
}

fn page(spec: &str, arguments: &[&str]) -> Page {
    let ran = jmem_on("Main.jmem", spec, &[&["run", "--format", "html"], arguments].concat());
    assert_eq!(ran.status, 0, "{}", ran.stderr);
    let (_, data) = ran.stdout.split_once(r#"id="data">"#).unwrap();
    let data = serde_json::from_str(data.split_once("</script>").unwrap().0).unwrap();
    Page { html: ran.stdout, data }
}

impl Page {
    fn scenes(&self) -> &[Value] {
        self.data["scenes"].as_array().unwrap()
    }

    fn text(&self, index: &Value) -> Option<&str> {
        self.data["texts"][index.as_u64()? as usize].as_str()
    }

    /// The words under `key` of each scene that has any.
    fn all(&self, key: &str) -> Vec<&str> {
        self.scenes().iter().filter_map(|scene| self.text(&scene[key])).collect()
    }

    /// What each scene says, on a line of its own.
    fn script(&self) -> String {
        let line = |scene: &Value| {
            let notes = scene["notes"].as_array().unwrap();
            let words = [&scene["title"], &scene["gap"]].into_iter().chain(notes);
            let words: Vec<_> = words.filter_map(|index| self.text(index)).collect();
            format!("{:4} {}\n", scene["kind"].as_str().unwrap(), words.join("\n       "))
        };
        self.scenes().iter().map(line).collect()
    }

    /// Runs the script in the page, with a few helpers, and gives what it returns.
    #[track_caller]
    fn drive(&self, script: &str) -> String {
        let helpers = r#"
            const $ = (selector) => document.querySelector(selector);
            const text = (selector) => $(selector).textContent;
            const press = (key, shiftKey = false, target = document.body) =>
                target.dispatchEvent(new KeyboardEvent("keydown", { key, shiftKey, bubbles: true }));
            const click = (selector, clientX) =>
                $(selector).dispatchEvent(new MouseEvent("click", { bubbles: true, clientX }));
            const marked = (pane) => $(`${pane} [aria-current]`).dataset.label;
        "#;
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("page.html");
        fs::write(&path, &self.html).unwrap();
        drive(&path, &format!("{helpers}{script}"))
    }
}

#[test]
fn a_short_run_is_told_op_by_op() {
    let spec = "---\nheap: {eden: 32, survivor: 16, old: 64}\n---\n\
        Object a = new Object();\nnew Object();\nObject b = new Object();\ngc full;\nexpect a != b;\n";
    insta::assert_snapshot!("stepper_scenes", format!("{spec}\n{}", page(spec, &[]).script()));
}

#[test]
fn the_lines_after_a_long_loop_have_steps_again() {
    let page =
        page("int sum = 0;\nfor (int i = 0; i < 1000; i++) sum += i;\nlong after = sum;", &[]);
    // Of 1,001 tests of three ops and 1,000 rounds of six more, the test on entry is kept,
    // and then the first 32 of each.
    assert_eq!(page.all("gap"), ["left out before this step: 8,712 ops"]);
    assert!(page.all("title").contains(&"thread main, next: i2l"));
    assert!(page.html.contains("Left out of this page: 8,712 ops."));
}

#[test]
fn a_run_of_millions_of_ops_gives_a_small_page_that_reaches_its_end() {
    let spec = r#"
        int[][] ring = new int[8][];
        for (int i = 0; i < 300_000; i++) ring[i % 8] = new int[100];
        System.out.println("done");"#;
    let page = page(spec, &["-Xmx4m"]);
    assert!(page.html.len() < 3_000_000, "{}", page.html.len());
    assert!(page.html.contains("Left out of this page: over 2,0"));
    assert!(page.all("mark").iter().any(|mark| mark.starts_with("collection 64,")));
    assert_eq!(page.data["output"][0][1], "done\n");
}

#[test]
fn stepping_changes_neither_the_interleaving_nor_the_heap() {
    let spec = r#"
        class Count { static int n; }
        Runnable add = () -> { for (int i = 0; i < 50_000; i++) Count.n++; };
        Thread other = new Thread(add);
        other.start(); add.run(); other.join();
        System.out.println(Count.n + " " + Runtime.getRuntime().freeMemory());"#;
    let plain = jmem_on("Main.jmem", spec, &["java"]);
    assert_eq!(page(spec, &[]).data["output"][0][1], plain.stdout);
}

#[test]
fn a_collection_that_unloads_a_class_has_its_phases() {
    let spec = "class A { static int[] held = {1}; }\nloadCopy(A.class);\ngc full;";
    let script = page(spec, &[]).script();
    assert!(script.contains("phase 4 of 4") && script.contains("unloaded 1 class"), "{script}");
}

#[test]
fn the_page_speaks_chinese() {
    let page = page(LESSON, &["--lang", "zh-TW"]);
    assert!(page.html.contains(r#"<html lang="zh-TW">"#) && page.html.contains("位元組碼"));
    assert!(page.script().contains("階段 1/4：所有執行緒暫停"));
}

#[test]
#[ignore = "needs Chromium"]
fn keys_and_buttons_step_both_ways() {
    let script = r##"
        const seen = [];
        const note = () => seen.push(`${marked("#source")}:${marked("#ops")}:${text("#output").trim()}`);
        note();
        press("ArrowRight", true); note();
        press("ArrowRight"); note();
        while (marked("#source") !== "8") click("#nextLine");
        note();
        press("ArrowLeft"); note();
        press("End"); seen.push(text("#title"), text("#output .error").trim(), $("#nextOp").ariaDisabled);
        press("Home"); note();
        click(".strip", $(".strip").getBoundingClientRect().right - 1); seen.push(text("#output").length);
        return seen.join(" ");"##;
    let expected = "5:0: 5:3: 4:0: 8:29:1 7:19: the run ends 2 true 5:0: 4";
    assert_eq!(page(LESSON, &[]).drive(script), expected);
}

#[test]
#[ignore = "needs Chromium"]
fn a_collection_goes_phase_by_phase_and_an_object_tells_its_life() {
    let script = r##"
        const names = (selector) => [...document.querySelectorAll(selector)].map((it) => it.dataset.object);
        const life = () => [...$("#events").children].map((it) => `${it.className}> ${it.textContent}`);
        const told = [];
        press("]");
        for (let phase = 0; phase < 4; phase++) {
            told.push(text("#notes li"), `  shown ${names("[role=button]").sort()}; outlined ${names(".kept")}`);
            press("ArrowRight");
        }
        click("[data-object='Node#2']");
        told.push(text("#object"), text("#holder"), ...life());
        press("Escape");
        press("[");
        press("Enter", false, $("[data-object='Node#3']"));
        told.push(text("#object"), text("#holder"), ...life());
        return told.join("\n");"##;
    insta::assert_snapshot!("stepper_collection", page(LESSON, &[]).drive(script));
}

#[test]
#[ignore = "needs Chromium"]
fn a_spec_s_text_stays_text() {
    let hostile = "</script><img src=x onerror=alert(1)> & {{ ]]> <!-- %";
    let spec = format!(
        "---\ntitle: '{hostile}'\n---\nString s = \"{hostile}\";\nSystem.out.print(s);\nsnapshot \"{hostile}\";"
    );
    let script = r##"
        press("End");
        const texts = [document.title, text("h1"), text("#output"), $("#marks").options[1].text];
        return [document.images.length, text("#source").includes(texts[0]), ...new Set(texts)].join("|");"##;
    assert_eq!(page(&spec, &[]).drive(script), format!("0|true|{hostile}"));
}
