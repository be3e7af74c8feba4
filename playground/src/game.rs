//! One frame of the game.

use glam::{Vec2, Vec3, vec3};
use sweepcast::world::{TouchEvent, TouchTracker};

use crate::camera::Camera;
use crate::goals::Goals;
use crate::input::Input;
use crate::player::{Player, SPEED};
use crate::scene::Scene;
use crate::things::Thing;
use crate::timings::Timings;
use crate::traces::Traces;
use crate::weapons::Weapons;

/// A longer frame slows the game down instead.
pub const LONGEST_FRAME: f32 = 0.1;
/// In newtons, on a crate that the player walks into, until that moves at `PUSH_SPEED`.
const PUSH_FORCE: f32 = 14_000.0;
const PUSH_SPEED: f32 = 2.0;

pub struct Game {
    pub scene: Scene,
    pub player: Player,
    pub camera: Camera,
    pub weapons: Weapons,
    pub goals: Goals,
    pub traces: Traces,
    pub timings: Timings,
    /// In seconds.
    pub time: f64,
    touches: TouchTracker,
}

impl Game {
    pub fn new(mut scene: Scene) -> Self {
        let mut player = Player::new(&mut scene.world, scene.spawn);
        let mut camera = Camera::new(player.head(), scene.stack_center().unwrap_or_default());
        camera.follow(player.head(), 0.0, &scene.world);
        player.facing = camera.heading() * Vec3::NEG_Z;
        Self {
            goals: Goals::new(&scene),
            scene,
            player,
            camera,
            weapons: Weapons::default(),
            traces: Traces::default(),
            timings: Timings::default(),
            time: 0.0,
            touches: TouchTracker::new(),
        }
    }

    pub fn step(&mut self, input: &Input, seconds: f32) {
        if seconds <= 0.0 {
            return;
        }
        let seconds = seconds.min(LONGEST_FRAME);
        self.time += f64::from(seconds);
        self.traces.age(seconds);
        self.camera.turn(input.turn);

        let mut timings = std::mem::take(&mut self.timings);
        timings.measure("lift and door", || self.move_machines(seconds));
        timings.measure("crate solver", || {
            self.scene.crates.advance(seconds, &mut self.scene.world)
        });
        timings.measure("character", || self.move_player(input, seconds));
        timings.measure("camera", || {
            self.camera
                .follow(self.player.head(), seconds, &self.scene.world)
        });
        timings.measure("shots, digging", || self.use_weapons(input, seconds));
        timings.measure("triggers, goals", || self.update_triggers());
        self.timings = timings;
    }

    fn move_machines(&mut self, seconds: f32) {
        let (world, crates) = (&mut self.scene.world, &mut self.scene.crates);
        if let Some(lift) = &mut self.scene.lift {
            let is_ridden = self.player.ground == Some(lift.id);
            let motion = lift.advance(is_ridden, seconds, world);
            crates.drive(lift.id, motion, seconds);
            if is_ridden {
                self.player.ride(lift.id, motion, world);
                self.camera.turn(Vec2::NEG_X * motion.spin().y);
            }
        }
        if let Some(door) = &mut self.scene.door {
            crates.drive(door.id, door.advance(seconds, world), seconds);
        }
    }

    fn move_player(&mut self, input: &Input, seconds: f32) {
        let Scene { world, crates, .. } = &mut self.scene;
        let walk = input.walk.clamp_length_max(1.0);
        let wanted = self.camera.heading() * vec3(walk.x, 0.0, -walk.y) * SPEED;
        let is_aiming = input.shoot || input.dig;
        let facing = if is_aiming {
            self.camera.direction()
        } else {
            wanted
        };
        self.player.turn_towards(facing, seconds);
        if input.jump {
            self.player.jump();
        }

        let mut hits = self.player.walk(wanted, seconds, world, &mut self.traces);
        hits.retain(|found| world[found.index] == Thing::Crate && found.hit.normal.y < 0.7);
        hits.dedup_by_key(|found| found.index);
        for found in hits {
            let (way, id) = (-found.hit.normal.with_y(0.0), world.id(found.index));
            let is_slow = id.is_some_and(|id| crates.body(id).velocity.dot(way) < PUSH_SPEED);
            if is_slow && wanted.dot(way) > 0.0 {
                crates.push(found.index, way * PUSH_FORCE * seconds, found.hit.point);
            }
        }
    }

    fn use_weapons(&mut self, input: &Input, seconds: f32) {
        // From within the capsule, so that no bullet starts beyond a wall.
        let muzzle = self.player.head() + self.camera.heading() * vec3(0.28, -0.3, 0.0);
        self.weapons
            .operate(input, muzzle, &self.camera.sight(), &mut self.scene);
        self.weapons
            .advance(seconds, &mut self.scene, &mut self.traces);
    }

    fn update_triggers(&mut self) {
        if let Some(door) = &mut self.scene.door {
            // The zone pairs only with the player.
            self.touches.update(&self.scene.world, |event| match event {
                TouchEvent::Began(a, b) if [a, b].contains(&door.zone) => {
                    door.open_away_from(self.player.feet)
                }
                TouchEvent::Ended(a, b) if [a, b].contains(&door.zone) => door.shut(),
                _ => {}
            });
        }
        self.goals.update(&self.scene, &self.player, &self.weapons);
    }
}
