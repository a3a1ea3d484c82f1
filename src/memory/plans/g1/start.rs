//! G1's heap as `main` finds it: the size of its regions, and the class-data archive at its top.

use super::candidates::Candidates;
use super::filling::Filling;
use super::heap_size::HeapSize;
use super::occupancy::MarkingThreshold;
use super::young_size::{Bound, Outlook, YoungSize};
use super::{G1, Phase};
use crate::memory::collector::tenuring;
use crate::memory::heap::geometry::Bounds;
use crate::memory::heap::{Heap, Limits, Regions};
use crate::memory::plans::Launch;
use crate::memory::{KIB, MIB, Memory, StartFailure, round_up};
use crate::report::regions::RegionKind;
use crate::settings::release::memory::Lump;
use crate::settings::{Flags, Release, Settings, Startup, ToyHeap, ToyRegions};

/// The region size is chosen to give about so many regions.
const REGIONS: u64 = 2048;
const LARGEST_UNASKED_REGION: u64 = 32 * MIB;
/// The archive's live objects are modelled in pieces of this size.
const ARCHIVE_PIECE: u64 = 16 * KIB;
/// `YoungPLABSize` and `OldPLABSize`
const FIRST_COPY_BUFFERS: [u64; 2] = [32 * KIB, 8 * KIB];
/// The JVM's default `NewSize`, which it names when it can't start.
const DEFAULT_NEW_SIZE: u64 = 1331 * KIB;

pub fn launch(settings: &Settings) -> Result<Launch, StartFailure> {
    let Settings { flags, release, .. } = settings;
    let rules = release.g1_rules();
    let (region_size, Bounds { initial, max, least }, young) = sizes(settings)?;
    let mut heap = Heap::new(Limits { initial, max, old_max: max, max_memory: max });
    heap.regions = Regions::new(region_size, initial, max);
    let has_archive = settings.startup == Startup::Real && flags.class_data_sharing != Some(false);
    if has_archive && archive_regions(*release, region_size) >= heap.regions.len() {
        return Err(StartFailure::too_early_collection(Vec::new(), DEFAULT_NEW_SIZE));
    }

    let planned = heap.regions.committed();
    let mut young_size = YoungSize::new(flags, rules, region_size, young);
    let outlook =
        Outlook { planned, free: planned, survivors: &[], old_bytes: 0, next_is_mixed: false };
    young_size.choose(&mut heap.regions, outlook);
    young_size.first_eden = heap.regions.young_target.min(planned);
    let first_buffers = if settings.heap.is_some() { [0; 2] } else { FIRST_COPY_BUFFERS };
    let plan = G1 {
        release: *release,
        rules,
        phase: Phase::YoungOnly,
        region_size,
        eden: Default::default(),
        survivors: Filling::new(RegionKind::Survivor, rules, first_buffers[0]),
        old: Filling::new(RegionKind::Old, rules, first_buffers[1]),
        open_old_region: None,
        candidates: Candidates::new(flags, rules),
        ages: Default::default(),
        threshold: tenuring::initial(flags, 15),
        survivor_ratio: flags.survivor_ratio.unwrap_or(8),
        young_size,
        heap_size: HeapSize::new(flags, rules, planned, least),
        occupancy: MarkingThreshold::new(flags, rules),
        dead_percent: flags.mark_sweep_dead_ratio.unwrap_or(5),
        marks_at_once: settings.heap.is_some(),
        explicit_gc_marks: flags.explicit_gc_invokes_concurrent == Some(true),
    };
    Ok(Launch { plan: Box::new(plan), heap, warnings: Vec::new() })
}

/// The size of a region, the bounds of the heap and those of the young generation.
fn sizes(settings: &Settings) -> Result<(u64, Bounds, [Bound; 2]), StartFailure> {
    if let Some(ToyRegions { size, count, young }) = settings.heap.map(ToyHeap::regions) {
        let heap = Bounds { initial: count * size, max: count * size, least: count * size };
        return Ok((size, heap, [Bound::Regions(young as usize); 2]));
    }
    let heap =
        Bounds::of(settings).map_err(|message| StartFailure { warnings: Vec::new(), message })?;
    let region = region_size(settings, &heap);
    let [initial, max, least] = [heap.initial, heap.max, heap.least].map(|it| round_up(it, region));
    Ok((region, Bounds { initial, max, least }, young_bounds(&settings.flags, region)))
}

/// A power of two.
fn region_size(Settings { flags, release, .. }: &Settings, heap: &Bounds) -> u64 {
    let follows_max = release.g1_rules().region_follows_max_heap;
    let typical_heap = if follows_max { heap.max } else { (heap.initial + heap.max) / 2 };
    let unasked = (typical_heap / REGIONS).min(LARGEST_UNASKED_REGION);
    let size = flags.g1_heap_region_size.unwrap_or(unasked).clamp(MIB, release.largest_g1_region());
    if follows_max { size.next_power_of_two() } else { 1 << size.ilog2() }
}

fn young_bounds(flags: &Flags, region: u64) -> [Bound; 2] {
    let bound = |bytes: Option<u64>, percent| match bytes {
        Some(bytes) => Bound::Regions((bytes / region).min(u32::MAX.into()) as usize),
        None => Bound::PercentOfHeap(percent),
    };
    match (flags.new_ratio, flags.new_size.or(flags.max_new_size)) {
        (Some(ratio), None) => [Bound::OldToYoung(ratio); 2],
        _ => [
            bound(flags.new_size, flags.g1_new_size_percent.unwrap_or(5)),
            bound(flags.max_new_size, flags.g1_max_new_size_percent.unwrap_or(60)),
        ],
    }
}

fn archive_regions(release: Release, region: u64) -> usize {
    match (release.g1_archive_regions(region), release.archived_lump(u64::MAX)) {
        (Some(regions), _) => regions.len(),
        (None, archive) => archive.map_or(0, |it| it.allocated.div_ceil(region) as usize),
    }
}

/// Fills the highest regions that the heap may ever have, and says whether there is an archive.
pub fn map_archive(memory: &mut Memory) -> bool {
    let regions = &mut memory.heap.regions;
    let (size, end) = (regions.size, regions.len());
    if let Some(used) = memory.release.g1_archive_regions(size) {
        (end - used.len()..)
            .zip(used)
            .for_each(|(it, used)| regions.set(it, RegionKind::Archive, used));
        return true;
    }
    let Some(Lump { allocated, live }) = memory.release.archived_lump(u64::MAX) else {
        return false;
    };
    let first = end - regions.needed_for(allocated);
    (first..end).for_each(|region| regions.set(region, RegionKind::Old, 0));
    // The few dead objects lie in the first region, which is too full ever to be emptied.
    let dead = allocated - live;
    let mut start = 0;
    while start < allocated {
        let (is_live, regions) = (start >= dead, &mut memory.heap.regions);
        let end = if is_live { round_up(start + 1, ARCHIVE_PIECE).min(allocated) } else { dead };
        if let Some(offset) = regions.claim(first + regions.index_of(start), end - start) {
            memory.put_archived(offset, end - start, is_live);
        }
        start = end;
    }
    true
}
