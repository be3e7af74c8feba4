//! A character that wanders, and turns away from what stops it and from the edge of the level.

use std::f32::consts::PI;

use glam::{Affine3A, Quat, Vec3};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use sweepcast::world::{Collider, ColliderId};
use sweepcast::{Ray, ShapeSet};

use super::character::{GRAVITY, TICK, capsule, mover};
use super::things::{LEVEL, OBJECTS, Thing, WALKERS, World, ZONES};

/// Metres a second.
const SPEED: f32 = 2.0;

/// One who falls this fast has left the level, and starts again.
const MAX_FALL_SPEED: f32 = 25.0;

pub struct Walker {
    pub id: ColliderId,
    pub feet: Vec3,
    /// What it stands on.
    pub ground: Option<ColliderId>,
    /// It waits while the lift under it is not at the bottom.
    pub is_riding: bool,
    heading: Vec3,
    fall_speed: f32,
    home: Vec3,
    /// Its own, so that the order in which the threads run changes nothing.
    random: Pcg64Mcg,
}

impl Walker {
    pub fn new(world: &mut World, number: usize, feet: Vec3, heading: Vec3) -> Self {
        let body = Collider::new(capsule(Vec3::ZERO))
            .with_layers(WALKERS)
            .with_mask(ZONES);
        Self {
            id: world.insert(body.with_pose(Quat::IDENTITY, feet), Thing::Walker(number)),
            feet,
            ground: None,
            is_riding: false,
            heading,
            fall_speed: 0.0,
            home: feet,
            random: Pcg64Mcg::seed_from_u64(number as u64),
        }
    }

    pub fn pose(&self) -> (ColliderId, Quat, Vec3) {
        (self.id, Quat::IDENTITY, self.feet)
    }

    /// Goes along with a platform that has just moved, as far as walls allow. The platform and the
    /// other riders move too, so they are left out.
    pub fn ride(&mut self, platform: ColliderId, change: &Affine3A, world: &World) {
        let solids = world.on_layers(LEVEL | OBJECTS);
        let walls = solids.filtered(|index| index != platform.index());
        let carry = change.transform_point3(self.feet) - self.feet;
        let mover = mover().snap_distance(0.0);
        self.feet += mover
            .move_and_slide(&capsule(self.feet), carry, &walls)
            .displacement;
        self.heading = change.transform_vector3(self.heading);
    }

    /// One frame, among the others as the world has them. Two who step into each other in the same
    /// frame are pushed apart in the next.
    pub fn walk(&mut self, world: &World) {
        let ahead = Ray::new(self.feet + self.heading + Vec3::Y * 2.0, Vec3::NEG_Y);
        if !world
            .on_layers(LEVEL)
            .ray_blocked(&ahead, 0.0, f32::INFINITY)
        {
            self.turn();
        }

        let solids = world.on_layers(LEVEL | OBJECTS | WALKERS);
        let others = solids.filtered(|index| index != self.id.index());
        let speed = if self.is_riding { 0.0 } else { SPEED };
        self.fall_speed += GRAVITY * TICK;
        let motion = (self.heading * speed - Vec3::Y * self.fall_speed) * TICK;
        let movement = mover().move_and_slide(&capsule(self.feet), motion, &others);
        self.feet += movement.displacement;
        self.ground = movement.ground.and_then(|ground| world.id(ground.index));
        if self.ground.is_some() || movement.wedged {
            self.fall_speed = 0.0;
        } else if self.fall_speed > MAX_FALL_SPEED {
            (self.feet, self.fall_speed) = (self.home, 0.0);
        }

        let is_hindered = movement.displacement.dot(self.heading) < 0.5 * speed * TICK;
        if is_hindered && self.random.random_bool(0.05) {
            self.turn();
        }
    }

    fn turn(&mut self) {
        self.heading = Quat::from_rotation_y(self.random.random_range(-PI..PI)) * self.heading;
    }
}
