//! The lines that declare a class, a field or a method.

use super::signature::Reader;
use crate::program::{Access, Class, Field, Method};

const OBJECT: &str = "java.lang.Object";

/// The words for those of `meaningful` that are set, each followed by a space.
fn modifiers(access: Access, meaningful: Access) -> String {
    let words = [
        (Access::PUBLIC, "public "),
        (Access::PRIVATE, "private "),
        (Access::PROTECTED, "protected "),
        (Access::STATIC, "static "),
        (Access::FINAL, "final "),
        (Access::SYNCHRONIZED, "synchronized "),
        (Access::VOLATILE, "volatile "),
        (Access::TRANSIENT, "transient "),
        (Access::NATIVE, "native "),
        (Access::ABSTRACT, "abstract "),
    ];
    let set = access & meaningful;
    words.into_iter().filter(|(flag, _)| set.contains(*flag)).map(|(_, word)| word).collect()
}

fn dotted(name: &str) -> String {
    name.replace('/', ".")
}

fn clause(keyword: &str, types: &[String], separator: &str) -> String {
    if types.is_empty() { String::new() } else { format!(" {keyword} {}", types.join(separator)) }
}

pub fn class(class: &Class) -> String {
    // A class file knows a class only as public or not.
    let mut access = class.access;
    access.set(Access::PUBLIC, access.intersects(Access::PUBLIC | Access::PROTECTED));
    access.set(Access::ABSTRACT, access.contains(Access::ABSTRACT) && !class.is_interface());
    let modifiers = modifiers(access, Access::PUBLIC | Access::FINAL | Access::ABSTRACT);
    let (parameters, mut supertypes, separator) = match &class.signature {
        Some(signature) => {
            let mut reader = Reader::new(signature);
            (reader.type_parameters(), reader.types_until(None), ", ")
        }
        None => {
            let names = class.superclass.iter().chain(&class.interfaces);
            (String::new(), names.map(|name| dotted(name)).collect(), ",")
        }
    };
    let interfaces = supertypes.split_off(supertypes.len().min(1));
    supertypes.retain(|superclass| superclass != OBJECT);
    let (kind, inherits) =
        if class.is_interface() { ("interface", "extends") } else { ("class", "implements") };
    format!(
        "{modifiers}{kind} {}{parameters}{}{}",
        class.binary_name(),
        clause("extends", &supertypes, separator),
        clause(inherits, &interfaces, separator),
    )
}

pub fn field(field: &Field) -> String {
    let ty = Reader::new(field.signature.as_ref().unwrap_or(&field.descriptor)).next_type();
    format!("{}{ty} {}", modifiers(field.access, Access::all()), field.name)
}

pub fn method(class: &Class, method: &Method) -> String {
    if &*method.name == "<clinit>" {
        return "static {}".into();
    }
    let mut modifiers = modifiers(method.access, !(Access::BRIDGE | Access::VARARGS));
    let is_default = !method.access.intersects(Access::ABSTRACT | Access::STATIC | Access::PRIVATE);
    if class.is_interface() && is_default {
        modifiers.push_str("default ");
    }
    let mut reader = Reader::new(method.signature.as_ref().unwrap_or(&method.descriptor));
    let generics = reader.type_parameters();
    let mut parameters = reader.parameters().join(", ");
    if let Some(fixed) =
        parameters.strip_suffix("[]").filter(|_| method.access.contains(Access::VARARGS))
    {
        parameters = format!("{fixed}...");
    }
    let result = reader.next_type();
    let name = match &*method.name {
        "<init>" => class.binary_name(),
        name => format!("{result} {name}"),
    };
    let mut thrown = reader.types_until(None);
    if thrown.is_empty() {
        thrown = method.throws.iter().map(|name| dotted(name)).collect();
    }
    let space = if generics.is_empty() { "" } else { " " };
    format!("{modifiers}{generics}{space}{name}({parameters}){}", clause("throws", &thrown, ", "))
}
