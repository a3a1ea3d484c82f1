//! The heap's box: its spaces one above another, each with its blocks.

use rustc_hash::FxHashMap;

use super::blocks::Blocks;
use super::canvas::Canvas;
use super::forest::Forest;
use super::packing::{Packing, Piece, pack};
use super::scene::{Scene, Space};
use super::shape::{GRID, LINE, grid_up, point, rect, text_width};
use super::{Anchor, Font, Look, Point, Shape};

const GAUGE_WIDTH: i32 = 50;
/// How much room may be left empty above a block so that its arrow is straight.
const LARGEST_NUDGE: i32 = 6 * GRID;

/// Where each card stood, by its space and key. A root has the corner of its whole block.
pub type Places = FxHashMap<(String, String), Point>;

/// An arrow from outside the heap.
pub struct Incoming<'a> {
    pub target: &'a str,
    /// Blocks are listed in this order.
    pub turn: i32,
    /// How far below the heap's top it starts, if it starts beside the heap.
    pub height: Option<i32>,
}

pub struct Request<'a> {
    pub incoming: &'a [Incoming<'a>],
    pub former: &'a Places,
    pub packing: Packing,
    pub least_width: i32,
    pub most_width: i32,
}

#[derive(Default)]
pub struct Heap<'a> {
    pub canvas: Canvas<'a>,
    pub places: Places,
    pub width: i32,
    pub height: i32,
    /// Whether a card was squeezed, or a tree lost its shape.
    pub is_cramped: bool,
}

/// The cards of one space, counted from the corner of the room inside it.
struct Filled<'a> {
    canvas: Canvas<'a>,
    size: Point,
}

pub fn arrange<'a>(scene: &'a Scene, forest: &'a Forest<'a>, request: &Request) -> Heap<'a> {
    let Request { least_width, most_width, .. } = *request;
    let mut heap = Heap::default();
    if scene.spaces.is_empty() {
        return heap;
    }
    let has_spaces = !scene.spaces[0].name.is_empty();
    let inset = if has_spaces { 2 * GRID } else { GRID };
    let headings = scene.spaces.iter().map(heading_width).chain([text_width(&scene.heap_name)]);
    let headings = grid_up(headings.max().unwrap_or_default()) + 2 * inset;
    let heading_room = headings.min(most_width) - 2 * inset;

    let mut y = heap.canvas.heading(point(GRID, 0), heading_room, &scene.heap_name, "");
    let (mut blocks, mut rows) = (Blocks::new(forest), Vec::new());
    heap.width = headings.max(least_width).min(most_width);
    for (index, space) in scene.spaces.iter().enumerate() {
        let heading = match has_spaces {
            true if pair_width(space) <= heading_room => LINE,
            true => {
                Canvas::default().heading(Point::default(), heading_room, &space.name, &space.usage)
            }
            false => 0,
        };
        let top = y + heading + GRID;
        let filled =
            fill(scene, request, index, top, most_width - 2 * inset, &mut blocks, &mut heap);
        heap.width = heap.width.max(filled.size.x + 2 * inset);
        heap.canvas.paste(filled.canvas, point(inset, top));
        let bottom =
            if space.cards.is_empty() { y + heading } else { top + filled.size.y + inset - GRID };
        rows.push(y..bottom);
        y = bottom + GRID;
    }
    heap.height = y;
    heap.is_cramped |= blocks.is_cramped;
    heap.canvas.backdrops.push((rect(0, 0, heap.width, y), Look::Area));
    for (space, rows) in scene.spaces.iter().zip(rows).filter(|_| has_spaces) {
        let outline = rect(GRID, rows.start, heap.width - 2 * GRID, rows.end - rows.start);
        heap.canvas.backdrops.push((outline, Look::Space));
        write_heading(&mut heap.canvas, space, point(inset, rows.start), heap.width - 2 * inset);
    }
    heap
}

fn pair_width(space: &Space) -> i32 {
    text_width(&space.name) + GRID + text_width(&space.usage)
}

fn heading_width(space: &Space) -> i32 {
    if space.usage.is_empty() { pair_width(space) } else { pair_width(space) + GRID + GAUGE_WIDTH }
}

