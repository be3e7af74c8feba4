//! A line against the pieces of an inflated solid: spheres, capsules and offset faces.
//!
//! Every piece lies inside the whole solid, so the first piece entered gives the solid's entry.
//!
//! The line is t·m, and r is the radius. A point c lies |c × m| / |m| from it, so the sphere at c is
//! entered when t·m² = c·m − √(r²m² − |c × m|²). Unlike b² − 4ac, that does not cancel for a small,
//! far sphere.

use fearless_simd::f64x4;
use fearless_simd::prelude::*;
use glam::DVec3;

use crate::kernel::tolerance::SLIVER;
use crate::math::{self, Compare, RealVec3, inverse_power_of_two};
use crate::simd::{DVec3x4, Reduce};

/// The time of a piece that is not entered.
pub(super) const MISS: f64 = f64::INFINITY;

/// A line through the origin, with a radius.
pub(crate) struct ThickLine {
    motion: DVec3,
    speed_squared: f64,
    radius: f64,
    slack: f64,
}

/// The edge start + s·edge, and its image p + s·q across the line: each vector crossed with m.
pub(crate) struct ProjectedEdge<V: RealVec3> {
    start: V,
    edge: V,
    p: V,
    q: V,
    q_squared: V::Real,
}

/// When the line enters the pieces around four edges, and at what fraction `s` of each edge.
#[derive(Clone, Copy)]
pub(super) struct EdgeEntries<S: Simd> {
    pub t: f64x4<S>,
    pub s: f64x4<S>,
}

/// When the line enters an inflated polygon, and what tells where.
pub(super) struct PolygonEntry<S: Simd> {
    pub t: f64,
    /// The time for the face alone.
    pub face_t: f64,
    pub edges: EdgeEntries<S>,
    /// The way from where the line enters the offset face to the polygon.
    pub face_offset: DVec3,
    /// How far inside each edge that point is, times the edge's length and a common factor.
    pub windings: f64x4<S>,
}

impl ThickLine {
    #[inline(always)]
    pub fn new(motion: DVec3, radius: f64, slack: f64) -> Self {
        Self {
            motion,
            speed_squared: motion.length_squared(),
            radius,
            slack,
        }
    }

    /// r²m², with some slacks added to r.
    #[inline(always)]
    fn projected_radius_squared(&self, slacks: f64) -> f64 {
        let radius = self.radius + slacks * self.slack;
        radius * radius * self.speed_squared
    }

    #[inline(always)]
    pub fn enter_sphere(&self, center: DVec3) -> f64 {
        self.sphere_time(
            center.cross(self.motion).length_squared(),
            center.dot(self.motion),
        )
    }

    /// The entry into a sphere, from |c × m|² and c·m.
    #[inline(always)]
    fn sphere_time<T: math::Real>(&self, across_squared: T, along: T) -> T {
        let discriminant =
            along.splat_like(self.radius * self.radius * self.speed_squared) - across_squared;
        let entry = (along - discriminant.greater(0.0).sqrt()) * (1.0 / self.speed_squared);
        along
            .splat_like(self.projected_radius_squared(2.0))
            .if_at_least(across_squared, entry, MISS)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn project<V: RealVec3>(&self, start: V, edge: V) -> ProjectedEdge<V> {
        // Makes an edge that is seen end-on lean a little, so that its nearer end is chosen.
        const LEAN: f64 = inverse_power_of_two(130);
        let (p, q) = (start.cross(self.motion), edge.cross(self.motion));
        let q_squared = q.length_squared() + edge.length_squared() * (LEAN * self.speed_squared);
        ProjectedEdge {
            start,
            edge,
            p,
            q,
            q_squared,
        }
    }

    /// Whether |p + s·q|² ≤ r²m² for some s in [0, 1], which is known long before the time is.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn may_hit_capsule(&self, axis: &ProjectedEdge<DVec3>) -> bool {
        // Multiplying through by q² spares a division, but cancels.
        const ROUNDING: f64 = inverse_power_of_two(48);
        let closing = -axis.p.dot(axis.q);
        let nearest = closing.greater(0.0).lesser(axis.q_squared);
        let excess =
            axis.p.length_squared() * (1.0 - ROUNDING) - self.projected_radius_squared(2.0);
        nearest * (2.0 * closing - nearest) >= excess * axis.q_squared
    }

    /// Where the line enters an edge's endless cylinder: s, t·m², and a discriminant that is
    /// negative if the line passes it by.
    ///
    /// The cylinder is the spheres at every s. The first one entered has a time with no slope in s,
    /// which gives s = −(p·q + h·edge·m) / q². Here h is that sphere's root, and
    /// h²·edge²·m² = q²r²m² − |p × q|².
    #[cfg_attr(not(unoptimized), inline(always))]
    fn enter_cylinder<V: RealVec3>(&self, axis: &ProjectedEdge<V>) -> (V::Real, V::Real, V::Real) {
        let ProjectedEdge {
            start,
            edge,
            p,
            q,
            q_squared,
        } = *axis;
        // The slack puts a line that starts on the side inside it, however nearly parallel it is.
        // The spheres have more, so that they cover the seams.
        let discriminant =
            q_squared * self.projected_radius_squared(1.0 / 16.0) - p.cross(q).length_squared();
        let scale = math::Real::recip(edge.length_squared() * self.speed_squared);
        let (rise, h) = (
            edge.dot(self.motion),
            math::Real::sqrt(discriminant.greater(0.0) * scale),
        );
        let s = (p.dot(q) + rise * h) * -math::Real::recip(q_squared);
        (s, start.dot(self.motion) - h + rise * s, discriminant)
    }

