//! Steep surfaces that together hold a shape up: gutters, gaps and pits.

use approx::assert_abs_diff_eq;
use glam::{DQuat, DVec3, dvec3};

use super::stage::{Build, FRAME_RATES, Placing, Solid, Stage, blocks, for_each_runner, heading};
use crate::level::Level;

/// Two slopes that meet 9 above the floor, in a crease that rises along Z by `tilt` degrees.
fn gutter(left: f64, right: f64, tilt: f64) -> [Solid; 2] {
    [-left, right].map(|degrees| {
        let side = Solid::new([-9.0, -0.5, -15.0], [9.0, 0.0, 15.0])
            .turned(DQuat::from_rotation_z(degrees.to_radians()))
            .turned(DQuat::from_rotation_x(-tilt.to_radians()));
        Solid {
            center: side.center + DVec3::Y * 9.0,
            ..side
        }
    })
}

fn far_floor() -> Level {
    let mut level = Level::default();
    level.add_ground(1, 80.0, |_, _| -20.0);
    level
}

#[test]
fn a_shape_stands_in_a_gutter_and_walks_along_it() {
    for (left, right, tilt) in [(55.0, 55.0, 0.0), (75.0, 50.0, 0.0), (60.0, 65.0, 15.0)] {
        let sides = gutter(left, right, tilt);
        for_each_runner(
            &far_floor(),
            &sides,
            dvec3(0.2, 11.5, 0.0),
            |mut walker, rate| {
                let normal = walker
                    .run_for(2.0, DVec3::ZERO, rate)
                    .ground_normal
                    .unwrap();
                assert_abs_diff_eq!(
                    normal.angle_between(DVec3::Y).to_degrees(),
                    tilt,
                    epsilon = 0.5
                );
                let rest = walker.feet();
                assert!(
                    walker
                        .run_for(0.3, DVec3::ZERO, rate)
                        .ground_normal
                        .is_some()
                );
                assert_abs_diff_eq!(walker.feet(), rest, epsilon = walker.fuzz());
                assert!(walker.step(DVec3::ZERO).ground_normal.is_some());

                for way in [1.0, -1.0] {
                    let start = walker.feet();
                    for _ in 0..rate as usize {
                        assert!(
                            walker
                                .run(DVec3::Z * 3.0 * way, rate)
                                .ground_normal
                                .is_some()
                        );
                    }
                    assert_abs_diff_eq!((walker.feet() - start).z, 3.0 * way, epsilon = 0.2);
                }
            },
        );
    }
}

#[test]
fn a_crease_steeper_than_the_limit_is_no_ground() {
    for_each_runner(
        &far_floor(),
        &gutter(40.0, 40.0, 52.0),
        dvec3(0.2, 12.0, 0.0),
        |mut walker, rate| {
            for _ in 0..(1.3 * rate) as usize {
                assert!(walker.run(DVec3::ZERO, rate).ground_normal.is_none());
            }
            assert!(walker.feet().y < 8.0, "{}", walker.feet());
        },
    );
}

#[test]
fn a_shape_falls_through_a_gap_or_stands_on_it() {
    for placing in Placing::all() {
        for build in Build::all() {
            let width = 2.0 * build.reach().x;
            for gap in [
                0.6 * width,
                0.9 * width,
                width,
                width + 0.01,
                width + 0.019,
                width + 0.03,
            ] {
                let sides = [
                    Solid::new([-9.0, 0.0, -9.0], [-0.5 * gap, 2.0, 9.0]),
                    Solid::new([0.5 * gap, 0.0, -9.0], [9.0, 2.0, 9.0]),
                ];
                let stage = Stage::with_solids(&blocks(&[]), &sides, placing);
                for (rate, step) in FRAME_RATES.into_iter().zip([0.3, 0.0].repeat(3)) {
                    println!("{build:?} in {gap} at {rate} Hz, {placing:?}");
                    let mut walker = stage.walker_of(build, dvec3(0.02, 2.2, 0.0));
                    walker.set_step_and_snap(step, step);
                    assert!(
                        walker
                            .run_for(1.5, DVec3::ZERO, rate)
                            .ground_normal
                            .is_some()
                    );
                    let start = walker.feet();
                    walker.run_for(1.0, DVec3::Z * 2.0, rate);
                    assert_abs_diff_eq!((walker.feet() - start).z, 2.0, epsilon = 0.1);
                }
            }
        }
    }
}

#[test]
fn a_shape_stands_in_a_pit_and_jumps_out() {
    let sides = [0.0, 110.0, 235.0].map(|degrees: f64| {
        Solid::new([-9.0, -0.5, -9.0], [9.0, 0.0, 9.0])
            .turned(DQuat::from_rotation_z(1.2))
            .turned(DQuat::from_rotation_y(degrees.to_radians()))
    });
    for_each_runner(
        &far_floor(),
        &sides,
        dvec3(0.1, 2.0, 0.2),
        |mut walker, rate| {
            walker.run_for(2.0, DVec3::ZERO, rate);
            let rest = walker.feet();
            for degrees in [0.0, 100.0, 200.0] {
                let frame = walker.run_for(0.2, heading(degrees) * 4.0, rate);
                assert_abs_diff_eq!(frame.ground_normal.unwrap(), DVec3::Y, epsilon = 1e-3);
                assert_abs_diff_eq!(walker.feet(), rest, epsilon = 2.0 * walker.fuzz());
            }
            walker.rise_speed = 5.0;
            walker.run_for(0.4, DVec3::ZERO, rate);
            assert!(walker.feet().y > rest.y + 1.0);
        },
    );
}
