//! What the JVM allocates for itself: at start-up, and at the first use of some features.
//!
//! Those thousands of small objects are modelled by their measured total. The live part is cut
//! into grains, so that it can age, overflow a survivor space and be promoted bit by bit.

use super::object::shape::Kind;
use super::object::{Birth, Home, LUMP_FIELDS, LUMP_NEXT, Store};
use super::{AllocError, FirstUse, KIB, Memory, NoRoots, Placement, Ref, Roots, ShapeId, Site};
use crate::report::map::SpaceName;
use crate::settings::release::memory::Lump;

pub const GRAIN: u64 = KIB;
/// Grains are chained, since a breadth-first copy reaches most of the JVM's objects only after
/// the program's nearest ones.
pub const CHAIN: u64 = 6 * GRAIN;
/// The size of one of the small objects that a lump stands for.
pub const SMALL_OBJECT: u64 = 48;

pub struct Lumps {
    pub live_shape: ShapeId,
    garbage_shape: ShapeId,
    pub dead_wood_shape: ShapeId,
    /// The head of each chain.
    roots: Vec<Ref>,
    /// How many of those are the class-data archive's, and how many were there before `main`.
    archived: usize,
    at_launch: usize,
    /// The number of the last start-up object that was made before the first collection.
    pub last_uncollected: Option<u32>,
    /// What the JVM holds only softly, until memory is about to run out.
    pub cache: Ref,
    /// A bit for each [`FirstUse`] that is past.
    used: u8,
}

impl Lumps {
    pub fn new(store: &mut Store) -> Lumps {
        let mut shape = || store.internal_shape(Kind::Lump, LUMP_FIELDS, None);
        Lumps {
            live_shape: shape(),
            garbage_shape: shape(),
            dead_wood_shape: shape(),
            roots: Vec::new(),
            archived: 0,
            at_launch: 0,
            last_uncollected: None,
            cache: Ref::NULL,
            used: 0,
        }
    }

    /// A grain that is as old as the JVM.
    pub fn first(&self) -> Option<Ref> {
        self.roots.first().copied()
    }
}

impl Memory {
    /// Allocates what the JVM does the first time that a program uses a feature. This may collect.
    #[inline]
    pub fn first_use(&mut self, occasion: FirstUse, roots: &dyn Roots) -> Result<(), AllocError> {
        let bit = 1 << occasion as u8;
        if self.lumps.used & bit != 0 || self.placement() != Placement::Heap {
            return Ok(());
        }
        self.lumps.used |= bit;
        let Lump { allocated, live } = self.release.first_use_lump(occasion);
        self.jvm_allocates(allocated, live, roots)
    }

    /// Stands for small objects that the JVM or its library makes unseen: `allocated` bytes, of
    /// which `live` stay for good. This may collect. It does nothing under `startup: none`.
    pub fn jvm_allocates(
        &mut self,
        allocated: u64,
        live: u64,
        roots: &dyn Roots,
    ) -> Result<(), AllocError> {
        if !self.real_startup || self.placement() != Placement::Heap {
            return Ok(());
        }
        let (mut live, mut garbage) = (live & !7, allocated.saturating_sub(live) & !7);
        while live + garbage > 0 {
            let chain = live.min(CHAIN);
            let litter = (garbage / live.div_ceil(CHAIN).max(1)).min(8 * CHAIN) & !7;
            self.add_chain(chain, roots)?;
            if litter > 0 {
                self.allocate(self.lumps.garbage_shape, litter, Site::UNKNOWN, roots)?;
            }
            (live, garbage) = (live - chain, garbage - litter);
        }
        Ok(())
    }

    /// A minor collection that finds Eden full of garbage.
    pub fn collect_filled_eden(&mut self, roots: &dyn Roots) {
        const PIECE: u64 = 256;
        let eden = self.summary().space(SpaceName::Eden);
        for _ in 1..(eden.capacity - eden.used) / PIECE {
            if self.jvm_allocates(PIECE, 0, roots).is_err() || self.has_collected() {
                return;
            }
        }
        self.collect_minor(roots);
    }

    fn add_chain(&mut self, size: u64, roots: &dyn Roots) -> Result<(), AllocError> {
        for start in (0..size).step_by(GRAIN as usize) {
            let grain = self.allocate(
                self.lumps.live_shape,
                GRAIN.min(size - start),
                Site::UNKNOWN,
                roots,
            )?;
            if let Some(next) = self.lumps.roots.pop_if(|_| start > 0) {
                self.put_ref(grain, LUMP_NEXT, next);
            }
            self.lumps.roots.push(grain);
        }
        Ok(())
    }

