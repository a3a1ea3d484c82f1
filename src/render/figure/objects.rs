//! What a figure says in the objects view.

use super::cards::Writer;
use super::scene::{Card, Content, Kind, Panel, Row, Scene, Space, tidy};
use super::{Font, Look};
use crate::render::objects::{Objects, atom, inline_key, is_lambda, variables};
use crate::render::words::Language;
use crate::report::map::{Contents, Entry, Frame, FrameRow, Map, Moment, Object, Value};

pub fn scene(map: &Map, words: Language) -> Scene {
    let Objects { classes, threads, objects, crowds } = Objects::of(map);
    let writer = Writer::new(map, objects.iter().copied(), words);
    let statics = classes.iter().map(|class| Card {
        rows: writer.fields(&class.statics, class.statics_left_out),
        ..Card::new(Look::Frame, writer.short(&class.name), "")
    });
    let statics = Panel::new(&words.static_variables(), "", statics.collect());
    let mut panels =
        Vec::from_iter((!classes.is_empty()).then_some(Panel { is_stack: true, ..statics }));
    let host = threads.first().and_then(|(_, rows)| match rows.first()? {
        FrameRow::Frame(frame) => frame.method.split('.').next(),
        FrameRow::Folded { .. } => None,
    });
    for (thread, rows) in &threads {
        let locals =
            Card { rows: writer.fields(&thread.fields, 0), ..Card::new(Look::Frame, "", "") };
        let mut cards = Vec::from_iter((!thread.fields.is_empty()).then_some(locals));
        cards.extend(rows.iter().map(|row| match row {
            FrameRow::Frame(frame) => frame_card(frame, host, &writer),
            FrameRow::Folded { count, methods } => Card {
                kind: Kind::Atom,
                ..Card::new(Look::Summary, &words.folded_frames(*count, methods), "")
            },
        }));
        if let Some(innermost) = cards.last_mut() {
            innermost.rows.extend(writer.result(map, &thread.name));
        }
        let name = if map.threads.len() == 1 { words.stack() } else { words.thread(&thread.name) };
        panels.push(Panel { is_stack: true, is_thread: true, ..Panel::new(&name, "", cards) });
    }

    let mut cards: Vec<Card> = objects.iter().map(|object| object_card(object, &writer)).collect();
    let crowds = crowds
        .iter()
        .map(|it| Card { is_pickable: false, ..writer.crowd(it, String::new(), None) });
    cards.extend(crowds);
    let named = panels.iter().flat_map(|it| &it.cards).flat_map(Card::targets).map(str::to_owned);
    Scene {
        named: named.collect(),
        panels,
        heap_name: words.heap(&[]),
        spaces: Vec::from_iter((!cards.is_empty()).then_some(Space { cards, ..Space::default() })),
        title: tidy(&words.moment(&without_names(&map.moment))),
        ..writer.scene(map)
    }
}

/// No box in this view has a name for a caption to give.
fn without_names(moment: &Moment) -> Moment {
    let mut moment = moment.clone();
    if let Moment::Returns { value, .. } = &mut moment {
        value.take_if(|it| matches!(it, Value::Reference(_)));
    }
    moment
}

/// A method of the class that has `main` goes by its name alone.
fn frame_card(frame: &Frame, host: Option<&str>, writer: &Writer) -> Card {
    let title = match frame.method.rsplit_once('.') {
        Some((class, "<init>")) => format!("new {}", writer.short(class)),
        Some((_, name)) if name.starts_with("lambda$") => "lambda".to_owned(),
        Some((class, name)) if Some(class) == host => name.to_owned(),
        _ => writer.short(&frame.method).to_owned(),
    };
    let rows = variables(frame).map(|(name, slot)| writer.binding(name, &slot.value));
    let rows = rows.chain(writer.more(frame.slots_left_out.into())).collect();
    Card { rows, ..Card::new(Look::Frame, &title, "") }
}

fn object_card(object: &Object, writer: &Writer) -> Card {
    let words = writer.words;
    let class = if is_lambda(&object.class) { "lambda" } else { writer.short(&object.class) };
    let tracked = object.tracked.iter().map(|name| format!("({name})"));
    let mut notes: Vec<String> = tracked.chain(words.reach(object.reach)).collect();
    let mut card = Card { title: tidy(class), ..writer.object(object) };
    match (atom(object), &object.contents) {
        (Some(text), _) => {
            let aside = if class == "String" { "" } else { class };
            (card.kind, card.title, card.aside, card.rows) =
                (Kind::Atom, tidy(text), tidy(aside), Vec::new());
        }
        (_, Some(Contents::Text(text))) => card.rows = vec![Row::line(Font::Plain, text)],
        (_, Some(Contents::Entries { entries, left_out })) => {
            let is_map = entries.iter().any(|entry| entry.key.is_some());
            card.kind = if is_map { Kind::Dictionary } else { Kind::Sequence };
            card.title = tidy(&collection_name(class));
            card.rows = entries.iter().flat_map(|entry| entry_rows(entry, writer)).collect();
            let shown = entries.len() as u32;
            match entries.last().and_then(|it| it.index) {
                _ if *left_out == 0 => {}
                Some(last) if last + 1 == shown => {
                    card.rows.push(Row::run(shown, *left_out, Content::Value("…".to_owned())))
                }
                _ => notes.push(words.more((*left_out).into())),
            }
            notes.extend((entries.is_empty() && *left_out == 0).then(|| words.empty()));
        }
        _ if card.kind == Kind::Record => {
            card.aside = object.label.preview.as_deref().map(tidy).unwrap_or_default();
            notes.extend(object.length.map(|length| words.length(length)));
        }
        _ => {}
    }
    Card { note: tidy(&words.list(notes)), ..card }
}

/// What `List.of` and its like give is known by its interface.
fn collection_name(class: &str) -> String {
    match class.strip_prefix("ImmutableCollections.") {
        Some(name) => name.trim_end_matches(['1', '2', 'N']).to_owned(),
        None => class.to_owned(),
    }
}

fn entry_rows(Entry { index, key, value }: &Entry, writer: &Writer) -> Vec<Row> {
    let content: Content = writer.content(value, false);
    match (index, key) {
        (Some(index), _) => vec![Row::run(*index, 1, content)],
        (_, Some(key)) => match inline_key(key) {
            Some(text) => vec![Row::new(Font::Plain, text, content)],
            None => vec![
                Row::new(Font::Note, "key", writer.content(key, false)),
                Row::new(Font::Note, "value", content),
            ],
        },
        _ => vec![Row::new(Font::Note, "", content)],
    }
}
