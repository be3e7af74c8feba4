//! Walks a character over a height field, blasts craters in it, digs through a hill of voxels, and
//! draws the result with rays.
//!
//! `cargo run --release --example terrain [heights.png [picture.png]]`
//!
//! Start with `terrain/ground.rs`: it builds the two colliders and edits them.

#[expect(dead_code, reason = "its camera is for `walk`")]
#[path = "walk/character.rs"]
mod character;
#[path = "terrain/ground.rs"]
mod ground;
#[path = "common/level.rs"]
mod level;
#[path = "terrain/picture.rs"]
mod picture;
#[expect(dead_code, reason = "the other examples read a level")]
#[path = "common/program.rs"]
mod program;
#[expect(dead_code, reason = "the other examples draw a mesh")]
#[path = "common/render.rs"]
mod render;
#[path = "terrain/tools.rs"]
mod tools;
#[path = "terrain/tour.rs"]
mod tour;

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;

use ground::Ground;
use image::RgbImage;

fn main() -> ExitCode {
    program::run_on_file("terrain", "heights.png", terrain)
}

fn terrain(file: Option<PathBuf>) -> Result<RgbImage, Box<dyn Error>> {
    let field = match file {
        Some(file) => ground::read_height_map(&file)
            .map_err(|cause| format!("cannot read {}: {cause}", file.display()))?,
        None => ground::landscape()?,
    };
    let untouched = field.clone();
    let mut ground = Ground::new(field)?;
    let tour = tour::walk(&mut ground)?;

    let ([along_x, along_z], [x, y, z]) = (untouched.samples(), ground.hill().dimensions());
    println!(
        "{along_x} × {along_z} heights in {} kB, and {x} × {y} × {z} voxels in {} kB",
        untouched.heap_bytes().div_ceil(1000),
        ground.hill().heap_bytes().div_ceil(1000),
    );
    let strides = tour.path.windows(2).map(|pair| pair[0].distance(pair[1]));
    println!(
        "walked {:.0} m in {} frames, {} of them on the ground; blasted {} craters and dug out {} voxels",
        strides.sum::<f32>(),
        tour.path.len(),
        tour.grounded_frames,
        tour.craters.len(),
        tour.voxels_dug,
    );
    Ok(picture::draw(&ground, &untouched, &tour))
}
