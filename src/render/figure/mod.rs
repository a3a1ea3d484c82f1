//! A map as a box-and-arrow diagram, whose layout follows the shape of the data.
//!
//! | Module | Job |
//! | --- | --- |
//! | `areas`, `objects`, `cards`, `scene` | What each view says, as cards that point at one another |
//! | `forest` | Which objects form lists, trees and tables |
//! | `face`, `blocks` | The inside of a card, and each of those structures by itself |
//! | `outlines` | The shapes that those had or will have in other figures of the run |
//! | `packing`, `heap`, `page` | Blocks in a space, spaces in the heap, and areas on the page |
//! | `panels`, `regions`, `blank` | The other areas, G1's grid, and the areas left empty |
//! | `canvas`, `routes` | What has been placed, and the arrows' ways through it |
//! | `shape`, `svg`, `tikz` | The result as geometry, and in two formats |

mod areas;
mod blank;
mod blocks;
mod canvas;
mod cards;
mod face;
mod forest;
mod heap;
mod objects;
mod outlines;
mod packing;
mod page;
mod panels;
mod regions;
mod routes;
mod scene;
mod shape;
mod svg;
mod tikz;

pub use areas::crowd_name;
pub use shape::{Anchor, Arrow, FONT_SIZE, Figure, Font, Look, Point, Rect, Shape, Text};
pub use svg::DARK;

use super::words::Language;
use crate::report::Map;
pub use crate::report::map::View;

/// A figure is no wider than a slide unless its author says so.
const USUAL_WIDTH: u32 = 1280;
const BLANK_WIDTH: u32 = 640;
const LEAST_WIDTH: u32 = 280;
/// What laying out one shape costs. See [`Drawer::work`].
const SHAPE_WORK: usize = 20;

/// Draws the maps of one run in turn. An object stays where it was in the last, as far as it can.
pub struct Drawer {
    words: Language,
    room: Option<u32>,
    view: Option<View>,
    has_captions: bool,
    /// What the last figure hands on, which serves only another of its view and width.
    habits: Option<(View, i32, page::Habits)>,
    /// Most steps of a run change no more than a value.
    routed: (routes::Terrain, routes::Routes),
    is_stepping: bool,
    work: usize,
}

impl Drawer {
    pub fn new(language: Language) -> Drawer {
        Drawer {
            words: language,
            room: None,
            view: None,
            has_captions: true,
            habits: None,
            routed: Default::default(),
            is_stepping: false,
            work: 0,
        }
    }

    /// No figure will be wider than this, whatever its author allows.
    #[must_use]
    pub fn within(self, pixels: u32) -> Drawer {
        Drawer { room: Some(pixels.max(LEAST_WIDTH)), ..self }
    }

    /// Every figure will have this view, whichever its author chose.
    #[must_use]
    pub fn viewing(self, view: View) -> Drawer {
        Drawer { view: Some(view), ..self }
    }

    /// For a page that captions its figures itself.
    #[must_use]
    pub fn uncaptioned(self) -> Drawer {
        Drawer { has_captions: false, ..self }
    }

    /// For a great many maps, each much like the last: arrows keep their ways too.
    #[must_use]
    pub fn stepping(self) -> Drawer {
        Drawer { is_stepping: true, ..self }
    }

    /// The next figure starts afresh.
    pub fn forget_places(&mut self) {
        (self.habits, self.routed) = Default::default();
    }

    /// What drawing has cost so far, in visits to a point of the arrows' grid.
    pub fn work(&self) -> usize {
        self.work
    }

    /// Makes the columns as wide as any of these maps needs, so that they don't shift between them.
    #[must_use]
    pub fn rehearsed<'a>(mut self, maps: impl IntoIterator<Item = &'a Map>) -> Drawer {
        maps.into_iter().for_each(|map| drop(self.lay_out(map)));
        self.habits.iter_mut().for_each(|(.., habits)| habits.forget_the_heap());
        self
    }

    pub fn for_maps<'a>(language: Language, maps: impl IntoIterator<Item = &'a Map>) -> Drawer {
        Drawer::new(language).rehearsed(maps)
    }

    pub fn draw(&mut self, map: &Map) -> Figure {
        let (mut figure, terrain) = self.lay_out(map);
        self.work += SHAPE_WORK * figure.shapes.len();
        if terrain != self.routed.0 {
            let routes = routes::find(&terrain, self.is_stepping.then_some(&self.routed.1));
            self.work += routes.work;
            self.routed = (terrain, routes);
        }
        figure.shapes.extend(self.routed.1.arrows.iter().cloned().map(Shape::Arrow));
        figure
    }

    /// The areas with nothing in them, for a student to fill in.
    pub fn blank(&self, map: &Map) -> Figure {
        let width = self.room.unwrap_or(BLANK_WIDTH) as i32;
        blank::figure(map, self.view.unwrap_or(map.view), width, self.has_captions, self.words)
    }

    /// All but the arrows.
    fn lay_out(&mut self, map: &Map) -> (Figure, routes::Terrain) {
        let view = self.view.unwrap_or(map.view);
        let width = map.width.into_iter().chain(self.room).min().unwrap_or(USUAL_WIDTH) as i32;
        let mut scene = match view {
            View::Areas => areas::scene(map, self.words),
            View::Objects => objects::scene(map, self.words),
        };
        let title =
            if self.has_captions { scene.title.clone() } else { std::mem::take(&mut scene.title) };
        let habits = self.habits.take().filter(|it| (it.0, it.1) == (view, width));
        let habits = habits.map(|it| it.2).unwrap_or_default();
        let forest = forest::Forest::of(&scene, &habits.parents);
        let page = page::arrange(&scene, &forest, width, habits);
        self.habits = Some((view, width, page.habits));
        let (shapes, terrain) = page.canvas.finish(page.size);
        let Point { x: width, y: height } = page.size;
        (Figure { title, width, height, shapes }, terrain)
    }
}
