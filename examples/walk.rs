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
#[path = "walk/tour.rs"]
mod tour;

use std::error::Error;
use std::process::ExitCode;

use glam::Vec3;
use level::Level;
use sweepcast::{Aabb, Mesh};

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("walk: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args_os().skip(1);
    let level = match arguments.next() {
        Some(option) if option.as_encoded_bytes().starts_with(b"-") => {
            return Err("usage: walk [level.obj [picture.png]]".into());
        }
        Some(file) => Level::load(file)?,
        None => Level::generate(1),
    };
    let output = std::path::PathBuf::from(arguments.next().unwrap_or("walk.png".into()));

    let vertices: Vec<Vec3> = level.vertices.into_iter().map(Vec3::from).collect();
    let mesh = Mesh::new(&vertices, &level.triangles)?;
    let bounds = Aabb::from_points(vertices).ok_or("the level is empty")?;

    let frames = tour::walk(&mesh, &bounds).ok_or("the level has no ground with room to walk")?;
    let strides = frames.windows(2).map(|pair| pair[1].feet - pair[0].feet);
    let (distance, climbed) = strides.fold((0.0, 0.0), |(distance, climbed), stride| {
        (distance + stride.length(), climbed + stride.y.max(0.0))
    });
    let grounded = frames.iter().filter(|frame| frame.is_grounded).count();
    println!(
        "{} triangles; walked {distance:.0} m and climbed {climbed:.1} m in {} frames, {grounded} of them on the ground",
        level.triangles.len(),
        frames.len(),
    );

    picture::save(&picture::draw(&mesh, &bounds, &frames), &output)
        .map_err(|cause| format!("cannot write {}: {cause}", output.display()))?;
    println!("wrote {}", output.display());
    Ok(())
}
