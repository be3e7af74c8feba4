//! The point of a simplex that is closest to a given point, by signed areas and volumes.
//!
//! A negative weight for a corner means that the answer may lie on the side opposite it. A simplex
//! too thin to have weights tries all its sides.

use glam::DVec3;

use super::difference::Vertex;
use crate::kernel::tolerance::SLIVER;
use crate::math::{index_of_greatest, inverse_power_of_two, max};

/// The squared volume, relative to three edges, below which its sign is not known.
const FLAT: f64 = inverse_power_of_two(100);

/// Squared lengths that differ by less than this share may be in either order.
const TIE: f64 = inverse_power_of_two(20);

/// Up to four points of the Minkowski difference.
#[derive(Clone, Copy, Default)]
pub(super) struct Simplex {
    vertices: [Vertex; 4],
    len: usize,
}

/// The closest point to the origin, and a bit for each corner of the feature that it is inside.
#[derive(Clone, Copy)]
struct Closest {
    point: DVec3,
    corners: usize,
}

impl Closest {
    const NONE: Self = Self {
        point: DVec3::INFINITY,
        corners: 1,
    };

    #[inline(always)]
    fn or_nearer(self, other: Self, points: &[DVec3]) -> Self {
        let (own, others) = (self.point.length_squared(), other.point.length_squared());
        let is_nearer = if (own - others).abs() < TIE * others && self.corners != other.corners {
            other.shortfall(points) < self.shortfall(points)
        } else {
            others < own
        };
        if is_nearer { other } else { self }
    }

    /// How far the simplex reaches past the plane through this point, times its length. An error in
    /// the point changes that to first order, and the length only to second.
    #[cold]
    fn shortfall(self, points: &[DVec3]) -> f64 {
        let heights = points
            .iter()
            .map(|&corner| self.point.dot(self.point - corner));
        heights.fold(0.0, max)
    }
}

#[inline(always)]
fn on_edge(points: &[DVec3; 4], i: usize, j: usize) -> Closest {
    let (a, b) = (points[i], points[j]);
    let edge = b - a;
    if a.dot(edge) >= 0.0 {
        Closest {
            point: a,
            corners: 1 << i,
        }
    } else if b.dot(edge) <= 0.0 {
        Closest {
            point: b,
            corners: 1 << j,
        }
    } else {
        // Unlike a + s·edge, this is square to the edge however short it is.
        let point = edge.cross(a.cross(edge)) * (1.0 / edge.length_squared());
        Closest {
            point,
            corners: 1 << i | 1 << j,
        }
    }
}

/// A triangle's normal, and its corners' weights at the origin's projection, times the normal's
/// square.
#[inline(always)]
fn triangle_weights(a: DVec3, b: DVec3, c: DVec3) -> (DVec3, [f64; 3]) {
    let (e, f) = (b - a, c - a);
    let normal = e.cross(f);
    let moment = a.cross(normal);
    // Taken as what the others leave, the weight of a far corner would lose its sign.
    let weight_a = (b - c).dot(b.cross(normal));
    (normal, [weight_a, f.dot(moment), -e.dot(moment)])
}

/// The origin's projection on a face, if that is inside it.
pub(super) fn inner_projection(face @ [a, b, c]: [Vertex; 3]) -> Option<Vertex> {
    let (normal, weights) = triangle_weights(a.point, b.point, c.point);
    (weights.iter().all(|&weight| weight >= 0.0) && normal != DVec3::ZERO)
        .then(|| Vertex::blend(&face, &weights))
}

#[cfg_attr(not(unoptimized), inline(always))]
fn on_triangle(points: &[DVec3; 4], len: usize, [i, j, k]: [usize; 3]) -> Closest {
    let (a, b, c) = (points[i], points[j], points[k]);
    let (normal, [weight_a, weight_b, weight_c]) = triangle_weights(a, b, c);
    let area_squared = normal.length_squared();
    let is_sliver = area_squared <= SLIVER * (b - a).length_squared() * (c - a).length_squared();
    let sides = usize::from(weight_a < 0.0)
        | usize::from(weight_b < 0.0) << 1
        | usize::from(weight_c < 0.0) << 2;
    let mut sides = if is_sliver { 7 } else { sides };
    if sides == 0 {
        return Closest {
            point: normal * (normal.dot(a) / area_squared),
            corners: 1 << i | 1 << j | 1 << k,
        };
    }
    let (ends, mut closest) = ([[j, k], [i, k], [i, j], [i, j]], Closest::NONE);
    while sides != 0 {
        let [from, to] = ends[sides.trailing_zeros() as usize & 3];
        closest = closest.or_nearer(on_edge(points, from & 3, to & 3), &points[..len]);
        sides &= sides - 1;
    }
    closest
}

/// A tetrahedron's weights at the origin, times its volume; and whether it has one.
#[inline(always)]
fn tetrahedron_weights(&[a, b, c, d]: &[DVec3; 4]) -> ([f64; 4], bool) {
    let (e, f, g) = (a - d, b - d, c - d);
    let (fg, ge, ef) = (f.cross(g), g.cross(e), e.cross(f));
    let volume = e.dot(fg);
    let sign = 1f64.copysign(volume);
    let weights = [
        -d.dot(fg),
        -d.dot(ge),
        -d.dot(ef),
        a.dot((b - a).cross(c - a)),
    ];
    let is_solid =
        volume * volume > FLAT * e.length_squared() * f.length_squared() * g.length_squared();
    (weights.map(|weight| weight * sign), is_solid)
}

