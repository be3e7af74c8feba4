//! The expanding polytope algorithm (EPA), in fixed arrays.
//!
//! A polytope inside the Minkowski difference holds the origin. Its nearest face bounds the depth
//! from below, and the support plane along any normal bounds it from above. Each step adds the
//! support point beyond the nearest face.

use fearless_simd::f64x4;
use fearless_simd::prelude::*;
use glam::DVec3;

use super::difference::{Difference, Vertex};
use crate::math::{Compare, Span, max, min, sqrt};
use crate::simd::{DVec3x4, Reduce, outlined};

/// So that a set of vertices is a `u64`, and one of faces a `u128`.
const MAX_VERTICES: usize = 64;
const MAX_FACES: usize = 128;

/// A push that frees the cores.
#[derive(Clone, Copy)]
pub(super) struct Push {
    pub normal: DVec3,
    pub depth: f64,
}

/// The directions within some angle of an axis.
#[derive(Clone, Copy)]
pub(super) struct Cap {
    pub axis: DVec3,
    pub cosine: f64,
}

impl Cap {
    /// How far from the origin a plane is, at least, in any of these directions.
    #[inline(always)]
    fn distance_to(&self, normal: DVec3, distance: f64) -> f64 {
        let cosine = self.axis.dot(normal);
        if cosine >= self.cosine || distance <= 0.0 {
            return distance;
        }
        // The cosine of the angle from the normal to the cap's edge.
        let sines = sqrt(max(
            (1.0 - cosine * cosine) * (1.0 - self.cosine * self.cosine),
            0.0,
        ));
        distance / max(cosine * self.cosine + sines, 0.0)
    }
}

/// What one expansion looks for.
#[derive(Clone, Copy)]
pub(super) struct DepthGoal {
    /// Where the shortest push may lie, if not anywhere.
    pub cap: Option<Cap>,
    /// The bounds have met when they are this share of the depth apart, held within `tolerance`.
    pub share: f64,
    pub tolerance: Span,
    /// A push this short ends the search.
    pub enough: f64,
    /// So does a proof that none is shorter than this.
    pub too_deep: f64,
}

impl DepthGoal {
    #[inline(always)]
    pub fn tolerance_at(&self, depth: f64) -> f64 {
        max(
            min(self.share * depth, self.tolerance.high),
            self.tolerance.low,
        )
    }
}

pub(super) enum Expansion {
    /// The nearest face is on the surface. These are its push and its corners.
    Converged(Push, [Vertex; 3]),
    /// The goal's `enough` or `too_deep` was met.
    Decided,
    /// The arrays are full. No push is shorter than this.
    Full(f64),
}

struct Polytope {
    vertices: [Vertex; MAX_VERTICES],
    /// Counter-clockwise from outside.
    corners: [[u8; 3]; MAX_FACES],
    /// In rows of four: the unit normals' x, y and z, and the planes' distances.
    planes: [[[f64; 4]; 4]; MAX_FACES / 4],
    /// The distances within the cap; infinite for a free place.
    scores: [[f64; 4]; MAX_FACES / 4],
    free: u128,
    /// How many rows have ever held a face.
    rows: usize,
}

impl Polytope {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn add_face(&mut self, corners: [u8; 3], cap: Option<Cap>) {
        let face = self.free.trailing_zeros() as usize % MAX_FACES;
        self.free &= self.free - 1;
        self.rows = self.rows.max(face / 4 + 1);
        self.corners[face] = corners;
        let [a, b, c] = self.face_vertices(face);
        let area = (b.point - a.point).cross(c.point - a.point);
        let normal = area * (1.0 / area.length());
        let distance = normal.dot(a.point);
        for (row, value) in self.planes[face / 4]
            .iter_mut()
            .zip([normal.x, normal.y, normal.z, distance])
        {
            row[face % 4] = value;
        }
        let score = cap.map_or(distance, |cap| cap.distance_to(normal, distance));
        // A face with no area has NaN for a plane, and is never chosen or seen.
        self.scores[face / 4][face % 4] = score.lesser(f64::INFINITY);
    }

