//! Eight triangles, and the directions along which they are likely to be apart from a query.
//!
//! Any direction gives a true bound on a gap, so one that is chosen badly, for a sliver say, costs
//! time and never an answer. Only the projections onto it need an error bound.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8};
use glam::Vec3A;

use super::queue::first_lanes;
use super::{MARGIN_PER_UNIT, MAX_MAGNITUDE, Passed, WIDTH};
use crate::math::Vector;
use crate::primitives::Triangle;
use crate::simd::f32x8::Vec3x8;
use crate::simd::f32x8::clamp_unit;

/// The x, y and z of each of three corners.
pub(crate) const TRIANGLE_ROWS: usize = 9;

/// Up to eight triangles, as rows of coordinates that start `stride` apart.
#[derive(Clone, Copy)]
pub(crate) struct TrianglePacket<'a> {
    words: &'a [f32],
    stride: usize,
}

impl<'a> TrianglePacket<'a> {
    /// `words` is as long as full rows would be. Lanes from `stride` on mean nothing.
    #[inline(always)]
    pub fn new(words: &'a [f32], stride: usize) -> Self {
        Self {
            words: &words[..TRIANGLE_ROWS * WIDTH],
            stride,
        }
    }

    #[inline(always)]
    pub fn triangle<V: Vector>(self, lane: usize) -> Triangle<V> {
        let at = |row: usize| self.row(row)[lane];
        Triangle {
            a: [at(0), at(1), at(2)].into(),
            b: [at(3), at(4), at(5)].into(),
            c: [at(6), at(7), at(8)].into(),
        }
    }

    /// The corners as seen from `origin`, with their coordinates in the order of `axes`.
    #[inline(always)]
    pub(super) fn corners<S: Simd>(self, origin: Vec3x8<S>, axes: [usize; 3]) -> Corners<S> {
        Corners {
            a: self.corner(origin.x.simd, 0, axes) - origin,
            b: self.corner(origin.x.simd, 3, axes) - origin,
            c: self.corner(origin.x.simd, 6, axes) - origin,
        }
    }

    #[inline(always)]
    fn corner<S: Simd>(self, simd: S, first_row: usize, [x, y, z]: [usize; 3]) -> Vec3x8<S> {
        let rows = [
            self.row(first_row + x),
            self.row(first_row + y),
            self.row(first_row + z),
        ];
        Vec3x8::load(simd, rows)
    }

    #[inline(always)]
    pub(super) fn seen_from<S: Simd>(self, simd: S, origin: Vec3A) -> Corners<S> {
        self.corners(Vec3x8::splat(simd, origin), [0, 1, 2])
    }

    #[inline(always)]
    pub(super) fn used_lanes<S: Simd>(self, simd: S) -> mask32x8<S> {
        first_lanes(simd, self.stride)
    }

    /// Drops the unused lanes. Passes, with a key of zero, the triangles whose `margin` shows that
    /// they are too large to judge.
    #[inline(always)]
    pub(super) fn finish<S: Simd>(self, passed: Passed<S>, margin: f32x8<S>) -> Passed<S> {
        let huge = margin.simd_gt(16.0 * MAX_MAGNITUDE * MARGIN_PER_UNIT);
        Passed {
            keys: huge.select(f32x8::splat(margin.simd, 0.0), passed.keys),
            mask: (passed.mask | huge) & self.used_lanes(margin.simd),
        }
    }

    #[inline(always)]
    fn row(self, row: usize) -> &'a [f32] {
        // The limit changes nothing, but spares the bounds checks.
        &self.words[(row * self.stride).min((TRIANGLE_ROWS - 1) * WIDTH)..][..WIDTH]
    }
}

/// Eight triangles, with the query at the origin.
#[derive(Clone, Copy)]
pub(super) struct Corners<S: Simd> {
    pub a: Vec3x8<S>,
    pub b: Vec3x8<S>,
    pub c: Vec3x8<S>,
}

impl<S: Simd> Corners<S> {
    /// The triangles' share of the margin.
    #[inline(always)]
    pub fn margin(&self) -> f32x8<S> {
        // Sums, unlike maxima, do not compete with products for the CPU.
        let reach = self.a.abs() + self.b.abs() + self.c.abs();
        (reach.x + reach.y + reach.z) * MARGIN_PER_UNIT
    }

