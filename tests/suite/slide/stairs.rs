//! Stepping up and snapping down.

use approx::assert_abs_diff_eq;
use glam::{DVec3, dvec3};

use super::stage::{
    Build, FRAME_RATES, Figure, GRAVITY, Placing, Solid, Stage, Walker, add_quad, blocks,
    for_each_runner, for_each_walker, heading,
};
use crate::level::Level;
use crate::support::random::Random;

const STEPS: u32 = 4;

/// Wide stairs that rise along Z from the origin to a platform.
fn stairs(rise: f32, tread: f32) -> Level {
    let (top, run) = (rise * STEPS as f32, tread * STEPS as f32);
    let mut level = blocks(&[[[-39.0, 0.0, run], [39.0, top, 39.0]]]);
    level.add_stairs([-39.0, 0.0, 0.0], [39.0, top, run], STEPS);
    level
}

fn one_step(height: f32) -> Level {
    blocks(&[[[-30.0, 0.0, 0.0], [30.0, height, 30.0]]])
}

/// A floor, and on it a wide sheet through these heights and places along Z.
fn extruded(profile: &[[f64; 2]]) -> Level {
    let mut level = blocks(&[]);
    for pair in profile.windows(2) {
        let [[y0, z0], [y1, z1]] = [pair[0], pair[1]];
        add_quad(
            &mut level,
            [[-9.0, y0, z0], [9.0, y0, z0], [9.0, y1, z1], [-9.0, y1, z1]],
        );
    }
    level
}

const BEFORE: DVec3 = dvec3(0.0, 0.0, -0.5);

/// Walks until the shape would be `distance` further along Z on a free floor, and a fifth more.
/// Every frame must end on the ground.
#[track_caller]
fn cross(walker: &mut Walker, velocity: DVec3, distance: f64) {
    for _ in 0..(1.2 * distance / velocity.z.abs()).ceil() as usize {
        let frame = walker.step(velocity + GRAVITY);
        let rise = frame.ground_normal.map(|normal| normal.y);
        assert!(rise > Some(0.707), "{velocity} at {}", walker.feet());
    }
}

#[test]
fn stairs_of_15_to_25_centimetres_are_climbed_from_any_angle() {
    for (rise, tread) in [(0.15, 0.3), (0.2, 0.5), (0.25, 0.25)] {
        for_each_walker(&stairs(rise, tread), BEFORE, |walker| {
            let slow = [(0.02, 0.0), (0.08, 30.0), (0.08, -60.0), (0.25, 84.0)];
            let fast = [(0.2, 0.0), (0.6, -15.0), (0.6, 75.0), (3.5, 10.0)];
            for (speed, aim) in slow.into_iter().chain(fast) {
                let mut walker = walker.clone();
                cross(
                    &mut walker,
                    heading(aim) * speed,
                    0.9 + 3.0 * f64::from(tread),
                );
                let top = f64::from(rise * STEPS as f32);
                assert_abs_diff_eq!(walker.feet().y, top, epsilon = walker.fuzz());
            }
        });
    }
}

/// Walks at random stairs, with a random figure, speed, angle, gravity and snap, for long enough to
/// pass them. Gives the greatest height reached.
fn try_stairs(rise: f64, random: &mut Random) -> f64 {
    let tread = random.range(0.22, 0.7);
    let stage = Stage::new(&stairs(rise as f32, tread as f32), Placing::PLAIN);
    let start = BEFORE * random.range(0.83, 2.0) - DVec3::Y * random.pick(&[0.0, 0.01, -0.01]);
    let mut walker = stage.walker(random.pick(&Figure::ALL), start);
    walker.set_step_and_snap(0.3, random.pick(&[0.0, 0.2, 0.5]));
    let velocity = heading(random.range(-84.0, 84.0)) * random.magnitude(0.04, 2.0);
    let fall = DVec3::NEG_Y * random.pick(&[0.0, 0.003, 0.05, 0.4]);
    println!(
        "{:?} at {rise} by {tread}: {}",
        walker.figure,
        velocity + fall
    );
    let mut highest = 0.0_f64;
    for _ in 0..1 + (1.2 * (3.0 * tread - start.z) / velocity.z).ceil() as usize {
        walker.step(velocity + fall);
        highest = highest.max(walker.feet().y);
        if highest > f64::from(STEPS) * rise - 1e-3 {
            break;
        }
    }
    highest
}

