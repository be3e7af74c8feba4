//! Walks 3,000 characters through a level with doors, a lift, props and trigger zones. Prints the
//! trigger events and the time of each part of a frame, and draws the last frame from above.
//!
//! `cargo run --release --example crowd [level.obj [picture.png]]`
//!
//! Start with `crowd/game.rs`, which holds the frame. Levels are in metres, with Y up.

#[expect(dead_code, reason = "nobody in a crowd has a camera")]
#[path = "walk/character.rs"]
mod character;
#[path = "crowd/game.rs"]
mod game;
#[path = "crowd/layout.rs"]
mod layout;
#[path = "common/level.rs"]
mod level;
#[path = "crowd/machines.rs"]
mod machines;
#[path = "crowd/picture.rs"]
mod picture;
#[path = "common/program.rs"]
mod program;
#[path = "common/render.rs"]
mod render;
#[path = "crowd/things.rs"]
mod things;
#[path = "crowd/walker.rs"]
mod walker;

use std::error::Error;
use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::time::Duration;

use character::TICK;
use game::{Event, PARTS};
use image::RgbImage;
use level::Level;
use things::Zone;

const WALKERS: usize = 3_000;

/// Ends with the lift at the top for the second time.
const FRAMES: usize = 630;

fn main() -> ExitCode {
    program::run("crowd", crowd)
}

fn crowd(level: Level) -> Result<RgbImage, Box<dyn Error>> {
    let (mesh, widening) = layout::widened(&level, WALKERS)?;
    let mut game = layout::populate(mesh, WALKERS)?;
    let threads = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    println!(
        "level: {} triangles, widened {widening:.1} times to make room",
        level.triangles.len()
    );
    println!(
        "colliders: {}, of which characters: {}, doors: {}, lifts: {}",
        game.world.count(),
        game.walkers.len(),
        game.doors.len(),
        game.lifts.len(),
    );

    let mut events = Vec::new();
    let times: Vec<_> = (0..FRAMES)
        .map(|_| game.step(threads, &mut events))
        .collect();
    print_events("door mats", &events, |zone| matches!(zone, Zone::Mat(_)));
    print_events("checkpoints", &events, |zone| {
        matches!(zone, Zone::Checkpoint(_))
    });
    print_events("the top of the lift", &events, |zone| zone == Zone::LiftTop);

    println!(
        "\n{:38}{:>10}{:>10}",
        format!("{FRAMES} frames, threads: {threads}"),
        "mean",
        "worst"
    );
    for (part, name) in PARTS.into_iter().enumerate() {
        print_times(name, times.iter().map(|frame| frame[part]));
    }
    print_times(
        "the whole frame",
        times.iter().map(|frame| frame.iter().sum()),
    );
    Ok(picture::draw(&game))
}

/// There are thousands, so it counts them and prints a few.
fn print_events(name: &str, events: &[Event], is_wanted: fn(Zone) -> bool) {
    let events: Vec<&Event> = events
        .iter()
        .filter(|event| is_wanted(event.zone))
        .collect();
    let entries = events.iter().filter(|event| event.has_entered).count();
    println!(
        "\n{name}: {entries} entered, {} left",
        events.len() - entries
    );
    for event in events.iter().step_by(events.len() / 5 + 1) {
        let verb = if event.has_entered { "entered" } else { "left" };
        let seconds = event.frame as f32 * TICK;
        println!(
            "  {seconds:5.2} s  character {} {verb} {}",
            event.walker, event.zone
        );
    }
}

fn print_times(name: &str, times: impl Iterator<Item = Duration> + Clone) {
    let mean = times.clone().sum::<Duration>() / FRAMES as u32;
    let [mean, worst] =
        [mean, times.max().unwrap_or_default()].map(|time| time.as_secs_f64() * 1e3);
    println!("  {name:36}{mean:7.2} ms{worst:7.2} ms");
}
