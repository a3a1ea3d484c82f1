//! The native methods of threads, parking, references and shutting down.

use crate::machine::prelude::*;
use crate::machine::threads::{Role, State, THREAD, Task, ThreadId};
use crate::program::{Access, Kind};
use crate::report::{Ending, Moment};

/// A sleep of this many nanoseconds is taken for a lesson's "attach your tool now".
const LONG_SLEEP: u64 = 10_000_000_000;
/// About the size of the `Class` object that the JDK makes when it begins to shut down.
const SHUTDOWN_CLASS: u64 = 128;
/// So that a thread that yields until another wakes doesn't take all of the budget.
const YIELD_NANOS: u64 = 5_000;

static OBJECTS: Known = Known::new("[Ljava/lang/Object;");
static THREADS: Known = Known::new("[Ljava/lang/Thread;");
static INTERRUPTED: KnownField = KnownField::new("java/lang/Thread", "interrupted");
static TIMESTAMP: KnownField = KnownField::new("java/lang/ref/SoftReference", "timestamp");

pub fn bind(class: &str, name: &str) -> Option<Native> {
    Some(match (class, name) {
        ("java/lang/Thread", _) => return bind_thread(name),
        ("jmem/Vm", _) => return bind_vm(name),
        ("jmem/Threads", _) => return bind_survey(name),
        ("java/util/concurrent/locks/LockSupport", "park0") => park,
        ("java/util/concurrent/locks/LockSupport", "unpark") => |m, a| unpark(m, a.reference(0)),
        ("java/lang/ref/Reference", "nextPending") => |m, _| {
            let next = m.housekeeping.pending.pop_front();
            next.map(Value::from).ok_or_else(|| m.block(State::Idle, None))
        },
        ("java/lang/ref/SoftReference", "touch") => |m, a| {
            m.set(a.this(), &TIMESTAMP, m.memory.soft_clock().into());
            Ok(().into())
        },
        _ => return None,
    })
}

fn bind_thread(name: &str) -> Option<Native> {
    Some(match name {
        "nextId" => |m, _| Ok(m.next_thread_number().into()),
        "currentThread" => |m, _| m.current_thread().map(Value::from),
        "start0" => start,
        "sleep" => sleep,
        "yield" => |m, _| {
            m.memory.advance(YIELD_NANOS);
            m.clock.end_turn();
            Ok(().into())
        },
        "holdsLock" => |m, a| m.non_null(a.reference(0)).map(|it| m.holds_lock(it).into()),
        "interrupt0" => interrupt,
        "interrupted" => |m, _| Ok(m.take_interrupt().into()),
        "isRunning" => |m, a| Ok(m.living_thread(a.this()).is_some().into()),
        "stateOrdinal" => |m, a| Ok(state_ordinal(m, a.this()).into()),
        "alive" => alive,
        "traced" => traced,
        "nextFinalizable" => |m, _| {
            let next = m.memory.next_finalizable();
            next.map(Value::from).ok_or_else(|| m.block(State::Idle, None))
        },
        _ => return None,
    })
}

fn bind_vm(name: &str) -> Option<Native> {
    Some(match name {
        "runFinalization" | "awaitReferences" => |m, _| {
            m.await_housekeeping();
            Ok(().into())
        },
        "finalizeLater" => |m, a| {
            m.with_roots(|memory, roots| memory.register_finalizer(a.reference(0), roots))?;
            Ok(().into())
        },
        "addShutdownHook" => add_hook,
        "removeShutdownHook" => |m, a| {
            let hook = m.changeable_hook(a.reference(0))?;
            let place = m.housekeeping.hooks.iter().position(|&it| it == hook);
            Ok(place.map(|place| m.housekeeping.hooks.remove(place)).is_some().into())
        },
        "takeShutdownHooks" => |m, _| {
            if std::mem::replace(&mut m.housekeeping.shutting_down, true) {
                return Err(m.block(State::Idle, None));
            }
            let hooks = m.housekeeping.hooks.clone();
            m.uncounted(|m| array_holding(m, &THREADS, &hooks))
        },
        "noteExit" => |m, _| {
            m.note_moment(Moment::Exit)?;
            m.garbage_in_regions(SHUTDOWN_CLASS).map(Value::from)
        },
        "halt" => |m, a| {
            m.exit_status = a.int(0) & 0xff;
            Err(Ending::Exited.into())
        },
        _ => return None,
    })
}

