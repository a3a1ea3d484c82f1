//! The three shapes that the YAML may have: a scalar, a list of scalars, a mapping of known keys.
//!
//! Each value is judged while serde_yaml is still on it, so that an error gets its position.
//! No shape nests without end, so aliases that refer to aliases have nowhere to multiply.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::Key;
use crate::settings::{Complaint, ParamValue};

/// What a [`Mapping`] says that it expected.
pub const MAPPING: &str = "keys with values";
/// Sets a complaint's parts off from what serde_yaml writes around them.
const FENCE: char = '\u{1}';
/// The most bytes in an item of a list, which an alias could repeat thousands of times.
const LONGEST_ITEM: usize = 250;

pub fn fail<E: de::Error>(complaint: Complaint) -> E {
    let hint = complaint.hint.unwrap_or_default();
    E::custom(format!("{FENCE}{}{FENCE}{hint}{FENCE}", complaint.message.replace(FENCE, "")))
}

/// The complaint that [`fail`] put into an error's text.
pub fn recover(error: &str) -> Option<Complaint> {
    let mut parts = error.rsplit(FENCE).skip(1);
    let (hint, message) = (parts.next()?, parts.next()?);
    Some(Complaint { message: message.into(), hint: (!hint.is_empty()).then(|| hint.into()) })
}

/// A scalar, read from its text whatever YAML would take it for.
#[derive(Clone, Copy)]
pub struct Text<F>(pub F);

impl<'de, T, F: FnOnce(&str) -> Result<T, Complaint>> DeserializeSeed<'de> for Text<F> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl<T, F: FnOnce(&str) -> Result<T, Complaint>> Visitor<'_> for Text<F> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a single value")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        self.0(text).map_err(fail)
    }
}

/// A scalar, a list of scalars, or nothing. A scalar may itself stand for several items.
#[derive(Clone, Copy)]
pub struct Items<F> {
    read: F,
    within_list: bool,
}

/// What [`Items`] found.
pub struct Found<T> {
    pub items: Vec<T>,
    pub listed: bool,
}

impl<T, F: Fn(ParamValue) -> Result<Vec<T>, Complaint> + Copy> Items<F> {
    pub fn new(read: F) -> Items<F> {
        Items { read, within_list: false }
    }

    fn scalar<E: de::Error>(self, value: ParamValue) -> Result<Found<T>, E> {
        let items = (self.read)(value).map_err(fail)?;
        Ok(Found { listed: items.len() > 1, items })
    }
}

impl<'de, T, F> DeserializeSeed<'de> for Items<F>
where
    F: Fn(ParamValue) -> Result<Vec<T>, Complaint> + Copy,
{
    type Value = Found<T>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Found<T>, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de, T, F: Fn(ParamValue) -> Result<Vec<T>, Complaint> + Copy> Visitor<'de> for Items<F> {
    type Value = Found<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if self.within_list { "a single value" } else { "a value or a list" })
    }

    fn visit_unit<E: de::Error>(self) -> Result<Found<T>, E> {
        Ok(Found { items: Vec::new(), listed: false })
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Found<T>, E> {
        self.scalar(ParamValue::Boolean(value))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Found<T>, E> {
        self.scalar(ParamValue::integer(value))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Found<T>, E> {
        let too_large = |_| fail(Complaint::new(format!("{value} is too large for a `long`")));
        self.visit_i64(value.try_into().map_err(too_large)?)
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Found<T>, E> {
        self.scalar(ParamValue::Double(value))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Found<T>, E> {
        if self.within_list && text.len() > LONGEST_ITEM {
            let message = format!("an item of a list may have {LONGEST_ITEM} bytes at most");
            return Err(fail(Complaint::new(message)));
        }
        self.scalar(ParamValue::String(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Found<T>, A::Error> {
        if self.within_list {
            return Err(de::Error::invalid_type(de::Unexpected::Seq, &self));
        }
        let mut items = Vec::new();
        while let Some(found) = list.next_element_seed(Items { within_list: true, ..self })? {
            items.extend(found.items);
        }
        Ok(Found { items, listed: true })
    }
}

/// A mapping that is read one key at a time.
pub trait Section: Default {
    /// Empty if the keys are names of the author's.
    const KEYS: &'static [Key];

    fn read<'de, A: MapAccess<'de>>(&mut self, key: String, map: &mut A) -> Result<(), A::Error>;

    fn check_key(key: &str) -> Result<(), Complaint> {
        let names = Self::KEYS.iter().map(|key| key.name);
        if names.clone().any(|name| name == key) {
            return Ok(());
        }
        Err(Complaint::unknown("key", key, names))
    }

    /// Judges the whole, once every key has been read.
    fn check(&self) -> Result<(), Complaint> {
        Ok(())
    }
}

#[derive(Default)]
pub struct Mapping<S>(PhantomData<S>);

impl<'de, S: Section> DeserializeSeed<'de> for Mapping<S> {
    type Value = S;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<S, D::Error> {
        deserializer.deserialize_map(self)
    }
}

impl<'de, S: Section> Visitor<'de> for Mapping<S> {
    type Value = S;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(MAPPING)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<S, A::Error> {
        let (mut section, mut seen) = (S::default(), Vec::new());
        while let Some(key) = map.next_key_seed(Text(|key: &str| new_key::<S>(key, &seen)))? {
            seen.push(key.clone());
            section.read(key, &mut map)?;
        }
        section.check().map_err(fail)?;
        Ok(section)
    }
}

fn new_key<S: Section>(key: &str, seen: &[String]) -> Result<String, Complaint> {
    if let Some((name, value)) = key.split_once([':', '=']) {
        let message = "a key is followed by a colon and a space";
        return Err(Complaint::new(message).hint(format!("write `{name}: {value}`")));
    }
    if seen.iter().any(|earlier| earlier == key) {
        return Err(Complaint::new(format!("`{key}` is given twice")).hint("keep one of them"));
    }
    S::check_key(key).map(|()| key.into())
}
