//! A break of 16 balls, run event by event with `sweep_with`, and a picture of their paths.
//!
//! `cargo run --release --example billiards [picture.png]`

#[path = "common/table.rs"]
mod table;

use glam::{Vec2, Vec3};
use image::{Rgb, RgbImage};
use std::process::ExitCode;
use sweepcast::{Aabb, Capsule, Convex, Sphere, closest_point};
use table::{HALF_LENGTH, HALF_WIDTH, RADIUS, Table};

const PIXELS_PER_METRE: f32 = 500.0;
const RAIL: f32 = 0.06;
const WOOD: [u8; 3] = [74, 44, 26];
const CLOTH: [u8; 3] = [16, 72, 52];
const WHITE: [u8; 3] = [245, 245, 235];
/// Balls 1 to 8. Balls 9 to 15 repeat them, with a white middle.
const COLORS: [[u8; 3]; 8] = [
    [250, 205, 50],
    [80, 150, 255],
    [240, 70, 60],
    [185, 120, 240],
    [255, 145, 45],
    [95, 215, 115],
    [225, 120, 150],
    [12, 12, 14],
];

/// The table, seen from above.
struct Picture(RgbImage);

impl Picture {
    const HALF: Vec2 = Vec2::new(HALF_LENGTH + RAIL, HALF_WIDTH + RAIL);

    fn new() -> Self {
        let size = Self::HALF * 2.0 * PIXELS_PER_METRE;
        let mut picture = Self(RgbImage::from_pixel(
            size.x as u32,
            size.y as u32,
            Rgb(WOOD),
        ));
        let corner = Vec3::new(HALF_LENGTH, HALF_WIDTH, 0.0);
        picture.paint(&Aabb::new(-corner, corner), CLOTH, 1.0);
        picture
    }

    /// Fills the shape. Its edge fades over one pixel, by each pixel's distance from it.
    fn paint(&mut self, shape: &impl Convex<Vector = Vec3>, color: [u8; 3], opacity: f32) {
        let pixel_of = |point: Vec3| (point.truncate() + Self::HALF) * PIXELS_PER_METRE;
        let bounds = shape.aabb();
        let (low, high) = (pixel_of(bounds.min) - 1.0, pixel_of(bounds.max) + 2.0);
        for y in low.y as u32..(high.y as u32).min(self.0.height()) {
            for x in low.x as u32..(high.x as u32).min(self.0.width()) {
                let point =
                    (Vec2::new(x as f32, y as f32) / PIXELS_PER_METRE - Self::HALF).extend(0.0);
                let outside = closest_point(point, shape).distance(point) * PIXELS_PER_METRE;
                let cover = (1.0 - outside).max(0.0) * opacity;
                for (old, new) in self.0.get_pixel_mut(x, y).0.iter_mut().zip(color) {
                    *old = (f32::from(*old) * (1.0 - cover) + f32::from(new) * cover).round() as u8;
                }
            }
        }
    }
}

/// The rack faintly, each path as a line, and each ball where it stopped.
fn draw(paths: &[Vec<Vec3>]) -> RgbImage {
    let color = |ball: usize| {
        if ball == 0 {
            WHITE
        } else {
            COLORS[(ball - 1) % 8]
        }
    };
    let mut picture = Picture::new();
    for (ball, path) in paths.iter().enumerate() {
        picture.paint(&Sphere::new(path[0], RADIUS), color(ball), 0.3);
        for step in path.windows(2) {
            picture.paint(&Capsule::new(step[0], step[1], 0.001), color(ball), 1.0);
        }
    }
    for (ball, path) in paths.iter().enumerate() {
        let end = path[path.len() - 1];
        picture.paint(&Sphere::new(end, RADIUS), color(ball), 1.0);
        if ball > 8 {
            picture.paint(&Sphere::new(end, 0.45 * RADIUS), WHITE, 1.0);
        }
    }
    picture.0
}

fn main() -> ExitCode {
    let file = std::env::args().nth(1).unwrap_or("billiards.png".into());
    let mut table = Table::racked(0.2, 0.004, 7.0);
    let mut paths: Vec<Vec<Vec3>> = table
        .balls
        .iter()
        .map(|ball| vec![ball.shape.center])
        .collect();
    let played = table.play(|balls| {
        for (path, ball) in paths.iter_mut().zip(balls) {
            if path.last() != Some(&ball.shape.center) {
                path.push(ball.shape.center);
            }
        }
    });
    let Ok(summary) = played else {
        eprintln!("the table froze");
        return ExitCode::FAILURE;
    };
    println!(
        "{} collisions, {} of them at t = 0; the balls rest after {:.1} s",
        summary.events, summary.immediate_events, summary.seconds
    );
    if let Err(error) = draw(&paths).save(&file) {
        eprintln!("cannot write {file}: {error}");
        return ExitCode::FAILURE;
    }
    println!("wrote {file}");
    ExitCode::SUCCESS
}
