//! Long seeded walks over generated and real levels.

use glam::DVec3;

use super::stage::{Figure, Frame, GRAVITY, Placing, SKIN, Stage, Walker, heading};
use crate::level::Level;
use crate::support::body::wide;
use crate::support::random::Random;

/// Frames from one random starting place.
const LIFE: usize = 500;

/// What happened on a walk, to show that it was not an idle one.
#[derive(Debug, Default)]
struct Tally {
    frames: usize,
    grounded: usize,
    hindered: usize,
    distance: f64,
}

/// A free place just above a random triangle that is nearly flat.
fn spawn<'a>(level: &Level, stage: &'a Stage, figure: Figure, random: &mut Random) -> Walker<'a> {
    loop {
        let index = random.whole(0, level.triangles.len() as i32 - 1);
        let [a, b, c] = level.corners(index as usize).map(wide);
        if (b - a).cross(c - a).normalize_or_zero().y > 0.7 {
            let feet = (a + b + c) / 3.0 + DVec3::Y * random.range(0.0, 0.6);
            let mut walker = stage.walker(figure, feet);
            if walker.gap() > 0.9 * SKIN {
                return walker;
            }
        }
    }
}

/// Whether the oracle finds the way clear: through the air, on the level, or up an even slope.
pub fn is_way_clear(walker: &mut Walker, ground_normal: Option<DVec3>, motion: DVec3) -> bool {
    let clear = SKIN - 0.01 * walker.fuzz();
    let Some(normal) = ground_normal.filter(|_| motion.y <= 0.0) else {
        return walker.swept_gap(motion) > clear;
    };
    let level = motion.with_y(0.0);
    let uphill = level - DVec3::Y * (normal.dot(level) / normal.y);
    // The slope must be clearly walkable, and go on ahead and beside: a crest may be too steep.
    let stays_on_slope = |way: DVec3| {
        let gap = walker.clone().shifted(way).gap();
        (gap - SKIN).abs() < 0.001 * way.length()
    };
    let is_even = normal.y > 0.75 && stays_on_slope(uphill) && stays_on_slope(uphill.cross(normal));
    walker.swept_gap(level) > clear || (is_even && walker.swept_gap(uphill) > clear)
}

fn live(mut walker: Walker, lowest: f64, random: &mut Random, tally: &mut Tally) {
    let (mut velocity, mut rise) = (DVec3::ZERO, 0.0);
    let (mut last, mut reversals): (Option<Frame>, u32) = (None, 0);
    for age in 0..LIFE {
        if age == 0 || random.chance(0.02) {
            velocity = heading(random.range(0.0, 360.0)) * random.pick(&[0.01, 0.05, 0.1, 0.3]);
        }
        if last.is_some_and(|last| last.ground_normal.is_some()) {
            rise = if random.chance(0.005) { 0.09 } else { 0.0 };
        }
        rise = (rise + GRAVITY.y).max(-0.6);
        let motion = velocity + DVec3::Y * rise;

        let mut before = walker.clone();
        let frame = walker.step(motion);
        let from = before.center();
        assert!(!frame.movement.wedged, "wedged at {from}");
        assert!(
            !walker.has_crossed_since(from),
            "fell through from {from} by {motion}"
        );
        if frame.moved.dot(velocity) < 0.5 * velocity.length_squared() {
            tally.hindered += 1;
            let ground_normal = last.and_then(|last| last.ground_normal);
            let is_stuck = is_way_clear(&mut before, ground_normal, motion);
            assert!(!is_stuck, "stuck at {from} by {motion}: {frame:?}");
        }
        let turns_back =
            last.is_some_and(|last| last.moved.dot(frame.moved) < -(0.2 * SKIN).powi(2));
        reversals = if turns_back && frame.ground_normal.is_some() {
            reversals + 1
        } else {
            0
        };
        assert!(reversals < 8, "jitters on the ground at {from} by {motion}");
        tally.frames += 1;
        tally.grounded += usize::from(frame.ground_normal.is_some());
        tally.distance += frame.moved.length();
        last = Some(frame);
        if walker.feet().y < lowest {
            return;
        }
    }
}

/// The walks that `SWEEPCAST_SEED` picks.
pub fn seed() -> u64 {
    std::env::var("SWEEPCAST_SEED").map_or(1, |seed| seed.parse().unwrap())
}

