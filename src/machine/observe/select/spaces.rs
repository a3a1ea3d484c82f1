//! The heap of a map: the objects that a reader will look for, and the rest in crowds.

use std::collections::VecDeque;
use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::machine::observe::View;
use crate::machine::observe::analysis::Survey;
use crate::memory::{Entry, Ref, ShapeId};
use crate::report::map::{Crowd, Object, Reach, Space, SpaceName, SpaceRow};
use crate::settings::Detail;

/// Like objects in one space are listed one by one up to this many.
const SMALL_CROWD: usize = 6;
/// Of a larger crowd, those nearest to a variable are listed, up to this many for each class.
const NEAREST_OF_A_CLASS: u32 = 3;
const MOST_NAMED: usize = 32;
const MOST_FEATURED: usize = 48;
/// Beyond this many rows in a space, only featured objects get one of their own.
const MOST_ROWS: usize = 48;
const MOST_CROWDS: usize = 12;

/// Objects of one class and one reachability in one space.
#[derive(Default)]
struct Group {
    count: u64,
    size: u64,
    /// The first few that aren't featured.
    first: Vec<Ref>,
    has_featured: bool,
}

/// What lies in one space.
#[derive(Default)]
struct Census {
    jvm: u64,
    dead_wood: u64,
    /// The size of each, and the object below it.
    holes: Vec<(u64, Option<Ref>)>,
    featured: Vec<Ref>,
    groups: IndexMap<(Rc<str>, Reach), Group, FxBuildHasher>,
}

struct HeapViewer<'a> {
    view: View<'a>,
    survey: &'a Survey,
    /// What a variable, a static or `track` names, then what lies near those.
    featured: IndexSet<Ref, FxBuildHasher>,
    /// The arrays behind the strings on show: their text needn't be given twice.
    texts: FxHashSet<Ref>,
}

impl View<'_> {
    /// The spaces, and the objects that have a row in them.
    pub fn space_views(&self, survey: &Survey) -> (Vec<Space>, Vec<Ref>) {
        let mut viewer = HeapViewer {
            view: *self,
            survey,
            featured: self.featured_objects(),
            texts: Default::default(),
        };
        let summary = self.memory.summary();
        let spaces = self.memory.spaces();
        let mut censuses: Vec<Census> =
            spaces.iter().map(|space| viewer.census(space.name)).collect();
        if let Some(permgen) = censuses.get_mut(4) {
            // Class metadata lies between its objects.
            let objects = self.memory.entries(SpaceName::Permgen).map(|entry| match entry {
                Entry::Object(object) => self.memory.size(object),
                Entry::Jvm { size } | Entry::DeadWood { size } | Entry::Hole { size } => size,
            });
            permgen.jvm += summary.metadata.used.saturating_sub(objects.sum());
        }
        viewer.find_texts(&censuses);
        let addresses = self.settings.show.detail(Detail::Addresses);
        let mut objects = Vec::new();
        let views = spaces.into_iter().zip(censuses).map(|(space, census)| Space {
            name: space.name,
            used: space.used,
            capacity: space.capacity,
            address: addresses.then_some(space.address),
            rows: viewer.rows(space.name, census, &mut objects),
        });
        (views.collect(), objects)
    }

    fn featured_objects(&self) -> IndexSet<Ref, FxBuildHasher> {
        let named = self.tracked_objects().map(|(_, object)| object);
        let named = named.chain(self.slot_references()).chain(self.static_references());
        let mut featured: IndexSet<Ref, FxBuildHasher> = named.filter(|it| !it.is_null()).collect();
        featured.truncate(MOST_NAMED);

        let mut taken = FxHashMap::<ShapeId, u32>::default();
        let mut queue: VecDeque<Ref> =
            featured.iter().copied().filter(|&it| !self.memory.is_jvms(it)).collect();
        while let Some(object) = queue.pop_front() {
            for next in self.shown_references(object) {
                let taken = taken.entry(self.memory.shape_of(next)).or_default();
                let has_room = *taken < NEAREST_OF_A_CLASS && featured.len() < MOST_FEATURED;
                if has_room && !self.memory.is_jvms(next) && featured.insert(next) {
                    *taken += 1;
                    queue.push_back(next);
                }
            }
        }
        featured
    }
}

