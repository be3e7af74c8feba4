//! The filter for a ray: edge functions in a sheared frame, in which the ray is the z axis.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use glam::Vec3A;

use super::filter::TriangleFilter;
use super::packet::TrianglePacket;
use crate::filter::boxes::{BoxFilter, SlabFilter};
use crate::filter::margin::{MARGIN_PER_UNIT, Unfilterable};
use crate::filter::passed::Passed;
use crate::math::Xyz;
use crate::primitives::Ray;
use crate::simd::f32x8::{Vec3x8, greater, lesser};

pub(super) struct RayFilter {
    slabs: SlabFilter,
    /// The axes, with the ray's fastest one last. The two vectors below are in this order.
    axes: [u8; 3],
    origin: Vec3A,
    /// The ray's slopes against its fastest axis, and the sign of its motion along that.
    shear: Vec3A,
}

impl RayFilter {
    #[inline(always)]
    pub fn new(ray: &Ray<Xyz>, growth: f32) -> Result<Self, Unfilterable> {
        let slabs = SlabFilter::of_ray(ray, growth)?;
        let fastest = Vec3A::from(ray.direction)
            .abs()
            .cmpge(Vec3A::splat(slabs.speed))
            .bitmask();
        // Shifting and indexing, unlike choosing between vectors, do not become branches.
        let cycle = u64::from_le_bytes([1, 2, 0, 1, 2, 0, 0, 0]);
        let [x, y, z, ..] = (cycle >> (8 * (fastest | 4).trailing_zeros())).to_le_bytes();
        let reorder = |vector: Vec3A| {
            let all = vector.extend(0.0).to_array();
            let at = |axis: u8| all[usize::from(axis % 4)];
            Vec3A::new(at(x), at(y), at(z))
        };
        let direction = reorder(slabs.direction);
        Ok(Self {
            axes: [x, y, z],
            origin: reorder(ray.origin.into()),
            shear: Vec3A::new(
                direction.x * direction.z,
                direction.y * direction.z,
                direction.z,
            ),
            slabs,
        })
    }

    /// Shears a point so that the ray runs up the z axis.
    #[inline(always)]
    fn shear<S: Simd>(&self, point: Vec3x8<S>) -> Vec3x8<S> {
        Vec3x8::new(
            point.x - point.z * self.shear.x,
            point.y - point.z * self.shear.y,
            point.z * self.shear.z,
        )
    }
}

impl TriangleFilter for RayFilter {
    const IS_THIN: bool = true;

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

        let reach = a.abs().greater(b.abs()).greater(c.abs());
        // Shearing took no more than z from x and y, so this bounds the coordinates before it.
        let magnitude = (reach.x + reach.y) + reach.z;
        // An edge function is a distance times an edge's length, which is at most twice the reach on each
        // axis. Shearing stretches a distance by less than half. So three margins bound the error. The
        // triangle's share is doubled, as `magnitude` takes the farthest corner and not all three.
        let slack = magnitude * (6.0 * MARGIN_PER_UNIT) + 3.0 * self.slabs.margin;
        let error_bound: f32x8<S> = greater((reach.x + reach.y) * slack, f32::MIN_POSITIVE);
        let outside = (-u.min(v).min(w)).min(u.max(v).max(w));

        let enter = greater(a.z.min(b.z).min(c.z) - slack, 0.0);
        let exit = lesser(a.z.max(b.z).max(c.z) + slack, limit);
        let passed = Passed::within(enter, exit).only(outside.simd_le(error_bound));
        packet.finish(passed, magnitude * MARGIN_PER_UNIT)
    }
}
