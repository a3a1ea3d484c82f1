//! Heap dumps: the heap graph in HPROF, the format that heap analysers read.
//!
//! As with `jcmd GC.heap_dump`, only reachable objects are written: garbage that points at a live
//! object would lead VisualVM to wrong retained sizes.
//!
//! | Module | Job |
//! | --- | --- |
//! | `objects`, `classes`, `stand_ins`, `threads` | What goes into a dump |
//! | `format` | Its bytes |

mod classes;
mod format;
mod objects;
mod stand_ins;
mod threads;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use self::format::{Id, Writer};
use super::analysis::Survey;
use super::{Observer, View};
use crate::machine::classes::ClassId;
use crate::machine::{ErrorDump, MapDumps};
use crate::memory::Ref;
use crate::report::dump::{Dump, Occasion, TooLarge};
use crate::report::map::Reach;
use crate::report::{LAUNCH_MILLIS, Moment, Stream};

/// What has no address of its own is numbered from here, above any heap.
const FIRST_SPARE_ID: Id = 0x7ff0_0000_0000;
/// What writing a dump is said to take, for each byte.
const NANOS_PER_BYTE: u64 = 3;

#[derive(Default)]
pub struct Dumps {
    pub taken: Vec<(Occasion, Result<Dump, TooLarge>)>,
    maps: usize,
    /// Whether `-XX:+HeapDumpOnOutOfMemoryError` has met its error.
    pub was_called_for: bool,
}

impl Dumps {
    fn take(&mut self, view: View<'_>, occasion: Occasion) -> Option<&Dump> {
        let held: u64 = self.taken.iter().flat_map(|(_, dump)| dump).map(Dump::host_size).sum();
        let fits = held < view.memory.host_limit() && view.memory.summary().used() <= Dump::LIMIT;
        let dump = fits.then(|| Dumper::dump(view)).filter(|it| it.file_size() <= Dump::LIMIT);
        self.taken.push((occasion, dump.ok_or(TooLarge)));
        self.taken.last()?.1.as_ref().ok()
    }
}

impl Observer {
    /// A map is being captured.
    pub(super) fn dump_map(&mut self, view: View<'_>, moment: &Moment) {
        self.dumps.maps += 1;
        let number = self.dumps.maps;
        let is_wanted = match (&view.options.map_dumps, moment) {
            (MapDumps::None, _) => false,
            (MapDumps::Picked(pick), Moment::Snapshot { label }) => {
                pick == label || pick.parse() == Ok(number)
            }
            // The few other maps have labels only once they are worded.
            _ => true,
        };
        if is_wanted {
            self.dumps.take(view, Occasion::Map(number));
        }
    }

    /// The JVM itself is about to throw an `OutOfMemoryError`. Only the first one gets a dump.
    pub(super) fn dump_error(&mut self, view: View<'_>, message: &str) {
        let is_on = view.settings.flags.heap_dump_on_error == Some(true);
        if !is_on || std::mem::replace(&mut self.dumps.was_called_for, true) {
            return;
        }
        let Some(ErrorDump { path, obstacle }) = &view.options.error_dump else { return };
        let outcome = match obstacle {
            Some(obstacle) => format!("Unable to create {path}: {obstacle}\n"),
            None => self.dumps.take(view, Occasion::OutOfMemory).map_or_else(String::new, |dump| {
                let bytes = dump.file_size();
                let seconds = (bytes * NANOS_PER_BYTE) as f64 / 1e9;
                format!("Heap dump file created [{bytes} bytes in {seconds:.3} secs]\n")
            }),
        };
        let said =
            format!("java.lang.OutOfMemoryError: {message}\nDumping heap to {path} ...\n{outcome}");
        self.timeline.print(Stream::Out, &said);
    }
}

struct Dumper<'a> {
    view: View<'a>,
    survey: Survey,
    writer: Writer,
    /// In the order in which they are written.
    classes: IndexMap<classes::Key, Id, FxBuildHasher>,
    by_loader: FxHashMap<Ref, Vec<ClassId>>,
    /// The JVM's start-up objects lie in no space, so they are found through references.
    startup: FxHashMap<Ref, Id>,
    unwritten: Vec<Ref>,
    /// For each class so far, the bytes of padding that it adds to its superclasses'.
    paddings: FxHashMap<ClassId, u32>,
    next_spare_id: Id,
}

impl Dumper<'_> {
    fn dump(view: View<'_>) -> Dump {
        // A dump mustn't use up the budget that the spec's maps have.
        let work = view.notes.work.get();
        let mut dumper = Dumper {
            view,
            survey: view.survey(),
            writer: Writer::default(),
            classes: IndexMap::default(),
            by_loader: FxHashMap::default(),
            startup: FxHashMap::default(),
            unwritten: Vec::new(),
            paddings: FxHashMap::default(),
            next_spare_id: FIRST_SPARE_ID,
        };
        dumper.include_loaded_classes();
        dumper.write_spaces();
        dumper.write_roots();
        // Each of the two may lead to more of the other.
        let mut written = 0;
        while written < dumper.classes.len() || !dumper.unwritten.is_empty() {
            if let Some(object) = dumper.unwritten.pop() {
                dumper.write_object(object);
            } else {
                dumper.write_class(written);
                written += 1;
            }
        }
        view.notes.work.set(work);
        dumper.writer.finish(LAUNCH_MILLIS + view.memory.now() / 1_000_000)
    }

    fn is_garbage(&self, object: Ref) -> bool {
        !object.is_null() && self.survey.reach(object) == Reach::Garbage
    }

    /// An object is known by its address, as in HotSpot's dumps.
    fn id(&mut self, object: Ref) -> Id {
        let memory = &self.view.memory;
        if object.is_null() {
            0
        } else if !memory.is_jvms(object) {
            memory.address(object)
        } else if let Some(&id) = self.startup.get(&object) {
            id
        } else {
            let id = self.spare_id(memory.size(object));
            self.startup.insert(object, id);
            self.unwritten.push(object);
            id
        }
    }

    /// They lie as far apart as addresses would, from which Eclipse MAT tells a reference's size.
    fn spare_id(&mut self, size: u64) -> Id {
        let id = self.next_spare_id;
        self.next_spare_id += size.max(8).next_multiple_of(8);
        id
    }
}
