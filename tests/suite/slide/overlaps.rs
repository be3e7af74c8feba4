//! Starts inside the level, tight fits and wedges.

use approx::assert_abs_diff_eq;
use glam::{DVec3, Vec3, dvec3, vec3};
use sweepcast::slide::Mover;
use sweepcast::{Aabb, AnyConvex, Capsule, Cylinder, Sphere};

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

#[test]
fn a_crusher_wedges_the_shape_past_max_push() {
    let shapes: [AnyConvex<Vec3>; 4] = [
        Cylinder::new(Vec3::Y * 0.01, Vec3::Y * 1.7, 0.35).into(),
        Capsule::new(Vec3::Y * 0.41, Vec3::Y * 1.41, 0.4).into(),
        Sphere::new(Vec3::Y * 0.61, 0.6).into(),
        Aabb::new(vec3(-0.3, 0.01, -0.3), vec3(0.3, 1.5, 0.3)).into(),
    ];
    let floor = Aabb::new(vec3(-9.0, -1.0, -9.0), vec3(9.0, 0.0, 9.0));
    let wall = Aabb::new(vec3(-2.0, 0.0, -9.0), vec3(-1.0, 4.0, 9.0));
    let press = Aabb::new(vec3(-0.9, 2.0, -0.9), vec3(0.9, 4.0, 0.9));
    let ram = Aabb::new(vec3(1.0, 0.0, -0.9), vec3(4.0, 2.0, 0.9));
    let origins = [Vec3::ZERO, vec3(-700.0, 300.0, 1000.0)];
    for (start, origin) in shapes
        .iter()
        .flat_map(|shape| origins.map(|origin| (shape, origin)))
    {
        for (crusher, way) in [(press, Vec3::NEG_Y), (ram, Vec3::NEG_X)] {
            for speed in [0.004, 0.02, 0.07] {
                let mover = Mover::new(Vec3::Y, 0.01).step_height(0.3).max_push(0.1);
                let (mut shape, mut was_wedged) = (start.translated(origin), false);
                for frame in 0..(1.8 / speed) as usize {
                    let level = [floor, wall, crusher.translated(way * speed * frame as f32)];
                    let level = level.map(|solid| solid.translated(origin));
                    let movement = mover.move_and_slide(&shape, Vec3::NEG_Y * 0.003, &level);
                    assert!(movement.displacement.length() <= 0.104, "{movement:?}");
                    assert!(movement.wedged || !was_wedged);
                    assert!(!movement.wedged || movement.displacement == Vec3::ZERO);
                    (shape, was_wedged) =
                        (shape.translated(movement.displacement), movement.wedged);
                }
                // The ram has first pushed the shape to the wall.
                let least_x = if way.x < 0.0 {
                    -1.0
                } else {
                    start.aabb().min.x
                };
                assert_abs_diff_eq!(
                    shape.aabb().min.x - origin.x,
                    least_x,
                    epsilon = speed + 0.011
                );
                assert!(was_wedged);
            }
        }
    }
}

#[test]
fn max_push_is_where_it_is_set() {
    for (max_push, depth, is_wedged) in [
        (0.2, 0.18, false),
        (0.2, 0.21, true),
        (0.0, 0.002, true),
        (0.0, -0.003, false),
    ] {
        for_each_walker(&floor(4), DVec3::NEG_Y * (SKIN + depth), |mut walker| {
            walker.mover = walker.mover.max_push(walker.length(max_push));
            walker.least_gap = f64::NEG_INFINITY;
            // So shallow an overlap is only rounding, far from the origin.
            if depth.abs() > walker.fuzz() || !is_wedged {
                assert_eq!(walker.step(GRAVITY).movement.wedged, is_wedged);
                let height = if is_wedged { -SKIN - depth } else { 0.0 };
                assert_abs_diff_eq!(walker.feet().y, height, epsilon = walker.fuzz());
            }
        });
    }
}
