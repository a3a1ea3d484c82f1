//! The dominator tree: an object lies below the nearest one that every path to it goes through.
//!
//! This is the Semi-NCA algorithm. Objects are numbered in depth-first order, and of the references
//! only those to an object with a lower number are stored, so a heap that is a tree stores none.

use crate::machine::observe::graph::{HeapGraph, VISIT_WORK};
use crate::memory::{PerObject, Ref, Scout};

/// An object's number in the tree. It is higher than that of any object above it.
pub type Node = u32;

/// Stands for all the roots together. As a child or a sibling it means that there is none.
pub const TOP: Node = 0;

/// A climb to a dominator starts to leap after so many steps.
const SHORT_CLIMB: u32 = 4;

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
        let (mut search, mut numbers) = (Search::new(), self.view.memory.per_object());
        roots.iter().for_each(|roots| search.explore(self, roots, &mut numbers, &weigh));
        drop(numbers);
        self.view.charge_observer(2 * VISIT_WORK * search.objects.len() as u64);

        search.settle_semidominators();
        let Search { objects, weights, mut parents, mut semis, .. } = search;
        let mut retained: Vec<u64> = (weights.into_iter().zip(&objects))
            .map(|(weight, &object)| if weight < u32::MAX { weight.into() } else { weigh(object) })
            .collect();
        raise_to_dominators(&mut parents, &semis);
        // Memory that is new to the process is slow, so the two lists are used again.
        semis.fill(TOP);
        let (mut first_child, mut next_sibling) = (semis, parents);
        for node in (1..objects.len()).rev() {
            let above = next_sibling[node] as usize;
            retained[above] += retained[node];
            next_sibling[node] = std::mem::replace(&mut first_child[above], node as Node);
        }
        Dominators { objects, retained, first_child, next_sibling }
    }
}

impl Dominators {
    pub fn object(&self, node: Node) -> Ref {
        self.objects[node as usize]
    }

    /// The objects of this node and of those that follow it.
    pub fn objects_from(&self, node: Node) -> &[Ref] {
        &self.objects[node as usize..]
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
    /// Taken while each object is at hand, and cut short to save the host's memory.
    weights: Vec<u32>,
    parents: Vec<Node>,
    /// The lowest node with a path to this one that passes only through higher nodes than it.
    semis: Vec<Node>,
    /// References from a higher node to a lower, the lower one first.
    backward: Vec<(Node, Node)>,
}

impl Search {
    fn new() -> Search {
        Search {
            objects: vec![Ref::NULL],
            weights: vec![0],
            parents: vec![TOP],
            semis: vec![TOP],
            backward: Vec::new(),
        }
    }

    /// Numbers what these roots lead to. References to what earlier roots led to don't count.
    fn explore(
        &mut self,
        graph: &HeapGraph<'_>,
        roots: &[Ref],
        numbers: &mut PerObject<Node>,
        weigh: impl Fn(Ref) -> u64,
    ) {
        let first = self.objects.len() as Node;
        let mut pending: Vec<(Ref, Node)> = roots.iter().rev().map(|&root| (root, TOP)).collect();
        let (memory, mut scout) = (&graph.view.memory, Scout::default());
        while let Some((object, from)) = pending.pop() {
            scout.run_ahead(memory, &pending, |it| it.0);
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
            self.weights.push(weigh(object).try_into().unwrap_or(u32::MAX));
            self.parents.push(from);
            self.semis.push(from);

            let waiting = pending.len();
            graph.each_successor(object, |target| match numbers.get(target) {
                0 => {
                    memory.prefetch(target);
                    pending.push((target, node));
                }
                lower if (first..node).contains(&lower) => self.add_backward(lower, node),
                _ => {}
            });
            pending[waiting..].reverse();
        }
    }

    #[inline]
    fn add_backward(&mut self, node: Node, referrer: Node) {
        if self.semis[node as usize] != TOP && self.backward.last() != Some(&(node, referrer)) {
            self.backward.push((node, referrer));
        }
    }

    fn settle_semidominators(&mut self) {
        let (mut backward, parents, semis) =
            (std::mem::take(&mut self.backward), &self.parents, &mut self.semis);
        backward.sort_unstable();
        // For some settled nodes: a node far above it, and the lowest semidominator on the way
        // there, plus one. The zeroes of the others cost the host no memory.
        let mut shortcuts: Vec<[Node; 2]> = vec![[0; 2]; parents.len()];
        let mut way = Vec::new();
        for (node, referrer) in backward.into_iter().rev() {
            let mut step = referrer as usize;
            let (end, mut lowest) = loop {
                let (above, lowest) = match shortcuts[step] {
                    [_, 0] => (parents[step], semis[step]),
                    [above, lowest] => (above, lowest - 1),
                };
                if above <= node {
                    break (above, lowest);
                }
                way.push((step as Node, lowest));
                step = above as usize;
            };
            for (passed, own) in way.drain(..).rev() {
                lowest = lowest.min(own);
                shortcuts[passed as usize] = [end, lowest + 1];
            }
            semis[node as usize] = semis[node as usize].min(lowest);
        }
    }
}

/// A node's dominator is the first one above it that is no higher than its semidominator.
fn raise_to_dominators(above: &mut [Node], semis: &[Node]) {
    let mut leaps = Leaps::default();
    for (node, &semi) in semis.iter().enumerate() {
        let (mut found, mut steps) = (above[node], 0);
        while found > semi {
            steps += 1;
            let far = (steps > SHORT_CLIMB).then(|| leaps.far_above(found, above));
            found = far.filter(|&far| far > semi).unwrap_or(above[found as usize]);
        }
        above[node] = found;
    }
}

/// For each node, its depth and a far ancestor. Their distances are skew-binary numbers, so that
/// the climb from the end of a long chain takes few steps. Most heaps never need them.
#[derive(Default)]
struct Leaps(Vec<(u32, Node)>);

impl Leaps {
    fn far_above(&mut self, node: Node, dominators: &[Node]) -> Node {
        let leaps = &mut self.0;
        leaps.resize(leaps.len().max(1), (0, TOP));
        while leaps.len() <= node as usize {
            let above = dominators[leaps.len()];
            let (depth, far) = leaps[above as usize];
            let (far_depth, farther) = leaps[far as usize];
            let is_even = depth - far_depth == far_depth - leaps[farther as usize].0;
            leaps.push((depth + 1, if is_even { farther } else { above }));
        }
        leaps[node as usize].1
    }
}
