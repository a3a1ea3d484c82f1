//! Who holds an area's bytes, what those are, and which lines made them.

use std::cmp::Reverse;
use std::ops::Deref;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::Survey;
use super::branches::{Branch, Tree, largest_first};
use super::classes::{Amount, ByClass};
use super::dominators::{Node, TOP};
use crate::machine::frames::Position;
use crate::machine::observe::View;
use crate::machine::observe::graph::HeapGraph;
use crate::memory::{Ref, Site};
use crate::report::map::Reach;
use crate::report::retention::{Held, Keeper, Origin, Retainer};

const MOST_RETAINERS: usize = 3;
const MOST_CLASSES: usize = 3;
const MOST_ORIGINS: usize = 3;

/// What has less than one of so many parts of the whole explains nothing.
pub const SIGNIFICANT: u64 = 20;

impl View<'_> {
    /// The largest holders of `whole` bytes. `weigh` gives each object's own part in them.
    /// The survey is read only if strong paths leave much of the whole unexplained.
    pub fn retainers(
        &self,
        survey: &impl Deref<Target = Survey>,
        whole: u64,
        weigh: impl Fn(Ref) -> u64,
    ) -> Vec<Retainer> {
        let (graph, least) = (self.graph(), whole.div_ceil(SIGNIFICANT).max(1));
        let tree = Tree::new(&graph, &weigh);
        let large = tree.tops(|_| true).into_iter().filter(|it| it.retained >= least);
        let branches = largest_first(large.flat_map(|it| tree.narrowed(it, least)));
        let largest = branches.iter().take(MOST_RETAINERS);
        let mut retainers: Vec<_> = largest.map(|it| graph.retainer(&tree, it, &weigh)).collect();

        let strong = tree.dominators.retained(TOP);
        if whole.saturating_sub(strong) >= least {
            retainers.extend(self.loosely_held(survey, &weigh).filter(|it| it.size >= least));
        }
        retainers.sort_by_key(|retainer| Reverse(retainer.size));
        retainers.truncate(MOST_RETAINERS);
        retainers
    }

    /// What no strong path leads to, by the kind of path that does.
    fn loosely_held(
        &self,
        survey: &Survey,
        weigh: impl Fn(Ref) -> u64,
    ) -> impl Iterator<Item = Retainer> {
        let mut by_reach = IndexMap::<Reach, Contents, FxBuildHasher>::default();
        for object in self.spaces().flat_map(|space| self.objects_in(space)) {
            let (reach, weight) = (survey.reach(object), weigh(object));
            if reach != Reach::Strong && weight > 0 {
                by_reach.entry(reach).or_default().add(*self, object, weight, (0, TOP));
            }
        }
        let waiting =
            self.memory.unfinalized().filter(|&it| survey.reach(it) == Reach::Finalizable);
        // The JVM's record of each is part of the backlog.
        let record = |object| match weigh(object) == self.memory.size(object) {
            true => self.memory.finalizer_record_size(),
            false => 0,
        };
        let backlog = Amount::of(waiting.map(record));
        by_reach.into_iter().map(move |(reach, contents)| {
            let (keeper, records) = match reach {
                Reach::Finalizable => (Keeper::Finalizers { count: backlog.count }, backlog.size),
                _ => (Keeper::Reach { reach }, 0),
            };
            let size = contents.size + records;
            Retainer { keeper, size, paths: Vec::new(), contents: contents.largest(*self).0 }
        })
    }
}

impl HeapGraph<'_> {
    fn retainer(&self, tree: &Tree<'_>, branch: &Branch, weigh: impl Fn(Ref) -> u64) -> Retainer {
        let (view, dominators) = (self.view, &tree.dominators);
        let mut contents = Contents::default();
        for &top in &branch.nodes {
            dominators.each_below(top, |node, depth| {
                let object = dominators.object(node);
                view.memory.prefetch_among(dominators.objects_from(node));
                contents.add(view, object, weigh(object), (depth, node));
            });
        }
        let (contents, typical) = contents.largest(view);
        let first = dominators.object(branch.nodes[0]);
        let typical = typical.map_or(first, |(_, node)| dominators.object(node));
        let paths = self.paths_through(first, typical, branch.is_shared);
        Retainer { keeper: tree.keeper(branch), size: branch.retained, paths, contents }
    }
}

/// How far an object lies below its holder, and its number. The lowest has the plainest path.
type Rank = (u32, Node);

/// The objects of one class that one place made.
struct Batch {
    site: Site,
    amount: Amount,
    /// The lowest rank of any of them.
    first: Rank,
}

#[derive(Default)]
struct Contents {
    size: u64,
    batches: ByClass<Vec<Batch>>,
}

impl Contents {
    #[inline]
    fn add(&mut self, view: View<'_>, object: Ref, weight: u64, rank: Rank) {
        if weight == 0 {
            return;
        }
        self.size += weight;
        let (batches, site) = (self.batches.of(view, object), view.memory.site(object));
        let place = batches.binary_search_by_key(&site.0, |it| it.site.0).unwrap_or_else(|place| {
            batches.insert(place, Batch { site, amount: Amount::default(), first: rank });
            place
        });
        batches[place].amount.add(weight);
        batches[place].first = batches[place].first.min(rank);
    }

    /// The classes that matter, and the rank of a typical object of the first.
    fn largest(self, view: View<'_>) -> (Vec<Held>, Option<Rank>) {
        let sum =
            |batches: &[Batch]| batches.iter().fold(Amount::default(), |a, b| a.and(b.amount));
        let mut classes = self.batches.values;
        classes.retain(|_, batches| sum(batches).size * SIGNIFICANT >= self.size);
        classes.sort_by_cached_key(|_, batches| Reverse(sum(batches).size));
        let typical = classes.first().and_then(|(_, batches)| {
            let mean = |amount: Amount| amount.size / amount.count;
            let usual = mean(sum(batches));
            batches.iter().filter(|it| 2 * mean(it.amount) >= usual).map(|it| it.first).min()
        });
        let held = classes.iter().take(MOST_CLASSES).map(|(class, batches)| {
            let Amount { count, size } = sum(batches);
            let (origins, sampled) = view.origins(batches);
            Held { class: class.to_string(), count, size, origins, sampled }
        });
        (held.collect(), typical)
    }
}

impl View<'_> {
    /// The program's lines behind these objects, and whether they are known only for some.
    fn origins(&self, batches: &[Batch]) -> (Vec<Origin>, bool) {
        let mut lines = IndexMap::<Origin, u64, FxBuildHasher>::default();
        let mut untraced = 0;
        for batch in batches {
            let position = Position(batch.site.0);
            match self.source_of(position) {
                Some((place, _)) => {
                    let method = self.method_name(self.code.site(position.0).method);
                    *lines.entry(Origin { method, place }).or_default() += batch.amount.size;
                }
                None => untraced += batch.amount.size,
            }
        }
        let traced: u64 = lines.values().sum();
        lines.retain(|_, size| *size * SIGNIFICANT >= traced);
        lines.sort_by_cached_key(|_, size| Reverse(*size));
        (lines.into_keys().take(MOST_ORIGINS).collect(), untraced * SIGNIFICANT > traced)
    }
}
