//! The search of a mesh: find leaves, filter their triangles, and visit the rest nearest first.

use core::hint::black_box;

use fearless_simd::Simd;

use super::tree::Tree;
use crate::bvh::{Leaf, LeafList, descend, gather, trace};
use crate::filter::{
    BoxFilter, Pool, Probe, Queue, TriangleFilter, TriangleSearch, search_triangles,
};
use crate::math::min;
use crate::simd::prefetch;

/// Is given the leaf and lane of a triangle that may answer a query. Returns the limit from then on.
type Visit<'a> = &'a mut dyn FnMut(Leaf, usize) -> f32;

/// Visits at least every triangle that answers the probe within the limit.
pub(super) fn search(tree: &Tree, probe: &Probe<'_>, limit: f32, visit: Visit<'_>) {
    search_triangles(probe, limit, MeshSearch { tree, visit });
}

struct MeshSearch<'a> {
    tree: &'a Tree,
    visit: Visit<'a>,
}

impl TriangleSearch for MeshSearch<'_> {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn run<S: Simd, F: TriangleFilter>(mut self, simd: S, filter: &F, mut limit: f32) {
        let (boxes, mut leaves) = (filter.box_filter(), LeafList::new());
        if !F::IS_THIN
            && boxes.is_local(limit)
            && gather(self.tree, simd, boxes, limit, &mut leaves)
        {
            return self.visit_pooled(simd, filter, limit, &leaves);
        }
        if F::ESTIMATES && self.visit_by_estimate(simd, filter, &mut limit) {
            return;
        }
        self.visit_in_order(simd, filter, limit);
    }

    #[inline(never)]
    fn visit_all(self) {
        let packets = &self.tree.packets;
        (0..packets.len())
            .map(|index| packets.place(index))
            .find(|&(leaf, lane)| (self.visit)(leaf, lane) < 0.0);
    }
}

impl MeshSearch<'_> {
    /// Finishes with each leaf before looking for the next, so that a hit cuts the search short.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn visit_in_order<S: Simd, F: TriangleFilter>(&mut self, simd: S, filter: &F, limit: f32) {
        let (tree, boxes) = (self.tree, filter.box_filter());
        let visit = core::convert::identity(
            #[inline(always)]
            |leaf, limit| self.visit_leaf(simd, filter, leaf, limit),
        );
        if F::IS_THIN {
            trace(tree, simd, boxes, limit, visit);
        } else {
            descend(tree, simd, boxes, limit, visit);
        }
    }

    /// Returns the limit from then on.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn visit_leaf<S: Simd, F: TriangleFilter>(
        &mut self,
        simd: S,
        filter: &F,
        leaf: Leaf,
        mut limit: f32,
    ) -> f32 {
        let (packets, boxes) = (&self.tree.packets, filter.box_filter());
        packets.prefetch_indices(leaf);
        let passed = filter.triangles(simd, packets.packet(leaf), limit);
        let lanes = passed.lanes();
        if F::IS_THIN && lanes.is_power_of_two() {
            limit = boxes.key((self.visit)(leaf, lanes.trailing_zeros() as usize));
        } else if lanes != 0 {
            let mut queue = Queue::new(passed);
            while let Some(lane) = queue.pop(limit) {
                limit = boxes.key((self.visit)(leaf, lane));
            }
        }
        limit
    }

    /// Filters all leaves first, so that the first triangle visited is most often the only one.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn visit_pooled<S: Simd>(
        &mut self,
        simd: S,
        filter: &impl TriangleFilter,
        limit: f32,
        leaves: &LeafList,
    ) {
        let packets = &self.tree.packets;
        for leaf in leaves.iter() {
            prefetch(packets.address(leaf));
        }
        let mut pool = Pool::new(simd);
        for leaf in leaves.iter() {
            pool.push(leaf.0, filter.triangles(simd, packets.packet(leaf), limit));
        }
        self.drain(filter, &mut pool, limit);
    }

    /// Narrows the search by the filter's estimates, and visits triangles only at the end. Returns
    /// whether the estimate held, which it may not when a view hides the nearest triangle.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn visit_by_estimate<S: Simd>(
        &mut self,
        simd: S,
        filter: &impl TriangleFilter,
        limit: &mut f32,
    ) -> bool {
        let (tree, packets) = (self.tree, &self.tree.packets);
        let mut pool = Pool::new(simd);
        let (mut least_estimate, mut is_first) = (*limit, true);
        descend(
            tree,
            simd,
            filter.box_filter(),
            least_estimate,
            #[inline(always)]
            |leaf, _| {
                let (passed, estimate) = filter.estimate(simd, packets.packet(leaf), *limit);
                pool.push(leaf.0, passed);
                if pool.is_full() {
                    *limit = self.drain(filter, &mut pool, *limit);
                }
                let earlier = least_estimate;
                least_estimate = min(estimate, least_estimate);
                // Going on with the earlier estimate lets the CPU work on two leaves at once. The
                // first one narrows too much to put off; `black_box` keeps this a branch.
                if core::mem::take(&mut is_first) {
                    black_box(least_estimate)
                } else {
                    earlier
                }
            },
        );
        *limit = self.drain(filter, &mut pool, *limit);
        *limit <= least_estimate
    }

    #[inline(always)]
    fn drain<S: Simd>(
        &mut self,
        filter: &impl TriangleFilter,
        pool: &mut Pool<S>,
        limit: f32,
    ) -> f32 {
        pool.drain(
            limit,
            #[inline(always)]
            |leaf, lane| filter.box_filter().key((self.visit)(Leaf(leaf), lane)),
        )
    }
}
