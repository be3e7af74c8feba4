//! The filter for a ray: edge functions in a sheared frame, in which the ray is the z axis.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use glam::Vec3A;

use super::filter::TriangleFilter;
use super::packet::TrianglePacket;
use crate::filter::boxes::{BoxFilter, SlabFilter};
use crate::filter::margin::Unfilterable;
use crate::filter::passed::Passed;
use crate::math::Xyz;
use crate::primitives::Ray;
use crate::simd::f32x8::{Vec3x8, greater, lesser};

pub(super) struct RayFilter {
    slabs: SlabFilter,
    /// The axes, with the ray's fastest one last. The two vectors below are in this order.
    axes: [usize; 3],
    origin: Vec3A,
    direction: Vec3A,
}

impl RayFilter {
    #[inline(always)]
    pub fn new(ray: &Ray<Xyz>, growth: f32) -> Result<Self, Unfilterable> {
        let slabs = SlabFilter::of_ray(ray, growth)?;
        let fastest = Vec3A::from(ray.direction)
            .abs()
            .cmpge(Vec3A::splat(slabs.speed))
            .bitmask();
        let axes = [[1, 2, 0], [2, 0, 1], [0, 1, 2]][(fastest | 4).trailing_zeros() as usize];
        // Indexing, unlike choosing between vectors, does not become a branch.
        let reorder = |vector: Vec3A| Vec3A::from(axes.map(|axis| vector.to_array()[axis]));
        Ok(Self {
            axes,
            origin: reorder(ray.origin.into()),
            direction: reorder(slabs.direction),
            slabs,
        })
    }

    /// Shears a point so that the ray runs up the z axis.
    #[inline(always)]
    fn shear<S: Simd>(&self, point: Vec3x8<S>) -> Vec3x8<S> {
        let depth = point.z * self.direction.z;
        Vec3x8::new(
            point.x - depth * self.direction.x,
            point.y - depth * self.direction.y,
            depth,
        )
    }
}

impl TriangleFilter for RayFilter {
    #[inline(always)]
    fn box_filter(&self) -> &impl BoxFilter {
        &self.slabs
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

        let margin = corners.margin() + self.slabs.margin;
        let reach = a.abs().greater(b.abs()).greater(c.abs());
        // An edge function is a distance times an edge's length, which is at most twice the reach on each
        // axis. Shearing stretches a distance by less than half.
        let error_bound: f32x8<S> = (reach.x + reach.y) * (margin * 3.0) + f32::MIN_POSITIVE;
        let within_edges =
            u.min(v).min(w).simd_ge(-error_bound) | u.max(v).max(w).simd_le(error_bound);

        let enter = greater(lesser(lesser(a.z, b.z), c.z) - margin, 0.0);
        let exit = lesser(
            greater(greater(a.z + margin, b.z + margin), c.z + margin),
            limit,
        );
        let passed = Passed::within(enter, exit).only(within_edges);
        packet.finish(passed, margin)
    }
}
