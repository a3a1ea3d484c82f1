//! The `-Xlog` logs of JDK 11 and later.

use super::summary::heap_table;
use super::{
    Jvm, LAUNCH_MILLIS, Log, Output, Pause, age_rows, as_minor, change, date_stamp, end_of,
    parallel, seconds,
};
use crate::report::collection::{AtExit, Collection, HeapSummary, Kind, MetadataSummary, Minor};
use crate::report::map::SpaceName::{Eden, From, Old};
use crate::report::{ClassEvent, ClassStep};
use crate::settings::log::{Decorator, Level};
use crate::settings::release::memory::LogDialect;

const PHASES: [&str; 4] =
    ["Mark live objects", "Compute new object addresses", "Adjust pointers", "Move objects"];
/// When the heap is set up.
pub(super) const START_NANOS: u64 = 3_000_000;
const PROCESS_ID: u32 = 1;
pub(super) const MIB: u64 = 1 << 20;

pub struct UnifiedWriter<'a> {
    pub(super) jvm: Jvm<'a>,
    /// For each destination, the widest value so far of each of its decorators.
    widths: Vec<Vec<usize>>,
    next_id: u64,
    /// The messages that haven't been sent to their destinations yet.
    messages: Vec<Message>,
}

struct Message {
    nanos: u64,
    level: Level,
    /// Separated by commas.
    tags: &'static str,
    text: String,
}

/// One numbered stretch of the log, such as `GC(3) Pause Full (System.gc())`.
pub(super) struct Entry {
    pub(super) id: u64,
    pub(super) title: String,
    pub(super) start: u64,
}

