//! The language server, over its protocol.

use std::io::BufReader;
use std::process::{Child, ChildStdout, Stdio};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use super::project::Project;

struct Editor {
    server: Child,
    replies: BufReader<ChildStdout>,
    uri: String,
    version: i32,
    project: Project,
}

impl Editor {
    /// Opens a file, named as in a URI, that isn't on disk.
    fn open(name: &str, text: &str) -> Editor {
        Editor::open_at("file://", name, text)
    }

    /// `start` is what the URI has before its path.
    fn open_at(start: &str, name: &str, text: &str) -> Editor {
        let project = Project::with(&[("书 稿/jmem.yaml", "jdk: 8")]);
        let mut command = project.command("lsp");
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(server.stdout.take().unwrap());
        let uri = format!("{start}{}", project.path("%E4%B9%A6%20%E7%A8%BF").join(name).display());
        let mut editor = Editor { server, replies, uri, version: 1, project };
        let introduction = editor.request("initialize", json!({"capabilities": {}}));
        assert_eq!(introduction["capabilities"]["hoverProvider"], true);
        editor.notify("initialized", json!({}));
        let item = json!({"uri": editor.uri, "languageId": "jmem", "version": 1, "text": text});
        editor.notify("textDocument/didOpen", json!({"textDocument": item}));
        editor
    }

    fn send(&mut self, message: Message) {
        message.write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.into(), params).into());
    }

    fn receive(&mut self) -> Message {
        Message::read(&mut self.replies).unwrap().expect("the server is still there")
    }

    fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(Request::new(1.into(), method.into(), params).into());
        loop {
            if let Message::Response(response) = self.receive() {
                return response.response_result.unwrap_or_else(|error| json!(error.code));
            }
        }
    }

    fn type_in(&mut self, text: &str) {
        self.version += 1;
        let document = json!({"uri": self.uri, "version": self.version});
        let params = json!({"textDocument": document, "contentChanges": [{"text": text}]});
        self.notify("textDocument/didChange", params);
    }

    /// The next diagnostics of the present text, each as `line:column message`, from 0.
    fn diagnostics(&mut self) -> Vec<String> {
        loop {
            let Message::Notification(published) = self.receive() else { continue };
            if published.params["version"] == self.version {
                let told = published.params["diagnostics"].as_array().unwrap().iter().map(|it| {
                    let start = &it["range"]["start"];
                    format!(
                        "{}:{} {}",
                        start["line"],
                        start["character"],
                        it["message"].as_str().unwrap()
                    )
                });
                return told.collect();
            }
        }
    }

    /// Types `text`, and asks about the place of its `|`.
    fn ask(&mut self, method: &str, text: &str) -> Value {
        let before = &text[..text.find('|').unwrap()];
        let character = before.rsplit('\n').next().unwrap().encode_utf16().count();
        let position = json!({"line": before.matches('\n').count(), "character": character});
        self.type_in(&text.replacen('|', "", 1));
        self.request(method, json!({"textDocument": {"uri": self.uri}, "position": position}))
    }

    fn offers(&mut self, text: &str, label: &str) -> bool {
        let items = self.ask("textDocument/completion", text);
        items.as_array().unwrap().iter().any(|item| item["label"] == label)
    }

    fn hover(&mut self, text: &str) -> String {
        let hover = self.ask("textDocument/hover", text);
        hover["contents"]["value"].as_str().unwrap_or("nothing").into()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.server.kill().and_then(|()| self.server.wait()).ok();
    }
}

#[track_caller]
fn assert_one(diagnostics: Vec<String>, start: &str) {
    assert!(diagnostics.len() == 1 && diagnostics[0].starts_with(start), "{diagnostics:#?}");
}

#[test]
fn diagnostics_follow_the_typing() {
    let mut editor = Editor::open("a.jmem", "int a = 1;\r\nString s = \"😀\" + missing;");
    assert_one(editor.diagnostics(), "1:18 ");
    editor.type_in("int a = 1;\n\nexpect a == 2;");
    let failed = editor.diagnostics();
    assert!(failed[0].contains("expectation failed on JDK 8") && failed[0].contains("`a` is 1"));
    assert_one(failed, "2:");
    editor.type_in("---\njkd: 8\n---\n");
    assert_one(editor.diagnostics(), "1:0 unknown key `jkd`\ndid you mean `jdk`?");
    editor.type_in("int a = 1;\nexpect a == 1;");
    assert_eq!(editor.diagnostics(), [""; 0]);
    editor.project.write("书 稿/jmem.yaml", "jdk: 9");
    editor.notify("textDocument/didSave", json!({"textDocument": {"uri": editor.uri}}));
    assert_one(editor.diagnostics(), "0:0 书 稿/jmem.yaml:1: jmem doesn't know a release `9`");
}

#[test]
fn defaults_are_checked_and_completed_too() {
    let mut editor = Editor::open("jmem.yaml", "jdk: 8\nshow: haep");
    assert_one(editor.diagnostics(), "1:6 unknown area or detail `haep`");
    assert!(editor.offers("jdk: 8\nfl|", "flags"));
}

