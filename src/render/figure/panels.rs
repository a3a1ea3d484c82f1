//! The areas beside the heap, and columns of them.

use super::canvas::Canvas;
use super::face::{self, Side, WIDEST_TEXT};
use super::heap::Heap;
use super::page::SLIDE_HEIGHT;
use super::routes::Approach;
use super::scene::Panel;
use super::shape::{GRID, grid_down, grid_up, point, rect, text_width};
use super::{Look, Point};

/// Where there is room, a panel is widened this far so that its heading isn't broken.
const WIDEST_HEADING: i32 = 200;
pub const NARROWEST_GUTTER: i32 = 2 * GRID;

/// The width that a panel would like, up to `most`.
pub fn width(panel: &Panel, most: i32) -> i32 {
    let inner = (most - 2 * GRID).min(WIDEST_TEXT);
    let cards = panel.cards.iter().map(|card| face::record_width(card, |_| Side::Right, inner));
    let (name, note) = (text_width(&panel.name), text_width(&panel.note));
    let heading = match name + GRID + note {
        _ if most < WIDEST_TEXT || note == 0 => name,
        both if both <= WIDEST_HEADING => both,
        _ => name.max(note.min(WIDEST_HEADING)),
    };
    cards.fold(grid_up(heading).min(inner), i32::max) + 2 * GRID
}

/// Draws a panel, with its cards in as many columns as its width holds. Gives its bottom.
pub fn draw<'a>(
    canvas: &mut Canvas<'a>,
    panel: &'a Panel,
    at: Point,
    outer: i32,
    side: Side,
) -> i32 {
    let inner = outer - 2 * GRID;
    let columns = match panel.holds() {
        true => 1,
        false => {
            ((inner + GRID) / (width(panel, outer) - GRID)).min(panel.cards.len() as i32).max(1)
        }
    };
    let card_width = grid_down((inner + GRID) / columns) - GRID;

    let mut y = at.y + canvas.heading(at + point(GRID, 0), inner, &panel.name, &panel.note);
    for line in panel.cards.chunks(columns as usize) {
        let mut height = 0;
        for (column, card) in (0..).zip(line) {
            let (face, x) = (
                face::record(card, |_| side, card_width),
                at.x + GRID + column * (card_width + GRID),
            );
            height = height.max(face.height + if card.look.is_some() { GRID } else { 0 });
            canvas.card(card, face, point(x, y), |_| Approach::Loose);
        }
        y += height;
    }
    let outline = rect(at.x, at.y, outer, y - at.y);
    canvas.backdrops.push((outline, Look::Area));
    canvas.solids.extend((!panel.is_target()).then_some(outline.grown(-GRID, 0)));
    y
}

/// Panels side by side, on as many lines as it takes: a figure with no heap needs no more.
pub fn abreast(panels: &[Panel], room: i32) -> Canvas<'_> {
    let (mut canvas, mut at, mut bottom) = (Canvas::default(), Point::default(), 0);
    for panel in panels {
        // One that would outgrow a slide has its cards in several columns.
        let own = width(panel, room);
        let height = draw(&mut Canvas::default(), panel, Point::default(), own, Side::Right);
        let columns = if panel.is_stack {
            1
        } else {
            1 + 2 * height / SLIDE_HEIGHT * i32::from(height > SLIDE_HEIGHT)
        };
        let width = columns.min((room - GRID) / (own - GRID)) * (own - GRID) + GRID;
        if at.x + width > room {
            at = point(0, bottom + GRID);
        }
        bottom = bottom.max(draw(&mut canvas, panel, at, width, Side::Right));
        at.x += width + 2 * GRID;
    }
    canvas
}

/// Panels one above another.
#[derive(Default)]
pub struct Column<'a> {
    pub canvas: Canvas<'a>,
    pub width: i32,
    /// Where the next would start.
    pub top: i32,
}

impl<'a> Column<'a> {
    pub fn of(panels: &[&'a Panel], least: i32, most: i32, side: Side) -> Column<'a> {
        let widest = panels.iter().map(|panel| width(panel, most)).max();
        let width = widest.map_or(0, |it| it.max(least).min(most));
        let mut column = Column { width, ..Column::default() };
        panels.iter().for_each(|panel| column.push(panel, side));
        column
    }

    pub fn push(&mut self, panel: &'a Panel, side: Side) {
        self.top = draw(&mut self.canvas, panel, point(0, self.top), self.width, side) + GRID;
    }

    /// Where the next would start if this one were added.
    pub fn top_after(&self, panel: &Panel) -> i32 {
        draw(&mut Canvas::default(), panel, point(0, self.top), self.width, Side::Right) + GRID
    }

    /// The room that its arrows need to pass one another on their way to the heap beside it.
    pub fn gutter(&self, heap: &Heap) -> i32 {
        let mut changes = Vec::new();
        for tail in &self.canvas.tails {
            let Some(target) = heap.canvas.cards.get(tail.target) else { continue };
            let from = tail.port.dot.y;
            let to = from.clamp(target.y + GRID, target.bottom() - GRID);
            if from != to || target.x > 4 * GRID {
                changes.extend([(from.min(to), 1), (from.max(to) + 1, -1)]);
            }
        }
        changes.sort_unstable();
        let lanes = changes.iter().scan(0, |lanes, (_, change)| {
            *lanes += change;
            Some(*lanes)
        });
        (GRID * (lanes.max().unwrap_or_default() + 1)).max(NARROWEST_GUTTER)
    }

    /// What to keep for that out of `room`, before the heap is laid out.
    pub fn likely_gutter(&self, room: i32) -> i32 {
        let lanes = (GRID * (self.canvas.tails.len() as i32 + 1)).min(grid_down(room / 7));
        if self.width == 0 { 0 } else { lanes.max(NARROWEST_GUTTER) }
    }
}
