//! G1's lines under `-Xlog`.

use super::{as_evacuation, counts};
use crate::render::gc_log::unified::{Entry, MIB, START_NANOS, UnifiedWriter, metaspace, millis};
use crate::render::gc_log::{Log, Output, Pause, end_of};
use crate::report::ClassEvent;
use crate::report::collection::{AtExit, Collection, HeapSummary, Kind, Minor};
use crate::report::regions::{Evacuation, PauseKind};
use crate::settings::release::g1::G1LogStyle;

pub struct Unified<'a> {
    log: UnifiedWriter<'a>,
    style: G1LogStyle,
    /// The marking cycle that is running, which has a number of its own.
    cycle: Option<Entry>,
}

impl<'a> Unified<'a> {
    pub fn new(log: UnifiedWriter<'a>) -> Unified<'a> {
        Unified { style: log.jvm.settings.release.g1_log_style(), log, cycle: None }
    }

    fn young(&mut self, pause: &Pause, minor: &Minor, evacuation: Evacuation) {
        let (collection, end) = (pause.last, pause.end());
        let kind = format!("Young ({})", evacuation.kind.name());
        let mut entry = self.log.open(&kind, pause.cause, collection.at_nanos);
        self.workers(&entry, "evacuation");
        self.log.ages(entry.id, minor, end);
        match self.style.failure_suffix {
            _ if evacuation.failed_regions == 0 => {}
            Some(suffix) => entry.title += suffix,
            None => self.log.info(end, "gc", format!("GC({}) To-space exhausted", entry.id)),
        }
        self.close(&entry, collection);
        match evacuation.kind {
            PauseKind::ConcurrentStart => self.start_cycle(self.style.cycle, end),
            PauseKind::UndoneStart => {
                self.start_cycle("Concurrent Undo Cycle", end);
                self.end_cycle(end);
            }
            _ => {}
        }
    }

    fn full(&mut self, pause: &Pause) {
        let entry = self.log.open("Full", pause.cause, pause.last.at_nanos);
        if self.style.names_full_workers {
            self.workers(&entry, "full compaction");
        }
        let phases =
            ["Mark live objects", self.style.second_phase, "Adjust pointers", "Compact heap"];
        self.log.named_phases(entry.id, pause.last, phases);
        self.close(&entry, pause.last);
        self.end_cycle(pause.end());
    }

    fn remark_and_cleanup(&mut self, marking: &Collection) {
        let Some(id) = self.cycle.as_ref().map(|cycle| cycle.id) else { return };
        let half = marking.pause_nanos / 2;
        let pauses = [("Pause Remark", &marking.before), ("Pause Cleanup", &marking.after)];
        for (start, (title, before)) in
            [marking.at_nanos, marking.at_nanos + half].into_iter().zip(pauses)
        {
            let entry = Entry { id, title: title.into(), start };
            self.log.info(start, "gc,start", format!("GC({id}) {title}"));
            self.log.close(&entry, start + half, before, &marking.after);
            self.log.cpu(&entry, start + half);
        }
        self.end_cycle(end_of(marking));
    }

    fn start_cycle(&mut self, title: &str, start: u64) {
        let id = self.log.take_id();
        self.log.info(start, "gc", format!("GC({id}) {title}"));
        self.cycle = Some(Entry { id, title: title.into(), start });
    }

    fn end_cycle(&mut self, end: u64) {
        if let Some(Entry { id, title, start }) = self.cycle.take() {
            self.log.info(end, "gc", format!("GC({id}) {title} {}", millis(end - start)));
        }
    }

    /// One thread's work is simulated.
    fn workers(&mut self, Entry { id, start, .. }: &Entry, task: &str) {
        let all = self.log.jvm.settings.flags.gc_threads();
        self.log.info(*start, "gc,task", format!("GC({id}) Using 1 workers of {all} for {task}"));
    }

    fn close(&mut self, entry: &Entry, collection: &Collection) {
        let ([was, is], end, id) = (counts(collection), end_of(collection), entry.id);
        let archive = format!("Archive regions: {}->{}", was.archive, is.archive);
        let lines = [
            Some(format!("Eden regions: {}->{}({})", was.eden, is.eden, is.eden_limit)),
            Some(format!(
                "Survivor regions: {}->{}({})",
                was.survivor, is.survivor, is.survivor_limit
            )),
            Some(format!("Old regions: {}->{}", was.old, is.old)),
            self.style.has_archive_line.then_some(archive),
            Some(format!("Humongous regions: {}->{}", was.humongous, is.humongous)),
        ];
        for line in lines.into_iter().flatten() {
            self.log.info(end, "gc,heap", format!("GC({id}) {line}"));
        }
        let Collection { before, after, .. } = collection;
        let line = metaspace(&before.metadata, &after.metadata);
        self.log.info(end, "gc,metaspace", format!("GC({id}) {line}"));
        self.log.close(entry, end, before, after);
        self.log.cpu(entry, end);
    }
}

impl Log for Unified<'_> {
    fn start(&mut self, heap: &HeapSummary, out: &mut Output) {
        let size = heap.regions.unwrap_or_default().region_size / MIB;
        let (tags, line) = self.style.region_size_line;
        let comes_first = tags == "gc,heap";
        if !comes_first {
            self.log.start(heap, out);
        }
        self.log.info(START_NANOS, tags, format!("{line}: {size}M"));
        if comes_first { self.log.start(heap, out) } else { self.log.flush(out) }
    }

    fn pause(&mut self, pause: &Pause, out: &mut Output) {
        match as_evacuation(pause.last) {
            Some((minor, evacuation)) => self.young(pause, minor, evacuation),
            None if matches!(pause.last.kind, Kind::Marking(_)) => {
                self.remark_and_cleanup(pause.last)
            }
            None => self.full(pause),
        }
        self.log.flush(out);
    }

    fn class(&mut self, class: &ClassEvent, out: &mut Output) {
        self.log.class(class, out);
    }

    fn exit(&mut self, at_exit: &AtExit, out: &mut Output) {
        self.log.exit(at_exit, out);
    }
}
