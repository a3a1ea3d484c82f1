//! Lays out each tree of the forest by itself, as a block no wider than the room that it is given.
//!
//! Each block is first laid out with all the room in the world. Only the parts that turn out too
//! wide are laid out again, so no object is placed more than twice.

use super::Point;
use super::face::{self, Face, Side, WIDEST_TEXT};
use super::forest::{Forest, Node, Stance};
use super::routes::Approach;
use super::scene::{Kind, Row};
use super::shape::{GRID, LINE, grid_down, grid_near, grid_up, point};

const UNBOUNDED: i32 = 1 << 24;
/// The length of an arrow between neighbours.
const REACH: i32 = 3 * GRID;
/// Between boxes that one arrow may have to pass between.
pub const LANE: i32 = 2 * GRID;
/// Between the levels of a tree, unless it is so deep that it would outgrow a slide.
const LEVEL: i32 = 4 * GRID;
const TALLEST_TREE: i32 = 630;
/// An array would rather move than be squeezed to less than this.
const NARROWEST_ARRAY: i32 = 200;

#[derive(Clone, Copy, Default)]
pub struct Block {
    pub width: i32,
    pub height: i32,
    /// Where the card that the others hang from is.
    pub root: Point,
}

impl Block {
    fn cover(&mut self, other: Block, at: Point) {
        self.width = self.width.max(at.x + other.width);
        self.height = self.height.max(at.y + other.height);
    }
}

#[derive(Default)]
pub struct Placed {
    pub face: Face,
    /// From its parent's card to its own.
    pub offset: Point,
    pub approach: Approach,
    /// Its block with unbounded room, without and with the chain that it starts.
    segment: Option<Block>,
    whole: i32,
    /// The width of the widest card that hangs from it, or its own.
    least: i32,
}

pub struct Blocks<'a> {
    pub forest: &'a Forest<'a>,
    pub placed: Vec<Placed>,
    /// How often a tree had to put a child lower than its sibling.
    pub cramps: u32,
    /// Between the levels of the tree in hand.
    level: i32,
}

