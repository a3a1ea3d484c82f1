//! The method area: class metadata in PermGen or Metaspace.
//!
//! Every size here is an estimate, fitted to measurements.

use rustc_hash::FxHashMap;

use super::object::Home;
use super::{AllocError, KIB, Layout, MIB, Memory, Ref, Roots, round_up};
use crate::report::Shortage;
use crate::report::collection::{Cause, MetadataSummary};
use crate::settings::release::memory::{Lump, MetadataFit};
use crate::settings::{Settings, Startup};

const DEFAULT_MAX_PERM_SIZE: u64 = 85_983_232;
const DEFAULT_CLASS_SPACE: u64 = 1024 * MIB;
/// The part of `MaxMetaspaceSize` that some releases set aside for the JVM's own loader.
const BOOT_RESERVE: u64 = 8 * MIB;
/// A class's part in the class space.
const CLASS_RECORD: u64 = 520;
/// Metaspace gives each loader chunks of its own, however little it defines.
const LOADER_CHUNKS: Usage = Usage { total: 6 * KIB, class_space: 2 * KIB };

/// A class loader that the memory knows. Numbers are never used again.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Default)]
pub struct LoaderId(pub u32);

impl LoaderId {
    /// The boot, platform and application loaders, whose classes are never unloaded.
    pub const BUILT_IN: LoaderId = LoaderId(0);
}

/// The counts that decide how much metadata a class takes.
#[derive(Debug, Clone, Copy, Default)]
pub struct ClassSize {
    pub methods: u64,
    pub bytecode_bytes: u64,
    pub fields: u64,
    pub pool_entries: u64,
    pub method_references: u64,
}

#[derive(Debug, Clone, Copy, Default)]
struct Usage {
    total: u64,
    class_space: u64,
}

impl Usage {
    fn zip(self, other: Usage, combine: fn(u64, u64) -> u64) -> Usage {
        Usage {
            total: combine(self.total, other.total),
            class_space: combine(self.class_space, other.class_space),
        }
    }

    fn plus(self, other: Usage) -> Usage {
        self.zip(other, u64::saturating_add)
    }

    fn minus(self, other: Usage) -> Usage {
        self.zip(other, u64::saturating_sub)
    }
}

#[derive(Default)]
struct Loader {
    /// Null for the built-in loaders, and once it has been unloaded.
    object: Ref,
    classes: u32,
    used: Usage,
    committed: Usage,
}

pub struct MethodArea {
    in_permgen: bool,
    pub unloads_classes: bool,
    fit: MetadataFit,
    limit: Option<u64>,
    /// Whether the boot loader's share leaves nothing of the limit for a class space.
    lacks_class_space: bool,
    class_space_limit: Option<u64>,
    /// Passing this mark causes a full collection.
    threshold: u64,
    least_threshold: u64,
    used: Usage,
    committed: Usage,
    committed_at_startup: u64,
    reserve_unit: u64,
    loaders: Vec<Loader>,
    living_loaders: FxHashMap<Ref, LoaderId>,
    unloaded: Vec<LoaderId>,
}

impl MethodArea {
    pub fn new(settings: &Settings, sharing: bool, layout: &Layout) -> MethodArea {
        let Settings { release, flags, .. } = settings;
        let in_permgen = release.has_permgen();
        let (threshold, limit) = if in_permgen {
            let default_max = DEFAULT_MAX_PERM_SIZE.max(flags.perm_size.unwrap_or(0));
            (flags.perm_size, Some(flags.max_perm_size.unwrap_or(default_max)))
        } else {
            (flags.metaspace_size, flags.max_metaspace_size)
        };
        let threshold =
            threshold.unwrap_or(release.metadata_threshold()).min(limit.unwrap_or(u64::MAX));
        let mut class_space = flags.compressed_class_space_size.unwrap_or(DEFAULT_CLASS_SPACE);
        if let Some(limit) = limit.filter(|&limit| limit > BOOT_RESERVE)
            && release.metaspace_limit_shrinks_class_space()
        {
            class_space = class_space.min(limit - BOOT_RESERVE);
        }
        let lacks_class_space = limit.is_some_and(|limit| limit <= BOOT_RESERVE)
            && release.metaspace_limit_shrinks_class_space()
            && settings.startup == Startup::Real;
        let (used, committed) = match settings.startup {
            Startup::Real => release.startup_metadata(sharing),
            Startup::None => (0, 0),
        };
        let class_committed = if committed > 256 * KIB { 512 * KIB } else { committed / 2 };
        let used = Usage { total: used, class_space: used * 2 / 19 };
        let committed = Usage { total: committed, class_space: class_committed };
        MethodArea {
            in_permgen,
            unloads_classes: flags.class_unloading != Some(false),
            fit: release.metadata_fit(),
            limit,
            lacks_class_space,
            class_space_limit: (!in_permgen && layout.header < 16).then_some(class_space),
            threshold: threshold.max(committed.total),
            least_threshold: threshold,
            used,
            committed,
            committed_at_startup: committed.total,
            reserve_unit: release.metaspace_reserve_unit(),
            loaders: vec![Loader { used, committed, ..Loader::default() }],
            living_loaders: FxHashMap::default(),
            unloaded: Vec::new(),
        }
    }

