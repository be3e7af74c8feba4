//! Flat ground: falling, standing, walking and jumping.

use approx::assert_abs_diff_eq;
use glam::{DVec3, dvec3};

use super::stage::{GRAVITY, SKIN, blocks, floor, for_each_walker, heading};
use crate::level::Level;

#[test]
fn a_free_motion_is_made_whole() {
    for_each_walker(&floor(4), DVec3::Y * 5.0, |mut walker| {
        for motion in [dvec3(0.3, -0.2, 0.1), dvec3(0.0, 1e-6, 0.0), DVec3::ZERO] {
            let frame = walker.step(motion);
            assert_abs_diff_eq!(frame.moved, motion, epsilon = 2e-7 * motion.length());
            assert!(frame.ground_normal.is_none() && walker.hits.is_empty());
        }
    });
}

#[test]
fn a_fall_ends_one_skin_above_the_floor_and_uses_the_rest_of_the_motion() {
    for_each_walker(&floor(12), DVec3::Y * 2.0, |mut walker| {
        let frame = walker.step(dvec3(3.0, -50.0, 1.0));
        assert_abs_diff_eq!(walker.feet(), dvec3(3.0, 0.0, 1.0), epsilon = walker.fuzz());
        assert_abs_diff_eq!(frame.ground_normal.unwrap(), DVec3::Y, epsilon = 1e-3);
        assert_abs_diff_eq!(walker.hits[0].hit.t, 2.0 / 50.0, epsilon = 1e-3);
    });
}

#[test]
fn standing_moves_nothing_at_all_whatever_the_gravity() {
    for_each_walker(&floor(4), dvec3(0.3, 0.0, 0.0), |mut walker| {
        for gravity in [0.0, 1e-7, 1e-4, 0.003, 0.5, 1000.0] {
            let frame = walker.step(DVec3::NEG_Y * gravity);
            assert!(frame.moved.length() <= 1e-6 * gravity, "{frame:?}");
            assert!(frame.ground_normal.is_some());
        }
    });
}

#[test]
fn the_speed_across_a_triangulated_floor_is_the_speed_asked_for() {
    for_each_walker(&floor(40), DVec3::ZERO, |walker| {
        for (speed, frames) in [(0.0004, 20), (0.05, 40), (0.7, 20), (17.0, 1)] {
            // The first three run along the seams.
            for degrees in [0.0, 45.0, 90.0, 1.0, 117.0, 200.0, 313.0] {
                let (mut walker, velocity) = (walker.clone(), heading(degrees) * speed);
                for _ in 0..frames {
                    let frame = walker.step(velocity + GRAVITY);
                    assert_abs_diff_eq!(frame.moved, velocity, epsilon = 1e-5 * (speed + 0.5));
                    assert!(frame.ground_normal.is_some());
                }
            }
        }
    });
}

#[test]
fn a_vast_floor_holds_as_a_small_one_does() {
    let mut level = Level::default();
    level.add_ground(1, 20_000.0, |_, _| 0.0);
    for_each_walker(&level, DVec3::Y * 0.1, |mut walker| {
        walker.walk(DVec3::ZERO, 20);
        let start = walker.feet();
        let frame = walker.walk(heading(30.0) * 0.0625, 100);
        assert_abs_diff_eq!(walker.feet(), start + heading(30.0) * 6.25, epsilon = 0.03);
        assert!(frame.ground_normal.is_some());
    });
}

#[test]
fn a_thinned_skin_is_restored() {
    for_each_walker(&floor(4), DVec3::NEG_Y * 0.8 * SKIN, |mut walker| {
        walker.step(DVec3::ZERO);
        assert_abs_diff_eq!(walker.feet(), DVec3::ZERO, epsilon = walker.fuzz());
    });
}

#[test]
fn a_jump_leaves_the_ground_however_slow() {
    for_each_walker(&floor(4), DVec3::ZERO, |walker| {
        for rise in [0.001, 0.1] {
            let motion = dvec3(0.1, rise, 0.0);
            let frame = walker.clone().step(motion);
            assert_abs_diff_eq!(frame.moved, motion, epsilon = 1e-6);
            assert!(frame.ground_normal.is_none());
        }
    });
}

#[test]
fn a_jump_slides_along_the_ceiling_and_reports_it() {
    let level = blocks(&[[[-5.0, 2.0, -5.0], [5.0, 3.0, 5.0]]]);
    for_each_walker(&level, DVec3::ZERO, |mut walker| {
        let frame = walker.step(dvec3(1.0, 3.0, 0.0));
        let headroom = 2.0 - 2.0 * (walker.figure.half_size().y + SKIN);
        assert_abs_diff_eq!(
            frame.moved,
            dvec3(1.0, headroom, 0.0),
            epsilon = walker.fuzz()
        );
        let normal = walker.direction(walker.hits[0].hit.normal);
        assert_abs_diff_eq!(normal, DVec3::NEG_Y, epsilon = 1e-3);
        assert!(frame.ground_normal.is_none());
    });
}

#[test]
fn a_falling_shape_is_not_snapped() {
    for_each_walker(&floor(4), DVec3::Y * 0.2, |mut walker| {
        let frame = walker.step(GRAVITY);
        assert_abs_diff_eq!(frame.moved, GRAVITY, epsilon = 1e-8);
        assert!(frame.ground_normal.is_none());
    });
}

#[test]
fn a_drop_deeper_than_the_snap_is_a_fall() {
    let level = blocks(&[[[-5.0, 0.0, -5.0], [5.0, 0.4, 0.0]]]);
    for_each_walker(&level, dvec3(0.0, 0.4, -1.0), |mut walker| {
        let motion = DVec3::Z * 2.0 + GRAVITY;
        let frame = walker.step(motion);
        assert_abs_diff_eq!(frame.moved, motion, epsilon = 1e-5);
        assert!(frame.ground_normal.is_none());
    });
}
