//! The filters for a ray.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use glam::Vec3A;

use super::boxes::MovingBox;
use super::{Boxes, Passed, Sieve, TrianglePacket, Unfit, check_magnitude, margin};
use crate::math::Xyz;
use crate::primitives::Ray;
use crate::simd::f32x8::Vec3x8;
use crate::simd::f32x8::{greater, lesser};

pub(super) struct RaySieve {
    moving_box: MovingBox,
    /// The axes, with the ray's fastest one last. The two vectors below are in this order.
    axes: [usize; 3],
    origin: Vec3A,
    heading: Vec3A,
    margin: f32,
}

impl RaySieve {
    /// Shears a point so that the ray runs up the z axis.
    #[inline(always)]
    fn shear<S: Simd>(&self, point: Vec3x8<S>) -> Vec3x8<S> {
        let depth = point.z * self.heading.z;
        Vec3x8::new(
            point.x - depth * self.heading.x,
            point.y - depth * self.heading.y,
            depth,
        )
    }
}

impl Sieve for RaySieve {
    type Query<'a> = Ray<Xyz>;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn new(ray: &Ray<Xyz>) -> Result<Self, Unfit> {
        let (origin, direction) = (Vec3A::from(ray.origin), Vec3A::from(ray.direction));
        let magnitude = origin.abs().max_element();
        check_magnitude(magnitude, &[origin, direction])?;
        let margin = margin(magnitude);
        let moving_box = MovingBox::new(origin, Vec3A::splat(margin), direction);
        let fastest = direction
            .abs()
            .cmpge(Vec3A::splat(moving_box.speed))
            .bitmask();
        let axes = [[1, 2, 0], [2, 0, 1], [0, 1, 2]][(fastest | 4).trailing_zeros() as usize];
        // Indexing, unlike choosing between vectors, does not become a branch.
        let reorder = |vector: Vec3A| Vec3A::from(axes.map(|axis| vector.to_array()[axis]));
        Ok(Self {
            axes,
            origin: reorder(origin),
            heading: reorder(moving_box.heading),
            margin,
            moving_box,
        })
    }

    #[inline(always)]
    fn key(&self, limit: f32) -> f32 {
        self.moving_box.key(limit)
    }

    #[inline(always)]
    fn boxes<S: Simd>(&self, simd: S, boxes: &Boxes, limit: f32) -> Passed<S> {
        self.moving_box.clip(simd, boxes, limit)
    }

    /// Rejects a triangle when the ray is clearly left of one edge and clearly right of another.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn triangles<S: Simd>(&self, simd: S, packet: TrianglePacket<'_>, limit: f32) -> Passed<S> {
        let corners = packet.corners(Vec3x8::splat(simd, self.origin), self.axes);
        let (a, b, c) = (
            self.shear(corners.a),
            self.shear(corners.b),
            self.shear(corners.c),
        );
        let (u, v, w) = (a.cross(b).z, b.cross(c).z, c.cross(a).z);

        let margin = corners.margin() + self.margin;
        let reach = a.abs().greater(b.abs()).greater(c.abs());
        // A side is a distance times an edge's length, which is at most twice the reach on each
        // axis. Shearing stretches a distance by less than half.
        let doubt: f32x8<S> = (reach.x + reach.y) * (margin * 3.0) + f32::MIN_POSITIVE;
        let within_edges = u.min(v).min(w).simd_ge(-doubt) | u.max(v).max(w).simd_le(doubt);

        let enter = greater(lesser(lesser(a.z, b.z), c.z) - margin, 0.0);
        let exit = lesser(
            greater(greater(a.z + margin, b.z + margin), c.z + margin),
            limit,
        );
        let passed = Passed::within(enter, exit).only(within_edges);
        packet.finish(passed, margin)
    }
}
