//! The exact test of a still box against eight boxes.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use glam::Vec3A;

use super::filter::BoxFilter;
use super::packet::Boxes;
use crate::filter::passed::Passed;
use crate::math::{Xyz, is_finite};
use crate::primitives::Aabb;

/// Comparisons do not round, so it needs no margin. Its keys are all zero.
pub(crate) struct OverlapFilter(Aabb<Vec3A>);

impl OverlapFilter {
    /// `None` for a box that is not finite.
    #[inline(always)]
    pub fn new(aabb: &Aabb<Xyz>) -> Option<Self> {
        (is_finite(aabb.min) & is_finite(aabb.max)).then(|| Self(aabb.convert()))
    }
}

impl BoxFilter for OverlapFilter {
    #[inline(always)]
    fn is_local(&self, _limit: f32) -> bool {
        true
    }

    #[inline(always)]
    fn key(&self, limit: f32) -> f32 {
        limit.min(0.0)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn boxes<S: Simd>(&self, simd: S, boxes: &Boxes, _limit: f32) -> Passed<S> {
        let Aabb { min, max } = self.0;
        let (low, high) = (
            boxes.corner(simd, [false; 3]),
            boxes.corner(simd, [true; 3]),
        );
        let starts_before = low.x.simd_le(max.x) & low.y.simd_le(max.y) & low.z.simd_le(max.z);
        let ends_after = high.x.simd_ge(min.x) & high.y.simd_ge(min.y) & high.z.simd_ge(min.z);
        Passed {
            keys: f32x8::splat(simd, 0.0),
            mask: starts_before & ends_after,
        }
    }
}
