//! What changed between two snapshots: in memory terms, and as a diff.

pub mod diff;
mod headings;
mod own_figures;
mod reading;

use indexmap::IndexMap;

use headings::HEADINGS;
pub use own_figures::brought_up_to_date;
pub use reading::Reading;
use reading::{MapFacts, Object, Question};

/// Besides those about the first values' questions, which are all told.
const MOST_SENTENCES: usize = 10;
const MOST_ABOUT_VARIANTS: usize = 5;
const LONGEST_QUOTE: usize = 80;

/// A few sentences, with what changes the lesson first. There is always one.
pub fn describe(before: &str, after: &str) -> Vec<String> {
    let lesson_before = brought_up_to_date(before, after);
    let (old, new) = (Reading::of(before), Reading::of(after));
    let mut told = Vec::new();
    told.extend(output(&old.output, &new.output));
    told.extend(new.outcomes.difference(&old.outcomes).map(|it| format!("now: {it}")));
    told.extend(old.outcomes.difference(&new.outcomes).map(|it| format!("no longer: {it}")));
    for compare in [moves, values, fields] {
        told.extend(in_each_map(&old, &new, compare));
    }
    told.extend(collections(&old, &new));
    told.extend(jvm(old.jvm, new.jvm));
    told.extend(lone_maps(&new, &old).map(|label| format!("there is a new map, \"{label}\"")));
    told.extend(lone_maps(&old, &new).map(|label| format!("the map \"{label}\" is gone")));
    told.extend(in_each_map(&old, &new, population));
    told.extend(in_each_map(&Reading::of(&lesson_before), &new, usage));
    let mut told = [
        answers(&old, &new, |question| question.variant.is_empty()),
        at_most(MOST_ABOUT_VARIANTS, variants(&old, &new), "changes for other values"),
        at_most(MOST_SENTENCES, told, "changes"),
    ]
    .concat();
    if lesson_before == after {
        told.insert(0, "only the JVM's own figures changed".into());
    } else if told.is_empty() {
        told.push(first_difference(&lesson_before, after));
    }
    told
}

fn at_most(most: usize, mut sentences: Vec<String>, what: &str) -> Vec<String> {
    if sentences.len() > most {
        let rest = sentences.drain(most - 1..).count();
        sentences.push(format!("and {rest} more {what}"));
    }
    sentences
}

fn answers(old: &Reading, new: &Reading, is_meant: impl Fn(&Question) -> bool) -> Vec<String> {
    let gone = old.answers.keys().filter(|key| !new.answers.contains_key(*key));
    let sentence = |key: &Question| {
        let question = match key.repeat {
            0 => format!("\"{}\"", cut(key.text)),
            repeat => format!("\"{}\" (time {})", cut(key.text), repeat + 1),
        };
        let change = match (old.answers.get(key), new.answers.get(key)) {
            (Some(was), Some(is)) if was == is => return None,
            (Some(was), Some(is)) => {
                format!("the answer to {question} is now {}, was {}", cut(is), cut(was))
            }
            (None, is) => format!("it now also asks {question}, and the answer is {}", cut(is?)),
            (was, None) => format!("it no longer asks {question}, whose answer was {}", cut(was?)),
        };
        Some(if key.variant.is_empty() {
            change
        } else {
            format!("with {}, {change}", key.variant)
        })
    };
    new.answers.keys().chain(gone).filter(|key| is_meant(key)).filter_map(sentence).collect()
}

/// What changed for the other values of the parameters.
fn variants(old: &Reading, new: &Reading) -> Vec<String> {
    let passes = |reading: &Reading, values: &str| reading.variants.get(values) == Some(&None);
    let mut told = answers(old, new, |it| passes(old, it.variant) && passes(new, it.variant));
    told.extend(new.variants.iter().filter_map(|(values, is)| {
        match (old.variants.get(values)?, is) {
            (None, Some(why)) => Some(format!("{values} is now ruled out by {why}")),
            (Some(_), None) => Some(format!("{values} is no longer ruled out")),
            _ => None,
        }
    }));
    let lone = |here: &Reading, there: &Reading| {
        here.variants.keys().filter(|values| !there.variants.contains_key(*values)).count() as u64
    };
    told.extend(
        count(0, lone(new, old), "set").map(|it| format!("it has answers for {it} of values")),
    );
    told.extend(
        count(lone(old, new), 0, "set").map(|it| format!("it has answers for {it} of values")),
    );
    told
}

