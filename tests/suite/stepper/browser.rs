//! How the stepper's page behaves in a browser.

use std::fs;

use super::{LESSON, Page, page};
use crate::browser::drive;

impl Page {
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
