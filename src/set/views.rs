//! Sets made from other sets, without copying them.

use core::fmt;

use super::sink::Relay;
use super::{Query, Searchable, ShapeSet, Sink};
use crate::math::{Isometry, Xyz};

/// Some of a set's members, with their own indices. Made by [`ShapeSet::filtered`].
#[derive(Clone, Copy)]
#[must_use = "a view does nothing until it is queried"]
pub struct Filtered<S, F> {
    set: S,
    keep: F,
}

impl<S, F> Filtered<S, F> {
    pub(crate) fn new(set: S, keep: F) -> Self {
        Self { set, keep }
    }
}

impl<S: fmt::Debug, F> fmt::Debug for Filtered<S, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Filtered");
        fields.field("set", &self.set).finish_non_exhaustive()
    }
}

impl<S: ShapeSet, F: Fn(usize) -> bool> ShapeSet for Filtered<S, F> {
    type Vector = S::Vector;

    fn len(&self) -> usize {
        self.set.len()
    }
}

impl<S: ShapeSet, F: Fn(usize) -> bool> Searchable for Filtered<S, F> {
    #[inline]
    fn search_members<Q: Query>(&self, query: &Q, sink: &mut impl Sink<Q::Hit>) {
        let mut relay = Relay {
            sink,
            offset: 0,
            wants: &self.keep,
            pass: |_, hit| Some(hit),
        };
        self.set.search_members(query, &mut relay);
    }
}

/// A set that is turned and moved. Made by [`ShapeSet::placed`].
#[derive(Clone, Copy)]
#[must_use = "a view does nothing until it is queried"]
pub struct Placed<S> {
    set: S,
    /// `None` if the rotation or the translation is senseless.
    pose: Option<Isometry>,
}

impl<S> Placed<S> {
    pub(crate) fn new(set: S, rotation: [f32; 4], translation: Xyz) -> Self {
        let pose = Some(Isometry::new(rotation, translation)).filter(Isometry::is_finite);
        Self { set, pose }
    }
}

impl<S: fmt::Debug> fmt::Debug for Placed<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Placed")
            .field("set", &self.set)
            .finish_non_exhaustive()
    }
}

impl<S: ShapeSet> ShapeSet for Placed<S> {
    type Vector = S::Vector;

    fn len(&self) -> usize {
        self.set.len()
    }
}

impl<S: ShapeSet> Searchable for Placed<S> {
    #[inline]
    fn search_members<Q: Query>(&self, query: &Q, sink: &mut impl Sink<Q::Hit>) {
        let Some(pose) = &self.pose else { return };
        let mut relay = Relay {
            sink,
            offset: 0,
            wants: |_| true,
            pass: |_, hit| query.hit_to_world(hit, pose),
        };
        self.set
            .search_members(&query.to_local(pose, &mut None), &mut relay);
    }
}

/// Two sets as one. Made by [`ShapeSet::chain`].
#[derive(Clone, Copy, Debug)]
#[must_use = "a view does nothing until it is queried"]
pub struct Chain<A, B> {
    first: A,
    second: B,
}

impl<A, B> Chain<A, B> {
    pub(crate) fn new(first: A, second: B) -> Self {
        Self { first, second }
    }
}

impl<A: ShapeSet, B: ShapeSet<Vector = A::Vector>> ShapeSet for Chain<A, B> {
    type Vector = A::Vector;

    fn len(&self) -> usize {
        self.first.len() + self.second.len()
    }
}

impl<A: ShapeSet, B: ShapeSet<Vector = A::Vector>> Searchable for Chain<A, B> {
    #[inline]
    fn search_members<Q: Query>(&self, query: &Q, sink: &mut impl Sink<Q::Hit>) {
        self.first.search_members(query, sink);
        if sink.limit() >= 0.0 {
            let mut relay = Relay {
                sink,
                offset: self.first.len(),
                wants: |_| true,
                pass: |_, hit| Some(hit),
            };
            self.second.search_members(query, &mut relay);
        }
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
                $crate::Chain::new(self, other)
            }
        }
    };
}
pub(crate) use impl_view_methods;

impl_view_methods!(Filtered<S, F>);
impl_view_methods!(Placed<S>);
impl_view_methods!(Chain<A, B>);
