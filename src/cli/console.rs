//! The standard streams of `jmem java`. Output waits for the end of the run, unless the program
//! reads: then its prompt has to be seen first.

use std::io::{self, BufRead, IsTerminal, Read};
use std::sync::Mutex;

use super::terminal;
use crate::machine::Console;
use crate::render::printable_lines;
use crate::report::{Event, Report, Stream};

/// Past this many bytes, a report leaves some output out, and so the rest waits for the report.
const MOST_SHOWN_EARLY: usize = 1 << 20;

#[derive(Debug)]
pub struct Streams(Mutex<Early>);

/// The output that may be shown before the run has ended.
#[derive(Debug)]
struct Early {
    pending: Vec<(Stream, String)>,
    room: usize,
    shown: usize,
}

impl Streams {
    /// The JVM's own lines get their places among the program's only when the run has ended.
    pub fn new(jvm_prints: bool) -> Streams {
        let room = if jvm_prints { 0 } else { MOST_SHOWN_EARLY };
        Streams(Mutex::new(Early { pending: Vec::new(), room, shown: 0 }))
    }

    fn early(&self) -> std::sync::MutexGuard<'_, Early> {
        self.0.lock().expect("no thread panics with the output")
    }

    /// Shows the output that hasn't been shown yet.
    pub fn finish(&self, report: &Report) {
        let mut shown = self.early().shown;
        for event in &report.events {
            match event {
                Event::Output { stream, text } => {
                    show(*stream, text.get(shown..).unwrap_or_default());
                    shown = shown.saturating_sub(text.len());
                }
                Event::Omitted(omitted) if omitted.output_bytes > 0 => {
                    let bytes = omitted.output_bytes;
                    terminal::print_error(&format!(
                        "\njmem: {bytes} bytes of output are left out here\n"
                    ));
                    shown = shown.saturating_sub(bytes as usize);
                }
                _ => {}
            }
        }
    }
}

impl Console for Streams {
    fn printed(&self, stream: Stream, text: &str) {
        let mut early = self.early();
        early.room = early.room.saturating_sub(text.len());
        match (early.room, early.pending.last_mut()) {
            (0, _) => {}
            (_, Some((same, open))) if *same == stream => open.push_str(text),
            _ => early.pending.push((stream, text.to_owned())),
        }
    }

    fn read(&self, most: usize) -> Vec<u8> {
        let mut early = self.early();
        for (stream, text) in std::mem::take(&mut early.pending) {
            show(stream, &text);
            early.shown += text.len();
        }
        let mut bytes = vec![0; most.min(1 << 16)];
        let count = io::stdin().read(&mut bytes).unwrap_or_default();
        bytes.truncate(count);
        bytes
    }

    fn available(&self) -> usize {
        let input = io::stdin();
        if input.is_terminal() { 0 } else { input.lock().fill_buf().map_or(0, <[u8]>::len) }
    }
}

/// A pipe or a file gets the program's bytes. A terminal gets none that could drive it.
pub fn show(stream: Stream, text: &str) {
    let (write, is_terminal): (fn(&[u8]), _) = match stream {
        Stream::Out => (terminal::write, io::stdout().is_terminal()),
        Stream::Err => (terminal::write_error, io::stderr().is_terminal()),
    };
    if is_terminal {
        write(printable_lines(text).as_bytes());
    } else {
        write(text.as_bytes());
    }
}
