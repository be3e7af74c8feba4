//! Containers of shapes: where the broad phase meets the narrow one.

use super::indexed::Indexed;
use super::protocol::{Query, Sink, limit_of};
use crate::filter::Probe;
use crate::primitives::ShapeRef;

/// A set that holds its members itself.
pub(crate) trait Members {
    /// Visits the index and shape of at least every member that answers the probe within the limit.
    /// `visit` returns the limit from then on, and a negative one ends the search.
    fn for_each_candidate(
        &self,
        probe: &Probe<'_>,
        limit: f32,
        visit: impl FnMut(usize, &ShapeRef<'_>) -> f32,
    );
}

/// Asks each candidate, and hands on its answer.
#[inline]
pub(crate) fn search_candidates<Q: Query>(
    set: &(impl Members + ?Sized),
    query: &Q,
    sink: &mut (impl Sink<Q::Hit> + ?Sized),
) {
    let mut limit = limit_of(query, sink);
    set.for_each_candidate(
        &query.probe(),
        limit,
        // Inlined where the member's kind is known, so that the choice of kernel folds away.
        #[inline(always)]
        move |index, member| {
            if sink.wants(index, 0)
                && let Some(hit) = query.answer(member, limit)
            {
                sink.take(Indexed::new(index, hit));
                limit = limit_of(query, sink);
            }
            limit
        },
    );
}
