//! How G1 differs between releases.

use super::Release;

impl Release {
    /// JDK 6 and 7 have a G1 too, whose rules were never measured.
    pub fn has_modelled_g1(self) -> bool {
        self.since(8)
    }

    /// The largest region that `G1HeapRegionSize` can ask for.
    pub fn largest_g1_region(self) -> u64 {
        if self.since(21) { 512 << 20 } else { 32 << 20 }
    }
}
