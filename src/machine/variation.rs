//! Ways in which one real run differs from the next, and a simulated one never does.
//!
//! A tool runs a program again under each, to learn which of its results depend on them.

use super::natives::Native;
use super::{Machine, Stop};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Variation {
    /// Time jumps ahead between any two readings, by amounts that this seed picks.
    JumpyClock(u64),
    /// Far less time passes.
    SlowClock,
    /// Random numbers and identity hashes have these bits flipped.
    OtherLuck(u64),
    /// Each random number has just these 48 bits.
    FixedLuck(u64),
    Processors(i32),
    /// The JVM's own objects take as much more as `verify`'s helpers do, with room to spare.
    Ballast,
    /// They take a few KiB more, as they do on another computer.
    LightBallast,
    /// Blocks of native memory lie elsewhere, and further apart.
    OtherAddresses,
    /// What `Set.of` and `Map.of` make is gone through backwards.
    ReversedSets,
    /// `gc full` does nothing.
    NoForcedCollection,
    /// `gc minor` first fills Eden with garbage, as it has to on a real JVM.
    FilledEden,
}

const BALLAST_BYTES: u64 = 256 << 10;
const LIVE_BALLAST_BYTES: u64 = 64 << 10;
const PASSED_OVER_BYTES: u64 = 4112;
/// A jump is up to two to this power of nanoseconds, which is about 400 days.
const LONGEST_JUMP: u32 = 55;

/// What a jumpy clock has to remember.
#[derive(Clone, Default)]
pub struct Drift {
    readings: u64,
    nanos: u64,
}

/// The natives of `jmem/Chance`.
pub fn bind(name: &str) -> Option<Native> {
    Some(match name {
        "reversesSets" => |m, _| Ok((m.options.variation == Some(Variation::ReversedSets)).into()),
        "extraMillis" => |m, _| match m.options.variation {
            Some(Variation::JumpyClock(seed)) => Ok((1i64 << (seed % 16)).into()),
            _ => Ok(0i64.into()),
        },
        _ => return None,
    })
}

impl Machine {
    /// Called before native memory is allocated.
    pub(super) fn vary_next_address(&mut self) {
        if self.options.variation == Some(Variation::OtherAddresses)
            && let Ok(address) = self.memory.allocate_unmanaged(PASSED_OVER_BYTES)
        {
            self.memory.free_direct(address);
        }
    }

    /// The time as the program reads it.
    pub(super) fn clock_reading(&mut self) -> u64 {
        let nanos = self.nanos();
        match self.options.variation {
            Some(Variation::SlowClock) => nanos >> 10,
            Some(Variation::JumpyClock(seed)) => {
                let mut random = fastrand::Rng::with_seed(seed << 32 | self.drift.readings);
                // Only the first may be long, or a loop of readings would overflow the clock.
                let bits = if self.drift.readings == 0 { LONGEST_JUMP } else { random.u32(10..40) };
                self.drift.readings += 1;
                self.drift.nanos = self.drift.nanos.wrapping_add(random.u64(..1 << bits));
                nanos.wrapping_add(self.drift.nanos)
            }
            _ => nanos,
        }
    }

    /// The 48 bits of a random number as the program gets them.
    #[inline]
    pub(super) fn luck(&self, bits: i64) -> i64 {
        match self.options.variation {
            Some(Variation::OtherLuck(flipped)) => bits ^ (flipped >> 16) as i64,
            Some(Variation::FixedLuck(fixed)) => fixed as i64,
            _ => bits,
        }
    }

    #[inline]
    pub(super) fn varied_hash(&self, hash: i32) -> i32 {
        match self.options.variation {
            Some(Variation::OtherLuck(other)) => {
                (fastrand::Rng::with_seed(other ^ hash as u64).u32(..) >> 1) as i32
            }
            _ => hash,
        }
    }

    pub(super) fn processors(&self, usual: i32) -> i32 {
        match self.options.variation {
            Some(Variation::Processors(count)) => count,
            _ => usual,
        }
    }

    pub(super) fn take_on_ballast(&mut self) -> Result<(), Stop> {
        let share = match self.options.variation {
            Some(Variation::Ballast) => 1,
            Some(Variation::LightBallast) => 32,
            _ => return Ok(()),
        };
        self.with_roots(|memory, roots| {
            memory.jvm_allocates(BALLAST_BYTES / share, LIVE_BALLAST_BYTES / share, roots)
        })
    }
}
