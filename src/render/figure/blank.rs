//! The areas of a view with nothing in them, for a student to fill in.

use super::canvas::Canvas;
use super::shape::{GRID, LINE, grid_down, point, rect};
use super::{Figure, Look, View};
use crate::render::words::Language;
use crate::report::Map;

const HEIGHT: i32 = 400;
const METHOD_AREA_HEIGHT: i32 = 120;

/// Nothing in it depends on what the program has done.
pub fn figure(map: &Map, view: View, width: i32, has_caption: bool, words: Language) -> Figure {
    let width = grid_down(width);
    let title = super::scene::tidy(&words.moment(&map.moment));
    let mut canvas = Canvas::default();
    let caption =
        canvas.heading(point(GRID, 0), width - 2 * GRID, if has_caption { &title } else { "" }, "");
    let top = caption + GRID;
    let mut area = |name: String, outline: super::Rect, look| {
        canvas.backdrops.push((outline, look));
        canvas.heading(outline.corner() + point(GRID, 0), outline.width - 2 * GRID, &name, "");
    };
    let left = grid_down(width / 3).max(12 * GRID);
    let (stack, other) = match view {
        View::Areas => (words.vm_stack(), words.method_area()),
        View::Objects => (words.stack(), words.static_variables()),
    };
    let split = HEIGHT - METHOD_AREA_HEIGHT;
    area(stack, rect(GRID, top, left, split - GRID), Look::Space);
    area(other, rect(GRID, top + split, left, METHOD_AREA_HEIGHT), Look::Space);

    let heap = rect(left + 3 * GRID, top, width - left - 4 * GRID, HEIGHT);
    let spaces = if view == View::Areas { &map.heap[..] } else { &[] };
    let name = if heap.width < 20 * GRID { words.heap(&[]) } else { words.heap(spaces) };
    area(name, heap, if spaces.is_empty() { Look::Space } else { Look::Area });
    let pitch = grid_down((HEIGHT - LINE) / spaces.len().max(1) as i32);
    for (place, space) in (0..).zip(spaces) {
        let outline =
            rect(heap.x + GRID, top + LINE + place * pitch, heap.width - 2 * GRID, pitch - GRID);
        area(words.space(space.name), outline, Look::Space);
    }
    let height = top + HEIGHT + GRID;
    Figure { title, width, height, shapes: canvas.finish(point(width, height)).0 }
}
