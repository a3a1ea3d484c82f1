//! One thread's VM stack and pc register.

use crate::machine::code::{LIVE, Pc, RESUME, Slot};
use crate::machine::value::Value;
use crate::settings::Release;

/// The slots that an op can reach. The running thread always has this many from its frame's
/// base on, so that the interpreter needs no bounds checks for them.
pub const WINDOW: usize = (1 << 16) + Link::WORDS + 1;

/// A waiting thread with fewer slots than this in use keeps only those.
const SMALL: usize = 4096;

pub const SLOT_BYTES: u64 = 8;

#[derive(Default)]
pub struct Stack {
    /// The bits of values, and the words of frame headers.
    pub slots: Vec<u64>,
    pub pc: Pc,
    /// Where the innermost frame starts.
    pub base: usize,
    /// The simulated size in bytes, as `-Xss` gives it.
    pub size: u64,
    pub room: Room,
}

/// How the slots of the simulated stack are spent.
#[derive(Default)]
pub struct Room {
    /// Those that it has for frames.
    pub total: usize,
    /// Simulated slots that the host doesn't keep: two for each monitor of a frame.
    pub monitor_slots: usize,
    /// Slots that the host keeps, but that the model puts on a native stack of its own.
    pub native_slots: usize,
    /// Where the header would start of the last frame that found no room.
    pub wanted_header: usize,
    /// The size of a frame's header on this release.
    header_slots: u16,
}

impl Room {
    /// The simulated slots in use if the innermost frame's header ends at `end`.
    pub fn used_up_to(&self, end: usize) -> usize {
        end + self.monitor_slots - self.native_slots
    }

    /// Where the header of a new frame may start at the latest, without any further check.
    #[inline]
    pub fn header_limit(&self, host_slots: usize) -> usize {
        let taken = self.monitor_slots + usize::from(self.header_slots);
        (self.total + self.native_slots).saturating_sub(taken).min(host_slots - WINDOW)
    }
}

/// The word after a header's link. Its low half counts the monitors that the frame holds, and its
/// high half the most that it has held, for which it keeps room.
#[derive(Clone, Copy, Default)]
pub struct HeldMonitors(pub u64);

impl HeldMonitors {
    #[inline]
    pub fn one_more(self) -> HeldMonitors {
        let held = u64::from(self.0 as u32 + 1);
        HeldMonitors(held.max(self.0 >> 32) << 32 | held)
    }

    #[inline]
    pub fn one_fewer(self) -> HeldMonitors {
        HeldMonitors(self.0 - 1)
    }

    #[inline]
    pub fn slots(self) -> usize {
        2 * (self.0 >> 32) as usize
    }
}

/// The first words of a frame's header: how to get back to the caller.
#[derive(Debug, Clone, Copy)]
pub struct Link {
    pub return_to: Pc,
    /// How far below the caller's frame starts.
    pub distance: Slot,
    /// The caller's slot for the result.
    pub result: Slot,
}

impl Link {
    pub const WORDS: usize = 3;

    #[inline(always)]
    pub fn words(self) -> [u64; Link::WORDS] {
        [self.return_to.into(), self.distance.into(), self.result.into()]
    }

    #[inline(always)]
    pub fn from_words([return_to, distance, result]: [u64; Link::WORDS]) -> Link {
        Link { return_to: return_to as Pc, distance: distance as Slot, result: result as Slot }
    }

    /// The op that made the call.
    #[inline]
    pub fn caller(self) -> Pc {
        if self.return_to == RESUME { RESUME } else { self.return_to - 1 }
    }
}

impl Stack {
    pub fn new(size: u64, release: Release) -> Stack {
        let total = (size.saturating_sub(release.stack_reserve()) / SLOT_BYTES) as usize;
        let room = Room { total, header_slots: release.frame_header_slots(), ..Room::default() };
        Stack { pc: LIVE, size, room, ..Stack::default() }
    }

    #[inline]
    pub fn get(&self, slot: Slot) -> Value {
        Value(self.slots[self.base + usize::from(slot)])
    }

    #[inline]
    pub fn set(&mut self, slot: Slot, value: Value) {
        self.slots[self.base + usize::from(slot)] = value.0;
    }

    /// The link in the header that starts at this slot of the whole stack.
    #[inline]
    pub fn link(&self, header: usize) -> Link {
        Link::from_words(std::array::from_fn(|word| self.slots[header + word]))
    }

    /// Of the innermost frame.
    pub fn held_monitors(&self, header: Slot) -> HeldMonitors {
        HeldMonitors(self.slots[self.base + usize::from(header) + Link::WORDS])
    }

    pub fn set_held_monitors(&mut self, header: Slot, held: HeldMonitors) {
        self.slots[self.base + usize::from(header) + Link::WORDS] = held.0;
    }

    /// The host slots that [`Stack::grow`] would allocate to reach `end`, if any.
    pub fn growth_for(&self, end: usize) -> Option<usize> {
        let most = (self.room.total + self.room.native_slots).max(end);
        (end + WINDOW > self.slots.len()).then(|| (end * 4).min(most) + WINDOW)
    }

    pub fn grow(&mut self, length: usize, used: usize) {
        // Fresh zeroes cost the host nothing until they are touched, unlike `resize`.
        let mut slots = vec![0; length];
        slots[..used].copy_from_slice(&self.slots[..used]);
        self.slots = slots;
    }

    /// Hands the window on to the next thread, unless this one has much in it.
    pub fn suspend(&mut self, used: usize, spare: &mut Vec<u64>) {
        if used < SMALL {
            let kept = self.slots[..used].to_vec();
            *spare = std::mem::replace(&mut self.slots, kept);
        }
    }

    pub fn resume(&mut self, spare: &mut Vec<u64>) {
        if self.slots.len() < SMALL {
            let mut window = std::mem::take(spare);
            if window.is_empty() {
                window = vec![0; SMALL + WINDOW];
            }
            window[..self.slots.len()].copy_from_slice(&self.slots);
            self.slots = window;
        }
    }
}
