//! A figure as plain geometry, in pixels from the top left.

use unicode_width::UnicodeWidthStr;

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
    /// `object` names the heap object that the box stands for.
    Box {
        rect: Rect,
        look: Look,
        object: Option<String>,
    },
    Text(Text),
    Arrow(Arrow),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub fn right(self) -> i32 {
        self.x + self.width
    }

    pub fn bottom(self) -> i32 {
        self.y + self.height
    }
}

/// What a box is. The looks differ in more than colour, so that they survive greyscale.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Look {
    /// A thread, the heap, or another runtime data area.
    Area,
    /// One of the heap's spaces.
    Space,
    /// An object, a frame, a class or an entry.
    Card,
    /// An object that only soft, weak or phantom references reach.
    Fading,
    Garbage,
    /// What stands for many things, or for the JVM's own.
    Summary,
    /// A space's capacity, and the part of it in use.
    Gauge,
    Level,
}

impl Look {
    /// Whether arrows keep out of it. They do cross the edges of areas and spaces.
    pub fn is_solid(self) -> bool {
        !matches!(self, Look::Area | Look::Space)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Text {
    /// The anchored end of the line, at half its height.
    pub at: Point,
    pub anchor: Anchor,
    pub font: Font,
    pub text: String,
    pub object: Option<String>,
}

impl Text {
    /// The room that the layout has kept for it.
    pub fn bounds(&self) -> Rect {
        let (width, height) = (self.font.width(&self.text), self.font.size() + 2);
        let x = if self.anchor == Anchor::End { self.at.x - width } else { self.at.x };
        Rect { x, y: self.at.y - height / 2, width, height }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Anchor {
    Start,
    End,
}

/// All are monospaced, so that a line's width is known without a font at hand.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Font {
    Heading,
    Name,
    Plain,
    Note,
}

impl Font {
    pub fn size(self) -> i32 {
        match self {
            Font::Heading => 13,
            Font::Name | Font::Plain => 12,
            Font::Note => 11,
        }
    }

    pub fn is_bold(self) -> bool {
        matches!(self, Font::Heading | Font::Name)
    }

    /// Common monospaced fonts advance by at most 0.61 em. Symbols that some set double count so.
    pub fn width(self, text: &str) -> i32 {
        (text.width_cjk() as i32 * self.size() * 61 + 99) / 100
    }
}

/// A reference: a dot at its first point, and a head at its last.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Arrow {
    pub points: Vec<Point>,
    /// It doesn't keep its target alive.
    pub dashed: bool,
}
