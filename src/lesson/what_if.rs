//! Simulated runs that differ from the spec's in one thing that a real run is free to differ in.
//!
//! A result that is the same in all of them doesn't depend on any of those things, so none is an
//! excuse for it in `verify`, and it is fair as the key of an exercise.

use crate::machine::Variation;
use crate::program::Uses;
use crate::report::Shortage;
use crate::settings::{Collector, Flags, Settings, Startup};

pub const OWN_OBJECTS: &str =
    "it depends on the JVM's own objects, whose size varies with its build";
pub const THREADS: &str = "real threads interleave in their own way";
pub const STACK: &str = "the depth of a stack overflow varies by a few frames";
pub const CLOCK: &str = "it depends on the clock";
pub const RANDOM: &str = "it depends on random numbers";
pub const HASHES: &str = "identity hashes vary";
pub const PROCESSORS: &str = "it depends on the number of processors";
pub const ADDRESSES: &str = "addresses vary";
pub const SET_ORDER: &str = "the order of a `Set.of` or `Map.of` varies";
pub const FILLED_EDEN: &str =
    "a real JVM has to fill Eden for `gc minor`, and a full Eden changes what it then decides";
pub const CMS: &str = "jmem's CMS is a model";

/// How many tries a thing that is left to chance gets.
const TRIES: u64 = 8;
/// A few frames of any method.
const STACK_MARGIN: u64 = 16 << 10;
const USUAL_STACK: u64 = 1 << 20;

pub struct WhatIf {
    /// The excuse for whatever comes out differently.
    pub why: &'static str,
    pub settings: Settings,
    pub variation: Option<Variation>,
    /// Whether it is so coarse that it speaks only for the numbers of collections.
    pub only_pauses: bool,
}

/// Those that the program may feel. `shortages` are what its usual run ran out of.
pub fn all(settings: &Settings, uses: &Uses, shortages: &[Shortage]) -> Vec<WhatIf> {
    let with = |why, settings| WhatIf { why, settings, variation: None, only_pauses: false };
    let varied = |why, it| WhatIf { variation: Some(it), ..with(why, settings.clone()) };
    let flagged = |why, flags| with(why, Settings { flags, ..settings.clone() });
    let starting = |why, startup| with(why, Settings { startup, ..settings.clone() });
    let mut all = Vec::new();
    if settings.flags.disable_explicit_gc == Some(true) && uses.any("jmem/Directives", &["fullGc"])
    {
        let why = "`gc full` can't be forced under -XX:+DisableExplicitGC";
        all.push(varied(why, Variation::NoForcedCollection));
    }
    if shortages.contains(&Shortage::Stack) {
        let size = settings.flags.stack_size.unwrap_or(USUAL_STACK);
        let sized =
            |size| flagged(STACK, Flags { stack_size: Some(size), ..settings.flags.clone() });
        all.extend([size - STACK_MARGIN, size + STACK_MARGIN].map(sized));
    }
    if reads_clock(uses) {
        let clocks = (0..TRIES).map(Variation::JumpyClock).chain([Variation::SlowClock]);
        all.extend(clocks.map(|it| varied(CLOCK, it)));
    }
    let (draws, mut random) = (draws_random_numbers(uses), fastrand::Rng::with_seed(0));
    // Other luck would also change the numbers of a seeded generator, which are exact.
    let (why, mask) = match draws {
        true => (RANDOM, u64::MAX),
        false => (HASHES, 0xffff),
    };
    all.extend((0..TRIES).map(|_| varied(why, Variation::OtherLuck(random.u64(..) & mask))));
    let extremes = [0, 0xffff << 32].into_iter().filter(|_| draws);
    all.extend(extremes.map(|bits| varied(why, Variation::FixedLuck(bits))));
    all.extend([1, 64].map(|count| varied(PROCESSORS, Variation::Processors(count))));
    let has_addresses = uses.any("sun/", &["allocateMemory", "address", "get"])
        || uses.any("java/lang/foreign/", &["allocate"]);
    all.extend(has_addresses.then(|| varied(ADDRESSES, Variation::OtherAddresses)));
    let has_sets =
        ["java/util/Set", "java/util/Map"].iter().any(|it| uses.any(it, &["of", "copyOf"]))
            || uses.any("java/util/stream/Collectors", &["toUnmodifiable"]);
    all.extend(has_sets.then(|| varied(SET_ORDER, Variation::ReversedSets)));
    let seeds = (1..=TRIES).map(|it| settings.seed.wrapping_add(it)).filter(|_| has_threads(uses));
    all.extend(seeds.map(|seed| with(THREADS, Settings { seed, ..settings.clone() })));
    // These also move the clock and the threads' turns, so they come after those closer causes.
    if settings.startup == Startup::None {
        all.push(starting("`startup: none` leaves out the JVM's own objects", Startup::Real));
    } else {
        let counts_bytes = shortages.contains(&Shortage::Heap) || reads_figures(uses);
        all.push(varied(OWN_OBJECTS, Variation::Ballast));
        all.push(WhatIf { only_pauses: !counts_bytes, ..starting(OWN_OBJECTS, Startup::None) });
    }
    // G1's young pause doesn't ask beforehand whether all of Eden could be promoted.
    if uses.any("jmem/Directives", &["minorGc"]) && settings.flags.collector() != Collector::G1 {
        all.push(varied(FILLED_EDEN, Variation::FilledEden));
    }
    if settings.flags.sweeps() {
        let collector = Some(Collector::Serial);
        all.push(flagged(CMS, Flags { collector, ..settings.flags.clone() }));
    }
    all
}

fn reads_figures(uses: &Uses) -> bool {
    uses.any("java/lang/Runtime", &["free"]) || uses.any("java/lang/management/", &["get"])
}

fn reads_clock(uses: &Uses) -> bool {
    uses.any("java/lang/System", &["nanoTime", "currentTimeMillis"])
        || uses.any("java/time/", &["now"])
        || uses.any("java/util/Calendar", &["getInstance"])
        || uses.any("java/util/Date", &["<init>"])
        || uses.any("java/util/GregorianCalendar", &["<init>"])
        || uses.any("java/lang/management/", &["getUptime", "getStartTime", "getCollectionTime"])
}

fn draws_random_numbers(uses: &Uses) -> bool {
    uses.any("java/lang/Math", &["random"])
        || uses.any("java/util/UUID", &["random"])
        || uses.any("java/util/Collections", &["shuffle"])
        || uses.any("java/util/concurrent/ThreadLocalRandom", &["current"])
        || uses.has_unseeded_random()
}

pub fn has_threads(uses: &Uses) -> bool {
    // `start` may be called on a subclass, and a match's `start` on a class that is none.
    (uses.any("", &["start"]) && uses.any("java/lang/Thread", &["<init>"]))
        || uses.any("java/util/concurrent/", &["execute", "submit", "invoke", "schedule", "fork"])
        || uses.any("java/util/concurrent/CompletableFuture", &["runAsync", "supplyAsync"])
        || uses.any("java/util/Timer", &["schedule"])
}
