//! Plain lists of shapes, and pointers to sets.

use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::members::{Members, search_candidates};
use super::protocol::{Query, Sink};
use super::sealed::Searchable;
use super::shape_set::ShapeSet;
use crate::filter::Probe;
use crate::primitives::{Shape, ShapeRef};

impl<S: Shape> ShapeSet for [S] {
    type Vector = S::Vector;

    fn len(&self) -> usize {
        <[S]>::len(self)
    }
}

impl<S: Shape> Searchable for [S] {
    #[inline]
    fn search_members<Q: Query>(&self, query: &Q, sink: &mut (impl Sink<Q::Hit> + ?Sized)) {
        search_candidates(self, query, sink);
    }
}

impl<S: Shape> Members for [S] {
    #[inline]
    fn for_each_candidate(
        &self,
        _probe: &Probe<'_>,
        _limit: f32,
        mut visit: impl FnMut(usize, &ShapeRef<'_>) -> f32,
    ) {
        for (index, member) in self.iter().enumerate() {
            if visit(index, &member.shape_ref()) < 0.0 {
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
    fn search_members<Q: Query>(&self, query: &Q, sink: &mut (impl Sink<Q::Hit> + ?Sized)) {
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
    fn search_members<Q: Query>(&self, query: &Q, sink: &mut (impl Sink<Q::Hit> + ?Sized)) {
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
            fn search_members<Q: Query>(&self, query: &Q, sink: &mut (impl Sink<Q::Hit> + ?Sized)) {
                T::search_members(self, query, sink);
            }
        }
    )*};
}

impl_for_pointers!(&T, &mut T, Box<T>, Rc<T>, Arc<T>);