/// The same corners, in a frame along a long edge. Across a needle, the coordinates are then small
/// themselves, and its volumes no longer cancel.
fn along_long_edge(points @ &[a, b, c, d]: &[DVec3; 4]) -> [DVec3; 4] {
    let edges = [a - d, b - d, c - d];
    let along = edges[index_of_greatest(edges, DVec3::length_squared)].normalize();
    let (across, up) = along.any_orthonormal_pair();
    points.map(|point| DVec3::new(along.dot(point), across.dot(point), up.dot(point)))
}

/// A bit for each corner whose opposite face may hold the closest point.
#[inline(always)]
fn outer_faces(points: &[DVec3; 4]) -> usize {
    let ([a, b, c, d], is_solid) = tetrahedron_weights(points);
    let faces = usize::from(a < 0.0)
        | usize::from(b < 0.0) << 1
        | usize::from(c < 0.0) << 2
        | usize::from(d < 0.0) << 3;
    if is_solid { faces } else { 15 }
}

impl Simplex {
    #[inline(always)]
    pub fn vertices(&self) -> &[Vertex] {
        &self.vertices[..self.len]
    }

    /// It must have room, as it does after a [`reduce`](Self::reduce) that is not zero.
    #[inline(always)]
    pub fn push(&mut self, vertex: Vertex) {
        self.vertices[self.len & 3] = vertex;
        self.len = (self.len & 3) + 1;
    }

    #[inline(always)]
    fn seen_from(&self, target: DVec3) -> [DVec3; 4] {
        let [a, b, c, d] = &self.vertices;
        [
            a.point - target,
            b.point - target,
            c.point - target,
            d.point - target,
        ]
    }

    /// Whether four vertices have a volume, and hold the origin.
    #[inline(always)]
    pub fn holds_origin(&self) -> bool {
        outer_faces(&self.seen_from(DVec3::ZERO)) == 0
    }

    /// Keeps only the feature closest to `target`, and gives the way from it to `target`.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn reduce(&mut self, target: DVec3) -> DVec3 {
        const FACES: [[usize; 3]; 4] = [[3, 1, 2], [3, 0, 2], [3, 0, 1], [2, 0, 1]];
        /// For each set of corners, their places in order.
        const KEPT: [[u8; 3]; 16] = {
            let (mut table, mut corners) = ([[0; 3]; 16], 1_usize);
            while corners < 15 {
                let (mut left, mut place) = (corners, 0);
                while left != 0 {
                    table[corners][place] = left.trailing_zeros() as u8;
                    (left, place) = (left & (left - 1), place + 1);
                }
                corners += 1;
            }
            table
        };

        let points = self.seen_from(target);
        let closest = match self.len {
            0 | 1 => return -points[0],
            2 => on_edge(&points, 0, 1),
            len => {
                let len = len.min(4);
                let mut faces = if len == 3 { 8 } else { outer_faces(&points) };
                if faces == 0 {
                    return DVec3::ZERO;
                }
                let mut closest = Closest::NONE;
                while faces != 0 {
                    let [i, j, k] = FACES[faces.trailing_zeros() as usize & 3];
                    closest = closest.or_nearer(
                        on_triangle(&points, len, [i & 3, j & 3, k & 3]),
                        &points[..len],
                    );
                    faces &= faces - 1;
                }
                closest
            }
        };
        let [first, second, third] = KEPT[closest.corners & 15];
        self.vertices[0] = self.vertices[usize::from(first) & 3];
        self.vertices[1] = self.vertices[usize::from(second) & 3];
        self.vertices[2] = self.vertices[usize::from(third) & 3];
        self.len = closest.corners.count_ones() as usize;
        -closest.point
    }

    /// Reduces a tetrahedron that `target` is only just outside. Dropping a negative weight instead
    /// would move the point along a needle.
    #[cold]
    fn nearest_face(&self, target: DVec3) -> Self {
        let faces = [0, 1, 2, 3].map(|opposite| {
            let mut face = Self { len: 3, ..*self };
            face.vertices.swap(opposite, 3);
            (face.reduce(target).length_squared(), face)
        });
        faces[index_of_greatest(&faces, |(distance_squared, _)| -distance_squared)].1
    }

    /// The closest point, after a [`reduce`](Self::reduce) to the same target.
    pub fn closest_vertex(&self, target: DVec3) -> Vertex {
        let points @ [a, b, c, _] = self.seen_from(target);
        let weights = match self.len {
            0 | 1 => return self.vertices[0],
            2 => [b.dot(b - a), a.dot(a - b), 0.0, 0.0],
            3 => {
                let [c, a, b] = triangle_weights(c, a, b).1;
                [a, b, c, 0.0]
            }
            _ => match tetrahedron_weights(&along_long_edge(&points)).0 {
                weights if weights.iter().all(|&weight| weight >= 0.0) => weights,
                _ => return self.nearest_face(target).closest_vertex(target),
            },
        };
        Vertex::blend(
            self.vertices(),
            &weights.map(|weight| max(weight, f64::MIN_POSITIVE)),
        )
    }
}
