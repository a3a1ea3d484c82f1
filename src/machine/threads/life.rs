//! A thread's life: starting, running its body, reporting what that threw, and ending.

use super::stack::SLOT_BYTES;
use super::{Role, Stack, State, Thread, ThreadId};
use crate::machine::calls::{Purpose, stopped};
use crate::machine::classes::MethodId;
use crate::machine::look::Undo;
use crate::machine::natives::{Known, KnownField};
use crate::machine::value::Value;
use crate::machine::{Machine, Stop};
use crate::memory::{AllocError, OutOfMemory, Placement, Ref, costs};
use crate::report::{Limit, Shortage, Stream};

/// The most threads that may be alive at once, besides virtual ones.
pub const THREAD_LIMIT: u32 = 10_000;
const VIRTUAL_THREAD_LIMIT: u32 = 100_000;

const DEFAULT_STACK: u64 = 1 << 20;
/// No operating system maps a larger stack for the simulated machine.
const LARGEST_STACK: u64 = 64 << 30;
/// What a thread costs the host, in instructions. It stands for the host's memory too.
const THREAD_WORK: u64 = 10_000;
/// What the JDK's own frames take in a parked virtual thread's chunk, as measured with `-Xint`.
const CHUNK_BASE: u64 = 1400;

pub static THREAD: Known = Known::new("java/lang/Thread");
pub static VM: Known = Known::new("jmem/Vm");
/// Zero until a thread starts, and then one more than its id here.
pub static HANDLE: KnownField = KnownField::new("java/lang/Thread", "eetop");
static GROUP: Known = Known::new("java/lang/ThreadGroup");
static LONGS: Known = Known::new("[J");
static NAME: KnownField = KnownField::new("java/lang/Thread", "name");
static DEFAULT_HANDLER: KnownField = KnownField::new("java/lang/Thread", "defaultHandler");

pub enum Task {
    /// Initialise the main class and call `main`.
    Launch,
    Run {
        method: MethodId,
        arguments: Vec<Value>,
    },
    /// Deal with the throwable that ended the body.
    Report(Ref),
    End,
}

impl Machine {
    /// Adds a runnable thread. A `stack_size` of zero means that of `-Xss`.
    pub(in crate::machine) fn start_thread(
        &mut self,
        name: &str,
        role: Role,
        task: Task,
        stack_size: u64,
    ) -> Result<ThreadId, Stop> {
        if self.is_looking() {
            return Err(self.refuse_to_block());
        }
        if role == Role::Virtual {
            return self.start_virtual_thread(task);
        }
        let size = match stack_size {
            0 => self.default_stack_size(),
            size => size.max(self.settings.release.smallest_thread_stack()),
        };
        let reserved = match size {
            ..=LARGEST_STACK => self.memory.reserve_native(size),
            _ => Err(AllocError::OutOfMemory(OutOfMemory {
                shortage: Shortage::NativeMemory,
                requested: size,
                used: self.memory.native_used(),
                limit: LARGEST_STACK,
            })),
        };
        if let Err(AllocError::OutOfMemory(facts)) = reserved {
            self.short_of(facts.shortage, facts.requested, facts.used, facts.limit);
            let message = self.settings.release.thread_start_failure();
            return Err(self.throw("java/lang/OutOfMemoryError", message));
        }
        if self.threads.alive.len() as u32 - self.threads.virtual_alive >= THREAD_LIMIT {
            return Err(stopped(Limit::Threads(THREAD_LIMIT)));
        }
        self.clock.spend(THREAD_WORK);
        self.memory.advance(costs::START_THREAD);
        Ok(self.add_thread(name, role, task, size))
    }

    fn start_virtual_thread(&mut self, task: Task) -> Result<ThreadId, Stop> {
        if self.threads.virtual_alive >= VIRTUAL_THREAD_LIMIT {
            return Err(stopped(Limit::Threads(VIRTUAL_THREAD_LIMIT)));
        }
        self.clock.spend(THREAD_WORK / 10);
        Ok(self.add_thread("", Role::Virtual, task, self.default_stack_size()))
    }

