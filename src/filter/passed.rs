//! Lanes, and which of them passed a filter.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, mask32x8};

use crate::simd::f32x8::at_most;

/// The number of lanes.
pub(crate) const WIDTH: usize = 8;

/// One number for each lane.
pub(crate) type Row = [f32; WIDTH];

pub(super) const LANE_NUMBERS: [i32; WIDTH] = [0, 1, 2, 3, 4, 5, 6, 7];

/// True in the first `count` lanes.
#[inline(always)]
pub(super) fn first_lanes<S: Simd>(simd: S, count: usize) -> mask32x8<S> {
    i32x8::load_array(simd, LANE_NUMBERS).simd_lt(count as i32)
}

/// Which lanes passed, and their keys.
#[derive(Clone, Copy)]
pub(crate) struct Passed<S: Simd> {
    pub keys: f32x8<S>,
    pub mask: mask32x8<S>,
}

impl<S: Simd> Passed<S> {
    /// The lanes whose keys are at most their limits.
    #[inline(always)]
    pub(super) fn within(keys: f32x8<S>, limits: impl SimdInto<f32x8<S>, S>) -> Self {
        let mask = at_most(keys, limits.simd_into(keys.simd));
        Self { keys, mask }
    }

    /// One bit for each lane that passed.
    #[inline(always)]
    pub fn lanes(self) -> u8 {
        self.mask.to_bitmask() as u8
    }

    /// Drops the lanes that are not `wanted`.
    #[inline(always)]
    pub fn only(self, wanted: mask32x8<S>) -> Self {
        let mask = self.mask & wanted;
        Self { mask, ..self }
    }

    /// Writes the values of the lanes that passed to the start of `to`, without a branch, and
    /// returns how many they are. All eight places are overwritten.
    #[inline(always)]
    pub fn pack(self, values: i32x8<S>, to: &mut [i32]) -> usize {
        values.compress(self.mask).store_slice(&mut to[..WIDTH]);
        self.lanes().count_ones() as usize
    }
}
