//! Making objects: a fast path into Eden, and a slow one that may collect.

use std::mem::discriminant;

use super::object::{Birth, Flag, Home};
use super::plans::{Request, Room, Sort};
use super::{Memory, Ref, Roots, ShapeId, Site};
use crate::report::Shortage;
use crate::report::collection::{LifeStep, Placed, PlacementReason};

/// How many objects are told of for each reason for a placement.
const PLACEMENTS_TOLD: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AllocError {
    /// The program gets an `OutOfMemoryError`.
    OutOfMemory(OutOfMemory),
    /// The run has passed this limit on the host's memory, and must be given up.
    HostLimit(u64),
}

/// Which area ran out. The numbers are bytes, or elements for [`Shortage::ArrayLength`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct OutOfMemory {
    pub shortage: Shortage,
    pub requested: u64,
    pub used: u64,
    pub limit: u64,
}

impl AllocError {
    pub(super) fn short_of(
        shortage: Shortage,
        requested: u64,
        used: u64,
        limit: u64,
    ) -> AllocError {
        AllocError::OutOfMemory(OutOfMemory { shortage, requested, used, limit })
    }
}

/// Where new objects go.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Placement {
    Heap,
    /// Where the release keeps pooled strings and `Class` objects: PermGen on JDK 6, else the heap.
    Pooled,
    /// Among the JVM's start-up objects, which already count them: they take no room, use up no
    /// serial number of the program's, and never cause a collection.
    Startup,
    /// Outside every area, until [`Memory::end_looking`].
    Scratch,
}

pub struct Allocator {
    pub placement: Placement,
    /// Objects of this size and above leave the fast path. It is 0 while all of them must.
    fast_below: u64,
    /// The same for the fast path into a buffer. One of the two is always 0.
    buffered_below: u64,
    /// The plan must see each object of this size and above.
    large_from: u64,
    /// All bytes allocated on the heap since `main` began. Zeroing them took time.
    pub allocated: u64,
    /// Numbers the objects that aren't the program's.
    pub startup_serial: u32,
    pub scratch_serial: u32,
    pub copy_buffer: Vec<u8>,
    /// Why the object being made goes where it does, if that is worth telling.
    placement_reason: Option<PlacementReason>,
    /// Such an object that the machine hasn't heard of yet, and the reasons that it has heard.
    placed: Option<Placed>,
    placements_told: Vec<PlacementReason>,
}

impl Allocator {
    pub fn new(large_from: u64) -> Allocator {
        Allocator {
            placement: Placement::Heap,
            fast_below: 0,
            buffered_below: 0,
            placement_reason: None,
            placed: None,
            placements_told: Vec::new(),
            large_from,
            allocated: 0,
            startup_serial: 0,
            scratch_serial: 0,
            copy_buffer: Vec::new(),
        }
    }
}

impl Memory {
    /// A zeroed object, if Eden simply has room. Otherwise call [`new_object`](Self::new_object).
    #[inline(always)]
    pub fn try_new_object(&mut self, shape: ShapeId, site: Site) -> Option<Ref> {
        let birth = self.claim_eden(shape, self.shape(shape).size.into(), Sort::Instance, site)?;
        let object = self.store.create_instance(shape, birth);
        self.heap[Home::Eden].objects.push(object);
        Some(object)
    }

    /// A zeroed array, if Eden simply has room. Otherwise call [`new_array`](Self::new_array).
    #[inline(always)]
    pub fn try_new_array(&mut self, shape: ShapeId, length: u32, site: Site) -> Option<Ref> {
        let size = self.store.size_for(shape, length.into());
        let birth = self.claim_eden(shape, size, Sort::Array, site)?;
        let array = self.store.create(shape, length.into(), birth);
        self.heap[Home::Eden].objects.push(array);
        Some(array)
    }

    /// Bumps the pointer of Eden or of the thread's buffer, unless the object needs the slow path.
    #[inline(always)]
    fn claim_eden(&mut self, shape: ShapeId, size: u64, sort: Sort, site: Site) -> Option<Birth> {
        let eden = &mut self.heap[Home::Eden].room;
        let offset = if size < self.allocator.fast_below {
            eden.claim(size)?
        } else if size < self.allocator.buffered_below {
            match self.tlabs.running.room.claim(size) {
                None if sort == Sort::Instance && self.tlabs.instances_bypass => {
                    eden.claim(size)?
                }
                in_buffer => in_buffer?,
            }
        } else {
            return None;
        };
        self.allocator.allocated += size;
        Some(Birth { home: Home::Eden, offset, serial: self.store.next_serial(shape), site })
    }

    /// A zeroed object. This may collect, so every reference that matters must be among the roots.
    pub fn new_object(
        &mut self,
        shape: ShapeId,
        site: Site,
        roots: &dyn Roots,
    ) -> Result<Ref, AllocError> {
        self.new_array(shape, 0, site, roots)
    }

    /// A zeroed array. This may collect, so every reference that matters must be among the roots.
    pub fn new_array(
        &mut self,
        shape: ShapeId,
        length: u32,
        site: Site,
        roots: &dyn Roots,
    ) -> Result<Ref, AllocError> {
        if let Some(array) = self.try_new_array(shape, length, site) {
            return Ok(array);
        }
        let longest = self.store.layout.max_array_length();
        if length > longest {
            return Err(AllocError::short_of(
                Shortage::ArrayLength,
                length.into(),
                0,
                longest.into(),
            ));
        }
        self.allocate(shape, length.into(), site, roots)
    }

