//! G1's lines on JDK 8.

use super::{as_evacuation, counts};
use crate::render::gc_log::legacy::{LegacyWriter, times, took};
use crate::render::gc_log::{Log, Output, Pause, end_of};
use crate::report::ClassEvent;
use crate::report::collection::{AtExit, Collection, HeapSummary, Kind, Minor};
use crate::report::regions::{Evacuation, PauseKind};

pub struct Legacy<'a> {
    log: LegacyWriter<'a>,
    /// When the marking that is running began.
    marking_since: Option<u64>,
}

impl<'a> Legacy<'a> {
    pub fn new(log: LegacyWriter<'a>) -> Legacy<'a> {
        Legacy { log, marking_since: None }
    }

    fn young(&mut self, pause: &Pause, minor: &Minor, evacuation: Evacuation) -> String {
        let (collection, failed) = (pause.last, evacuation.failed_regions > 0);
        let kind = match evacuation.kind {
            PauseKind::Mixed => "(mixed)",
            PauseKind::ConcurrentStart => "(young) (initial-mark)",
            _ => "(young)",
        };
        let (stamp, ages) = (self.log.stamp(collection.at_nanos), self.log.tenuring(minor));
        let ending = match (self.log.flags.details, failed) {
            (true, true) => " (to-space exhausted)".into(),
            (true, false) => String::new(),
            (false, _) => format!("{} {}", if failed { "--" } else { "" }, heap_change(collection)),
        };
        let time = took(collection.pause_nanos);
        let details = self.details(collection, "");
        let mut text =
            format!("{stamp}[GC pause ({}) {kind}{ages}{ending}, {time}\n{details}", pause.cause);
        if evacuation.kind == PauseKind::ConcurrentStart {
            let stamp = self.log.stamp(pause.end());
            text += &format!(
                "{stamp}[GC concurrent-root-region-scan-start]\n\
                 {stamp}[GC concurrent-root-region-scan-end, {}\n\
                 {stamp}[GC concurrent-mark-start]\n",
                took(0)
            );
            self.marking_since = Some(pause.end());
        }
        text
    }

    fn full(&mut self, pause: &Pause) -> String {
        let (collection, stamp) = (pause.last, self.log.stamp(pause.last.at_nanos));
        let metaspace = format!(", [{}]", self.log.metadata_part(collection));
        let (sizes, time) = (heap_change(collection), took(collection.pause_nanos));
        let details = self.details(collection, &metaspace);
        let abort = self
            .marking_since
            .take()
            .map(|_| self.log.stamp(pause.end()) + "[GC concurrent-mark-abort]\n");
        format!(
            "{stamp}[Full GC ({})  {sizes}, {time}\n{details}{}",
            pause.cause,
            abort.unwrap_or_default()
        )
    }

    fn remark_and_cleanup(&mut self, marking: &Collection) -> String {
        let (start, half) = (marking.at_nanos, marking.pause_nanos / 2);
        let (stamp, later) = (self.log.stamp(start), self.log.stamp(start + half));
        let marked = took(start - self.marking_since.take().unwrap_or(start));
        let (time, sizes) = (took(half), heap_change(marking));
        let times = if self.log.flags.details { times(half) } else { String::new() };
        let mut text = format!(
            "{stamp}[GC concurrent-mark-end, {marked}\n\
             {stamp}[GC remark, {time}\n{times}\
             {later}[GC cleanup {sizes}, {time}\n{times}"
        );
        if marking.after.used() < marking.before.used() {
            let stamp = self.log.stamp(end_of(marking));
            text += &format!(
                "{stamp}[GC concurrent-cleanup-start]\n{stamp}[GC concurrent-cleanup-end, {}\n",
                took(0)
            );
        }
        text
    }

    /// The lines that `PrintGCDetails` adds.
    fn details(&self, collection: &Collection, more: &str) -> String {
        if !self.log.flags.details {
            return String::new();
        }
        let ([was, is], Collection { before, after, .. }) = (counts(collection), collection);
        let regions = |count: u64| scaled(count * is.region_size);
        let heap =
            |heap: &HeapSummary| format!("{}({})", scaled(heap.used()), scaled(heap.capacity()));
        format!(
            "   [Eden: {}({})->{}({}) Survivors: {}->{} Heap: {}->{}]{more}\n{}",
            regions(was.eden),
            regions(was.eden_limit),
            regions(is.eden),
            regions(is.eden_limit),
            regions(was.survivor),
            regions(is.survivor),
            heap(before),
            heap(after),
            times(collection.pause_nanos)
        )
    }
}

impl Log for Legacy<'_> {
    fn start(&mut self, heap: &HeapSummary, out: &mut Output) {
        self.log.start(heap, out);
    }

    fn pause(&mut self, pause: &Pause, out: &mut Output) {
        let is_marking = matches!(pause.last.kind, Kind::Marking(_));
        let text = match as_evacuation(pause.last) {
            young if !self.log.flags.gc => {
                young.map(|(minor, _)| self.log.tenuring(minor)).unwrap_or_default()
            }
            Some((minor, evacuation)) => self.young(pause, minor, evacuation),
            None if is_marking => self.remark_and_cleanup(pause.last),
            None => self.full(pause),
        };
        self.log.write_pause(pause, &text, !is_marking, out);
    }

    fn class(&mut self, class: &ClassEvent, out: &mut Output) {
        self.log.class(class, out);
    }

    fn exit(&mut self, at_exit: &AtExit, out: &mut Output) {
        self.log.exit(at_exit, out);
    }
}

/// The largest unit in which a size is still 100 or more, or else bytes.
fn unit(bytes: u64) -> (u64, char) {
    let units = [(1 << 30, 'G'), (1 << 20, 'M'), (1 << 10, 'K')];
    units.into_iter().find(|&(unit, _)| bytes >= 100 * unit).unwrap_or((1, 'B'))
}

fn scaled(bytes: u64) -> String {
    let (unit, letter) = unit(bytes);
    format!("{:.1}{letter}", bytes as f64 / unit as f64)
}

fn heap_change(Collection { before, after, .. }: &Collection) -> String {
    let [before, after, capacity] = [before.used(), after.used(), after.capacity()].map(|bytes| {
        let (unit, letter) = unit(bytes);
        format!("{}{letter}", bytes / unit)
    });
    format!("{before}->{after}({capacity})")
}
