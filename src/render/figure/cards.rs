//! What the cards of both views have in common: how values, arrays and names are put.

use rustc_hash::{FxHashMap, FxHashSet};

use super::scene::{Card, Content, Kind, Row, Scene, tidy};
use super::{Font, Look};
use crate::render::objects::target;
use crate::render::text::label;
use crate::render::words::Language;
use crate::report::map::{
    Crowd, Element, Field, FrameRow, Label, Map, Moment, Object, ObjectId, Reach, Value,
};

pub struct Writer<'a> {
    pub words: Language,
    /// The objects that have a card, and so can be pointed at, with their keys.
    drawn: FxHashMap<ObjectId, &'a str>,
    /// The program's top-level classes, whose names go without saying in those of nested ones.
    outer: FxHashSet<&'a str>,
    /// What the drawn objects refer to, each with the class of one that does.
    holders: FxHashMap<ObjectId, &'a str>,
}

pub fn look(reach: Reach) -> Look {
    match reach {
        Reach::Strong => Look::Card,
        Reach::Garbage => Look::Garbage,
        _ => Look::Fading,
    }
}

impl<'a> Writer<'a> {
    pub fn new(
        map: &'a Map,
        drawn: impl Iterator<Item = &'a Object>,
        words: Language,
    ) -> Writer<'a> {
        let frames = map.threads.iter().flat_map(|thread| &thread.frames);
        let running = frames.filter_map(|row| match row {
            FrameRow::Frame(frame) if !frame.library => frame.method.split('.').next(),
            _ => None,
        });
        let loaded = map.method_area.iter().flat_map(|it| &it.classes).map(|it| it.name.as_str());
        let drawn: Vec<&Object> = drawn.collect();
        let holders = drawn.iter().flat_map(|object| {
            let fields = object.fields.iter().map(|it| &it.value);
            let values = fields.chain(object.elements.iter().flat_map(|it| &it.value));
            values.filter_map(target).map(|id| (id, object.class.as_str()))
        });
        Writer {
            words,
            holders: holders.collect(),
            drawn: drawn
                .iter()
                .map(|object| (object.label.id, object.label.name.as_str()))
                .collect(),
            outer: running.chain(loaded).filter_map(|class| class.split('$').next()).collect(),
        }
    }

    /// A scene with only its title.
    pub fn scene(&self, map: &Map) -> Scene {
        let words = self.words;
        let dead = words.about(&words.collected(), &words.list(map.collected.iter().cloned()));
        let remark = if map.collected.is_empty() { String::new() } else { tidy(&dead) };
        Scene { title: tidy(&words.moment(&map.moment)), remark, ..Scene::default() }
    }

    /// `Node` for `Main$Node`, and `Entry#1` for `ThreadLocal.ThreadLocalMap.Entry#1`.
    /// An anonymous class and a lambda keep their host.
    pub fn short<'n>(&self, name: &'n str) -> &'n str {
        let class = name.split([' ', '#']).next().unwrap_or(name);
        match (class.split_once('$'), class.split_once('.')) {
            (Some((outer, inner)), _)
                if self.outer.contains(outer) && inner.starts_with(char::is_alphabetic) =>
            {
                &name[outer.len() + 1..]
            }
            (None, Some((outer, inner))) if inner.starts_with(outer) => {
                &name[class.rfind('.').unwrap_or(outer.len()) + 1..]
            }
            _ => name,
        }
    }

    pub fn is_held_by_an_object(&self, target: &Label) -> bool {
        self.holders.contains_key(&target.id)
    }

    pub fn pointer(&self, target: &Label, is_weak: bool) -> Option<Content> {
        self.drawn.get(&target.id).map(|&key| Content::Pointer { target: key.to_owned(), is_weak })
    }

    /// A reference is an arrow where its target is drawn, and otherwise is spelled out.
    pub fn content(&self, value: &Value, is_weak: bool) -> Content {
        match value {
            Value::Null => Content::Null,
            // The shorter spelling keeps the cells of a half-filled `char[]` narrow.
            Value::Primitive { text } if text == r"'\u0000'" => Content::Value(r"'\0'".to_owned()),
            Value::Primitive { text } => Content::Value(tidy(text)),
            Value::Reference(target) => self.pointer(target, is_weak).unwrap_or_else(|| {
                Content::Value(tidy(&format!("→ {}", self.short(&label(target)))))
            }),
        }
    }

    pub fn binding(&self, name: &str, value: &Value) -> Row {
        Row::new(Font::Plain, name, self.content(value, false))
    }

    pub fn fields(&self, fields: &[Field], left_out: u32) -> Vec<Row> {
        let row = |Field { name, value, is_link, is_weak }: &Field| Row {
            is_link: *is_link,
            ..Row::new(Font::Plain, name, self.content(value, *is_weak))
        };
        fields.iter().map(row).chain(self.more(left_out.into())).collect()
    }

    pub fn more(&self, count: u64) -> Option<Row> {
        (count > 0).then(|| Row::line(Font::Note, &self.words.more(count)))
    }

    /// The value that the innermost frame of this thread is about to give back.
    pub fn result(&self, map: &Map, thread: &str) -> Option<Row> {
        match &map.moment {
            Moment::Returns { value: Some(value), thread: its, .. } if its == thread => {
                Some(Row::new(Font::Bold, &self.words.result(), self.content(value, false)))
            }
            _ => None,
        }
    }

    /// An object with its fields or elements, and no words yet.
    pub fn object(&self, object: &Object) -> Card {
        let element = |Element { index, count, value }: &Element| {
            let content = value.as_ref().map(|value| self.content(value, false));
            Row::run(*index, *count, content.unwrap_or_else(|| Content::Value("…".to_owned())))
        };
        // A long array that nothing has been stored in is told by its length.
        let is_blank = matches!(&object.elements[..], [only] if only.count > 1);
        let (kind, rows) = match object.elements.is_empty() || is_blank {
            true => (Kind::Record, self.fields(&object.fields, object.fields_left_out)),
            false => (Kind::Sequence, object.elements.iter().map(element).collect()),
        };
        let mut card = Card {
            key: object.label.name.clone(),
            is_pickable: true,
            class: object.class.clone(),
            look: Some(look(object.reach)),
            kind,
            rows,
            ..Card::default()
        };
        // Of a trie node's links, as of a table's buckets, most are null.
        let holder = self.holders.get(&object.label.id).copied();
        if holder.is_some() && holder == object.class.strip_suffix("[]") {
            card.rows = card.folded_rows().into_iter().map(|it| it.1).collect();
        }
        card
    }

    pub fn crowd(&self, crowd: &Crowd, key: String, size: Option<String>) -> Card {
        let class = crowd.class.as_deref().map(|class| self.short(class).to_owned());
        let title = self.words.crowd(&Crowd { class, ..crowd.clone() });
        Card { key, is_pickable: true, ..self.summary(&title, size, crowd.reach) }
    }

    pub fn summary(&self, title: &str, size: Option<String>, reach: Reach) -> Card {
        let look = if reach == Reach::Garbage { Look::GarbageSummary } else { Look::Summary };
        let aside = self.words.list(size.into_iter().chain(self.words.reach(reach)));
        Card { kind: Kind::Atom, ..Card::new(look, title, &aside) }
    }
}
