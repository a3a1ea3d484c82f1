//! The heap of a map: the objects that a reader will look for, and the rest in crowds.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::Brief;
use super::featured::Featured;
use super::focus::Focus;
use super::opaque::INSIDE;
use crate::machine::observe::View;
use crate::machine::observe::analysis::{ByShape, Survey};
use crate::memory::{BufferOwner, Entry, Ref, ShapeId, Type};
use crate::report::map::{Crowd, Field, Object, Reach, Space, SpaceName, SpaceRow, Value};
use crate::settings::Detail;

/// Like objects in one space are listed one by one up to this many.
const SMALL_CROWD: usize = 6;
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

/// A thread's buffer, and the object below its unused part.
struct Buffer {
    owner: BufferOwner,
    unused: u64,
    capacity: u64,
    below: Option<Ref>,
}

/// What lies in one space.
#[derive(Default)]
struct Census {
    jvm: u64,
    dead_wood: u64,
    filler: u64,
    buffers: Vec<Buffer>,
    /// The size of each, and the object below it.
    holes: Vec<(u64, Option<Ref>)>,
    featured: Vec<Ref>,
    groups: IndexMap<(Rc<str>, Reach), Group, FxBuildHasher>,
}

struct HeapViewer<'a> {
    view: View<'a>,
    survey: &'a Survey,
    brief: &'a Brief<'a>,
    featured: &'a Featured,
    /// With a focus, nothing but what is featured is shown.
    focus: Option<&'a Focus>,
    /// How many more of the program's own objects may be listed, however many of a class they are.
    spare: usize,
    /// The arrays behind the strings on show: their text needn't be given twice.
    texts: FxHashSet<Ref>,
    /// What the sealed objects on show are made of.
    parts: FxHashSet<Ref>,
}

