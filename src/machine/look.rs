//! Running a directive's probe so that looking changes nothing.
//!
//! The memory undoes allocations and writes. What is undone here is the machine's part: links,
//! loaded and initialised classes, and time.

use super::calls::Purpose;
use super::classes::{ClassId, State};
use super::code::{Op, Pc};
use super::frames::Frame;
use super::threads::{Clock, ThreadId};
use super::{Machine, Stop};
use crate::memory::{Ref, Write};
use crate::program::{self, Directive, Probe};

/// Fields that the library fills in on first use, which a probe may do too.
const CACHES: [&str; 12] = [
    "hash",
    "hashIsZero",
    "hash32",
    "keySet",
    "values",
    "entrySet",
    "navigableKeySet",
    "descendingMap",
    "name",
    "stackTrace",
    "timestamp",
    "toStringCache",
];

/// What linking a probe afresh costs the host, in instructions.
const RELINK_WORK: u64 = 3000;

pub struct Look {
    pub undo: Vec<Undo>,
    /// Where the frame of the directive starts.
    base: usize,
    clock: Clock,
    held_for_good: usize,
}

pub enum Undo {
    Op(Pc, Op),
    State(ClassId, State),
    Mirror(ClassId),
    Constant(ClassId),
    ThreadObject(ThreadId),
    AppLoader,
    MainGroup,
    ThreadsNumbered(i64),
}

impl Machine {
    #[inline]
    pub(super) fn is_looking(&self) -> bool {
        self.look.is_some()
    }

    /// Whether the frame is that of the running probe, or of something that it called.
    pub(super) fn is_probes(&self, frame: Frame) -> bool {
        self.look.as_ref().is_some_and(|look| frame.base > look.base)
            && frame.thread == self.threads.current_id()
    }

    /// Notes how to take back a change, if it is a probe that makes it.
    pub(super) fn if_looking(&mut self, undo: Undo) {
        if let Some(look) = &mut self.look {
            look.undo.push(undo);
        }
    }

    /// Makes an object a root for the rest of the run, or of the look.
    pub(super) fn hold_for_good(&mut self, object: Ref) -> Ref {
        self.held.for_good.insert(object);
        object
    }

    pub(super) fn begin_look(&mut self, directive: &Directive, probe: &Probe) -> Result<(), Stop> {
        let class = self.method(self.code.site(self.stack().pc).method).class;
        let method = self.find_method(class, &probe.name, &probe.descriptor);
        let method = method.expect("a probe is compiled into the class of its directive");
        let arguments: Vec<_> = probe.arguments.iter().map(|it| self.stack().get(it.1)).collect();
        self.begin_probe(directive)?;
        self.clock.spend(RELINK_WORK);
        self.settle_clock();
        self.memory.begin_looking();
        let (clock, held_for_good) = (self.clock.clone(), self.held.for_good.len());
        self.look = Some(Look { undo: Vec::new(), base: self.stack().base, clock, held_for_good });
        Err(self.upcall(method, &arguments, Purpose::Probe))
    }

    /// The probe of the current directive has returned, or thrown.
    pub(super) fn end_look(&mut self, thrown: Option<Ref>) -> Result<(), Stop> {
        let program::Op::Directive(directive) = self.current_instruction(|it| it.op.clone()) else {
            unreachable!("only a directive calls a probe")
        };
        let writes = self.memory.writes_while_looking().iter();
        let written = writes.filter_map(|write| self.forbidden_write(*write)).next();
        let outcome = match written {
            Some(what) => Err(self.refuse_with_hint(
                format!("this directive would change {what}, but it may only look"),
                "make the change in a statement of its own, and look at the result",
            )),
            None => self.end_probe(&directive, thrown),
        };
        self.abandon_look();
        outcome
    }

    /// Takes back all that the probe did, however far it got.
    pub(super) fn abandon_look(&mut self) {
        let Some(look) = self.look.take() else { return };
        let probe = |upcall: &super::calls::Upcall| matches!(upcall.purpose, Purpose::Probe);
        while self.threads.current().upcalls.iter().any(probe) {
            self.pop_upcall();
        }
        for undo in look.undo.into_iter().rev() {
            match undo {
                Undo::Op(pc, op) => self.code.ops[pc as usize] = op,
                Undo::State(class, state) => self.classes.set_state(class, state),
                Undo::Mirror(class) => self.classes.set_mirror(class, Ref::NULL),
                Undo::Constant(class) => _ = self.classes[class].constants.pop(),
                Undo::ThreadObject(thread) => self.threads[thread].object = Ref::NULL,
                Undo::AppLoader => self.held.app_loader = Ref::NULL,
                Undo::MainGroup => self.held.main_group = Ref::NULL,
                Undo::ThreadsNumbered(count) => self.threads.numbered = count,
            }
        }
        self.held.for_good.truncate(look.held_for_good);
        self.held.locals.clear();

        self.settle_clock();
        self.memory.end_looking();
        self.clock.rewind(look.clock);
    }

    /// Names what was written, unless it is one of the library's caches.
    fn forbidden_write(&self, Write { object, slot }: Write) -> Option<String> {
        if object.is_null() {
            return Some("native memory".to_owned());
        }
        let shape = self.memory.shape(self.memory.shape_of(object));
        let Some(field) = shape.fields.iter().find(|field| Some(field.slot) == slot) else {
            return Some(format!("the contents of {}", self.memory.name(object)));
        };
        let is_static = shape.own_fields().iter().any(|own| own.slot == field.slot);
        if let Some(class) = self.classes.of_mirror(object).filter(|_| is_static) {
            let class = self.class(class);
            return (!class.is_library())
                .then(|| format!("`{}.{}`", class.binary_name(), field.name));
        }
        let declares = |&class: &ClassId| self.class(class).places.contains(&Some(field.slot));
        let declarer = self.superclasses(self.class_of(object)).find(declares);
        let is_cache = CACHES.contains(&&*field.name)
            && declarer
                .is_some_and(|it| self.class(it).is_library() && &*self.class(it).name != THREAD);
        (!is_cache).then(|| format!("`{}` of {}", field.name, self.memory.name(object)))
    }

    pub(super) fn refuse_to_block(&mut self) -> Stop {
        self.refuse_with_hint(
            "this directive would wait for another thread, or act on one, but it may only look",
            "do that in a statement of its own, and look at the result",
        )
    }
}

const THREAD: &str = "java/lang/Thread";
