//! Turns what the machine does into the report.
//!
//! The observer sees the machine through a [`View`], so it can't change what the program does or
//! sees, its clock included. It can have the memory follow objects, and end a run that passes a
//! limit on looking.
//!
//! | Module | Job |
//! | --- | --- |
//! | `hooks`, `view` | What the machine tells the observer, and what that may read |
//! | `graph`, `analysis` | Every object, reference and root, and what follows from them |
//! | `capture`, `select` | When there is a map, and what is in it |
//! | `names` | What an object is called |
//! | `claims`, `query` | `expect`, `track` and `ask`, and the queries in them |
//! | `workings` | The steps that each answer was worked out from |
//! | `reach` | The claims that the run never came to, and why |
//! | `profile` | A map's histogram and holders |
//! | `exhaustion`, `hindrances`, `growth` | Why an area ran out, and what grows in a run that doesn't end |
//! | `jvms`, `close_calls` | Where the JVM's own objects are, and what their estimate decided |
//! | `decisions` | A run's first decisions, to compare with those on another JVM |
//! | `locks` | What each thread holds and waits for |
//! | `hprof` | Heap dumps |
//! | `trace` | The steps of the stepper |

mod analysis;
mod capture;
mod claims;
mod close_calls;
mod decisions;
mod exhaustion;
mod graph;
mod growth;
mod hindrances;
mod hooks;
mod hprof;
mod jvms;
mod locks;
mod names;
mod profile;
pub mod query;
mod reach;
mod select;
mod trace;
mod view;
mod workings;

pub use view::Notes;
use view::View;

use super::Options;
use super::classes::ClassId;
use super::threads::{State, ThreadId};
use crate::memory::{LoaderId, Ref, StartFailure};
use crate::report::decision::Decisions;
use crate::report::{
    Caveat, ClassEvent, ClassStep, Ending, Event, Limit, Moment, Report, Setup, Shortage, Stream,
    Timeline,
};
use crate::settings::{Area, Detail, Settings, Startup};

/// An answer tells the whole life of an object that is among the first so many.
const LIVES_FOLLOWED: u32 = 2000;
const MOST_STRINGS_MET: usize = 4;

pub struct Observer {
    timeline: Timeline,
    claims: claims::Claims,
    decisions: Decisions,
    follower: workings::Follower,
    progress: reach::Progress,
    errors: exhaustion::Errors,
    captures: capture::Captures,
    profiler: profile::Profiler,
    samples: growth::Samples,
    recorder: Option<Box<trace::Recorder>>,
    dumps: hprof::Dumps,
    /// The JVM's own strings that `intern()` has been seen to return.
    strings_met: Vec<Ref>,
}

impl Observer {
    pub fn new(settings: &Settings, options: &Options) -> Observer {
        Observer {
            timeline: Timeline::new(settings.log.is_on() || !options.observe),
            claims: Default::default(),
            decisions: Default::default(),
            follower: Default::default(),
            progress: Default::default(),
            errors: Default::default(),
            captures: Default::default(),
            profiler: Default::default(),
            samples: Default::default(),
            recorder: None,
            dumps: Default::default(),
            strings_met: Vec::new(),
        }
    }

    fn class_step(&mut self, view: View<'_>, id: ClassId, step: ClassStep) {
        let class = view.class(id);
        let library = class.is_library();
        if library && !view.settings.log.is_on() {
            return;
        }
        let has_loader = class.loader != LoaderId::BUILT_IN && step != ClassStep::Unloaded;
        let loader = has_loader.then(|| view.name_of(class.loader_object));
        let (class, at_nanos) = (class.binary_name(), view.memory.now());
        self.push_after_pause(Event::Class(ClassEvent { class, step, loader, library, at_nanos }));
    }

    fn met_jvms_string(&mut self, view: View<'_>, string: Ref) {
        if self.strings_met.len() < MOST_STRINGS_MET && !self.strings_met.contains(&string) {
            self.strings_met.push(string);
            self.timeline.push(Event::Interned { string: view.label(string) });
        }
    }

    /// Completes the ending with what can be seen now, and takes the last map.
    fn end(&mut self, view: View<'_>, ending: &mut Ending) {
        if let Ending::Stopped { span, .. } = ending {
            *span = view.here().map(|(_, span)| span);
        }
        if !view.options.observe {
            return;
        }
        if let Ending::Stopped { limit, growing, holders, steady, .. } = ending {
            let (survey, samples) = (view.survey(), &self.samples);
            if samples.are_taken() || matches!(limit, Limit::HostMemory(_) | Limit::Threads(_)) {
                *growing = samples.growing(view, &survey);
            }
            if samples.are_taken() && matches!(limit, Limit::Work(_)) {
                *steady = growing.is_empty();
                if growing.iter().any(|it| it.area == Shortage::Heap) {
                    *holders = samples.retainers(view, &survey, growing);
                }
            }
            growing.truncate(growth::MOST_TOLD);
            if !matches!(limit, Limit::Maps(_)) {
                self.capture_with(view, Moment::Stopped, &survey);
            }
        }
        match ending {
            Ending::Deadlock { .. } => self.capture(view, Moment::Stopped),
            Ending::Finished if view.threads[ThreadId::MAIN].state == State::Paused => {
                self.capture_unasked(view, Moment::Exit);
            }
            _ => {}
        }
    }

    fn report(&mut self, view: View<'_>, ending: Ending, exit_status: i32) -> Report {
        let unreached = self.progress.unreached(view, &ending);
        Report {
            setup: setup(&view.settings),
            events: self.timeline.finish(),
            ending,
            exit_status,
            at_exit: Some(view.memory.at_exit()),
            unreached,
            decisions: std::mem::take(&mut self.decisions),
            workings: std::mem::take(&mut self.follower).finish(),
            trace: self.finish_trace(view),
            dumps: std::mem::take(&mut self.dumps.taken),
            called_for_dump: self.dumps.was_called_for,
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
        decisions: Decisions::default(),
        trace: None,
        workings: Vec::new(),
        dumps: Vec::new(),
        called_for_dump: false,
    }
}

fn setup(settings: &Settings) -> Setup {
    let Settings { release, flags, model, .. } = settings;
    let (sweeps, usual) = (flags.sweeps(), release.default_collector());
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
        collector: flags.collector().name().to_owned(),
        jvm: settings.jvm,
        pretenures: flags.collector().pretenures(),
        tlabs: flags.has_tlabs(),
        default_collector: (usual != flags.collector()).then(|| usual.name().to_owned()),
        flags: flags.given.clone(),
        caveats: caveats
            .into_iter()
            .filter_map(|(caveat, holds)| holds.then_some(caveat))
            .collect(),
        timings: settings.show.detail(Detail::Timings),
        class_events: settings.show.names(Area::MethodArea),
    }
}