#[test]
fn random_low_stairs_are_always_climbed_and_high_ones_never() {
    let mut random = Random::new(7);
    for _ in 0..3000 {
        let rise = random.range(0.15, 0.25);
        let top = f64::from(STEPS) * rise;
        assert_abs_diff_eq!(try_stairs(rise, &mut random), top, epsilon = 1e-3);
        let rise = random.pick(&[0.6, 0.6, 0.45, 0.32]);
        assert!(try_stairs(rise, &mut random) < 0.011);
    }
}

#[test]
fn a_step_is_climbed_at_a_crawl_and_at_a_glance() {
    for_each_walker(&one_step(0.25), dvec3(-20.0, 0.0, -0.42), |walker| {
        for velocity in [dvec3(0.0, 0.0, 0.001), dvec3(0.07, 0.0, 0.001)] {
            let mut walker = walker.clone();
            cross(&mut walker, velocity, 0.42);
            assert_abs_diff_eq!(walker.feet().y, 0.25, epsilon = walker.fuzz());
        }
    });
}

#[test]
fn steep_stairs_and_leaning_risers_are_climbed_at_any_pace() {
    let steep = [(0.25, 0.15, 0.0), (0.2, 0.1, 0.0), (0.29, 0.25, 0.0)];
    let leaning = [(0.2, 0.25, 0.02), (0.18, 0.28, 0.05), (0.2, 0.3, 0.1)];
    for (rise, tread, lean) in steep.into_iter().chain(leaning) {
        let riser = |step: f64| {
            [
                [step * rise, step * tread],
                [step * rise + rise, step * tread + lean],
            ]
        };
        let mut profile = [0.0, 1.0, 2.0].map(riser).concat();
        profile.push([3.0 * rise, 9.0]);
        for_each_walker(&extruded(&profile), BEFORE, |walker| {
            for (velocity, snap) in [
                (DVec3::Z * 0.004, 0.3),
                (dvec3(0.02, 0.0, 0.008), 0.5),
                (DVec3::Z * 0.05, 0.0),
            ] {
                let mut walker = walker.clone();
                walker.set_step_and_snap(0.3, snap);
                cross(&mut walker, velocity, 0.7 + 2.0 * tread);
                assert_abs_diff_eq!(walker.feet().y, 3.0 * rise, epsilon = walker.fuzz());
            }
        });
    }
}

#[test]
fn stairs_of_60_centimetres_are_never_climbed() {
    for_each_walker(&stairs(0.6, 0.3), BEFORE, |walker| {
        for speed in [0.01, 0.1, 0.9] {
            for aim in [0.0, 20.0, -45.0, 70.0, 87.0] {
                let mut walker = walker.clone();
                for _ in 0..30 {
                    walker.step(heading(aim) * speed + GRAVITY);
                    assert_abs_diff_eq!(walker.feet().y, 0.0, epsilon = walker.fuzz());
                }
            }
        }
    });
}

#[test]
fn a_step_is_climbed_up_to_the_step_height_and_no_higher() {
    let cases = [
        (0.3, 0.3),
        (0.3, 0.31),
        (0.0, 0.15),
        (0.15, 0.2),
        (0.7, 0.7),
        (0.7, 0.71),
    ];
    for (step_height, height) in cases {
        for_each_walker(&one_step(height), BEFORE, |mut walker| {
            walker.set_step_and_snap(step_height.into(), 0.5);
            for speed in [0.02, 0.3, 4.0] {
                let mut walker = walker.clone();
                cross(&mut walker, heading(10.0) * speed, 1.0);
                let end = if height <= step_height { height } else { 0.0 };
                assert_abs_diff_eq!(walker.feet().y, end.into(), epsilon = walker.fuzz());
            }
        });
    }
}

#[test]
fn a_long_snap_is_no_help_upwards() {
    // Just off the floor, as after a hop, and against the edge.
    for_each_walker(&one_step(0.3), dvec3(0.0, 0.05, -0.45), |mut walker| {
        walker.set_step_and_snap(0.1, 0.5);
        walker.walk(DVec3::Z * 0.1, 30);
        assert!(walker.feet().y < 0.051, "{}", walker.feet());
    });
}

