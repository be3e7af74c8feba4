//! A camera on a boom, over the player's shoulder.

use glam::{Quat, Vec2, Vec3, vec3};
use sweepcast::{Ray, ShapeSet};

use crate::character::{lens, next_boom_length};
use crate::things::{VISIBLE, World};

const MAX_PITCH: f32 = 1.35;
/// From the head to the boom's pivot, before the turn.
const SHOULDER: Vec3 = vec3(0.7, 0.7, 0.0);
/// How quickly the pivot follows a step, in shares of the way a second.
const FOLLOW_RATE: f32 = 14.0;

pub struct Camera {
    /// To the right of -Z, and upwards, in radians.
    pub angles: Vec2,
    pub pivot: Vec3,
    height: f32,
    boom_length: f32,
}

impl Camera {
    pub fn new(head: Vec3, target: Vec3) -> Self {
        Self {
            angles: Self::angles_of(target - head).with_y(-0.15),
            pivot: head,
            height: head.y,
            boom_length: f32::INFINITY,
        }
    }

    pub fn angles_of(direction: Vec3) -> Vec2 {
        let pitch = direction.y.atan2(direction.x.hypot(direction.z));
        Vec2::new(direction.x.atan2(-direction.z), pitch)
    }

    pub fn turn(&mut self, by: Vec2) {
        self.angles += by;
        self.angles.y = self.angles.y.clamp(-MAX_PITCH, MAX_PITCH);
    }

    /// Takes -Z to the level direction that it looks in.
    pub fn heading(&self) -> Quat {
        Quat::from_rotation_y(-self.angles.x)
    }

    pub fn direction(&self) -> Vec3 {
        self.heading() * Quat::from_rotation_x(self.angles.y) * Vec3::NEG_Z
    }

    pub fn eye(&self) -> Vec3 {
        self.pivot - self.direction() * self.boom_length
    }

    /// Through the crosshair. It starts beside the player, so that it hits nothing behind them.
    pub fn sight(&self) -> Ray<Vec3> {
        Ray::new(self.pivot, self.direction())
    }

    /// The lens is swept from the head to the pivot and on to the eye, so no wall is between them.
    pub fn follow(&mut self, head: Vec3, seconds: f32, world: &World) {
        let walls = world.on_layers(VISIBLE);
        self.height = head.y + (self.height - head.y) * (-FOLLOW_RATE * seconds).exp();
        let way = head.with_y(self.height) + self.heading() * SHOULDER - head;
        // A little short of a wall, or the boom's sweep would start in touch with it.
        let blocked = walls.sweep(&lens(head), way);
        self.pivot = head + way * blocked.map_or(1.0, |first| 0.9 * first.hit.t);
        let back = -self.direction();
        self.boom_length = next_boom_length(self.boom_length, self.pivot, back, seconds, &walls);
    }
}
