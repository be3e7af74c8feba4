//! The generated level: a walled square of nine plots, shuffled and turned by the seed.

use super::noise::{ease, hash, smooth};
use super::{Level, Point};

const PLOT_SIZE: f32 = 20.0;
const HALF_WIDTH: f32 = 1.5 * PLOT_SIZE;
const WALL_HEIGHT: f32 = 4.0;
/// Walls reach this far down, below the deepest hollow.
const FOOTING: f32 = -2.0;

/// Builds on flat ground within 8 of the origin, given a source of numbers in [0, 1).
type Building = fn(&mut Level, &mut dyn FnMut() -> f32);

/// What stands on the eight outer plots. The empty ones are hills.
const BUILDINGS: [Option<Building>; 8] = [
    Some(rooms),
    Some(temple),
    Some(terraces),
    Some(pyramid),
    Some(yard),
    None,
    None,
    None,
];

pub fn build(seed: u64) -> Level {
    let mut draws = 0;
    let mut random = || {
        draws += 1;
        hash(seed, draws, i64::MIN)
    };
    let mut plots: Vec<[f32; 2]> = (0..9)
        .filter(|&plot| plot != 4)
        .map(|plot| [plot % 3 - 1, plot / 3 - 1].map(|step| step as f32 * PLOT_SIZE))
        .collect();

    let mut level = Level::default();
    let mut flat_plots = vec![[0.0; 2]];
    for building in BUILDINGS.into_iter().flatten() {
        let [x, z] = plots.swap_remove((random() * plots.len() as f32) as usize);
        let mut part = Level::default();
        building(&mut part, &mut random);
        let turns = (random() * 4.0) as u32;
        level.append(&part, |vertex| {
            let turned = quarter_turns(vertex, turns);
            [turned[0] + x, turned[1], turned[2] + z]
        });
        flat_plots.push([x, z]);
    }
    level.add_ground(48, HALF_WIDTH / 24.0, |x, z| {
        ground_height(seed, &flat_plots, x, z)
    });
    let wall = outer_wall();
    for turns in 0..4 {
        level.append(&wall, |vertex| quarter_turns(vertex, turns));
    }
    level
}

fn quarter_turns(point: Point, turns: u32) -> Point {
    (0..turns).fold(point, |[x, y, z], _| [z, y, -x])
}

/// Hills that fade out towards the flat plots and the outer wall.
fn ground_height(seed: u64, flat_plots: &[[f32; 2]], x: f32, z: f32) -> f32 {
    let clearance = flat_plots
        .iter()
        .map(|plot| (x - plot[0]).abs().max((z - plot[1]).abs()) - 8.75)
        .fold(HALF_WIDTH + 2.0 - x.abs().max(z.abs()), f32::min);
    let hills = 1.1 + 1.3 * smooth(seed, x / 7.0, z / 7.0) + 0.25 * smooth(!seed, x / 2.5, z / 2.5);
    hills * ease(clearance / 6.0)
}

/// One side of the square: a wall with battlements, and the tower at its end.
fn outer_wall() -> Level {
    let mut wall = Level::default();
    let (inner, outer) = (HALF_WIDTH - 0.5, HALF_WIDTH + 0.5);
    wall.add_block([-outer, FOOTING, inner], [inner, WALL_HEIGHT, outer]);
    for x in (-9..=9).map(|merlon| merlon as f32 * 3.0) {
        let top = WALL_HEIGHT + 0.7;
        wall.add_block([x - 0.75, WALL_HEIGHT, inner], [x + 0.75, top, outer]);
    }
    wall.add_pillar([HALF_WIDTH, FOOTING, HALF_WIDTH], 2.0, 8.0);
    wall.add_pillar([HALF_WIDTH, FOOTING + 8.0, HALF_WIDTH], 2.4, 0.6);
    wall
}

/// Four roofless rooms, with a doorway in every wall.
fn rooms(level: &mut Level, random: &mut dyn FnMut() -> f32) {
    for turns in 0..4 {
        let mut walls = Level::default();
        for (from, to, z) in [(-7.2, 0.0, 7.0), (0.0, 6.8, 7.0), (0.2, 6.8, 0.0)] {
            let door = from + 1.0 + random() * (to - from - 4.0);
            walls.add_block([from, 0.0, z - 0.2], [door, 3.0, z + 0.2]);
            walls.add_block([door, 2.4, z - 0.2], [door + 2.0, 3.0, z + 0.2]);
            walls.add_block([door + 2.0, 0.0, z - 0.2], [to, 3.0, z + 0.2]);
        }
        level.append(&walls, |vertex| quarter_turns(vertex, turns));
    }
    level.add_pillar([0.0; 3], 0.5, 3.4);
}

/// Two rows of pillars under beams, on a stepped floor.
fn temple(level: &mut Level, random: &mut dyn FnMut() -> f32) {
    add_tiers(level, [6.0, 7.75], 0.5, 0.2, 3);
    let beam = 4.0 + random();
    for x in [-3.75, 3.75] {
        for z in (-2..=2).map(|pillar| pillar as f32 * 2.8) {
            level.add_pillar([x, 0.6, z], 0.45, beam - 0.6);
        }
        level.add_block([x - 0.6, beam, -6.3], [x + 0.6, beam + 0.5, 6.3]);
    }
    level.add_block([-1.0, 0.6, 3.5], [1.0, 1.6, 4.7]);
}

/// Two platforms joined by a bridge: stairs lead up to one and a ramp to the other.
fn terraces(level: &mut Level, random: &mut dyn FnMut() -> f32) {
    let steps = 13 + (random() * 3.0) as u32;
    let top = steps as f32 * 0.2;
    level.add_block([-7.5, 0.0, 1.5], [-2.5, top, 7.5]);
    level.add_block([2.5, 0.0, 1.5], [7.5, top, 7.5]);
    level.add_block([-2.5, top - 0.3, 3.25], [2.5, top, 5.75]);
    level.add_stairs([-6.5, 0.0, -5.0], [-3.5, top, 1.5], steps);
    level.add_ramp([3.5, 0.0, -7.0], [6.5, top, 1.5]);
}

/// Steps on all four sides, up to an obelisk.
fn pyramid(level: &mut Level, random: &mut dyn FnMut() -> f32) {
    let rise = 0.18 + 0.06 * random();
    add_tiers(level, [7.5, 7.5], 0.55, rise, 10);
    level.add_pillar([0.0, 10.0 * rise, 0.0], 0.6, 3.5);
}

/// Crates and stumps of pillars, scattered with room to pass between them.
fn yard(level: &mut Level, random: &mut dyn FnMut() -> f32) {
    for cell in 0..16 {
        let [x, z] = [cell % 4, cell / 4].map(|step| step as f32 * 4.0 - 6.5 + random());
        let half = 0.4 + 0.5 * random();
        if random() < 0.6 {
            level.add_block([x - half, 0.0, z - half], [x + half, 2.0 * half, z + half]);
        } else {
            level.add_pillar([x, 0.0, z], 0.55, 0.8 + 2.5 * random());
        }
    }
}

/// A stack of slabs, each a tread smaller all round than the one below.
fn add_tiers(level: &mut Level, half_size: [f32; 2], tread: f32, rise: f32, count: u32) {
    for tier in (0..count).map(|tier| tier as f32) {
        let [x, z] = half_size.map(|half| half - tier * tread);
        level.add_block([-x, tier * rise, -z], [x, (tier + 1.0) * rise, z]);
    }
}
