//! An eight-wide bounding volume hierarchy. It knows only boxes and indices.

use alloc::boxed::Box;
use core::ops::Range;

use fearless_simd::Simd;

use crate::lanes::{Boxes, Queue, Sieve, WIDTH};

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
}

/// A leaf, or the index of a node.
#[derive(Clone, Copy, Debug)]
pub(super) struct Child(u32);

impl Child {
    const LEAF_FLAG: u32 = 1 << 31;

    pub fn node(index: usize) -> Self {
        Self(index as u32)
    }

    pub fn leaf(leaf: Leaf) -> Self {
        Self(leaf.0 | Self::LEAF_FLAG)
    }

    #[inline(always)]
    fn as_leaf(self) -> Option<Leaf> {
        (self.0 >= Self::LEAF_FLAG).then_some(Leaf(self.0 ^ Self::LEAF_FLAG))
    }
}

/// Four cache lines. An unused lane has an empty box.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(super) struct Node {
    pub boxes: Boxes,
    pub children: [Child; WIDTH],
}

/// The root is the first node.
#[derive(Clone, Debug, Default)]
pub(super) struct Bvh {
    nodes: Box<[Node]>,
}

impl Bvh {
    pub fn new(nodes: Box<[Node]>) -> Self {
        Self { nodes }
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.nodes)
    }

    pub fn leaves(&self) -> impl Iterator<Item = Leaf> {
        let children = self.nodes.iter().flat_map(|node| node.children);
        children.filter_map(Child::as_leaf)
    }

    /// Visits the leaves whose boxes pass the sieve with a key up to `limit`, the nearer children
    /// of each node first. `visit` returns the limit from then on.
    #[inline(always)]
    pub fn descend<S: Simd>(
        &self,
        simd: S,
        sieve: &impl Sieve,
        mut limit: f32,
        mut visit: impl FnMut(Leaf, f32) -> f32,
    ) {
        let Some(mut node) = self.nodes.first() else {
            return;
        };
        // For each node on the way down that has several children to visit, those still waiting.
        let mut waiting = [Queue::placeholder(simd); MAX_DEPTH];
        let mut parents = [0_u32; MAX_DEPTH];
        let (mut depth, mut index) = (0, 0);
        loop {
            let passed = sieve.boxes(simd, &node.boxes, limit);
            let lanes = passed.lanes();
            let mut next = None;
            if lanes.is_power_of_two() {
                next = Some(node.children[lanes.trailing_zeros() as usize]);
            } else if lanes != 0 {
                let mut queue = Queue::new(passed);
                next = queue.pop(f32::MAX).map(|lane| node.children[lane]);
                (waiting[depth], parents[depth]) = (queue, index);
                depth += 1;
            }
            index = loop {
                if let Some(child) = next {
                    match child.as_leaf() {
                        Some(leaf) => limit = visit(leaf, limit),
                        None => break child.0,
                    }
                }
                let Some(top) = depth.checked_sub(1) else {
                    return;
                };
                let parent = &self.nodes[parents[top] as usize];
                next = waiting[top].pop(limit).map(|lane| parent.children[lane]);
                depth -= usize::from(!waiting[top].has_any(limit));
            };
            node = &self.nodes[index as usize];
        }
    }
}
