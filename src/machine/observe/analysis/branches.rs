//! Reading the dominator tree as a person would: few large objects, and the rest by class.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::classes::ByClass;
use super::dominators::{Dominators, Node, TOP};
use crate::machine::classes::Class;
use crate::machine::observe::View;
use crate::machine::observe::graph::HeapGraph;
use crate::machine::roots::Holder;
use crate::memory::Ref;
use crate::report::retention::Keeper;

/// Among its like, an object stands alone if it has one of so many parts of what they retain.
const PARTS: u64 = 4;
/// The same for one that a variable refers to.
const PARTS_IF_NAMED: u64 = 10;
/// The way down to where the weight gathers has at most so many steps.
const LONGEST_DESCENT: usize = 16;

/// One object, or several of one class that lie side by side in the tree.
pub struct Branch {
    /// By ascending number.
    pub nodes: Vec<Node>,
    pub retained: u64,
    /// Whether several roots lead to each, so that no one variable or object keeps it alive.
    pub is_shared: bool,
}

pub struct Tree<'a> {
    view: View<'a>,
    pub dominators: Dominators,
    /// The `Class` objects that are roots. Their statics count as variables.
    statics: FxHashSet<Ref>,
    /// What a root or one of those statics refers to.
    named: FxHashSet<Ref>,
}