    #[inline(always)]
    fn face_vertices(&self, face: usize) -> [Vertex; 3] {
        let [a, b, c] = self.corners[face % MAX_FACES];
        let at = |corner: u8| self.vertices[usize::from(corner) % MAX_VERTICES];
        [at(a), at(b), at(c)]
    }

    /// The face with the least score, and that score.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn nearest_face<S: Simd>(&self, simd: S) -> (usize, f64) {
        let (mut least, mut rows) = (f64x4::splat(simd, f64::INFINITY), f64x4::splat(simd, 0.0));
        let mut row = rows;
        for &scores in &self.scores[..self.rows] {
            let scores = f64x4::simd_from(simd, scores);
            rows = scores.simd_lt(least).select(row, rows);
            (least, row) = (scores.lesser(least), row + 1.0);
        }
        let score = least.min_element();
        let lane = least.lane_of(score);
        ((rows[lane] as usize * 4 + lane) % MAX_FACES, score)
    }

    /// The faces that `point` is more than each of two heights above.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn faces_below<S: Simd>(&self, simd: S, point: DVec3, [high, low]: [f64; 2]) -> [u128; 2] {
        let (mut above_high, mut above_low) = (0, 0);
        for &[x, y, z, distances] in self.planes[..self.rows].iter().rev() {
            let normals = DVec3x4::new(x.simd_into(simd), y.simd_into(simd), z.simd_into(simd));
            let heights = normals.dot(point) - f64x4::simd_from(simd, distances);
            above_high = above_high << 4 | u128::from(heights.simd_gt(high).to_bitmask());
            above_low = above_low << 4 | u128::from(heights.simd_gt(low).to_bitmask());
        }
        [above_high & !self.free, above_low & !self.free]
    }

    /// The faces that give way to `apex`, as far as they can be reached from `first`: the `visible`
    /// ones, and those of `near` beside which a new face would be folded over, or at most `sliver` wide.
    #[inline(never)]
    fn connected(
        &self,
        first: usize,
        [visible, near]: [u128; 2],
        apex: DVec3,
        sliver: f64,
    ) -> u128 {
        let members = |mut set: u128| {
            core::iter::from_fn(move || {
                let face = (set != 0).then(|| set.trailing_zeros() as usize % MAX_FACES);
                set &= set.wrapping_sub(1);
                face
            })
        };
        let edges = |face: usize| {
            let [a, b, c] = self.corners[face].map(|corner| usize::from(corner) % MAX_VERTICES);
            [[a, b], [b, c], [c, a]]
        };
        let is_cramped = |face: usize, from: usize, to: usize| {
            let ([x, y, z, _], lane) = (&self.planes[face / 4], face % 4);
            let (from, to) = (self.vertices[from].point, self.vertices[to].point);
            let outwards = (to - from).cross(DVec3::new(x[lane], y[lane], z[lane]));
            outwards.dot(apex - from) <= sliver * outwards.length()
        };
        // Bit j of entry i stands for the edge from vertex i to j.
        let (mut seen, mut faces) = ([0_u64; MAX_VERTICES], 0);
        let mut next = Some(first);
        while let Some(face) = next {
            faces |= 1 << face;
            for [from, to] in edges(face) {
                seen[from] |= 1 << to;
            }
            let is_adjacent = |&face: &usize| {
                edges(face).iter().any(|&[from, to]| {
                    seen[to] >> from & 1 == 1
                        && (visible >> face & 1 == 1 || is_cramped(face, from, to))
                })
            };
            next = members(near & !faces).find(is_adjacent);
        }
        faces
    }

    /// Replaces `faces` with a fan from `apex` to their outline, the horizon. False if that is too
    /// many faces.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn replace(&mut self, faces: u128, apex: u8, cap: Option<Cap>) -> bool {
        // Bit j of entry i stands for the edge from vertex i to j. Inner edges come in pairs.
        let (mut edges, mut starts, mut left) = ([0_u64; MAX_VERTICES], 0_u64, faces);
        while left != 0 {
            let face = left.trailing_zeros() as usize % MAX_FACES;
            let [a, b, c] = self.corners[face];
            for (from, to) in [(a, b), (b, c), (c, a)] {
                let (from, to) = (
                    usize::from(from) % MAX_VERTICES,
                    usize::from(to) % MAX_VERTICES,
                );
                let twin = edges[to] >> from & 1;
                edges[to] ^= twin << from;
                edges[from] |= (twin ^ 1) << to;
                starts |= 1 << from;
            }
            self.scores[face / 4][face % 4] = f64::INFINITY;
            left &= left - 1;
        }
        self.free |= faces;
        while starts != 0 {
            let from = starts.trailing_zeros() as usize % MAX_VERTICES;
            let mut ends = edges[from];
            while ends != 0 {
                if self.free == 0 {
                    return false;
                }
                self.add_face([apex, from as u8, ends.trailing_zeros() as u8], cap);
                ends &= ends - 1;
            }
            starts &= starts - 1;
        }
        true
    }
}

