//! Finds the lists, trees and tables in a heap, and hangs each object from at most one other.

use rustc_hash::FxHashMap;

use super::face::{Side, footer_width};
use super::scene::{Card, Kind, Row, Scene};

/// The usual names of a link that leads back the way that another came.
const BACK_LINKS: [&str; 10] =
    ["prev", "previous", "pre", "pred", "prior", "before", "back", "parent", "father", "up"];
const WIDEST_FOOTER: i32 = 240;

/// How an object stands among those that hang from it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stance {
    /// They are on its right.
    Plain,
    /// A node of a list: the next is on its right, and what it carries is beneath it.
    Link,
    /// A node of a tree: its children are beneath it, and what it carries is on its right.
    Branch,
    /// An array with its elements beneath it.
    Row,
    /// An upright array with its elements on its right, as a hash table or a matrix is.
    Column,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Forward,
    Back,
    Other,
}

pub struct Node<'a> {
    pub card: &'a Card,
    pub space: usize,
    pub stance: Stance,
    /// For each of the card's rows.
    pub sides: Vec<Side>,
    pub parent: Option<usize>,
    /// Each with the row that points at it, in the order of those rows.
    pub children: Vec<(usize, usize)>,
    /// Each pointer's row and its target, if that is on the heap.
    pub edges: Vec<(usize, usize)>,
    roles: Vec<Role>,
}

impl Node<'_> {
    /// Whether it is an array that stands on the right of the objects that it points at.
    pub fn points_back(&self) -> bool {
        self.stance == Stance::Column && self.sides.first() == Some(&Side::Left)
    }
}

/// The key of each object's parent, by its own.
pub type Parents = FxHashMap<String, String>;

pub struct Forest<'a> {
    /// The cards of all spaces, in the scene's order.
    pub nodes: Vec<Node<'a>>,
    pub by_key: FxHashMap<&'a str, usize>,
}

