//! The survivor regions, or the old ones, that a pause copies into.
//!
//! A GC thread takes a buffer (a PLAB) from the current region and copies small objects into that.
//! The unused end of each buffer is wasted, so the size of the next pause's follows from how much
//! this one put in them.

use crate::memory::collector::average::Average;
use crate::memory::collector::copy::BUFFER_RESERVE;
use crate::memory::heap::{Bump, Regions};
use crate::memory::lumps::SMALL_OBJECT;
use crate::memory::{KIB, round_down, round_up};
use crate::report::regions::RegionKind;
use crate::settings::release::g1::G1Rules;

const LEAST_BUFFER: u64 = 2 * KIB + BUFFER_RESERVE;
/// `ParallelGCBufferWastePct`: a buffer is given up only if that wastes less than this part of it.
const WASTE_PART: u64 = 10;
/// A pause is expected to fill so many buffers. After `PATIENCE` of them their size may double.
const EXPECTED_BUFFERS: u64 = 5;
const PATIENCE: u64 = 8;
const CARD: u64 = 512;
/// `PLABWeight`
const WEIGHT: u32 = 75;

pub struct Filling {
    kind: RegionKind,
    rules: G1Rules,
    /// Those of this pause, in order, and how many there may be.
    pub regions: Vec<usize>,
    limit: usize,
    /// Once no further region was to be had, none is asked for again.
    closed: bool,

    /// What is left of the buffer, less the reserve.
    buffer: Bump,
    /// It is 0 in a toy heap, which has no room for buffers.
    buffer_size: u64,
    recent_sizes: Average,
    /// In this pause: the buffers taken, the bytes copied into them, and the regions' wasted ends.
    buffers: u64,
    buffered: u64,
    padding: u64,
}

impl Filling {
    pub fn new(kind: RegionKind, rules: G1Rules, first_buffer: u64) -> Filling {
        Filling {
            kind,
            rules,
            regions: Vec::new(),
            limit: 0,
            closed: false,
            buffer: Bump::default(),
            buffer_size: first_buffer,
            recent_sizes: Average::new(WEIGHT),
            buffers: 0,
            buffered: 0,
            padding: 0,
        }
    }

    /// Starts a pause, which goes on filling the region `open` if there is one.
    pub fn begin(&mut self, open: Option<usize>, limit: usize) {
        (self.regions, self.limit, self.closed) = (Vec::from_iter(open), limit, false);
        (self.buffer, self.buffers, self.buffered, self.padding) = (Bump::default(), 0, 0, 0);
    }

    /// Ends the pause, and gives the region that is still being filled.
    pub fn end(&mut self, regions: &mut Regions) -> Option<usize> {
        let open = self.regions.last().copied().filter(|_| !self.closed);
        if self.buffer_size > 0 {
            let ideal = self.buffered.saturating_sub(self.padding) / EXPECTED_BUFFERS;
            self.recent_sizes.sample(ideal as f32);
            let size = round_down(self.recent_sizes.value() as u64, 8);
            self.buffer_size = size.clamp(LEAST_BUFFER, regions.size / 2);
            let ends_on_card = self.kind == RegionKind::Old && self.rules.old_ends_on_card;
            if let Some(region) = open.filter(|_| ends_on_card) {
                let used = regions[region].used;
                let gap = round_up(used, CARD) - used;
                // A filler takes 16 bytes at the least.
                regions.take(region, 0, if gap == 8 { BUFFER_RESERVE } else { gap });
            }
        }
        open
    }

    /// Takes room for an object, or for a lump of the JVM's small ones, and gives its offset.
    #[inline]
    pub fn claim(&mut self, regions: &mut Regions, size: u64, is_lump: bool) -> Option<u64> {
        if size > self.buffer.free() && !self.refill(regions, size, is_lump) {
            return self.take(regions, size, size).map(|room| room.top);
        }
        self.buffered += size;
        self.buffer.claim(size)
    }

    /// Takes a new buffer with room for the object, unless that would waste too much.
    fn refill(&mut self, regions: &mut Regions, size: u64, is_lump: bool) -> bool {
        let doubles =
            self.rules.buffers_double && self.buffers > 0 && self.buffers.is_multiple_of(PATIENCE);
        let next_size = (self.buffer_size << u8::from(doubles)).min(regions.size / 2);
        let needed = BUFFER_RESERVE + if is_lump { SMALL_OBJECT } else { size };
        let waste =
            if self.rules.weighs_buffer_rest && !is_lump { self.buffer.free() } else { needed };
        if needed > next_size || waste * WASTE_PART >= self.buffer_size {
            return false;
        }
        let rest = std::mem::take(&mut self.buffer);
        (self.buffer_size, self.buffers) = (next_size, self.buffers + 1);
        let Some(new) =
            self.take(regions, size + BUFFER_RESERVE, round_up(size + BUFFER_RESERVE, next_size))
        else {
            return false;
        };
        // A lump's small objects fill one buffer to its end, and go on in the next.
        let continues =
            is_lump && rest.end + BUFFER_RESERVE == new.top && !regions.has_boundary_at(new.top);
        self.buffer =
            Bump { top: if continues { rest.top } else { new.top }, end: new.end - BUFFER_RESERVE };
        true
    }

    /// Takes as much as is wanted of the current region, or the rest, or else of the next region.
    fn take(&mut self, regions: &mut Regions, least: u64, wanted: u64) -> Option<Bump> {
        let in_current = self.regions.last().and_then(|&it| regions.take(it, least, wanted));
        let taken = in_current
            .or_else(|| self.open_next(regions).and_then(|it| regions.take(it, least, wanted)));
        taken.map(Bump::from)
    }

    /// Young regions come from the top of the heap, and old ones from the bottom.
    fn open_next(&mut self, regions: &mut Regions) -> Option<usize> {
        if std::mem::replace(&mut self.closed, true) {
            return None;
        }
        if let Some(&current) = self.regions.last() {
            self.padding += regions.pad(current).free();
        }
        let is_old = self.kind == RegionKind::Old;
        let free = if is_old { regions.lowest_free() } else { regions.highest_free() };
        let next = free.or_else(|| {
            let mut uncommitted = regions.of_kind(RegionKind::Uncommitted);
            let from_top = is_old && self.rules.old_grows_from_top;
            if from_top { uncommitted.next_back() } else { uncommitted.next() }
        });
        let next = next.filter(|_| self.regions.len() < self.limit)?;
        regions.set(next, self.kind, 0);
        self.regions.push(next);
        self.closed = false;
        Some(next)
    }
}
