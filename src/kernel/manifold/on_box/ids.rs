//! The ids of points on the box's face.

use core::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::{mask64x4, u64x4};
use glam::DVec2;

use super::face::OnBox;
use super::incident::Incident;
use crate::kernel::manifold::names::{Names, corner_name, edge_name, id};
use crate::simd::DVec3x4;

impl OnBox<'_> {
    /// That of the candidate at a place.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn id<S: Simd>(
        &self,
        incident: &Incident<S>,
        at: DVec2,
        place: usize,
        near: f64,
    ) -> u32 {
        let (x, y) = (incident.corners.x - at.x, incident.corners.y - at.y);
        let lanes = (x * x + y * y).simd_le(near * near).to_bitmask();
        let corner = corner_name(incident.numbers[lanes.trailing_zeros() as usize % 4]);
        let names = Names {
            corner: select_unpredictable(lanes != 0, corner, 0),
            edge: incident.edge_name(place),
        };
        id(names, self.names(at, near), self.side > 0.0)
    }

    /// The same for four, whose distances are taken in lanes.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn ids<S: Simd>(
        &self,
        incident: &Incident<S>,
        points: &DVec3x4<S>,
        places: [usize; 4],
        near: f64,
    ) -> [u32; 4] {
        let (simd, numbers) = (points.simd(), self.face.numbers);
        let mut corners = u64x4::splat(simd, 0);
        for lane in (0..4).rev() {
            let (x, y) = (
                points.x - incident.corners.x[lane],
                points.y - incident.corners.y[lane],
            );
            let name = u64x4::splat(simd, corner_name(incident.numbers[lane]).into());
            corners = (x * x + y * y).simd_le(near * near).select(name, corners);
        }
        let (inset_x, inset_y) = (
            self.face.half.x - points.x.abs(),
            self.face.half.y - points.y.abs(),
        );
        let (is_right, is_top) = (points.x.simd_gt(0.0), points.y.simd_gt(0.0));
        let corner = |place: usize| corner_name(numbers[place]);
        let side = |place: usize| edge_name(numbers[place], numbers[(place + 1) % 4]);
        let own_corners = is_top.select(
            either(simd, is_right, corner(2), corner(3)),
            either(simd, is_right, corner(1), corner(0)),
        );
        let is_near = (inset_x * inset_x + inset_y * inset_y).simd_le(near * near);
        let own_corners = is_near.select(own_corners, u64x4::splat(simd, 0));
        let sides = inset_x.simd_lt(inset_y).select(
            either(simd, is_right, side(1), side(3)),
            either(simd, is_top, side(2), side(0)),
        );

        let mut ids = [0; 4];
        for lane in 0..4 {
            let names = Names {
                corner: corners[lane] as u32,
                edge: incident.edge_name(places[lane]),
            };
            let own_names = Names {
                corner: own_corners[lane] as u32,
                edge: sides[lane] as u32,
            };
            ids[lane] = id(names, own_names, self.side > 0.0);
        }
        ids
    }

    /// Those of the face's nearest corner and side.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn names(&self, at: DVec2, near: f64) -> Names {
        let (inset, top) = (self.face.half - at.abs(), usize::from(at.y > 0.0));
        let place = usize::from(at.x > 0.0) ^ (3 * top);
        let other_end = place ^ select_unpredictable(inset.x < inset.y, 3, 1);
        let [number, other] = [
            self.face.numbers[place % 4],
            self.face.numbers[other_end % 4],
        ];
        Names {
            corner: select_unpredictable(
                inset.length_squared() <= near * near,
                corner_name(number),
                0,
            ),
            edge: edge_name(number, other),
        }
    }
}

#[inline(always)]
fn either<S: Simd>(simd: S, mask: mask64x4<S>, yes: u32, no: u32) -> u64x4<S> {
    mask.select(
        u64x4::splat(simd, yes.into()),
        u64x4::splat(simd, no.into()),
    )
}
