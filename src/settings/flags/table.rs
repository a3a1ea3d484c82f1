//! Every flag that jmem knows. Parsing, completion and the manual all read this one table.

use super::Execution;
use super::launch::{Launch, Value};
use crate::settings::release::flags::Life;

pub struct Flag {
    /// The part after `-XX:` and its sign, or the whole of any other flag up to its value.
    pub name: &'static str,
    pub syntax: Syntax,
    pub treatment: Treatment,
    pub life: Life,
    /// Whether `-XX:+UnlockExperimentalVMOptions` must come before it.
    pub is_experimental: bool,
    /// What it does; for a flag that is refused, why.
    pub summary: &'static str,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    /// `-Xint`
    Bare,
    /// `-XX:+Name` or `-XX:-Name`
    Switch,
    /// `-XX:Name=8`
    Number,
    /// `-Xmx20m` or `-XX:Name=20m`
    Size,
    /// `-Xloggc:text` or `-XX:Name=text`
    Text,
}

#[derive(Clone, Copy)]
pub enum Treatment {
    Modelled(Setter),
    /// Changes nothing that jmem shows, so it is accepted.
    Harmless,
    /// A switch that is accepted in this position, which is jmem's, and refused in the other.
    Fixed(bool),
    /// Would change the result, and isn't modelled.
    Refused,
}

#[derive(Clone, Copy)]
pub struct Setter(pub(super) fn(&mut Launch, &Value));

impl Flag {
    pub fn is_xx(&self) -> bool {
        !self.name.starts_with('-')
    }

    /// The flag as it is typed, up to its value.
    pub fn spelling(&self) -> String {
        match (self.syntax, self.treatment) {
            _ if !self.is_xx() => self.name.into(),
            (Syntax::Switch, Treatment::Fixed(false)) => format!("-XX:-{}", self.name),
            (Syntax::Switch, _) => format!("-XX:+{}", self.name),
            _ => format!("-XX:{}=", self.name),
        }
    }

    const fn from(self, first: u32) -> Flag {
        Flag { life: self.life.starting(first), ..self }
    }

    const fn until(self, last: u32) -> Flag {
        Flag { life: self.life.ending(last), ..self }
    }

    const fn experimental(self) -> Flag {
        Flag { is_experimental: true, ..self }
    }
}

const fn flag(
    name: &'static str,
    syntax: Syntax,
    treatment: Treatment,
    summary: &'static str,
) -> Flag {
    Flag { name, syntax, treatment, life: Life::ALWAYS, is_experimental: false, summary }
}

const fn modelled(
    name: &'static str,
    syntax: Syntax,
    summary: &'static str,
    set: fn(&mut Launch, &Value),
) -> Flag {
    flag(name, syntax, Treatment::Modelled(Setter(set)), summary)
}

const fn harmless(name: &'static str, syntax: Syntax, summary: &'static str) -> Flag {
    flag(name, syntax, Treatment::Harmless, summary)
}

const fn fixed(name: &'static str, position: bool, summary: &'static str) -> Flag {
    flag(name, Switch, Treatment::Fixed(position), summary)
}

const fn refused(name: &'static str, syntax: Syntax, summary: &'static str) -> Flag {
    flag(name, syntax, Treatment::Refused, summary)
}

use Syntax::{Bare, Number, Size, Switch, Text};

const OTHER_COLLECTOR: &str =
    "jmem has Serial, Parallel, G1 and a model of CMS, and no other collector";
const CMS_DETAIL: &str = "Tunes a part of CMS that the model leaves out";
const INTERPRETED: &str = "jmem's figures are the interpreter's, which allocates every object";
const JIT_DETAIL: &str = "Tunes the compilers, which change no figure here";
const NO_LISTING: &str = "jmem doesn't print this listing";
const NO_ROTATION: &str = "Logs are never rotated";
const NO_EFFECT: &str = "Changes nothing that jmem shows";
const NO_HOST: &str = "A simulated program reaches nothing of the host";