#[test]
fn a_step_is_no_wall_to_the_caller() {
    for_each_walker(&one_step(0.25), BEFORE, |mut walker| {
        for _ in 0..20 {
            walker.step(DVec3::Z * 0.05 + GRAVITY);
            assert!(!walker.hits.is_empty());
            assert!((walker.hits.iter()).all(|found| walker.direction(found.hit.normal).y > 0.7));
        }
    });
}

#[test]
fn the_shape_stands_still_on_the_edge_of_a_step() {
    for_each_walker(&one_step(0.25), BEFORE, |mut walker| {
        walker.step(DVec3::Z * 0.17 + GRAVITY);
        assert!(walker.feet().y > 0.05);
        for _ in 0..20 {
            let frame = walker.step(DVec3::NEG_Y * 0.1);
            assert!(frame.moved.length() < 1e-6, "{frame:?}");
            assert_abs_diff_eq!(frame.ground_normal.unwrap(), DVec3::Y, epsilon = 1e-3);
        }
    });
}

#[test]
fn a_step_under_a_low_ceiling_is_a_wall() {
    // The ceiling covers the approach too, or only the step.
    for from in [-5.0, 0.0] {
        for (ceiling, tall_ones_fit) in [(2.0, false), (2.09, true)] {
            let mut level = one_step(0.25);
            level.add_block([-5.0, ceiling, from], [5.0, 3.0, 5.0]);
            for_each_walker(&level, BEFORE, |mut walker| {
                cross(&mut walker, DVec3::Z * 0.05, 1.5);
                let fits = tall_ones_fit || walker.figure == Figure::Sphere;
                let end = if fits { 0.25 } else { 0.0 };
                assert_abs_diff_eq!(walker.feet().y, end, epsilon = walker.fuzz());
                assert_eq!(walker.feet().z > 0.0, fits);
            });
        }
    }
}

#[test]
fn stairs_are_climbed_while_pressing_against_a_wall() {
    // An upright wall, walls that lean back and in, and a parapet too high to step on to.
    for (lean, height) in [
        (0.0, 4.0),
        (2.0, 4.0),
        (-0.01, 4.0),
        (-0.2, 4.0),
        (0.0, 0.6),
    ] {
        let mut level = one_step(0.2);
        let (foot, top) = (0.5, 0.5 + lean);
        let wall = [
            [foot, 0.0, -5.0],
            [foot, 0.0, 9.0],
            [top, height, 9.0],
            [top, height, -5.0],
        ];
        add_quad(&mut level, wall);
        for_each_walker(&level, BEFORE, |walker| {
            for speed in [0.03, 0.3] {
                let mut walker = walker.clone();
                cross(&mut walker, heading(40.0) * speed, 1.5);
                assert_abs_diff_eq!(walker.feet().y, 0.2, epsilon = walker.fuzz());
                assert!(walker.feet().z > 1.0);
            }
        });
    }
}

#[test]
fn low_obstacles_without_a_flat_top_are_crossed() {
    let profiles: [&[[f64; 2]]; 4] = [
        &[[0.0, 0.0], [0.25, 0.0]],
        &[[0.0, 0.0], [0.25, 0.15], [0.0, 0.3]],
        &[[0.0, 0.0], [0.25, 0.2], [0.25, 9.0]],
        &[[0.0, 0.0], [0.2, 0.0], [0.28, 0.05], [0.28, 9.0]],
    ];
    for profile in profiles {
        for_each_walker(&extruded(profile), BEFORE, |walker| {
            for speed in [0.015, 0.1, 1.0] {
                let mut walker = walker.clone();
                cross(&mut walker, heading(20.0) * speed, 1.5);
                assert!(walker.feet().z > 0.9, "{speed}: {}", walker.feet());
            }
        });
    }
}

#[test]
fn a_step_on_a_slope_is_measured_from_its_own_foot() {
    for (height, is_climbed) in [(0.28, true), (0.35, false)] {
        let mut level = Level::default();
        level.add_ground(1, 20.0, |_, z| z * 0.4);
        level.add_block([-9.0, -1.0, 0.0], [9.0, height, 9.0]);
        for_each_walker(&level, DVec3::NEG_Z * 1.5, |mut walker| {
            walker.walk(DVec3::Z * 0.05, 60);
            assert_eq!(walker.feet().z > 0.0, is_climbed, "{}", walker.feet());
        });
    }
}

