//! Where the machine tells its observer that something has happened.
//!
//! Only this file and `query` have the machine itself; the observer gets a [`View`].

use super::names::quote;
use super::{LIVES_FOLLOWED, Observer, View};
use crate::machine::classes::ClassId;
use crate::machine::code::Op;
use crate::machine::frames::Position;
use crate::machine::threads::ThreadId;
use crate::machine::{Machine, Stop, Watch};
use crate::memory::{Memory, Phase, Ref};
use crate::program::Directive;
use crate::report::collection::Placed;
use crate::report::decision::Choice;
use crate::report::{
    ClassStep, Collection, Ending, Event, Handling, Moment, Reason, Report, Shortage, Stream, Wait,
};
use crate::settings::Detail;

impl Machine {
    /// The gate to the observer. What a probe does never happened, so nobody is told of it.
    fn tell<T>(&mut self, news: impl FnOnce(&mut Observer, View<'_>) -> T) -> Option<T> {
        if self.is_looking() {
            return None;
        }
        let outcome = news(&mut self.observer.borrow_mut(), self.view());
        self.serve_recorder();
        Some(outcome)
    }

    /// The same for news that may call for a map, and so may pass a limit on looking.
    fn show(
        &mut self,
        news: impl FnOnce(&mut Observer, View<'_>) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        if !self.options.observe || self.is_looking() {
            return Ok(());
        }
        self.compile_hot_methods();
        self.tell(news).unwrap_or(Ok(()))
    }

    /// Does what the recorder has asked for, since it can't act on the machine itself.
    fn serve_recorder(&mut self) {
        let Some(recorder) = &mut self.observer.get_mut().recorder else { return };
        recorder.follow(&mut self.memory);
        if let Some(pc) = recorder.to_unwatch.take() {
            self.code.ops[pc as usize] = Op::Jump { target: pc + 1, cost: 0 };
        }
    }

    /// Called once, before the program's first instruction.
    pub(in crate::machine) fn note_start(&mut self) {
        self.tell(|observer, view| observer.progress.find_claims(view));
        if !self.options.observe {
            return;
        }
        let decisions = &mut self.observer.get_mut().decisions;
        (decisions.start, decisions.max_memory) = (self.memory.summary(), self.memory.max_memory());
        let is_traced = self.options.watch == Watch::EveryOp;
        if is_traced {
            self.observer.get_mut().recorder = Some(Box::default());
            self.spare_memory = Memory::new(&self.settings).ok();
            self.settings.show.details.push(Detail::Operands);
        }
        if is_traced || self.view().has_directive(|it| matches!(it, Directive::Ask { .. })) {
            self.memory.watch_births(LIVES_FOLLOWED);
        }
    }

    pub(in crate::machine) fn note_output(&mut self, stream: Stream, text: &str) {
        self.tell(|observer, view| {
            view.options.console.iter().for_each(|console| console.printed(stream, text));
            observer.timeline.print(stream, text);
        });
    }

    pub(in crate::machine) fn note_class(&mut self, id: ClassId, step: ClassStep) {
        self.tell(|observer, view| observer.class_step(view, id, step));
    }

    pub(in crate::machine) fn note_phase(&mut self, phase: Phase) {
        self.tell(|observer, view| observer.trace_phase(view, phase));
    }

    pub(in crate::machine) fn note_collection(&mut self, mut collection: Collection) {
        self.tell(|observer, view| {
            view.note_close_calls(&mut collection);
            observer.trace_collection(view, &collection);
            observer.decide(view, || Choice::Collected(Box::new(collection.clone())));
            observer.timeline.push(Event::Collection(Box::new(collection)));
        });
    }

    pub(in crate::machine) fn note_placed(&mut self, placed: Placed) {
        self.tell(|observer, view| {
            observer.decide(view, || Choice::Placed(placed.clone()));
            observer.timeline.push(Event::Placed(Box::new(placed)));
        });
    }

    /// A new object took more than bumping a pointer.
    pub(in crate::machine) fn note_slow_birth(&mut self, object: Ref) {
        if let Some(threshold) = self.settings.flags.pretenure_size_threshold.filter(|&it| it > 0)
            && self.settings.flags.collector().pretenures()
            && self.memory.is_in_heap(object)
        {
            self.tell(|observer, view| observer.born_large(view, object, threshold));
        }
    }

    /// `intern()` is about to find a string that the JVM pooled for itself.
    pub(in crate::machine) fn note_found_pooled(&mut self, units: &[u16]) {
        self.tell(|observer, view| observer.decide(view, || Choice::FoundPooled(quote(units))));
    }

    /// `intern()` has given back one of the JVM's own strings in place of the program's.
    pub(in crate::machine) fn note_jvms_string(&mut self, string: Ref) {
        if self.is_looking() {
            let reason = Reason::Interned { string: self.view().label(string) };
            let reasons = &mut self.observer.get_mut().claims.probe.reasons;
            reasons.retain(|it| !matches!(it, Reason::Interned { .. }));
            reasons.push(reason);
        } else if self.options.observe {
            self.tell(|observer, view| observer.met_jvms_string(view, string));
        }
    }

    pub(in crate::machine) fn describe_wait(&self, thread: ThreadId) -> Wait {
        self.view().wait_of(thread)
    }

    /// The current thread is about to run a watched instruction.
    pub(in crate::machine) fn note_op(&mut self) -> Result<(), Stop> {
        if self.options.watch == Watch::Values {
            self.follow_values();
            return Ok(());
        } else if self.is_looking() {
            return Ok(());
        }
        self.tell(Observer::trace_op);
        if self.settings.at.is_empty() { Ok(()) } else { self.show(Observer::capture_at) }
    }

    /// Unlike all other news, this includes what the probe of an `ask` does.
    fn follow_values(&mut self) {
        let (pc, is_looking) = (self.stack().pc, self.is_looking());
        let observer = self.observer.get_mut();
        if observer.follower.is_spent() {
            self.code.ops[pc as usize] = Op::Jump { target: pc + 1, cost: 0 };
        } else if !is_looking || observer.claims.probe.is_question {
            self.observer.borrow_mut().follower.follow(self.view());
        }
    }

    pub(in crate::machine) fn note_directive(&mut self, directive: &Directive) -> Result<(), Stop> {
        let Directive::Snapshot { label, picture } = directive else { return Ok(()) };
        let moment = Moment::Snapshot { label: label.clone().unwrap_or_default() };
        self.show(|observer, view| observer.capture_on_request(view, moment, picture))
    }

    /// A run that asks for no map still gets one where a lesson would have looked.
    pub(in crate::machine) fn note_moment(&mut self, moment: Moment) -> Result<(), Stop> {
        self.show(|observer, view| {
            observer.capture_unasked(view, moment);
            Ok(())
        })
    }

    /// The next throwable means that an area ran out.
    pub(in crate::machine) fn note_shortage(
        &mut self,
        shortage: Shortage,
        requested: u64,
        used: u64,
        limit: u64,
    ) {
        self.tell(|observer, _| observer.errors.foresee(shortage, requested, used, limit));
    }

    pub(in crate::machine) fn note_throw(
        &mut self,
        throwable: Ref,
        handling: Handling,
    ) -> Result<(), Stop> {
        self.show(|observer, view| {
            observer.thrown(view, throwable, handling)?;
            observer.trace_throw(view, throwable);
            Ok(())
        })
    }

    /// The JVM itself, and not its library, is about to throw an `OutOfMemoryError`.
    pub(in crate::machine) fn note_out_of_memory(&mut self, message: &str) {
        self.tell(|observer, view| observer.dump_error(view, message));
    }

    /// A throwable leaves the current instruction, for a handler of that frame or for its caller.
    pub(in crate::machine) fn note_unwinding(&mut self, throwable: Ref) {
        if self.observer.get_mut().progress.has_claims {
            self.tell(|observer, view| observer.progress.blame(view, throwable));
        }
    }

    /// An `expect throws` block has ended, by throwing or not.
    pub(in crate::machine) fn note_expected_throw(
        &mut self,
        position: Position,
        wanted: [&str; 2],
        held: bool,
        thrown: Option<Ref>,
    ) {
        self.tell(|observer, view| observer.expected_throw(view, position, wanted, held, thrown));
    }

    /// Half the budget is spent, or another tenth of it.
    pub(in crate::machine) fn note_milestone(&mut self) {
        if self.options.observe {
            self.tell(|observer, view| observer.samples.take(view));
        }
    }

    pub(in crate::machine) fn begin_probe(&mut self, directive: &Directive) -> Result<(), Stop> {
        self.observer.borrow_mut().begin_probe(self.view(), directive)
    }

    /// The probe has run, and what it made is still there to be read.
    pub(in crate::machine) fn end_probe(
        &mut self,
        directive: &Directive,
        thrown: Option<Ref>,
    ) -> Result<(), Stop> {
        let to_track = self.observer.borrow_mut().end_probe(self.view(), directive, thrown)?;
        if let Some((index, object)) = to_track {
            self.notes.track(index, self.memory.watch(object), self.memory.id(object));
        }
        Ok(())
    }

    pub(in crate::machine) fn finish(mut self, mut ending: Ending, exit_status: i32) -> Report {
        self.compile_hot_methods();
        self.observer.borrow_mut().end(self.view(), &mut ending);
        self.observer.borrow_mut().trace_end(self.view());
        self.serve_recorder();
        self.observer.borrow_mut().report(self.view(), ending, exit_status)
    }
}
