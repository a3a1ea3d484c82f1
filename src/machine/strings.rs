//! Making and reading `String` objects in the release's representation, and pooling them.

use std::ops::Range;

use super::classes::ClassId;
use super::natives::Known;
use super::{Machine, Stop};
use crate::memory::{Placement, Ref, Slot};
use crate::program::Element;

pub static STRING: Known = Known::new("java/lang/String");

/// The fields that the library's `String` has on this release.
#[derive(Clone, Copy)]
pub struct StringFields {
    value: Slot,
    /// Where strings are bytes: zero for Latin-1, and one for little-endian UTF-16.
    coder: Option<Slot>,
    /// Where strings may share an array: the offset and the count.
    window: Option<(Slot, Slot)>,
}

impl Machine {
    #[inline]
    fn string_fields(&self, string: Ref) -> StringFields {
        *self.known.string_fields.get_or_init(|| {
            let shape = self.memory.shape(self.memory.shape_of(string));
            let slot = |name| shape.field(name).map(|field| field.slot);
            let value = slot("value").expect("a string has a value");
            StringFields { value, coder: slot("coder"), window: slot("offset").zip(slot("count")) }
        })
    }

    /// The string's array, its elements in that, and whether each of them is one character.
    #[inline]
    fn string_parts(&self, string: Ref) -> (Ref, Range<usize>, bool) {
        let (memory, fields) = (&self.memory, self.string_fields(string));
        let array = memory.get_ref(string, fields.value);
        let number = |slot| memory.get32(string, slot) as usize;
        let range = match fields.window {
            // A string whose constructor has yet to run can be seen in a map.
            _ if array.is_null() => 0..0,
            Some((offset, count)) => number(offset)..number(offset) + number(count),
            None => 0..memory.length(array) as usize,
        };
        (array, range, fields.coder.is_some_and(|coder| number(coder) == 0))
    }

    pub(super) fn string_length(&self, string: Ref) -> usize {
        let (_, range, latin1) = self.string_parts(string);
        let in_pairs = !latin1 && self.string_fields(string).coder.is_some();
        range.len() >> u32::from(in_pairs)
    }

    pub(super) fn append_units(&self, string: Ref, units: &mut Vec<u16>) {
        let (array, range, latin1) = self.string_parts(string);
        self.append_elements(array, range, latin1, units);
    }

    /// At most the first `length` units, at a cost that doesn't grow with the string.
    pub(super) fn string_prefix(&self, string: Ref, length: usize) -> Vec<u16> {
        let (array, range, latin1) = self.string_parts(string);
        // No unit takes more than two elements.
        let end = range.end.min(range.start + 2 * length);
        let mut units = Vec::new();
        self.append_elements(array, range.start..end, latin1, &mut units);
        units.truncate(length);
        units
    }

