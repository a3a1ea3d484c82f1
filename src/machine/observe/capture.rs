//! When a map is captured.

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::analysis::Survey;
use super::{Observer, View};
use crate::machine::Stop;
use crate::program::{Directive, Op};
use crate::report::{Event, Limit, Moment};
use crate::settings::{Picture, Site};

pub const MAP_LIMIT: u32 = 100;

#[derive(Default)]
pub struct Captures {
    /// The maps that the spec or the command line has asked for so far.
    requested: u32,
    /// How often the run has come to each place that `at` names.
    visits: FxHashMap<Site, u32>,
    has_waited: bool,
}

impl Captures {
    /// Counts a visit, and gives its number if that is one that `at` asks for.
    fn visit(&mut self, view: View<'_>, site: Site) -> Option<u32> {
        let time = self.visits.entry(site.clone()).or_default();
        *time = time.saturating_add(1);
        view.settings
            .at
            .iter()
            .any(|at| at.site == site && at.times.contains(time))
            .then_some(*time)
    }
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

    /// The current thread is about to run an op that an item of `at` may be about.
    pub(super) fn capture_at(&mut self, view: View<'_>) -> Result<(), Stop> {
        let Some(frame) = view.program_frame() else { return Ok(()) };
        let method = view.method(frame.method);
        let (class, name) = (view.class(method.class), &method.definition.name);
        let Some(code) = &method.definition.code else { return Ok(()) };
        let (earlier, here) =
            (&code.instructions[..frame.index as usize], &code.instructions[frame.index as usize]);

        let line = Site::Line(here.line);
        let main = view.program.entry.as_ref().and_then(|entry| view.program.class(&entry.class));
        let files =
            main.map(|it| &it.source_file).zip(class.definition.as_ref().map(|it| &it.source_file));
        // A loop's header is come back to in the midst of its line, which isn't a run of the line.
        let begins = || {
            let first = earlier.iter().find(|it| it.line == here.line);
            first.is_none_or(|it| it.span == here.span)
                && earlier.last().is_none_or(|it| it.line != here.line)
        };
        if view.settings.at.iter().any(|at| at.site == line)
            && files.is_some_and(|(main, own)| main == own)
            && (!self.captures.visits.contains_key(&line) || begins())
        {
            let line = here.line;
            let moment = self.captures.visit(view, Site::Line(line)).map(|time| match time {
                1 => Moment::BeforeLine { line },
                _ => Moment::BeforeLineAgain { line, time },
            });
            moment
                .into_iter()
                .try_for_each(|it| self.capture_on_request(view, it, &Picture::default()))?;
        }
        if matches!(here.op, Op::Return(_)) && !method.hidden {
            let sites = view.settings.at.iter().map(|at| &at.site);
            let sites: IndexSet<&Site> =
                sites.filter(|it| it.is_return_of(&class.name, name)).collect();
            if sites.into_iter().filter_map(|site| self.captures.visit(view, site.clone())).count()
                > 0
            {
                let moment = Moment::Returns {
                    method: view.method_name(frame.method),
                    thread: view.thread_name(view.threads.current_id()),
                    value: view.result(frame).map(|(ty, bits)| view.value(ty, bits)),
                };
                self.capture_on_request(view, moment, &Picture::default())?;
            }
        }
        Ok(())
    }

    /// `own` are the keys of the `snapshot` that asks for the map.
    pub(super) fn capture_on_request(
        &mut self,
        view: View<'_>,
        moment: Moment,
        own: &Picture,
    ) -> Result<(), Stop> {
        self.captures.requested += 1;
        if self.captures.requested > MAP_LIMIT {
            return Err(view.reached(Limit::Maps(MAP_LIMIT)));
        }
        let picture = own.clone().over(view.settings.picture.clone());
        self.capture_for(view, &picture, moment, &view.survey());
        view.within_observer_budget()
    }

    pub(super) fn capture(&mut self, view: View<'_>, moment: Moment) {
        self.capture_with(view, moment, &view.survey());
    }

    pub(super) fn capture_with(&mut self, view: View<'_>, moment: Moment, survey: &Survey) {
        self.capture_for(view, &view.settings.picture, moment, survey);
    }

    fn capture_for(&mut self, view: View<'_>, picture: &Picture, moment: Moment, survey: &Survey) {
        self.dump_map(view, &moment);
        let mut selection = view.select_for(picture, moment, survey);
        self.profiler.complete(view, survey, &mut selection.map);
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
        self.program
            .instructions()
            .any(|it| matches!(&it.op, Op::Directive(directive) if is_wanted(directive)))
    }
}