    /// The parts of those cylinders beside the edges.
    #[inline(always)]
    pub(super) fn enter_sides<S: Simd>(&self, axes: &ProjectedEdge<DVec3x4<S>>) -> EdgeEntries<S> {
        let (s, along, discriminant) = self.enter_cylinder(axes);
        // The last term is NaN for an edge with no length.
        let inside = discriminant.lesser(s).lesser(1.0 - s);
        let t = inside.if_at_least(0.0, along * (1.0 / self.speed_squared), MISS);
        EdgeEntries { t, s }
    }

    /// Each edge's side and the sphere at its start: all that a closed loop of edges needs.
    #[inline(always)]
    pub(super) fn enter_loop<S: Simd>(&self, axes: &ProjectedEdge<DVec3x4<S>>) -> EdgeEntries<S> {
        let corner = self.sphere_time(axes.p.length_squared(), axes.start.dot(self.motion));
        let side = self.enter_sides(axes);
        EdgeEntries {
            t: side.t.lesser(corner),
            s: side.t.if_at_least(corner, 0.0, side.s),
        }
    }

    /// A sphere's entry is convex in s. So a capsule's first sphere is the cylinder's, clamped to
    /// the edge.
    #[inline(always)]
    pub fn enter_capsule<V: RealVec3>(&self, axis: &ProjectedEdge<V>) -> V::Real {
        let s = self.enter_cylinder(axis).0.clamp_unit();
        let along = axis.start.dot(self.motion) + axis.edge.dot(self.motion) * s;
        self.sphere_time((axis.p + axis.q * s).length_squared(), along)
    }

    /// A flat convex polygon, given by its edges in order, with its sides and corners.
    ///
    /// Offset by r towards the line's start, the face with normal n is met at
    /// t = (n·corner ∓ r·|n|) / (n·m). It counts if n·(edge × (t·m − start)) ≥ 0 for every edge,
    /// which holds up however flat the line comes in.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn enter_polygon<S: Simd>(
        &self,
        starts: DVec3x4<S>,
        edges: DVec3x4<S>,
    ) -> PolygonEntry<S> {
        let (axes, normal) = (
            self.project(starts, edges),
            edges.lane(0).cross(edges.lane(1)),
        );
        let by_edges = self.enter_loop(&axes);
        let (closing, area) = (normal.dot(self.motion), normal.length());
        let offset = self.radius.copysign(closing);
        let face_t = (normal.dot(starts.lane(0)) - offset * area) * (1.0 / closing);

        let lengths = edges.length_squared();
        let windings = axes.q.dot(normal) * face_t - edges.cross(starts).dot(normal);
        let width = -(lengths * lengths * SLIVER + f64::MIN_POSITIVE) + normal.length_squared();
        // The last term is NaN for a line that runs along the face.
        let inside = width.lesser(windings);
        // Choosing in lanes, unlike choosing between two numbers, does not become a branch.
        let face_t = inside.if_at_least(0.0, face_t, MISS).max_element();
        PolygonEntry {
            t: face_t.lesser(by_edges.t.min_element()),
            face_t,
            edges: by_edges,
            face_offset: normal * (offset / area),
            windings,
        }
    }

    /// Four faces, each corner + s·e + u·f, offset by r towards the line's start. With an
    /// `is_triangle` of 1 a face ends at s + u = 1; with 0 it is a parallelogram. Also gives u.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn enter_faces<S: Simd>(
        &self,
        corner: DVec3x4<S>,
        e: DVec3x4<S>,
        f: DVec3x4<S>,
        is_triangle: f64x4<S>,
    ) -> (EdgeEntries<S>, f64x4<S>) {
        let (motion, normal) = (DVec3x4::splat(e.simd(), self.motion), e.cross(f));
        let (closing, area_squared) = (normal.dot(motion), normal.length_squared());
        let offset = area_squared.sqrt() * f64x4::splat(e.simd(), self.radius).copysign(closing);
        let t = (normal.dot(corner) - offset) * (1.0 / closing);
        // Cramer's rule, with s and u still to be divided by the squared area.
        let turned = normal.cross(motion * t - corner);
        let (s, u) = (turned.dot(f), -turned.dot(e));
        let width =
            area_squared - (e.length_squared() * f.length_squared() * SLIVER + f64::MIN_POSITIVE);
        // The last term is NaN if anything is, as for a line that runs along the face.
        let inside = width
            .lesser(s)
            .lesser(u.lesser(area_squared - u))
            .lesser(area_squared - s - is_triangle * u);
        let (t, per_area) = (inside.if_at_least(0.0, t, MISS), 1.0 / area_squared);
        (EdgeEntries { t, s: s * per_area }, u * per_area)
    }
}