fn collections(old: &Reading, new: &Reading) -> Vec<String> {
    let kinds =
        indexmap::IndexSet::<_>::from_iter(new.collections.keys().chain(old.collections.keys()));
    let number = |reading: &Reading, kind| reading.collections.get(kind).copied().unwrap_or(0);
    kinds
        .into_iter()
        .filter_map(|&kind| count(number(old, kind), number(new, kind), kind))
        .collect()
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
        let (was, is) = if place(was) != place(is) {
            (place(was), place(is))
        } else if was.reach != is.reach {
            [was, is].map(|it| it.reach.unwrap_or("reachable").to_owned()).into()
        } else if was.age != is.age {
            (was.age.unwrap_or("age 0").into(), format!("of {}", is.age.unwrap_or("age 0")))
        } else if was.size != is.size {
            (was.size.into(), is.size.into())
        } else {
            return None;
        };
        Some(format!("`{name}` is now {is}, was {was}"))
    });
    moved.collect()
}

fn place(object: &Object) -> String {
    match object.space {
        space if space == HEADINGS.collected => space.into(),
        "" => "on the heap".into(),
        "from" | "to" => "in a survivor space".into(),
        space => format!("in {space}"),
    }
}

/// Makes `A#1 "text"` and `A#2 "text"` alike.
fn kind(value: &str) -> String {
    let (class, rest) = value.split_once('#').unwrap_or((value, ""));
    format!("{class}{}", rest.trim_start_matches("jvm").trim_start_matches(char::is_numeric))
}

fn fields(old: &MapFacts, new: &MapFacts) -> Vec<String> {
    let of_object = |(name, was, is): (&str, &Object, &Object)| -> Vec<String> {
        let changed = is.fields.iter().filter_map(|(field, is)| {
            let was = was.fields.get(field).filter(|was| kind(was) != kind(is))?;
            let dot = if field.starts_with('[') { "" } else { "." };
            Some(format!("`{name}{dot}{field}` is now {}, was {}", cut(is), cut(was)))
        });
        changed.collect()
    };
    pairs(old, new).into_iter().flat_map(of_object).collect()
}

fn values(old: &MapFacts, new: &MapFacts) -> Vec<String> {
    let changed = new.variables.iter().filter_map(|(key, is)| {
        let was = old.variables.get(key).filter(|was| kind(was) != kind(is))?;
        Some(format!("`{}` is now {}, was {}", key.name, cut(is), cut(was)))
    });
    changed.collect()
}

fn population(old: &MapFacts, new: &MapFacts) -> Vec<String> {
    let lone = |here: &MapFacts, there: &MapFacts, verb: &str| -> Vec<String> {
        let own = here.objects.values().filter(|it| !it.name.contains("#jvm"));
        let lone = own.filter(|it| !there.objects.contains_key(it.name));
        lone.map(|object| format!("`{}` is {verb} {}", object.name, place(object))).collect()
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
    let heading = reading::lines(after).take(same + 1).last().map_or("", |line| line.heading);
    format!("the first difference is at \"{}\"", cut(heading))
}

fn count(old: u64, new: u64, what: &str) -> Option<String> {
    let way = if new > old { "more" } else { "fewer" };
    match old.abs_diff(new) {
        0 => None,
        1 => Some(format!("one {way} {what}")),
        many => Some(format!("{many} {way} {what}s")),
    }
}

fn output(old: &[&str], new: &[&str]) -> Vec<String> {
    const MOST_LINES: usize = 4;
    let ops = diff::ops(old, new).into_iter().filter(|op| op.tag() != similar::DiffTag::Equal);
    let sentences = ops.flat_map(|op| {
        let (old, new) = (&old[op.old_range()], &new[op.new_range()]);
        (0..old.len().max(new.len())).filter_map(|at| {
            Some(match (old.get(at).map(|it| cut(it)), new.get(at).map(|it| cut(it))) {
                (Some(was), Some(is)) => {
                    format!("it now prints \"{is}\" where it printed \"{was}\"")
                }
                (None, is) => format!("it now also prints \"{}\"", is?),
                (was, None) => format!("it no longer prints \"{}\"", was?),
            })
        })
    });
    at_most(MOST_LINES, sentences.collect(), "changes to the output")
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
