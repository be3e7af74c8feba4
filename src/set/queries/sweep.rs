//! When a moving shape first touches a member.

use glam::DVec3;

use crate::filter::{MovingShape, Probe};
use crate::kernel::{self, SweepRequest};
use crate::math::{Isometry, Xyz, to_f32, to_f64, to_vec3a};
use crate::options::SweepOptions;
use crate::primitives::{ShapeBuf, ShapeRef};
use crate::results::SweepHit;
use crate::set::protocol::{Query, Rank, time_limit};

pub struct SweepQuery<'a> {
    shape: ShapeRef<'a>,
    motion: Xyz,
    options: SweepOptions,
    /// The shape's largest coordinate outside any placed set, which its rounding goes by.
    outer_magnitude: f32,
}

impl<'a> SweepQuery<'a> {
    #[inline]
    pub fn new(shape: ShapeRef<'a>, motion: Xyz, options: SweepOptions) -> Self {
        Self {
            shape,
            motion,
            options,
            outer_magnitude: 0.0,
        }
    }
}

impl Query for SweepQuery<'_> {
    type Hit = SweepHit<Xyz>;
    type Local<'a> = SweepQuery<'a>;

    #[inline]
    fn probe(&self) -> Probe<'_> {
        Probe::Shape(MovingShape {
            shape: &self.shape,
            motion: self.motion,
            growth: self.options.skin.max(0.0),
        })
    }

    #[inline]
    fn limit(&self) -> f32 {
        time_limit(self.options.max_t)
    }

    #[inline(always)]
    fn answer(&self, member: &ShapeRef<'_>, limit: f32) -> Option<SweepHit<Xyz>> {
        let request = SweepRequest {
            limit,
            outer_magnitude: self.outer_magnitude,
            ..SweepRequest::new(self.motion, [0.0; 3], self.options)
        };
        kernel::sweep(&self.shape, member, &request)
    }

    #[inline]
    fn cull_back_face(&self, hit: SweepHit<Xyz>, front: DVec3) -> Option<SweepHit<Xyz>> {
        let velocity = to_f64(self.motion);
        (!is_from_behind(front, velocity, hit.normal, hit.started_overlapping)).then_some(hit)
    }

    fn to_local<'a>(&self, pose: &Isometry, slot: &'a mut Option<ShapeBuf>) -> SweepQuery<'a> {
        let bounds = self.shape.bounds();
        let magnitude = to_vec3a(bounds.max)
            .max(-to_vec3a(bounds.min))
            .max_element();
        SweepQuery {
            shape: slot
                .insert(self.shape.transformed(&pose.inverse()))
                .shape_ref(),
            motion: to_f32(pose.inverse_transform_vector(to_f64(self.motion))),
            options: self.options,
            outer_magnitude: magnitude.max(self.outer_magnitude),
        }
    }

    fn hit_to_world(&self, hit: SweepHit<Xyz>, pose: &Isometry) -> Option<SweepHit<Xyz>> {
        Some(SweepHit {
            point: pose.transform_checked(hit.point)?,
            normal: pose.rotate_rounded(hit.normal),
            ..hit
        })
    }
}

/// The motion decides, where it can. By the normal, both faces of a sharp edge could be skipped.
#[inline]
pub(super) fn is_from_behind(
    front: DVec3,
    velocity: DVec3,
    normal: Xyz,
    started_overlapping: bool,
) -> bool {
    let rate = velocity.dot(front);
    if started_overlapping || rate == 0.0 {
        to_f64(normal).dot(front) < 0.0
    } else {
        rate > 0.0
    }
}

impl Rank for SweepHit<Xyz> {
    #[inline]
    fn rank(&self) -> f64 {
        self.t.into()
    }
}
