//! The boundary at which one set holds others.
//!
//! Every view wraps the sink in a new type. Behind this boundary there is one type of sink, so an
//! inner set is compiled once for each query, however it is reached, and may be chosen at run time.

use super::protocol::{Query, Sink};
use super::sealed::Searchable;

/// A set behind `dyn`. Each kind of query has its own instance of the one method.
pub(crate) trait ErasedSet<Q: Query> {
    fn search_erased(&self, query: &Q, sink: &mut dyn Sink<Q::Hit>);
}

impl<Q: Query, S: Searchable> ErasedSet<Q> for S {
    #[inline(never)]
    fn search_erased(&self, query: &Q, sink: &mut dyn Sink<Q::Hit>) {
        self.search_members(query, sink);
    }
}
