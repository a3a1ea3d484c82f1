//! Leads back from the rows of a map to the objects that they stand for, and finds what holds those.

use rustc_hash::FxHashMap;

use crate::machine::frames::Position;
use crate::machine::observe::View;
use crate::machine::observe::analysis::Survey;
use crate::machine::observe::graph::VISIT_WORK;
use crate::machine::observe::select::Selection;
use crate::memory::{PerObject, Ref, ShapeId};
use crate::report::Map;
use crate::report::collection::Role;
use crate::report::map::{Reach, SpaceName, SpaceRow};
use crate::report::trace::{Hold, Subject};

pub struct Rows<'a> {
    view: View<'a>,
    survey: &'a Survey,
    map: &'a Map,
    /// For each subject, the indices of its space and of its row.
    places: Vec<(usize, usize)>,
    /// The subject of each object that has a row of its own.
    listed: FxHashMap<Ref, usize>,
}

impl<'a> Rows<'a> {
    pub fn new(view: View<'a>, selection: &'a Selection, survey: &'a Survey) -> Rows<'a> {
        let by_id: FxHashMap<_, _> =
            selection.objects.iter().map(|&object| (view.memory.id(object), object)).collect();
        let (mut places, mut listed) = (Vec::new(), FxHashMap::default());
        for (space, rows) in selection.map.heap.iter().map(|it| &it.rows).enumerate() {
            for (row, content) in rows.iter().enumerate() {
                match content {
                    SpaceRow::Object(it) => {
                        listed.extend(by_id.get(&it.label.id).map(|&it| (it, places.len())));
                    }
                    SpaceRow::Crowd(_) => {}
                    _ => continue,
                }
                places.push((space, row));
            }
        }
        Rows { view, survey, map: &selection.map, places, listed }
    }

    /// Each object that the map shows, alone or in a crowd, with the index of its subject.
    pub fn members(&self) -> impl Iterator<Item = (usize, Ref)> {
        let crowded = (0..self.map.heap.len()).flat_map(|space| self.in_crowds(space));
        self.listed.iter().map(|(&object, &subject)| (subject, object)).chain(crowded)
    }

    pub fn subjects(&self) -> Vec<Subject> {
        let (view, holders) = (self.view, self.dead_old_holders());
        let holder =
            |object| holders.as_ref().map(|it| Ref(it.get(object))).filter(|it| !it.is_null());
        // A crowd is told by its first member, unless a dead old object holds a later one.
        let mut told = vec![Ref::NULL; self.places.len()];
        let mut untold =
            self.places.iter().filter(|&&it| self.is_crowd(it)).count() + self.listed.len();
        for (subject, object) in self.members() {
            let is_first = told[subject].is_null();
            if is_first || holder(object).is_some() && holder(told[subject]).is_none() {
                told[subject] = object;
            }
            untold -= usize::from(is_first);
            if untold == 0 && holders.is_none() {
                break;
            }
        }

        let is_strong = |it: &Ref| !it.is_null() && self.survey.reach(*it) == Reach::Strong;
        let strong: Vec<Ref> = told.iter().copied().filter(is_strong).collect();
        let paths = view.root_paths(&strong).into_iter();
        let mut paths: FxHashMap<_, _> =
            paths.filter_map(|path| Some((path.links.last()?.object.id, path))).collect();
        let subject = |(&(space, row), object): (_, Ref)| {
            // The JVM's own objects are the ones that no row leads back to.
            if object.is_null() {
                return Subject { space, row, hold: Hold::Only(Reach::Strong), made_at: None };
            }
            let hold = match (paths.remove(&view.memory.id(object)), holder(object)) {
                (Some(path), _) => Hold::Root(path),
                (None, Some(holder)) => Hold::DeadOld(view.label(holder)),
                (None, None) => Hold::Only(self.survey.reach(object)),
            };
            let made_at = view.source_of(Position(view.memory.site(object).0));
            Subject { space, row, hold, made_at: made_at.map(|(place, _)| place) }
        };
        self.places.iter().zip(told).map(subject).collect()
    }

    fn is_crowd(&self, (space, row): (usize, usize)) -> bool {
        matches!(self.map.heap[space].rows[row], SpaceRow::Crowd(_))
    }

    fn in_crowds(&self, space: usize) -> impl Iterator<Item = (usize, Ref)> {
        let has_crowds = self.places.iter().any(|&it| it.0 == space && self.is_crowd(it));
        let objects = has_crowds.then(|| self.view.objects_in(self.map.heap[space].name));
        let mut crowds = FxHashMap::<(ShapeId, Reach), Option<usize>>::default();
        objects.into_iter().flatten().filter_map(move |object| {
            if self.listed.contains_key(&object) || self.survey.is_for_jvm(object) {
                return None;
            }
            let key = (self.view.memory.shape_of(object), self.survey.reach(object));
            Some(((*crowds.entry(key).or_insert_with(|| self.crowd_of(space, object)))?, object))
        })
    }

    /// The crowd of its class and reach, or else the one for all the rest of its space.
    fn crowd_of(&self, space: usize, object: Ref) -> Option<usize> {
        let (memory, reach) = (&self.view.memory, self.survey.reach(object));
        let find = |class: Option<&str>| {
            self.places.iter().position(|&place| match &self.map.heap[place.0].rows[place.1] {
                SpaceRow::Crowd(it) if place.0 == space => {
                    it.class.as_deref() == class && (class.is_none() || it.reach == reach)
                }
                _ => false,
            })
        };
        let class = &memory.shape(memory.shape_of(object)).name;
        let is_mirror = self.view.classes.of_mirror(object).is_some();
        find(Some(class)).or_else(|| find(None)).filter(|_| !is_mirror)
    }

    /// For each young object that no root leads to strongly: an unreachable old one that does.
    /// Nothing if there is no such pair.
    fn dead_old_holders(&self) -> Option<PerObject<u32>> {
        let (view, survey) = (self.view, self.survey);
        let is_young = |space: SpaceName| matches!(space.role(), Role::Eden | Role::Survivor);
        let old = view.spaces().filter(|&it| !is_young(it)).flat_map(|it| view.objects_in(it));
        let (mut holders, mut pending, mut visits) = (None, Vec::new(), 0);
        for holder in old.filter(|&it| survey.reach(it) == Reach::Garbage) {
            pending.push(holder);
            while let Some(object) = pending.pop() {
                visits += 1;
                view.memory.each_reference(object, |next| {
                    if survey.reach(next) == Reach::Strong || !is_young(view.memory.space_of(next))
                    {
                        return;
                    }
                    let holders = holders.get_or_insert_with(|| view.memory.per_object::<u32>());
                    if holders.get(next) == 0 {
                        holders.set(next, holder.0);
                        pending.push(next);
                    }
                });
            }
        }
        view.charge_observer(VISIT_WORK * visits);
        holders
    }
}