    /// The addresses that PermGen takes after the old generation.
    pub fn permgen_reserve(&self) -> u64 {
        self.limit
            .filter(|_| self.in_permgen)
            .map_or(0, |limit| round_up(limit.min(1 << 46), 2 * MIB))
    }

    /// What the JVM says if its own classes don't fit.
    pub fn too_small(&self) -> Option<&'static str> {
        if self.lacks_class_space && self.class_space_limit.is_some() {
            return Some("MaxMetaspaceSize is too small.");
        }
        let message = if self.in_permgen {
            "java.lang.OutOfMemoryError: PermGen space"
        } else {
            "OutOfMemoryError: Metaspace"
        };
        self.limit.is_some_and(|limit| self.committed.total > limit).then_some(message)
    }

    /// The native memory that the program's classes take.
    pub fn native_bytes(&self) -> u64 {
        if self.in_permgen { 0 } else { self.committed.total - self.committed_at_startup }
    }

    /// Unloads the classes of each dead loader, and says how many there were.
    pub fn unload(&mut self, is_live: impl Fn(Ref) -> bool) -> u32 {
        let first = self.unloaded.len();
        let dead = self.living_loaders.extract_if(|&object, _| !is_live(object));
        self.unloaded.extend(dead.map(|(_, id)| id));
        self.unloaded[first..].sort();
        let mut classes = 0;
        for id in &self.unloaded[first..] {
            let loader = std::mem::take(&mut self.loaders[id.0 as usize]);
            self.used = self.used.minus(loader.used);
            self.committed = self.committed.minus(loader.committed);
            classes += loader.classes;
        }
        classes
    }

    /// Whether any loader of the program's has classes.
    pub fn has_loaders(&self) -> bool {
        !self.living_loaders.is_empty()
    }

    pub fn is_loaded(&self, loader: LoaderId) -> bool {
        loader == LoaderId::BUILT_IN || !self.loaders[loader.0 as usize].object.is_null()
    }

    /// After a full collection, keeps between 40% and 70% of the room below the mark free.
    pub fn move_threshold(&mut self, objects: u64) {
        let taken = self.committed.total + objects;
        let balanced = self.threshold.clamp(taken * 100 / 60, taken * 100 / 30);
        self.threshold = balanced.max(self.least_threshold).min(self.limit.unwrap_or(u64::MAX));
    }

    /// `objects` is the size of the objects in PermGen.
    pub fn summary(&self, objects: u64) -> MetadataSummary {
        let used = self.used.total + objects;
        if self.in_permgen {
            let reserved = self.limit.unwrap_or(0);
            return MetadataSummary {
                used,
                committed: self.threshold,
                is_permgen: true,
                reserved,
                ..Default::default()
            };
        }
        let class_reserved = self.class_space_limit.unwrap_or(0);
        let with_class_space = |bytes: u64| bytes.min(class_reserved);
        MetadataSummary {
            used,
            committed: self.committed.total,
            reserved: class_reserved
                .saturating_add(round_up(self.committed.total.max(1), self.reserve_unit)),
            class_used: with_class_space(self.used.class_space),
            class_committed: with_class_space(self.committed.class_space),
            class_reserved,
            is_permgen: false,
        }
    }

    fn estimate(&self, size: ClassSize) -> Usage {
        let fit = self.fit;
        let tenths = fit.class
            + fit.method * size.methods
            + fit.field * size.fields
            + fit.pool_entry * size.pool_entries
            + fit.method_reference * size.method_references;
        Usage { total: round_up(tenths / 10 + size.bytecode_bytes, 8), class_space: CLASS_RECORD }
    }

    /// What has to be committed for a loader to take `more`.
    fn growth(&self, id: LoaderId, more: Usage) -> Usage {
        let loader = &self.loaders[id.0 as usize];
        let least = if self.in_permgen || id == LoaderId::BUILT_IN {
            Usage::default()
        } else {
            LOADER_CHUNKS
        };
        loader.used.plus(more).zip(least, u64::max).minus(loader.committed)
    }
}

impl Memory {
    /// Makes a `ClassLoader` object known. Its classes are unloaded when it is unreachable.
    pub fn register_loader(&mut self, object: Ref) -> LoaderId {
        let area = &mut self.method_area;
        *area.living_loaders.entry(object).or_insert_with(|| {
            area.loaders.push(Loader { object, ..Loader::default() });
            LoaderId(area.loaders.len() as u32 - 1)
        })
    }

