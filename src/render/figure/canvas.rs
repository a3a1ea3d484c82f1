//! Collects what has found its place, and what the arrows will have to know of it.

use rustc_hash::FxHashMap;

use super::face::{Face, Port};
use super::routes::{Approach, Terrain, Wanted};
use super::scene::{Card, Content};
use super::shape::{GRID, LINE, point, rect, text_width, wrapped};
use super::{Anchor, Font, Look, Point, Rect, Shape};

/// Where an arrow starts, and the key of the card that it ends at.
pub struct Tail<'a> {
    pub port: Port,
    pub target: &'a str,
    approach: Approach,
    source: Rect,
    is_weak: bool,
}

#[derive(Default)]
pub struct Canvas<'a> {
    /// Areas and spaces, the outer first.
    pub backdrops: Vec<(Rect, Look)>,
    pub shapes: Vec<Shape>,
    pub solids: Vec<Rect>,
    /// Empty room that arrows keep out of all the same.
    pub fences: Vec<Rect>,
    pub cards: FxHashMap<&'a str, Rect>,
    pub tails: Vec<Tail<'a>>,
}

impl<'a> Canvas<'a> {
    pub fn write(&mut self, at: Point, anchor: Anchor, font: Font, text: &str) {
        if !text.is_empty() {
            self.solid(Shape::text(at, anchor, font, text));
        }
    }

    /// Adds a shape that arrows have to go round.
    pub fn solid(&mut self, shape: Shape) {
        match &shape {
            Shape::Box { rect, .. } | Shape::Cell { rect, .. } => self.solids.push(*rect),
            Shape::Text(text) => self.solids.push(text.bounds()),
            Shape::Arrow(_) => {}
        }
        self.shapes.push(shape);
    }

    /// Writes a name in bold and a note after it or under it. Gives the height that they take.
    pub fn heading(&mut self, at: Point, width: i32, name: &str, note: &str) -> i32 {
        let note_x = if name.is_empty() { 0 } else { text_width(name) + GRID };
        if note_x + text_width(note) <= width {
            self.write(at + point(0, GRID), Anchor::Start, Font::Bold, name);
            self.write(at + point(note_x, GRID), Anchor::Start, Font::Note, note);
            return if name.is_empty() && note.is_empty() { 0 } else { LINE };
        }
        let mut height = 0;
        for (font, text) in [(Font::Bold, name), (Font::Note, note)] {
            for line in wrapped(text, width).into_iter().filter(|line| !line.is_empty()) {
                self.write(at + point(0, height + GRID), Anchor::Start, font, line);
                height += LINE;
            }
        }
        height
    }

    /// `approach` tells how the arrow of each of the card's rows comes to its target.
    pub fn card(
        &mut self,
        card: &'a Card,
        face: Face,
        at: Point,
        approach: impl Fn(usize) -> Approach,
    ) {
        let outline = rect(at.x, at.y, face.width, face.height);
        if let Some(look) = card.look {
            // Boxes of one line may stand on consecutive lines without touching.
            let rect = outline.grown(0, -i32::from(face.is_one_line()));
            self.shapes.push(Shape::Box {
                rect,
                look,
                object: card.is_pickable.then(|| card.key.clone()),
            });
        }
        self.solids.push(outline);
        self.cards.insert(&card.key, outline);
        for shape in face.shapes {
            match &shape {
                Shape::Text(text) if text.at.y < 0 => self.solid(shape.moved(at)),
                _ => self.shapes.push(shape.moved(at)),
            }
        }
        for port in face.ports {
            let Content::Pointer { target, is_weak } = &card.rows[port.row].content else {
                continue;
            };
            self.tails.push(Tail {
                port: Port { dot: port.dot + at, ..port },
                target,
                approach: approach(port.row),
                source: outline,
                is_weak: *is_weak,
            });
        }
    }

    /// Writes a card's text as a note, without its box.
    pub fn inscribe(&mut self, face: Face, at: Point) {
        for shape in face.shapes {
            if let Shape::Text(text) = shape {
                self.write(text.at + at, text.anchor, Font::Note, &text.text);
            }
        }
    }

    pub fn paste(&mut self, other: Canvas<'a>, at: Point) {
        self.backdrops.extend(other.backdrops.into_iter().map(|(rect, look)| (rect + at, look)));
        self.shapes.extend(other.shapes.into_iter().map(|shape| shape.moved(at)));
        self.solids.extend(other.solids.into_iter().map(|rect| rect + at));
        self.fences.extend(other.fences.into_iter().map(|rect| rect + at));
        self.cards.extend(other.cards.into_iter().map(|(key, rect)| (key, rect + at)));
        self.tails.extend(other.tails.into_iter().map(|tail| Tail {
            port: Port { dot: tail.port.dot + at, ..tail.port },
            source: tail.source + at,
            ..tail
        }));
    }

    /// The far corner of all that is on it.
    pub fn extent(&self) -> Point {
        let rects = self.backdrops.iter().map(|it| &it.0).chain(&self.solids);
        rects.fold(Point::default(), |far, it| point(far.x.max(it.right()), far.y.max(it.bottom())))
    }

    /// All shapes but the arrows, and what those have to find their way through.
    pub fn finish(self, size: Point) -> (Vec<Shape>, Terrain) {
        let wanted = self.tails.iter().filter_map(|tail| {
            let &Tail { port: Port { dot, side, .. }, source, approach, is_weak: dashed, .. } =
                tail;
            Some(Wanted {
                dot,
                side,
                source,
                target: *self.cards.get(tail.target)?,
                approach,
                dashed,
            })
        });
        let terrain = Terrain {
            width: size.x,
            height: size.y,
            wanted: wanted.collect(),
            solids: [self.solids, self.fences].concat(),
            borders: self.backdrops.iter().map(|it| it.0).collect(),
        };
        let backdrops = self.backdrops.into_iter().map(|(rect, look)| Shape::plain_box(rect, look));
        (backdrops.chain(self.shapes).collect(), terrain)
    }
}
