//! The point where a triangle or a box touches a box, without a search.
//!
//! Unless two faces lie flat on each other, it is on one of the three edges that lead towards the
//! box, or else it is the box's own leading corner.

use fearless_simd::prelude::*;
use glam::DVec3;

use crate::kernel::cores::{Block, Cuboid, Face, sides};
use crate::math::{Quads, Real, quad};

/// The first point that an edge has in the block, or else `corner` if it `is_shared`. The edges are
/// in the first three lanes.
#[inline(always)]
fn first_shared<S: Simd>(
    (starts, edges): (Quads<S>, Quads<S>),
    block: &Block,
    (corner, is_shared): (DVec3, bool),
    margin: f64,
) -> Option<DVec3> {
    let half = starts.filled(block.half + margin);
    // An edge that runs along a slab enters it at an infinity, or at 0/0, which drops out.
    let mut place = starts.x.filled(0.0);
    for (start, edge, half) in [
        (starts.x, edges.x, half.x),
        (starts.y, edges.y, half.y),
        (starts.z, edges.z, half.z),
    ] {
        place = ((half.with_sign_of(-edge) - start) / edge).greater(place);
    }
    let points = starts + edges * place.lesser(place.filled(1.0));
    let beyond = points.abs() - half;
    let is_inside = beyond.x.greater(beyond.y).greater(beyond.z).simd_le(margin);
    let lanes = is_inside.to_bitmask() & 7 | u64::from(is_shared) << 3;
    (lanes != 0).then(
        #[inline(always)]
        || {
            let candidates = points.with_last_of(points.filled(corner));
            block.clamp(candidates.lane(lanes.trailing_zeros() as usize & 3))
        },
    )
}

/// A point of the block within a few `margin`s of the triangle. `normal` points away from the block.
#[inline(always)]
pub(super) fn face_block<S: Simd>(
    simd: S,
    face: &Face,
    block: &Block,
    normal: DVec3,
    margin: f64,
) -> Option<DVec3> {
    let (corner, (starts, edges)) = (block.half.copysign(normal), sides(simd, face));
    let (offsets, normals) = (starts.filled(corner) - starts, starts.filled(normal));
    // Seen along the normal the corner is inside, and every corner of the triangle is level with it.
    let windings = offsets.cross(edges).dot(normals);
    let is_inside = windings.simd_gt(0.0).all_true() | windings.simd_lt(0.0).all_true();
    let is_level = offsets
        .dot(normals)
        .abs()
        .simd_le(margin * normal.abs().max_element());
    first_shared(
        (starts, edges),
        block,
        (corner, is_inside & is_level.all_true()),
        margin,
    )
}

/// The same for a box.
#[inline(always)]
pub(super) fn cuboid_block<S: Simd>(
    simd: S,
    cuboid: &Cuboid,
    block: &Block,
    normal: DVec3,
    margin: f64,
) -> Option<DVec3> {
    let ([x, y, z], half) = (cuboid.rotation.axes, cuboid.block.half);
    let (axes, halves) = (
        Quads::gather(simd, [x, y, z, x]),
        quad(simd, [half.x, half.y, half.z, half.x]),
    );
    let steps = axes * halves.with_sign_of(axes.dot(axes.filled(normal)));
    let start = cuboid.center - steps.lane(0) - (steps.lane(1) + steps.lane(2));

    let corner = block.half.copysign(normal);
    let is_inside = axes
        .dot(axes.filled(corner - cuboid.center))
        .abs()
        .simd_le(halves + margin);
    first_shared(
        (axes.filled(start), steps + steps),
        block,
        (corner, is_inside.all_true()),
        margin,
    )
}
