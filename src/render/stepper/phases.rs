//! The stages of a pause, worked out from the maps before and after it.

use rustc_hash::FxHashSet;

use crate::render::words::Phase;
use crate::report::Map;
use crate::report::collection::Kind;
use crate::report::map::{Reach, Space, SpaceName, SpaceRow};
use crate::report::trace::{Pause, View};

pub struct Stage<'a> {
    pub phase: Phase,
    pub map: Map,
    /// The view whose paths and levels hold for it.
    pub basis: &'a View,
    /// The objects to outline.
    pub kept: Vec<String>,
}

pub fn stages<'a>(pause: &'a Pause, after: &'a View) -> Vec<Stage<'a>> {
    let end = without_newborn(after);
    let stage = |phase, map, basis| Stage { phase, map, basis, kept: Vec::new() };
    let (Some(before), Some(last)) = (&pause.before, pause.collections.last()) else {
        return vec![stage(Phase::Done, end, after)];
    };
    let survivors: FxHashSet<&str> = end.heap.iter().flat_map(names).collect();
    let survives = |row: &SpaceRow| match row {
        SpaceRow::Object(object) => {
            object.reach == Reach::Strong || survivors.contains(object.label.name.as_str())
        }
        SpaceRow::Crowd(crowd) => crowd.reach != Reach::Garbage,
        _ => true,
    };
    let is_collected = |space: &&Space| !last.is_minor() || is_young(space);
    let rows = before.map.heap.iter().filter(is_collected).flat_map(|space| &space.rows);
    let kept = rows.filter(|row| survives(row)).filter_map(name).map(str::to_owned).collect();

    let mut stages = vec![
        stage(Phase::Stop, before.map.clone(), before),
        Stage { kept, ..stage(Phase::Find, before.map.clone(), before) },
    ];
    let (middle, last) = match last.kind {
        Kind::Minor(_) => (Some((Phase::Copy, copied(&before.map, &end, survives))), Phase::Swap),
        Kind::Full(_) => (Some((Phase::Free, freed(&before.map, survives))), Phase::Compact),
        Kind::Sweep(_) => (None, Phase::Free),
    };
    stages.extend(middle.map(|(phase, map)| stage(phase, map, before)));
    stages.push(stage(last, end, after));
    stages
}

fn is_young(space: &Space) -> bool {
    matches!(space.name, SpaceName::Eden | SpaceName::From | SpaceName::To)
}

fn name(row: &SpaceRow) -> Option<&str> {
    match row {
        SpaceRow::Object(object) => Some(&object.label.name),
        _ => None,
    }
}

fn names(space: &Space) -> impl Iterator<Item = &str> {
    space.rows.iter().filter_map(name)
}

/// The survivors are in their new places, and the dead still lie in the old ones.
fn copied(before: &Map, after: &Map, survives: impl Fn(&SpaceRow) -> bool) -> Map {
    let mut map = before.clone();
    for space in &mut map.heap {
        let source = match space.name {
            SpaceName::Eden | SpaceName::From => {
                space.rows.retain(|row| !survives(row));
                continue;
            }
            SpaceName::To => SpaceName::From,
            other => other,
        };
        if let Some(source) = after.heap.iter().find(|it| it.name == source) {
            *space = Space { name: space.name, ..source.clone() };
        }
    }
    map
}

/// The dead are gone, and nothing has moved yet.
fn freed(before: &Map, survives: impl Fn(&SpaceRow) -> bool) -> Map {
    let mut map = before.clone();
    for space in &mut map.heap {
        for dead in space.rows.extract_if(.., |row| !survives(row)) {
            space.used = space.used.saturating_sub(match dead {
                SpaceRow::Object(object) => object.size,
                SpaceRow::Crowd(crowd) => crowd.size,
                _ => 0,
            });
        }
    }
    map
}

/// The map after a pause already has the object that caused it, which nothing refers to yet.
fn without_newborn(after: &View) -> Map {
    let mut map = after.map.clone();
    let [eden, _, old, _] = after.levels;
    for space in &mut map.heap {
        let used = match space.name {
            SpaceName::Eden => eden.used,
            SpaceName::Old => old.used,
            _ => continue,
        };
        let surplus = space.used.saturating_sub(used);
        let holds_it = |row: &SpaceRow| match row {
            SpaceRow::Object(object) => object.reach == Reach::Garbage && object.size == surplus,
            SpaceRow::Crowd(crowd) => crowd.reach == Reach::Garbage && crowd.size > surplus,
            SpaceRow::Jvm { size } => *size == surplus,
            _ => false,
        };
        let Some(at) = space.rows.iter().rposition(holds_it).filter(|_| surplus > 0) else {
            continue;
        };
        space.used = used;
        match &mut space.rows[at] {
            SpaceRow::Crowd(crowd) => {
                (crowd.count, crowd.size) = (crowd.count - 1, crowd.size - surplus)
            }
            _ => drop(space.rows.remove(at)),
        }
    }
    map
}
