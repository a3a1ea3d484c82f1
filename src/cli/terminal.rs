//! Standard output and standard error. A reader that has gone away is no failure.

use std::io::{self, ErrorKind, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use crate::diagnostic::{self, Diagnostic, Sources, Theme};
use crate::lesson::{Rejection, Status};

static LOST_OUTPUT: AtomicBool = AtomicBool::new(false);
static READER_LEFT: AtomicBool = AtomicBool::new(false);

/// Whether something couldn't be written, as on a full disk.
pub fn lost_output() -> bool {
    LOST_OUTPUT.load(Ordering::Relaxed)
}

/// Writes exactly these bytes to standard output.
pub fn write(bytes: &[u8]) {
    send(io::stdout().lock(), bytes);
}

/// Writes exactly these bytes to standard error.
pub fn write_error(bytes: &[u8]) {
    send(io::stderr().lock(), bytes);
}

/// Prints text, without its colours where they aren't wanted.
pub fn print(text: &str) {
    send(anstream::stdout().lock(), text.as_bytes());
}

pub fn print_error(text: &str) {
    send(anstream::stderr().lock(), text.as_bytes());
}

pub fn diagnose(diagnostics: &[Diagnostic], sources: &Sources) {
    if !diagnostics.is_empty() {
        print_error(&diagnostic::render(diagnostics, sources, Theme::Coloured));
    }
}

/// Tells why input can't be used.
pub fn reject(rejection: &Rejection) -> Status {
    diagnose(&rejection.diagnostics, &rejection.sources);
    Status::Unusable
}

/// Ends a round of `--watch`. `None` if nobody is reading any more.
pub fn announce_watching() -> Option<()> {
    print_error("\nWatching for changes; Ctrl-C stops.\n\n");
    (!READER_LEFT.load(Ordering::Relaxed)).then_some(())
}

fn send(mut stream: impl Write, bytes: &[u8]) {
    let Err(error) = stream.write_all(bytes).and_then(|()| stream.flush()) else { return };
    if error.kind() == ErrorKind::BrokenPipe {
        READER_LEFT.store(true, Ordering::Relaxed);
    } else if !LOST_OUTPUT.swap(true, Ordering::Relaxed) {
        write_error(format!("jmem: the output can't be written: {error}\n").as_bytes());
    }
}

/// Tells where a file that was in the way has gone.
pub fn tell_kept(copy: &std::path::Path) {
    print(&crate::harness::reporters::console::done("kept", copy));
}
