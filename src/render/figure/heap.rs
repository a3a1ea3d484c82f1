//! The heap's box: its spaces one above another, each with its blocks.

use rustc_hash::FxHashMap;

use super::blocks::{Block, Blocks, LANE};
use super::canvas::Canvas;
use super::face::Side;
use super::forest::{Forest, Node, Stance};
use super::outlines::{Outline, Outlines};
use super::packing::{Origin, Packing, Piece, Turn, pack};
use super::routes::Approach;
use super::scene::{Scene, Space};
use super::shape::{GRID, LINE, grid_down, grid_up, point, rect, text_width};
use super::{Anchor, Font, Look, Point, Rect, Shape, regions};

const GAUGE_WIDTH: i32 = 50;
/// About that of a gauge with its figures.
const USAGE_WIDTH: i32 = 200;
/// In a space's heading, the room for its name.
const NAME_WIDTH: i32 = 80;
/// How much room may be left empty above a block so that its arrow is straight.
const LARGEST_NUDGE: i32 = 6 * GRID;
const MOST_LANES: i32 = 34;

/// Where each card stood, by its space and key. A root has the corner of its whole block.
pub type Places = FxHashMap<(String, String), Point>;

/// An arrow from outside the heap.
pub struct Incoming<'a> {
    pub target: &'a str,
    /// Blocks are listed in this order.
    pub turn: Turn,
    /// How far below the heap's top it starts, if it starts beside the heap.
    pub height: Option<i32>,
}

pub struct Request<'a> {
    pub incoming: &'a [Incoming<'a>],
    pub former: &'a Places,
    pub outlines: &'a Outlines,
    pub packing: Packing,
    /// The heap can be this tall at no cost, for the panels beside it are.
    pub free_height: i32,
    pub least_width: i32,
    pub most_width: i32,
}

#[derive(Default)]
pub struct Heap<'a> {
    pub canvas: Canvas<'a>,
    pub places: Places,
    pub width: i32,
    pub height: i32,
    /// How many cards were squeezed, and how often a tree lost its shape.
    pub cramps: u32,
    /// Of the blocks that were laid out afresh, and had all the room that they wanted.
    pub outlines: Vec<Outline>,
}

/// The arrows that end at an object, but for its parent's.
#[derive(Default, Clone, Copy)]
struct Arrivals {
    count: i32,
    turn: Option<Turn>,
    height: Option<i32>,
    /// The object in another space that the first of them comes from.
    holder: Option<usize>,
}

struct Filler<'a, 'r> {
    scene: &'a Scene,
    request: &'r Request<'r>,
    blocks: Blocks<'a>,
    arrivals: Vec<Arrivals>,
    /// For each node, the width of the block that it is in.
    widths: Vec<i32>,
    /// The width inside a space.
    room: i32,
    heap: Heap<'a>,
}

pub fn arrange<'a>(scene: &'a Scene, forest: &'a Forest<'a>, request: &Request) -> Heap<'a> {
    let has_spaces = !scene.spaces[0].name.is_empty();
    let inset = if has_spaces { 2 * GRID } else { GRID };
    let most = request.most_width - 2 * inset;
    let lanes = (GRID * forest.arrows_between_spaces()).min(grid_down(most / 5));
    let (blocks, arrivals) = (Blocks::new(forest), arrivals(forest, request.incoming));
    let mut filler = Filler {
        scene,
        request,
        blocks,
        arrivals,
        widths: vec![0; forest.nodes.len()],
        room: most - lanes,
        heap: Heap::default(),
    };
    let roots = (0..forest.nodes.len()).filter(|&it| forest.nodes[it].parent.is_none());
    let mut trees: Vec<_> = roots.map(|root| (root, filler.block(root))).collect();

    let headings = scene.spaces.iter().map(heading_width).chain([text_width(&scene.heap_name)]);
    let widths = trees.iter().map(|it| it.1.width).chain([request.least_width - 2 * inset - lanes]);
    let grid = scene.regions.as_ref().map(|_| regions::USUAL_WIDTH);
    let least =
        grid_up(headings.chain(widths).chain(grid).max().unwrap_or_default()).min(filler.room);
    let mut width = least;
    let mut y = filler.heap.canvas.heading(point(GRID, 0), least, &scene.heap_name, "");
    if let Some(grid) = &scene.regions {
        y += grid.draw(&mut filler.heap.canvas, point(inset, y), least) + GRID;
    }
    let mut rows = Vec::new();
    for (index, space) in scene.spaces.iter().enumerate() {
        let mut own: Vec<_> =
            trees.extract_if(.., |it| forest.nodes[it.0].space == index).collect();
        let fits_the_heading = |(root, block): &(usize, Block)| {
            let needed =
                NAME_WIDTH + block.width + GRID + heading_width(space) - text_width(&space.name);
            forest.nodes[*root].card.is_aside
                && block.height == LINE
                && needed <= least
                && lanes <= GRID
        };
        if let Some(place) = own.iter().position(fits_the_heading) {
            let face = std::mem::take(&mut filler.blocks.placed[own.remove(place).0].face);
            filler.heap.canvas.inscribe(face, point(inset + NAME_WIDTH, y));
        }
        let heading = Canvas::default().heading(Point::default(), least, &space.name, &space.usage);
        let top = y + heading + GRID;
        let later = (scene.spaces.len() - index) as i32 * (LINE + GRID);
        let size = filler.fill(space, &own, point(inset, top), later);
        width = width.max(size.x);
        let bottom = if own.is_empty() { y + heading } else { top + size.y + inset - GRID };
        rows.push(y..bottom);
        y = bottom + GRID;
    }

    let Filler { mut heap, blocks, .. } = filler;
    (heap.width, heap.height) = (width + lanes + 2 * inset, y);
    heap.cramps += blocks.cramps;
    heap.canvas.backdrops.push((rect(0, 0, heap.width, y), Look::Area));
    for (space, rows) in scene.spaces.iter().zip(rows).filter(|_| has_spaces) {
        let outline = rect(GRID, rows.start, heap.width - 2 * GRID, rows.end - rows.start);
        heap.canvas.backdrops.push((outline, Look::Space));
        let room = if heading_width(space) <= least { width } else { least };
        write_heading(&mut heap.canvas, space, point(inset, rows.start), room);
    }
    heap
}

