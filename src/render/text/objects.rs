//! The objects view as text.

use super::Page;
use super::map::{binding, label, value, whole_array};
use crate::render::objects::{Objects, atom, variables};
use crate::render::words::Language;
use crate::report::map::{Contents, Entry, Field, FrameRow, Map, Object};

/// An object with more to say than this gives each part a line of its own.
const PARTS_ON_ONE_LINE: usize = 3;

pub fn write(page: &mut Page, map: &Map, words: Language) {
    let Objects { classes, threads, objects, crowds } = Objects::of(map);
    for class in classes {
        page.heading(&words.class(&class.name));
        fields(&class.statics, class.statics_left_out, words)
            .iter()
            .for_each(|it| page.line(1, it));
    }
    for (thread, rows) in threads {
        page.heading(&words.thread(&thread.name));
        fields(&thread.fields, 0, words).iter().for_each(|it| page.line(1, it));
        for row in rows {
            match row {
                FrameRow::Frame(frame) => {
                    page.line(1, &frame.method);
                    variables(frame)
                        .for_each(|(name, slot)| page.line(2, &binding(name, &slot.value)));
                    more(frame.slots_left_out, words).iter().for_each(|it| page.line(2, it));
                }
                FrameRow::Folded { count, methods } => {
                    page.line(1, &words.folded_frames(*count, methods))
                }
            }
        }
    }
    // What refers to a string or a box has said all that there is to say of it.
    let is_news = |it: &&Object| atom(it).is_none() || !it.tracked.is_empty();
    let objects: Vec<&Object> = objects.into_iter().filter(is_news).collect();
    if !(objects.is_empty() && crowds.is_empty() && map.collected.is_empty()) {
        page.heading(&words.heap(&[]));
    }
    for object in objects {
        let mut facts = vec![label(&object.label)];
        facts.extend(
            (!object.tracked.is_empty()).then(|| format!("({})", object.tracked.join(", "))),
        );
        facts.extend(words.reach(object.reach));
        let mut parts = parts(object, words);
        if parts.len() <= PARTS_ON_ONE_LINE {
            facts.append(&mut parts);
        }
        page.facts(1, facts);
        parts.iter().for_each(|part| page.line(2, part));
    }
    for crowd in &crowds {
        page.facts(1, [words.crowd(crowd)].into_iter().chain(words.reach(crowd.reach)));
    }
    if !map.collected.is_empty() {
        page.line(1, &words.about(&words.collected(), &words.list(map.collected.iter().cloned())));
    }
}

fn more(count: u32, words: Language) -> Option<String> {
    (count > 0).then(|| words.more(count.into()))
}

fn fields(fields: &[Field], left_out: u32, words: Language) -> Vec<String> {
    fields.iter().map(|it| binding(&it.name, &it.value)).chain(more(left_out, words)).collect()
}

fn parts(object: &Object, words: Language) -> Vec<String> {
    let entry = |entry: &Entry| match (entry.index, &entry.key) {
        (Some(index), _) => binding(&format!("[{index}]"), &entry.value),
        (_, Some(key)) => binding(&format!("[{}]", value(key)), &entry.value),
        _ => value(&entry.value),
    };
    match &object.contents {
        _ if atom(object).is_some() => Vec::new(),
        Some(Contents::Text(text)) => vec![text.clone()],
        Some(Contents::Entries { entries, left_out }) => {
            entries.iter().map(entry).chain(more(*left_out, words)).collect()
        }
        None => whole_array(object).unwrap_or_else(|| {
            let length = object.length.map(|length| words.length(length));
            length
                .into_iter()
                .chain(fields(&object.fields, object.fields_left_out, words))
                .collect()
        }),
    }
}