impl<'a> Tree<'a> {
    /// A root that lasts only for one operation shares nothing with the others, or a list would
    /// cease to hold its elements whenever `add` was running.
    pub fn new(graph: &HeapGraph<'a>, weigh: impl Fn(Ref) -> u64) -> Tree<'a> {
        let mirrors = graph.roots.iter().filter(|it| matches!(it.0, Holder::Mirror(_)));
        let statics: FxHashSet<Ref> = mirrors.map(|&(_, mirror)| mirror).collect();
        let mut named: FxHashSet<Ref> = graph.roots.iter().map(|&(_, root)| root).collect();
        for &mirror in &statics {
            graph.each_successor(mirror, |object| _ = named.insert(object));
        }
        let mut roots = [Vec::new(), Vec::new()];
        for &(holder, root) in &graph.roots {
            roots[usize::from(graph.is_passing(holder, root))].push(root);
        }
        Tree { view: graph.view, dominators: graph.dominators(roots, weigh), statics, named }
    }

    /// The nodes that no object but a root's class dominates.
    pub fn top_nodes(&self) -> impl Iterator<Item = Node> {
        self.dominators.children(TOP).flat_map(|node| {
            let is_class = self.statics.contains(&self.dominators.object(node));
            let statics = is_class.then(|| self.dominators.children(node));
            statics.into_iter().flatten().chain((!is_class).then_some(node))
        })
    }

    /// Largest first.
    pub fn tops(&self, is_wanted: impl Fn(Node) -> bool) -> Vec<Branch> {
        let nodes = self.top_nodes().filter(|&node| is_wanted(node));
        let (named, shared): (Vec<_>, Vec<_>) =
            nodes.partition(|&node| self.named.contains(&self.dominators.object(node)));
        let shared = self.branches(shared, PARTS).map(|it| Branch { is_shared: true, ..it });
        largest_first(self.branches(named, PARTS_IF_NAMED).chain(shared))
    }

    /// Largest first.
    pub fn below(&self, branch: &Branch) -> Vec<Branch> {
        let children = branch.nodes.iter().flat_map(|&node| self.dominators.children(node));
        largest_first(self.branches(children, PARTS))
    }

    pub fn keeper(&self, branch: &Branch) -> Keeper {
        let (memory, first) = (&self.view.memory, self.dominators.object(branch.nodes[0]));
        match branch.nodes.len() as u64 {
            1 => Keeper::Object { object: self.view.label(first) },
            count => Keeper::Group {
                class: memory.shape(memory.shape_of(first)).name.to_string(),
                count,
            },
        }
    }

    fn branches(
        &self,
        nodes: impl IntoIterator<Item = Node>,
        parts: u64,
    ) -> impl Iterator<Item = Branch> {
        let mut by_class = ByClass::<Vec<Node>>::default();
        for node in nodes.into_iter().filter(|&node| self.dominators.retained(node) > 0) {
            by_class.of(self.view, self.dominators.object(node)).push(node);
        }
        by_class.values.into_values().flat_map(move |mut nodes| {
            let (is_few, total) = (nodes.len() as u64 <= PARTS, self.weight(&nodes));
            let is_large = |node: &mut Node| self.dominators.retained(*node) * parts >= total;
            let alone = nodes.extract_if(.., |node| is_few || is_large(node));
            let mut groups: Vec<Vec<Node>> = alone.map(|node| vec![node]).collect();
            nodes.sort_unstable();
            groups.extend(Some(nodes).filter(|rest| !rest.is_empty()));
            groups.into_iter().map(|nodes| self.branch(nodes))
        })
    }

    fn branch(&self, nodes: Vec<Node>) -> Branch {
        Branch { retained: self.weight(&nodes), nodes, is_shared: false }
    }

    fn weight(&self, nodes: &[Node]) -> u64 {
        nodes.iter().map(|&node| self.dominators.retained(node)).sum()
    }

    /// The objects at which a branch's weight gathers: the list and not the cache that has it, and
    /// both lists of a cache that has two. None of them is lighter than `least`.
    pub fn narrowed(&self, branch: Branch, least: u64) -> Vec<Branch> {
        let &[top] = &branch.nodes[..] else { return vec![branch] };
        let node = self.descend(top, least);
        let found = Branch { is_shared: branch.is_shared, ..self.branch(vec![node]) };
        let class = self.class(node);
        if class.is_library() || class.is_array() {
            return vec![found];
        }
        let is_part = |it: &Branch| {
            it.nodes.len() == 1
                && it.retained >= least
                && self.class(it.nodes[0]).name != class.name
        };
        let parts: Vec<Branch> = self.below(&found).into_iter().filter(is_part).collect();
        if parts.len() < 2 || !is_most_of(parts.iter().map(|it| it.retained).sum(), found.retained)
        {
            return vec![found];
        }
        let parts = parts.into_iter().map(|part| Branch { is_shared: found.is_shared, ..part });
        parts.flat_map(|part| self.narrowed(part, least)).collect()
    }

    fn descend(&self, top: Node, least: u64) -> Node {
        let retained = |node: Node| self.dominators.retained(node);
        let mut way = vec![top];
        while way.len() < LONGEST_DESCENT
            && let Some(next) = (self.dominators.children(way[way.len() - 1]))
                .find(|&it| retained(it) >= least && is_most_of(retained(it), retained(top)))
            && way.iter().all(|&it| self.class(it).name != self.class(next).name)
        {
            way.push(next);
        }
        let object = |node| self.dominators.object(node);
        let is_inside = |pair: &[Node]| self.view.is_inside(object(pair[1]), object(pair[0]));
        if let Some(opaque) = way.windows(2).position(is_inside) {
            way.truncate(opaque + 1);
        }
        while let [.., owner, last] = way[..]
            && is_part_of(self.class(last), self.class(owner))
        {
            way.pop();
        }
        way[way.len() - 1]
    }

    fn class(&self, node: Node) -> &Class {
        self.view.class(self.view.class_of(self.dominators.object(node)))
    }
}

/// Whether a reader would think of its owner instead, as with a list's array or a map's node.
fn is_part_of(class: &Class, owner: &Class) -> bool {
    match class.is_array() {
        true => owner.is_array() || owner.is_library() && &*owner.name != "java/lang/Class",
        false => class.is_library() && owner.is_library() && class.name.contains('$'),
    }
}

fn is_most_of(part: u64, whole: u64) -> bool {
    5 * part >= 4 * whole
}

pub fn largest_first(branches: impl Iterator<Item = Branch>) -> Vec<Branch> {
    let mut branches: Vec<Branch> = branches.collect();
    branches.sort_by_key(|branch| (Reverse(branch.retained), branch.nodes[0]));
    branches
}
