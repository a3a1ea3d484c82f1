//! Where the elements of an array are kept: in its cell if they are few, or else in a backing.

use std::ops::Range;

use super::backing::{Backing, on_host, shelf_for};
use super::layout::Type;
use super::{ELEMENTS, Element, INLINE_BYTES, LENGTH, LONGEST_BODY, Ref, Store, Word, position};

impl Store {
    /// The backing of an array of references, if it is large enough to have one.
    #[inline(always)]
    pub fn backing_of_references(&mut self, object: Ref) -> Option<&mut Backing> {
        let large = self.shape(object).element() == Some(Type::Reference)
            && bytes_of(self.length(object) as usize, 4) > INLINE_BYTES;
        let index = large.then(|| self.word(object, ELEMENTS))?;
        Some(&mut self.backings[index as usize])
    }

    /// An element that lies on a shelf or in its array's cell. A shelf never has more than the
    /// array, so reading it checks the index too.
    #[inline(always)]
    pub fn try_element<T: Element>(&self, array: Ref, index: u32) -> Option<T> {
        let shelf = &self.shelves[shelf_for(array)];
        if shelf.array == array {
            return T::read(&shelf.written, index as usize);
        }
        let [length, inline @ ..] = self.words::<LONGEST_BODY>(array, LENGTH);
        T::read(inline.as_flattened().get(..inline_bytes::<T>(*length))?, index as usize)
    }

    /// Sets such an element.
    #[inline(always)]
    pub fn try_overwrite<T: Element>(&mut self, array: Ref, index: u32, value: T) -> bool {
        let shelf = &mut self.shelves[shelf_for(array)];
        if shelf.array == array {
            return value.write(&mut shelf.written, index as usize);
        }
        let [length, inline @ ..] = self.words_mut::<LONGEST_BODY>(array, LENGTH);
        let inline = inline.as_flattened_mut().get_mut(..inline_bytes::<T>(*length));
        inline.is_some_and(|inline| value.write(inline, index as usize))
    }

    /// An array that is in use gets its shelf back. It waits for a few misses, so that arrays
    /// which share a shelf don't spend their time changing places.
    pub fn note_miss(&mut self, array: Ref, width: usize) {
        const PATIENCE: u8 = 16;
        let Some(backing) = self.backing_index(array, width) else { return };
        let shelf = &mut self.shelves[shelf_for(array)];
        if shelf.array != array {
            shelf.misses += 1;
            if shelf.misses == PATIENCE {
                self.shelve(array, backing);
            }
        }
    }

    #[inline(always)]
    fn backing_index(&self, array: Ref, width: usize) -> Option<u32> {
        (bytes_of(self.length(array) as usize, width) > INLINE_BYTES)
            .then(|| self.word(array, ELEMENTS))
    }

    /// What has been written of these elements of an array. The rest of them are zero.
    #[inline(always)]
    pub fn elements(&self, array: Ref, width: usize, range: Range<usize>) -> &[u8] {
        let bytes = bytes_of(range.start, width)..bytes_of(range.end, width);
        if let Some(backing) = self.backing_index(array, width) {
            return self.backed(backing, bytes);
        }
        &self.arena[position(array, ELEMENTS)..].as_flattened()[bytes]
    }

    #[inline]
    pub fn elements_mut(
        &mut self,
        array: Ref,
        width: usize,
        range: Range<usize>,
    ) -> Option<&mut [u8]> {
        let bytes = bytes_of(range.start, width)..bytes_of(range.end, width);
        if let Some(backing) = self.backing_index(array, width) {
            if bytes.end > self.written(backing).len() {
                self.shelve(array, backing);
            }
            return self.backed_mut(backing, bytes, bytes_of(self.length(array) as usize, width));
        }
        Some(&mut self.arena[position(array, ELEMENTS)..].as_flattened_mut()[bytes])
    }

    /// The non-null elements of an array of references within `range`, ascending.
    #[inline]
    pub fn references_in(&self, array: Ref, range: Range<usize>) -> impl Iterator<Item = Ref> {
        let (words, _) = self.elements(array, 4, range).as_chunks();
        words.iter().map(|&word| Ref(u32::from_le_bytes(word))).filter(|target| !target.is_null())
    }
}

#[inline(always)]
pub(super) fn bytes_of(elements: usize, width: usize) -> usize {
    on_host(elements as u64 * width as u64)
}

/// Too many for a cell if the array has a backing.
#[inline(always)]
fn inline_bytes<T>(length: Word) -> usize {
    bytes_of(u32::from_le_bytes(length) as usize, size_of::<T>())
}
