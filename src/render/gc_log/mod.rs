//! The JVM's own logs of collections and class loading, in each release's format.
//!
//! Times come from the virtual clock. Lines about the host (its processors, its pages, where the
//! class-data archive is mapped) are left out.

mod g1;
mod legacy;
mod parallel;
mod summary;
mod unified;

use indexmap::IndexMap;

use crate::report::collection::{AtExit, Cause, Collection, FullReason, HeapSummary, Kind, Minor};
use crate::report::{ClassEvent, ClassStep, Event, Interjection, LAUNCH_MILLIS, Report, Stream};
use crate::settings::Settings;
use crate::settings::flags::Collector;
use crate::settings::log::Sink;
use crate::settings::release::memory::LogStyle;

/// All that a JVM logs in one run.
#[derive(Default)]
pub struct Logs {
    /// What goes to standard output and error, in order.
    pub printed: Vec<Interjection>,
    /// The text of each file, by the name that its flag gives.
    pub files: IndexMap<String, String>,
}

pub fn render(report: &Report, settings: &Settings) -> Logs {
    let Some(at_exit) = report.at_exit.as_ref().filter(|_| settings.log.is_on()) else {
        return Logs::default();
    };
    let mut out = Output::default();
    let jvm =
        Jvm { settings, style: settings.release.log_style(), sweeps: settings.flags.sweeps() };
    let (legacy, unified) = (legacy::LegacyWriter::new, unified::UnifiedWriter::new);
    let mut log: Box<dyn Log> = match (settings.log.unified.is_empty(), at_exit.heap.regions) {
        (true, None) => Box::new(legacy(jvm)),
        (false, None) => Box::new(unified(jvm)),
        (true, Some(_)) => Box::new(g1::Legacy::new(legacy(jvm))),
        (false, Some(_)) => Box::new(g1::Unified::new(unified(jvm))),
    };

    log.start(&at_exit.heap, &mut out);
    let mut first_half: Option<&Collection> = None;
    for event in &report.events {
        out.events_past += 1;
        match event {
            Event::Collection(minor) if as_minor(minor).is_some_and(|it| it.full_follows) => {
                first_half = Some(minor);
            }
            Event::Collection(last) => {
                let pause = Pause::of(first_half.take(), last, jvm);
                if jvm.is_parallel() {
                    pause.apart(jvm).for_each(|pause| log.pause(&pause, &mut out));
                } else {
                    log.pause(&pause, &mut out);
                }
            }
            Event::Class(class)
                if matches!(class.step, ClassStep::Loaded | ClassStep::Unloaded) =>
            {
                log.class(class, &mut out);
            }
            _ => {}
        }
    }
    log.exit(at_exit, &mut out);
    out.logs
}

/// One of the two families of formats.
trait Log {
    /// Only the heap's limits and addresses matter, which never change.
    fn start(&mut self, heap: &HeapSummary, out: &mut Output);
    fn pause(&mut self, pause: &Pause, out: &mut Output);
    fn class(&mut self, class: &ClassEvent, out: &mut Output);
    fn exit(&mut self, at_exit: &AtExit, out: &mut Output);
}

#[derive(Default)]
struct Output {
    logs: Logs,
    events_past: usize,
}

impl Output {
    fn write(&mut self, sink: &Sink, text: &str) {
        let stream = match sink {
            Sink::File(name) => {
                return self.logs.files.entry(name.clone()).or_default().push_str(text);
            }
            Sink::Stdout => Stream::Out,
            Sink::Stderr => Stream::Err,
        };
        if !text.is_empty() {
            let after = self.events_past;
            self.logs.printed.push(Interjection { after, stream, text: text.into() });
        }
    }
}

/// The JVM whose log this is.
#[derive(Clone, Copy)]
struct Jvm<'a> {
    settings: &'a Settings,
    style: LogStyle,
    sweeps: bool,
}

impl Jvm<'_> {
    fn young_name(self) -> &'static str {
        match self.settings.flags.collector() {
            Collector::ConcurrentMarkSweep => "ParNew",
            Collector::Parallel => "PSYoungGen",
            _ => "DefNew",
        }
    }

    fn old_name(self) -> &'static str {
        match self.settings.flags.collector() {
            Collector::ConcurrentMarkSweep => "CMS",
            Collector::Parallel => "ParOldGen",
            _ => "Tenured",
        }
    }

    /// Parallel sets a threshold, and says so, only as a part of adaptive sizing.
    fn tells_of_tenuring(self) -> bool {
        !self.is_parallel() || self.settings.flags.use_adaptive_size_policy != Some(false)
    }

    fn is_parallel(self) -> bool {
        self.settings.flags.collector() == Collector::Parallel
    }

    fn class_source(self, class: &ClassEvent) -> &'static str {
        match (&class.loader, class.library) {
            (Some(_), _) => "__JVM_DefineClass__",
            (None, true) => self.style.library_source,
            (None, false) => "file:./",
        }
    }
}

