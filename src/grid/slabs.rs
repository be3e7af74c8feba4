//! The walk of a moving box down a grid's tree, with one slab test for all the blocks of a node.
//!
//! The blocks share their planes, so four slabs on each axis give the times of all 64.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use glam::{UVec3, Vec3A};

use super::lanes::{LaneOrder, offset_of};
use super::lattice::{Cells, Lattice};
use super::moving_box::MovingBox;
use crate::filter::{BoxFilter, SlabFilter};
use crate::math::min;

/// A row of 2³⁰ cells has the most.
const MAX_LEVELS: usize = 16;

/// The x and the z of each lane of a layer.
const LANE_X: [f32; 16] = [
    0., 1., 2., 3., 0., 1., 2., 3., 0., 1., 2., 3., 0., 1., 2., 3.,
];
const LANE_Z: [f32; 16] = [
    0., 0., 0., 0., 1., 1., 1., 1., 2., 2., 2., 2., 3., 3., 3., 3.,
];

/// Some of the 4 × 4 × 4 blocks from `first` on.
#[derive(Clone, Copy, Default)]
pub(crate) struct Node {
    pub first: UVec3,
    pub lanes: u64,
}

/// A moving box among a lattice's planes. Its keys are those of a [`SlabFilter`].
pub(crate) struct Slabs {
    filter: SlabFilter,
    step: Vec3A,
    /// The lattice's origin, from the box's front and from its back.
    from_front: Vec3A,
    from_back: Vec3A,
    /// 1 on the axes along which a block is entered by its upper plane, and 0 on the others.
    entry_side: Vec3A,
    order: LaneOrder,
    /// The keys between which it is within the grid's bounds and the limit.
    enter: f32,
    pub exit: f32,
}

/// When a box enters and leaves the slabs of a node's first block, and how much later the next.
pub(crate) struct NodeSlabs {
    enter: Vec3A,
    exit: Vec3A,
    spacing: Vec3A,
}

