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

    /// A box around all the members, unless there are none.
    fn bounds(&self) -> Option<Aabb<Xyz>>;

    fn members_per_cell(&self) -> u32;

    /// The index and the shape of one of a cell's members, unless the cell is empty.
    fn member(&self, cell: UVec3, which: u32) -> Option<(usize, ShapeRef<'static>)>;

    /// A box around the members of a block that is 2 to the power of `shift` cells wide, unless
    /// it has none.
    fn block(&self, shift: u32, at: UVec3) -> Option<Aabb<Xyz>>;

    /// Visits at least every member that answers the probe within a limit that is not negative.
    fn search(&self, probe: &Probe<'_>, limit: f32, visit: Visit<'_>);

    /// Visits at least every member whose box, grown by `margins` times a filter's margin, is within
    /// a squared distance of a point. A member may be visited twice.
    fn search_nearest(&self, point: Xyz, margins: f64, limit: f64, visit: Visit<'_, f64>);
}

/// Halving k axes leaves 2ᵏ − 1 blocks waiting, and a grid's axes are halved at most 33 times in all.
const MAX_WAITING: usize = 7 * 11 + 1;

#[derive(Clone, Copy, Default)]
struct Block {
    key: f64,
    shift: u32,
    at: UVec3,
}

/// Visits the members of each of `cells` whose key, and those of the blocks around it, are within the
/// limit. Returns the last limit.
///
/// `key` is given a block's box, its shift and the limit. It returns a key that is at most that of any
/// answer in the box, or `None` if there is no answer.
#[inline]
pub(super) fn search_blocks(
    grid: &(impl Grid + ?Sized),
    cells: Cells,
    key: impl Fn(&Aabb<Xyz>, u32, f64) -> Option<f64>,
    mut limit: f64,
    visit: Visit<'_, f64>,
) -> f64 {
    let (mut waiting, mut len) = ([Block::default(); MAX_WAITING], 0);
    // The cells lie in at most two blocks of this width on each axis.
    let mut shift = ((cells.last - cells.first).max_element() | 1).ilog2();
    shift += u32::from(cells.shifted(shift).counts().max_element() > 2);
    let mut blocks = cells.shifted(shift);
    loop {
        let siblings = len;
        blocks.for_each(
            #[cfg_attr(not(unoptimized), inline(always))]
            |at| {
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
            },
        );
        let parent = loop {
            let Some(next) = waiting[..len].iter().rposition(|next| next.key <= limit) else {
                return limit;
            };
            len = next;
            if waiting[next].shift > 0 {
                break waiting[next];
            }
            for which in 0..grid.members_per_cell() {
                limit = visit(waiting[next].at, which);
                if limit < 0.0 {
                    return limit;
                }
            }
        };
        shift = parent.shift - 1;
        let Cells { first, last } = cells.shifted(shift);
        blocks = Cells {
            first: first.max(parent.at * 2),
            last: last.min(parent.at * 2 + 1),
        };
    }
}
