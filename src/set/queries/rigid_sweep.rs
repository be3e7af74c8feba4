//! When a turning shape first touches a member.

use glam::DVec3;

use super::sweep::is_from_behind;
use crate::filter::{MovingShape, Probe};
use crate::kernel::advance::{self, LinearBound, RigidRequest};
use crate::kernel::project;
use crate::math::{EPSILON, Isometry, Trajectory, Xyz, to_f64};
use crate::primitives::{ShapeBuf, ShapeRef};
use crate::results::RigidHit;
use crate::set::protocol::{DONE, Query, Rank};

pub struct RigidSweepQuery<'a> {
    shape: ShapeRef<'a>,
    request: RigidRequest,
    /// What the filters sweep in the shape's stead; `None` if that overflows.
    bound: Option<LinearBound<'a>>,
    can_hit: bool,
}

impl<'a> RigidSweepQuery<'a> {
    pub(crate) fn new(shape: ShapeRef<'a>, motion: Trajectory, tolerance: f32) -> Self {
        let request = RigidRequest {
            motion_a: motion,
            motion_b: Trajectory::STILL,
            tolerance,
            limit: 1.0,
        };
        let bound = request.linear_bound(&shape);
        Self {
            shape,
            request,
            can_hit: bound.is_some(),
            bound: bound.filter(LinearBound::is_finite),
        }
    }
}

impl Query for RigidSweepQuery<'_> {
    type Hit = RigidHit<Xyz>;
    type Local<'a> = RigidSweepQuery<'a>;

    #[inline]
    fn probe(&self) -> Probe<'_> {
        match &self.bound {
            Some(bound) => Probe::Shape(MovingShape {
                shape: &bound.shape,
                motion: bound.motion,
                growth: bound.growth,
            }),
            None if self.can_hit => Probe::EVERYWHERE,
            None => Probe::Point([f32::NAN; 3]),
        }
    }

    #[inline]
    fn limit(&self) -> f32 {
        if self.can_hit { 1.0 } else { DONE }
    }

    #[inline]
    fn answer(&self, member: &ShapeRef<'_>, limit: f32) -> Option<RigidHit<Xyz>> {
        let request = RigidRequest {
            limit,
            ..self.request
        };
        advance::rigid_sweep(&self.shape, member, &request)
    }

    /// A shape that turns may rise where it is nearest, and sink elsewhere. So one that is wholly in
    /// front always hits.
    fn cull_back_face(&self, hit: RigidHit<Xyz>, front: DVec3) -> Option<RigidHit<Xyz>> {
        let (motion, point, t) = (&self.request.motion_a, to_f64(hit.point), hit.t.into());
        let is_in_front = || {
            let (pose, up) = (motion.pose_at(t), front.normalize());
            let lowest = project(&self.shape, pose.inverse_transform_vector(up)).low;
            let height = lowest + up.dot(pose.translation - point);
            to_f64(hit.normal).dot(up) > 0.0 && height >= -8.0 * EPSILON * point.abs().max_element()
        };
        let velocity = motion.velocity_at(point, t);
        (!is_from_behind(front, velocity, hit.normal, hit.started_overlapping) || is_in_front())
            .then_some(hit)
    }

    fn to_local<'a>(&self, pose: &Isometry, slot: &'a mut Option<ShapeBuf>) -> RigidSweepQuery<'a> {
        RigidSweepQuery::new(
            slot.insert(self.shape.transformed(&pose.inverse()))
                .shape_ref(),
            self.request.motion_a.relative_to(pose),
            self.request.tolerance,
        )
    }

    fn hit_to_world(&self, hit: RigidHit<Xyz>, pose: &Isometry) -> Option<RigidHit<Xyz>> {
        Some(RigidHit {
            point: pose.transform_checked(hit.point)?,
            normal: pose.rotate_rounded(hit.normal),
            ..hit
        })
    }
}

impl Rank for RigidHit<Xyz> {
    #[inline]
    fn rank(&self) -> f64 {
        self.t.into()
    }
}
