//! Reads the keys of a [`Picture`], which the front matter, a `snapshot` and the command line share.

use std::ops::RangeInclusive;

use serde::de::MapAccess;

use super::keys::{Key, is_list_separator, key, placed, position, text, words};
use super::reader::Section;
use crate::settings::{Collections, Complaint, Picture, View};

const VIEWS: &[&str] = &["areas", "objects"];
const COLLECTIONS: &[&str] = &["contents", "internals"];

pub const PICTURE_KEYS: &[Key] = &[
    key("view", VIEWS, "The runtime data areas, or only frames, statics and objects"),
    key("focus", &[], "The only variables, tracked objects or classes to show"),
    key("width", &[], "The greatest width of a figure, in pixels"),
    key("collections", COLLECTIONS, "What the objects view shows of a list, set or map"),
    key("max-objects", &[], "How many objects a map shows before it folds the rest"),
    key("max-elements", &[], "How many elements of an array or collection a map shows"),
];

impl Section for Picture {
    const KEYS: &'static [Key] = PICTURE_KEYS;

    fn read<'de, A: MapAccess<'de>>(&mut self, key: String, map: &mut A) -> Result<(), A::Error> {
        match &*key {
            "view" => self.view = Some(text(map, parse_view)?),
            "focus" => self.focus = placed(words(map, is_list_separator, |it| Ok(it.into()))?),
            "width" => self.width = Some(text(map, parse_width)?),
            "collections" => self.collections = Some(text(map, parse_collections)?),
            "max-objects" => self.max_objects = Some(text(map, parse_count)?),
            _ => self.max_elements = Some(text(map, parse_count)?),
        }
        Ok(())
    }
}

pub fn parse_view(word: &str) -> Result<View, Complaint> {
    Ok([View::Areas, View::Objects][position(word, "`view` value", VIEWS)?])
}

pub fn parse_collections(word: &str) -> Result<Collections, Complaint> {
    let index = position(word, "`collections` value", COLLECTIONS)?;
    Ok([Collections::Contents, Collections::Internals][index])
}

pub fn parse_width(text: &str) -> Result<u32, Complaint> {
    within(text.strip_suffix("px").unwrap_or(text).trim(), Picture::WIDTHS, "a figure's width")
}

pub fn parse_count(text: &str) -> Result<u32, Complaint> {
    within(text, Picture::COUNTS, "the most that a map shows")
}

fn within(text: &str, range: RangeInclusive<u32>, what: &str) -> Result<u32, Complaint> {
    text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        Complaint::new(format!("`{text}` can't be {what}")).hint(format!(
            "write a whole number from {} to {}",
            range.start(),
            range.end()
        ))
    })
}
