//! The view of a container that is scaled and posed, as a world's collider is.

use crate::filter::Probe;
use crate::primitives::ShapeRef;
use crate::set::members::{Members, ask_exactly, search_candidates};
use crate::set::protocol::{Query, Sink};
use crate::set::scaled_pose::ScaledPose;
use crate::set::sealed::Searchable;

pub(crate) struct Instance<'a, M> {
    pub members: &'a M,
    pub pose: ScaledPose,
}

impl<M: Members> Members for Instance<'_, M> {
    #[inline]
    fn for_each_candidate(
        &self,
        probe: &Probe<'_>,
        limit: f32,
        mut visit: impl FnMut(usize, &ShapeRef<'_>) -> f32,
    ) {
        let Self { members, pose } = self;
        pose.with_local_probe(probe, &mut |local_probe, pace| {
            if !pose.is_identity() && members.is_too_wide(local_probe) {
                let visit = &mut |index, member: &ShapeRef<'_>| visit(index, member).into();
                return members.search_posed(pose, probe, limit.into(), visit);
            }
            members.for_each_candidate(
                local_probe,
                pose.local_limit(probe, pace, limit),
                #[cfg_attr(not(unoptimized), inline(always))]
                |index, member| {
                    if pose.is_identity() {
                        return visit(index, member);
                    }
                    pose.local_limit(probe, pace, visit(index, &pose.apply(member).shape_ref()))
                },
            );
        });
    }

    #[inline]
    fn is_surface(&self) -> bool {
        self.members.is_surface()
    }

    fn neighbor(&self, index: usize, axis: usize, is_along: bool) -> Option<usize> {
        self.members
            .neighbor(index, axis, is_along != self.pose.mirrors(axis))
    }
}

impl<M: Members> Searchable for Instance<'_, M> {
    #[inline]
    fn search_members<Q: Query>(&self, query: &Q, sink: &mut (impl Sink<Q::Hit> + ?Sized)) {
        let probe = &query.probe();
        if !(matches!(probe, Probe::Point(_)) && self.members.has_blocks()) {
            return search_candidates(self, query, sink);
        }
        let limit = sink.exact_limit();
        let visit = &mut |index, member: &ShapeRef<'_>| ask_exactly(query, sink, index, member);
        self.members.search_posed(&self.pose, probe, limit, visit);
    }
}
