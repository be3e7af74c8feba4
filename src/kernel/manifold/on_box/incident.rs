//! The other shape's face, and where it overlaps the box's.

use core::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::{f64x4, mask64x4};
use glam::DVec2;

use super::face::{OnBox, slab};
use crate::kernel::manifold::alongside::PARALLEL_SLOPE;
use crate::kernel::manifold::box_face::BoxFace;
use crate::kernel::manifold::candidates::Row;
use crate::kernel::manifold::facing::LEAST_COSINE;
use crate::kernel::manifold::names::edge_name;
use crate::kernel::operand::CoreKind;
use crate::math::{Compare, axes_of, to_f64};
use crate::simd::{DVec3x4, Reduce};

/// The other shape's face, as x, y and depth, counter-clockwise. A triangle's first corner comes twice.
pub(super) struct Incident<S: Simd> {
    pub corners: DVec3x4<S>,
    /// From each corner to the next.
    pub edges: DVec3x4<S>,
    pub numbers: [u32; 4],
    is_triangle: bool,
    pub width: f64,
}

impl<S: Simd> Incident<S> {
    /// That of the edge that the candidate at a place is on.
    #[inline(always)]
    pub fn edge_name(&self, place: usize) -> u32 {
        edge_name(self.numbers[place % 4], self.numbers[(place + 1) % 4])
    }
}

