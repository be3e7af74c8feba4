//! The nodes of a dynamic tree, and the links that lead back up from a member to the root.

use alloc::vec::Vec;

use crate::bvh::bounds::Bounds;
use crate::bvh::node::{Child, Leaf, Node, ROOT};
use crate::filter::{WIDTH, box_margin};
use crate::math::max;

/// A node's position in the arena.
pub(super) type NodeId = usize;

pub(super) const ROOT_ID: NodeId = ROOT as NodeId;

/// A lane of a node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Slot(u32);

impl Slot {
    pub const NONE: Self = Self(u32::MAX);

    #[inline]
    pub fn new(node: NodeId, lane: usize) -> Self {
        Self((node * WIDTH + lane) as u32)
    }

    /// In no node yet, but at `position` in the list of those that wait for one.
    pub fn waiting(position: usize) -> Self {
        Self(position as u32 | 1 << 31)
    }

    #[inline]
    pub fn is_in_node(self) -> bool {
        self.0 >> 31 == 0
    }

    pub fn waiting_position(self) -> Option<usize> {
        (self != Self::NONE && !self.is_in_node()).then_some((self.0 ^ 1 << 31) as usize)
    }

    #[inline]
    pub fn node(self) -> NodeId {
        self.0 as usize / WIDTH
    }

    #[inline]
    pub fn lane(self) -> usize {
        self.0 as usize % WIDTH
    }
}

/// What a lane holds: in a leaf a member, whose index is `child`, and otherwise a subtree.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub bounds: Bounds,
    pub child: Child,
    pub layers: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    /// Holds members.
    Leaf,
    /// Holds leaves or branches, all of one height. It splits when it is full.
    Branch,
    /// Is above the cells of a rebuild, as the root is. Insertions leave its lanes as they are.
    Trunk,
}

/// What is kept about a node apart from it, since searches need little of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub parent: Slot,
    /// By how much a filter must grow the node's boxes, which are exact.
    pub margin: f32,
    /// The girth at which a leaf gives up the members that stretch it.
    pub max_girth: f32,
    /// A bit for each lane in use.
    pub used: u8,
    pub kind: Kind,
    /// Whether it waits to be refitted.
    pub is_dirty: bool,
}

impl Link {
    #[inline]
    pub fn is_leaf(&self) -> bool {
        self.kind == Kind::Leaf
    }

    #[inline]
    pub fn widen_margin(&mut self, margin: f32) {
        self.margin = max(self.margin, margin);
    }
}

/// Leaves are nodes too, so one piece of code fills, splits and refits both.
#[derive(Clone, Debug, Default)]
pub(super) struct Arena {
    pub nodes: Vec<Node>,
    pub links: Vec<Link>,
    /// Where each index is.
    pub slots: Vec<Slot>,
    free: Vec<u32>,
}

impl Arena {
    pub const fn new() -> Self {
        Self {
            nodes: Vec::new(),
            links: Vec::new(),
            slots: Vec::new(),
            free: Vec::new(),
        }
    }

    pub fn heap_bytes(&self) -> usize {
        bytes_of(&self.nodes) + bytes_of(&self.links) + bytes_of(&self.slots) + bytes_of(&self.free)
    }

    /// Leaves an empty root, with room for `capacity` nodes. The slots are the caller's to mend.
    pub fn restart(&mut self, capacity: usize) {
        self.nodes.clear();
        self.links.clear();
        self.free.clear();
        self.nodes.reserve(capacity);
        self.links.reserve(capacity);
        self.allocate(Kind::Trunk);
    }

    /// An empty node, without a parent.
    #[inline]
    pub fn allocate(&mut self, kind: Kind) -> NodeId {
        let link = Link {
            parent: Slot::NONE,
            margin: 0.0,
            max_girth: 0.0,
            used: 0,
            kind,
            is_dirty: false,
        };
        if let Some(id) = self.free.pop() {
            self.links[id as usize] = link;
            return id as usize;
        }
        // Doubling would leave half of the largest array idle.
        if self.nodes.len() == self.nodes.capacity() {
            self.nodes.reserve_exact(self.nodes.len() / 2 + 4);
        }
        self.nodes.push(Node::EMPTY);
        self.links.push(link);
        self.nodes.len() - 1
    }

    /// Takes an empty node out of its parent, and keeps it for reuse.
    #[inline]
    pub fn release(&mut self, id: NodeId) {
        self.vacate(self.links[id].parent);
        self.free.push(id as u32);
    }

    #[inline]
    pub fn entry(&self, slot: Slot) -> Entry {
        let node = &self.nodes[slot.node()];
        Entry {
            bounds: Bounds::of_lane(&node.boxes, slot.lane()),
            child: node.children[slot.lane()],
            layers: node.tags[slot.lane()],
        }
    }

    /// The node in a lane of one that is not a leaf.
    #[inline]
    pub fn child(&self, slot: Slot) -> NodeId {
        node_of(self.nodes[slot.node()].children[slot.lane()])
    }

    /// Changes the box and the layers of a lane in use.
    #[inline]
    pub fn update(&mut self, slot: Slot, bounds: Bounds, layers: u32) {
        let node = &mut self.nodes[slot.node()];
        bounds.write_lane(&mut node.boxes, slot.lane());
        node.tags[slot.lane()] = layers;
    }

    /// Grows a lane in use to hold `entry` too, and returns its box.
    #[inline]
    pub fn enlarge(&mut self, slot: Slot, entry: &Entry) -> Bounds {
        let old = self.entry(slot);
        let bounds = old.bounds.merge(entry.bounds);
        self.update(slot, bounds, old.layers | entry.layers);
        bounds
    }

