//! What a `Class` object says about its class.

use super::{array, array_of, text_of};
use crate::machine::prelude::*;
use crate::program::{Access, Name, Nesting, descriptor};

pub static CLASSES: Known = Known::new("[Ljava/lang/Class;");

pub fn bind(name: &str) -> Option<Native> {
    Some(match name {
        "primitive" => |m, a| {
            let keyword = descriptor::java_name(&char::from(a.char(0) as u8).to_string());
            let class = m.primitive_class(&keyword);
            Ok(m.mirror(class)?.into())
        },
        "forName" => for_name,
        "getName" => |m, a| {
            m.charge(200);
            Ok(m.literal(&m.class(this(m, a)).binary_name())?.into())
        },
        "getSimpleName" => |m, a| Ok(m.new_text(&simple_name(m, this(m, a)))?.into()),
        "getClassLoader" => |m, a| Ok(m.loader_of(this(m, a))?.into()),
        "getSuperclass" => |m, a| {
            let class = m.class(this(m, a));
            let superclass = match m.jdk_class(this(m, a)) {
                _ if class.is_interface() => None,
                Some(real) => real.class.superclass.as_ref().map(|name| {
                    let own = m.superclasses(this(m, a)).find(|&it| stands_for(m, it, name));
                    own.unwrap_or_else(|| m.library_or_phantom(name))
                }),
                None => class.superclass,
            };
            mirror_or_null(m, superclass)
        },
        "getInterfaces" => |m, a| {
            let interfaces = match m.jdk_class(this(m, a)) {
                Some(real) => {
                    real.class.interfaces.iter().map(|it| m.library_or_phantom(it)).collect()
                }
                None => m.interfaces(this(m, a)),
            };
            array_of(m, &CLASSES, interfaces, |m, class| m.mirror(class))
        },
        "getDeclaredClasses" => declared_classes,
        "permitted" => permitted,
        "getComponentType" => |m, a| mirror_or_null(m, m.class(this(m, a)).component),
        "arrayType" => |m, a| {
            let class = array::array_class(m, this(m, a))?;
            Ok(m.mirror(class)?.into())
        },
        "getEnclosingClass" => enclosing_class,
        "getModifiers" => |m, a| Ok((modifiers(m, this(m, a)).bits() as i32).into()),
        "isInstance" => |m, a| {
            let object = a.reference(1);
            Ok((!object.is_null() && m.is_instance(object, this(m, a))).into())
        },
        "isAssignableFrom" => |m, a| {
            m.non_null(a.reference(1))?;
            Ok(m.is_subtype(m.class_of_mirror(a.reference(1)), this(m, a)).into())
        },
        "isArray" => |m, a| Ok(m.class(this(m, a)).is_array().into()),
        "isPrimitive" => |m, a| Ok(m.class(this(m, a)).is_primitive().into()),
        "isHidden" => |m, a| Ok(m.class(this(m, a)).is_hidden().into()),
        "isMemberClass" => |m, a| Ok(matches!(nesting(m, a), Nesting::Member { .. }).into()),
        "isLocalClass" => |m, a| Ok(matches!(nesting(m, a), Nesting::Local { .. }).into()),
        "isAnonymousClass" => |m, a| Ok(matches!(nesting(m, a), Nesting::Anonymous { .. }).into()),
        "desiredAssertionStatus" => |m, a| {
            let own = m.class(this(m, a)).definition.as_ref().is_some_and(|it| !it.is_library);
            Ok((own && m.settings().flags.assertions == Some(true)).into())
        },
        _ => return None,
    })
}

fn this(m: &Machine, a: &Args) -> ClassId {
    m.class_of_mirror(a.this())
}

pub fn mirror_or_null(m: &mut Machine, class: Option<ClassId>) -> Outcome {
    class.map_or(Ok(Value::NULL), |class| Ok(m.mirror(class)?.into()))
}

/// The internal form of a binary name, unless it is spelt with slashes already.
pub fn internal_name(binary: &str) -> Option<String> {
    (!binary.contains('/')).then(|| binary.replace('.', "/"))
}

