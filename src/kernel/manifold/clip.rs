//! The corners of the overlap of two features, seen from above.
//!
//! They are the ends of the first one's edges, once those are clipped to the second (Cyrus and Beck's
//! method, four edges at a time), and the second one's corners that lie in the first.

use fearless_simd::prelude::*;
use fearless_simd::{f64x4, mask64x4};
use glam::{DAffine2, DVec2};

use super::alongside::{PARALLEL_SLOPE, alongside};
use super::candidates::{FeaturePair, Row};
use super::feature::{Feature, Kind};
use crate::math::Compare;
use crate::simd::DVec3x4;

/// In place of a crossed edge: the crossing is no corner of the patch.
const NO_CORNER: f64 = -1.0;

/// Where four edges enter a feature and leave it, and the edges that they cross there.
struct Clipped<S: Simd> {
    enter: f64x4<S>,
    exit: f64x4<S>,
    entered: f64x4<S>,
    exited: f64x4<S>,
    misses: mask64x4<S>,
    /// Whether one may run along the feature's outline, on the outside.
    is_alongside: bool,
}

/// How far points are outside an edge, times its length; and the rounding error of that.
#[inline(always)]
fn outside<S: Simd, const ROWS: usize>(
    points: &DVec3x4<S>,
    feature: &Feature<'_, ROWS>,
    place: usize,
    noise: f64,
) -> (f64x4<S>, f64) {
    let from = feature.corner(place);
    let along = feature.corner(place + 1) - from;
    (
        (points.x - from.x) * along.y - (points.y - from.y) * along.x,
        noise * (along.x.abs() + along.y.abs()),
    )
}

