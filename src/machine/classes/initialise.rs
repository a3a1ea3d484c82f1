//! Initialising classes, as the JVM specification orders it.
//!
//! A library class is the exception. The real ones are mostly initialised before `main`, so ours
//! take no room, and wait until one of their own static fields is used.

use super::{ClassId, State};
use crate::machine::calls::Purpose;
use crate::machine::natives::lang;
use crate::machine::threads;
use crate::machine::{Machine, Stop};
use crate::memory::{Placement, Ref};
use crate::report::ClassStep;

pub const INITIALISER_ERROR: &str = "java/lang/ExceptionInInitializerError";
const NO_DEFINITION: &str = "java/lang/NoClassDefFoundError";

impl Machine {
    /// For `new` and a static call. Gives the class unless its state doesn't matter to them.
    pub(in crate::machine) fn initialise_for_use(
        &mut self,
        id: ClassId,
    ) -> Result<Option<ClassId>, Stop> {
        if self.class(id).library {
            return Ok(None);
        }
        self.initialise(id).map(|()| Some(id))
    }

    /// Succeeds once the current thread may use the class. Each initialiser that has to run first
    /// makes the current op start again.
    #[inline]
    pub(in crate::machine) fn initialise(&mut self, id: ClassId) -> Result<(), Stop> {
        if self.class(id).state == State::Initialised { Ok(()) } else { self.initialise_now(id) }
    }

    fn initialise_now(&mut self, id: ClassId) -> Result<(), Stop> {
        let (me, here) = (self.threads.current_id(), self.threads.current().upcalls.len());
        match self.class(id).state {
            State::Initialised => return Ok(()),
            State::Failed => return Err(self.failed_before(id)),
            State::Initialising { thread, .. } if thread != me && !self.is_looking() => {
                return Err(self.block(threads::State::AwaitingClass(id), None));
            }
            State::Initialising { thread, depth, running: false }
                if (thread, depth) == (me, here) => {}
            State::Initialising { .. } => return Ok(()),
            State::Absent | State::Loaded => self.begin_initialising(id, here)?,
        }
        let outcome = self.initialise_supertypes(id).and_then(|()| self.run_initialiser(id, here));
        if let Err(Stop::Throw(error)) = outcome {
            self.fail_classes(error);
        }
        outcome
    }

    fn begin_initialising(&mut self, id: ClassId, depth: usize) -> Result<(), Stop> {
        let failed = self.superclasses(id).find(|&it| self.class(it).state == State::Failed);
        if let Some(failed) =
            failed.filter(|_| !self.settings.release.initialises_below_failed_class())
        {
            return Err(self.throw(NO_DEFINITION, self.class(failed).name.clone()));
        }
        self.link_class(id)?;
        let thread = self.threads.current_id();
        self.change_state(id, State::Initialising { thread, depth, running: false });
        self.threads.current_mut().initialising.push(id);

        Ok(())
    }

    /// Superclasses are linked first.
    fn link_class(&mut self, id: ClassId) -> Result<(), Stop> {
        let due =
            |&it: &ClassId| !self.class(it).linked && !self.class(it).library && !self.is_looking();
        let unlinked: Vec<ClassId> = self.superclasses(id).take_while(due).collect();
        for class in unlinked.into_iter().rev() {
            self.verify(class)?;
            self.classes[class].linked = true;
            self.announce(class, ClassStep::Linked);
        }
        Ok(())
    }

    fn initialise_supertypes(&mut self, id: ClassId) -> Result<(), Stop> {
        let class = self.class(id);
        if class.library || class.is_interface() {
            return Ok(());
        }
        let mut supertypes: Vec<ClassId> = class.superclass.into_iter().collect();
        self.interfaces_with_defaults(id, &mut supertypes, &mut Vec::new());
        supertypes.into_iter().try_for_each(|it| self.initialise_for_use(it).map(drop))
    }

