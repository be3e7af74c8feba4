//! Doors and lifts: colliders that the game moves by itself.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::sync::{Arc, LazyLock};

use glam::{Affine3A, Quat, Vec3, vec3};
use sweepcast::world::ColliderId;
use sweepcast::{Aabb, Compound, Cylinder, ShapeSet};

use super::character::TICK;
use super::things::{Thing, WALKERS, World, Zone, object, zone};

/// Two posts and a lintel, which all doors share. The hinge is at the origin.
static DOOR_FRAME: LazyLock<Arc<Compound<Vec3>>> = LazyLock::new(|| {
    let parts = [
        Aabb::new(vec3(-0.4, -0.3, -0.2), vec3(0.0, 2.4, 0.2)),
        Aabb::new(vec3(2.0, -0.3, -0.2), vec3(2.4, 2.4, 0.2)),
        Aabb::new(vec3(-0.4, 2.4, -0.2), vec3(2.4, 2.7, 0.2)),
    ];
    Arc::new(Compound::new(parts).expect("the parts are valid"))
});

const LEAF: Aabb<Vec3> = Aabb {
    min: vec3(0.0, 0.05, -0.08),
    max: vec3(2.0, 2.35, 0.08),
};

/// Swings open when anyone is on the mat before it, and pushes aside those who are in its way.
pub struct Door {
    pub id: ColliderId,
    /// How many walkers are on the mat.
    pub callers: usize,
    /// From 0, shut, to a quarter turn.
    pub angle: f32,
    /// Seconds until it starts to shut.
    delay: f32,
    hinge: Vec3,
    rotation: Quat,
}

impl Door {
    /// Radians a second.
    const SPEED: f32 = 1.5;
    /// Seconds that it stays open after the mat is left.
    const DELAY: f32 = 1.0;
    /// Twice the way that its edge goes in a frame. One who would be deeper has no room to yield.
    pub const MAX_PUSH: f32 = 0.1;

    /// Before `rotation`, the doorway is 2 wide along X, and the mat lies towards +Z.
    pub fn new(world: &mut World, number: usize, middle: Vec3, rotation: Quat) -> Self {
        let hinge = middle - rotation * Vec3::X;
        let frame = object(DOOR_FRAME.clone()).with_fixed(true);
        let mat = zone(Aabb::new(vec3(0.0, -0.3, 0.2), vec3(2.0, 0.4, 1.6)));
        world.insert(frame.with_pose(rotation, hinge), Thing::DoorFrame);
        world.insert(
            mat.with_pose(rotation, hinge),
            Thing::Zone(Zone::Mat(number)),
        );
        Self {
            id: world.insert(object(LEAF).with_pose(rotation, hinge), Thing::Door),
            callers: 0,
            angle: 0.0,
            delay: 0.0,
            hinge,
            rotation,
        }
    }

    /// Swings for a frame, unless that would crush someone.
    pub fn swing(&mut self, world: &mut World) {
        self.delay = if self.callers > 0 {
            Self::DELAY
        } else {
            self.delay - TICK
        };
        let angle = (self.angle + Self::SPEED.copysign(self.delay) * TICK).clamp(0.0, FRAC_PI_2);
        let rotation = self.rotation * Quat::from_rotation_y(angle);
        let pushed = world
            .on_layers(WALKERS)
            .deepest_contact(&LEAF.transformed(rotation, self.hinge));
        if pushed.is_none_or(|pushed| pushed.hit.depth <= Self::MAX_PUSH) {
            self.angle = angle;
            world.set_pose(self.id, rotation, self.hinge);
        }
    }
}

/// A column that rises out of the ground, turning as it does, and sinks again.
pub struct Lift {
    pub id: ColliderId,
    /// From 0 at the bottom to 1 at the top.
    pub progress: f32,
    /// The middle of its deck when it is down.
    pub bottom: Vec3,
}

impl Lift {
    pub const RADIUS: f32 = 2.5;
    pub const RISE: f32 = 3.0;
    /// Seconds to go up and down.
    pub const PERIOD: f32 = 7.0;

    pub fn new(world: &mut World, ground: Vec3) -> Self {
        let bottom = ground + Vec3::Y * 0.15;
        let column = Cylinder::new(Vec3::NEG_Y * (Self::RISE + 0.5), Vec3::ZERO, Self::RADIUS);
        // Only the head of a rider who is nearly at the top reaches it.
        let above = bottom + Vec3::Y * (Self::RISE + 1.6);
        let top = Cylinder::new(above, above + Vec3::Y * 0.2, Self::RADIUS);
        world.insert(zone(top), Thing::Zone(Zone::LiftTop));
        Self {
            id: world.insert(
                object(column).with_pose(Quat::IDENTITY, bottom),
                Thing::Lift,
            ),
            progress: 0.0,
            bottom,
        }
    }

    /// Goes to where it is at a time. Returns what takes a point on it from its old place to its new.
    pub fn move_to(&mut self, seconds: f32, world: &mut World) -> Affine3A {
        let (rotation, translation) = self.pose();
        let before = Affine3A::from_rotation_translation(rotation, translation);
        // A wave with its crests cut off, so that the lift waits at both ends.
        self.progress = (0.5 - 0.6 * (TAU * seconds / Self::PERIOD).cos()).clamp(0.0, 1.0);
        let (rotation, translation) = self.pose();
        world.set_pose(self.id, rotation, translation);
        Affine3A::from_rotation_translation(rotation, translation) * before.inverse()
    }

    fn pose(&self) -> (Quat, Vec3) {
        let deck = self.bottom + Vec3::Y * Self::RISE * self.progress;
        (Quat::from_rotation_y(FRAC_PI_2 * self.progress), deck)
    }
}
