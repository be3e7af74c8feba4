//! Nearest points on a triangle: its face if that is in reach, or else the best of its edges.
//!
//! Trying all three edges is what makes obtuse, thin and collapsed triangles work.

use core::hint::select_unpredictable;

use fearless_simd::Simd;
use glam::DVec3;

use super::Witness;
use super::segments::{parameters, place_on};
use crate::kernel::cores::{Edge, Face, sides};
use crate::kernel::patch::{Patch, TRIANGLE};
use crate::math::{Across, Quad, Quads, Real};

/// The projection of `point` on the triangle's plane, and whether that is inside.
#[inline(always)]
pub(super) fn foot(point: DVec3, &[a, b, c]: &Face) -> (DVec3, bool) {
    let (patch, offset) = (Patch::new(b - a, c - a), (point - a).into());
    (
        point - DVec3::from(patch.drop_from(offset)),
        patch.cover(offset, TRIANGLE) >= 0.0,
    )
}

/// The lane with the shortest offset.
#[inline(always)]
fn shortest<S: Simd>(offsets: Quads<S>) -> usize {
    let squares = offsets.length_squared();
    squares.lane_of(squares.least())
}

/// The nearest point of each side, its parameter there, and which of them is nearest.
#[inline(always)]
fn on_sides<S: Simd>(simd: S, point: DVec3, face: &Face) -> (Quads<S>, Quad<S>, usize) {
    let (starts, edges) = sides(simd, face);
    let offsets = starts.filled(point) - starts;
    let places = place_on(offsets, edges);
    (
        starts + edges * places,
        places,
        shortest(offsets - edges * places),
    )
}

#[inline(always)]
pub(crate) fn point_on_face<S: Simd>(simd: S, point: DVec3, face: &Face) -> DVec3 {
    let ((points, _, side), (foot, is_inside)) = (on_sides(simd, point, face), foot(point, face));
    // The foot goes in the spare lane, because a choice between vectors would become a branch.
    points
        .with_last(foot)
        .lane(select_unpredictable(is_inside, 3, side))
}

#[inline(always)]
pub(crate) fn edge_face<S: Simd>(simd: S, &[start, end]: &Edge, face: &Face) -> Witness {
    let (along, (starts, edges)) = (end - start, sides(simd, face));
    let (offsets, directions) = (starts - starts.filled(start), starts.filled(along));
    let (s, t) = parameters(offsets, directions, edges);
    let side = shortest(offsets + edges * t - directions * s);

    // Inside the face, only the point of the segment that is nearest the plane can be nearest.
    let normal = (face[1] - face[0]).cross(face[2] - face[0]);
    let lowest = start + along * (normal.dot(face[0] - start) / normal.dot(along)).clamp_unit();
    let (foot, is_inside) = foot(lowest, face);
    let lane = select_unpredictable(is_inside, 3, side);
    let (on_edge, on_face) = (starts.filled(start) + directions * s, starts + edges * t);
    Witness {
        a: on_edge.with_last(lowest).lane(lane),
        b: on_face.with_last(foot).lane(lane),
    }
}

/// The corners' weights at the point of the triangle nearest to `point`.
#[inline(always)]
pub(crate) fn weights<S: Simd>(simd: S, point: DVec3, face: &Face) -> DVec3 {
    let (patch, offset) = (
        Patch::new(face[1] - face[0], face[2] - face[0]),
        (point - face[0]).into(),
    );
    if patch.cover(offset, TRIANGLE) >= 0.0 {
        let (s, t) = patch.coordinates(offset);
        return DVec3::new(patch.area_squared - s - t, s, t) / patch.area_squared;
    }
    let (_, places, side) = on_sides(simd, point, face);
    let from = side.min(2);
    DVec3::AXES[from] * (1.0 - places[side]) + DVec3::AXES[(from + 1) % 3] * places[side]
}
