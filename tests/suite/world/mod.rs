//! The collision world.

mod accuracy;
mod colliders;
mod histories;
mod ids;
mod large;
mod model;
mod pairs;
mod parts;
mod solids;
#[cfg(feature = "serde")]
mod stored;
mod sweeps;
mod tracker;

use glam::{Quat, Vec3};
use sweepcast::Sphere;
use sweepcast::world::{Collider, ColliderId, CollisionWorld};

/// A sphere of radius 1 on the x axis.
fn ball_at(x: f32) -> Collider<Vec3> {
    Collider::new(Sphere::new(Vec3::ZERO, 1.0)).with_pose(Quat::IDENTITY, Vec3::X * x)
}

type Pairs = Vec<(ColliderId, ColliderId)>;

fn overlapping_pairs<T>(world: &CollisionWorld<Vec3, T>) -> Pairs {
    let mut pairs = Vec::new();
    world.for_each_overlapping_pair(|a, b| pairs.push((a, b)));
    pairs.sort();
    pairs
}

fn nearby_pairs<T>(world: &CollisionWorld<Vec3, T>, margin: f32) -> Pairs {
    let mut pairs = Vec::new();
    world.for_each_nearby_pair(margin, |a, b| pairs.push((a, b)));
    pairs.sort();
    pairs
}
