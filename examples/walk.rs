//! Walks a character around a level, and draws its path and what its camera saw.
//!
//! `cargo run --release --example walk [level.obj [picture.png]]`
//!
//! Start with `walk/character.rs`: it is all that a game needs. Levels are in metres, with Y up.

#[path = "walk/character.rs"]
mod character;
#[path = "common/level.rs"]
mod level;
#[path = "walk/picture.rs"]
mod picture;
#[path = "common/program.rs"]
mod program;
#[path = "common/render.rs"]
mod render;
#[path = "walk/scenery.rs"]
mod scenery;
#[path = "walk/tour.rs"]
mod tour;

use std::error::Error;
use std::process::ExitCode;

use glam::Vec3;
use image::RgbImage;
use level::Level;
use scenery::Scenery;
use sweepcast::{Aabb, Mesh};

fn main() -> ExitCode {
    program::run("walk", walk)
}

fn walk(level: Level) -> Result<RgbImage, Box<dyn Error>> {
    let vertices: Vec<Vec3> = level.vertices.into_iter().map(Vec3::from).collect();
    let mesh = Mesh::new(&vertices, &level.triangles)?;
    let bounds = Aabb::from_points(vertices).ok_or("the level is empty")?;

    let scenery = Scenery::new(mesh, &bounds)?;
    let frames =
        tour::walk(&scenery, &bounds).ok_or("the level has no ground with room to walk")?;
    let strides = frames.windows(2).map(|pair| pair[1].feet - pair[0].feet);
    let (distance, climbed) = strides.fold((0.0, 0.0), |(distance, climbed), stride| {
        (distance + stride.length(), climbed + stride.y.max(0.0))
    });
    let grounded = frames.iter().filter(|frame| frame.is_grounded).count();
    println!(
        "{} triangles and {} props; walked {distance:.0} m and climbed {climbed:.1} m in {} frames, {grounded} of them on the ground",
        level.triangles.len(),
        scenery.props.len(),
        frames.len(),
    );

    Ok(picture::draw(&scenery, &bounds, &frames))
}
