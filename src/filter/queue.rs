//! Taking the lanes that passed a filter nearest first.
//!
//! Keys that are not negative sort like their bits. The lowest bits are replaced by the lane's
//! number, so that one minimum finds both the least key and its lane.

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, mask32x8};

use super::passed::{LANE_NUMBERS, Passed, WIDTH, first_lanes};

/// The entry of a lane that is gone: above every limit.
const TAKEN: i32 = i32::MAX;

/// The most packets in a [`Pool`].
pub(crate) const POOL_SIZE: usize = 16;

impl<S: Simd> Passed<S> {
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
        self.0 <= Self::last_within(limit)
    }

    #[inline(always)]
    fn last_within(limit: f32) -> i32 {
        limit.to_bits() as i32 | (PLACES as i32 - 1)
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

/// Lanes that are put off until later, each with a tag. The last one pushed comes first.
pub(crate) struct Stack<'a> {
    entries: &'a mut [i32],
    tags: &'a mut [i32],
    len: usize,
}

impl<'a> Stack<'a> {
    /// It holds [`WIDTH`] fewer lanes than half of `words`.
    #[inline(always)]
    pub fn new(words: &'a mut [i32]) -> Self {
        let half = words.len() / 2;
        let (entries, tags) = words.split_at_mut(half);
        Self {
            entries,
            tags: &mut tags[..half],
            len: 0,
        }
    }

    /// Pushes the lanes that passed, unsorted, but for the nearest one, which it returns.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn push_farther<S: Simd>(&mut self, passed: Passed<S>, tags: i32x8<S>) -> usize {
        let entries = passed.entries::<WIDTH>(0);
        let nearest = entries.reduce_min();
        self.push(entries, tags, passed.mask & entries.simd_gt(nearest));
        Entry::<WIDTH>(nearest).place()
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<i32> {
        self.len = self.len.checked_sub(1)?;
        Some(self.tags[self.len])
    }

    /// Drops the lanes beyond a limit, eight at a time: one by one, each would be a branch.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn retain_within<S: Simd>(&mut self, simd: S, limit: f32) {
        let (len, mut next) = (core::mem::take(&mut self.len), 0);
        loop {
            let entries = i32x8::from_slice(simd, &self.entries[next..][..WIDTH]);
            let tags = i32x8::from_slice(simd, &self.tags[next..][..WIDTH]);
            let is_within = entries.simd_le(Entry::<WIDTH>::last_within(limit));
            self.push(entries, tags, is_within & first_lanes(simd, len - next));
            next += WIDTH;
            if next >= len {
                return;
            }
        }
    }

    #[inline(always)]
    fn push<S: Simd>(&mut self, entries: i32x8<S>, tags: i32x8<S>, mask: mask32x8<S>) {
        let keys = entries.bitcast();
        let wanted = Passed { keys, mask };
        wanted.pack(entries, &mut self.entries[self.len..]);
        self.len += wanted.pack(tags, &mut self.tags[self.len..]);
    }
}

/// Takes away the entries up to `last`.
#[inline(always)]
fn without<S: Simd>(entries: i32x8<S>, last: i32) -> i32x8<S> {
    (entries.simd_gt(last)).select(entries, i32x8::splat(entries.simd, TAKEN))
}
