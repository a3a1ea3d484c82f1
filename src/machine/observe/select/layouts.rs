//! Where the header and the fields of a class's instances lie.

use indexmap::IndexMap;

use super::featured::Featured;
use crate::machine::observe::View;
use crate::memory::{Ref, ShapeId, Type};
use crate::report::ClassStep;
use crate::report::map::{Class, LayoutPart, LayoutRow, Mark, MethodArea};

const MOST_LIBRARY_CLASSES: usize = 12;
const MARK_WORD: u32 = 8;
const ARRAY_LENGTH: u32 = 4;

impl View<'_> {
    /// Gives a layout to each class that has an object on show, the library's and arrays' included.
    pub(super) fn add_layouts(&self, area: &mut MethodArea, objects: &Featured) {
        let instances = objects.iter().filter(|&&it| self.classes.of_mirror(it).is_none());
        let classes: IndexMap<_, _> =
            instances.map(|&it| (self.class_of(it), self.memory.shape_of(it))).collect();
        let most = area.classes.len() + MOST_LIBRARY_CLASSES;
        for (class, shape) in classes {
            let (name, layout) = (self.class_name(class), self.layout_of(shape));
            let is_programs = !self.class(class).is_library() && !self.class(class).is_array();
            if let Some(listed) = area.classes.iter_mut().find(|it| is_programs && it.name == name)
            {
                listed.layout = layout;
            } else if area.classes.len() < most {
                area.classes.push(Class {
                    name: self.memory.shape(shape).name.to_string(),
                    state: ClassStep::Initialized,
                    loader: None,
                    more_copies: 0,
                    statics: Vec::new(),
                    statics_left_out: 0,
                    constant_pool: Vec::new(),
                    layout,
                });
            }
        }
    }

    pub(super) fn layout_of(&self, shape: ShapeId) -> Vec<LayoutRow> {
        let (shape, layout) = (self.memory.shape(shape), self.memory.layout());
        let header = self.header(shape.element().is_some());
        let mut end = header.size;
        let mut contents: Vec<_> = match shape.element() {
            Some(ty) => {
                vec![row(shape.size, layout.size_of(ty), LayoutPart::Elements(name_of(ty)))]
            }
            None if !shape.has_all_fields() => {
                vec![row(end, shape.size - shape.owned - end, LayoutPart::Unmodelled)]
            }
            None => (shape.placed.iter())
                .map(|field| {
                    let part = LayoutPart::Field(format!("{} {}", name_of(field.ty), field.name));
                    row(field.offset, layout.size_of(field.ty), part)
                })
                .collect(),
        };
        contents.sort_by_key(|row| row.offset);
        let padding = |from, to| (to > from).then(|| row(from, to - from, LayoutPart::Padding));
        let mut rows = vec![header];
        for row in contents {
            rows.extend(padding(end, row.offset));
            end = row.offset + row.size;
            rows.push(row);
        }
        rows.extend(padding(end, shape.size - shape.owned));
        rows
    }

    fn header(&self, is_array: bool) -> LayoutRow {
        let size = self.memory.layout().header;
        let (hash_bit, has_class) = (self.settings.release.mark_hash_shift(), size == MARK_WORD);
        let mut parts = vec![
            row(0, MARK_WORD, LayoutPart::MarkWord { hash_bit, has_class }),
            row(MARK_WORD, size - MARK_WORD, LayoutPart::ClassPointer),
            row(size, if is_array { ARRAY_LENGTH } else { 0 }, LayoutPart::ArrayLength),
        ];
        parts.retain(|part| part.size > 0);
        let size = parts.iter().map(|part| part.size).sum();
        LayoutRow { offset: 0, size, part: LayoutPart::Header, parts }
    }

    pub(super) fn mark(&self, object: Ref) -> Mark {
        Mark {
            hash: self.memory.stored_hash(object).map(|hash| self.varied_hash(hash)),
            locked: self.monitors.get(object).is_some_and(|monitor| monitor.owner.is_some()),
        }
    }
}

fn row(offset: u32, size: u32, part: LayoutPart) -> LayoutRow {
    LayoutRow { offset, size, part, parts: Vec::new() }
}

fn name_of(ty: Type) -> String {
    format!("{ty:?}").to_lowercase()
}
