//! The threads of a map, each with its pc, frames and slots.

use indexmap::IndexSet;

use crate::machine::code::Slot as SlotIndex;
use crate::machine::frames::Frame as LiveFrame;
use crate::machine::observe::View;
use crate::machine::observe::locks::HeldLocks;
use crate::machine::threads::{Role, State, ThreadId};
use crate::machine::value::Value as Bits;
use crate::memory::{self, Ref, Type};
use crate::program::{Access, Kind, Local};
use crate::report::map::{Frame, FrameDetails, FrameRow, ReturnAddress, Slot, Thread, ThreadState};
use crate::settings::Detail;

const MOST_THREADS: usize = 8;
/// A deeper stack shows only its innermost and outermost frames.
const MOST_FRAMES: usize = 10;
const INNERMOST: usize = 3;
const OUTERMOST: usize = 2;
const MOST_FOLDED_NAMES: usize = 4;
const MOST_SLOTS: usize = 24;

impl View<'_> {
    /// The program's threads that have frames, and how many of them were left out.
    pub fn thread_views(&self) -> (Vec<Thread>, u32) {
        let ((shown, left_out), held) = (self.shown_threads(), self.held_locks());
        (shown.into_iter().map(|thread| self.thread_view(thread, &held)).collect(), left_out)
    }

    fn shown_threads(&self) -> (Vec<ThreadId>, u32) {
        let runs_program = |id| self.frames(id).any(|frame| self.method(frame.method).is_programs);
        let threads = self.threads.iter().filter(|&(id, it)| match it.role {
            Role::Jvm => runs_program(id),
            Role::Main => self.frames(id).next().is_some(),
            Role::Started | Role::Virtual | Role::Block => true,
        });
        let mut shown: Vec<ThreadId> = threads.map(|(id, _)| id).collect();
        let left_out = shown.len().saturating_sub(MOST_THREADS);
        let current = self.threads.current_id();
        if shown.iter().skip(MOST_THREADS).any(|&id| id == current) {
            shown[MOST_THREADS - 1] = current;
        }
        shown.truncate(MOST_THREADS);
        (shown, left_out as u32)
    }

    /// A thread's frames as the program's author thinks of them.
    pub fn stack_of(&self, thread: ThreadId) -> Vec<LiveFrame> {
        let is_directive = |frame: &LiveFrame| {
            self.class(self.method(frame.method).class).name.starts_with("jmem/")
        };
        let frames: Vec<_> = self.visible_frames(thread).filter(|it| !is_directive(it)).collect();
        self.charge_observer(20 * frames.len() as u64);
        frames
    }

    /// The objects in the slots that the map shows, of those wanted by their variable's name.
    pub fn slot_references(&self, is_wanted: impl Fn(Option<&str>) -> bool) -> Vec<Ref> {
        let mut references = Vec::new();
        for thread in self.shown_threads().0 {
            let object = self.threads[thread].object;
            let locals = self.thread_locals(thread).filter(|_| is_wanted(None));
            references.extend(locals.map(|it| self.memory.get_ref(object, it.slot)));
            let stack = self.stack_of(thread);
            let (inner, _, outer) = fold(&stack);
            for &frame in inner.iter().chain(outer).filter(|it| self.method(it.method).is_programs)
            {
                let name = |slot| self.variable(frame, slot).map(|(local, _)| &*local.name);
                let slots =
                    self.shown_slots(frame).take(MOST_SLOTS).filter(|it| is_wanted(name(it.0)));
                let slots = slots.map(|(_, kind, bits)| (kind, bits));
                let operands = self
                    .operands(frame)
                    .filter(|_| self.settings.show.detail(Detail::Operands) && is_wanted(None));
                let values = slots.chain(operands).filter(|&(kind, _)| kind == Kind::Reference);
                references.extend(values.map(|(_, bits)| bits.reference()));
            }
        }
        references
    }

    /// What a frame that is at a return is about to give back.
    pub fn result(&self, frame: LiveFrame) -> Option<(Type, Bits)> {
        let result =
            crate::program::descriptor::result(&self.method(frame.method).definition.descriptor);
        let (_, bits) = self.operands(frame).next().filter(|_| result != "V")?;
        Some((Type::from_descriptor(result), bits))
    }

    fn thread_view(&self, id: ThreadId, held: &HeldLocks) -> Thread {
        let stack = self.stack_of(id);
        let separate = self.settings.model.separate_native_stack;
        let (native, java): (Vec<_>, Vec<_>) =
            stack.iter().partition(|it| separate && self.is_native(**it));
        let state = match self.threads[id].state {
            State::Runnable | State::Following(_) => ThreadState::Runnable,
            State::Paused => ThreadState::Paused,
            State::Sleeping => ThreadState::Sleeping,
            State::Blocked(_) => ThreadState::Blocked,
            _ => ThreadState::Waiting,
        };
        Thread {
            name: self.thread_name(id),
            state,
            depth: stack.len() as u32,
            frames: self.frame_rows(&java, &stack),
            native_frames: self.frame_rows(&native, &stack),
            fields: self.field_views(self.threads[id].object, self.thread_locals(id)).0,
            locks: self.locks_of(id, held),
        }
    }

    fn thread_locals(&self, thread: ThreadId) -> impl Iterator<Item = &memory::Field> {
        let object = Some(self.threads[thread].object).filter(|it| !it.is_null());
        let fields = object.into_iter().flat_map(|object| self.shown_fields(object));
        fields.filter(|field| field.name.to_lowercase().ends_with("threadlocals"))
    }

    fn frame_rows(&self, frames: &[LiveFrame], stack: &[LiveFrame]) -> Vec<FrameRow> {
        let (inner, middle, outer) = fold(frames);
        let folded = (!middle.is_empty()).then(|| {
            let methods: IndexSet<_> = middle.iter().map(|frame| frame.method).collect();
            let methods =
                methods.into_iter().take(MOST_FOLDED_NAMES).map(|it| self.method_name(it));
            FrameRow::Folded { count: middle.len() as u32, methods: methods.collect() }
        });
        let row = |&frame: &LiveFrame| FrameRow::Frame(self.frame_view(frame, stack));
        inner.iter().map(row).chain(folded).chain(outer.iter().map(row)).collect()
    }

    fn frame_view(&self, frame: LiveFrame, stack: &[LiveFrame]) -> Frame {
        let library = !self.method(frame.method).is_programs;
        let mut slots = self.shown_slots(frame).filter(|_| !library);
        let detailed = !library && self.settings.show.detail(Detail::Operands);
        Frame {
            method: self.method_name(frame.method),
            pc: self.pc_of(frame),
            line: self.source_of(frame.position).map(|(place, _)| place.line),
            library,
            slots: slots
                .by_ref()
                .take(MOST_SLOTS)
                .map(|slot| self.slot_view(frame, slot))
                .collect(),
            slots_left_out: slots.count() as u32,
            details: detailed.then(|| self.frame_details(frame, stack)),
        }
    }

    fn is_native(&self, frame: LiveFrame) -> bool {
        self.method(frame.method).definition.access.contains(Access::NATIVE)
    }

    fn pc_of(&self, frame: LiveFrame) -> Option<u32> {
        self.instruction_at(frame.position).filter(|_| !self.is_native(frame)).map(|it| it.offset)
    }

    /// Leaves out primitives that no variable owns any more, and the empty `args` of `main`.
    fn shown_slots(&self, frame: LiveFrame) -> impl Iterator<Item = (SlotIndex, Kind, Bits)> {
        let is_main = &*self.method(frame.method).definition.name == "main";
        self.locals(frame).filter(move |&(slot, kind, bits)| match kind {
            Kind::Reference if !bits.reference().is_null() => {
                let object = bits.reference();
                let is_array = self.class(self.class_of(object)).is_array();
                !(is_main
                    && slot <= 1
                    && is_array
                    && self.memory.is_jvms(object)
                    && self.memory.length(object) == 0)
            }
            _ => self.variable(frame, slot).is_some_and(|(_, in_scope)| in_scope),
        })
    }

    /// The variable that owns a slot or last did, and whether it is still in scope.
    pub fn variable(&self, frame: LiveFrame, slot: SlotIndex) -> Option<(&Local, bool)> {
        let code = self.method(frame.method).definition.code.as_ref()?;
        let earlier =
            code.locals.iter().filter(|it| it.slot == slot && it.live.start <= frame.index);
        let local = earlier.max_by_key(|it| (it.live.contains(&frame.index), it.live.end))?;
        if local.live.contains(&frame.index) {
            return Some((local, true));
        }
        let since = &code.instructions[local.live.end as usize..frame.index as usize];
        let is_taken = since
            .iter()
            .any(|it| matches!(it.op, crate::program::Op::Store(_, stored) if stored == slot));
        (!is_taken).then_some((local, false))
    }

    fn slot_view(&self, frame: LiveFrame, (index, kind, bits): (SlotIndex, Kind, Bits)) -> Slot {
        let variable = self.variable(frame, index);
        let declared = variable
            .filter(|_| kind == Kind::Int)
            .map(|(it, _)| Type::from_descriptor(&it.descriptor));
        Slot {
            index,
            wide: kind.slots() == 2,
            name: variable.map(|(local, _)| local.name.to_string()),
            in_scope: variable.is_some_and(|(_, in_scope)| in_scope),
            value: self.value(declared.unwrap_or(type_of(kind)), bits),
        }
    }

    fn frame_details(&self, frame: LiveFrame, stack: &[LiveFrame]) -> FrameDetails {
        let mut operands: Vec<_> =
            self.operands(frame).map(|(kind, bits)| self.value(type_of(kind), bits)).collect();
        operands.reverse();
        let caller = stack.iter().skip_while(|it| it.base != frame.base).nth(1);
        FrameDetails {
            size: self.frame_size(frame),
            operands,
            constant_pool: self.class_name(self.method(frame.method).class),
            returns_to: caller.map(|&caller| ReturnAddress {
                method: self.method_name(caller.method),
                pc: self.next_pc(caller),
            }),
        }
    }

    /// The offset of the op after the call that a frame is waiting in.
    fn next_pc(&self, frame: LiveFrame) -> Option<u32> {
        let current = self.pc_of(frame)?;
        let code = self.method(frame.method).definition.code.as_ref()?;
        code.instructions[frame.index as usize..]
            .iter()
            .map(|it| it.offset)
            .find(|&it| it > current)
    }

    /// Its slots, its header and the operands that wait under the call that it is making.
    pub fn frame_size(&self, frame: LiveFrame) -> u64 {
        let own =
            self.method(frame.method).frame().locals + self.settings.release.frame_header_slots();
        let slots = if frame.end == usize::MAX { usize::from(own) } else { frame.end - frame.base };
        crate::machine::threads::stack::SLOT_BYTES * slots as u64
    }
}

/// The innermost frames, those that are folded, and the outermost.
fn fold(frames: &[LiveFrame]) -> (&[LiveFrame], &[LiveFrame], &[LiveFrame]) {
    if frames.len() <= MOST_FRAMES {
        return (frames, &[], &[]);
    }
    let (inner, rest) = frames.split_at(INNERMOST);
    let (middle, outer) = rest.split_at(rest.len() - OUTERMOST);
    (inner, middle, outer)
}

fn type_of(kind: Kind) -> Type {
    match kind {
        Kind::Int => Type::Int,
        Kind::Long => Type::Long,
        Kind::Float => Type::Float,
        Kind::Double => Type::Double,
        Kind::Reference => Type::Reference,
    }
}
