//! Races sweepcast against parry3d and bevy_shape, and prints one table.

#![cfg_attr(
    not(all(
        feature = "singles",
        feature = "pairs",
        feature = "convex",
        feature = "turning",
        feature = "hulls",
        feature = "manifolds",
        feature = "sets",
        feature = "terrain",
        feature = "world",
        feature = "mover"
    )),
    allow(dead_code, reason = "the sections left out use the rest")
)]

mod chart;
mod frames;
mod options;
mod parry;
mod race;
mod sections;
mod table;
#[path = "../../workloads/mod.rs"]
mod workloads;

use std::path::Path;
use std::process::ExitCode;

use options::Options;
use table::Table;

fn write(path: &Path, text: &str) -> Result<(), String> {
    let folder = path.parent().unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)
        .and_then(|()| std::fs::write(path, text))
        .map_err(|cause| format!("cannot write {}: {cause}", path.display()))
}

fn run() -> Result<(), String> {
    let options = Options::from_arguments().map_err(|error| format!("{error}; try --help"))?;
    let mut table = Table::new(&options);
    for _ in 0..options.passes.max(1) {
        table.start_pass();
        sections::run(&mut table, &options);
    }
    if table.rows().is_empty() {
        return Err("no row has those words in its name".into());
    }
    println!("\n{}", table.summary());
    if let Some(path) = &options.markdown {
        write(path, &table.markdown())?;
    }
    if let Some(path) = &options.chart {
        write(path, &chart::svg(table.rows()))?;
    }
    Ok(())
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("error: {message}");
            ExitCode::FAILURE
        }
    }
}
