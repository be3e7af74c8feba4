//! The patch of a box or a triangle on a box: up to four corners, the deepest first.

use core::hint::select_unpredictable;

use fearless_simd::f64x4;
use fearless_simd::prelude::*;
use glam::{DVec2, DVec3};

use super::face::OnBox;
use crate::kernel::fast::Verdict;
use crate::kernel::manifold::candidates::Row;
use crate::kernel::manifold::spread::Corners;
use crate::math::{Compare, Xyz, index_of_greatest, max, min};
use crate::results::Manifold;
use crate::simd::DVec3x4;

impl OnBox<'_> {
    /// Writes the patch with a box or a triangle into a manifold that has its normal. It is as deep as
    /// `depth`, if that is known.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn with_face<S: Simd>(
        &self,
        simd: S,
        depth: Option<f32>,
        manifold: &mut Manifold<Xyz>,
    ) -> Verdict<()> {
        let Some(incident) = self.incident(simd) else {
            return Verdict::Unsure;
        };
        if self.is_alongside(&incident) {
            return Verdict::Unsure;
        }
        let frame = &self.frame;
        let (weld, near) = frame.weld_and_near(min(self.face.width(), incident.width));
        let [entries, exits] = self.clip(&incident, near);
        let rows = [entries, exits, self.inner_corners(simd, &incident)];
        let corners = Corners {
            rows: &rows,
            least_depth: max(self.least_depth - frame.tie(), f64::MIN),
            bearing: if self.side < 0.0 {
                DVec2::X
            } else {
                incident.edges.lane(0).truncate()
            },
        };
        // Up to four are all kept. If two of them are one corner, their ids will show it.
        let lanes = |row: usize| rows[row].lanes(simd, corners.least_depth);
        let (mut places, len) = match set_bits(lanes(0) | lanes(1) << 4 | lanes(2) << 8) {
            Some(few) => few,
            None => corners.spread(simd, weld),
        };
        if len == 0 {
            return if depth.is_none() {
                Verdict::Miss
            } else {
                Verdict::Unsure
            };
        }

        let deepest = match depth {
            Some(depth) => depth.into(),
            None => corners.greatest_depth(simd),
        };
        let deep_ones = corners.at_least(deepest - frame.tie());
        let mut depths = [candidate(&rows, places[0]).z; 4];
        if len > 1 {
            (places, depths) = by_depth(&rows, places, len);
        }
        if depths[0] < deep_ones.least_depth {
            // As in `Patch::insert`, a corner that is deeper than all four replaces the nearest.
            let (4, Some(place)) = (len, deep_ones.first(simd)) else {
                return Verdict::Unsure;
            };
            let at = |place: usize| candidate(&rows, place).truncate();
            places[index_of_greatest(places, |other| -at(other).distance_squared(at(place)))] =
                place;
            (places, depths) = by_depth(&rows, places, len);
        }
        let first = candidate(&rows, places[0]).with_z(depths[0]);
        let first_depth = depth.map_or(max(first.z, self.least_depth), f64::from);
        manifold.len = len as u32;
        if len == 1 {
            let id = self.id(&incident, first.truncate(), places[0], near);
            manifold.points[0] = self
                .points(first.x, first.y, first.z, first_depth)
                .with_id(id);
            return Verdict::Hit(());
        }

        let [_, b, c, d] = places;
        let mut chosen = DVec3x4::gather(
            simd,
            [
                first,
                candidate(&rows, b),
                candidate(&rows, c),
                candidate(&rows, d),
            ],
        );
        chosen.z = f64x4::simd_from(simd, depths);
        let floors = f64x4::simd_from(
            simd,
            [
                first_depth,
                self.least_depth,
                self.least_depth,
                self.least_depth,
            ],
        );
        let points = self.points(
            chosen.x,
            chosen.y,
            chosen.z,
            chosen.z.greater(floors).lesser(first_depth),
        );
        let ids = self.ids(&incident, &chosen, places, near);
        for (lane, point) in manifold.points.iter_mut().enumerate() {
            *point = points.at(lane, ids[lane]);
        }
        let [a, b, c, d] = ids;
        let repeats = (a == b)
            | ((len > 2) & ((c == a) | (c == b)))
            | ((len > 3) & ((d == a) | (d == b) | (d == c)));
        if repeats {
            Verdict::Unsure
        } else {
            Verdict::Hit(())
        }
    }
}

/// The places of the bits that are set, and their number, if that is at most four.
#[inline(always)]
fn set_bits(mut bits: u64) -> Option<([usize; 4], usize)> {
    let (len, mut places) = (bits.count_ones() as usize, [0; 4]);
    for place in &mut places {
        *place = bits.trailing_zeros() as usize % 16;
        bits &= bits.wrapping_sub(1);
    }
    (len <= 4).then_some((places, len))
}

/// Its x, y and depth.
#[inline(always)]
fn candidate(rows: &[Row; 3], place: usize) -> DVec3 {
    let (row, lane) = (&rows[(place / 4).min(2)], place % 4);
    row.at(lane).extend(row.depth[lane])
}

/// The first `len` places and their depths, the deepest first, and then that one again. It is a sorting
/// network, on depths that carry their place in their lowest bits.
#[inline(always)]
fn by_depth(rows: &[Row; 3], places: [usize; 4], len: usize) -> ([usize; 4], [f64; 4]) {
    let mut keys = [0.0; 4];
    for (rank, (key, place)) in keys.iter_mut().zip(places).enumerate() {
        let depth = select_unpredictable(
            rank < len,
            candidate(rows, place).z.to_bits(),
            f64::MIN.to_bits(),
        );
        *key = f64::from_bits(depth & !15 | place as u64);
    }
    for (i, j) in [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)] {
        (keys[i], keys[j]) = (max(keys[i], keys[j]), min(keys[j], keys[i]));
    }
    let (mut places, mut depths) = ([0; 4], [0.0; 4]);
    for rank in 0..4 {
        let key = select_unpredictable(rank < len, keys[rank].to_bits(), keys[0].to_bits());
        (places[rank], depths[rank]) = (key as usize & 15, f64::from_bits(key & !15));
    }
    (places, depths)
}
