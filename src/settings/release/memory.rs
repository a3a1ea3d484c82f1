//! How the heap, the method area and their logs differ between releases.
//!
//! JDK 6 could not be measured: its column repeats JDK 7's, except where documents say otherwise.

use super::Release;
use super::flags::VM_WARNING;
use crate::settings::Collector;

const K: u64 = 1024;

/// How the sizes of the generations are derived from the flags.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct GeometryRules {
    /// Whether `-Xms` is rounded to 2 MiB, as `-Xmx` is, rather than to 64 KiB.
    pub initial_heap_rounds_coarsely: bool,
    /// Whether a maximum below 2 MiB is refused rather than rounded up.
    pub refuses_tiny_maximum: bool,
    /// Whether `NewSize` is kept within `MaxNewSize` and above three granules at every step.
    pub new_size_is_clamped: bool,
    /// Whether a `NewSize` that had to be cut no longer counts as given.
    pub cut_new_size_is_forgotten: bool,
    /// Whether the initial young size is what the initial old size leaves of `-Xms`.
    pub young_is_remainder: bool,
    /// The room that `NewSize` must leave for the old generation.
    pub least_old_size: u64,
    /// If Eden is held to its size in the largest young generation, the unit of the correction.
    pub eden_cap_unit: Option<u64>,
    /// The least Eden in which the JVM gets far enough to be able to collect.
    pub least_eden: u64,
    pub warns_of_new_size_above_max: bool,
}

/// What a release says when `NewSize` leaves no room in the initial heap.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OversizedNewSize {
    Refuses,
    Silent,
    WarnsBriefly,
    WarnsWithSizes,
}

/// When the Serial collector runs, and what it counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct CollectorRules {
    /// Whether the old generation decides after each minor collection if it wants a full one.
    /// Otherwise the kind is chosen beforehand, and only a failure adds a full collection.
    pub old_asks_after_minor: bool,
    /// Whether objects are put in the occupied survivor space once the heap is tight.
    pub allocates_in_survivor: bool,
    /// Whether `PretenureSizeThreshold` applies to plain objects as well as arrays.
    pub pretenures_instances: bool,
    /// Whether the last resort may also expand the old generation.
    pub last_resort_expands: bool,
    /// Whether runs of dirty cards are scanned from high addresses to low.
    pub cards_descend: bool,
    /// Whether the statics of young classes are scanned before the children of stack roots.
    pub statics_first: bool,
    pub swaps_survivors_on_failure: bool,
    pub minor_frees_interned_strings: bool,
    pub phantom_keeps_referent: bool,
    /// The default `MaxTenuringThreshold` of the mark-sweep collector.
    pub mark_sweep_tenuring_threshold: u64,
}

/// How fields are ordered within an object.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FieldOrder {
    /// Class by class, never using a superclass's holes.
    ByClass,
    /// Each field in the smallest hole that takes it.
    FillHoles,
    /// The same, keeping references next to a superclass's last reference.
    FillHolesJoiningReferences,
}

/// Bytes that the JVM allocates for itself on some occasion, and how many of them stay alive.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Lump {
    pub allocated: u64,
    pub live: u64,
}

/// An occasion on which the JVM allocates for itself. Each counts once in a run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FirstUse {
    Println,
    Concatenation,
    Lambda,
    Format,
}

/// A linear fit of the metadata that a class takes, in tenths of a byte.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct MetadataFit {
    pub class: u64,
    pub method: u64,
    pub field: u64,
    pub pool_entry: u64,
    pub method_reference: u64,
}

/// How the JVM words its logs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LogStyle {
    pub dialect: LogDialect,
    /// Whether the table at exit says `DefNew` rather than `def new generation`.
    pub terse_table: bool,
    pub metaspace_has_capacity: bool,
    /// Where a class of the library is said to come from.
    pub library_source: &'static str,
    /// The cause of the last collection before Metaspace runs out.
    pub last_metadata_cause: &'static str,
}

