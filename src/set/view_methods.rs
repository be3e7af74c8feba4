//! The public face of the views: each is a set, and can be copied into the next view.

use super::shape_set::ShapeSet;
use super::views::{Chain, Filtered, Placed};

impl<S: ShapeSet, F: Fn(usize) -> bool> ShapeSet for Filtered<S, F> {
    type Vector = S::Vector;

    fn len(&self) -> usize {
        self.set.len()
    }
}

impl<S: ShapeSet> ShapeSet for Placed<S> {
    type Vector = S::Vector;

    fn len(&self) -> usize {
        self.set.len()
    }
}

impl<A: ShapeSet, B: ShapeSet<Vector = A::Vector>> ShapeSet for Chain<A, B> {
    type Vector = A::Vector;

    fn len(&self) -> usize {
        self.first_len + self.second.len()
    }
}

/// Lets a view be copied into the next one. The trait's methods would borrow it, and then
/// `let world = level.chain(&crates).chain(&doors);` would borrow a temporary.
macro_rules! impl_view_methods {
    ($view:ident<$($parameter:tt),+>) => {
        impl<$($parameter),+> $view<$($parameter),+>
        where
            Self: $crate::ShapeSet + Copy,
        {
            /// [`ShapeSet::filtered`](crate::ShapeSet::filtered), on a copy of this view.
            pub fn filtered<Keep: Fn(usize) -> bool>(self, keep: Keep) -> $crate::Filtered<Self, Keep> {
                $crate::Filtered::new(self, keep)
            }

            /// [`ShapeSet::placed`](crate::ShapeSet::placed), on a copy of this view.
            pub fn placed(
                self,
                rotation: impl Into<[f32; 4]>,
                translation: <Self as $crate::ShapeSet>::Vector,
            ) -> $crate::Placed<Self> {
                $crate::Placed::new(self, rotation.into(), translation.into())
            }

            /// [`ShapeSet::chain`](crate::ShapeSet::chain), on a copy of this view.
            pub fn chain<Other>(self, other: Other) -> $crate::Chain<Self, Other>
            where
                Other: $crate::ShapeSet<Vector = <Self as $crate::ShapeSet>::Vector>,
            {
                $crate::Chain::new(self, $crate::ShapeSet::len(&self), other)
            }
        }
    };
}
pub(crate) use impl_view_methods;

impl_view_methods!(Filtered<S, F>);
impl_view_methods!(Placed<S>);
impl_view_methods!(Chain<A, B>);
