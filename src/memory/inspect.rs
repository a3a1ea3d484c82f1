//! Read-only views of the heap, for maps and queries.

use std::borrow::Cow;

use super::object::Home;
use super::{BufferOwner, Layout, Memory, PerObject, Ref, Scope, Site, Totals};
use crate::report::collection::{AtExit, HeapSummary, SpaceSummary};
use crate::report::map::{ObjectId, SpaceName};

/// A stretch of a space.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Entry {
    /// One of the program's objects, reachable or not.
    Object(Ref),
    /// A piece of what the JVM allocated for itself. There are hundreds: add them up.
    Jvm {
        size: u64,
    },
    DeadWood {
        size: u64,
    },
    Hole {
        size: u64,
    },
    /// What a thread has not yet used of its buffer, which was of `capacity` bytes.
    Buffer {
        owner: BufferOwner,
        size: u64,
        capacity: u64,
    },
    /// Room that counts as used and will hold nothing, such as the end of an abandoned buffer.
    Filler {
        size: u64,
    },
}

impl Memory {
    /// The use, capacity and address of each space and of the method area.
    pub fn summary(&self) -> HeapSummary {
        self.heap.summary(self.method_area.summary(self.heap[Home::Permgen].used()))
    }

    /// The spaces that hold objects, in the order in which a map shows them.
    pub fn spaces(&self) -> Vec<SpaceSummary> {
        let summary = self.summary();
        let permgen = self.release.permgen_holds_objects().then(|| SpaceSummary {
            name: SpaceName::Permgen,
            address: self.heap.address_of(Home::Permgen),
            used: summary.metadata.used,
            capacity: summary.metadata.committed,
        });
        summary.spaces().chain(permgen).collect()
    }

    /// The size that the heap started with.
    pub fn initial_heap(&self) -> u64 {
        self.heap.limits.initial
    }

    pub fn at_exit(&self) -> AtExit {
        let mut heap = self.summary();
        if let Some(eden) = heap.spaces.iter_mut().find(|space| space.name == SpaceName::Eden) {
            eden.used = (eden.used + self.last_buffer()).min(eden.capacity.max(eden.used));
        }
        AtExit { heap, at_nanos: self.now() }
    }

    /// `Runtime.maxMemory()`
    pub fn max_memory(&self) -> u64 {
        self.heap.limits.max_memory
    }

    /// `Runtime.totalMemory()`
    pub fn total_memory(&self) -> u64 {
        self.summary().capacity()
    }

    /// `Runtime.freeMemory()`
    pub fn free_memory(&self) -> u64 {
        self.total_memory() - self.summary().used()
    }

    /// The bytes of all that has been made in the heap since the program started.
    pub fn allocated(&self) -> u64 {
        self.allocator.allocated
    }

    pub fn minor_collections(&self) -> u64 {
        self.totals(Scope::Minor).count
    }

    /// Sweeps count as full collections.
    pub fn full_collections(&self) -> u64 {
        self.totals(Scope::Full).count
    }

    pub fn totals(&self, scope: Scope) -> Totals {
        self.collector.totals[scope as usize]
    }

    pub fn layout(&self) -> &Layout {
        &self.store.layout
    }

    /// The program's objects in a space, reachable or not, in no particular order.
    pub fn objects_in(&self, name: SpaceName) -> impl Iterator<Item = Ref> {
        self.all_objects_in(name).filter(|&object| !self.store.shape(object).internal)
    }

    /// The same for all the heap's spaces, of which PermGen is none.
    #[inline]
    pub fn heap_objects(&self) -> impl Iterator<Item = Ref> {
        self.store.objects().filter(|&it| self.is_in_heap(it) && !self.store.shape(it).internal)
    }

    /// Lumps included.
    pub(super) fn all_objects_in(&self, name: SpaceName) -> impl Iterator<Item = Ref> {
        let takes_room = |home: &Home| !matches!(home, Home::Startup | Home::Scratch | Home::Freed);
        let homes = Home::ALL.into_iter().filter(takes_room);
        // While survivors are being copied, a list still has those that have left.
        homes.filter(move |&home| self.heap.name_of(home) == name).flat_map(move |home| {
            self.heap.objects(home).filter(move |&it| self.store.home(it) == home)
        })
    }

    /// All that lies in a space, in address order.
    pub fn entries(&self, name: SpaceName) -> impl Iterator<Item = Entry> {
        let by_regions = self.heap.has_regions().then(|| self.region_entries(name));
        let in_one_stretch = by_regions.is_none().then(|| self.stretch_entries(name));
        by_regions.into_iter().flatten().chain(in_one_stretch.into_iter().flatten())
    }