fn write_heading(canvas: &mut Canvas, space: &Space, at: Point, width: i32) {
    if heading_width(space) > width || space.usage.is_empty() {
        canvas.heading(at, width, &space.name, &space.usage);
        return;
    }
    let gauge = rect(at.x + width - GAUGE_WIDTH, at.y + 6, GAUGE_WIDTH, LINE - 12);
    canvas.write(at + point(0, GRID), Anchor::Start, Font::Bold, &space.name);
    canvas.write(point(gauge.x - 6, at.y + GRID), Anchor::End, Font::Note, &space.usage);
    canvas.solid(Shape::plain_box(gauge, Look::Gauge));
    let level = (space.level.min(1.0) * f64::from(GAUGE_WIDTH - 2)).ceil() as i32;
    if level > 0 {
        let inside = gauge.grown(-1, -1);
        canvas.shapes.push(Shape::plain_box(super::Rect { width: level, ..inside }, Look::Level));
    }
}

/// Lays out the cards of one space, which start `top` below the top of the heap.
fn fill<'a>(
    scene: &Scene,
    request: &Request,
    space: usize,
    top: i32,
    room: i32,
    blocks: &mut Blocks<'a>,
    heap: &mut Heap<'a>,
) -> Filled<'a> {
    let (Request { incoming, former, .. }, forest) = (request, blocks.forest);
    let nodes = &forest.nodes;
    let place_key = |node: usize| (scene.spaces[space].name.clone(), nodes[node].card.key.clone());
    let mut first_arrow = vec![None::<&Incoming>; nodes.len()];
    for arrow in *incoming {
        if let Some(first) = forest.by_key.get(arrow.target).map(|&node| &mut first_arrow[node]) {
            *first = first.filter(|it| it.turn <= arrow.turn).or(Some(arrow));
        }
    }
    let mut is_target = vec![false; nodes.len()];
    nodes.iter().flat_map(|it| &it.edges).for_each(|it| is_target[it.1] = true);

    let roots =
        (0..nodes.len()).filter(|&it| nodes[it].space == space && nodes[it].parent.is_none());
    let trees: Vec<_> =
        roots.map(|root| (forest.members(root), blocks.arrange(root, room))).collect();
    let pieces = trees.iter().map(|(members, block)| {
        let (root, card) = (members[0], nodes[members[0]].card);
        heap.is_cramped |= !card.class.is_empty() && blocks.least(root) > room;
        let turn = first_arrow[root].or_else(|| members.iter().find_map(|&it| first_arrow[it]));
        let level = first_arrow[root].and_then(|it| it.height).map(|height| height - top - GRID);
        let places = members.iter().filter_map(|&it| former.get(&place_key(it)).copied());
        Piece {
            width: block.width,
            height: block.height,
            former: places.min_by_key(|it| (it.y, it.x)).filter(|_| !card.class.is_empty()),
            turn: turn.map(|it| it.turn),
            level: level.filter(|&it| it <= LARGEST_NUDGE || scene.spaces.len() == 1),
            has_arrows: turn.is_some() || is_target[root] || card.targets().next().is_some(),
        }
    });
    let pieces: Vec<Piece> = pieces.collect();
    let packing = if scene.spaces[space].keeps_order { Packing::InOrder } else { request.packing };

    let mut filled = Filled { canvas: Canvas::default(), size: Point::default() };
    let mut corners = vec![Point::default(); nodes.len()];
    for ((members, block), at) in trees.iter().zip(pack(&pieces, room, packing)) {
        filled.size =
            point(filled.size.x.max(at.x + block.width), filled.size.y.max(at.y + block.height));
        for &member in members {
            let node = &nodes[member];
            let corner = node
                .parent
                .map_or(at + block.root, |it| corners[it] + blocks.placed[member].offset);
            corners[member] = corner;
            heap.places.insert(place_key(member), if node.parent.is_none() { at } else { corner });
            let face = std::mem::take(&mut blocks.placed[member].face);
            let approach = |row: usize| {
                let child = node.children.binary_search_by_key(&row, |it| it.0);
                child.map(|it| blocks.placed[node.children[it].1].approach).unwrap_or_default()
            };
            filled.canvas.card(node.card, face, corner, approach);
        }
    }
    filled
}
