//! Eight-wide bounding volume hierarchies. They know only boxes and indices.

mod bounds;
mod build;
mod candidates;
#[allow(dead_code, reason = "the world does not use it yet")]
mod dynamic;
mod node;
#[allow(dead_code, reason = "the world does not use it yet")]
mod pairs;
mod split;
mod traverse;

pub(crate) use bounds::{Bounds, Item};
pub(crate) use build::Bvh;
pub(crate) use candidates::for_each_candidate;
pub(crate) use dynamic::DynamicTree;
pub(crate) use node::{Leaf, MAX_ITEMS};
#[allow(unused_imports, reason = "the world does not use it yet")]
pub(crate) use pairs::any_leaf_pair;
pub(crate) use traverse::{LeafList, descend, gather};
