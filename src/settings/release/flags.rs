//! Which flags each release accepts, and how it words a refusal.

use std::fmt;
use std::ops::RangeInclusive;

use super::Release;
use crate::settings::flags::LaunchFailure;
use crate::settings::{Collector, LaunchWarning};

/// The releases that know a flag.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Life {
    first: u32,
    last: u32,
}

impl Life {
    pub const ALWAYS: Life = Life { first: 0, last: u32::MAX };

    pub const fn starting(self, first: u32) -> Life {
        Life { first, ..self }
    }

    pub const fn ending(self, last: u32) -> Life {
        Life { last, ..self }
    }

    pub fn includes(self, release: Release) -> bool {
        (self.first..=self.last).contains(&release.number())
    }

    /// The life of any `-XX` flag of HotSpot's, whether or not jmem knows what it does.
    pub fn of_hotspot_flag(name: &str) -> Option<Life> {
        include_str!("hotspot-flags.txt").lines().find_map(|line| {
            let mut words = line.split(' ');
            let (first, last) = words.next()?.split_once('-')?;
            let life = Life { first: first.parse().ok()?, last: last.parse().ok()? };
            words.any(|word| word == name).then_some(life)
        })
    }
}

impl fmt::Display for Life {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut releases = Release::ALL.into_iter().filter(|release| self.includes(*release));
        match (releases.next(), releases.next_back()) {
            (Some(first), Some(last)) => write!(f, "{first} to {}", last.number()),
            (Some(only), None) => write!(f, "{only}"),
            (None, _) => write!(f, "no release"),
        }
    }
}

pub(super) const VM_WARNING: &str = "OpenJDK 64-Bit Server VM warning: ";

impl Release {
    /// Whether logging is `-Xlog`, to which the old flags that survive are mapped.
    pub fn maps_log_flags_to_xlog(self) -> bool {
        self.since(11)
    }

    /// Whether `%p` in `HeapDumpPath` stands for the number of the process.
    pub fn expands_dump_path(self) -> bool {
        self.since(25)
    }

    /// The update of JDK 6 to 8 that a log's first line names: the JVM's version, and the JRE's.
    pub fn legacy_versions(self) -> (&'static str, &'static str) {
        match self {
            Release::Jdk6 => ("20.45-b01", "1.6.0_45-b06"),
            Release::Jdk7 => ("24.161-b14", "1.7.0_161-b14"),
            _ => ("25.472-b08", "1.8.0_472-b08"),
        }
    }

    /// Whether the launcher warns of this `-XX` flag and then does as if it weren't given.
    pub fn ignores_flag(self, name: &str) -> bool {
        match name {
            "PermSize" | "MaxPermSize" => self.since(8),
            "HandlePromotionFailure" => self.since(7),
            _ => false,
        }
    }

    /// What the launcher says about a flag that it accepts. `option` is what follows `-XX:`.
    pub fn flag_warning(self, name: &str, option: &str) -> Option<LaunchWarning> {
        const DOOMED: &str = "will likely be removed in a future release.";
        let deprecated = |at| format!("Option {name} was deprecated in version {at} and {DOOMED}");
        let text = match (name, self.number()) {
            ("PermSize" | "MaxPermSize", 8) => {
                format!("ignoring option {option}; support was removed in 8.0")
            }
            ("PermSize" | "MaxPermSize", 11) => {
                format!("Ignoring option {name}; support was removed in 8.0")
            }
            ("HandlePromotionFailure", 7) => {
                format!("ignoring option {name}; support was removed in 6.0_24")
            }
            ("UseCMSCompactAtFullCollection" | "CMSFullGCsBeforeCompaction", 8) => {
                format!("{name} is deprecated and {DOOMED}")
            }
            ("UseConcMarkSweepGC", 11) => deprecated("9.0"),
            ("UseBiasedLocking" | "BiasedLockingStartupDelay", 17) => deprecated("15.0"),
            ("UseCompressedClassPointers", 25) => deprecated("25.0"),
            ("-Xverify:none" | "-noverify", 17..) => {
                format!(
                    "Options -Xverify:none and -noverify were deprecated in JDK 13 and {DOOMED}"
                )
            }
            _ => return None,
        };
        Some(LaunchWarning { text: format!("{VM_WARNING}{text}"), on_stderr: self.since(8) })
    }

