//! Closest points on a triangle: its face if that is in reach, or else the best of its edges.
//!
//! Looking at all three edges is what makes obtuse, thin and collapsed triangles work.

use core::hint::select_unpredictable;

use fearless_simd::f64x4;
use fearless_simd::prelude::*;
use glam::DVec3;

use super::segments::{parameters, segment_parameter};
use crate::kernel::pair::cores::{SegmentCore, TriangleCore, edges_in_lanes};
use crate::kernel::tolerance::{NEAR, SLIVER};
use crate::kernel::witness::WitnessPoints;
use crate::math::Compare;
use crate::simd::DVec3x4;

/// The lane that no edge needs. A candidate on the face goes there, because a choice between two
/// vectors would become a branch.
const SPARE: usize = 3;

/// A triangle with an edge in each lane.
pub(crate) struct TriangleLanes<S: Simd> {
    starts: DVec3x4<S>,
    edges: DVec3x4<S>,
    next_edges: DVec3x4<S>,
    normals: DVec3x4<S>,
}

/// The edge with the shortest offset.
#[inline(always)]
fn shortest<S: Simd>(offsets: DVec3x4<S>) -> usize {
    // Two bits for each outcome of comparing every edge with the next.
    const WINNERS: u64 = 0b00_01_10_10_00_01_00_00;
    let squares = offsets.length_squared();
    let outcome = squares.simd_le(next_edge(squares)).to_bitmask() & 7;
    (WINNERS >> (2 * outcome)) as usize & 3
}

#[inline(always)]
fn next_edge<S: Simd>(lanes: f64x4<S>) -> f64x4<S> {
    f64x4::simd_from(lanes.simd, [lanes[1], lanes[2], lanes[0], lanes[0]])
}

impl<S: Simd> TriangleLanes<S> {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn new(simd: S, face: &TriangleCore) -> Self {
        let (starts, edges) = edges_in_lanes(simd, face);
        let next_edges = DVec3x4::new(next_edge(edges.x), next_edge(edges.y), next_edge(edges.z));
        Self {
            starts,
            edges,
            next_edges,
            normals: edges.cross(next_edges),
        }
    }

    /// The projection of a point on the plane, and whether that is inside. Both are in every lane.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn projection(&self, points: DVec3x4<S>) -> (DVec3x4<S>, bool) {
        let Self {
            starts,
            edges,
            next_edges,
            normals,
        } = *self;
        let (offsets, area_squared) = (points - starts, normals.length_squared());
        let has_width =
            area_squared.simd_gt(edges.length_squared() * next_edges.length_squared() * SLIVER);
        let is_inside = (normals.cross(edges).dot(offsets).simd_ge(0.0) & has_width).all_true();
        (
            points - normals * (normals.dot(offsets) / area_squared),
            is_inside,
        )
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn closest_point(&self, point: DVec3) -> DVec3 {
        let points = DVec3x4::splat(self.starts.simd(), point);
        let (offsets, lengths) = (points - self.starts, self.edges.length_squared());
        let (along, area_squared) = (offsets.dot(self.edges), self.normals.length_squared());
        let steps = self.edges * (along / lengths).clamp_unit();
        let (projection, is_inside) = self.projection(points);
        let lane = if area_squared
            .simd_gt(lengths * next_edge(lengths) * NEAR)
            .all_true()
        {
            // The Voronoi region that the point is in is known before any distance is.
            let is_outside = self.normals.cross(self.edges).dot(offsets).simd_lt(0.0);
            let (is_past_start, is_past_end) = (along.simd_gt(0.0), along.simd_ge(lengths));
            let is_at_end = is_past_end & next_edge(along).simd_le(0.0);
            let wins = is_outside & is_past_start & !is_past_end | is_at_end;
            (wins.to_bitmask() | 1 << SPARE).trailing_zeros() as usize
        } else {
            select_unpredictable(is_inside, SPARE, shortest(offsets - steps))
        };
        (self.starts + steps).with_last_of(projection).lane(lane)
    }

    /// The projection of `point` if that is inside, or else a corner.
    #[inline(always)]
    pub fn point_on_face(&self, point: DVec3) -> DVec3 {
        let (projection, is_inside) = self.projection(DVec3x4::splat(self.starts.simd(), point));
        self.starts
            .with_last_of(projection)
            .lane(select_unpredictable(is_inside, SPARE, 0))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn closest_to_segment(&self, &[start, end]: &SegmentCore) -> WitnessPoints {
        let (origins, along) = (
            DVec3x4::splat(self.starts.simd(), start),
            DVec3x4::splat(self.starts.simd(), end - start),
        );
        let offsets = self.starts - origins;
        let (s, t) = parameters(offsets, along, self.edges);
        let (on_edge, on_face) = (origins + along * s, self.starts + self.edges * t);

        // Inside the face, only the point of the segment that is nearest the plane can be nearest.
        let crossing = (self.normals.dot(offsets) / self.normals.dot(along)).clamp_unit();
        let lowest = origins + along * f64x4::splat(crossing.simd, crossing[0]);
        let (projection, is_inside) = self.projection(lowest);
        let lane = select_unpredictable(is_inside, SPARE, shortest(on_edge - on_face));
        WitnessPoints {
            a: on_edge.with_last_of(lowest).lane(lane),
            b: on_face.with_last_of(projection).lane(lane),
        }
    }

    /// The corners' weights at the point of the triangle nearest to `point`.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn barycentric(&self, point: DVec3) -> DVec3 {
        let points = DVec3x4::splat(self.starts.simd(), point);
        let offsets = points - self.starts;
        if self.projection(points).1 {
            // Each edge's height is the weight of the corner opposite it.
            let heights = self.normals.cross(self.edges).dot(offsets);
            let weights = DVec3::new(heights[1], heights[2], heights[0]);
            return weights / weights.element_sum();
        }
        let fractions = segment_parameter(offsets, self.edges);
        let edge = shortest(offsets - self.edges * fractions);
        DVec3::AXES[edge % 3] * (1.0 - fractions[edge])
            + DVec3::AXES[(edge + 1) % 3] * fractions[edge]
    }
}
