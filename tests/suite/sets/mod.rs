//! Sets of shapes: lists, views, batches and meshes.

mod answers;
mod bad_input;
mod batches;
mod building;
mod deepest;
mod meshes;
mod moving;
mod one_sided;
mod scenes;
mod views;
mod watertight;
