//! The search of a mesh: find leaves, filter their triangles, and offer the rest nearest first.

use core::hint::black_box;

use fearless_simd::Simd;
use glam::Vec3A;

use super::bvh::{Bvh, Leaf, LeafList};
use super::packets::Packets;
use crate::lanes::{Pool, Queue, Search, Sieve};
use crate::math::min;
use crate::primitives::Triangle;
use crate::simd::prefetch;

/// Is given a triangle that may answer a query, and its index. Returns the limit from then on.
/// The corners are aligned vectors, so that the callee's loads are forwarded from whole stores.
pub(super) type Visit<'a> = &'a mut dyn FnMut(usize, &Triangle<Vec3A>) -> f32;

pub(super) struct Descent<'a> {
    pub bvh: &'a Bvh,
    pub packets: &'a Packets,
    pub visit: Visit<'a>,
}

impl Search for Descent<'_> {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn sift<S: Simd, V: Sieve>(mut self, simd: S, sieve: &V, mut limit: f32) {
        let mut leaves = LeafList::new();
        if sieve.is_local(limit) && self.bvh.gather(simd, sieve, limit, &mut leaves) {
            return self.sift_together(simd, sieve, limit, &leaves);
        }
        if V::FORECASTS && self.sift_by_forecast(simd, sieve, &mut limit) {
            return;
        }
        self.sift_in_turn(simd, sieve, limit);
    }

    #[inline(never)]
    fn visit_all(self) {
        (0..self.packets.len())
            .find(|&index| (self.visit)(index, &self.packets.triangle(index)) < 0.0);
    }
}

impl Descent<'_> {
    /// Finishes with each leaf before looking for the next, so that a hit cuts the search short.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn sift_in_turn<S: Simd>(&mut self, simd: S, sieve: &impl Sieve, limit: f32) {
        let packets = self.packets;
        self.bvh.descend(
            simd,
            sieve,
            limit,
            |leaf| packets.address(leaf),
            #[inline(always)]
            |leaf, mut limit| {
                let passed = sieve.triangles(simd, self.packets.packet(leaf), limit);
                if passed.lanes() != 0 {
                    let mut queue = Queue::new(passed);
                    while let Some(lane) = queue.pop(limit) {
                        limit = self.offer(sieve, leaf, lane);
                    }
                }
                limit
            },
        );
    }

    /// Filters all leaves first, so that the first triangle offered is most often the only one.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn sift_together<S: Simd>(
        &mut self,
        simd: S,
        sieve: &impl Sieve,
        limit: f32,
        leaves: &LeafList,
    ) {
        for leaf in leaves.iter() {
            prefetch(self.packets.address(leaf));
        }
        let mut pool = Pool::new(simd);
        for leaf in leaves.iter() {
            pool.push(
                leaf.0,
                sieve.triangles(simd, self.packets.packet(leaf), limit),
            );
        }
        self.drain(sieve, &mut pool, limit);
    }

    /// Narrows the search by the sieve's forecasts, and offers triangles only at the end. Returns
    /// whether the forecast came true, which it may not when a view hides the nearest triangle.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn sift_by_forecast<S: Simd>(&mut self, simd: S, sieve: &impl Sieve, limit: &mut f32) -> bool {
        let mut pool = Pool::new(simd);
        let (mut horizon, mut is_first) = (*limit, true);
        let packets = self.packets;
        self.bvh.descend(
            simd,
            sieve,
            horizon,
            |leaf| packets.address(leaf),
            #[inline(always)]
            |leaf, _| {
                let (passed, forecast) = sieve.forecast(simd, self.packets.packet(leaf), *limit);
                pool.push(leaf.0, passed);
                if pool.is_full() {
                    *limit = self.drain(sieve, &mut pool, *limit);
                }
                let earlier = horizon;
                horizon = min(forecast, horizon);
                // Going on with the earlier horizon lets the CPU work on two leaves at once. The
                // first forecast narrows too much to put off; `black_box` keeps this a branch.
                if core::mem::take(&mut is_first) {
                    black_box(horizon)
                } else {
                    earlier
                }
            },
        );
        *limit = self.drain(sieve, &mut pool, *limit);
        *limit <= horizon
    }

    #[inline(always)]
    fn drain<S: Simd>(&mut self, sieve: &impl Sieve, pool: &mut Pool<S>, limit: f32) -> f32 {
        pool.drain(
            limit,
            #[inline(always)]
            |leaf, lane| self.offer(sieve, Leaf(leaf), lane),
        )
    }

    #[inline(always)]
    fn offer(&mut self, sieve: &impl Sieve, leaf: Leaf, lane: usize) -> f32 {
        let triangle = self.packets.packet(leaf).triangle(lane);
        sieve.key((self.visit)(self.packets.index(leaf, lane), &triangle))
    }
}