    /// Fills the heap as the JVM does before `main`, or says why it can't start.
    pub(super) fn start_up(&mut self) -> Result<(), String> {
        if let Some(message) = self.method_area.too_small() {
            return Err(message.into());
        }
        if !self.real_startup {
            return Ok(());
        }
        let mapped = self.sharing && self.with_plan(|plan, memory| plan.map_archive(memory));
        self.lumps.archived = self.lumps.roots.len();
        let filled = self.fill_eden(self.release.startup_lump(mapped));
        self.lumps.at_launch = self.lumps.roots.len();
        filled.map_err(|_| "java.lang.OutOfMemoryError: Java heap space".into())
    }

    fn fill_eden(&mut self, Lump { allocated, live }: Lump) -> Result<(), AllocError> {
        let cache = self.release.softly_held_at_startup();
        if cache > 0 {
            self.lumps.cache =
                self.allocate(self.lumps.live_shape, cache, Site::UNKNOWN, &NoRoots)?;
        }
        self.jvm_allocates(allocated - cache, live - cache, &NoRoots)?;
        self.finish_start_up_buffers(&NoRoots);
        self.allocator.allocated = 0;
        Ok(())
    }

    /// Puts the class-data archive's objects in the old generation, if they fit.
    pub(super) fn map_archive_into_old(&mut self) -> Option<Ref> {
        let archive = self.release.archived_lump(self.heap.limits.max)?;
        if archive.allocated > self.heap[Home::Old].free() {
            return None;
        }
        let live = self.put_in_old(self.lumps.live_shape, archive.live)?;
        self.lumps.roots.push(live);
        self.put_in_old(self.lumps.garbage_shape, archive.allocated - archive.live)?;
        Some(live)
    }

    /// Puts a piece of the archive in room that has been taken for it among the old objects.
    pub(super) fn put_archived(&mut self, offset: u64, size: u64, is_live: bool) {
        let shape = if is_live { self.lumps.live_shape } else { self.lumps.garbage_shape };
        let lump = self.create_in_old(shape, offset, size);
        self.lumps.roots.extend(is_live.then_some(lump));
    }

    /// Whether it is an object of the program's, or dead wood that some of them became.
    #[inline]
    pub(super) fn is_programs(&self, object: Ref) -> bool {
        !self.is_jvms(object) || self.shape_of(object) == self.lumps.dead_wood_shape
    }

    /// What only the JVM left behind still shows as the JVM's.
    pub(super) fn leave_dead_wood(&mut self, size: u64, is_programs: bool) {
        let shape = if is_programs { self.lumps.dead_wood_shape } else { self.lumps.garbage_shape };
        self.put_in_old(shape, size);
    }

    fn put_in_old(&mut self, shape: ShapeId, size: u64) -> Option<Ref> {
        let offset = self.heap[Home::Old].claim(size)?;
        Some(self.create_in_old(shape, offset, size))
    }

    fn create_in_old(&mut self, shape: ShapeId, offset: u64, size: u64) -> Ref {
        let birth = Birth { home: Home::Old, offset, serial: 0, site: Site::UNKNOWN };
        let lump = self.store.create(shape, size, birth);
        self.heap.admit(lump, size, (Home::Old, offset));
        lump
    }

    /// The live pieces of the class-data archive, if it is mapped.
    pub fn archive_grains(&self) -> impl Iterator<Item = Ref> {
        self.grains(&self.lumps.roots[..self.lumps.archived])
    }

    /// The live pieces of what else the JVM allocated before `main`.
    pub fn launch_grains(&self) -> impl Iterator<Item = Ref> {
        self.grains(&self.lumps.roots[self.lumps.archived..self.lumps.at_launch])
    }

    /// Those, and the live pieces of all that it has allocated since.
    pub fn all_grains(&self) -> impl Iterator<Item = Ref> {
        self.grains(&self.lumps.roots)
    }

    fn grains(&self, heads: &[Ref]) -> impl Iterator<Item = Ref> {
        let next = |&grain: &Ref| Some(self.get_ref(grain, LUMP_NEXT)).filter(|it| !it.is_null());
        heads.iter().flat_map(move |&head| std::iter::successors(Some(head), next))
    }

    /// Whether a start-up object has been through every collection so far.
    pub fn predates_collections(&self, object: Ref) -> bool {
        let last = self.lumps.last_uncollected;
        last.is_none_or(|last| !self.is_scratch(object) && self.serial(object) <= last)
    }

    /// Visits what the JVM itself keeps alive. With `young_only`, it may skip old objects.
    pub(super) fn each_jvm_root(&self, young_only: bool, mut visit: impl FnMut(Ref)) {
        self.lumps.roots.iter().copied().chain([self.lumps.cache]).for_each(&mut visit);
        self.collector.references.each_root(young_only, visit);
    }
}
