//! What the game keeps with each collider, and the layers that they are on.

use glam::Vec3;
use sweepcast::world::{Collider, CollisionWorld, Geometry};

pub type World = CollisionWorld<Vec3, Thing>;

/// The ground, the buildings and the machines.
pub const SCENERY: u32 = 1;
pub const CRATES: u32 = 2;
pub const PLAYER: u32 = 4;
pub const FENCES: u32 = 8;
pub const ZONES: u32 = 16;

/// What stops a bullet.
pub const VISIBLE: u32 = SCENERY | CRATES;
/// What stops the player.
pub const SOLID: u32 = VISIBLE | FENCES;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Thing {
    /// The height field.
    Ground,
    /// The voxels.
    Hill,
    /// The mesh of an OBJ file.
    Level,
    Masonry,
    Stairs,
    Roof,
    Rock,
    Trunk,
    Leaves,
    Lift,
    Door,
    /// What the solver's bodies are.
    #[default]
    Crate,
    Player,
    Fence,
    Zone,
}

/// It pairs only with crates, since nothing else needs its manifolds.
pub fn machine(geometry: impl Into<Geometry<Vec3>>) -> Collider<Vec3> {
    let collider = Collider::new(geometry);
    collider.with_layers(SCENERY).with_mask(CRATES)
}

pub fn fixture(geometry: impl Into<Geometry<Vec3>>) -> Collider<Vec3> {
    machine(geometry).with_fixed(true)
}