impl OnBox<'_> {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn incident<S: Simd>(&self, simd: S) -> Option<Incident<S>> {
        let (offsets, numbers, mut width);
        let is_triangle = matches!(self.other.kind, CoreKind::Triangle);
        if is_triangle {
            let [a, b, c] = self.other.points;
            let (a, b, c) = (to_f64(a), to_f64(b), to_f64(c));
            let area_normal = (b - a).cross(c - a);
            let area = area_normal.dot(self.frame.normal());
            if area * area <= LEAST_COSINE * LEAST_COSINE * area_normal.length_squared() {
                return None;
            }
            let (b, c) = select_unpredictable(area < 0.0, (c, b), (b, c));
            offsets = DVec3x4::gather(simd, [a, b, c, a]) - self.face.middle;
            numbers = select_unpredictable(area < 0.0, [0, 2, 1, 0], [0, 1, 2, 0]);
            width = area.abs();
        } else {
            let face = BoxFace::new(self.other, self.frame.normal(), -self.side);
            let (along_u, along_v) = corner_offsets(simd, face.half);
            offsets = DVec3x4::splat(simd, face.axes[0]) * along_u
                + DVec3x4::splat(simd, face.axes[1]) * along_v
                + (face.middle - self.face.middle);
            (numbers, width) = (face.numbers, face.width());
        }
        let [x, y, depth] = axes_of(&self.to_face);
        let corners = DVec3x4::new(offsets.dot(x), offsets.dot(y), offsets.dot(depth));
        if is_triangle {
            width /= corners.x.max_element() - corners.x.min_element() + corners.y.max_element()
                - corners.y.min_element();
        }
        let next = DVec3x4::gather(
            simd,
            [
                corners.lane(1),
                corners.lane(2),
                corners.lane(3),
                corners.lane(0),
            ],
        );
        let incident = Incident {
            corners,
            edges: next - corners,
            numbers,
            is_triangle,
            width,
        };
        (width > self.frame.thin()).then_some(incident)
    }

    /// Where the incident edges enter the face, and where they leave it.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn clip<S: Simd>(&self, incident: &Incident<S>, near: f64) -> [Row; 2] {
        let (starts, edges, simd) = (incident.corners, incident.edges, incident.corners.simd());
        let half = self.face.half + self.frame.noise();
        let ((enter_x, exit_x), (enter_y, exit_y)) = (
            slab(starts.x, edges.x, half.x),
            slab(starts.y, edges.y, half.y),
        );
        let enter = enter_x.greater(enter_y.greater(0.0));
        let exit = exit_x.lesser(exit_y.lesser(1.0));
        let (run_x, run_y) = (edges.x.abs(), edges.y.abs());
        let hits = enter.simd_le(exit) & (run_x + run_y).simd_gt(0.0);

        // Two sides that are flush cross wherever rounding has them do so.
        let along_y = is_flush(run_x, run_y, half.y, near);
        let along_x = is_flush(run_y, run_x, half.x, near);
        let is_rising = (edges.x * edges.y).simd_gt(0.0);
        let enters_flush = (along_y & enter_x.simd_eq(enter) & !is_rising)
            | (along_x & enter_y.simd_eq(enter) & is_rising);
        let exits_flush = (along_y & exit_x.simd_eq(exit) & is_rising)
            | (along_x & exit_y.simd_eq(exit) & !is_rising);

        let nothing = f64x4::splat(simd, f64::NEG_INFINITY);
        let (entries, exits) = (
            starts + edges * enter.lesser(1.0),
            starts + edges * exit.greater(0.0),
        );
        let is_entry = hits & !(enters_flush & enter.simd_gt(0.0));
        let is_exit = hits & exit.simd_lt(1.0) & !exits_flush;
        [
            Row::new(entries, is_entry.select(entries.z, nothing), nothing),
            Row::new(exits, is_exit.select(exits.z, nothing), nothing),
        ]
    }

    /// The face's corners, where they lie in the incident one.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn inner_corners<S: Simd>(&self, simd: S, incident: &Incident<S>) -> Row {
        let (first, u) = (incident.corners.lane(0), incident.edges.lane(0));
        let v = if incident.is_triangle {
            incident.corners.lane(2)
        } else {
            incident.corners.lane(3)
        } - first;
        let (x, y) = corner_offsets(simd, self.face.half);
        // How far each lies along the two sides, times the area between those.
        let area = u.x * v.y - u.y * v.x;
        let along_u = (x - first.x) * v.y - (y - first.y) * v.x;
        let along_v = (y - first.y) * u.x - (x - first.x) * u.y;
        let farther = if incident.is_triangle {
            along_u + along_v
        } else {
            along_u.greater(along_v)
        };
        let noise = self.frame.noise() * (u.x.abs() + u.y.abs() + v.x.abs() + v.y.abs());
        let is_inside = along_u
            .lesser(along_v)
            .lesser(area - farther)
            .simd_ge(-noise);
        let depths = (along_u * u.z + along_v * v.z) * (1.0 / area) + first.z;
        let nothing = f64x4::splat(simd, f64::NEG_INFINITY);
        Row::new(
            DVec3x4::new(x, y, depths),
            is_inside.select(depths, nothing),
            nothing,
        )
    }

    /// Whether the faces overlap so little that an edge of each may run beside the other.
    #[inline(always)]
    pub(super) fn is_alongside<S: Simd>(&self, incident: &Incident<S>) -> bool {
        let (DVec3x4::<S> { x, y, .. }, inner) = (
            incident.corners,
            self.face.half - 1024.0 * self.frame.lateral(),
        );
        (x.simd_gt(inner.x).all_true() | x.simd_lt(-inner.x).all_true())
            | (y.simd_gt(inner.y).all_true() | y.simd_lt(-inner.y).all_true())
    }
}

/// Whether edges that run so far across and along a side, of this half length, are all but in line with it.
#[inline(always)]
fn is_flush<S: Simd>(across: f64x4<S>, along: f64x4<S>, half: f64, near: f64) -> mask64x4<S> {
    across.simd_lt(along * PARALLEL_SLOPE)
        & (across * along.lesser(2.0 * half)).simd_lt(along * near)
}

/// How far a rectangle's corners lie along its two axes, counter-clockwise.
#[inline(always)]
fn corner_offsets<S: Simd>(simd: S, half: DVec2) -> (f64x4<S>, f64x4<S>) {
    (
        f64x4::simd_from(simd, [-1.0, 1.0, 1.0, -1.0]) * half.x,
        f64x4::simd_from(simd, [-1.0, -1.0, 1.0, 1.0]) * half.y,
    )
}