fn heading_width(space: &Space) -> i32 {
    let gauge = if space.usage.is_empty() { 0 } else { GRID + GAUGE_WIDTH };
    text_width(&space.name) + GRID + text_width(&space.usage) + gauge
}

fn write_heading(canvas: &mut Canvas, space: &Space, at: Point, width: i32) {
    if heading_width(space) > width {
        canvas.heading(at, width, &space.name, &space.usage);
        return;
    }
    let gauge = rect(at.x + width - GAUGE_WIDTH, at.y + 6, GAUGE_WIDTH, LINE - 12);
    canvas.write(at + point(0, GRID), Anchor::Start, Font::Bold, &space.name);
    canvas.write(point(gauge.x - 6, at.y + GRID), Anchor::End, Font::Note, &space.usage);
    canvas.solid(Shape::plain_box(gauge, Look::Gauge));
    let level = (space.level.min(1.0) * f64::from(GAUGE_WIDTH - 2)).ceil() as i32;
    if level > 0 {
        canvas
            .shapes
            .push(Shape::plain_box(Rect { width: level, ..gauge.grown(-1, -1) }, Look::Level));
    }
}

fn arrivals(forest: &Forest, incoming: &[Incoming]) -> Vec<Arrivals> {
    let mut arrivals = vec![Arrivals::default(); forest.nodes.len()];
    let mut arrive = |node: usize, turn: Option<Turn>, height: Option<i32>, holder| {
        let known = &mut arrivals[node];
        known.count += 1;
        if known.count == 1 || turn.is_some_and(|turn| known.turn.is_none_or(|first| turn < first))
        {
            (known.turn, known.height, known.holder) = (turn, height, holder);
        }
    };
    for arrow in incoming {
        forest
            .by_key
            .get(arrow.target)
            .inspect(|&&node| arrive(node, Some(arrow.turn), arrow.height, None));
    }
    let mut turn = 0;
    for (index, node) in forest.nodes.iter().enumerate() {
        // From an upright array, the first arrow takes the outermost lane and so goes farthest.
        for &(row, target) in
            node.edges.iter().rev().filter(|it| !forest.is_structural(index, it.0, it.1))
        {
            turn += 1;
            let is_listed = node.stance == Stance::Column && node.sides[row] == Side::Right;
            let holder = (forest.nodes[target].space != node.space).then_some(index);
            arrive(target, is_listed.then_some((Origin::Array, turn)), None, holder);
        }
    }
    arrivals
}

impl Filler<'_, '_> {
    fn block(&mut self, root: usize) -> Block {
        let (cramps, mut block) = (self.blocks.cramps, self.blocks.arrange(root, self.room));
        if !self.blocks.forest.nodes[root].card.class.is_empty() {
            let own = Outline::of(&self.blocks, root, block);
            match self.request.outlines.apply(&own, &mut self.blocks, self.room) {
                Some(known) => block = known,
                None => self.heap.outlines.extend((self.blocks.cramps == cramps).then_some(own)),
            }
        }
        self.blocks.forest.members(root).into_iter().for_each(|it| self.widths[it] = block.width);
        block
    }

