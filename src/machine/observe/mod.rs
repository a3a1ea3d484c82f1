//! Turns what the machine does into the report.
//!
//! Nothing in here may change what the program does or sees, its clock included. The observer does
//! ask the memory to follow objects, and it ends a run that passes a limit on looking.
//!
//! | Module | Job |
//! | --- | --- |
//! | `claims`, `query` | `expect`, `track` and `ask`, and the queries in them |
//! | `survey`, `paths` | What is reachable, and from where |
//! | `capture`, `stacks`, `spaces`, `areas` | Maps |
//! | `names`, `contents` | What an object is called, and what is shown of it |
//! | `exhaustion` | Why an area ran out |
//! | `trace` | The steps of the stepper |

mod areas;
mod capture;
mod claims;
mod contents;
mod exhaustion;
mod names;
mod paths;
pub mod query;
mod spaces;
mod stacks;
mod survey;
mod trace;

use std::cell::{Cell, RefCell};

use super::classes::ClassId;
use super::frames::Position;
use super::threads::{State, ThreadId};
use super::{Machine, Options, Stop};
use crate::diagnostic::Span;
use crate::memory::{LoaderId, StartFailure};
use crate::program::Directive;
use crate::report::{
    Caveat, ClassEvent, ClassStep, Collection, Ending, Event, Filler, Limit, Moment, Place, Report,
    Setup, Stream, Timeline,
};
use crate::settings::{Area, Detail, Settings, Startup};

/// An answer tells the whole life of an object that is among the first so many.
const LIVES_FOLLOWED: u32 = 2000;

pub struct Observer {
    timeline: Timeline,
    claims: claims::Claims,
    errors: exhaustion::Errors,
    captures: capture::Captures,
    jvm_names: RefCell<names::JvmNames>,
    /// What was alive when half the budget was spent, by class.
    halfway: Vec<Filler>,
    /// Looking has a budget of its own, so that it can't change when the program's runs out.
    work: Cell<u64>,
    recorder: Option<Box<trace::Recorder>>,
}

impl Observer {
    pub fn new(settings: &Settings, options: &Options) -> Observer {
        Observer {
            timeline: Timeline::new(settings.log.is_on() || !options.observe),
            claims: Default::default(),
            errors: Default::default(),
            captures: Default::default(),
            jvm_names: Default::default(),
            halfway: Vec::new(),
            work: Cell::new(0),
            recorder: None,
        }
    }
}

/// The report of a JVM whose flags don't fit together.
pub fn did_not_start(settings: &Settings, failure: &StartFailure) -> Report {
    let mut events: Vec<Event> = failure.warnings.iter().map(Event::from).collect();
    events.push(Event::Output { stream: Stream::Out, text: failure.text() });
    let (setup, ending) = (setup(settings), Ending::DidNotStart);
    Report {
        setup,
        events,
        ending,
        exit_status: 1,
        at_exit: None,
        unreached: Vec::new(),
        trace: None,
    }
}

fn setup(settings: &Settings) -> Setup {
    let Settings { release, flags, model, .. } = settings;
    let sweeps = flags.sweeps();
    let caveats = [
        (Caveat::UnmeasuredRelease, !release.is_measured()),
        (Caveat::ModelledCollector, sweeps),
        (Caveat::ToyHeap, settings.heap.is_some()),
        (Caveat::NoStartupObjects, settings.heap.is_none() && settings.startup == Startup::None),
        (Caveat::Handles, model.handles),
        (Caveat::SeparateNativeStack, model.separate_native_stack),
        (Caveat::ExpandableStack, model.expandable_stack),
    ];
    Setup {
        title: settings.title.clone(),
        jdk: release.number(),
        collector: if sweeps { "CMS" } else { "Serial" }.to_owned(),
        default_collector: Some(release.default_collector_name().to_owned()),
        flags: flags.given.clone(),
        caveats: caveats
            .into_iter()
            .filter_map(|(caveat, holds)| holds.then_some(caveat))
            .collect(),
        timings: settings.show.detail(Detail::Timings),
        class_events: settings.show.names(Area::MethodArea),
    }
}

