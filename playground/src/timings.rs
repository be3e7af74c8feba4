//! How long each part of a frame takes.

use std::time::Instant;

/// About how many frames the running mean covers.
const FRAMES: f32 = 20.0;

pub struct Part {
    pub name: &'static str,
    pub mean_seconds: f32,
    runs: f32,
}

#[derive(Default)]
pub struct Timings {
    /// In the order in which they first ran.
    pub parts: Vec<Part>,
}

impl Timings {
    pub fn measure<R>(&mut self, name: &'static str, work: impl FnOnce() -> R) -> R {
        let start = Instant::now();
        let result = work();
        self.record(name, start.elapsed().as_secs_f32());
        result
    }

    pub fn record(&mut self, name: &'static str, seconds: f32) {
        match self.parts.iter_mut().find(|part| part.name == name) {
            // The second run replaces the first, which builds every model and shader.
            Some(part) => {
                part.mean_seconds += (seconds - part.mean_seconds) / part.runs;
                part.runs = FRAMES.min(part.runs + 1.0);
            }
            None => self.parts.push(Part {
                name,
                mean_seconds: seconds,
                runs: 1.0,
            }),
        }
    }
}
