//! What every result has.

/// Declares a result: public fields, room for more, and a constructor that takes them in order.
macro_rules! result {
    (
        $(#[$meta:meta])*
        $name:ident $(<$vector:ident>)? { $($(#[$doc:meta])* $field:ident: $type:ty,)* }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $name $(<$vector>)? {
            $($(#[$doc])* pub $field: $type,)*
        }

        impl $(<$vector>)? $name $(<$vector>)? {
            /// Builds the result from its fields, in order.
            #[inline(always)]
            #[must_use]
            pub const fn new($($field: $type),*) -> Self {
                Self { $($field),* }
            }
        }
    };
}

/// Adds `convert`, from the kernels' arrays to the caller's vectors.
macro_rules! impl_convert {
    ($name:ident, vectors: $($vector:ident),*; others: $($other:ident),*) => {
        impl $name<Xyz> {
            #[inline(always)]
            pub(crate) fn convert<V: Vector>(self) -> $name<V> {
                $name { $($vector: convert(self.$vector),)* $($other: self.$other,)* }
            }
        }
    };
}

pub(super) use {impl_convert, result};