    fn append_elements(&self, array: Ref, range: Range<usize>, latin1: bool, units: &mut Vec<u16>) {
        if range.is_empty() {
            return;
        }
        let bytes = self.memory.bytes(array, range);
        if latin1 {
            units.extend(bytes.iter().map(|&byte| u16::from(byte)));
        } else {
            units.extend(bytes.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)));
        }
    }

    pub(super) fn string_units(&self, string: Ref) -> Vec<u16> {
        let mut units = Vec::new();
        self.append_units(string, &mut units);
        units
    }

    /// Lone surrogates become replacement characters.
    pub(super) fn text(&self, string: Ref) -> String {
        String::from_utf16_lossy(&self.string_units(string))
    }

    pub(super) fn new_text(&mut self, text: &str) -> Result<Ref, Stop> {
        self.new_string(&text.encode_utf16().collect::<Vec<_>>())
    }

    pub(super) fn new_string(&mut self, units: &[u16]) -> Result<Ref, Stop> {
        let class = self.known(&STRING);
        let string = self.new_object(class)?;
        self.fill_string(string, units)?;
        Ok(string)
    }

    /// Gives a string its array.
    pub(super) fn fill_string(&mut self, string: Ref, units: &[u16]) -> Result<(), Stop> {
        let fields = self.string_fields(string);
        let latin1 = fields.coder.is_some() && units.iter().fold(0, |bits, unit| bits | unit) < 256;
        let array = self.new_string_array(fields, units.len(), latin1)?;
        let elements = 0..self.memory.length(array) as usize;
        self.memory.edit_bytes(array, elements, |bytes| {
            if latin1 {
                bytes.iter_mut().zip(units).for_each(|(byte, &unit)| *byte = unit as u8);
            } else {
                let pairs = bytes.as_chunks_mut().0.iter_mut();
                pairs.zip(units).for_each(|(pair, unit)| *pair = unit.to_le_bytes());
            }
        });
        self.charge(units.len() as u64 / 4);
        self.attach_array(string, array, latin1);
        Ok(())
    }

    /// The strings one after another, copied within the simulated heap as far as that can be
    /// done, so that even a huge result costs the host no more than itself.
    pub(super) fn join_strings(&mut self, pieces: &[Ref]) -> Result<Ref, Stop> {
        let class = self.known(&STRING);
        let string = self.new_object(class)?;
        let fields = self.string_fields(string);
        let length = pieces.iter().map(|&piece| self.string_length(piece)).sum();
        let latin1 = pieces.iter().all(|&piece| self.string_parts(piece).2);
        let array = self.new_string_array(fields, length, latin1)?;
        let mut end = 0;
        for &piece in pieces {
            let (source, range, narrow) = self.string_parts(piece);
            if narrow == latin1 {
                self.memory.copy_elements(source, range.start, array, end, range.len());
                end += range.len();
            } else {
                self.reserve_host(range.len() as u64 * 3)?;
                let bytes = self.memory.bytes(source, range);
                let widened: Vec<u8> = bytes.iter().flat_map(|&byte| [byte, 0]).collect();
                self.memory.write_bytes(array, end, &widened);
                end += widened.len();
            }
        }
        self.charge(length as u64 / 8);
        self.attach_array(string, array, latin1);
        Ok(string)
    }

    fn new_string_array(
        &mut self,
        fields: StringFields,
        length: usize,
        latin1: bool,
    ) -> Result<Ref, Stop> {
        let (element, elements) = match fields.coder {
            None => (Element::Char, length),
            Some(_) => (Element::Byte, if latin1 { length } else { length * 2 }),
        };
        match i32::try_from(elements) {
            Ok(elements) => self.new_array(element, elements),
            Err(_) => {
                let message = "Overflow: String length out of range";
                Err(self.throw("java/lang/OutOfMemoryError", message))
            }
        }
    }

    fn attach_array(&mut self, string: Ref, array: Ref, latin1: bool) {
        let fields = self.string_fields(string);
        self.memory.put_ref(string, fields.value, array);
        if let Some(coder) = fields.coder {
            self.memory.put32(string, coder, u32::from(!latin1));
        }
        if let Some((_, count)) = fields.window {
            self.memory.put32(string, count, self.memory.length(array));
        }
    }

    /// `String.intern`
    pub(super) fn intern(&mut self, string: Ref) -> Result<Ref, Stop> {
        self.reserve_host(self.string_length(string) as u64 * 4)?;
        let units = self.string_units(string);
        self.charge(20 + units.len() as u64);
        let copies = self.settings.release.permgen_holds_objects();
        self.pooled(&units, (!copies).then_some(string))
    }

    /// The pooled string with this text. If there is none yet, it is `candidate` or a new one.
    fn pooled(&mut self, units: &[u16], candidate: Option<Ref>) -> Result<Ref, Stop> {
        if let Some(string) = self.memory.interned(units) {
            return Ok(self.keep(string));
        }
        let string = match candidate {
            _ if self.memory.pooled_at_startup(units) => {
                let string = self.uncounted(|machine| machine.new_string(units))?;
                self.hold_for_good(string)
            }
            Some(string) => string,
            None => self.placed(Placement::Pooled, |machine| machine.new_string(units))?,
        };
        self.memory.intern(units, string);
        Ok(string)
    }

    /// What a literal in the library stands for.
    pub(super) fn literal(&mut self, text: &str) -> Result<Ref, Stop> {
        self.library_literal(&text.encode_utf16().collect::<Vec<_>>())
    }

    fn library_literal(&mut self, units: &[u16]) -> Result<Ref, Stop> {
        let string = self.uncounted(|machine| machine.pooled(units, None))?;
        Ok(self.hold_for_good(string))
    }

    /// What a literal in this class stands for. The class keeps it alive from now on.
    pub(super) fn literal_of(&mut self, class: ClassId, units: &[u16]) -> Result<Ref, Stop> {
        if self.class(class).is_library() {
            return self.library_literal(units);
        }
        let string = self.pooled(units, None)?;
        self.hold_in_class(class, string);
        Ok(string)
    }
}
