//! Rebuilding a tree a few hundred members at a time, while it stays in use.
//!
//! The root has two children, the old tree and the new. Each step takes the members of one cell of
//! space out of the old tree, builds a subtree of them, and appends it to the new. Once the old tree
//! is empty, the new one takes its place. So nothing of a tree's history outlasts two rounds.

use alloc::vec::Vec;

use glam::Vec3A;

use super::arena::{Arena, Entry, Kind, NodeId, ROOT_ID, Slot, bytes_of, slots_of};
use super::build::build;
use super::cells::Cells;
use super::insert::insert;
use super::median::Center;
use crate::bvh::node::MAX_DEPTH;
use crate::filter::WIDTH;

/// The lanes of the root.
const OLD: usize = 0;
const NEW: usize = 1;

/// The room that the lists keep between steps.
const SCRATCH_LEN: usize = 1024;

/// A step ends with the leaf that brings it to this many members, even if its cell holds more.
const MAX_STEP: usize = SCRATCH_LEN - WIDTH;

/// The most levels of trunks, and the most below them. Built, 2²⁴ members take eight.
const MAX_HEIGHT: usize = (MAX_DEPTH - 1) / 2;

#[derive(Clone, Debug, Default)]
pub(super) struct Rebuild {
    cells: Cells,
    /// The number of the cell that was appended last.
    last_cell: usize,
    is_too_deep: bool,
    members: Vec<Entry>,
    centers: Vec<Center>,
}

impl Rebuild {
    pub const fn new() -> Self {
        Self {
            cells: Cells::new(),
            last_cell: 0,
            is_too_deep: false,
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
        self.is_too_deep |= insert(arena, top(tree), member) >= Some(MAX_HEIGHT);
    }

    /// Keeps the cells in place among members that have moved by `offset` on the whole.
    pub fn follow(&mut self, offset: Vec3A) {
        self.cells.translate(offset);
    }

    /// Whether the trees must be built anew before anything more is added. A level is added only
    /// when the top node is full, so this is a guard that no known history reaches.
    pub fn is_too_deep(&self) -> bool {
        self.is_too_deep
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
        self.is_too_deep = false;
        self.cells.stop();
        members.clear();
        members.shrink_to(SCRATCH_LEN);
        self.centers.clear();
        self.centers.shrink_to(SCRATCH_LEN);
    }

    /// Rebuilds one cell of a tree of `count` members, at least one. Returns the work done, counted
    /// in members. Members that have strayed into earlier cells go to `waiting`: in this cell they
    /// would stretch its box across the others.
    pub fn step(&mut self, arena: &mut Arena, count: usize, waiting: &mut Vec<Entry>) -> usize {
        if !arena.is_used(top(OLD)) {
            let tree = arena.entry(top(NEW));
            arena.vacate(top(NEW));
            arena.occupy(top(OLD), &tree);
            self.last_cell = 0;
            self.cells.start(arena, arena.child(top(OLD)), count);
        }
        let (cell, number) = (self.cells.current(), self.cells.number());
        let old = arena.child(top(OLD));
        self.members.clear();
        let visited = take_below(arena, old, cell.max, MAX_STEP, &mut self.members);
        arena.refit(old);
        if !arena.is_used(top(OLD)) {
            self.cells.stop();
        } else if self.members.len() < MAX_STEP {
            self.cells.advance();
        }
        let has_strayed = |member: &mut Entry| member.bounds.center().cmplt(cell.min).any();
        waiting.extend(self.members.extract_if(.., has_strayed));
        if !self.members.is_empty() {
            let subtree = build(arena, &self.members, &mut self.centers);
            self.append(arena, subtree, number);
        }
        arena.refit(ROOT_ID);
        self.members.len() + visited
    }

    /// Adds a cell's subtree to the new tree, next to the one before. A trunk that is full stays as it
    /// is and gets a new sibling, as when a B-tree is loaded in order. So does one whose box of cells
    /// has ended, which keeps trunks apart even when some cells are empty and others take many steps.
    fn append(&mut self, arena: &mut Arena, mut subtree: Entry, cell: usize) {
        let changed_bits = core::mem::replace(&mut self.last_cell, cell) ^ cell;
        let ended_levels = changed_bits.checked_ilog(WIDTH).unwrap_or(0) as usize;
        if !arena.is_used(top(NEW)) {
            return arena.occupy(top(NEW), &subtree);
        }
        let is_trunk =
            |arena: &Arena, slot: Slot| arena.links[arena.child(slot)].kind == Kind::Trunk;
        if !is_trunk(arena, top(NEW)) {
            arena.add_level(top(NEW), Kind::Trunk, None);
        }
        let mut id = arena.child(top(NEW));
        while let Some(last) = arena
            .used_slots(id)
            .last()
            .filter(|&last| is_trunk(arena, last))
        {
            id = arena.child(last);
        }
        for level in 0.. {
            if let Some(slot) = arena.vacant_slot(id).filter(|_| level >= ended_levels) {
                arena.occupy(slot, &subtree);
                return arena.refit_upwards(id);
            }
            subtree = arena.add_node(Kind::Trunk, [subtree]);
            let parent = arena.links[id].parent;
            if parent == top(NEW) {
                self.is_too_deep |= level + 2 >= MAX_HEIGHT;
                return arena.add_level(parent, Kind::Trunk, Some(subtree));
            }
            id = parent.node();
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
    if link.is_leaf() {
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