fn for_name(m: &mut Machine, a: &Args) -> Outcome {
    let given = text_of(m, a.reference(0))?;
    let Some(name) = internal_name(&given).filter(|name| !name.is_empty()) else {
        return Err(m.throw("java/lang/ClassNotFoundException", &given));
    };
    let class = m.resolve_class(a.reference(2), &name)?;
    if a.boolean(1) {
        m.initialise(class)?;
    }
    Ok(m.mirror(class)?.into())
}

fn simple_name(m: &Machine, class: ClassId) -> String {
    let class = m.class(class);
    match (class.component, &class.definition) {
        (Some(component), _) => simple_name(m, component) + "[]",
        _ if class.real_name() != &*class.name => {
            let last = class.real_name().rsplit(['/', '$']).next().unwrap_or_default();
            last.trim_start_matches(|it: char| it.is_ascii_digit()).to_owned()
        }
        (None, Some(definition)) if !class.is_hidden() => definition.simple_name.to_string(),
        _ => class.binary_name().rsplit('.').next().unwrap_or_default().to_owned(),
    }
}

fn modifiers(m: &Machine, class: ClassId) -> Access {
    let visibility = Access::PUBLIC | Access::PROTECTED | Access::PRIVATE;
    match (m.class(class).component, m.reflected(class)) {
        (Some(component), _) => {
            modifiers(m, component) & visibility | Access::ABSTRACT | Access::FINAL
        }
        (None, Some(definition)) => definition.access - Access::HIDDEN,
        (None, None) => Access::PUBLIC | Access::ABSTRACT | Access::FINAL,
    }
}

fn nesting(m: &Machine, a: &Args) -> Nesting {
    m.class(this(m, a)).definition.as_ref().map_or(Nesting::TopLevel, |it| it.nesting.clone())
}

fn enclosing_class(m: &mut Machine, a: &Args) -> Outcome {
    let (Nesting::Member { outer } | Nesting::Local { outer } | Nesting::Anonymous { outer }) =
        nesting(m, a)
    else {
        return Ok(Value::NULL);
    };
    let loader = m.loader_of(this(m, a))?;
    let outer = m.resolve_class(loader, &outer)?;
    Ok(m.mirror(outer)?.into())
}

/// javac lists them last first.
fn declared_classes(m: &mut Machine, a: &Args) -> Outcome {
    let class = this(m, a);
    if !super::reflection::lists_methods(m, class) {
        let what = format!("listing the classes in `{}`", m.class(class).binary_name());
        return Err(super::unmodelled(m, &what));
    }
    let names = m.jdk_class(class).map(|it| it.member_classes.clone()).unwrap_or_else(|| {
        let member = Nesting::Member { outer: m.class(class).name.clone() };
        let members = m.program().classes.iter().rev().filter(|it| it.nesting == member);
        members.map(|it| it.name.clone()).collect()
    });
    classes_named(m, class, &names)
}

fn classes_named(m: &mut Machine, owner: ClassId, names: &[Name]) -> Outcome {
    let found = names.iter().map(|name| m.mentioned(owner, &descriptor::of_class(name)));
    let found = found.collect::<Result<Vec<_>, _>>()?;
    array_of(m, &CLASSES, found, |m, class| m.mirror(class))
}

/// Nothing for a class of the library. An enum permits the bodies of its constants.
fn permitted(m: &mut Machine, a: &Args) -> Outcome {
    let class = this(m, a);
    let names: Vec<Name> = match m.class(class).definition.as_ref().filter(|it| !it.is_library) {
        Some(own) if own.access.contains(Access::ENUM) => {
            let all = m.program().classes.iter();
            let bodies = all.filter(|it| it.superclass.as_ref() == Some(&own.name));
            bodies.map(|it| it.name.clone()).collect()
        }
        Some(own) => own.permitted.clone(),
        None => Vec::new(),
    };
    classes_named(m, class, &names)
}

/// Whether it is the library's class for the JDK's of this name, which may not be its own.
fn stands_for(m: &Machine, class: ClassId, name: &str) -> bool {
    let opaque = m.class(class).definition.as_ref().and_then(|it| it.opaque.as_ref());
    opaque.is_some_and(|it| it.real_name.as_deref() == Some(name))
}
