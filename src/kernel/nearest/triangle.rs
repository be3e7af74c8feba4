//! Nearest points on a triangle: its face if that is in reach, or else the best of its sides.
//!
//! Looking at all three sides is what makes obtuse, thin and collapsed triangles work.

use core::hint::select_unpredictable;

use fearless_simd::prelude::*;
use glam::DVec3;

use super::Witness;
use super::segments::{parameters, place_on};
use crate::kernel::cores::{Edge, Face, sides};
use crate::kernel::tolerance::{NEAR, SLIVER};
use crate::math::{Quad, Quads, Real, quad};

/// The lane that no side needs. A candidate on the face goes there, because a choice between two
/// vectors would become a branch.
const SPARE: usize = 3;

/// A triangle with a side in each lane.
pub(crate) struct Outline<S: Simd> {
    starts: Quads<S>,
    edges: Quads<S>,
    next_edges: Quads<S>,
    normals: Quads<S>,
}

/// The side with the shortest offset.
#[inline(always)]
fn shortest<S: Simd>(offsets: Quads<S>) -> usize {
    // Two bits for each outcome of comparing every side with the next.
    const WINNERS: u64 = 0b00_01_10_10_00_01_00_00;
    let squares = offsets.length_squared();
    let outcome = squares.simd_le(next_side(squares)).to_bitmask() & 7;
    (WINNERS >> (2 * outcome)) as usize & 3
}

#[inline(always)]
fn next_side<S: Simd>(lanes: Quad<S>) -> Quad<S> {
    quad(lanes.simd, [lanes[1], lanes[2], lanes[0], lanes[0]])
}

impl<S: Simd> Outline<S> {
    #[inline(always)]
    pub fn new(simd: S, face: &Face) -> Self {
        let (starts, edges) = sides(simd, face);
        let next_edges = Quads::new(next_side(edges.x), next_side(edges.y), next_side(edges.z));
        Self {
            starts,
            edges,
            next_edges,
            normals: edges.cross(next_edges),
        }
    }

    /// The projection of a point on the plane, and whether that is inside. Both are in every lane.
    #[inline(always)]
    fn foot(&self, points: Quads<S>) -> (Quads<S>, bool) {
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

    #[inline(always)]
    pub fn nearest(&self, point: DVec3) -> DVec3 {
        let points = self.starts.filled(point);
        let (offsets, lengths) = (points - self.starts, self.edges.length_squared());
        let (along, area_squared) = (offsets.dot(self.edges), self.normals.length_squared());
        let steps = self.edges * (along / lengths).clamp_unit();
        let (foot, is_inside) = self.foot(points);
        let lane = if area_squared
            .simd_gt(lengths * next_side(lengths) * NEAR)
            .all_true()
        {
            // The region that the point is in is known before any distance is.
            let is_outside = self.normals.cross(self.edges).dot(offsets).simd_lt(0.0);
            let (is_past_start, is_past_end) = (along.simd_gt(0.0), along.simd_ge(lengths));
            let is_at_end = is_past_end & next_side(along).simd_le(0.0);
            let wins = is_outside & is_past_start & !is_past_end | is_at_end;
            (wins.to_bitmask() | 1 << SPARE).trailing_zeros() as usize
        } else {
            select_unpredictable(is_inside, SPARE, shortest(offsets - steps))
        };
        (self.starts + steps).with_last_of(foot).lane(lane)
    }

    /// The projection of `point` if that is inside, or else a corner.
    #[inline(always)]
    pub fn beneath(&self, point: DVec3) -> DVec3 {
        let (foot, is_inside) = self.foot(self.starts.filled(point));
        self.starts
            .with_last_of(foot)
            .lane(select_unpredictable(is_inside, SPARE, 0))
    }

    #[inline(always)]
    pub(in crate::kernel) fn nearest_to_edge(&self, &[start, end]: &Edge) -> Witness {
        let (origins, along) = (self.starts.filled(start), self.starts.filled(end - start));
        let offsets = self.starts - origins;
        let (s, t) = parameters(offsets, along, self.edges);
        let (on_edge, on_face) = (origins + along * s, self.starts + self.edges * t);

        // Inside the face, only the point of the segment that is nearest the plane can be nearest.
        let crossing = (self.normals.dot(offsets) / self.normals.dot(along)).clamp_unit();
        let lowest = origins + along * crossing.filled(crossing[0]);
        let (foot, is_inside) = self.foot(lowest);
        let lane = select_unpredictable(is_inside, SPARE, shortest(on_edge - on_face));
        Witness {
            a: on_edge.with_last_of(lowest).lane(lane),
            b: on_face.with_last_of(foot).lane(lane),
        }
    }

    /// The corners' weights at the point of the triangle nearest to `point`.
    #[inline(always)]
    pub fn weights(&self, point: DVec3) -> DVec3 {
        let points = self.starts.filled(point);
        let offsets = points - self.starts;
        if self.foot(points).1 {
            // Each side's height is the weight of the corner opposite it.
            let heights = self.normals.cross(self.edges).dot(offsets);
            let weights = DVec3::new(heights[1], heights[2], heights[0]);
            return weights / weights.element_sum();
        }
        let places = place_on(offsets, self.edges);
        let side = shortest(offsets - self.edges * places);
        DVec3::AXES[side % 3] * (1.0 - places[side]) + DVec3::AXES[(side + 1) % 3] * places[side]
    }
}
