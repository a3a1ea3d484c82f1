//! Boxing, and the caches of small values.
//!
//! A real cache is filled whole. Here its room is taken at once, but each box appears only when
//! it is first asked for, as one of the JVM's own objects.

use rustc_hash::FxHashMap;

use super::release;
use crate::machine::prelude::*;

struct Boxed {
    class: Known,
    value: KnownField,
}

macro_rules! boxed {
    ($($class:literal),*) => {
        [$(Boxed { class: Known::new($class), value: KnownField::new($class, "value") }),*]
    };
}

/// In the order of [`Element`].
static BOXES: [Boxed; 8] = boxed![
    "java/lang/Boolean",
    "java/lang/Byte",
    "java/lang/Character",
    "java/lang/Short",
    "java/lang/Integer",
    "java/lang/Long",
    "java/lang/Float",
    "java/lang/Double"
];

#[derive(Clone, Default)]
pub struct Caches {
    /// For each kind of box, the values from -128 to 127.
    small: [Vec<Ref>; 6],
    /// The `Integer`s that `-XX:AutoBoxCacheMax` adds.
    raised: FxHashMap<i64, Ref>,
    paid_for: [bool; 6],
    /// `IntegerCache.cache`, once a program has asked for it.
    table: Option<Ref>,
}

impl Caches {
    pub fn all(&self) -> impl Iterator<Item = Ref> {
        self.small.iter().flatten().chain(self.raised.values()).copied().filter(|it| !it.is_null())
    }

    fn slot(&mut self, kind: Element, value: i64) -> &mut Ref {
        if value > 127 {
            return self.raised.entry(value).or_insert(Ref::NULL);
        }
        let table = &mut self.small[kind as usize];
        table.resize(256, Ref::NULL);
        &mut table[(value + 128) as usize]
    }
}

pub fn bind_cache(name: &str) -> Option<Native> {
    Some(match name {
        "highestCached" => |m, _| Ok((highest_cached(m, Element::Int) as i32).into()),
        "useCache" => |m, a| {
            m.lang.boxes.table = Some(a.reference(0));
            Ok(().into())
        },
        _ => return None,
    })
}

pub fn bind(descriptor: &str) -> Option<Native> {
    Some(match Element::of(&descriptor[1..])? {
        Element::Byte => |m, a| value_of(m, Element::Byte, a.value(0)),
        Element::Char => |m, a| value_of(m, Element::Char, a.value(0)),
        Element::Short => |m, a| value_of(m, Element::Short, a.value(0)),
        Element::Int => |m, a| value_of(m, Element::Int, a.value(0)),
        Element::Long => |m, a| value_of(m, Element::Long, a.value(0)),
        Element::Float => |m, a| value_of(m, Element::Float, a.value(0)),
        Element::Double => |m, a| value_of(m, Element::Double, a.value(0)),
        Element::Boolean | Element::Reference => return None,
    })
}

/// Boxes a value of any type as `valueOf` does. This may have to initialise `Boolean` first.
#[inline]
pub fn value_of(m: &mut Machine, kind: Element, value: Value) -> Outcome {
    static TRUE: KnownField = KnownField::new("java/lang/Boolean", "TRUE");
    static FALSE: KnownField = KnownField::new("java/lang/Boolean", "FALSE");
    match kind {
        Element::Reference => Ok(value),
        Element::Boolean => {
            let class = m.known(&BOXES[kind as usize].class);
            m.initialise(class)?;
            Ok(m.get_static(if value.boolean() { &TRUE } else { &FALSE }))
        }
        Element::Float | Element::Double => Ok(new_box(m, kind, value)?.into()),
        _ if (-128..=highest_cached(m, kind)).contains(&value.long()) => cached(m, kind, value),
        _ => Ok(new_box(m, kind, value)?.into()),
    }
}

#[inline]
fn highest_cached(m: &Machine, kind: Element) -> i64 {
    let raised = m.settings().flags.auto_box_cache_max.filter(|_| kind == Element::Int);
    raised.map_or(127, |highest| highest.clamp(127, i32::MAX as u64) as i64)
}

#[inline]
fn new_box(m: &mut Machine, kind: Element, value: Value) -> Result<Ref, Stop> {
    let boxed = &BOXES[kind as usize];
    let class = m.known(&boxed.class);
    let object = m.new_object(class)?;
    m.set(object, &boxed.value, value);
    Ok(object)
}

fn cached(m: &mut Machine, kind: Element, value: Value) -> Outcome {
    if let (Element::Int, Some(table)) = (kind, m.lang.boxes.table) {
        return Ok(m.memory.load_ref(table, value.int() + 128).unwrap_or(Ref::NULL).into());
    }
    let mut object = *m.lang.boxes.slot(kind, value.long());
    if object.is_null() {
        object = m.uncounted(|m| new_box(m, kind, value))?;
        *m.lang.boxes.slot(kind, value.long()) = object;
    }
    if !m.lang.boxes.paid_for[kind as usize] {
        m.lang.boxes.paid_for[kind as usize] = true;
        let mut count =
            highest_cached(m, kind) as u64 + if kind == Element::Char { 1 } else { 129 };
        if release(m).has_box_cache_at_startup(kind == Element::Int) {
            count = count.saturating_sub(256);
        }
        let bytes = count * (m.memory.size(object) + 4);
        m.with_roots(|memory, roots| memory.jvm_allocates(bytes, bytes, roots))?;
    }
    Ok(object.into())
}

/// What the object holds and its kind, which is `Reference` for anything but a box.
pub fn unbox(m: &Machine, object: Ref) -> (Element, Value) {
    use Element::*;
    let name = &*m.class(m.class_of(object)).name;
    let kind = match name.strip_prefix("java/lang/") {
        Some("Boolean") => Boolean,
        Some("Byte") => Byte,
        Some("Character") => Char,
        Some("Short") => Short,
        Some("Integer") => Int,
        Some("Long") => Long,
        Some("Float") => Float,
        Some("Double") => Double,
        _ => return (Reference, object.into()),
    };
    (kind, m.get(object, &BOXES[kind as usize].value))
}
