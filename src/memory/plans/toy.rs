//! A toy heap: Serial at a size that fits on a page.
//!
//! It leaves no dead wood, and a nearly full old generation starts no collection: the 10,000 bytes
//! that Serial counts as nearly nothing may be more than the whole heap.

use super::serial::{self, Compactor, OldGeneration};
use super::{Launch, Names};
use crate::memory::{Memory, Roots, StartFailure};
use crate::report::collection::{Cause, FullReason};
use crate::settings::Settings;

struct Toy(Compactor);

pub fn launch(settings: &Settings) -> Result<Launch, StartFailure> {
    serial::launch_with(settings, Toy(Compactor::new(&settings.flags, 0)))
}

impl OldGeneration for Toy {
    fn names(&self) -> Names {
        self.0.names()
    }

    fn collect(
        &mut self,
        memory: &mut Memory,
        cause: Cause,
        reason: FullReason,
        roots: &dyn Roots,
    ) {
        self.0.collect(memory, cause, reason, roots);
    }
}
