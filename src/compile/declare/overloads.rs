//! Picks among a library method's overloads by a glance at their text, since parsing a signature
//! costs more than all that is then done with it.

use smallvec::SmallVec;

use super::{Definition, Slot};
use crate::compile::symbols::{ClassKind, Method};
use crate::compile::types::Type;

/// A parameter's type as written, without qualifiers and type arguments.
#[derive(Default, PartialEq)]
struct Spelling<'t> {
    name: &'t str,
    dimensions: usize,
}

struct Glance<'t> {
    params: SmallVec<[Spelling<'t>; 4]>,
    is_varargs: bool,
}

impl Spelling<'_> {
    fn spells(&self, ty: &Type) -> bool {
        match (ty, self.dimensions) {
            (Type::Array(element), 1..) => {
                Spelling { dimensions: self.dimensions - 1, ..*self }.spells(element)
            }
            (Type::Primitive(primitive), 0) => primitive.keyword() == self.name,
            (Type::Class(ty), 0) => *ty.class.name == *self.name,
            (Type::Variable(variable), 0) => **variable.name() == *self.name,
            _ => false,
        }
    }
}

/// Reads the parameter list at the start of the text, unless it has annotations or comments.
fn glance(text: &str) -> Option<Glance<'_>> {
    let (list, _) =
        text.strip_prefix('(')?.split_once(')').filter(|(list, _)| !list.contains(['@', '/']))?;
    let mut params = SmallVec::new();
    let (mut depth, mut param, mut last_word) = (0, Spelling::default(), "");
    for token in list.split_inclusive(|it: char| !it.is_alphanumeric() && it != '_').chain([","]) {
        let word = token.trim_end_matches(|it: char| !it.is_alphanumeric() && it != '_');
        if depth == 0 && !word.is_empty() {
            param.name = std::mem::replace(&mut last_word, word);
        }
        match &token[word.len()..] {
            "<" => depth += 1,
            ">" => depth -= 1,
            "[" if depth == 0 => param.dimensions += 1,
            "," if depth == 0 && !param.name.is_empty() => params.push(std::mem::take(&mut param)),
            _ => {}
        }
    }
    Some(Glance { params, is_varargs: list.contains("...") })
}

impl Definition {
    fn glance_at(&self, slot: &Slot) -> Option<Glance<'_>> {
        glance(slot.text_after_name(self.scope.file())?)
    }

    /// The methods of this name, perhaps without some that cannot take this many arguments.
    pub fn methods_taking(&self, name: &str, count: usize) -> Vec<Method> {
        let may_be_implicit = matches!(self.class.kind, ClassKind::Enum | ClassKind::Record);
        if may_be_implicit || !self.class.is_library || self.slots_named(name).next().is_none() {
            return self.methods_named(name).to_vec();
        }
        let slots = self.slots_named(name).map(|(_, slot)| slot);
        let may_take = |slot: &&Slot| {
            self.glance_at(slot).is_none_or(|it| it.is_varargs || it.params.len() == count)
        };
        slots.filter(may_take).filter_map(|slot| self.method_in(slot)).collect()
    }

    /// A library method whose parameters are written like these types.
    pub fn method_spelled(&self, name: &str, types: &[&Type]) -> Option<Method> {
        let matches = |it: Glance| {
            !it.is_varargs
                && it.params.len() == types.len()
                && it.params.iter().zip(types).all(|(param, ty)| param.spells(ty))
        };
        let (_, slot) =
            self.slots_named(name).find(|(_, slot)| self.glance_at(slot).is_some_and(matches))?;
        self.method_in(slot)
    }

    /// Tests the methods that have been read before reading more.
    pub fn find_method(&self, name: &str, test: impl Fn(&Method) -> bool) -> Option<Method> {
        let slots = |is_read| {
            self.slots_named(name).filter(move |(_, it)| it.symbol.get().is_some() == is_read)
        };
        let mut declared =
            slots(true).chain(slots(false)).filter_map(|(_, slot)| self.method_in(slot));
        declared
            .find(&test)
            .or_else(|| self.methods_named(name).iter().find(|it| test(it)).cloned())
    }
}
