//! Entries for the pairs whose difference has few enough pieces to list.

use fearless_simd::prelude::*;
use glam::DVec3;

use super::beam::PolygonCrossing;
use super::{Course, Entry, Landing, Trace, untraced};
use crate::kernel::cores::{Edge, Face, Movable, Point, sides};
use crate::math::{Across, Quad, Quads, Real, quad};

impl Entry<Point> for Point {
    #[inline(always)]
    fn entry<S: Simd>(&self, _simd: S, b: &Point, course: &Course) -> (f64, impl Trace) {
        untraced(course.beam().ball(b[0] - self[0]))
    }
}

impl Entry<Edge> for Point {
    #[inline(always)]
    fn entry<S: Simd>(&self, _simd: S, b: &Edge, course: &Course) -> (f64, impl Trace) {
        untraced(
            course
                .beam()
                .capsule((b[0] - self[0]).into(), (b[1] - b[0]).into()),
        )
    }
}

/// The lane of the side that the line entered by, and the way to the line from the polygon.
#[inline(always)]
fn way_out<S: Simd>(
    crossing: &PolygonCrossing<S>,
    (starts, edges): (Quads<S>, Quads<S>),
    motion: DVec3,
) -> (usize, DVec3) {
    let PolygonCrossing {
        t, face, rim, lift, ..
    } = *crossing;
    let from_rim = starts.filled(motion) * rim.t - (starts + edges * rim.place);
    let by_face = rim.t.filled(face).simd_le(t);
    let lane = rim.t.lane_of(t);
    (
        lane,
        Quads::select(by_face, starts.filled(-lift), from_rim).lane(lane),
    )
}

impl Entry<Face> for Point {
    #[inline(always)]
    fn entry<S: Simd>(&self, simd: S, b: &Face, course: &Course) -> (f64, impl Trace) {
        let (corners, edges) = sides(simd, b);
        let starts = corners - corners.filled(self[0]);
        let crossing = course.beam().polygon(starts, edges);
        (
            crossing.t,
            #[inline(always)]
            move || {
                let (_, offset) = way_out(&crossing, (starts, edges), course.motion);
                let point = self[0] + course.motion * crossing.t - offset;
                let heights = (corners - corners.filled(point)).dot(corners.filled(offset));
                course.proven(Landing { point, offset }, heights)
            },
        )
    }
}

/// The difference of two segments is a parallelogram.
impl Entry<Edge> for Edge {
    #[inline(always)]
    fn entry<S: Simd>(&self, simd: S, b: &Edge, course: &Course) -> (f64, impl Trace) {
        let ([p, q], [u, v]) = (*b, *self);
        let starts = Quads::gather(simd, [p, q, q, p]) - Quads::gather(simd, [u, u, v, v]);
        let edges = Quads::gather(simd, [q, u, p, v]) - Quads::gather(simd, [p, v, q, u]);
        let crossing = course.beam().polygon(starts, edges);
        (
            crossing.t,
            #[inline(always)]
            move || {
                let PolygonCrossing {
                    t,
                    face,
                    rim,
                    windings,
                    ..
                } = crossing;
                let (lane, offset) = way_out(&crossing, (starts, edges), course.motion);
                // The sides run along B, stay at its end, run back, and stay at its start.
                let on_rim = quad(simd, [0.0, 1.0, 1.0, 0.0])
                    + quad(simd, [1.0, 0.0, -1.0, 0.0]) * rim.place;
                let on_face = on_rim.filled(windings[3] / (windings[1] + windings[3]));
                let along = on_rim
                    .filled(t)
                    .if_at_least(on_rim.filled(face), on_face, on_rim)[lane];
                let landing = Landing {
                    point: p + (q - p) * along,
                    offset,
                };
                let beyond = starts - starts.filled(course.motion * t - offset);
                course.proven(landing, beyond.dot(starts.filled(offset)))
            },
        )
    }
}

/// The difference of a triangle and a segment is a prism.
impl Entry<Face> for Edge {
    #[inline(always)]
    fn entry<S: Simd>(&self, simd: S, b: &Face, course: &Course) -> (f64, impl Trace) {
        let (beam, height) = (course.beam(), self[0] - self[1]);
        let base @ [p, q, r] = b.shifted(-self[0]);
        let ((starts, edges), heights) = (sides(simd, &base), Quads::splat(simd, height));
        let bottom = beam.link(&beam.sight(starts, edges));
        let top = beam.link(&beam.sight(starts + heights, edges));
        let upright = beam.side(&beam.sight(starts, heights));

        // Of the two ends, only the one that faces the motion can be entered.
        let (e, f) = (b[0] - b[2], b[1] - b[2]);
        let normal = e.cross(f);
        let end = f64::from(u8::from(
            normal.dot(height) * normal.dot(course.motion) < 0.0,
        ));
        let corners = Quads::gather(simd, [p, q, r, r + height * end]);
        let spans = Quads::gather(simd, [height, height, height, f]);
        let (face, across) = beam.faces(corners, edges, spans, quad(simd, [0.0, 0.0, 0.0, 1.0]));
        let times = bottom.t.lesser(top.t).lesser(upright.t.lesser(face.t));
        let t = times.least();
        (
            t,
            #[inline(always)]
            move || {
                // The rim's last lane repeats its third, so only the end can win there.
                let (zero, one) = (times.filled(0.0), times.filled(1.0));
                let of_winner = {
                    #[inline(always)]
                    |by_top: Quad<S>, by_upright: Quad<S>, by_face: Quad<S>, rest: Quad<S>| {
                        let rest = times.if_at_least(
                            upright.t,
                            by_upright,
                            times.if_at_least(top.t, by_top, rest),
                        );
                        times.if_at_least(face.t, by_face, rest)
                    }
                };
                let along = of_winner(top.place, zero, face.place, bottom.place);
                let up = of_winner(one, upright.place, across, zero);
                let lane = times.lane_of(t);
                let core = (corners + edges * along + spans * up).lane(lane);
                let offset = course.motion * t - core;
                let rise = quad(simd, [up[0], up[1], up[2], end])[lane];
                let point = core + self[0] - height * rise;
                let heights = (starts - starts.filled(core)).dot(starts.filled(offset));
                course.proven(
                    Landing { point, offset },
                    heights + offset.dot(height).greater(0.0),
                )
            },
        )
    }
}
