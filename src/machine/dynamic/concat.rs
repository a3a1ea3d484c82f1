//! String concatenation by `invokedynamic`, which allocates only the result.

use std::rc::Rc;

use super::assemble::{Assembler, OBJECT, STRING};
use crate::machine::code::{Op, Service, Slot};
use crate::machine::value::Value;
use crate::machine::{Machine, Stop};
use crate::memory::Ref;
use crate::program::descriptor::parameters;
use crate::program::{self, Access, ConcatPart, Dynamic, Element, Invoke, JavaString};

/// Strings longer than this are copied straight from array to array.
const LONG: usize = 4096;

pub struct Recipe(Vec<Piece>);

enum Piece {
    Text(JavaString),
    /// At this distance from the first argument.
    Argument(Element, Slot),
}

/// Whether the machine can put a value of this type into words by itself.
fn is_plain(descriptor: &str) -> bool {
    descriptor == STRING || matches!(descriptor, "Z" | "B" | "C" | "S" | "I" | "J")
}

/// Unless all the arguments are plain, a method that first has `String.valueOf` word the others.
pub fn wording_stub(site: &Dynamic, parts: &[ConcatPart]) -> Option<Rc<program::Method>> {
    if parameters(&site.descriptor).all(is_plain) {
        return None;
    }
    let (mut code, mut slot, mut plain) = (Assembler::default(), 0, String::new());
    for parameter in parameters(&site.descriptor) {
        slot = code.load(parameter, slot);
        if is_plain(parameter) {
            plain += parameter;
        } else {
            let taken = if parameter.len() == 1 { parameter } else { OBJECT };
            code.call(Invoke::Static, "java/lang/String", "valueOf", &format!("({taken}){STRING}"));
            plain += STRING;
        }
    }
    code.op(program::Op::InvokeDynamic(Rc::new(Dynamic {
        name: site.name.clone(),
        descriptor: format!("({plain}){STRING}").into(),
        linkage: program::Linkage::Concat(parts.to_vec()),
    })));
    Some(code.finish(&site.name, &site.descriptor, Access::STATIC))
}

impl Machine {
    pub(super) fn link_concat(
        &mut self,
        site: &Dynamic,
        parts: &[ConcatPart],
        arguments: Slot,
        to: Slot,
    ) -> Op {
        let (mut types, mut next) = (parameters(&site.descriptor).filter_map(Element::of), 0);
        let pieces = parts.iter().filter_map(|part| match part {
            ConcatPart::Text(text) => (!text.is_empty()).then(|| Piece::Text(text.clone())),
            ConcatPart::Argument => {
                let (element, place) = (types.next()?, next);
                next += element.kind().slots();
                Some(Piece::Argument(element, place))
            }
        });
        self.links.recipes.push(Rc::new(Recipe(pieces.collect())));
        Op::Service(Service::Concat { to, arguments, recipe: self.links.recipes.len() as u32 - 1 })
    }

    pub(in crate::machine) fn concatenate(
        &mut self,
        recipe: u32,
        first: Slot,
    ) -> Result<Ref, Stop> {
        let recipe = self.links.recipes[recipe as usize].clone();
        if let [Piece::Argument(Element::Boolean, _)] = recipe.0[..]
            && self.settings.release.concat_pools_lone_boolean()
        {
            return self.literal(&self.stack().get(first).boolean().to_string());
        }
        let mut units = std::mem::take(&mut self.links.concat_buffer);
        let mut long_pieces = Vec::new();
        for piece in &recipe.0 {
            let (element, value) = match *piece {
                Piece::Text(ref text) => {
                    units.extend_from_slice(text);
                    continue;
                }
                Piece::Argument(element, place) => (element, self.stack().get(first + place)),
            };
            match (element, value.reference()) {
                (Element::Reference, Ref::NULL) => append_ascii(&mut units, b"null"),
                (Element::Reference, string) if self.string_length(string) > LONG => {
                    long_pieces.extend(self.short_piece(&mut units)?.into_iter().chain([string]));
                }
                (Element::Reference, string) => self.append_units(string, &mut units),
                _ => append_primitive(&mut units, element, value),
            }
        }
        let result = if long_pieces.is_empty() {
            self.new_string(&units)
        } else {
            long_pieces.extend(self.short_piece(&mut units)?);
            self.join_strings(&long_pieces)
        };
        units.clear();
        self.links.concat_buffer = units;
        result
    }

    /// Takes the text between two long strings, as a string that the program never sees.
    fn short_piece(&mut self, units: &mut Vec<u16>) -> Result<Option<Ref>, Stop> {
        let text = std::mem::take(units);
        (!text.is_empty()).then(|| self.uncounted(|machine| machine.new_string(&text))).transpose()
    }
}

fn append_ascii(units: &mut Vec<u16>, text: &[u8]) {
    units.extend(text.iter().map(|&byte| u16::from(byte)));
}

fn append_primitive(units: &mut Vec<u16>, element: Element, value: Value) {
    match element {
        Element::Boolean => append_ascii(units, if value.boolean() { b"true" } else { b"false" }),
        Element::Char => units.push(value.char()),
        _ => append_ascii(units, itoa::Buffer::new().format(value.long()).as_bytes()),
    }
}
