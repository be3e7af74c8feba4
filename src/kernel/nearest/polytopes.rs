//! The nearest points of two triangles or boxes.
//!
//! The features that face each other along a good guess at the normal nearly always hold the
//! answer, and a projection proves it. Failing that, every edge is tried against the other solid.

use glam::DVec3;

use super::Witness;
use super::block::edge_block;
use super::segments::edge_edge;
use super::triangle::{edge_face, point_on_face};
use crate::kernel::cores::{Block, Core, Cuboid, Edge, Face};
use crate::math::{max, min, sqrt};

const GUESSES: usize = 4;

pub(super) trait Polytope: Core {
    /// The corner farthest along `direction`, and the neighbour that best keeps level with it.
    fn leading_edge(&self, direction: DVec3) -> Edge;

    fn nearest_to_point(&self, point: DVec3) -> DVec3;

    fn nearest_to_edge(&self, edge: &Edge) -> Witness;
}

#[inline(always)]
pub(super) fn nearest(a: &impl Polytope, b: &impl Polytope, guess: DVec3, near: f64) -> Witness {
    let mut direction = guess;
    let mut least = f64::INFINITY;
    for _ in 0..GUESSES {
        let (edge_a, edge_b) = (a.leading_edge(-direction), b.leading_edge(direction));
        let found = Witness::closest([
            Witness {
                a: edge_a[0],
                b: b.nearest_to_point(edge_a[0]),
            },
            Witness {
                a: a.nearest_to_point(edge_b[0]),
                b: edge_b[0],
            },
            edge_edge(&edge_a, &edge_b),
        ]);
        let distance_squared = found.distance_squared();
        if distance_squared <= near * near {
            return found;
        }
        direction = found.offset();
        let gap = a.project(direction).low - b.project(direction).high;
        // Moving a point sideways changes the distance only by its square, so the proof is strict.
        if distance_squared - gap <= near * min(sqrt(distance_squared), 16.0 * near) {
            return found;
        }
        if distance_squared >= least {
            break;
        }
        least = distance_squared;
    }
    nearest_of_all_edges(a, b, near)
}

#[inline(never)]
fn nearest_of_all_edges(a: &impl Polytope, b: &impl Polytope, near: f64) -> Witness {
    let from_a = nearest_edge(a, b, near);
    if from_a.distance_squared() <= near * near {
        return from_a;
    }
    Witness::closest([from_a, nearest_edge(b, a, near).mirrored()])
}

fn nearest_edge<A: Polytope>(a: &A, b: &impl Polytope, near: f64) -> Witness {
    let corners = a.corners();
    let mut best = Witness {
        a: DVec3::INFINITY,
        b: DVec3::ZERO,
    };
    for edge in A::EDGES {
        best = Witness::closest([
            best,
            b.nearest_to_edge(&edge.map(|end| corners.as_ref()[end])),
        ]);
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
    fn nearest_to_point(&self, point: DVec3) -> DVec3 {
        point_on_face(point, self)
    }

    #[inline(never)]
    fn nearest_to_edge(&self, edge: &Edge) -> Witness {
        edge_face(edge, self)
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
    fn nearest_to_point(&self, point: DVec3) -> DVec3 {
        self.clamp(point)
    }

    #[inline(never)]
    fn nearest_to_edge(&self, edge: &Edge) -> Witness {
        edge_block(edge, self)
    }
}

impl Polytope for Cuboid {
    #[inline(always)]
    fn leading_edge(&self, direction: DVec3) -> Edge {
        let [corner, neighbour] = self.block.leading_edge(self.rotation.undo(direction));
        [self.place(corner), self.place(neighbour)]
    }

    #[inline(always)]
    fn nearest_to_point(&self, point: DVec3) -> DVec3 {
        self.place(self.block.clamp(self.own(point)))
    }

    fn nearest_to_edge(&self, edge: &Edge) -> Witness {
        let found = self.block.nearest_to_edge(&edge.map(|end| self.own(end)));
        Witness {
            a: self.place(found.a),
            b: self.place(found.b),
        }
    }
}
