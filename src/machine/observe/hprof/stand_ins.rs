//! The classes that readers count on, since a real JVM has always loaded them, and those that only
//! jmem's dumps have. Each has just the members that a reader looks for.

use super::Dumper;
use super::format::{self, Id};
use crate::memory::Type;

const OBJECT: &str = "java/lang/Object";
pub const LOADER: &str = "java/lang/ClassLoader";
const REFERENCE: &str = "java/lang/ref/Reference";
/// From the distance between two offsets that it holds, VisualVM tells the size of a reference.
const OFFSETS: &str = "java/lang/Class$Atomic";
/// It tells the order of the two bytes of a character in a string.
const UTF16: &str = "java/lang/StringUTF16";
/// Stands for the `Thread` object of a thread that the program has never asked about.
pub const THREAD: &str = "jmem/JvmThread";
pub const THREAD_FIELDS: [(&str, Type); 3] =
    [("name", Type::Reference), ("priority", Type::Int), ("daemon", Type::Boolean)];

const KINDS_OF_REFERENCE: [&str; 4] = [
    "java/lang/ref/SoftReference",
    "java/lang/ref/WeakReference",
    "java/lang/ref/FinalReference",
    "java/lang/ref/PhantomReference",
];
const ARRAYS: [&str; 8] = ["[Z", "[B", "[C", "[S", "[I", "[F", "[J", "[D"];

/// The classes that every dump has.
pub fn expected() -> impl Iterator<Item = &'static str> {
    let classes = [OBJECT, LOADER, OFFSETS, UTF16, "java/lang/Class", "java/lang/String"];
    classes.into_iter().chain(KINDS_OF_REFERENCE).chain(ARRAYS)
}

impl Dumper<'_> {
    pub(super) fn stand_in(&mut self, id: Id, name: &'static str) -> format::Class {
        let reference = u64::from(self.view.memory.layout().reference);
        let statics: &[_] = match name {
            OFFSETS => &[
                ("annotationDataOffset", Type::Long, 0),
                ("annotationTypeOffset", Type::Long, reference),
            ],
            UTF16 => &[("HI_BYTE_SHIFT", Type::Int, 0), ("LO_BYTE_SHIFT", Type::Int, 8)],
            _ => &[],
        };
        let fields: &[_] = match name {
            THREAD => &THREAD_FIELDS,
            REFERENCE => &[("referent", Type::Reference)],
            _ => &[],
        };
        let superclass = match name {
            OBJECT => 0,
            _ if KINDS_OF_REFERENCE.contains(&name) => self.class_named(REFERENCE),
            _ => self.class_named(OBJECT),
        };
        format::Class {
            id,
            name: name.to_owned(),
            superclass,
            loader: 0,
            field_bytes: fields.iter().map(|&(_, ty)| format::width(ty) as u32).sum(),
            statics: statics.iter().map(|&(name, ty, bits)| (name.to_owned(), ty, bits)).collect(),
            fields: fields.iter().map(|&(name, ty)| (name.to_owned(), ty)).collect(),
        }
    }
}
