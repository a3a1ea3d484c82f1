//! What the server's threads share: the open documents and the line to the editor.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use gen_lsp_types as lsp;
use lsp_server::{Message, Notification};
use rustc_hash::FxHashMap;

use super::diagnostics;
use super::document::Document;

/// One lock for both, so that nothing is published about text that has since changed.
pub struct State(Mutex<Shared>);

struct Shared {
    documents: FxHashMap<String, Arc<Document>>,
    send: Box<dyn Fn(Message) + Send>,
}

impl State {
    pub fn new(send: impl Fn(Message) + Send + 'static) -> State {
        State(Mutex::new(Shared { documents: FxHashMap::default(), send: Box::new(send) }))
    }

    pub fn send(&self, message: Message) {
        (self.lock().send)(message);
    }

    /// Lets go of the editor, whatever the workers are still doing.
    pub fn hang_up(&self) {
        self.lock().send = Box::new(drop);
    }

    pub fn open(&self, document: Document) -> Arc<Document> {
        let document = Arc::new(document);
        self.lock().documents.insert(document.uri.0.clone(), document.clone());
        document
    }

    pub fn close(&self, uri: &lsp::Uri) {
        let mut shared = self.lock();
        if let Some(document) = shared.documents.remove(&uri.0) {
            shared.publish(&document, Vec::new());
        }
    }

    pub fn document(&self, uri: &lsp::Uri) -> Option<Arc<Document>> {
        self.lock().documents.get(&uri.0).cloned()
    }

    pub fn documents(&self) -> Vec<Arc<Document>> {
        self.lock().documents.values().cloned().collect()
    }

    /// Publishes a document's diagnostics. False if a greater budget might find more.
    pub fn check(&self, document: &Arc<Document>, budget: u64) -> bool {
        if !self.lock().is_current(document) {
            return true;
        }
        let Some(checked) = guarded(|| diagnostics::check(document, budget)) else { return true };
        let shared = self.lock();
        if shared.is_current(document) {
            shared.publish(document, checked.diagnostics);
        }
        checked.is_complete
    }

    fn lock(&self) -> MutexGuard<'_, Shared> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Shared {
    fn is_current(&self, document: &Arc<Document>) -> bool {
        self.documents.get(&document.uri.0).is_some_and(|open| Arc::ptr_eq(open, document))
    }

    fn publish(&self, document: &Document, diagnostics: Vec<lsp::Diagnostic>) {
        let (uri, version) = (document.uri.clone(), Some(document.version));
        let params = lsp::PublishDiagnosticsParams { uri, version, diagnostics };
        (self.send)(Notification::new("textDocument/publishDiagnostics".into(), params).into());
    }
}

/// A bug that one text runs into mustn't end the service for the next.
pub fn guarded<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}
