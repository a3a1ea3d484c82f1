//! Declares a type of the format together with the way to it from the report's.

pub trait Publish<T> {
    fn publish(&self) -> T;
}

macro_rules! as_it_is {
    ($($type:ty),*) => {$(
        impl Publish<$type> for $type {
            fn publish(&self) -> $type {
                self.clone()
            }
        }
    )*};
}

as_it_is!(bool, u8, u16, u32, u64, usize, i32, i64, String, [u64; 4]);

impl<T, S: Publish<T>> Publish<Option<T>> for Option<S> {
    fn publish(&self) -> Option<T> {
        self.as_ref().map(S::publish)
    }
}

impl<T, S: Publish<T>> Publish<Vec<T>> for Vec<S> {
    fn publish(&self) -> Vec<T> {
        self.iter().map(S::publish).collect()
    }
}

impl<T, S: Publish<T>> Publish<Box<T>> for Box<S> {
    fn publish(&self) -> Box<T> {
        Box::new(S::publish(self))
    }
}

/// Objects. A key has the value of the report's field of that name, unless `= |it| …` gives one.
macro_rules! records {
    ($($name:ident from $source:ty {
        $($(#[$attribute:meta])* $key:ident: $type:ty $(= $value:expr)?),* $(,)?
    })*) => {$(
        #[derive(serde::Serialize)]
        pub struct $name {
            $($(#[$attribute])* $key: $type),*
        }

        impl $crate::render::json::Publish<$name> for $source {
            fn publish(&self) -> $name {
                $name { $($key: records!(@value self, $source, $key: $type $(= $value)?)),* }
            }
        }
    )*};
    (@value $it:expr, $source:ty, $key:ident: $type:ty) => {
        $it.$key.publish()
    };
    (@value $it:expr, $source:ty, $key:ident: $type:ty = $value:expr) => {{
        let value: fn(&$source) -> $type = $value;
        value($it)
    }};
}

/// Alternatives, each made from the report's variant of that name.
macro_rules! choices {
    ($($(#[$attribute:meta])* $name:ident from $source:ty {
        $($variant:ident $({ $($key:ident: $type:ty),* $(,)? })? $(($inner:ty))?),* $(,)?
    })*) => {$(
        #[derive(serde::Serialize)]
        #[serde(rename_all = "snake_case")]
        $(#[$attribute])*
        pub enum $name {
            $($variant $({ $($key: $type),* })? $(($inner))?),*
        }

        impl $crate::render::json::Publish<$name> for $source {
            fn publish(&self) -> $name {
                match self {$(
                    Self::$variant $({ $($key,)* .. })? $((choices!(@bind $inner, it)))? => {
                        $name::$variant
                            $({ $($key: $key.publish()),* })?
                            $((choices!(@bind $inner, it).publish()))?
                    }
                )*}
            }
        }
    )*};
    // A repetition has to mention what it repeats over.
    (@bind $inner:ty, $it:ident) => {
        $it
    };
}
