//! Walls, creases, corners and dashes.

use approx::assert_abs_diff_eq;
use glam::{DQuat, DVec3, dvec3};

use super::stage::{
    Build, FRAME_RATES, GRAVITY, Placing, RADIUS, SKIN, Solid, Stage, Walker, add_quad, blocks,
    for_each_walker, heading,
};
use crate::level::Level;
use crate::support::random::Random;

fn add_wall(level: &mut Level, from: DVec3, to: DVec3) {
    let top = DVec3::Y * 3.0;
    add_quad(level, [from, to, to + top, from + top].map(Into::into));
}

/// Pushes until the shape has had time to settle, and then requires that it stays.
#[track_caller]
fn assert_comes_to_rest(walker: &mut Walker, motion: DVec3, frames: usize) {
    for _ in 0..frames {
        walker.step(motion);
    }
    for _ in 0..20 {
        let (before, frame) = (walker.feet(), walker.step(motion));
        assert!(walker.feet().distance(before) < 1e-6, "jitters: {frame:?}");
    }
}

#[test]
fn a_wall_stops_the_shape_one_skin_away_and_is_reported() {
    let level = blocks(&[[[-5.0, 0.0, 2.0], [5.0, 3.0, 3.0]]]);
    for_each_walker(&level, DVec3::ZERO, |mut walker| {
        walker.step(dvec3(1.0, -0.1, 4.0));
        let end = dvec3(1.0, 0.0, 2.0 - RADIUS - SKIN);
        assert_abs_diff_eq!(walker.feet(), end, epsilon = walker.fuzz());

        let [wall, ground] = walker.hits[..] else {
            panic!("{:?}", walker.hits)
        };
        assert!(wall.index >= 2 && ground.index < 2);
        assert_abs_diff_eq!(wall.hit.t, end.z as f32 / 4.0, epsilon = 1e-3);
        assert_abs_diff_eq!(walker.direction(wall.hit.normal), -DVec3::Z, epsilon = 1e-3);
        assert_abs_diff_eq!(
            walker.direction(ground.hit.normal),
            DVec3::Y,
            epsilon = 1e-3
        );
    });
}

#[test]
fn a_slide_along_a_wall_of_many_panels_never_catches() {
    let (mut level, along) = (blocks(&[]), heading(20.0));
    let outwards = heading(110.0);
    for panel in -4..60 {
        let at = |panel: i32| along * f64::from(panel) * 0.5 - outwards * (RADIUS + SKIN);
        add_wall(&mut level, at(panel), at(panel + 1));
    }
    for_each_walker(&level, DVec3::ZERO, |walker| {
        for (speed, push) in [
            (0.1, 0.0),
            (0.1, 1e-5),
            (0.1, 0.003),
            (0.1, 0.1),
            (0.6, 0.3),
        ] {
            let mut walker = walker.clone();
            for _ in 0..40 {
                let frame = walker.step(along * speed - outwards * push + GRAVITY);
                assert_abs_diff_eq!(frame.moved.dot(along), speed, epsilon = 2.0 * walker.fuzz());
            }
        }
    });
}

#[test]
fn the_shape_rests_in_corners_of_any_angle() {
    for degrees in [4.0_f64, 15.0, 45.0, 90.0, 120.0, 170.0] {
        let mut level = blocks(&[]);
        for side in [-0.5, 0.5] {
            add_wall(&mut level, DVec3::ZERO, heading(side * degrees) * -30.0);
        }
        let half = (0.5 * degrees).to_radians();
        let start = DVec3::NEG_Z * (0.6 / half.sin() + 0.5);
        for_each_walker(&level, start, |walker| {
            for (speed, aim) in [(0.2, 0.0), (0.2, 3.0), (5.0, -2.0)] {
                let mut walker = walker.clone();
                assert_comes_to_rest(&mut walker, heading(aim) * speed + GRAVITY, 80);
                assert!(walker.swept_gap(DVec3::Z * SKIN / half.sin()) < 0.5 * SKIN);
                assert_comes_to_rest(&mut walker, DVec3::Z * 1e-4 + GRAVITY, 200);

                let back = walker.step(DVec3::NEG_Z * 0.1 + GRAVITY);
                assert_abs_diff_eq!(back.moved, DVec3::NEG_Z * 0.1, epsilon = 1e-5);
            }
        });
    }
}

#[test]
fn a_gap_too_narrow_between_two_pillars_stops_the_shape() {
    let mut level = blocks(&[]);
    for x in [-0.85, 0.85] {
        level.add_pillar([x, 0.0, 2.0], 0.5, 3.0);
    }
    for_each_walker(&level, dvec3(0.1, 0.0, 0.0), |mut walker| {
        assert_comes_to_rest(&mut walker, DVec3::Z * 0.1 + GRAVITY, 60);
        assert!(walker.feet().z < 2.0);
    });
}