impl Machine {
    /// Called once, before the program's first instruction.
    pub(super) fn note_start(&mut self) {
        self.start_trace();
        if self.options.observe && self.has_directive(|it| matches!(it, Directive::Ask { .. })) {
            self.memory.watch_births(LIVES_FOLLOWED);
        }
    }

    pub(super) fn note_output(&mut self, stream: Stream, text: &str) {
        self.observer.timeline.print(stream, text);
    }

    pub(super) fn note_collection(&mut self, collection: Collection) {
        self.trace_collection(&collection);
        self.observer.timeline.push(Event::Collection(Box::new(collection)));
    }

    pub(super) fn note_class(&mut self, id: ClassId, step: ClassStep) {
        let class = self.class(id);
        let library = class.is_library();
        if self.is_looking() || (library && !self.settings.log.is_on()) {
            return;
        }
        let has_loader = class.loader != LoaderId::BUILT_IN && step != ClassStep::Unloaded;
        let loader = has_loader.then(|| self.name_of(class.loader_object));
        let (class, at_nanos) = (class.binary_name(), self.memory.now());
        self.observer.timeline.push(Event::Class(ClassEvent {
            class,
            step,
            loader,
            library,
            at_nanos,
        }));
    }

    /// The current thread is about to run a watched instruction.
    pub(super) fn note_op(&mut self) -> Result<(), Stop> {
        self.trace_op();
        if self.settings.at.is_empty() { Ok(()) } else { self.capture_at_line() }
    }

    pub(super) fn note_halfway(&mut self) {
        if self.options.observe {
            self.observer.halfway = self.live_classes(&self.survey());
        }
    }

    pub(super) fn finish(mut self, mut ending: Ending, exit_status: i32) -> Report {
        if let Ending::Stopped { span, .. } = &mut ending {
            *span = self.here().map(|(_, span)| span);
        }
        if self.options.observe {
            if let Ending::Stopped { limit: Limit::Work(_), growing, .. } = &mut ending {
                *growing = self.growing();
            }
            match ending {
                Ending::Stopped { limit: Limit::Maps(_), .. } => {}
                Ending::Stopped { .. } | Ending::Deadlock { .. } => self.capture(Moment::Stopped),
                Ending::Finished if self.threads[ThreadId::MAIN].state == State::Paused => {
                    self.capture_unasked(Moment::Exit);
                }
                _ => {}
            }
        }
        let events = self.observer.timeline.finish();
        let ran_to_an_end = !matches!(ending, Ending::Refused { .. });
        let unreached = if ran_to_an_end { self.unreached_expectations() } else { Vec::new() };
        let at_exit = Some(self.memory.at_exit());
        Report {
            setup: setup(&self.settings),
            events,
            ending,
            exit_status,
            at_exit,
            unreached,
            trace: self.finish_trace(),
        }
    }

    /// Where the current thread is in the program's own code.
    fn here(&self) -> Option<(Place, Span)> {
        self.source_of(self.program_frame()?.position)
    }

    fn source_of(&self, position: Position) -> Option<(Place, Span)> {
        let instruction = self.instruction_at(position)?;
        let class = self.class(self.describe(position).class);
        let file = class.definition.as_ref().filter(|it| !it.is_library)?.source_file.to_string();
        Some((Place { file, line: instruction.line }, instruction.span))
    }

    fn charge_observer(&self, work: u64) {
        self.observer.work.set(self.observer.work.get() + work);
    }

    fn within_observer_budget(&self) -> Result<(), Stop> {
        match self.observer.work.get() > self.options.budget {
            true => Err(self.reached(Limit::Work(self.options.budget))),
            false => Ok(()),
        }
    }

    fn reached(&self, limit: Limit) -> Stop {
        let declared = matches!(limit, Limit::Work(_)) && !self.settings.ends;
        Ending::Stopped { limit, declared, growing: Vec::new(), span: None }.into()
    }
}