fn bind_survey(name: &str) -> Option<Native> {
    Some(match name {
        "started" => alive,
        "awaited" => |m, a| {
            Ok(match m.living_thread(a.reference(0)).map(|id| m.threads[id].state) {
                Some(State::Blocked(it) | State::Waiting(it) | State::Parked(it)) => it.into(),
                _ => Value::NULL,
            })
        },
        "monitorOwner" => |m, a| match m.monitors.get(a.reference(0)).and_then(|it| it.owner) {
            Some(owner) => m.thread_object(owner).map(Value::from),
            None => Ok(Value::NULL),
        },
        "monitorsByFrame" => monitors_by_frame,
        "lockOwner" => |m, a| Ok(m.named_field(a.reference(0), "exclusiveOwnerThread")),
        "standIn" => |m, a| {
            let Some(&(name, id)) = m.settings.release.service_threads().get(a.int(0) as usize)
            else {
                return Ok(Value::NULL);
            };
            m.uncounted(|m| m.new_stand_in_thread(name, id)).map(Value::from)
        },
        _ => return None,
    })
}

/// From the outermost frame in, the monitors that each has taken and then a null.
fn monitors_by_frame(m: &mut Machine, a: &Args) -> Outcome {
    let mut held = Vec::new();
    if let Some(thread) = m.living_thread(a.reference(0)) {
        for frame in m.visible_frames(thread).collect::<Vec<_>>().into_iter().rev() {
            let method = m.method(frame.method);
            let is_synchronized = method.definition.access.contains(Access::SYNCHRONIZED);
            let is_static = method.definition.is_static();
            let variables = method.definition.code.iter().flat_map(|code| &code.locals);
            let named: Vec<_> = variables.filter(|it| it.live.contains(&frame.index)).collect();
            // A `synchronized` block keeps its object in a slot that has no name.
            let locks = m.locals(frame).filter(|&(slot, kind, _)| {
                let is_receiver = is_synchronized && !is_static && slot == 0;
                kind == Kind::Reference && (is_receiver || named.iter().all(|it| it.slot != slot))
            });
            let class = (is_synchronized && is_static).then(|| m.class(method.class).mirror);
            let locks = class.into_iter().chain(locks.map(|(.., value)| value.reference()));
            held.extend(
                locks.filter(|&it| m.monitors.get(it).is_some_and(|it| it.owner == Some(thread))),
            );
            held.push(Ref::NULL);
        }
    }
    array_holding(m, &OBJECTS, &held)
}

fn start(m: &mut Machine, a: &Args) -> Outcome {
    let class = m.known(&THREAD);
    let declared = m.required_method(class, "run", "()V")?;
    let method = m.select_method(m.class_of(a.this()), declared)?;
    let task = Task::Run { method, arguments: vec![a.value(0)] };
    let role = if a.boolean(3) { Role::Virtual } else { Role::Started };
    let thread = m.start_thread("", role, task, a.long(2).max(0) as u64)?;
    m.attach_thread(thread, a.this());
    if a.boolean(1) {
        m.threads.make_daemon(thread);
    }
    Ok(().into())
}

fn sleep(m: &mut Machine, a: &Args) -> Outcome {
    const INTERRUPTED: Option<&str> = Some("sleep interrupted");
    let nanos = m.timeout(a.long(0))?;
    if m.threads.current().resuming.is_none() {
        m.check_interrupt(INTERRUPTED)?;
        m.garbage_in_regions(m.settings.release.garbage_of_sleep())?;
        if nanos >= LONG_SLEEP {
            m.note_moment(Moment::LongSleep)?;
        }
    }
    m.unmount()?;
    m.block_once(State::Sleeping, Some(nanos))?;
    m.check_interrupt(INTERRUPTED).map(Value::from)
}

fn interrupt(m: &mut Machine, a: &Args) -> Outcome {
    if let Some(thread) = m.living_thread(a.this())
        && matches!(m.threads[thread].state, State::Sleeping | State::Waiting(_) | State::Parked(_))
    {
        m.stop_waiting(thread);
    }
    Ok(().into())
}

fn park(m: &mut Machine, a: &Args) -> Outcome {
    let interrupted = m.is_interrupted();
    let thread = m.threads.current_mut();
    let may_go = std::mem::take(&mut thread.permit) || interrupted;
    if thread.resuming.is_some() || !may_go {
        let timeout = Some(a.long(1) as u64).filter(|&nanos| nanos > 0);
        m.unmount()?;
        m.block_once(State::Parked(a.reference(0)), timeout)?;
    }
    Ok(().into())
}

