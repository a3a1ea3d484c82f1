//! Classes, methods, fields and local variables, as cheap handles that compare by identity.
//!
//! A class answers questions by asking its definition, which reads the source only as far as
//! the question needs. So ask a library class for members by name, and never for all of them.

mod class;
mod member;

use std::rc::Rc;

pub use class::*;
pub use member::*;

pub type Name = Rc<str>;

bitflags::bitflags! {
    /// Modifiers, written or implied, with the bit values of class files where those have one.
    #[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
    pub struct Flags: u32 {
        const PUBLIC = 0x0001;
        const PRIVATE = 0x0002;
        const PROTECTED = 0x0004;
        const STATIC = 0x0008;
        const FINAL = 0x0010;
        const SYNCHRONIZED = 0x0020;
        const VOLATILE = 0x0040;
        const TRANSIENT = 0x0080;
        const NATIVE = 0x0100;
        const ABSTRACT = 0x0400;
        const STRICTFP = 0x0800;
        const ENUM_CONSTANT = 0x4000;
        const DEFAULT = 0x1_0000;
        const SEALED = 0x2_0000;
        const NON_SEALED = 0x4_0000;
        const VARARGS = 0x8_0000;
    }
}

/// Declares a shared handle to a symbol's data, with equality and hashing by identity.
macro_rules! handle {
    ($(#[$doc:meta])* $handle:ident => $data:ident) => {
        $(#[$doc])*
        #[derive(Clone)]
        pub struct $handle(std::rc::Rc<$data>);

        impl From<$data> for $handle {
            fn from(data: $data) -> Self {
                $handle(std::rc::Rc::new(data))
            }
        }

        impl std::ops::Deref for $handle {
            type Target = $data;

            fn deref(&self) -> &$data {
                &self.0
            }
        }

        impl PartialEq for $handle {
            fn eq(&self, other: &Self) -> bool {
                std::rc::Rc::ptr_eq(&self.0, &other.0)
            }
        }

        impl Eq for $handle {}

        impl std::hash::Hash for $handle {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                std::rc::Rc::as_ptr(&self.0).hash(state);
            }
        }

        impl std::fmt::Debug for $handle {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(&self.name)
            }
        }
    };
}
use handle;
