//! Finding the leaves whose boxes pass a filter: breadth first for a query that stays in one place,
//! and otherwise depth first, nearest child first. A ray sorts no other child.

use core::hint::select_unpredictable;

use fearless_simd::i32x8;
use fearless_simd::prelude::*;

use super::node::{Child, Leaf, MAX_DEPTH, MAX_PENDING, Node, Nodes, ROOT};
use crate::filter::{BoxFilter, Entry, POOL_SIZE, Queue, Stack, WIDTH};
use crate::simd::prefetch_line;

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
        tree.prefetch_below(node, passed.lanes().trailing_zeros() as usize % WIDTH);
        tree.prefetch_below(node, highest(passed.lanes()));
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
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn descend<S: Simd>(
    tree: &impl Nodes,
    simd: S,
    filter: &impl BoxFilter,
    mut limit: f32,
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
            let node = open(nodes, child);
            let passed = tree.test(simd, child, filter, limit);
            let lanes = passed.lanes();
            if lanes.is_power_of_two() {
                child = enter(tree, node, lanes.trailing_zeros() as usize);
                continue;
            } else if lanes != 0 {
                let mut queue = Queue::new(passed);
                let nearest = queue.take();
                branches[depth] = next_branch(tree, child, &mut queue);
                queues[depth] = queue;
                depth += 1;
                child = enter(tree, node, nearest.place());
                continue;
            }
        }
        let is_open = |branch: &Branch| branch.entry.is_within(limit);
        let Some(top) = branches[..depth].iter().rposition(is_open) else {
            return;
        };
        child = branches[top].child;
        branches[top] = next_branch(tree, branches[top].node, &mut queues[top]);
        // With the new limit, the next step would have to wait for this leaf's answer.
        depth = top + usize::from(branches[top].entry.is_within(earlier_limit));
    }
}

/// As [`descend`], for a filter that seldom passes more than two children. Those after the nearest
/// wait unsorted on one stack, which takes fewer instructions.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn trace<S: Simd>(
    tree: &impl Nodes,
    simd: S,
    filter: &impl BoxFilter,
    mut limit: f32,
    mut visit: impl FnMut(Leaf, f32) -> f32,
) {
    // Clearing the stack of the deepest tree would cost a small one a twentieth of its time.
    const SHORT: usize = 8 * WIDTH;
    const LONG: usize = MAX_PENDING + WIDTH;
    let nodes = tree.nodes();
    let (mut short, mut long);
    let mut stack = Stack::new(if tree.max_pending() + WIDTH <= SHORT {
        short = [0; 2 * SHORT];
        &mut short
    } else {
        long = [0; 2 * LONG];
        &mut long
    });
    let mut next = (!nodes.is_empty()).then_some(ROOT);
    while let Some(child) = next {
        if let Some(leaf) = Leaf::from_child(child) {
            let earlier_limit = limit;
            limit = visit(leaf, limit);
            if limit < 0.0 {
                return;
            } else if limit < earlier_limit {
                stack.retain_within(simd, limit);
            }
            next = stack.pop();
            continue;
        }
        let node = open(nodes, child);
        let passed = tree.test(simd, child, filter, limit);
        let lanes = passed.lanes();
        next = if lanes.is_power_of_two() {
            Some(enter(tree, node, lanes.trailing_zeros() as usize))
        } else if lanes != 0 {
            let nearest = stack.push_farther(passed, i32x8::load_array_ref(simd, &node.children));
            tree.prefetch(node.children[highest(lanes & !(1 << nearest))]);
            Some(enter(tree, node, nearest))
        } else {
            stack.pop()
        };
    }
}

/// A node that is about to be tested. Its children are in a cache line of their own, which would
/// otherwise be asked for only once the boxes had arrived.
#[inline(always)]
fn open(nodes: &[Node], node: Child) -> &Node {
    let node = &nodes[node as usize];
    prefetch_line(&node.children);
    node
}

/// The child that is searched next.
#[inline(always)]
fn enter(tree: &impl Nodes, node: &Node, lane: usize) -> Child {
    tree.prefetch_below(node, lane);
    node.children[lane]
}

/// The last of some lanes, or else the first of all.
#[inline(always)]
fn highest(lanes: u8) -> usize {
    (lanes | 1).ilog2() as usize
}

#[cfg_attr(not(unoptimized), inline(always))]
fn next_branch<S: Simd>(tree: &impl Nodes, node: Child, queue: &mut Queue<S>) -> Branch {
    let entry = queue.take();
    let child = tree.nodes()[node as usize].children[entry.place()];
    // The child's memory then arrives while its nearer sibling is searched.
    tree.prefetch(select_unpredictable(entry.is_within(f32::MAX), child, ROOT));
    Branch { node, entry, child }
}
