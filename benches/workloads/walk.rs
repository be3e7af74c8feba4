//! The frames of a character that wanders over a level under gravity.

use glam::Vec3;
use sweepcast::slide::Mover;
use sweepcast::{Capsule, ShapeSet};

use super::COUNT;
use super::meshes::Scene;
use super::random::Random;

pub const SKIN: f32 = 0.01;
pub const STEP_HEIGHT: f32 = 0.3;
pub const SNAP_DISTANCE: f32 = 0.3;

/// What each frame adds to a fall, at 60 frames a second.
pub const GRAVITY: f32 = 9.81 / 3600.0;

/// Frames from one random starting place.
const LIFE: usize = 256;

pub fn mover() -> Mover<Vec3> {
    Mover::new(Vec3::Y, SKIN)
        .step_height(STEP_HEIGHT)
        .snap_distance(SNAP_DISTANCE)
}

/// The capsule and its motion in each frame. It walks 0.05 to 0.2 a frame and turns about once a
/// second, so it spends much of its time against walls. A fall off the level ends a life.
pub fn frames(scene: &Scene) -> Vec<(Capsule<Vec3>, Vec3)> {
    let mut random = Random::new(3);
    let mut frames = Vec::with_capacity(COUNT + LIFE);
    while frames.len() < COUNT {
        let mut capsule = spawn(scene, &mut random);
        let (mut velocity, mut fall) = (Vec3::ZERO, GRAVITY);
        for age in 0..LIFE {
            if age == 0 || random.index(60) == 0 {
                velocity = any_velocity(&mut random);
            }
            let motion = velocity - Vec3::Y * fall;
            frames.push((capsule, motion));
            let movement = mover().move_and_slide(&capsule, motion, &scene.mesh);
            capsule = capsule.translated(movement.displacement);
            fall = GRAVITY + movement.ground.map_or(fall, |_| 0.0);
            if fall > 30.0 * GRAVITY {
                break;
            }
        }
    }
    frames.truncate(COUNT);
    frames
}

pub fn any_velocity(random: &mut Random) -> Vec3 {
    random.direction().with_y(0.0).normalize() * random.between(0.05, 0.2)
}

/// A free capsule, 1.8 tall, just above a triangle that is nearly flat.
pub fn spawn(scene: &Scene, random: &mut Random) -> Capsule<Vec3> {
    loop {
        let (point, normal) = scene.on_surface(random);
        let capsule = Capsule::new(point + Vec3::Y * 0.45, point + Vec3::Y * 1.45, 0.4);
        if normal.y > 0.9 && !scene.mesh.any_overlap(&capsule) {
            return capsule;
        }
    }
}
