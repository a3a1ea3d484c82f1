//! How full each area is, and how much the program has allocated.

use crate::machine::observe::View;
use crate::report::collection::Role;
use crate::report::trace::{Gauge, Level, Reading};

#[derive(Default)]
pub struct Meter {
    allocated: u64,
    /// The use of the heap and of direct memory at the last reading.
    last: Option<[u64; 2]>,
    /// While a collector copies, the heap fills without any allocation.
    pub is_collecting: bool,
}

impl Meter {
    pub fn read(&mut self, view: View<'_>) -> Reading {
        let (heap, (direct, direct_limit)) = (view.memory.summary(), view.memory.direct_usage());
        let mut levels = [Level::default(); Gauge::ALL.len()];
        for space in view.memory.spaces() {
            let gauge = match space.name.role() {
                Role::Eden => Gauge::Eden,
                Role::Survivor => Gauge::Survivor,
                Role::Old => Gauge::Old,
                Role::Humongous => Gauge::Humongous,
                Role::Permanent => continue,
            };
            // Two survivor spaces count as one, unless they hold more than one could.
            let level = &mut levels[gauge as usize];
            level.capacity = match level.used + space.used {
                _ if level.used == 0 => space.capacity,
                used if used > level.capacity => level.capacity + space.capacity,
                _ => level.capacity,
            };
            level.used += space.used;
        }
        let store =
            if view.settings.release.has_permgen() { Gauge::Permgen } else { Gauge::Metaspace };
        levels[store as usize] =
            Level { used: heap.metadata.used, capacity: heap.metadata.committed };
        levels[Gauge::Direct as usize] = Level { used: direct, capacity: direct_limit };

        let now = [levels[..=Gauge::Humongous as usize].iter().map(|it| it.used).sum(), direct];
        if let Some(last) = self.last.replace(now).filter(|_| !self.is_collecting) {
            self.allocated += now[0].saturating_sub(last[0]) + now[1].saturating_sub(last[1]);
        }
        Reading { levels, allocated: self.allocated }
    }
}
