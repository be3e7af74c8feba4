//! The filters for the member nearest to a point. Their keys are squared distances.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use glam::Vec3A;

use super::{Boxes, Passed, Sieve, TrianglePacket, Unfit, check_magnitude, margin};
use crate::math::{Xyz, min};
use crate::simd::f32x8::Vec3x8;
use crate::simd::f32x8::greater;

pub(super) struct PointSieve {
    point: Vec3A,
    margin: f32,
}

impl Sieve for PointSieve {
    type Query<'a> = Xyz;

    const FORECASTS: bool = true;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn new(&point: &Xyz) -> Result<Self, Unfit> {
        let point = Vec3A::from(point);
        let magnitude = point.abs().max_element();
        check_magnitude(magnitude, &[point])?;
        Ok(Self {
            point,
            margin: margin(magnitude),
        })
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

    #[inline(always)]
    fn triangles<S: Simd>(&self, simd: S, packet: TrianglePacket<'_>, limit: f32) -> Passed<S> {
        self.forecast(simd, packet, limit).0
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn forecast<S: Simd>(
        &self,
        simd: S,
        packet: TrianglePacket<'_>,
        limit: f32,
    ) -> (Passed<S>, f32) {
        let corners = packet.seen_from(simd, self.point);
        let margin = corners.margin() + self.margin;
        let way = corners.way_from_origin();
        let distance_squared = way.positive_square();
        let gap = greater(
            corners.project(way).0 / distance_squared.sqrt() - margin,
            0.0,
        );
        let passed = packet.finish(Passed::within(gap * gap, limit), margin);

        // The kernel's point is rounded, by e, and (d + e)² ≤ d²·(1 + k) + e²·(1 + 1/k).
        let likely = distance_squared * (1.0 + 1.0 / 256.0) + 4.0 * self.margin * self.margin;
        let unused = f32x8::splat(simd, f32::MAX);
        (
            passed,
            packet.used_lanes(simd).select(likely, unused).reduce_min(),
        )
    }
}
