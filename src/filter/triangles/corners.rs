//! Eight triangles, and the directions along which they are likely to be apart from a query.
//!
//! Any direction gives a true bound on a gap, so one that is chosen badly, for a sliver say, costs
//! time and never an answer. Only the projections onto it need an error bound.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use glam::Vec3A;

use crate::filter::margin::MARGIN_PER_UNIT;
use crate::simd::f32x8::{Vec3x8, clamp_unit};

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

    /// With their projections onto three axes for coordinates.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn along(&self, [x, y, z]: [Vec3A; 3]) -> Self {
        let simd = self.a.x.simd;
        let (x, y, z) = (
            Vec3x8::splat(simd, x),
            Vec3x8::splat(simd, y),
            Vec3x8::splat(simd, z),
        );
        Self {
            a: Vec3x8::new(self.a.dot(x), self.a.dot(y), self.a.dot(z)),
            b: Vec3x8::new(self.b.dot(x), self.b.dot(y), self.b.dot(z)),
            c: Vec3x8::new(self.c.dot(x), self.c.dot(y), self.c.dot(z)),
        }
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

    /// The point of each triangle that is closest to the origin.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn closest_to_origin(&self) -> Vec3x8<S> {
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
        let on_diagonal = closest_on_edge(self.b, bc);
        Vec3x8::select((s + t).simd_gt(1.0), on_diagonal, self.a + ab * s + ac * t)
    }

    /// The shortest offset from a segment to the edges. Together with the normal, it finds the whole gap.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn offset_to_edges(&self, segment: &CenteredSegment<S>) -> Vec3x8<S> {
        let [ab, bc, ca] = self.edges();
        let first = segment.offset_to_edge(self.a, ab);
        let second = segment.offset_to_edge(self.b, bc);
        let third = segment.offset_to_edge(self.c, ca);
        let (first_square, second_square) = (first.dot(first), second.dot(second));
        let nearer = Vec3x8::select(first_square.simd_lt(second_square), first, second);
        let third_wins = third.dot(third).simd_lt(first_square.min(second_square));
        Vec3x8::select(third_wins, third, nearer)
    }
}

/// The axis of a capsule, centred on the origin.
pub(super) struct CenteredSegment<S: Simd> {
    pub unit_axis: Vec3x8<S>,
    pub half_length: f32,
}

impl<S: Simd> CenteredSegment<S> {
    /// The shortest offset to the edge from `start` to `start + edge`.
    #[inline(always)]
    fn offset_to_edge(&self, start: Vec3x8<S>, edge: Vec3x8<S>) -> Vec3x8<S> {
        let (start_along, edge_along) = (start.dot(self.unit_axis), edge.dot(self.unit_axis));
        // Seen along the segment, it is a point.
        let fraction = nearest_fraction(start, edge - self.unit_axis * edge_along);
        let along = start_along + edge_along * fraction;
        let on_segment = self.unit_axis * along.max(-self.half_length).min(self.half_length);
        closest_on_edge(start - on_segment, edge)
    }
}

/// The point closest to the origin, on the edge from `start` to `start + edge`.
#[inline(always)]
fn closest_on_edge<S: Simd>(start: Vec3x8<S>, edge: Vec3x8<S>) -> Vec3x8<S> {
    start + edge * nearest_fraction(start, edge)
}

/// The fraction of the edge at which it is nearest to the origin.
#[inline(always)]
fn nearest_fraction<S: Simd>(start: Vec3x8<S>, edge: Vec3x8<S>) -> f32x8<S> {
    clamp_unit(-start.dot(edge) / edge.positive_square())
}
