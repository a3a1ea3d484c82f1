//! G1's heap as rows of letters, one for each region.

use std::collections::BTreeMap;

use super::Page;
use crate::render::words::Language;
use crate::report::regions::{Region, RegionGrid};

const GROUP: usize = 8;
const ROW: usize = 4 * GROUP;
/// Of a heap with more rows that differ, the middle is left out.
const MOST_ROWS: usize = 16;

pub fn write(page: &mut Page, grid: &RegionGrid, words: Language) {
    page.line(1, &words.region_grid(grid.regions.len() as u64, grid.region_size));
    let width = grid.regions.len().to_string().len();
    let rows: Vec<String> = grid.regions.chunks(ROW).map(row).collect();
    let (mut lines, mut first) = (Vec::new(), 0);
    for same in rows.chunk_by(|a, b| a == b) {
        let repeats = if same.len() > 1 { format!("  × {}", same.len()) } else { String::new() };
        lines.push(format!("{first:0width$}  {}{repeats}", same[0]));
        first += same.len() * ROW;
    }
    if lines.len() > MOST_ROWS {
        lines.splice(MOST_ROWS / 2..lines.len() - MOST_ROWS / 2, ["…".into()]);
    }
    lines.iter().for_each(|line| page.line(2, line));

    let shown: BTreeMap<_, _> =
        grid.regions.iter().map(|it| ((it.kind as u8, it.candidate), it)).collect();
    let legend = shown.into_values().map(|region| {
        let meaning = if region.candidate {
            words.candidate_region()
        } else {
            words.region_kind(region.kind)
        };
        format!("{} {meaning}", letter(region))
    });
    page.facts(2, legend);
}

fn row(regions: &[Region]) -> String {
    let groups = regions.chunks(GROUP).map(|group| group.iter().map(letter).collect());
    groups.collect::<Vec<String>>().join(" ")
}

fn letter(region: &Region) -> char {
    if region.candidate { 'o' } else { region.kind.letter() }
}
