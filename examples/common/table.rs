//! A billiard table without pockets, run from one collision to the next. Units are metres and seconds.

use glam::Vec3;
use sweepcast::{HalfSpace, Plane, Sphere, SweepHit, SweepOptions, sweep_with};

pub const RADIUS: f32 = 0.028_575;
/// The cloth lies in z = 0, about the origin.
pub const HALF_LENGTH: f32 = 1.27;
pub const HALF_WIDTH: f32 = 0.635;

const FRAME: f32 = 1.0 / 60.0;
const BALL_BOUNCE: f32 = 0.95;
const CUSHION_BOUNCE: f32 = 0.75;
const ROLLING_DRAG: f32 = 0.35;
/// Far more than a break needs. Only a frozen table gets this far.
const MOST_EVENTS_IN_A_FRAME: usize = 2000;

#[derive(Clone, Copy, Debug)]
pub struct Ball {
    pub shape: Sphere<Vec3>,
    pub velocity: Vec3,
}

/// The cue ball is `balls[0]`.
pub struct Table {
    pub balls: Vec<Ball>,
    cushions: [HalfSpace<Vec3>; 4],
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Summary {
    pub seconds: f32,
    pub events: usize,
    /// Hits at `t = 0`, as when a blow passes through the rack.
    pub immediate_events: usize,
}

/// Time stopped advancing: hit followed hit without end.
#[derive(Clone, Copy, Debug)]
pub struct Frozen;

struct Event {
    ball: usize,
    /// `None` for a cushion.
    other: Option<usize>,
    hit: SweepHit<Vec3>,
}

impl Table {
    /// Fifteen touching balls, and a cue ball that starts `side` off the centre line and is struck
    /// towards a point `aim` to the side of the first of them.
    pub fn racked(side: f32, aim: f32, speed: f32) -> Self {
        let ball = |center: Vec3, velocity: Vec3| Ball {
            shape: Sphere::new(center, RADIUS),
            velocity,
        };
        let (cue, apex) = (
            Vec3::new(-0.5 * HALF_LENGTH, side, 0.0),
            Vec3::X * 0.5 * HALF_LENGTH,
        );
        let mut balls = vec![ball(cue, (apex + Vec3::Y * aim - cue).normalize() * speed)];
        for row in 0..5 {
            for place in 0..=row {
                let offset = Vec3::new(row as f32 * 3f32.sqrt(), (2 * place - row) as f32, 0.0);
                balls.push(ball(apex + offset * RADIUS, Vec3::ZERO));
            }
        }
        let cushions = [
            (Vec3::X, HALF_LENGTH),
            (Vec3::NEG_X, HALF_LENGTH),
            (Vec3::Y, HALF_WIDTH),
            (Vec3::NEG_Y, HALF_WIDTH),
        ]
        .map(|(inwards, half)| HalfSpace::new(Plane::new(inwards, -half)));
        Self { balls, cushions }
    }

    /// Plays until every ball rests, showing the balls to `watch` after each event and each frame.
    pub fn play(&mut self, mut watch: impl FnMut(&[Ball])) -> Result<Summary, Frozen> {
        let mut summary = Summary::default();
        while self.balls.iter().any(|ball| ball.velocity != Vec3::ZERO) {
            let (mut left, events_before) = (FRAME, summary.events);
            while let Some(event) = self.next_event(left) {
                if summary.events - events_before == MOST_EVENTS_IN_A_FRAME {
                    return Err(Frozen);
                }
                self.roll(event.hit.t);
                self.bounce(&event);
                left -= event.hit.t;
                summary.events += 1;
                summary.immediate_events += usize::from(event.hit.t == 0.0);
                watch(&self.balls);
            }
            self.roll(left);
            for ball in &mut self.balls {
                ball.velocity = ball.velocity.move_towards(Vec3::ZERO, ROLLING_DRAG * FRAME);
            }
            summary.seconds += FRAME;
            watch(&self.balls);
        }
        Ok(summary)
    }

    fn next_event(&self, within: f32) -> Option<Event> {
        // With velocities as motions, `t` is in seconds. Balls that have just bounced still touch:
        // without `ignore_separating` they would hit again at t = 0, for ever.
        let options = SweepOptions::new().max_t(within).ignore_separating(true);
        let mut first: Option<Event> = None;
        for (ball, a) in self.balls.iter().enumerate() {
            let balls = self.balls[..ball].iter().enumerate().map(|(other, b)| {
                (
                    Some(other),
                    sweep_with(&a.shape, a.velocity, &b.shape, b.velocity, options),
                )
            });
            let cushions = self.cushions.iter().map(|cushion| {
                (
                    None,
                    sweep_with(&a.shape, a.velocity, cushion, Vec3::ZERO, options),
                )
            });
            for (other, hit) in balls.chain(cushions) {
                if let Some(hit) = hit
                    && first.as_ref().is_none_or(|first| hit.t < first.hit.t)
                {
                    first = Some(Event { ball, other, hit });
                }
            }
        }
        first
    }

    fn roll(&mut self, seconds: f32) {
        for ball in &mut self.balls {
            ball.shape.center += ball.velocity * seconds;
        }
    }

    fn bounce(&mut self, &Event { ball, other, hit }: &Event) {
        let velocity = self.balls[ball].velocity;
        if let Some(other) = other {
            let closing =
                (velocity - self.balls[other].velocity).project_onto_normalized(hit.normal);
            let change = closing * 0.5 * (1.0 + BALL_BOUNCE);
            self.balls[ball].velocity -= change;
            self.balls[other].velocity += change;
        } else {
            let closing = velocity.project_onto_normalized(hit.normal);
            self.balls[ball].velocity -= closing * (1.0 + CUSHION_BOUNCE);
        }
    }
}
