//! What changed between two snapshots: in memory terms, and as a diff.

pub mod diff;
mod reading;

use indexmap::IndexMap;

use reading::{MapFacts, Object, Reading};

const MOST_SENTENCES: usize = 8;
const LONGEST_QUOTE: usize = 80;

/// A few sentences, the most telling first. There is always one.
pub fn describe(before: &str, after: &str) -> Vec<String> {
    let (old, new) = (Reading::of(before), Reading::of(after));
    let mut told = Vec::new();
    told.extend(new.outcomes.difference(&old.outcomes).map(|it| format!("now: {it}")));
    told.extend(old.outcomes.difference(&new.outcomes).map(|it| format!("no longer: {it}")));
    told.extend(in_each_map(&old, &new, moves));
    told.extend(count(old.minor_collections, new.minor_collections, "minor collection"));
    told.extend(count(old.full_collections, new.full_collections, "full collection"));
    told.extend(jvm(old.jvm, new.jvm));
    told.extend(output(&old.output, &new.output));
    told.extend(in_each_map(&old, &new, values));
    told.extend(lone_maps(&new, &old).map(|label| format!("there is a new map, \"{label}\"")));
    told.extend(lone_maps(&old, &new).map(|label| format!("the map \"{label}\" is gone")));
    told.extend(in_each_map(&old, &new, population));
    told.extend(in_each_map(&old, &new, usage));
    if told.len() > MOST_SENTENCES {
        let rest = told.drain(MOST_SENTENCES - 1..).count();
        told.push(format!("and {rest} more changes"));
    }
    if told.is_empty() {
        told.push(first_difference(before, after));
    }
    told
}

/// Compares the maps that both have. A change that lasts is told where it first shows.
fn in_each_map(
    old: &Reading,
    new: &Reading,
    compare: fn(&MapFacts, &MapFacts) -> Vec<String>,
) -> Vec<String> {
    let mut first_shown = IndexMap::new();
    for (key, map) in &new.maps {
        for change in old.maps.get(key).map(|old| compare(old, map)).unwrap_or_default() {
            first_shown.entry(change).or_insert(key.0);
        }
    }
    let placed = first_shown.into_iter().map(|(change, label)| match new.maps.len() {
        1 => change,
        _ => format!("{change} (at \"{label}\")"),
    });
    placed.collect()
}

/// Pairs objects by a variable that leads to each, or else by their own names, since one more
/// allocation renumbers all that follow it.
fn pairs<'m, 't>(
    old: &'m MapFacts<'t>,
    new: &'m MapFacts<'t>,
) -> Vec<(&'t str, &'m Object<'t>, &'m Object<'t>)> {
    let by_variable = new.variables.iter().filter_map(|(key, target)| {
        Some((key.name, old.object(old.variables.get(key)?)?, new.object(target)?))
    });
    let mut pairs = IndexMap::new();
    for (name, was, is) in by_variable {
        pairs.entry(is.name).or_insert((name, was, is));
    }
    let paired: rustc_hash::FxHashSet<_> = pairs.values().map(|(_, was, _)| was.name).collect();
    for is in new.objects.values() {
        if let Some(was) = old.objects.get(is.name).filter(|was| !paired.contains(was.name)) {
            pairs.entry(is.name).or_insert((is.name, was, is));
        }
    }
    pairs.into_values().collect()
}

fn moves(old: &MapFacts, new: &MapFacts) -> Vec<String> {
    let moved = pairs(old, new).into_iter().filter_map(|(name, was, is)| {
        let (was, is) = if was.place() != is.place() {
            (was.place(), is.place())
        } else if was.reach != is.reach {
            (was.reach.into(), is.reach.into())
        } else if was.age != is.age {
            (was.age.into(), format!("of {}", is.age))
        } else if was.size != is.size {
            (was.size.into(), is.size.into())
        } else {
            return None;
        };
        Some(format!("`{name}` is now {is}, was {was}"))
    });
    moved.collect()
}

