//! When a map is captured.

use rustc_hash::FxHashSet;

use super::analysis::Survey;
use super::{Observer, View};
use crate::machine::Stop;
use crate::program::{Directive, Instruction, Op};
use crate::report::{Event, Limit, Moment};

pub const MAP_LIMIT: u32 = 100;

#[derive(Default)]
pub struct Captures {
    /// The maps that the spec or the command line has asked for so far.
    requested: u32,
    lines_seen: FxHashSet<u32>,
    has_waited: bool,
}

impl Observer {
    pub(super) fn capture_unasked(&mut self, view: View<'_>, moment: Moment) {
        let is_wanted = match moment {
            Moment::LongSleep | Moment::ReadsInput => {
                !std::mem::replace(&mut self.captures.has_waited, true) && !view.asks_for_maps()
            }
            _ => self.captures.requested == 0,
        };
        if is_wanted {
            self.capture(view, moment);
        }
    }

    /// Each line of `at` gets a map the first time that it is reached.
    pub(super) fn capture_at_line(&mut self, view: View<'_>) -> Result<(), Stop> {
        let Some((place, _)) = view.here() else { return Ok(()) };
        let main = view.program.entry.as_ref().and_then(|entry| view.program.class(&entry.class));
        let is_wanted = view.settings.at.contains(&place.line)
            && main.is_some_and(|class| *class.source_file == *place.file)
            && self.captures.lines_seen.insert(place.line);
        if is_wanted {
            self.capture_on_request(view, Moment::BeforeLine { line: place.line })
        } else {
            Ok(())
        }
    }

    pub(super) fn capture_on_request(
        &mut self,
        view: View<'_>,
        moment: Moment,
    ) -> Result<(), Stop> {
        self.captures.requested += 1;
        if self.captures.requested > MAP_LIMIT {
            return Err(view.reached(Limit::Maps(MAP_LIMIT)));
        }
        self.capture(view, moment);
        view.within_observer_budget()
    }

    pub(super) fn capture(&mut self, view: View<'_>, moment: Moment) {
        self.capture_with(view, moment, &view.survey());
    }

    pub(super) fn capture_with(&mut self, view: View<'_>, moment: Moment, survey: &Survey) {
        self.dump_map(view, &moment);
        let selection = view.select(moment, survey);
        self.trace_moment(view, &selection, survey);
        self.timeline.push(Event::Map(Box::new(selection.map)));
    }
}

impl View<'_> {
    fn asks_for_maps(&self) -> bool {
        !self.settings.at.is_empty()
            || self.has_directive(|it| matches!(it, Directive::Snapshot { .. }))
    }

    pub fn has_directive(&self, is_wanted: fn(&Directive) -> bool) -> bool {
        self.program_instructions()
            .any(|it| matches!(&it.op, Op::Directive(directive) if is_wanted(directive)))
    }

    pub fn program_instructions(&self) -> impl Iterator<Item = &Instruction> {
        let methods = self.program.classes.iter().flat_map(|class| &class.methods);
        methods.flat_map(|method| &method.code).flat_map(|code| &code.instructions)
    }
}
