//! Changing a dynamic tree, and mending it afterwards.

use alloc::vec::Vec;

use glam::Vec3A;

use super::arena::{Arena, Entry, NodeId, ROOT_ID, Slot, bytes_of};
use super::rebuild::Rebuild;
use crate::bvh::bounds::Bounds;
use crate::bvh::node::Child;
use crate::filter::WIDTH;
use crate::math::{Xyz, max, min};
use crate::primitives::Aabb;

// Debts are counted in members to rebuild.

/// For a leaf whose girth grows from `a` to `b`, times (b − a) / (b + a), which is about half the
/// logarithm of the growth. It pays for the leaf's members once the leaf has grown by a fifth.
/// Shrinking earns nothing, or leaves that thin out would put off their own rebuild.
const STRETCH_DEBT: f32 = 96.0;

/// An inserted member is placed less well than a built one.
const INSERT_DEBT: f32 = 1.0;

/// Leaves thin out.
const REMOVE_DEBT: f32 = 0.25;

/// A member that leaves its neighbours thins one leaf, and most often splits another: as many as
/// two leaves hold.
const EVICT_DEBT: f32 = 16.0;

/// For the drift of large subtrees, which stretches few nodes.
const MOVE_DEBT: f32 = 1.0 / 128.0;

/// What a step costs beside its members.
const STEP_COST: f32 = 16.0;

/// A tree that has just been built takes up to this much before its first step.
const FRESH_CREDIT: f32 = 1024.0;

/// Boxes by index, each on some layers.
#[derive(Clone, Debug, Default)]
pub(crate) struct DynamicTree {
    pub(super) arena: Arena,
    rebuild: Rebuild,
    count: usize,
    debt: f32,
    /// The nodes to refit, and the members to insert. Both are empty unless a batch is open.
    dirty: Vec<u32>,
    waiting: Vec<Entry>,
}

impl DynamicTree {
    /// Indices are below this.
    pub const MAX_LEN: usize = 1 << 24;

    pub const fn new() -> Self {
        Self {
            arena: Arena::new(),
            rebuild: Rebuild::new(),
            count: 0,
            debt: 0.0,
            dirty: Vec::new(),
            waiting: Vec::new(),
        }
    }

    /// How many boxes there are.
    pub fn count(&self) -> usize {
        self.count
    }

    pub fn heap_bytes(&self) -> usize {
        let lists = bytes_of(&self.dirty) + bytes_of(&self.waiting);
        self.arena.heap_bytes() + self.rebuild.heap_bytes() + lists
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<Aabb<Xyz>> {
        let slot = self.slot(index);
        (slot.is_in_node()).then(|| self.arena.entry(slot).bounds.into())
    }

    /// The box around all members.
    pub fn aabb(&self) -> Option<Aabb<Xyz>> {
        (self.count > 0).then(|| Bounds::of_all_lanes(&self.arena.nodes[ROOT_ID].boxes).into())
    }

    /// As [`Batch::remove`], but it refits at once, which is quicker for one.
    pub fn remove(&mut self, index: usize) -> Option<Aabb<Xyz>> {
        let aabb = self.get(index)?;
        let slot = core::mem::replace(&mut self.arena.slots[index], Slot::NONE);
        self.arena.vacate(slot);
        self.arena.refit_upwards(slot.node());
        self.count -= 1;
        self.debt += REMOVE_DEBT;
        self.mend();
        Some(aabb)
    }

    pub fn clear(&mut self) {
        *self = Self::new();
    }

    #[inline]
    pub fn batch(&mut self) -> Batch<'_> {
        Batch {
            tree: self,
            moves: 0,
        }
    }

    #[inline]
    fn slot(&self, index: usize) -> Slot {
        self.arena.slots.get(index).copied().unwrap_or(Slot::NONE)
    }

    #[inline]
    fn mark_dirty(&mut self, id: NodeId) {
        if !core::mem::replace(&mut self.arena.links[id].is_dirty, true) {
            self.dirty.push(id as u32);
        }
    }

    /// Refits, inserts, and pays the debt.
    fn mend(&mut self) {
        if !self.dirty.is_empty() {
            self.refit_dirty();
        }
        // Inserting a member costs about as much as building three.
        while 3 * self.waiting.len() <= self.count && !self.rebuild.is_too_deep() {
            if let Some(member) = self.waiting.pop() {
                self.rebuild.insert(&mut self.arena, &member);
                self.debt += INSERT_DEBT;
                continue;
            }
            self.debt = min(self.debt, self.count as f32);
            if self.debt <= 0.0 {
                return;
            }
            self.debt -=
                self.rebuild
                    .step(&mut self.arena, self.count, &mut self.waiting) as f32
                    + STEP_COST;
        }
        self.rebuild.all_at_once(&mut self.arena, &mut self.waiting);
        self.debt = -FRESH_CREDIT.min(self.count as f32);
    }

