//! Where a ray enters a member, and whether it meets one at all.

use glam::DVec3;

use crate::filter::Probe;
use crate::kernel;
use crate::math::{Isometry, Vector, Xyz, to_f32, to_f64};
use crate::primitives::{Ray, ShapeBuf, ShapeRef};
use crate::results::RayHit;
use crate::set::protocol::{Query, Rank, time_limit};

pub struct RayQuery {
    ray: Ray<Xyz>,
    max_t: f32,
}

impl RayQuery {
    #[inline]
    pub fn new<V: Vector>(ray: &Ray<V>, max_t: f32) -> Self {
        let ray = ray.convert();
        Self { ray, max_t }
    }

    #[inline]
    fn comes_from_behind(&self, front: DVec3) -> bool {
        to_f64(self.ray.direction).dot(front) > 0.0
    }
}

impl Query for RayQuery {
    type Hit = RayHit<Xyz>;
    type Local<'a> = Self;

    #[inline]
    fn probe(&self) -> Probe<'_> {
        Probe::Ray(&self.ray, 0.0)
    }

    #[inline]
    fn limit(&self) -> f32 {
        time_limit(self.max_t)
    }

    #[inline(always)]
    fn answer(&self, member: &ShapeRef<'_>, limit: f32) -> Option<RayHit<Xyz>> {
        kernel::ray_cast(&self.ray, member, limit)
    }

    #[inline]
    fn cull_back_face(&self, hit: RayHit<Xyz>, front: DVec3) -> Option<RayHit<Xyz>> {
        (!self.comes_from_behind(front)).then_some(hit)
    }

    fn to_local(&self, pose: &Isometry, _slot: &mut Option<ShapeBuf>) -> Self {
        let ray = Ray {
            origin: to_f32(pose.inverse_transform_point(to_f64(self.ray.origin))),
            direction: to_f32(pose.inverse_transform_vector(to_f64(self.ray.direction))),
        };
        Self { ray, ..*self }
    }

    fn hit_to_world(&self, hit: RayHit<Xyz>, pose: &Isometry) -> Option<RayHit<Xyz>> {
        Some(RayHit {
            point: pose.transform_checked(hit.point)?,
            normal: pose.rotate_rounded(hit.normal),
            ..hit
        })
    }
}

impl Rank for RayHit<Xyz> {
    #[inline]
    fn rank(&self) -> f64 {
        self.t.into()
    }
}

/// Whether a ray meets a member from `min_t` on.
pub struct OcclusionQuery {
    pub ray: RayQuery,
    pub min_t: f32,
}

impl Query for OcclusionQuery {
    type Hit = ();
    type Local<'a> = Self;

    #[inline]
    fn probe(&self) -> Probe<'_> {
        self.ray.probe()
    }

    #[inline]
    fn limit(&self) -> f32 {
        self.ray.limit()
    }

    #[inline(always)]
    fn answer(&self, member: &ShapeRef<'_>, limit: f32) -> Option<()> {
        // A solid that is entered before the range may still fill it.
        let hit = self.ray.answer(member, limit)?;
        (hit.t >= self.min_t || kernel::ray_interval(&self.ray.ray, member)?.exit >= self.min_t)
            .then_some(())
    }

    #[inline]
    fn cull_back_face(&self, hit: (), front: DVec3) -> Option<()> {
        (!self.ray.comes_from_behind(front)).then_some(hit)
    }

    fn to_local(&self, pose: &Isometry, slot: &mut Option<ShapeBuf>) -> Self {
        let ray = self.ray.to_local(pose, slot);
        Self { ray, ..*self }
    }

    fn hit_to_world(&self, hit: (), _pose: &Isometry) -> Option<()> {
        Some(hit)
    }
}
