//! The roots of a dump, and the stacks that they lie on.

use rustc_hash::FxHashMap;

use super::Dumper;
use super::format::{self, Id, Root};
use super::stand_ins::{THREAD, THREAD_FIELDS};
use crate::machine::frames::{Frame, Position};
use crate::machine::roots::Holder;
use crate::machine::threads::{Thread, ThreadId};
use crate::memory::Type;
use crate::report::map::Reach;

const NORMAL_PRIORITY: u64 = 5;

impl Dumper<'_> {
    pub(super) fn write_roots(&mut self) {
        let view = self.view;
        let mut serials = FxHashMap::<ThreadId, u32>::default();
        let mut depths = FxHashMap::<(ThreadId, usize, Position), u32>::default();
        let mut frame_ids = FxHashMap::<Position, Id>::default();
        for (serial, (id, thread)) in (1..).zip(view.threads.iter()) {
            serials.insert(id, serial);
            let mut stack = Vec::new();
            for (depth, frame) in (0..).zip(view.visible_frames(id)) {
                depths.insert((id, frame.base, frame.position), depth);
                stack.push(
                    *frame_ids.entry(frame.position).or_insert_with(|| self.write_frame(frame)),
                );
            }
            self.writer.stack(serial, &stack);
            let object = self.thread_object(thread);
            self.writer.root(object, Root::Thread { thread: serial });
        }

        for (holder, object) in view.graph().roots {
            let root = match holder {
                Holder::Local(frame, _) | Holder::Operand(frame) => Root::Frame {
                    thread: serials[&frame.thread],
                    depth: depths.get(&(frame.thread, frame.base, frame.position)).copied(),
                },
                Holder::Thread(thread) if view.threads[thread].object == object => continue,
                // These come with their class.
                Holder::Mirror(_) | Holder::Constant(_) => continue,
                Holder::Thread(_) | Holder::Jvm => Root::Jvm,
            };
            let id = self.id(object);
            self.writer.root(id, root);
        }
        self.write_finalizer_roots();
    }

    /// The JVM's records of these are part of the filler, so nothing else leads to them.
    fn write_finalizer_roots(&mut self) {
        let view = self.view;
        for object in view.memory.unfinalized() {
            if self.survey.reach(object) == Reach::Finalizable {
                let id = self.id(object);
                self.writer.root(id, Root::Jvm);
            }
        }
    }

    fn write_frame(&mut self, frame: Frame) -> Id {
        let view = self.view;
        let place = view.describe(frame.position);
        let definition = view.class(place.class).definition.as_ref();
        let class = self.class_serial(place.class);
        self.writer.frame(&format::Frame {
            class,
            method: &place.method.name,
            descriptor: &place.method.descriptor,
            file: definition.map_or("", |it| &it.source_file),
            line: place.line,
        })
    }

    fn thread_object(&mut self, thread: &Thread) -> Id {
        if !thread.object.is_null() {
            return self.id(thread.object);
        }
        let (id, name, class) = (self.spare_id(0), self.spare_id(0), self.class_named(THREAD));
        let units: Vec<u8> = thread.first_name.encode_utf16().flat_map(u16::to_le_bytes).collect();
        self.writer.primitive_array(name, Type::Char, units.len() as u32 / 2, &units);
        let values = [name, NORMAL_PRIORITY, thread.daemon.into()];
        let fields: Vec<_> = THREAD_FIELDS.iter().map(|&(_, ty)| ty).zip(values).collect();
        self.writer.instance(id, class, &fields);
        id
    }
}