/// The format of the collector's log.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LogDialect {
    /// `[GC [DefNew: ...`
    Spaced,
    /// `[GC[DefNew: ...`
    Unspaced,
    /// `[GC (Allocation Failure) [DefNew: ...`
    WithCauses,
    /// `-Xlog`, where a full collection nests inside the minor one before it.
    Nested,
    /// `-Xlog`, where the two follow each other and share one set of sizes.
    Sequential,
    /// `-Xlog`, where each collection stands alone.
    Separate,
}

impl Release {
    pub fn geometry_rules(self) -> GeometryRules {
        GeometryRules {
            initial_heap_rounds_coarsely: self.since(8),
            refuses_tiny_maximum: self.since(11),
            new_size_is_clamped: self.since(8),
            cut_new_size_is_forgotten: self == Release::Jdk8,
            young_is_remainder: self.since(11),
            least_old_size: if self.since(25) { 64 * K } else { 5_439_488 },
            eden_cap_unit: self.pick([
                None,
                None,
                None,
                None,
                Some(1),
                Some(128 * K),
                Some(128 * K),
            ]),
            least_eden: self.pick([0, 0, 192 * K, 192 * K, 192 * K, 0, 0]),
            warns_of_new_size_above_max: self == Release::Jdk8,
        }
    }

    pub fn oversized_new_size(self) -> OversizedNewSize {
        use OversizedNewSize::*;
        self.pick([
            Refuses,
            Refuses,
            Silent,
            WarnsBriefly,
            WarnsBriefly,
            WarnsBriefly,
            WarnsWithSizes,
        ])
    }

