//! Reading and writing fields and elements. The machine has checked for null and for types.

use std::borrow::Cow;
use std::ops::Range;

use super::elements::bytes_of;
use super::layout::Type;
use super::shape::Slot;
use super::{Ref, position};
use crate::memory::Memory;

/// A primitive that an array can hold. Only its size has to match the array's type, so floats
/// can travel as their bits and booleans as bytes.
pub trait Element: Copy + Default {
    fn decode(bytes: &[u8]) -> Option<Self>;
    fn encode(self, bytes: &mut [u8]);
    /// One of the elements that `bytes` holds.
    fn read(bytes: &[u8], index: usize) -> Option<Self>;
    /// False if there is no such element.
    fn write(self, bytes: &mut [u8], index: usize) -> bool;
}

macro_rules! elements {
    ($($ty:ty),*) => {$(
        impl Element for $ty {
            #[inline(always)]
            fn decode(bytes: &[u8]) -> Option<Self> {
                bytes.try_into().ok().map(Self::from_le_bytes)
            }

            #[inline(always)]
            fn encode(self, bytes: &mut [u8]) {
                bytes.copy_from_slice(&self.to_le_bytes());
            }

            #[inline(always)]
            fn read(bytes: &[u8], index: usize) -> Option<Self> {
                Some(Self::from_le_bytes(*bytes.as_chunks().0.get(index)?))
            }

            #[inline(always)]
            fn write(self, bytes: &mut [u8], index: usize) -> bool {
                let Some(element) = bytes.as_chunks_mut().0.get_mut(index) else { return false };
                *element = self.to_le_bytes();
                true
            }
        }
    )*};
}

elements!(i8, u8, i16, u16, i32, u32, i64, u64, f32, f64);

impl Memory {
    /// Any field but a long or a double: it holds whatever 32 bits were put there.
    #[inline(always)]
    pub fn get32(&self, object: Ref, slot: Slot) -> u32 {
        self.store.word(object, slot)
    }

    #[inline(always)]
    pub fn get64(&self, object: Ref, slot: Slot) -> u64 {
        self.store.long(object, slot)
    }

    #[inline(always)]
    pub fn get_ref(&self, object: Ref, slot: Slot) -> Ref {
        Ref(self.store.word(object, slot))
    }

    #[inline(always)]
    pub fn put32(&mut self, object: Ref, slot: Slot, value: u32) {
        if self.guarded {
            self.guard_field(object, slot, 1);
        }
        self.store.set_word(object, slot, value);
    }

    #[inline(always)]
    pub fn put64(&mut self, object: Ref, slot: Slot, value: u64) {
        if self.guarded {
            self.guard_field(object, slot, 2);
        }
        self.store.set_long(object, slot, value);
    }

    #[inline(always)]
    pub fn put_ref(&mut self, object: Ref, slot: Slot, value: Ref) {
        if self.needs_barrier(object) {
            self.barrier(object, 0);
        }
        self.put32(object, slot, value.0);
    }

    #[inline(always)]
    pub fn length(&self, array: Ref) -> u32 {
        self.store.length(array)
    }

    /// An element, or nothing if the index is out of bounds.
    #[inline(always)]
    pub fn load<T: Element>(&self, array: Ref, index: i32) -> Option<T> {
        match self.try_load(array, index) {
            None => self.load_slowly(array, index),
            element => element,
        }
    }

    fn load_slowly<T: Element>(&self, array: Ref, index: i32) -> Option<T> {
        let index = self.checked(array, index)?;
        let written = self.store.elements(array, size_of::<T>(), index..index + 1);
        Some(T::decode(written).unwrap_or_default())
    }

    /// The same if the element is at hand. Nothing doesn't mean that there is none.
    #[inline(always)]
    pub fn try_load<T: Element>(&self, array: Ref, index: i32) -> Option<T> {
        self.store.try_element(array, index as u32)
    }

