//! The inner loop's ops on objects and arrays. What their caches don't know is left to the machine.

use super::registers::{Registers, non_null};
use super::{ALLOCATION_WORK, Step, Trap, or_trap, trap};
use crate::machine::classes::ClassId;
use crate::machine::code::{Op, Slot};
use crate::machine::link::Target;
use crate::machine::memo::Memo;
use crate::machine::value::Value;
use crate::memory::{Element, Ref, ShapeId, Site, Slot as Field};

impl Registers<'_, '_> {
    #[inline(always)]
    pub fn load<T: Element + Into<Value>>(&mut self, to: &Slot, array: Slot, index: Slot) -> Step {
        let element = self.element::<T>(self.reference(array), index)?;
        self.set(*to, element);
        Ok(())
    }

    /// Loads a row, and carries out the next op too, which loads from it, if that is quick.
    #[inline(always)]
    pub fn load_through_row(&mut self, to: &Slot, array: Slot, index: Slot) -> Step {
        let row = Ref(self.element(self.reference(array), index)?);
        self.set(*to, row);
        match *self.next.op() {
            Op::Load32 { ref to, index, .. } => self.try_next_load::<i32>(to, row, index),
            Op::Load64 { ref to, index, .. } => self.try_next_load::<i64>(to, row, index),
            Op::LoadByte { ref to, index, .. } => self.try_next_load::<i8>(to, row, index),
            _ => {}
        }
        Ok(())
    }

    #[inline(always)]
    fn try_next_load<T: Element + Into<Value>>(&mut self, to: &Slot, row: Ref, index: Slot) {
        let element = self.core.memory.try_load::<T>(row, self.int(index));
        if let (Some(element), Some(after)) = (element, self.next.next()) {
            self.set(*to, element);
            self.next = after;
        }
    }

    /// To the memory, null is an array without elements.
    #[inline(always)]
    fn element<T: Element>(&mut self, array: Ref, index: Slot) -> Step<T> {
        let index = self.int(index);
        if !self.is_careful {
            return or_trap(self.core.memory.try_load(array, index), Trap::Care);
        }
        self.core.memory.note_miss::<T>(array);
        or_trap(self.core.memory.load(array, index), Trap::Element)
    }

    #[inline(always)]
    pub fn store<T: Element>(&mut self, array: Slot, index: Slot, value: T) -> Step {
        let (array, index) = (self.reference(array), self.int(index));
        if !self.is_careful {
            let is_done = self.core.memory.try_store(array, index, value);
            return self.care_if(!is_done);
        }
        self.core.memory.note_miss::<T>(array);
        if self.core.memory.store(array, index, value) { Ok(()) } else { trap(Trap::Element) }
    }

    #[inline(always)]
    pub fn store_ref(&mut self, array: Slot, index: Slot, from: Slot, seen: [ShapeId; 2]) -> Step {
        let (holder, element) = (self.object(array)?, self.reference(from));
        let memory = &*self.core.memory;
        if !element.is_null() {
            let shapes = [memory.shape_of(holder), memory.shape_of(element)];
            if shapes != seen {
                self.look_up(&self.core.links.stores, shapes[0].0, shapes[1].0)?;
            }
        }
        if !memory.needs_barrier(holder) {
            return self.store(array, index, element.0);
        }
        self.care_if(true)?;
        let within = self.core.memory.store_ref(holder, self.int(index), element);
        if within { Ok(()) } else { trap(Trap::Element) }
    }

    #[inline(always)]
    pub fn put32(&mut self, object: Ref, field: Field, from: Slot) -> Step {
        self.care_if(self.core.memory.is_guarded())?;
        self.core.memory.put32(object, field, self.int(from) as u32);
        Ok(())
    }

    #[inline(always)]
    pub fn put64(&mut self, object: Ref, field: Field, from: Slot) -> Step {
        self.care_if(self.core.memory.is_guarded())?;
        self.core.memory.put64(object, field, self.get(from).0);
        Ok(())
    }

    #[inline(always)]
    pub fn put_ref(&mut self, object: Ref, field: Field, from: Slot) -> Step {
        if !self.core.memory.needs_barrier(object) {
            return self.put32(object, field, from);
        }
        self.care_if(true)?;
        self.core.memory.put_ref(object, field, self.reference(from));
        Ok(())
    }

    #[inline(always)]
    pub fn length(&self, array: Slot) -> Step<i32> {
        Ok(self.core.memory.length(self.object(array)?) as i32)
    }

    #[inline(always)]
    pub fn new_object(&mut self, shape: ShapeId) -> Step<Ref> {
        let site = Site(self.pc());
        let object = or_trap(self.core.memory.try_new_object(shape, site), Trap::Op)?;
        self.fuel -= ALLOCATION_WORK;
        Ok(object)
    }

    #[inline(always)]
    pub fn new_array(&mut self, shape: ShapeId, length: Slot) -> Step<Ref> {
        let length = or_trap(u32::try_from(self.int(length)).ok(), Trap::Op)?;
        let site = Site(self.pc());
        let array = or_trap(self.core.memory.try_new_array(shape, length, site), Trap::Op)?;
        self.fuel -= ALLOCATION_WORK;
        Ok(array)
    }

    #[inline(always)]
    pub fn cast(&self, a: Slot, class: ClassId, seen: ShapeId) -> Step {
        let passes = self.reference(a).is_null() || self.is_instance(a, class, seen)?;
        if passes { Ok(()) } else { trap(Trap::Op) }
    }

    #[inline(always)]
    pub fn is_instance(&self, a: Slot, class: ClassId, seen: ShapeId) -> Step<bool> {
        let object = self.reference(a);
        if object.is_null() {
            return Ok(false);
        }
        let shape = self.core.memory.shape_of(object);
        Ok(shape == seen || self.look_up(&self.core.links.instances, class.index(), shape.0)?)
    }

    /// Where a virtual call leads. `usual` holds for a receiver of the shape `seen`.
    #[inline(always)]
    pub fn dispatch(&self, receiver: Ref, seen: ShapeId, usual: Target) -> Step<Target> {
        let shape = self.core.memory.shape_of(non_null(receiver)?);
        if shape == seen {
            return Ok(usual);
        }
        self.look_up(&self.core.links.targets, self.pc(), shape.0)
    }

    #[inline(always)]
    fn look_up<T: Copy>(&self, memo: &Memo<T>, a: u32, b: u32) -> Step<T> {
        if let Some(answer) = memo.recent(a, b) {
            return Ok(answer);
        }
        self.care_if(true)?;
        or_trap(memo.recall(a, b), Trap::Op)
    }
}
