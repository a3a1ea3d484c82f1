//! `Arrays` on primitives of any type. An element is handled as its bits, and Java checks ranges.

use std::cmp::Ordering;
use std::ops::Range;

use crate::machine::prelude::*;
use crate::program::descriptor::Element;

/// Elements read at a time, so that an untouched huge array stays unbacked on the host.
const CHUNK: usize = 1 << 16;

pub fn bind(name: &str) -> Option<Native> {
    Some(match name {
        "fillPrimitives" => fill,
        "searchPrimitives" => search,
        "sortPrimitives" => sort,
        "hashPrimitives" => hash,
        "equalPrimitives" => equal,
        _ => return None,
    })
}

#[derive(Clone, Copy)]
struct Primitives {
    array: Ref,
    element: Element,
    length: usize,
}

impl Primitives {
    fn of(m: &Machine, array: Ref) -> Primitives {
        let element = Element::of(&m.class(m.class_of(array)).name[1..]).unwrap_or(Element::Int);
        Primitives { array, element, length: m.memory.length(array) as usize }
    }

    /// The array and the range that are a native's first three arguments.
    fn with_range(m: &Machine, a: &Args) -> (Primitives, Range<usize>) {
        (Primitives::of(m, a.reference(0)), a.int(1) as usize..a.int(2) as usize)
    }

    fn width(self) -> usize {
        match self.element {
            Element::Boolean | Element::Byte => 1,
            Element::Char | Element::Short => 2,
            Element::Long | Element::Double => 8,
            _ => 4,
        }
    }

    fn read(self, m: &Machine, range: Range<usize>) -> Vec<i64> {
        let bytes = m.memory.bytes(self.array, range);
        let bits = |element: &[u8]| element.iter().rfold(0, |bits, &it| bits << 8 | i64::from(it));
        bytes.chunks_exact(self.width()).map(bits).collect()
    }

    fn chunks(self) -> impl Iterator<Item = Range<usize>> {
        (0..self.length).step_by(CHUNK).map(move |start| start..self.length.min(start + CHUNK))
    }

    /// The value of an integer, or the bits of a float with all NaNs made one.
    fn canonical(self, bits: i64) -> i64 {
        match self.element {
            Element::Byte => i64::from(bits as i8),
            Element::Short => i64::from(bits as i16),
            Element::Float if f32::from_bits(bits as u32).is_nan() => 0x7fc0_0000,
            Element::Int | Element::Float => i64::from(bits as i32),
            Element::Double if f64::from_bits(bits as u64).is_nan() => 0x7ff8 << 48,
            _ => bits,
        }
    }

    /// A number that orders elements as their wrapper's `compareTo` does.
    fn rank(self, bits: i64) -> i64 {
        let value = self.canonical(bits);
        let is_float = matches!(self.element, Element::Float | Element::Double);
        if is_float && value < 0 { value ^ i64::MAX } else { value }
    }

    fn hash(self, bits: i64) -> i32 {
        let value = self.canonical(bits);
        match self.element {
            Element::Boolean if value == 0 => 1237,
            Element::Boolean => 1231,
            Element::Long | Element::Double => (value ^ (value >> 32)) as i32,
            _ => value as i32,
        }
    }
}

fn fill(m: &mut Machine, a: &Args) -> Outcome {
    let ((target, range), bits) = (Primitives::with_range(m, a), a.long(3));
    m.charge(range.len() as u64 / 8);
    match target.width() {
        1 => m.memory.fill(target.array, range, bits as u8),
        2 => m.memory.fill(target.array, range, bits as u16),
        4 => m.memory.fill(target.array, range, bits as u32),
        _ => m.memory.fill(target.array, range, bits),
    }
    Ok(().into())
}

fn search(m: &mut Machine, a: &Args) -> Outcome {
    let (sorted, mut range) = Primitives::with_range(m, a);
    let wanted = sorted.rank(a.long(3));
    while !range.is_empty() {
        m.charge(8);
        let middle = (range.start + range.end - 1) / 2;
        match sorted.rank(sorted.read(m, middle..middle + 1)[0]).cmp(&wanted) {
            Ordering::Less => range.start = middle + 1,
            Ordering::Greater => range.end = middle,
            Ordering::Equal => return Ok((middle as i32).into()),
        }
    }
    Ok((-1 - range.start as i32).into())
}

fn sort(m: &mut Machine, a: &Args) -> Outcome {
    let (target, range) = Primitives::with_range(m, a);
    let count = range.len() as u64;
    m.reserve_host(count.saturating_mul(8))?;
    m.charge(count * u64::from(count.max(2).ilog2()));
    let mut elements = target.read(m, range.clone());
    elements.sort_unstable_by_key(|&bits| target.rank(bits));
    m.memory.edit_bytes(target.array, range, |bytes| {
        for (slot, bits) in bytes.chunks_exact_mut(target.width()).zip(elements) {
            slot.copy_from_slice(&bits.to_le_bytes()[..target.width()]);
        }
    });
    Ok(().into())
}

fn hash(m: &mut Machine, a: &Args) -> Outcome {
    if a.reference(0) == Ref::NULL {
        return Ok(0.into());
    }
    let source = Primitives::of(m, a.reference(0));
    m.charge(source.length as u64);
    let hashes = source.chunks().flat_map(|chunk| source.read(m, chunk)).map(|it| source.hash(it));
    Ok(hashes.fold(1i32, |sum, hash| sum.wrapping_mul(31).wrapping_add(hash)).into())
}

fn equal(m: &mut Machine, a: &Args) -> Outcome {
    let (left, right) = (a.reference(0), a.reference(1));
    if left == right || left == Ref::NULL || right == Ref::NULL {
        return Ok((left == right).into());
    }
    let (left, right) = (Primitives::of(m, left), Primitives::of(m, right));
    m.charge(left.length.min(right.length) as u64);
    let values = |side: Primitives, chunk| {
        side.read(m, chunk).into_iter().map(move |bits| side.canonical(bits))
    };
    let same = |chunk: Range<usize>| values(left, chunk.clone()).eq(values(right, chunk));
    Ok((left.length == right.length && left.chunks().all(same)).into())
}
