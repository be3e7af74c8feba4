//! The view that hides members.

use core::fmt;

use crate::set::protocol::{Query, Sink};
use crate::set::sealed::Searchable;
use crate::set::sink::SinkAdapter;

/// Some of a set's members, with their own indices. Made by [`ShapeSet::filtered`](crate::ShapeSet::filtered).
#[derive(Clone, Copy)]
#[must_use = "a view does nothing until it is queried"]
pub struct Filtered<S, F> {
    pub(in crate::set) set: S,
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

impl<S: Searchable, F: Fn(usize) -> bool> Searchable for Filtered<S, F> {
    #[inline]
    fn search_members<Q: Query>(&self, query: &Q, sink: &mut (impl Sink<Q::Hit> + ?Sized)) {
        let mut adapter = SinkAdapter {
            sink,
            offset: 0,
            keep: &self.keep,
            map_hit: |_, hit| Some(hit),
        };
        self.set.search_members(query, &mut adapter);
    }
}
