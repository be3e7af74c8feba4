//! Akenine-Möller's separating-axis test of an aabb at rest against eight triangles.
//!
//! With no time to find and with axes that have a zero, it takes no root and no division for an axis.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::corners::Corners;
use crate::filter::passed::Passed;
use crate::simd::f32x8::{Vec3x8, greater};

/// Passes, with a key of zero, the triangles that may touch the box of `half` extents about the origin.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn touch_still_box<S: Simd>(corners: &Corners<S>, half: Vec3x8<S>) -> Passed<S> {
    let (Corners { a, b, c }, normal) = (*corners, corners.normal());
    let mut gap = gap_to(
        [a.dot(normal), b.dot(normal), c.dot(normal)],
        half.dot(normal.abs()),
    );
    let (x, y, z) = ([a.x, b.x, c.x], [a.y, b.y, c.y], [a.z, b.z, c.z]);
    gap = greater(gap, gap_in_plane((x, half.x), (y, half.y)));
    gap = greater(gap, gap_in_plane((y, half.y), (z, half.z)));
    gap = greater(gap, gap_in_plane((z, half.z), (x, half.x)));
    Passed::within(f32x8::splat(gap.simd, 0.0), -gap)
}

/// One coordinate of the three corners, and the box's half extent along it.
type Coordinate<S> = ([f32x8<S>; 3], f32x8<S>);

/// The widest gap along the first coordinate, and along the edges' normals in the plane of the two.
#[cfg_attr(not(unoptimized), inline(always))]
fn gap_in_plane<S: Simd>((u, half_u): Coordinate<S>, (v, half_v): Coordinate<S>) -> f32x8<S> {
    let mut gap = gap_to(u, half_u);
    for (from, to) in [(0, 1), (1, 2), (2, 0)] {
        let (along_u, along_v) = (v[to] - v[from], u[from] - u[to]);
        let heights = [
            u[0] * along_u + v[0] * along_v,
            u[1] * along_u + v[1] * along_v,
            u[2] * along_u + v[2] * along_v,
        ];
        gap = greater(
            gap,
            gap_to(heights, half_u * along_u.abs() + half_v * along_v.abs()),
        );
    }
    gap
}

/// Positive if three heights lie on one side of ±`reach`, by more than an underflow can account for.
#[cfg_attr(not(unoptimized), inline(always))]
fn gap_to<S: Simd>([a, b, c]: [f32x8<S>; 3], reach: f32x8<S>) -> f32x8<S> {
    let (low, high) = (a.min(b).min(c), a.max(b).max(c));
    greater(low, -high) - (reach + f32::MIN_POSITIVE)
}
