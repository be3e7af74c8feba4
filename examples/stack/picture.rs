//! The scene at the end, ray traced, with the floor's triangles and the ball's track.

use glam::{Vec3, vec3};
use image::RgbImage;
use sweepcast::{Capsule, Ray, ShapeSet, contains_point};

use crate::render::{Camera, SKY, STONE, daylight, pixel, render, sunbeam};
use crate::scene::{BALL_RADIUS, Scene};

const SIZE: [u32; 2] = [1200, 720];

const TOWER: Vec3 = vec3(0.04, 0.25, 0.9);
const PYRAMID: Vec3 = vec3(0.9, 0.4, 0.05);
const TUMBLER: Vec3 = vec3(0.05, 0.55, 0.2);
const BALL: Vec3 = vec3(0.9, 0.03, 0.05);

pub fn draw(scene: &Scene, ball_path: &[Vec3]) -> RgbImage {
    let eye = vec3(-6.0, 11.0, 27.0);
    let camera = Camera::new(eye, (vec3(-0.3, 3.2, 0.0) - eye).normalize(), 0.52);
    let on_floor =
        |center: Option<&Vec3>| center.copied().unwrap_or_default() - Vec3::Y * BALL_RADIUS;
    let track = Capsule::new(
        on_floor(ball_path.first()),
        on_floor(ball_path.last()),
        0.05,
    );
    render(SIZE[0], SIZE[1], |x, y| {
        pixel(&camera, [x, y], SIZE, |ray| colour(scene, &track, &ray))
    })
}

fn colour(scene: &Scene, track: &Capsule<Vec3>, ray: &Ray<Vec3>) -> Vec3 {
    let world = &scene.world;
    let Some(first) = world.ray_cast(ray, f32::INFINITY) else {
        return SKY;
    };
    let shade = 0.7 + 0.15 * (first.index % 3) as f32;
    let paint = match first.index {
        body if scene.tower.contains(&body) => TOWER * shade,
        body if scene.pyramid.contains(&body) => PYRAMID * shade,
        body if scene.tumblers.contains(&body) => TUMBLER * shade,
        body if body == scene.ball || contains_point(track, first.hit.point) => BALL,
        _ => STONE * (0.6 + 0.15 * (first.part % 2) as f32),
    };
    let beam = sunbeam(first.hit.point + first.hit.normal * 1e-3, 30.0);
    paint * daylight(first.hit.normal, world.ray_blocked(&beam, 0.0, 1.0))
}
