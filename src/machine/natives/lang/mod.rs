//! The native methods of `java.lang`, of formatting and of regular expressions.
//!
//! Each allocates what the real method leaves on the heap, and reaches nothing of the host.

mod array;
mod beans;
mod bounds;
pub mod boxes;
pub(in crate::machine) mod builder;
mod character;
mod class;
mod console;
pub(super) mod encoding;
mod format;
mod input;
mod loader;
mod locale;
mod math;
mod number;
mod raw;
mod reflection;
mod regex;
mod string;
mod system;
mod throwable;
mod unmanaged;

pub use loader::new_app_loader;
pub use throwable::{describe_throwable, initialise_throwable};

use crate::machine::prelude::*;
use crate::machine::strings::chars;
use crate::memory::ShapeId;
use crate::program::decimal;
use crate::settings::Release;

const ILLEGAL_ARGUMENT: &str = "java/lang/IllegalArgumentException";
const NULL_POINTER: &str = "java/lang/NullPointerException";

/// What these natives remember during one run. The objects in it are all start-up objects.
/// It is copied before each probe, and put back afterwards.
#[derive(Clone, Default)]
pub struct State {
    /// That of the arrays that hold stack traces, once there is one.
    pub backtrace_shape: Option<ShapeId>,
    boxes: boxes::Caches,
    console: console::Unfinished,
    /// The bytes of the `input` key that have been read.
    input_read: usize,
    properties: system::Properties,
    regex: regex::Cache,
}

impl State {
    /// Goes back to a copy. A shape can't be taken back, so that stays.
    pub fn restore(&mut self, earlier: State) {
        *self = State { backtrace_shape: self.backtrace_shape, ..earlier };
    }

    pub fn roots(&self, visit: &mut dyn FnMut(Ref)) {
        self.boxes.all().chain(self.properties.values().copied()).for_each(visit);
    }
}

pub fn bind(class: &str, name: &str, descriptor: &str) -> Option<Native> {
    match class.strip_prefix("java/lang/").unwrap_or(class) {
        "String" => string::bind(name, descriptor),
        "AbstractStringBuilder" | "StringBuilder" | "StringBuffer" => {
            builder::bind(name, descriptor)
        }
        "Byte" | "Short" | "Integer" | "Long" | "Float" | "Double" | "Character"
            if name == "valueOf" =>
        {
            boxes::bind(descriptor)
        }
        "Byte" | "Short" | "Integer" | "Long" | "Float" | "Double" => {
            number::bind(name, descriptor).or_else(|| boxes::bind_cache(name))
        }
        "Character" => character::bind(name),
        "Math" => math::bind(name, descriptor),
        "StrictMath" => math::bind_strict(name, descriptor),
        "System" | "Runtime" => system::bind(name),
        "jmem/StandardInput" => input::bind(name),
        "java/io/PrintStream" => console::bind(name),
        "Throwable" | "StackTraceElement" => throwable::bind(name),
        "Class" => class::bind(name),
        "ClassLoader" | "jmem/CopyLoader" => loader::bind(name),
        "reflect/Array" => array::bind(name),
        "jmem/Reflection" | "reflect/Executable" | "reflect/Method" | "reflect/Field" => {
            reflection::bind(name)
        }
        "jmem/Formatting" => Some(format::advance),
        "jmem/Conventions" => Some(locale::find),
        "jmem/Beans" => beans::bind(name),
        "sun/misc/Unsafe" => unmanaged::bind(name).or_else(|| raw::bind(name)),
        "jmem/Regex" => regex::bind(name),
        _ => None,
    }
}

fn release(m: &Machine) -> Release {
    m.settings().release
}

/// Refuses a null, with the helpful message that the real method's own code would cause.
fn required(m: &mut Machine, object: Ref, helpful: &str) -> Result<Ref, Stop> {
    if !object.is_null() {
        return Ok(object);
    }
    let flag = m.settings().flags.helpful_null_messages;
    let explains = flag.unwrap_or(release(m).helpful_null_messages());
    Err(throw(m, NULL_POINTER, explains.then(|| helpful.to_owned())))
}

fn throw(m: &mut Machine, class: &str, message: Option<String>) -> Stop {
    match message {
        Some(message) => m.throw(class, &message),
        None => m.throw_bare(class),
    }
}

/// The text of a string argument that must not be null.
fn text_of(m: &mut Machine, string: Ref) -> Result<String, Stop> {
    m.non_null(string)?;
    m.charge(50 + m.string_length(string) as u64);
    Ok(m.text(string))
}

/// An array of `array_class` with one element made from each item.
fn array_of<T>(
    m: &mut Machine,
    array_class: &Known,
    items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
    mut make: impl FnMut(&mut Machine, T) -> Result<Ref, Stop>,
) -> Outcome {
    let items = items.into_iter();
    let class = m.known(array_class);
    let array = m.new_array_of(class, items.len() as i32)?;
    for (index, item) in items.enumerate() {
        let element = m.scoped(|m| make(m, item))?;
        m.memory.store_ref(array, index as i32, element);
    }
    Ok(array.into())
}

fn unmodelled(m: &mut Machine, what: &str) -> Stop {
    m.refuse(format!("jmem doesn't model {what}"))
}
