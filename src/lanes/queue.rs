//! The lanes that passed a filter, and taking them nearest first.
//!
//! Keys that are not negative sort like their bits. The lowest bits are replaced by the lane's
//! number, so that one minimum finds both the least key and its lane.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, mask32x8};

use super::WIDTH;
use crate::simd::f32x8::at_most;

const LANE_NUMBERS: [i32; WIDTH] = [0, 1, 2, 3, 4, 5, 6, 7];

/// The entry of a lane that is gone: above every limit.
const TAKEN: i32 = i32::MAX;

/// The most packets in a [`Pool`].
pub(crate) const POOL_SIZE: usize = 16;

/// True in the first `count` lanes.
#[inline(always)]
pub(super) fn first_lanes<S: Simd>(simd: S, count: usize) -> mask32x8<S> {
    i32x8::load_array(simd, LANE_NUMBERS).simd_lt(count as i32)
}

/// Which lanes passed, and their keys.
#[derive(Clone, Copy)]
pub(crate) struct Passed<S: Simd> {
    pub(super) keys: f32x8<S>,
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

    /// Numbers the lanes from `first`, among `PLACES` in all.
    #[inline(always)]
    fn entries<const PLACES: usize>(self, first: usize) -> i32x8<S> {
        let simd = self.keys.simd;
        let keys = self.keys.bitcast::<i32x8<S>>() & (i32::MAX - (PLACES as i32 - 1));
        let places = i32x8::load_array(simd, LANE_NUMBERS) + first as i32;
        self.mask.select(keys | places, i32x8::splat(simd, TAKEN))
    }
}

/// A key, rounded down, and which of `PLACES` it is from.
#[derive(Clone, Copy, Default)]
pub(crate) struct Entry<const PLACES: usize = WIDTH>(i32);

impl<const PLACES: usize> Entry<PLACES> {
    #[inline(always)]
    pub fn place(self) -> usize {
        self.0 as usize % PLACES
    }

    #[inline(always)]
    pub fn is_within(self, limit: f32) -> bool {
        self.0 <= limit.to_bits() as i32 | (PLACES as i32 - 1)
    }
}

/// The lanes of one packet, in the order of their keys.
#[derive(Clone, Copy)]
pub(crate) struct Queue<S: Simd>(i32x8<S>);

impl<S: Simd> Queue<S> {
    #[inline(always)]
    pub fn new(passed: Passed<S>) -> Self {
        Self(passed.entries::<WIDTH>(0))
    }

    /// Fills a slot that is written before it is read. Zeros are the quickest to fill with.
    #[inline(always)]
    pub fn placeholder(simd: S) -> Self {
        Self(i32x8::splat(simd, 0))
    }

    /// Takes the least entry. Once there is none, what is returned is within no limit.
    #[inline(always)]
    pub fn take(&mut self) -> Entry {
        let least = self.0.reduce_min();
        self.0 = without(self.0, least);
        Entry(least)
    }

    /// Takes the lane with the least key, if that is within the limit.
    #[inline(always)]
    pub fn pop(&mut self, limit: f32) -> Option<usize> {
        let entry = self.take();
        entry.is_within(limit).then_some(entry.place())
    }
}

/// The lanes of several packets, in the order of their keys. Each packet has a tag.
pub(crate) struct Pool<S: Simd> {
    packets: [i32x8<S>; POOL_SIZE],
    tags: [u32; POOL_SIZE],
    /// For each lane, the least of its entries.
    least: i32x8<S>,
    len: usize,
}

impl<S: Simd> Pool<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self {
            packets: [i32x8::splat(simd, 0); POOL_SIZE],
            tags: [0; POOL_SIZE],
            least: i32x8::splat(simd, TAKEN),
            len: 0,
        }
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.len == POOL_SIZE
    }

    /// The pool must not be full.
    #[inline(always)]
    pub fn push(&mut self, tag: u32, passed: Passed<S>) {
        let entries = passed.entries::<{ POOL_SIZE * WIDTH }>(self.len * WIDTH);
        (self.packets[self.len], self.tags[self.len]) = (entries, tag);
        self.least = self.least.min(entries);
        self.len += 1;
    }

    /// Empties the pool, visiting the tag and lane of each entry that is within the limit, nearest
    /// first. `visit` returns the limit from then on, and so does this.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn drain(&mut self, mut limit: f32, mut visit: impl FnMut(u32, usize) -> f32) -> f32 {
        loop {
            let first = Entry::<{ POOL_SIZE * WIDTH }>(self.least.reduce_min());
            self.least = i32x8::splat(self.least.simd, TAKEN);
            if !first.is_within(limit) {
                self.len = 0;
                return limit;
            }
            limit = visit(self.tags[first.place() / WIDTH], first.place() % WIDTH);
            for &entries in &self.packets[..self.len] {
                self.least = self.least.min(without(entries, first.0));
            }
        }
    }
}

/// Takes away the entries up to `last`.
#[inline(always)]
fn without<S: Simd>(entries: i32x8<S>, last: i32) -> i32x8<S> {
    (entries.simd_gt(last)).select(entries, i32x8::splat(entries.simd, TAKEN))
}
