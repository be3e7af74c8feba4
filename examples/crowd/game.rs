//! A world with a crowd in it, and one frame of its life.

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use glam::{Quat, Vec3};
use sweepcast::Mesh;
use sweepcast::world::{Collider, TouchEvent, TouchTracker};

use super::character::TICK;
use super::machines::{Door, Lift};
use super::things::{LEVEL, Thing, World, Zone};
use super::walker::Walker;

/// The parts of a frame, in the order of [`Game::step`]'s times.
pub const PARTS: [&str; 4] = [
    "doors, the lift and its riders",
    "moves",
    "set_poses",
    "triggers",
];

/// A walker has entered a zone, or left it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    pub frame: u32,
    pub walker: usize,
    pub zone: Zone,
    pub has_entered: bool,
}

pub struct Game {
    pub world: World,
    pub level: Arc<Mesh<Vec3>>,
    pub walkers: Vec<Walker>,
    pub doors: Vec<Door>,
    pub lifts: Vec<Lift>,
    pub touches: TouchTracker,
    frame: u32,
}

impl Game {
    pub fn new(level: Mesh<Vec3>) -> Self {
        let (mut world, level) = (World::new(), Arc::new(level));
        let collider = Collider::new(level.clone()).with_layers(LEVEL).with_mask(0);
        world.insert(collider.with_fixed(true), Thing::Level);
        Self {
            world,
            level,
            walkers: Vec::new(),
            doors: Vec::new(),
            lifts: Vec::new(),
            touches: TouchTracker::new(),
            frame: 0,
        }
    }

    pub fn add_walker(&mut self, feet: Vec3, heading: Vec3) {
        let number = self.walkers.len();
        self.walkers
            .push(Walker::new(&mut self.world, number, feet, heading));
    }

    pub fn add_door(&mut self, middle: Vec3, rotation: Quat) {
        let number = self.doors.len();
        self.doors
            .push(Door::new(&mut self.world, number, middle, rotation));
    }

    pub fn add_lift(&mut self, ground: Vec3) {
        self.lifts.push(Lift::new(&mut self.world, ground));
    }

    /// Runs a frame, adds its events to the list, and returns how long each part took.
    pub fn step(&mut self, threads: NonZeroUsize, events: &mut Vec<Event>) -> [Duration; 4] {
        self.frame += 1;
        [
            time(|| self.move_machines()),
            time(|| self.walk(threads)),
            time(|| self.world.set_poses(self.walkers.iter().map(Walker::pose))),
            time(|| self.update_triggers(events)),
        ]
    }

    fn move_machines(&mut self) {
        for door in &mut self.doors {
            door.swing(&mut self.world);
        }
        self.walkers
            .iter_mut()
            .for_each(|walker| walker.is_riding = false);
        for lift in &mut self.lifts {
            let change = lift.move_to(self.frame as f32 * TICK, &mut self.world);
            let is_on_lift = |walker: &&mut Walker| walker.ground == Some(lift.id);
            for rider in self.walkers.iter_mut().filter(is_on_lift) {
                rider.ride(lift.id, &change, &self.world);
                rider.is_riding = lift.progress > 0.0;
                self.world.set_poses([rider.pose()]);
            }
        }
    }

    /// The world is only read, so the threads share it by plain reference. Each takes a few walkers
    /// at a time, as a job system would.
    fn walk(&mut self, threads: NonZeroUsize) {
        let jobs = Mutex::new(self.walkers.chunks_mut(64));
        let next_job = || jobs.lock().expect("no thread panics").next();
        let work = || {
            for walker in std::iter::from_fn(next_job).flatten() {
                walker.walk(&self.world);
            }
        };
        std::thread::scope(|scope| {
            for _ in 1..threads.get() {
                scope.spawn(work);
            }
            work();
        });
    }

    fn update_triggers(&mut self, events: &mut Vec<Event>) {
        self.touches.update(&self.world, |event| {
            let (a, b, has_entered) = match event {
                TouchEvent::Began(a, b) => (a, b, true),
                TouchEvent::Ended(a, b) => (a, b, false),
            };
            // A touch also ends when a collider is removed, and its data is then gone.
            let ((Some(&Thing::Zone(zone)), Some(&Thing::Walker(walker)))
            | (Some(&Thing::Walker(walker)), Some(&Thing::Zone(zone)))) =
                (self.world.data(a), self.world.data(b))
            else {
                return;
            };
            if let Zone::Mat(door) = zone {
                let callers = &mut self.doors[door].callers;
                *callers = if has_entered {
                    *callers + 1
                } else {
                    *callers - 1
                };
            }
            events.push(Event {
                frame: self.frame,
                walker,
                zone,
                has_entered,
            });
        });
    }
}

fn time(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}
