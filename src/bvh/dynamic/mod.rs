//! A tree of boxes that come, move and go.
//!
//! A moved box is rewritten in its leaf, and the nodes above are refitted. One that has left its
//! neighbours is inserted anew. Each change also adds to a debt, by how much it stretched the tree,
//! and the debt is paid at once in steps of a [rebuild](rebuild). So a tree keeps its quality, at a
//! cost that follows the changes.
//!
//! All boxes are exact. A filter's margin is added at query time, so that pairs are found as
//! quickly far from the origin as near it.

mod arena;
mod build;
mod cells;
mod insert;
mod median;
mod rebuild;
mod search;
#[cfg(test)]
mod tests;
mod touching;
mod update;

pub(crate) use arena::bytes_of;
pub(crate) use update::{Batch, DynamicTree};
