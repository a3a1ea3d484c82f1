//! Each command on a lesson, on the largest spec that an author would write, and on ten times that.

use std::fmt::Write;
use std::fs;
use std::process::Stdio;
use std::time::Instant;

use lsp_server::{Message, Notification, Request};
use serde_json::json;

use crate::measure::{binary, in_turn, median};

const COMMANDS: [&str; 10] = [
    "check",
    "ops",
    "run",
    "run --format json",
    "run --format svg",
    "run --format tikz",
    "run --format html",
    "run --format hprof -o dumps",
    "run --show histogram,holders",
    "exercise -o out",
];

pub fn measure(filter: &str) {
    let folder = tempfile::tempdir().unwrap();
    let specs = [1, 50, 500].map(spec);
    println!(
        "{:30}{}",
        "ms, by lines",
        specs.each_ref().map(|it| format!("{:10}", it.lines().count())).concat()
    );
    for command in COMMANDS.into_iter().filter(|command| command.contains(filter)) {
        let millis = specs.each_ref().map(|spec| {
            fs::write(folder.path().join("spec.jmem"), spec).unwrap();
            let mut run = binary();
            run.args(command.split(' ')).arg("spec.jmem").current_dir(folder.path());
            format!("{:10.1}", in_turn(5, [&mut run])[0].millis)
        });
        println!("{command:30}{}", millis.concat());
    }
    let replies = specs.map(|spec| format!("{:10.1}", median((0..5).map(|_| hover_millis(&spec)))));
    println!("{:30}{}", "lsp: open and hover", replies.concat());
}

fn spec(classes: usize) -> String {
    let mut text = String::from("List<Object> kept = new ArrayList<>();\n");
    for number in 0..classes {
        let _ = write!(
            text,
            "class Part{number} {{
    static int made;
    final int[] data = new int[{number} % 9 + 1];
    Part{number}() {{ made++; }}
    int sum() {{
        int sum = 0;
        for (int value : data) sum += value;
        return sum;
    }}
}}
kept.add(new Part{number}());
System.out.println(\"part {number}: \" + new Part{number}().sum());
"
        );
    }
    text + "gc minor;\nask \"Where is the list?\" area(kept);\n"
}

/// From opening the document to the reply to a hover in it.
fn hover_millis(spec: &str) -> f64 {
    let mut server =
        binary().arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, output) = (server.stdin.take().unwrap(), server.stdout.take().unwrap());
    let mut output = std::io::BufReader::new(output);
    let mut send = |message: Message| message.write(&mut input).unwrap();
    let mut await_reply =
        || while !matches!(Message::read(&mut output).unwrap().unwrap(), Message::Response(_)) {};

    send(Request::new(1.into(), "initialize".into(), json!({"capabilities": {}})).into());
    await_reply();
    send(Notification::new("initialized".into(), json!({})).into());
    let start = Instant::now();
    let document =
        json!({"uri": "untitled:spec.jmem", "languageId": "jmem", "version": 1, "text": spec});
    send(
        Notification::new("textDocument/didOpen".into(), json!({"textDocument": document})).into(),
    );
    let position = json!({"line": spec.lines().count() - 4, "character": 1});
    let hover = json!({"textDocument": {"uri": document["uri"]}, "position": position});
    send(Request::new(2.into(), "textDocument/hover".into(), hover).into());
    await_reply();
    let millis = start.elapsed().as_secs_f64() * 1000.0;
    server.kill().and_then(|()| server.wait()).unwrap();
    millis
}
