//! The language server: diagnostics as you type, completion, and a hover that shows memory.
//!
//! The thread that reads the editor's messages never compiles or runs a program, so no program
//! can stall it. This module knows lessons and reports, and nothing of how they come about.

mod completion;
mod diagnostics;
mod document;
mod hover;
mod state;

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use gen_lsp_types as lsp;
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, RequestId, Response};
use serde_json::json;

use crate::lesson::STACK_BYTES;
use document::Document;
use state::State;

/// Ops for a first try, which most lessons finish in and no keystroke has to wait long for.
const QUICK_BUDGET: u64 = 2_000_000;

/// Serves one editor over standard input and output. Tells whether it was shut down in order.
pub fn serve() -> io::Result<bool> {
    let (connection, io_threads) = Connection::stdio();
    let greeted = connection.initialize_start();
    match greeted.and_then(|(id, _)| connection.initialize_finish(id, introduction())) {
        // An `exit` ends the input, and needs no greeting before it.
        Err(_)
            if connection
                .receiver
                .recv_timeout(Duration::from_secs(1))
                .is_err_and(|it| it.is_disconnected()) =>
        {
            drop(connection);
            return io_threads.join().map(|()| false);
        }
        greeted => greeted.map_err(io::Error::other)?,
    }
    let Connection { sender, receiver } = connection;
    let server = Server::start(State::new(move |message| drop(sender.send(message))))?;
    let mut shut_down = false;
    for message in &receiver {
        match message {
            Message::Request(Request { id, .. }) if shut_down => {
                let (code, why) = (ErrorCode::InvalidRequest as i32, "jmem has been shut down");
                server.state.send(Response::new_err(id, code, why.into()).into());
            }
            Message::Notification(notification) if notification.method == "exit" => break,
            Message::Notification(_) if shut_down => {}
            Message::Request(request) if request.method == "shutdown" => {
                shut_down = true;
                server.state.send(Response::new_ok(request.id, ()).into());
            }
            Message::Request(request) => server.answer(request),
            Message::Notification(notification) => drop(server.note(notification)),
            Message::Response(_) => {}
        }
    }
    server.state.hang_up();
    io_threads.join().map(|()| shut_down)
}

fn introduction() -> serde_json::Value {
    json!({
        "serverInfo": { "name": "jmem", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "textDocumentSync": { "openClose": true, "change": 1, "save": true },
            "completionProvider": { "triggerCharacters": ["-", ":", "+"] },
            "hoverProvider": true,
        },
    })
}

struct Server {
    state: Arc<State>,
    checks: Sender<Arc<Document>>,
    hovers: Sender<(RequestId, Arc<Document>, usize)>,
}

impl Server {
    /// A check that outlasts its first try moves on to a worker of its own, out of typing's way.
    fn start(state: State) -> io::Result<Server> {
        let state = Arc::new(state);
        let long_checks = worker(&state, |state, document: Arc<Document>| {
            state.check(&document, crate::machine::DEFAULT_BUDGET);
        })?;
        let checks = worker(&state, move |state, document: Arc<Document>| {
            if !state.check(&document, QUICK_BUDGET) {
                long_checks.send(document).ok();
            }
        })?;
        let hovers =
            worker(&state, |state, (id, document, offset): (RequestId, Arc<Document>, _)| {
                let hover = state::guarded(|| hover::at(&document, offset)).flatten();
                state.send(Response::new_ok(id, hover).into());
            })?;
        Ok(Server { state, checks, hovers })
    }

    fn answer(&self, Request { id, method, params }: Request) {
        let refuse = |code: ErrorCode, why: String| {
            self.state.send(Response::new_err(id.clone(), code as i32, why).into());
        };
        if !matches!(&*method, "textDocument/completion" | "textDocument/hover") {
            return refuse(ErrorCode::MethodNotFound, format!("jmem doesn't answer {method}"));
        }
        let place: lsp::TextDocumentPositionParams = match serde_json::from_value(params) {
            Ok(place) => place,
            Err(error) => return refuse(ErrorCode::InvalidParams, error.to_string()),
        };
        let Some(document) = self.state.document(&place.text_document.uri) else {
            return self.state.send(Response::new_ok(id, ()).into());
        };
        let offset = document.offset(place.position);
        if method == "textDocument/hover" {
            self.hovers.send((id, document, offset)).ok();
        } else {
            self.state.send(Response::new_ok(id, completion::at(&document, offset)).into());
        }
    }

    /// A notification that can't be read has nobody to be told so.
    fn note(&self, Notification { method, params }: Notification) -> serde_json::Result<()> {
        match &*method {
            "textDocument/didOpen" => {
                let opened: lsp::DidOpenTextDocumentParams = serde_json::from_value(params)?;
                let item = opened.text_document;
                self.update(Document::new(item.uri, item.version, &item.text));
            }
            "textDocument/didChange" => {
                let change: lsp::DidChangeTextDocumentParams = serde_json::from_value(params)?;
                let uri = &change.text_document.text_document_identifier.uri;
                if let Some(old) = self.state.document(uri) {
                    self.update(old.changed(change.text_document.version, change.content_changes));
                }
            }
            "textDocument/didClose" => {
                let closed: lsp::DidCloseTextDocumentParams = serde_json::from_value(params)?;
                self.state.close(&closed.text_document.uri);
            }
            // What was saved may be another lesson's source or defaults.
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => {
                self.state.documents().iter().for_each(|open| self.update(Document::clone(open)));
            }
            _ => {}
        }
        Ok(())
    }

    fn update(&self, document: Document) {
        self.checks.send(self.state.open(document)).ok();
    }
}

/// A thread that works through its queue, and that nobody waits for at the end.
fn worker<Job: Send + 'static>(
    state: &Arc<State>,
    work: impl Fn(&State, Job) + Send + 'static,
) -> io::Result<Sender<Job>> {
    let (state, (queue, jobs)) = (state.clone(), mpsc::channel());
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
    thread.spawn(move || jobs.into_iter().for_each(|job| work(&state, job)))?;
    Ok(queue)
}
