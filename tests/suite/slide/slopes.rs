//! Slopes on either side of the limit.

use approx::assert_abs_diff_eq;
use glam::{DVec3, dvec3};

use super::stage::{GRAVITY, Walker, blocks, for_each_walker, heading};
use crate::level::Level;

/// A hillside of many triangles that rises along Z.
fn hillside(degrees: f32) -> Level {
    let mut level = Level::default();
    level.add_ground(12, 2.0, |_, z| z * degrees.to_radians().tan());
    level
}

/// A floor, and a ramp 6 wide and 3 high that rises along Z from the origin to a platform.
fn ramp(degrees: f32) -> Level {
    let run = 3.0 / degrees.to_radians().tan();
    let mut level = blocks(&[[[-3.0, 0.0, run], [3.0, 3.0, run + 20.0]]]);
    level.add_ramp([-3.0, 0.0, 0.0], [3.0, 3.0, run]);
    level
}

fn drop_to_ground(walker: &mut Walker) {
    assert!(walker.step(DVec3::NEG_Y * 10.0).ground_normal.is_some());
}

#[test]
fn the_shape_stands_still_on_a_walkable_slope() {
    for degrees in [1.0, 20.0, 44.0] {
        for_each_walker(&hillside(degrees), DVec3::Y * 2.0, |mut walker| {
            drop_to_ground(&mut walker);
            assert_abs_diff_eq!(walker.feet().z, 0.0, epsilon = 1e-5);
            for gravity in [1e-5, 0.003, 2.0].repeat(20) {
                let frame = walker.step(DVec3::NEG_Y * gravity);
                assert!(frame.moved.length() < 1e-6, "{frame:?}");
                let slope = frame.ground_normal.unwrap().angle_between(DVec3::Y);
                assert_abs_diff_eq!(slope.to_degrees(), degrees.into(), epsilon = 0.1);
            }
        });
    }
}

#[test]
fn the_limit_is_where_it_is_set() {
    for limit in [0.0_f32, 10.0, 30.0, 60.0, 80.0] {
        for (degrees, is_ground) in [(limit - 0.2, true), (limit + 0.2, false)] {
            for_each_walker(&hillside(degrees.max(0.0)), DVec3::Y * 4.0, |mut walker| {
                walker.mover = walker.mover.max_slope(limit.to_radians());
                let frame = walker.step(DVec3::NEG_Y * 5.0);
                assert_eq!(frame.ground_normal.is_some(), is_ground, "{degrees}");
            });
        }
    }
}

#[test]
fn a_walk_on_a_slope_keeps_its_heading_and_the_ground() {
    for_each_walker(&hillside(35.0), DVec3::Y * 2.0, |mut walker| {
        drop_to_ground(&mut walker);
        for degrees in [0.0, 40.0, 90.0, 135.0, 180.0] {
            let mut walker = walker.clone();
            for _ in 0..40 {
                let frame = walker.step(heading(degrees) * 0.1 + GRAVITY);
                let level = frame.moved.with_y(0.0);
                assert_abs_diff_eq!(level.normalize(), heading(degrees), epsilon = 1e-4);
                // Uphill the path has the length asked for; downhill its level part has.
                let length = if degrees < 90.0 { frame.moved } else { level }.length();
                assert_abs_diff_eq!(length, 0.1, epsilon = walker.fuzz());
                assert!(frame.ground_normal.is_some());
            }
        }
    });
}

#[test]
fn a_walkable_ramp_is_climbed_at_any_speed_without_taking_off() {
    for_each_walker(&ramp(40.0), DVec3::NEG_Z, |mut walker| {
        walker.set_step_and_snap(0.0, 0.0);
        for speed in [0.03, 0.2, 1.5, 9.0] {
            let mut walker = walker.clone();
            for _ in 0..(9.0 / speed) as usize {
                let frame = walker.step(DVec3::Z * speed + GRAVITY);
                assert!(frame.ground_normal.is_some(), "{speed}: {}", walker.feet());
            }
            assert_abs_diff_eq!(walker.feet().y, 3.0, epsilon = walker.fuzz());
            assert!(walker.feet().z > 6.0, "{speed}: {}", walker.feet());
        }
    });
}

#[test]
fn a_steep_slope_is_not_climbed_by_walking_or_by_stepping() {
    for degrees in [47.0, 60.0, 85.0] {
        for_each_walker(&ramp(degrees), dvec3(-1.0, 0.0, -0.6), |walker| {
            for (speed, aim) in [(0.01, 0.0), (0.1, 0.0), (0.05, 50.0), (4.0, 0.0)] {
                let mut walker = walker.clone();
                for _ in 0..70 {
                    let frame = walker.step(heading(aim) * speed + GRAVITY);
                    assert_abs_diff_eq!(walker.feet().y, 0.0, epsilon = walker.fuzz());
                    assert_abs_diff_eq!(frame.moved.x, heading(aim).x * speed, epsilon = 0.01);
                    assert!(frame.ground_normal.is_some());
                }
            }
        });
    }
}

#[test]
fn the_edge_of_a_steep_ramp_is_no_way_up() {
    for_each_walker(&ramp(55.0), dvec3(-3.2, 0.0, -0.6), |walker| {
        for aim in [0.0, 5.0, 20.0, 45.0] {
            let mut walker = walker.clone();
            for _ in 0..100 {
                walker.walk(heading(aim) * 0.04, 1);
                assert!(walker.feet().y < 0.31, "{aim}: {}", walker.feet());
            }
        }
    });
}

#[test]
fn the_shape_slides_down_a_steep_slope_even_while_it_pushes_uphill() {
    for_each_walker(&ramp(60.0), dvec3(0.0, 2.6, 0.9), |walker| {
        for push in [0.0, 0.3] {
            let mut walker = walker.clone();
            walker.set_step_and_snap(0.3, 0.3);
            walker.step(DVec3::NEG_Y);
            let frame = walker.step(dvec3(0.0, -0.1, push));
            assert_abs_diff_eq!(frame.moved.y, -0.075, epsilon = walker.fuzz());
            assert!(frame.ground_normal.is_none());

            assert!(walker.walk(DVec3::Z * push, 80).ground_normal.is_some());
            assert_abs_diff_eq!(walker.feet().y, 0.0, epsilon = walker.fuzz());
        }
    });
}

#[test]
fn a_ceiling_over_a_ramp_stops_the_climb() {
    let mut level = ramp(20.0);
    level.add_block([-9.0, 2.8, -5.0], [9.0, 3.5, 7.0]);
    for_each_walker(&level, DVec3::NEG_Z, |mut walker| {
        walker.walk(DVec3::Z * 0.1, 100);
        let top = walker.center().y + walker.figure.half_size().y;
        assert_abs_diff_eq!(top, 2.79, epsilon = walker.fuzz());
        let frame = walker.step(dvec3(0.1, -0.01, 0.1));
        assert_abs_diff_eq!(frame.moved, DVec3::X * 0.1, epsilon = 3.0 * walker.fuzz());
    });
}

#[test]
fn a_pebble_does_not_launch_a_dash_on_to_a_wall() {
    let level = blocks(&[
        [[-5.0, 0.0, 1.0], [5.0, 0.08, 1.2]],
        [[-5.0, 0.0, 3.0], [5.0, 0.6, 9.0]],
    ]);
    for_each_walker(&level, DVec3::ZERO, |mut walker| {
        walker.step(DVec3::Z * 6.0 + GRAVITY);
        assert_abs_diff_eq!(walker.feet(), DVec3::Z * 2.59, epsilon = walker.fuzz());
    });
}
