//! Searches along a path that is known only by samples.

use crate::math::{max, min, round_up};
use crate::results::PathSweep;

/// A sample at distance `gap` proves the time `gap / max_speed` to each side of it clear. Each
/// step samples the middle of the next interval, and halves the interval if that proves too little.
pub(crate) fn sweep(
    gap_at: &mut dyn FnMut(f32) -> f32,
    max_speed: f32,
    tolerance: f32,
    max_steps: u32,
) -> PathSweep {
    if max_speed.is_nan() || max_speed < 0.0 || tolerance.is_nan() {
        return PathSweep::Undecided(0.0);
    }
    let (speed, tolerance) = (f64::from(max_speed.abs()), max(tolerance, 0.0));
    let (mut clear, mut half_width): (f32, f64) = (0.0, 0.0);
    let mut previous: Option<(f64, f64)> = None;
    for _ in 0..max_steps {
        let t = min((f64::from(clear) + half_width) as f32, 1.0);
        let gap = gap_at(t);
        if gap.is_nan() {
            break;
        }
        if gap <= tolerance && t == clear {
            return PathSweep::Hit(t);
        }
        let (time, gap_there) = (f64::from(t), f64::from(gap));
        let proven = gap_there / speed;
        if gap <= tolerance || time - proven > f64::from(clear) {
            half_width = if gap <= tolerance {
                0.0
            } else {
                0.5 * half_width
            };
            continue;
        }
        if proven.is_nan() {
            break;
        }
        if time + proven > 1.0 {
            return PathSweep::Clear;
        }
        let next = -round_up(-(time + proven));
        if next == clear {
            break;
        }
        clear = next;
        // The next interval is a little less than the gap would prove if it went on closing.
        let closing = previous.map_or(speed, |(then, gap_then)| {
            (gap_then - gap_there) / (time - then)
        });
        let closing = min(max(closing, 0.0), speed);
        half_width = 0.875 * proven * (speed - closing) / (speed + closing);
        previous = Some((time, gap_there));
    }
    PathSweep::Undecided(clear)
}

/// The first of `samples + 1` even times from 0 to 1 at which `overlaps_at`.
pub(crate) fn first_sample(overlaps_at: &mut dyn FnMut(f32) -> bool, samples: u32) -> Option<f32> {
    let steps = f64::from(samples.max(1));
    (0..=samples)
        .map(|step| (f64::from(step) / steps) as f32)
        .find(|&t| overlaps_at(t))
}
