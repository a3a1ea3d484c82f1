//! The logs of JDK 6 to 8: `-verbose:gc`, `PrintGCDetails` and their companions.

use super::summary::heap_table;
use super::{
    Jvm, Log, Output, Pause, age_rows, as_minor, change, date_stamp, end_of, full_reason, parallel,
    seconds,
};
use crate::report::collection::{AtExit, Cause, Collection, FullReason, HeapSummary, Minor};
use crate::report::map::SpaceName::Old;
use crate::report::{ClassEvent, ClassStep};
use crate::settings::log::{LegacyLog, Sink};
use crate::settings::release::memory::LogDialect;

/// How long the JVM takes to find that a minor collection is unsafe.
const SKIP_NANOS: u64 = 15_000;

pub struct LegacyWriter<'a> {
    jvm: Jvm<'a>,
    pub(super) flags: &'a LegacyLog,
    sink: Sink,
    pauses: u64,
    full_pauses: u64,
}

impl<'a> LegacyWriter<'a> {
    pub fn new(jvm: Jvm<'a>) -> LegacyWriter<'a> {
        let flags = &jvm.settings.log.legacy;
        let sink = flags.file.clone().map_or(Sink::Stdout, Sink::File);
        LegacyWriter { jvm, flags, sink, pauses: 0, full_pauses: 0 }
    }

    pub(super) fn stamp(&self, nanos: u64) -> String {
        let date = self.flags.date_stamps.then(|| format!("{}: ", date_stamp(nanos)));
        let time = self.flags.time_stamps.then(|| format!("{:.3}: ", seconds(nanos)));
        date.into_iter().chain(time).collect()
    }

    /// Such as `[Full GC (System.gc()) `.
    fn opening(&self, full: bool, cause: &str, nanos: u64) -> String {
        let cause = match self.jvm.style.dialect {
            LogDialect::WithCauses => format!(" ({cause}) "),
            LogDialect::Spaced if self.flags.details && cause == "System.gc()" => {
                " (System) ".into()
            }
            LogDialect::Spaced if self.flags.details => " ".into(),
            _ => String::new(),
        };
        format!("{}[{}GC{cause}", self.stamp(nanos), if full { "Full " } else { "" })
    }

    pub(super) fn tenuring(&self, minor: &Minor) -> String {
        if !self.flags.tenuring_distribution || minor.failure.is_some() {
            return String::new();
        }
        let next = minor.next_threshold;
        let rows = age_rows(minor).filter(|_| !self.jvm.is_parallel());
        let rows: String = rows.map(|row| row + "\n").collect();
        format!(
            "\nDesired survivor size {} bytes, new threshold {} (max {})\n{rows}",
            next.desired, next.age, next.max
        )
    }

    /// One line for each generation that was collected.
    fn brief(&self, pause: &Pause) -> String {
        let line = |collection: &Collection| {
            let minor = as_minor(collection);
            let sizes = match minor {
                Some(minor) if minor.failure.is_some() => String::new(),
                _ => format!(" {}", heap_change(collection, collection)),
            };
            let opening = self.opening(minor.is_none(), pause.cause, collection.at_nanos);
            let tenuring = minor.map(|minor| self.tenuring(minor)).unwrap_or_default();
            format!("{opening}{tenuring}{sizes}, {}\n", took(collection.pause_nanos))
        };
        pause.minor.into_iter().chain(pause.major).map(line).collect()
    }

    fn parallel(&self, pause: &Pause) -> String {
        let (collection, details) = (pause.last, self.flags.details);
        let minor = as_minor(collection);
        let opening = self.opening(minor.is_none(), pause.cause, collection.at_nanos);
        let note = match minor {
            Some(Minor { failure: Some(_), .. }) => "--".into(),
            Some(minor) if self.jvm.tells_of_tenuring() => self.tenuring(minor),
            _ => String::new(),
        };
        let (sizes, nanos) =
            (parallel::legacy_sizes(collection, details, self.jvm), collection.pause_nanos);
        let ending = if details { times(nanos) } else { "\n".into() };
        format!("{opening}{note}{sizes}, {}{ending}", took(nanos))
    }

    fn detailed(&self, pause: &Pause) -> String {
        let for_allocation = matches!(pause.last.cause, Cause::AllocationFailure { .. });
        let began_young = pause.minor.is_some() || pause.minor_skipped;
        let only_for_old = matches!(
            full_reason(pause.last),
            Some(FullReason::Pretenured { .. } | FullReason::Fragmented { .. })
        );
        let full = !(began_young || for_allocation && only_for_old);
        let mut line = self.opening(full, pause.cause, pause.first.at_nanos);
        if began_young {
            line += &self.young_part(pause);
        }
        if let Some(major) = pause.major {
            let old = change(
                major.before.space(Old).used,
                major.after.space(Old).used,
                major.before.space(Old).capacity,
            );
            let name = self.jvm.old_name();
            line += &format!(
                "{}[{name}: {old}, {}",
                self.stamp(major.at_nanos),
                took(major.pause_nanos)
            );
        }
        line += &format!(" {}, ", heap_change(pause.first, pause.last));
        if let Some(major) = pause.major {
            line += &format!("[{}], ", self.metadata_part(major));
        }
        format!("{line}{}{}", took(pause.nanos()), times(pause.nanos()))
    }

    fn young_part(&self, pause: &Pause) -> String {
        let before = &pause.first.before;
        let (after, nanos) =
            pause.minor.map_or((before, SKIP_NANOS), |it| (&it.after, it.pause_nanos));
        let note = match pause.minor.and_then(as_minor) {
            Some(Minor { failure: Some(_), .. }) if self.jvm.sweeps => " (promotion failed)".into(),
            Some(Minor { failure: Some(_), .. }) => " (promotion failed) ".into(),
            Some(minor) => self.tenuring(minor),
            None => String::new(),
        };
        let sizes = change(before.young_used(), after.young_used(), before.young_capacity());
        format!(
            "{}[{}{note}: {sizes}, {}",
            self.stamp(pause.first.at_nanos),
            self.jvm.young_name(),
            took(nanos)
        )
    }

    pub(super) fn metadata_part(&self, major: &Collection) -> String {
        let (before, after) = (major.before.metadata, major.after.metadata);
        let (name, capacity) = match (self.jvm.settings.release.has_permgen(), self.jvm.sweeps) {
            (true, true) => ("CMS Perm ", before.committed),
            (true, false) => ("Perm ", before.committed),
            (false, _) => ("Metaspace", after.reserved),
        };
        format!("{name}: {}", change(before.used, after.used, capacity))
    }

    /// The model's one stop stands for the two pauses and the concurrent phases of a real cycle.
    fn background_sweep(&self, sweep: &Collection) -> String {
        let (heap, quarter) = (&sweep.before, sweep.pause_nanos / 4);
        let occupancy =
            |used: u64, capacity: u64| format!("{}K({}K)", used / 1024, capacity / 1024);
        let stop = |cause, phase: &str, at| {
            let (opening, whole) =
                (self.opening(false, cause, at), occupancy(heap.used(), heap.capacity()));
            if !self.flags.details {
                return format!("{opening} {whole}, {}\n", took(quarter));
            }
            let old = occupancy(heap.space(Old).used, heap.space(Old).capacity);
            format!(
                "{} [1 CMS-{phase}: {old}] {whole}, {}{}",
                opening.trim_end(),
                took(quarter),
                times(quarter)
            )
        };
        let concurrent = |phase: &str, at| {
            let (start, end, time) = (self.stamp(at), self.stamp(at + quarter), seconds(quarter));
            let lines = format!(
                "{start}[CMS-concurrent-{phase}-start]\n{end}[CMS-concurrent-{phase}: {time:.3}/{time:.3} secs]{}",
                times(quarter)
            );
            if self.flags.details { lines } else { String::new() }
        };
        stop("CMS Initial Mark", "initial-mark", sweep.at_nanos)
            + &concurrent("mark", sweep.at_nanos + quarter)
            + &stop("CMS Final Remark", "remark", sweep.at_nanos + 2 * quarter)
            + &concurrent("sweep", end_of(sweep) - quarter)
    }

    /// `has_tables` says whether `PrintHeapAtGC` concerns this kind of pause.
    pub(super) fn write_pause(
        &mut self,
        pause: &Pause,
        text: &str,
        has_tables: bool,
        out: &mut Output,
    ) {
        let with_tables = self.flags.heap_at_gc && has_tables;
        // Parallel counts a collection as it begins, and the others as it ends.
        let counts = (self.pauses + 1, self.full_pauses + u64::from(pause.major.is_some()));
        if self.jvm.is_parallel() {
            (self.pauses, self.full_pauses) = counts;
        }
        if with_tables {
            out.write(
                &self.sink,
                &format!("{{{}", self.table_at_gc("before", &pause.first.before)),
            );
        }
        (self.pauses, self.full_pauses) = counts;
        out.write(&self.sink, text);
        if with_tables {
            out.write(&self.sink, &format!("{}}}\n", self.table_at_gc("after", &pause.last.after)));
        }
    }

    fn table(&self, heading: &str, heap: &HeapSummary) -> String {
        format!("{heading}\n{}\n", heap_table(heap, self.jvm).join("\n"))
    }

    fn table_at_gc(&self, when: &str, heap: &HeapSummary) -> String {
        self.table(
            &format!("Heap {when} GC invocations={} (full {}):", self.pauses, self.full_pauses),
            heap,
        )
    }
}

impl Log for LegacyWriter<'_> {
    fn start(&mut self, _: &HeapSummary, out: &mut Output) {
        if self.flags.file.is_none() {
            return;
        }
        let settings = self.jvm.settings;
        let ram = settings.flags.max_ram.unwrap_or(1 << 30) / 1024;
        let (jvm, jre) = settings.release.legacy_versions();
        let header = format!(
            "OpenJDK 64-Bit Server VM ({jvm}) for linux-amd64 JRE ({jre}), simulated by jmem\n\
             Memory: 4k page, physical {ram}k({ram}k free), swap 0k(0k free)\n\
             CommandLine flags: {} \n",
            settings.flags.given.join(" ")
        );
        out.write(&self.sink, &header);
    }

