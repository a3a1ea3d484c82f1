//! A map's histogram and its holders, as text.

use super::Page;
use crate::render::units::{grouped, percent, signed, size};
use crate::render::words::Language;
use crate::report::map::Reach;
use crate::report::retention::{Histogram, HolderRow, Holders, Keeper};

pub fn histogram(page: &mut Page, histogram: &Histogram, words: Language) {
    let live = histogram.rows.iter().map(|row| row.size).sum();
    page.heading(&words.histogram(live));
    for row in &histogram.rows {
        let what = match &row.class {
            Some(class) => format!("{} × {class}", grouped(row.count)),
            None => words.other_objects(row.count),
        };
        let change = row.change.filter(|it| (it.count, it.size) != (0, 0)).map(|it| {
            words.since_last_map(&words.aside(&signed(it.count, grouped), &signed(it.size, size)))
        });
        page.facts(1, [what, size(row.size), percent(row.size, live)].into_iter().chain(change));
    }
    let garbage = words.reach(Reach::Garbage).unwrap_or_default();
    for (what, bytes) in [(garbage, histogram.garbage), (words.rest_of_heap(), histogram.rest)] {
        if bytes > 0 {
            page.facts(1, [what, size(bytes)]);
        }
    }
}

pub fn holders(page: &mut Page, holders: &Holders, words: Language) {
    page.heading(&words.holders(holders.total));
    holders.rows.iter().for_each(|row| holder(page, row, 1, holders.total, words));
}

fn holder(page: &mut Page, row: &HolderRow, depth: usize, total: u64, words: Language) {
    let roots = words.list(row.paths.iter().map(|path| words.root(&path.root)));
    let way = match (row.paths.len(), &row.keeper) {
        (0, _) => row.via.clone(),
        (1, Keeper::Group { .. }) => Some(words.one_by(&roots)),
        (1, _) => Some(roots),
        _ => Some(words.shared_by(&roots)),
    };
    let growth = row.growth.filter(|&it| it != 0).map(|it| words.since_last_map(&signed(it, size)));
    let facts = [words.keeper(&row.keeper), size(row.retained), percent(row.retained, total)];
    page.facts(depth, facts.into_iter().chain(way).chain(growth));
    row.below.iter().for_each(|row| holder(page, row, depth + 1, total, words));
}
