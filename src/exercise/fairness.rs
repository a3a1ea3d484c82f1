//! Refuses a key that nobody could work out, because it isn't the same in every real run.

use super::run::{Key, Run};
use crate::lesson::what_if::{self, WhatIf};
use crate::lesson::{Status, Verdict};
use crate::machine::{self, Variation};
use crate::report::collection::Cause;
use crate::report::regions::RegionCause;
use crate::report::{Answer, Event};
use crate::settings::{Collector, Flags, Logging, Settings};

/// A run that takes longer is repeated only twice for each thing that may differ.
const QUICK_NANOS: u64 = 100_000_000;

pub fn check(run: &Run) -> Result<(), Verdict> {
    let Run { settings, machine, report, uses, .. } = *run;
    let refuse = |key: &Key, what: &str, hint: &str| {
        let subject = if key.asked.is_some() { "this answer" } else { "what the program prints" };
        vec![run.refuse(key, format!("{subject} can't be a key: it {what}")).hint(hint)]
    };
    let unlogged = Settings { log: Logging::default(), ..settings.clone() };
    if let Some(key) = settings.log.is_on().then(|| run.first_changed(&unlogged, machine)).flatten()
    {
        let hint = "ask for one fact of it, as in `ask \"…\" collections(minor);`";
        return Err(Verdict::unusable(refuse(
            &key,
            "is a raw GC log, which differs in every run",
            hint,
        )));
    }

    if let Some((key, what, hint)) = swayed_by_the_computer(run) {
        return Err(Verdict::unusable(refuse(&key, what, hint)));
    }

    let shortages: Vec<_> =
        report.errors().filter_map(|it| Some(it.exhaustion.as_ref()?.shortage)).collect();
    let is_quick = report.at_exit.as_ref().is_none_or(|it| it.at_nanos < QUICK_NANOS);
    let what_ifs = what_if::all(settings, uses, &shortages);
    let of_one_cause = what_ifs.chunk_by(|one, next| one.why == next.why);
    for what_if in
        of_one_cause.flat_map(|all| all.iter().take(if is_quick { all.len() } else { 2 }))
    {
        let Some((what, hint)) = describe(what_if) else { continue };
        let is_ballast = what_if.variation == Some(Variation::Ballast);
        let variation = if is_ballast { Some(Variation::LightBallast) } else { what_if.variation };
        let varied = machine::Options { variation, ..machine.clone() };
        if let Some(key) = run.first_changed(&what_if.settings, &varied) {
            // Other values of the parameters may be further from a threshold, but won't mend a size.
            let is_size = matches!(&key.answer, Answer::Number(digits) if digits.len() > 4);
            let status = if is_ballast && !is_size { Status::Failed } else { Status::Unusable };
            return Err(Verdict {
                status,
                diagnostics: refuse(&key, &format!("depends on {what}"), hint),
            });
        }
    }
    Ok(())
}

/// Parallel and G1 size their spaces by their threads, and by how long their pauses have taken.
fn swayed_by_the_computer(run: &Run) -> Option<(Key, &'static str, &'static str)> {
    let flags = &run.settings.flags;
    let adapts = match flags.collector() {
        Collector::Parallel => flags.use_adaptive_size_policy != Some(false),
        Collector::G1 => flags.new_size.is_none() || flags.new_size != flags.max_new_size,
        _ => return None,
    };
    let under = |flags| Settings { flags, ..run.settings.clone() };
    let parallel_gc_threads = flags.parallel_gc_threads.or(Some(1));
    if let Some(key) =
        run.first_changed(&under(Flags { parallel_gc_threads, ..flags.clone() }), run.machine)
    {
        let hint = "give the flag `-XX:ParallelGCThreads=1`";
        return Some((key, "depends on the number of processors", hint));
    }

    let is_timed = run
        .report
        .events
        .iter()
        .filter_map(|event| match event {
            Event::Collection(it) => Some(it.cause),
            _ => None,
        })
        .skip(1)
        .any(|cause| match cause {
            Cause::AllocationFailure { .. } | Cause::Regions(RegionCause::EdenFull { .. }) => {
                adapts
            }
            cause => cause == Cause::MarkingDone,
        });
    // What Serial answers alike doesn't hang on when collections come. Nor does being humongous.
    let serial = under(Flags { collector: Some(Collector::Serial), ..flags.clone() });
    let others = run
        .answers_under(Some(&serial).filter(|_| is_timed && serial.heap.is_none())?, run.machine)?;
    let (key, _) = run.keys().into_iter().zip(others).find(|(key, other)| {
        Some(&key.answer) != other.as_ref() && key.answer != Answer::Area("humongous".into())
    })?;
    let what = "depends on a modelled time: this collector plans by how long its pauses take";
    Some((key, what, "collect with `gc minor;` and `gc full;`, or use `-XX:+UseSerialGC`"))
}

/// Nothing for what an exercise's setting states.
fn describe(what_if: &WhatIf) -> Option<(&'static str, &'static str)> {
    Some(match what_if.why {
        what_if::HASHES => (
            "an identity hash, which differs from run to run",
            "ask for the object's contents, or give its class a `toString` and a `hashCode`",
        ),
        what_if::ADDRESSES => {
            ("an address, which differs from run to run", "ask for a size or an offset")
        }
        what_if::CLOCK => (
            "a modelled time, which no real run has",
            "ask for a count, such as `collections(full)`",
        ),
        what_if::RANDOM => (
            "a random number or an identity hash",
            "give every generator a seed, as in `new Random(42)`",
        ),
        what_if::SET_ORDER => (
            "the order of a `Set.of` or `Map.of`, which differs from run to run",
            "copy it to a `TreeSet` or a `TreeMap`",
        ),
        what_if::STACK => (
            "the exact depth of a stack overflow",
            "ask which error is thrown, or which of two methods gets deeper",
        ),
        what_if::FILLED_EDEN => (
            "how full Eden is at `gc minor`, and a student's JVM has to fill it to collect",
            "give the old generation more room than Eden has, or use a toy heap",
        ),
        what_if::PROCESSORS => ("the number of processors", "use a fixed number"),
        what_if::THREADS => (
            "how the threads happen to take turns",
            "`join` them and guard what they share, or use `thread` blocks",
        ),
        what_if::OWN_OBJECTS if what_if.variation.is_some() => (
            "the exact size of the JVM's own objects, which varies",
            "leave those out with `startup: none`, or ask for whole MiB",
        ),
        _ => return None,
    })
}
