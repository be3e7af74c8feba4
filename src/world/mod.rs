//! Everything that moves.

mod box_tree;

pub use box_tree::BoxTree;
