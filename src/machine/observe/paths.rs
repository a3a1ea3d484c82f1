//! Why an object is alive: a shortest chain of references from a root.

use std::collections::VecDeque;

use super::survey::{Graph, PerObject};
use crate::machine::Machine;
use crate::machine::roots::Holder;
use crate::memory::Ref;
use crate::report::{Link, Root, RootPath};

/// Of a longer chain, only the start and the last link are told.
const LINKS_TOLD: usize = 5;

impl Machine {
    /// Prefers the program's own roots. `None` if the object isn't strongly reachable.
    pub(super) fn root_path(&self, target: Ref) -> Option<RootPath> {
        self.root_paths(&[target]).pop()
    }

    /// One for each target that is strongly reachable.
    pub(super) fn root_paths(&self, targets: &[Ref]) -> Vec<RootPath> {
        let chains = self.search(&Graph::new(self), targets);
        chains.iter().map(|(holder, chain)| self.tell(*holder, chain)).collect()
    }

    fn tell(&self, holder: Holder, chain: &[Ref]) -> RootPath {
        let (root, start) = self.describe_root(holder, chain);
        let link = |index: usize, skipped: usize| Link {
            via: (index > start).then(|| self.edge_name(chain[index - 1], chain[index])).flatten(),
            object: self.label(chain[index]),
            skipped: skipped as u64,
        };
        let last = chain.len() - 1;
        let told = start..last.min(start + LINKS_TOLD - 1);
        let end = link(last, last - told.end);
        RootPath { root, links: told.map(|index| link(index, 0)).chain([end]).collect() }
    }

    /// For each target found: the root's holder, and the objects from the root to the target.
    fn search(&self, graph: &Graph<'_>, targets: &[Ref]) -> Vec<(Holder, Vec<Ref>)> {
        let mut found = Vec::new();
        // A root is its own parent.
        let mut parents = PerObject::<u32>::new(self);
        let mut roots = graph.roots.clone();
        roots.sort_by_key(|&(holder, _)| self.rank(graph, holder));
        for rank in roots.chunk_by(|a, b| self.rank(graph, a.0) == self.rank(graph, b.0)) {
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
                graph.each_successor(object, |next| reach(object, next, &mut queue));
            }
        }
        found
    }

    /// Roots that a reader can find in the source come first.
    fn rank(&self, graph: &Graph<'_>, holder: Holder) -> u8 {
        match holder {
            Holder::Local(frame, _) | Holder::Operand(frame)
                if self.method(frame.method).hidden =>
            {
                3
            }
            Holder::Local(frame, _) if self.method(frame.method).is_programs => 0,
            Holder::Mirror(_) if graph.is_programs(holder) => 0,
            _ if graph.is_programs(holder) => 1,
            _ => 2,
        }
    }

    /// The root, and the place in the chain of the object that it refers to.
    fn describe_root(&self, holder: Holder, chain: &[Ref]) -> (Root, usize) {
        let root = match holder {
            Holder::Local(frame, slot) => Root::Local {
                thread: self.thread_name(frame.thread),
                method: self.method_name(frame.method),
                slot,
                name: self.variable(frame, slot).map(|(local, _)| local.name.to_string()),
            },
            Holder::Operand(frame) => Root::Operand {
                thread: self.thread_name(frame.thread),
                method: self.method_name(frame.method),
            },
            Holder::Thread(thread) => Root::Thread { name: self.thread_name(thread) },
            Holder::Constant(class) => Root::Literal { class: self.class_name(class) },
            Holder::Mirror(class) => {
                match chain.get(1).and_then(|&it| self.edge_name(chain[0], it)) {
                    Some(field) => {
                        return (Root::Static { class: self.class_name(class), field }, 1);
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
        let memory = &self.memory;
        let shape = memory.shape(memory.shape_of(from));
        if shape.element().is_some() {
            let mut indices = 0..memory.written_length(from) as i32;
            return indices
                .find(|&it| memory.load_ref(from, it) == Some(to))
                .map(|it| format!("[{it}]"));
        }
        let mut references =
            shape.fields.iter().filter(|it| it.ty == crate::memory::Type::Reference);
        references.rfind(|it| memory.get_ref(from, it.slot) == to).map(|it| it.name.to_string())
    }
}

/// From the root down.
fn chain_to(object: Ref, parents: &PerObject<u32>) -> Vec<Ref> {
    let up = |&object: &Ref| Some(Ref(parents.get(object))).filter(|&it| it != object);
    let mut chain: Vec<Ref> = std::iter::successors(Some(object), up).collect();
    chain.reverse();
    chain
}
