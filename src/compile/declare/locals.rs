//! A set of local variables that grows without changing its earlier copies.

use std::cmp::Reverse;
use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::FxBuildHasher;

use crate::compile::symbols::Local;

/// A binary tree, in which the bits of a name's hash spell the way to its variable. Adding one
/// copies only the nodes on that way.
#[derive(Clone, Default)]
pub struct Locals(Option<Rc<Node>>);

#[derive(Clone)]
struct Node {
    local: Local,
    below: [Locals; 2],
}

impl Locals {
    pub fn get(&self, name: &str) -> Option<&Local> {
        let mut node = self.0.as_ref()?;
        let mut way = FxBuildHasher.hash_one(name);
        while *node.local.name != *name {
            node = node.below[next_turn(&mut way)].0.as_ref()?;
        }
        Some(&node.local)
    }

    /// Takes the place of any variable of the same name.
    pub(super) fn insert(&mut self, local: Local) {
        let way = FxBuildHasher.hash_one(&*local.name);
        self.insert_along(way, local);
    }

    fn insert_along(&mut self, mut way: u64, local: Local) {
        match self.0.as_mut().map(Rc::make_mut) {
            Some(node) if node.local.name == local.name => node.local = local,
            Some(node) => {
                let turn = next_turn(&mut way);
                node.below[turn].insert_along(way, local);
            }
            None => self.0 = Some(Rc::new(Node { local, below: Default::default() })),
        }
    }

    pub fn latest_first(&self) -> Vec<&Local> {
        let (mut all, mut waiting) = (Vec::new(), vec![self]);
        while let Some(tree) = waiting.pop() {
            if let Some(node) = &tree.0 {
                all.push(&node.local);
                waiting.extend(&node.below);
            }
        }
        all.sort_by_key(|local| Reverse(local.span));
        all
    }
}

fn next_turn(way: &mut u64) -> usize {
    *way = way.rotate_right(1);
    (*way >> 63) as usize
}