/// One stop of the program, as a log sees it.
struct Pause<'a> {
    /// The minor collection, if one ran.
    minor: Option<&'a Collection>,
    /// Whether the JVM began a minor collection and found it unsafe.
    minor_skipped: bool,
    /// The collection of the old generation, if there was one.
    major: Option<&'a Collection>,
    first: &'a Collection,
    last: &'a Collection,
    cause: &'static str,
}

impl<'a> Pause<'a> {
    fn of(earlier: Option<&'a Collection>, last: &'a Collection, jvm: Jvm) -> Pause<'a> {
        let first = earlier.unwrap_or(last);
        let reason = full_reason(last);
        let cause = match (last.cause, reason) {
            (Cause::AllocationFailure { .. }, _) => "Allocation Failure",
            (Cause::Metadata { .. }, Some(FullReason::LastResort)) => jvm.style.last_metadata_cause,
            (Cause::Metadata { .. }, _) => "Metadata GC Threshold",
            (Cause::Directive, Some(FullReason::Requested)) => "System.gc()",
            (Cause::Directive, _) => "WhiteBox Initiated Young GC",
            (Cause::SystemGc | Cause::DirectMemory { .. }, _) => "System.gc()",
            (Cause::Occupancy { .. }, _) => "CMS Initial Mark",
            (Cause::Regions(cause), reason) => g1::cause(cause, reason.is_some(), jvm),
            (Cause::MarkingDone, _) => "",
        };
        Pause {
            minor: first.is_minor().then_some(first),
            minor_skipped: matches!(reason, Some(FullReason::PromotionUnsafe { .. })),
            major: (!last.is_minor()).then_some(last),
            first,
            last,
            cause,
        }
    }

    fn nanos(&self) -> u64 {
        self.end() - self.first.at_nanos
    }

    fn end(&self) -> u64 {
        end_of(self.last)
    }

    fn is_background_sweep(&self) -> bool {
        matches!(self.last.cause, Cause::Occupancy { .. })
    }
}

fn as_minor(collection: &Collection) -> Option<&Minor> {
    match &collection.kind {
        Kind::Minor(minor) => Some(minor),
        _ => None,
    }
}

fn full_reason(collection: &Collection) -> Option<FullReason> {
    match &collection.kind {
        Kind::Minor(_) | Kind::Marking(_) => None,
        Kind::Full(full) => Some(full.reason),
        Kind::Sweep(sweep) => Some(sweep.reason),
    }
}

fn end_of(collection: &Collection) -> u64 {
    collection.at_nanos + collection.pause_nanos
}

/// The rows of the tenuring distribution.
fn age_rows(minor: &Minor) -> impl Iterator<Item = String> {
    minor.ages.iter().scan(0, |total, row| {
        *total += row.size;
        Some(format!("- age {:3}: {:10} bytes, {total:10} total", row.age, row.size))
    })
}

/// `before->after(capacity)`
fn change(before: u64, after: u64, capacity: u64) -> String {
    format!("{}K->{}K({}K)", before / 1024, after / 1024, capacity / 1024)
}

fn seconds(nanos: u64) -> f64 {
    nanos as f64 / 1e9
}

/// Such as `2025-01-01T00:00:00.025+0000`.
fn date_stamp(nanos: u64) -> String {
    let millis = nanos / 1_000_000;
    let (mut year, mut month, mut day) = (2025_u64, 1, millis / 86_400_000);
    loop {
        let leap =
            year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
        let length = [31, 28 + u64::from(leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month - 1];
        if day < length {
            break;
        }
        day -= length;
        (year, month) = if month == 12 { (year + 1, 1) } else { (year, month + 1) };
    }
    let [hour, minute, second] =
        [millis / 3_600_000 % 24, millis / 60_000 % 60, millis / 1000 % 60];
    format!(
        "{year}-{month:02}-{:02}T{hour:02}:{minute:02}:{second:02}.{:03}+0000",
        day + 1,
        millis % 1000
    )
}
