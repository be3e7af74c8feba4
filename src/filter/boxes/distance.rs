//! The squared distances from a point to eight boxes.

use fearless_simd::Simd;
use glam::Vec3A;

use super::filter::BoxFilter;
use super::packet::Boxes;
use crate::filter::margin::{Unfilterable, check_magnitude, margin};
use crate::filter::passed::Passed;
use crate::math::{Xyz, min};
use crate::simd::f32x8::Vec3x8;

/// Its keys are squared distances.
pub(in crate::filter) struct DistanceFilter {
    pub point: Vec3A,
    /// The query's share of the margin.
    pub margin: f32,
}

impl DistanceFilter {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn new(point: Xyz) -> Result<Self, Unfilterable> {
        let point = Vec3A::from(point);
        let magnitude = point.abs().max_element();
        check_magnitude(magnitude, &[point])?;
        Ok(Self {
            point,
            margin: margin(magnitude),
        })
    }
}

impl BoxFilter for DistanceFilter {
    #[inline(always)]
    fn is_local(&self, _limit: f32) -> bool {
        false
    }

    #[inline(always)]
    fn key(&self, limit: f32) -> f32 {
        min(limit, f32::MAX)
    }

    #[inline(always)]
    fn boxes<S: Simd>(&self, simd: S, boxes: &Boxes, limit: f32) -> Passed<S> {
        let below = boxes.corner(simd, [false; 3]) - Vec3x8::splat(simd, self.point + self.margin);
        let above = Vec3x8::splat(simd, self.point - self.margin) - boxes.corner(simd, [true; 3]);
        let gap = below
            .greater(above)
            .greater(Vec3x8::splat(simd, Vec3A::ZERO));
        Passed::within(gap.dot(gap), limit)
    }
}