#[test]
fn the_shape_keeps_the_ground_on_its_way_down_stairs() {
    for (rise, tread) in [(0.15, 0.3), (0.25, 0.25), (0.25, 0.6)] {
        let top = dvec3(0.0, (rise * STEPS as f32).into(), (tread * 3.0).into());
        for_each_walker(&stairs(rise, tread), top, |walker| {
            for (step_height, speed, aim) in [(0.3, 0.03, 0.0), (0.0, 0.1, 0.0), (0.3, 0.25, 50.0)]
            {
                let mut walker = walker.clone();
                walker.set_step_and_snap(step_height, 0.3);
                cross(&mut walker, heading(aim) * -speed, top.z + 0.5);
                assert_abs_diff_eq!(walker.feet().y, 0.0, epsilon = walker.fuzz());
            }
        });
    }
}

#[test]
fn nothing_snaps_without_a_snap_distance_or_on_the_way_up() {
    for_each_walker(&one_step(0.2), dvec3(0.0, 0.2, 0.5), |walker| {
        for (snap, rise) in [(0.0, -0.003), (0.3, 0.001)] {
            let mut walker = walker.clone();
            walker.set_step_and_snap(0.3, snap);
            let motion = dvec3(0.0, rise, -1.5);
            let frame = walker.step(motion);
            assert_abs_diff_eq!(frame.moved, motion, epsilon = 1e-5);
            assert!(frame.ground_normal.is_none());
        }
    });
}

/// Solid steps that rise along Z from the origin, `width` to each side of it.
fn solid_stairs(count: u32, rise: f64, tread: f64, width: f64) -> Vec<Solid> {
    let step = |i: f64| Solid::new([-width, 0.0, tread * i], [width, rise * (i + 1.0), 30.0]);
    (0..count).map(f64::from).map(step).collect()
}

#[test]
fn the_ground_is_kept_down_stairs_at_any_frame_rate() {
    let mut random = Random::new(11);
    for (rise, tread) in [(0.18, 0.28), (0.25, 0.3), (0.1, 0.45)] {
        // The same flight as solids, and as a mesh beside a wall that the shape leans on.
        let mut beside_wall = blocks(&[[[1.0, 0.0, -30.0], [2.0, 9.0, 30.0]]]);
        beside_wall.add_stairs(
            [-3.0, 0.0, 0.0],
            [1.0, 6.0 * rise as f32, 6.0 * tread as f32],
            6,
        );
        let solids = solid_stairs(6, rise, tread, 30.0);
        let top = dvec3(0.0, 6.0 * rise, 5.5 * tread);
        for (level, solids, aim) in [(blocks(&[]), &solids[..], 0.0), (beside_wall, &[], -60.0)] {
            for_each_runner(&level, solids, top, |mut walker, rate| {
                // No frame passes more than one edge, so none drops by more than the snap.
                let speed = random.range(0.5, (0.9 * tread * rate).min(6.0));
                while walker.feet().z > -1.0 {
                    let frame = walker.run(heading(aim) * -speed, rate);
                    assert!(
                        frame.ground_normal.is_some(),
                        "{speed} at {}",
                        walker.feet()
                    );
                }
                assert_abs_diff_eq!(walker.feet().y, 0.0, epsilon = walker.fuzz());
            });
        }
    }
}

#[test]
fn a_steep_wall_of_shallow_ledges_is_not_climbed() {
    let mut random = Random::new(12);
    for (rise, tread) in [(0.1, 0.02), (0.05, 0.025), (0.25, 0.04), (0.03, 0.01)] {
        let wall = solid_stairs((2.0 / rise) as u32, rise, tread, 30.0);
        for_each_runner(
            &blocks(&[]),
            &wall,
            DVec3::NEG_Z * 0.8,
            |mut walker, rate| {
                let velocity = heading(random.range(-60.0, 60.0)) * random.range(2.0, 9.0);
                walker.run_for(0.7, velocity, rate);
                assert!(walker.feet().y < 0.31, "{velocity} to {}", walker.feet());
            },
        );
    }
}

