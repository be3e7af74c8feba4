//! The command line of an example that takes a level and draws a picture.

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;

use image::RgbImage;

use crate::level::Level;
use crate::render::save;

type Example = fn(Level) -> Result<RgbImage, Box<dyn Error>>;

/// Runs `name [level.obj [picture.png]]`.
pub fn run(name: &str, example: Example) -> ExitCode {
    match try_run(name, example) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{name}: {error}");
            ExitCode::FAILURE
        }
    }
}

fn try_run(name: &str, example: Example) -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args_os().skip(1);
    let level = match arguments.next() {
        Some(option) if option.as_encoded_bytes().starts_with(b"-") => {
            return Err(format!("usage: {name} [level.obj [picture.png]]").into());
        }
        Some(file) => Level::load(file)?,
        None => Level::generate(1),
    };
    let output = PathBuf::from(arguments.next().unwrap_or(format!("{name}.png").into()));
    save(&example(level)?, &output)
        .map_err(|cause| format!("cannot write {}: {cause}", output.display()))?;
    println!("wrote {}", output.display());
    Ok(())
}
