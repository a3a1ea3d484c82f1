//! Generic signatures, as the `Signature` attribute spells them. Each is `None` where the
//! descriptor says as much.

use super::ops;
use crate::compile::symbols::{Class, Field, Method};
use crate::compile::types::{Type, TypeVariable, Wildcard};
use crate::program::Name;

pub fn of_class(class: &Class) -> Option<Name> {
    let supertypes = class.supertypes();
    let supertypes = supertypes.superclass.iter().chain(&supertypes.interfaces);
    let text = parameters(&class.own_type_params()) + &supertypes.map(of_type).collect::<String>();
    text.contains('<').then(|| text.into())
}

pub fn of_field(field: &Field) -> Option<Name> {
    let text = of_type(&field.ty);
    (text != field.ty.descriptor()).then(|| text.into())
}

pub fn of_method(method: &Method, hides_parameters: bool) -> Option<Name> {
    let mut text = parameters(&method.type_params)
        + &ops::method_descriptor(method.params.iter().map(of_type), &of_type(&method.result));
    if method.thrown.iter().any(|thrown| matches!(thrown, Type::Variable(_))) {
        text.extend(method.thrown.iter().map(|thrown| format!("^{}", of_type(thrown))));
    }
    (hides_parameters || text != method.descriptor()).then(|| text.into())
}

fn parameters(variables: &[TypeVariable]) -> String {
    let parameter = |variable: &TypeVariable| {
        let bounds = match variable.upper() {
            Type::Intersection(parts) => parts.to_vec(),
            bound => vec![bound],
        };
        let no_class = bounds[0].class().is_some_and(Class::is_interface);
        let bounds: String = bounds.iter().map(|bound| format!(":{}", of_type(bound))).collect();
        format!("{}{}{bounds}", variable.name(), if no_class { ":" } else { "" })
    };
    bracketed(variables.iter().map(parameter).collect())
}

fn bracketed(list: String) -> String {
    if list.is_empty() { list } else { format!("<{list}>") }
}

fn of_type(ty: &Type) -> String {
    match ty {
        Type::Class(ty) => format!("L{};", of_parameterized(&ty.class, &ty.args)),
        Type::Array(element) => format!("[{}", of_type(element)),
        Type::Variable(variable) if variable.captured().is_none() => {
            format!("T{};", variable.name())
        }
        Type::Wildcard(wildcard) => match &**wildcard {
            Wildcard::Unbounded => "*".into(),
            Wildcard::Extends(bound) => format!("+{}", of_type(bound)),
            Wildcard::Super(bound) => format!("-{}", of_type(bound)),
        },
        _ => ty.descriptor(),
    }
}

fn of_parameterized(class: &Class, args: &[Type]) -> String {
    let inherited = class.generic_outer().map_or(0, |outer| outer.type_params().len());
    let (inherited, own) = args.split_at(inherited.min(args.len()));
    let own = bracketed(own.iter().map(of_type).collect());
    match class.generic_outer().filter(|_| !inherited.is_empty()) {
        Some(outer) => format!("{}.{}{own}", of_parameterized(outer, inherited), class.name),
        None => format!("{}{own}", class.internal_name),
    }
}
