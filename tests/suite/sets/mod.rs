//! Sets of shapes: lists, views, batches and meshes.

pub mod answers;
pub mod bad_input;
mod batches;
mod box_tree;
mod building;
mod compound;
mod deepest;
mod deform;
mod fn_set;
mod inside;
mod meshes;
mod moving;
mod one_sided;
pub mod scenes;
mod views;
mod watertight;
