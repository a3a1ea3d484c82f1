//! How the stepper's page behaves in a browser.

use super::{LESSON, Page, lesson, page, page_of};
use crate::browser::{SCREENS, drive, drive_framed};
use crate::cli::project::Project;

const THREE_THREADS: &str = r#"
class Account { int balance; String owner = "somebody with a long name"; }
Account shared = new Account();
thread first { Account mine = shared; int[] sums = {1, 2, 3}; pause; }
thread second { Account mine = shared; long total = 5; pause; }
List<Account> all = new ArrayList<>(List.of(shared, new Account(), new Account()));
gc minor;
snapshot;
"#;

impl Page {
    fn saved(&self) -> Project {
        Project::with(&[("page.html", &self.html)])
    }

    #[track_caller]
    fn drive_framed(&self, sizes: &[(u32, u32)], script: &str) -> String {
        drive_framed(&self.saved().path("page.html"), sizes, script)
    }

    /// Runs the script in the page, with a few helpers, and gives what it returns.
    #[track_caller]
    fn drive(&self, script: &str) -> String {
        let helpers = r#"
            const $ = (selector) => document.querySelector(selector);
            const text = (selector) => $(selector).textContent;
            const press = (key, shiftKey = false, target = document.body) =>
                target.dispatchEvent(new KeyboardEvent("keydown", { key, shiftKey, bubbles: true, cancelable: true }));
            const click = (selector, clientX) =>
                $(selector).dispatchEvent(new MouseEvent("click", { bubbles: true, clientX }));
            const marked = (pane) => $(`${pane} [aria-current]`).dataset.label;
        "#;
        drive(&self.saved().path("page.html"), &format!("{helpers}{script}"))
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

#[test]
#[ignore = "needs Chromium"]
fn no_text_is_under_12_px_and_nothing_is_cut_off_on_a_laptop_or_a_phone() {
    let script = r##"
        const told = [];
        for (const frame of Array.from(frames)) {
            const page = frame.document;
            const $ = (selector) => page.querySelector(selector);
            let [smallest, cut, seen] = [Infinity, 0, 0];
            for (const view of ["areas", "objects"]) {
                $(`[data-view=${view}]`).click();
                $("#first").click();
                while ($("#nextLine").ariaDisabled !== "true") {
                    $("#nextLine").click();
                    $("[data-object]")?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
                    const texts = page.createTreeWalker(page.body, NodeFilter.SHOW_TEXT);
                    while (texts.nextNode()) {
                        const holder = texts.currentNode.parentElement;
                        if (!texts.currentNode.data.trim() || holder.getClientRects().length === 0) continue;
                        const size = parseFloat(frame.getComputedStyle(holder).fontSize);
                        smallest = Math.min(smallest, size * (holder.getScreenCTM?.().a ?? 1));
                        seen += holder.matches("text");
                    }
                    cut += [$("#canvas"), page.documentElement].filter((it) => it.scrollWidth > it.clientWidth).length;
                }
            }
            told.push(`${frame.innerWidth}: ${smallest.toFixed(1)} px, ${cut} cut, ${seen > 100}`);
        }
        return told.join("; ");"##;
    for language in ["en", "zh-CN"] {
        let page = page(THREE_THREADS, &["--lang", language]);
        let told = page.drive_framed(&SCREENS, script);
        assert_eq!(told, "1280: 12.0 px, 0 cut, true; 390: 12.0 px, 0 cut, true");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn copies_and_picked_things_are_scrolled_to_and_the_panel_covers_nothing() {
    let script = r##"
        const told = [];
        for (const frame of Array.from(frames)) {
            const $ = (selector) => frame.document.querySelector(selector);
            const all = (selector) => [...frame.document.querySelectorAll(selector)];
            const isInSight = (shape) => {
                const [box, pane] = [shape, $("#canvas")].map((it) => it.getBoundingClientRect());
                const panel = $("#life").hidden ? Infinity : $("#life").getBoundingClientRect().top;
                return box.top >= pane.top && box.bottom <= Math.min(pane.bottom, panel) && box.right <= pane.right;
            };
            $("#nextGc").click();
            $("#nextLine").click();
            const kept = all(".kept").map((it) => it.dataset.object);
            $("#nextLine").click();
            const copies = kept.map((name) => $(`[data-object="${name}"]`)).filter(isInSight);
            told.push(kept.length, copies.length >= (frame.innerWidth > 1000 ? 9 : 2));
            for (const name of all("[role=button]").map((it) => it.dataset.object)) {
                $(`[data-object="${name}"]`).dispatchEvent(new MouseEvent("click", { bubbles: true }));
                if (!isInSight($("[data-object][aria-pressed=true]")) || !$("#holder").textContent) told.push(name);
            }
        }
        return told.join(" ");"##;
    let page = page(&lesson("crowd.jmem"), &[]);
    assert_eq!(page.drive_framed(&SCREENS, script), "11 true 11 true");
}

#[test]
#[ignore = "needs Chromium"]
fn keys_step_after_go_to_and_change_the_figure_s_look() {
    let script = r##"
        const step = () => $("#slider").valueAsNumber;
        const [marks, told] = [$("#marks"), []];
        marks.focus();
        marks.selectedIndex = 1;
        marks.dispatchEvent(new Event("change"));
        const mark = step();
        told.push(press("ArrowRight", false, marks), step() - mark);
        const scale = () => $("#figure").getScreenCTM().a;
        const [before, pane] = [scale(), $("#canvas").offsetWidth];
        press("+"); told.push((scale() / before).toFixed(2));
        press("-"); press("f"); told.push($("#canvas").offsetWidth > pane);
        told.push(text("#shapes").includes("eden"));
        press("v"); told.push(text("#shapes").includes("eden"), text("#shapes").includes("kept"));
        return told.join(" ");"##;
    assert_eq!(page(LESSON, &[]).drive(script), "false 1 1.25 true true false true");
}

#[test]
#[ignore = "needs Chromium"]
fn a_crowd_can_be_picked_and_the_header_leads_to_a_failure() {
    let spec = "class Node { Node next; }\nNode list = null;\n\
        for (int i = 0; i < 500; i++) { Node it = new Node(); it.next = list; list = it; }\n\
        expect list == null;";
    let script = r##"
        click("header .failure");
        click(".summary[data-object]");
        return [marked("#source"), text("#notes .error"), text("#object small"), text("#holder"), text("#events")].join("\n");"##;
    insta::assert_snapshot!(page_of("Main.jmem", spec, &[], 1).drive(script), @r"
    4
    FAILS: list == null
    488 objects, 7.6 KiB
    one of them: kept alive by Main.main's local list -> Node#500.next -> Node#499.next -> Node#498.next -> Node#497 -> … 495 more -> Node#1
    one of them: allocated at line 3 of Main.jmem
    ");
}

#[test]
#[ignore = "needs Chromium"]
fn the_page_around_it_sets_and_reads_the_step() {
    let script = r##"
        const ask = (place) => new Promise((answer) => {
            const listen = ({ data }) => data.step > 1 && answer(JSON.stringify({ ...data, steps: data.steps > 50 }));
            addEventListener("message", listen);
            frames[0].postMessage({ jmem: "go", ...place }, "*");
        });
        const told = [await ask({ step: 5, view: "objects" }), await ask({ object: "Node#1" })];
        await new Promise((done) => setTimeout(done, 500));
        const { hash } = frames[0].location;
        frames[0].location.hash = "step=2";
        await new Promise((done) => setTimeout(done, 100));
        return [...told, hash, frames[0].document.querySelector("#slider").value].join("\n");"##;
    insta::assert_snapshot!(page(LESSON, &[]).drive_framed(&[(900, 600)], script), @r#"
    {"jmem":"step","step":5,"steps":true,"line":4,"object":null,"view":"objects"}
    {"jmem":"step","step":5,"steps":true,"line":4,"object":"Node#1","view":"objects"}
    #step=5&object=Node%231&view=objects
    2
    "#);
}
