//! Eight-wide bounding volume hierarchies. They know only boxes and indices.

mod bounds;
mod build;
#[allow(dead_code, reason = "no container of boxes uses it yet")]
mod candidates;
mod node;
mod split;
mod traverse;

pub(crate) use bounds::{Bounds, Item};
pub(crate) use build::Bvh;
#[allow(unused_imports, reason = "no container of boxes uses it yet")]
pub(crate) use candidates::for_each_candidate;
pub(crate) use node::{Leaf, MAX_ITEMS};
pub(crate) use traverse::{LeafList, descend, gather};
