//! Types as a Java programmer writes them, for messages.

use std::fmt;

use super::{Type, TypeVariable, Wildcard};

impl Type {
    /// The types with this separator between them.
    pub fn join(types: &[Type], separator: &str) -> String {
        types.iter().map(Type::to_string).collect::<Vec<_>>().join(separator)
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Type::Primitive(primitive) => f.write_str(primitive.keyword()),
            Type::Void => f.write_str("void"),
            Type::Null => f.write_str("null"),
            Type::Class(ty) if ty.args.is_empty() => ty.class.fmt(f),
            Type::Class(ty) => match &ty.args[ty.args.len() - ty.class.own_type_params().len()..] {
                [] => ty.class.fmt(f),
                own => write!(f, "{}<{}>", ty.class, Type::join(own, ", ")),
            },
            Type::Array(element) => write!(f, "{element}[]"),
            Type::Variable(variable) => variable.fmt(f),
            Type::Wildcard(wildcard) => wildcard.fmt(f),
            Type::Intersection(parts) => f.write_str(&Type::join(parts, " & ")),
            Type::Unknown(_) | Type::Error => f.write_str("…"),
        }
    }
}

impl fmt::Display for Wildcard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Wildcard::Unbounded => f.write_str("?"),
            Wildcard::Extends(bound) => write!(f, "? extends {bound}"),
            Wildcard::Super(bound) => write!(f, "? super {bound}"),
        }
    }
}

impl fmt::Display for TypeVariable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.captured() {
            Some(wildcard) => write!(f, "capture of {wildcard}"),
            None => f.write_str(self.name()),
        }
    }
}

impl fmt::Debug for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Debug for TypeVariable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
