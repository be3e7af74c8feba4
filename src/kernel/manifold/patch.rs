//! The corners that are kept: their ids, the deepest point among them, and the way back to the world.

use core::hint::select_unpredictable;

use fearless_simd::Simd;
use glam::DVec2;

use super::candidates::{FeaturePair, Row};
use super::feature::Kind;
use super::frame::Frame;
use super::names::{EDGE_NAME, Names, id};
use super::world_points::WorldPoints;
use crate::math::{Xyz, index_of_greatest, max, min};
use crate::results::Manifold;

/// No point of a rim is farther from a sample than this share of its diameter.
const RIM_SPACING: f64 = 0.1;

#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub at: DVec2,
    /// Midway between the two shapes' surfaces.
    pub height: f64,
    pub depth: f64,
    /// The name of `a`'s feature, above that of `b`'s.
    pub id: u32,
}

pub(super) struct Patch {
    /// From `len` on, their depth is minus infinity.
    corners: [Corner; 4],
    pub len: usize,
}

impl<const ROWS: usize> FeaturePair<'_, ROWS> {
    /// The candidate at a place of the rows that `clip` has filled.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn corner<S: Simd>(&self, simd: S, rows: &[Row], place: usize) -> Corner {
        let (row, lane) = (&rows[place / 4], place % 4);
        let own = self.first.edge_name(place / 8 * 4 + lane);
        let mut crossed = self.second.edge_name(row.crossed[lane] as i32 as usize);
        if let Kind::Disc(_) = self.second.kind {
            // A rim has a name for the way in and one for the way out. A line enters in two lanes.
            crossed = EDGE_NAME | (row.crossed[lane] as u32 + (lane as u32 & 1) * 2);
        }
        Corner {
            at: row.at(lane),
            height: row.height[lane] - 0.5 * row.depth[lane] * self.first.side,
            depth: row.depth[lane],
            id: self.id(simd, row.at(lane), [own, crossed]),
        }
    }

    /// For a point where the edges with these names cross, unless it is near a corner.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn id<S: Simd>(&self, simd: S, at: DVec2, [own, crossed]: [u32; 2]) -> u32 {
        let of_first = Names {
            corner: self.first.corner_name(simd, at, self.near),
            edge: own,
        };
        let of_second = Names {
            corner: self.second.corner_name(simd, at, self.near),
            edge: crossed,
        };
        id(of_first, of_second, self.first.side < 0.0)
    }

    /// If an id names a sample of a rim, how far that can be from the point that it stands for.
    fn rim_spacing(&self, id: u32) -> Option<f64> {
        [self.first, self.second].into_iter().find_map(|feature| {
            let name = if feature.side < 0.0 {
                id >> 16
            } else {
                id & 0xffff
            };
            let is_sample = matches!(feature.kind, Kind::Disc(_)) && (1..EDGE_NAME).contains(&name);
            is_sample.then_some(RIM_SPACING * feature.width)
        })
    }
}

impl Patch {
    pub const EMPTY: Self = Self {
        corners: [Corner {
            at: DVec2::ZERO,
            height: 0.0,
            depth: f64::NEG_INFINITY,
            id: 0,
        }; 4],
        len: 0,
    };

    #[inline(always)]
    pub fn push(&mut self, corner: Corner) {
        self.corners[self.len % 4] = corner;
        self.len += 1;
    }

    /// That of the deepest corner.
    #[inline(always)]
    pub fn depth(&self) -> f64 {
        let [a, b, c, d] = &self.corners;
        max(max(a.depth, b.depth), max(c.depth, d.depth))
    }

    /// Adds a point that is deeper than the rest. It takes the place of the nearest one if that is
    /// the same corner, or if there is no room.
    #[inline(never)]
    pub fn insert<const ROWS: usize>(&mut self, mut deepest: Corner, pair: &FeaturePair<'_, ROWS>) {
        let distance = |corner: &Corner| corner.at.distance_squared(deepest.at);
        let place = index_of_greatest(&self.corners[..self.len], |corner| -distance(corner));
        let nearest = self.corners[place];
        let spacing = pair.rim_spacing(nearest.id);
        let same = max(spacing.unwrap_or(0.0), pair.near);
        if self.len == 0 || (self.len < 4 && distance(&nearest) > same * same) {
            return self.push(deepest);
        }
        // A cap that rests flat has its deepest point anywhere, and keeps its four ids.
        if self.len == 4 && spacing.is_some() {
            deepest.id = nearest.id;
        }
        self.corners[place] = deepest;
    }

    /// The patch is not empty. Its deepest corner is reported as deep as `first_depth`, and none as
    /// less than `least_depth`.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn to_manifold(
        &self,
        frame: &Frame,
        normal: Xyz,
        [least_depth, first_depth]: [f64; 2],
    ) -> Manifold<Xyz> {
        let mut manifold = Manifold::without_points(normal);
        manifold.len = self.len as u32;
        let mut ids = [u32::MAX; 4];
        for (place, corner) in self.corners.iter().enumerate().take(self.len) {
            let mut id = corner.id;
            while (ids[0] == id) | (ids[1] == id) | (ids[2] == id) {
                id = id.wrapping_add(EDGE_NAME / 2 + 1);
            }
            ids[place] = id;

            let mut rank = 0;
            for (other_place, other) in self.corners.iter().enumerate() {
                let is_level = (other.depth == corner.depth) & (other_place < place);
                rank += usize::from((other.depth > corner.depth) | is_level);
            }
            let own_depth = min(max(corner.depth, least_depth), first_depth);
            let depth = select_unpredictable(rank == 0, first_depth, own_depth);
            let middle = [corner.at.x, corner.at.y, corner.height];
            manifold.points[rank % 4] =
                WorldPoints::new(frame, middle, corner.depth, depth).with_id(id);
        }
        manifold
    }
}
