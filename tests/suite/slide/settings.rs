//! Senseless settings and bad input.

use glam::Vec3;
use proptest::prelude::*;
use sweepcast::slide::{Movement, Mover};
use sweepcast::{Aabb, Capsule, HalfSpace, Plane, Sphere};

const STILL: Movement<Vec3> = Movement::new(Vec3::ZERO, None, false);

fn floor() -> [HalfSpace<Vec3>; 1] {
    [HalfSpace::new(Plane::new(Vec3::Y, 0.0))]
}

/// A debug build panics as the mover is made. A release build gives an error, and moves nothing.
#[track_caller]
fn assert_rejected(field: &str, make: fn() -> Mover<Vec3>) {
    let message = match std::panic::catch_unwind(make) {
        Err(panic) => *panic.downcast::<String>().unwrap(),
        Ok(mover) => {
            let ball = Sphere::new(Vec3::Y, 0.5);
            assert_eq!(mover.move_and_slide(&ball, Vec3::X, &floor()), STILL);
            assert_eq!(Some(cfg!(debug_assertions)), Some(false), "no panic");
            mover.validate().unwrap_err().to_string()
        }
    };
    assert!(message.contains(field), "{message}");
}

#[test]
fn senseless_settings_are_named() {
    fn sound() -> Mover<Vec3> {
        Mover::new(Vec3::Y, 0.01)
    }
    assert_rejected("up", || Mover::new(Vec3::ZERO, 0.01));
    assert_rejected("up", || Mover::new(Vec3::NAN, 0.01));
    assert_rejected("skin", || Mover::new(Vec3::Y, -0.01));
    assert_rejected("skin", || Mover::new(Vec3::Y, f32::INFINITY));
    assert_rejected("max_slope", || sound().max_slope(45.0));
    assert_rejected("max_slope", || sound().max_slope(-0.1));
    assert_rejected("max_slope", || sound().max_slope(f32::NAN));
    assert_rejected("step_height", || sound().step_height(-0.3));
    assert_rejected("step_height", || sound().step_height(f32::NAN));
    assert_rejected("snap_distance", || sound().snap_distance(-0.2));
    assert_rejected("snap_distance", || sound().snap_distance(f32::INFINITY));
    assert_rejected("max_push", || sound().max_push(-0.1));
    assert_rejected("max_push", || sound().max_push(f32::NAN));
    assert_rejected("max_push", || sound().max_push(f32::NEG_INFINITY));
    assert_rejected("min_tread", || sound().min_tread(-0.1));
    assert_rejected("min_tread", || sound().min_tread(f32::INFINITY));
    assert_eq!(sound().max_push(f32::INFINITY), sound());
}

#[test]
fn the_ends_of_each_range_work() {
    for up in [Vec3::Y * 1e-30, Vec3::Y * 9.81] {
        for slope in [0.0, 90_f32.to_radians()] {
            let mover = Mover::new(up, 0.0).max_slope(slope);
            assert_eq!(mover.validate(), Ok(()));
            let mut ball = Sphere::new(Vec3::Y * 0.5, 0.5);
            for _ in 0..100 {
                let movement = mover.move_and_slide(&ball, Vec3::new(0.125, -0.1, 0.0), &floor());
                ball.center += movement.displacement;
                assert!(movement.ground.is_some());
            }
            assert!(ball.center.abs_diff_eq(Vec3::new(12.5, 0.5, 0.0), 1e-4));
        }
    }
}

#[test]
fn a_motion_or_shape_that_is_not_finite_moves_nothing() {
    let mover = Mover::new(Vec3::Y, 0.01);
    let sunken = Sphere::new(Vec3::ZERO, 0.5);
    for bad in [f32::NAN, f32::INFINITY] {
        let spoiled = Sphere {
            radius: bad,
            ..sunken
        };
        for (ball, motion) in [(sunken, Vec3::new(1.0, bad, 0.0)), (spoiled, Vec3::X)] {
            let movement = mover.move_and_slide_with(&ball, motion, &floor(), |_| panic!("a hit"));
            assert_eq!(movement, STILL);
        }
    }
}

fn any_number() -> impl Strategy<Value = f32> {
    let special = [
        0.0,
        1.0,
        -1.0,
        0.4,
        1e-40,
        1e12,
        -1e12,
        f32::MAX,
        f32::MIN,
        f32::NAN,
    ];
    prop_oneof![6 => -2_f32..2.0, 1 => proptest::sample::select(special.to_vec())]
}

fn any_vector() -> impl Strategy<Value = Vec3> {
    [any_number(), any_number(), any_number()].prop_map(Vec3::from)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 20_000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_bits_give_a_finite_movement(
        [a, b, motion] in [any_vector(), any_vector(), any_vector()],
        radius in any_number(),
        corners in proptest::collection::vec((any_vector(), any_vector()), 0..5),
        [skin, step, snap] in proptest::array::uniform3(proptest::sample::select(vec![0.0, 1e-40, 0.01, 0.3, 1e12])),
    ) {
        let boxes: Vec<_> = corners.iter().map(|&(min, size)| Aabb { min, max: min + size.abs() }).collect();
        let mover = Mover::new(Vec3::new(0.1, 1.0, 0.0), skin).step_height(step).snap_distance(snap);
        let capsule = Capsule { a, b, radius: radius.abs() * 0.2 };
        let mut are_finite = true;
        let movement = mover.move_and_slide_with(&capsule, motion, &boxes, |found| {
            are_finite &= found.hit.point.is_finite() && found.hit.normal.is_normalized();
        });
        prop_assert!(are_finite && movement.displacement.is_finite());
    }
}
