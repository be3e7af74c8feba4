//! The batches of still shapes, which differ only in their member.

use core::marker::PhantomData;

use super::record::Record;
use super::store::Store;
use crate::filter::Probe;
use crate::math::{Vector, Xyz};
use crate::primitives::{Aabb, Capsule, ShapeRef, Sphere, Triangle};
use crate::set::{Members, Query, Searchable, ShapeSet, Sink, search_candidates};

/// What every batch derives from its `new`, `reserve`, `push` and `iter`.
macro_rules! impl_collection {
    ($batch:ident, $member:ty) => {
        impl<V: Vector> $batch<V> {
            /// An empty batch with room for `capacity` members.
            #[must_use]
            pub fn with_capacity(capacity: usize) -> Self {
                let mut batch = Self::new();
                batch.reserve(capacity);
                batch
            }

            /// Whether there are no members.
            #[must_use]
            pub fn is_empty(&self) -> bool {
                self.len() == 0
            }

            /// Copies of the members, in the order of their indices.
            pub fn iter(&self) -> impl DoubleEndedIterator<Item = $member> + ExactSizeIterator {
                (0..self.len()).map(|index| self.member(index))
            }
        }

        impl<V: Vector> Default for $batch<V> {
            fn default() -> Self {
                Self::new()
            }
        }

        impl<V: Vector + core::fmt::Debug> core::fmt::Debug for $batch<V> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_list().entries(self.iter()).finish()
            }
        }

        impl<V: Vector + PartialEq> PartialEq for $batch<V> {
            fn eq(&self, other: &Self) -> bool {
                self.iter().eq(other.iter())
            }
        }

        impl<V: Vector> Extend<$member> for $batch<V> {
            fn extend<I: IntoIterator<Item = $member>>(&mut self, members: I) {
                let members = members.into_iter();
                self.reserve(members.size_hint().0);
                members.for_each(|member| self.push(member));
            }
        }

        impl<V: Vector> FromIterator<$member> for $batch<V> {
            fn from_iter<I: IntoIterator<Item = $member>>(members: I) -> Self {
                let mut batch = Self::new();
                batch.extend(members);
                batch
            }
        }
    };
}
pub(super) use impl_collection;

macro_rules! batch {
    ($(#[$doc:meta])* $batch:ident of $shape:ident, $fields:literal, $triangles:expr) => {
        $(#[$doc])*
        ///
        /// Ask it through [`ShapeSet`]. A member that is not finite is never hit, and hides no other.
        #[derive(Clone)]
        pub struct $batch<V> {
            store: Store<$fields>,
            vector: PhantomData<fn() -> V>,
        }

        impl<V: Vector> $batch<V> {
            /// An empty batch.
            #[must_use]
            pub const fn new() -> Self {
                Self { store: Store::new(), vector: PhantomData }
            }

            /// How many members there are.
            #[must_use]
            pub fn len(&self) -> usize {
                self.store.rows.len()
            }

            /// Makes room for `additional` more members.
            pub fn reserve(&mut self, additional: usize) {
                self.store.reserve(additional);
            }

            /// Adds a member, whose index is the length before.
            pub fn push(&mut self, shape: $shape<V>) {
                self.store.push(&shape);
            }

            /// Replaces a member.
            ///
            /// # Panics
            ///
            /// If `index` is out of range.
            #[track_caller]
            pub fn set(&mut self, index: usize, shape: $shape<V>) {
                self.store.set(index, &shape);
            }

            /// A copy of a member, or `None` if `index` is out of range.
            #[must_use]
            pub fn get(&self, index: usize) -> Option<$shape<V>> {
                self.store.rows.get(index).map(Record::from_record)
            }

            /// Removes and returns a member. The last one takes its index.
            ///
            /// # Panics
            ///
            /// If `index` is out of range.
            #[track_caller]
            pub fn swap_remove(&mut self, index: usize) -> $shape<V> {
                self.store.swap_remove(index)
            }

            /// Removes all members, and keeps the memory.
            pub fn clear(&mut self) {
                self.store.clear();
            }

            fn member(&self, index: usize) -> $shape<V> {
                Record::from_record(self.store.rows.record(index))
            }
        }

        impl_collection!($batch, $shape<V>);

        impl<V: Vector> ShapeSet for $batch<V> {
            type Vector = V;

            fn len(&self) -> usize {
                self.store.rows.len()
            }
        }

        impl<V: Vector> Searchable for $batch<V> {
            #[inline]
            fn search_members<Q: Query>(&self, query: &Q, sink: &mut (impl Sink<Q::Hit> + ?Sized)) {
                search_candidates(self, query, sink);
            }
        }

        impl<V> Members for $batch<V> {
            #[inline]
            fn for_each_candidate(
                &self,
                probe: &Probe<'_>,
                limit: f32,
                visit: impl FnMut(usize, &ShapeRef<'_>) -> f32,
            ) {
                let triangles: fn(&Store<$fields>) -> &[_] = $triangles;
                let store = &self.store;
                store.for_each_candidate::<$shape<Xyz>>(triangles(store), probe, limit, visit);
            }
        }
    };
}

batch! {
    /// A list of spheres that tests eight at a time.
    Spheres of Sphere, 4, |_| &[]
}
batch! {
    /// A list of axis-aligned boxes that tests eight at a time.
    Aabbs of Aabb, 6, |_| &[]
}
batch! {
    /// A list of capsules that tests eight at a time.
    Capsules of Capsule, 7, |_| &[]
}
batch! {
    /// A list of triangles that tests eight at a time.
    Triangles of Triangle, 9, |store| store.rows.blocks()
}