#[test]
fn min_tread_is_where_it_is_set() {
    for (min_tread, tread, is_climbed) in [(0.0, 0.04, true), (0.2, 0.21, true), (0.2, 0.18, false)]
    {
        let flight = solid_stairs(6, 0.25, tread, 30.0);
        for_each_runner(
            &blocks(&[]),
            &flight,
            DVec3::NEG_Z * 0.8,
            |mut walker, rate| {
                walker.mover = walker.mover.min_tread(walker.length(min_tread));
                walker.run_for(2.0, heading(15.0) * 3.0, rate);
                // A rounded shape meets so steep a flight above its step height.
                let is_too_round = tread < 0.1 && !walker.figure.is_flat_bottomed();
                let height = walker.feet().y;
                assert!(
                    is_too_round
                        || if is_climbed {
                            height > 1.49
                        } else {
                            height < 0.25
                        },
                    "{tread}: {height}"
                );
            },
        );
    }
}

#[test]
fn a_step_under_a_beam_throws_nothing_aside() {
    let mut random = Random::new(13);
    let level = one_step(0.3);
    for placing in Placing::all() {
        for build in Build::all() {
            for _ in 0..12 {
                let under = 2.0 * build.half_size.y + random.range(0.0, 0.3);
                let beam = Solid::new(
                    [random.range(-0.5, 0.5), under, random.range(-0.5, 0.1)],
                    [9.0, 4.0, 9.0],
                );
                let stage = Stage::with_solids(&level, &[beam], placing);
                let mut walker = stage.walker_of(build, dvec3(random.range(-0.8, 0.3), 0.0, -1.3));
                let velocity = heading(random.range(-30.0, 30.0)) * random.range(1.0, 4.0);
                let rate = random.pick(&FRAME_RATES);
                assert!(walker.run_for(1.5, velocity, rate).ground_normal.is_some());
            }
        }
    }
}

#[test]
fn the_ground_is_kept_down_stairs_when_a_frame_passes_several_risers() {
    for (rise, tread) in [(0.18, 0.28), (0.25, 0.25)] {
        let flight = solid_stairs(12, rise, tread, 30.0);
        let top = dvec3(0.0, 12.0 * rise, 11.5 * tread);
        for_each_runner(&blocks(&[]), &flight, top, |walker, rate| {
            for (speed, aim) in [(5.0, 0.0), (8.0, 20.0), (10.0, 0.0)] {
                let mut walker = walker.clone();
                while rate < 60.0 && walker.feet().z > -1.0 {
                    let frame = walker.run(heading(aim) * -speed, rate);
                    assert!(
                        frame.ground_normal.is_some(),
                        "{speed} at {}",
                        walker.feet()
                    );
                }
            }
        });
    }
}

#[test]
fn one_drop_taller_than_the_snap_is_a_fall_however_long_the_stride() {
    for height in [0.33, 0.5] {
        for_each_walker(
            &one_step(height),
            dvec3(0.0, height.into(), 0.2),
            |walker| {
                for stride in [0.7, 1.0, 2.5] {
                    let frame = walker.clone().step(DVec3::NEG_Z * stride + GRAVITY);
                    assert!(frame.ground_normal.is_none(), "{stride}: {frame:?}");
                    assert_abs_diff_eq!(frame.moved.y, GRAVITY.y, epsilon = walker.fuzz());
                }
            },
        );
    }
}

#[test]
fn a_slow_flat_bottomed_shape_climbs_a_step_in_every_phase() {
    let solid = Stage::with_solids(
        &blocks(&[]),
        &solid_stairs(1, 0.18, 0.28, 30.0),
        Placing::PLAIN,
    );
    for stage in [solid, Stage::new(&one_step(0.18), Placing::PLAIN)] {
        for figure in [Figure::Box, Figure::Cylinder] {
            for speed in [0.1, 0.5, 1.5] {
                for phase in 0..2000 {
                    let gap = speed / 240.0 * f64::from(phase) / 2000.0;
                    let build = Build::new(figure, 0.3, 1.35, 0.0);
                    let mut walker = stage.walker_of(build, DVec3::NEG_Z * (0.31 + gap));
                    let is_up = (0..8).any(|_| {
                        walker.run(DVec3::Z * speed, 240.0);
                        walker.feet().y > 0.15
                    });
                    assert!(is_up, "{figure:?} at {speed} from {gap}: {}", walker.feet());
                }
            }
        }
    }
}
