//! A small rigid-body solver on the world's manifolds: a tower and a pyramid of boxes stand for a
//! minute, cylinders and hulls come to rest, and a ball rolls over a floor of triangles.
//!
//! `cargo run --release --example stack [picture.png]`
//!
//! Start with `stack/solver.rs`. Units are metres, kilograms and seconds, with Y up.

#[path = "stack/picture.rs"]
mod picture;
#[expect(dead_code, reason = "there is no level to find a view of")]
#[path = "common/render.rs"]
mod render;
#[path = "stack/scene.rs"]
mod scene;
#[path = "stack/solver.rs"]
mod solver;

use std::path::PathBuf;
use std::process::ExitCode;

use scene::Scene;

const SECONDS: f32 = 60.0;

fn main() -> ExitCode {
    let output = PathBuf::from(std::env::args_os().nth(1).unwrap_or("stack.png".into()));
    if output.as_os_str().as_encoded_bytes().starts_with(b"-") {
        eprintln!("stack: usage: stack [picture.png]");
        return ExitCode::FAILURE;
    }

    let mut scene = Scene::new();
    let report = scene.run(SECONDS);
    println!("after {SECONDS} s:");
    println!(
        "  tower of 10 boxes     drifted at most {:.2} mm",
        report.tower_drift * 1e3
    );
    println!(
        "  pyramid of 55 boxes   drifted at most {:.2} mm",
        report.pyramid_drift * 1e3
    );
    println!(
        "  cylinders and hulls   move at most {:.3} mm/s",
        report.tumbler_speed * 1e3
    );
    println!(
        "  ball                  rose and fell by {:.3} mm",
        report.ball_bump * 1e3
    );
    println!(
        "a step took {:.0?}; {:.2}% of the points were warm started by their ids",
        report.step_time,
        report.warm_share * 100.0,
    );

    if let Err(cause) = render::save(&picture::draw(&scene, &report.ball_path), &output) {
        eprintln!("stack: cannot write {}: {cause}", output.display());
        return ExitCode::FAILURE;
    }
    println!("wrote {}", output.display());
    ExitCode::SUCCESS
}
