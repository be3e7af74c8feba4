//! An eight-wide bounding volume hierarchy. It knows only boxes and indices.

use alloc::boxed::Box;
use core::hint::select_unpredictable;
use core::ops::Range;

use fearless_simd::i32x8;
use fearless_simd::prelude::*;

use crate::lanes::{Boxes, Entry, POOL_SIZE, Queue, Sieve, WIDTH};
use crate::simd::prefetch;

/// No path from the root passes more nodes than this.
pub(super) const MAX_DEPTH: usize = 32;

/// What a `Leaf` has bits for, with three to spare for a lane.
pub(super) const MAX_ITEMS: usize = 1 << 26;

/// A run of one to eight items, in 29 bits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leaf(pub u32);

impl Leaf {
    pub fn new(first: usize, len: usize) -> Self {
        Self((first * WIDTH + len - 1) as u32)
    }

    #[inline(always)]
    pub fn first(self) -> usize {
        self.0 as usize / WIDTH
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0 as usize % WIDTH + 1
    }

    pub fn items(self) -> Range<usize> {
        self.first()..self.first() + self.len()
    }

    pub fn to_child(self) -> Child {
        !self.0 as Child
    }

    #[inline(always)]
    fn from_child(child: Child) -> Option<Self> {
        (child < 0).then_some(Self(!child as u32))
    }
}

/// The index of a node or, if negative, the inverted bits of a leaf.
pub(super) type Child = i32;

const ROOT: Child = 0;

/// Four cache lines. An unused lane has an empty box.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(super) struct Node {
    pub boxes: Boxes,
    pub children: [Child; WIDTH],
}

/// Up to a pool's worth of leaves.
pub(super) struct LeafList {
    /// With room to write a whole node's children past the end.
    leaves: [i32; POOL_SIZE + WIDTH],
    len: usize,
}

impl LeafList {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            leaves: [0; POOL_SIZE + WIDTH],
            len: 0,
        }
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = Leaf> {
        self.leaves[..self.len]
            .iter()
            .map(|&bits| Leaf(bits as u32))
    }
}

/// A node with children still to visit. The nearest is kept at hand, so that going on to it waits
/// for no minimum and no load.
#[derive(Clone, Copy, Default)]
struct Branch {
    node: Child,
    entry: Entry,
    child: Child,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Bvh {
    nodes: Box<[Node]>,
}

impl Bvh {
    /// The root is the first node.
    pub fn new(nodes: Box<[Node]>) -> Self {
        Self { nodes }
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.nodes)
    }

    pub fn leaves(&self) -> impl Iterator<Item = Leaf> {
        let children = self.nodes.iter().flat_map(|node| node.children);
        children.filter_map(Leaf::from_child)
    }

    /// Lists the leaves whose boxes pass the sieve, and returns whether they were few enough.
    ///
    /// Going level by level takes no branch that depends on a box, and loads several nodes at once.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn gather<S: Simd>(
        &self,
        simd: S,
        sieve: &impl Sieve,
        limit: f32,
        list: &mut LeafList,
    ) -> bool {
        const MAX_NODES: usize = 32;
        let mut nodes = [ROOT; MAX_NODES + WIDTH];
        let (mut next, mut node_count) = (0, self.nodes.len().min(1));
        while next < node_count {
            let node = &self.nodes[nodes[next] as usize];
            let passed = sieve.boxes(simd, &node.boxes, limit);
            let children = i32x8::load_array_ref(simd, &node.children);
            let is_leaf = children.simd_lt(0);
            node_count += passed
                .only(!is_leaf)
                .pack(children, &mut nodes[node_count..]);
            list.len += passed
                .only(is_leaf)
                .pack(!children, &mut list.leaves[list.len..]);
            if node_count > MAX_NODES || list.len > POOL_SIZE {
                return false;
            }
            next += 1;
        }
        true
    }

    /// Visits the leaves whose boxes pass the sieve with a key up to `limit`, the nearer children
    /// of each node first. `visit` is given the limit, and returns the one from then on.
    /// `address_of` says where a leaf's items are, so that they can be fetched ahead.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn descend<S: Simd>(
        &self,
        simd: S,
        sieve: &impl Sieve,
        mut limit: f32,
        address_of: impl Fn(Leaf) -> *const u8,
        mut visit: impl FnMut(Leaf, f32) -> f32,
    ) {
        if self.nodes.is_empty() {
            return;
        }
        let mut branches = [Branch::default(); MAX_DEPTH];
        let mut queues = [Queue::placeholder(simd); MAX_DEPTH];
        let (mut depth, mut child) = (0, ROOT);
        loop {
            let earlier_limit = limit;
            if let Some(leaf) = Leaf::from_child(child) {
                limit = visit(leaf, limit);
            } else {
                let node = &self.nodes[child as usize];
                let passed = sieve.boxes(simd, &node.boxes, limit);
                let lanes = passed.lanes();
                if lanes.is_power_of_two() {
                    child = node.children[lanes.trailing_zeros() as usize];
                    continue;
                } else if lanes != 0 {
                    let mut queue = Queue::new(passed);
                    let nearest = queue.take();
                    branches[depth] = self.branch(child, &mut queue, &address_of);
                    queues[depth] = queue;
                    depth += 1;
                    child = node.children[nearest.place()];
                    continue;
                }
            }
            let is_open = |branch: &Branch| branch.entry.is_within(limit);
            let Some(top) = branches[..depth].iter().rposition(is_open) else {
                return;
            };
            child = branches[top].child;
            branches[top] = self.branch(branches[top].node, &mut queues[top], &address_of);
            // With the new limit, the next step would have to wait for this leaf's answer.
            depth = top + usize::from(branches[top].entry.is_within(earlier_limit));
        }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn branch<S: Simd>(
        &self,
        node: Child,
        queue: &mut Queue<S>,
        address_of: &impl Fn(Leaf) -> *const u8,
    ) -> Branch {
        let entry = queue.take();
        let child = self.nodes[node as usize].children[entry.place()];
        // The child's memory then arrives while its nearer sibling is searched.
        let wanted = select_unpredictable(entry.is_within(f32::MAX), child, ROOT);
        let as_node = self.nodes.as_ptr().wrapping_add(wanted as usize).cast();
        prefetch(select_unpredictable(
            wanted < 0,
            address_of(Leaf(!wanted as u32)),
            as_node,
        ));
        Branch { node, entry, child }
    }
}
