//! `Field`, `Method` and `Constructor`. The checks and conversions are written in Java.

use std::rc::Rc;

use super::class::CLASSES;
use super::{array_of, boxes, unmodelled};
use crate::machine::prelude::*;
use crate::program::{self, Access, Name, descriptor};

const MEMBER: &str = "java/lang/reflect/AccessibleObject";
static OWNER: KnownField = KnownField::new(MEMBER, "clazz");
static NAME: KnownField = KnownField::new(MEMBER, "name");
static MODIFIERS: KnownField = KnownField::new(MEMBER, "modifiers");
static SLOT: KnownField = KnownField::new(MEMBER, "slot");

static FIELDS: Known = Known::new("[Ljava/lang/reflect/Field;");
static METHODS: Known = Known::new("[Ljava/lang/reflect/Method;");
static CONSTRUCTORS: Known = Known::new("[Ljava/lang/reflect/Constructor;");

/// The library's classes that have all the methods of the real ones, and so can be listed.
const LISTED: [(&str, &str); 9] = [
    ("java/lang/Object", "finalize wait equals toString hashCode getClass clone notify notifyAll"),
    ("java/lang/Record", "equals toString hashCode"),
    ("java/lang/Runnable", "run"),
    ("java/lang/Comparable", "compareTo"),
    ("java/lang/AutoCloseable", "close"),
    ("java/lang/Cloneable", ""),
    ("java/io/Closeable", "close"),
    ("java/io/Serializable", ""),
    ("java/util/concurrent/Callable", "call"),
];

pub fn bind(name: &str) -> Option<Native> {
    Some(match name {
        "caller" => caller,
        "initialise" => |m, a| {
            m.initialise(class(m, a))?;
            Ok(().into())
        },
        "allocate" => |m, a| Ok(m.new_object(class(m, a))?.into()),
        "rethrow" => |_, a| Err(Stop::Throw(a.reference(0))),
        "fields" => fields,
        "methods" => methods,
        "constructors" => |m, a| {
            let found = m.methods_named(class(m, a), "<init>");
            executables(m, a, &CONSTRUCTORS, found)
        },
        "getParameterCount" => {
            |m, a| Ok((descriptor::parameters(&method(m, a).descriptor).count() as i32).into())
        }
        "getParameterTypes" => |m, a| {
            let method = method(m, a);
            types(m, a, descriptor::parameters(&method.descriptor).map(String::from))
        },
        "getExceptionTypes" => {
            |m, a| types(m, a, method(m, a).throws.iter().map(|name| descriptor::of_class(name)))
        }
        "getReturnType" => |m, a| one_type(m, a, descriptor::result(&method(m, a).descriptor)),
        "getType" => |m, a| one_type(m, a, &field(m, a).descriptor),
        "callVoid" | "callForObject" | "callForBits" => call,
        "box" => |m, a| {
            use Element::*;
            let name = m.class(class(m, a)).name.clone();
            let mut kinds = [Boolean, Byte, Char, Short, Int, Long, Float, Double].into_iter();
            let kind = kinds.find(|kind| kind.keyword() == Some(&name)).unwrap_or(Long);
            boxes::value_of(m, kind, a.value(1))
        },
        "read" => |m, a| {
            let value = m.read_field(owner(m, a), slot(m, a) as usize, a.reference(1));
            boxes::value_of(
                m,
                Element::of(&field(m, a).descriptor).unwrap_or(Element::Reference),
                value,
            )
        },
        "write" => |m, a| {
            let value = unboxed(m, a.reference(2), &field(m, a).descriptor);
            m.write_field(owner(m, a), slot(m, a) as usize, a.reference(1), value);
            Ok(().into())
        },
        _ => return None,
    })
}

/// The class that a static native's first argument stands for.
fn class(m: &Machine, a: &Args) -> ClassId {
    m.class_of_mirror(a.reference(0))
}

fn owner(m: &Machine, a: &Args) -> ClassId {
    m.class_of_mirror(m.get(a.this(), &OWNER).reference())
}

fn slot(m: &Machine, a: &Args) -> u32 {
    m.get(a.this(), &SLOT).int() as u32
}

fn method(m: &Machine, a: &Args) -> Rc<program::Method> {
    m.method(MethodId::from_index(slot(m, a))).definition.clone()
}

fn field(m: &Machine, a: &Args) -> program::Field {
    let definition = m.class(owner(m, a)).definition.as_ref();
    definition.expect("a class with fields has a definition").fields[slot(m, a) as usize].clone()
}

fn caller(m: &mut Machine, _: &Args) -> Outcome {
    const DEEPEST: usize = 16;
    let is_reflection = |class: &ClassId| {
        let name = &*m.class(*class).name;
        name.starts_with("java/lang/reflect/")
            || matches!(name, "java/lang/Class" | "jmem/Reflection")
    };
    let classes = m.trace(DEEPEST).into_iter().map(|position| m.describe(position).class);
    match classes.into_iter().find(|class| !is_reflection(class)) {
        Some(class) => Ok(m.mirror(class)?.into()),
        None => Err(unmodelled(m, "reflection that calls itself by reflection")),
    }
}

