//! A small ray tracer: the level from above, and four views from the character's camera.

use glam::{Vec3, vec3};
use image::RgbImage;
use sweepcast::batch::Capsules;
use sweepcast::{Aabb, Capsule, Compound, Mesh, Ray, ShapeSet};

use crate::character::{Character, capsule};
use crate::render::{
    BACKDROP, Camera, SKY, STONE, TO_SUN, daylight, pixel, render, shadow_bias, sunbeam,
};
use crate::scenery::Scenery;
use crate::tour::interest;

const WIDTH: u32 = 1284;
const OVERVIEW_HEIGHT: u32 = 680;
const VIEW_HEIGHT: u32 = 210;
const VIEWS: u32 = 4;
const GUTTER: u32 = 4;

const GRASS: Vec3 = vec3(0.17, 0.3, 0.11);
const PROP: Vec3 = vec3(0.42, 0.2, 0.1);
const PATH_START: Vec3 = vec3(1.0, 0.42, 0.0);
const PATH_END: Vec3 = vec3(1.0, 0.02, 0.16);
const CHARACTER: Vec3 = vec3(0.04, 0.35, 1.0);

/// All that one camera sees.
struct View<'a> {
    level: &'a Mesh<Vec3>,
    props: &'a Compound<Vec3>,
    camera: Camera,
    path: Capsules<Vec3>,
    characters: Capsules<Vec3>,
    background: Vec3,
    /// How far shadow rays start off a surface.
    bias: f32,
    /// The level's diagonal.
    size: f32,
}

impl View<'_> {
    fn surfaces(&self) -> impl ShapeSet<Vector = Vec3> {
        self.level.one_sided().chain(self.props)
    }

    fn pixel(&self, place: [u32; 2], size: [u32; 2]) -> Vec3 {
        pixel(&self.camera, place, size, |ray| self.colour(ray))
    }

    fn colour(&self, ray: Ray<Vec3>) -> Vec3 {
        // From one side only, to see into rooms through their ceilings.
        let surface = self.surfaces().ray_cast(&ray, f32::INFINITY);
        let depth = surface.map_or(f32::INFINITY, |first| first.hit.t);
        let glow = |colour: Vec3, normal: Vec3| colour * (0.65 + 0.35 * normal.dot(TO_SUN));

        let path = self.path.ray_cast(&ray, f32::INFINITY);
        let nearest = path.map_or(depth, |first| first.hit.t.min(depth));
        if let Some(first) = self.characters.ray_cast(&ray, nearest) {
            return glow(CHARACTER, first.hit.normal);
        }
        let behind = surface.map_or(self.background, |first| {
            self.shade(first.hit.point, first.hit.normal, first.index)
        });
        path.map_or(behind, |first| {
            let colour = PATH_START.lerp(PATH_END, first.index as f32 / self.path.len() as f32);
            let opacity = if first.hit.t <= depth { 1.0 } else { 0.3 };
            behind.lerp(glow(colour, first.hit.normal), opacity)
        })
    }

    fn shade(&self, point: Vec3, normal: Vec3, index: usize) -> Vec3 {
        let to_sun = Ray::new(point + normal * self.bias, TO_SUN);
        let is_shaded = self
            .surfaces()
            .ray_blocked(&sunbeam(to_sun.origin, self.size), 0.0, 1.0)
            || self.characters.ray_blocked(&to_sun, 0.0, f32::INFINITY);
        daylight(normal, is_shaded)
            * if index >= self.level.len() {
                PROP
            } else if is_lawn(self.level, index, normal) {
                GRASS
            } else {
                STONE
            }
    }
}

/// Levels have no materials, so anything that faces up and spans a square cell is taken for grass.
fn is_lawn(level: &Mesh<Vec3>, index: usize, normal: Vec3) -> bool {
    let bounds = level.triangle(index).aabb();
    let size = bounds.max - bounds.min;
    let is_cell = (1.0..2.5).contains(&size.x) && (size.x - size.z).abs() < 0.01;
    normal.y > 0.6 && is_cell && (size.y > 0.0 || bounds.min.y == 0.0)
}

fn path(frames: &[Character], radius: f32) -> Capsules<Vec3> {
    let points: Vec<Vec3> = (frames.iter().step_by(frames.len() / 700 + 1))
        .map(|frame| frame.feet + Vec3::Y * radius)
        .collect();
    let piece = |ends: &[Vec3]| Capsule::new(ends[0], ends[1], radius);
    points.windows(2).map(piece).collect()
}

/// In each quarter of the walk, a frame with a good climb, much ahead to see, and a long boom.
fn highlights(level: &Mesh<Vec3>, frames: &[Character]) -> Vec<Character> {
    let appeal = |&index: &usize| {
        let (frame, later) = (frames[index], frames[(index + 40).min(frames.len() - 1)]);
        let rise = later.feet.y - frames[index.saturating_sub(20)].feet.y;
        let boom = frame.camera().distance(frame.head());
        (100.0 * (rise + interest(level, later.feet) + boom)) as i32
    };
    let border = |view: u32| frames.len() * view as usize / VIEWS as usize;
    let best = |view| (border(view)..border(view + 1)).max_by_key(appeal);
    (0..VIEWS)
        .map(|view| frames[best(view).unwrap_or(0)])
        .collect()
}

pub fn draw(scenery: &Scenery, bounds: &Aabb<Vec3>, frames: &[Character]) -> RgbImage {
    let Scenery { mesh: level, props } = scenery;
    let size = bounds.min.distance(bounds.max);
    let bias = shadow_bias(bounds);
    let highlights = highlights(level, frames);
    let extent = bounds.max - bounds.min;
    let ahead = if extent.z > 1.2 * extent.x {
        vec3(-0.74, -0.66, -0.2)
    } else {
        vec3(-0.2, -0.66, -0.74)
    };
    let overview = View {
        level,
        props,
        camera: Camera::overview(level, bounds, ahead, WIDTH as f32 / OVERVIEW_HEIGHT as f32),
        path: path(frames, size / 450.0),
        characters: highlights.iter().map(|frame| capsule(frame.feet)).collect(),
        background: BACKDROP,
        bias,
        size,
    };
    let chase = |frame: &Character| View {
        level,
        props,
        camera: Camera::new(frame.camera(), -frame.boom_direction(), 0.8),
        path: path(frames, 0.06),
        characters: [capsule(frame.feet)].into_iter().collect(),
        background: SKY,
        bias,
        size,
    };
    let views: Vec<View> = highlights.iter().map(chase).collect();

    let view_width = (WIDTH - GUTTER) / VIEWS;
    render(WIDTH, OVERVIEW_HEIGHT + VIEW_HEIGHT + GUTTER, |x, y| {
        if y < OVERVIEW_HEIGHT {
            return overview.pixel([x, y], [WIDTH, OVERVIEW_HEIGHT]);
        }
        let (view, x, y) = (x / view_width, x % view_width, y - OVERVIEW_HEIGHT);
        match views.get(view as usize) {
            Some(view) if x >= GUTTER && y < VIEW_HEIGHT => {
                view.pixel([x - GUTTER, y], [view_width - GUTTER, VIEW_HEIGHT])
            }
            _ => BACKDROP,
        }
    })
}