impl Slabs {
    /// With the cells that the box passes over by the time `limit`. `None` if there are none.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn new<S: Simd>(
        simd: S,
        moving: &MovingBox,
        lattice: &Lattice,
        limit: f32,
    ) -> Option<(Self, Cells)> {
        let MovingBox { padded, bounds, .. } = *moving;
        let (center, half) = (padded.min + padded.max, padded.max - padded.min);
        let filter = SlabFilter::new(center * 0.5, Some(half * 0.5), moving.motion, 0.0);
        let is_backwards = filter.inverse.cmplt(Vec3A::ZERO);
        let near = Vec3A::select(is_backwards, bounds.max, bounds.min) - filter.front;
        let far = Vec3A::select(is_backwards, bounds.min, bounds.max) - filter.back;
        let enter = (near * filter.inverse).max(Vec3A::ZERO).max_element();
        let exit = min((far * filter.inverse).min_element(), filter.key(limit));
        if enter > exit {
            return None;
        }
        let (from, to) = (filter.direction * enter, filter.direction * exit);
        let cells = lattice.cells(simd, moving.positions(lattice, from, to)?);
        let slabs = Self {
            step: lattice.step,
            from_front: lattice.origin - filter.front,
            from_back: lattice.origin - filter.back,
            entry_side: Vec3A::select(is_backwards, Vec3A::ONE, Vec3A::ZERO),
            order: LaneOrder::new(filter.inverse),
            enter,
            exit,
            filter,
        };
        Some((slabs, cells))
    }

    /// The corner of `cells` at which the box comes in.
    #[inline(always)]
    pub fn first_of(&self, cells: Cells) -> UVec3 {
        let is_backwards = self.entry_side.cmpgt(Vec3A::ZERO);
        UVec3::select(
            <[bool; 3]>::from(is_backwards).into(),
            cells.last,
            cells.first,
        )
    }

    /// The key of a time, or that at which the box leaves the grid. It is negative if the time is.
    #[inline(always)]
    pub fn key(&self, time: f32) -> f32 {
        min(self.filter.key(time), self.exit)
    }

    #[inline(always)]
    pub fn at(&self, level: u32, first: UVec3) -> NodeSlabs {
        let size = self.step * (1_i32 << (2 * level)) as f32;
        let (first, inverse) = (first.as_vec3a(), self.filter.inverse);
        NodeSlabs {
            enter: ((first + self.entry_side) * size + self.from_front) * inverse,
            exit: ((first + (1.0 - self.entry_side)) * size + self.from_back) * inverse,
            spacing: size * inverse,
        }
    }

    /// The keys between which the box is in each of a node's 16 columns, up to `limit`.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn columns<S: Simd>(&self, simd: S, node: &NodeSlabs, limit: f32) -> [f32x16<S>; 2] {
        let x = f32x16::load_array(simd, LANE_X) * node.spacing.x;
        let z = f32x16::load_array(simd, LANE_Z) * node.spacing.z;
        [
            (x + node.enter.x).max(z + node.enter.z).max(self.enter),
            (x + node.exit.x).min(z + node.exit.z).min(limit),
        ]
    }

    /// The keys between which the box is from `low` to `high` in y.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn heights<S: Simd>(&self, [low, high]: [f32x16<S>; 2]) -> [f32x16<S>; 2] {
        let SlabFilter {
            front,
            back,
            inverse,
            ..
        } = self.filter;
        let is_falling = f32x16::splat(low.simd, inverse.y).simd_lt(0.0);
        [
            (is_falling.select(high, low) - front.y) * inverse.y,
            (is_falling.select(low, high) - back.y) * inverse.y,
        ]
    }

    /// Takes the first of a node's blocks, and gives it if the box gets there by `limit`.
    #[inline(always)]
    fn take_first<const IS_FLAT: bool>(
        &self,
        level: u32,
        node: &mut Node,
        limit: f32,
    ) -> Option<UVec3> {
        let at = node.first + offset_of(self.order.take_first::<IS_FLAT>(&mut node.lanes));
        let enter = self.at(level, at).enter;
        enter.cmple(Vec3A::splat(limit)).all().then_some(at)
    }

    /// Visits the cells of a node that the box gets to by `limit`, roughly nearest first. `visit`
    /// returns a time, and this the key of the last.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn for_each_cell<const IS_FLAT: bool>(
        &self,
        mut node: Node,
        mut limit: f32,
        mut visit: impl FnMut(UVec3) -> f32,
    ) -> f32 {
        while node.lanes != 0 && limit >= 0.0 {
            if let Some(cell) = self.take_first::<IS_FLAT>(0, &mut node, limit) {
                limit = self.key(visit(cell));
            }
        }
        limit
    }

    /// Visits the nodes of level 0 under `node`, roughly nearest first. `test` is given a level, a
    /// node's first block and the limit, and finds its lanes. `visit` returns the limit from then on.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn descend<const IS_FLAT: bool>(
        &self,
        top: u32,
        mut node: Node,
        test: impl Fn(u32, UVec3, f32) -> u64,
        mut visit: impl FnMut(Node, f32) -> f32,
    ) {
        let mut above = [Node::default(); MAX_LEVELS];
        let (mut level, mut limit) = (top, self.exit);
        // A bit for each level above that has lanes left.
        let mut unfinished = 0_u32;
        loop {
            if level == 0 && node.lanes != 0 {
                (limit, node.lanes) = (visit(node, limit), 0);
            }
            if node.lanes == 0 {
                if unfinished == 0 || limit < 0.0 {
                    return;
                }
                level = unfinished.trailing_zeros();
                unfinished &= unfinished - 1;
                node = above[level as usize % MAX_LEVELS];
            }
            if let Some(at) = self.take_first::<IS_FLAT>(level, &mut node, limit) {
                above[level as usize % MAX_LEVELS] = node;
                unfinished |= u32::from(node.lanes != 0) << level;
                level -= 1;
                node = Node {
                    first: at * 4,
                    lanes: test(level, at * 4, limit),
                };
            }
        }
    }
}

impl NodeSlabs {
    /// The keys between which the box is in one of the node's four layers.
    #[inline(always)]
    pub fn layer(&self, y: u32) -> [f32; 2] {
        let later = y as f32 * self.spacing.y;
        [self.enter.y + later, self.exit.y + later]
    }
}
