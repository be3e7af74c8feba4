//! The closest points of two triangles or boxes.
//!
//! The features that face each other along a good guess at the normal nearly always hold the
//! answer, and a projection proves it. Failing that, every edge is tried against the other solid.

use fearless_simd::Simd;
use glam::DVec3;

use super::segment_box::segment_box;
use super::segments::segment_segment;
use super::triangle::TriangleLanes;
use crate::kernel::pair::cores::{BoxCore, Core, ObbCore, SegmentCore, TriangleCore};
use crate::kernel::witness::WitnessPoints;
use crate::math::{max, min, sqrt};
use crate::simd::outlined;

const GUESSES: usize = 3;

pub(super) trait Polytope: Core {
    /// The support point along `direction`, and the neighbour that best keeps level with it.
    fn support_edge(&self, direction: DVec3) -> SegmentCore;

    fn closest_point<S: Simd>(&self, simd: S, point: DVec3) -> DVec3;

    /// Some point of the solid, and the nearest if that is inside a face.
    #[inline(always)]
    fn point_on_face<S: Simd>(&self, simd: S, point: DVec3) -> DVec3 {
        self.closest_point(simd, point)
    }

    fn closest_to_segment<S: Simd>(&self, simd: S, edge: &SegmentCore) -> WitnessPoints;
}

#[inline(always)]
pub(super) fn closest_points<S: Simd>(
    simd: S,
    a: &impl Polytope,
    b: &impl Polytope,
    guess: DVec3,
    near: f64,
) -> WitnessPoints {
    let found = facing_features(simd, a, b, guess);
    if is_proven(a, b, &found, near) {
        found
    } else {
        search(simd, *a, *b, found, near)
    }
}

/// The nearest points of the corners and edges that lead towards each other along `direction`.
#[cfg_attr(not(unoptimized), inline(always))]
fn facing_features<S: Simd>(
    simd: S,
    a: &impl Polytope,
    b: &impl Polytope,
    direction: DVec3,
) -> WitnessPoints {
    let (edge_a, edge_b) = (a.support_edge(-direction), b.support_edge(direction));
    WitnessPoints::closest([
        WitnessPoints {
            a: edge_a[0],
            b: b.point_on_face(simd, edge_a[0]),
        },
        WitnessPoints {
            a: a.point_on_face(simd, edge_b[0]),
            b: edge_b[0],
        },
        segment_segment(&edge_a, &edge_b),
    ])
}

/// Whether the points meet, or the solids are as far apart along their offset as they are.
#[inline(always)]
fn is_proven(a: &impl Polytope, b: &impl Polytope, found: &WitnessPoints, near: f64) -> bool {
    let (offset, distance_squared) = (found.offset(), found.distance_squared());
    // Moving a point sideways changes the distance only by its square, so the proof is strict.
    distance_squared <= near * near
        || distance_squared - (a.project(offset).low - b.project(offset).high)
            <= near * min(sqrt(distance_squared), 16.0 * near)
}

#[cfg_attr(not(unoptimized), inline(always))]
fn search<S: Simd>(
    simd: S,
    a: impl Polytope,
    b: impl Polytope,
    first: WitnessPoints,
    near: f64,
) -> WitnessPoints {
    outlined!(simd, {
        let mut found = first;
        for _ in 0..GUESSES {
            let next = facing_features(simd, &a, &b, found.offset());
            if is_proven(&a, &b, &next, near) {
                return next;
            }
            // Stepping across and back settles faces that lie flat on each other.
            let on_a = a.closest_point(simd, next.b);
            let next = WitnessPoints {
                a: on_a,
                b: b.closest_point(simd, on_a),
            };
            if is_proven(&a, &b, &next, near) {
                return next;
            }
            if next.distance_squared() >= found.distance_squared() {
                break;
            }
            found = next;
        }
        let from_a = closest_edge(simd, &a, &b, near);
        if from_a.distance_squared() <= near * near {
            return from_a;
        }
        WitnessPoints::closest([from_a, closest_edge(simd, &b, &a, near).swapped()])
    })
}

