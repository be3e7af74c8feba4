//! What the game keeps with each collider, and the layers that they are on.

use std::fmt;

use glam::Vec3;
use sweepcast::world::{Collider, CollisionWorld, Geometry};

pub type World = CollisionWorld<Vec3, Thing>;

pub const LEVEL: u32 = 1;
/// Props, doors and lifts.
pub const OBJECTS: u32 = 2;
pub const WALKERS: u32 = 4;
pub const ZONES: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Thing {
    Level,
    /// With the number of its model.
    Prop(usize),
    DoorFrame,
    Door,
    Lift,
    Walker(usize),
    Zone(Zone),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Zone {
    /// Opens the door with this number.
    Mat(usize),
    Checkpoint(usize),
    LiftTop,
}

impl fmt::Display for Zone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mat(door) => write!(f, "the mat of door {door}"),
            Self::Checkpoint(number) => write!(f, "checkpoint {number}"),
            Self::LiftTop => write!(f, "the top of the lift"),
        }
    }
}

/// Blocks walkers, and pairs with nothing.
pub fn object(geometry: impl Into<Geometry<Vec3>>) -> Collider<Vec3> {
    Collider::new(geometry).with_layers(OBJECTS).with_mask(0)
}

/// Blocks nothing, because the mover is not shown its layer, and pairs only with walkers.
pub fn zone(geometry: impl Into<Geometry<Vec3>>) -> Collider<Vec3> {
    Collider::new(geometry)
        .with_layers(ZONES)
        .with_mask(WALKERS)
        .with_fixed(true)
}
