//! Why an object is alive: a shortest chain of references from a root.

use std::collections::VecDeque;

use crate::machine::observe::View;
use crate::machine::observe::graph::{Edge, HeapGraph, PerObject};
use crate::machine::roots::Holder;
use crate::memory::Ref;
use crate::report::{Link, Root, RootPath};

/// Of a longer chain, only the start and the last link are told.
const LINKS_TOLD: usize = 5;

impl View<'_> {
    /// Prefers the program's own roots. `None` if the object isn't strongly reachable.
    pub fn root_path(&self, target: Ref) -> Option<RootPath> {
        self.root_paths(&[target]).pop()
    }

    /// One for each target that is strongly reachable.
    pub fn root_paths(&self, targets: &[Ref]) -> Vec<RootPath> {
        let graph = self.graph();
        graph.search(targets).iter().map(|(holder, chain)| graph.tell(*holder, chain)).collect()
    }
}

impl HeapGraph<'_> {
    fn tell(&self, holder: Holder, chain: &[Ref]) -> RootPath {
        let (root, start) = self.describe_root(holder, chain);
        let link = |index: usize, skipped: usize| Link {
            via: (index > start).then(|| self.edge_name(chain[index - 1], chain[index])).flatten(),
            object: self.view.label(chain[index]),
            skipped: skipped as u64,
        };
        let last = chain.len() - 1;
        let told = start..last.min(start + LINKS_TOLD - 1);
        let end = link(last, last - told.end);
        RootPath { root, links: told.map(|index| link(index, 0)).chain([end]).collect() }
    }

    /// For each target found: the root's holder, and the objects from the root to the target.
    pub fn search(&self, targets: &[Ref]) -> Vec<(Holder, Vec<Ref>)> {
        let mut found = Vec::new();
        // A root is its own parent.
        let mut parents = PerObject::<u32>::new(self.view);
        let mut roots = self.roots.clone();
        roots.sort_by_key(|&(holder, _)| self.rank(holder));
        for rank in roots.chunk_by(|a, b| self.rank(a.0) == self.rank(b.0)) {
            let mut queue = VecDeque::new();
            let mut reach = |parent: Ref, object: Ref, queue: &mut VecDeque<Ref>| {
                if found.len() == targets.len() {
                    return queue.clear();
                } else if parents.get(object) != 0 {
                    return;
                }
                parents.set(object, parent.0);
                queue.push_back(object);
                if targets.contains(&object) {
                    let chain = chain_to(object, &parents);
                    found.extend(rank.iter().find(|it| it.1 == chain[0]).map(|it| (it.0, chain)));
                }
            };
            rank.iter().for_each(|&(_, root)| reach(root, root, &mut queue));
            while let Some(object) = queue.pop_front() {
                self.each_successor(object, |next| reach(object, next, &mut queue));
            }
        }
        found
    }

    /// Roots that a reader can find in the source come first.
    fn rank(&self, holder: Holder) -> u8 {
        match holder {
            Holder::Local(frame, _) | Holder::Operand(frame)
                if self.view.method(frame.method).hidden =>
            {
                3
            }
            Holder::Local(frame, _) if self.view.method(frame.method).is_programs => 0,
            Holder::Mirror(_) if self.is_programs(holder) => 0,
            _ if self.is_programs(holder) => 1,
            _ => 2,
        }
    }

    /// The root, and the place in the chain of the object that it refers to.
    fn describe_root(&self, holder: Holder, chain: &[Ref]) -> (Root, usize) {
        let root = match holder {
            Holder::Local(frame, slot) => Root::Local {
                thread: self.view.thread_name(frame.thread),
                method: self.view.method_name(frame.method),
                slot,
                name: self.view.variable(frame, slot).map(|(local, _)| local.name.to_string()),
            },
            Holder::Operand(frame) => Root::Operand {
                thread: self.view.thread_name(frame.thread),
                method: self.view.method_name(frame.method),
            },
            Holder::Thread(thread) => Root::Thread { name: self.view.thread_name(thread) },
            Holder::Constant(class) => Root::Literal { class: self.view.class_name(class) },
            Holder::Mirror(class) => {
                match chain.get(1).and_then(|&it| self.edge_name(chain[0], it)) {
                    Some(field) => {
                        return (Root::Static { class: self.view.class_name(class), field }, 1);
                    }
                    None => Root::Jvm,
                }
            }
            Holder::Jvm => Root::Jvm,
        };
        (root, 0)
    }

    /// The field or element of `from` that refers to `to`. A loader has none for its classes.
    fn edge_name(&self, from: Ref, to: Ref) -> Option<String> {
        match self.edges(from).find(|&(_, target)| target == to)?.0 {
            Edge::Field(field) => Some(self.view.field_name(from, field)),
            Edge::Element(index) => Some(format!("[{index}]")),
            Edge::Loading => None,
        }
    }
}

/// From the root down.
fn chain_to(object: Ref, parents: &PerObject<u32>) -> Vec<Ref> {
    let up = |&object: &Ref| Some(Ref(parents.get(object))).filter(|&it| it != object);
    let mut chain: Vec<Ref> = std::iter::successors(Some(object), up).collect();
    chain.reverse();
    chain
}