impl HeapViewer<'_> {
    fn census(&self, space: SpaceName) -> Census {
        let memory = &self.view.memory;
        let mut census = Census::default();
        // Neighbours are mostly alike, which saves looking up their group.
        let mut last: Option<((ShapeId, Reach), Option<usize>)> = None;
        let (mut visits, mut below) = (0, None);
        for entry in memory.entries(space) {
            visits += 1;
            let object = match entry {
                Entry::Object(object) => object,
                Entry::Jvm { size } => {
                    census.jvm += size;
                    continue;
                }
                Entry::DeadWood { size } => {
                    census.dead_wood += size;
                    continue;
                }
                Entry::Hole { size } => {
                    census.holes.push((size, below));
                    continue;
                }
            };
            let key = (memory.shape_of(object), self.survey.reach(object));
            let group = match last {
                Some((same, group)) if same == key => group,
                _ => last.insert((key, self.group_of(object, key, &mut census))).1,
            };
            self.count(object, group, &mut census);
            below = Some(object);
        }
        self.view.charge_observer(10 * visits);
        census
    }

    /// `Class` objects have no group: the method area tells of them.
    fn group_of(
        &self,
        object: Ref,
        (shape, reach): (ShapeId, Reach),
        census: &mut Census,
    ) -> Option<usize> {
        if self.view.classes.of_mirror(object).is_some() {
            return None;
        }
        let entry = census.groups.entry((self.view.memory.shape(shape).name.clone(), reach));
        let index = entry.index();
        entry.or_default();
        Some(index)
    }

    fn count(&self, object: Ref, group: Option<usize>, census: &mut Census) {
        let size = self.view.memory.size(object);
        let group = group.map(|index| &mut census.groups[index]);
        if self.featured.contains(&object) {
            census.featured.push(object);
            group.into_iter().for_each(|group| group.has_featured = true);
        } else if let Some(group) = group.filter(|_| !self.survey.is_for_jvm(object)) {
            group.count += 1;
            group.size += size;
            if group.first.len() < SMALL_CROWD {
                group.first.push(object);
            }
        } else {
            census.jvm += size;
        }
    }

    fn find_texts(&mut self, censuses: &[Census]) {
        let view = self.view;
        for census in censuses {
            let firsts = census.groups.values().flat_map(|group| &group.first);
            let strings = census.featured.iter().chain(firsts).filter(|&&it| view.is_string(it));
            self.texts.extend(strings.flat_map(|&string| view.shown_references(string)));
        }
    }

    fn rows(&self, space: SpaceName, census: Census, shown: &mut Vec<Ref>) -> Vec<SpaceRow> {
        let memory = &self.view.memory;
        let Census { jvm, dead_wood, holes, featured: mut listed, groups } = census;
        let mut crowds = Vec::new();
        for ((class, reach), group) in groups.into_iter().filter(|(_, group)| group.count > 0) {
            if group.count <= SMALL_CROWD as u64 && listed.len() + group.first.len() <= MOST_ROWS {
                listed.extend(group.first);
            } else {
                let Group { count, size, has_featured: more, .. } = group;
                crowds.push((
                    group.first[0],
                    Crowd { class: Some(class.to_string()), count, size, reach, more },
                ));
            }
        }
        let remainder = keep_largest(&mut crowds);
        listed.sort_by_key(|&object| memory.address(object));
        shown.extend(&listed);

        let objects =
            listed.into_iter().map(|object| (object, SpaceRow::Object(self.object(object))));
        let crowds = crowds.into_iter().map(|(first, crowd)| (first, SpaceRow::Crowd(crowd)));
        let mut placed: Vec<_> = objects.chain(crowds).map(|(it, row)| (Some(it), row)).collect();
        let runs = holes.chunks(if holes.len() > SMALL_CROWD { holes.len() } else { 1 });
        placed.extend(runs.map(|run| {
            let size = run.iter().map(|&(size, _)| size).sum();
            (run[0].1, SpaceRow::Holes { count: run.len() as u64, size })
        }));
        placed.sort_by_key(|&(object, _)| object.map(|it| memory.address(it)));

        let jvms =
            self.featured.iter().filter(|&&it| memory.is_jvms(it) && memory.space_of(it) == space);
        let mut rows = Vec::from_iter((jvm > 0).then_some(SpaceRow::Jvm { size: jvm }));
        rows.extend(jvms.map(|&object| SpaceRow::Object(self.object(object))));
        rows.extend(placed.into_iter().map(|(_, row)| row));
        rows.extend(remainder.map(SpaceRow::Crowd));
        rows.extend((dead_wood > 0).then_some(SpaceRow::DeadWood { size: dead_wood }));
        rows
    }

    fn object(&self, object: Ref) -> Object {
        let (view, memory) = (self.view, &self.view.memory);
        let shape = memory.shape(memory.shape_of(object));
        let jvms = memory.is_jvms(object);
        let (fields, fields_left_out) = match jvms || self.texts.contains(&object) {
            true => Default::default(),
            false => view.contents(object),
        };
        let tracked = view.tracked_objects().filter(|&(_, it)| it == object);
        Object {
            label: view.label(object),
            class: shape.name.to_string(),
            tracked: tracked.map(|(name, _)| name.to_owned()).collect(),
            size: memory.size(object),
            age: memory.age(object),
            reach: if jvms { Reach::Strong } else { self.survey.reach(object) },
            interned: memory.is_interned(object),
            length: shape.element().map(|_| memory.length(object)),
            fields,
            fields_left_out,
            address: (view.settings.show.detail(Detail::Addresses) && !jvms)
                .then(|| memory.address(object)),
            handle: view.settings.model.handles.then(|| view.handle_of(object)),
        }
    }
}

/// Keeps the largest crowds, and gives the others as one.
fn keep_largest(crowds: &mut Vec<(Ref, Crowd)>) -> Option<Crowd> {
    crowds.sort_by_key(|(_, crowd)| std::cmp::Reverse(crowd.size));
    let others = crowds.drain(MOST_CROWDS.min(crowds.len())..).map(|(_, crowd)| crowd);
    let remainder = others.reduce(|a, b| Crowd {
        count: a.count + b.count,
        size: a.size + b.size,
        reach: a.reach.min(b.reach),
        ..a
    });
    remainder.map(|crowd| Crowd { class: None, more: false, ..crowd })
}
