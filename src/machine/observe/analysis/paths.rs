//! Why an object is alive: a shortest chain of references from a root.

use std::collections::VecDeque;

use crate::machine::observe::View;
use crate::machine::observe::graph::HeapGraph;
use crate::machine::observe::select::INSIDE;
use crate::machine::roots::Holder;
use crate::memory::{LoaderId, PerObject, Ref};
use crate::report::{Link, Relation, Root, RootPath};

/// Of a longer chain, only the start and the links that matter are told.
const FIRST_LINKS: usize = 4;
/// From an instance to its class, to the loader, to another class and to one of its statics.
const LOADING_LINKS: usize = 5;

impl View<'_> {
    /// Prefers the program's own roots. `None` if the object isn't strongly reachable.
    pub fn root_path(&self, target: Ref) -> Option<RootPath> {
        self.root_paths(&[target]).pop()
    }

    /// One for each target that is strongly reachable.
    pub fn root_paths(&self, targets: &[Ref]) -> Vec<RootPath> {
        let graph = self.graph();
        let chains = graph.search(targets);
        chains.iter().map(|(holder, chain)| graph.tell(*holder, chain, Ref::NULL)).collect()
    }
}

impl HeapGraph<'_> {
    /// A path to `target` that doesn't skip `through`, and on request one from another root.
    pub fn paths_through(&self, through: Ref, target: Ref, wants_two: bool) -> Vec<RootPath> {
        let mut chains = self.search(&[target]);
        if let Some((holder, chain)) = chains.first().filter(|_| wants_two) {
            let (_, start) = self.describe_root(*holder, chain);
            chains.extend(self.search_avoiding(&[target], chain[start]));
        }
        chains.iter().map(|(holder, chain)| self.tell(*holder, chain, through)).collect()
    }

    fn tell(&self, holder: Holder, chain: &[Ref], through: Ref) -> RootPath {
        let chain = &self.view.without_insides(chain, through)[..];
        let (root, start) = self.describe_root(holder, chain);
        let is_copy = |&object: &Ref| self.loader_of(object).is_some();
        let first_copy = self.has_loaders().then(|| chain.iter().position(is_copy)).flatten();
        let is_told = |index: usize| {
            index < start + FIRST_LINKS
                || index + 1 == chain.len()
                || chain[index] == through
                || first_copy.is_some_and(|it| (it..it + LOADING_LINKS).contains(&index))
        };
        let mut links = vec![self.link(chain[start], None, None)];
        let mut last = start;
        let is_lone_gap = |index: usize| is_told(index - 1) && is_told(index + 1);
        for index in (start + 1..chain.len()).filter(|&index| is_told(index) || is_lone_gap(index))
        {
            let skipped = (index - std::mem::replace(&mut last, index) - 1) as u64;
            self.add_link(&mut links, chain[index - 1], chain[index], skipped);
        }
        RootPath { root, links }
    }

    /// The statics of a loader's class live as long as the loader, so the way to them passes it.
    fn add_link(&self, links: &mut Vec<Link>, from: Ref, to: Ref, skipped: u64) {
        let mut via = self.edge_name(from, to);
        let mut relation = via.is_none().then(|| self.edge(from, to)?.relation()).flatten();
        via = via.or_else(|| relation.is_none().then(|| INSIDE.to_owned()));
        let class = self.view.classes.of_mirror(from).filter(|_| skipped == 0);
        if let (Some(class), Some(loader), Some(field)) = (class, self.loader_of(from), &via) {
            via = Some(format!("{}.{field}", self.view.class_name(class)));
            relation = Some(Relation::Static);
            let is_past_loader =
                |it: &mut Link| it.relation == Some(Relation::Defined) && it.skipped == 0;
            if links.pop_if(is_past_loader).is_none() {
                links.push(self.link(loader, None, Some(Relation::Loader)));
            }
        }
        links.push(Link { skipped, ..self.link(to, via, relation) });
    }

    fn link(&self, object: Ref, via: Option<String>, relation: Option<Relation>) -> Link {
        Link { via, relation, object: self.view.label(object), skipped: 0 }
    }

    /// The program's loader that defined the object's class, or the class that it stands for.
    fn loader_of(&self, object: Ref) -> Option<Ref> {
        let memory = &self.view.memory;
        let loader = memory.shape(memory.shape_of(object)).loader;
        (loader != LoaderId::BUILT_IN).then(|| memory.loader_object(loader))
    }

    /// For each target found: the root's holder, and the objects from the root to the target.
    pub fn search(&self, targets: &[Ref]) -> Vec<(Holder, Vec<Ref>)> {
        self.search_avoiding(targets, Ref::NULL)
    }

    fn search_avoiding(&self, targets: &[Ref], avoided: Ref) -> Vec<(Holder, Vec<Ref>)> {
        let mut found = Vec::new();
        // A root is its own parent.
        let mut parents = self.view.memory.per_object::<u32>();
        parents.set(avoided, avoided.0);
        let mut is_target = self.view.memory.per_object::<bool>();
        targets.iter().for_each(|&target| is_target.set(target, true));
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
                if is_target.get(object) {
                    let chain = chain_to(object, &parents);
                    found.extend(rank.iter().find(|it| it.1 == chain[0]).map(|it| (it.0, chain)));
                }
            };
            rank.iter().for_each(|&(_, root)| reach(root, root, &mut queue));
            while let Some(object) = queue.pop_front() {
                self.view.memory.prefetch_among(&queue);
                self.each_successor(object, |next| reach(object, next, &mut queue));
            }
        }
        found
    }

    /// Roots that a reader can find in the source come first, and those of one operation last.
    fn rank(&self, holder: Holder) -> u8 {
        match holder {
            Holder::Local(frame, _) | Holder::Operand(frame)
                if self.view.method(frame.method).hidden =>
            {
                4
            }
            Holder::Local(frame, _) if self.view.method(frame.method).is_programs => 0,
            Holder::Local(..) | Holder::Operand(_) => 3,
            Holder::Mirror(_) | Holder::Thread(_) if self.is_programs(holder) => 0,
            _ if self.is_programs(holder) => 1,
            _ => 2,
        }
    }

    /// The root, and the place in the chain of the object that it refers to.
    pub fn describe_root(&self, holder: Holder, chain: &[Ref]) -> (Root, usize) {
        let view = self.view;
        let root = match holder {
            Holder::Local(frame, slot) => Root::Local {
                thread: view.thread_name(frame.thread),
                method: view.method_name(frame.method),
                slot,
                name: view.variable(frame, slot).map(|(local, _)| local.name.to_string()),
                in_scope: view.variable(frame, slot).is_some_and(|(_, in_scope)| in_scope),
            },
            Holder::Operand(frame) => Root::Operand {
                thread: view.thread_name(frame.thread),
                method: view.method_name(frame.method),
            },
            Holder::Thread(thread) => Root::Thread { name: view.thread_name(thread) },
            Holder::Constant(class) => Root::Literal { class: view.class_name(class) },
            Holder::Mirror(class) => {
                match chain.get(1).and_then(|&it| self.edge_name(chain[0], it)) {
                    Some(field) => {
                        return (Root::Static { class: view.class_name(class), field }, 1);
                    }
                    None => Root::Jvm,
                }
            }
            Holder::Jvm => Root::Jvm,
        };
        (root, 0)
    }
}

/// From the root down.
fn chain_to(object: Ref, parents: &PerObject<u32>) -> Vec<Ref> {
    let up = |&object: &Ref| Some(Ref(parents.get(object))).filter(|&it| it != object);
    let mut chain: Vec<Ref> = std::iter::successors(Some(object), up).collect();
    chain.reverse();
    chain
}
