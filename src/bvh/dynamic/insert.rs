//! Adding to a tree as an R-tree does: into the node that suits best, which splits if it is full.

use glam::Vec3A;

use super::arena::{Arena, Entry, NodeId, ROOT_ID, Slot};
use super::median::{self, Center};
use crate::bvh::bounds::Bounds;
use crate::filter::WIDTH;

/// Inserts a member under `top`, a lane of the root. Returns whether that grew by a level.
pub(super) fn insert(arena: &mut Arena, top: Slot, member: &Entry) -> bool {
    /// A leaf that takes a member has at least this much room to stretch, so that the member is not
    /// given up again as soon as it moves.
    const MIN_STRETCH: f32 = 1.25;

    if !arena.is_used(top) {
        let leaf = arena.add_node(true, [*member]);
        arena.occupy(top, &leaf);
        arena.refit(ROOT_ID);
        return false;
    }
    let mut id = arena.child(top);
    while !arena.links[id].is_leaf {
        id = arena.child(best_slot(arena, id, member.bounds));
    }
    let girth = arena
        .entry(arena.links[id].parent)
        .bounds
        .merge(member.bounds)
        .girth();
    let max_girth = &mut arena.links[id].max_girth;
    *max_girth = max_girth.max(MIN_STRETCH * girth);

    let mut entry = *member;
    loop {
        if let Some(slot) = arena.vacant_slot(id) {
            arena.occupy(slot, &entry);
            arena.refit_upwards(id);
            return false;
        }
        entry = split(arena, id, &entry);
        let parent = arena.links[id].parent;
        if parent == top {
            add_level(arena, top, &entry);
            return true;
        }
        id = parent.node();
    }
}

/// Puts a new node at `top`, above what was there and `sibling`.
pub(super) fn add_level(arena: &mut Arena, top: Slot, sibling: &Entry) {
    let above = arena.add_node(false, [arena.entry(top), *sibling]);
    arena.occupy(top, &above);
    arena.refit(ROOT_ID);
}

/// The child that would grow least, and of those that need hardly grow, the one most nearly centred.
#[inline]
fn best_slot(arena: &Arena, id: NodeId, bounds: Bounds) -> Slot {
    /// Keeps every sum finite.
    const SCALE: f32 = 1.0 / 64.0;
    const GROWTH_WEIGHT: f32 = 8.0;

    let rows = &arena.nodes[id].boxes.0;
    let [min, max] = [bounds.min, bounds.max].map(|corner| Vec3A::from_vec4(corner) * SCALE);
    let mut costs = [0.0; WIDTH];
    for axis in 0..3 {
        for (lane, cost) in costs.iter_mut().enumerate() {
            let below = rows[axis][lane] * SCALE - min[axis];
            let above = max[axis] - rows[axis + 3][lane] * SCALE;
            let growth = crate::math::max(below, 0.0) + crate::math::max(above, 0.0);
            *cost += growth * GROWTH_WEIGHT + (below - above).abs();
        }
    }
    // Costs that are not negative sort like their bits. A vacant lane's is NaN, which sorts last.
    let ranked = |lane: usize| (costs[lane].abs().to_bits() & !(WIDTH as u32 - 1)) | lane as u32;
    let best = (0..WIDTH).map(ranked).fold(u32::MAX, u32::min);
    Slot::new(id, best as usize % WIDTH)
}

/// Shares a full node's entries and one more between it and a new sibling, which is returned.
fn split(arena: &mut Arena, id: NodeId, extra: &Entry) -> Entry {
    let mut entries = [*extra; WIDTH + 1];
    for slot in arena.used_slots(id) {
        entries[slot.lane()] = arena.entry(slot);
        arena.vacate(slot);
    }
    let mut centers: [Center; WIDTH + 1] =
        core::array::from_fn(|position| Center::new(entries[position].bounds, position));
    let rank = centers.len().div_ceil(2);
    median::split(&mut centers, rank);
    let sorted = centers.map(|center| entries[center.position()]);
    let kept = arena.fill(id, sorted[..rank].iter().copied());
    arena.update(arena.links[id].parent, kept.bounds, kept.layers);
    arena.add_node(arena.links[id].is_leaf, sorted[rank..].iter().copied())
}
