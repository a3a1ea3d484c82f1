//! Where HotSpot puts an object's fields and an array's elements.

use std::cmp::Reverse;
use std::ops::Range;

use crate::settings::release::memory::FieldOrder;
use crate::settings::{Flags, Release};

/// The type of a field or an element.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Type {
    Boolean,
    Byte,
    Char,
    Short,
    Int,
    Float,
    Long,
    Double,
    Reference,
}

impl Type {
    /// From a descriptor such as `I` or `[J`. Anything but a primitive is a reference.
    pub fn from_descriptor(descriptor: &str) -> Type {
        match descriptor {
            "Z" => Type::Boolean,
            "B" => Type::Byte,
            "C" => Type::Char,
            "S" => Type::Short,
            "I" => Type::Int,
            "F" => Type::Float,
            "J" => Type::Long,
            "D" => Type::Double,
            _ => Type::Reference,
        }
    }

    /// Its size on the host, where a reference always takes four bytes.
    #[inline]
    pub fn host_size(self) -> usize {
        match self {
            Type::Boolean | Type::Byte => 1,
            Type::Char | Type::Short => 2,
            Type::Int | Type::Float | Type::Reference => 4,
            Type::Long | Type::Double => 8,
        }
    }
}

/// The sizes that depend on the release and on the flags for compressed pointers.
#[derive(Debug, Clone, Copy)]
pub struct Layout {
    pub header: u32,
    pub reference: u32,
    /// The size of a `Class` object without its statics.
    pub mirror_base: u32,
    order: FieldOrder,
    aligns_elements: bool,
}

/// Four-byte references reach this far.
const COMPRESSIBLE_HEAP: u64 = 32 << 30;

impl Layout {
    pub fn new(release: Release, flags: &Flags, max_heap: u64) -> Layout {
        let narrow = flags.compressed_oops != Some(false) && max_heap < COMPRESSIBLE_HEAP;
        let narrow_class = flags.compressed_class_pointers != Some(false)
            && (narrow || !release.class_pointers_follow_references());
        let header = match (narrow_class, flags.compact_object_headers) {
            (true, Some(true)) => 8,
            (true, _) => 12,
            (false, _) => 16,
        };
        let reference = if narrow { 4 } else { 8 };
        Layout {
            header,
            reference,
            mirror_base: release.mirror_base(header, reference),
            order: release.field_order(),
            aligns_elements: release.aligns_array_elements(),
        }
    }

    pub fn size_of(&self, ty: Type) -> u32 {
        if ty == Type::Reference { self.reference } else { ty.host_size() as u32 }
    }

    /// The offset of the first element, after the header and the length.
    pub fn array_base(&self, element: Type) -> u32 {
        let alignment = if self.aligns_elements { 8 } else { self.size_of(element) };
        (self.header + 4).next_multiple_of(alignment)
    }

    pub fn max_array_length(&self) -> u32 {
        i32::MAX as u32 - self.array_base(Type::Byte).div_ceil(8)
    }

    /// The offsets of a class's own fields, given the offsets of those that it inherits.
    pub fn place_fields(&self, inherited: &[(u32, Type)], own: &[Type]) -> Vec<u32> {
        let mut taken = inherited.to_vec();
        taken.sort_by_key(|&(offset, _)| offset);
        let mut object = Packer { end: self.header, holes: Vec::new() };
        for &(offset, ty) in &taken {
            object.leave_hole(object.end..offset);
            object.end = offset + self.size_of(ty);
        }
        if self.order == FieldOrder::ByClass {
            return self.place_after_superclass(object.end, own);
        }
        let references_first = self.order == FieldOrder::FillHolesJoiningReferences
            && taken.last().is_some_and(|&(_, ty)| ty == Type::Reference);
        self.place(own, by_falling_size(own, references_first), |size| object.insert(size))
    }

    /// The gap between a class's last field and a subclass's first, below a class with
    /// `@Contended` fields.
    pub fn inherited_padding(&self) -> u32 {
        if self.order == FieldOrder::ByClass { 0 } else { 128 }
    }

    /// The offsets of a class's statics within its `Class` object.
    pub fn place_statics(&self, statics: &[Type]) -> Vec<u32> {
        let mut mirror = Packer { end: self.mirror_base, holes: Vec::new() };
        self.place(statics, by_falling_size(statics, true), |size| mirror.append(size))
    }

    fn place_after_superclass(&self, end: u32, own: &[Type]) -> Vec<u32> {
        let start = end.next_multiple_of(self.reference);
        let mut order = by_falling_size(own, false);
        if !start.is_multiple_of(8) && own.iter().any(|ty| ty.host_size() == 8) {
            // The gap before the first long takes what fits; a reference only if nothing else did.
            let mut gap = 4;
            let (mut fillers, rest): (Vec<_>, Vec<_>) = order.iter().partition(|&&index| {
                let size = self.size_of(own[index]);
                let fits = size <= gap;
                gap -= if fits { size } else { 0 };
                fits
            });
            fillers.extend(rest);
            order = fillers;
        }
        let mut object = Packer { end: start, holes: Vec::new() };
        self.place(own, order, |size| object.append(size))
    }

    fn place(
        &self,
        types: &[Type],
        order: Vec<usize>,
        mut put: impl FnMut(u32) -> u32,
    ) -> Vec<u32> {
        let mut offsets = vec![0; types.len()];
        for index in order {
            offsets[index] = put(self.size_of(types[index]));
        }
        offsets
    }
}

/// Indices of primitives by falling size, with the references before or after them.
fn by_falling_size(types: &[Type], references_first: bool) -> Vec<usize> {
    let mut order: Vec<usize> = (0..types.len()).collect();
    order.sort_by_key(|&index| {
        let ty = types[index];
        ((ty == Type::Reference) != references_first, Reverse(ty.host_size()))
    });
    order
}

/// An object under construction.
struct Packer {
    end: u32,
    holes: Vec<Range<u32>>,
}

impl Packer {
    fn append(&mut self, size: u32) -> u32 {
        let offset = self.end.next_multiple_of(size);
        self.leave_hole(self.end..offset);
        self.end = offset + size;
        offset
    }

    /// Uses the smallest hole that takes the field aligned, and the highest on a tie.
    fn insert(&mut self, size: u32) -> u32 {
        let fitting = self
            .holes
            .iter()
            .enumerate()
            .filter(|(_, hole)| hole.start.next_multiple_of(size) + size <= hole.end);
        let Some((index, _)) = fitting.min_by_key(|(_, hole)| (hole.len(), Reverse(hole.start)))
        else {
            return self.append(size);
        };
        let hole = self.holes.swap_remove(index);
        let offset = hole.start.next_multiple_of(size);
        self.leave_hole(hole.start..offset);
        self.leave_hole(offset + size..hole.end);
        offset
    }

    fn leave_hole(&mut self, hole: Range<u32>) {
        if !hole.is_empty() {
            self.holes.push(hole);
        }
    }
}