impl View<'_> {
    /// The spaces, and the objects that have a row in them.
    pub(super) fn space_views(
        &self,
        survey: &Survey,
        brief: &Brief,
        featured: &Featured,
        focus: Option<&Focus>,
    ) -> (Vec<Space>, Vec<Ref>) {
        let mut viewer = HeapViewer {
            view: *self,
            survey,
            brief,
            featured,
            focus,
            spare: brief.most_objects.unwrap_or_default().saturating_sub(featured.len()),
            texts: Default::default(),
            parts: featured
                .iter()
                .filter_map(|&it| self.sealed(it, brief))
                .flat_map(|it| it.parts)
                .collect(),
        };
        let summary = self.memory.summary();
        let spaces = self.memory.spaces();
        let mut censuses: Vec<Census> =
            spaces.iter().map(|space| viewer.census(space.name)).collect();
        if let Some(permgen) = spaces.iter().position(|it| it.name == SpaceName::Permgen) {
            // Class metadata lies between its objects.
            let objects = self.memory.entries(SpaceName::Permgen).map(|entry| match entry {
                Entry::Object(object) => self.memory.size(object),
                Entry::Jvm { size }
                | Entry::DeadWood { size }
                | Entry::Hole { size }
                | Entry::Buffer { size, .. }
                | Entry::Filler { size } => size,
            });
            censuses[permgen].jvm += summary.metadata.used.saturating_sub(objects.sum());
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

    fn is_own(&self, object: Ref) -> bool {
        let class = self.class_of(object);
        let innermost = std::iter::successors(Some(class), |&it| self.class(it).component).last();
        match self.memory.shape(self.memory.shape_of(object)).element() {
            Some(Type::Byte | Type::Char) => false,
            Some(element) if element != Type::Reference => true,
            _ => innermost.is_some_and(|it| {
                !self.class(it).is_library() || self.class(it).definition.is_none()
            }),
        }
    }
}

impl HeapViewer<'_> {
    fn census(&self, space: SpaceName) -> Census {
        let memory = &self.view.memory;
        let mut census = Census::default();
        let mut groups: [ByShape<_>; Reach::Garbage as usize + 1] = Default::default();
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
                Entry::Filler { size } => {
                    census.filler += size;
                    continue;
                }
                Entry::Buffer { owner, size, capacity } => {
                    census.buffers.push(Buffer { owner, unused: size, capacity, below });
                    continue;
                }
                Entry::Hole { size } => {
                    census.holes.push((size, below));
                    continue;
                }
            };
            let reach = self.survey.reach(object);
            let (group, may_be_featured) = groups[reach as usize].of(self.view, object, || {
                let shape = memory.shape_of(object);
                let is_featured_shape =
                    self.featured.iter().any(|&it| memory.shape_of(it) == shape);
                (self.group_of(object, (shape, reach), &mut census), is_featured_shape)
            });
            let is_featured = may_be_featured && self.featured.contains(&object);
            self.count(object, group, is_featured, &mut census);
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

    fn count(&self, object: Ref, group: Option<usize>, is_featured: bool, census: &mut Census) {
        let size = self.view.memory.size(object);
        let group = group.map(|index| &mut census.groups[index]);
        if is_featured {
            census.featured.push(object);
            group.into_iter().for_each(|group| group.has_featured = true);
        } else if let Some(group) =
            group.filter(|_| !self.survey.is_for_jvm(object) && !self.parts.contains(&object))
        {
            group.count += 1;
            group.size += size;
            if group.first.len() < SMALL_CROWD.max(self.spare) {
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

    fn rows(
        &mut self,
        space: SpaceName,
        mut census: Census,
        shown: &mut Vec<Ref>,
    ) -> Vec<SpaceRow> {
        let view = self.view;
        let memory = &view.memory;
        if self.focus.is_some() {
            census = Census { featured: census.featured, ..Census::default() };
        }
        let Census { jvm, dead_wood, filler, buffers, holes, featured: mut listed, groups } =
            census;
        let mut crowds = Vec::new();
        for ((class, reach), group) in groups.into_iter().filter(|(_, group)| group.count > 0) {
            let is_own = view.is_own(group.first[0]);
            let most_rows = self.brief.picture.max_objects.map_or(MOST_ROWS, |it| it as usize);
            let is_small =
                group.count <= SMALL_CROWD as u64 && listed.len() + group.first.len() <= most_rows;
            // What lies beyond the cut in an array would be drawn with no arrow to it.
            let is_cut_off = self.brief.most_objects.is_some()
                && (group.has_featured && is_own || self.brief.picture.max_elements.is_some())
                && reach == Reach::Strong
                && group.count > 1;
            if !is_cut_off && (is_small || is_own && group.count <= self.spare as u64) {
                self.spare = self.spare.saturating_sub(if is_own { group.first.len() } else { 0 });
                listed.extend(group.first);
            } else {
                let Group { count, size, has_featured: more, .. } = group;
                crowds.push((
                    group.first[0],
                    Crowd { class: Some(class.to_string()), count, size, reach, more, is_own },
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
        placed.extend(self.buffer_rows(buffers));
        placed.sort_by_key(|&(object, _)| object.map(|it| memory.address(it)));

        let jvms = self
            .featured
            .iter()
            .filter(|&&it| memory.is_jvms(it) && view.likeliest_place(it).space == space);
        let mut rows = Vec::from_iter((jvm > 0).then_some(SpaceRow::Jvm { size: jvm }));
        rows.extend(jvms.map(|&object| SpaceRow::Object(self.object(object))));
        rows.extend(placed.into_iter().map(|(_, row)| row));
        rows.extend(remainder.map(SpaceRow::Crowd));
        rows.extend((dead_wood > 0).then_some(SpaceRow::DeadWood { size: dead_wood }));
        rows.extend((filler > 0).then_some(SpaceRow::Filler { size: filler }));
        rows
    }

    /// The buffers of the JVM's own threads share a row, as do those of a crowd of threads.
    fn buffer_rows(&self, buffers: Vec<Buffer>) -> Vec<(Option<Ref>, SpaceRow)> {
        let (mut rows, mut others) = (Vec::new(), None);
        for Buffer { owner, unused: size, capacity, below } in buffers {
            match self.view.name_of_owner(owner).filter(|_| rows.len() < MOST_CROWDS) {
                thread @ Some(_) => {
                    rows.push((below, SpaceRow::Buffers { thread, count: 1, size, capacity }))
                }
                None => {
                    let (_, count, unused, total) = others.get_or_insert((below, 0, 0, 0));
                    (*count, *unused, *total) = (*count + 1, *unused + size, *total + capacity);
                }
            }
        }
        rows.extend(others.map(|(below, count, size, capacity)| {
            (below, SpaceRow::Buffers { thread: None, count, size, capacity })
        }));
        rows
    }

    fn object(&self, object: Ref) -> Object {
        let (view, memory) = (self.view, &self.view.memory);
        let shape = memory.shape(memory.shape_of(object));
        let jvms = memory.is_jvms(object);
        let is_closed = jvms || self.texts.contains(&object);
        let (mut fields, mut fields_left_out) =
            if is_closed { Default::default() } else { view.contents(object) };
        let length = shape.element().map(|_| memory.length(object));
        let Brief { most_objects, most_elements, .. } = *self.brief;
        let is_featured = |it: Ref| self.featured.contains(&it);
        let is_on_the_way = self.focus.is_some_and(|focus| focus.is_only_on_the_way(object));
        let elements = match length {
            _ if is_closed => Vec::new(),
            Some(_) if is_on_the_way => view.some_elements(object, is_featured),
            Some(length) if most_objects.is_some() || length as usize <= most_elements => {
                view.elements(object, most_elements)
            }
            _ => Vec::new(),
        };
        if is_on_the_way {
            let shown: Vec<_> = self.featured.iter().map(|&it| memory.id(it)).collect();
            fields.retain(|it| {
                it.is_weak || matches!(&it.value, Value::Reference(to) if shown.contains(&to.id))
            });
            fields_left_out = 0;
        }
        if let Some(sealed) = view.sealed(object, self.brief).filter(|_| !is_on_the_way && !jvms) {
            let field = |&it| Field {
                name: INSIDE.to_owned(),
                value: view.reference(it),
                is_link: false,
                is_weak: false,
            };
            fields = sealed.held.iter().take(most_elements).map(field).collect();
            fields_left_out = (sealed.held.len() - fields.len()) as u32;
        }
        let only = is_on_the_way.then_some(&is_featured as &dyn Fn(Ref) -> bool);
        let tracked = view.tracked_objects().filter(|&(_, it)| it == object);
        Object {
            label: view.label(object),
            class: shape.name.to_string(),
            tracked: tracked.map(|(name, _)| name.to_owned()).collect(),
            size: memory.size(object),
            age: if jvms { view.likeliest_place(object).age } else { memory.age(object) },
            reach: if jvms { Reach::Strong } else { self.survey.reach(object) },
            opaque: (!jvms && view.is_opaque(object)).then(|| (shape.size - shape.owned).into()),
            interned: memory.is_interned(object),
            length,
            fields,
            fields_left_out,
            elements,
            contents: (!jvms).then(|| view.collection_view(object, self.brief, only)).flatten(),
            is_own: view.is_own(object),
            address: (view.settings.show.detail(Detail::Addresses) && !jvms)
                .then(|| memory.address(object)),
            handle: view.settings.model.handles.then(|| view.handle_of(object)),
            region: memory.region(object).map(|index| index as u32),
            mark: view.settings.show.detail(Detail::Layouts).then(|| view.mark(object)),
            buffer: memory.buffer_around(object).and_then(|owner| view.name_of_owner(owner)),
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
    remainder.map(|crowd| Crowd { class: None, more: false, is_own: false, ..crowd })
}
