//! The bytes of large arrays and of direct buffers, which lie outside the arena.

use std::ops::Range;

use super::{Ref, Store};

/// Enough for the rows of a few large matrices.
const SHELVES: usize = 1024;

/// Bytes that cost the host nothing until they are written: all beyond `written` are zero.
#[derive(Default)]
pub struct Backing {
    /// Empty while a shelf has them.
    written: Box<[u8]>,
    shelf: Option<u16>,
    /// For an old array of references, which of its cards are in the remembered set.
    pub dirty: Vec<bool>,
}

/// Keeps the written bytes of an array where its [`Ref`] alone finds them, which spares each
/// access the way through its header and its backing. An array gets it when it grows, or is missed.
#[derive(Default)]
#[repr(align(32))]
pub(super) struct Shelf {
    pub array: Ref,
    backing: u32,
    pub written: Box<[u8]>,
    /// How often other arrays have wanted the place since.
    pub misses: u8,
}

pub(super) type Shelves = [Shelf; SHELVES];

/// A 32-bit host has fewer addresses than a backing may have bytes. Those past its last address
/// read as zeroes, and writing one reaches the host limit.
#[inline(always)]
pub fn on_host(offset: u64) -> usize {
    usize::try_from(offset).unwrap_or(usize::MAX)
}

/// Cells are at least two words apart.
#[inline(always)]
pub(super) fn shelf_for(array: Ref) -> usize {
    array.0 as usize / 2 % SHELVES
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
        self.refund(self.written(index).len() as u64);
        if let Some(shelf) = std::mem::take(&mut self.backings[index as usize]).shelf {
            self.shelves[usize::from(shelf)] = Shelf::default();
        }
        self.free_backings.push(index);
    }

    /// What has been written of these bytes of a backing. The rest of them are zero.
    #[inline]
    pub fn backed(&self, index: u32, range: Range<usize>) -> &[u8] {
        let written = self.written(index);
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
        if range.end > self.written(index).len() {
            self.extend_backing(index, range.end, total);
        }
        self.written_mut(index).get_mut(range)
    }

    /// Moves the array's bytes to its shelf, and those that lay there back to their backing.
    pub(super) fn shelve(&mut self, array: Ref, index: u32) {
        let place = shelf_for(array);
        let before = std::mem::take(&mut self.shelves[place]);
        if !before.array.is_null() {
            let backing = &mut self.backings[before.backing as usize];
            (backing.written, backing.shelf) = (before.written, None);
        }
        let backing = &mut self.backings[index as usize];
        backing.shelf = Some(place as u16);
        let written = std::mem::take(&mut backing.written);
        self.shelves[place] = Shelf { array, backing: index, written, misses: 0 };
    }

    #[inline]
    pub(super) fn written(&self, index: u32) -> &[u8] {
        match &self.backings[index as usize] {
            Backing { shelf: Some(shelf), .. } => &self.shelves[usize::from(*shelf)].written,
            Backing { written, .. } => written,
        }
    }

    #[inline]
    fn written_mut(&mut self, index: u32) -> &mut Box<[u8]> {
        match &mut self.backings[index as usize] {
            Backing { shelf: Some(shelf), .. } => &mut self.shelves[usize::from(*shelf)].written,
            Backing { written, .. } => written,
        }
    }

    #[cold]
    fn extend_backing(&mut self, index: u32, needed: usize, total: usize) {
        let had = self.written(index).len();
        let wanted = needed.max(had.saturating_mul(4)).max(4096).min(total);
        self.charge(wanted as u64);
        if self.exhausted {
            return;
        }
        // A fresh zeroed block leaves the pages that are never written untouched.
        let mut longer = vec![0; wanted];
        let written = self.written_mut(index);
        longer[..had].copy_from_slice(written);
        *written = longer.into();
        self.refund(had as u64);
    }
}
