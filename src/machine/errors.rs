//! The throwables that the JVM itself raises, with each release's messages.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::calls::stopped;
use super::classes::ClassId;
use super::code::Pc;
use super::natives::{KnownField, lang};
use super::threads::ThreadId;
use super::{Machine, Stop, null_message};
use crate::diagnostic::Span;
use crate::memory::{AllocError, LoaderId, OutOfMemory, Ref};
use crate::report::{Ending, Limit, Shortage};

const OUT_OF_MEMORY: &str = "java/lang/OutOfMemoryError";
const NULL_POINTER: &str = "java/lang/NullPointerException";

static MESSAGE: KnownField = KnownField::new("java/lang/Throwable", "detailMessage");

#[derive(Clone, Default)]
pub struct Errors {
    /// How many of the preallocated errors with room for a stack trace have been used.
    traced: u32,
    /// By message, the one error without a trace that is thrown after those.
    shared: FxHashMap<&'static str, Ref>,
    null_messages: FxHashMap<Pc, Option<Rc<str>>>,
    /// Whether the next throwable to be unwound means that an area ran out.
    pub shortage_pending: bool,
    /// The thread whose frames a new throwable's trace lists, if it is not the current one.
    pub traced_thread: Option<ThreadId>,
}

impl Machine {
    pub(super) fn throw(&mut self, class: &str, message: impl AsRef<str>) -> Stop {
        self.raise(class, Some(message.as_ref()), Ref::NULL)
    }

    pub(super) fn throw_bare(&mut self, class: &str) -> Stop {
        self.raise(class, None, Ref::NULL)
    }

    /// Throws a new throwable of a library class, or whatever comes of trying to make it.
    pub(super) fn raise(&mut self, class: &str, message: Option<&str>, cause: Ref) -> Stop {
        self.new_throwable(class, message, cause).map_or_else(|stop| stop, Stop::Throw)
    }

    pub(super) fn new_throwable(
        &mut self,
        class: &str,
        message: Option<&str>,
        cause: Ref,
    ) -> Result<Ref, Stop> {
        self.keep(cause);
        let class = self.library_class(class);
        let throwable = self.new_object(class)?;
        let message = message.map_or(Ok(Ref::NULL), |text| self.new_text(text))?;
        lang::initialise_throwable(self, throwable, message, cause)?;
        Ok(throwable)
    }

    /// For the arguments of native methods.
    #[inline]
    pub(super) fn non_null(&mut self, object: Ref) -> Result<Ref, Stop> {
        if object.is_null() { Err(self.throw_bare(NULL_POINTER)) } else { Ok(object) }
    }

    /// An operand of the current instruction is null.
    pub(super) fn null_pointer(&mut self) -> Stop {
        let pc = self.stack().pc;
        let site = self.code.site(pc);
        let method = &self.classes[site.method];
        let by_default = self.settings.release.helpful_null_messages();
        let helpful =
            self.settings.flags.helpful_null_messages.unwrap_or(by_default) && !method.hidden;
        let message = self.errors.null_messages.entry(pc).or_insert_with(|| {
            let code = method.definition.code.as_ref().filter(|_| helpful)?;
            self.clock.spend(100 * code.instructions.len() as u64);
            null_message::describe(&method.definition, site.index, !method.is_programs)
                .map(Rc::from)
        });
        let message = message.clone();
        self.raise(NULL_POINTER, message.as_deref(), Ref::NULL)
    }

    pub(super) fn index_out_of_bounds(&mut self, array: Ref, index: i32) -> Stop {
        let message = if self.settings.release.detailed_vm_messages() {
            format!("Index {index} out of bounds for length {}", self.memory.length(array))
        } else {
            index.to_string()
        };
        self.throw("java/lang/ArrayIndexOutOfBoundsException", message)
    }

    pub(super) fn negative_length(&mut self, length: i32) -> Stop {
        let message = self.settings.release.detailed_vm_messages().then(|| length.to_string());
        self.raise("java/lang/NegativeArraySizeException", message.as_deref(), Ref::NULL)
    }

