//! Finding the filled voxels near a query.

use fearless_simd::prelude::*;
use glam::{UVec3, Vec3A};

use super::tree::Tree;
use crate::filter::Probe;
use crate::grid::{
    Cells, Grid, LAYER, Lattice, MovingBox, Node, Slabs, Visit, first_lanes, lane_of,
    offset_bounds, offset_of, search_by_blocks, search_nearest,
};
use crate::math::Xyz;
use crate::primitives::{Aabb, ShapeRef};
use crate::simd::{outlined, with_simd};

/// Beyond this many voxels in a shape's box, trying the shape on blocks costs less than on each.
const MOST_VOXELS: f32 = 512.0;

impl Grid for Tree {
    fn lattice(&self) -> &Lattice {
        &self.lattice
    }

    fn bounds(&self) -> Option<Aabb<Xyz>> {
        self.any_filled().then_some(self.bounds)
    }

    fn members_per_cell(&self) -> u32 {
        1
    }

    /// Only filled voxels are visited.
    #[inline(always)]
    fn member(&self, voxel: UVec3, _which: u32) -> Option<(usize, ShapeRef<'static>)> {
        let counts = self.lattice.counts;
        let index = voxel.x + counts.x * (voxel.y + counts.y * voxel.z);
        Some((index as usize, ShapeRef::Aabb(self.lattice.cell(voxel))))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn block(&self, shift: u32, at: UVec3) -> Option<Aabb<Xyz>> {
        // The block is a voxel, an eighth of a brick or a whole one, and its box that of their bits.
        let level = shift.saturating_sub(1) / 2;
        let width = 1 << (shift - 2 * level);
        let (brick, within) = (at * width / 4, lane_of(at * width));
        let lanes =
            self.levels[level as usize].brick(brick) & first_lanes(UVec3::splat(width)) << within;
        (lanes != 0).then(|| {
            let [first, last] = offset_bounds(lanes);
            let (first, last) = (brick * 4 + first, brick * 4 + last);
            self.lattice.around(2 * level, Cells { first, last })
        })
    }

    fn search_nearest(&self, point: Xyz, margins: f64, limit: f64, visit: Visit<'_, f64>) {
        search_nearest(self, point, margins, limit, visit);
    }

    fn search(&self, probe: &Probe<'_>, limit: f32, visit: Visit<'_>) {
        with_simd!(f32x8, simd => self.search_in(simd, probe, limit, visit));
    }
}

impl Tree {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn search_in<S: Simd>(&self, simd: S, probe: &Probe<'_>, limit: f32, visit: Visit<'_>) {
        let lattice = &self.lattice;
        let Some(moving) = MovingBox::new(probe, lattice, &self.bounds, MOST_VOXELS) else {
            return search_by_blocks(self, probe, limit, visit);
        };
        // After a short way, nearly all that is in the swept box is worth asking.
        let travel = moving.travel(limit);
        if travel.abs().cmple(lattice.step).all() {
            let Some(positions) = moving.positions(lattice, Vec3A::ZERO, travel) else {
                return;
            };
            let cells = lattice.cells(simd, positions);
            if cells.counts().max_element() <= 4 {
                let mut lanes = self.levels[0].node(cells);
                while lanes != 0 && visit(cells.first + offset_of(lanes.trailing_zeros()), 0) >= 0.0
                {
                    lanes &= lanes - 1;
                }
                return;
            }
        }
        let moving = &moving;
        outlined!(simd, self.walk(simd, moving, limit, visit));
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn walk<S: Simd>(&self, simd: S, moving: &MovingBox, limit: f32, visit: Visit<'_>) {
        let Some((slabs, cells)) = Slabs::new(simd, moving, &self.lattice, limit) else {
            return;
        };
        let top = cells.level();
        let blocks = cells.blocks(top);
        let node = Node {
            first: blocks.first,
            lanes: self.levels[top as usize].node(blocks)
                & touched(simd, &slabs, top, blocks.first, slabs.exit),
        };
        slabs.descend::<false>(
            top,
            node,
            #[cfg_attr(not(unoptimized), inline(always))]
            |level, first, limit| {
                self.levels[level as usize].brick(first / 4)
                    & touched(simd, &slabs, level, first, limit)
            },
            #[cfg_attr(not(unoptimized), inline(always))]
            |node, limit| slabs.for_each_cell::<false>(node, limit, |voxel| visit(voxel, 0)),
        );
    }
}

/// The lanes of a node that the box touches by `limit`.
#[cfg_attr(not(unoptimized), inline(always))]
fn touched<S: Simd>(simd: S, slabs: &Slabs, level: u32, first: UVec3, limit: f32) -> u64 {
    let node = slabs.at(level, first);
    let [enter, exit] = slabs.columns(simd, &node, limit);
    let mut lanes = 0;
    for y in 0..4 {
        let [from, to] = node.layer(y);
        lanes |= enter.max(from).simd_le(exit.min(to)).to_bitmask() << (LAYER * y);
    }
    lanes
}
