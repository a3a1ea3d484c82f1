//! From declarations to symbols: which classes exist, what they declare, and what a type's name
//! means where it is written.
//!
//! Everything is resolved when first asked for, so that a program pays only for the part of the
//! library that it names.

mod definition;
mod file;
mod foreign;
mod header;
mod implicit;
mod locals;
mod members;
pub mod missing;
mod modifiers;
mod overloads;
mod scope;
mod slot;
mod top_level;
mod type_names;
mod world;

pub use definition::{Definition, Placement};
pub use file::{File, SPEC_PACKAGES};
pub use scope::{Entry, Member, Reach, Scope};
pub use slot::{Declaration, Slot, SlotKind};
pub use top_level::declare_units;
pub use type_names::Qualifier;
pub use world::{Tracked, World};
