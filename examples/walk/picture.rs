//! A small ray tracer: the level from above, and four views from the character's camera.

use std::io::{BufWriter, IsTerminal};
use std::path::Path;
use std::sync::Mutex;

use glam::{Vec2, Vec3, vec2, vec3};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ImageResult, Rgb, RgbImage};
use sweepcast::batch::Capsules;
use sweepcast::{Aabb, Capsule, Mesh, Ray, ShapeSet};

use crate::character::{Character, capsule};
use crate::tour::interest;

const WIDTH: u32 = 1284;
const OVERVIEW_HEIGHT: u32 = 680;
const VIEW_HEIGHT: u32 = 210;
const VIEWS: u32 = 4;
const GUTTER: u32 = 4;

const TO_SUN: Vec3 = vec3(-0.68, 0.64, 0.358);
const BACKDROP: Vec3 = vec3(0.012, 0.02, 0.038);
const SKY: Vec3 = vec3(0.45, 0.62, 0.85);
const GRASS: Vec3 = vec3(0.17, 0.3, 0.11);
const STONE: Vec3 = vec3(0.74, 0.63, 0.48);
const PATH_START: Vec3 = vec3(1.0, 0.42, 0.0);
const PATH_END: Vec3 = vec3(1.0, 0.02, 0.16);
const CHARACTER: Vec3 = vec3(0.04, 0.35, 1.0);

struct Camera {
    eye: Vec3,
    /// Ahead, and the offsets from that to the right edge and as far upwards.
    axes: [Vec3; 3],
}

impl Camera {
    fn new(eye: Vec3, ahead: Vec3, spread: f32) -> Self {
        let right = ahead.cross(Vec3::Y).normalize();
        let axes = [ahead, right * spread, right.cross(ahead) * spread];
        Self { eye, axes }
    }

    /// Looks down from afar, with the level and the character on it just in view.
    fn overview(level: &Mesh<Vec3>, bounds: &Aabb<Vec3>) -> Self {
        let headroom = Vec3::Y * 2.0;
        let size = bounds.max + headroom - bounds.min;
        let ahead = if size.z > 1.2 * size.x {
            vec3(-0.74, -0.66, -0.2)
        } else {
            vec3(-0.2, -0.66, -0.74)
        };
        let ahead = ahead.normalize();
        let eye = bounds.min.midpoint(bounds.max) - ahead * 1.2 * size.length();
        let [_, right, up] = Self::new(eye, ahead, 1.0).axes;
        let (mut min, mut max) = (Vec2::INFINITY, Vec2::NEG_INFINITY);
        for corner in level.triangles().flat_map(|triangle| triangle.vertices()) {
            for way in [corner - eye, corner + headroom - eye] {
                let seen = vec2(way.dot(right), way.dot(up)) / way.dot(ahead);
                (min, max) = (min.min(seen), max.max(seen));
            }
        }
        let (middle, span) = (min.midpoint(max), max - min);
        let spread = 0.52 * span.x.max(span.y * WIDTH as f32 / OVERVIEW_HEIGHT as f32);
        let ahead = ahead + right * middle.x + up * middle.y;
        let axes = [ahead, right * spread, up * spread];
        Self { eye, axes }
    }

    fn ray(&self, at: Vec2) -> Ray<Vec3> {
        let [ahead, right, up] = self.axes;
        Ray::new(self.eye, (ahead + right * at.x - up * at.y).normalize())
    }
}

/// All that one camera sees.
struct View<'a> {
    level: &'a Mesh<Vec3>,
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
    fn colour(&self, at: Vec2) -> Vec3 {
        let ray = self.camera.ray(at);
        // From one side only, to see into rooms through their ceilings.
        let surface = self.level.one_sided().ray_cast(&ray, f32::INFINITY);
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
        // From the sun's side, so that it too shines through ceilings.
        let sunbeam = Ray::between(to_sun.at(self.size), to_sun.origin);
        let is_shaded = self.level.one_sided().ray_blocked(&sunbeam, 0.0, 1.0)
            || self.characters.ray_blocked(&to_sun, 0.0, f32::INFINITY);
        let sun = if is_shaded {
            0.0
        } else {
            normal.dot(TO_SUN).max(0.0)
        };
        let sky = 0.3 + 0.1 * normal.y + 0.06 * normal.x;
        let light = vec3(1.0, 0.93, 0.8) * sun * 1.15 + vec3(0.75, 0.88, 1.15) * sky;
        light
            * if is_lawn(self.level, index, normal) {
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

pub fn draw(level: &Mesh<Vec3>, bounds: &Aabb<Vec3>, frames: &[Character]) -> RgbImage {
    let size = bounds.min.distance(bounds.max);
    let bias = 1e-4 * size + 1e-6 * bounds.min.abs().max(bounds.max.abs()).max_element();
    let highlights = highlights(level, frames);
    let overview = View {
        level,
        camera: Camera::overview(level, bounds),
        path: path(frames, size / 450.0),
        characters: highlights.iter().map(|frame| capsule(frame.feet)).collect(),
        background: BACKDROP,
        bias,
        size,
    };
    let chase = |frame: &Character| View {
        level,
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
            return pixel(&overview, [x, y], [WIDTH, OVERVIEW_HEIGHT]);
        }
        let (view, x, y) = (x / view_width, x % view_width, y - OVERVIEW_HEIGHT);
        match views.get(view as usize) {
            Some(view) if x >= GUTTER && y < VIEW_HEIGHT => {
                pixel(view, [x - GUTTER, y], [view_width - GUTTER, VIEW_HEIGHT])
            }
            _ => BACKDROP,
        }
    })
}

/// The mean of four rays.
fn pixel(view: &View, [x, y]: [u32; 2], [width, height]: [u32; 2]) -> Vec3 {
    let half = vec2(width as f32, height as f32) / 2.0;
    let sample = |within: Vec2| view.colour((vec2(x as f32, y as f32) + within - half) / half.x);
    let samples = [[3.0, 1.0], [7.0, 3.0], [5.0, 7.0], [1.0, 5.0]];
    let colours = samples.map(|eighths| sample(Vec2::from(eighths) / 8.0));
    colours.into_iter().sum::<Vec3>() / 4.0
}

/// Fills the rows on all cores: a `Mesh` is shared by plain reference.
fn render(width: u32, height: u32, colour: impl Fn(u32, u32) -> Vec3 + Sync) -> RgbImage {
    let mut image = RgbImage::new(width, height);
    let rows = Mutex::new(image.enumerate_rows_mut());
    let next_row = || rows.lock().expect("no thread panics").next();
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some((row, pixels)) = next_row() {
                    show_progress(row + 1, height);
                    for (x, y, pixel) in pixels {
                        let shown = colour(x, y).min(Vec3::ONE).powf(1.0 / 2.2);
                        // Even values only: the eye cannot tell, and the file is smaller.
                        *pixel = Rgb((shown * 255.0).to_array().map(|value| value as u8 & !1));
                    }
                }
            });
        }
    });
    image
}

fn show_progress(done: u32, all: u32) {
    if std::io::stderr().is_terminal() {
        let bar = "#".repeat((40 * done / all) as usize);
        eprint!(
            "\rdrawing [{bar:40}]{}",
            if done == all { "\n" } else { "" }
        );
    }
}

pub fn save(image: &RgbImage, file: &Path) -> ImageResult<()> {
    let writer = BufWriter::new(std::fs::File::create(file)?);
    let encoder = PngEncoder::new_with_quality(writer, CompressionType::Best, FilterType::NoFilter);
    image.write_with_encoder(encoder)
}