impl<'a> Blocks<'a> {
    pub fn new(forest: &'a Forest<'a>) -> Blocks<'a> {
        let placed = forest.nodes.iter().map(|_| Placed::default()).collect();
        Blocks { forest, placed, cramps: 0, level: LEVEL }
    }

    pub fn arrange(&mut self, root: usize, room: i32) -> Block {
        let (levels, height) = self.depth(root);
        self.level = grid_down((TALLEST_TREE - height) / (levels - 1).max(1)).clamp(LANE, LEVEL);
        self.chain(root, UNBOUNDED);
        self.chain(root, room)
    }

    /// How many levels a tree has at and under a node, and about how tall their cards are in all.
    fn depth(&self, node: usize) -> (i32, i32) {
        let Node { card, stance, sides, children, .. } = &self.forest.nodes[node];
        let below = children.iter().map(|it| self.depth(it.1)).max().unwrap_or_default();
        match stance {
            Stance::Branch => {
                (below.0 + 1, below.1 + face::record(card, |row| sides[row], WIDEST_TEXT).height)
            }
            _ => below,
        }
    }

    /// The least room in which no card of a block that has been arranged is squeezed.
    pub fn least(&self, root: usize) -> i32 {
        self.placed[root].least
    }

    /// The child that carries on a line from left to right.
    fn next(&self, node: usize) -> Option<(usize, usize)> {
        let Node { stance, children, sides, .. } = &self.forest.nodes[node];
        match (stance, &children[..]) {
            (Stance::Link, _) => children.iter().copied().find(|it| sides[it.0] == Side::Right),
            (Stance::Plain, &[only]) => Some(only),
            _ => None,
        }
    }

    fn children(&self, node: usize, side: Side) -> Vec<(usize, usize)> {
        let (Node { children, sides, .. }, next) = (&self.forest.nodes[node], self.next(node));
        children.iter().copied().filter(|&it| sides[it.0] == side && Some(it) != next).collect()
    }

    /// The highest that a card can stand and still meet a straight arrow from this height.
    fn level_with(&self, dot: i32, child: usize) -> i32 {
        let slack = match self.forest.nodes[child].card.kind {
            Kind::Sequence | Kind::Dictionary => GRID,
            _ => self.placed[child].face.height - GRID,
        };
        dot - slack
    }

    /// A node and those that follow it, in lines that break where the room ends.
    fn chain(&mut self, head: usize, room: i32) -> Block {
        let rest = std::iter::successors(self.next(head), |&(_, node)| self.next(node));
        let rest: Vec<(usize, usize)> = rest.collect();
        let mut block = Block::default();
        let (mut at, mut last) = (Point::default(), None::<(usize, Point)>);
        for (place, (row, node)) in [(0, head)].into_iter().chain(rest.iter().copied()).enumerate()
        {
            // The arrow to the next line needs a lane to turn in.
            let turn = if place < rest.len() { LANE } else { 0 };
            let segment = self.segment(node, room - turn);
            if let Some((before, its_card)) = last {
                let is_doubly_linked = self.forest.nodes[node].sides.contains(&Side::Left);
                if at.x + segment.width + turn > room {
                    let indent = if is_doubly_linked { GRID } else { 0 };
                    at = point(
                        indent.min(room - turn - segment.width),
                        block.height + REACH + indent,
                    );
                    block.width += LANE.min(room - block.width);
                } else {
                    let dot = self.placed[before].face.dot(row).map_or(0, |it| it.y);
                    at.y = at.y.max(self.level_with(its_card.y + dot, node));
                }
                self.placed[node].offset = at + segment.root - its_card;
            } else {
                block.root = segment.root;
            }
            block.cover(segment, at);
            last = Some((node, at + segment.root));
            at.x += segment.width + REACH;
        }
        if room == UNBOUNDED {
            let least = rest.iter().map(|&(_, node)| self.placed[node].least).max();
            let placed = &mut self.placed[head];
            placed.whole = block.width;
            placed.least = least.map_or(placed.least, |it| it.max(placed.least) + LANE);
        }
        block
    }

    /// A node and what hangs from it, but for the next in its chain.
    fn segment(&mut self, node: usize, room: i32) -> Block {
        let is_first_time = match self.placed[node].segment {
            Some(block) if block.width <= room => return block,
            known => known.is_none(),
        };
        let room = if is_first_time { UNBOUNDED } else { room };
        let Node { card, stance, sides, children, .. } = &self.forest.nodes[node];
        let block = match stance {
            Stance::Row if self.fits_in_a_row(node, room) => {
                let head = self.wear(node, face::row(card, room));
                self.beneath(node, head, children, room)
            }
            Stance::Row | Stance::Column => self.column(node, room),
            _ => {
                let width = face::record_width(card, |row| sides[row], room.min(WIDEST_TEXT));
                let head = self.wear(node, face::record(card, |row| sides[row], width));
                let head = self.beside(node, head, room);
                self.beneath(node, head, &self.children(node, Side::Down), room)
            }
        };
        if is_first_time {
            let own = match stance {
                Stance::Row => NARROWEST_ARRAY.max(face::widest_cell(card)),
                _ => WIDEST_TEXT,
            };
            let least = children.iter().map(|it| self.placed[it.1].least).max().unwrap_or_default();
            let placed = &mut self.placed[node];
            (placed.segment, placed.least) = (Some(block), least.max(own.min(placed.face.width)));
        }
        block
    }

    /// Gives a node its face, and the block of that alone.
    fn wear(&mut self, node: usize, face: Face) -> Block {
        let leaves_below = face.ports.iter().any(|port| port.side == Side::Down);
        let height = face.height + if leaves_below { GRID } else { 0 };
        let block = Block { width: face.width, height, root: Point::default() };
        self.placed[node].face = face;
        for &(_, child) in &self.forest.nodes[node].children {
            self.placed[child].approach = Approach::Around;
        }
        block
    }

    fn fits_in_a_row(&self, node: usize, room: i32) -> bool {
        let Node { card, children, .. } = &self.forest.nodes[node];
        if card.targets().next().is_none() {
            return face::widest_cell(card) <= room;
        }
        let beneath: i32 = children.iter().map(|it| self.placed[it.1].whole + self.gap(it.1)).sum();
        face::row_width(card) <= room && (children.len() < 2 || beneath - GRID <= room)
    }

    /// What follows a block that has a sibling on its right.
    fn gap(&self, node: usize) -> i32 {
        if self.forest.nodes[node].card.targets().next().is_none() { GRID } else { LANE }
    }

    /// Children one above another on the right of their parent, or under it if there is no room.
    fn beside(&mut self, node: usize, mut block: Block, room: i32) -> Block {
        let children = self.children(node, Side::Right);
        let Some(least) = children.iter().map(|it| self.placed[it.1].least).max() else {
            return block;
        };
        let are_small = children.iter().all(|it| self.forest.nodes[it.1].card.kind == Kind::Atom);
        let lanes = if are_small { 0 } else { GRID * (children.len() as i32 - 2).clamp(0, 8) };
        let x = block.width + REACH + lanes;
        if x + least > room {
            return self.under(block, &children, room);
        }
        let (mut free, mut was_small) = (None, false);
        for (row, child) in children {
            let its = self.chain(child, if room == UNBOUNDED { room } else { room - x });
            let is_small = its.height == LINE;
            let gap = if is_small && was_small { 0 } else { GRID };
            let dot = self.placed[node].face.port(row).dot.y;
            let y = free.map_or(0, |it| it + gap).max(self.level_with(dot, child));
            self.placed[child].offset = point(x, y) + its.root;
            block.cover(its, point(x, y));
            (free, was_small) = (Some(y + its.height), is_small);
        }
        block
    }

    /// The arrows come round from the right, so the first has the farthest to go.
    fn under(&mut self, mut block: Block, children: &[(usize, usize)], room: i32) -> Block {
        let lanes = GRID * (children.len() as i32 + 1).min(8);
        for &(_, child) in children.iter().rev() {
            let its = self.chain(child, (room - lanes).max(self.placed[child].least).min(room));
            let at = point(0, block.height + LANE);
            self.placed[child].offset = at + its.root - block.root;
            block.cover(its, at);
        }
        Block { width: (block.width + lanes).min(room), ..block }
    }

    /// An upright array, with each cell as tall as what stands beside it.
    fn column(&mut self, node: usize, room: i32) -> Block {
        let Node { card, children, sides, .. } = &self.forest.nodes[node];
        let side = sides.first().copied().unwrap_or(Side::Right);
        // Its title is broken before its elements are moved from its side.
        let least =
            children.iter().map(|it| self.placed[it.1].least + REACH).max().unwrap_or_default();
        let whole = children.iter().map(|it| self.placed[it.1].whole + REACH).max();
        let narrowest = face::least_column(card).max(face::least_title(card));
        let left = [room - whole.unwrap_or_default(), room - least];
        let most = left.into_iter().find(|&it| it >= narrowest).unwrap_or(room);
        let plain = face::column(card, side, most, |_| 0);
        let x = plain.width + REACH;
        if children.iter().any(|it| x + self.placed[it.1].least > room) {
            let head = self.wear(node, plain);
            return self.under(head, children, room);
        }
        let rest = if room == UNBOUNDED { room } else { room - x };
        let mut blocks: Vec<Block> = children.iter().map(|it| self.chain(it.1, rest)).collect();
        let is_matrix = self.matrix(children, rest).map(|strips| blocks = strips).is_some();
        let reach = |row: usize| match children.binary_search_by_key(&row, |it| it.0) {
            Ok(place) if blocks[place].height > LINE || is_matrix => blocks[place].height + GRID,
            _ => 0,
        };
        let mut block = self.wear(node, face::column(card, side, most, reach));
        for (&(row, child), its) in children.iter().zip(blocks) {
            let at = point(x, self.placed[node].face.port(row).dot.y - GRID);
            self.placed[child].offset = at + its.root;
            block.cover(its, at);
        }
        block
    }

    /// Makes a grid of arrays of plain values, if that is what these are and it fits.
    fn matrix(&mut self, children: &[(usize, usize)], room: i32) -> Option<Vec<Block>> {
        let cards = || children.iter().map(|it| self.forest.nodes[it.1].card);
        let is_whole = |row: &Row| row.target().is_none() && row.last_index() == row.index;
        if !cards().all(|card| card.kind == Kind::Sequence && card.rows.iter().all(is_whole)) {
            return None;
        }
        let cell = face::common_cell(cards().flat_map(|card| &card.rows));
        let mut indices = cards().map(|card| card.rows.len()).max()?;
        let strips = cards().map(|card| face::strip(card, cell, std::mem::take(&mut indices)));
        let strips: Vec<Face> = strips.collect();
        if strips.iter().any(|strip| strip.width > room) {
            return None;
        }
        let worn = children.iter().zip(strips).map(|(&(_, child), strip)| {
            // Its face is no longer the one that it had with unbounded room.
            self.placed[child].segment = Some(Block { width: i32::MAX, ..Block::default() });
            self.wear(child, strip)
        });
        Some(worn.collect())
    }

    /// Children side by side under their parent. Those that don't fit go lower, by the right.
    fn beneath(
        &mut self,
        node: usize,
        head: Block,
        children: &[(usize, usize)],
        room: i32,
    ) -> Block {
        let Some(&last) = children.last() else { return head };
        let (mut body, mut at, mut places) = (Block::default(), Point::default(), Vec::new());
        for &(_, child) in children {
            let lane = if child == last.1 { 0 } else { GRID };
            let its_room = (room - lane).max(self.placed[child].least).min(room);
            self.cramps += u32::from(its_room > room - lane);
            let its = self.chain(child, if room == UNBOUNDED { room } else { its_room });
            if at.x > 0 && at.x + its.width + lane > room {
                self.cramps += u32::from(self.forest.nodes[node].stance == Stance::Branch);
                body.width = (body.width + GRID).min(room);
                let right = (body.width + self.placed[child].face.width / 2).min(room);
                at = point(
                    grid_near(right - its.width).clamp(0, room - its.width),
                    body.height + LANE,
                );
            }
            places.push(at + its.root);
            body.cover(its, at);
            at.x += its.width + self.gap(child);
        }
        // The parent stands over the last child of the first line, if others have to pass that by.
        let in_line = places.iter().take_while(|it| it.y == 0).count();
        let is_level = in_line == places.len();
        let (from, to) = if is_level || in_line == 1 {
            (0, places.len() - 1)
        } else {
            (in_line - 1, in_line - 1)
        };
        let (first, last) = (children[from], children[to]);
        let middle = |place: Point, child: usize| place.x + self.placed[child].face.width / 2;
        let ends = [middle(places[from], first.1), middle(places[to], last.1)];
        let (face, stance) = (&self.placed[node].face, self.forest.nodes[node].stance);
        let dots = [first, last].map(|(row, _)| face.port(row).dot.x);
        // An only child leans to its own side.
        let lean =
            |dot: i32| if stance == Stance::Branch { (dot - face.width / 2) * 3 / 2 } else { 0 };
        let aim = (dots[0] + dots[1]) / 2 + if children.len() == 1 { lean(dots[0]) } else { 0 };
        let x =
            grid_near((ends[0] + ends[1]) / 2 - aim).clamp(body.width - room, room - head.width);
        let slant = (0..2).map(|end| (ends[end] - x - dots[end]).abs()).max().unwrap_or_default();
        let drop = match stance {
            Stance::Branch if is_level => self.level,
            Stance::Branch => LEVEL,
            _ => grid_up(LANE + slant / 8).min(2 * REACH),
        };
        let is_clear = head.height <= face.height + GRID;
        let below =
            point(-x, (face.height + drop).max(head.height + if is_level { GRID } else { LANE }));
        for (&(_, child), place) in children.iter().zip(places) {
            self.placed[child].offset = below + place;
            self.placed[child].approach = match stance {
                _ if !is_clear || place.y > 0 => Approach::Around,
                Stance::Branch => Approach::ToTheMiddle,
                _ => Approach::Plumb,
            };
        }
        let mut block = Block { root: point(x.max(0), 0), ..Block::default() };
        block.cover(head, block.root);
        block.cover(body, block.root + below);
        block
    }
}
