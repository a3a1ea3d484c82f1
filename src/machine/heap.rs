//! Allocating and collecting, with the roots that the memory needs for it.
//!
//! Whatever is allocated here stays a root until the current op is over.

use super::calls::stopped;
use super::classes::ClassId;

use super::interpret::ALLOCATION_WORK;
use super::{Machine, Stop};
use crate::memory::{AllocError, FirstUse, Memory, Placement, Ref, Roots, ShapeId};
use crate::program::Element;
use crate::report::Limit;
use crate::settings::Collector;

impl Machine {
    /// Lets the memory do something that may collect, and deals with what comes of that.
    pub(super) fn with_roots<T>(
        &mut self,
        action: impl FnOnce(&mut Memory, &dyn Roots) -> Result<T, AllocError>,
    ) -> Result<T, Stop> {
        self.settle_clock();
        let result = if let Some(mut spare) = self.spare_memory.take() {
            let result = self.witnessed(&mut spare, action);
            self.spare_memory = Some(spare);
            result
        } else {
            let (memory, roots) = self.memory_and_roots();
            action(memory, &roots)
        };
        if self.memory.has_collected() {
            self.after_collections();
        }
        if let Some(placed) = self.memory.take_placed() {
            self.note_placed(placed);
        }
        result.map_err(|error| self.out_of_memory(error))
    }

    pub(super) fn collect(
        &mut self,
        action: impl FnOnce(&mut Memory, &dyn Roots),
    ) -> Result<(), Stop> {
        self.with_roots(|memory, roots| {
            action(memory, roots);
            Ok(())
        })
    }

    /// `System.gc()`
    pub(super) fn collect_garbage(&mut self) -> Result<(), Stop> {
        self.collect(Memory::system_gc)
    }

    fn after_collections(&mut self) {
        // The memory counts the objects that it visits, but not the search for roots.
        let slots: usize = self.threads.iter().map(|(_, thread)| thread.stack.base + 100).sum();
        self.clock.spend((slots + 10 * self.classes.loaded().len()) as u64);
        for collection in self.memory.take_collections() {
            self.note_extremes(&collection);
            self.note_collection(collection);
        }
        self.unload_dead_classes();
        self.trace_allocations_if_growing();
        self.hand_over_references();
    }

    pub(super) fn unload_dead_classes(&mut self) {
        let unloaded = self.memory.take_unloaded();
        self.unload(&unloaded);
    }

    /// An instance whose constructor has not run.
    #[inline]
    pub(super) fn new_object(&mut self, class: ClassId) -> Result<Ref, Stop> {
        self.allocate(self.class(class).shape, 0)
    }

    /// An array of a primitive type.
    #[inline]
    pub(super) fn new_array(&mut self, element: Element, length: i32) -> Result<Ref, Stop> {
        let class = self.primitive_array_class(element);
        self.new_array_of(class, length)
    }

    #[inline]
    pub(super) fn new_array_of(&mut self, array_class: ClassId, length: i32) -> Result<Ref, Stop> {
        self.allocate(self.class(array_class).shape, length)
    }

    /// Makes the arrays depth first, so it recurses at most as deep as an array type can be.
    pub(super) fn new_multi_array(&mut self, class: ClassId, lengths: &[i32]) -> Result<Ref, Stop> {
        if let Some(&negative) = lengths.iter().find(|&&length| length < 0) {
            return Err(self.negative_length(negative));
        }
        let array = self.new_array_of(class, lengths[0])?;
        if let (Some(component), [_, rest @ ..]) = (self.class(class).component, lengths) {
            for index in (0..lengths[0]).take_while(|_| !rest.is_empty()) {
                let row = self.scoped(|machine| machine.new_multi_array(component, rest))?;
                self.memory.store_ref(array, index, row);
            }
        }
        Ok(array)
    }

    pub(super) fn allocate(&mut self, shape: ShapeId, length: i32) -> Result<Ref, Stop> {
        let Ok(length) = u32::try_from(length) else { return Err(self.negative_length(length)) };
        self.clock.fuel -= ALLOCATION_WORK;
        let site = self.allocation_site();
        let object = match self.memory.try_new_array(shape, length, site) {
            Some(object) => object,
            None => {
                let made = |memory: &mut Memory, roots: &dyn Roots| {
                    memory.new_array(shape, length, site, roots)
                };
                let object = self.with_roots(made)?;
                self.note_slow_birth(object);
                object
            }
        };
        Ok(self.keep(object))
    }

    /// The constructor of `Object` is running on this one.
    pub(super) fn constructed(&mut self, object: Ref) -> Result<(), Stop> {
        if !self.class(self.class_of(object)).finalizable {
            return Ok(());
        }
        self.with_roots(|memory, roots| memory.register_finalizer(object, roots))
    }

    /// Stands for short-lived objects that the real library makes and ours has no need of.
    pub(super) fn garbage(&mut self, bytes: u64) -> Result<(), Stop> {
        self.with_roots(|memory, roots| memory.jvm_allocates(bytes, 0, roots))
    }

    /// The same, for so few bytes that they show only under G1, where they may need a whole region.
    /// The program goes on if there is no room for them.
    pub(super) fn garbage_in_regions(&mut self, bytes: u64) -> Result<(), Stop> {
        if self.settings.flags.collector() != Collector::G1 {
            return Ok(());
        }
        self.collect(|memory, roots| memory.jvm_allocates(bytes, 0, roots).unwrap_or_default())
    }

    /// Allocates what the real JVM does when a program first uses this feature.
    pub(super) fn first_use(&mut self, feature: FirstUse) -> Result<(), Stop> {
        self.with_roots(|memory, roots| memory.first_use(feature, roots))
    }

    /// Ends the run if the host should not be asked for so many bytes.
    pub(super) fn reserve_host(&mut self, bytes: u64) -> Result<(), Stop> {
        let limit = self.options.temporary_limit();
        if bytes > limit { Err(stopped(Limit::HostMemory(limit))) } else { Ok(()) }
    }

    /// Makes an object a root until the current op is over.
    #[inline]
    pub(super) fn keep(&mut self, object: Ref) -> Ref {
        self.held.locals.push(object);
        object
    }

    /// What `action` allocates or keeps is a root only until it returns.
    pub(super) fn scoped<T>(&mut self, action: impl FnOnce(&mut Machine) -> T) -> T {
        let outer = self.held.locals.len();
        let result = action(self);
        self.held.locals.truncate(outer);
        result
    }

    /// What `action` allocates is among the JVM's start-up objects, which take no further room.
    pub(super) fn uncounted<T>(&mut self, action: impl FnOnce(&mut Machine) -> T) -> T {
        self.placed(Placement::Startup, action)
    }

    pub(super) fn placed<T>(
        &mut self,
        placement: Placement,
        action: impl FnOnce(&mut Machine) -> T,
    ) -> T {
        let before = self.place_objects(placement);
        let result = action(self);
        self.memory.set_placement(before);
        result
    }

    /// All that a probe allocates is scratch, whatever is asked for.
    pub(super) fn place_objects(&mut self, placement: Placement) -> Placement {
        self.memory.set_placement(if self.is_looking() { Placement::Scratch } else { placement })
    }

    pub(super) fn identity_hash(&mut self, object: Ref) -> i32 {
        let hash = self.memory.identity_hash(object);
        self.varied_hash(hash)
    }
}
