//! What the objects view keeps of a map: the program's frames, its statics, and their objects.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::report::map::{
    Class, Contents, Crowd, Field, Frame, FrameRow, Map, Moment, Object, ObjectId, Reach, Slot,
    SpaceRow, Thread, Value,
};

pub struct Objects<'a> {
    /// Those that have statics other than an enum's constants.
    pub classes: Vec<&'a Class>,
    /// Each with its frames, the outermost first.
    pub threads: Vec<(&'a Thread, Vec<&'a FrameRow>)>,
    /// Those that variables lead to, and then any others of the program's own making.
    pub objects: Vec<&'a Object>,
    pub crowds: Vec<Crowd>,
}

/// The variables that the program can name at this point.
pub fn variables(frame: &Frame) -> impl Iterator<Item = (&str, &Slot)> {
    frame.slots.iter().filter(|it| it.in_scope).filter_map(|it| Some((it.name.as_deref()?, it)))
}

/// The text of a string, a box or an enum constant, whose insides are of no interest.
pub fn atom(object: &Object) -> Option<&str> {
    let is_plain = object.class == "String" || object.fields.is_empty() && object.length.is_none();
    object.label.preview.as_deref().filter(|_| is_plain)
}

pub fn is_lambda(class: &str) -> bool {
    class.contains("$$Lambda")
}

/// A map's key as text, where it is a string or a box and so needs no box of its own.
pub fn inline_key(key: &Value) -> Option<&str> {
    match key {
        Value::Null => Some("null"),
        Value::Primitive { text } => Some(text),
        Value::Reference(label) => label.preview.as_deref(),
    }
}

fn values(object: &Object) -> Vec<&Value> {
    match &object.contents {
        _ if atom(object).is_some() => Vec::new(),
        Some(Contents::Text(_)) => Vec::new(),
        Some(Contents::Entries { entries, .. }) => {
            let keys = entries.iter().flat_map(|it| &it.key).filter(|it| inline_key(it).is_none());
            keys.chain(entries.iter().map(|it| &it.value)).collect()
        }
        None if object.length.is_some() => {
            object.elements.iter().flat_map(|it| &it.value).collect()
        }
        None => object.fields.iter().map(|it| &it.value).collect(),
    }
}

pub fn target(value: &Value) -> Option<ObjectId> {
    match value {
        Value::Reference(label) => Some(label.id),
        _ => None,
    }
}

impl<'a> Objects<'a> {
    pub fn of(map: &'a Map) -> Objects<'a> {
        let classes = map.method_area.iter().flat_map(|area| &area.classes);
        let is_constant = |field: &Field| matches!(&field.value, Value::Reference(it) if it.preview.as_ref() == Some(&field.name));
        let classes: Vec<_> =
            classes.filter(|class| !class.statics.iter().all(is_constant)).collect();
        let threads = map.threads.iter().map(|thread| {
            let is_program =
                |row: &FrameRow| matches!(row, FrameRow::Frame(frame) if !frame.library);
            let runs_program = thread.frames.iter().any(is_program);
            let is_own = |row: &&FrameRow| {
                is_program(row) || runs_program && matches!(row, FrameRow::Folded { .. })
            };
            (thread, thread.frames.iter().rev().filter(is_own).collect::<Vec<_>>())
        });
        let has_a_part = |(thread, rows): &(&Thread, Vec<&FrameRow>)| {
            !thread.fields.is_empty() || !rows.is_empty()
        };
        let threads: Vec<_> = threads.filter(has_a_part).collect();

        let (mut listed, mut crowds) = (Vec::new(), Vec::<Crowd>::new());
        for row in map.heap.iter().flat_map(|space| &space.rows) {
            match row {
                SpaceRow::Object(object) => listed.push(object),
                SpaceRow::Crowd(crowd)
                    if crowd.is_own && !crowd.class.as_deref().is_some_and(is_lambda) =>
                {
                    match crowds
                        .iter_mut()
                        .find(|it| it.class == crowd.class && it.reach == crowd.reach)
                    {
                        Some(same) => {
                            (same.count, same.more) =
                                (same.count + crowd.count, same.more || crowd.more)
                        }
                        None => crowds.push(crowd.clone()),
                    }
                }
                _ => {}
            }
        }
        let mut named =
            Vec::from_iter(classes.iter().flat_map(|it| &it.statics).map(|it| &it.value));
        for (thread, rows) in &threads {
            named.extend(thread.fields.iter().map(|field| &field.value));
            for row in rows {
                if let FrameRow::Frame(frame) = row {
                    named.extend(variables(frame).map(|(_, slot)| &slot.value));
                }
            }
        }
        if let Moment::Returns { value: Some(value), .. } = &map.moment {
            named.push(value);
        }
        let is_of_interest = |object: &&&Object| {
            let is_loose = match object.length {
                // The compiler makes arrays too: for a loop's slot, and for a call's last arguments.
                Some(length) => {
                    let holds_objects = !object.class.ends_with("[][]")
                        && values(object).into_iter().any(|it| target(it).is_some());
                    object.reach == Reach::Garbage && length > 0 && !holds_objects
                }
                // An enum's constant and a lambda are shown once something refers to them.
                None => object.label.preview.is_none() && !is_lambda(&object.class),
            };
            object.is_own && is_loose || !object.tracked.is_empty()
        };
        let loose = listed.iter().filter(is_of_interest).map(|object| object.label.id);
        let objects = reached(named.into_iter().filter_map(target).chain(loose), &listed);
        Objects { classes, threads, objects, crowds }
    }
}

/// In the order of a walk from each start in turn, which no collection changes.
fn reached<'a>(starts: impl Iterator<Item = ObjectId>, listed: &[&'a Object]) -> Vec<&'a Object> {
    let by_id: FxHashMap<ObjectId, &Object> = listed.iter().map(|&it| (it.label.id, it)).collect();
    let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
    for start in starts {
        let mut pending = vec![start];
        while let Some(id) = pending.pop() {
            if let Some(&object) = by_id.get(&id).filter(|_| seen.insert(id)) {
                found.push(object);
                pending.extend(values(object).into_iter().rev().filter_map(target));
            }
        }
    }
    found
}