#[test]
fn an_endless_loop_stalls_nothing() {
    let mut editor = Editor::open("a.jmem", "expect 1 == 2;\nwhile (true) {}");
    assert_one(editor.diagnostics(), "0:");
    assert!(editor.offers("while (true) {}\nsna|", "snapshot"));
    editor.type_in("int a = missing;");
    assert_one(editor.diagnostics(), "0:8 ");
    editor.type_in("while (true) {}");
    assert_eq!(editor.request("textDocument/rename", json!({})), -32601);
    assert_eq!(editor.request("shutdown", Value::Null), Value::Null);
    editor.notify("exit", Value::Null);
    assert!(editor.server.wait().unwrap().success());
}

#[test]
fn a_long_run_has_its_expectations_checked_later() {
    let mut editor = Editor::open("a.jmem", "int n = 0;\nwhile (n < 3000000) n++;\nexpect n == 0;");
    assert_eq!(editor.diagnostics(), [""; 0]);
    assert_one(editor.diagnostics(), "2:");
}

#[test]
fn completion_fits_the_place() {
    let mut editor = Editor::open("a.jmem", "");
    for (text, wanted, unwanted) in [
        ("int a;\nsn|", "snapshot", "area"),
        ("int a;\nexpect size(a) > 0 && ar|", "area", "snapshot"),
        ("expect area(a) ==\n    e|", "eden", "expect"),
        ("gc |", "minor", "eden"),
        ("---\nj|\n---\n", "jdk", "snapshot"),
        ("---\njdk: 8\n|", "flags", "8"),
        ("---\njdk: [8, |\n---\n", "21", "flags"),
        ("---\nflags: -Xms20m -XX:Sur|\n---\n", "-XX:SurvivorRatio=", "-XX:+UseZGC"),
        ("---\nheap: {eden: 128, |\n---\n", "survivor", "jdk"),
        ("---\nmodel:\n  |\n---\n", "references", "handles"),
        ("---\nmodel: {references: |}\n---\n", "handles", "stack"),
    ] {
        assert!(editor.offers(text, wanted) && !editor.offers(text, unwanted), "{text}");
    }
    let items = editor.ask("textDocument/completion", "---\nflags: -Xms20m -XX:Sur|\n---\n");
    assert_eq!(items[0]["textEdit"]["range"]["start"], json!({"line": 1, "character": 15}));
}

#[test]
fn a_hover_shows_where_the_object_lives_at_that_line() {
    let mut editor = Editor::open("a.jmem", "");
    let spec = "class A { int x; static A kept; }\nA a = new A();\ngc minor;\n\
                A.kept = a;\ngc full;\nint n = a.x + A.kept.x;";
    let mut hover = |from: &str, to: &str| editor.hover(&spec.replace(from, to));
    assert_eq!(hover("A a", "A |a"), "a -> A#1: in eden, 16 B, age 0 (JDK 8, after line 2)");
    assert_eq!(
        hover("= a;", "= a|;"),
        "a -> A#1: in a survivor space, 16 B, age 1 (JDK 8, before line 4)"
    );
    assert!(hover("a.x", "|a.x").starts_with("a -> A#1: in old, 16 B"));
    assert!(hover("kept.x", "k|ept.x").starts_with("kept -> A#1: in old"));
    assert_eq!(hover("int n", "int |n"), "n = 0 (JDK 8, after line 6)");
    assert_eq!(hover("gc full", "g|c full"), "nothing");
}

#[test]
#[cfg(unix)]
fn each_spelling_of_a_files_address_finds_the_defaults() {
    for start in ["file:", "FILE://", "file://localhost"] {
        assert_one(
            Editor::open_at(start, "a.jmem", "expect jdk != 8;").diagnostics(),
            "0:0 expectation failed on JDK 8",
        );
    }
    // The host is the first part of a UNC path, and here such a path starts at the root.
    let mut editor = Editor::open_at("file:/", "a.jmem", "expect jdk != 8;");
    assert_one(editor.diagnostics(), "0:0 expectation failed on JDK 8");
}

#[test]
fn after_shutdown_a_request_is_invalid_and_without_it_exit_is_a_failure() {
    let mut editor = Editor::open("a.jmem", "int a;");
    assert_eq!(editor.request("shutdown", Value::Null), Value::Null);
    assert_eq!(editor.ask("textDocument/hover", "int |a;"), -32600);
    assert_eq!(editor.request("shutdown", Value::Null), -32600);
    editor.notify("exit", Value::Null);
    assert_eq!(editor.server.wait().unwrap().code(), Some(0));

    let mut editor = Editor::open("a.jmem", "int a;");
    editor.notify("exit", Value::Null);
    assert_eq!(editor.server.wait().unwrap().code(), Some(1));

    let mut ungreeted = editor.project.command("lsp").stdin(Stdio::piped()).spawn().unwrap();
    let exit = Message::from(Notification::new("exit".into(), Value::Null));
    exit.write(ungreeted.stdin.as_mut().unwrap()).unwrap();
    assert_eq!(ungreeted.wait().unwrap().code(), Some(1));
}

#[test]
fn the_manuals_recipes_attach_the_defaults_file() {
    let manual = include_str!("../../../docs/editors.md");
    for part in [r#"["jmem.yaml"] = "yaml.jmem""#, r#"{ glob = "jmem.yaml" }"#] {
        assert!(manual.contains(part), "{part}");
    }
    assert!(include_str!("../../../editors/vscode/package.json").contains(r#""jmem.yaml""#));
}
