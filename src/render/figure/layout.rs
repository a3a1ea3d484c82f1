//! Gives every card its place: heights first, then the arrows' lanes, and from those the widths.

use std::ops::Range;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::cards::{Card, Line, Panel, Scene, SpacePanel};
use super::routes::{DOT_INSET, GUTTERS, OTHERS, Port, Routes, STACKS, Target};
use super::seats::{LEFT, RIGHT, Seat, Seating};
use super::{Anchor, Figure, Font, Look, Point, Rect, Shape, Text};
use crate::report::map::SpaceName;

const MARGIN: i32 = 12;
/// Between the edge of an area, a space or a card and what is in it.
const PADDING: i32 = 8;
const LINE_HEIGHT: i32 = 17;
const CARD_PADDING: i32 = 4;
const CARD_GAP: i32 = 5;
/// Above each row of objects, where arrows may pass.
const ROW_GAP: i32 = 22;
const SPACE_HEADING: i32 = 26;
const GAUGE_WIDTH: i32 = 56;
const GAUGE_HEIGHT: i32 = 8;
const NARROWEST_COLUMN: i32 = 120;
/// The room that a line keeps for an arrow's dot.
const DOT_ROOM: i32 = DOT_INSET + 2;

/// The most room that anything has needed so far.
#[derive(Default)]
pub struct Metrics {
    caption: i32,
    columns: [i32; 4],
    gutters: [i32; GUTTERS],
    rows: FxHashMap<SpaceName, Vec<i32>>,
}

