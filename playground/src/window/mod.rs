//! The window, and the two loops that run in it: one to play, and one to save screenshots.

mod actors;
mod controls;
mod hud;
mod models;
mod outlines;
mod paint;
mod renderer;
mod terrain;

use std::cell::Cell;
use std::error::Error;
use std::path::Path;
use std::rc::Rc;

use image::{DynamicImage, RgbaImage};
use macroquad::prelude::*;
use playground::Game;
use playground::script::{SECONDS, Script};

use crate::options::Options;
use controls::Controls;
use renderer::Renderer;

const SCRIPT_RATE: f64 = 60.0;

type Start = Result<(Game, Script), String>;

/// Returns when the window is closed. `start` makes a new game, and is first called without a window.
pub fn open(options: Options, start: impl Fn() -> Start + 'static) -> Result<(), String> {
    let first = start()?;
    if let Some(folder) = &options.screenshots {
        std::fs::create_dir_all(folder)
            .map_err(|cause| format!("cannot create {}: {cause}", folder.display()))?;
    }
    if cfg!(target_os = "linux") && std::env::var_os("DISPLAY").is_none_or(|name| name.is_empty()) {
        return Err("DISPLAY is not set; without a screen, run --script under xvfb-run".into());
    }
    let settings = macroquad::conf::Conf {
        miniquad_conf: Conf {
            window_title: "sweepcast playground".into(),
            window_width: 1280,
            window_height: 720,
            sample_count: 4,
            ..Conf::default()
        },
        draw_call_vertex_capacity: 4 * models::MOST_INDICES,
        draw_call_index_capacity: 4 * models::MOST_INDICES,
        ..Default::default()
    };
    let outcome = Rc::new(Cell::new(Ok(())));
    let report = outcome.clone();
    macroquad::Window::from_config(settings, async move {
        let result = match &options.screenshots {
            Some(folder) => record(first, folder, &options).await,
            None => play(first, start, &options).await,
        };
        report.set(result.map_err(|error| error.to_string()));
    });
    outcome.replace(Ok(()))
}

async fn play(
    (mut game, mut script): (Game, Script),
    start: impl Fn() -> Start,
    options: &Options,
) -> Result<(), Box<dyn Error>> {
    let (mut renderer, mut controls) = (Renderer::new()?, Controls::default());
    let mut shows_outlines = options.outlines;
    while !is_key_pressed(KeyCode::Q) {
        if is_key_pressed(KeyCode::R) || (options.watch && game.time > SECONDS) {
            (game, script) = start()?;
            renderer.forget_models();
        }
        shows_outlines ^= is_key_pressed(KeyCode::Tab);
        let seconds = get_frame_time().min(playground::LONGEST_FRAME);
        let input = if options.watch {
            script.input(&game, seconds)
        } else {
            controls.read(seconds)
        };
        game.step(&input, seconds);
        renderer.draw(&mut game, shows_outlines);
        game.timings.record("whole frame", get_frame_time());
        hud::draw(&game, !options.watch && !controls.has_mouse);
        next_frame().await;
    }
    Ok(())
}

/// Draws only the frames that it saves, so that it is quick without a graphics card.
async fn record(
    (mut game, mut script): (Game, Script),
    folder: &Path,
    options: &Options,
) -> Result<(), Box<dyn Error>> {
    let mut renderer = Renderer::new()?;
    let steps = (SECONDS * SCRIPT_RATE) as u32;
    let interval = ((options.interval.unwrap_or(2.0) * SCRIPT_RATE).round() as u32).clamp(1, steps);
    for step in 1..=steps {
        let seconds = SCRIPT_RATE.recip() as f32;
        game.step(&script.input(&game, seconds), seconds);
        if step % interval == 0 {
            renderer.draw(&mut game, options.outlines);
            hud::draw(&game, false);
            let file = folder.join(format!("{:05.2}.png", f64::from(step) / SCRIPT_RATE));
            save(get_screen_data(), &file)
                .map_err(|cause| format!("cannot write {}: {cause}", file.display()))?;
            next_frame().await;
        }
    }
    for &(goal, is_met) in &game.goals.list {
        println!(
            "[{}] {}",
            if is_met { 'x' } else { ' ' },
            goal.description()
        );
    }
    println!(
        "wrote {} screenshots to {}",
        steps / interval,
        folder.display()
    );
    Ok(())
}

/// macroquad's own `export_png` panics when it cannot write, and keeps the HUD's alpha.
fn save(screen: Image, file: &Path) -> Result<(), Box<dyn Error>> {
    let pixels = RgbaImage::from_raw(screen.width.into(), screen.height.into(), screen.bytes);
    let picture = DynamicImage::from(pixels.ok_or("the screen has changed its size")?);
    Ok(picture.flipv().into_rgb8().save(file)?)
}
