//! The classic picture of a map: stacks on the left, the heap in the middle, the rest on the right.
//!
//! | Module | Job |
//! | --- | --- |
//! | `cards` | What each box says |
//! | `seats` | Which row and column of its space each object takes |
//! | `layout` | Where the boxes go |
//! | `routes` | How the arrows run between them |
//! | `shape`, `svg` | The result as geometry, and as SVG |

mod cards;
mod layout;
mod routes;
mod seats;
mod shape;
mod svg;
mod tikz;

pub use shape::{Anchor, Arrow, Figure, Font, Look, Point, Rect, Shape, Text};
pub use svg::DEFS;

use super::words::Language;
use crate::report::Map;

/// Draws the maps of one run. It remembers where objects stood, and never gives back room that it
/// has once needed, so that an object that hasn't moved stays where it was.
pub struct Drawer {
    words: Language,
    seats: seats::Seats,
    metrics: layout::Metrics,
}

impl Drawer {
    pub fn new(language: Language) -> Drawer {
        Drawer { words: language, seats: Default::default(), metrics: Default::default() }
    }

    /// A drawer that has made room for all these maps, so that nothing shifts between them.
    pub fn for_maps<'a>(language: Language, maps: impl IntoIterator<Item = &'a Map>) -> Drawer {
        let mut rehearsal = Drawer::new(language);
        for map in maps {
            rehearsal.draw(map);
        }
        Drawer { metrics: rehearsal.metrics, ..Drawer::new(language) }
    }

    pub fn draw(&mut self, map: &Map) -> Figure {
        let scene = cards::scene(map, self.words);
        let seating = self.seats.assign(&scene);
        layout::arrange(&scene, &seating, &mut self.metrics)
    }

    /// The map's areas with nothing in them, for a student to fill in.
    pub fn blank(&self, map: &Map) -> Figure {
        let scene = cards::scene(map, self.words).emptied();
        let seating = seats::Seats::default().assign(&scene);
        layout::arrange(&scene, &seating, &mut Default::default())
    }
}
