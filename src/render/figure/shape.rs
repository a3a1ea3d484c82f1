//! A figure as plain geometry, in pixels from the top left.

use std::ops::{Add, Sub};

use unicode_width::UnicodeWidthChar;

/// Boxes have their edges on a grid of this pitch, and arrows run along its lines.
pub const GRID: i32 = 10;
/// The height of a line of text.
pub const LINE: i32 = 2 * GRID;

/// The next multiple of [`GRID`].
pub fn grid_up(length: i32) -> i32 {
    grid_down(length + GRID - 1)
}

pub fn grid_down(length: i32) -> i32 {
    length.div_euclid(GRID) * GRID
}

pub fn grid_near(length: i32) -> i32 {
    grid_down(length + GRID / 2)
}

#[derive(Debug, Clone)]
pub struct Figure {
    pub title: String,
    pub width: i32,
    pub height: i32,
    /// From the back to the front.
    pub shapes: Vec<Shape>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Shape {
    /// `object` names the heap object, or the crowd of them, that the box stands for.
    Box {
        rect: Rect,
        look: Look,
        object: Option<String>,
    },
    /// Where a variable, a field or the element at `index` has its value.
    Cell {
        rect: Rect,
        index: Option<u32>,
    },
    Text(Text),
    Arrow(Arrow),
}

impl Shape {
    pub(super) fn plain_box(rect: Rect, look: Look) -> Shape {
        Shape::Box { rect, look, object: None }
    }

    pub(super) fn text(at: Point, anchor: Anchor, font: Font, text: impl Into<String>) -> Shape {
        Shape::Text(Text { at, anchor, font, text: text.into() })
    }

    pub(super) fn moved(mut self, by: Point) -> Shape {
        match &mut self {
            Shape::Box { rect, .. } | Shape::Cell { rect, .. } => *rect = *rect + by,
            Shape::Text(text) => text.at = text.at + by,
            Shape::Arrow(arrow) => arrow.points.iter_mut().for_each(|it| *it = *it + by),
        }
        self
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

pub(super) const fn point(x: i32, y: i32) -> Point {
    Point { x, y }
}

impl Add for Point {
    type Output = Point;

    fn add(self, other: Point) -> Point {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Point;

    fn sub(self, other: Point) -> Point {
        point(self.x - other.x, self.y - other.y)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

pub(super) const fn rect(x: i32, y: i32, width: i32, height: i32) -> Rect {
    Rect { x, y, width, height }
}

impl Rect {
    pub fn right(self) -> i32 {
        self.x + self.width
    }

    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub fn corner(self) -> Point {
        point(self.x, self.y)
    }

    pub fn centre(self) -> Point {
        point(self.x + self.width / 2, self.y + self.height / 2)
    }

    /// With this much more at each side, and this much above and below.
    pub fn grown(self, sides: i32, ends: i32) -> Rect {
        rect(self.x - sides, self.y - ends, self.width + 2 * sides, self.height + 2 * ends)
    }

    /// Boxes that only touch don't overlap.
    pub fn overlaps(self, other: Rect) -> bool {
        self.x < other.right()
            && other.x < self.right()
            && self.y < other.bottom()
            && other.y < self.bottom()
    }
}

impl Add<Point> for Rect {
    type Output = Rect;

    fn add(self, by: Point) -> Rect {
        Rect { x: self.x + by.x, y: self.y + by.y, ..self }
    }
}

/// What a box is. The looks differ in more than colour, so that they survive greyscale.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Look {
    /// A thread, the heap, or another runtime data area.
    Area,
    /// One of the heap's spaces.
    Space,
    /// A frame, a class, or anything else outside the heap.
    Frame,
    /// An object.
    Card,
    /// An object that only soft, weak or phantom references reach.
    Fading,
    Garbage,
    /// What stands for many things, or for the JVM's own.
    Summary,
    GarbageSummary,
    /// A capacity, and the part of it in use.
    Gauge,
    Level,
    /// G1's regions.
    EdenRegion,
    SurvivorRegion,
    OldRegion,
    HumongousRegion,
    /// The part of a region or a buffer that is in use.
    Bar,
    /// A region that is chosen for a mixed pause.
    Candidate,
}

impl Look {
    /// Whether arrows keep out of it. They do cross the edges of areas and spaces.
    pub fn is_solid(self) -> bool {
        !matches!(self, Look::Area | Look::Space)
    }

    pub(super) fn is_garbage(self) -> bool {
        matches!(self, Look::Garbage | Look::GarbageSummary)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Text {
    /// Where the line is anchored, at half its height.
    pub at: Point,
    pub anchor: Anchor,
    pub font: Font,
    pub text: String,
}

impl Text {
    /// The room that the layout has kept for it.
    pub fn bounds(&self) -> Rect {
        let width = text_width(&self.text);
        let before = match self.anchor {
            Anchor::Start => 0,
            Anchor::Middle => width / 2,
            Anchor::End => width,
        };
        rect(self.at.x - before, self.at.y - FONT_SIZE / 2, width, FONT_SIZE)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// All text has this size, and is monospaced, so that its width is known without a font at hand.
pub const FONT_SIZE: i32 = 12;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Font {
    Bold,
    Plain,
    /// Paler than the rest.
    Note,
}

/// In hundredths of an em. Common monospaced fonts advance by 0.6, and Chinese ones by 1.
fn advance(character: char) -> i32 {
    match character {
        ' '..='~' | '\u{a0}' => 61,
        '\u{3000}'..='\u{9fff}' | '\u{ff01}'..='\u{ff60}' => 100,
        // Symbols that some fonts set double count so.
        _ => 61 * character.width_cjk().unwrap_or_default() as i32,
    }
}

pub fn text_width(text: &str) -> i32 {
    (text.chars().map(advance).sum::<i32>() * FONT_SIZE + 99) / 100
}

/// At least one line. It breaks at a space where it can, then inside a name, then anywhere.
pub fn wrapped(text: &str, width: i32) -> Vec<&str> {
    let (mut rest, mut lines) = (text, Vec::new());
    loop {
        let mut used = 0;
        let overflow = rest.char_indices().find(|&(at, character)| {
            used += advance(character) * FONT_SIZE;
            at > 0 && used > width.saturating_mul(100)
        });
        let end = overflow.map_or(rest.len(), |(at, character)| {
            let fitting = &rest[..at + character.len_utf8()];
            let after_comma = rest[..at].rfind('，').map(|it| it + '，'.len_utf8());
            let clause = fitting.rfind(", ").map(|it| it + 1).filter(|&it| it > at / 3);
            let clause = clause.max(after_comma.filter(|&it| it > at / 3));
            let breaks =
                [clause, fitting.rfind(' ').max(after_comma), fitting.rfind(['.', '$', '#', '（'])];
            breaks.into_iter().flatten().find(|&it| it > at / 4).unwrap_or(at)
        });
        lines.push(&rest[..end]);
        rest = rest[end..].trim_start_matches(' ');
        if rest.is_empty() {
            return lines;
        }
    }
}

/// A reference: a dot at its first point, and a head at its last.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Arrow {
    pub points: Vec<Point>,
    /// It doesn't keep its target alive.
    pub dashed: bool,
}
