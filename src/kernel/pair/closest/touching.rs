//! The point where a triangle or a box touches a box, without a search.
//!
//! Unless two faces lie flat on each other, it is on one of the three edges that lead towards the
//! box, or else it is the box's own leading corner.

use fearless_simd::f64x4;
use fearless_simd::prelude::*;
use glam::DVec3;

use crate::kernel::pair::cores::{BoxCore, Core, ObbCore, TriangleCore, edges_in_lanes};
use crate::math::Compare;
use crate::simd::DVec3x4;

/// The first point that an edge has in the box, or else `corner` if it `is_shared`. The edges are
/// in the first three lanes.
#[cfg_attr(not(unoptimized), inline(always))]
fn first_shared<S: Simd>(
    (starts, edges): (DVec3x4<S>, DVec3x4<S>),
    b: &BoxCore,
    (corner, is_shared): (DVec3, bool),
    margin: f64,
) -> Option<DVec3> {
    let half = DVec3x4::splat(starts.simd(), b.half + margin);
    // An edge that runs along a slab enters it at an infinity, or at 0/0, which drops out.
    let mut fraction = f64x4::splat(starts.simd(), 0.0);
    for (start, edge, half) in [
        (starts.x, edges.x, half.x),
        (starts.y, edges.y, half.y),
        (starts.z, edges.z, half.z),
    ] {
        fraction = ((half.copysign(-edge) - start) / edge).greater(fraction);
    }
    let points = starts + edges * fraction.lesser(1.0);
    let beyond = points.abs() - half;
    let is_inside = beyond.x.greater(beyond.y).greater(beyond.z).simd_le(margin);
    let lanes = is_inside.to_bitmask() & 7 | u64::from(is_shared) << 3;
    (lanes != 0).then(
        #[inline(always)]
        || {
            let candidates = points.with_last_of(corner);
            b.clamp(candidates.lane(lanes.trailing_zeros() as usize & 3))
        },
    )
}

/// A point of the box within a few `margin`s of the triangle. `normal` points away from the box.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn triangle_box<S: Simd>(
    simd: S,
    face: &TriangleCore,
    b: &BoxCore,
    normal: DVec3,
    margin: f64,
) -> Option<DVec3> {
    let (corner, (starts, edges)) = (b.half.copysign(normal), edges_in_lanes(simd, face));
    let (offsets, normals) = (
        DVec3x4::splat(simd, corner) - starts,
        DVec3x4::splat(simd, normal),
    );
    // Seen along the normal the corner is inside, and every corner of the triangle is level with it.
    let windings = offsets.cross(edges).dot(normals);
    let is_inside = windings.simd_gt(0.0).all_true() | windings.simd_lt(0.0).all_true();
    let is_level = offsets
        .dot(normals)
        .abs()
        .simd_le(margin * normal.abs().max_element());
    first_shared(
        (starts, edges),
        b,
        (corner, is_inside & is_level.all_true()),
        margin,
    )
}

/// The same for a box.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn box_box<S: Simd>(
    simd: S,
    a: &ObbCore,
    b: &BoxCore,
    normal: DVec3,
    margin: f64,
) -> Option<DVec3> {
    let ([x, y, z], half, center) = (a.edge_directions(), a.local.half, a.pose.translation);
    let (axes, halves) = (
        DVec3x4::gather(simd, [x, y, z, x]),
        f64x4::simd_from(simd, [half.x, half.y, half.z, half.x]),
    );
    let steps = axes * halves.copysign(axes.dot(normal));
    let start = center - steps.lane(0) - (steps.lane(1) + steps.lane(2));

    let corner = b.half.copysign(normal);
    let is_inside = axes.dot(corner - center).abs().simd_le(halves + margin);
    first_shared(
        (DVec3x4::splat(simd, start), steps + steps),
        b,
        (corner, is_inside.all_true()),
        margin,
    )
}
