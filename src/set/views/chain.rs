//! The view that joins two sets.

use crate::set::protocol::{Query, Sink};
use crate::set::sealed::Searchable;
use crate::set::sink::SinkAdapter;

/// Two sets as one. Made by [`ShapeSet::chain`](crate::ShapeSet::chain).
#[derive(Clone, Copy, Debug)]
#[must_use = "a view does nothing until it is queried"]
pub struct Chain<A, B> {
    first: A,
    pub(in crate::set) first_len: usize,
    pub(in crate::set) second: B,
}

impl<A, B> Chain<A, B> {
    pub(crate) fn new(first: A, first_len: usize, second: B) -> Self {
        Self {
            first,
            first_len,
            second,
        }
    }
}

impl<A: Searchable, B: Searchable> Searchable for Chain<A, B> {
    #[inline]
    fn search_members<Q: Query>(&self, query: &Q, sink: &mut (impl Sink<Q::Hit> + ?Sized)) {
        self.first.search_members(query, sink);
        if sink.limit() >= 0.0 {
            let mut adapter = SinkAdapter {
                sink,
                offset: self.first_len,
                keep: |_| true,
                map_hit: |_, hit| Some(hit),
            };
            self.second.search_members(query, &mut adapter);
        }
    }
}