fn unpark(m: &mut Machine, object: Ref) -> Outcome {
    if let Some(thread) = (!object.is_null()).then(|| m.living_thread(object)).flatten() {
        m.threads[thread].permit = true;
        if matches!(m.threads[thread].state, State::Parked(_)) {
            m.threads.wake(thread);
        }
    }
    Ok(().into())
}

/// The place of the thread's state in `Thread.State`.
fn state_ordinal(m: &Machine, object: Ref) -> i32 {
    let Some(thread) = m.thread_of(object).map(|id| &m.threads[id]) else { return 0 };
    match thread.state {
        State::Runnable | State::Following(_) | State::AwaitingClass(_) => 1,
        State::Blocked(_) => 2,
        State::Ended => 5,
        _ if thread.deadline.is_some() => 4,
        _ => 3,
    }
}

fn alive(m: &mut Machine, _: &Args) -> Outcome {
    let programs = m.threads.iter().filter(|it| it.1.role != Role::Jvm).map(|it| it.0);
    let objects = programs.collect::<Vec<_>>().into_iter().map(|id| m.thread_object(id));
    let objects = objects.collect::<Result<Vec<_>, _>>()?;
    array_holding(m, &THREADS, &objects)
}

fn array_holding(m: &mut Machine, class: &Known, objects: &[Ref]) -> Outcome {
    let class = m.known(class);
    let array = m.new_array_of(class, objects.len() as i32)?;
    (0..).zip(objects).for_each(|(index, &object)| _ = m.memory.store_ref(array, index, object));
    m.charge(objects.len() as u64 * 10);
    Ok(array.into())
}

/// Null for a thread that isn't alive.
fn traced(m: &mut Machine, a: &Args) -> Outcome {
    let Some(thread) = m.living_thread(a.this()) else { return Ok(Value::NULL) };
    m.errors.traced_thread = Some(thread);
    let throwable = m.new_throwable("java/lang/Exception", None, Ref::NULL);
    m.errors.traced_thread = None;
    throwable.map(Value::from)
}

fn add_hook(m: &mut Machine, a: &Args) -> Outcome {
    let hook = m.changeable_hook(a.reference(0))?;
    let objection = if m.living_thread(hook).is_some() {
        "Hook already running"
    } else if m.housekeeping.hooks.contains(&hook) {
        "Hook previously registered"
    } else {
        m.charge(m.housekeeping.hooks.len() as u64 / 4);
        m.housekeeping.hooks.push(hook);
        return Ok(().into());
    };
    Err(m.throw("java/lang/IllegalArgumentException", objection))
}

impl Machine {
    fn living_thread(&self, object: Ref) -> Option<ThreadId> {
        self.thread_of(object).filter(|&id| self.threads[id].state != State::Ended)
    }

    fn changeable_hook(&mut self, hook: Ref) -> Result<Ref, Stop> {
        if self.housekeeping.shutting_down {
            return Err(self.throw("java/lang/IllegalStateException", "Shutdown in progress"));
        }
        self.non_null(hook)
    }

    fn is_interrupted(&self) -> bool {
        let object = self.threads.current().object;
        !object.is_null() && self.get(object, &INTERRUPTED).boolean()
    }

    fn take_interrupt(&mut self) -> bool {
        let interrupted = self.is_interrupted();
        if interrupted {
            self.set(self.threads.current().object, &INTERRUPTED, false.into());
        }
        interrupted
    }

    pub(super) fn check_interrupt(&mut self, message: Option<&str>) -> Result<(), Stop> {
        match self.take_interrupt() {
            true => Err(self.raise("java/lang/InterruptedException", message, Ref::NULL)),
            false => Ok(()),
        }
    }

    /// In nanoseconds. The clock is a `long`, so no wait may take it near that type's end.
    pub(super) fn timeout(&mut self, millis: i64) -> Result<u64, Stop> {
        const CENTURY: u64 = 100 * 365 * 86_400_000;
        match u64::try_from(millis) {
            Ok(millis) => Ok(millis.min(CENTURY) * 1_000_000),
            Err(_) => {
                Err(self.throw("java/lang/IllegalArgumentException", "timeout value is negative"))
            }
        }
    }
}