    fn stretch_entries(&self, name: SpaceName) -> impl Iterator<Item = Entry> {
        let home = self.heap.home_of(name);
        let space = &self.heap[home];
        let mut objects = Cow::Borrowed(&space.objects[..]);
        if space.shuffled {
            self.store.order_by_address(objects.to_mut());
        }
        let mut buffers = if home == Home::Eden { self.unused_buffers() } else { Vec::new() };
        let (mut index, mut end) = (0, 0);
        std::iter::from_fn(move || {
            // While survivors are being copied, the list still has those that have left.
            index += objects[index..].iter().take_while(|&&it| self.store.home(it) != home).count();
            self.store.prefetch_among(&objects[index..]);
            let object = objects.get(index).map(|&object| (self.store.offset(object), object));
            let buffer = buffers.last().map(|&(offset, ..)| offset);
            let next = buffer.into_iter().chain(object.map(|(offset, _)| offset)).min();
            let gap_end = next.or(space.has_gaps.then(|| space.top()))?;
            if gap_end > end {
                let size = gap_end - std::mem::replace(&mut end, gap_end);
                return Some(if space.has_gaps {
                    Entry::Filler { size }
                } else {
                    Entry::Hole { size }
                });
            }
            if let Some((offset, size, entry)) = buffers.pop_if(|_| buffer == next) {
                end = offset + size;
                return Some(entry);
            }
            let (offset, object) = object?;
            let size = self.size(object);
            (index, end) = (index + 1, offset + size);
            Some(self.entry_for(object))
        })
    }

    /// Whose present buffer an object lies in.
    pub fn buffer_around(&self, object: Ref) -> Option<BufferOwner> {
        let offset = (self.store.home(object) == Home::Eden).then(|| self.store.offset(object))?;
        let mut held = self.tlabs.held();
        held.find(|(_, it)| (it.extent.start..it.extent.end).contains(&offset)).map(|it| it.0)
    }

    /// The offset and size of what is left of each thread's buffer, highest first.
    pub(super) fn unused_buffers(&self) -> Vec<(u64, u64, Entry)> {
        let unused = self.tlabs.held().map(|(owner, tlab)| {
            let (size, capacity) =
                (tlab.extent.end - tlab.room.top, tlab.extent.end - tlab.extent.start);
            (tlab.room.top, size, Entry::Buffer { owner, size, capacity })
        });
        let mut buffers: Vec<_> = unused.collect();
        buffers.sort_by_key(|&(offset, size, _)| std::cmp::Reverse((offset, size)));
        buffers
    }

    #[inline]
    pub(super) fn entry_for(&self, object: Ref) -> Entry {
        match self.shape_of(object) {
            shape if shape == self.lumps.dead_wood_shape => {
                Entry::DeadWood { size: self.size(object) }
            }
            shape if self.shape(shape).internal => Entry::Jvm { size: self.size(object) },
            _ => Entry::Object(object),
        }
    }

    /// During a collection, whether the object was found alive and hasn't been moved for it.
    #[inline]
    pub fn is_marked(&self, object: Ref) -> bool {
        self.store.is_marked(object)
    }

    /// How many objects there are, dead ones included.
    pub fn population(&self) -> usize {
        self.heap.population()
    }

    /// A table for the objects that there are now.
    pub fn per_object<T: Copy + Default>(&self) -> PerObject<T> {
        PerObject::covering(&self.store)
    }

    /// Visits an object's non-null strong references by ascending offset. A reference object's
    /// referent is left to [`referent_of`](Self::referent_of).
    #[inline]
    pub fn each_reference(&self, object: Ref, visit: impl FnMut(Ref)) {
        self.store.each_reference(object, visit);
    }

    /// How many of an array's first elements have ever been written. The rest are zero.
    pub fn written_length(&self, array: Ref) -> usize {
        let width = self.store.shape(array).element().map_or(1, |element| element.host_size());
        self.store.elements(array, width, 0..self.length(array) as usize).len() / width
    }

    /// Whether it is one of the JVM's start-up objects, or another that isn't the program's.
    #[inline]
    pub fn is_jvms(&self, object: Ref) -> bool {
        self.store.home(object) == Home::Startup || self.store.shape(object).internal
    }

    /// False for an object in PermGen, and for one that takes no room of its own.
    #[inline]
    pub fn is_in_heap(&self, object: Ref) -> bool {
        !matches!(self.store.home(object), Home::Permgen | Home::Startup | Home::Scratch)
    }

    /// A start-up object is wherever the JVM's other start-up objects have got to.
    pub fn space_of(&self, object: Ref) -> SpaceName {
        self.heap.name_of(self.store.home(self.stand_in(object)))
    }

    pub fn age(&self, object: Ref) -> u8 {
        self.store.age(self.stand_in(object))
    }

    fn stand_in(&self, object: Ref) -> Ref {
        self.lumps.first().filter(|_| self.store.home(object) == Home::Startup).unwrap_or(object)
    }

    #[inline]
    pub fn size(&self, object: Ref) -> u64 {
        self.store.size(object)
    }

    pub fn address(&self, object: Ref) -> u64 {
        let object = self.stand_in(object);
        self.heap.address_of(self.store.home(object)) + self.store.offset(object)
    }

    /// The `1` of `A#1`. The JVM's own objects are numbered apart, as are those of a look.
    pub fn serial(&self, object: Ref) -> u32 {
        self.store.serial(object)
    }

    /// Unlike a [`Ref`], it is never used again.
    pub fn id(&self, object: Ref) -> ObjectId {
        let series = u64::from(self.is_jvms(object)) | u64::from(self.is_scratch(object)) << 1;
        let kind = u64::from(self.shape_of(object).0) << 2 | series;
        ObjectId(kind << 32 | u64::from(self.serial(object)))
    }

    /// Such as `A#1`.
    pub fn name(&self, object: Ref) -> String {
        format!("{}#{}", self.store.shape(object).name, self.serial(object))
    }

    pub fn site(&self, object: Ref) -> Site {
        self.store.site(object)
    }
}
