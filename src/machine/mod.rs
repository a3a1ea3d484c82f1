//! Runs a program: the interpreter, the scheduler, class loading and native methods.
//!
//! The machine knows nothing of syntax, files or wording, and nothing of maps: it only tells its
//! observer when something happens. No simulated call or chain of objects makes it recurse on the
//! host. Class loading does recurse, but only over a class's supertypes, whose depth is bounded.
//!
//! | Module | Job |
//! | --- | --- |
//! | `code` | Lowers JVM instructions to ops, and leads back from an op to its instruction |
//! | `interpret`, `traps` | The inner loop, and what it hands over |
//! | `link`, `dynamic`, `classes` | Resolves symbolic references; loads and initialises classes |
//! | `calls`, `frames`, `throw` | Pushes, walks and unwinds frames |
//! | `threads` | Stacks, scheduling, monitors, and a thread's life |
//! | `heap`, `roots`, `witness`, `strings` | The way to the memory |
//! | `natives` | The library's native methods |
//! | `directives`, `look`, `observe` | A spec's directives, and the report |

mod calls;
mod classes;
mod code;
mod directives;
mod dynamic;
mod errors;
mod frames;
mod heap;
mod interpret;
mod link;
mod look;
mod memo;
mod natives;
mod null_message;
mod observe;
mod options;
mod roots;
mod strings;
mod threads;
mod throw;
mod traps;
mod value;
mod variation;
mod witness;

use std::cell::RefCell;
use std::rc::Rc;

pub use options::{Console, DEFAULT_BUDGET, ErrorDump, MapDumps, Options, Watch};
pub use threads::THREAD_LIMIT;
pub use variation::Variation;

use crate::memory::Memory;
use crate::program::{ClassLibrary, Program};
use crate::report::{Ending, Report};
use crate::settings::Settings;

/// What a native method needs.
mod prelude {
    pub(super) use super::classes::{ClassId, MethodId};
    pub(super) use super::frames::Position;
    pub(super) use super::natives::{Args, Known, KnownField, Native, Outcome};
    pub(super) use super::value::Value;
    pub(super) use super::{Machine, Stop};
    pub(super) use crate::memory::Ref;
    pub(super) use crate::program::Element;
    pub(super) use crate::report::Stream;
}

/// Runs the program to its end, or to one of the limits.
pub fn run(
    program: &Program,
    library: Rc<dyn ClassLibrary>,
    settings: &Settings,
    options: &Options,
) -> Report {
    let mut memory = match Memory::new(settings) {
        Ok(memory) => memory,
        Err(failure) => return observe::did_not_start(settings, &failure),
    };
    memory.set_host_limit(options.host_memory);
    let mut machine = Machine::new(program, library, settings, options, memory);
    let ending = machine.run_threads();
    let exit_status = machine.exit_status;
    machine.finish(ending, exit_status)
}

/// Why an op did not simply complete.
#[derive(Debug)]
enum Stop {
    Throw(crate::memory::Ref),
    /// The op runs again from its start, once the thread has returned from a method that was just
    /// pushed, or has been woken.
    Retry,
    End(Box<Ending>),
}

impl From<Ending> for Stop {
    fn from(ending: Ending) -> Stop {
        Stop::End(Box::new(ending))
    }
}

/// One simulated JVM.
struct Machine {
    program: Program,
    library: Rc<dyn ClassLibrary>,
    settings: Settings,
    options: Options,

    memory: Box<Memory>,
    /// Present if the observer is to witness collections.
    spare_memory: Option<Box<Memory>>,
    classes: classes::Classes,
    code: code::Code,
    links: link::Links,
    threads: threads::Threads,
    monitors: threads::monitor::Monitors,
    clock: threads::Clock,
    steadiness: threads::Steadiness,
    drift: variation::Drift,
    held: roots::Held,
    errors: errors::Errors,
    housekeeping: threads::Housekeeping,
    known: natives::KnownCache,
    /// Present while a directive's probe runs.
    look: Option<look::Look>,
    exit_status: i32,

    lang: natives::lang::State,
    util: natives::util::State,
    observer: RefCell<observe::Observer>,
    notes: observe::Notes,
}

impl Machine {
    fn new(
        program: &Program,
        library: Rc<dyn ClassLibrary>,
        settings: &Settings,
        options: &Options,
        mut memory: Box<Memory>,
    ) -> Machine {
        if options.verify_heap {
            memory.enable_verification();
        }
        if options.verify_roots {
            memory.enable_stress();
        }
        let mut options = options.clone();
        if options.watch == Watch::Nothing && options.observe {
            options.watch = Watch::for_maps(&settings.at);
        }
        Machine {
            program: program.clone(),
            library,
            settings: settings.clone(),
            memory,
            spare_memory: None,
            classes: classes::Classes::new(program),
            code: code::Code::new(),
            links: link::Links::new(program, &options),
            threads: Default::default(),
            monitors: Default::default(),
            clock: threads::Clock::new(settings.seed, options.budget),
            steadiness: Default::default(),
            drift: Default::default(),
            held: Default::default(),
            errors: Default::default(),
            housekeeping: Default::default(),
            known: Default::default(),
            look: None,
            exit_status: 0,
            lang: Default::default(),
            util: Default::default(),
            observer: RefCell::new(observe::Observer::new(settings, &options)),
            notes: Default::default(),
            options,
        }
    }

    fn settings(&self) -> &Settings {
        &self.settings
    }

    fn program(&self) -> &Program {
        &self.program
    }
}
