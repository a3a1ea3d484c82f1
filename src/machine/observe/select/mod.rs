//! Chooses what a map shows of the machine, and folds the rest.
//!
//! | Module | Job |
//! | --- | --- |
//! | `stacks` | Threads, frames and slots |
//! | `spaces`, `contents` | The heap's rows, and each object's fields |
//! | `areas` | The areas beside the heap |

mod areas;
mod contents;
mod spaces;
mod stacks;

use super::View;
use super::analysis::Survey;
use crate::memory::Ref;
use crate::report::{Map, Moment};
use crate::settings::{Area, Detail};

pub struct Selection {
    pub map: Map,
    /// The program's objects that have a row of their own, in the order of the rows.
    pub objects: Vec<Ref>,
}

impl View<'_> {
    pub fn select(&self, moment: Moment, survey: &Survey) -> Selection {
        let show = &self.settings.show;
        let (threads, threads_left_out) = match show.area(Area::Stacks) {
            true => self.thread_views(),
            false => Default::default(),
        };
        let (heap, objects) =
            if show.area(Area::Heap) { self.space_views(survey) } else { Default::default() };
        let collected = self.watches().filter(|(_, object)| object.is_none());
        let map = Map {
            moment,
            place: self.here().map(|(place, _)| place),
            at_nanos: show.detail(Detail::Timings).then(|| self.memory.now()),
            threads,
            threads_left_out,
            heap,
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
        };
        Selection { map, objects }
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
