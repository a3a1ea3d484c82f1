//! Chooses what a map shows of the machine, and folds the rest.
//!
//! | Module | Job |
//! | --- | --- |
//! | `stacks` | Threads, frames and slots |
//! | `featured`, `focus` | Which objects get a row of their own |
//! | `spaces` | The heap's rows |
//! | `contents`, `field_names`, `elements`, `collections`, `opaque` | What is shown of one object |
//! | `sealed` | Library objects that a figure draws as one box |
//! | `areas`, `layouts` | The areas beside the heap, and where each class's fields lie |

mod areas;
mod collections;
mod contents;
mod elements;
mod featured;
mod field_names;
mod focus;
mod layouts;
mod opaque;
mod sealed;
mod spaces;
mod stacks;

pub use opaque::INSIDE;

use super::View;
use super::analysis::Survey;
use crate::machine::Watch;
use crate::memory::{Ref, Type};
use crate::report::{Map, Moment};
use crate::settings::{self, Area, Detail, Picture};

const OBJECTS_IN_A_FIGURE: u32 = 48;
const ELEMENTS_IN_A_MAP: u32 = 32;

/// How much one map is to show.
struct Brief<'a> {
    picture: &'a Picture,
    shows_objects: bool,
    /// `None` for the few of each class that a text has room for.
    most_objects: Option<usize>,
    most_elements: usize,
}

pub struct Selection {
    pub map: Map,
    /// The program's objects that have a row of their own, in the order of the rows.
    pub objects: Vec<Ref>,
}

impl View<'_> {
    pub fn select(&self, moment: Moment, survey: &Survey) -> Selection {
        self.select_for(&self.settings.picture, moment, survey)
    }

    pub fn select_for(&self, picture: &Picture, moment: Moment, survey: &Survey) -> Selection {
        let brief = self.briefer_in_a_crowd(self.brief(picture), &moment);
        let focus = (!picture.focus().is_empty()).then(|| self.focus(&brief));
        let show = &self.settings.show;
        let (threads, threads_left_out) = match show.area(Area::Stacks) {
            true => self.thread_views(),
            false => Default::default(),
        };
        let (heap, objects) = match &focus {
            _ if !show.area(Area::Heap) => Default::default(),
            Some(focus) => self.space_views(survey, &brief, &focus.featured, Some(focus)),
            None => self.space_views(
                survey,
                &brief,
                &self.featured_objects(self.named(&moment), &brief),
                None,
            ),
        };
        let shows_grid = show.area(Area::Heap) && picture.view != Some(settings::View::Objects);
        let collected = self.watches().filter(|(_, object)| object.is_none());
        let mut map = Map {
            moment,
            view: picture.view.unwrap_or_default(),
            width: picture.width,
            place: self.here().map(|(place, _)| place),
            at_nanos: show.detail(Detail::Timings).then(|| self.memory.now()),
            threads,
            threads_left_out,
            heap,
            regions: shows_grid.then(|| self.memory.region_grid()).flatten(),
            collected: collected.map(|(name, _)| name.to_owned()).collect(),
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
            histogram: None,
            holders: None,
        };
        focus.iter().for_each(|focus| focus::narrow(&mut map, focus, &brief));
        if let Some(area) = map.method_area.as_mut().filter(|_| show.detail(Detail::Layouts)) {
            let unfocused = || self.featured_objects(self.named(&map.moment), &brief);
            self.add_layouts(area, &focus.map_or_else(unfocused, |focus| focus.featured));
        }
        Selection { map, objects }
    }

    fn brief<'p>(&self, picture: &'p Picture) -> Brief<'p> {
        let shows_objects = picture.view == Some(settings::View::Objects);
        let is_drawn = self.options.draws || self.options.watch == Watch::EveryOp;
        let is_roomy = is_drawn || shows_objects || !picture.focus().is_empty();
        let most_objects = picture.max_objects.or(is_roomy.then_some(OBJECTS_IN_A_FIGURE));
        Brief {
            picture,
            shows_objects,
            most_objects: most_objects.map(|it| it as usize),
            most_elements: picture.max_elements.unwrap_or(ELEMENTS_IN_A_MAP) as usize,
        }
    }

    /// What `track`, a variable or a static names, and what a method is giving back.
    fn named(&self, moment: &Moment) -> impl Iterator<Item = Ref> {
        let returning = self.program_frame().filter(|_| matches!(moment, Moment::Returns { .. }));
        let result = returning.and_then(|frame| self.result(frame));
        let result = result.filter(|it| it.0 == Type::Reference).map(|it| it.1.reference());
        let tracked = self.tracked_objects().map(|(_, object)| object);
        tracked
            .chain(result)
            .chain(self.slot_references(|_| true))
            .chain(self.static_references(|_, _| true))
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