impl<'a> UnifiedWriter<'a> {
    pub fn new(jvm: Jvm<'a>) -> UnifiedWriter<'a> {
        let widths =
            jvm.settings.log.unified.iter().map(|log| vec![0; log.decorators.len()]).collect();
        UnifiedWriter { jvm, widths, next_id: 0, messages: Vec::new() }
    }

    pub(super) fn info(&mut self, nanos: u64, tags: &'static str, text: String) {
        self.messages.push(Message { nanos, level: Level::Info, tags, text });
    }

    pub(super) fn flush(&mut self, out: &mut Output) {
        for message in self.messages.drain(..) {
            let tags: Vec<&str> = message.tags.split(',').collect();
            let logs = self.jvm.settings.log.unified.iter().zip(&mut self.widths);
            for (log, widths) in logs.filter(|(log, _)| log.enables(&tags, message.level)) {
                let mut line = String::new();
                for (&decorator, width) in log.decorators.iter().zip(widths) {
                    let value = decoration(decorator, &message);
                    *width = value.len().max(*width);
                    line += &format!("[{value:width$}]");
                }
                let space = if line.is_empty() { "" } else { " " };
                out.write(&log.sink, &format!("{line}{space}{}\n", message.text));
            }
        }
    }

    pub(super) fn take_id(&mut self) -> u64 {
        self.next_id += 1;
        self.next_id - 1
    }

    pub(super) fn open(&mut self, kind: &str, cause: &str, start: u64) -> Entry {
        let entry = Entry { id: self.take_id(), title: format!("Pause {kind} ({cause})"), start };
        self.info(start, "gc,start", format!("GC({}) {}", entry.id, entry.title));
        entry
    }

    pub(super) fn close(
        &mut self,
        entry: &Entry,
        end: u64,
        before: &HeapSummary,
        after: &HeapSummary,
    ) {
        let Entry { id, title, start } = entry;
        let sizes = format!(
            "{}M->{}M({}M)",
            before.used() / MIB,
            after.used() / MIB,
            after.capacity() / MIB
        );
        self.info(end, "gc", format!("GC({id}) {title} {sizes} {}", millis(end - start)));
    }

    pub(super) fn cpu(&mut self, entry: &Entry, end: u64) {
        let time = seconds(end - entry.start);
        self.info(
            end,
            "gc,cpu",
            format!("GC({}) User={time:.2}s Sys=0.00s Real={time:.2}s", entry.id),
        );
    }

    /// The age table of a minor collection, or its failure.
    fn minor_details(&mut self, id: u64, collection: &Collection) {
        let (Some(minor), nanos) = (as_minor(collection), end_of(collection)) else { return };
        let dialect = self.jvm.style.dialect;
        if minor.failure.is_some() {
            let is_bare = dialect == LogDialect::Nested;
            let prefix = if is_bare { String::new() } else { format!("GC({id}) ") };
            return self.info(nanos, "gc,promotion", format!("{prefix}Promotion failed"));
        }
        self.ages(id, minor, nanos);
    }

    pub(super) fn ages(&mut self, id: u64, minor: &Minor, nanos: u64) {
        let (next, dialect) = (minor.next_threshold, self.jvm.style.dialect);
        let threshold = format!("threshold {} (max threshold {})", next.age, next.max);
        let heading = if dialect == LogDialect::Separate {
            "Age table:".into()
        } else {
            format!("Age table with {threshold}")
        };
        let desired = (
            Level::Debug,
            format!("Desired survivor size {} bytes, new {threshold}", next.desired),
        );
        let table = [heading].into_iter().chain(age_rows(minor)).map(|row| (Level::Trace, row));
        let jvm = self.jvm;
        let lines = [desired].into_iter().chain(table.filter(|_| !jvm.is_parallel()));
        for (level, text) in lines.filter(|_| jvm.tells_of_tenuring()) {
            self.messages.push(Message {
                nanos,
                level,
                tags: "gc,age",
                text: format!("GC({id}) {text}"),
            });
        }
    }

    fn phases(&mut self, id: u64, collection: &Collection) {
        self.named_phases(id, collection, PHASES);
    }

    pub(super) fn named_phases(&mut self, id: u64, collection: &Collection, names: [&str; 4]) {
        let Kind::Full(full) = &collection.kind else { return };
        let phases = if self.jvm.is_parallel() {
            parallel::phases(full.phase_nanos, self.jvm)
        } else {
            let named = (1..).zip(names).map(|(number, name)| format!("Phase {number}: {name}"));
            named.zip(full.phase_nanos).collect()
        };
        let mut now = collection.at_nanos;
        for (name, nanos) in phases {
            self.info(now, "gc,phases,start", format!("GC({id}) {name}"));
            now += nanos;
            self.info(now, "gc,phases", format!("GC({id}) {name} {}", millis(nanos)));
        }
    }

    /// The lines for each generation and for Metaspace, from before `first` to after `last`.
    fn sizes(&mut self, id: u64, first: &Collection, last: &Collection) {
        let (before, after, end) = (&first.before, &last.after, end_of(last));
        let (young, old) = if self.jvm.style.dialect == LogDialect::Nested {
            let is_parallel = self.jvm.is_parallel();
            let young = if is_parallel { after } else { before };
            let old = if is_parallel || last.is_minor() { after } else { &last.before };
            (
                change(before.young_used(), after.young_used(), young.young_capacity()),
                change(before.space(Old).used, after.space(Old).used, old.space(Old).capacity),
            )
        } else {
            let part = |of: fn(&HeapSummary) -> (u64, u64)| resized(of(before), of(after));
            let whole = part(|heap| (heap.young_used(), heap.young_capacity()));
            let eden = part(|heap| (heap.space(Eden).used, heap.space(Eden).capacity));
            let from = part(|heap| (heap.space(From).used, heap.space(From).capacity));
            (
                format!("{whole} Eden: {eden} From: {from}"),
                part(|heap| (heap.space(Old).used, heap.space(Old).capacity)),
            )
        };
        self.info(end, "gc,heap", format!("GC({id}) {}: {young}", self.jvm.young_name()));
        self.info(end, "gc,heap", format!("GC({id}) {}: {old}", self.jvm.old_name()));
        self.info(
            end,
            "gc,metaspace",
            format!("GC({id}) {}", metaspace(&before.metadata, &after.metadata)),
        );
    }

    /// JDK 11 tells of a full collection inside the minor one that led to it.
    fn nested(&mut self, pause: &Pause, major: &Collection) {
        let young = self.open("Young", pause.cause, pause.first.at_nanos);
        self.minor_details(young.id, pause.first);
        let full = self.open("Full", pause.cause, major.at_nanos);
        self.phases(full.id, major);
        self.close(&full, pause.end(), &major.before, &major.after);
        self.sizes(young.id, pause.first, major);
        self.close(&young, pause.end(), &pause.first.before, &major.after);
        self.cpu(&young, pause.end());
    }

    fn in_sequence(&mut self, pause: &Pause) {
        let separate = self.jvm.style.dialect == LogDialect::Separate;
        if pause.minor.is_some() || pause.minor_skipped && !separate {
            let before = &pause.first.before;
            let (after, end) =
                pause.minor.map_or((before, pause.first.at_nanos), |it| (&it.after, end_of(it)));
            let young = self.open("Young", pause.cause, pause.first.at_nanos);
            self.minor_details(young.id, pause.first);
            if separate || pause.major.is_none() {
                self.sizes(young.id, pause.first, pause.first);
            }
            self.close(&young, end, before, after);
            self.cpu(&young, end);
        }
        if let Some(major) = pause.major {
            let full = self.open("Full", pause.cause, major.at_nanos);
            self.phases(full.id, major);
            self.sizes(full.id, if separate { major } else { pause.first }, major);
            self.close(&full, pause.end(), &major.before, &major.after);
            self.cpu(&full, pause.end());
        }
    }

    /// The model's one stop stands for the two pauses and the concurrent phases of a real cycle.
    fn background_sweep(&mut self, sweep: &Collection) {
        let (id, quarter, heap) = (self.take_id(), sweep.pause_nanos / 4, &sweep.before);
        let steps = ["Pause Initial Mark", "Concurrent Mark", "Pause Remark", "Concurrent Sweep"];
        for (start, title) in (0..).map(|step| sweep.at_nanos + step * quarter).zip(steps) {
            let entry = Entry { id, title: title.into(), start };
            if title.starts_with("Pause") {
                self.info(start, "gc,start", format!("GC({id}) {title}"));
                self.close(&entry, start + quarter, heap, heap);
            } else {
                self.info(start, "gc", format!("GC({id}) {title}"));
                self.info(start + quarter, "gc", format!("GC({id}) {title} {}", millis(quarter)));
            }
            self.cpu(&entry, start + quarter);
        }
        let old = change(
            heap.space(Old).used,
            sweep.after.space(Old).used,
            sweep.after.space(Old).capacity,
        );
        self.info(end_of(sweep), "gc,heap", format!("GC({id}) Old: {old}"));
    }
}

impl Log for UnifiedWriter<'_> {
    fn start(&mut self, heap: &HeapSummary, out: &mut Output) {
        for log in &self.jvm.settings.log.unified {
            out.write(&log.sink, "");
        }
        let collector = if self.jvm.sweeps {
            "Concurrent Mark Sweep"
        } else {
            self.jvm.settings.flags.collector().name()
        };
        self.info(START_NANOS, "gc", format!("Using {collector}"));
        let (start, end) = (heap.address, heap.address + heap.max);
        let size = (end - start) / MIB;
        let mode = [(4 << 30, "32-bit"), (32 << 30, "Zero based")]
            .into_iter()
            .find(|&(reach, _)| end <= reach);
        if self.jvm.style.dialect != LogDialect::Nested {
            let compressed =
                mode.map_or("Disabled".into(), |(_, mode)| format!("Enabled ({mode})"));
            self.info(START_NANOS, "gc,init", format!("Compressed Oops: {compressed}"));
            self.info(START_NANOS, "gc,init", format!("Heap Max Capacity: {size}M"));
        } else if let Some((_, mode)) = mode {
            let text = format!(
                "Heap address: {start:#018x}, size: {size} MB, Compressed Oops mode: {mode}"
            );
            self.info(START_NANOS, "gc,heap,coops", text);
        }
        self.flush(out);
    }