/// Runs a check with `count` seeds, or `SWEEPCAST_SEED_COUNT`, and names all that fail.
pub fn for_each_seed(count: u64, check: impl Fn(u64) + std::panic::RefUnwindSafe) {
    let count = std::env::var("SWEEPCAST_SEED_COUNT").map_or(count, |count| count.parse().unwrap());
    let fails = |&seed: &u64| std::panic::catch_unwind(|| check(seed)).is_err();
    let failed: Vec<u64> = (seed()..seed() + count).filter(fails).collect();
    assert!(failed.is_empty(), "seeds {failed:?}");
}

fn wander(level: &Level, figure: Figure, frames: usize, seed: u64) {
    let stage = Stage::new(level, Placing::PLAIN);
    let mut random = Random::new(seed);
    let mut tally = Tally::default();
    // A shape that has walked off the level's edge starts again.
    let lowest = f64::from(level.bounds().0[1]) - 1.0;
    while tally.frames < frames {
        let walker = spawn(level, &stage, figure, &mut random);
        live(walker, lowest, &mut random, &mut tally);
    }
    println!("{figure:?}: {tally:?}");
    assert!(tally.grounded > frames / 5 && tally.hindered > 0);
    assert!(tally.distance > 0.03 * frames as f64);
}

fn wander_all(level: &Level, capsule_frames: usize, seed: u64) {
    wander(level, Figure::Capsule, capsule_frames, seed);
    wander(level, Figure::Sphere, capsule_frames / 5, seed);
    wander(level, Figure::Box, capsule_frames / 10, seed);
    wander(level, Figure::Cylinder, capsule_frames / 10, seed);
}

/// Spikes, pits and slopes on both sides of the limit, with blocks sunk in them at all heights.
fn badlands(origin: f32) -> Level {
    let mut random = Random::new(3);
    let mut ground = Level::default();
    ground.add_ground(40, 0.8, |_, _| 0.0);
    for vertex in &mut ground.vertices {
        vertex[1] = random.magnitude(0.02, 1.5) as f32;
    }
    for _ in 0..60 {
        let mut block = Level::default();
        let half = random.vector(|random| random.range(0.05, 1.2)).as_vec3();
        block.add_block((-half).into(), half.into());
        let (rotation, height) = (random.rotation(), random.range(0.0, 2.5));
        let center = random.within(15.0).with_y(height);
        ground.append(&block, |p| (rotation * wide(p) + center).as_vec3().into());
    }
    let mut level = Level::default();
    level.append(&ground, |[x, y, z]| [x + origin, y, z - origin]);
    level
}

#[test]
fn generated_courtyards() {
    for layout in [1, 2] {
        wander_all(&Level::generate(layout), 50_000, seed());
    }
}

#[test]
fn rough_ground_near_and_far() {
    for origin in [0.0, 5000.0] {
        wander_all(&badlands(origin), 30_000, seed());
    }
}

#[test]
#[ignore = "takes a minute or two"]
fn a_hundred_seeds_on_rough_ground() {
    let levels = [badlands(0.0), badlands(5000.0)];
    for_each_seed(100, |seed| {
        levels
            .iter()
            .for_each(|level| wander_all(level, 30_000, seed))
    });
}

#[test]
fn real_levels() {
    for file in Level::files_from_environment() {
        println!("{}", file.display());
        wander_all(&Level::load(file).unwrap(), 100_000, seed());
    }
}

#[test]
#[ignore = "takes a few minutes"]
fn a_million_frames_on_each_level() {
    let files = Level::files_from_environment().into_iter();
    let real = files.map(|file| Level::load(file).unwrap());
    for level in [Level::generate(3), badlands(0.0), badlands(5000.0)]
        .into_iter()
        .chain(real)
    {
        wander_all(&level, 1_000_000, seed());
    }
}

#[test]
fn a_fast_push_into_a_corner_far_from_the_origin_comes_to_rest() {
    let stage = Stage::new(&badlands(5000.0), Placing::PLAIN);
    let feet = DVec3::new(
        5015.34716796875,
        1.2756407260894775 - 0.91,
        -5010.62744140625,
    );
    let mut walker = stage.walker(Figure::Capsule, feet);
    for _ in 0..10 {
        let frame = walker.walk(DVec3::new(-0.025395404, 0.0, 0.29892319), 1);
        assert!(frame.moved.length() < 0.2 * SKIN, "{frame:?}");
    }
}

#[test]
fn skipped_grazes_do_not_use_up_the_skin_far_from_the_origin() {
    let stage = Stage::new(&badlands(5000.0), Placing::PLAIN);
    let feet = DVec3::new(4995.77880859375, 0.7833648586273193, -4989.89697265625);
    let mut walker = stage.walker(Figure::Box, feet);
    walker.step(DVec3::new(-0.04526, -0.002725, -0.021248));
    assert!(walker.gap() > 0.45 * SKIN);
}