    #[inline(always)]
    pub fn load_ref(&self, array: Ref, index: i32) -> Option<Ref> {
        self.load(array, index).map(Ref)
    }

    /// Sets an element of an array of primitives. False if the index is out of bounds.
    #[inline(always)]
    pub fn store<T: Element>(&mut self, array: Ref, index: i32, value: T) -> bool {
        self.try_store(array, index, value) || self.store_slowly(array, index, value)
    }

    /// The same if it takes no more than the write. Otherwise it is false, and changes nothing.
    #[inline(always)]
    pub fn try_store<T: Element>(&mut self, array: Ref, index: i32, value: T) -> bool {
        !self.guarded && self.store.try_overwrite(array, index as u32, value)
    }

    /// Says that the quick way to an element has failed, so that it may work next time.
    pub fn note_miss<T: Element>(&mut self, array: Ref) {
        self.store.note_miss(array, size_of::<T>());
    }

    /// Whether each write is being noted or checked.
    #[inline(always)]
    pub fn is_guarded(&self) -> bool {
        self.guarded
    }

    /// Whether the collector must hear of it before a reference is stored in this object.
    #[inline(always)]
    pub fn needs_barrier(&self, holder: Ref) -> bool {
        self.store.needs_barrier(holder)
    }

    #[inline(never)]
    fn barrier(&mut self, holder: Ref, index: usize) {
        self.collector.lineage.note_change(&mut self.store, holder);
        if self.needs_barrier(holder) {
            self.heap.remembered.note_store(&mut self.store, holder, index);
        }
    }

    #[inline]
    fn store_slowly<T: Element>(&mut self, array: Ref, index: i32, value: T) -> bool {
        let Some(index) = self.checked(array, index) else { return false };
        if let Some(bytes) = self.writable(array, size_of::<T>(), index..index + 1) {
            value.encode(bytes);
        }
        true
    }

    #[inline(always)]
    pub fn store_ref(&mut self, array: Ref, index: i32, value: Ref) -> bool {
        if let Some(index) = self.checked(array, index).filter(|_| self.needs_barrier(array)) {
            self.barrier(array, index);
        }
        self.store(array, index, value.0)
    }

    #[inline(always)]
    fn checked(&self, array: Ref, index: i32) -> Option<usize> {
        ((index as u32) < self.length(array)).then_some(index as u32 as usize)
    }

    #[inline(always)]
    fn writable(&mut self, array: Ref, width: usize, range: Range<usize>) -> Option<&mut [u8]> {
        if self.guarded {
            self.guard_elements(array, width, range.clone());
        }
        self.store.elements_mut(array, width, range)
    }

    /// The type of the array's elements, having checked that `range` lies within it.
    #[inline]
    fn element_type(&self, array: Ref, range: &Range<usize>) -> Type {
        assert!(range.start <= range.end && range.end <= self.length(array) as usize);
        self.store.shape(array).element().expect("the object is an array")
    }

