//! Finding the leaves whose boxes pass a filter: breadth first for a query that stays in one place,
//! and otherwise depth first, nearest child first.

use core::hint::select_unpredictable;

use fearless_simd::i32x8;
use fearless_simd::prelude::*;

use super::node::{Child, Leaf, MAX_DEPTH, Node, Nodes, ROOT};
use crate::filter::{BoxFilter, Entry, POOL_SIZE, Queue, WIDTH};
use crate::simd::prefetch;

/// Up to a pool's worth of leaves.
pub(crate) struct LeafList {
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

/// Lists the leaves whose boxes pass the filter, and returns whether they were few enough.
///
/// Going level by level takes no branch that depends on a box, and loads several nodes at once.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn gather<S: Simd>(
    tree: &impl Nodes,
    simd: S,
    filter: &impl BoxFilter,
    limit: f32,
    list: &mut LeafList,
) -> bool {
    const MAX_NODES: usize = 32;
    let nodes = tree.nodes();
    let mut queue = [ROOT; MAX_NODES + WIDTH];
    let (mut next, mut node_count) = (0, nodes.len().min(1));
    while next < node_count {
        let node = &nodes[queue[next] as usize];
        let passed = tree.test(simd, queue[next], filter, limit);
        let children = i32x8::load_array_ref(simd, &node.children);
        let is_leaf = children.simd_lt(0);
        node_count += passed
            .only(!is_leaf)
            .pack(children, &mut queue[node_count..]);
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

/// Visits the leaves whose boxes pass the filter with a key up to `limit`, the nearer children
/// of each node first. `visit` is given the limit, and returns the one from then on.
/// `address_of` says where a leaf's items are, so that they can be fetched ahead.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn descend<S: Simd>(
    tree: &impl Nodes,
    simd: S,
    filter: &impl BoxFilter,
    mut limit: f32,
    address_of: impl Fn(Leaf) -> *const u8,
    mut visit: impl FnMut(Leaf, f32) -> f32,
) {
    let nodes = tree.nodes();
    if nodes.is_empty() {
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
            let node = &nodes[child as usize];
            let passed = tree.test(simd, child, filter, limit);
            let lanes = passed.lanes();
            if lanes.is_power_of_two() {
                child = node.children[lanes.trailing_zeros() as usize];
                continue;
            } else if lanes != 0 {
                let mut queue = Queue::new(passed);
                let nearest = queue.take();
                branches[depth] = next_branch(nodes, child, &mut queue, &address_of);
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
        branches[top] = next_branch(nodes, branches[top].node, &mut queues[top], &address_of);
        // With the new limit, the next step would have to wait for this leaf's answer.
        depth = top + usize::from(branches[top].entry.is_within(earlier_limit));
    }
}

#[cfg_attr(not(unoptimized), inline(always))]
fn next_branch<S: Simd>(
    nodes: &[Node],
    node: Child,
    queue: &mut Queue<S>,
    address_of: &impl Fn(Leaf) -> *const u8,
) -> Branch {
    let entry = queue.take();
    let child = nodes[node as usize].children[entry.place()];
    // The child's memory then arrives while its nearer sibling is searched.
    let wanted = select_unpredictable(entry.is_within(f32::MAX), child, ROOT);
    let as_node = nodes.as_ptr().wrapping_add(wanted as usize).cast();
    prefetch(select_unpredictable(
        wanted < 0,
        address_of(Leaf(!wanted as u32)),
        as_node,
    ));
    Branch { node, entry, child }
}