    fn pause(&mut self, pause: &Pause, out: &mut Output) {
        let began_young = pause.minor.is_some() || pause.minor_skipped;
        match pause.major {
            Some(sweep) if pause.is_background_sweep() => self.background_sweep(sweep),
            Some(major) if began_young && self.jvm.style.dialect == LogDialect::Nested => {
                self.nested(pause, major)
            }
            _ => self.in_sequence(pause),
        }
        self.flush(out);
    }

    fn class(&mut self, class: &ClassEvent, out: &mut Output) {
        let name = &class.class;
        if class.step == ClassStep::Loaded {
            self.info(
                class.at_nanos,
                "class,load",
                format!("{name} source: {}", self.jvm.class_source(class)),
            );
        } else {
            self.info(class.at_nanos, "class,unload", format!("unloading class {name}"));
        }
        self.flush(out);
    }

    fn exit(&mut self, at_exit: &AtExit, out: &mut Output) {
        let tags = if self.jvm.style.terse_table { "gc,exit" } else { "gc,heap,exit" };
        for line in ["Heap".into()].into_iter().chain(heap_table(&at_exit.heap, self.jvm)) {
            self.info(at_exit.at_nanos, tags, line);
        }
        self.flush(out);
    }
}

fn decoration(decorator: Decorator, message: &Message) -> String {
    let nanos = message.nanos;
    match decorator {
        Decorator::Time | Decorator::UtcTime => date_stamp(nanos),
        Decorator::Uptime => format!("{:.3}s", seconds(nanos)),
        Decorator::TimeMillis => format!("{}ms", LAUNCH_MILLIS + nanos / 1_000_000),
        Decorator::UptimeMillis => format!("{}ms", nanos / 1_000_000),
        Decorator::TimeNanos | Decorator::UptimeNanos => format!("{nanos}ns"),
        Decorator::Pid | Decorator::Tid => PROCESS_ID.to_string(),
        Decorator::Level => format!("{:?}", message.level).to_lowercase(),
        Decorator::Tags => message.tags.into(),
    }
}

pub(super) fn metaspace(before: &MetadataSummary, after: &MetadataSummary) -> String {
    let part = |of: fn(&MetadataSummary) -> (u64, u64)| resized(of(before), of(after));
    let whole = format!("Metaspace: {}", part(|it| (it.used, it.committed)));
    if after.class_reserved == 0 {
        return whole;
    }
    let other =
        part(|it| (it.used - it.class_used, it.committed.saturating_sub(it.class_committed)));
    format!("{whole} NonClass: {other} Class: {}", part(|it| (it.class_used, it.class_committed)))
}

/// `used(capacity)->used(capacity)`
fn resized(before: (u64, u64), after: (u64, u64)) -> String {
    format!("{}K({}K)->{}K({}K)", before.0 / 1024, before.1 / 1024, after.0 / 1024, after.1 / 1024)
}

pub(super) fn millis(nanos: u64) -> String {
    format!("{:.3}ms", nanos as f64 / 1e6)
}
