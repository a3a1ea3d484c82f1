//! The sizes of the generations, as HotSpot derives them from its flags.

use super::Limits;
use crate::memory::{KIB, MIB, round_down, round_up};
use crate::settings::release::memory::{GeometryRules, OversizedNewSize};
use crate::settings::{Collector, Flags, LaunchWarning, Release, Settings, ToyHeap};

/// Under Serial, generations and survivor spaces are multiples of this.
pub const GRANULE: u64 = 64 * KIB;
const HEAP_UNIT: u64 = 2 * MIB;
const DEFAULT_RAM: u64 = 1024 * MIB;
const DEFAULT_NEW_SIZE: u64 = 1_363_144;
const DEFAULT_OLD_SIZE: u64 = 5_452_592;
/// No process on x86-64 has more address space.
const ADDRESS_SPACE: u64 = 1 << 46;

/// The JVM did not start. It prints the warnings, then `Error occurred during initialization of
/// VM` and the message on standard output, and exits with status 1.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StartFailure {
    pub warnings: Vec<LaunchWarning>,
    pub message: String,
}

impl StartFailure {
    /// The JVM's own start-up doesn't fit in a young generation of this size.
    pub(in crate::memory) fn too_early_collection(
        warnings: Vec<LaunchWarning>,
        young: u64,
    ) -> Self {
        let message = format!(
            "GC triggered before VM initialization completed. Try increasing NewSize, \
             current value {}K.",
            young / KIB
        );
        StartFailure { warnings, message }
    }

    /// What follows the warnings on standard output.
    pub fn text(&self) -> String {
        format!("Error occurred during initialization of VM\n{}\n", self.message)
    }
}

/// The initial and largest size of each generation, in bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Geometry {
    pub young: u64,
    pub young_max: u64,
    pub old: u64,
    pub old_max: u64,
    /// `-Xms`, and the size that the whole heap may shrink to.
    pub initial: u64,
    pub least: u64,
    /// `NewSize` as far as it fits, unless the young generation may never shrink.
    new_size: Option<u64>,
    pub new_ratio: u64,
    /// The size of a survivor space, in a toy heap.
    pub toy_survivor: Option<u64>,
}

impl Geometry {
    /// The geometry, with what the JVM says about sizes that it had to adjust.
    pub fn of(settings: &Settings) -> Result<(Geometry, Vec<LaunchWarning>), StartFailure> {
        Geometry::in_units_of(GRANULE, settings)
    }

    pub fn in_units_of(
        granule: u64,
        settings: &Settings,
    ) -> Result<(Geometry, Vec<LaunchWarning>), StartFailure> {
        let Settings { release, flags, .. } = settings;
        let rules = release.geometry_rules();
        let mut sizer = Sizer { release: *release, rules, granule, flags, warnings: Vec::new() };
        let sized = match settings.heap {
            Some(ToyHeap::Spaces { eden, survivor, old }) => Ok(sizer.toy(eden, survivor, old)),
            _ => sizer.generations(),
        };
        match sized {
            Ok(geometry) => Ok((geometry, sizer.warnings)),
            Err(message) => Err(StartFailure { warnings: sizer.warnings, message }),
        }
    }

    pub fn limits(&self, max_memory: u64) -> Limits {
        let (initial, max) = (self.initial, self.young_max + self.old_max);
        Limits { initial, max, old_max: self.old_max, max_memory }
    }

    /// The size that the young generation may shrink to, for a collector that lets it.
    pub fn least_young(&self, ignores_ratio: bool, granule: u64) -> u64 {
        let by_ratio = if ignores_ratio {
            0
        } else {
            share(self.least, self.new_ratio.saturating_add(1), granule)
        };
        self.new_size.map_or(self.young, |size| size.max(by_ratio).min(self.young))
    }
}

/// One of `parts` parts of `size`, in whole granules.
pub fn share(size: u64, parts: u64, granule: u64) -> u64 {
    round_down(size / parts, granule).max(granule)
}

/// The size of the whole heap.
pub struct Bounds {
    pub max: u64,
    pub initial: u64,
    pub least: u64,
}

