//! The slab test of a moving box against eight boxes. A ray is a box without a size.

use fearless_simd::Simd;
use glam::Vec3A;

use super::filter::BoxFilter;
use super::packet::Boxes;
use crate::filter::margin::{MAX_MAGNITUDE, Unfilterable, check_magnitude, margin};
use crate::filter::passed::Passed;
use crate::filter::probe::MovingShape;
use crate::filter::zonotope::Zonotope;
use crate::math::Xyz;
use crate::primitives::Ray;
use crate::simd::f32x8::{Vec3x8, greater, lesser};

/// A box that moves in a straight line. Its keys are the distance gone along the fastest axis, so
/// that the length of the motion, however extreme, drops out.
pub(crate) struct SlabFilter {
    /// The corner that arrives first, and the one that leaves last.
    pub front: Vec3A,
    pub back: Vec3A,
    pub inverse: Vec3A,
    backwards: [bool; 3],
    /// The motion, scaled to 1 on its fastest axis. Along x if there is none.
    pub direction: Vec3A,
    pub speed: f32,
    /// The query's share of the margin.
    pub margin: f32,
    /// A shape's greatest half extent.
    size: Option<f32>,
}

impl SlabFilter {
    /// A drift of this much for each unit gone is lost in the margin, and avoids 0 × ∞.
    const LEAST_DRIFT: f32 = f32::EPSILON * f32::EPSILON;

    /// A time below this may have underflowed in the kernel, and tie with an earlier one.
    pub const LEAST_TIME: f32 = 1e-24;

    #[inline(always)]
    pub fn of_ray(ray: &Ray<Xyz>, growth: f32) -> Result<Self, Unfilterable> {
        let (origin, direction) = (Vec3A::from(ray.origin), Vec3A::from(ray.direction));
        let magnitude = origin.abs().max_element();
        check_magnitude(magnitude + growth, &[origin, direction])?;
        Ok(Self::new(
            origin,
            None,
            direction,
            margin(magnitude) + growth,
        ))
    }

    /// With the shape that it was made from.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(in crate::filter) fn of_shape(
        moving: &MovingShape<'_>,
    ) -> Result<(Self, Zonotope), Unfilterable> {
        let zonotope = Zonotope::new(moving.shape)?;
        let motion = Vec3A::from(moving.motion);
        check_magnitude(0.0, &[motion])?;
        let half_extents = zonotope.half_extents + (zonotope.radius + moving.growth);
        // At a hit, the far side of the shape is a whole diameter beyond the member.
        let reach = zonotope.center.abs() + half_extents * 2.0 + motion.abs();
        if !reach.cmple(Vec3A::splat(MAX_MAGNITUDE)).all() {
            return Err(Unfilterable::OutOfRange);
        }
        let filter = Self::new(
            zonotope.center,
            Some(half_extents),
            motion,
            margin(reach.max_element()),
        );
        Ok((filter, zonotope))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn new(center: Vec3A, half_extents: Option<Vec3A>, motion: Vec3A, margin: f32) -> Self {
        let padded = half_extents.map_or(Vec3A::splat(margin), |half| half + margin);
        let speed = motion.abs().max_element();
        let motion = if speed > 0.0 { motion } else { Vec3A::X };
        let fastest = if speed > 0.0 { speed } else { 1.0 };
        let (signs, lead) = (motion.is_negative_bitmask(), padded.copysign(motion));
        let slowness = (fastest / motion.abs()).min(Vec3A::splat(1.0 / Self::LEAST_DRIFT));
        Self {
            front: center + lead,
            back: center - lead,
            inverse: slowness.copysign(motion),
            backwards: [signs & 1 != 0, signs & 2 != 0, signs & 4 != 0],
            direction: motion / fastest,
            speed,
            margin,
            size: half_extents.map(Vec3A::max_element),
        }
    }

    /// Whether, by the key `limit`, it has gone no further than this many of its half extents.
    #[inline(always)]
    pub fn stays_within(&self, half_extents: f32, limit: f32) -> bool {
        self.size.is_some_and(|size| limit <= half_extents * size)
    }
}

impl BoxFilter for SlabFilter {
    #[inline(always)]
    fn is_local(&self, limit: f32) -> bool {
        self.stays_within(2.0, limit)
    }

    #[inline(always)]
    fn key(&self, time: f32) -> f32 {
        if time >= 0.0 {
            (time.clamp(Self::LEAST_TIME, f32::MAX) * self.speed).min(f32::MAX)
        } else {
            -1.0
        }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn boxes<S: Simd>(&self, simd: S, boxes: &Boxes, limit: f32) -> Passed<S> {
        let [x, y, z] = self.backwards;
        let inverse = Vec3x8::splat(simd, self.inverse);
        let near = (boxes.corner(simd, [x, y, z]) - Vec3x8::splat(simd, self.front)) * inverse;
        let far = (boxes.corner(simd, [!x, !y, !z]) - Vec3x8::splat(simd, self.back)) * inverse;
        let enter = greater(greater(near.x, near.y), greater(near.z, 0.0));
        let exit = lesser(lesser(far.x, far.y), lesser(far.z, limit));
        Passed::within(enter, exit)
    }
}
