//! Adding to a tree as an R-tree does: into the node that suits best, which splits if it is full.

use fearless_simd::prelude::*;
use glam::Vec3A;

use super::arena::{Arena, Entry, Kind, NodeId, ROOT_ID, Slot};
use super::median::{self, Center};
use crate::bvh::bounds::Bounds;
use crate::filter::{Boxes, Passed, Queue, WIDTH, box_margin};
use crate::math;
use crate::simd::f32x8::{Vec3x8, lesser};
use crate::simd::with_simd;

/// Inserts a member under `top`, a lane of the root. If that adds a level to a cell, this returns
/// how many the cell then has.
pub(super) fn insert(arena: &mut Arena, top: Slot, member: &Entry) -> Option<usize> {
    if !arena.is_used(top) {
        let leaf = arena.add_node(Kind::Leaf, [*member]);
        arena.occupy(top, &leaf);
        arena.refit(ROOT_ID);
        return None;
    }
    let reborrowed = &mut *arena;
    let mut id = with_simd!(f32x8, simd => choose_leaf(simd, reborrowed, top, member));
    let (mut entry, mut height) = (*member, 1);
    loop {
        if let Some(slot) = arena.vacant_slot(id) {
            arena.occupy(slot, &entry);
            return None;
        }
        (entry, height) = (split(arena, id, &entry), height + 1);
        let parent = arena.links[id].parent;
        id = parent.node();
        if arena.links[id].kind == Kind::Trunk {
            arena.add_level(parent, Kind::Branch, Some(entry));
            return Some(height);
        }
    }
}

/// Finds the leaf for a member. It enlarges the boxes on the way, so that none needs a refit.
#[cfg_attr(not(unoptimized), inline(always))]
fn choose_leaf<S: Simd>(simd: S, arena: &mut Arena, top: Slot, member: &Entry) -> NodeId {
    /// A leaf that takes a member has at least this much room to stretch, so that the member is not
    /// given up again as soon as it moves.
    const MIN_STRETCH: f32 = 1.25;

    let margin = box_margin(member.bounds.magnitude());
    let min = Vec3x8::splat(simd, Vec3A::from_vec4(member.bounds.min));
    let max = Vec3x8::splat(simd, Vec3A::from_vec4(member.bounds.max));
    let mut slot = top;
    arena.links[ROOT_ID].widen_margin(margin);
    loop {
        let (id, bounds) = (arena.child(slot), arena.enlarge(slot, member));
        let link = &mut arena.links[id];
        link.widen_margin(margin);
        if link.is_leaf() {
            link.max_girth = math::max(link.max_girth, MIN_STRETCH * bounds.girth());
            return id;
        }
        slot = Slot::new(id, best_lane(&arena.nodes[id].boxes, min, max));
    }
}

/// The box that would grow least, and of those that need hardly grow, the one most nearly centred.
#[cfg_attr(not(unoptimized), inline(always))]
fn best_lane<S: Simd>(boxes: &Boxes, min: Vec3x8<S>, max: Vec3x8<S>) -> usize {
    /// High in a tree, offsets are hundreds of members long, and must not outweigh growth by one.
    const GROWTH_WEIGHT: f32 = 1024.0;

    let simd = min.x.simd;
    let (low, high) = (
        boxes.corner(simd, [false; 3]),
        boxes.corner(simd, [true; 3]),
    );
    let (below, above) = (low - min, max - high);
    let zero = Vec3x8::splat(simd, Vec3A::ZERO);
    let (growth, offset) = (
        below.greater(zero) + above.greater(zero),
        (below - above).abs(),
    );
    let cost = (growth.x + growth.y + growth.z) * GROWTH_WEIGHT + (offset.x + offset.y + offset.z);
    // A cost that has overflowed may be NaN, whose bits differ between CPUs.
    let keys = lesser(cost.abs(), f32::MAX);
    let mask = low.x.simd_lt(f32::INFINITY);
    Queue::new(Passed { mask, keys }).take().place()
}

/// Shares a full node's entries and one more between it and a new sibling, which is returned.
fn split(arena: &mut Arena, id: NodeId, extra: &Entry) -> Entry {
    let mut entries = [*extra; WIDTH + 1];
    for (lane, entry) in entries[..WIDTH].iter_mut().enumerate() {
        *entry = arena.entry(Slot::new(id, lane));
    }
    let mut centers: [Center; WIDTH + 1] =
        core::array::from_fn(|position| Center::new(entries[position].bounds, position));
    let mut rank = centers.len().div_ceil(2);
    if arena.links[id].is_leaf() {
        median::split(&mut centers, rank);
    } else {
        rank = tightest_split(&entries, &mut centers);
    }
    let entry_of = |center: &Center| entries[center.position()];
    let kept = arena.fill(id, centers[..rank].iter().map(entry_of));
    arena.update(arena.links[id].parent, kept.bounds, kept.layers);
    arena.add_node(arena.links[id].kind, centers[rank..].iter().map(entry_of))
}

/// Sorts the centres along an axis, and returns how many go to the first node, so that the two have
/// the least girth. A plain median would often cut through a row of children, and the two nodes
/// would then overlap by half.
fn tightest_split(entries: &[Entry; WIDTH + 1], centers: &mut [Center; WIDTH + 1]) -> usize {
    let (mut least, mut best_rank, mut sorted) = (f32::INFINITY, WIDTH / 2, *centers);
    for axis in 0..3 {
        median::sort_few(&mut sorted, axis);
        let girth = |part: &[Center]| {
            let boxes = part.iter().map(|center| entries[center.position()].bounds);
            boxes.fold(Bounds::EMPTY, Bounds::merge).girth()
        };
        for rank in [WIDTH / 2, WIDTH / 2 + 1] {
            let sum = girth(&sorted[..rank]) + girth(&sorted[rank..]);
            if sum < least {
                (least, best_rank, *centers) = (sum, rank, sorted);
            }
        }
    }
    best_rank
}
