//! A heap that fits on a page: the `heap` key.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ToyHeap {
    /// Capacities in bytes, each a multiple of 8. There are two survivor spaces of the one size.
    Spaces { eden: u64, survivor: u64, old: u64 },
    /// It asks for G1.
    Regions(ToyRegions),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ToyRegions {
    /// A power of two.
    pub size: u64,
    pub count: u64,
    /// How many of them Eden and the survivors may take together.
    pub young: u64,
}

impl ToyRegions {
    /// In a smaller region even an object with a few fields would be humongous.
    pub const LEAST_SIZE: u64 = 64;
    pub const MOST: u64 = 2048;

    /// Without a wish, a quarter of the regions are young.
    pub fn new(size: u64, count: u64, young: Option<u64>) -> ToyRegions {
        ToyRegions { size, count, young: young.unwrap_or((count / 4).max(2)) }
    }
}

impl ToyHeap {
    /// What G1 makes of it. Spaces are cut into regions, of which Eden gets about two.
    pub fn regions(self) -> ToyRegions {
        match self {
            ToyHeap::Regions(regions) => regions,
            ToyHeap::Spaces { eden, survivor, old } => {
                let whole = eden + 2 * survivor + old;
                let size =
                    (eden / 2).max(whole / (ToyRegions::MOST / 4)).max(ToyRegions::LEAST_SIZE);
                let size = 1 << size.ilog2();
                let young = (eden + survivor).div_ceil(size);
                ToyRegions { size, count: whole.div_ceil(size).max(young + 2), young }
            }
        }
    }
}
