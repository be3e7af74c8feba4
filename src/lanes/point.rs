//! The filters for the member nearest to a point. Their keys are squared distances.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use glam::Vec3A;

use super::triangles::{Corners, Origin, spare_huge};
use super::vector::Vectors;
use super::{Boxes, Passed, Sieve, TrianglePacket, Unfit, check_magnitude, margin};
use crate::math::Xyz;

pub(super) struct PointSieve {
    point: Vec3A,
    margin: f32,
}

impl PointSieve {
    #[inline(always)]
    pub fn new(point: Xyz) -> Result<Self, Unfit> {
        let point = Vec3A::from(point);
        let magnitude = point.abs().max_element();
        check_magnitude(magnitude, &[point])?;
        Ok(Self {
            point,
            margin: margin(magnitude),
        })
    }
}

impl Sieve for PointSieve {
    #[inline(always)]
    fn key(&self, limit: f32) -> f32 {
        (limit * limit.abs()).min(f32::MAX)
    }

    #[inline(always)]
    fn boxes<S: Simd>(&self, simd: S, boxes: &Boxes, limit: f32) -> Passed<S> {
        let below = boxes.corner(simd, [false; 3]) - Vectors::splat(simd, self.point + self.margin);
        let above = Vectors::splat(simd, self.point - self.margin) - boxes.corner(simd, [true; 3]);
        let gap = below.max(above).max(Vectors::splat(simd, Vec3A::ZERO));
        within(gap.dot(gap), limit)
    }

    #[inline(always)]
    fn triangles<S: Simd>(&self, simd: S, packet: TrianglePacket<'_>, limit: f32) -> Passed<S> {
        let corners = packet.seen_from(simd, self.point);
        let margin = corners.margin() + self.margin;
        let to_face = gap_along(&corners, corners.normal());
        let to_edges = gap_along(&corners, corners.way_to_edges(&Origin));
        let gap = (to_face.max(to_edges) - margin).max(0.0);
        spare_huge(within(gap * gap, limit), margin)
    }
}

#[inline(always)]
fn gap_along<S: Simd>(corners: &Corners<S>, axis: Vectors<S>) -> f32x8<S> {
    let (low, high) = corners.project(axis);
    low.max(-high) / axis.positive_square().sqrt()
}

#[inline(always)]
fn within<S: Simd>(keys: f32x8<S>, limit: f32) -> Passed<S> {
    Passed {
        keys,
        mask: keys.simd_le(limit),
    }
}