/// A shape whose height is settled, waiting to learn where its column lies.
enum Placed<'a> {
    Panel { column: usize, rows: Range<i32> },
    Heap { rows: Range<i32> },
    Space { space: &'a SpacePanel, rows: Range<i32> },
    Card { card: &'a Card, column: usize, top: i32 },
    Lines { lines: &'a [Line], column: usize, top: i32 },
}

pub fn arrange(scene: &Scene, seating: &Seating, metrics: &mut Metrics) -> Figure {
    grow(&mut metrics.caption, LINE_HEIGHT * scene.caption.len() as i32);
    let top = MARGIN + metrics.caption + PADDING;
    let mut stacker =
        Stacker { metrics, placed: Vec::new(), ports: Vec::new(), targets: IndexMap::new() };
    let bottoms = [
        stacker.panels(&scene.threads, STACKS, top),
        stacker.heap(scene, seating, top),
        stacker.panels(&scene.others, OTHERS, top),
    ];
    let Stacker { placed, ports, targets, .. } = stacker;

    let routes = Routes::plan(ports, &targets);
    for (gutter, width) in metrics.gutters.iter_mut().enumerate() {
        grow(width, routes.width(gutter));
    }
    let mut painter = Painter::new(metrics);
    painter.lines(&scene.caption, MARGIN..MARGIN, MARGIN, None);
    placed.iter().for_each(|placed| painter.paint(placed, &scene.heap_name));
    let Painter { cards, gutters, mut shapes, right } = painter;
    shapes.extend(routes.arrows(&cards, &gutters).into_iter().map(Shape::Arrow));

    let caption = scene.caption.iter().map(line_width).max().unwrap_or_default();
    let height = bottoms.into_iter().fold(top, i32::max) + MARGIN;
    Figure {
        title: scene.title.clone(),
        width: right.max(MARGIN + caption) + MARGIN,
        height,
        shapes,
    }
}

fn grow(room: &mut i32, needed: i32) {
    *room = needed.max(*room);
}

fn line_width(line: &Line) -> i32 {
    let aside = line.aside.as_ref().map_or(0, |aside| PADDING + Font::Note.width(aside));
    line.font.width(&line.text) + aside
}

fn card_height(card: &Card) -> i32 {
    LINE_HEIGHT * card.lines.len() as i32 + 2 * card_padding(card)
}

fn card_padding(card: &Card) -> i32 {
    if card.look.is_some() { CARD_PADDING } else { 0 }
}

/// The middle of a line, counted from where the lines start.
fn middle(index: usize) -> i32 {
    LINE_HEIGHT * index as i32 + LINE_HEIGHT / 2
}

/// Settles heights, and finds out how wide the columns have to be.
struct Stacker<'a, 'm> {
    metrics: &'m mut Metrics,
    placed: Vec<Placed<'a>>,
    ports: Vec<Port>,
    targets: IndexMap<String, Target>,
}

impl<'a> Stacker<'a, '_> {
    /// Gives the bottom of the last.
    fn panels(&mut self, panels: &'a [Panel], column: usize, mut top: i32) -> i32 {
        for panel in panels {
            let backdrop = self.placed.len();
            self.placed.push(Placed::Lines { lines: &panel.heading, column, top: top + PADDING });
            panel.heading.iter().for_each(|line| self.widen(column, line_width(line)));
            let mut y = top + PADDING + LINE_HEIGHT * panel.heading.len() as i32;
            for card in &panel.cards {
                self.card(card, column, y + CARD_GAP);
                y += CARD_GAP + card_height(card);
            }
            self.placed.insert(backdrop, Placed::Panel { column, rows: top..y + PADDING });
            top = y + PADDING + MARGIN;
        }
        top - MARGIN
    }

    fn heap(&mut self, scene: &'a Scene, seating: &Seating, top: i32) -> i32 {
        if scene.spaces.is_empty() {
            return top;
        }
        self.widen(1 + LEFT, Font::Heading.width(&scene.heap_name));
        let backdrop = self.placed.len();
        let mut y = top + PADDING + LINE_HEIGHT + CARD_GAP;
        for (space, seats) in scene.spaces.iter().zip(seating) {
            y = self.space(space, seats, y) + PADDING;
        }
        self.placed.insert(backdrop, Placed::Heap { rows: top..y });
        y
    }

    fn space(&mut self, space: &'a SpacePanel, seats: &[Seat], top: i32) -> i32 {
        self.widen(1 + LEFT, Font::Name.width(&space.name));
        self.widen(1 + RIGHT, Font::Note.width(&space.usage) + PADDING + GAUGE_WIDTH);
        let heights = self.metrics.rows.entry(space.space).or_default();
        for (card, seat) in space.cards.iter().zip(seats) {
            heights.resize(heights.len().max(seat.row + 1), 0);
            grow(&mut heights[seat.row], card_height(card));
        }
        let mut bottom = top + SPACE_HEADING;
        let row_tops = heights.iter().map(|height| {
            bottom += ROW_GAP + height;
            bottom - height - CARD_GAP
        });
        let row_tops: Vec<i32> = row_tops.collect();
        bottom += if row_tops.is_empty() { 0 } else { CARD_GAP };

        self.placed.push(Placed::Space { space, rows: top..bottom });
        for (card, seat) in space.cards.iter().zip(seats) {
            self.card(card, 1 + seat.column, row_tops[seat.row]);
        }
        bottom
    }

    fn card(&mut self, card: &'a Card, column: usize, top: i32) {
        let widest = card.lines.iter().map(line_width).max().unwrap_or_default();
        let dots = if card.pointers().next().is_some() { DOT_ROOM } else { 0 };
        self.widen(column, widest + dots + 2 * PADDING);
        for (index, line) in card.lines.iter().enumerate() {
            let y = top + card_padding(card) + middle(index);
            self.ports.extend(line.pointer.clone().map(|pointer| Port { column, y, pointer }));
        }
        if card.is_object {
            self.targets
                .insert(card.key.clone(), Target { column, rows: top..top + card_height(card) });
        }
        self.placed.push(Placed::Card { card, column, top });
    }

    fn widen(&mut self, column: usize, width: i32) {
        grow(&mut self.metrics.columns[column], width.max(NARROWEST_COLUMN));
    }
}

/// Turns placed things into shapes.
struct Painter {
    /// The left and right edges of the cards in each column.
    cards: [Range<i32>; 4],
    gutters: [Range<i32>; GUTTERS],
    /// The right edge of the last column's panels.
    right: i32,
    shapes: Vec<Shape>,
}

impl Painter {
    fn new(metrics: &Metrics) -> Painter {
        // What lies between a column's cards and the gutters on its left and right.
        const FRAMES: [(i32, i32); 4] =
            [(PADDING, PADDING), (2 * PADDING, 0), (0, 2 * PADDING), (PADDING, PADDING)];
        let (mut cards, mut gutters): ([Range<i32>; 4], [Range<i32>; GUTTERS]) = Default::default();
        let mut x = MARGIN;
        for (column, &width) in metrics.columns.iter().enumerate().filter(|&(_, &width)| width > 0)
        {
            if x > MARGIN {
                gutters[column - 1] = x..x + metrics.gutters[column - 1];
                x = gutters[column - 1].end;
            }
            let (before, after) = FRAMES[column];
            cards[column] = x + before..x + before + width;
            x = cards[column].end + after;
        }
        if metrics.columns[OTHERS] == 0 {
            // Arrows from the heap's right column still need their gutter.
            gutters[OTHERS - 1] = x..x + metrics.gutters[OTHERS - 1];
            x = gutters[OTHERS - 1].end - MARGIN;
        }
        Painter { cards, gutters, right: x, shapes: Vec::new() }
    }

    fn paint(&mut self, placed: &Placed<'_>, heap_name: &str) {
        let heap = self.cards[1 + LEFT].start..self.cards[1 + RIGHT].end;
        match placed {
            Placed::Panel { column, rows } => {
                self.frame(self.cards[*column].clone(), PADDING, rows, Look::Area)
            }
            Placed::Heap { rows } => {
                self.frame(heap.clone(), 2 * PADDING, rows, Look::Area);
                let at = Point { x: heap.start - PADDING, y: rows.start + PADDING + middle(0) };
                self.text(at, Anchor::Start, Font::Heading, heap_name, None);
            }
            Placed::Space { space, rows } => {
                self.frame(heap.clone(), PADDING, rows, Look::Space);
                self.space_heading(space, heap, rows.start + SPACE_HEADING / 2);
            }
            Placed::Card { card, column, top } => self.card(card, *column, *top),
            Placed::Lines { lines, column, top } => {
                self.lines(lines, self.cards[*column].clone(), *top, None)
            }
        }
    }

    fn frame(&mut self, inside: Range<i32>, padding: i32, rows: &Range<i32>, look: Look) {
        let (width, height) = (inside.end - inside.start + 2 * padding, rows.end - rows.start);
        let rect = Rect { x: inside.start - padding, y: rows.start, width, height };
        self.shapes.push(Shape::Box { rect, look, object: None });
    }

    fn space_heading(&mut self, space: &SpacePanel, edges: Range<i32>, y: i32) {
        self.text(Point { x: edges.start, y }, Anchor::Start, Font::Name, &space.name, None);
        let x = edges.end - GAUGE_WIDTH;
        self.text(Point { x: x - PADDING, y }, Anchor::End, Font::Note, &space.usage, None);
        let rect = Rect { x, y: y - GAUGE_HEIGHT / 2, width: GAUGE_WIDTH, height: GAUGE_HEIGHT };
        self.shapes.push(Shape::Box { rect, look: Look::Gauge, object: None });
        let width = (space.level.min(1.0) * f64::from(GAUGE_WIDTH)).ceil() as i32;
        if width > 0 {
            self.shapes.push(Shape::Box {
                rect: Rect { width, ..rect },
                look: Look::Level,
                object: None,
            });
        }
    }

    fn card(&mut self, card: &Card, column: usize, top: i32) {
        let Range { start, end } = self.cards[column];
        let Some(look) = card.look else { return self.lines(&card.lines, start..end, top, None) };
        let object = card.is_object.then(|| card.key.clone());
        let rect = Rect { x: start, y: top, width: end - start, height: card_height(card) };
        self.shapes.push(Shape::Box { rect, look, object: object.clone() });
        let has_dots = column == OTHERS && card.pointers().any(|pointer| !pointer.is_incoming);
        let indent = PADDING + if has_dots { DOT_ROOM } else { 0 };
        self.lines(
            &card.lines,
            start + indent..end - PADDING,
            top + CARD_PADDING,
            object.as_deref(),
        );
    }

    fn lines(&mut self, lines: &[Line], edges: Range<i32>, top: i32, object: Option<&str>) {
        for (index, line) in lines.iter().enumerate() {
            let y = top + middle(index);
            self.text(Point { x: edges.start, y }, Anchor::Start, line.font, &line.text, object);
            if let Some(aside) = &line.aside {
                self.text(Point { x: edges.end, y }, Anchor::End, Font::Note, aside, object);
            }
        }
    }

    fn text(&mut self, at: Point, anchor: Anchor, font: Font, text: &str, object: Option<&str>) {
        if !text.is_empty() {
            let (text, object) = (text.to_owned(), object.map(str::to_owned));
            self.shapes.push(Shape::Text(Text { at, anchor, font, text, object }));
        }
    }
}
