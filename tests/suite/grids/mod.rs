//! Height fields and voxels.

mod cost;
mod errors;
mod getters;
mod in_world;
mod loops;
mod scenes;
#[cfg(feature = "serde")]
mod stored;
mod walks;
mod watertight;
