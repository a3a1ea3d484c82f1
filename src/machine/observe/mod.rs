//! Builds the report from what the machine tells it.

use super::Options;
use super::prelude::*;
use crate::memory::StartFailure;
use crate::program::Directive;
use crate::report::collection::Collection;
use crate::report::{ClassStep, Ending, Event, Handling, Moment, Report, Shortage};
use crate::settings::Settings;

pub mod query {
    pub fn bind(_: &str, _: &str, _: &str) -> Option<super::Native> {
        None
    }
}

pub struct Observer {
    events: Vec<Event>,
}

impl Observer {
    pub fn new(_: &Settings, _: &Options) -> Observer {
        Observer { events: Vec::new() }
    }
}

pub fn did_not_start(_: &Settings, failure: &StartFailure) -> Report {
    let events = vec![Event::Output { stream: Stream::Out, text: failure.text() }];
    let ending = Ending::DidNotStart;
    Report { setup: Default::default(), events, ending, exit_status: 1, at_exit: None }
}

impl Machine {
    pub(super) fn note_output(&mut self, stream: Stream, text: &str) {
        self.observer.events.push(Event::Output { stream, text: text.to_owned() });
    }
    pub(super) fn note_collection(&mut self, collection: Collection) {
        self.observer.events.push(Event::Collection(Box::new(collection)));
    }
    pub(super) fn note_class(&mut self, _: ClassId, _: ClassStep) {}
    pub(super) fn note_halfway(&mut self) {}
    pub(super) fn note_shortage(&mut self, _: Shortage, _: u64, _: u64, _: u64) {}
    pub(super) fn note_throw(&mut self, _: Ref, _: Handling) -> Result<(), Stop> {
        Ok(())
    }
    pub(super) fn note_moment(&mut self, _: Moment) -> Result<(), Stop> {
        Ok(())
    }
    pub(super) fn note_op(&mut self, _: MethodId, _: u32) -> Result<(), Stop> {
        Ok(())
    }
    pub(super) fn note_directive(&mut self, _: &Directive) -> Result<(), Stop> {
        Ok(())
    }
    pub(super) fn begin_probe(&mut self, _: &Directive) -> Result<(), Stop> {
        Ok(())
    }
    pub(super) fn end_probe(&mut self, _: &Directive, _: Option<Ref>) -> Result<(), Stop> {
        Ok(())
    }
    pub(super) fn note_expected_throw(
        &mut self,
        _: Position,
        _: &str,
        _: &str,
        _: bool,
        _: Option<Ref>,
    ) -> Result<(), Stop> {
        Ok(())
    }
    pub(super) fn finish(self, ending: Ending, exit_status: i32) -> Report {
        let (events, at_exit) = (self.observer.events, Some(self.memory.at_exit()));
        Report { setup: Default::default(), events, ending, exit_status, at_exit }
    }
}
