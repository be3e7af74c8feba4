//! Searching a tree whose every leaf is one box, numbered as the caller numbers it.

use fearless_simd::Simd;

use super::node::{Child, Leaf, Nodes, ROOT};
use super::traverse::{LeafList, descend, gather};
use crate::filter::{BoxFilter, BoxSearch, Probe, search_boxes};

/// Visits at least every index whose box answers the probe within the limit, roughly nearest first.
/// `visit` returns the limit from then on.
pub(crate) fn for_each_candidate(
    tree: &impl Nodes,
    probe: &Probe<'_>,
    limit: f32,
    visit: &mut dyn FnMut(usize) -> f32,
) {
    if !tree.nodes().is_empty() {
        search_boxes(probe, limit, Candidates { tree, visit });
    }
}

struct Candidates<'a, T> {
    tree: &'a T,
    visit: &'a mut dyn FnMut(usize) -> f32,
}

impl<T: Nodes> BoxSearch for Candidates<'_, T> {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn run<S: Simd>(self, simd: S, filter: &impl BoxFilter, limit: f32) {
        let mut leaves = LeafList::new();
        if filter.is_local(limit) && gather(self.tree, simd, filter, limit, &mut leaves) {
            leaves.iter().find(|leaf| (self.visit)(leaf.first()) < 0.0);
        } else {
            descend(self.tree, simd, filter, limit, |leaf, _| {
                filter.key((self.visit)(leaf.first()))
            });
        }
    }

    #[inline(never)]
    fn visit_all(mut self) {
        self.visit_below(ROOT);
    }
}

impl<T: Nodes> Candidates<'_, T> {
    /// Returns whether to go on.
    fn visit_below(&mut self, child: Child) -> bool {
        if let Some(leaf) = Leaf::from_child(child) {
            return (self.visit)(leaf.first()) >= 0.0;
        }
        let node = &self.tree.nodes()[child as usize];
        let mut lanes = node.children.iter().enumerate();
        lanes.all(|(lane, &child)| node.boxes.is_clear(lane) || self.visit_below(child))
    }
}
