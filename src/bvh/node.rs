//! The nodes of a tree, and what their lanes point to.

use core::ops::Range;

use fearless_simd::Simd;

use crate::filter::{Boxes, Passed, WIDTH};

/// No path from the root passes more nodes than this.
pub(crate) const MAX_DEPTH: usize = 32;

/// What a `Leaf` has bits for, with three to spare for a lane.
pub(crate) const MAX_ITEMS: usize = 1 << 26;

/// A run of one to eight items, in 29 bits.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leaf(pub u32);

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
    pub fn from_child(child: Child) -> Option<Self> {
        (child < 0).then_some(Self(!child as u32))
    }
}

/// The index of a node or, if negative, the inverted bits of a leaf.
pub(crate) type Child = i32;

/// The first node.
pub(crate) const ROOT: Child = 0;

/// Four cache lines. An unused lane has an empty box.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(crate) struct Node {
    pub boxes: Boxes,
    pub children: [Child; WIDTH],
}

impl Node {
    pub const EMPTY: Self = Self {
        boxes: Boxes::EMPTY,
        children: [ROOT; WIDTH],
    };
}

/// A tree that can be traversed.
pub(crate) trait Nodes {
    /// Starting with the root, unless the tree is empty.
    fn nodes(&self) -> &[Node];

    /// Drops the lanes of a node that are not wanted, whatever their boxes.
    #[inline(always)]
    fn admit<S: Simd>(&self, _node: Child, passed: Passed<S>) -> Passed<S> {
        passed
    }
}
