//! From a cloud of points to the vertices and faces of a tidy hull.
//!
//! Rounding leaves no face of a turned model flat and no edge straight, so the exact hull has far
//! more faces and corners than the model. Corners that only rounding made are dropped, and the
//! exact hull of the others has its nearly coplanar faces merged.

mod chain;
mod limit;
mod merge;

use alloc::vec;
use alloc::vec::Vec;

use glam::DVec3;

use super::exact_hull::{ExactHull, Simplex, convex_ring, facing_axis, sorted};
use super::faces::{Faces, sides};
use crate::math::{
    EPSILON, Xyz, bounds_of, index_of_greatest, inverse_power_of_two, max, min, sort_by_key, to_f64,
};
use chain::{distance_to_segment, keep_bends};

// How far each step may leave a point outside, in units of `rounding`. A solid takes the first
// three and a polygon the second and last, which keeps both below the promised 8·ε·S.
/// The thickness of a merged face.
const FLAT_FACE: f64 = 4.0;
/// The width of a straightened edge.
const STRAIGHT_EDGE: f64 = 2.5;
/// The side of a cube whose points count as one.
const SAME_POINT: f64 = 0.5;
/// The thickness of a cloud that counts as a polygon.
const FLAT_CLOUD: f64 = 5.0;

pub(super) struct CloudHull {
    pub vertices: Vec<Xyz>,
    pub faces: Faces,
    /// That of the vertices.
    pub exact: ExactHull,
    /// Those of `exact`.
    pub normals: Vec<DVec3>,
}

impl CloudHull {
    /// `points` are finite, [`sorted`] and not empty, and `max_vertices` is at least 4.
    pub fn new(points: &[Xyz], max_vertices: usize) -> Self {
        let hull = Self::unlimited(points);
        if hull.vertices.len() <= max_vertices {
            return hull;
        }
        let kept = if hull.faces.len() == 2 {
            let ring: Vec<Xyz> = hull
                .faces
                .get(0)
                .iter()
                .map(|&corner| hull.vertices[corner as usize])
                .collect();
            limit::largest_polygon(&ring, max_vertices)
        } else {
            limit::largest_solid(&hull.exact, max_vertices)
        };
        Self::unlimited(&sorted(&kept))
    }

    fn unlimited(points: &[Xyz]) -> Self {
        let (simplex, rounding) = (Simplex::new(points), rounding(points));
        let corners = simplex.corners();
        let [a, b] = [0, 1.min(corners.len() - 1)].map(|end| points[corners[end] as usize]);
        if points
            .iter()
            .all(|&point| distance_to_segment(point, a, b) <= FLAT_FACE * rounding)
        {
            return Self::flat(if a == b { vec![a] } else { vec![a, b] });
        }
        let axis = facing_axis(simplex.normal);
        if is_flat(
            points,
            a,
            simplex.normal / simplex.normal[axis],
            FLAT_CLOUD * rounding,
        ) {
            return Self::flat(outline(points, axis, STRAIGHT_EDGE * rounding));
        }
        Self::solid(ExactHull::from_simplex(points, &simplex), rounding)
    }

    /// A point, a segment or a polygon.
    fn flat(ring: Vec<Xyz>) -> Self {
        let faces = match ring.len() as u32 {
            ..=2 => Faces::none(),
            count => Faces::of_polygon(&(0..count).collect::<Vec<u32>>()),
        };
        let exact = ExactHull::new(&sorted(&ring));
        Self {
            vertices: ring,
            faces,
            normals: exact.normals(),
            exact,
        }
    }

    fn solid(mut exact: ExactHull, rounding: f64) -> Self {
        let mut normals = exact.normals();
        let thickness = FLAT_FACE * rounding;
        let mut seeds = merge::seeds(&exact, &normals, thickness);
        if !seeds.is_empty() {
            let mut corners = merge::needed_corners(
                &exact,
                &normals,
                &seeds,
                thickness,
                STRAIGHT_EDGE * rounding,
            );
            // A face at a very short edge is a seed.
            let length = |(from, to): (usize, usize)| {
                to_f64(exact.corners[from]).distance(to_f64(exact.corners[to]))
            };
            let has_short_edge =
                |&face: &usize| sides(exact.faces().get(face)).any(|edge| length(edge) <= rounding);
            if seeds.iter().any(has_short_edge) {
                weld(&mut corners, SAME_POINT * rounding);
            }
            if corners.len() < exact.corners.len() {
                exact = ExactHull::new(&sorted(&corners));
                normals = exact.normals();
                seeds = merge::seeds(&exact, &normals, thickness);
            }
        }
        Self {
            vertices: exact.corners.clone(),
            faces: merge::merged_faces(&exact, &normals, &seeds, thickness),
            exact,
            normals,
        }
    }
}

/// ε·S; but less for a cloud so far out that this would blur its shape.
fn rounding(points: &[Xyz]) -> f64 {
    let (low, high) = bounds_of(points.iter().copied().map(to_f64));
    min(
        EPSILON * high.max(-low).max_element(),
        inverse_power_of_two(12) * (high - low).max_element(),
    )
}

/// Whether the points' heights along `normal` differ by at most `thickness`.
fn is_flat(points: &[Xyz], origin: Xyz, normal: DVec3, thickness: f64) -> bool {
    let (mut low, mut high) = (0.0, 0.0);
    points.iter().all(|&point| {
        let height = normal.dot(to_f64(point) - to_f64(origin));
        (low, high) = (min(low, height), max(high, height));
        high - low <= thickness
    })
}

/// The corners of a flat cloud in order, without those within `width` of a straight edge.
fn outline(points: &[Xyz], axis: usize, width: f64) -> Vec<Xyz> {
    let mut ring = convex_ring(points, axis);
    // The first is kept, so it must be a true corner, as a farthest point is.
    let position = |&corner: &u32| to_f64(points[corner as usize]);
    let first = index_of_greatest(&ring, |corner| {
        position(corner).distance_squared(position(&ring[0]))
    });
    ring.rotate_left(first);
    ring.push(ring[0]);
    let mut kept = vec![false; points.len()];
    keep_bends(&ring, points, width, &mut kept);
    ring[1..]
        .iter()
        .filter(|&&corner| kept[corner as usize])
        .map(|&corner| points[corner as usize])
        .collect()
}

/// Keeps one point in each cube of a grid, such as one of the many at a UV sphere's pole.
fn weld(points: &mut Vec<Xyz>, side: f64) {
    // No coordinate is beyond 2³⁸ sides, since a solid is at least one `f32` step across; and
    // cubes are centred on the axes, where `f32` is finest.
    let cube = |point: Xyz| {
        (to_f64(point) / side)
            .to_array()
            .map(|steps| ((steps + 0.5_f64.copysign(steps)) as i64 + (1 << 39)) as u128)
    };
    // Three coordinates are too long for one key.
    sort_by_key(points, |point| cube(point)[2]);
    sort_by_key(points, |point| cube(point)[0] << 40 | cube(point)[1]);
    points.dedup_by_key(|point| cube(*point));
}