    /// Lays out one space's trees from a corner, and gives the room that they take. The spaces
    /// under it need at least the height `later`.
    fn fill(
        &mut self,
        space: &Space,
        trees: &[(usize, Block)],
        corner: Point,
        later: i32,
    ) -> Point {
        let (forest, nodes) = (self.blocks.forest, &self.blocks.forest.nodes);
        let members: Vec<Vec<usize>> = trees.iter().map(|it| forest.members(it.0)).collect();
        let piece_of = |node: usize| members.iter().position(|it| it.contains(&node));
        let mut pieces = Vec::new();
        for (&(root, block), members) in trees.iter().zip(&members) {
            let is_object = !nodes[root].card.class.is_empty();
            self.heap.cramps += u32::from(is_object && self.blocks.least(root) > self.room);
            let mut piece = self.piece(space, members, block, corner.y, later);
            if nodes[root].points_back() {
                piece.beside = nodes[root].edges.iter().filter_map(|it| piece_of(it.1)).collect();
            }
            pieces.push(piece);
        }
        let packing = match self.request.packing {
            _ if space.keeps_order => Packing::InOrder,
            Packing::Dense(limit) => Packing::Dense(limit - corner.y - later),
            other => other,
        };

        let mut size = Point::default();
        let mut corners = FxHashMap::default();
        for (index, at) in pack(&pieces, self.room, packing).into_iter().enumerate() {
            size = point(
                size.x.max(at.x + pieces[index].width),
                size.y.max(at.y + pieces[index].height),
            );
            for &member in &members[index] {
                let (node, placed) = (&nodes[member], &mut self.blocks.placed);
                let own = node
                    .parent
                    .map_or(at + trees[index].1.root, |it| corners[&it] + placed[member].offset);
                corners.insert(member, own);
                if !space.keeps_order {
                    let key = (space.name.clone(), node.card.key.clone());
                    self.heap.places.insert(key, if node.parent.is_none() { at } else { own });
                }
                let face = std::mem::take(&mut placed[member].face);
                let approach = |row: usize| {
                    let edge =
                        node.edges.binary_search_by_key(&row, |it| it.0).map(|it| node.edges[it].1);
                    match edge.ok().filter(|&target| forest.is_structural(member, row, target)) {
                        Some(target) if node.parent == Some(target) => Approach::Around,
                        Some(child) => placed[child].approach,
                        None => Approach::Loose,
                    }
                };
                self.heap.canvas.card(node.card, face, corner + own, approach);
            }
        }
        size
    }

    /// `top` is where the space's cards start.
    fn piece(&self, space: &Space, members: &[usize], block: Block, top: i32, later: i32) -> Piece {
        let forest = self.blocks.forest;
        let (root, card) = (self.arrivals[members[0]], forest.nodes[members[0]].card);
        let inner = || members[1..].iter().map(|&it| self.arrivals[it]);
        let leaving = members.iter().filter(|&&member| {
            forest.nodes[member].edges.iter().any(|it| !forest.is_structural(member, it.0, it.1))
        });
        // Arrows that aren't its own need a lane or two to pass it by.
        let leaving = leaving.count() as i32;
        let passing = inner().map(|it| it.count).sum::<i32>() + leaving;
        let former = |&member: &usize| {
            self.request.former.get(&(space.name.clone(), forest.nodes[member].card.key.clone()))
        };
        let is_object = !card.class.is_empty();
        let level = root.height.map(|height| height - top - GRID);
        let is_worth_it = |&level: &i32| {
            let is_small = level <= LARGEST_NUDGE || self.scene.spaces.len() == 1;
            let is_free = top + level + block.height + later <= self.request.free_height;
            is_free || is_small && self.request.packing == Packing::Listed
        };
        let lanes_of = |array: usize| GRID * (forest.strays(array) + 3).min(MOST_LANES);
        // An element in another space stands beyond the lanes that lead there, in the array's order.
        let indent = root.holder.map(|it| self.widths[it] + lanes_of(it));
        let indent = match root.turn {
            Some(_) => indent.filter(|it| it + block.width <= self.room),
            // Any other small thing stands where an arrow from the right of its holder's block comes by.
            None => root
                .holder
                .filter(|_| members.len() == 1)
                .map(|it| (self.widths[it] - block.width).max(0)),
        };
        let turn =
            root.turn.map(|(origin, turn)| (origin, if indent.is_some() { -turn } else { turn }));
        // Nothing may stand in those lanes, and the spaces' gauges keep to their right.
        let holds_elsewhere = |&&it: &&usize| {
            let Node { stance, edges, space, .. } = &forest.nodes[it];
            *stance == Stance::Column && edges.iter().any(|it| forest.nodes[it.1].space != *space)
        };
        let lanes = members.iter().filter(holds_elsewhere).map(|&it| lanes_of(it) - LANE).max();
        let least =
            indent.filter(|_| turn.is_some()).map_or(0, |it| USAGE_WIDTH.min(self.room - it));
        Piece {
            width: (block.width + lanes.unwrap_or(GRID * leaving.min(1))).max(least).min(self.room),
            height: block.height + GRID * passing.min(2),
            former: members
                .iter()
                .filter_map(former)
                .copied()
                .min_by_key(|it| (it.y, it.x))
                .filter(|_| is_object),
            indent: indent.unwrap_or_default(),
            lanes: root.holder.filter(|_| least > 0).map_or(0, |it| lanes_of(it) - LANE),
            turn: turn.or_else(|| inner().filter_map(|it| it.turn).min()),
            level: level.filter(is_worth_it),
            beside: Vec::new(),
            is_object,
            has_arrows: root.count > 0 || card.targets().next().is_some(),
        }
    }
}