    pub(super) fn bad_cast(&mut self, object: Ref, wanted: ClassId) -> Stop {
        let classes = [self.class_of(object), wanted];
        let [from, to] = classes.map(|class| self.class(class).binary_name());
        let message = if self.settings.release.detailed_vm_messages() {
            let places = match classes.map(|class| self.module_and_loader(class)) {
                [a, b] if a == b => format!("{from} and {to} are in {a}"),
                [a, b] => format!("{from} is in {a}; {to} is in {b}"),
            };
            format!("class {from} cannot be cast to class {to} ({places})")
        } else {
            format!("{from} cannot be cast to {to}")
        };
        self.throw("java/lang/ClassCastException", message)
    }

    fn module_and_loader(&mut self, class: ClassId) -> String {
        if self.class(class).is_library() {
            return "module java.base of loader 'bootstrap'".to_owned();
        }
        format!("unnamed module of loader {}", self.loader_name(self.class(class).loader))
    }

    /// As the JVM's own messages name a loader.
    pub(super) fn loader_name(&mut self, loader: LoaderId) -> String {
        match self.memory.loader_object(loader) {
            Ref::NULL => "'app'".to_owned(),
            object => {
                let hash = self.identity_hash(object);
                format!("{} @{hash:x}", self.class(self.class_of(object)).binary_name())
            }
        }
    }

    /// Tells the observer that the error about to be raised means that an area ran out.
    pub(super) fn short_of(&mut self, shortage: Shortage, requested: u64, used: u64, limit: u64) {
        self.errors.shortage_pending = true;
        self.note_shortage(shortage, requested, used, limit);
    }

    pub(super) fn out_of_memory(&mut self, error: AllocError) -> Stop {
        let OutOfMemory { shortage, requested, used, limit } = match error {
            AllocError::OutOfMemory(facts) => facts,
            AllocError::HostLimit(limit) => return stopped(Limit::HostMemory(limit)),
        };
        self.short_of(shortage, requested, used, limit);
        let message = match shortage {
            Shortage::ArrayLength => "Requested array size exceeds VM limit",
            Shortage::Permgen => "PermGen space",
            Shortage::Metaspace => "Metaspace",
            Shortage::ClassSpace => "Compressed class space",
            Shortage::Direct => {
                let message = self.settings.release.direct_memory_failure(requested, used, limit);
                return self.throw(OUT_OF_MEMORY, message);
            }
            Shortage::NativeMemory => {
                let message = self.settings.release.native_memory_failure(requested);
                return self.raise(OUT_OF_MEMORY, message.as_deref(), Ref::NULL);
            }
            Shortage::GcOverhead => "GC overhead limit exceeded",
            Shortage::Heap | Shortage::Stack | Shortage::NativeStack => "Java heap space",
        };
        if self.options.observe && self.errors.traced == 0 {
            // Explaining the error takes more of the host's memory than anything else in a run.
            self.memory.forget_lineage();
        }
        self.note_out_of_memory(message);
        let error = self.uncounted(|machine| machine.preallocated_error(message));
        error.map_or_else(|stop| stop, Stop::Throw)
    }

    /// HotSpot makes these at start-up, since there may be no room when they are needed.
    fn preallocated_error(&mut self, message: &'static str) -> Result<Ref, Stop> {
        if self.errors.traced < self.settings.release.traced_memory_errors() {
            self.errors.traced += 1;
            return self.new_throwable(OUT_OF_MEMORY, Some(message), Ref::NULL);
        }
        if let Some(&error) = self.errors.shared.get(message) {
            return Ok(error);
        }
        let class = self.library_class(OUT_OF_MEMORY);
        let (error, text) = (self.new_object(class)?, self.new_text(message)?);
        self.set(error, &MESSAGE, text.into());
        self.errors.shared.insert(message, error);
        Ok(self.hold_for_good(error))
    }

    /// Ends the run because the program asked for something that jmem doesn't model.
    pub(super) fn refuse(&mut self, what: impl Into<String>) -> Stop {
        self.refuse_with_hint(what, "leave this out, or run the program on a real JVM")
    }

    pub(super) fn refuse_with_hint(&self, message: impl Into<String>, hint: &str) -> Stop {
        Ending::Refused {
            message: message.into(),
            hint: hint.to_owned(),
            span: self.program_span(),
        }
        .into()
    }

    fn program_span(&self) -> Option<Span> {
        Some(self.instruction_at(self.program_frame()?.position)?.span)
    }
}
