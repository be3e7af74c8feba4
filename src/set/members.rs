//! Containers of shapes: where the broad phase meets the narrow one.

use super::indexed::Indexed;
use super::protocol::{Query, Sink, limit_of};
use super::scaled_pose::ScaledPose;
use super::sink::SinkAdapter;
use super::surface::Surface;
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

    /// Whether the members are the triangles or the voxels of one [`Surface`].
    #[inline]
    fn is_surface(&self) -> bool {
        false
    }

    /// See [`Surface::neighbor`].
    fn neighbor(&self, _index: usize, _axis: usize, _is_along: bool) -> Option<usize> {
        None
    }

    /// Whether it is a grid, which can bring its blocks to a query by [`search_posed`](Self::search_posed).
    #[inline]
    fn has_blocks(&self) -> bool {
        false
    }

    /// Whether it has blocks, and would do better with them than with this probe in its own space.
    #[inline]
    fn is_too_wide(&self, _local_probe: &Probe<'_>) -> bool {
        false
    }

    /// As `for_each_candidate`, for the posed members of a set that has blocks.
    fn search_posed(&self, _: &ScaledPose, _: &Probe<'_>, _limit: f64, _: PosedVisit<'_>) {}
}

/// Is given a member's index and its posed shape. Returns the limit from then on.
pub(crate) type PosedVisit<'a> = &'a mut dyn FnMut(usize, &ShapeRef<'_>) -> f64;

/// Asks one member, and gives the limit from then on before it is rounded.
#[inline(always)]
pub(crate) fn ask_exactly<Q: Query>(
    query: &Q,
    sink: &mut (impl Sink<Q::Hit> + ?Sized),
    index: usize,
    member: &ShapeRef<'_>,
) -> f64 {
    if sink.wants(index, 0)
        && let Some(hit) = query.answer(member, sink.limit())
    {
        sink.take(Indexed::new(index, hit));
    }
    sink.exact_limit()
}

impl<M: Members + ?Sized> Surface for &M {
    fn for_each_near(&self, probe: &Probe<'_>, visit: &mut dyn FnMut(usize, &ShapeRef<'_>)) {
        self.for_each_candidate(probe, f32::INFINITY, |index, member| {
            visit(index, member);
            f32::INFINITY
        });
    }

    fn neighbor(&self, index: usize, axis: usize, is_along: bool) -> Option<usize> {
        M::neighbor(self, index, axis, is_along)
    }
}

/// Asks each candidate, and hands on its answer.
#[inline]
pub(crate) fn search_candidates<Q: Query>(
    set: &(impl Members + ?Sized),
    query: &Q,
    sink: &mut (impl Sink<Q::Hit> + ?Sized),
) {
    if Q::JOINS_MEMBERS && set.is_surface() {
        let mut sized = SinkAdapter {
            sink,
            offset: 0,
            keep: |_| true,
            map_hit: |_, hit| Some(hit),
        };
        return query.search_surface(&set, &mut sized);
    }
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
