//! Building a subtree from the top down, by median splits.
//!
//! A mesh is built once, by the surface area heuristic. These subtrees last a few frames, so they
//! are built several times as fast, with leaves as full as they can be.

use alloc::vec::Vec;

use super::arena::{Arena, Entry, Kind, NodeId, Slot};
use super::median::{self, Center};
use crate::filter::WIDTH;

/// Builds a subtree of one member or more, and returns it as its parent should hold it. It is as
/// shallow as any could be. `centers` is scratch space.
pub(super) fn build(arena: &mut Arena, members: &[Entry], centers: &mut Vec<Center>) -> Entry {
    centers.clear();
    let positioned = members.iter().enumerate();
    centers.extend(positioned.map(|(position, member)| Center::new(member.bounds, position)));
    Builder { arena, members }.subtree(centers)
}

/// The greatest power of eight below `count`, which is at least 2: with so many in each child,
/// two to eight children hold them all.
pub(super) fn child_capacity(count: usize) -> usize {
    1 << ((count - 1).ilog2() / WIDTH.ilog2() * WIDTH.ilog2())
}

struct Builder<'a> {
    arena: &'a mut Arena,
    members: &'a [Entry],
}

impl Builder<'_> {
    fn subtree(&mut self, centers: &mut [Center]) -> Entry {
        if centers.len() <= WIDTH {
            let members = centers.iter().map(|center| self.members[center.position()]);
            return self.arena.add_node(Kind::Leaf, members);
        }
        let id = self.arena.allocate(Kind::Branch);
        let children = centers.len().div_ceil(child_capacity(centers.len()));
        self.share_out(centers, id, 0, children);
        self.arena.summarize(id)
    }

    /// Shares the members evenly, by whole leaves, among `lanes` lanes of a node from `first` on.
    fn share_out(&mut self, centers: &mut [Center], id: NodeId, first: usize, lanes: usize) {
        if lanes == 1 {
            let subtree = self.subtree(centers);
            return self.arena.occupy(Slot::new(id, first), &subtree);
        }
        let (len, low_lanes) = (centers.len(), lanes / 2);
        let leaves = len.div_ceil(WIDTH);
        let low_leaves = leaves * low_lanes / lanes;
        // The lanes left empty are shared out too, so that no leaf is a sliver of one or two.
        let rank = low_leaves * WIDTH - (leaves * WIDTH - len) / 2;
        median::split(centers, rank);
        let (low, high) = centers.split_at_mut(rank);
        self.share_out(low, id, first, low_lanes);
        self.share_out(high, id, first + low_lanes, lanes - low_lanes);
    }
}