    /// How the launcher names a size flag whose value it can't read, where it has words for it.
    pub fn size_flag_subject(self, name: &str) -> Option<&'static str> {
        Some(match name {
            "-Xmx" | "MaxHeapSize" => "maximum heap size",
            "-Xms" => "initial heap size",
            "-Xmn" if self.since(8) => "initial young generation size",
            "-Xmn" => "initial eden size",
            "-Xss" => "thread stack size",
            "MaxDirectMemorySize" if !self.since(11) => "maximum direct memory size",
            _ => return None,
        })
    }

    /// The launcher's answer to a number outside what it allows for this `-XX` flag.
    pub fn check_flag_range(
        self,
        name: &str,
        value: u64,
        spelled: &str,
    ) -> Result<(), LaunchFailure> {
        let allowed = match name {
            "NewRatio" => 1..=u64::MAX,
            "SurvivorRatio" => 1..=u64::MAX - 2,
            "MaxTenuringThreshold" => 0..=self.pick([u64::MAX, u64::MAX, 15, 16, 16, 16, 16]),
            "MarkSweepAlwaysCompactCount" => 1..=u32::MAX.into(),
            "TargetSurvivorRatio" | "MarkSweepDeadRatio" => 0..=100,
            "MinHeapFreeRatio" | "MaxHeapFreeRatio" => 0..=100,
            "GCTimeLimit" | "GCHeapFreeLimit" => 0..=100,
            "TLABWasteTargetPercent" => 1..=100,
            "TLABRefillWasteFraction" => {
                1..=if self.since(11) { u32::MAX.into() } else { u64::MAX }
            }
            _ if !self.since(11) => return Ok(()),
            "MaxGCPauseMillis" => 1..=u64::MAX - 1,
            "G1HeapRegionSize" => 0..=self.largest_g1_region(),
            "InitiatingHeapOccupancyPercent" => 0..=100,
            "G1ReservePercent" => 0..=50,
            "G1NewSizePercent" | "G1MaxNewSizePercent" => 0..=100,
            "G1HeapWastePercent" | "G1MixedGCLiveThresholdPercent" => 0..=100,
            "InitialSurvivorRatio" | "MinSurvivorRatio" if self.since(25) => 3..=u64::MAX,
            "TLABSize" if (1..2048).contains(&value) => {
                return Err(LaunchFailure::at_launch(format!(
                    "TLABSize ({value}) must be greater than or equal to MinTLABSize (2048)"
                )));
            }
            _ => return Ok(()),
        };
        if allowed.contains(&value) {
            Ok(())
        } else {
            Err(self.out_of_range(name, value, spelled, allowed))
        }
    }

    fn out_of_range(
        self,
        name: &str,
        value: u64,
        spelled: &str,
        allowed: RangeInclusive<u64>,
    ) -> LaunchFailure {
        let (low, high) = allowed.into_inner();
        let narrowed = matches!(name, "MaxTenuringThreshold" | "TargetSurvivorRatio")
            || name == "MarkSweepDeadRatio"
            || matches!(name, "GCTimeLimit" | "GCHeapFreeLimit")
            || name.ends_with("Percent") && !name.starts_with("TLAB");
        let narrow = name == "MarkSweepAlwaysCompactCount" || narrowed && self.since(25);
        let kind = match name {
            "G1HeapRegionSize" => "size_t",
            _ if narrow => "uint",
            _ => "uintx",
        };
        let outside =
            format!("{kind} {name}={value} is outside the allowed range [ {low} ... {high} ]");
        match (name, self.since(11)) {
            ("NewRatio", _) | ("SurvivorRatio", false) => {
                let what = if self.since(8) { "young gen" } else { "heap" };
                LaunchFailure::during_initialization(format!("Invalid {what} ratio specified"))
            }
            ("MaxTenuringThreshold", true) => LaunchFailure::at_launch(outside),
            (_, true) => LaunchFailure::at_launch(format!(
                "{outside}\nImproperly specified VM option '{name}={spelled}'"
            )),
            ("MinHeapFreeRatio" | "MaxHeapFreeRatio", false) => {
                LaunchFailure::at_launch(format!("{name} must have a value between 0 and 100"))
            }
            ("TLABRefillWasteFraction", false) => {
                LaunchFailure::at_launch(format!("{name} should be a denominator, not {value}"))
            }
            (_, false) if high > 100 && low > 0 => LaunchFailure::at_launch(format!(
                "{name} of {value} is invalid; must be at least {low}"
            )),
            (_, false) => LaunchFailure::at_launch(format!(
                "{name} of {value} is invalid; must be between {low} and {high}"
            )),
        }
    }

    /// The launcher's answer to a stack size that it doesn't allow.
    pub fn check_stack_size(self, flag: &str, bytes: u64) -> Result<(), LaunchFailure> {
        let least = self.smallest_thread_stack() / 1024;
        if self.since(11) && bytes > 1 << 30 {
            return Err(LaunchFailure::at_launch(format!(
                "Invalid thread stack size: {flag}\n\
                 The specified size exceeds the maximum representable size."
            )));
        }
        if bytes.div_ceil(1024) >= least {
            return Ok(());
        }
        let complaint = if self.since(11) {
            "The Java thread stack size specified is too small."
        } else {
            "The stack size specified is too small,"
        };
        Err(LaunchFailure::announced(format!("{complaint} Specify at least {least}k")))
    }

    /// The `MinHeapFreeRatio` and `MaxHeapFreeRatio` that the launcher holds a given one against.
    /// Parallel's adaptive sizing lifts both, but on older releases only after that check.
    pub fn checked_free_ratios(self, adapts: bool) -> (u64, u64) {
        if adapts && self.since(11) { (0, 100) } else { (40, 70) }
    }

    /// The launcher's answer to an `InitialTenuringThreshold` above the `MaxTenuringThreshold`.
    pub fn check_first_threshold(self, first: u64, max: u64) -> Result<(), LaunchFailure> {
        if first <= max || !self.since(8) {
            return Ok(());
        }
        Err(LaunchFailure::at_launch(if self.since(11) {
            let first = format!("InitialTenuringThreshold ({first})");
            let max = format!("MaxTenuringThreshold ({max})");
            format!(
                "{max} must be greater than or equal to {first}\n{first} must be less than or equal to {max}"
            )
        } else {
            format!("MaxTenuringThreshold of {first} is invalid; must be between 0 and {max}")
        }))
    }

    pub fn crossed_free_ratios(self, min: u64, max: u64) -> LaunchFailure {
        let (min, max) = (format!("MinHeapFreeRatio ({min})"), format!("MaxHeapFreeRatio ({max})"));
        let mut text = format!("{min} must be less than or equal to {max}");
        if self.since(11) {
            text += &format!("\n{max} must be greater than or equal to {min}");
        }
        LaunchFailure::at_launch(text)
    }

    /// The launcher's answer to an experimental flag that wasn't unlocked. `option` has its value.
    pub fn locked_flag(self, name: &str, option: &str) -> LaunchFailure {
        if !self.since(8) {
            return LaunchFailure::at_launch(format!("Improperly specified VM option '{option}'"));
        }
        let mut text = format!(
            "Error: VM option '{name}' is experimental and must be enabled via \
             -XX:+UnlockExperimentalVMOptions."
        );
        if self.since(11) {
            text += &format!("\nError: The unlock option must precede '{name}'.");
        }
        if self.since(25) {
            text += &format!("\nImproperly specified VM option '{option}'");
        }
        LaunchFailure::at_launch(text)
    }

    pub fn refusal_of_no_gc_threads(self, collector: Collector) -> Option<LaunchFailure> {
        let text = |subject| format!("{subject} can not be combined with -XX:ParallelGCThreads=0");
        match collector {
            Collector::Parallel => Some(LaunchFailure::at_launch(text("The Parallel GC"))),
            Collector::G1 => {
                Some(LaunchFailure::during_initialization(text("The flag -XX:+UseG1GC")))
            }
            Collector::Serial | Collector::ConcurrentMarkSweep => None,
        }
    }

    /// The collector when a flag turns the default one off and none is turned on.
    pub fn collector_without_default(self) -> Result<Collector, LaunchFailure> {
        match self {
            Release::Jdk6 | Release::Jdk7 => Ok(Collector::Serial),
            Release::Jdk8 => Ok(Collector::Parallel),
            _ => Err(LaunchFailure::during_initialization(
                "Garbage collector not selected (default collector explicitly disabled)".into(),
            )),
        }
    }

    pub fn conflicting_collectors(self) -> LaunchFailure {
        if self.since(11) {
            return LaunchFailure::during_initialization(
                "Multiple garbage collectors selected".into(),
            );
        }
        LaunchFailure::at_launch(
            "Conflicting collector combinations in option list; \
             please refer to the release notes for the combinations allowed"
                .into(),
        )
    }
}
