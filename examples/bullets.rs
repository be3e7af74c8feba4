//! Fires thousands of small, fast spheres at moving targets in a level, and counts how many of the
//! hits a test at the end of each frame would have missed.
//!
//! `cargo run --release --example bullets [level.obj]`

#[path = "common/level.rs"]
mod level;

use std::process::ExitCode;
use std::time::{Duration, Instant};

use glam::Vec3;
use level::Level;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use sweepcast::batch::MovingSpheres;
use sweepcast::{Mesh, ShapeSet, Sphere, SweepOptions, sphere_sphere_overlap};

const USAGE: &str = "usage: bullets [level.obj]
Fires bullets at moving targets in a Wavefront OBJ level (Y up), or in a generated one.";

/// Unoptimised, a frame takes some hundred times as long.
const FRAMES: u32 = if cfg!(unoptimized) { 10 } else { 300 };
const BULLETS: usize = 4000;
const TARGETS: usize = 200;

// Lengths are in hundredths of the level's diagonal, so that any level will do, in any unit.
const BULLET_RADIUS: f32 = 0.01;
const BULLET_STEP: f32 = 5.0;
const TARGET_RADIUS: f32 = 0.4;
const TARGET_STEP: f32 = 0.08;
/// After this many frames a bullet has crossed the whole level.
const BULLET_LIFE: u32 = (100.0 / BULLET_STEP) as u32;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let outcome = match arguments.as_slice() {
        [] => run("a generated level", &Level::generate(1)),
        [flag] if flag == "-h" || flag == "--help" => {
            println!("{USAGE}");
            Ok(())
        }
        [path] => Level::load(path).and_then(|level| run(&path.to_string_lossy(), &level)),
        _ => Err(format!("expected one level at most\n{USAGE}")),
    };
    if let Err(message) = &outcome {
        eprintln!("error: {message}");
    }
    ExitCode::from(u8::from(outcome.is_err()))
}

fn run(name: &str, level: &Level) -> Result<(), String> {
    let vertices: Vec<Vec3> = level.vertices.iter().map(|&vertex| vertex.into()).collect();
    let started = Instant::now();
    let mesh =
        Mesh::new(&vertices, &level.triangles).map_err(|error| format!("{name}: {error}"))?;
    println!(
        "{name}: {} triangles, built in {:.1?}, {} KiB",
        mesh.len(),
        started.elapsed(),
        mesh.heap_bytes().div_ceil(1024)
    );

    let (min, max) = level.bounds();
    let unit = Vec3::from(min).distance(max.into()) / 100.0;
    let mut range = Range::new(&mesh, unit)
        .ok_or_else(|| format!("{name}: found no floor with room above it; is Y up?"))?;
    let mut score = Score::default();
    for _ in 0..FRAMES {
        range.steer_targets();
        range.fly_bullets(&mut score);
        range.move_targets();
    }
    score.print(range.fired);
    Ok(())
}

struct Bullet {
    body: Sphere<Vec3>,
    motion: Vec3,
    age: u32,
}

enum Impact {
    Level,
    Target(usize),
}

/// The shooting range.
struct Range<'a> {
    level: &'a Mesh<Vec3>,
    unit: f32,
    /// Free places just above the floor.
    spots: Vec<Vec3>,
    targets: MovingSpheres<Vec3>,
    bullets: Vec<Bullet>,
    fired: u64,
    random: Pcg64Mcg,
}

impl<'a> Range<'a> {
    fn new(level: &'a Mesh<Vec3>, unit: f32) -> Option<Self> {
        let mut random = Pcg64Mcg::seed_from_u64(1);
        let spots = find_spots(level, TARGET_RADIUS * unit, &mut random)?;
        let targets = (spots.iter().cycle().take(TARGETS))
            .map(|&spot| {
                let heading = Vec3::new(random.random(), 0.5, random.random()) - 0.5;
                let motion = heading.normalize_or(Vec3::X) * TARGET_STEP * unit;
                (Sphere::new(spot, TARGET_RADIUS * unit), motion)
            })
            .collect();
        let mut range = Self {
            level,
            unit,
            spots,
            targets,
            bullets: Vec::new(),
            fired: 0,
            random,
        };
        range.bullets = (0..BULLETS).map(|_| range.fire()).collect();
        Some(range)
    }

    /// A bullet from a random spot, aimed roughly at a random target.
    fn fire(&mut self) -> Bullet {
        let spot = self.spots[self.random.random_range(0..self.spots.len())];
        // Above the targets' heads, if there is room, so that none is hit before the bullet flies.
        let lift = Vec3::Y * 3.0 * TARGET_RADIUS * self.unit;
        let body = Sphere::new(spot, BULLET_RADIUS * self.unit);
        let room = self
            .level
            .sweep(&body, lift * 2.0)
            .map_or(1.0, |ceiling| ceiling.hit.t);
        let body = body.translated(lift * room);

        let target = self.targets.get(self.random.random_range(0..TARGETS));
        let spread = (Vec3::from(self.random.random::<[f32; 3]>()) - 0.5) * self.unit;
        let aim = target.map_or(spot, |(sphere, _)| sphere.center) + spread - body.center;
        self.fired += 1;
        Bullet {
            body,
            motion: aim.normalize_or(Vec3::X) * BULLET_STEP * self.unit,
            age: 0,
        }
    }

