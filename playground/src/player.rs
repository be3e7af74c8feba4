//! The character: a capsule that the library's mover walks, and that the lift carries.

use glam::{Quat, Vec3};
use sweepcast::world::{Collider, ColliderId};
use sweepcast::{Capsule, Indexed, RigidMotion, SweepHit};

use crate::character::{capsule, mover};
use crate::things::{CRATES, PLAYER, SOLID, Thing, World, ZONES};
use crate::traces::Traces;

pub const SPEED: f32 = 5.0;
/// In metres a second squared, on the ground and in the air.
const ACCELERATIONS: [f32; 2] = [40.0, 14.0];
/// Stronger than the real one, which feels slow in a jump.
const GRAVITY: f32 = 20.0;
const JUMP_SPEED: f32 = 7.2;

pub struct Player {
    pub id: ColliderId,
    pub feet: Vec3,
    pub velocity: Vec3,
    /// What it stands on.
    pub ground: Option<ColliderId>,
    /// The level direction that its body is turned to.
    pub facing: Vec3,
    /// How far it has walked, which swings its legs.
    pub distance: f32,
}

impl Player {
    pub fn new(world: &mut World, feet: Vec3) -> Self {
        let body = Collider::new(capsule(Vec3::ZERO)).with_pose(Quat::IDENTITY, feet);
        let body = body.with_layers(PLAYER).with_mask(CRATES | ZONES);
        Self {
            id: world.insert(body, Thing::Player),
            feet,
            velocity: Vec3::ZERO,
            ground: None,
            facing: Vec3::NEG_Z,
            distance: 0.0,
        }
    }

    pub fn shape(&self) -> Capsule<Vec3> {
        capsule(self.feet)
    }

    pub fn head(&self) -> Vec3 {
        self.shape().b
    }

    /// Goes along with a platform that has just moved, as far as everything else allows.
    pub fn ride(&mut self, platform: ColliderId, motion: RigidMotion<Vec3>, world: &World) {
        let solids = world.on_layers(SOLID);
        let walls = solids.filtered(|index| index != platform.index());
        let carry = motion.apply_to_point(self.feet, 1.0) - self.feet;
        let movement = (mover().snap_distance(0.0)).move_and_slide(&self.shape(), carry, &walls);
        self.feet += movement.displacement;
        self.facing = Quat::from_scaled_axis(motion.spin()) * self.facing;
    }

    pub fn jump(&mut self) {
        if self.ground.take().is_some() {
            self.velocity.y = JUMP_SPEED;
        }
    }

    pub fn turn_towards(&mut self, direction: Vec3, seconds: f32) {
        let Some(wanted) = direction.with_y(0.0).try_normalize() else {
            return;
        };
        let angle = (self.facing.cross(wanted).y).atan2(self.facing.dot(wanted));
        let turn = Quat::from_rotation_y(angle * (1.0 - (-12.0 * seconds).exp()));
        self.facing = (turn * self.facing).normalize();
    }

    /// Speeds up towards a level velocity, moves, and returns the surfaces that it met.
    pub fn walk(
        &mut self,
        wanted: Vec3,
        seconds: f32,
        world: &mut World,
        traces: &mut Traces,
    ) -> Vec<Indexed<SweepHit<Vec3>>> {
        let change = ACCELERATIONS[usize::from(self.ground.is_none())] * seconds;
        let level = self.velocity.with_y(0.0).move_towards(wanted, change);
        // The mean of the frame's two speeds makes a jump as high at every frame rate.
        let motion = level.with_y(self.velocity.y - 0.5 * GRAVITY * seconds) * seconds;
        self.velocity = level.with_y(self.velocity.y - GRAVITY * seconds);

        let (shape, solids, mut hits) = (self.shape(), world.on_layers(SOLID), Vec::new());
        let movement = mover().move_and_slide_with(&shape, motion, &solids, |hit| hits.push(hit));
        self.feet += movement.displacement;
        self.distance += movement.displacement.with_y(0.0).length();
        self.ground = movement.ground.and_then(|ground| world.id(ground.index));
        world.set_pose(self.id, Quat::IDENTITY, self.feet);

        if hits.iter().any(|found| found.hit.normal.y < -0.5) {
            self.velocity.y = self.velocity.y.min(0.0);
        }
        if self.ground.is_some() || movement.wedged {
            self.velocity.y = 0.0;
        }
        let marks = hits.iter().map(|found| [found.hit.point, found.hit.normal]);
        traces.add(shape, movement.displacement, marks.collect());
        hits
    }
}
