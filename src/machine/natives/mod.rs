//! The library's native methods, and what they are given.
//!
//! A native method runs in a frame of its own, which makes its arguments roots, and no other
//! thread runs until it returns or blocks.

mod known;
pub mod lang;
mod object;
mod thread;
pub mod util;

use std::cell::Cell;

pub use known::{Known, KnownCache, KnownField};

use super::directives::{self, DIRECTIVES};
use super::threads::Stack;
use super::value::Value;
use super::{Machine, Stop, observe};
use crate::memory::{Memory, Ref};
use crate::program::descriptor;
use crate::report::{Moment, Stream};

pub(super) type Native = fn(&mut Machine, &Args) -> Outcome;
/// A static native method that needs only the memory, so that the inner loop can run it without a
/// frame. It gets its arguments' slots.
pub(super) type Leaf = fn(&mut Memory, &[Cell<u64>]) -> Option<Value>;
pub(super) type Outcome = Result<Value, Stop>;

/// The most parameters that a native method may read, `this` included.
pub const MOST_ARGUMENTS: usize = 10;

/// By position: `this` comes first, and a long counts as one.
#[derive(Default)]
pub struct Args([Value; MOST_ARGUMENTS]);

macro_rules! readers {
    ($($name:ident: $type:ty),*) => {$(
        #[inline]
        pub fn $name(&self, position: usize) -> $type {
            self.0[position].$name()
        }
    )*};
}

impl Args {
    /// From the current frame. `wide` has a bit for each parameter that takes two slots. It works
    /// in place, since copying values that were just written stalls the host.
    #[inline]
    pub fn read(&mut self, stack: &Stack, count: u8, wide: u16) {
        let mut slot = stack.base;
        for (position, value) in self.0[..count.into()].iter_mut().enumerate() {
            *value = Value(stack.slots[slot]);
            slot += 1 + usize::from(wide >> position & 1);
        }
    }

    #[inline]
    pub fn this(&self) -> Ref {
        self.reference(0)
    }

    #[inline]
    pub fn value(&self, position: usize) -> Value {
        self.0[position]
    }

    readers!(reference: Ref, int: i32, long: i64, float: f32, double: f64, boolean: bool, char: u16);
}

pub(super) fn bind(class: &str, name: &str, descriptor: &str) -> Option<Native> {
    match class {
        "java/lang/Object" => object::bind(name),
        DIRECTIVES => directives::bind(name),
        _ => thread::bind(class, name)
            .or_else(|| lang::bind(class, name, descriptor))
            .or_else(|| util::bind(class, name, descriptor))
            .or_else(|| observe::query::bind(class, name, descriptor)),
    }
}

/// What runs for a native method that has neither a body nor a function.
pub(super) fn unbound(machine: &mut Machine, _: &Args) -> Outcome {
    let method = machine.method(machine.code.site(machine.stack().pc).method);
    let (class, definition) = (method.class, method.definition.clone());
    let (name, signature) = (&*definition.name, &*definition.descriptor);
    if machine.class(class).is_library() {
        return Err(machine.lacks(class, name, signature));
    }
    let class = machine.class(class).binary_name();
    let message = if machine.settings.release.detailed_vm_messages() {
        let types: Vec<_> = descriptor::parameters(signature).map(descriptor::java_name).collect();
        let result = descriptor::java_name(descriptor::result(signature));
        format!("'{result} {class}.{name}({})'", types.join(", "))
    } else {
        format!("{class}.{name}{signature}")
    };
    Err(machine.throw("java/lang/UnsatisfiedLinkError", message))
}

impl Machine {
    /// What a probe prints is dropped.
    pub(super) fn print(&mut self, stream: Stream, text: &str) -> Result<(), Stop> {
        self.charge(100 + text.len() as u64);
        self.note_output(stream, text);
        Ok(())
    }

    /// The program reads a standard input that the spec doesn't give.
    pub(super) fn awaits_input(&mut self) -> Result<(), Stop> {
        self.note_moment(Moment::ReadsInput)
    }
}