    /// Before a virtual thread sleeps or parks, it takes room on the heap for its frames. It keeps
    /// that chunk for the next time.
    pub(in crate::machine) fn unmount(&mut self) -> Result<(), Stop> {
        let thread = self.threads.current();
        if thread.role != Role::Virtual || thread.resuming.is_some() {
            return Ok(());
        }
        let (object, stack) = (thread.object, &thread.stack);
        let slots = stack.room.used_up_to(stack.base) + (CHUNK_BASE / SLOT_BYTES) as usize;
        let chunk = self.named_field(object, "chunk").reference();
        if chunk.is_null() || (self.memory.length(chunk) as usize) < slots {
            let class = self.known(&LONGS);
            let larger = self.new_array_of(class, slots as i32)?;
            self.set_named_field(object, "chunk", larger.into());
        }
        Ok(())
    }

    pub(super) fn default_stack_size(&self) -> u64 {
        self.settings.flags.stack_size.unwrap_or(DEFAULT_STACK)
    }

    pub(super) fn add_thread(
        &mut self,
        name: &str,
        role: Role,
        task: Task,
        stack_size: u64,
    ) -> ThreadId {
        self.threads.add(Thread {
            object: Ref::NULL,
            first_name: name.to_owned(),
            role,
            daemon: false,
            state: State::Runnable,
            stack: Stack::new(stack_size, self.settings.release),
            upcalls: Vec::new(),
            initialising: Vec::new(),
            task,
            deadline: None,
            resuming: None,
            permit: false,
            in_flight: Ref::NULL,
            placement: Placement::Heap,
        })
    }

    /// Takes the current thread, whose stack is empty, to the next phase of its life.
    pub(in crate::machine) fn live(&mut self) -> Result<(), Stop> {
        match std::mem::replace(&mut self.threads.current_mut().task, Task::End) {
            Task::Launch => self.launch()?,
            Task::Run { method, arguments } => {
                self.push_frame(method, &arguments, Purpose::Body)?
            }
            Task::Report(throwable) => match self.report(throwable) {
                Err(Stop::Throw(another)) => self.handler_threw(another)?,
                other => other?,
            },
            Task::End => self.end_thread()?,
        }
        Err(Stop::Retry)
    }

    fn report(&mut self, throwable: Ref) -> Result<(), Stop> {
        self.keep(throwable);
        if self.threads.current().role == Role::Main {
            self.exit_status = 1;
        }
        if self.has_own_handler() {
            let class = self.known(&THREAD);
            let method =
                self.required_method(class, "dispatchUncaught", "(Ljava/lang/Throwable;)V")?;
            return self.push_frame(method, &[throwable.into()], Purpose::Report);
        }
        // The trace is printed however full the heap is, and however small.
        let (class, name) = (self.known(&VM), self.thread_name(self.threads.current_id()));
        let method =
            self.required_method(class, "report", "(Ljava/lang/String;Ljava/lang/Throwable;)V")?;
        let name = self.uncounted(|machine| machine.new_text(&name))?;
        self.push_frame(method, &[name.into(), throwable.into()], Purpose::Report)?;
        self.place_objects(Placement::Startup);
        Ok(())
    }

    fn has_own_handler(&self) -> bool {
        let object = self.threads.current().object;
        let group = self.named_field(self.holder(object), "group").reference();
        self.get_static(&DEFAULT_HANDLER) != Value::NULL
            || self.named_field(object, "uncaughtExceptionHandler") != Value::NULL
            || ![Ref::NULL, self.held.main_group].contains(&group)
    }

    pub(in crate::machine) fn handler_threw(&mut self, throwable: Ref) -> Result<(), Stop> {
        let class = self.class(self.class_of(throwable)).binary_name();
        let thread = self.thread_name(self.threads.current_id());
        let text = format!(
            "\nException: {class} thrown from the UncaughtExceptionHandler in thread \"{thread}\"\n"
        );
        self.print(Stream::Err, &text)
    }

    fn end_thread(&mut self) -> Result<(), Stop> {
        let (id, object) = (self.threads.current_id(), self.threads.current().object);
        if !object.is_null() {
            self.lock(object, 1)?;
            let locals = ["threadLocals", "inheritableThreadLocals"];
            for field in locals.into_iter().chain(["uncaughtExceptionHandler", "target", "chunk"]) {
                self.set_named_field(object, field, Value::NULL);
            }
            self.notify(object, usize::MAX);
            self.unlock(object)?;
        }
        if !matches!(self.threads[id].role, Role::Jvm | Role::Virtual) {
            self.memory.release_native(self.stack().size);
        }
        self.threads[id].first_name = self.thread_name(id);
        self.threads[id].object = Ref::NULL;
        self.threads.remove(id);
        Ok(())
    }