    fn refit_dirty(&mut self) {
        // First in, first out: a node is refitted after most or all of its children.
        let (mut next, mut travel) = (0, Vec3A::ZERO);
        while let Some(&id) = self.dirty.get(next) {
            self.refit(id as NodeId, &mut travel);
            next += 1;
        }
        self.dirty.clear();
        self.rebuild.follow(travel / self.count.max(1) as f32);
    }

    /// Adds to `travel` about the sum of the ways that a leaf's members have gone.
    #[inline]
    fn refit(&mut self, id: NodeId, travel: &mut Vec3A) {
        let link = &mut self.arena.links[id];
        link.is_dirty = false;
        let link = *link;
        if id == ROOT_ID || link.used == 0 {
            if self.arena.refit(id) {
                self.mark_dirty(link.parent.node());
            }
            return;
        }
        let (old, new) = (self.arena.entry(link.parent), self.arena.summarize(id));
        if (old.bounds == new.bounds) & (old.layers == new.layers) {
            return;
        }
        let (old_girth, new_girth) = (old.bounds.girth(), new.bounds.girth());
        if link.is_leaf() {
            // Members that stay this near their leaf's last place are still among neighbours.
            let vicinity = old.bounds.grown(old.bounds.longest_side());
            if !vicinity.contains(new.bounds) {
                return self.evict(id, vicinity, travel);
            } else if new_girth > link.max_girth && !old.bounds.contains(new.bounds) {
                return self.evict(id, old.bounds, travel);
            }
            *travel += (new.bounds.center() - old.bounds.center()) * link.used.count_ones() as f32;
        }
        let growth = max(new_girth - old_girth, 0.0);
        let stretch = growth / (new_girth + old_girth + f32::MIN_POSITIVE);
        self.debt += stretch * STRETCH_DEBT * if link.is_leaf() { 1.0 } else { WIDTH as f32 };
        self.arena.update(link.parent, new.bounds, new.layers);
        self.mark_dirty(link.parent.node());
    }

    /// Takes the members that stick out of `bounds` from a leaf, to insert them anew.
    #[cold]
    fn evict(&mut self, leaf: NodeId, bounds: Bounds, travel: &mut Vec3A) {
        for slot in self.arena.used_slots(leaf) {
            let member = self.arena.entry(slot);
            if !bounds.contains(member.bounds) {
                self.arena.vacate(slot);
                self.waiting.push(member);
                self.debt += EVICT_DEBT;
            }
        }
        self.refit(leaf, travel);
    }
}

/// Changes to a tree, which is mended when this is dropped.
pub(crate) struct Batch<'a> {
    tree: &'a mut DynamicTree,
    moves: usize,
}

impl Batch<'_> {
    /// Adds or moves the box at `index`, which must be below [`DynamicTree::MAX_LEN`]. A box that is
    /// not finite, or is inverted, empties the index instead, and gives `false`.
    #[inline]
    pub fn set(&mut self, index: usize, aabb: &Aabb<Xyz>, layers: u32) -> bool {
        let (bounds, slot) = (Bounds::from(*aabb), self.tree.slot(index));
        if !bounds.is_valid() {
            self.remove(index);
            return false;
        }
        if slot.is_in_node() {
            self.tree.arena.update(slot, bounds, layers);
            self.tree.mark_dirty(slot.node());
            self.moves += 1;
        } else {
            self.add(index, bounds, layers);
        }
        true
    }

    fn add(&mut self, index: usize, bounds: Bounds, layers: u32) {
        assert!(index < DynamicTree::MAX_LEN);
        self.remove(index);
        let tree = &mut *self.tree;
        if index >= tree.arena.slots.len() {
            tree.arena.slots.resize(index + 1, Slot::NONE);
        }
        tree.arena.slots[index] = Slot::waiting(tree.waiting.len());
        tree.waiting.push(Entry {
            bounds,
            child: index as Child,
            layers,
        });
        tree.count += 1;
    }

    pub fn remove(&mut self, index: usize) {
        let tree = &mut *self.tree;
        let slot = tree.slot(index);
        if slot.is_in_node() {
            tree.arena.vacate(slot);
            tree.mark_dirty(slot.node());
            tree.debt += REMOVE_DEBT;
        } else if let Some(position) = slot.waiting_position() {
            tree.waiting.swap_remove(position);
            if let Some(moved) = tree.waiting.get(position) {
                tree.arena.slots[moved.child as usize] = slot;
            }
        } else {
            return;
        }
        tree.arena.slots[index] = Slot::NONE;
        tree.count -= 1;
    }
}

impl Drop for Batch<'_> {
    #[inline]
    fn drop(&mut self) {
        self.tree.debt += self.moves as f32 * MOVE_DEBT;
        self.tree.mend();
    }
}