    /// The little-endian bytes of a range of elements, which must lie within the array.
    #[inline]
    pub fn bytes(&self, array: Ref, range: Range<usize>) -> Cow<'_, [u8]> {
        let width = self.element_type(array, &range).host_size();
        let total = bytes_of(range.len(), width);
        padded(self.store.elements(array, width, range), total)
    }

    /// A range of elements, which must lie within the array.
    pub fn read<T: Element>(&self, array: Ref, range: Range<usize>) -> Vec<T> {
        self.bytes(array, range).chunks_exact(size_of::<T>()).filter_map(T::decode).collect()
    }

    /// Overwrites primitives from element `start` on with these little-endian bytes.
    #[inline]
    pub fn write_bytes(&mut self, array: Ref, start: usize, bytes: &[u8]) {
        let width = self.element_type(array, &(start..start)).host_size();
        self.edit_bytes(array, start..start + bytes.len() / width, |old| {
            old.copy_from_slice(bytes)
        });
    }

    /// Overwrites primitives from element `start` on.
    #[inline]
    pub fn write<T: Element>(&mut self, array: Ref, start: usize, values: &[T]) {
        self.edit_bytes(array, start..start + values.len(), |bytes| {
            let cells = bytes.chunks_exact_mut(size_of::<T>());
            cells.zip(values).for_each(|(cell, value)| value.encode(cell));
        });
    }

    /// Sets a range of an array of primitives to one value.
    pub fn fill<T: Element>(&mut self, array: Ref, range: Range<usize>, value: T) {
        self.edit_bytes(array, range, |bytes| {
            bytes.chunks_exact_mut(size_of::<T>()).for_each(|cell| value.encode(cell));
        });
    }

    /// Lets `edit` change the little-endian bytes of a range of elements, with the write barrier
    /// if they are references. It isn't called once the host limit is reached.
    #[inline]
    pub fn edit_bytes(&mut self, array: Ref, range: Range<usize>, edit: impl FnOnce(&mut [u8])) {
        let element = self.element_type(array, &range);
        if range.is_empty() {
            return;
        }
        self.pay_for_copy(bytes_of(range.len(), element.host_size()));
        self.collector.lineage.note_change(&mut self.store, array);
        if let Some(bytes) = self.writable(array, element.host_size(), range.clone()) {
            edit(bytes);
        }
        if element == Type::Reference && !self.store.is_young(array) {
            self.heap.remembered.note_stores(&mut self.store, array, range);
        }
    }

    /// `System.arraycopy` between arrays of one element size, once bounds and types are checked.
    pub fn copy_elements(
        &mut self,
        source: Ref,
        from: usize,
        target: Ref,
        to: usize,
        count: usize,
    ) {
        const SHORT: usize = 128;
        const CHUNK: usize = 8192;
        self.check_held(source);
        let width = self.element_type(source, &(from..from + count)).host_size();
        let written = self.store.elements(source, width, from..from + count);
        if written.len() == bytes_of(count, width) && written.len() <= SHORT {
            let mut buffer = [0; SHORT];
            let bytes = &mut buffer[..written.len()];
            bytes.copy_from_slice(written);
            return self.edit_bytes(target, to..to + count, |old| old.copy_from_slice(bytes));
        }
        let mut buffer = std::mem::take(&mut self.allocator.copy_buffer);
        let chunks = count.div_ceil(CHUNK);
        for step in 0..chunks {
            // Within one array, copy away from the overlap.
            let start =
                CHUNK * if source == target && to > from { chunks - 1 - step } else { step };
            let end = count.min(start + CHUNK);
            buffer.clear();
            buffer.extend_from_slice(self.store.elements(source, width, from + start..from + end));
            // Zeroes that were never written need not be written to the target either.
            let stale = self.store.elements(target, width, to + start..to + end).len();
            buffer.resize(buffer.len().max(stale), 0);
            self.write_bytes(target, to + start, &buffer);
        }
        self.allocator.copy_buffer = buffer;
    }

    /// Gives a new object the fields or elements of another of its shape and length.
    pub fn copy_contents(&mut self, source: Ref, fresh: Ref) {
        let shape = self.store.shape(source);
        if shape.element().is_some() {
            return self.copy_elements(source, 0, fresh, 0, self.length(source) as usize);
        }
        let payload = Slot(super::HEADER_WORDS);
        let fields = position(source, payload)..position(source, Slot(shape.words));
        if self.needs_barrier(fresh) {
            self.barrier(fresh, 0);
        }
        self.store.arena.copy_within(fields, position(fresh, payload));
    }
}

/// `written`, followed by zeroes up to `total` bytes.
#[inline]
pub(in crate::memory) fn padded(written: &[u8], total: usize) -> Cow<'_, [u8]> {
    if written.len() == total {
        return Cow::Borrowed(written);
    }
    let mut bytes = vec![0; total];
    bytes[..written.len()].copy_from_slice(written);
    Cow::Owned(bytes)
}
