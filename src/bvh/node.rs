//! The nodes of a tree, and what their lanes point to.

use core::hint::select_unpredictable;
use core::ops::Range;

use fearless_simd::Simd;

use crate::filter::{BoxFilter, Boxes, Passed, WIDTH};
use crate::simd::prefetch;

/// No path from the root passes more nodes than this.
pub(crate) const MAX_DEPTH: usize = 32;

/// A depth-first search never has more children than this waiting.
pub(super) const MAX_PENDING: usize = MAX_DEPTH * (WIDTH - 1);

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

/// Two aligned pairs of cache lines, as CPUs fetch them. An unused lane has an empty box.
#[derive(Clone, Debug)]
#[repr(C, align(128))]
pub(crate) struct Node {
    pub boxes: Boxes,
    pub children: [Child; WIDTH],
    /// In a dynamic tree, the layers of all that is under each lane. In a mesh's, a leaf in the middle
    /// of that.
    pub tags: [u32; WIDTH],
}

impl Node {
    pub const EMPTY: Self = Self {
        boxes: Boxes::EMPTY,
        children: [ROOT; WIDTH],
        tags: [0; WIDTH],
    };
}

/// A tree that can be traversed.
pub(crate) trait Nodes {
    /// Starting with the root, unless the tree is empty.
    fn nodes(&self) -> &[Node];

    /// This tree's own bound on the children that are put off.
    #[inline(always)]
    fn max_pending(&self) -> usize {
        MAX_PENDING
    }

    /// Where a leaf's items are, so that they can be fetched ahead.
    #[inline(always)]
    fn address(&self, _leaf: Leaf) -> *const u8 {
        self.nodes().as_ptr().cast()
    }

    /// Is told that what lies under a lane is about to be searched.
    #[inline(always)]
    fn prefetch_below(&self, _node: &Node, _lane: usize) {}

    /// Starts to load a node, or the items of a leaf.
    #[inline(always)]
    fn prefetch(&self, child: Child) {
        let as_node = self.nodes().as_ptr().wrapping_add(child as usize).cast();
        let as_leaf = self.address(Leaf(!child as u32));
        prefetch(select_unpredictable(child < 0, as_leaf, as_node));
    }

    /// The lanes of a node that pass a filter.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn test<S: Simd>(
        &self,
        simd: S,
        node: Child,
        filter: &impl BoxFilter,
        limit: f32,
    ) -> Passed<S> {
        filter.boxes(simd, &self.nodes()[node as usize].boxes, limit)
    }
}