#[test]
fn a_sloping_ceiling_stops_the_shape_without_pressing_it_into_the_floor() {
    let mut level = blocks(&[]);
    let corners = [
        [-9.0, 2.0, 0.0],
        [9.0, 2.0, 0.0],
        [9.0, 0.0, 10.0],
        [-9.0, 0.0, 10.0],
    ];
    add_quad(&mut level, corners);
    for_each_walker(&level, DVec3::NEG_Z, |mut walker| {
        assert_comes_to_rest(&mut walker, DVec3::Z * 0.3 + GRAVITY, 40);
        let frame = walker.step(dvec3(0.2, -0.01, 0.2));
        assert_abs_diff_eq!(frame.moved, DVec3::X * 0.2, epsilon = walker.fuzz());
        assert_abs_diff_eq!(walker.feet().y, 0.0, epsilon = walker.fuzz());
    });
}

#[test]
fn the_shape_follows_the_crease_of_two_steep_slopes() {
    let mut level = Level::default();
    for x in [-3.0, 3.0] {
        let corners = [
            [0.0, 0.0, -9.0],
            [0.0, 0.0, 9.0],
            [x, 6.0, 9.0],
            [x, 6.0, -9.0],
        ];
        add_quad(&mut level, corners);
    }
    for_each_walker(&level, dvec3(0.5, 3.0, 0.0), |mut walker| {
        assert_comes_to_rest(&mut walker, DVec3::NEG_Y * 0.3, 30);
        for _ in 0..40 {
            let frame = walker.step(dvec3(0.02, -0.3, 0.1));
            assert_abs_diff_eq!(frame.moved, DVec3::Z * 0.1, epsilon = walker.fuzz());
        }
    });
}

#[test]
fn the_shape_rests_at_the_bottom_of_a_funnel() {
    let rim = |corner: u8| heading(72.0 * f64::from(corner)) * 3.0 + DVec3::Y * 6.0;
    let mut level = Level::default();
    for corner in 0..5 {
        let corners = [DVec3::ZERO, rim(corner), rim(corner + 1), DVec3::ZERO];
        add_quad(&mut level, corners.map(Into::into));
    }
    for_each_walker(&level, dvec3(0.6, 5.0, 0.3), |mut walker| {
        assert_comes_to_rest(&mut walker, DVec3::NEG_Y * 0.4, 40);
        assert!(walker.feet().y < 1.6);
    });
}

#[test]
fn a_dash_never_leaves_a_closed_room() {
    let mut level = Level::default();
    level.add_block([-6.0, 0.0, -6.0], [6.0, 5.0, 6.0]);
    level.add_pillar([3.0, 0.0, -3.0], 0.6, 5.0);
    level.add_stairs([-6.0, 0.0, 2.0], [-3.0, 1.6, 6.0], 8);
    level.add_ramp([3.0, 0.0, 1.0], [6.0, 4.5, 6.0]);
    for_each_walker(&level, DVec3::ZERO, |mut walker| {
        let mut random = Random::new(5);
        let mut travelled = 0.0;
        for frame in 0..600 {
            let direction = match frame % 3 {
                0 => heading(random.range(0.0, 360.0)),
                _ => random.direction(),
            };
            let speed = if frame < 500 {
                1000.0
            } else {
                random.magnitude(1e3, 1e9)
            };
            travelled += walker.step(direction * speed).moved.length();
            let from_middle = walker.center() - DVec3::Y * 2.5;
            assert!(from_middle.abs().cmplt(dvec3(6.0, 2.5, 6.0)).all());
        }
        assert!(travelled > 2000.0, "{travelled}");
    });
}

#[test]
fn a_dash_at_a_thin_sheet_stops_at_it() {
    let mut level = blocks(&[]);
    add_wall(&mut level, dvec3(-5.0, 0.0, 30.0), dvec3(5.0, 0.0, 30.0));
    for_each_walker(&level, DVec3::ZERO, |mut walker| {
        walker.step(DVec3::Z * 1000.0 + GRAVITY);
        let end = DVec3::Z * (30.0 - RADIUS - SKIN);
        assert_abs_diff_eq!(walker.feet(), end, epsilon = walker.fuzz());
    });
}

#[test]
fn the_speed_along_a_turned_wall_of_boxes_is_even() {
    let mut random = Random::new(6);
    for origin in [
        DVec3::ZERO,
        dvec3(37.3, 3.1, -81.7),
        dvec3(900.0, 40.0, 700.0),
        dvec3(-4000.0, 0.0, 5000.0),
    ] {
        for build in Build::all() {
            let turn = DQuat::from_rotation_y(random.range(0.1, 1.4));
            let brick = |i: i32| {
                let (x, y) = (f64::from(i / 4) * 0.7 - 3.0, f64::from(i % 4) * 0.7);
                Solid::new([x, y, 1.1], [x + 0.7, y + 0.7, 1.4]).turned(turn)
            };
            let wall: Vec<Solid> = (0..80).map(brick).collect();
            let stage = Stage::with_solids(&blocks(&[]), &wall, Placing::at(origin));
            for rate in FRAME_RATES {
                let mut walker = stage.walker_of(build, DVec3::ZERO);
                walker.run_for(0.5, turn * DVec3::Z * 3.0, rate);
                let wish = heading(random.pick(&[5.0, 10.0, 45.0])) * 5.0;
                for _ in 0..(2.0 * rate) as usize {
                    let share =
                        walker.run(turn * wish, rate).moved.dot(turn * DVec3::X) * rate / wish.x;
                    assert!(
                        (share - 1.0).abs() < 0.02,
                        "{share} of {wish} at {rate} Hz, {origin}, {build:?}"
                    );
                }
            }
        }
    }
}