    /// The `Class` object of one of the program's classes. The library's are made under
    /// [`Placement::Startup`] with [`new_object`](Self::new_object).
    pub fn new_mirror(&mut self, shape: ShapeId, roots: &dyn Roots) -> Result<Ref, AllocError> {
        let before = self.allocator.placement;
        self.set_placement(match before {
            Placement::Startup | Placement::Scratch => before,
            _ if self.real_startup || self.release.permgen_holds_objects() => Placement::Pooled,
            _ => Placement::Startup,
        });
        let mirror = self.allocate(shape, 0, Site::UNKNOWN, roots);
        self.set_placement(before);
        mirror
    }

    /// Says where new objects go from now on, and gives the placement to restore afterwards.
    pub fn set_placement(&mut self, placement: Placement) -> Placement {
        let before = std::mem::replace(&mut self.allocator.placement, placement);
        if placement == Placement::Pooled
            && matches!(before, Placement::Startup | Placement::Scratch)
        {
            self.allocator.placement = before;
        }
        self.choose_paths();
        before
    }

    pub fn placement(&self) -> Placement {
        self.allocator.placement
    }

    /// Opens or closes the fast paths of allocation and of writing.
    pub(super) fn choose_paths(&mut self) {
        let allocator = &mut self.allocator;
        let ordinary = allocator.placement == Placement::Heap
            && self.stress.is_none()
            && self.watches.births_wanted == 0;
        // No array that is too long for the JVM can be smaller than this.
        let too_long = u64::from(self.store.layout.max_array_length());
        let limit = allocator.large_from.min(too_long);
        let limit = if ordinary { limit } else { 0 };
        (allocator.fast_below, allocator.buffered_below) =
            if self.tlabs.are_on { (0, limit) } else { (limit, 0) };
        self.guarded = allocator.placement == Placement::Scratch || self.stress.is_some();
    }

    /// The slow path. `length` is an array's number of elements, or a lump's size.
    pub(super) fn allocate(
        &mut self,
        shape: ShapeId,
        length: u64,
        site: Site,
        roots: &dyn Roots,
    ) -> Result<Ref, AllocError> {
        if self.store.exhausted() {
            return Err(AllocError::HostLimit(self.host_limit()));
        }
        let size = self.store.size_for(shape, length);
        let (home, offset) = self.find_room(shape, size, roots)?;
        let serial = match home {
            Home::Startup => next(&mut self.allocator.startup_serial),
            Home::Scratch => next(&mut self.allocator.scratch_serial),
            _ => self.store.next_serial(shape),
        };
        let object = self.store.create(shape, length, Birth { home, offset, serial, site });
        self.heap.admit(object, size, (home, offset));
        if self.watches.births_wanted > 0 && home != Home::Scratch && !self.is_jvms(object) {
            self.watch_birth(object);
        }
        if let Some(reason) =
            self.allocator.placement_reason.take().filter(|_| !self.is_jvms(object))
        {
            self.tell_placement(object, reason);
        }
        Ok(object)
    }

    /// Says why the object being made doesn't go where a reader would expect.
    pub(super) fn note_placement(&mut self, reason: PlacementReason) {
        self.allocator.placement_reason = Some(reason);
    }

    fn tell_placement(&mut self, object: Ref, reason: PlacementReason) {
        if self.store.has(object, Flag::Watched) {
            self.note_life(object, LifeStep::Placed { reason });
        }
        let told = &self.allocator.placements_told;
        let alike = told.iter().filter(|told| discriminant(*told) == discriminant(&reason)).count();
        if alike < PLACEMENTS_TOLD {
            self.allocator.placements_told.push(reason);
            self.allocator.placed = Some(Placed {
                object: self.name(object),
                size: self.size(object),
                space: self.space_of(object),
                reason,
                is_last_told: alike + 1 == PLACEMENTS_TOLD,
            });
        }
    }

    /// The last object that was made, if its place needs explaining.
    #[inline]
    pub fn take_placed(&mut self) -> Option<Placed> {
        self.allocator.placed.take()
    }

    fn find_room(
        &mut self,
        shape: ShapeId,
        size: u64,
        roots: &dyn Roots,
    ) -> Result<Room, AllocError> {
        match self.allocator.placement {
            Placement::Startup => return Ok((Home::Startup, 0)),
            Placement::Scratch => return Ok((Home::Scratch, 0)),
            Placement::Heap | Placement::Pooled => self.stress_roots(roots),
        }
        if self.allocator.placement == Placement::Pooled && self.release.permgen_holds_objects() {
            return Ok((Home::Permgen, self.claim_permgen(size, roots)?));
        }
        let sort = match self.shape(shape) {
            shape if shape.internal => Sort::Internal,
            shape if shape.element().is_some() => Sort::Array,
            _ => Sort::Instance,
        };
        let request = Request { size, sort };
        let found = match self.tlabs.are_on.then(|| self.claim_in_buffer(request, roots)).flatten()
        {
            Some(offset) => {
                let threshold = self.allocator.large_from;
                if size >= threshold && sort == Sort::Array {
                    self.note_placement(PlacementReason::InBuffer { threshold });
                }
                Ok((Home::Eden, offset))
            }
            None => self.with_plan(|plan, memory| plan.allocate(memory, request, roots)),
        };
        let room = found.map_err(|shortage| {
            self.allocator.placement_reason = None;
            AllocError::short_of(shortage, size, self.summary().used(), self.max_memory())
        })?;
        self.allocator.allocated += size;
        Ok(room)
    }
}

fn next(counter: &mut u32) -> u32 {
    *counter = counter.wrapping_add(1);
    *counter
}
