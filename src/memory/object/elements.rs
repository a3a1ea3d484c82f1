//! Where the elements of an array are kept: in its cell if they are few, or else in a backing.

use std::ops::Range;

use super::layout::Type;
use super::{ELEMENTS, INLINE_BYTES, LENGTH, Ref, Store, position};

/// Bytes that cost the host nothing until they are written: all beyond `written` are zero.
#[derive(Default)]
pub struct Backing {
    written: Vec<u8>,
    /// For an old array of references, which of its cards are in the remembered set.
    pub dirty: Vec<bool>,
}

impl Store {
    pub fn new_backing(&mut self) -> u32 {
        self.free_backings.pop().unwrap_or_else(|| {
            self.charge(2 * size_of::<Backing>() as u64);
            self.backings.push(Backing::default());
            self.backings.len() as u32 - 1
        })
    }

    pub fn free_backing(&mut self, index: u32) {
        let backing = std::mem::take(&mut self.backings[index as usize]);
        self.refund(backing.written.len() as u64);
        self.free_backings.push(index);
    }

    /// The backing of an array of references, if it is large enough to have one.
    #[inline(always)]
    pub fn backing_of_references(&mut self, object: Ref) -> Option<&mut Backing> {
        let large = self.shape(object).element() == Some(Type::Reference)
            && self.length(object) as usize * 4 > INLINE_BYTES;
        let index = large.then(|| self.word(object, ELEMENTS))?;
        Some(&mut self.backings[index as usize])
    }

    /// What has been written of these bytes of a backing. The rest of them are zero.
    #[inline]
    pub fn backed(&self, index: u32, range: Range<usize>) -> &[u8] {
        let written = &self.backings[index as usize].written;
        &written[range.start.min(written.len())..range.end.min(written.len())]
    }

    /// These bytes of a backing of `total` bytes, or nothing if the host can't spare them.
    #[inline]
    pub fn backed_mut(
        &mut self,
        index: u32,
        range: Range<usize>,
        total: usize,
    ) -> Option<&mut [u8]> {
        if range.end > self.backings[index as usize].written.len() {
            self.extend_backing(index, range.end, total);
        }
        self.backings[index as usize].written.get_mut(range)
    }

    #[cold]
    fn extend_backing(&mut self, index: u32, needed: usize, total: usize) {
        let had = self.backings[index as usize].written.len();
        let wanted = needed.max(had * 4).max(4096).min(total);
        self.charge(wanted as u64);
        if self.exhausted {
            return;
        }
        // A fresh zeroed block leaves the pages that are never written untouched.
        let mut longer = vec![0; wanted];
        let written = &mut self.backings[index as usize].written;
        longer[..had].copy_from_slice(written);
        *written = longer;
        self.refund(had as u64);
    }

    /// The bytes of one element, if they are there for the taking. They aren't outside the array,
    /// nor in a part of a backing that was never written.
    #[inline(always)]
    pub fn element(&self, array: Ref, width: usize, index: u32) -> Option<&[u8]> {
        match self.locate(array, width, index)? {
            (Some(backing), at) => self.backings.get(backing)?.written.get(at..at + width),
            (None, at) => self.arena.get(at..at + width),
        }
    }

    #[inline(always)]
    pub fn element_mut(&mut self, array: Ref, width: usize, index: u32) -> Option<&mut [u8]> {
        match self.locate(array, width, index)? {
            (Some(backing), at) => self.backings.get_mut(backing)?.written.get_mut(at..at + width),
            (None, at) => self.arena.get_mut(at..at + width),
        }
    }

    /// An element's backing, if it has one, and its position in that or else in the arena. No
    /// backing is longer than its array, so reading one checks the index too.
    #[inline(always)]
    fn locate(&self, array: Ref, width: usize, index: u32) -> Option<(Option<usize>, usize)> {
        let (start, at) = (position(array, LENGTH), index as usize * width);
        let (words, _) = self.arena.get(start..start + 8)?.as_chunks();
        let [length, backing] = [words[0], words[1]].map(u32::from_le_bytes);
        if length as usize > INLINE_BYTES / width {
            return Some((Some(backing as usize), at));
        }
        (index < length).then_some((None, position(array, ELEMENTS) + at))
    }

    #[inline(always)]
    fn backing_index(&self, array: Ref, width: usize) -> Option<u32> {
        (self.length(array) as usize * width > INLINE_BYTES).then(|| self.word(array, ELEMENTS))
    }

    /// What has been written of these elements of an array. The rest of them are zero.
    #[inline]
    pub fn elements(&self, array: Ref, width: usize, range: Range<usize>) -> &[u8] {
        let bytes = range.start * width..range.end * width;
        if let Some(backing) = self.backing_index(array, width) {
            return self.backed(backing, bytes);
        }
        let start = position(array, ELEMENTS);
        &self.arena[start + bytes.start..start + bytes.end]
    }

    #[inline]
    pub fn elements_mut(
        &mut self,
        array: Ref,
        width: usize,
        range: Range<usize>,
    ) -> Option<&mut [u8]> {
        let bytes = range.start * width..range.end * width;
        let total = self.length(array) as usize * width;
        if total > INLINE_BYTES {
            return self.backed_mut(self.word(array, ELEMENTS), bytes, total);
        }
        let start = position(array, ELEMENTS);
        Some(&mut self.arena[start + bytes.start..start + bytes.end])
    }

    /// The non-null elements of an array of references within `range`, ascending.
    #[inline]
    pub fn references_in(&self, array: Ref, range: Range<usize>) -> impl Iterator<Item = Ref> {
        let (words, _) = self.elements(array, 4, range).as_chunks();
        words.iter().map(|&word| Ref(u32::from_le_bytes(word))).filter(|target| !target.is_null())
    }
}
