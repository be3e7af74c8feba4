//! What height fields and voxels share: a lattice of cells, and the searches of a tree over it.
//!
//! Each node of the tree is 4 × 4 × 4 blocks of the level below, and a block of level 0 is a cell.
//! A height field is one cell tall. A ray or a small shape walks those nodes, with a lane for each
//! block. Every other query halves the blocks, and judges them one by one.

mod blocks;
mod bound;
mod error;
mod lanes;
mod lattice;
mod members;
mod moving_box;
mod nearest;
mod posed;
mod slabs;

pub use error::GridError;

pub(crate) use blocks::{Grid, Visit};
pub(crate) use lanes::{LAYER, first_lanes, lane_of, offset_bounds, offset_of};
pub(crate) use lattice::{Cells, Lattice, MAX_MEMBERS, checked_cell, to_indices};
pub(crate) use members::{any_member, for_each_candidate, search_by_blocks, search_members};
pub(crate) use moving_box::MovingBox;
pub(crate) use nearest::search_nearest;
pub(crate) use posed::{is_too_wide, search_posed};
pub(crate) use slabs::{Node, Slabs};