    /// Fills a lane, and links what it holds back to it.
    #[inline]
    pub fn occupy(&mut self, slot: Slot, entry: &Entry) {
        self.update(slot, entry.bounds, entry.layers);
        self.nodes[slot.node()].children[slot.lane()] = entry.child;
        let link = &mut self.links[slot.node()];
        link.used |= 1 << slot.lane();
        let is_leaf = link.is_leaf();
        self.link_back(entry.child, slot, is_leaf);
    }

    /// Records where a member of a leaf is, or a child of another node.
    #[inline]
    fn link_back(&mut self, child: Child, slot: Slot, is_in_leaf: bool) {
        if is_in_leaf {
            self.slots[child as usize] = slot;
        } else {
            self.links[node_of(child)].parent = slot;
        }
    }

    #[inline]
    pub fn vacate(&mut self, slot: Slot) {
        self.update(slot, Bounds::EMPTY, 0);
        self.links[slot.node()].used &= !(1 << slot.lane());
    }

    #[inline]
    pub fn is_used(&self, slot: Slot) -> bool {
        self.links[slot.node()].used & 1 << slot.lane() != 0
    }

    #[inline]
    pub fn vacant_slot(&self, id: NodeId) -> Option<Slot> {
        let lane = self.links[id].used.trailing_ones() as usize;
        (lane < WIDTH).then(|| Slot::new(id, lane))
    }

    /// The lanes in use now; the node may change meanwhile.
    #[inline]
    pub fn used_slots(&self, id: NodeId) -> impl Iterator<Item = Slot> + use<> {
        slots_of(id, self.links[id].used)
    }

    /// A node as its parent should hold it. Brings its margin up to date too.
    #[inline]
    pub fn summarize(&mut self, id: NodeId) -> Entry {
        let (node, link) = (&self.nodes[id], &mut self.links[id]);
        let bounds = Bounds::of_all_lanes(&node.boxes);
        link.margin = box_margin(bounds.magnitude());
        Entry {
            bounds,
            child: if link.is_leaf() {
                Leaf(id as u32).to_child()
            } else {
                id as Child
            },
            layers: node.tags.iter().fold(0, |all, layers| all | layers),
        }
    }

    /// A new node of up to eight entries, as its parent should hold it.
    #[inline]
    pub fn add_node(&mut self, kind: Kind, entries: impl IntoIterator<Item = Entry>) -> Entry {
        let id = self.allocate(kind);
        self.fill(id, entries)
    }

    /// Puts a new node in a lane, above what was there and any `sibling`. Refits only that lane.
    pub fn add_level(&mut self, slot: Slot, kind: Kind, sibling: Option<Entry>) {
        let above = self.add_node(kind, [self.entry(slot)].into_iter().chain(sibling));
        self.occupy(slot, &above);
    }

    /// Replaces all that a node holds, and returns it as its parent should hold it.
    #[inline]
    pub fn fill(&mut self, id: NodeId, entries: impl IntoIterator<Item = Entry>) -> Entry {
        /// How far a leaf may stretch, from its girth when it was filled.
        const MAX_STRETCH: f32 = 2.0;

        let mut lanes = [Bounds::EMPTY; WIDTH];
        let (mut children, mut layers, mut used) = ([ROOT; WIDTH], [0; WIDTH], 0);
        let is_leaf = self.links[id].is_leaf();
        for (lane, entry) in entries.into_iter().enumerate() {
            (lanes[lane], children[lane], layers[lane]) = (entry.bounds, entry.child, entry.layers);
            used |= 1 << lane;
            self.link_back(entry.child, Slot::new(id, lane), is_leaf);
        }
        let boxes = Bounds::to_lanes(&lanes);
        self.nodes[id] = Node {
            boxes,
            children,
            tags: layers,
        };
        self.links[id].used = used;
        let summary = self.summarize(id);
        self.links[id].max_girth = MAX_STRETCH * summary.bounds.girth();
        summary
    }

    /// Makes a node's lane in its parent fit it again, or releases the node if it is empty. Returns
    /// whether the parent changed.
    #[inline]
    pub fn refit(&mut self, id: NodeId) -> bool {
        if id != ROOT_ID && self.links[id].used == 0 {
            self.release(id);
            return true;
        }
        let (new, parent) = (self.summarize(id), self.links[id].parent);
        if id == ROOT_ID {
            return false;
        }
        let old = self.entry(parent);
        self.update(parent, new.bounds, new.layers);
        (old.bounds != new.bounds) | (old.layers != new.layers)
    }

    /// Refits a node, and its ancestors as far as they change.
    #[inline]
    pub fn refit_upwards(&mut self, mut id: NodeId) {
        while self.refit(id) {
            id = self.links[id].parent.node();
        }
    }
}

#[inline]
fn node_of(child: Child) -> NodeId {
    Leaf::from_child(child).map_or(child as NodeId, |leaf| leaf.0 as NodeId)
}

/// The lanes of a node whose bits are set.
#[inline]
pub(super) fn slots_of(id: NodeId, mut lanes: u8) -> impl Iterator<Item = Slot> {
    core::iter::from_fn(move || {
        let lane = lanes.trailing_zeros() as usize;
        lanes &= lanes.wrapping_sub(1);
        (lane < WIDTH).then(|| Slot::new(id, lane))
    })
}

pub(crate) fn bytes_of<T>(list: &Vec<T>) -> usize {
    list.capacity() * size_of::<T>()
}
