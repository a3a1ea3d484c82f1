//! What a slot holds.

use crate::memory::Ref;

/// The bits of one Java value. Everything of 32 bits or fewer is sign-extended, so that ints,
/// longs and references are compared by the same ops.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Value(pub u64);

impl Value {
    pub const NULL: Value = Value(0);

    #[inline]
    pub fn int(self) -> i32 {
        self.0 as i32
    }

    #[inline]
    pub fn long(self) -> i64 {
        self.0 as i64
    }

    #[inline]
    pub fn float(self) -> f32 {
        f32::from_bits(self.0 as u32)
    }

    #[inline]
    pub fn double(self) -> f64 {
        f64::from_bits(self.0)
    }

    #[inline]
    pub fn boolean(self) -> bool {
        self.int() != 0
    }

    #[inline]
    pub fn char(self) -> u16 {
        self.0 as u16
    }

    #[inline]
    pub fn reference(self) -> Ref {
        Ref(self.0 as u32)
    }
}

macro_rules! value_from {
    ($($type:ty: |$it:pat_param| $long:expr;)*) => {$(
        impl From<$type> for Value {
            #[inline]
            fn from($it: $type) -> Value {
                Value(i64::from($long) as u64)
            }
        }
    )*};
}

value_from! {
    (): |()| 0;
    bool: |it| it;
    i8: |it| it;
    u16: |it| it;
    i16: |it| it;
    i32: |it| it;
    i64: |it| it;
    f32: |it| it.to_bits() as i32;
    f64: |it| it.to_bits() as i64;
    Ref: |it| it.0 as i32;
}