    /// Turns back the targets that would hit the level in this frame.
    fn steer_targets(&mut self) {
        let options = SweepOptions::new().ignore_separating(true);
        for (index, (body, motion)) in self.targets.clone().iter().enumerate() {
            if let Some(wall) = self.level.sweep_with(&body, motion, options) {
                self.targets
                    .set(index, (body, motion.reflect(wall.hit.normal)));
            }
        }
    }

    fn move_targets(&mut self) {
        let moved = |(body, motion): (Sphere<Vec3>, Vec3)| (body.translated(motion), motion);
        self.targets = self.targets.iter().map(moved).collect();
    }

    fn fly_bullets(&mut self, score: &mut Score) {
        let started = Instant::now();
        let impacts: Vec<_> = self
            .bullets
            .iter()
            .map(|bullet| self.first_impact(bullet))
            .collect();
        score.sweeping += started.elapsed();

        for (index, impact) in impacts.into_iter().enumerate() {
            let bullet = &mut self.bullets[index];
            bullet.body = bullet.body.translated(bullet.motion);
            bullet.age += 1;
            // The test that a game without sweeps would make.
            match impact {
                Some(Impact::Level) => score.level.add(self.level.any_overlap(&bullet.body)),
                Some(Impact::Target(target)) => {
                    let seen = self.targets.get(target).is_some_and(|(body, motion)| {
                        sphere_sphere_overlap(&bullet.body, &body.translated(motion))
                    });
                    score.targets.add(seen);
                }
                None if bullet.age < BULLET_LIFE => continue,
                None => {}
            }
            self.bullets[index] = self.fire();
        }
    }

    /// One sweep against the level, and one against the targets until the level is hit.
    fn first_impact(&self, bullet: &Bullet) -> Option<Impact> {
        let wall = self.level.sweep(&bullet.body, bullet.motion);
        let until_wall = SweepOptions::new().max_t(wall.map_or(1.0, |wall| wall.hit.t));
        match self
            .targets
            .sweep_with(&bullet.body, bullet.motion, until_wall)
        {
            Some(target) => Some(Impact::Target(target.index)),
            None => wall.map(|_| Impact::Level),
        }
    }
}

/// Places above the floor, spread evenly over it, where a sphere touches nothing.
fn find_spots(level: &Mesh<Vec3>, radius: f32, random: &mut Pcg64Mcg) -> Option<Vec<Vec3>> {
    let mut total = 0.0;
    let floor_areas: Vec<f32> = (0..level.len())
        .map(|index| {
            let triangle = level.triangle(index);
            let (u, v) = (triangle.b - triangle.a, triangle.c - triangle.a);
            total += (u.z * v.x - u.x * v.z).abs();
            total
        })
        .collect();
    let spots: Vec<Vec3> = (0..4 * BULLETS)
        .map(|_| {
            let [area, along, across] = random.random::<[f32; 3]>();
            let floor = level.triangle(floor_areas.partition_point(|&sum| sum < area * total));
            let point = floor.a.lerp(floor.b.lerp(floor.c, across), along.sqrt());
            point + Vec3::Y * 2.0 * radius
        })
        .filter(|&spot| !level.any_overlap(&Sphere::new(spot, radius)))
        .collect();
    (total > 0.0 && !spots.is_empty()).then_some(spots)
}

#[derive(Default)]
struct Score {
    level: Hits,
    targets: Hits,
    sweeping: Duration,
}

#[derive(Default)]
struct Hits {
    swept: u64,
    missed_at_frame_end: u64,
}

impl Hits {
    fn add(&mut self, seen_at_frame_end: bool) {
        self.swept += 1;
        self.missed_at_frame_end += u64::from(!seen_at_frame_end);
    }
}

impl Score {
    fn print(&self, fired: u64) {
        println!(
            "{FRAMES} frames, {BULLETS} bullets in the air, {TARGETS} moving targets, {fired} shots\n"
        );
        println!(
            "{:8} {:>8}   missed by a test at the end of each frame",
            "", "hits"
        );
        for (name, hits) in [("targets", &self.targets), ("level", &self.level)] {
            let share = 100.0 * hits.missed_at_frame_end as f64 / hits.swept.max(1) as f64;
            println!(
                "{name:8} {:8}   {} ({share:.1}%)",
                hits.swept, hits.missed_at_frame_end
            );
        }
        let sweeps = f64::from(FRAMES) * BULLETS as f64;
        println!(
            "\n{:.2} million sweeps a second, each against the level and all targets ({:.2?} a frame)",
            sweeps / self.sweeping.as_secs_f64() / 1e6,
            self.sweeping / FRAMES
        );
    }
}
