//! Turned capsules that fly about as the boxes of a [`Swarm`] do, and a world of them.

use glam::{Quat, Vec3};
use sweepcast::Capsule;
use sweepcast::world::{Collider, ColliderId, CollisionWorld};

use super::boxes::{QUERIES, Swarm};
use super::drawn;
use super::random::Random;

const SWEEP_LENGTH: f32 = 2.0;

#[derive(Clone)]
pub struct Capsules {
    pub swarm: Swarm,
    /// In their own spaces.
    pub shapes: Vec<Capsule<Vec3>>,
    rotations: Vec<Quat>,
}

/// Upright, 0.8 to 1.6 long and 0.4 to 0.8 thick: once turned, its box is about that of a swarm's.
fn upright(random: &mut Random) -> Capsule<Vec3> {
    let half_axis = Vec3::Y * random.between(0.2, 0.4);
    Capsule::new(-half_axis, half_axis, random.between(0.2, 0.4))
}

fn rotation(random: &mut Random) -> Quat {
    Quat::from_rotation_arc(Vec3::Y, random.direction())
}

impl Capsules {
    pub fn new(count: usize) -> Self {
        let random = &mut Random::new(4);
        let (shapes, rotations) = (0..count)
            .map(|_| (upright(random), rotation(random)))
            .unzip();
        Self {
            swarm: Swarm::new(count),
            shapes,
            rotations,
        }
    }

    pub fn poses(&self) -> impl Iterator<Item = (Quat, Vec3)> {
        let centers = self.swarm.boxes.iter().map(|aabb| aabb.center());
        self.rotations.iter().copied().zip(centers)
    }

    /// A world of them, about `origin`.
    pub fn world(&self, origin: [f64; 3]) -> CapsuleWorld {
        let mut world = CollisionWorld::new();
        let insert = |(&shape, (rotation, center))| {
            let collider = Collider::new(shape).with_pose(rotation, center);
            world.insert(collider.with_origin(origin), ())
        };
        let ids = self.shapes.iter().zip(self.poses()).map(insert).collect();
        CapsuleWorld { world, ids }
    }

    /// More capsules of the kind, wherever `can_start` allows, each with a motion 2 long.
    pub fn sweeps(&self, can_start: impl Fn(&Capsule<Vec3>) -> bool) -> Vec<(Capsule<Vec3>, Vec3)> {
        drawn(QUERIES, |random| {
            loop {
                let shape =
                    upright(random).transformed(rotation(random), random.point(self.swarm.reach));
                if can_start(&shape) {
                    return (shape, random.direction() * SWEEP_LENGTH);
                }
            }
        })
    }
}

/// A world of [`Capsules`], and their ids.
#[derive(Clone)]
pub struct CapsuleWorld {
    pub world: CollisionWorld<Vec3>,
    ids: Vec<ColliderId>,
}

impl CapsuleWorld {
    /// Moves every collider to its capsule's pose, and counts the overlapping pairs.
    pub fn frame(&mut self, capsules: &Capsules) -> usize {
        let poses = self.ids.iter().zip(capsules.poses());
        self.world
            .set_poses(poses.map(|(&id, (rotation, center))| (id, rotation, center)));
        let mut count = 0;
        self.world.for_each_overlapping_pair(|_, _| count += 1);
        count
    }
}
