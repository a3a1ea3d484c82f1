//! Finds the blocks of one space their places, where they last stood if they can.

use super::blocks::LANE;
use super::shape::{GRID, LINE, point, rect};
use super::{Point, Rect};

/// Between blocks, one above the other. A block can grow by a line before it moves the next.
const GAP: i32 = 3 * GRID;
/// What nothing points at fills the gaps in at least this width.
const LOOSE_WIDTH: i32 = 420;

pub struct Piece {
    pub width: i32,
    pub height: i32,
    /// Where it was in the last figure.
    pub former: Option<Point>,
    /// Where in the order of the arrows from outside its first one comes. `None` if it has none.
    pub turn: Option<i32>,
    /// The height at which that arrow would run straight, if it is worth leaving room for.
    pub level: Option<i32>,
    /// Whether arrows start or end in it, and so need room around it.
    pub has_arrows: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Packing {
    /// What variables name is lined up beside them, from the top down.
    Listed,
    /// Each block takes the highest gap.
    Dense,
    /// In the order given, like words on a page.
    InOrder,
}

struct Shelf<'a> {
    pieces: &'a [Piece],
    room: i32,
    taken: Vec<(Rect, &'a Piece)>,
}

/// The top left corner of each piece.
pub fn pack(pieces: &[Piece], room: i32, packing: Packing) -> Vec<Point> {
    let mut order: Vec<usize> = (0..pieces.len()).collect();
    if packing != Packing::InOrder {
        order.sort_by_key(|&index| match &pieces[index] {
            Piece { former: Some(former), .. } => (0, former.y, former.x),
            Piece { turn: Some(turn), .. } => (1, *turn, 0),
            piece => (2, i32::from(!piece.has_arrows), 0),
        });
    }
    let mut shelf = Shelf { pieces, room, taken: Vec::new() };
    let mut places = vec![Point::default(); pieces.len()];
    for index in order {
        let piece = &shelf.pieces[index];
        places[index] = match (packing, piece.former, piece.turn) {
            (Packing::InOrder, ..) => shelf.following(piece),
            (_, Some(former), _) => shelf.at_or_below(piece, former),
            (Packing::Listed, _, Some(_)) => shelf.listed(piece),
            (Packing::Listed, _, None) => shelf.highest(piece, shelf.right().max(LOOSE_WIDTH)),
            (Packing::Dense, ..) => shelf.highest(piece, room),
        };
        shelf.taken.push((rect(0, 0, piece.width, piece.height) + places[index], piece));
    }
    places
}

/// The room to leave between two pieces: at the side, and above or below.
fn gaps(a: &Piece, b: &Piece) -> Point {
    match (a.has_arrows || b.has_arrows, a.height.max(b.height)) {
        (false, _) => point(GRID, GRID),
        (true, LINE) if a.has_arrows && b.has_arrows => point(GAP, 0),
        (true, _) if a.has_arrows && b.has_arrows => point(GAP, GAP),
        (true, _) => point(GAP, LANE),
    }
}

impl Shelf<'_> {
    fn right(&self) -> i32 {
        self.taken.iter().map(|(it, _)| it.right()).max().unwrap_or_default()
    }

    /// The first place from `at` down where the piece keeps its distance, or at least `least` of it.
    fn sink(&self, piece: &Piece, mut at: Point, least: Point) -> Point {
        loop {
            let own = rect(at.x, at.y, piece.width, piece.height);
            let in_the_way = self.taken.iter().filter_map(|&(other, its_piece)| {
                let gap = gaps(piece, its_piece);
                let is_near = other.grown(gap.x.min(least.x), gap.y.min(least.y)).overlaps(own);
                is_near.then_some(other.bottom() + gap.y)
            });
            match in_the_way.max() {
                Some(y) => at.y = y,
                None => return at,
            }
        }
    }

    fn at_or_below(&self, piece: &Piece, former: Point) -> Point {
        self.sink(piece, point(former.x.min(self.room - piece.width), former.y), point(LANE, GRID))
    }

    fn listed(&self, piece: &Piece) -> Point {
        let earlier =
            self.taken.iter().filter(|(_, it)| it.turn.is_some() && it.turn <= piece.turn);
        let y = earlier.map(|&(other, it)| other.bottom() + gaps(piece, it).y).max();
        self.sink(piece, point(0, y.max(piece.level).unwrap_or_default().max(0)), point(GAP, GAP))
    }

    fn highest(&self, piece: &Piece, width: i32) -> Point {
        let mut edges: Vec<i32> =
            self.taken.iter().map(|&(other, it)| other.right() + gaps(piece, it).x).collect();
        edges.retain(|x| x + piece.width <= width.min(self.room));
        edges.sort_unstable();
        edges.dedup();
        let places =
            [0].into_iter().chain(edges).map(|x| self.sink(piece, point(x, 0), point(GAP, GAP)));
        places.min_by_key(|place| place.y).unwrap_or_default()
    }

    fn following(&self, piece: &Piece) -> Point {
        let Some(&(last, its_piece)) = self.taken.last() else { return Point::default() };
        let beside = point(last.right() + gaps(piece, its_piece).x, last.y);
        let bottom = self
            .taken
            .iter()
            .map(|&(it, other)| it.bottom() + gaps(piece, other).y.max(GRID))
            .max();
        match beside.x + piece.width <= self.room {
            true => beside,
            false => point(0, bottom.unwrap_or_default()),
        }
    }
}
