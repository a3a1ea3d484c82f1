//! A Java string as UTF-8, with the way back to its UTF-16 offsets.

use std::ops::Range;

pub struct Subject {
    text: String,
    /// For each unit, and for the end, the offset of the first character that starts there or
    /// later. Empty for ASCII, where the two kinds of offset agree.
    byte_offsets: Vec<usize>,
}

impl Subject {
    pub fn new(units: &[u16]) -> Subject {
        let text = String::from_utf16_lossy(units);
        let mut byte_offsets = Vec::new();
        if !text.is_ascii() {
            for (offset, character) in text.char_indices() {
                byte_offsets.push(offset);
                if character.len_utf16() == 2 {
                    byte_offsets.push(offset + character.len_utf8());
                }
            }
            byte_offsets.push(text.len());
        }
        Subject { text, byte_offsets }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// `None` past the end.
    pub fn byte_offset(&self, unit: usize) -> Option<usize> {
        if self.byte_offsets.is_empty() {
            return (unit <= self.text.len()).then_some(unit);
        }
        self.byte_offsets.get(unit).copied()
    }

    /// Whether this unit is the second of a surrogate pair.
    pub fn is_inside_pair(&self, unit: usize) -> bool {
        matches!(self.byte_offsets.get(unit..unit + 2), Some([this, next]) if this == next)
    }

    pub fn unit_range(&self, bytes: Range<usize>) -> Range<usize> {
        if self.byte_offsets.is_empty() {
            return bytes;
        }
        let unit = |byte| self.byte_offsets.partition_point(|&offset| offset <= byte) - 1;
        unit(bytes.start)..unit(bytes.end)
    }
}