    pub(in crate::machine) fn thread_name(&self, id: ThreadId) -> String {
        match self.threads[id].object {
            Ref::NULL => self.threads[id].first_name.clone(),
            object => self.text(self.get(object, &NAME).reference()),
        }
    }

    /// The thread of a `Thread` object, once it has been started.
    pub(in crate::machine) fn thread_of(&self, object: Ref) -> Option<ThreadId> {
        (self.get(object, &HANDLE).0 as u32).checked_sub(1).map(ThreadId)
    }

    pub(in crate::machine) fn attach_thread(&mut self, id: ThreadId, object: Ref) {
        self.threads[id].object = object;
        self.set(object, &HANDLE, Value(u64::from(id.0) + 1));
    }

    pub(in crate::machine) fn current_thread(&mut self) -> Result<Ref, Stop> {
        self.thread_object(self.threads.current_id())
    }

    /// A thread that the machine started gets its object only now, among the start-up objects.
    #[inline]
    pub(in crate::machine) fn thread_object(&mut self, id: ThreadId) -> Result<Ref, Stop> {
        if self.threads[id].object.is_null() {
            let object = self.uncounted(|machine| machine.new_thread_object(id))?;
            self.attach_thread(id, object);
            self.if_looking(Undo::ThreadObject(id));
        }
        Ok(self.threads[id].object)
    }

    fn new_thread_object(&mut self, id: ThreadId) -> Result<Ref, Stop> {
        let (name, role) = (self.thread_name(id), self.threads[id].role);
        let number = match role {
            Role::Main => self.settings.release.first_thread_ids().0,
            Role::Jvm => self.settings.release.first_thread_ids().0 + 2,
            Role::Started | Role::Virtual | Role::Block => self.next_thread_number(),
        };
        self.new_thread_named(&name, number, role, self.threads[id].daemon)
    }

    /// The object of one of the JVM's service threads, which never runs here.
    pub(in crate::machine) fn new_stand_in_thread(
        &mut self,
        name: &str,
        number: i64,
    ) -> Result<Ref, Stop> {
        self.new_thread_named(name, number, Role::Jvm, true)
    }

    fn new_thread_named(
        &mut self,
        name: &str,
        number: i64,
        role: Role,
        daemon: bool,
    ) -> Result<Ref, Stop> {
        let class = self.known(&THREAD);
        let object = self.new_object(class)?;
        if self.settings.release.has_feature("thread-field-holder") == Some(true) {
            let class = self.library_class("java/lang/Thread$FieldHolder");
            let holder = self.new_object(class)?;
            self.set_named_field(object, "holder", holder.into());
        }
        let (name, loader) = (self.new_text(name)?, self.app_loader()?);
        let (holder, mut group) = (self.holder(object), self.main_group()?);
        if role == Role::Jvm {
            group = self.named_field(group, "parent").reference();
        }
        self.set_named_field(object, "name", name.into());
        self.set_named_field(object, "tid", number.into());
        self.set_named_field(object, "contextClassLoader", loader.into());
        self.set_named_field(holder, "group", group.into());
        self.set_named_field(holder, "priority", 5.into());
        self.set_named_field(holder, "daemon", daemon.into());
        Ok(object)
    }

    pub(in crate::machine) fn next_thread_number(&mut self) -> i64 {
        self.threads.numbered += 1;
        self.settings.release.first_thread_ids().1 + self.threads.numbered - 1
    }

    /// The object with a thread's group and priority: from JDK 21 on, not the `Thread` itself.
    fn holder(&self, thread: Ref) -> Ref {
        let has_holder = self.settings.release.has_feature("thread-field-holder") == Some(true);
        if has_holder { self.named_field(thread, "holder").reference() } else { thread }
    }

    fn main_group(&mut self) -> Result<Ref, Stop> {
        if self.held.main_group.is_null() {
            let class = self.known(&GROUP);
            let mut group = Ref::NULL;
            for name in ["system", "main"] {
                let (child, name) = (self.new_object(class)?, self.literal(name)?);
                self.set_named_field(child, "parent", group.into());
                self.set_named_field(child, "name", name.into());
                self.set_named_field(child, "maxPriority", 10.into());
                group = child;
            }
            self.held.main_group = self.hold_for_good(group);
        }
        Ok(self.held.main_group)
    }
}
