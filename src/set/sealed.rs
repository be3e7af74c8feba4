//! The hidden half of [`ShapeSet`](super::ShapeSet).

use super::protocol::{Query, Sink};

pub trait Searchable {
    /// Hands the sink the hit of at least every member that it wants, within its limit.
    #[doc(hidden)]
    fn search_members<Q: Query>(&self, query: &Q, sink: &mut (impl Sink<Q::Hit> + ?Sized));
}