#[rustfmt::skip]
pub static FLAGS: &[Flag] = &[
    // The heap
    modelled("-Xms", Size, "Initial size of the heap", |l, v| (l.flags.initial_heap, l.flags.least_heap) = (v.unless_zero(), v.unless_zero())),
    modelled("-Xmx", Size, "Maximum size of the heap", |l, v| l.flags.max_heap = v.number()),
    modelled("-Xmn", Size, "Size of the young generation", |l, v| (l.flags.new_size, l.flags.max_new_size) = (v.number(), v.number())),
    modelled("InitialHeapSize", Size, "The same as -Xms, but G1 may shrink the heap below it", |l, v| l.flags.initial_heap = v.unless_zero()),
    modelled("MaxHeapSize", Size, "The same as -Xmx", |l, v| l.flags.max_heap = v.number()),
    modelled("NewSize", Size, "Initial size of the young generation", |l, v| l.flags.new_size = v.number()),
    modelled("MaxNewSize", Size, "Maximum size of the young generation", |l, v| l.flags.max_new_size = v.number()),
    modelled("MaxRAM", Size, "Memory of the simulated machine, from which default sizes follow", |l, v| l.flags.max_ram = v.unless_zero()),
    modelled("NewRatio", Number, "Old generation to young generation", |l, v| l.flags.new_ratio = v.number()),
    modelled("SurvivorRatio", Number, "Eden to one survivor space", |l, v| l.flags.survivor_ratio = v.number()),
    modelled("MinHeapFreeRatio", Number, "The heap grows until this percentage is free", |l, v| l.flags.min_heap_free_ratio = v.number()),
    modelled("MaxHeapFreeRatio", Number, "The heap shrinks when more than this percentage is free", |l, v| l.flags.max_heap_free_ratio = v.number()),
    modelled("ShrinkHeapInSteps", Switch, "Shrink over several collections", |l, v| l.flags.shrink_heap_in_steps = v.on()).from(11),

    // Collection
    modelled("UseSerialGC", Switch, "The Serial collector", |l, v| l.collectors.serial = v.is_on),
    modelled("UseParallelGC", Switch, "The Parallel collector", |l, v| l.collectors.parallel = v.on()),
    modelled("UseParallelOldGC", Switch, "The Parallel collector", |l, v| l.collectors.parallel_old = v.on()).until(11),
    modelled("UseG1GC", Switch, "The G1 collector, from JDK 8 on", |l, v| l.collectors.g1 = v.on()),
    modelled("UseConcMarkSweepGC", Switch, "A mark-sweep old generation, as a model", |l, v| l.collectors.mark_sweep = v.is_on).until(11),
    modelled("UseParNewGC", Switch, "CMS's young collector; accepted only together with CMS", |l, v| l.collectors.par_new = v.is_on).until(8),
    modelled("MaxTenuringThreshold", Number, "The greatest age before promotion", |l, v| l.flags.max_tenuring_threshold = v.number()),
    modelled("TargetSurvivorRatio", Number, "Percentage of a survivor space above which the threshold drops", |l, v| l.flags.target_survivor_ratio = v.number()),
    modelled("PretenureSizeThreshold", Size, "Objects this large start in the old generation", |l, v| l.flags.pretenure_size_threshold = v.number()),
    modelled("HandlePromotionFailure", Switch, "Risk a minor collection that may not fit; JDK 7 ignores it", |l, v| l.flags.handle_promotion_failure = v.on()).until(7),
    modelled("MarkSweepAlwaysCompactCount", Number, "Every so many full collections leave no dead wood", |l, v| l.flags.mark_sweep_always_compact_count = v.number()),
    modelled("MarkSweepDeadRatio", Number, "Percentage of the old generation that may stay as dead wood", |l, v| l.flags.mark_sweep_dead_ratio = v.number()),
    modelled("SoftRefLRUPolicyMSPerMB", Number, "Milliseconds that an unused soft reference lasts for each free MiB", |l, v| l.flags.soft_ref_lru_policy_ms_per_mb = v.number()),
    modelled("DisableExplicitGC", Switch, "System.gc() does nothing", |l, v| l.flags.disable_explicit_gc = v.on()),
    modelled("CMSInitiatingOccupancyFraction", Number, "Percentage of the old generation at which a sweep starts", |l, v| l.flags.cms_initiating_occupancy_fraction = v.number()).until(11),
    modelled("UseCMSCompactAtFullCollection", Switch, "CMS compacts in a full collection", |l, v| l.flags.cms_compact_at_full_collection = v.on()).until(8),
    modelled("CMSFullGCsBeforeCompaction", Number, "Full collections that only sweep before one compacts", |l, v| l.flags.cms_full_gcs_before_compaction = v.number()).until(8),

    // Thread-local allocation buffers
    modelled("UseTLAB", Switch, "Each thread allocates from a buffer of its own in Eden", |l, v| l.flags.use_tlab = v.on()),
    modelled("TLABSize", Size, "Size of a thread's first buffer", |l, v| l.flags.tlab_size = v.unless_zero()),
    modelled("ResizeTLAB", Switch, "A buffer's size follows its thread's share of allocation", |l, v| l.flags.resize_tlab = v.on()),
    modelled("TLABWasteTargetPercent", Number, "Percentage of Eden that half-empty buffers may waste, from which their size follows", |l, v| l.flags.tlab_waste_target_percent = v.number()),
    modelled("TLABRefillWasteFraction", Number, "A thread gives its buffer up when no more than 1/N of it is left", |l, v| l.flags.tlab_refill_waste_fraction = v.number()),

    // Parallel and G1
    modelled("ParallelGCThreads", Number, "One thread's work is simulated; the number decides G1's first Eden", |l, v| l.flags.parallel_gc_threads = v.number()),
    modelled("GCTimeRatio", Number, "The heap grows when pauses take more than 1/(1+N) of the time", |l, v| l.flags.gc_time_ratio = v.number()),
    modelled("UseAdaptiveSizePolicy", Switch, "Parallel resizes its spaces and moves its tenuring threshold", |l, v| l.flags.use_adaptive_size_policy = v.on()),
    modelled("UseGCOverheadLimit", Switch, "Parallel gives up when collections free almost nothing", |l, v| l.flags.use_gc_overhead_limit = v.on()),
    modelled("GCTimeLimit", Number, "Percentage of the time that they must take before it does", |l, v| l.flags.gc_time_limit = v.number()),
    modelled("GCHeapFreeLimit", Number, "Percentage of the heap that counts as almost nothing", |l, v| l.flags.gc_heap_free_limit = v.number()),
    modelled("InitialSurvivorRatio", Number, "Parallel's young generation to one survivor space, at first", |l, v| l.flags.initial_survivor_ratio = v.number()),
    modelled("MinSurvivorRatio", Number, "The same ratio when the survivor spaces are largest", |l, v| l.flags.min_survivor_ratio = v.number()),
    modelled("InitialTenuringThreshold", Number, "Parallel's first tenuring threshold", |l, v| l.flags.initial_tenuring_threshold = v.number()),
    modelled("ScavengeBeforeFullGC", Switch, "Parallel runs a minor collection before a full one", |l, v| l.flags.scavenge_before_full_gc = v.on()).until(21),
    modelled("G1HeapRegionSize", Size, "Size of one of G1's regions", |l, v| l.flags.g1_heap_region_size = v.unless_zero()),
    modelled("MaxGCPauseMillis", Number, "The pause that Parallel and G1 size Eden for", |l, v| l.flags.max_gc_pause_millis = v.number()),
    modelled("G1NewSizePercent", Number, "G1's smallest young generation, as a percentage of the heap", |l, v| l.flags.g1_new_size_percent = v.number()).experimental(),
    modelled("G1MaxNewSizePercent", Number, "G1's largest young generation, as a percentage of the heap", |l, v| l.flags.g1_max_new_size_percent = v.number()).experimental(),
    modelled("G1ReservePercent", Number, "Percentage of the heap that G1 keeps free to copy into", |l, v| l.flags.g1_reserve_percent = v.number()),
    modelled("InitiatingHeapOccupancyPercent", Number, "Old and humongous regions above this percentage start G1's marking", |l, v| l.flags.initiating_heap_occupancy_percent = v.number()),
    modelled("G1UseAdaptiveIHOP", Switch, "After three cycles, G1 learns that percentage instead", |l, v| l.flags.g1_use_adaptive_ihop = v.on()).from(11),
    modelled("G1MixedGCLiveThresholdPercent", Number, "Mixed pauses take only regions that are less live than this", |l, v| l.flags.g1_mixed_gc_live_threshold_percent = v.number()).experimental(),
    modelled("G1HeapWastePercent", Number, "Percentage of the heap that mixed pauses may leave as garbage", |l, v| l.flags.g1_heap_waste_percent = v.number()),
    modelled("G1MixedGCCountTarget", Number, "The most mixed pauses after one marking", |l, v| l.flags.g1_mixed_gc_count_target = v.number()),
    modelled("ExplicitGCInvokesConcurrent", Switch, "Under G1, System.gc() runs a marking cycle and no full collection", |l, v| l.flags.explicit_gc_invokes_concurrent = v.on()),

    // Object layout
    modelled("UseCompressedOops", Switch, "References take 4 bytes", |l, v| l.flags.compressed_oops = v.on()),
    modelled("UseCompressedClassPointers", Switch, "A header's class pointer takes 4 bytes", |l, v| l.flags.compressed_class_pointers = v.on()).from(8),
    modelled("UseCompactObjectHeaders", Switch, "Headers take 8 bytes", |l, v| l.flags.compact_object_headers = v.on()).from(25),

    // The method area and the code cache
    modelled("PermSize", Size, "Initial size of PermGen; JDK 8 and 11 ignore it", |l, v| l.flags.perm_size = v.number()).until(11),
    modelled("MaxPermSize", Size, "Maximum size of PermGen; JDK 8 and 11 ignore it", |l, v| l.flags.max_perm_size = v.number()).until(11),
    modelled("MetaspaceSize", Size, "Metadata at which the first full collection comes", |l, v| l.flags.metaspace_size = v.number()).from(8),
    modelled("MaxMetaspaceSize", Size, "Maximum size of Metaspace", |l, v| l.flags.max_metaspace_size = v.number()).from(8),
    modelled("CompressedClassSpaceSize", Size, "Maximum size of the class space", |l, v| l.flags.compressed_class_space_size = v.number()).from(8),
    modelled("ClassUnloading", Switch, "Unload the classes of unreachable loaders", |l, v| l.flags.class_unloading = v.on()),
    modelled("-Xnoclassgc", Bare, "Never unload classes", |l, _| l.flags.class_unloading = Some(false)),
    modelled("-Xshare:off", Bare, "Start without the class-data archive", |l, _| l.flags.class_data_sharing = Some(false)),
    modelled("-Xshare:auto", Bare, "Use the class-data archive where the release has one", |l, _| l.flags.class_data_sharing = None),
    modelled("-Xint", Bare, "Interpret only, which is jmem's default", |l, _| l.flags.execution = Some(Execution::Interpreted)),
    modelled("-Xmixed", Bare, "Hot methods appear in the code cache, as an estimate", |l, _| l.flags.execution = Some(Execution::Mixed)),
    modelled("ReservedCodeCacheSize", Size, "Size of the code cache", |l, v| l.flags.reserved_code_cache_size = v.number()),
    modelled("TieredCompilation", Switch, "Compile with C1 first, then C2", |l, v| l.flags.tiered_compilation = v.on()),
    modelled("CompileThreshold", Number, "Calls before a method is compiled, without tiers", |l, v| l.flags.compile_threshold = v.number()),

    // Stacks, direct memory and the library
    modelled("-Xss", Size, "Size of each thread's stack", |l, v| l.set_stack_size(v, 1)),
    modelled("ThreadStackSize", Number, "The same as -Xss, in KiB", |l, v| l.set_stack_size(v, 1024)),
    modelled("MaxDirectMemorySize", Size, "Limit of all direct buffers together", |l, v| l.flags.max_direct_memory_size = v.number()),
    modelled("AutoBoxCacheMax", Number, "The greatest cached Integer", |l, v| l.flags.auto_box_cache_max = v.number()),
    modelled("ShowCodeDetailsInExceptionMessages", Switch, "A NullPointerException says what was null", |l, v| l.flags.helpful_null_messages = v.on()).from(17),
    modelled("-ea", Bare, "Enable assertions", |l, _| l.flags.assertions = Some(true)),
    modelled("-enableassertions", Bare, "The same as -ea", |l, _| l.flags.assertions = Some(true)),
    modelled("-da", Bare, "Disable assertions", |l, _| l.flags.assertions = Some(false)),
    modelled("-disableassertions", Bare, "The same as -da", |l, _| l.flags.assertions = Some(false)),
    modelled("-D", Text, "Set a system property, as name=value", Launch::define_property),
    modelled("UnlockExperimentalVMOptions", Switch, "Allow the experimental flags that follow it", |l, v| l.unlocks_experimental = v.is_on),
    modelled("IgnoreUnrecognizedVMOptions", Switch, "Skip the flags that a release doesn't know", |_, _| ()),

    // Logs
    modelled("-verbose:gc", Bare, "Log each collection", Launch::verbose_gc),
    modelled("-verbose:class", Bare, "Log each class that is loaded or unloaded", Launch::verbose_class),
    modelled("PrintGC", Switch, "Log each collection", |l, v| l.log.legacy.gc = v.is_on),
    modelled("PrintGCDetails", Switch, "Log each generation, and the heap at exit", |l, v| l.log.legacy.details = v.is_on),
    modelled("PrintTenuringDistribution", Switch, "Log the survivors' ages", |l, v| l.log.legacy.tenuring_distribution = v.is_on).until(8),
    modelled("PrintGCTimeStamps", Switch, "Log the seconds since the start", |l, v| l.log.legacy.time_stamps = v.is_on).until(8),
    modelled("PrintGCDateStamps", Switch, "Log the date", |l, v| l.log.legacy.date_stamps = v.is_on).until(8),
    modelled("PrintHeapAtGC", Switch, "Log the heap before and after each collection", |l, v| l.log.legacy.heap_at_gc = v.is_on).until(8),
    modelled("TraceClassLoading", Switch, "Log each class that is loaded", Launch::trace_class_loading).until(11),
    modelled("TraceClassUnloading", Switch, "Log each class that is unloaded", Launch::trace_class_unloading).until(11),
    modelled("-Xloggc:", Text, "Write the GC log to a file", Launch::log_gc_to_file),
    modelled("HeapDumpOnOutOfMemoryError", Switch, "Write a heap dump at the first OutOfMemoryError", |l, v| l.flags.heap_dump_on_error = v.on()),
    modelled("HeapDumpPath", Text, "That dump's file or folder", |l, v| l.flags.heap_dump_path = Some(v.text.into())),
    modelled("-Xlog:", Text, "Unified logging, for the gc and class tags", Launch::configure_xlog).from(11),

    // Accepted in one position only
    fixed("UseZGC", false, OTHER_COLLECTOR).from(11),
    fixed("UseShenandoahGC", false, OTHER_COLLECTOR).from(17),
    fixed("UseEpsilonGC", false, OTHER_COLLECTOR).from(11),
    fixed("PrintTLAB", false, NO_LISTING).until(8),
    fixed("DoEscapeAnalysis", false, INTERPRETED),
    fixed("EliminateAllocations", false, INTERPRETED),
    fixed("CompactStrings", true, "Strings are stored as the release stores them by default").from(11),
    fixed("UseStringDeduplication", false, "Equal strings never come to share an array here").from(8),
    fixed("PrintCommandLineFlags", false, NO_LISTING),
    fixed("PrintFlagsFinal", false, NO_LISTING),
    fixed("PrintFlagsInitial", false, NO_LISTING),
    fixed("PrintStringTableStatistics", false, NO_LISTING),
    fixed("PrintCompilation", false, NO_LISTING),

    // Accepted, and without effect
    harmless("-server", Bare, "The 64-bit JVM is always the server JVM"),
    harmless("-client", Bare, "The 64-bit JVM is always the server JVM"),
    harmless("-d64", Bare, NO_EFFECT).until(8),
    harmless("-Xrs", Bare, NO_EFFECT),
    harmless("-Xbatch", Bare, JIT_DETAIL),
    harmless("-Xverify:none", Bare, NO_EFFECT),
    harmless("-noverify", Bare, NO_EFFECT),
    harmless("--enable-preview", Bare, "The release never limits the syntax").from(11),
    harmless("UnlockDiagnosticVMOptions", Switch, NO_EFFECT),
    harmless("ErrorFile", Text, NO_EFFECT),
    harmless("NativeMemoryTracking", Text, NO_EFFECT),
    harmless("AlwaysPreTouch", Switch, NO_EFFECT),
    harmless("UsePerfData", Switch, NO_EFFECT),
    harmless("StringTableSize", Number, NO_EFFECT),
    harmless("UseBiasedLocking", Switch, NO_EFFECT).until(17),
    harmless("BiasedLockingStartupDelay", Number, NO_EFFECT).until(17),
    harmless("OmitStackTraceInFastThrow", Switch, JIT_DETAIL),
    harmless("EliminateLocks", Switch, JIT_DETAIL),
    harmless("BackgroundCompilation", Switch, JIT_DETAIL),
    harmless("CICompilerCount", Number, JIT_DETAIL),
    harmless("ConcGCThreads", Number, "Marking takes the same modelled time with any number of threads"),
    harmless("ParallelRefProcEnabled", Switch, NO_EFFECT),
    harmless("UseCMSInitiatingOccupancyOnly", Switch, CMS_DETAIL).until(11),
    harmless("CMSParallelRemarkEnabled", Switch, CMS_DETAIL).until(11),
    harmless("UseGCLogFileRotation", Switch, NO_ROTATION).until(8),
    harmless("NumberOfGCLogFiles", Number, NO_ROTATION).until(8),
    harmless("GCLogFileSize", Size, NO_ROTATION).until(8),

    // Refused; so is every other flag of HotSpot's that isn't in this table
    refused("-Xcomp", Bare, INTERPRETED),
    refused("-Xshare:on", Bare, "Only the release's default archive is modelled"),
    refused("-Xincgc", Bare, OTHER_COLLECTOR).until(8),
    refused("-Xlog", Bare, "Only the gc and class tags are logged, as by -Xlog:gc*").from(11),
    refused("-verbose", Text, "Only -verbose:gc and -verbose:class are logged"),
    refused("-ea:", Text, "Assertions are on or off for the whole program, by -ea or -da"),
    refused("-da:", Text, "Assertions are on or off for the whole program, by -ea or -da"),
    refused("-Xbootclasspath", Text, NO_HOST),
    refused("-javaagent:", Text, NO_HOST),
    refused("-agentlib:", Text, NO_HOST),
    refused("-agentpath:", Text, NO_HOST),
    refused("-Xdebug", Bare, NO_HOST),
    refused("-jar", Bare, "jmem runs source files"),
    refused("-cp", Bare, "jmem runs source files, and finds the others beside the first"),
    refused("-classpath", Bare, "jmem runs source files, and finds the others beside the first"),
    refused("--add-", Text, "jmem has no modules").from(11),
];
