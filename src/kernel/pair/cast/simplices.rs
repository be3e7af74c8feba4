//! Casts for the pairs whose Minkowski difference has few enough pieces to list.

use fearless_simd::f64x4;
use fearless_simd::prelude::*;
use glam::DVec3;

use super::thick_line::PolygonEntry;
use super::{Cast, CastInput};
use crate::kernel::pair::closest::closest_on_segment;
use crate::kernel::pair::cores::{Movable, PointCore, SegmentCore, TriangleCore, edges_in_lanes};
use crate::kernel::witness::CoreContact;
use crate::math::Compare;
use crate::simd::{DVec3x4, Reduce};

impl Cast<PointCore> for PointCore {
    #[inline(always)]
    fn cast<S: Simd>(
        &self,
        _simd: S,
        &[b]: &PointCore,
        input: &CastInput,
    ) -> (f64, impl FnOnce() -> Option<CoreContact>) {
        let t = input.thick_line().enter_sphere(b - self[0]);
        (t, move || input.contact(b, self[0] + input.motion * t - b))
    }
}

impl Cast<SegmentCore> for PointCore {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn cast<S: Simd>(
        &self,
        _simd: S,
        b: &SegmentCore,
        input: &CastInput,
    ) -> (f64, impl FnOnce() -> Option<CoreContact>) {
        let line = input.thick_line();
        let t = line.enter_capsule(&line.project(b[0] - self[0], b[1] - b[0]));
        (
            t,
            #[inline(always)]
            move || {
                let center = self[0] + input.motion * t;
                let point = closest_on_segment(center, b);
                input.contact(point, center - point)
            },
        )
    }
}

/// The lane of the edge that the line entered by, and the way to the line from the polygon.
#[cfg_attr(not(unoptimized), inline(always))]
fn entered_feature<S: Simd>(
    entry: &PolygonEntry<S>,
    (starts, edges): (DVec3x4<S>, DVec3x4<S>),
    motion: DVec3,
) -> (usize, DVec3) {
    let simd = starts.simd();
    let from_edges =
        DVec3x4::splat(simd, motion) * entry.edges.t - (starts + edges * entry.edges.s);
    let from_face = DVec3x4::splat(simd, -entry.face_offset);
    let is_by_face = f64x4::splat(simd, entry.face_t).simd_le(entry.t);
    let lane = entry.edges.t.lane_of(entry.t);
    (
        lane,
        DVec3x4::select(is_by_face, from_face, from_edges).lane(lane),
    )
}

impl Cast<TriangleCore> for PointCore {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn cast<S: Simd>(
        &self,
        simd: S,
        b: &TriangleCore,
        input: &CastInput,
    ) -> (f64, impl FnOnce() -> Option<CoreContact>) {
        let (corners, edges) = edges_in_lanes(simd, b);
        let starts = corners - self[0];
        let entry = input.thick_line().enter_polygon(starts, edges);
        (
            entry.t,
            #[inline(always)]
            move || {
                let (_, offset) = entered_feature(&entry, (starts, edges), input.motion);
                let point = self[0] + input.motion * entry.t - offset;
                input.proven_contact(point, offset, (corners - point).dot(offset))
            },
        )
    }
}

/// The difference of two segments is a parallelogram.
impl Cast<SegmentCore> for SegmentCore {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn cast<S: Simd>(
        &self,
        simd: S,
        b: &SegmentCore,
        input: &CastInput,
    ) -> (f64, impl FnOnce() -> Option<CoreContact>) {
        let ([p, q], [u, v]) = (*b, *self);
        let starts = DVec3x4::gather(simd, [p, q, q, p]) - DVec3x4::gather(simd, [u, u, v, v]);
        let edges = DVec3x4::gather(simd, [q, u, p, v]) - DVec3x4::gather(simd, [p, v, q, u]);
        let entry = input.thick_line().enter_polygon(starts, edges);
        (
            entry.t,
            #[inline(always)]
            move || {
                let (lane, offset) = entered_feature(&entry, (starts, edges), input.motion);
                // The edges run along B, stay at its end, run back, and stay at its start.
                let on_edges = f64x4::simd_from(simd, [0.0, 1.0, 1.0, 0.0])
                    + f64x4::simd_from(simd, [1.0, 0.0, -1.0, 0.0]) * entry.edges.s;
                let on_face = entry.windings[3] / (entry.windings[1] + entry.windings[3]);
                let along =
                    f64x4::splat(simd, entry.t).if_at_least(entry.face_t, on_face, on_edges);
                let heights = (starts - (input.motion * entry.t - offset)).dot(offset);
                input.proven_contact(p + (q - p) * along[lane], offset, heights)
            },
        )
    }
}

/// The difference of a triangle and a segment is a prism: two loops of edges, three upright edges,
/// three parallelograms and two ends.
impl Cast<TriangleCore> for SegmentCore {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn cast<S: Simd>(
        &self,
        simd: S,
        b: &TriangleCore,
        input: &CastInput,
    ) -> (f64, impl FnOnce() -> Option<CoreContact>) {
        let (line, height) = (input.thick_line(), self[0] - self[1]);
        let base @ [p, q, r] = b.translated(-self[0]);
        let (starts, edges) = edges_in_lanes(simd, &base);
        let bottom = line.enter_loop(&line.project(starts, edges));
        let top = line.enter_loop(&line.project(starts + height, edges));
        let upright = line.enter_sides(&line.project(starts, DVec3x4::splat(simd, height)));

        // Of the two ends, only the one that faces the motion can be entered.
        let (e, f) = (b[0] - b[2], b[1] - b[2]);
        let normal = e.cross(f);
        let end = f64::from(u8::from(
            normal.dot(height) * normal.dot(input.motion) < 0.0,
        ));
        let corners = DVec3x4::gather(simd, [p, q, r, r + height * end]);
        let spans = DVec3x4::gather(simd, [height, height, height, f]);
        let is_triangle = f64x4::simd_from(simd, [0.0, 0.0, 0.0, 1.0]);
        let (face, across) = line.enter_faces(corners, edges, spans, is_triangle);
        let times = bottom.t.lesser(top.t).lesser(upright.t.lesser(face.t));
        let t = times.min_element();
        (
            t,
            #[inline(always)]
            move || {
                // In each lane, the coordinates on the piece that was entered first. A loop's last lane
                // repeats its third, so only the end can win there.
                let along = times.if_at_least(top.t, top.s, bottom.s);
                let along = times.if_at_least(upright.t, 0.0, along);
                let along = times.if_at_least(face.t, face.s, along);
                let up = times.if_at_least(top.t, 1.0, 0.0);
                let up = times.if_at_least(upright.t, upright.s, up);
                let up = times.if_at_least(face.t, across, up);

                let lane = times.lane_of(t);
                let on_prism = (corners + edges * along + spans * up).lane(lane);
                let offset = input.motion * t - on_prism;
                let rise = f64x4::simd_from(simd, [up[0], up[1], up[2], end])[lane];
                let heights = (starts - on_prism).dot(offset) + offset.dot(height).greater(0.0);
                input.proven_contact(on_prism + self[0] - height * rise, offset, heights)
            },
        )
    }
}