    fn pause(&mut self, pause: &Pause, out: &mut Output) {
        let text = match pause.minor.and_then(as_minor) {
            minor if !self.flags.gc => minor.map(|minor| self.tenuring(minor)).unwrap_or_default(),
            _ if self.jvm.is_parallel() => self.parallel(pause),
            _ if pause.is_background_sweep() => self.background_sweep(pause.last),
            _ if self.flags.details => self.detailed(pause),
            _ => self.brief(pause),
        };
        self.write_pause(pause, &text, !pause.is_background_sweep(), out);
    }

    fn class(&mut self, class: &ClassEvent, out: &mut Output) {
        let name = &class.class;
        if class.step == ClassStep::Loaded && self.flags.class_loading {
            out.write(
                &Sink::Stdout,
                &format!("[Loaded {name} from {}]\n", self.jvm.class_source(class)),
            );
        } else if class.step == ClassStep::Unloaded && self.flags.class_unloading {
            out.write(&Sink::Stdout, &format!("[Unloading class {name}]\n"));
        }
    }

    fn exit(&mut self, at_exit: &AtExit, out: &mut Output) {
        if self.flags.details {
            out.write(&self.sink, &self.table("Heap", &at_exit.heap));
        }
    }
}

/// The whole heap, with the capacity that it had before it was resized.
fn heap_change(first: &Collection, last: &Collection) -> String {
    let old = if last.is_minor() { &last.after } else { &last.before }.space(Old);
    change(first.before.used(), last.after.used(), last.before.young_capacity() + old.capacity)
}

pub(super) fn took(nanos: u64) -> String {
    format!("{:.7} secs]", seconds(nanos))
}

pub(super) fn times(nanos: u64) -> String {
    format!(" [Times: user={0:.2} sys=0.00, real={0:.2} secs] \n", seconds(nanos))
}
