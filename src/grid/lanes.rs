//! A node's 4 × 4 × 4 blocks as the bits of a `u64`. Block (x, y, z) is lane x + 4·z + 16·y.

use core::hint::select_unpredictable;

use glam::{UVec3, Vec3A};

/// The lanes of one y, which are all that a height field has.
pub(crate) const LAYER: u32 = 16;

/// The lanes whose x is 0, and those whose x and z are.
const X_IS_ZERO: u64 = 0x1111_1111_1111_1111;
const XZ_IS_ZERO: u64 = 0x0001_0001_0001_0001;

/// The lane of a block in the node that holds it.
#[inline(always)]
pub(crate) fn lane_of(at: UVec3) -> u32 {
    at.x % 4 + 4 * (at.z % 4) + LAYER * (at.y % 4)
}

/// From a node's first block to that of a lane.
#[inline(always)]
pub(crate) fn offset_of(lane: u32) -> UVec3 {
    UVec3::new(lane % 4, lane / LAYER, lane / 4 % 4)
}

/// The lanes whose offsets are below `counts`, each of which is from 1 to 4.
#[inline(always)]
pub(crate) fn first_lanes(counts: UVec3) -> u64 {
    let along_x = ((1 << counts.x) - 1) * X_IS_ZERO;
    let along_z = ((1 << (4 * counts.z)) - 1) * XZ_IS_ZERO;
    along_x & along_z & (u64::MAX >> (u64::BITS - LAYER * counts.y))
}

/// The least and the greatest offsets of lanes that are not none.
#[inline(always)]
pub(crate) fn offset_bounds(lanes: u64) -> [UVec3; 2] {
    // Folding the layers into one leaves x and z, and folding its rows leaves x.
    let halves = lanes | lanes >> (2 * LAYER);
    let layer = (halves | halves >> LAYER) as u16;
    let halves = layer | layer >> 8;
    let row = (halves | halves >> 4) % 16;
    [
        UVec3::new(
            row.trailing_zeros(),
            lanes.trailing_zeros() / LAYER,
            layer.trailing_zeros() / 4,
        ),
        UVec3::new(row.ilog2(), lanes.ilog2() / LAYER, layer.ilog2() / 4),
    ]
}

/// The order in which a motion meets the lanes: for each bit of a lane's number, from the highest,
/// the half of them that comes first.
#[derive(Clone, Copy)]
pub(super) struct LaneOrder([u64; 6]);

impl LaneOrder {
    #[inline(always)]
    pub fn new(direction: Vec3A) -> Self {
        let flip = |rate: f32| (rate.to_bits() as i32 >> 31) as u64;
        let (x, y, z) = (flip(direction.x), flip(direction.y), flip(direction.z));
        Self([
            0x0000_0000_FFFF_FFFF ^ y,
            0x0000_FFFF_0000_FFFF ^ y,
            0x00FF_00FF_00FF_00FF ^ z,
            0x0F0F_0F0F_0F0F_0F0F ^ z,
            0x3333_3333_3333_3333 ^ x,
            0x5555_5555_5555_5555 ^ x,
        ])
    }

    /// Takes the first from lanes that are not none. A ray never turns back on any axis, so for
    /// one this is the nearest.
    #[inline(always)]
    pub fn take_first<const IS_FLAT: bool>(&self, lanes: &mut u64) -> u32 {
        let mut first = *lanes;
        for &half in &self.0[if IS_FLAT { 2 } else { 0 }..] {
            first = select_unpredictable(first & half != 0, first & half, first);
        }
        *lanes ^= first;
        first.trailing_zeros()
    }
}
