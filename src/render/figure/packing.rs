//! Finds the blocks of one space their places, where they last stood if they can.

use super::blocks::LANE;
use super::shape::{GRID, LINE, point, rect};
use super::{Point, Rect};

/// Between blocks, one above the other. A block can grow by a line before it moves the next.
const GAP: i32 = 3 * GRID;
/// What nothing points at fills the gaps in at least this width.
const LOOSE_WIDTH: i32 = 420;
const WASTED_HEIGHT: i32 = 120;

/// How many blocks that variables name may leave their column to make a figure fit.
const MOST_MOVED: u32 = 3;

/// Where an arrow comes from, and its place among those that come from there.
pub type Turn = (Origin, i32);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    Left,
    Right,
    /// An upright array in the heap.
    Array,
}

pub struct Piece {
    pub width: i32,
    pub height: i32,
    /// Where it was in the last figure.
    pub former: Option<Point>,
    /// The first arrow that comes to it from a list of them.
    pub turn: Option<Turn>,
    /// The room that those arrows need on its left.
    pub indent: i32,
    /// How much of that the arrows run down, so that nothing else may stand there.
    pub lanes: i32,
    /// The height at which that arrow would run straight, if it is worth leaving room for.
    pub level: Option<i32>,
    /// The pieces that it points back at, and would like to stand on the right of.
    pub beside: Vec<usize>,
    pub is_object: bool,
    /// Whether arrows start or end in it, and so need room around it.
    pub has_arrows: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Packing {
    /// What variables name is lined up beside them, from the top down.
    Listed,
    /// The same, with no room spent on making arrows straight.
    Tight,
    /// A block that would end below this takes the highest gap instead.
    Dense(i32),
    /// One above another, in the order given.
    InOrder,
}

struct Shelf<'a> {
    room: i32,
    taken: Vec<(Rect, &'a Piece)>,
}

/// The top left corner of each piece.
pub fn pack(pieces: &[Piece], room: i32, packing: Packing) -> Vec<Point> {
    let fresh = places(pieces, room, packing, false);
    if pieces.iter().all(|piece| piece.former.is_none()) {
        return fresh;
    }
    let bottom =
        |places: &[Point]| places.iter().zip(pieces).map(|(at, it)| at.y + it.height).max();
    let kept = places(pieces, room, packing, true);
    // Once most of the room is holes where objects used to be, the rest close up.
    if bottom(&kept) > bottom(&fresh).map(|it| it * 3 / 2 + WASTED_HEIGHT) { fresh } else { kept }
}

fn places(pieces: &[Piece], room: i32, packing: Packing, remembers: bool) -> Vec<Point> {
    let former = |piece: &Piece| piece.former.filter(|_| remembers);
    let mut order: Vec<usize> = (0..pieces.len()).collect();
    if packing != Packing::InOrder {
        order.sort_by_key(|&index| match (former(&pieces[index]), &pieces[index]) {
            (Some(former), _) => (0, None, former.y, former.x),
            (_, Piece { turn: Some((origin, turn)), .. }) => (1, Some(*origin), *turn, 0),
            (_, piece) => (2, None, i32::from(!piece.has_arrows), i32::from(!piece.is_object)),
        });
    }
    let mut shelf = Shelf { room, taken: Vec::new() };
    let mut places: Vec<Option<Point>> = vec![None; pieces.len()];
    let mut moved = 0;
    for index in order {
        let piece = &pieces[index];
        let neighbours =
            piece.beside.iter().filter_map(|&it| Some(places[it]? + point(pieces[it].width, 0)));
        let beside = neighbours.reduce(|a, b| point(a.x.max(b.x), a.y.min(b.y)));
        let beside = beside.map(|it| it + point(GAP + GRID * piece.beside.len().min(8) as i32, 0));
        let at = match (packing, former(piece), beside.filter(|it| it.x + piece.width <= room)) {
            (Packing::InOrder, ..) => shelf.sink(piece, point(0, shelf.far().y), point(GAP, GRID)),
            (_, Some(at), _) | (_, _, Some(at)) => shelf.at_or_below(piece, at),
            _ if piece.turn.is_none() && piece.indent > 0 => {
                shelf.sink(piece, point(piece.indent.min(room - piece.width), 0), point(GAP, GAP))
            }
            (Packing::Dense(_), ..) if piece.turn.is_none() => shelf.highest(piece, room),
            _ if piece.turn.is_some() => match (packing, shelf.listed(piece)) {
                (Packing::Dense(limit), at)
                    if at.y + piece.height > limit && moved < MOST_MOVED =>
                {
                    moved += 1;
                    shelf.highest(piece, room)
                }
                (_, at) => at,
            },
            _ => shelf.highest(piece, shelf.far().x.max(LOOSE_WIDTH)),
        };
        places[index] = Some(at);
        shelf
            .taken
            .push((rect(at.x - piece.lanes, at.y, piece.lanes + piece.width, piece.height), piece));
    }
    places.into_iter().flatten().collect()
}

/// The room to leave between two pieces: at the side, and above or below.
fn gaps(a: &Piece, b: &Piece) -> Point {
    let are_elements = [a, b].iter().all(|it| matches!(it.turn, Some((Origin::Array, _))));
    match (a.has_arrows || b.has_arrows, a.height.max(b.height)) {
        (false, _) => point(GRID, GRID),
        (true, LINE) if a.has_arrows && b.has_arrows => point(GAP, 0),
        _ if are_elements && a.height.max(b.height) <= 2 * LINE => point(GAP, GRID),
        (true, _) if a.has_arrows && b.has_arrows => point(GAP, GAP),
        (true, _) => point(GAP, LANE),
    }
}

impl Shelf<'_> {
    fn far(&self) -> Point {
        let corners = self.taken.iter().map(|(it, _)| point(it.right(), it.bottom()));
        corners.fold(Point::default(), |far, it| point(far.x.max(it.x), far.y.max(it.y)))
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

    /// Under the blocks whose arrows come before its own. Those from the right have their own column.
    fn listed(&self, piece: &Piece) -> Point {
        let is_right = |piece: &Piece| matches!(piece.turn, Some((Origin::Right, _)));
        let (alike, across): (Vec<&(Rect, &Piece)>, Vec<_>) = self
            .taken
            .iter()
            .filter(|it| it.1.turn.is_some())
            .partition(|it| is_right(it.1) == is_right(piece));
        let beyond =
            across.iter().map(|it| it.0.right() + 2 * GAP).max().filter(|_| is_right(piece));
        let x = beyond.unwrap_or(piece.indent).min(self.room - piece.width);
        let earlier = alike.iter().filter(|it| it.1.turn <= piece.turn);
        let y = earlier.map(|it| it.0.bottom() + gaps(piece, it.1).y).max();
        self.sink(piece, point(x, y.max(piece.level).unwrap_or_default().max(0)), point(GAP, GAP))
    }

    fn highest(&self, piece: &Piece, width: i32) -> Point {
        // There is no gap above the last piece for another like it, so a heap of them isn't searched.
        let build = |it: &Piece| (it.width, it.height, it.has_arrows, it.turn, it.former);
        let top = self.taken.last().filter(|it| build(it.1) == build(piece)).map_or(0, |it| it.0.y);
        let near = self.taken.iter().filter(|it| it.0.bottom() + GAP > top);
        let near = Shelf { room: self.room, taken: near.copied().collect() };
        let mut edges: Vec<i32> =
            near.taken.iter().map(|&(other, it)| other.right() + gaps(piece, it).x).collect();
        edges.retain(|x| x + piece.width <= width.min(self.room));
        edges.sort_unstable();
        edges.dedup();
        let places =
            [0].into_iter().chain(edges).map(|x| near.sink(piece, point(x, top), point(GAP, GAP)));
        places.min_by_key(|place| place.y).unwrap_or_default()
    }
}