    pub fn initial_above_maximum_text(self) -> &'static str {
        if self.since(8) {
            "Initial heap size set to a larger value than the maximum heap size"
        } else {
            "Incompatible initial and maximum heap sizes specified"
        }
    }

    /// What the warning about too large a `MaxNewSize` calls the size that it will use instead.
    pub fn max_new_size_noun(self) -> &'static str {
        if self.since(8) { "max generation size" } else { "generation size" }
    }

    /// The prefix of a warning about the heap's sizes, and whether it goes to standard error.
    pub fn sizing_warning_style(self) -> (&'static str, bool) {
        if self.since(11) {
            ("[0.001s][warning][gc,ergo] ", false)
        } else {
            (VM_WARNING, self.since(8))
        }
    }

    pub fn collector_rules(self) -> CollectorRules {
        CollectorRules {
            old_asks_after_minor: !self.since(25),
            allocates_in_survivor: !self.since(25),
            pretenures_instances: self.since(21),
            last_resort_expands: self.since(25),
            cards_descend: !self.since(25),
            statics_first: self.since(8),
            swaps_survivors_on_failure: !self.since(25),
            minor_frees_interned_strings: self.since(17),
            phantom_keeps_referent: !self.since(8),
            mark_sweep_tenuring_threshold: if self.since(7) { 6 } else { 4 },
        }
    }

    /// The collector that the release picks by itself on a server-class machine.
    pub fn default_collector(self) -> Collector {
        if self.since(11) { Collector::G1 } else { Collector::Parallel }
    }

    pub fn field_order(self) -> FieldOrder {
        use FieldOrder::*;
        self.pick([
            ByClass,
            ByClass,
            ByClass,
            ByClass,
            FillHoles,
            FillHoles,
            FillHolesJoiningReferences,
        ])
    }

    pub fn class_pointers_follow_references(self) -> bool {
        !self.since(17)
    }

    /// Whether the elements of an array start at a multiple of 8 whatever their size.
    pub fn aligns_array_elements(self) -> bool {
        !self.since(25)
    }

    /// The size of a `Class` object without statics, for a header and a reference of these sizes.
    pub fn mirror_base(self, header: u32, reference: u32) -> u32 {
        self.pick(match (header, reference) {
            (8, 4) => [112; 7],
            (8, _) => [184; 7],
            (12, 4) => [88, 88, 104, 112, 112, 112, 120],
            (12, _) => [152, 152, 160, 184, 176, 184, 192],
            (_, 4) => [88, 88, 104, 120, 112, 120, 120],
            _ => [152, 152, 160, 184, 184, 192, 192],
        })
    }

    /// What lies in Eden when `main` starts.
    pub fn startup_lump(self, sharing: bool) -> Lump {
        let shared = [(99_120, 89_184), (76_352, 66_616), (89_552, 79_968)];
        let unshared = [(542_296, 457_352), (545 * K, 455 * K), (559 * K, 466 * K)];
        let [jdk17, jdk21, jdk25] = if sharing { shared } else { unshared };
        let (allocated, live) = self.pick([
            (210_000, 150 * K),
            (297_000, 217_064),
            (362_704, 259_992),
            (607_992, 498_992),
            jdk17,
            jdk21,
            jdk25,
        ]);
        Lump { allocated, live }
    }

    /// The part of those live bytes that only soft references hold.
    pub fn softly_held_at_startup(self) -> u64 {
        self.pick([11_200, 11_200, 12_400, 1_632, 1_432, 0, 0])
    }

    /// What the class-data archive puts in the old generation of a heap of at most `max_heap`.
    pub fn archived_lump(self, max_heap: u64) -> Option<Lump> {
        let allocated = self.pick([0, 0, 0, 0, 0, 1_099_512, 1_183_856]);
        let dropped = self.since(25) && max_heap <= 2 * K * K;
        (allocated > 0 && !dropped).then(|| Lump { allocated, live: allocated - 7 * K })
    }

    pub fn first_use_lump(self, occasion: FirstUse) -> Lump {
        let (allocated, live) = match occasion {
            FirstUse::Println => {
                ([1368, 1368, 952, 2088, 1920, 824, 960], [744, 744, 464, 1656, 1648, 672, 792])
            }
            FirstUse::Concatenation => (
                [680, 680, 616, 367_304, 220_192, 177_632, 109_280],
                [360, 360, 344, 144_384, 111_560, 69_048, 57_920],
            ),
            FirstUse::Lambda => (
                [0, 0, 1_397_224, 101_304, 107_336, 71_328, 90_432],
                [0, 0, 209_272, 72_128, 76_632, 39_544, 49_344],
            ),
            FirstUse::Format => (
                [132_640, 132_640, 181_168, 424_144, 532_112, 416_824, 498_968],
                [62_704, 62_704, 101_752, 275_640, 410_048, 262_144, 265_240],
            ),
        };
        Lump { allocated: self.pick(allocated), live: self.pick(live) }
    }

    /// What the application's loader allocates to find and read a small class.
    pub fn class_loading_lump(self) -> Lump {
        Lump {
            allocated: self.pick([3128, 3128, 2896, 1760, 1696, 1376, 1384]),
            live: self.pick([320, 320, 144, 192, 192, 200, 200]),
        }
    }

    /// What the string pool already holds when `main` starts.
    pub fn pooled_at_startup(self, has_archive: bool) -> impl Iterator<Item = &'static str> {
        const ALWAYS: &str = ". / main system true null void int char float double boolean value \
            name ja file en US jar UTF-8 Finalizer openjdk";
        const ARCHIVED: &str = "java sun class Object string size length baz start end get set \
            user Error no all new in out base text time date NaN Infinity 1.0 static final public \
            private this super close lock a c d h j m p r s t y C E F H L M N P R S T V 2 3 4 5 7 \
            8 9 10 11 12 32 64";
        const JDK7: &str = "long short count I Z - : byte id default -1 key thread next read utf8 \
            amd64 D J";
        let own = self.pick([
            JDK7,
            JDK7,
            "false path long short count I Z - : byte id default -1 type read utf8 amd64 Linux U",
            "false path id default -1 app 0 30 , x",
            "false path byte app 0 30 , 1 6 17",
            "false path long short count I Z - : byte id default -1 app 0 30 , x 1 6 21 stack yes \
             next read write utf8",
            "false path long short count I Z - : byte id default -1 app 0 30 , x 1 6 25 test code \
             put next array B D J",
        ]);
        let archived = has_archive.then(|| ARCHIVED.split(' ').chain([" "]));
        ALWAYS.split(' ').chain(own.split(' ')).chain([""]).chain(archived.into_iter().flatten())
    }

    /// Whether the pool starts with the strings of the JDK's class data archive.
    pub fn loads_archived_strings(self, collector: Collector) -> bool {
        self.since(21) || self.since(17) && collector == Collector::G1
    }

    /// Whether class metadata lives in PermGen rather than Metaspace.
    pub fn has_permgen(self) -> bool {
        !self.since(8)
    }

    /// Whether `Class` objects, statics and pooled strings live in PermGen rather than the heap.
    pub fn permgen_holds_objects(self) -> bool {
        !self.since(7)
    }

    /// The metadata that is used and committed when `main` starts.
    pub fn startup_metadata(self, sharing: bool) -> (u64, u64) {
        let (used, committed) = if sharing {
            ([2484, 2484, 2683, 3336, 15, 17, 10], [2484, 2484, 4864, 4864, 256, 256, 256])
        } else {
            ([2484, 2484, 2683, 3336, 3579, 4157, 3913], [2484, 2484, 4864, 4864, 3712, 4288, 4032])
        };
        (self.pick(used) * K, self.pick(committed) * K)
    }

    pub fn metadata_fit(self) -> MetadataFit {
        MetadataFit {
            class: self.pick([7170, 7170, 6530, 6860, 6110, 6170, 7360]),
            method: self.pick([2170, 2170, 1650, 1650, 1570, 1660, 1650]),
            field: self.pick([125, 125, 127, 123, 133, 68, 67]),
            pool_entry: self.pick([87, 87, 88, 90, 96, 98, 90]),
            method_reference: self.pick([320, 320, 330, 320, 330, 330, 240]),
        }
    }

    /// The default `PermSize` or `MetaspaceSize`.
    pub fn metadata_threshold(self) -> u64 {
        let (permgen, early, late) = (21_757_952, 21_807_104, 22_020_096);
        self.pick([permgen, permgen, early, early, late, late, late])
    }

    /// Whether the class space gets only what the boot loader's share leaves of `MaxMetaspaceSize`.
    pub fn metaspace_limit_shrinks_class_space(self) -> bool {
        !self.since(17)
    }

    pub fn code_cache_size(self) -> u64 {
        (if self.since(8) { 240 } else { 48 }) * K * K
    }

    /// Whether a channel's temporary buffer counts against `MaxDirectMemorySize`.
    pub fn counts_temporary_buffers(self) -> bool {
        !self.since(25)
    }

    /// How long `allocateDirect` waits, in all, before it gives up.
    pub fn direct_retry_millis(self) -> u64 {
        if self.since(8) { 511 } else { 100 }
    }

    pub fn log_style(self) -> LogStyle {
        use LogDialect::*;
        let (jar, image, archive) = ("rt.jar", "jrt:/java.base", "shared objects file");
        LogStyle {
            dialect: self
                .pick([Spaced, Unspaced, WithCauses, Nested, Sequential, Sequential, Separate]),
            terse_table: self.since(25),
            metaspace_has_capacity: !self.since(17),
            library_source: self.pick([jar, jar, jar, image, archive, archive, archive]),
            last_metadata_cause: if self.since(11) {
                "Metadata GC Clear Soft References"
            } else {
                "Last ditch collection"
            },
        }
    }

    /// What Metaspace reserves at a time outside the class space.
    pub fn metaspace_reserve_unit(self) -> u64 {
        (if self.since(17) { 64 } else { 8 }) * K * K
    }
}