impl<'a> Forest<'a> {
    /// `former` is of the figure before.
    pub fn of(scene: &'a Scene, former: &Parents) -> Forest<'a> {
        let spaces = scene.spaces.iter().enumerate();
        let cards: Vec<_> =
            spaces.flat_map(|(space, it)| it.cards.iter().map(move |card| (space, card))).collect();
        let by_key: FxHashMap<_, _> =
            cards.iter().enumerate().map(|(node, (_, card))| (card.key.as_str(), node)).collect();
        let node = |&(space, card): &(usize, &'a Card)| {
            let rows = card.rows.iter().enumerate();
            Node {
                card,
                space,
                stance: Stance::Plain,
                sides: vec![Side::Right; card.rows.len()],
                parent: None,
                children: Vec::new(),
                edges: rows
                    .filter_map(|(row, it)| Some((row, *by_key.get(it.target()?)?)))
                    .collect(),
                roles: vec![Role::Other; card.rows.len()],
            }
        };
        let mut forest = Forest { nodes: cards.iter().map(node).collect(), by_key };
        forest.find_links();
        forest.span(scene);
        (0..forest.nodes.len()).for_each(|node| _ = forest.keep_unlinked(node, former));
        (0..forest.nodes.len()).for_each(|node| forest.take_stance(node));
        forest
    }

    pub fn parents(&self) -> Parents {
        let key = |node: &Node| node.card.key.clone();
        self.nodes.iter().filter_map(|it| Some((key(it), key(&self.nodes[it.parent?])))).collect()
    }

    /// How many of a node's arrows lead to what doesn't hang from it.
    pub fn strays(&self, index: usize) -> i32 {
        let edges = self.nodes[index].edges.iter();
        edges.filter(|it| self.nodes[it.1].parent != Some(index)).count() as i32
    }

    /// The nodes of one tree, each before those that hang from it.
    pub fn members(&self, root: usize) -> Vec<usize> {
        let (mut members, mut done) = (vec![root], 0);
        while let Some(&node) = members.get(done) {
            members.extend(self.nodes[node].children.iter().map(|&(_, child)| child));
            done += 1;
        }
        members
    }

    /// Whether a row's arrow is part of a structure: it leads to a child, or back to the parent.
    pub fn is_structural(&self, index: usize, row: usize, target: usize) -> bool {
        let node = &self.nodes[index];
        node.children.binary_search(&(row, target)).is_ok()
            || node.roles[row] == Role::Back && node.parent == Some(target)
    }

    pub fn arrows_between_spaces(&self) -> i32 {
        let leaving = |node: &Node| {
            node.edges.iter().filter(|it| self.nodes[it.1].space != node.space).count()
        };
        self.nodes.iter().map(leaving).sum::<usize>() as i32
    }

    /// Tells, class by class, which fields lead on to more of the same structure.
    fn find_links(&mut self) {
        let mut classes = FxHashMap::<&str, Vec<usize>>::default();
        for (index, node) in self.nodes.iter().enumerate() {
            if node.card.kind == Kind::Record && !node.card.class.is_empty() {
                classes.entry(&node.card.class).or_default().push(index);
            }
        }
        for members in classes.values() {
            let roles = self.roles_in(members);
            for &member in members {
                let Node { card, roles: own, .. } = &mut self.nodes[member];
                for (row, role) in card.rows.iter().zip(own) {
                    *role = roles.iter().find(|it| it.0 == row.text).map_or(Role::Other, |it| it.1);
                }
            }
        }
    }

    fn roles_in(&self, members: &[usize]) -> Vec<(&'a str, Role)> {
        let mut links: Vec<&'a str> = Vec::new();
        for node in members.iter().map(|&member| &self.nodes[member]) {
            let is_alike = |other: usize| self.nodes[other].card.class == node.card.class;
            let is_brood = |other: &Node| {
                other.card.kind == Kind::Sequence && other.edges.iter().any(|it| is_alike(it.1))
            };
            let leads_on = |it: &&(usize, usize)| is_alike(it.1) || is_brood(&self.nodes[it.1]);
            let seen = node.edges.iter().filter(leads_on).map(|&(row, _)| &node.card.rows[row]);
            for row in node.card.rows.iter().filter(|row| row.is_link).chain(seen) {
                links.extend((!links.contains(&row.text.as_str())).then_some(row.text.as_str()));
            }
        }
        let named = links.iter().copied().find(|it| BACK_LINKS.contains(&&*it.to_lowercase()));
        let back =
            named.or_else(|| self.returning_link(members, &links)).filter(|_| links.len() > 1);
        let is_list = links.contains(&"next");
        let role = |link: &str| match link {
            _ if Some(link) == back => Role::Back,
            _ if is_list && link != "next" => Role::Other,
            _ => Role::Forward,
        };
        links.iter().map(|&link| (link, role(link))).collect()
    }

    /// The most used of the links whose every target points back by another link.
    fn returning_link(&self, members: &[usize], links: &[&'a str]) -> Option<&'a str> {
        let edges = |node: usize| {
            let Node { card, edges, .. } = &self.nodes[node];
            edges.iter().map(|&(row, target)| (card.rows[row].text.as_str(), target))
        };
        let uses = |link: &str| {
            let mut pairs = members.iter().flat_map(|&node| {
                edges(node).filter(move |it| it.0 == link).map(move |it| (node, it.1))
            });
            pairs.try_fold(0, |count, (node, target)| {
                edges(target).any(|it| it.0 != link && it.1 == node).then_some(count + 1)
            })
        };
        let counted =
            links.iter().filter_map(|&link| Some((uses(link).filter(|&it| it > 0)?, link)));
        counted.max_by_key(|&(count, link)| (count, link == "left")).map(|(_, link)| link)
    }

    /// Every node, in the order of a walk from the variables, and then from what nothing points at.
    fn walk(&self, named: &[usize]) -> Vec<usize> {
        let count = self.nodes.len();
        let mut is_target = vec![false; count];
        self.nodes.iter().flat_map(|it| &it.edges).for_each(|it| is_target[it.1] = true);
        let starts = named.iter().copied().chain((0..count).filter(|&it| !is_target[it]));
        let (mut order, mut seen) = (Vec::new(), vec![false; count]);
        for start in starts.chain(0..count) {
            let mut pending = vec![start];
            while let Some(index) = pending.pop() {
                if !std::mem::replace(&mut seen[index], true) {
                    order.push(index);
                    let node = &self.nodes[index];
                    let onward = node.edges.iter().filter(|it| node.roles[it.0] != Role::Back);
                    pending.extend(onward.rev().map(|it| it.1));
                }
            }
        }
        order
    }

    /// Links claim their targets first, so that a variable into the middle of a list doesn't cut it.
    fn span(&mut self, scene: &Scene) {
        let named = scene.named.iter().filter_map(|key| self.by_key.get(key.as_str()).copied());
        let named: Vec<usize> = named.collect();
        let order = self.walk(&named);
        let mut rank = vec![0; order.len()];
        order.iter().enumerate().for_each(|(place, &node)| rank[node] = place);
        let mut is_named = vec![false; order.len()];
        named.iter().for_each(|&node| is_named[node] = true);

        let mut tops: Vec<usize> = (0..order.len()).collect();
        for (garbage, role) in
            [false, true].map(|it| [(it, Role::Forward), (it, Role::Other)]).concat()
        {
            for &index in &order {
                for edge in 0..self.nodes[index].edges.len() {
                    let node = &self.nodes[index];
                    let (row, target) = node.edges[edge];
                    let other = &self.nodes[target];
                    let is_due = node.card.is_garbage() == garbage && node.roles[row] == role;
                    let is_free = other.parent.is_none()
                        && other.space == node.space
                        && !scene.spaces[node.space].keeps_order;
                    // What an older variable names stays where it was before anything held it.
                    let has_claim = role == Role::Forward
                        || [node, other].iter().all(|it| it.card.kind == Kind::Sequence)
                        || other.card.is_garbage() == garbage
                            && (!is_named[target] || rank[index] < rank[target]);
                    if is_due && is_free && has_claim && top(&mut tops, index) != target {
                        tops[target] = index;
                        self.nodes[target].parent = Some(index);
                        self.nodes[index].children.push((row, target));
                    }
                }
            }
        }
        self.nodes.iter_mut().for_each(|node| node.children.sort_unstable());
    }

    /// Nodes that were cut out of a list just before `after` stay in line, and the arrow goes round them.
    fn keep_unlinked(&mut self, after: usize, former: &Parents) -> Option<()> {
        let link = |node: usize| {
            let row = self.nodes[node].roles.iter().position(|&it| it == Role::Forward);
            row.filter(|_| self.forward_links(node) == 1)
        };
        let next = |node: usize| {
            self.nodes[node].children.iter().find(|it| Some(it.0) == link(node)).map(|it| it.1)
        };
        let before = self.nodes[after].parent.filter(|&it| next(it) == Some(after))?;
        let mut line = vec![after];
        while let Some(&last) = line.last().filter(|&&it| it != before) {
            let earlier = *self.by_key.get(former.get(&self.nodes[last].card.key)?.as_str())?;
            let is_held = last != after && self.nodes[last].parent.is_some_and(|it| it != earlier);
            let is_astray = self.nodes[earlier].space != self.nodes[after].space
                || earlier != before && next(earlier).is_some_and(|it| it != last);
            link(earlier).filter(|_| !is_held && !is_astray)?;
            line.push(earlier);
        }
        let cut_out = &line[1..line.len() - 1];
        if cut_out.iter().any(|&it| self.members(it).contains(&before)) {
            return None;
        }
        let rows: Vec<usize> = line[1..].iter().filter_map(|&it| link(it)).collect();
        for (pair, row) in line.windows(2).zip(rows) {
            self.nodes[pair[0]].parent = Some(pair[1]);
            let children = &mut self.nodes[pair[1]].children;
            children.retain(|it| it.0 != row);
            children.insert(children.partition_point(|it| it.0 < row), (row, pair[0]));
        }
        Some(())
    }

    fn forward_links(&self, index: usize) -> usize {
        self.nodes[index].roles.iter().filter(|&&role| role == Role::Forward).count()
    }

    fn take_stance(&mut self, index: usize) {
        let node = &self.nodes[index];
        let elsewhere = node.edges.iter().filter(|it| self.nodes[it.1].parent != Some(index));
        let strays = self.strays(index) as usize;
        let points_back = node.parent.is_none()
            && node.children.is_empty()
            && strays > 1
            && elsewhere.clone().all(|it| self.nodes[it.1].space == node.space && it.1 != index);
        let stance = match node.card.kind {
            Kind::Dictionary => Stance::Column,
            Kind::Sequence
                if self.is_table(index)
                    || strays > usize::from(matches!(node.children.len(), 1 | 2)) =>
            {
                Stance::Column
            }
            Kind::Sequence => Stance::Row,
            _ => {
                let onward = || node.edges.iter().filter(|it| node.roles[it.0] == Role::Forward);
                let is_linked = node.parent.is_some_and(|it| self.forward_links(it) > 0);
                let mut neighbours =
                    onward().map(|it| it.1).chain(node.parent.filter(|_| is_linked));
                let is_in_a_tree = neighbours.any(|it| self.forward_links(it) > 1);
                match self.forward_links(index) {
                    _ if self.is_cut_out(index) => Stance::Link,
                    0 => Stance::Plain,
                    1 if is_in_a_tree && !node.card.rows.iter().any(|row| row.text == "next") => {
                        Stance::Branch
                    }
                    1 if onward().any(|it| self.nodes[it.1].card.kind == Kind::Sequence) => {
                        Stance::Branch
                    }
                    1 if is_linked || onward().next().is_some() => Stance::Link,
                    1 => Stance::Plain,
                    _ => Stance::Branch,
                }
            }
        };
        let is_first_child = node.parent.is_some_and(|parent| {
            let Node { children, roles, .. } = &self.nodes[parent];
            let first = roles.iter().position(|&role| role == Role::Forward);
            children.iter().any(|&(row, child)| child == index && Some(row) == first)
        });
        let rows = || node.card.rows.iter().zip(&node.roles);
        let side = |(row, &role): (&Row, &Role)| match (stance, role) {
            (Stance::Column, _) if points_back => Side::Left,
            (Stance::Branch, Role::Forward) => Side::Down,
            (Stance::Branch, Role::Back) if !is_first_child => Side::Right,
            (_, Role::Back) => Side::Left,
            (Stance::Link, Role::Other) if row.target().is_some() => Side::Down,
            _ => Side::Right,
        };
        let sides: Vec<Side> = rows().map(side).collect();
        let footer = rows().zip(&sides).filter(|it| *it.1 == Side::Down).map(|it| it.0.0);
        if footer_width(footer) <= WIDEST_FOOTER {
            (self.nodes[index].stance, self.nodes[index].sides) = (stance, sides);
        }
    }

    /// Whether it stays in line with a node that it no longer points at.
    fn is_cut_out(&self, index: usize) -> bool {
        let Node { children, edges, .. } = &self.nodes[index];
        children.iter().any(|it| !edges.contains(it))
    }

    /// Whether an array holds chains, or other arrays.
    fn is_table(&self, index: usize) -> bool {
        let Node { edges, parent, .. } = &self.nodes[index];
        let is_called_table = parent.is_some_and(|parent| {
            let Node { card, children, .. } = &self.nodes[parent];
            children.iter().any(|&(row, child)| child == index && card.rows[row].text == "table")
        });
        let is_brood = parent.is_some_and(|parent| self.forward_links(parent) > 0);
        let is_chain = |node: usize| self.forward_links(node) == 1 && !is_brood;
        let is_line = |node: usize| is_chain(node) || self.nodes[node].card.kind == Kind::Sequence;
        is_called_table || !edges.is_empty() && edges.iter().all(|it| is_line(it.1))
    }
}

/// The root of a node's tree so far. It shortens the way for the next search.
fn top(tops: &mut [usize], mut node: usize) -> usize {
    while tops[node] != node {
        tops[node] = tops[tops[node]];
        node = tops[node];
    }
    node
}