/// Expands a tetrahedron that holds the origin, or all but, and lowers `shortest` on the way.
#[inline(always)]
pub(super) fn expand<S: Simd>(
    simd: S,
    difference: &Difference<'_>,
    seed: &[Vertex; 4],
    goal: &DepthGoal,
    shortest: &mut Push,
) -> Expansion {
    outlined!(simd, {
        let mut polytope = Polytope {
            vertices: [Vertex::default(); MAX_VERTICES],
            corners: [[0; 3]; MAX_FACES],
            planes: [[[0.0; 4]; 4]; MAX_FACES / 4],
            scores: [[f64::INFINITY; 4]; MAX_FACES / 4],
            free: u128::MAX,
            rows: 0,
        };
        polytope.vertices[..4].copy_from_slice(seed);
        let [a, b, c, d] = seed.map(|vertex| vertex.point);
        if (b - a).cross(c - a).dot(d - a) > 0.0 {
            polytope.vertices.swap(0, 1);
        }
        for corners in [[0, 1, 2], [0, 3, 1], [1, 3, 2], [2, 3, 0]] {
            polytope.add_face(corners, goal.cap);
        }

        let (slack, sliver, mut lower) =
            (difference.slack(), 0.5 * difference.fine_tolerance(), 0.0);
        for apex in 4..MAX_VERTICES {
            let (face, score) = polytope.nearest_face(simd);
            if score >= goal.too_deep {
                return Expansion::Decided;
            }
            lower = score;
            let [x, y, z, distances] = &polytope.planes[face / 4];
            let normal = DVec3::new(x[face % 4], y[face % 4], z[face % 4]);
            let vertex = difference.support(simd, normal);
            let push = Push {
                normal,
                depth: normal.dot(vertex.point),
            };
            if push.depth < shortest.depth {
                *shortest = push;
            }
            if push.depth <= goal.enough {
                return Expansion::Decided;
            }
            if push.depth - distances[face % 4] <= goal.tolerance_at(push.depth) {
                return Expansion::Converged(push, polytope.face_vertices(face));
            }
            polytope.vertices[apex] = vertex;
            let [mut faces, near] = polytope.faces_below(simd, vertex.point, [slack, -sliver]);
            if near != faces {
                // Only where it must: a face that goes although the vertex is below it leaves a dent,
                // which tilts a small face far enough to hide the origin.
                faces = polytope.connected(face, [faces, near], vertex.point, sliver);
            }
            if !polytope.replace(faces, apex as u8, goal.cap) {
                break;
            }
        }
        Expansion::Full(lower)
    })
}
