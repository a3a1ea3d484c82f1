//! A map's histogram and its holders, each with what has changed since the map before.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::View;
use super::analysis::{Amount, Branch, Census, Survey, Tree};
use super::graph::{Edge, HeapGraph};
use crate::machine::classes::{ClassId, MethodId};
use crate::machine::roots::Holder;
use crate::machine::threads::ThreadId;
use crate::memory::{Ref, Slot};
use crate::report::Map;
use crate::report::retention::{Change, Histogram, HistogramRow, HolderRow, Holders};
use crate::settings::Detail;

const MOST_CLASSES: usize = 12;
/// For each level of the tree, the most rows that one row above it has.
const MOST_ROWS: [usize; 4] = [6, 3, 2, 2];
/// A row has at least one of so many parts of the whole.
const PARTS: u64 = 100;
/// What only the library's workings hold is left out, unless it is as large as this.
const LARGE: u64 = 64 << 10;

/// The same root from one map to the next, whatever it refers to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Variable {
    Local(ThreadId, MethodId, usize),
    Static(ClassId, Slot),
    Thread(ThreadId),
}

/// What the last map found.
#[derive(Default)]
pub struct Profiler {
    census: Option<Census>,
    retained: Option<FxHashMap<Variable, u64>>,
}

impl Profiler {
    pub fn complete(&mut self, view: View<'_>, survey: &Survey, map: &mut Map) {
        let show = &view.settings.show;
        map.histogram = show.detail(Detail::Histogram).then(|| self.histogram(view, survey));
        map.holders = show.detail(Detail::Holders).then(|| self.holders(&view.graph(), survey));
    }

    fn histogram(&mut self, view: View<'_>, survey: &Survey) -> Histogram {
        let census = view.census(view.heap_objects(), survey);
        let earlier = self.census.as_ref().map(|it| &it.classes);
        let gone = earlier.into_iter().flat_map(|it| it.keys());
        let gone = gone.filter(|&class| !census.classes.contains_key(class));
        let mut rows: Vec<HistogramRow> = (census.classes.keys().chain(gone))
            .map(|class| {
                let now = census.classes.get(class).copied().unwrap_or_default();
                let change = earlier.map(|it| it.get(class).copied().unwrap_or_default().to(now));
                HistogramRow {
                    class: Some(class.to_string()),
                    count: now.count,
                    size: now.size,
                    change,
                }
            })
            .collect();
        rows.sort_by_key(|row| {
            Reverse(row.size.max(row.change.map_or(0, |it| it.size.unsigned_abs())))
        });
        let others = rows.split_off(MOST_CLASSES.min(rows.len()));
        rows.sort_by_key(|row| Reverse(row.size));
        rows.extend(
            others.into_iter().map(|row| HistogramRow { class: None, ..row }).reduce(merge),
        );

        let (live, garbage) = (rows.iter().map(|row| row.size).sum::<u64>(), census.garbage.size);
        self.census = Some(census);
        Histogram {
            rows,
            garbage,
            rest: view.memory.summary().used().saturating_sub(live + garbage),
        }
    }

    fn holders(&mut self, graph: &HeapGraph<'_>, survey: &Survey) -> Holders {
        let tree = Tree::new(graph, |object| graph.view.heap_size(object));
        let dominators = &tree.dominators;
        let tops = tree.tops(|node| {
            !survey.is_for_jvm(dominators.object(node)) || dominators.retained(node) >= LARGE
        });
        let total = tops.iter().map(|branch| branch.retained).sum();

        let variables = graph.variables();
        let mut by_object: FxHashMap<Ref, u64> = variables.iter().map(|it| (it.1, 0)).collect();
        for node in tree.top_nodes() {
            by_object
                .entry(dominators.object(node))
                .and_modify(|it| *it = dominators.retained(node));
        }
        let now =
            variables.iter().map(|(variable, object)| (*variable, by_object[object])).collect();
        let earlier = self.retained.replace(now);

        let mut rows = Vec::new();
        for branch in significant(tops, 0, total) {
            let mut row = graph.row(&tree, &branch, 0, total);
            let object = dominators.object(branch.nodes[0]);
            if let Some(earlier) = earlier.as_ref().filter(|_| branch.nodes.len() == 1) {
                let own = variables.iter().filter(|it| it.1 == object);
                let before = own.map(|it| earlier.get(&it.0).copied().unwrap_or_default()).max();
                row.growth = before.map(|before| row.retained as i64 - before as i64);
            }
            row.paths = graph.paths_through(object, object, branch.is_shared);
            rows.push(row);
        }
        Holders { total, rows }
    }
}

impl HeapGraph<'_> {
    fn row(&self, tree: &Tree<'_>, branch: &Branch, depth: usize, total: u64) -> HolderRow {
        let only = |it: &Branch| (it.nodes.len() == 1).then(|| tree.dominators.object(it.nodes[0]));
        let below = (depth + 1 < MOST_ROWS.len())
            .then(|| significant(tree.below(branch), depth + 1, total));
        let is_shown = |child: &Branch| {
            let first = |it: &Branch| tree.dominators.object(it.nodes[0]);
            !self.view.is_inside(first(child), first(branch))
        };
        let below = below.into_iter().flatten().filter(is_shown).map(|child| {
            let via =
                only(branch).zip(only(&child)).and_then(|(from, to)| self.edge_name(from, to));
            HolderRow { via, ..self.row(tree, &child, depth + 1, total) }
        });
        HolderRow {
            keeper: tree.keeper(branch),
            retained: branch.retained,
            growth: None,
            via: None,
            paths: Vec::new(),
            below: below.collect(),
        }
    }

    fn variables(&self) -> Vec<(Variable, Ref)> {
        let mut variables = Vec::new();
        for &(holder, root) in &self.roots {
            match holder {
                Holder::Local(frame, slot) if !self.is_passing(holder, root) => {
                    let place = frame.base + usize::from(slot);
                    variables.push((Variable::Local(frame.thread, frame.method, place), root));
                }
                Holder::Thread(thread) if self.view.threads[thread].object == root => {
                    variables.push((Variable::Thread(thread), root));
                }
                Holder::Mirror(class) => {
                    variables.extend(self.edges(root).filter_map(|(edge, object)| match edge {
                        Edge::Field(field) => Some((Variable::Static(class, field.slot), object)),
                        _ => None,
                    }));
                }
                _ => {}
            }
        }
        variables
    }
}

fn significant(branches: Vec<Branch>, depth: usize, total: u64) -> impl Iterator<Item = Branch> {
    branches.into_iter().take(MOST_ROWS[depth]).filter(move |it| it.retained * PARTS >= total)
}

impl Amount {
    fn to(self, now: Amount) -> Change {
        Change {
            count: now.count as i64 - self.count as i64,
            size: now.size as i64 - self.size as i64,
        }
    }
}

fn merge(a: HistogramRow, b: HistogramRow) -> HistogramRow {
    let changes = a.change.zip(b.change);
    let change = changes.map(|(a, b)| Change { count: a.count + b.count, size: a.size + b.size });
    HistogramRow { class: None, count: a.count + b.count, size: a.size + b.size, change }
}
