//! CMS, as books teach it: Serial's young generation over an old one that is swept.
//!
//! This is a model that stops the world. A sweep starts when the old generation is full enough,
//! and only a collection that the program has to wait for compacts.

use super::serial::{self, Compactor, OldGeneration};
use super::{Launch, Names};
use crate::memory::object::Home;
use crate::memory::{Memory, Roots, Scope, StartFailure};
use crate::report::collection::{Cause, FullReason};
use crate::settings::Settings;

/// How full the old generation gets before its first sweep, and before later ones, in percent.
const FIRST_OCCUPANCY: u64 = 50;
const LATER_OCCUPANCY: u64 = 92;

struct Cms {
    compactor: Compactor,
    max_tenuring_threshold: u64,
    /// `CMSInitiatingOccupancyFraction`
    occupancy: Option<u64>,
    /// `UseCMSCompactAtFullCollection`
    compacts: bool,
    /// `CMSFullGCsBeforeCompaction`
    sweeps_before_compaction: u64,
    /// The full collections since the last sweep that occupancy started.
    full_collections: u64,
    has_swept: bool,
}

pub fn launch(settings: &Settings) -> Result<Launch, StartFailure> {
    let flags = &settings.flags;
    let cms = Cms {
        compactor: Compactor::new(flags, 0),
        max_tenuring_threshold: settings.release.collector_rules().mark_sweep_tenuring_threshold,
        occupancy: flags.cms_initiating_occupancy_fraction,
        compacts: flags.cms_compact_at_full_collection.unwrap_or(true),
        sweeps_before_compaction: flags.cms_full_gcs_before_compaction.unwrap_or(0),
        full_collections: 0,
        has_swept: false,
    };
    serial::launch_with(settings, cms)
}

impl OldGeneration for Cms {
    fn names(&self) -> Names {
        Names {
            collectors: &[("ParNew", Scope::Minor), ("ConcurrentMarkSweep", Scope::Full)],
            pools: None,
            eden: "Par Eden Space",
            survivor: "Par Survivor Space",
            old: "CMS Old Gen",
            permanent: "CMS Perm Gen",
        }
    }

    fn max_tenuring_threshold(&self) -> u64 {
        self.max_tenuring_threshold
    }

    fn collect(
        &mut self,
        memory: &mut Memory,
        cause: Cause,
        reason: FullReason,
        roots: &dyn Roots,
    ) {
        let due = self.full_collections >= self.sweeps_before_compaction;
        self.full_collections += 1;
        let compacts = match (cause, reason) {
            (Cause::Metadata { .. }, _)
            | (_, FullReason::LastResort | FullReason::PromotionFailed) => true,
            (_, FullReason::Requested | FullReason::PromotionUnsafe { .. }) => self.compacts,
            _ => self.compacts && due,
        };
        if compacts {
            self.compactor.collect(memory, cause, reason, roots);
        } else {
            memory.mark_and_sweep(cause, reason, roots);
        }
    }

    fn collect_in_background(&mut self, memory: &mut Memory, roots: &dyn Roots) -> bool {
        let old = &memory.heap[Home::Old];
        let percent = old.used() * 100 / old.capacity().max(1);
        let default = if self.has_swept { LATER_OCCUPANCY } else { FIRST_OCCUPANCY };
        let threshold = self.occupancy.unwrap_or(default);
        if percent < threshold {
            return false;
        }
        (self.has_swept, self.full_collections) = (true, 0);
        memory.mark_and_sweep(
            Cause::Occupancy { percent, threshold },
            FullReason::Requested,
            roots,
        );
        true
    }
}
