//! The command line of an example that takes a file and draws a picture.

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;

use image::RgbImage;

use crate::level::Level;
use crate::render::save;

type Picture = Result<RgbImage, Box<dyn Error>>;

/// Runs `name [level.obj [picture.png]]`.
pub fn run(name: &str, example: fn(Level) -> Picture) -> ExitCode {
    run_on_file(name, "level.obj", |file| {
        example(file.map_or_else(|| Ok(Level::generate(1)), Level::load)?)
    })
}

/// Runs `name [input [picture.png]]`.
pub fn run_on_file(
    name: &str,
    input: &str,
    example: impl FnOnce(Option<PathBuf>) -> Picture,
) -> ExitCode {
    match try_run(name, input, example) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{name}: {error}");
            ExitCode::FAILURE
        }
    }
}

fn try_run(
    name: &str,
    input: &str,
    example: impl FnOnce(Option<PathBuf>) -> Picture,
) -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args_os().skip(1);
    let file = arguments.next();
    if (file.as_ref()).is_some_and(|option| option.as_encoded_bytes().starts_with(b"-")) {
        return Err(format!("usage: {name} [{input} [picture.png]]").into());
    }
    let output = PathBuf::from(arguments.next().unwrap_or(format!("{name}.png").into()));
    save(&example(file.map(PathBuf::from))?, &output)
        .map_err(|cause| format!("cannot write {}: {cause}", output.display()))?;
    println!("wrote {}", output.display());
    Ok(())
}
