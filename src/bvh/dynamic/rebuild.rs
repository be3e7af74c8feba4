//! Rebuilding a tree a few hundred members at a time, while it stays in use.
//!
//! The root has two children, the old tree and the new. Each step takes the members of one cell of
//! space out of the old tree, builds a subtree of them, and appends it to the new. Once the old tree
//! is empty, the new one takes its place. So nothing of a tree's history outlasts two rounds.

use alloc::vec::Vec;

use glam::Vec3A;

use super::arena::{Arena, Entry, NodeId, ROOT_ID, Slot, bytes_of, slots_of};
use super::build::build;
use super::cells::Cells;
use super::insert::{add_level, insert};
use super::median::Center;
use crate::bvh::node::MAX_DEPTH;
use crate::filter::WIDTH;

/// The lanes of the root.
const OLD: usize = 0;
const NEW: usize = 1;

/// A step ends at about this many members, even if its cell holds more.
const MAX_STEP: usize = 1024;

/// How often a tree may grow at its top. Built, 2²⁴ members take eight levels; the root is one more.
const MAX_ADDED_LEVELS: usize = MAX_DEPTH - 10;

#[derive(Clone, Debug, Default)]
pub(super) struct Rebuild {
    cells: Cells,
    /// For the old tree and the new.
    added_levels: [usize; 2],
    members: Vec<Entry>,
    centers: Vec<Center>,
}

impl Rebuild {
    pub const fn new() -> Self {
        Self {
            cells: Cells::new(),
            added_levels: [0; 2],
            members: Vec::new(),
            centers: Vec::new(),
        }
    }

    pub fn heap_bytes(&self) -> usize {
        self.cells.heap_bytes() + bytes_of(&self.members) + bytes_of(&self.centers)
    }

    /// Inserts a member into the tree that holds its neighbours.
    pub fn insert(&mut self, arena: &mut Arena, member: &Entry) {
        let is_covered = self.cells.has_covered(member.bounds.center());
        let tree = if is_covered { NEW } else { OLD };
        self.added_levels[tree] += usize::from(insert(arena, top(tree), member));
    }

    /// Whether the trees must be built anew before anything more is added. A level is added only
    /// when the top node is full, so this is a guard that no known history reaches.
    pub fn is_too_deep(&self) -> bool {
        self.added_levels
            .iter()
            .any(|&levels| levels >= MAX_ADDED_LEVELS)
    }

    /// Builds the whole tree at once, of its own members and of `members`, which it uses up.
    pub fn all_at_once(&mut self, arena: &mut Arena, members: &mut Vec<Entry>) {
        if !arena.nodes.is_empty() {
            take_below(arena, ROOT_ID, Vec3A::INFINITY, usize::MAX, members);
        }
        // An eighth for the leaves, a little for the nodes above, and the rest for ageing.
        arena.restart(members.len() / 6);
        if !members.is_empty() {
            let tree = build(arena, members, &mut self.centers);
            arena.occupy(top(NEW), &tree);
            arena.refit(ROOT_ID);
        }
        self.added_levels = [0; 2];
        self.cells.stop();
        members.clear();
        members.shrink_to(2 * MAX_STEP);
        self.centers.clear();
        self.centers.shrink_to(2 * MAX_STEP);
    }

    /// Rebuilds one cell of a tree of `count` members, at least one. Returns the work done, counted
    /// in members.
    pub fn step(&mut self, arena: &mut Arena, count: usize) -> usize {
        if !arena.is_used(top(OLD)) {
            let tree = arena.entry(top(NEW));
            arena.vacate(top(NEW));
            arena.occupy(top(OLD), &tree);
            self.added_levels = [self.added_levels[NEW], 0];
            self.cells.start(arena, arena.child(top(OLD)), count);
        }
        let corner = self.cells.current.unwrap_or(Vec3A::INFINITY);
        let old = arena.child(top(OLD));
        self.members.clear();
        let visited = take_below(arena, old, corner, MAX_STEP, &mut self.members);
        arena.refit(old);
        if !arena.is_used(top(OLD)) {
            self.cells.stop();
        } else if self.members.len() < MAX_STEP {
            self.cells.advance();
        }
        if !self.members.is_empty() {
            let subtree = build(arena, &self.members, &mut self.centers);
            self.append(arena, subtree);
        }
        arena.refit(ROOT_ID);
        self.members.len() + visited
    }

    /// Adds a subtree to the new tree, next to the one before. Full nodes stay as they are and get a
    /// new sibling, as when a B-tree is loaded in order.
    fn append(&mut self, arena: &mut Arena, mut subtree: Entry) {
        if !arena.is_used(top(NEW)) {
            let above = arena.add_node(false, [subtree]);
            return arena.occupy(top(NEW), &above);
        }
        let mut id = arena.child(top(NEW));
        for _ in 0..self.added_levels[NEW] {
            let last_child = arena.used_slots(id).last().map(|slot| arena.child(slot));
            id = last_child
                .filter(|&child| !arena.links[child].is_leaf)
                .unwrap_or(id);
        }
        loop {
            let link = arena.links[id];
            if let Some(slot) = arena.vacant_slot(id).filter(|_| !link.is_leaf) {
                arena.occupy(slot, &subtree);
                return arena.refit_upwards(id);
            }
            subtree = arena.add_node(false, [subtree]);
            if link.parent == top(NEW) {
                self.added_levels[NEW] += 1;
                return add_level(arena, top(NEW), &subtree);
            }
            id = link.parent.node();
        }
    }
}

fn top(tree: usize) -> Slot {
    Slot::new(ROOT_ID, tree)
}

/// Moves to `members` those under a node whose centres are nowhere above `corner`, until there are
/// `enough`. Refits all below the node, and returns how many nodes it visited.
fn take_below(
    arena: &mut Arena,
    id: NodeId,
    corner: Vec3A,
    enough: usize,
    members: &mut Vec<Entry>,
) -> usize {
    let (rows, link) = (&arena.nodes[id].boxes.0, arena.links[id]);
    let lanes_below = |coordinate: &dyn Fn(usize, usize) -> f32| {
        let is_below = |lane: usize| {
            (0..3).fold(true, |all, axis| {
                all & (coordinate(axis, lane) <= corner[axis])
            })
        };
        (0..WIDTH).fold(0, |lanes, lane| lanes | u8::from(is_below(lane)) << lane) & link.used
    };
    let mut visited = 1;
    if link.is_leaf {
        let center = |axis: usize, lane: usize| rows[axis][lane] * 0.5 + rows[axis + 3][lane] * 0.5;
        for slot in slots_of(id, lanes_below(&center)) {
            members.push(arena.entry(slot));
            arena.vacate(slot);
        }
        return visited;
    }
    for slot in slots_of(id, lanes_below(&|axis, lane| rows[axis][lane])) {
        let (child, before) = (arena.child(slot), members.len());
        if before < enough {
            visited += take_below(arena, child, corner, enough, members);
        }
        if members.len() > before {
            arena.refit(child);
        }
    }
    visited
}
