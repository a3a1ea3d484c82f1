//! Drives a page in headless Chromium.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::{Ran, finish};

/// Loads the page, runs `script` as the body of an async function, and gives what that returns
/// as a string. Any error in the page fails the test.
#[track_caller]
pub fn drive(page: &Path, script: &str) -> String {
    let listener =
        "<script>window.faults = []; onerror = (message) => { faults.push(message); };</script>";
    let driver = format!(
        "<script>addEventListener('load', async () => {{
            const result = await (async () => {{ {script} }})().catch((error) => faults.push(error));
            const told = faults.length ? `failed ${{faults}}` : `ok ${{result}}`;
            const bytes = String.fromCharCode(...new TextEncoder().encode(told));
            document.documentElement.innerHTML = `<body data-result=\"${{btoa(bytes)}}\">`;
        }});</script>"
    );
    let text =
        fs::read_to_string(page).unwrap().replacen("<head>", &format!("<head>{listener}"), 1);
    // Beside the page, so that its own links hold.
    let copy =
        tempfile::Builder::new().suffix(".html").tempfile_in(page.parent().unwrap()).unwrap();
    fs::write(&copy, text + &driver).unwrap();

    let ran = chromium(copy.path(), "--dump-dom");
    let encoded = ran.stdout.split_once("<body data-result=\"").and_then(|it| it.1.split_once('"'));
    let (encoded, _) =
        encoded.unwrap_or_else(|| panic!("the script didn't finish: {}", ran.stderr));
    let told = base64::Engine::decode(&base64::prelude::BASE64_STANDARD, encoded).unwrap();
    let told = String::from_utf8(told).unwrap();
    told.strip_prefix("ok ").unwrap_or_else(|| panic!("the page {told}")).into()
}

/// Prints a page as a person would.
pub fn print(page: &Path, pdf: &Path) {
    let ran = chromium(page, &format!("--print-to-pdf={}", pdf.display()));
    assert!(pdf.exists(), "{}", ran.stderr);
}

fn chromium(page: &Path, action: &str) -> Ran {
    let profile = tempfile::tempdir().unwrap();
    let mut chromium = Command::new(std::env::var_os("JMEM_CHROMIUM").unwrap_or("chromium".into()));
    chromium.args([
        "--headless",
        "--no-sandbox",
        "--disable-gpu",
        "--no-first-run",
        "--disable-sync",
    ]);
    chromium.args(["--disable-background-networking", "--disable-component-update"]);
    chromium.args(["--virtual-time-budget=10000", "--no-pdf-header-footer", action]);
    chromium.arg(format!("--user-data-dir={}", profile.path().display()));
    finish(chromium.arg(page))
}

/// A laptop's window and a phone's.
pub const SCREENS: [(u32, u32); 2] = [(1280, 720), (390, 844)];

/// Like [`drive`], but in a page that has this one in a frame of each size. In the script, `frames`
/// are their windows.
#[track_caller]
pub fn drive_framed(page: &Path, sizes: &[(u32, u32)], script: &str) -> String {
    let source = fs::read_to_string(page).unwrap().replace('&', "&amp;").replace('"', "&quot;");
    let frame = |(width, height): &(u32, u32)| {
        format!(r#"<iframe width={width} height={height} srcdoc="{source}"></iframe>"#)
    };
    let frames: String = sizes.iter().map(frame).collect();
    let outer = page.with_extension("framed.html");
    fs::write(&outer, format!("<!doctype html><head><meta charset=utf-8></head>{frames}")).unwrap();
    drive(&outer, script)
}

/// That on each screen, all text of a paper's or a book's figures is 12 px or more, and that each
/// figure fits.
#[track_caller]
pub fn check_figures_are_legible(page: &Path) {
    let script = "return Array.from(frames, (frame) => {
        const all = (selector) => [...frame.document.querySelectorAll(selector)];
        all('details').forEach((it) => { it.open = true; });
        const texts = all('.jmem svg text').filter((it) => it.getClientRects().length);
        const least = Math.min(...texts.map((it) => parseFloat(frame.getComputedStyle(it).fontSize) * it.getScreenCTM().a));
        const cut = all('.jmem figure').filter((it) => it.scrollWidth > it.clientWidth);
        return texts.length > 50 && least >= 12 && !cut.length ? 'legible' : `${texts.length} texts, ${least} px, ${cut.length} cut`;
    }).join(' ');";
    assert_eq!(drive_framed(page, &SCREENS, script), "legible legible");
}
