//! The one list of roots, for the collectors and for maps.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Machine;
use super::calls::Purpose;
use super::classes::ClassId;
use super::code::Slot;
use super::code::slots::parameter_kinds;
use super::frames::{Frame, Walker};
use super::natives::lang;
use super::threads::{Housekeeping, Task, Thread, ThreadId, Threads};
use crate::memory::{LoaderId, Memory, Ref, Roots};
use crate::program::Kind;

/// What holds a root.
#[derive(Debug, Clone, Copy)]
pub enum Holder {
    Local(Frame, Slot),
    Operand(Frame),
    /// Its `Thread` object, or what it is about to run or report.
    Thread(ThreadId),
    /// Its `Class` object, and so its statics. This holds only as long as its loader lives.
    Mirror(ClassId),
    /// A resolved entry of its constant pool, on the same terms.
    Constant(ClassId),
    Jvm,
}

/// What the machine itself refers to.
#[derive(Default)]
pub struct Held {
    /// Made or kept during the current op.
    pub locals: Vec<Ref>,
    /// The library's literals, and the like.
    pub for_good: IndexSet<Ref, FxBuildHasher>,
    pub app_loader: Ref,
    pub main_group: Ref,
}

pub struct RootSet<'a> {
    walker: Walker<'a>,
    threads: &'a Threads,
    held: &'a Held,
    housekeeping: &'a Housekeeping,
    lang: &'a lang::State,
}

impl RootSet<'_> {
    /// In the order in which a minor collection copies them. Some may be null.
    pub fn of_threads(&self, visit: &mut impl FnMut(Holder, Ref)) {
        for (id, thread) in self.threads.iter() {
            self.of_frames(id, thread, visit);
        }
        for (id, thread) in self.threads.iter() {
            self.of_thread(thread, &mut |root| visit(Holder::Thread(id), root));
        }
        let mut visit = |root| visit(Holder::Jvm, root);
        let (held, Housekeeping { pending, hooks, .. }) = (self.held, self.housekeeping);
        let lists = held.locals.iter().chain(&held.for_good).chain(pending).chain(hooks);
        lists.copied().for_each(&mut visit);
        self.lang.roots(&mut visit);
    }

    pub fn of_classes(&self, visit: &mut impl FnMut(Holder, LoaderId, Ref)) {
        for (id, class) in self.walker.classes.loaded() {
            visit(Holder::Mirror(id), class.loader, class.mirror);
            for &constant in &class.constants {
                visit(Holder::Constant(id), class.loader, constant);
            }
        }
        for (&loader, mirrors) in &self.walker.classes.borrowed {
            mirrors.iter().for_each(|&mirror| visit(Holder::Jvm, loader, mirror));
        }
    }

    fn of_frames(&self, id: ThreadId, thread: &Thread, visit: &mut impl FnMut(Holder, Ref)) {
        let mut operands = Vec::new();
        for frame in self.walker.frames(id, thread) {
            for (slot, kind, value) in self.walker.locals(thread, frame) {
                if kind == Kind::Reference {
                    visit(Holder::Local(frame, slot), value.reference());
                }
            }
            operands
                .extend(self.walker.operands(thread, frame).filter(|it| it.0 == Kind::Reference));
            for (_, value) in operands.drain(..).rev() {
                visit(Holder::Operand(frame), value.reference());
            }
            // A class can't be unloaded while one of its methods runs.
            let class = &self.walker.classes[self.walker.classes[frame.method].class];
            if class.loader != LoaderId::BUILT_IN {
                visit(Holder::Thread(id), class.loader_object);
            }
        }
    }

    fn of_thread(&self, thread: &Thread, visit: &mut impl FnMut(Ref)) {
        visit(thread.object);
        match &thread.task {
            Task::Run { method, arguments } => {
                let kinds = parameter_kinds(&self.walker.classes[*method].definition);
                let references = kinds.zip(arguments).filter(|it| it.0 == Kind::Reference);
                references.for_each(|(_, value)| visit(value.reference()));
            }
            Task::Report(throwable) => visit(*throwable),
            Task::Launch | Task::End => {}
        }
        for upcall in &thread.upcalls {
            if let Purpose::Load(request) = &upcall.purpose {
                visit(request.loader);
            }
        }
    }
}

impl Roots for RootSet<'_> {
    fn stacks(&self, visit: &mut dyn FnMut(Ref)) {
        self.of_threads(&mut |_, root| visit(root));
    }

    fn classes(&self, visit: &mut dyn FnMut(LoaderId, Ref)) {
        self.of_classes(&mut |_, loader, root| visit(loader, root));
    }

    fn user_threads(&self) -> u64 {
        self.threads.iter().filter(|(_, thread)| !thread.daemon).count() as u64
    }
}

/// A macro, since a method could not leave the memory free to be borrowed mutably.
macro_rules! root_set {
    ($machine:ident) => {
        RootSet {
            walker: Walker { code: &$machine.code, classes: &$machine.classes },
            threads: &$machine.threads,
            held: &$machine.held,
            housekeeping: &$machine.housekeeping,
            lang: &$machine.lang,
        }
    };
}

impl Machine {
    pub(super) fn roots(&self) -> RootSet<'_> {
        root_set!(self)
    }

    pub(super) fn memory_and_roots(&mut self) -> (&mut Memory, RootSet<'_>) {
        (&mut self.memory, root_set!(self))
    }
}