#[cfg_attr(not(unoptimized), inline(always))]
fn closest_edge<S: Simd, A: Polytope>(
    simd: S,
    a: &A,
    b: &impl Polytope,
    near: f64,
) -> WitnessPoints {
    let corners = a.corners();
    let mut best = WitnessPoints {
        a: DVec3::INFINITY,
        b: DVec3::ZERO,
    };
    for &[from, to] in A::EDGES {
        let edge = [corners.as_ref()[from], corners.as_ref()[to]];
        best = WitnessPoints::closest([best, b.closest_to_segment(simd, &edge)]);
        if best.distance_squared() <= near * near {
            break;
        }
    }
    best
}

impl Polytope for TriangleCore {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn support_edge(&self, direction: DVec3) -> SegmentCore {
        let (a, b, c) = (
            self[0].dot(direction),
            self[1].dot(direction),
            self[2].dot(direction),
        );
        // The two highest corners, for each outcome of the three comparisons.
        const ORDER: [[usize; 2]; 8] = [
            [0, 1],
            [1, 0],
            [0, 2],
            [0, 2],
            [0, 1],
            [1, 2],
            [2, 0],
            [2, 1],
        ];
        let [first, second] =
            ORDER[usize::from(b > a) | usize::from(c > b) << 1 | usize::from(c > a) << 2];
        [self[min(first, 2)], self[min(second, 2)]]
    }

    #[inline(always)]
    fn closest_point<S: Simd>(&self, simd: S, point: DVec3) -> DVec3 {
        TriangleLanes::new(simd, self).closest_point(point)
    }

    #[inline(always)]
    fn point_on_face<S: Simd>(&self, simd: S, point: DVec3) -> DVec3 {
        TriangleLanes::new(simd, self).point_on_face(point)
    }

    #[inline(always)]
    fn closest_to_segment<S: Simd>(&self, simd: S, edge: &SegmentCore) -> WitnessPoints {
        TriangleLanes::new(simd, self).closest_to_segment(edge)
    }
}

impl Polytope for BoxCore {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn support_edge(&self, direction: DVec3) -> SegmentCore {
        const FLIPS: [DVec3; 3] = [
            DVec3::new(-1.0, 1.0, 1.0),
            DVec3::new(1.0, -1.0, 1.0),
            DVec3::new(1.0, 1.0, -1.0),
        ];
        let (corner, DVec3 { x, y, z }) = (self.half.copysign(direction), direction.abs());
        let most_level = max(usize::from(y < x), 2 * usize::from(z < min(x, y)));
        [corner, corner * FLIPS[most_level]]
    }

    #[inline(always)]
    fn closest_point<S: Simd>(&self, _simd: S, point: DVec3) -> DVec3 {
        self.clamp(point)
    }

    #[inline(always)]
    fn closest_to_segment<S: Simd>(&self, simd: S, edge: &SegmentCore) -> WitnessPoints {
        segment_box(simd, edge, self)
    }
}

impl Polytope for ObbCore {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn support_edge(&self, direction: DVec3) -> SegmentCore {
        let [corner, neighbour] = self
            .local
            .support_edge(self.pose.inverse_transform_vector(direction));
        [
            self.pose.transform_point(corner),
            self.pose.transform_point(neighbour),
        ]
    }

    #[inline(always)]
    fn closest_point<S: Simd>(&self, _simd: S, point: DVec3) -> DVec3 {
        self.pose
            .transform_point(self.local.clamp(self.pose.inverse_transform_point(point)))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn closest_to_segment<S: Simd>(&self, simd: S, edge: &SegmentCore) -> WitnessPoints {
        let found = self.local.closest_to_segment(
            simd,
            &[
                self.pose.inverse_transform_point(edge[0]),
                self.pose.inverse_transform_point(edge[1]),
            ],
        );
        WitnessPoints {
            a: self.pose.transform_point(found.a),
            b: self.pose.transform_point(found.b),
        }
    }
}
