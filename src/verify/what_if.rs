//! Simulated runs that differ from the spec's in one thing that a real run is free to differ in.
//!
//! A result that is the same in all of them doesn't depend on any of those things, so none is an
//! excuse for it.

use super::simulation::Simulated;
use super::uses::Uses;
use crate::machine::Variation;
use crate::report::Shortage;
use crate::settings::{Collector, Flags, Settings, Startup};

pub const OWN_OBJECTS: &str =
    "it depends on the JVM's own objects, whose size varies with its build";
pub const THREADS: &str = "real threads interleave in their own way";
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

/// Those that the program may feel.
pub fn all(settings: &Settings, uses: &Uses, usual: &Simulated) -> Vec<WhatIf> {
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
    if usual.ran_out(&[Shortage::Stack]) {
        let (size, why) = (
            settings.flags.stack_size.unwrap_or(USUAL_STACK),
            "the depth of a stack overflow varies by a few frames",
        );
        let sized = |size| flagged(why, Flags { stack_size: Some(size), ..settings.flags.clone() });
        all.extend([size - STACK_MARGIN, size + STACK_MARGIN].map(sized));
    }
    if reads_clock(uses) {
        let clocks = (0..TRIES).map(Variation::JumpyClock).chain([Variation::SlowClock]);
        all.extend(clocks.map(|it| varied("it depends on the clock", it)));
    }
    let (draws, mut random) = (draws_random_numbers(uses), fastrand::Rng::with_seed(0));
    // Other luck would also change the numbers of a seeded generator, which are exact.
    let (why, mask) = match draws {
        true => ("it depends on random numbers", u64::MAX),
        false => ("identity hashes vary", 0xffff),
    };
    all.extend((0..TRIES).map(|_| varied(why, Variation::OtherLuck(random.u64(..) & mask))));
    let extremes = [0, 0xffff << 32].into_iter().filter(|_| draws);
    all.extend(extremes.map(|bits| varied(why, Variation::FixedLuck(bits))));
    let why = "it depends on the number of processors";
    all.extend([1, 64].map(|count| varied(why, Variation::Processors(count))));
    let seeds = (1..=TRIES).map(|it| settings.seed.wrapping_add(it)).filter(|_| has_threads(uses));
    all.extend(seeds.map(|seed| with(THREADS, Settings { seed, ..settings.clone() })));
    // These also move the clock and the threads' turns, so they come after those closer causes.
    if settings.startup == Startup::None {
        all.push(starting("`startup: none` leaves out the JVM's own objects", Startup::Real));
    } else {
        let counts_bytes = usual.ran_out(&[Shortage::Heap]) || reads_figures(uses);
        all.push(varied(OWN_OBJECTS, Variation::Ballast));
        all.push(WhatIf { only_pauses: !counts_bytes, ..starting(OWN_OBJECTS, Startup::None) });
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
        || uses.any("java/lang/management/", &["getUptime", "getStartTime"])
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
