//! The nearest points of two triangles or boxes.
//!
//! The features that face each other along a good guess at the normal nearly always hold the
//! answer, and a projection proves it. Failing that, every edge is tried against the other solid.

use fearless_simd::Simd;
use glam::DVec3;

use super::Witness;
use super::block::edge_block;
use super::segments::edge_edge;
use super::triangle::Outline;
use crate::kernel::cores::{Block, Core, Cuboid, Edge, Face};
use crate::math::{max, min, outlined, sqrt};

const GUESSES: usize = 3;

pub(super) trait Polytope: Core {
    /// The corner farthest along `direction`, and the neighbour that best keeps level with it.
    fn leading_edge(&self, direction: DVec3) -> Edge;

    fn nearest_to_point<S: Simd>(&self, simd: S, point: DVec3) -> DVec3;

    /// Some point of the solid, and the nearest if that is inside a face.
    #[inline(always)]
    fn beneath<S: Simd>(&self, simd: S, point: DVec3) -> DVec3 {
        self.nearest_to_point(simd, point)
    }

    fn nearest_to_edge<S: Simd>(&self, simd: S, edge: &Edge) -> Witness;
}

#[inline(always)]
pub(super) fn nearest<S: Simd>(
    simd: S,
    a: &impl Polytope,
    b: &impl Polytope,
    guess: DVec3,
    near: f64,
) -> Witness {
    let found = facing_features(simd, a, b, guess);
    if is_proven(a, b, &found, near) {
        found
    } else {
        search(simd, *a, *b, found, near)
    }
}

/// The nearest points of the corners and edges that lead towards each other along `direction`.
#[inline(always)]
fn facing_features<S: Simd>(
    simd: S,
    a: &impl Polytope,
    b: &impl Polytope,
    direction: DVec3,
) -> Witness {
    let (edge_a, edge_b) = (a.leading_edge(-direction), b.leading_edge(direction));
    Witness::closest([
        Witness {
            a: edge_a[0],
            b: b.beneath(simd, edge_a[0]),
        },
        Witness {
            a: a.beneath(simd, edge_b[0]),
            b: edge_b[0],
        },
        edge_edge(&edge_a, &edge_b),
    ])
}

/// Whether the points meet, or the solids are as far apart along their offset as they are.
#[inline(always)]
fn is_proven(a: &impl Polytope, b: &impl Polytope, found: &Witness, near: f64) -> bool {
    let (offset, distance_squared) = (found.offset(), found.distance_squared());
    // Moving a point sideways changes the distance only by its square, so the proof is strict.
    distance_squared <= near * near
        || distance_squared - (a.project(offset).low - b.project(offset).high)
            <= near * min(sqrt(distance_squared), 16.0 * near)
}

#[inline(always)]
fn search<S: Simd>(
    simd: S,
    a: impl Polytope,
    b: impl Polytope,
    first: Witness,
    near: f64,
) -> Witness {
    outlined!(simd, {
        let mut found = first;
        for _ in 0..GUESSES {
            let next = facing_features(simd, &a, &b, found.offset());
            if is_proven(&a, &b, &next, near) {
                return next;
            }
            // Stepping across and back settles faces that lie flat on each other.
            let on_a = a.nearest_to_point(simd, next.b);
            let next = Witness {
                a: on_a,
                b: b.nearest_to_point(simd, on_a),
            };
            if is_proven(&a, &b, &next, near) {
                return next;
            }
            if next.distance_squared() >= found.distance_squared() {
                break;
            }
            found = next;
        }
        let from_a = nearest_edge(simd, &a, &b, near);
        if from_a.distance_squared() <= near * near {
            return from_a;
        }
        Witness::closest([from_a, nearest_edge(simd, &b, &a, near).mirrored()])
    })
}

#[inline(always)]
fn nearest_edge<S: Simd, A: Polytope>(simd: S, a: &A, b: &impl Polytope, near: f64) -> Witness {
    let corners = a.corners();
    let mut best = Witness {
        a: DVec3::INFINITY,
        b: DVec3::ZERO,
    };
    for &[from, to] in A::EDGES {
        let edge = [corners.as_ref()[from], corners.as_ref()[to]];
        best = Witness::closest([best, b.nearest_to_edge(simd, &edge)]);
        if best.distance_squared() <= near * near {
            break;
        }
    }
    best
}

impl Polytope for Face {
    #[inline(always)]
    fn leading_edge(&self, direction: DVec3) -> Edge {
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
    fn nearest_to_point<S: Simd>(&self, simd: S, point: DVec3) -> DVec3 {
        Outline::new(simd, self).nearest(point)
    }

    #[inline(always)]
    fn beneath<S: Simd>(&self, simd: S, point: DVec3) -> DVec3 {
        Outline::new(simd, self).beneath(point)
    }

    #[inline(always)]
    fn nearest_to_edge<S: Simd>(&self, simd: S, edge: &Edge) -> Witness {
        Outline::new(simd, self).nearest_to_edge(edge)
    }
}

impl Polytope for Block {
    #[inline(always)]
    fn leading_edge(&self, direction: DVec3) -> Edge {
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
    fn nearest_to_point<S: Simd>(&self, _simd: S, point: DVec3) -> DVec3 {
        self.clamp(point)
    }

    #[inline(always)]
    fn nearest_to_edge<S: Simd>(&self, simd: S, edge: &Edge) -> Witness {
        edge_block(simd, edge, self)
    }
}

impl Polytope for Cuboid {
    #[inline(always)]
    fn leading_edge(&self, direction: DVec3) -> Edge {
        let [corner, neighbour] = self.block.leading_edge(self.rotation.undo(direction));
        [self.place(corner), self.place(neighbour)]
    }

    #[inline(always)]
    fn nearest_to_point<S: Simd>(&self, _simd: S, point: DVec3) -> DVec3 {
        self.place(self.block.clamp(self.own(point)))
    }

    #[inline(always)]
    fn nearest_to_edge<S: Simd>(&self, simd: S, edge: &Edge) -> Witness {
        let found = self
            .block
            .nearest_to_edge(simd, &[self.own(edge[0]), self.own(edge[1])]);
        Witness {
            a: self.place(found.a),
            b: self.place(found.b),
        }
    }
}
