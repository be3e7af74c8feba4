//! Building the tree: split the boxes in two again and again, then gather the forks into wide nodes.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use super::bounds::{Bounds, Item};
use super::node::{Child, Leaf, MAX_DEPTH, MAX_PENDING, Node, Nodes, ROOT};
use super::split;
use crate::filter::WIDTH;
use crate::math::Xyz;
use crate::primitives::Aabb;

/// The nodes take no more than this for each item, the root aside.
const NODE_BYTES_PER_ITEM: usize = 16;

/// A tree that is built once, from at most [`MAX_ITEMS`](super::MAX_ITEMS) finite boxes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bvh {
    pub(super) nodes: Box<[Node]>,
    max_pending: usize,
}

impl Bvh {
    /// Builds a tree, and reorders the items so that each leaf is a run of them.
    pub fn new(items: &mut [Item]) -> Self {
        let node_budget = 1 + items.len() * NODE_BYTES_PER_ITEM / size_of::<Node>();
        let mut nodes = build_nodes(items, Goal::Speed);
        if nodes.len() > node_budget {
            nodes = build_nodes(items, Goal::Size);
        }
        Self::tagged(nodes)
    }

    /// Builds a tree whose every leaf is one box, numbered in the order given.
    pub fn of_boxes(boxes: impl Iterator<Item = Aabb<Xyz>>) -> Self {
        let numbered = |(index, aabb): (usize, Aabb<Xyz>)| Item::new(Bounds::from(aabb), index);
        let mut items: Vec<Item> = boxes.enumerate().map(numbered).collect();
        let node_of = |run: &[Item]| {
            let mut node = Node::EMPTY;
            for (lane, item) in run.iter().enumerate() {
                set_lane(
                    &mut node,
                    lane,
                    item.0,
                    Leaf::new(item.index() as usize, 1).to_child(),
                );
            }
            node
        };
        let of_nodes = |nodes: Vec<Node>| Self {
            nodes: nodes.into(),
            max_pending: MAX_PENDING,
        };
        if items.len() <= WIDTH {
            return of_nodes(items.chunks(WIDTH).map(node_of).collect());
        }
        let mut nodes = build_nodes(&mut items, Goal::Speed);
        for parent in 0..nodes.len() {
            for lane in 0..WIDTH {
                if let Some(leaf) = Leaf::from_child(nodes[parent].children[lane]) {
                    nodes[parent].children[lane] = nodes.len() as Child;
                    nodes.push(node_of(&items[leaf.items()]));
                }
            }
        }
        of_nodes(nodes)
    }

    /// Finds `max_pending`, and the leaf in the middle of each lane. Every node comes before those below it.
    fn tagged(mut nodes: Vec<Node>) -> Self {
        let mut subtrees = vec![(0, Leaf(0)); nodes.len()];
        for (index, node) in nodes.iter_mut().enumerate().rev() {
            let used = node.children.iter().filter(|&&child| child != ROOT).count();
            let mut pending = 0;
            for (&child, tag) in node.children[..used].iter().zip(&mut node.tags) {
                let (below, middle) = match Leaf::from_child(child) {
                    Some(leaf) => (0, leaf),
                    None => subtrees[child as usize],
                };
                (pending, *tag) = (pending.max(below), middle.0);
            }
            subtrees[index] = (pending + used - 1, Leaf(node.tags[used / 2]));
        }
        Self {
            max_pending: subtrees.first().map_or(0, |root| root.0),
            nodes: nodes.into(),
        }
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.nodes)
    }

    pub fn leaves(&self) -> impl Iterator<Item = Leaf> {
        let children = self.nodes.iter().flat_map(|node| node.children);
        children.filter_map(Leaf::from_child)
    }
}

impl Nodes for Bvh {
    #[inline(always)]
    fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    #[inline(always)]
    fn max_pending(&self) -> usize {
        self.max_pending
    }
}

fn set_lane(node: &mut Node, lane: usize, bounds: Bounds, child: Child) {
    let Aabb { min, max } = bounds.into();
    node.boxes.set(lane, min, max);
    node.children[lane] = child;
}

#[derive(Clone, Copy, PartialEq)]
enum Goal {
    /// The least surface area.
    Speed,
    /// Full leaves and the fewest nodes.
    Size,
}

fn build_nodes(items: &mut [Item], goal: Goal) -> Vec<Node> {
    let mut nodes = Vec::new();
    if !items.is_empty() {
        let mut tree = BinaryTree {
            subtrees: Vec::with_capacity(items.len() / 3),
            goal,
        };
        // One level is left for `of_boxes` to add.
        let (root, _) = tree.grow(items, 0, MAX_DEPTH - 1);
        tree.emit(root, &mut nodes);
    }
    nodes
}

