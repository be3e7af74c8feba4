//! A small ray tracer: the field from above, and close views of the tunnel and of a crater.

use glam::{Vec3, Vec3Swizzles, vec3};
use image::RgbImage;
use sweepcast::batch::Capsules;
use sweepcast::{Capsule, HeightField, Indexed, Ray, RayHit, ShapeSet};

use crate::character::capsule;
use crate::ground::{Ground, HILL_RADIUS, LEAST_WIDTH};
use crate::render::{BACKDROP, Camera, SKY, STONE, TO_SUN, daylight, pixel, render};
use crate::tour::Tour;

const WIDTH: u32 = 1284;
const OVERVIEW_HEIGHT: u32 = 640;
const VIEW_HEIGHT: u32 = 280;
const VIEWS: u32 = 3;
const GUTTER: u32 = 4;

const GRASS: Vec3 = vec3(0.17, 0.3, 0.11);
const ROCK: Vec3 = vec3(0.33, 0.3, 0.24);
const SOIL: Vec3 = vec3(0.2, 0.1, 0.05);
const PATH: Vec3 = vec3(1.0, 0.3, 0.02);
const CHARACTER: Vec3 = vec3(0.04, 0.35, 1.0);

/// How far off a surface shadow rays start.
const BIAS: f32 = 0.02;

/// All that one camera sees.
struct View<'a> {
    ground: &'a Ground,
    /// The field before any blast.
    untouched: &'a HeightField<Vec3>,
    camera: Camera,
    path: Capsules<Vec3>,
    character: [Capsule<Vec3>; 1],
    background: Vec3,
}

impl View<'_> {
    fn colour(&self, ray: Ray<Vec3>) -> Vec3 {
        let surface = self.ground.world.ray_cast(&ray, f32::INFINITY);
        let depth = surface.map_or(f32::INFINITY, |first| first.hit.t);
        let glow = |colour: Vec3, normal: Vec3| colour * (0.65 + 0.35 * normal.dot(TO_SUN));
        if let Some(first) = self.character.ray_cast(&ray, depth) {
            glow(CHARACTER, first.hit.normal)
        } else if let Some(first) = self.path.ray_cast(&ray, depth) {
            glow(PATH, first.hit.normal)
        } else {
            surface.map_or(self.background, |first| self.shade(first))
        }
    }

    fn shade(&self, first: Indexed<RayHit<Vec3>>) -> Vec3 {
        let RayHit { point, normal, .. } = first.hit;
        let solids = self.ground.world.chain(&self.character);
        let is_blocked = |way: Vec3| {
            solids.ray_blocked(&Ray::new(point + normal * BIAS, way), 0.0, f32::INFINITY)
        };
        let is_under_a_roof = is_blocked((Vec3::Y + 0.2 * normal).normalize());
        let light = daylight(normal, is_blocked(TO_SUN)) * if is_under_a_roof { 0.45 } else { 1.0 };
        if first.index != self.ground.field_id.index() {
            // A tint for each voxel tells them apart.
            let tint = (first.part as u32).wrapping_mul(0x9E37_79B9) as f32 / u32::MAX as f32;
            return light * STONE * (0.6 + 0.2 * tint);
        }
        let blasted = self
            .untouched
            .height_at(point.xz().into())
            .map_or(0.0, |y| y - point.y);
        let steepness = (5.0 * (0.92 - normal.y)).clamp(0.0, 1.0);
        light
            * GRASS
                .lerp(ROCK, steepness)
                .lerp(SOIL, (6.0 * blasted).clamp(0.0, 1.0))
    }
}

pub fn draw(ground: &Ground, untouched: &HeightField<Vec3>, tour: &Tour) -> RgbImage {
    let view =
        |target: Vec3, from: Vec3, spread: f32, feet: Vec3, path_radius: f32, background: Vec3| {
            let points: Vec<Vec3> = (tour.path.iter().step_by(tour.path.len() / 400 + 1))
                .map(|&feet| feet + Vec3::Y * path_radius)
                .collect();
            // The eye stays above the ground.
            let eye = target + from;
            let least = ground
                .field()
                .height_at(eye.xz().into())
                .map_or(eye.y, |y| y + 1.0);
            let eye = eye.with_y(eye.y.max(least));
            View {
                ground,
                untouched,
                camera: Camera::new(eye, (target - eye).normalize(), spread),
                path: (points
                    .windows(2)
                    .map(|ends| Capsule::new(ends[0], ends[1], path_radius)))
                .collect(),
                character: [capsule(feet)],
                background,
            }
        };
    // Where the character was when it was nearest to a point, seen from above.
    let feet_near = |point: Vec3| {
        let distance = |feet: &Vec3| feet.xz().distance(point.xz());
        let nearest = tour
            .path
            .iter()
            .copied()
            .min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.unwrap_or_default()
    };
    let outwards = vec3(-1.0, 0.0, 1.0).normalize();
    let (middle, mouth) = (feet_near(Vec3::ZERO), feet_near(outwards * HILL_RADIUS));
    let crater = tour.craters.last().copied().unwrap_or(middle);
    let from_afar = vec3(-0.25, 0.62, 0.95) * LEAST_WIDTH;
    let overview = view(
        middle + from_afar.with_y(0.0) * 0.08,
        from_afar,
        0.6,
        mouth,
        0.2,
        BACKDROP,
    );
    let behind = feet_near(outwards * 2.0) - feet_near(outwards * 7.0);
    let views = [
        view(
            mouth + Vec3::Y * 2.0,
            vec3(-8.0, 3.0, 13.0),
            0.6,
            mouth,
            0.05,
            SKY,
        ),
        view(
            middle - behind + Vec3::Y * 1.2,
            behind * 1.2 + Vec3::Y * 0.6,
            0.8,
            mouth,
            0.05,
            SKY,
        ),
        view(
            crater,
            vec3(-7.0, 8.0, 12.0),
            0.8,
            feet_near(crater),
            0.05,
            SKY,
        ),
    ];

    let view_width = (WIDTH - GUTTER) / VIEWS;
    render(WIDTH, OVERVIEW_HEIGHT + VIEW_HEIGHT + GUTTER, |x, y| {
        let (view, place, size) = match y.checked_sub(OVERVIEW_HEIGHT) {
            None => (Some(&overview), [x, y], [WIDTH, OVERVIEW_HEIGHT]),
            Some(y) => (
                views.get((x / view_width) as usize),
                [(x % view_width).wrapping_sub(GUTTER), y],
                [view_width - GUTTER, VIEW_HEIGHT],
            ),
        };
        view.filter(|_| place[0] < size[0] && place[1] < size[1])
            .map_or(BACKDROP, |view| {
                pixel(&view.camera, place, size, |ray| view.colour(ray))
            })
    })
}
