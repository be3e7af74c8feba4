//! A stand-in for the player, for a minute. It sees the game and gives only [`Input`], so it has to
//! walk wherever it goes, and works at any frame rate.

use std::collections::VecDeque;
use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use crate::camera::Camera;
use crate::game::Game;
use crate::goals::Goal;
use crate::input::Input;
use crate::island::{DOOR, HILL, LIFT, RAMP_FOOT, SPAWN, STACK, STAIRS};
use crate::props::{HILL_RADIUS, STAIRS_LENGTH};
use crate::scene::Scene;

pub const SECONDS: f64 = 60.0;

/// Any action is given up after this many seconds.
const PATIENCE: f32 = 8.0;
/// How quickly the camera turns to its target, in shares of the way a second.
const TURN_RATE: f32 = 5.0;

#[derive(Clone, Copy)]
enum Action {
    WalkTo(Vec3),
    /// Walks slowly, and digs at what is ahead.
    TunnelTo(Vec3),
    RideLift,
    /// For so many seconds.
    LookAt(Vec3, f32),
    DigAt(Vec3, f32),
    /// At the stack, until it is down.
    Shoot,
    Jump,
}

pub struct Script {
    actions: VecDeque<Action>,
    /// Seconds since the first of them began.
    elapsed: f32,
}

impl Script {
    /// Meets every goal of the built-in level.
    pub fn tour_of_island() -> Self {
        use Action::{DigAt, Jump, LookAt, RideLift, Shoot, TunnelTo, WalkTo};
        let mouth = Vec3::Z * (HILL_RADIUS + 1.5);
        let crater = vec3(7.5, 0.0, 13.0);
        let overview = STACK + vec3(0.0, 1.6, 0.0);
        Self::of(vec![
            LookAt(overview, 1.5),
            WalkTo(vec3(-9.0, 0.0, 12.0)),
            WalkTo(STAIRS + Vec3::Z * 3.0),
            WalkTo(STAIRS - Vec3::Z * STAIRS_LENGTH),
            WalkTo(LIFT),
            RideLift,
            WalkTo(DOOR + Vec3::X * 4.5),
            LookAt(HILL, 1.0),
            WalkTo(RAMP_FOOT),
            WalkTo(HILL - mouth),
            LookAt(HILL + Vec3::Y, 0.7),
            TunnelTo(HILL),
            TunnelTo(HILL + mouth),
            WalkTo(vec3(11.5, 0.0, 13.0)),
            LookAt(crater, 1.0),
            DigAt(crater, 0.3),
            WalkTo(crater),
            Jump,
            WalkTo(SPAWN),
            LookAt(overview, 1.5),
            Shoot,
            LookAt(overview, 1.5),
            WalkTo(STACK + Vec3::Z * 2.0),
            Jump,
            WalkTo(STACK - Vec3::Z * 4.0),
            // Under the wall, and over the hills to the sea.
            WalkTo(vec3(-2.7, 0.0, -4.0)),
            WalkTo(vec3(-2.7, 0.0, -18.0)),
            WalkTo(vec3(6.0, 0.0, -38.0)),
            LookAt(DOOR, PATIENCE),
        ])
    }

    /// Shoots at the stack, and then heads straight for each prop, whatever is in the way.
    pub fn tour_of(scene: &Scene) -> Self {
        let mut actions = Vec::new();
        if let Some(stack) = scene.stack_center() {
            actions.extend([
                Action::LookAt(stack, 2.0),
                Action::Shoot,
                Action::WalkTo(stack),
            ]);
        }
        if let Some(lift) = &scene.lift {
            actions.extend([Action::WalkTo(lift.bottom), Action::RideLift]);
        }
        actions.extend(scene.door.as_ref().map(|door| Action::WalkTo(door.middle)));
        if let Some(foot) = scene.stairs {
            actions.extend([1.0, -STAIRS_LENGTH].map(|z| Action::WalkTo(foot + Vec3::Z * z)));
        }
        actions.extend(
            scene
                .hill_center()
                .into_iter()
                .flat_map(|hill| [Action::TunnelTo(hill); 2]),
        );
        actions.extend([Action::WalkTo(scene.spawn); 2]);
        Self::of(actions)
    }

    fn of(actions: Vec<Action>) -> Self {
        Self {
            actions: actions.into(),
            elapsed: 0.0,
        }
    }

    /// What to do in the next frame, which is so many seconds long.
    pub fn input(&mut self, game: &Game, seconds: f32) -> Input {
        while let Some(&action) = self.actions.front() {
            if let Some(input) = perform(action, game, self.elapsed, seconds) {
                self.elapsed += seconds;
                return input;
            }
            self.actions.pop_front();
            self.elapsed = 0.0;
        }
        Input::default()
    }
}

/// `None` once the action is over.
fn perform(action: Action, game: &Game, elapsed: f32, seconds: f32) -> Option<Input> {
    let (camera, feet) = (&game.camera, game.player.feet);
    let error = |direction: Vec3| {
        let error = Camera::angles_of(direction) - camera.angles;
        error.with_x((error.x + PI).rem_euclid(TAU) - PI)
    };
    let look_along = |direction: Vec3| Input {
        turn: error(direction) * (1.0 - (-TURN_RATE * seconds).exp()),
        ..Input::default()
    };
    let look_at = |target: Vec3| look_along(target - camera.pivot);
    let go = |target: Vec3, speed: f32, dip: f32| {
        let way = (target - feet).with_y(0.0);
        let local = camera.heading().inverse() * way;
        let walk: Vec2 = vec2(local.x, -local.z).normalize_or_zero() * speed;
        (way.xz().length() > 0.4).then(|| Input {
            walk,
            ..look_along(way.normalize() - Vec3::Y * dip)
        })
    };

    let input = match action {
        Action::WalkTo(target) => go(target, 0.85, 0.2)?,
        Action::TunnelTo(target) => Input {
            dig: true,
            ..go(target, 0.45, 0.22)?
        },
        Action::RideLift => {
            game.scene
                .lift
                .as_ref()
                .filter(|lift| lift.progress < 1.0)?;
            Input::default()
        }
        Action::LookAt(target, duration) => (elapsed < duration).then(|| look_at(target))?,
        Action::DigAt(target, duration) => (elapsed < duration).then(|| Input {
            dig: true,
            ..look_at(target)
        })?,
        Action::Shoot => {
            // At the crate that holds up the highest one.
            let crates = &game.scene.crates;
            let centers = crates.homes.iter().map(|&(id, _)| crates.body(id).position);
            let top = centers.clone().max_by(|a, b| a.y.total_cmp(&b.y))?;
            let distance = |center: &Vec3| center.distance(top - Vec3::Y * 1.5);
            let target = centers.min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
            (!game.goals.is_met(Goal::Stack)).then(|| Input {
                shoot: true,
                ..look_at(target)
            })?
        }
        Action::Jump => (elapsed == 0.0).then(|| Input {
            jump: true,
            ..Input::default()
        })?,
    };
    (elapsed < PATIENCE).then_some(input)
}
