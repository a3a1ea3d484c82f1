//! G1's regions as a grid of lettered squares, each filled as far as its region is.

use super::face::Face;
use super::scene::{Card, Kind, Panel, Square};
use super::shape::{GRID, LINE, point, rect, text_width};
use super::{Anchor, Font, Look, Rect, Shape};
use crate::render::units::size;
use crate::render::words::Language;
use crate::report::regions::{Region, RegionGrid, RegionKind};

/// Of more regions than this, each long run of like ones is folded into one square and a count.
const MOST_SQUARES: usize = 128;
const SHORTEST_RUN: usize = 6;
const USUAL_COLUMNS: i32 = 10;

pub fn panel(grid: &RegionGrid, words: Language) -> Panel {
    let committed = grid.regions.iter().rposition(|it| it.kind != RegionKind::Uncommitted);
    let (shown, rest) = grid.regions.split_at(committed.map_or(0, |last| last + 1));
    let square = |region: &Region, count: usize| Square {
        text: match (region.kind, count) {
            (RegionKind::Free | RegionKind::Uncommitted, 1) => String::new(),
            (RegionKind::Free | RegionKind::Uncommitted, _) => format!("×{count}"),
            (kind, 1) => kind.letter().to_string(),
            (kind, _) => format!("{} ×{count}", kind.letter()),
        },
        look: match region.kind {
            RegionKind::Uncommitted => Look::GarbageSummary,
            _ if region.candidate => Look::Candidate,
            _ => Look::Gauge,
        },
        level: region.used as f64 / grid.region_size as f64,
    };
    let is_alike = |a: &Region, b: &Region| (a.kind, a.candidate) == (b.kind, b.candidate);
    let squares_with = |shortest: usize| -> Vec<Square> {
        let runs = shown.chunk_by(is_alike).flat_map(|run| match run.len() >= shortest {
            true => {
                let used = run.iter().map(|it| it.used).sum::<u64>() / run.len() as u64;
                vec![square(&Region { used, ..run[0] }, run.len())]
            }
            false => run.iter().map(|region| square(region, 1)).collect(),
        });
        runs.collect()
    };
    // The longest runs go first. A heap that is still too varied is cut short.
    let folded = [usize::MAX, 8 * SHORTEST_RUN, SHORTEST_RUN].map(squares_with);
    let fewest = folded.iter().position(|it| it.len() <= MOST_SQUARES).unwrap_or(folded.len() - 1);
    let mut squares = folded.into_iter().nth(fewest).unwrap_or_default();
    let is_cut = squares.len() > 2 * MOST_SQUARES;
    squares.truncate(2 * MOST_SQUARES);
    squares.extend(is_cut.then(|| Square {
        text: "…".to_owned(),
        look: Look::Summary,
        level: 0.0,
    }));

    let mut kinds: Vec<RegionKind> = shown.iter().map(|region| region.kind).collect();
    kinds.sort_by_key(|kind| kind.letter().to_ascii_uppercase());
    let mut legend: Vec<String> =
        kinds.into_iter().filter_map(|kind| words.region_legend(kind)).collect();
    legend.dedup();
    legend.extend(shown.iter().any(|region| region.candidate).then(|| words.candidate_legend()));
    legend.extend((!rest.is_empty()).then(|| words.uncommitted_regions(rest.len() as u64)));
    let cards = vec![
        Card { kind: Kind::Grid, squares, ..Card::default() },
        Card::bare(&words.list(legend)),
    ];
    Panel::new(&words.heap_regions(), &words.each_of_size(&size(grid.region_size)), cards)
}

fn square_width(square: &Square) -> i32 {
    (text_width(&square.text) + 4 + LINE - 1) / LINE * LINE
}

pub fn width(card: &Card) -> i32 {
    card.squares.iter().map(square_width).sum::<i32>().min(USUAL_COLUMNS * LINE)
}

pub fn face(card: &Card, width: i32) -> Face {
    let mut face = Face { width, ..Face::default() };
    let mut x = width;
    for square in &card.squares {
        let own = square_width(square);
        if x + own > width {
            (x, face.height) = (0, face.height + LINE);
        }
        let outline = rect(x, face.height - LINE, own, LINE).grown(-1, -1);
        face.shapes.push(Shape::plain_box(outline, square.look));
        let inside = outline.grown(-1, -1);
        let height = (square.level.min(1.0) * f64::from(inside.height)).ceil() as i32;
        if height > 0 {
            face.shapes.push(Shape::plain_box(
                Rect { y: inside.bottom() - height, height, ..inside },
                Look::Level,
            ));
        }
        if !square.text.is_empty() {
            face.shapes.push(Shape::text(
                point(x + own / 2, face.height - GRID),
                Anchor::Middle,
                Font::Bold,
                &*square.text,
            ));
        }
        x += own;
    }
    face
}
