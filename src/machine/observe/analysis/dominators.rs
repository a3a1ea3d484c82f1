//! The dominator tree: an object lies below the nearest one that every path to it goes through.
//!
//! This is the Semi-NCA algorithm. Objects are numbered in depth-first order, and of the references
//! only those to an object with a lower number are stored, so a heap that is a tree stores none.

use crate::machine::observe::graph::{HeapGraph, PerObject, VISIT_WORK};
use crate::memory::Ref;

/// An object's number in the tree. It is higher than that of any object above it.
pub type Node = u32;

/// Stands for all the roots together. As a child or a sibling it means that there is none.
pub const TOP: Node = 0;

pub struct Dominators {
    objects: Vec<Ref>,
    retained: Vec<u64>,
    first_child: Vec<Node>,
    next_sibling: Vec<Node>,
}

impl HeapGraph<'_> {
    /// The bytes that would become unreachable with this object, which need not be reachable now.
    pub fn retained_size(&self, object: Ref) -> u64 {
        let memory = &self.view.memory;
        let weigh =
            |held| if held == object || !memory.is_jvms(held) { memory.size(held) } else { 0 };
        let roots = self.roots.iter().map(|&(_, root)| root).collect();
        let Dominators { objects, retained, .. } = self.dominators([roots, vec![object]], weigh);
        objects.iter().zip(retained).find(|&(&it, _)| it == object).map_or(0, |(_, size)| size)
    }

    /// Of what the roots lead to. The second lot of them gets only what the first doesn't reach.
    /// `weigh` gives the bytes that an object itself counts for.
    pub fn dominators(&self, roots: [Vec<Ref>; 2], weigh: impl Fn(Ref) -> u64) -> Dominators {
        let (mut search, mut numbers) = (Search::new(), PerObject::new(self.view));
        roots.iter().for_each(|roots| search.explore(self, roots, &mut numbers));
        drop(numbers);
        self.view.charge_observer(2 * VISIT_WORK * search.objects.len() as u64);

        search.settle_semidominators();
        let Search { objects, parents, semis, .. } = search;
        Dominators::new(objects, nearest_dominators(parents, semis), weigh)
    }
}

impl Dominators {
    fn new(objects: Vec<Ref>, dominators: Vec<Node>, weigh: impl Fn(Ref) -> u64) -> Dominators {
        let (mut retained, mut first_child) = (vec![0; objects.len()], vec![TOP; objects.len()]);
        let mut next_sibling = dominators;
        for node in (1..objects.len()).rev() {
            let above = next_sibling[node] as usize;
            retained[node] += weigh(objects[node]);
            retained[above] += retained[node];
            next_sibling[node] = std::mem::replace(&mut first_child[above], node as Node);
        }
        Dominators { objects, retained, first_child, next_sibling }
    }

    pub fn object(&self, node: Node) -> Ref {
        self.objects[node as usize]
    }

    /// The weight of the object and of all that would be unreachable without it.
    pub fn retained(&self, node: Node) -> u64 {
        self.retained[node as usize]
    }

    /// By ascending number.
    pub fn children(&self, node: Node) -> impl Iterator<Item = Node> {
        let unless_none = |node: Node| Some(node).filter(|&it| it != TOP);
        let first = unless_none(self.first_child[node as usize]);
        std::iter::successors(first, move |&it| unless_none(self.next_sibling[it as usize]))
    }

    /// Visits a node and all below it, each with its depth, but for branches that weigh nothing.
    pub fn each_below(&self, node: Node, mut visit: impl FnMut(Node, u32)) {
        visit(node, 0);
        let mut pending = Vec::new();
        let mut next = (self.first_child[node as usize], 1);
        while let Some((node, depth)) =
            Some(next).filter(|it| it.0 != TOP).or_else(|| pending.pop())
        {
            next = (self.next_sibling[node as usize], depth);
            if self.retained(node) > 0 {
                visit(node, depth);
                pending.extend(Some(next).filter(|it| it.0 != TOP));
                next = (self.first_child[node as usize], depth + 1);
            }
        }
    }
}

