//! How long Parallel's pauses take. Adaptive sizing acts on these times, so unlike the other prices
//! of the virtual clock they are fitted to the pauses in real logs.
//!
//! Most of the time goes to the operating system: the first write to a page costs six times as much
//! as copying it. So a heap that is growing has dear collections, and a settled one cheap ones.

use crate::memory::Memory;
use crate::memory::costs::{Prices, per_kib};
use crate::memory::heap::Heap;
use crate::memory::object::Home;

/// In nanoseconds, as all of these.
const SCAVENGE: u64 = 200_000;
const MOVE_PER_KIB: u64 = 65;
pub const ZERO_PER_KIB: u64 = 50;
/// For each KiB of the old generation: a scavenge reads its cards, and a full collection its marks.
const CARDS_PER_KIB: u64 = 3;
const MARKS_PER_KIB: u64 = 10;
/// The first collection of each kind also sets up the collector's own tables.
const FIRST_SCAVENGE: u64 = 100_000;
const FIRST_FULL: u64 = 1_000_000;
/// The JVM's start-up data, which is some twenty objects to the KiB. The first copy takes twice that.
const STARTUP_DATA_PER_KIB: u64 = 1_300;
const TOUCH_PER_KIB: u64 = 420;
const RELEASE_PER_KIB: u64 = 100;

const SPACES: [Home; 4] = [Home::Eden, Home::LowerSurvivor, Home::UpperSurvivor, Home::Old];

#[derive(Default)]
pub struct Clock {
    /// How much of each space has been written to.
    touched: [u64; SPACES.len()],
}

impl Clock {
    /// Pays for the pages that the program has touched, or that resizing has given back.
    pub fn catch_up(&mut self, memory: &mut Memory) {
        let nanos = self.pay_for_pages(&memory.heap);
        memory.advance(nanos);
    }

    /// For a scavenge that has just copied its survivors, with so much start-up data among them.
    pub fn scavenge_prices(&mut self, memory: &Memory, startup_data: u64) -> Prices {
        let startup = per_kib(STARTUP_DATA_PER_KIB, startup_data);
        let first = if memory.minor_collections() == 1 { FIRST_SCAVENGE + startup } else { 0 };
        let cards = per_kib(CARDS_PER_KIB, memory.heap[Home::Old].used());
        let pause = SCAVENGE + first + cards + startup;
        Prices { pause: pause + self.pay_for_pages(&memory.heap), move_per_kib: MOVE_PER_KIB }
    }

    /// For a full collection that has just moved its objects, in an old generation that held so much.
    pub fn full_prices(&mut self, memory: &Memory, old_before: u64) -> Prices {
        let first = if memory.full_collections() == 1 { FIRST_FULL } else { 0 };
        let marks = per_kib(MARKS_PER_KIB, old_before);
        let pause = memory.release.parallel_rules().full_pause_nanos + first + marks;
        Prices { pause: pause + self.pay_for_pages(&memory.heap), move_per_kib: MOVE_PER_KIB }
    }

    fn pay_for_pages(&mut self, heap: &Heap) -> u64 {
        let mut nanos = 0;
        for (touched, home) in self.touched.iter_mut().zip(SPACES) {
            let now = (*touched).min(heap[home].capacity()).max(heap[home].top());
            let price = if now > *touched { TOUCH_PER_KIB } else { RELEASE_PER_KIB };
            nanos += per_kib(price, now.abs_diff(*touched));
            *touched = now;
        }
        nanos
    }
}
