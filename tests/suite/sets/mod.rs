//! Sets of shapes: lists, views, batches and meshes.

pub mod answers;
mod bad_input;
mod batches;
mod box_tree;
mod building;
mod compound;
mod deepest;
mod fn_set;
mod meshes;
mod moving;
mod one_sided;
pub mod scenes;
mod views;
mod watertight;
