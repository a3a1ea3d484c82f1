//! A view of the characters that a string, a builder or a `char[]` holds.

use std::borrow::Cow;
use std::ops::Range;

use memchr::memmem;

use crate::machine::prelude::*;
use crate::memory::Slot;

pub static STRING: Known = Known::new("java/lang/String");
pub static STRINGS: Known = Known::new("[Ljava/lang/String;");

/// How many characters a search looks at first.
const FIRST_STRETCH: usize = 256;

/// The fields that the library's `String` has on this release.
#[derive(Clone, Copy)]
pub struct StringFields {
    value: Slot,
    /// Where strings are bytes: zero for Latin-1, and one for little-endian UTF-16.
    coder: Option<Slot>,
    /// Where strings may share an array: the offset and the count.
    window: Option<(Slot, Slot)>,
}

impl StringFields {
    #[inline]
    fn of(m: &Machine, string: Ref) -> StringFields {
        *m.known.string_fields.get_or_init(|| {
            let shape = m.memory.shape(m.memory.shape_of(string));
            let slot = |name| shape.field(name).map(|field| field.slot);
            let value = slot("value").expect("a string has a value");
            StringFields { value, coder: slot("coder"), window: slot("offset").zip(slot("count")) }
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Storage {
    /// A `char[]`.
    Chars,
    /// A `byte[]` with one byte for each character.
    Latin1,
    /// A `byte[]` with two bytes for each character.
    Utf16,
}

impl Storage {
    /// How this release keeps text that does or doesn't go beyond Latin-1.
    pub fn for_text(m: &Machine, wide: bool) -> Storage {
        match (m.settings.release.compact_strings(), wide) {
            (false, _) => Storage::Chars,
            (true, false) => Storage::Latin1,
            (true, true) => Storage::Utf16,
        }
    }

    /// What the `coder` field of a builder says, in the releases that have one.
    #[inline]
    pub fn of(m: &Machine, builder: Ref, coder: &KnownField) -> Storage {
        Storage::for_text(
            m,
            m.settings.release.compact_strings() && m.get(builder, coder).boolean(),
        )
    }

    /// Array elements for each character.
    pub(super) fn stride(self) -> usize {
        if self == Storage::Utf16 { 2 } else { 1 }
    }

    /// Bytes for each character.
    fn width(self) -> usize {
        if self == Storage::Latin1 { 1 } else { 2 }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Chars {
    pub array: Ref,
    pub storage: Storage,
    start: usize,
    pub len: usize,
}

impl Chars {
    /// All of an array. A null counts as empty: a string has one until its constructor has run,
    /// and reflection can put one there.
    #[inline]
    pub fn whole(m: &Machine, array: Ref, storage: Storage) -> Chars {
        let elements = if array.is_null() { 0 } else { m.memory.length(array) as usize };
        Chars { array, storage, start: 0, len: elements / storage.stride() }
    }

    /// Reflection can make the fields disagree, so only what the array really has counts.
    #[inline]
    pub fn of_string(m: &Machine, string: Ref) -> Chars {
        let fields = StringFields::of(m, string);
        let number = |slot| m.memory.get32(string, slot) as usize;
        let storage = match fields.coder.map(number) {
            None => Storage::Chars,
            Some(0) => Storage::Latin1,
            Some(_) => Storage::Utf16,
        };
        let all = Chars::whole(m, m.memory.get_ref(string, fields.value), storage);
        let Some((offset, count)) = fields.window else { return all };
        all.skip(number(offset)).slice(0..number(count))
    }

    #[inline]
    pub fn allocate(m: &mut Machine, len: usize, storage: Storage) -> Result<Chars, Stop> {
        let element = if storage == Storage::Chars { Element::Char } else { Element::Byte };
        let elements = i32::try_from(len.saturating_mul(storage.stride())).unwrap_or(i32::MAX);
        Ok(Chars { array: m.new_array(element, elements)?, storage, start: 0, len })
    }

    /// A new array with the parts one after another, as compact as they allow.
    pub fn join(m: &mut Machine, parts: &[Chars]) -> Result<Chars, Stop> {
        let storage = Storage::for_text(m, parts.iter().any(|part| part.needs_two_bytes(m)));
        let joined = Chars::allocate(m, parts.iter().map(|part| part.len).sum(), storage)?;
        joined.fill_with(m, parts);
        Ok(joined)
    }

    /// Copies the parts in, one after another.
    pub(super) fn fill_with(self, m: &mut Machine, parts: &[Chars]) {
        let mut filled = 0;
        for &part in parts {
            self.copy_in(m, filled, part);
            filled += part.len;
        }
    }

    /// A new string with a copy of the parts.
    pub fn new_string(m: &mut Machine, parts: &[Chars]) -> Result<Ref, Stop> {
        let string = blank_string(m)?;
        Chars::join(m, parts)?.give_to(m, string);
        Ok(string)
    }

    /// Makes these the string's characters, without a copy.
    #[inline]
    pub fn give_to(self, m: &mut Machine, string: Ref) {
        let fields = StringFields::of(m, string);
        m.memory.put_ref(string, fields.value, self.array);
        if let Some(coder) = fields.coder {
            m.memory.put32(string, coder, (self.storage == Storage::Utf16).into());
        }
        if let Some((offset, count)) = fields.window {
            m.memory.put32(string, offset, self.start as u32);
            m.memory.put32(string, count, self.len as u32);
        }
    }

    /// The part of `range` that exists.
    #[inline]
    pub fn slice(self, range: Range<usize>) -> Chars {
        let end = range.end.min(self.len);
        let start = range.start.min(end);
        Chars { start: self.start + start, len: end - start, ..self }
    }

    #[inline]
    pub fn skip(self, count: usize) -> Chars {
        self.slice(count..self.len)
    }

    fn elements(self) -> Range<usize> {
        self.start * self.storage.stride()..(self.start + self.len) * self.storage.stride()
    }

    #[inline]
    fn bytes(self, m: &Machine) -> Cow<'_, [u8]> {
        if self.len == 0 { Cow::Borrowed(&[]) } else { m.memory.bytes(self.array, self.elements()) }
    }

    #[inline]
    pub fn at(self, m: &Machine, index: usize) -> u16 {
        let index = (self.start + index) as i32;
        let byte = |index| m.memory.load::<u8>(self.array, index).unwrap_or_default();
        match self.storage {
            Storage::Chars => m.memory.load(self.array, index).unwrap_or_default(),
            Storage::Latin1 => byte(index).into(),
            Storage::Utf16 => u16::from_le_bytes([byte(2 * index), byte(2 * index + 1)]),
        }
    }

    pub fn fold<T>(self, m: &Machine, first: T, step: impl FnMut(T, u16) -> T) -> T {
        let bytes = self.bytes(m);
        if self.storage == Storage::Latin1 {
            bytes.iter().map(|&byte| byte.into()).fold(first, step)
        } else {
            bytes.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).fold(first, step)
        }
    }

    /// A copy on the host, for work that goes character by character.
    pub fn read(self, m: &mut Machine) -> Result<Vec<u16>, Stop> {
        m.reserve_host(2 * self.len as u64)?;
        m.charge(self.len as u64);
        Ok(self.units(m))
    }

    pub(super) fn units(self, m: &Machine) -> Vec<u16> {
        let mut units = Vec::with_capacity(self.len);
        self.append_to(m, &mut units);
        units
    }

    pub(super) fn append_to(self, m: &Machine, units: &mut Vec<u16>) {
        let bytes = self.bytes(m);
        if self.storage == Storage::Latin1 {
            units.extend(bytes.iter().map(|&byte| u16::from(byte)));
        } else {
            units.extend(bytes.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)));
        }
    }

    /// Whether a compact string could not hold these in one byte each.
    pub fn needs_two_bytes(self, m: &Machine) -> bool {
        self.storage != Storage::Latin1
            && m.settings.release.compact_strings()
            && self.bytes(m).iter().skip(1).step_by(2).any(|&high| high != 0)
    }

    /// Overwrites characters from `at` on. They must fit, in number and in width.
    #[inline]
    pub fn write(self, m: &mut Machine, at: usize, units: &[u16]) {
        let target = self.slice(at..at + units.len());
        if target.len == 0 {
            return;
        }
        m.memory.edit_bytes(self.array, target.elements(), |bytes| {
            if self.storage == Storage::Latin1 {
                bytes.iter_mut().zip(units).for_each(|(byte, &unit)| *byte = unit as u8);
            } else {
                let pairs = bytes.as_chunks_mut().0.iter_mut();
                pairs.zip(units).for_each(|(pair, unit)| *pair = unit.to_le_bytes());
            }
        });
    }

    /// The same from another view, which may overlap this one.
    pub fn copy_in(self, m: &mut Machine, at: usize, source: Chars) {
        const CHUNK: usize = 8192;
        let source = source.slice(0..self.len.saturating_sub(at));
        if source.len > 0 && source.storage == self.storage {
            let (from, to) = (source.elements(), self.skip(at).elements());
            return m.memory.copy_elements(
                source.array,
                from.start,
                self.array,
                to.start,
                from.len(),
            );
        }
        for done in (0..source.len).step_by(CHUNK) {
            let units = source.slice(done..done + CHUNK).units(m);
            self.write(m, at + done, &units);
        }
    }

    pub fn equals(self, m: &mut Machine, other: Chars) -> bool {
        if self.len != other.len || self.storage != other.storage {
            return self.len == other.len && self.compare(m, other) == 0;
        }
        m.charge(self.len as u64 / 32);
        self.bytes(m) == other.bytes(m)
    }

    /// As `compareTo`: the difference of the first unlike characters, or else of the lengths.
    pub fn compare(self, m: &mut Machine, other: Chars) -> i32 {
        let shared = self.len.min(other.len);
        let unlike = if self.storage == other.storage && shared <= FIRST_STRETCH {
            let (ours, theirs) = (self.slice(0..shared).bytes(m), other.slice(0..shared).bytes(m));
            let byte = ours.iter().zip(&*theirs).position(|(ours, theirs)| ours != theirs);
            byte.map(|byte| byte / self.storage.width())
        } else {
            (0..shared).find(|&index| self.at(m, index) != other.at(m, index))
        };
        m.charge(unlike.unwrap_or(shared) as u64);
        match unlike {
            Some(index) => i32::from(self.at(m, index)) - i32::from(other.at(m, index)),
            None => self.len as i32 - other.len as i32,
        }
    }

    /// As `indexOf`, with -1 for none.
    pub fn find(self, m: &mut Machine, needle: &[u16], from: i32) -> i32 {
        let from = (from.max(0) as usize).min(self.len);
        let Some(encoded) = self.encode(needle) else { return -1 };
        let rest = self.skip(from);
        let found = stretches(rest.len, needle.len()).find_map(|stretch| {
            Some(from + stretch.start + rest.slice(stretch).first_match(m, &encoded)?)
        });
        m.charge((found.unwrap_or(self.len) - from) as u64 / 8);
        found.map_or(-1, |index| index as i32)
    }

    /// As `lastIndexOf`, with -1 for none.
    pub fn find_last(self, m: &mut Machine, needle: &[u16], from: i32) -> i32 {
        let Ok(from) = usize::try_from(from) else { return -1 };
        let Some(encoded) = self.encode(needle) else { return -1 };
        let len = self.len.min(from + needle.len());
        let found = stretches(len, needle.len()).find_map(|from_end| {
            let stretch = len - from_end.end..len - from_end.start;
            Some(stretch.start + self.slice(stretch).last_match(m, &encoded)?)
        });
        m.charge((len - found.unwrap_or(0)) as u64 / 8);
        found.map_or(-1, |index| index as i32)
    }

    fn first_match(self, m: &Machine, needle: &[u8]) -> Option<usize> {
        let (width, bytes) = (self.storage.width(), self.bytes(m));
        let mut next = 0;
        loop {
            match next + memmem::find(&bytes[next..], needle)? {
                misaligned if misaligned % width != 0 => next = misaligned + 1,
                offset => return Some(offset / width),
            }
        }
    }

    fn last_match(self, m: &Machine, needle: &[u8]) -> Option<usize> {
        let (width, bytes) = (self.storage.width(), self.bytes(m));
        let mut end = bytes.len();
        loop {
            match memmem::rfind(&bytes[..end], needle)? {
                misaligned if misaligned % width != 0 => end = misaligned + needle.len() - 1,
                offset => return Some(offset / width),
            }
        }
    }

    /// The bytes that this storage has for the units, if it can hold them.
    fn encode(self, units: &[u16]) -> Option<Vec<u8>> {
        if self.storage == Storage::Latin1 {
            units.iter().map(|&unit| u8::try_from(unit).ok()).collect()
        } else {
            Some(units.iter().flat_map(|unit| unit.to_le_bytes()).collect())
        }
    }
}

/// Ever longer stretches of `0..len`, which overlap by the length of a match.
///
/// Reading what was never written to an array makes a copy, so a search must not ask for much more
/// than lies before its match.
fn stretches(len: usize, overlap: usize) -> impl Iterator<Item = Range<usize>> {
    let starting_at = move |start: usize| start..len.min(4 * start + FIRST_STRETCH + overlap);
    std::iter::successors(Some(starting_at(0)), move |last| {
        (last.end < len).then(|| starting_at(last.end - overlap))
    })
}

/// A string that has no array yet.
pub fn blank_string(m: &mut Machine) -> Result<Ref, Stop> {
    let class = m.known(&STRING);
    m.new_object(class)
}

/// The one or two units of a code point, which may be a lone surrogate.
pub fn units_of(code_point: i32) -> Option<Vec<u16>> {
    match u16::try_from(code_point) {
        Ok(unit) => Some(vec![unit]),
        Err(_) => Some(char::from_u32(code_point as u32)?.encode_utf16(&mut [0; 2]).to_vec()),
    }
}

/// The units as text, with a `?` for each lone surrogate, as Java's encoders write it.
pub fn well_formed(units: &[u16]) -> String {
    char::decode_utf16(units.iter().copied()).map(|decoded| decoded.unwrap_or('?')).collect()
}

/// Changes each stretch of proper text, and leaves lone surrogates as they are.
pub fn map_text(units: &[u16], change: fn(&str) -> String) -> Vec<u16> {
    let (mut changed, mut stretch) = (Vec::with_capacity(units.len()), String::new());
    for decoded in char::decode_utf16(units.iter().copied()) {
        match decoded {
            Ok(character) => stretch.push(character),
            Err(lone) => {
                changed.extend(change(&std::mem::take(&mut stretch)).encode_utf16());
                changed.push(lone.unpaired_surrogate());
            }
        }
    }
    changed.extend(change(&stretch).encode_utf16());
    changed
}
