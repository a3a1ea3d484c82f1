//! What lives in one place in one run of a spec, and in another in the next.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use crate::render::words::Language;
use crate::report::collection::Role;
use crate::report::map::{FrameRow, MethodAreaStore, ObjectId, SpaceName, SpaceRow, Value};
use crate::report::{Map, Report};

const MOST_VARIABLES: usize = 6;

/// For each thing that every run's maps show, where each has it.
pub fn rows(reports: &[Report], words: Language) -> Vec<(String, Vec<String>)> {
    let permgen = || words.lies_in(&words.store(MethodAreaStore::Permgen));
    let of_each = |topic: String, home: &dyn Fn(&Map) -> Option<String>| {
        let homes = reports.iter().map(|report| report.maps().find_map(home));
        Some((topic, homes.collect::<Option<_>>()?))
    };
    let areas = [
        of_each(words.class_metadata(), &|map| {
            Some(words.lies_in(&words.store(map.method_area.as_ref()?.store)))
        }),
        of_each(words.static_fields(), &|map| {
            let area = map.method_area.as_ref()?;
            let home = if area.statics_on_heap { words.in_class_objects() } else { permgen() };
            area.classes.iter().any(|class| !class.statics.is_empty()).then_some(home)
        }),
        of_each(words.pooled_strings(), &|map| {
            let pool = map.string_pool.as_ref().filter(|pool| !pool.entries.is_empty())?;
            Some(if pool.in_permgen { permgen() } else { words.on_the_heap() })
        }),
    ];
    areas.into_iter().flatten().chain(variable_rows(reports, words)).collect()
}

/// Each variable is told of once, at the first map where its object's place differs.
fn variable_rows(reports: &[Report], words: Language) -> Vec<(String, Vec<String>)> {
    let mut runs: Vec<_> = reports.iter().map(Report::maps).collect();
    let mut rows = IndexMap::new();
    while let Some(maps) = runs.iter_mut().map(Iterator::next).collect::<Option<Vec<_>>>()
        && let Some(moment) = maps.first().map(|map| words.moment(&map.moment))
        && maps.iter().all(|map| words.moment(&map.moment) == moment)
    {
        let places: Vec<_> = maps.into_iter().map(|map| places(map, words)).collect();
        for variable in places[0].keys() {
            let homes: Option<Vec<String>> =
                places.iter().map(|it| it.get(variable).cloned()).collect();
            if let Some(homes) = homes.filter(|homes| homes.iter().any(|it| *it != homes[0])) {
                let topic = words.aside(&words.object_of(variable), &moment);
                rows.entry(variable.clone()).or_insert((topic, homes));
            }
        }
    }
    rows.into_values().take(MOST_VARIABLES).collect()
}

/// By tracked name, local or static.
fn places(map: &Map, words: Language) -> IndexMap<String, String> {
    let place = |space: SpaceName| match space.role() {
        Role::Survivor => words.lies_in(&words.area("survivor")),
        _ => words.lies_in(&words.space(space)),
    };
    let mut places: IndexMap<_, _> =
        map.collected.iter().map(|it| (it.clone(), words.collected())).collect();
    let mut spaces = FxHashMap::<ObjectId, SpaceName>::default();
    for space in &map.heap {
        for row in &space.rows {
            let SpaceRow::Object(object) = row else { continue };
            places.extend(object.tracked.iter().map(|name| (name.clone(), place(space.name))));
            if object.tracked.is_empty() {
                spaces.insert(object.label.id, space.name);
            }
        }
    }
    let frames = map.threads.iter().flat_map(|thread| &thread.frames);
    let slots = frames.flat_map(|row| match row {
        FrameRow::Frame(frame) => &frame.slots[..],
        FrameRow::Folded { .. } => &[],
    });
    let locals = slots.filter_map(|slot| Some((slot.name.clone()?, &slot.value)));
    let classes = map.method_area.iter().flat_map(|area| &area.classes);
    let statics = classes.flat_map(|class| {
        class.statics.iter().map(|it| (format!("{}.{}", class.name, it.name), &it.value))
    });
    for (variable, value) in locals.chain(statics) {
        if let Value::Reference(object) = value
            && let Some(space) = spaces.remove(&object.id)
        {
            places.entry(variable).or_insert_with(|| place(space));
        }
    }
    places
}
