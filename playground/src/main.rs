//! A small game to try sweepcast in. This is its window; the game itself is in `lib.rs`.

mod options;
mod window;

use std::process::ExitCode;

use playground::level::Level;
use playground::script::Script;
use playground::{Game, imported, island};

use options::{Options, USAGE};

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("playground: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<(), String> {
    let Some(options) = Options::parse(std::env::args_os().skip(1))? else {
        println!("{USAGE}");
        return Ok(());
    };
    let level = options.level.as_ref().map(Level::load).transpose()?;
    let scale = options
        .scale
        .or(level.as_ref().map(imported::natural_scale))
        .unwrap_or(1.0);
    if options.scale.is_none() && scale != 1.0 {
        println!(
            "The level does not seem to be in metres, so it is scaled by {scale}. --scale overrides that."
        );
    }
    let start = move || -> Result<(Game, Script), String> {
        let Some(level) = &level else {
            return Ok((Game::new(island::build()), Script::tour_of_island()));
        };
        let scene = imported::build(level, scale)
            .map_err(|cause| format!("cannot play this level: {cause}"))?;
        let script = Script::tour_of(&scene);
        Ok((Game::new(scene), script))
    };
    window::open(options, start)
}
