//! The search of a grid as an octree, nearest block first, by any measure of a box.

use glam::UVec3;

use super::lattice::{Cells, Lattice};
use crate::filter::Probe;
use crate::math::Xyz;
use crate::primitives::{Aabb, ShapeRef};

/// Is given a cell, and which of its members. Returns the limit from then on.
pub(crate) type Visit<'a, Limit = f32> = &'a mut dyn FnMut(UVec3, u32) -> Limit;

/// A height field or voxels, without the vector type.
pub(crate) trait Grid {
    fn lattice(&self) -> &Lattice;

    fn members_per_cell(&self) -> u32;

    /// The index and the shape of one of a cell's members, unless the cell is empty.
    fn member(&self, cell: UVec3, which: u32) -> Option<(usize, ShapeRef<'static>)>;

    /// A box around the members of a block that is 2 to the power of `shift` cells wide, unless
    /// it has none.
    fn block(&self, shift: u32, at: UVec3) -> Option<Aabb<Xyz>>;

    /// Visits at least every member that answers the probe within a limit that is not negative.
    fn search(&self, probe: &Probe<'_>, limit: f32, visit: Visit<'_>);
}

/// Halving k axes leaves 2ᵏ − 1 blocks waiting, and a grid's axes are halved at most 33 times in all.
const MAX_WAITING: usize = 7 * 11 + 1;

#[derive(Clone, Copy, Default)]
struct Block {
    key: f64,
    shift: u32,
    at: UVec3,
}

/// Is given a block's box, its shift and the limit. Returns a key that is at most that of any answer
/// in the box, or `None` if there is no answer.
pub(super) type Key<'a> = &'a dyn Fn(&Aabb<Xyz>, u32, f64) -> Option<f64>;

/// Visits the members of each cell whose key, and those of the blocks around it, are within the limit.
pub(super) fn search_blocks(grid: &dyn Grid, key: Key<'_>, mut limit: f64, visit: Visit<'_, f64>) {
    let last_cell = grid.lattice().counts - 1;
    let (mut waiting, mut len) = ([Block::default(); MAX_WAITING], 0);
    let mut block = Block {
        shift: (last_cell.max_element() | 1).ilog2() + 1,
        ..Block::default()
    };
    loop {
        if let Some(shift) = block.shift.checked_sub(1) {
            let (first, siblings) = (block.at * 2, len);
            let last = (first + 1).min(last_cell >> shift);
            Cells { first, last }.for_each(|at| {
                if let Some(aabb) = grid.block(shift, at)
                    && let Some(key) = key(&aabb, shift, limit).filter(|&key| key <= limit)
                {
                    // The least key goes on top, and of equal ones the first.
                    let mut place = len;
                    while place > siblings && waiting[place - 1].key <= key {
                        waiting[place] = waiting[place - 1];
                        place -= 1;
                    }
                    waiting[place] = Block { key, shift, at };
                    len += 1;
                }
            });
        } else {
            for which in 0..grid.members_per_cell() {
                limit = visit(block.at, which);
                if limit < 0.0 {
                    return;
                }
            }
        }
        let Some(next) = waiting[..len].iter().rposition(|next| next.key <= limit) else {
            return;
        };
        (block, len) = (waiting[next], next);
    }
}
