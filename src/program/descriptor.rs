//! Reading descriptors such as `[Ljava/lang/String;` and `(IJ)V`.

use serde::{Deserialize, Serialize};

/// What a local slot or an operand holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Kind {
    Int,
    Long,
    Float,
    Double,
    Reference,
}

impl Kind {
    /// `None` for `V`.
    pub fn of(descriptor: &str) -> Option<Kind> {
        Element::of(descriptor).map(Element::kind)
    }

    pub fn slots(self) -> u16 {
        if matches!(self, Kind::Long | Kind::Double) { 2 } else { 1 }
    }
}

/// What a field or an array element holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Element {
    Boolean,
    Byte,
    Char,
    Short,
    Int,
    Long,
    Float,
    Double,
    Reference,
}

impl Element {
    /// `None` for `V`.
    pub fn of(descriptor: &str) -> Option<Element> {
        Some(match descriptor.as_bytes().first()? {
            b'Z' => Element::Boolean,
            b'B' => Element::Byte,
            b'C' => Element::Char,
            b'S' => Element::Short,
            b'I' => Element::Int,
            b'J' => Element::Long,
            b'F' => Element::Float,
            b'D' => Element::Double,
            b'L' | b'[' => Element::Reference,
            _ => return None,
        })
    }

    pub fn kind(self) -> Kind {
        match self {
            Element::Long => Kind::Long,
            Element::Float => Kind::Float,
            Element::Double => Kind::Double,
            Element::Reference => Kind::Reference,
            _ => Kind::Int,
        }
    }

    /// The keyword of a primitive type.
    pub fn keyword(self) -> Option<&'static str> {
        Some(match self {
            Element::Boolean => "boolean",
            Element::Byte => "byte",
            Element::Char => "char",
            Element::Short => "short",
            Element::Int => "int",
            Element::Long => "long",
            Element::Float => "float",
            Element::Double => "double",
            Element::Reference => return None,
        })
    }
}

/// The descriptor of each parameter of a method.
pub fn parameters(method: &str) -> impl Iterator<Item = &str> {
    let mut rest = method.strip_prefix('(').unwrap_or_default();
    std::iter::from_fn(move || {
        let dimensions = rest.bytes().take_while(|&byte| byte == b'[').count();
        let length = match rest.as_bytes().get(dimensions)? {
            b')' => return None,
            b'L' => rest.find(';')? + 1,
            _ => dimensions + 1,
        };
        let (first, others) = rest.split_at(length);
        rest = others;
        Some(first)
    })
}

/// The descriptor of a method's result.
pub fn result(method: &str) -> &str {
    method.rsplit_once(')').map_or("V", |(_, result)| result)
}

/// The slots that a value of this type takes: none for `V`.
pub fn slots(descriptor: &str) -> u16 {
    Kind::of(descriptor).map_or(0, Kind::slots)
}

/// The slots that a method's parameters take, without `this`.
pub fn parameter_slots(method: &str) -> u16 {
    parameters(method).map(slots).sum()
}

/// The name that ops use for a reference type: `A` for `LA;`, and an array's descriptor as it is.
pub fn class_name(descriptor: &str) -> &str {
    descriptor.strip_prefix('L').and_then(|rest| rest.strip_suffix(';')).unwrap_or(descriptor)
}

/// The reverse of [`class_name`].
pub fn of_class(name: &str) -> String {
    if name.starts_with('[') { name.to_owned() } else { format!("L{name};") }
}

/// The type as Java writes it, such as `java.lang.String[]`.
pub fn java_name(descriptor: &str) -> String {
    let element = descriptor.trim_start_matches('[');
    let name = match Element::of(element).map(Element::keyword) {
        None => "void".to_owned(),
        Some(Some(keyword)) => keyword.to_owned(),
        Some(None) => class_name(element).replace('/', "."),
    };
    name + &"[]".repeat(descriptor.len() - element.len())
}
