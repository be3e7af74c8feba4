//! Plain lists of shapes, and pointers to sets.

use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::sink::offer;
use super::{Query, Searchable, ShapeSet, Sink};
use crate::primitives::Shape;

impl<S: Shape> ShapeSet for [S] {
    type Vector = S::Vector;

    fn len(&self) -> usize {
        <[S]>::len(self)
    }
}

impl<S: Shape> Searchable for [S] {
    #[inline]
    fn search_members<Q: Query>(&self, query: &Q, sink: &mut impl Sink<Q::Hit>) {
        for (index, member) in self.iter().enumerate() {
            if offer(query, sink, index, &member.shape_ref()) < 0.0 {
                return;
            }
        }
    }
}

impl<S: Shape, const N: usize> ShapeSet for [S; N] {
    type Vector = S::Vector;

    fn len(&self) -> usize {
        N
    }
}

impl<S: Shape, const N: usize> Searchable for [S; N] {
    #[inline]
    fn search_members<Q: Query>(&self, query: &Q, sink: &mut impl Sink<Q::Hit>) {
        self.as_slice().search_members(query, sink);
    }
}

impl<S: Shape> ShapeSet for Vec<S> {
    type Vector = S::Vector;

    fn len(&self) -> usize {
        Vec::len(self)
    }
}

impl<S: Shape> Searchable for Vec<S> {
    #[inline]
    fn search_members<Q: Query>(&self, query: &Q, sink: &mut impl Sink<Q::Hit>) {
        self.as_slice().search_members(query, sink);
    }
}

macro_rules! impl_for_pointers {
    ($($pointer:ty),*) => {$(
        impl<T: ShapeSet + ?Sized> ShapeSet for $pointer {
            type Vector = T::Vector;

            fn len(&self) -> usize {
                T::len(self)
            }
        }

        impl<T: ShapeSet + ?Sized> Searchable for $pointer {
            #[inline]
            fn search_members<Q: Query>(&self, query: &Q, sink: &mut impl Sink<Q::Hit>) {
                T::search_members(self, query, sink);
            }
        }
    )*};
}

impl_for_pointers!(&T, &mut T, Box<T>, Rc<T>, Arc<T>);
