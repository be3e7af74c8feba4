//! What is seen to move but is no collider: the robot that stands for the player's capsule, bullets,
//! and the chips of their hits.

use macroquad::prelude::{Affine3A, Mat3, Quat, Vec3, vec3};
use playground::Game;
use playground::props::random;
use playground::weapons::{BULLET_RADIUS, BURST_LIFETIME};
use sweepcast::{Aabb, Capsule, Sphere};

use super::models::Model;
use super::paint::{Paint, Pattern};

const SHELL: Paint = Paint::plain(vec3(0.96, 0.96, 0.94));
const TRIM: Paint = Paint::plain(vec3(0.95, 0.36, 0.2));
const JOINT: Paint = Paint::plain(vec3(0.2, 0.24, 0.32));
const GLOW: Paint = Paint::new(vec3(1.0, 0.92, 0.45), Pattern::Unlit);

/// Each faces -Z.
pub struct Actors {
    body: Model,
    /// From the hip.
    leg: Model,
    bullet: Model,
}

impl Actors {
    pub fn new() -> Self {
        let limb =
            |a: [f32; 3], b: [f32; 3], radius: f32| Capsule::new(a.into(), b.into(), radius).into();
        let ball = |center: [f32; 3], radius: f32| Sphere::new(center.into(), radius).into();
        let block = |min: [f32; 3], max: [f32; 3]| Aabb::new(min.into(), max.into()).into();
        Self {
            body: Model::of_shapes([
                (limb([0.0, 0.85, 0.0], [0.0, 1.05, 0.0], 0.28), SHELL),
                (ball([0.0, 1.53, 0.0], 0.25), SHELL),
                (limb([-0.08, 1.55, -0.14], [0.08, 1.55, -0.14], 0.12), JOINT),
                (limb([-0.22, 1.53, 0.0], [0.22, 1.53, 0.0], 0.08), TRIM),
                (block([-0.19, 0.8, 0.15], [0.19, 1.24, 0.38]), TRIM),
                (block([-0.12, 1.08, 0.3], [0.12, 1.14, 0.39]), GLOW),
                (limb([-0.3, 1.15, 0.0], [-0.38, 0.78, -0.06], 0.08), JOINT),
                (limb([0.3, 1.15, 0.0], [0.35, 1.02, -0.2], 0.08), JOINT),
                (limb([0.33, 1.08, -0.15], [0.3, 1.1, -0.55], 0.085), TRIM),
            ]),
            leg: Model::of_shapes([
                (limb([0.0; 3], [0.0, -0.5, 0.0], 0.095), JOINT),
                (limb([0.0, -0.57, 0.02], [0.0, -0.57, -0.1], 0.11), TRIM),
            ]),
            bullet: Model::of_shapes([(limb([0.0; 3], [0.0, 0.0, 0.6], BULLET_RADIUS), GLOW)]),
        }
    }

    pub fn add_to(&self, frame: &mut Model, game: &Game) {
        let player = &game.player;
        let facing = |way: Vec3, place: Vec3| {
            let right = way.cross(Vec3::Y).normalize_or(Vec3::X);
            Affine3A::from_mat3_translation(Mat3::from_cols(right, right.cross(way), -way), place)
        };
        // With the camera against a wall, the robot would fill the view.
        if game.camera.eye().distance(player.head()) > 1.1 {
            let pose = facing(player.facing, player.feet);
            frame.add_posed(&self.body, pose);
            let stride = match player.ground {
                Some(_) => 0.16 * player.velocity.length() * (2.8 * player.distance).sin(),
                None => 0.6,
            };
            for side in [-1.0, 1.0] {
                let (swing, hip) = (
                    Quat::from_rotation_x(side * stride),
                    vec3(0.14 * side, 0.67, 0.0),
                );
                frame.add_posed(
                    &self.leg,
                    pose * Affine3A::from_rotation_translation(swing, hip),
                );
            }
        }
        for bullet in &game.weapons.bullets {
            frame.add_posed(
                &self.bullet,
                facing(bullet.velocity.normalize(), bullet.position),
            );
        }

        for burst in &game.weapons.bursts {
            let paint = Paint::plain(Paint::of(burst.thing).unwrap_or(SHELL).color);
            let size = 0.11 * burst.strength * (1.0 - burst.age / BURST_LIFETIME).sqrt();
            let cube = Aabb::from_center_half_extents(Vec3::ZERO, Vec3::splat(size));
            let chip = Model::of_shapes([(cube.into(), paint)]);
            for number in 0..12 {
                let seed = burst.point.x.to_bits() / 64 + 3 * number;
                let scatter = Vec3::from([0, 1, 2].map(|axis| random(seed + axis))) - 0.5;
                let velocity = (burst.normal + 2.5 * scatter) * 3.0 * burst.strength.sqrt();
                let place =
                    burst.point + (velocity + Vec3::Y * (2.0 - 6.0 * burst.age)) * burst.age;
                let tumble = Quat::from_scaled_axis(scatter * (3.0 + 20.0 * burst.age));
                frame.add_posed(&chip, Affine3A::from_rotation_translation(tumble, place));
            }
        }
    }
}
