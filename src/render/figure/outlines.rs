//! Remembers how blocks were laid out. A block that is part of a known one takes its places from
//! that, so a tree that grows from figure to figure stands still.

use rustc_hash::FxHashMap;

use super::Point;
use super::blocks::{Block, Blocks};
use super::routes::Approach;
use super::shape::point;

/// How many outlines are kept for one root, and for how many roots.
const MOST_OF_A_ROOT: usize = 16;
const MOST_ROOTS: usize = 256;

/// All that a card's place depends on, but for the cards around it.
#[derive(PartialEq, Eq)]
struct Build {
    size: Point,
    /// Its parent's key, and where the arrow from there starts.
    parent: Option<(String, Option<Point>)>,
}

struct Member {
    build: Build,
    /// From the block's corner.
    corner: Point,
    approach: Approach,
}

pub struct Outline {
    root: String,
    members: FxHashMap<String, Member>,
    /// The room that the block keeps for arrows, beyond its cards.
    margin: Point,
}

/// By their root's key, the oldest first.
#[derive(Default)]
pub struct Outlines(FxHashMap<String, Vec<Outline>>);

impl Outline {
    pub fn of(blocks: &Blocks, root: usize, block: Block) -> Outline {
        let nodes = &blocks.forest.nodes;
        let mut members = FxHashMap::<String, Member>::default();
        let mut pending = vec![(root, None, block.root)];
        while let Some((node, parent, corner)) = pending.pop() {
            let (key, placed) = (&nodes[node].card.key, &blocks.placed[node]);
            for &(row, child) in &nodes[node].children {
                let parent = Some((key.clone(), placed.face.dot(row)));
                pending.push((child, parent, corner + blocks.placed[child].offset));
            }
            let build = Build { size: point(placed.face.width, placed.face.height), parent };
            members.insert(key.clone(), Member { build, corner, approach: placed.approach });
        }
        let margin = point(block.width, block.height) - far_corner(members.values());
        Outline { root: nodes[root].card.key.clone(), members, margin }
    }

    fn covers(&self, other: &Outline) -> bool {
        let has = |(key, its): (&String, &Member)| {
            self.members.get(key).is_some_and(|own| own.build == its.build)
        };
        other.members.iter().all(has)
    }
}

fn far_corner<'a>(members: impl Iterator<Item = &'a Member>) -> Point {
    let corners = members.map(|it| it.corner + it.build.size);
    corners.fold(Point::default(), |far, it| point(far.x.max(it.x), far.y.max(it.y)))
}

impl Outlines {
    pub fn learn(&mut self, outline: Outline) {
        if self.0.len() > MOST_ROOTS {
            self.0.clear();
        }
        let known = self.0.entry(outline.root.clone()).or_default();
        known.retain(|it| !outline.covers(it));
        known.extend((known.len() < MOST_OF_A_ROOT).then_some(outline));
    }

    /// Moves a block's cards to where a known outline has them, if one covers it and fits the room.
    pub fn apply(&self, own: &Outline, blocks: &mut Blocks, room: i32) -> Option<Block> {
        let known = self.0.get(&own.root)?.iter().find(|it| it.covers(own))?;
        let far = far_corner(own.members.keys().map(|key| &known.members[key])) + known.margin;
        // With every card there, it is better laid out for the present room.
        if far.x > room || known.members.len() == own.members.len() {
            return None;
        }
        for key in own.members.keys() {
            let Member { build, corner, approach } = &known.members[key];
            if let Some((parent, _)) = &build.parent {
                let placed = &mut blocks.placed[blocks.forest.by_key[key.as_str()]];
                (placed.offset, placed.approach) =
                    (*corner - known.members[parent].corner, *approach);
            }
        }
        Some(Block { width: far.x, height: far.y, root: known.members[&own.root].corner })
    }
}