fn values(old: &MapFacts, new: &MapFacts) -> Vec<String> {
    // `A#1 "text"` and `A#2 "text"` are alike.
    let kind = |value: &'_ str| {
        let (class, rest) = value.split_once('#').unwrap_or((value, ""));
        format!("{class}{}", rest.trim_start_matches(|c: char| c.is_ascii_digit()))
    };
    let changed = new.variables.iter().filter_map(|(key, is)| {
        let was = old.variables.get(key).filter(|was| kind(was) != kind(is))?;
        Some(format!("`{}` is now {}, was {}", key.name, cut(is), cut(was)))
    });
    changed.collect()
}

fn population(old: &MapFacts, new: &MapFacts) -> Vec<String> {
    let lone = |here: &MapFacts, there: &MapFacts, verb: &str| -> Vec<String> {
        let lone = here.objects.values().filter(|it| !there.objects.contains_key(it.name));
        lone.map(|object| format!("`{}` is {verb} {}", object.name, object.place())).collect()
    };
    [lone(new, old, "new,"), lone(old, new, "no longer")].concat()
}

fn usage(old: &MapFacts, new: &MapFacts) -> Vec<String> {
    let changed = new.usage.iter().filter_map(|(space, is)| {
        let was = old.usage.get(space).filter(|was| *was != is)?;
        let space = if matches!(*space, "from" | "to") {
            format!("the {space}-space")
        } else {
            (*space).into()
        };
        Some(format!("{space} now holds {is}, held {was}"))
    });
    changed.collect()
}

/// The release, the collector and the flags that only one of two such lines has.
fn jvm(old: &str, new: &str) -> Option<String> {
    fn parts(line: &str) -> Vec<&str> {
        let (name, flags) = line.split_at(line.find(", -").unwrap_or(line.len()));
        let name = name.split(", ").filter_map(|part| part.split(" (").next());
        name.chain(flags.trim_start_matches(',').split_whitespace()).collect()
    }
    let only = |here, there| {
        let there = parts(there);
        Vec::from_iter(parts(here).into_iter().filter(|part| !there.contains(part))).join(", ")
    };
    match (&*only(new, old), &*only(old, new)) {
        _ if old.is_empty() || new.is_empty() => None,
        ("", "") => None,
        (added, "") => Some(format!("it now runs with {added}")),
        ("", dropped) => Some(format!("it now runs without {dropped}")),
        (added, dropped) => Some(format!("it now runs with {added} in place of {dropped}")),
    }
}

/// For a change that is none of the kinds above.
fn first_difference(before: &str, after: &str) -> String {
    let same = before.lines().zip(after.lines()).take_while(|(was, is)| was == is).count();
    let is_heading = |line: &&str| line.starts_with(|c| c != ' ');
    let heading = after.lines().take(same + 1).filter(is_heading).last().unwrap_or_default();
    format!("no object has moved; the first difference is at \"{}\"", cut(heading))
}

fn count(old: u64, new: u64, what: &str) -> Option<String> {
    let way = if new > old { "more" } else { "fewer" };
    match old.abs_diff(new) {
        0 => None,
        1 => Some(format!("one {way} {what}")),
        many => Some(format!("{many} {way} {what}s")),
    }
}

fn output(old: &[&str], new: &[&str]) -> Option<String> {
    let at = (0..old.len().max(new.len())).find(|&at| old.get(at) != new.get(at))?;
    Some(match (old.get(at).map(|it| cut(it)), new.get(at).map(|it| cut(it))) {
        (Some(was), Some(is)) => format!("it now prints \"{is}\" where it printed \"{was}\""),
        (None, is) => format!("it now also prints \"{}\"", is?),
        (was, None) => format!("it no longer prints \"{}\"", was?),
    })
}

fn lone_maps<'t>(here: &Reading<'t>, there: &Reading<'t>) -> impl Iterator<Item = &'t str> {
    here.maps.keys().filter(|key| !there.maps.contains_key(*key)).map(|key| key.0)
}

fn cut(text: &str) -> String {
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}