    #[inline(always)]
    pub fn edges(&self) -> [Vec3x8<S>; 3] {
        [self.b - self.a, self.c - self.b, self.a - self.c]
    }

    /// The least and the greatest projection onto an axis.
    #[inline(always)]
    pub fn project(&self, axis: Vec3x8<S>) -> (f32x8<S>, f32x8<S>) {
        let (a, b, c) = (self.a.dot(axis), self.b.dot(axis), self.c.dot(axis));
        (a.min(b).min(c), a.max(b).max(c))
    }

    /// A normal, no longer than 1 so that its square cannot overflow.
    #[inline(always)]
    pub fn normal(&self) -> Vec3x8<S> {
        let [ab, bc, _] = self.edges();
        ab.cross(bc) * (1.0 / (ab.positive_square() + bc.positive_square()))
    }

    /// The shortest way from the origin to each triangle.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn way_from_origin(&self) -> Vec3x8<S> {
        // The nearest point a + s·ab + t·ac of the parallelogram, as for two segments: solve for t,
        // then take the best s for that t, and the best t for that s.
        let (ab, ac, bc) = (self.b - self.a, self.c - self.a, self.c - self.b);
        let (per_ab, per_ac) = (1.0 / ab.positive_square(), 1.0 / ac.positive_square());
        let (s_alone, t_alone) = (-self.a.dot(ab) * per_ab, -self.a.dot(ac) * per_ac);
        let (s_per_t, t_per_s) = (ab.dot(ac) * per_ab, ab.dot(ac) * per_ac);
        let sine_squared = (1.0 - s_per_t * t_per_s).max(f32::EPSILON);
        let t = clamp_unit((t_alone - t_per_s * s_alone) / sine_squared);
        let s = clamp_unit(s_alone - s_per_t * t);
        let t = clamp_unit(t_alone - t_per_s * s);
        // If that is in the other half, the triangle is nearest on the diagonal.
        let on_diagonal = way_to_edge(self.b, bc);
        Vec3x8::select((s + t).simd_gt(1.0), on_diagonal, self.a + ab * s + ac * t)
    }

    /// The shortest way from a rod to the edges. Together with the normal, it finds the whole gap.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn way_to_edges(&self, rod: &Rod<S>) -> Vec3x8<S> {
        let [ab, bc, ca] = self.edges();
        let first = rod.way_to_edge(self.a, ab);
        let second = rod.way_to_edge(self.b, bc);
        let third = rod.way_to_edge(self.c, ca);
        let (first_square, second_square) = (first.dot(first), second.dot(second));
        let nearer = Vec3x8::select(first_square.simd_lt(second_square), first, second);
        let third_wins = third.dot(third).simd_lt(first_square.min(second_square));
        Vec3x8::select(third_wins, third, nearer)
    }
}

/// The axis of a capsule, centred on the origin.
pub(super) struct Rod<S: Simd> {
    pub unit_axis: Vec3x8<S>,
    pub half_length: f32,
}

impl<S: Simd> Rod<S> {
    /// The shortest way to the edge from `start` to `start + edge`.
    #[inline(always)]
    fn way_to_edge(&self, start: Vec3x8<S>, edge: Vec3x8<S>) -> Vec3x8<S> {
        let (start_along, edge_along) = (start.dot(self.unit_axis), edge.dot(self.unit_axis));
        // Seen along the rod, it is a point.
        let fraction = nearest_fraction(start, edge - self.unit_axis * edge_along);
        let along = start_along + edge_along * fraction;
        let on_rod = self.unit_axis * along.max(-self.half_length).min(self.half_length);
        way_to_edge(start - on_rod, edge)
    }
}

/// The shortest way from the origin to the edge from `start` to `start + edge`.
#[inline(always)]
fn way_to_edge<S: Simd>(start: Vec3x8<S>, edge: Vec3x8<S>) -> Vec3x8<S> {
    start + edge * nearest_fraction(start, edge)
}

/// The fraction of the edge at which it is nearest to the origin.
#[inline(always)]
fn nearest_fraction<S: Simd>(start: Vec3x8<S>, edge: Vec3x8<S>) -> f32x8<S> {
    clamp_unit(-start.dot(edge) / edge.positive_square())
}