/// One object for each name, modifiers and slot, in an array of `array_class`.
fn members(
    m: &mut Machine,
    a: &Args,
    array_class: &Known,
    found: Vec<(Name, Access, u32)>,
) -> Outcome {
    let array = m.known(array_class);
    let class = m.class(array).component.expect("members are listed in an array");
    m.charge(200 * found.len() as u64);
    array_of(m, array_class, found, |m, (name, access, slot)| {
        let (member, name) = (m.new_object(class)?, m.literal(&name)?);
        m.set(member, &OWNER, a.value(0));
        m.set(member, &NAME, name.into());
        m.set(member, &MODIFIERS, (access.bits() as i32).into());
        m.set(member, &SLOT, (slot as i32).into());
        Ok(member)
    })
}

/// Like the JVM, this hides the fields that tie the library to the machine.
fn fields(m: &mut Machine, a: &Args) -> Outcome {
    let is_shown = |owner: &program::Class, field: &program::Field| {
        let is_internal = owner.name.starts_with("java/lang/reflect/")
            || &*owner.name == "java/lang/Throwable" && &*field.name == "backtrace";
        !field.access.contains(Access::HIDDEN) && (!is_internal || field.constant.is_some())
    };
    let found = m.class(class(m, a)).definition.iter().flat_map(|owner| {
        let shown = owner.fields.iter().zip(0..).filter(|(field, _)| is_shown(owner, field));
        shown.map(|(field, slot)| (field.name.clone(), field.access, slot))
    });
    let found = found.collect();
    members(m, a, &FIELDS, found)
}

fn methods(m: &mut Machine, a: &Args) -> Outcome {
    let class = class(m, a);
    let mut names: Vec<Name> = match m.class(class).definition.as_deref() {
        None => Vec::new(),
        Some(_) if !a.reference(1).is_null() => vec![m.text(a.reference(1)).into()],
        Some(own) if !own.is_library => own.methods.iter().map(|it| it.name.clone()).collect(),
        Some(library) => match LISTED.iter().find(|(class, _)| **class == *library.name) {
            Some((_, names)) => names.split_whitespace().map(Name::from).collect(),
            None => {
                let what = format!("listing the methods of `{}`", library.binary_name());
                return Err(unmodelled(m, &what));
            }
        },
    };
    let mut seen = rustc_hash::FxHashSet::default();
    names.retain(|name| !name.starts_with('<') && seen.insert(name.clone()));
    let found = names.iter().flat_map(|name| m.methods_named(class, name)).collect();
    executables(m, a, &METHODS, found)
}

fn executables(m: &mut Machine, a: &Args, array_class: &Known, found: Vec<MethodId>) -> Outcome {
    let described = found.into_iter().map(|id| (&m.method(id).definition, id.index()));
    let shown = described.filter(|(method, _)| !method.is_hidden());
    let found = shown.map(|(method, slot)| (method.name.clone(), method.access, slot)).collect();
    members(m, a, array_class, found)
}

fn resolve(m: &mut Machine, a: &Args, descriptor: &str) -> Result<ClassId, Stop> {
    if descriptor == "V" {
        return Ok(m.primitive_class("void"));
    }
    let loader = m.loader_of(owner(m, a))?;
    m.class_of_descriptor(loader, descriptor)
}

fn one_type(m: &mut Machine, a: &Args, descriptor: &str) -> Outcome {
    let class = resolve(m, a, descriptor)?;
    Ok(m.mirror(class)?.into())
}

fn types(m: &mut Machine, a: &Args, descriptors: impl Iterator<Item = String>) -> Outcome {
    let classes: Vec<_> = descriptors.map(|it| resolve(m, a, &it)).collect::<Result<_, _>>()?;
    array_of(m, &CLASSES, classes, |m, class| m.mirror(class))
}

fn unboxed(m: &Machine, object: Ref, descriptor: &str) -> Value {
    match Element::of(descriptor) {
        Some(Element::Reference) => object.into(),
        _ => boxes::unbox(m, object).1,
    }
}

fn call(m: &mut Machine, a: &Args) -> Outcome {
    let (method, receiver) = (method(m, a), a.reference(1));
    let mut id = MethodId::from_index(slot(m, a));
    let mut values = Vec::new();
    if !method.is_static() {
        values.push(receiver.into());
        if !method.access.contains(Access::PRIVATE) && &*method.name != "<init>" {
            id = m.select_method(m.class_of(receiver), id)?;
        }
    }
    values.extend(descriptor::parameters(&method.descriptor).zip(0..).map(|(parameter, index)| {
        unboxed(m, m.memory.load_ref(a.reference(2), index).unwrap_or(Ref::NULL), parameter)
    }));
    Err(m.tail_call(id, &values))
}