impl<const ROWS: usize> FeaturePair<'_, ROWS> {
    /// Fills up to `4 * ROWS` rows, and returns their number. The first `2 * first.rows()` hold the
    /// points of the first feature's edges: a row of entries, then one of exits.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn clip<S: Simd>(&self, simd: S, rows: &mut [Row]) -> usize {
        let Self { first, second, .. } = *self;
        let (mut len, mut is_alongside) = (0, second.is_edge());
        let nothing = f64x4::splat(simd, f64::NEG_INFINITY);
        for row in 0..if second.is_edge() { 0 } else { first.rows() } {
            let (starts, ends) = (first.corners(simd, row), first.next_corners(simd, row));
            let clipped = match &second.kind {
                Kind::Disc(to_unit) => self.clip_to_disc(&starts, &ends, to_unit),
                _ => self.clip_to_polygon(&starts, &ends),
            };
            is_alongside |= clipped.is_alongside;
            let misses = clipped.misses | clipped.enter.simd_gt(clipped.exit);
            for (t, crossed) in [
                (clipped.enter, clipped.entered),
                (clipped.exit, clipped.exited),
            ] {
                let points = starts + (ends - starts) * t;
                let depths = (points.z - second.plane_heights(&points)) * first.side;
                let is_none = misses | crossed.simd_lt(0.0);
                let depths = is_none.select(nothing, depths + first.used(simd, row));
                rows[len] = Row::new(points, depths, crossed.greater(0.0));
                len += 1;
            }
        }
        if first.is_edge() {
            // It enters at one end on the way there, and at the other on the way back.
            len = len.min(1);
        } else {
            for row in 0..second.rows() {
                rows[len] = self.inner_corners(simd, row);
                len += 1;
            }
        }
        if is_alongside {
            rows[len] = alongside(self);
            len += 1;
        }
        if first.is_uneven() || second.is_uneven() {
            for row in &mut rows[..len] {
                self.settle(simd, row);
            }
        }
        len
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn clip_to_polygon<S: Simd>(&self, starts: &DVec3x4<S>, ends: &DVec3x4<S>) -> Clipped<S> {
        let (simd, polygon, edges) = (starts.simd(), self.second, *ends - *starts);
        let (lengths, near) = (edges.x * edges.x + edges.y * edges.y, self.shallow());
        let (mut clipped, mut is_alongside) = (Clipped::whole(simd), mask64x4::splat(simd, false));
        for place in 0..4 * polygon.rows() {
            let (at_start, noise) = outside(starts, polygon, place, self.frame.noise());
            let (at_end, _) = outside(ends, polygon, place, 0.0);
            let (starts_out, ends_out) = (at_start.simd_gt(noise), at_end.simd_gt(noise));
            let cross = at_start - at_end;
            let t = (at_start / cross).clamp_unit();

            let along = (polygon.corner(place + 1) - polygon.corner(place)).truncate();
            let (dot, length) = (
                edges.x * along.x + edges.y * along.y,
                along.length_squared(),
            );
            let least_dot = cross.abs() * (1.0 / PARALLEL_SLOPE);
            // Two sides that are flush cross wherever rounding has them do so.
            let is_flush = dot.simd_gt(least_dot)
                & (cross * cross).simd_lt(lengths.greater(length) * (near * near));
            let nearest = (at_start * at_start)
                .lesser(at_end * at_end)
                .lesser(at_start * at_end);
            is_alongside |=
                (-dot).simd_gt(least_dot) & nearest.simd_le(self.reach * self.reach * length);

            let crossed = is_flush.select(
                f64x4::splat(simd, NO_CORNER),
                f64x4::splat(simd, place as f64),
            );
            let is_later = starts_out & t.simd_ge(clipped.enter);
            clipped.enter = is_later.select(t, clipped.enter);
            clipped.entered = is_later.select(crossed, clipped.entered);
            let is_sooner = ends_out & t.simd_le(clipped.exit);
            clipped.exit = is_sooner.select(t, clipped.exit);
            clipped.exited = is_sooner.select(crossed, clipped.exited);
            clipped.misses |= starts_out & ends_out;
        }
        clipped.is_alongside = is_alongside.any_true();
        clipped
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn clip_to_disc<S: Simd>(
        &self,
        starts: &DVec3x4<S>,
        ends: &DVec3x4<S>,
        to_unit: &DAffine2,
    ) -> Clipped<S> {
        let (
            simd,
            DAffine2 {
                matrix2,
                translation,
            },
        ) = (starts.simd(), *to_unit);
        let rows = matrix2.transpose();
        let (row_x, row_y): (DVec2, DVec2) = (rows.x_axis, rows.y_axis);
        let edges = *ends - *starts;
        let x = starts.x * row_x.x + starts.y * row_x.y + translation.x;
        let y = starts.x * row_y.x + starts.y * row_y.y + translation.y;
        let along_x = edges.x * row_x.x + edges.y * row_x.y;
        let along_y = edges.x * row_y.x + edges.y * row_y.y;
        // From the closest approach to the centre, which is to the left by `left / √length`.
        let length = (along_x * along_x + along_y * along_y).greater(f64::MIN_POSITIVE);
        let (middle, left) = (
            -(x * along_x + y * along_y) / length,
            x * along_y - y * along_x,
        );
        let room = 1.0 - left * left / length;
        let half = (room.greater(0.0) / length).sqrt();
        let (enter, exit) = (middle - half, middle + half);

        // A side that is flush with the rim cuts it wherever rounding has it do so. A side that ends
        // at the rim, as that of an inscribed polygon does, has a corner there.
        let near = 2.0 * self.shallow() / self.second.width;
        let overhang = enter.lesser(1.0 - exit);
        let is_flush = left.simd_gt(0.0)
            & room.simd_lt(2.0 * near)
            & (overhang * overhang.abs() * length).simd_gt(near * near);
        let (zero, one) = (f64x4::splat(simd, 0.0), f64x4::splat(simd, 1.0));
        Clipped {
            enter: enter.clamp_unit(),
            exit: exit.clamp_unit(),
            entered: zero,
            exited: exit.simd_lt(1.0).select(one, f64x4::splat(simd, NO_CORNER)),
            misses: is_flush | room.simd_lt(0.0) | enter.simd_gt(1.0) | exit.simd_lt(0.0),
            is_alongside: false,
        }
    }

    /// A crossing that sticks out of the patch by less is no corner. An edge's ends always count.
    #[inline(always)]
    fn shallow(&self) -> f64 {
        if self.first.is_edge() { 0.0 } else { self.near }
    }

    /// A row of the second feature's corners, where they lie in the first.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn inner_corners<S: Simd>(&self, simd: S, row: usize) -> Row {
        let Self { first, second, .. } = *self;
        let (corners, mut is_out) = (second.corners(simd, row), mask64x4::splat(simd, false));
        for place in 0..4 * first.rows() {
            let (distances, noise) = outside(&corners, first, place, self.frame.noise());
            is_out |= distances.simd_gt(noise);
        }
        let heights = first.plane_heights(&corners);
        let depths = (heights - corners.z) * first.side + second.used(simd, row);
        Row::new(
            DVec3x4::new(corners.x, corners.y, heights),
            is_out.select(f64x4::splat(simd, f64::NEG_INFINITY), depths),
            f64x4::splat(simd, 0.0),
        )
    }
}

impl<S: Simd> Clipped<S> {
    /// An edge's end is left to the next edge, which starts there.
    #[inline(always)]
    fn whole(simd: S) -> Self {
        Self {
            enter: f64x4::splat(simd, 0.0),
            exit: f64x4::splat(simd, 1.0),
            entered: f64x4::splat(simd, 0.0),
            exited: f64x4::splat(simd, NO_CORNER),
            misses: mask64x4::splat(simd, false),
            is_alongside: false,
        }
    }
}