impl Bounds {
    pub fn of(Settings { release, flags, .. }: &Settings) -> Result<Bounds, String> {
        let rules = release.geometry_rules();
        Sizer { release: *release, rules, flags, granule: GRANULE, warnings: Vec::new() }.bounds()
    }
}

/// The young generation's flags, made to fit the heap.
struct YoungFlags {
    size: u64,
    max: Option<u64>,
    given: bool,
}

struct Sizer<'a> {
    release: Release,
    rules: GeometryRules,
    granule: u64,
    flags: &'a Flags,
    warnings: Vec<LaunchWarning>,
}

impl Sizer<'_> {
    fn geometry(&self, young: u64, young_max: u64, old: u64, old_max: u64) -> Geometry {
        let (initial, new_ratio) = (young + old, self.new_ratio());
        Geometry {
            young,
            young_max,
            old,
            old_max,
            initial,
            least: initial,
            new_size: None,
            new_ratio,
            toy_survivor: None,
        }
    }

    fn new_ratio(&self) -> u64 {
        self.flags.new_ratio.unwrap_or(2)
    }

    fn toy(&self, eden: u64, survivor: u64, old: u64) -> Geometry {
        let young = eden + 2 * survivor;
        Geometry { toy_survivor: Some(survivor), ..self.geometry(young, young, old, old) }
    }

    fn generations(&mut self) -> Result<Geometry, String> {
        let heap = self.bounds()?;
        let new = self.young_flags(&heap)?;
        let (mut young, young_max) = self.young_sizes(&heap, &new);
        let old_max = heap.max.saturating_sub(young_max).max(self.granule);
        let old = heap.initial.saturating_sub(young).clamp(self.granule, old_max);
        if self.rules.young_is_remainder {
            young = heap.initial - old;
        }
        if young < 3 * self.granule {
            return Err("Too small new size specified".into());
        }
        let new_size = (heap.least < heap.max && !new.given).then_some(new.size);
        let geometry = self.geometry(young, young_max.max(young), old, old_max);
        Ok(Geometry { least: heap.least, new_size, ..geometry })
    }

    fn bounds(&self) -> Result<Bounds, String> {
        let flags = self.flags;
        let given = flags.initial_heap.filter(|&size| size > 0);
        let ram = flags.max_ram.unwrap_or(DEFAULT_RAM);
        let max = flags.max_heap.unwrap_or((ram / 4).max(given.unwrap_or(0)));
        let floor =
            DEFAULT_OLD_SIZE.saturating_add(flags.new_size.unwrap_or(DEFAULT_NEW_SIZE)).min(max);
        let initial = given.unwrap_or((ram / 64).max(floor).min(max));
        if initial > max {
            return Err(self.release.initial_above_maximum_text().into());
        }
        if max > ADDRESS_SPACE {
            return Err("Could not reserve enough space for object heap".into());
        }
        if max < HEAP_UNIT && self.rules.refuses_tiny_maximum {
            return Err("Too small maximum heap".into());
        }
        if initial < MIB {
            return Err("Too small initial heap".into());
        }
        let unit = if self.rules.initial_heap_rounds_coarsely { HEAP_UNIT } else { self.granule };
        let least = if flags.collector() == Collector::G1 { flags.least_heap } else { given };
        Ok(Bounds {
            max: round_up(max, HEAP_UNIT),
            initial: round_up(initial, unit),
            least: round_up(least.unwrap_or(floor.min(initial)), unit),
        })
    }

    fn young_flags(&mut self, heap: &Bounds) -> Result<YoungFlags, String> {
        let asked = self.flags.new_size;
        let mut size = asked.unwrap_or(DEFAULT_NEW_SIZE);
        if asked.is_some() && size >= heap.initial {
            size = self.cut_to_initial_heap(size, heap.initial);
        }
        size = round_down(size, self.granule).max(3 * self.granule);
        let mut new = YoungFlags { size, max: None, given: asked.is_some() };
        if let Some(max) = self.flags.max_new_size {
            self.fit_max_new_size(&mut new, max, heap.max);
        }
        let both = new
            .size
            .saturating_add(round_down(self.rules.least_old_size, self.granule).max(self.granule));
        if both > heap.max {
            let scaled = new.size as f64 * (heap.max as f64 / both as f64);
            new.size = round_down(scaled as u64, self.granule);
            new.size =
                new.size.max(if self.rules.new_size_is_clamped { 3 * self.granule } else { 0 });
            new.given &= !self.rules.cut_new_size_is_forgotten;
        }
        let refuses = self.release.oversized_new_size() == OversizedNewSize::Refuses;
        if refuses && new.given && new.size >= heap.initial {
            return Err("Too small initial heap for new size specified".into());
        }
        if refuses
            && self
                .flags
                .max_new_size
                .is_some_and(|max| max.max(asked.unwrap_or(0)) < 3 * self.granule)
        {
            return Err("Too small new size specified".into());
        }
        Ok(new)
    }

    fn cut_to_initial_heap(&mut self, size: u64, initial: u64) -> u64 {
        let cut = initial - self.granule;
        match self.release.oversized_new_size() {
            OversizedNewSize::Refuses | OversizedNewSize::Silent => return size,
            OversizedNewSize::WarnsBriefly => self.warn(
                "NewSize was set larger than initial heap size, will use initial heap size.".into(),
            ),
            OversizedNewSize::WarnsWithSizes => self.warn(format!(
                "NewSize ({}k) is equal to or greater than initial heap size ({}k).  A new NewSize \
                 of {}k will be used to accomodate an old generation.",
                size / KIB,
                initial / KIB,
                cut / KIB
            )),
        }
        cut
    }

    fn fit_max_new_size(&mut self, new: &mut YoungFlags, mut max: u64, heap_max: u64) {
        let clamped = self.rules.new_size_is_clamped;
        if !clamped {
            max = round_down(max.max(self.flags.new_size.unwrap_or(0)), self.granule);
        }
        if max >= heap_max {
            let cut = heap_max - self.granule;
            self.warn(format!(
                "MaxNewSize ({}k) is equal to or greater than the entire heap ({}k).  A new {} of \
                 {}k will be used.",
                max / KIB,
                heap_max / KIB,
                self.release.max_new_size_noun(),
                cut / KIB
            ));
            max = cut;
            if clamped && new.size > max {
                new.size = max;
                new.given &= !self.rules.cut_new_size_is_forgotten;
            }
        }
        max = round_down(max, self.granule);
        if clamped && new.size > max {
            // The JVM warns only about a value that is still exactly the one given.
            if self.rules.warns_of_new_size_above_max && self.flags.max_new_size == Some(max) {
                let (size, max) = (new.size / KIB, max / KIB);
                self.warn(format!(
                    "NewSize ({size}k) is greater than the MaxNewSize ({max}k). A new max \
                     generation size of {size}k will be used."
                ));
            }
            max = new.size;
        }
        new.max = Some(max);
    }

    /// The initial and the largest size of the young generation.
    fn young_sizes(&self, heap: &Bounds, new: &YoungFlags) -> (u64, u64) {
        let by_ratio =
            |size| share(size, self.new_ratio().saturating_add(1), self.granule).max(new.size);
        let max = new.max.unwrap_or(by_ratio(heap.max));
        let wanted = if new.given { new.size } else { by_ratio(heap.initial) };
        let within_initial = wanted.min(heap.initial - self.granule);
        match self.rules.young_is_remainder {
            true if heap.initial == heap.max && new.given => (new.size, new.size),
            true if heap.initial == heap.max => (max, max),
            true => (within_initial.min(max), max),
            false if heap.least == heap.max => (max, max),
            false => {
                let max = max.min(heap.max - self.granule);
                (within_initial.min(max), max)
            }
        }
    }

    fn warn(&mut self, text: String) {
        let (prefix, on_stderr) = self.release.sizing_warning_style();
        self.warnings.push(LaunchWarning { text: format!("{prefix}{text}"), on_stderr });
    }
}
