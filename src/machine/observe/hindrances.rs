//! Why an area that still has free bytes can't give them to an object.

use super::View;
use super::close_calls::is_near_miss;
use crate::memory::Entry;
use crate::report::collection::{Role, SpaceSummary};
use crate::report::regions::{RegionGrid, RegionKind};
use crate::report::{Hindrance, Shortage};
use crate::settings::Startup;

/// Less than one of so many parts needs no explaining.
const NOTICEABLE: u64 = 200;

impl View<'_> {
    /// Nothing if the area is simply full.
    pub fn hindrances(
        &self,
        area: Shortage,
        requested: u64,
        used: u64,
        limit: u64,
    ) -> Vec<Hindrance> {
        match area {
            Shortage::Heap | Shortage::Direct if requested > limit => {
                vec![Hindrance::LargerThanArea]
            }
            Shortage::Heap => self.heap_hindrances(requested, limit.saturating_sub(used), limit),
            _ => Vec::new(),
        }
    }

    fn heap_hindrances(&self, requested: u64, free: u64, limit: u64) -> Vec<Hindrance> {
        if let Some(grid) = self.memory.region_grid() {
            return self.region_hindrances(&grid, requested, limit);
        }
        let heap = self.memory.summary();
        let with_role = |role| heap.spaces().filter(move |space| space.name.role() == role);
        let eden_max = heap.capacity_of(Role::Eden).max(self.largest_eden(limit));
        if requested > heap.old_max.max(eden_max) {
            return vec![Hindrance::LargerThanAnySpace { largest: heap.old_max.max(eden_max) }];
        }

        let eden = with_role(Role::Eden).map(|space| self.room_in(space, space.capacity));
        let old = with_role(Role::Old).map(|space| self.room_in(space, heap.old_max));
        let (pieces, mut hindrances): (Vec<u64>, Vec<Hindrance>) = eden.chain(old).unzip();
        let survivor =
            heap.capacity_of(Role::Survivor).saturating_sub(heap.used_by(Role::Survivor));
        hindrances.push(Hindrance::Survivor { free: survivor });
        let counted: u64 = hindrances.iter().map(Hindrance::free).sum();
        hindrances.push(Hindrance::Uncommitted { free: free.saturating_sub(counted) });
        let seems_to_fit = requested <= free && free * NOTICEABLE >= limit;
        hindrances.retain(|it| seems_to_fit && it.free() * NOTICEABLE >= free);

        let largest_piece = pieces.into_iter().max().unwrap_or_default();
        if is_near_miss(requested, largest_piece) && self.settings.startup == Startup::Real {
            hindrances.push(Hindrance::NearMiss { missing: requested - largest_piece });
        }
        hindrances
    }

    /// A new object starts in a region that holds nothing, or in one of Eden's.
    fn region_hindrances(&self, grid: &RegionGrid, requested: u64, limit: u64) -> Vec<Hindrance> {
        use RegionKind::{Free, HumongousRest, HumongousStart, Uncommitted};
        let RegionGrid { region_size, regions } = grid;
        let (mut unused, mut run, mut longest, mut humongous, mut ends) = (0, 0, 0, 0, 0);
        for region in regions {
            run = if matches!(region.kind, Free | Uncommitted) { run + 1 } else { 0 };
            longest = run.max(longest);
            match region.kind {
                Free | Uncommitted => unused += region_size,
                HumongousStart | HumongousRest => humongous += region_size,
                _ => ends += region_size - region.used,
            }
        }
        let spaces = self.spaces().filter(|space| space.role() == Role::Humongous);
        let objects = spaces.flat_map(|space| self.objects_in(space));
        let tails = humongous - objects.map(|it| self.memory.size(it)).sum::<u64>();
        let mut hindrances = vec![
            Hindrance::HumongousTails { free: tails, region_size: *region_size },
            Hindrance::Regions { free: unused, needed: requested.div_ceil(*region_size), longest },
            Hindrance::RegionEnds { free: ends },
        ];
        let seems_to_fit = requested <= tails + unused + ends;
        hindrances.retain(|it| seems_to_fit && it.free() * NOTICEABLE >= limit);
        hindrances
    }

    /// Its share of the young generation at the heap's full size.
    fn largest_eden(&self, limit: u64) -> u64 {
        let heap = self.memory.summary();
        let share = heap.capacity_of(Role::Eden) as f64 / heap.young_capacity().max(1) as f64;
        (limit.saturating_sub(heap.old_max) as f64 * share) as u64
    }

    /// The largest object that a space could take, and what that makes of its free bytes.
    fn room_in(&self, space: SpaceSummary, capacity: u64) -> (u64, Hindrance) {
        let free = capacity.saturating_sub(space.used);
        let sweeps = self.settings.flags.sweeps();
        let holes = sweeps.then(|| self.memory.entries(space.name)).into_iter().flatten();
        let holes = holes.filter_map(|entry| match entry {
            Entry::Hole { size } => Some(size),
            _ => None,
        });
        let (in_holes, widest) = holes.fold((0, 0), |(sum, most), it| (sum + it, it.max(most)));
        let (space, largest) = (space.name, widest.max(free.saturating_sub(in_holes)));
        match in_holes {
            0 => (free, Hindrance::TooLittle { space, free }),
            _ => (largest, Hindrance::Fragments { space, free, largest }),
        }
    }
}