/// A depth-first search. Each list but the last is indexed by [`Node`].
struct Search {
    objects: Vec<Ref>,
    parents: Vec<Node>,
    /// The lowest node with a path to this one that passes only through higher nodes than it.
    semis: Vec<Node>,
    /// Where the list of the higher nodes that refer to this one starts. 0 ends a list.
    first_referrer: Vec<u32>,
    /// Each with the place of the next.
    referrers: Vec<(Node, u32)>,
}

impl Search {
    fn new() -> Search {
        Search {
            objects: vec![Ref::NULL],
            parents: vec![TOP],
            semis: vec![TOP],
            first_referrer: vec![0],
            referrers: vec![(TOP, 0)],
        }
    }

    /// Numbers what these roots lead to. References to what earlier roots led to don't count.
    fn explore(&mut self, graph: &HeapGraph<'_>, roots: &[Ref], numbers: &mut PerObject<Node>) {
        let first = self.objects.len() as Node;
        let mut pending: Vec<(Ref, Node)> = roots.iter().rev().map(|&root| (root, TOP)).collect();
        while let Some((object, from)) = pending.pop() {
            if let known @ 1.. = numbers.get(object) {
                if known >= first {
                    let semi = &mut self.semis[known as usize];
                    *semi = from.min(*semi);
                }
                continue;
            }
            let node = self.objects.len() as Node;
            numbers.set(object, node);
            self.objects.push(object);
            self.parents.push(from);
            self.semis.push(from);
            self.first_referrer.push(0);

            let waiting = pending.len();
            graph.each_successor(object, |target| match numbers.get(target) {
                0 => pending.push((target, node)),
                lower if (first..node).contains(&lower) => self.add_referrer(lower, node),
                _ => {}
            });
            pending[waiting..].reverse();
        }
    }

    fn add_referrer(&mut self, node: Node, referrer: Node) {
        let first = &mut self.first_referrer[node as usize];
        if self.semis[node as usize] != TOP && self.referrers[*first as usize].0 != referrer {
            self.referrers.push((referrer, *first));
            *first = self.referrers.len() as u32 - 1;
        }
    }

    fn settle_semidominators(&mut self) {
        let first_referrer = std::mem::take(&mut self.first_referrer);
        let referrers = std::mem::take(&mut self.referrers);
        if referrers.len() == 1 {
            return;
        }
        // For each settled node: a node above it, and the lowest semidominator on the way there.
        let mut shortcuts: Vec<(Node, Node)> = self.parents.iter().map(|&it| (it, TOP)).collect();
        let mut way = Vec::new();
        for node in (1..self.objects.len()).rev() {
            let mut place = first_referrer[node];
            while place != 0 {
                let (referrer, next) = referrers[place as usize];
                let mut step = referrer as usize;
                while shortcuts[step].0 as usize > node {
                    way.push(step as Node);
                    step = shortcuts[step].0 as usize;
                }
                let (end, mut lowest) = shortcuts[step];
                for passed in way.drain(..).rev() {
                    lowest = lowest.min(shortcuts[passed as usize].1);
                    shortcuts[passed as usize] = (end, lowest);
                }
                self.semis[node] = self.semis[node].min(lowest);
                place = next;
            }
            shortcuts[node].1 = self.semis[node];
        }
    }
}

/// A node's dominator is the first one above it that is no higher than its semidominator.
fn nearest_dominators(parents: Vec<Node>, semis: Vec<Node>) -> Vec<Node> {
    let mut dominators = parents;
    if dominators == semis {
        return dominators;
    }
    // For each node, its depth and a far ancestor. Their distances are skew-binary numbers, so
    // that the climb from the end of a long chain takes few steps.
    let mut leaps: Vec<(u32, Node)> = vec![(0, TOP); semis.len()];
    for node in 1..semis.len() {
        let (mut above, semi) = (dominators[node], semis[node]);
        while above > semi {
            let (_, far) = leaps[above as usize];
            above = if far > semi { far } else { dominators[above as usize] };
        }
        dominators[node] = above;
        let (depth, far) = leaps[above as usize];
        let (far_depth, farther) = leaps[far as usize];
        let is_even = depth - far_depth == far_depth - leaps[farther as usize].0;
        leaps[node] = (depth + 1, if is_even { farther } else { above });
    }
    dominators
}
