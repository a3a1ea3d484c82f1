//! HotSpot's flags, as they were given.

mod collectors;
mod error;
mod launch;
mod properties;
mod table;
mod xlog;

pub use error::{Fault, FlagError, LaunchFailure};
pub(crate) use launch::parse_size;
pub use launch::{apply, is_flag};
pub use table::{FLAGS, Flag, Syntax, Treatment};

/// The flags that jmem models. `None` means "not given, nor implied by `jvm`"; sizes are in bytes.
///
/// A flag that the release rejects or ignores never gets here, and each value is within the
/// range that the launcher checks. Whether the sizes fit together is for the memory to say.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct Flags {
    /// Every flag as it was spelled, in order, for headings.
    pub given: Vec<String>,
    pub collector: Option<Collector>,
    pub execution: Option<Execution>,

    /// `-Xms`, `InitialHeapSize`
    pub initial_heap: Option<u64>,
    /// `-Xms` alone, which also keeps G1 from shrinking the heap below it.
    pub least_heap: Option<u64>,
    /// `-Xmx`, `MaxHeapSize`
    pub max_heap: Option<u64>,
    /// `NewSize`, and `-Xmn`
    pub new_size: Option<u64>,
    /// `MaxNewSize`, and `-Xmn`
    pub max_new_size: Option<u64>,
    pub max_ram: Option<u64>,
    pub new_ratio: Option<u64>,
    pub survivor_ratio: Option<u64>,
    pub min_heap_free_ratio: Option<u64>,
    pub max_heap_free_ratio: Option<u64>,
    pub shrink_heap_in_steps: Option<bool>,

    pub max_tenuring_threshold: Option<u64>,
    pub target_survivor_ratio: Option<u64>,
    pub pretenure_size_threshold: Option<u64>,
    pub handle_promotion_failure: Option<bool>,
    pub mark_sweep_always_compact_count: Option<u64>,
    pub mark_sweep_dead_ratio: Option<u64>,
    pub soft_ref_lru_policy_ms_per_mb: Option<u64>,
    pub disable_explicit_gc: Option<bool>,

    pub use_tlab: Option<bool>,
    pub tlab_size: Option<u64>,
    pub resize_tlab: Option<bool>,
    pub tlab_waste_target_percent: Option<u64>,
    pub tlab_refill_waste_fraction: Option<u64>,

    pub parallel_gc_threads: Option<u64>,
    pub gc_time_ratio: Option<u64>,
    pub max_gc_pause_millis: Option<u64>,
    pub explicit_gc_invokes_concurrent: Option<bool>,

    pub use_adaptive_size_policy: Option<bool>,
    pub use_gc_overhead_limit: Option<bool>,
    pub gc_time_limit: Option<u64>,
    pub gc_heap_free_limit: Option<u64>,
    pub initial_survivor_ratio: Option<u64>,
    pub min_survivor_ratio: Option<u64>,
    pub initial_tenuring_threshold: Option<u64>,
    pub scavenge_before_full_gc: Option<bool>,

    pub g1_heap_region_size: Option<u64>,
    pub g1_new_size_percent: Option<u64>,
    pub g1_max_new_size_percent: Option<u64>,
    pub g1_use_adaptive_ihop: Option<bool>,
    pub g1_reserve_percent: Option<u64>,
    pub g1_heap_waste_percent: Option<u64>,
    pub g1_mixed_gc_count_target: Option<u64>,
    pub g1_mixed_gc_live_threshold_percent: Option<u64>,
    pub initiating_heap_occupancy_percent: Option<u64>,

    pub cms_initiating_occupancy_fraction: Option<u64>,
    pub cms_compact_at_full_collection: Option<bool>,
    pub cms_full_gcs_before_compaction: Option<u64>,

    pub compressed_oops: Option<bool>,
    pub compressed_class_pointers: Option<bool>,
    pub compact_object_headers: Option<bool>,

    pub perm_size: Option<u64>,
    pub max_perm_size: Option<u64>,
    pub metaspace_size: Option<u64>,
    pub max_metaspace_size: Option<u64>,
    pub compressed_class_space_size: Option<u64>,
    /// `ClassUnloading`; `-Xnoclassgc` turns it off.
    pub class_unloading: Option<bool>,
    /// `-Xshare:off` gives `Some(false)`.
    pub class_data_sharing: Option<bool>,
    pub reserved_code_cache_size: Option<u64>,
    pub tiered_compilation: Option<bool>,
    pub compile_threshold: Option<u64>,

    /// `-Xss`, `ThreadStackSize`. Never 0, and never below the release's minimum.
    pub stack_size: Option<u64>,
    pub max_direct_memory_size: Option<u64>,
    pub auto_box_cache_max: Option<u64>,
    /// `-ea` and `-da`, for the program's own classes.
    pub assertions: Option<bool>,
    /// `ShowCodeDetailsInExceptionMessages`
    pub helpful_null_messages: Option<bool>,
    /// `HeapDumpOnOutOfMemoryError`
    pub heap_dump_on_error: Option<bool>,
    pub heap_dump_path: Option<String>,
    /// `-Dname=value`, in order. The last value of a name counts.
    pub properties: Vec<(String, String)>,
}

impl Flags {
    pub fn collector(&self) -> Collector {
        self.collector.unwrap_or_default()
    }

    /// Without a flag, those of a machine with eight processors.
    pub fn gc_threads(&self) -> u64 {
        self.parallel_gc_threads.unwrap_or(8)
    }

    pub fn has_tlabs(&self) -> bool {
        self.use_tlab == Some(true)
    }

    /// Whether the collector is CMS, which sweeps the old generation without compacting it.
    pub fn sweeps(&self) -> bool {
        self.collector == Some(Collector::ConcurrentMarkSweep)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Collector {
    #[default]
    Serial,
    ConcurrentMarkSweep,
    Parallel,
    G1,
}

impl Collector {
    /// Whether it obeys `PretenureSizeThreshold`.
    pub fn pretenures(self) -> bool {
        matches!(self, Collector::Serial | Collector::ConcurrentMarkSweep)
    }

    /// The flag that asks for it.
    pub fn flag(self) -> &'static str {
        match self {
            Collector::Serial => "-XX:+UseSerialGC",
            Collector::ConcurrentMarkSweep => "-XX:+UseConcMarkSweepGC",
            Collector::Parallel => "-XX:+UseParallelGC",
            Collector::G1 => "-XX:+UseG1GC",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Collector::Serial => "Serial",
            Collector::ConcurrentMarkSweep => "CMS",
            Collector::Parallel => "Parallel",
            Collector::G1 => "G1",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Execution {
    /// `-Xint`
    #[default]
    Interpreted,
    /// `-Xmixed`: hot methods appear in the code cache.
    Mixed,
}
