//! Eight-wide bounding volume hierarchies. They know only boxes and indices.

mod bounds;
mod build;
mod candidates;
mod dynamic;
mod node;
mod pairs;
mod refit;
mod split;
mod traverse;

pub(crate) use bounds::{Bounds, Item};
pub(crate) use build::Bvh;
pub(crate) use candidates::for_each_candidate;
pub(crate) use dynamic::{Batch, DynamicTree, bytes_of};
pub(crate) use node::{Leaf, MAX_ITEMS, Node, Nodes};
pub(crate) use pairs::any_leaf_pair;
pub(crate) use traverse::{LeafList, descend, gather, trace};
