//! Starts inside the level, tight fits and wedges.

use approx::assert_abs_diff_eq;
use glam::{DVec3, dvec3};

use super::stage::{Figure, GRAVITY, RADIUS, SKIN, add_quad, blocks, floor, for_each_walker};
use crate::level::Level;

/// Two thin walls along Z, on a floor.
fn corridor(width: f64) -> Level {
    let mut level = blocks(&[]);
    for x in [-0.5 * width, 0.5 * width] {
        add_quad(
            &mut level,
            [[x, 0.0, -9.0], [x, 0.0, 9.0], [x, 9.0, 9.0], [x, 9.0, -9.0]],
        );
    }
    level
}

#[test]
fn a_sunken_shape_comes_straight_up() {
    let mut fine = Level::default();
    fine.add_ground(24, 0.125, |_, _| 0.0);
    for level in [floor(4), fine] {
        for depth in [0.0, 0.05, 0.35] {
            let feet = dvec3(0.03, -SKIN - depth, 0.07);
            for_each_walker(&level, feet, |mut walker| {
                let frame = walker.step(DVec3::ZERO);
                assert_abs_diff_eq!(walker.feet(), feet.with_y(0.0), epsilon = walker.fuzz());
                assert!(frame.ground_normal.is_some() && !frame.movement.wedged);
                assert!(depth == 0.0 || walker.hits[0].hit.started_overlapping);
            });
        }
    }
}

#[test]
fn a_tall_shape_sunk_past_its_radius_in_small_triangles_comes_up() {
    let mut level = Level::default();
    level.add_ground(16, 0.25, |_, _| 0.0);
    for_each_walker(&level, dvec3(0.03, -0.8, 0.07), |mut walker| {
        if walker.figure != Figure::Sphere {
            assert!(walker.step(GRAVITY).ground_normal.is_some());
            assert_abs_diff_eq!(walker.feet().y, 0.0, epsilon = walker.fuzz());
        }
    });
}

#[test]
fn a_shape_sunk_in_a_corner_leaves_all_three_surfaces_and_then_moves() {
    let level = blocks(&[
        [[0.0, 0.0, -5.0], [2.0, 3.0, 5.0]],
        [[-5.0, 0.0, 0.0], [5.0, 3.0, 2.0]],
    ]);
    for_each_walker(&level, dvec3(-0.2, -0.1, -0.3), |mut walker| {
        walker.step(DVec3::NEG_X);
        let end = dvec3(-1.0 - RADIUS - SKIN, 0.0, -RADIUS - SKIN);
        assert_abs_diff_eq!(walker.feet(), end, epsilon = walker.fuzz());
        let overlaps = walker
            .hits
            .iter()
            .filter(|found| found.hit.started_overlapping);
        assert!(overlaps.count() >= 3);
    });
}

#[test]
fn a_wedged_shape_stays_where_it_is_and_says_so() {
    let mut crusher = floor(20);
    crusher.append(&floor(20), |[x, _, z]| [x, 0.6, z]);
    for (level, height) in [(corridor(0.6), 0.0), (corridor(0.78), 0.0), (crusher, 0.3)] {
        for_each_walker(&level, DVec3::ZERO, |walker| {
            let lift = if height > 0.0 {
                height - walker.center().y
            } else {
                0.0
            };
            let mut walker = walker.shifted(DVec3::Y * lift);
            walker.least_gap = f64::NEG_INFINITY;
            let frame = walker.step(dvec3(0.1, -0.1, 0.1));
            assert!(frame.movement.wedged, "{frame:?}");
            assert!(frame.moved == DVec3::ZERO && frame.ground_normal.is_none());
        });
    }
}

#[test]
fn a_shape_that_fits_but_for_its_skin_still_walks() {
    for spare in [0.015, 0.004, 0.0] {
        for_each_walker(
            &corridor(2.0 * RADIUS + spare),
            DVec3::ZERO,
            |mut walker| {
                walker.least_gap = 0.2 * spare - walker.fuzz();
                for _ in 0..30 {
                    let frame = walker.step(dvec3(0.03, -0.003, 0.1));
                    assert_abs_diff_eq!(frame.moved.z, 0.1, epsilon = walker.fuzz());
                    assert!(frame.ground_normal.is_some() && !frame.movement.wedged);
                }
            },
        );
    }
}

#[test]
fn a_shape_squeezed_by_two_slanting_walls_leaves_along_them() {
    let mut level = blocks(&[]);
    for x in [-2.0, 2.0] {
        add_quad(
            &mut level,
            [
                [0.0, 0.0, 0.0],
                [x, 0.0, -4.0],
                [x, 5.0, -4.0],
                [0.0, 5.0, 0.0],
            ],
        );
    }
    for_each_walker(&level, DVec3::NEG_Z * 0.7, |mut walker| {
        let frame = walker.step(GRAVITY);
        assert!(frame.moved.z < -0.2 && frame.moved.z > -0.6, "{frame:?}");
        assert_abs_diff_eq!(
            frame.moved.with_z(0.0),
            DVec3::ZERO,
            epsilon = walker.fuzz()
        );
    });
}