    /// Each interface's own supertypes come before it.
    fn interfaces_with_defaults(
        &self,
        id: ClassId,
        found: &mut Vec<ClassId>,
        seen: &mut Vec<ClassId>,
    ) {
        for &interface in &self.class(id).interfaces {
            if !seen.contains(&interface) {
                seen.push(interface);
                self.interfaces_with_defaults(interface, found, seen);
                let definition = self.class(interface).definition.as_ref();
                found.extend(definition.filter(|it| it.has_default_methods).map(|_| interface));
            }
        }
    }

    fn run_initialiser(&mut self, id: ClassId, depth: usize) -> Result<(), Stop> {
        self.announce(id, ClassStep::Initializing);
        let Some(initialiser) = self.find_method(id, "<clinit>", "()V") else {
            self.finish_initialising(id);
            return Ok(());
        };
        let thread = self.threads.current_id();
        self.change_state(id, State::Initialising { thread, depth, running: true });
        self.push_frame(initialiser, &[], Purpose::Initialise(id))?;
        if self.class(id).library {
            self.place_objects(Placement::Startup);
        }
        Err(Stop::Retry)
    }

    pub(in crate::machine) fn finish_initialising(&mut self, id: ClassId) {
        self.settle_class(id, State::Initialised, ClassStep::Initialized);
        if self.threads.current().initialising.is_empty() {
            self.links.confirm_provisional();
        }
    }

    pub(in crate::machine) fn initialiser_threw(&mut self, id: ClassId, throwable: Ref) -> Stop {
        self.fail_class(id, throwable);
        let error = self.library_class("java/lang/Error");
        let stop = match self.is_instance(throwable, error) {
            true => Stop::Throw(throwable),
            false => self.raise(INITIALISER_ERROR, None, throwable),
        };
        if let Stop::Throw(error) = stop {
            self.fail_classes(error);
        }
        stop
    }

    /// Fails the classes that the current op was initialising.
    fn fail_classes(&mut self, error: Ref) {
        let here = self.threads.current().upcalls.len();
        while let Some(&id) = self.threads.current().initialising.last()
            && matches!(self.class(id).state, State::Initialising { depth, .. } if depth == here)
        {
            self.fail_class(id, error);
        }
    }

    fn fail_class(&mut self, id: ClassId, error: Ref) {
        if self.settings.release.remembers_initialiser_failure()
            && let Ok(failure) = self.uncounted(|machine| machine.remember_failure(error))
        {
            self.classes[id].failure = failure;
            self.hold_in_class(id, failure);
        }
        self.undo_provisional_links();
        self.settle_class(id, State::Failed, ClassStep::Failed);
    }

    /// An error with this one's words and stack trace, which keeps nothing else of it alive.
    fn remember_failure(&mut self, error: Ref) -> Result<Ref, Stop> {
        let message = match lang::describe_throwable(self, error) {
            (Ref::NULL, _) => String::new(),
            (message, _) => format!(": {}", self.text(message)),
        };
        let class = self.class(self.class_of(error)).binary_name();
        let thread = self.thread_name(self.threads.current_id());
        let message = format!("Exception {class}{message} [in thread \"{thread}\"]");
        let failure = self.new_throwable(INITIALISER_ERROR, Some(&message), Ref::NULL)?;
        for field in ["backtrace", "depth", "stackTrace"] {
            self.set_named_field(failure, field, self.named_field(error, field));
        }
        Ok(failure)
    }

    fn settle_class(&mut self, id: ClassId, state: State, step: ClassStep) {
        self.change_state(id, state);
        self.threads.current_mut().initialising.retain(|&it| it != id);
        self.announce(id, step);
        let waiting =
            self.threads.iter().filter(|it| it.1.state == threads::State::AwaitingClass(id));
        for thread in waiting.map(|it| it.0).collect::<Vec<_>>() {
            self.threads.wake(thread);
        }
    }

    fn failed_before(&mut self, id: ClassId) -> Stop {
        let message = format!("Could not initialize class {}", self.class(id).binary_name());
        self.raise(NO_DEFINITION, Some(&message), self.class(id).failure)
    }
}
