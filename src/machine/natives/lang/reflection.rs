//! `Field`, `Method` and `Constructor`. The checks and conversions are written in Java.

use std::rc::Rc;

use indexmap::IndexSet;

use super::chars::STRINGS;
use super::class::{CLASSES, mirror_or_null};
use super::{array_of, boxes, unmodelled};
use crate::machine::dynamic::proxy;
use crate::machine::prelude::*;
use crate::program::{self, Access, Annotated, Constant, ElementValue, Name, descriptor};

const MEMBER: &str = "java/lang/reflect/AccessibleObject";
static OWNER: KnownField = KnownField::new(MEMBER, "clazz");
static NAME: KnownField = KnownField::new(MEMBER, "name");
static MODIFIERS: KnownField = KnownField::new(MEMBER, "modifiers");
static SLOT: KnownField = KnownField::new(MEMBER, "slot");

static FIELDS: Known = Known::new("[Ljava/lang/reflect/Field;");
static METHODS: Known = Known::new("[Ljava/lang/reflect/Method;");
static CONSTRUCTORS: Known = Known::new("[Ljava/lang/reflect/Constructor;");

pub fn bind(name: &str) -> Option<Native> {
    Some(match name {
        "caller" => caller,
        "initialise" => |m, a| {
            m.initialise(class(m, a))?;
            Ok(().into())
        },
        "allocate" => |m, a| Ok(m.new_object(class(m, a))?.into()),
        "rethrow" => |_, a| Err(Stop::Throw(a.reference(0))),
        "enumConstants" => enum_constants,
        "fields" => fields,
        "ownFields" => |m, a| {
            let definition = m.class(class(m, a)).definition.clone();
            members(m, a, &FIELDS, shown_fields(definition.as_deref(), 0..))
        },
        "methods" => methods,
        "ownMethods" => |m, a| {
            let found = m.methods_named(class(m, a), &m.text(a.reference(1)));
            executables(m, a, &METHODS, found)
        },
        "constructors" => |m, a| {
            let found = declared_methods(m, class(m, a), Some("<init>"));
            executables(m, a, &CONSTRUCTORS, found)
        },
        "enclosing" => enclosing,
        "hasInitialiser" => {
            |m, a| Ok((!m.methods_named(class(m, a), "<clinit>").is_empty()).into())
        }
        "listsMethods" => |m, a| Ok(lists_methods(m, class(m, a)).into()),
        "mentioned" => |m, a| {
            let found = m.mentioned(class(m, a), &m.text(a.reference(1)))?;
            Ok(m.mirror(found)?.into())
        },
        "signature" => signature,
        "annotations" => annotations,
        "proxyClass" => |m, a| {
            let found = m.proxy_class(a.reference(0), &classes_in(m, a.reference(1)));
            mirror_or_null(m, found)
        },
        "defineProxy" => define_proxy,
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
        "callVoid" | "callForObject" | "callForBits" => |m, a| call(m, a, true),
        "exactVoid" | "exactForObject" | "exactForBits" => |m, a| call(m, a, false),
        "box" => |m, a| {
            use Element::*;
            let name = m.class(class(m, a)).name.clone();
            let mut kinds = [Boolean, Byte, Char, Short, Int, Long, Float, Double].into_iter();
            let kind = kinds.find(|kind| kind.keyword() == Some(&name)).unwrap_or(Long);
            boxes::value_of(m, kind, a.value(1))
        },
        "read" => |m, a| {
            let field = field(m, a);
            let value = match (own_field(m, a), field.constant) {
                (Some((owner, index)), _) => m.read_field(owner, index, a.reference(1)),
                (None, Some(Constant::Long(bits))) => bits.into(),
                _ => return Err(lacks_field(m, a)),
            };
            boxes::value_of(m, Element::of(&field.descriptor).unwrap_or(Element::Reference), value)
        },
        "write" => |m, a| {
            let value = unboxed(m, a.reference(2), &field(m, a).descriptor);
            let (owner, index) = own_field(m, a).ok_or_else(|| lacks_field(m, a))?;
            m.write_field(owner, index, a.reference(1), value);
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

/// A slot below zero counts among the JDK's fields, from -1 down.
fn field(m: &Machine, a: &Args) -> program::Field {
    let (owner, slot) = (owner(m, a), slot(m, a) as i32);
    let definition = if slot < 0 { m.reflected(owner) } else { m.class(owner).definition.clone() };
    definition.expect("a class with fields has a definition").fields[slot.max(!slot) as usize]
        .clone()
}

/// Where the library has the field, if it does.
fn own_field(m: &Machine, a: &Args) -> Option<(ClassId, usize)> {
    if let Ok(index) = usize::try_from(slot(m, a) as i32) {
        return Some((owner(m, a), index));
    }
    let wanted = field(m, a);
    let key = |it: &program::Field| (it.name.clone(), it.is_static(), Element::of(&it.descriptor));
    let has_it = |class| {
        m.class(class).definition.as_ref()?.fields.iter().position(|it| key(it) == key(&wanted))
    };
    let reach = if wanted.is_static() { 1 } else { usize::MAX };
    m.superclasses(owner(m, a)).take(reach).find_map(|class| Some((class, has_it(class)?)))
}

fn lacks_field(m: &mut Machine, a: &Args) -> Stop {
    let what = format!("the field `{}.{}`", m.class(owner(m, a)).binary_name(), field(m, a).name);
    unmodelled(m, &what)
}

fn enum_constants(m: &mut Machine, a: &Args) -> Outcome {
    let class = class(m, a);
    m.initialise(class)?;
    let fields = m.class(class).definition.iter().flat_map(|it| &it.fields);
    let values = fields.into_iter().position(|field| {
        field.access.contains(Access::SYNTHETIC) && field.name.starts_with("$VALUES")
    });
    Ok(values.map_or(Value::NULL, |index| m.read_field(class, index, Ref::NULL)))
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
fn shown_fields(
    class: Option<&program::Class>,
    slots: impl Iterator<Item = u32>,
) -> Vec<(Name, Access, u32)> {
    let Some(class) = class else { return Vec::new() };
    let is_shown = |field: &program::Field| {
        let is_internal = class.name.starts_with("java/lang/reflect/")
            && !class.name.ends_with("Proxy")
            || &*class.name == "java/lang/Throwable" && &*field.name == "backtrace";
        !field.access.contains(Access::HIDDEN) && (!is_internal || field.constant.is_some())
    };
    let shown = class.fields.iter().zip(slots).filter(|(field, _)| is_shown(field));
    shown.map(|(field, slot)| (field.name.clone(), field.access, slot)).collect()
}

fn fields(m: &mut Machine, a: &Args) -> Outcome {
    let found = match m.jdk_class(class(m, a)) {
        Some(real) => shown_fields(Some(&real.class), (0..).map(|index: u32| !index)),
        None => shown_fields(
            m.class(class(m, a)).definition.as_deref().filter(|it| it.opaque.is_none()),
            0..,
        ),
    };
    members(m, a, &FIELDS, found)
}

pub fn lists_methods(m: &Machine, class: ClassId) -> bool {
    let own = m.class(class);
    own.definition.is_none()
        || own.is_hidden()
        || !own.is_library()
        || m.jdk_class(class).is_some_and(|it| it.lists_methods)
}

/// Those of one name, or else all but the constructors and the initialiser.
fn declared_methods(m: &mut Machine, class: ClassId, name: Option<&str>) -> Vec<MethodId> {
    let is_wanted = |it: &str| name.map_or(!it.starts_with('<'), |name| it == name);
    if let Some(mut all) = m.jdk_methods(class) {
        all.retain(|&it| is_wanted(&m.method(it).definition.name));
        return all;
    }
    let own = m.class(class).definition.iter().flat_map(|it| &it.methods).map(|it| it.name.clone());
    let names: IndexSet<Name> =
        own.chain(name.map(Name::from)).filter(|it| is_wanted(it)).collect();
    names.iter().flat_map(|name| m.methods_named(class, name)).collect()
}

fn methods(m: &mut Machine, a: &Args) -> Outcome {
    let (class, name) =
        (class(m, a), Some(a.reference(1)).filter(|it| !it.is_null()).map(|it| m.text(it)));
    if name.is_none() && !lists_methods(m, class) {
        let what = format!("listing the methods of `{}`", m.class(class).binary_name());
        return Err(unmodelled(m, &what));
    }
    let is_initialiser = name.as_ref().is_some_and(|it| it.starts_with('<'));
    let found =
        if is_initialiser { Vec::new() } else { declared_methods(m, class, name.as_deref()) };
    executables(m, a, &METHODS, found)
}

/// `Reflection.enclosing(outer, inner)`: the one method or constructor that `inner` stands in, or none.
fn enclosing(m: &mut Machine, a: &Args) -> Outcome {
    let (outer, inner) = (class(m, a), m.class_of_mirror(a.reference(1)));
    let place = m.class(inner).definition.as_ref().and_then(|it| it.enclosing_method);
    let method = place.and_then(|it| m.class(outer).definition.as_ref()?.methods.get(it).cloned());
    let Some(method) = method else { return executables(m, a, &METHODS, Vec::new()) };
    let mut found = m.methods_named(outer, &method.name);
    found.retain(|&it| m.method(it).definition.descriptor == method.descriptor);
    executables(m, a, if &*method.name == "<init>" { &CONSTRUCTORS } else { &METHODS }, found)
}

/// A proxy's methods are hidden only from stack traces.
fn executables(m: &mut Machine, a: &Args, array_class: &Known, found: Vec<MethodId>) -> Outcome {
    let ignored = if m.class(class(m, a)).is_proxy() {
        Access::HIDDEN | Access::SYNTHETIC
    } else {
        Access::empty()
    };
    let described = found.into_iter().map(|id| {
        let method = &m.method(id).definition;
        (method.name.clone(), method.access - ignored, id.index())
    });
    let found = described.filter(|it| !it.1.contains(Access::HIDDEN)).collect();
    members(m, a, array_class, found)
}

fn resolve(m: &mut Machine, a: &Args, descriptor: &str) -> Result<ClassId, Stop> {
    m.mentioned(owner(m, a), descriptor)
}

/// What a `Class`, `Field`, `Method` or `Constructor` stands for.
enum Declaration {
    Class(ClassId),
    Field(program::Field),
    Method(Rc<program::Method>),
}

fn declaration(m: &Machine, a: &Args) -> Declaration {
    match m.classes.of_mirror(a.this()) {
        Some(class) => Declaration::Class(class),
        None if m.class(m.class_of(a.this())).name.ends_with("/Field") => {
            Declaration::Field(field(m, a))
        }
        None => Declaration::Method(method(m, a)),
    }
}

/// Null where the erased types say it all.
fn signature(m: &mut Machine, a: &Args) -> Outcome {
    let signature = match declaration(m, a) {
        Declaration::Class(class) => m.reflected(class).and_then(|it| it.signature.clone()),
        Declaration::Field(field) if !m.class(owner(m, a)).is_library() => field.signature,
        Declaration::Method(method) if lists_methods(m, owner(m, a)) => method.signature.clone(),
        _ => {
            let what = format!(
                "the generic types of this member of `{}`",
                m.class(owner(m, a)).binary_name()
            );
            return Err(unmodelled(m, &what));
        }
    };
    signature.map_or(Ok(Value::NULL), |text| Ok(m.new_text(&text)?.into()))
}

/// The values as the words that `jmem.Annotations` reads. The second argument is a parameter's
/// number, or from -1 down stands for the member itself, its default, and a record's component.
fn annotations(m: &mut Machine, a: &Args) -> Outcome {
    let class = m.classes.of_mirror(a.this()).unwrap_or_else(|| owner(m, a));
    let definition = m.class(class).definition.clone();
    let position = |method: &program::Method| {
        let is_it =
            |it: &Rc<program::Method>| it.name == method.name && it.descriptor == method.descriptor;
        match definition.as_ref()? {
            own if !own.is_library => own.methods.iter().position(is_it),
            _ => m.reflected(class)?.methods.iter().position(is_it),
        }
    };
    let place = match (declaration(m, a), a.int(1)) {
        (Declaration::Class(_), _) => Some(Annotated::Class),
        (Declaration::Field(_), -1) => Some(Annotated::Field(slot(m, a) as usize)),
        (Declaration::Field(_), _) => Some(Annotated::Component(slot(m, a) as usize)),
        (Declaration::Method(it), -1) => position(&it).map(Annotated::Method),
        (Declaration::Method(it), -2) => position(&it).map(Annotated::Default),
        (Declaration::Method(it), index) => {
            position(&it).map(|it| Annotated::Parameter(it, index as usize))
        }
    };
    let mut words = Vec::new();
    let found = definition.iter().flat_map(|it| &it.annotations).filter(|it| Some(it.0) == place);
    found.for_each(|(_, value)| spell(value, &mut words));
    array_of(m, &STRINGS, words, |m, word| m.new_text(&word))
}

fn spell(value: &ElementValue, words: &mut Vec<String>) {
    match value {
        ElementValue::Name(name) | ElementValue::Constant(Constant::Class(name)) => {
            words.push(name.to_string())
        }
        ElementValue::Constant(Constant::String(text)) => {
            words.push(String::from_utf16_lossy(text))
        }
        ElementValue::Constant(Constant::Int(number)) => words.push(number.to_string()),
        ElementValue::Constant(Constant::Long(number)) => words.push(number.to_string()),
        ElementValue::Constant(Constant::Float(number)) => {
            words.push((number.to_bits() as i32).to_string())
        }
        ElementValue::Constant(Constant::Double(number)) => {
            words.push((number.to_bits() as i64).to_string())
        }
        ElementValue::Array(items) => {
            words.push(items.len().to_string());
            items.iter().for_each(|item| spell(item, words));
        }
        ElementValue::Annotation(annotation) => {
            words.extend([
                descriptor::of_class(&annotation.class),
                annotation.elements.len().to_string(),
            ]);
            for (name, value) in &annotation.elements {
                words.push(name.to_string());
                spell(value, words);
            }
        }
    }
}

fn elements(m: &Machine, array: Ref) -> impl Iterator<Item = Ref> {
    (0..m.memory.length(array) as i32).filter_map(move |index| m.memory.load_ref(array, index))
}

fn classes_in(m: &Machine, array: Ref) -> Vec<ClassId> {
    elements(m, array).map(|mirror| m.class_of_mirror(mirror)).collect()
}

/// Takes the loader, the interfaces, the name, the modifiers and the methods.
fn define_proxy(m: &mut Machine, a: &Args) -> Outcome {
    if m.is_looking() {
        let hint = "do that in a statement of its own, and look at the result";
        return Err(
            m.refuse_with_hint("this directive would define a class, but it may only look", hint)
        );
    }
    let interfaces =
        classes_in(m, a.reference(1)).into_iter().map(|it| m.class(it).name.clone()).collect();
    let handed: Vec<Ref> = elements(m, a.reference(4)).collect();
    let id = |&object: &Ref| MethodId::from_index(m.get(object, &SLOT).int() as u32);
    let methods: Vec<_> = handed.iter().map(|it| m.method(id(it)).definition.clone()).collect();
    let (name, access) =
        (m.text(a.reference(2)).replace('.', "/"), Access::from_bits_retain(a.int(3) as u32));
    let class = m.define_generated(
        a.reference(0),
        proxy::class(name.into(), access, interfaces, &methods),
    )?;
    for (index, method) in handed.into_iter().enumerate() {
        m.write_field(class, index, Ref::NULL, method.into());
    }
    Ok(m.mirror(class)?.into())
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

fn call(m: &mut Machine, a: &Args, is_virtual: bool) -> Outcome {
    let (method, receiver) = (method(m, a), a.reference(1));
    let mut id = MethodId::from_index(slot(m, a));
    let mut values = Vec::new();
    if m.class(owner(m, a)).is_library() {
        let found = match &*method.name {
            "<init>" => m.find_method(owner(m, a), "<init>", &method.descriptor),
            name => m.inherited_method(owner(m, a), name, &method.descriptor),
        };
        id = found.ok_or_else(|| m.lacks(owner(m, a), &method.name, &method.descriptor))?;
    }
    if !method.is_static() {
        values.push(receiver.into());
        if is_virtual && !method.access.contains(Access::PRIVATE) && &*method.name != "<init>" {
            id = m.select_method(m.class_of(receiver), id)?;
        }
    }
    values.extend(descriptor::parameters(&method.descriptor).zip(0..).map(|(parameter, index)| {
        unboxed(m, m.memory.load_ref(a.reference(2), index).unwrap_or(Ref::NULL), parameter)
    }));
    Err(m.tail_call(id, &values))
}
