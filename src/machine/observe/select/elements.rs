//! An array's elements as cells: all of a short one, and of a long one its start, in runs.

use super::contents::ELEMENTS_SEARCHED;
use crate::machine::observe::View;
use crate::machine::value::Value as Bits;
use crate::memory::{Ref, Type};
use crate::report::map::Element;

/// Fewer zeroes or nulls in a row than this keep a cell each.
const SHORTEST_RUN: u32 = 3;

impl View<'_> {
    fn element_type(&self, array: Ref) -> Option<Type> {
        let shape = self.memory.shape_of(array);
        self.memory.shape(shape).element().filter(|_| Some(shape) != self.lang.backtrace_shape)
    }

    pub(super) fn element_references(&self, array: Ref, most: usize) -> Vec<Ref> {
        let elements = self.element_type(array).filter(|&it| it == Type::Reference);
        let set = elements.into_iter().flat_map(|it| self.set_elements(array, it));
        set.take(most).map(|(_, bits)| bits.reference()).collect()
    }

    /// Nothing for an object that isn't an array.
    pub(super) fn elements(&self, array: Ref, most: usize) -> Vec<Element> {
        let Some(ty) = self.element_type(array) else { return Vec::new() };
        let length = self.memory.length(array);
        let (mut cells, mut next) = (Vec::new(), 0);
        let zeroes = |cells: &mut Vec<Element>, from: u32, to: u32| {
            let value = Some(self.value(ty, Bits(0)));
            if length as usize > most && to - from >= SHORTEST_RUN {
                cells.push(Element { index: from, count: to - from, value });
            } else {
                cells.extend((from..to).map(|index| Element {
                    index,
                    count: 1,
                    value: value.clone(),
                }));
            }
        };
        let mut set = self.set_elements(array, ty);
        for (index, bits) in set.by_ref().take(most) {
            let index = index as u32;
            zeroes(&mut cells, next, index);
            cells.push(Element { index, count: 1, value: Some(self.value(ty, bits)) });
            next = index + 1;
        }
        if set.next().is_none() && self.memory.written_length(array) <= ELEMENTS_SEARCHED {
            zeroes(&mut cells, next, length);
        } else {
            cells.push(Element { index: next, count: length - next, value: None });
        }
        cells
    }

    /// Only the elements that are wanted, wherever they are.
    pub(super) fn some_elements(
        &self,
        array: Ref,
        is_wanted: impl Fn(Ref) -> bool,
    ) -> Vec<Element> {
        if self.element_type(array) != Some(Type::Reference) {
            return Vec::new();
        }
        let written = self.memory.written_length(array) as u32;
        self.charge_observer(written.into());
        let (mut cells, mut next, mut are_null) = (Vec::new(), 0, true);
        let skip = |from: u32, to: u32, are_null: bool| {
            let value = are_null.then(|| self.value(Type::Reference, Bits(0)));
            (to > from).then_some(Element { index: from, count: to - from, value })
        };
        for index in 0..written {
            let element = self.memory.load_ref(array, index as i32).filter(|it| !it.is_null());
            match element {
                Some(element) if is_wanted(element) => {
                    cells.extend(skip(next, index, are_null));
                    cells.push(Element { index, count: 1, value: Some(self.reference(element)) });
                    (next, are_null) = (index + 1, true);
                }
                _ => are_null &= element.is_none(),
            }
        }
        cells.extend(skip(next, self.memory.length(array), are_null));
        cells
    }
}
