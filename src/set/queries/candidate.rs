//! The members that a moving shape may touch, as shapes of their own in world space.

use glam::DVec3;

use crate::filter::{MovingShape, Probe};
use crate::math::{Isometry, Xyz, to_f32, to_f64};
use crate::primitives::{ShapeBuf, ShapeRef};
use crate::set::protocol::Query;

/// A copy of a member.
pub struct Candidate {
    pub shape: ShapeBuf,
    /// Whether it is a triangle without a back.
    pub is_one_sided: bool,
}

/// Runs no kernel: every member that passes a set's filters answers. Limits are times.
pub struct CandidateQuery<'a> {
    pub shape: ShapeRef<'a>,
    pub motion: Xyz,
    pub growth: f32,
}

impl Query for CandidateQuery<'_> {
    type Hit = Candidate;
    type Local<'a> = CandidateQuery<'a>;

    #[inline]
    fn probe(&self) -> Probe<'_> {
        Probe::Shape(MovingShape {
            shape: &self.shape,
            motion: self.motion,
            growth: self.growth,
        })
    }

    #[inline]
    fn limit(&self) -> f32 {
        1.0
    }

    #[inline(always)]
    fn answer(&self, member: &ShapeRef<'_>, _limit: f32) -> Option<Candidate> {
        Some(Candidate {
            shape: member.to_buf(),
            is_one_sided: false,
        })
    }

    #[inline]
    fn cull_back_face(&self, hit: Candidate, _front: DVec3) -> Option<Candidate> {
        Some(Candidate {
            is_one_sided: true,
            ..hit
        })
    }

    fn to_local<'a>(&self, pose: &Isometry, slot: &'a mut Option<ShapeBuf>) -> CandidateQuery<'a> {
        CandidateQuery {
            shape: slot
                .insert(self.shape.transformed(&pose.inverse()))
                .shape_ref(),
            motion: to_f32(pose.inverse_transform_vector(to_f64(self.motion))),
            growth: self.growth,
        }
    }

    fn hit_to_world(&self, hit: Candidate, pose: &Isometry) -> Option<Candidate> {
        Some(Candidate {
            shape: hit.shape.shape_ref().transformed(pose),
            ..hit
        })
    }
}
