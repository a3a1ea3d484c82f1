//! Which collector the flags choose, and what can't be combined with it.

use super::Collector;
use super::launch::{Blame, Launch, not_modelled};
use crate::settings::Jvm;

const CHOOSERS: &[&str] =
    &["UseSerialGC", "UseConcMarkSweepGC", "UseParallelGC", "UseParallelOldGC", "UseG1GC"];

/// The last position of each `Use...GC` switch.
#[derive(Default)]
pub(super) struct Switches {
    pub serial: bool,
    pub mark_sweep: bool,
    pub par_new: bool,
    pub parallel: Option<bool>,
    pub parallel_old: Option<bool>,
    pub g1: Option<bool>,
}

impl Launch {
    pub(super) fn choose_collector(&mut self) -> Result<(), Blame> {
        let switches = &self.collectors;
        let all = [
            (Collector::Serial, switches.serial),
            (Collector::ConcurrentMarkSweep, switches.mark_sweep),
            (Collector::Parallel, [switches.parallel, switches.parallel_old].contains(&Some(true))),
            (Collector::G1, switches.g1 == Some(true)),
        ];
        let mut chosen = all.into_iter().filter_map(|(collector, on)| on.then_some(collector));
        self.flags.collector = chosen.next();
        if chosen.next().is_some() {
            return Err((CHOOSERS, self.release.conflicting_collectors().hinting("keep one")));
        }
        if self.jvm == Jvm::Stock {
            self.flags.use_tlab.get_or_insert(true);
            self.flags.collector = Some(self.flags.collector.map_or_else(|| self.stock(), Ok)?);
        }
        let collector = self.flags.collector();
        if self.flags.parallel_gc_threads == Some(0)
            && let Some(failure) = self.release.refusal_of_no_gc_threads(collector)
        {
            return Err((&["ParallelGCThreads"], failure.hinting("give it at least one thread")));
        }
        if let (Collector::Parallel, Some(first)) =
            (collector, self.flags.initial_tenuring_threshold)
        {
            let max = self.flags.max_tenuring_threshold.unwrap_or(15);
            self.release.check_first_threshold(first, max).map_err(|failure| {
                (&["InitialTenuringThreshold", "MaxTenuringThreshold"][..], failure.into())
            })?;
        }
        self.refuse_gaps()
    }

    /// The collector that `java` picks when no flag asks for one.
    fn stock(&self) -> Result<Collector, Blame> {
        let Launch { release, collectors, .. } = self;
        match (release.default_collector(), collectors.parallel, collectors.g1) {
            (Collector::Parallel, Some(false), _) | (Collector::G1, _, Some(false)) => {
                let hint = "name the collector that you want, such as `-XX:+UseSerialGC`";
                release.collector_without_default().map_err(|it| (CHOOSERS, it.hinting(hint)))
            }
            (usual, ..) => Ok(usual),
        }
    }

    /// Refuses what a real JVM would obey with this collector, and jmem's wouldn't.
    fn refuse_gaps(&self) -> Result<(), Blame> {
        let Launch { flags, collectors, release, .. } = self;
        let parallel = flags.collector() == Collector::Parallel;
        let gaps: [(bool, &'static [&'static str], &str, &str); _] = [
            (
                collectors.par_new && !flags.sweeps(),
                &["UseParNewGC"],
                "-XX:+UseParNewGC",
                "ParNew is modelled only as a part of -XX:+UseConcMarkSweepGC",
            ),
            (
                parallel && collectors.parallel_old == Some(false),
                &["UseParallelOldGC"],
                "-XX:-UseParallelOldGC",
                "Parallel is modelled only with its own compacting old generation",
            ),
            (
                flags.sweeps() && flags.explicit_gc_invokes_concurrent == Some(true),
                &["ExplicitGCInvokesConcurrent"],
                "-XX:+ExplicitGCInvokesConcurrent",
                "It is modelled for G1, and not for CMS",
            ),
            (
                flags.collector() == Collector::G1 && !release.has_modelled_g1(),
                &["UseG1GC"],
                "-XX:+UseG1GC",
                "G1 is modelled from JDK 8 on",
            ),
        ];
        match gaps.into_iter().find(|&(applies, ..)| applies) {
            Some((_, culprits, word, why)) => Err((culprits, not_modelled(word, why))),
            None => Ok(()),
        }
    }
}
