//! The JVM that flags start from.

use super::{Collector, Release};

/// What a run has where no flag says otherwise.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub enum Jvm {
    /// Serial without TLABs, as books assume.
    #[default]
    Textbook,
    /// What plain `java` picks on a machine with several processors.
    Stock,
}

impl Jvm {
    pub const ALL: [Jvm; 2] = [Jvm::Textbook, Jvm::Stock];
    pub const NAMES: [&str; 2] = ["textbook", "stock"];

    pub fn name(self) -> &'static str {
        Jvm::NAMES[self as usize]
    }

    pub fn collector(self, release: Release) -> Collector {
        match self {
            Jvm::Textbook => Collector::Serial,
            Jvm::Stock => release.default_collector(),
        }
    }
}
