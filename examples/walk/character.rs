//! A third-person character: a capsule under gravity, and a camera on a boom.

use glam::Vec3;
use sweepcast::slide::Mover;
use sweepcast::{Capsule, ShapeSet, Sphere};

/// Seconds in a frame.
pub const TICK: f32 = 1.0 / 60.0;

pub const GRAVITY: f32 = 9.81;
const RADIUS: f32 = 0.4;
const HEIGHT: f32 = 1.8;
const BOOM_LENGTH: f32 = 6.0;
/// Metres a second at which the boom grows back once it is clear.
const BOOM_SPEED: f32 = 4.0;

pub fn mover() -> Mover<Vec3> {
    Mover::new(Vec3::Y, 0.01)
        .max_slope(45_f32.to_radians())
        .step_height(0.4)
        .snap_distance(0.4)
}

pub fn capsule(feet: Vec3) -> Capsule<Vec3> {
    let (low, high) = (Vec3::Y * RADIUS, Vec3::Y * (HEIGHT - RADIUS));
    Capsule::new(feet + low, feet + high, RADIUS)
}

/// A sphere rather than a ray, to keep the camera's near plane out of the wall too.
pub fn lens(center: Vec3) -> Sphere<Vec3> {
    Sphere::new(center, 0.25)
}

/// A boom shortens at once before a wall, and grows back slowly.
pub fn next_boom_length(
    length: f32,
    pivot: Vec3,
    direction: Vec3,
    seconds: f32,
    level: &impl ShapeSet<Vector = Vec3>,
) -> f32 {
    let blocked = level.sweep(&lens(pivot), direction * BOOM_LENGTH);
    let room = BOOM_LENGTH * blocked.map_or(1.0, |first| first.hit.t);
    room.min(length + BOOM_SPEED * seconds)
}

#[derive(Clone, Copy)]
pub struct Character {
    pub feet: Vec3,
    pub is_grounded: bool,
    fall_speed: f32,
    facing: Vec3,
    boom_length: f32,
}

impl Character {
    pub fn new(feet: Vec3) -> Self {
        Self {
            feet,
            is_grounded: true,
            fall_speed: 0.0,
            facing: Vec3::Z,
            boom_length: 0.0,
        }
    }

    /// One frame, at the level velocity that the player asks for.
    pub fn update(&mut self, velocity: Vec3, level: &impl ShapeSet<Vector = Vec3>) {
        self.fall_speed += GRAVITY * TICK;
        let motion = (velocity - Vec3::Y * self.fall_speed) * TICK;
        let movement = mover().move_and_slide(&capsule(self.feet), motion, level);
        self.feet += movement.displacement;
        self.is_grounded = movement.ground.is_some();
        if self.is_grounded {
            self.fall_speed = 0.0;
        }

        self.facing = (self.facing + velocity * TICK).normalize_or(Vec3::Z);
        let direction = self.boom_direction();
        self.boom_length = next_boom_length(self.boom_length, self.head(), direction, TICK, level);
    }

    pub fn head(&self) -> Vec3 {
        capsule(self.feet).b
    }

    pub fn camera(&self) -> Vec3 {
        self.head() + self.boom_direction() * self.boom_length
    }

    /// Behind, above, and over one shoulder.
    pub fn boom_direction(&self) -> Vec3 {
        (Vec3::Y * 0.4 - self.facing + self.facing.cross(Vec3::Y) * 0.3).normalize()
    }
}
