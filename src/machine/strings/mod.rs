//! Making, reading and pooling `String` objects. Only `chars` knows how they are represented.

pub mod chars;

pub use chars::StringFields;
use chars::{Chars, Storage, blank_string};

use super::classes::ClassId;
use super::{Machine, Stop};
use crate::memory::{Placement, Ref};

impl Machine {
    #[inline]
    pub(super) fn string_length(&self, string: Ref) -> usize {
        Chars::of_string(self, string).len
    }

    #[inline]
    pub(super) fn append_units(&self, string: Ref, units: &mut Vec<u16>) {
        Chars::of_string(self, string).append_to(self, units);
    }

    /// At most the first `length` units, at a cost that doesn't grow with the string.
    pub(super) fn string_prefix(&self, string: Ref, length: usize) -> Vec<u16> {
        Chars::of_string(self, string).slice(0..length).units(self)
    }

    pub(super) fn string_units(&self, string: Ref) -> Vec<u16> {
        Chars::of_string(self, string).units(self)
    }

    /// Lone surrogates become replacement characters.
    pub(super) fn text(&self, string: Ref) -> String {
        String::from_utf16_lossy(&self.string_units(string))
    }

    pub(super) fn new_text(&mut self, text: &str) -> Result<Ref, Stop> {
        self.new_string(&text.encode_utf16().collect::<Vec<_>>())
    }

    pub(super) fn new_string(&mut self, units: &[u16]) -> Result<Ref, Stop> {
        let string = blank_string(self)?;
        self.fill_string(string, units)?;
        Ok(string)
    }

    /// Gives a string its array.
    pub(super) fn fill_string(&mut self, string: Ref, units: &[u16]) -> Result<(), Stop> {
        let wide = units.iter().fold(0, |bits, unit| bits | unit) > 0xFF;
        let chars = self.new_string_array(units.len(), wide)?;
        chars.write(self, 0, units);
        self.charge(units.len() as u64 / 4);
        chars.give_to(self, string);
        Ok(())
    }

    /// The strings one after another, copied within the simulated heap, so that even a huge result
    /// costs the host no more than itself.
    pub(super) fn join_strings(&mut self, pieces: &[Ref]) -> Result<Ref, Stop> {
        let string = blank_string(self)?;
        let parts: Vec<_> = pieces.iter().map(|&piece| Chars::of_string(self, piece)).collect();
        let wide = parts.iter().any(|part| part.storage != Storage::Latin1);
        let joined = self.new_string_array(parts.iter().map(|part| part.len).sum(), wide)?;
        joined.fill_with(self, &parts);
        self.charge(joined.len as u64 / 8);
        joined.give_to(self, string);
        Ok(string)
    }

    #[inline]
    fn new_string_array(&mut self, length: usize, wide: bool) -> Result<Chars, Stop> {
        let storage = Storage::for_text(self, wide);
        if length.saturating_mul(storage.stride()) > i32::MAX as usize {
            let message = "Overflow: String length out of range";
            return Err(self.throw("java/lang/OutOfMemoryError", message));
        }
        Chars::allocate(self, length, storage)
    }

    /// `String.intern`
    pub(super) fn intern(&mut self, string: Ref) -> Result<Ref, Stop> {
        self.reserve_host(self.string_length(string) as u64 * 4)?;
        let units = self.string_units(string);
        self.charge(20 + units.len() as u64);
        let is_jvms = self.memory.pooled_at_startup(&units);
        if is_jvms && self.memory.interned(&units).is_none() && !self.is_called_by_library() {
            self.note_found_pooled(&units);
        }
        let copies = self.settings.release.permgen_holds_objects();
        let pooled = self.pooled(&units, (!copies).then_some(string))?;
        if pooled != string
            && (is_jvms || self.memory.is_jvms(pooled))
            && !self.is_called_by_library()
        {
            self.note_jvms_string(pooled);
        }
        Ok(pooled)
    }

    /// What the library interns for itself is nothing to tell the reader of.
    fn is_called_by_library(&self) -> bool {
        let caller = self.frames(self.threads.current_id()).nth(1);
        caller.is_some_and(|frame| self.class(self.method(frame.method).class).is_library())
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
