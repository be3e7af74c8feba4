//! What the examples' ray tracers share: a camera, daylight, and filling and saving an image.

use std::io::{BufWriter, IsTerminal};
use std::path::Path;
use std::sync::Mutex;

use glam::{Vec2, Vec3, vec2, vec3};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ImageResult, Rgb, RgbImage};
use sweepcast::{Aabb, Mesh, Ray};

pub const TO_SUN: Vec3 = vec3(-0.68, 0.64, 0.358);
pub const BACKDROP: Vec3 = vec3(0.012, 0.02, 0.038);
pub const SKY: Vec3 = vec3(0.45, 0.62, 0.85);
pub const STONE: Vec3 = vec3(0.74, 0.63, 0.48);

pub struct Camera {
    eye: Vec3,
    /// Ahead, and the offsets from that to the right edge and as far upwards.
    axes: [Vec3; 3],
}

impl Camera {
    pub fn new(eye: Vec3, ahead: Vec3, spread: f32) -> Self {
        let right = ahead.cross(Vec3::Y).normalize();
        let axes = [ahead, right * spread, right.cross(ahead) * spread];
        Self { eye, axes }
    }

    /// Looks down from afar, with the level and a character on it just in view. `aspect` is the
    /// picture's width over its height.
    pub fn overview(level: &Mesh<Vec3>, bounds: &Aabb<Vec3>, ahead: Vec3, aspect: f32) -> Self {
        let headroom = Vec3::Y * 2.0;
        let size = bounds.max + headroom - bounds.min;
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
        let spread = 0.52 * span.x.max(span.y * aspect);
        let ahead = ahead + right * middle.x + up * middle.y;
        let axes = [ahead, right * spread, up * spread];
        Self { eye, axes }
    }

    fn ray(&self, at: Vec2) -> Ray<Vec3> {
        let [ahead, right, up] = self.axes;
        Ray::new(self.eye, (ahead + right * at.x - up * at.y).normalize())
    }
}

/// The light on a surface, from the sun and the sky.
pub fn daylight(normal: Vec3, is_shaded: bool) -> Vec3 {
    let sun = if is_shaded {
        0.0
    } else {
        normal.dot(TO_SUN).max(0.0)
    };
    let sky = 0.3 + 0.1 * normal.y + 0.06 * normal.x;
    vec3(1.0, 0.93, 0.8) * sun * 1.15 + vec3(0.75, 0.88, 1.15) * sky
}

/// Reaches `point` at 1. It comes from the sun's side, so that it shines through one-sided ceilings.
pub fn sunbeam(point: Vec3, length: f32) -> Ray<Vec3> {
    Ray::between(point + TO_SUN * length, point)
}

/// How far off a surface a shadow ray must end, in a level with these bounds.
pub fn shadow_bias(bounds: &Aabb<Vec3>) -> f32 {
    let reach = bounds.min.abs().max(bounds.max.abs()).max_element();
    1e-4 * bounds.min.distance(bounds.max) + 1e-6 * reach
}

/// The mean of four rays.
pub fn pixel(
    camera: &Camera,
    [x, y]: [u32; 2],
    [width, height]: [u32; 2],
    colour: impl Fn(Ray<Vec3>) -> Vec3,
) -> Vec3 {
    let half = vec2(width as f32, height as f32) / 2.0;
    let sample =
        |within: Vec2| colour(camera.ray((vec2(x as f32, y as f32) + within - half) / half.x));
    let samples = [[3.0, 1.0], [7.0, 3.0], [5.0, 7.0], [1.0, 5.0]];
    let colours = samples.map(|eighths| sample(Vec2::from(eighths) / 8.0));
    colours.into_iter().sum::<Vec3>() / 4.0
}

/// The picture with a colour for each pixel, or in an unoptimised build for each block of them.
pub fn render(width: u32, height: u32, colour: impl Fn(u32, u32) -> Vec3 + Sync) -> RgbImage {
    const BLOCK: u32 = if cfg!(unoptimized) { 8 } else { 1 };
    if BLOCK > 1 {
        println!("This build is not optimised, so the picture is coarse. Try --release.");
    }
    let blocks = fill(width.div_ceil(BLOCK), height.div_ceil(BLOCK), |x, y| {
        colour(x * BLOCK, y * BLOCK)
    });
    RgbImage::from_fn(width, height, |x, y| blocks[(x / BLOCK, y / BLOCK)])
}

/// Fills the rows on all cores: a set is shared by plain reference.
fn fill(width: u32, height: u32, colour: impl Fn(u32, u32) -> Vec3 + Sync) -> RgbImage {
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
