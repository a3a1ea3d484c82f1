//! When a map is captured, and putting one together.

use rustc_hash::FxHashSet;

use super::survey::Survey;
use crate::diagnostic::Span;
use crate::machine::directives::DIRECTIVES;
use crate::machine::{Machine, Stop};
use crate::program::{Directive, Instruction, Op};
use crate::report::{Event, Limit, Map, Moment, Unreached};
use crate::settings::{Area, Detail};

pub const MAP_LIMIT: u32 = 100;

#[derive(Default)]
pub struct Captures {
    /// The maps that the spec or the command line has asked for so far.
    requested: u32,
    lines_seen: FxHashSet<u32>,
    has_waited: bool,
}

impl Machine {
    pub(in crate::machine) fn note_directive(&mut self, directive: &Directive) -> Result<(), Stop> {
        let Directive::Snapshot { label } = directive else { return Ok(()) };
        self.capture_on_request(Moment::Snapshot { label: label.clone().unwrap_or_default() })
    }

    /// A run that asks for no map still gets one where a lesson would have looked.
    pub(in crate::machine) fn note_moment(&mut self, moment: Moment) -> Result<(), Stop> {
        if self.options.observe && !self.is_looking() {
            self.capture_unasked(moment);
        }
        Ok(())
    }

    pub(super) fn capture_unasked(&mut self, moment: Moment) {
        let is_wanted = match moment {
            Moment::LongSleep | Moment::ReadsInput => {
                !std::mem::replace(&mut self.observer.captures.has_waited, true)
                    && !self.asks_for_maps()
            }
            _ => self.observer.captures.requested == 0,
        };
        if is_wanted {
            self.capture(moment);
        }
    }

    fn asks_for_maps(&self) -> bool {
        !self.settings.at.is_empty()
            || self.has_directive(|it| matches!(it, Directive::Snapshot { .. }))
    }

    pub(super) fn has_directive(&self, is_wanted: fn(&Directive) -> bool) -> bool {
        self.program_instructions()
            .any(|it| matches!(&it.op, Op::Directive(directive) if is_wanted(directive)))
    }

    /// The `expect` lines that would otherwise pass by never running.
    pub(super) fn unreached_expectations(&self) -> Vec<Unreached> {
        let mut seen: FxHashSet<Span> = self.observer.claims.reached.clone();
        let unreached = self.program_instructions().filter_map(|instruction| {
            let text = match &instruction.op {
                Op::Directive(directive) => match &**directive {
                    Directive::Expect { text, .. } => text.clone(),
                    _ => return None,
                },
                Op::Invoke(_, called)
                    if &*called.class == DIRECTIVES && &*called.name == "thrown" =>
                {
                    "throws …".to_owned()
                }
                _ => return None,
            };
            seen.insert(instruction.span).then_some(Unreached { text, span: instruction.span })
        });
        unreached.collect()
    }

    fn program_instructions(&self) -> impl Iterator<Item = &Instruction> {
        let methods = self.program.classes.iter().flat_map(|class| &class.methods);
        methods.flat_map(|method| &method.code).flat_map(|code| &code.instructions)
    }

    /// Each line of `at` gets a map the first time that it is reached.
    pub(super) fn capture_at_line(&mut self) -> Result<(), Stop> {
        let Some((place, _)) = self.here() else { return Ok(()) };
        let main = self.program.entry.as_ref().and_then(|entry| self.program.class(&entry.class));
        let is_wanted = self.settings.at.contains(&place.line)
            && main.is_some_and(|class| *class.source_file == *place.file)
            && self.observer.captures.lines_seen.insert(place.line);
        if is_wanted {
            self.capture_on_request(Moment::BeforeLine { line: place.line })
        } else {
            Ok(())
        }
    }

    fn capture_on_request(&mut self, moment: Moment) -> Result<(), Stop> {
        if !self.options.observe {
            return Ok(());
        }
        self.observer.captures.requested += 1;
        if self.observer.captures.requested > MAP_LIMIT {
            return Err(self.reached(Limit::Maps(MAP_LIMIT)));
        }
        self.capture(moment);
        self.within_observer_budget()
    }

    pub(super) fn capture(&mut self, moment: Moment) {
        self.capture_with(moment, &self.survey());
    }

    pub(super) fn capture_with(&mut self, moment: Moment, survey: &Survey) {
        self.compile_hot_methods();
        let map = self.map(moment, survey);
        self.trace_moment(&map);
        self.observer.timeline.push(Event::Map(Box::new(map)));
    }

    pub(super) fn map(&self, moment: Moment, survey: &Survey) -> Map {
        let show = &self.settings.show;
        let (threads, threads_left_out) = match show.area(Area::Stacks) {
            true => self.thread_views(),
            false => Default::default(),
        };
        Map {
            moment,
            place: self.here().map(|(place, _)| place),
            at_nanos: show.detail(Detail::Timings).then(|| self.memory.now()),
            threads,
            threads_left_out,
            heap: if show.area(Area::Heap) { self.space_views(survey) } else { Vec::new() },
            collected: self.collected_names(),
            method_area: show.area(Area::MethodArea).then(|| self.method_area_view()),
            string_pool: self.area_view(
                Area::StringPool,
                || self.string_pool_view(survey),
                |it| it.entries.is_empty(),
            ),
            direct: self.area_view(
                Area::Direct,
                || self.direct_view(survey),
                |it| it.blocks.is_empty(),
            ),
            code_cache: self.area_view(
                Area::CodeCache,
                || self.code_cache_view(),
                |it| it.methods.is_empty(),
            ),
        }
    }

    /// An empty area is shown only to an author who named it.
    fn area_view<T>(
        &self,
        area: Area,
        view: impl FnOnce() -> T,
        is_empty: fn(&T) -> bool,
    ) -> Option<T> {
        let show = &self.settings.show;
        show.area(area).then(view).filter(|view| show.names(area) || !is_empty(view))
    }
}
