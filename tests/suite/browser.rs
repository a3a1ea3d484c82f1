//! Drives a page in headless Chromium.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::finish;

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
    chromium.args(["--virtual-time-budget=10000", "--dump-dom"]);
    chromium.arg(format!("--user-data-dir={}", profile.path().display()));
    let ran = finish(chromium.arg(copy.path()));

    let encoded = ran.stdout.split_once("<body data-result=\"").and_then(|it| it.1.split_once('"'));
    let (encoded, _) =
        encoded.unwrap_or_else(|| panic!("the script didn't finish: {}", ran.stderr));
    let told = base64::Engine::decode(&base64::prelude::BASE64_STANDARD, encoded).unwrap();
    let told = String::from_utf8(told).unwrap();
    told.strip_prefix("ok ").unwrap_or_else(|| panic!("the page {told}")).into()
}
