//! The lanes that passed a filter, and taking them nearest first.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, mask32x8};

use super::WIDTH;

const LANE_NUMBERS: [i32; WIDTH] = [0, 1, 2, 3, 4, 5, 6, 7];
const LANE_BITS: i32 = WIDTH as i32 - 1;

/// Which lanes passed, and their keys.
#[derive(Clone, Copy)]
pub(crate) struct Passed<S: Simd> {
    pub(super) keys: f32x8<S>,
    pub(super) mask: mask32x8<S>,
}

impl<S: Simd> Passed<S> {
    /// One bit for each lane that passed.
    #[inline(always)]
    pub fn lanes(self) -> u8 {
        self.mask.to_bitmask() as u8
    }

    /// Drops all but the first `count` lanes.
    #[inline(always)]
    pub fn first(self, count: usize) -> Self {
        let numbers = i32x8::load_array(self.keys.simd, LANE_NUMBERS);
        Self {
            mask: self.mask & numbers.simd_lt(count as i32),
            ..self
        }
    }

    /// The lanes that passed both filters, with the greater of their keys.
    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self {
            keys: self.keys.max(other.keys),
            mask: self.mask & other.mask,
        }
    }
}

/// Lanes in the order of their keys.
///
/// Keys that are not negative sort like their bits. The lowest three are replaced by the lane's
/// number, so that one minimum finds both.
#[derive(Clone, Copy)]
pub(crate) struct Queue<S: Simd>(i32x8<S>);

impl<S: Simd> Queue<S> {
    /// Above every limit.
    const TAKEN: i32 = i32::MAX;

    #[inline(always)]
    pub fn new(passed: Passed<S>) -> Self {
        let simd = passed.keys.simd;
        let bits = passed.keys.bitcast::<i32x8<S>>() & (i32::MAX - LANE_BITS);
        let entries = bits | i32x8::load_array(simd, LANE_NUMBERS);
        Self(passed.mask.select(entries, i32x8::splat(simd, Self::TAKEN)))
    }

    /// Fills a slot that is written before it is read.
    #[inline(always)]
    pub fn placeholder(simd: S) -> Self {
        Self(i32x8::splat(simd, 0))
    }

    /// Takes the lane with the least key, if that is within the limit.
    #[inline(always)]
    pub fn pop(&mut self, limit: f32) -> Option<usize> {
        let least = self.0.reduce_min();
        let taken = i32x8::splat(self.0.simd, Self::TAKEN);
        self.0 = self.0.simd_eq(least).select(taken, self.0);
        (least <= Self::last_entry(limit)).then_some((least & LANE_BITS) as usize)
    }

    #[inline(always)]
    pub fn has_any(self, limit: f32) -> bool {
        self.0.simd_le(Self::last_entry(limit)).any_true()
    }

    #[inline(always)]
    fn last_entry(limit: f32) -> i32 {
        limit.to_bits() as i32 | LANE_BITS
    }
}
