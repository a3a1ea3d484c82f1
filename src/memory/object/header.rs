//! The four words in front of every object: its shape, its state, its address and its number.

use super::shape::{Kind, ShapeId, Slot};
use super::{Ref, Store};

/// The machine's number for the place that allocated an object. 0 is an unknown place.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Site(pub u32);

impl Site {
    pub const UNKNOWN: Site = Site(0);
    /// The highest number that a header can hold.
    pub const MAX: u32 = u32::MAX >> SITE_SHIFT;
}

/// Where an object lives, which says what list it is on. The first three are the young generation. A header has room for 16.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Home {
    Eden,
    LowerSurvivor,
    UpperSurvivor,
    /// In an old region that G1 has chosen to empty.
    Candidate,
    /// A humongous object that G1's next young pause frees if it meets no reference to it.
    Reclaimable,
    Old,
    /// Any other object that has regions to itself.
    Humongous,
    Permgen,
    /// Objects that the start-up lump already counts, and so take no room.
    Startup,
    /// Objects made while looking.
    Scratch,
    Freed,
}

impl Home {
    pub const ALL: [Home; 11] = [
        Home::Eden,
        Home::LowerSurvivor,
        Home::UpperSurvivor,
        Home::Candidate,
        Home::Reclaimable,
        Home::Old,
        Home::Humongous,
        Home::Permgen,
        Home::Startup,
        Home::Scratch,
        Home::Freed,
    ];

    #[inline]
    pub fn is_young(self) -> bool {
        self as u32 <= Home::UpperSurvivor as u32
    }

    /// Whether references to its objects from the old generation are remembered.
    #[inline]
    pub fn is_tracked(self) -> bool {
        self as u32 <= Home::Reclaimable as u32
    }

    pub fn is_humongous(self) -> bool {
        matches!(self, Home::Reclaimable | Home::Humongous)
    }
}

#[derive(Debug, Clone, Copy)]
pub enum Flag {
    /// No reference has been written to it since it was last found reachable.
    Unchanged = 1 << 8,
    /// It is in the remembered set.
    Dirty = 1 << 9,
    Hashed = 1 << 10,
    Watched = 1 << 11,
    Interned = 1 << 12,
    /// A reference object that has been queued without being cleared.
    Queued = 1 << 13,
    /// The stress mode found it unreachable.
    Condemned = 1 << 14,
}

// The words of a header. The state holds the home, the age, the flags and the site.
pub(super) const SHAPE: Slot = Slot(0);
pub(super) const STATE: Slot = Slot(1);
/// The offset within its space, in units of eight bytes.
const OFFSET: Slot = Slot(2);
const SERIAL: Slot = Slot(3);
pub(super) const HEADER_WORDS: u32 = 4;
const HOME_MASK: u32 = 0b1111;
const AGE_SHIFT: u32 = 4;
const SITE_SHIFT: u32 = 15;
pub const MAX_AGE: u8 = 15;

/// Where and how an object comes into being.
#[derive(Clone, Copy)]
pub struct Birth {
    pub home: Home,
    pub offset: u64,
    pub serial: u32,
    pub site: Site,
}

impl Birth {
    #[inline(always)]
    pub(super) fn header(self, shape: ShapeId) -> [u32; HEADER_WORDS as usize] {
        let site = if self.site.0 <= Site::MAX { self.site } else { Site::UNKNOWN };
        [shape.0, site.0 << SITE_SHIFT | self.home as u32, packed_offset(self.offset), self.serial]
    }
}

impl Store {
    #[inline]
    pub fn home(&self, object: Ref) -> Home {
        let bits = (self.word(object, STATE) & HOME_MASK) as usize;
        Home::ALL.get(bits).copied().unwrap_or(Home::Freed)
    }

    #[inline]
    pub fn is_young(&self, object: Ref) -> bool {
        self.word(object, STATE) & HOME_MASK <= Home::UpperSurvivor as u32
    }

    /// Whether it is old and not in the remembered set, or else unchanged.
    #[inline(always)]
    pub fn needs_barrier(&self, object: Ref) -> bool {
        let (state, unchanged) = (self.word(object, STATE), Flag::Unchanged as u32);
        state & (HOME_MASK | unchanged) > Home::UpperSurvivor as u32
            && state & (Flag::Dirty as u32 | unchanged) != Flag::Dirty as u32
    }

    #[inline]
    pub fn is_tracked(&self, object: Ref) -> bool {
        self.word(object, STATE) & HOME_MASK <= Home::Reclaimable as u32
    }

    #[inline]
    pub fn is_lump(&self, object: Ref) -> bool {
        matches!(self.shape(object).kind, Kind::Lump)
    }

    #[inline]
    pub fn offset(&self, object: Ref) -> u64 {
        u64::from(self.word(object, OFFSET)) * 8
    }

    /// Each header is read once, since a large heap's lie far apart on the host.
    pub fn order_by_address(&self, objects: &mut [Ref]) {
        if self.prefetching(objects).is_sorted_by_key(|object| self.word(object, OFFSET)) {
            return;
        }
        let placed = self.prefetching(objects).map(|object| (self.word(object, OFFSET), object));
        let mut placed: Vec<(u32, Ref)> = placed.collect();
        placed.sort_by_key(|&(offset, _)| offset);
        objects.iter_mut().zip(placed).for_each(|(place, (_, object))| *place = object);
    }

    /// Offsets past 32 GiB all read as the highest.
    #[inline]
    pub fn relocate(&mut self, object: Ref, home: Home, offset: u64) {
        self.set_word(object, STATE, self.word(object, STATE) & !HOME_MASK | home as u32);
        self.set_word(object, OFFSET, packed_offset(offset));
        self.tenured.set(object, home == Home::Old);
    }

    #[inline]
    pub fn age(&self, object: Ref) -> u8 {
        (self.word(object, STATE) >> AGE_SHIFT) as u8 & MAX_AGE
    }

    #[inline]
    pub fn set_age(&mut self, object: Ref, age: u8) {
        let others = self.word(object, STATE) & !(u32::from(MAX_AGE) << AGE_SHIFT);
        self.set_word(object, STATE, others | u32::from(age) << AGE_SHIFT);
    }

    #[inline]
    pub fn has(&self, object: Ref, flag: Flag) -> bool {
        self.word(object, STATE) & flag as u32 != 0
    }

    #[inline]
    pub fn set_flag(&mut self, object: Ref, flag: Flag, on: bool) {
        let others = self.word(object, STATE) & !(flag as u32);
        self.set_word(object, STATE, if on { others | flag as u32 } else { others });
    }

    /// In a full collection HotSpot's mark overwrites the header. Only one that holds a hash is
    /// saved and put back, so any other object's age starts again.
    #[inline]
    pub fn restore_header(&mut self, object: Ref) {
        if !self.has(object, Flag::Hashed) {
            self.set_age(object, 0);
        }
    }

    pub fn site(&self, object: Ref) -> Site {
        Site(self.word(object, STATE) >> SITE_SHIFT)
    }

    pub fn serial(&self, object: Ref) -> u32 {
        self.word(object, SERIAL)
    }
}

#[inline(always)]
fn packed_offset(offset: u64) -> u32 {
    u32::try_from(offset / 8).unwrap_or(u32::MAX)
}
