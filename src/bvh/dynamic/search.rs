//! Finding the members of a dynamic tree that a query may touch.

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u32x8};

use super::arena::{Arena, NodeId, ROOT_ID, Slot};
use super::update::DynamicTree;
use crate::bvh::node::{Child, Leaf, Node, Nodes};
use crate::bvh::traverse::{LeafList, descend, gather};
use crate::filter::{
    BoxFilter, BoxSearch, OverlapFilter, POOL_SIZE, Passed, Probe, Queue, Viewpoint, WIDTH,
    search_boxes,
};
use crate::math::Xyz;
use crate::primitives::Aabb;
use crate::simd::with_simd;

/// Is given a member that may answer a query, and its box. Returns the limit from then on.
type Visit<'a> = &'a mut dyn FnMut(usize, &Aabb<Xyz>) -> f32;

impl DynamicTree {
    /// Visits at least every member that answers the probe within the limit, once, and roughly
    /// nearest first. With `layers`, it visits only those that are on one of them.
    pub fn for_each_candidate(
        &self,
        probe: &Probe<'_>,
        limit: f32,
        layers: Option<u32>,
        visit: Visit<'_>,
    ) {
        self.for_each_candidate_from(None, probe, limit, layers, visit);
    }

    /// The same, for a probe that may count from a viewpoint. The boxes must then be in its range.
    pub fn for_each_candidate_from(
        &self,
        viewpoint: Option<&Viewpoint>,
        probe: &Probe<'_>,
        limit: f32,
        layers: Option<u32>,
        visit: Visit<'_>,
    ) {
        if self.count() > 0 {
            let view = View {
                viewpoint,
                ..self.view(layers)
            };
            search_boxes(probe, limit, Candidates { view, visit });
        }
    }

    /// Visits exactly the members whose boxes touch `aabb`, which touches none unless it is finite.
    pub fn for_each_overlap(
        &self,
        aabb: &Aabb<Xyz>,
        layers: Option<u32>,
        visit: &mut dyn FnMut(usize),
    ) {
        if let Some(filter) = &OverlapFilter::new(aabb) {
            let view = &self.view(layers);
            with_simd!(f32x8, simd => view.overlaps(simd, filter, visit));
        }
    }

    fn view<const IS_PADDED: bool>(&self, layers: Option<u32>) -> View<'_, IS_PADDED> {
        let arena = &self.arena;
        View {
            arena,
            layers,
            viewpoint: None,
        }
    }
}

/// A tree as a filter sees it: only on some layers, and with or without the filters' margin.
struct View<'a, const IS_PADDED: bool> {
    arena: &'a Arena,
    layers: Option<u32>,
    viewpoint: Option<&'a Viewpoint>,
}

impl<const IS_PADDED: bool> Nodes for View<'_, IS_PADDED> {
    #[inline(always)]
    fn nodes(&self) -> &[Node] {
        &self.arena.nodes
    }

    #[inline(always)]
    fn address(&self, leaf: Leaf) -> *const u8 {
        self.nodes().as_ptr().wrapping_add(leaf.0 as NodeId).cast()
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn test<S: Simd>(&self, simd: S, id: Child, filter: &impl BoxFilter, limit: f32) -> Passed<S> {
        let node = &self.arena.nodes[id as NodeId];
        let passed = if IS_PADDED && let Some(viewpoint) = self.viewpoint {
            filter.boxes(simd, &viewpoint.boxes(simd, &node.boxes), limit)
        } else if IS_PADDED {
            let margin = self.arena.links[id as NodeId].margin;
            filter.exact_boxes(simd, &node.boxes, margin, limit)
        } else {
            filter.boxes(simd, &node.boxes, limit)
        };
        match self.layers {
            Some(layers) => {
                passed.only((u32x8::load_array_ref(simd, &node.tags) & layers).simd_gt(0))
            }
            None => passed,
        }
    }
}

impl View<'_, false> {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn overlaps<S: Simd>(&self, simd: S, filter: &OverlapFilter, visit: &mut dyn FnMut(usize)) {
        let mut indices = [0; POOL_SIZE * WIDTH];
        let mut leaves = LeafList::new();
        if gather(self, simd, filter, 0.0, &mut leaves) {
            let mut len = 0;
            for leaf in leaves.iter() {
                len += self.pack(simd, filter, leaf, &mut indices[len..]);
            }
            return indices[..len]
                .iter()
                .for_each(|&index| visit(index as usize));
        }
        descend(
            self,
            simd,
            filter,
            0.0,
            #[cfg_attr(not(unoptimized), inline(always))]
            |leaf, limit| {
                let len = self.pack(simd, filter, leaf, &mut indices);
                indices[..len]
                    .iter()
                    .for_each(|&index| visit(index as usize));
                limit
            },
        );
    }

    /// Writes the indices of a leaf's members that pass to `to`, and counts them.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn pack<S: Simd>(&self, simd: S, filter: &OverlapFilter, leaf: Leaf, to: &mut [i32]) -> usize {
        let indices = i32x8::load_array_ref(simd, &self.nodes()[leaf.0 as NodeId].children);
        self.test(simd, leaf.0 as Child, filter, 0.0)
            .pack(indices, to)
    }
}

struct Candidates<'a> {
    view: View<'a, true>,
    visit: Visit<'a>,
}

impl BoxSearch for Candidates<'_> {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn run<S: Simd>(mut self, simd: S, filter: &impl BoxFilter, mut limit: f32) {
        let view = View { ..self.view };
        let mut leaves = LeafList::new();
        if filter.is_local(limit) && gather(&view, simd, filter, limit, &mut leaves) {
            for leaf in leaves.iter() {
                limit = self.search_leaf(simd, filter, leaf, limit);
            }
            return;
        }
        descend(
            &view,
            simd,
            filter,
            limit,
            #[cfg_attr(not(unoptimized), inline(always))]
            |leaf, limit| self.search_leaf(simd, filter, leaf, limit),
        );
    }

    #[inline(never)]
    fn visit_all(mut self) {
        self.visit_below(ROOT_ID);
    }
}

impl Candidates<'_> {
    /// Returns the limit from then on.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn search_leaf<S: Simd>(
        &mut self,
        simd: S,
        filter: &impl BoxFilter,
        leaf: Leaf,
        mut limit: f32,
    ) -> f32 {
        let passed = self.view.test(simd, leaf.0 as Child, filter, limit);
        if passed.lanes() != 0 {
            let mut queue = Queue::new(passed);
            while let Some(lane) = queue.pop(limit) {
                limit = filter.key(self.offer(Slot::new(leaf.0 as NodeId, lane)));
            }
        }
        limit
    }

    #[inline(always)]
    fn offer(&mut self, slot: Slot) -> f32 {
        let member = self.view.arena.entry(slot);
        (self.visit)(member.child as usize, &member.bounds.into())
    }

    /// Returns whether to go on.
    fn visit_below(&mut self, id: NodeId) -> bool {
        let View { arena, layers, .. } = self.view;
        let is_wanted =
            |slot: &Slot| layers.is_none_or(|layers| arena.entry(*slot).layers & layers != 0);
        arena.used_slots(id).filter(is_wanted).all(|slot| {
            if arena.links[id].is_leaf() {
                self.offer(slot) >= 0.0
            } else {
                self.visit_below(arena.child(slot))
            }
        })
    }
}
