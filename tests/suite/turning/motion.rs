//! Where a `RigidMotion` puts things.

use std::f32::consts::PI;

use approx::assert_abs_diff_eq;
use glam::{DQuat, DVec3, Quat, Vec3, vec3};
use sweepcast::{Aabb, Obb, Sphere};

use super::case::{Motion, body_at, turn};
use crate::support::body::{Body, wide};
use crate::support::families::{Family, Recipe};
use crate::support::oracle::EPSILON;
use crate::support::random::Random;
use crate::support::spec::Kind;

#[test]
fn a_point_turns_about_the_moving_pivot_by_the_right_hand_rule() {
    let motion = Motion::new(Vec3::X * 4.0, Vec3::Z * 5.0 * PI, Vec3::Y);
    let at = |t: f32| motion.apply_to_point(vec3(2.0, 1.0, 7.0), t);
    assert_eq!(at(0.0), vec3(2.0, 1.0, 7.0));
    assert_abs_diff_eq!(at(0.5), vec3(2.0, 3.0, 7.0), epsilon = 1e-5);
    assert_abs_diff_eq!(at(1.0), vec3(2.0, 1.0, 7.0), epsilon = 1e-5);
    assert_abs_diff_eq!(at(-0.5), vec3(-2.0, -1.0, 7.0), epsilon = 1e-5);
    assert_eq!(
        (motion.translation(), motion.pivot()),
        (Vec3::X * 4.0, Vec3::Y)
    );
}

#[test]
fn without_a_turn_shapes_move_exactly() {
    let (ball, offset) = (Sphere::new(vec3(0.1, 0.2, 0.3), 0.7), vec3(3.3, -1.1, 9.9));
    assert_eq!(
        Motion::linear(offset).apply(&ball, 1.0),
        ball.translated(offset)
    );
    assert_eq!(Motion::default().apply(&ball, 0.7), ball);
    let aabb = Aabb::new(Vec3::ZERO, Vec3::ONE);
    assert_eq!(turn(Vec3::ONE, offset).apply(&aabb, 0.0), Obb::from(aabb));
}

#[test]
fn every_shape_is_where_the_oracle_has_it() {
    let mut random = Random::new(1);
    for kind in Kind::CONVEX.repeat(200) {
        let site = random.direction() * random.pick(&[0.0, 1e4]);
        let spec = Recipe::new(kind, kind, Family::Uniform)
            .draw(&mut random)
            .a
            .moved(site);
        let spin = random.direction() * random.magnitude(1e-5, 1e5);
        let pivot = (site + random.within(3.0)).as_vec3();
        let motion = Motion::new(random.within(5.0).as_vec3(), spin.as_vec3(), pivot);
        let (t, axis) = (random.range(0.0, 1.0) as f32, random.direction());
        let expected = body_at(&spec.body(), &motion, t.into());
        let unit = EPSILON
            * expected
                .reach()
                .max(spec.body().reach())
                .max(pivot.abs().max_element().into());

        let top = motion
            .apply(&spec.convex(), t)
            .support_point(axis.as_vec3());
        assert_abs_diff_eq!(
            axis.dot(wide(top)),
            expected.as_hull().project(axis).1,
            epsilon = 4.0 * unit
        );
        let point = body_at(&Body::point(top), &motion, t.into())
            .as_hull()
            .points[0];
        let error = wide(motion.apply_to_point(top, t)) - point;
        assert!(error.abs().max_element() <= EPSILON * point.length());
    }
}

#[test]
fn between_goes_the_short_way_from_one_pose_to_the_other() {
    let mut random = Random::new(2);
    for _ in 0..2000 {
        #[expect(clippy::approx_constant, reason = "a half turn has no short way")]
        let angles = [random.magnitude(1e-4, 1.0), random.range(0.0, 3.14)];
        let spin = random.direction() * random.pick(&angles);
        let from = random.rotation();
        let to = DQuat::from_scaled_axis(spin) * from * random.sign() * random.magnitude(1e-3, 1e3);
        let (start, end) = (random.within(9.0), random.within(9.0));
        let motion = Motion::between(from.as_quat(), start.as_vec3(), to.as_quat(), end.as_vec3());
        assert_abs_diff_eq!(wide(motion.spin()), spin, epsilon = 1e-6);
        assert_eq!(motion.pivot(), start.as_vec3());
        let moved = motion.apply_to_point((from * DVec3::ONE + start).as_vec3(), 1.0);
        assert_abs_diff_eq!(
            wide(moved),
            to.normalize() * DVec3::ONE + end,
            epsilon = 1e-5
        );
    }
    let pose = Quat::from_rotation_x(0.3);
    assert_eq!(
        Motion::between(pose, Vec3::ZERO, -pose, Vec3::X),
        Motion::linear(Vec3::X)
    );
    let half_turn = Motion::between(Quat::IDENTITY, Vec3::ZERO, [0.0, 1.0, 0.0, 0.0], Vec3::ZERO);
    assert_eq!(half_turn.spin(), Vec3::Y * PI);
    assert!(
        Motion::between([0.0; 4], Vec3::ZERO, pose, Vec3::X)
            .spin()
            .is_nan()
    );
}