struct BinaryTree {
    subtrees: Vec<Subtree>,
    goal: Goal,
}

struct Subtree {
    bounds: Bounds,
    content: Content,
}

#[derive(Clone, Copy)]
enum Content {
    Leaf(Leaf),
    Fork {
        sides: [u32; 2],
        /// Of `n + 1` slots in a node, the first side is best given `shares[n]`. Zero says that the
        /// fork is better off as a node of its own.
        shares: [u8; WIDTH],
    },
}

/// At `n`, the least cost of the nodes in a subtree that may take `n + 1` slots of its parent.
type Costs = [f32; WIDTH];

impl BinaryTree {
    /// Adds the subtree of `items`, which start at `first` in the whole list.
    fn grow(&mut self, items: &mut [Item], first: usize, levels_left: usize) -> (u32, Costs) {
        if items.len() <= WIDTH {
            let bounds = items
                .iter()
                .fold(Bounds::EMPTY, |all, item| all.merge(item.0));
            let leaf = Leaf::new(first, items.len());
            return (self.add(bounds, Content::Leaf(leaf)), [0.0; WIDTH]);
        }
        // Halving while the levels still suffice bounds the depth, and so the time and the stack.
        let levels_needed = items.len().div_ceil(WIDTH).next_power_of_two().ilog2() as usize;
        let may_be_uneven = self.goal == Goal::Speed && levels_needed < levels_left;
        let middle = may_be_uneven
            .then(|| split::by_area(items))
            .flatten()
            .unwrap_or_else(|| split::evenly(items));
        let (low_items, high_items) = items.split_at_mut(middle);
        let (low, low_costs) = self.grow(low_items, first, levels_left - 1);
        let (high, high_costs) = self.grow(high_items, first + middle, levels_left - 1);

        let bounds = self.subtree(low).bounds.merge(self.subtree(high).bounds);
        let node_cost = match self.goal {
            Goal::Speed => bounds.area(),
            Goal::Size => 1.0,
        };
        let (costs, shares) = share_slots(&low_costs, &high_costs, node_cost);
        let sides = [low, high];
        (self.add(bounds, Content::Fork { sides, shares }), costs)
    }

    fn add(&mut self, bounds: Bounds, content: Content) -> u32 {
        self.subtrees.push(Subtree { bounds, content });
        self.subtrees.len() as u32 - 1
    }

    fn subtree(&self, index: u32) -> &Subtree {
        &self.subtrees[index as usize]
    }

    /// Makes a node of a subtree, followed by the nodes below it.
    fn emit(&self, root: u32, nodes: &mut Vec<Node>) -> Child {
        let index = nodes.len();
        nodes.push(Node::EMPTY);
        let mut lane = 0;
        self.for_each_slot(root, WIDTH, &mut |slot| {
            let Subtree { bounds, content } = self.subtree(slot);
            let child = match *content {
                Content::Leaf(leaf) => leaf.to_child(),
                Content::Fork { .. } => self.emit(slot, nodes),
            };
            set_lane(&mut nodes[index], lane, *bounds, child);
            lane += 1;
        });
        index as Child
    }

    /// Visits the at most `slots` subtrees that `root` is best spread into.
    fn for_each_slot(&self, root: u32, slots: usize, visit: &mut dyn FnMut(u32)) {
        match self.subtree(root).content {
            Content::Fork { sides, shares } if shares[slots - 1] > 0 => {
                let share = usize::from(shares[slots - 1]);
                self.for_each_slot(sides[0], share, visit);
                self.for_each_slot(sides[1], slots - share, visit);
            }
            _ => visit(root),
        }
    }
}

/// The costs of a fork, and the shares that reach them.
fn share_slots(low: &Costs, high: &Costs, node_cost: f32) -> (Costs, [u8; WIDTH]) {
    let mut costs = [f32::INFINITY; WIDTH];
    let mut shares = [1; WIDTH];
    for slots in 2..=WIDTH {
        for share in 1..slots {
            let cost = low[share - 1] + high[slots - share - 1];
            let best = (costs[slots - 1], shares[slots - 1]);
            (costs[slots - 1], shares[slots - 1]) =
                core::hint::select_unpredictable(cost < best.0, (cost, share as u8), best);
        }
    }
    let as_node = costs[WIDTH - 1] + node_cost;
    for (cost, share) in costs.iter_mut().zip(&mut shares).take(WIDTH - 1) {
        if as_node < *cost {
            (*cost, *share) = (as_node, 0);
        }
    }
    (costs, shares)
}