    #[inline]
    pub fn loader_id(&self, object: Ref) -> Option<LoaderId> {
        self.method_area.living_loaders.get(&object).copied()
    }

    /// Null for the built-in loaders, and for one that has been unloaded.
    pub fn loader_object(&self, loader: LoaderId) -> Ref {
        self.method_area.loaders[loader.0 as usize].object
    }

    /// What the method area has committed for a loader, and how much of that is in the class space.
    pub fn metadata_of(&self, loader: LoaderId) -> (u64, u64) {
        let Usage { total, class_space } = self.method_area.loaders[loader.0 as usize].committed;
        (total, class_space)
    }

    /// The loaders whose classes were unloaded since the last call. What they held is gone.
    pub fn take_unloaded(&mut self) -> Vec<LoaderId> {
        std::mem::take(&mut self.method_area.unloaded)
    }

    /// Takes room for the metadata of one of the program's classes, and gives its size. This may
    /// collect, so the loader's object must be a root.
    pub fn define_class(
        &mut self,
        loader: LoaderId,
        size: ClassSize,
        roots: &dyn Roots,
    ) -> Result<u64, AllocError> {
        let more = self.method_area.estimate(size);
        if self.is_looking() {
            return Ok(more.total);
        }
        // The start-up lump already covers the reading of the first class, the one with `main`.
        if loader == LoaderId::BUILT_IN && self.method_area.loaders[0].classes > 0 {
            let Lump { allocated, live } = self.release.class_loading_lump();
            self.jvm_allocates(allocated, live, roots)?;
        }
        let growth = self.method_area.growth(loader, more);
        self.make_metadata_room(growth, roots)?;
        let area = &mut self.method_area;
        area.used = area.used.plus(more);
        area.committed = area.committed.plus(growth);
        let loader = &mut area.loaders[loader.0 as usize];
        loader.used = loader.used.plus(more);
        loader.committed = loader.committed.plus(growth);
        loader.classes += 1;
        Ok(more.total)
    }

    /// Takes room for an object in PermGen, and gives its offset.
    pub(super) fn claim_permgen(
        &mut self,
        size: u64,
        roots: &dyn Roots,
    ) -> Result<u64, AllocError> {
        self.make_metadata_room(Usage { total: size, class_space: 0 }, roots)?;
        let permgen = &mut self.heap[Home::Permgen];
        permgen.room.top += size;
        Ok(permgen.top() - size)
    }

    fn metadata_taken(&self) -> u64 {
        self.method_area.committed.total + self.heap[Home::Permgen].used()
    }

    fn make_metadata_room(&mut self, growth: Usage, roots: &dyn Roots) -> Result<(), AllocError> {
        let threshold = self.method_area.threshold;
        let cause = Cause::Metadata { requested: growth.total, threshold };
        if self.metadata_taken() + growth.total > threshold
            || self.check_metadata_limits(growth).is_err()
        {
            self.collect_full(cause, roots);
        }
        if self.check_metadata_limits(growth).is_err() {
            self.collect_as_last_resort(cause, roots);
        }
        self.check_metadata_limits(growth)?;
        self.method_area.threshold =
            self.method_area.threshold.max(self.metadata_taken() + growth.total);
        Ok(())
    }

    fn check_metadata_limits(&self, growth: Usage) -> Result<(), AllocError> {
        let area = &self.method_area;
        let check = |shortage, requested, used: u64, limit: Option<u64>| match limit {
            Some(limit) if used + requested > limit => {
                Err(AllocError::short_of(shortage, requested, used, limit))
            }
            _ => Ok(()),
        };
        if area.in_permgen {
            return check(Shortage::Permgen, growth.total, self.metadata_taken(), area.limit);
        }
        check(
            Shortage::ClassSpace,
            growth.class_space,
            area.committed.class_space,
            area.class_space_limit,
        )?;
        check(Shortage::Metaspace, growth.total, area.committed.total, area.limit)?;
        check(Shortage::Metaspace, growth.total, self.native_used(), self.native.process_limit)
    }

    /// Visits what the classes that are still loaded hold, with the loader that it depends on.
    pub(super) fn each_class_root(&self, roots: &dyn Roots, mut visit: impl FnMut(LoaderId, Ref)) {
        roots.classes(&mut |loader, root| {
            if self.method_area.is_loaded(loader) {
                visit(loader, root);
            }
        });
        let mut living: Vec<_> =
            self.method_area.living_loaders.iter().map(|(&object, &id)| (id, object)).collect();
        living.sort_unstable();
        living.into_iter().for_each(|(id, object)| visit(id, object));
    }

    /// `MaxPermSize` or `MaxMetaspaceSize`, if there is such a limit.
    pub fn metadata_limit(&self) -> Option<u64> {
        self.method_area.limit
    }
}
