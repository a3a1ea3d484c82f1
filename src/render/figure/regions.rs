//! G1's regions as a grid of lettered squares, each with a bar that shows how full it is.

use super::canvas::Canvas;
use super::shape::{GRID, LINE, point, rect, text_width};
use super::{Anchor, Font, Look, Point, Shape};
use crate::render::words::Language;
use crate::report::regions::{Region, RegionGrid, RegionKind};

/// Of more regions than this, each long run of like ones is folded into one square and a count.
const MOST_SQUARES: usize = 128;
const SHORTEST_RUN: usize = 6;
/// The squares are larger while they take no more lines than this.
const FEW_LINES: usize = 4;
/// For the number of each line's first region.
const MARGIN: i32 = 4 * GRID;
/// Room for sixteen small squares, or eight large ones.
pub const USUAL_WIDTH: i32 = MARGIN + 16 * LINE;

pub struct Grid {
    name: String,
    legend: String,
    squares: Vec<Square>,
}

/// One region, or a run of them.
struct Square {
    first: usize,
    text: String,
    look: Look,
    /// From 0 to 1.
    level: f64,
}

impl Square {
    fn of(run: &[Region], first: usize, region_size: u64) -> Square {
        let Region { kind, candidate, .. } = run[0];
        let look = match kind {
            _ if candidate => Look::Candidate,
            RegionKind::Uncommitted => Look::GarbageSummary,
            RegionKind::Free => Look::Gauge,
            RegionKind::Eden => Look::EdenRegion,
            RegionKind::Survivor => Look::SurvivorRegion,
            RegionKind::Old | RegionKind::Archive => Look::OldRegion,
            RegionKind::HumongousStart | RegionKind::HumongousRest => Look::HumongousRegion,
        };
        let mut text = String::from_iter(Some(kind.letter()).filter(char::is_ascii_alphabetic));
        if run.len() > 1 {
            text += &format!("×{}", run.len());
        }
        let used: u64 = run.iter().map(|it| it.used).sum();
        Square { first, text, look, level: used as f64 / (region_size * run.len() as u64) as f64 }
    }
}

impl Grid {
    pub fn of(RegionGrid { region_size, regions }: &RegionGrid, words: Language) -> Grid {
        let is_alike = |a: &Region, b: &Region| (a.kind, a.candidate) == (b.kind, b.candidate);
        let squares_with = |shortest: usize| {
            let (mut squares, mut first) = (Vec::new(), 0);
            for run in regions.chunk_by(is_alike) {
                for part in run.chunks(if run.len() >= shortest { run.len() } else { 1 }) {
                    squares.push(Square::of(part, first, *region_size));
                    first += part.len();
                }
            }
            squares
        };
        let is_large = regions.len() > MOST_SQUARES;
        let mut squares = squares_with(if is_large { SHORTEST_RUN } else { usize::MAX });
        // A heap that is still too varied is cut short.
        if let Some(first) = squares.get(2 * MOST_SQUARES).map(|it| it.first) {
            squares.truncate(2 * MOST_SQUARES);
            squares.push(Square { first, text: "…".to_owned(), look: Look::Summary, level: 0.0 });
        }

        let mut kinds: Vec<RegionKind> = regions.iter().map(|region| region.kind).collect();
        kinds.sort_by_key(|&kind| kind as u8);
        kinds.dedup();
        let legend = kinds.into_iter().filter_map(|kind| words.region_legend(kind));
        let chosen = regions.iter().any(|it| it.candidate).then(|| words.candidate_legend());
        Grid {
            name: words.region_grid(regions.len() as u64, *region_size),
            legend: words.list(legend.chain(chosen)),
            squares,
        }
    }

    /// Gives the height that it takes.
    pub fn draw(&self, canvas: &mut Canvas, at: Point, width: i32) -> i32 {
        // A power of two to a line makes a region's number easy to count to.
        let columns = |side: i32| 1 << ((width.min(USUAL_WIDTH) - MARGIN) / side).max(1).ilog2();
        let large = LINE + GRID;
        let is_few = self.squares.len() <= FEW_LINES * columns(large) as usize;
        let side = if is_few { large } else { LINE };
        let right = at.x + MARGIN + columns(side) * side;

        let top = at.y + canvas.heading(at, width, &self.name, "");
        let mut next = point(right, top - side);
        for square in &self.squares {
            let own = (text_width(&square.text) + 4 + side - 1) / side * side;
            if next.x + own > right {
                next = point(at.x + MARGIN, next.y + side);
                let end = next + point(-4, side / 2);
                canvas.write(end, Anchor::End, Font::Note, &square.first.to_string());
            }
            let outline = rect(next.x, next.y, own, side).grown(-1, -1);
            canvas.solid(Shape::plain_box(outline, square.look));
            let filled = (square.level.min(1.0) * f64::from(outline.width - 2)).ceil() as i32;
            let height = side / 7;
            let bar = rect(outline.x + 1, outline.bottom() - 1 - height, filled, height);
            canvas.shapes.extend((filled > 0).then(|| Shape::plain_box(bar, Look::Bar)));
            canvas.write(outline.centre() - point(0, 1), Anchor::Middle, Font::Bold, &square.text);
            next.x += own;
        }
        let bottom = next.y + side;
        let height = bottom + canvas.heading(point(at.x, bottom), width, "", &self.legend) - at.y;
        canvas.fences.push(rect(at.x, at.y, right - at.x, height).grown(GRID, 0));
        height
    }
}
