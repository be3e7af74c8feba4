//! The filter for the triangle nearest to a point.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::filter::TriangleFilter;
use super::packet::TrianglePacket;
use crate::filter::boxes::{BoxFilter, DistanceFilter};
use crate::filter::margin::Unfilterable;
use crate::filter::passed::Passed;
use crate::math::Xyz;
use crate::simd::f32x8::greater;

pub(super) struct PointFilter(DistanceFilter);

impl PointFilter {
    #[inline(always)]
    pub fn new(point: Xyz) -> Result<Self, Unfilterable> {
        DistanceFilter::new(point).map(Self)
    }
}

impl TriangleFilter for PointFilter {
    const ESTIMATES: bool = true;

    #[inline(always)]
    fn box_filter(&self) -> &impl BoxFilter {
        &self.0
    }

    #[inline(always)]
    fn triangles<S: Simd>(&self, simd: S, packet: TrianglePacket<'_>, limit: f32) -> Passed<S> {
        self.estimate(simd, packet, limit).0
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn estimate<S: Simd>(
        &self,
        simd: S,
        packet: TrianglePacket<'_>,
        limit: f32,
    ) -> (Passed<S>, f32) {
        let corners = packet.relative_to(simd, self.0.point);
        let margin = corners.margin() + self.0.margin;
        let closest = corners.closest_to_origin();
        let distance_squared = closest.positive_square();
        let gap = greater(
            corners.project(closest).0 / distance_squared.sqrt() - margin,
            0.0,
        );
        let passed = packet.finish(Passed::within(gap * gap, limit), margin);

        // The kernel's point is rounded, by e, and (d + e)² ≤ d²·(1 + k) + e²·(1 + 1/k).
        let likely = distance_squared * (1.0 + 1.0 / 256.0) + 4.0 * self.0.margin * self.0.margin;
        let unused = f32x8::splat(simd, f32::MAX);
        (
            passed,
            packet.used_lanes(simd).select(likely, unused).reduce_min(),
        )
    }
}
