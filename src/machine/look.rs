//! Running a directive's probe so that looking changes nothing.
//!
//! A native method need not know that it may be running for a probe. Four gates see to it:
//!
//! 1. The memory's journal undoes allocations and writes, and lists the writes.
//! 2. What the machine and its natives remember is put back from a [`Checkpoint`], and links and
//!    classes by [`Undo`] steps.
//! 3. A probe that has written to the program's objects or disturbed a thread is refused when it
//!    ends. One that would wait, start a thread or change a file is refused at once.
//! 4. The observer is told nothing.

use super::calls::Purpose;
use super::classes::{ClassId, State};
use super::code::{Op, Pc};
use super::dynamic::Footprint;
use super::errors::Errors;
use super::frames::Frame;
use super::natives::lang;
use super::threads::{self, Clock, ThreadId};
use super::variation::Drift;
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
    checkpoint: Checkpoint,
    company: Company,
}

pub enum Undo {
    Op(Pc, Op),
    State(ClassId, State),
    Mirror(ClassId),
    Constant(ClassId),
    ThreadObject(ThreadId),
}

/// What a probe may change as it likes. It must be cheap to copy.
struct Checkpoint {
    clock: Clock,
    natives: lang::State,
    errors: Errors,
    footprint: Footprint,
    drift: Drift,
    held_for_good: usize,
    app_loader: Ref,
    main_group: Ref,
    threads_numbered: i64,
    lambdas_numbered: u32,
    allocations_to_trace: u32,
}

/// What a probe must leave as it finds it: the shutdown hooks, and each thread's state and permit.
#[derive(PartialEq)]
struct Company {
    hooks: Vec<Ref>,
    threads: Vec<(threads::State, bool)>,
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
        self.clock.spend(RELINK_WORK + self.threads.alive.len() as u64);
        self.settle_clock();
        self.memory.begin_looking();
        let (checkpoint, company) = (self.checkpoint(), self.company());
        self.look = Some(Look { undo: Vec::new(), base: self.stack().base, checkpoint, company });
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
            None if self.look.as_ref().is_some_and(|look| look.company != self.company()) => {
                Err(self.refuse_to_block())
            }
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
            }
        }
        self.housekeeping.hooks = look.company.hooks;
        self.monitors.forget(|object| self.memory.is_scratch(object));
        self.held.locals.clear();
        self.settle_clock();
        self.memory.end_looking();
        self.restore(look.checkpoint);
    }

    fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            clock: self.clock.clone(),
            natives: self.lang.clone(),
            errors: self.errors.clone(),
            footprint: self.links.footprint.clone(),
            drift: self.drift.clone(),
            held_for_good: self.held.for_good.len(),
            app_loader: self.held.app_loader,
            main_group: self.held.main_group,
            threads_numbered: self.threads.numbered,
            lambdas_numbered: self.links.lambdas_numbered,
            allocations_to_trace: self.links.allocations_to_trace,
        }
    }

    fn restore(&mut self, checkpoint: Checkpoint) {
        self.clock.rewind(checkpoint.clock);
        self.lang.restore(checkpoint.natives);
        self.errors = checkpoint.errors;
        self.links.footprint = checkpoint.footprint;
        self.drift = checkpoint.drift;
        self.held.for_good.truncate(checkpoint.held_for_good);
        self.held.app_loader = checkpoint.app_loader;
        self.held.main_group = checkpoint.main_group;
        self.threads.numbered = checkpoint.threads_numbered;
        self.links.lambdas_numbered = checkpoint.lambdas_numbered;
        self.links.allocations_to_trace = checkpoint.allocations_to_trace;
    }

    fn company(&self) -> Company {
        let threads = self.threads.iter().map(|(_, thread)| (thread.state, thread.permit));
        Company { hooks: self.housekeeping.hooks.clone(), threads: threads.collect() }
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

    pub(super) fn refuse_to_block(&self) -> Stop {
        self.refuse_with_hint(
            "this directive would wait for another thread, or act on one, but it may only look",
            "do that in a statement of its own, and look at the result",
        )
    }
}

const THREAD: &str = "java/lang/Thread";
