//! The simulation of the `billiards` example never freezes and never lets balls overlap.

#[path = "../../examples/common/table.rs"]
mod table;

use crate::support::body::wide;
use crate::support::oracle::{BOUND, EPSILON};
use crate::support::random::Random;
use table::{Ball, HALF_LENGTH, HALF_WIDTH, RADIUS, Table};

/// How deep any ball is in another ball or in a cushion.
fn deepest(balls: &[Ball]) -> f64 {
    let (radius, half) = (f64::from(RADIUS), wide([HALF_LENGTH, HALF_WIDTH, 1.0]));
    let mut depth = 0f64;
    for (index, ball) in balls.iter().enumerate() {
        let center = wide(ball.shape.center);
        depth = depth.max((center.abs() + radius - half).max_element());
        for other in &balls[..index] {
            depth = depth.max(2.0 * radius - center.distance(wide(other.shape.center)));
        }
    }
    depth
}

#[test]
fn two_hundred_breaks_never_freeze_or_overlap() {
    let tolerance = BOUND * EPSILON * f64::from(HALF_LENGTH);
    let mut random = Random::new(14);
    for game in 0..200 {
        // The first break is dead straight, so that hits come in exact ties.
        let [side, aim] = [0.5, 0.03].map(|most| {
            if game == 0 {
                0.0
            } else {
                random.range(-most, most) as f32
            }
        });
        let mut table = Table::racked(side, aim, random.range(3.0, 12.0) as f32);
        let (rack, mut depth) = (table.balls.clone(), 0f64);
        let played = table.play(|balls| depth = depth.max(deepest(balls)));
        let summary = played.unwrap_or_else(|_| panic!("break {game} froze"));
        assert!(
            depth <= tolerance,
            "break {game} sank {} tolerances",
            depth / tolerance
        );

        let moved = rack
            .iter()
            .zip(&table.balls)
            .filter(|(before, after)| before.shape != after.shape);
        assert!(moved.count() >= 12, "break {game}: {summary:?}");
        assert!(
            summary.immediate_events > 0 && summary.seconds > 1.0,
            "break {game}: {summary:?}"
        );
    }
}
