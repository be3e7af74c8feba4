//! Plain lists, and the views `filtered`, `chain` and `placed`.

use std::rc::Rc;
use std::sync::Arc;

use approx::assert_abs_diff_eq;
use glam::{DVec3, Quat, Vec3};
use sweepcast::batch::Spheres;
use sweepcast::{Aabb, AnyConvex, HalfSpace, Plane, Ray, ShapeSet, Sphere, Triangle};

use super::answers::{Answers, assert_equals_loop};
use super::scenes::{Member, inquiry, mesh, scattered};
use crate::support::body::{Body, wide};
use crate::support::oracle::{gap, point_gap, swept_gap};
use crate::support::random::Random;
use crate::support::spec::{Kind, Spec};

#[test]
fn lists_of_any_shape_equal_the_loop() {
    let mut random = Random::new(1);
    for _ in 0..300 {
        let hitboxes = Kind::CONVEX.map(|kind| scattered(kind, &mut random).0.convex());
        let planes = [2.0, 3.0].map(|distance| Plane::new(random.direction().as_vec3(), -distance));
        let inquiry = inquiry(&mut random);
        assert_equals_loop(&hitboxes, &hitboxes, &inquiry);
        assert_equals_loop(&hitboxes[..3], &hitboxes[..3], &inquiry);
        assert_equals_loop(&&hitboxes.to_vec(), &hitboxes, &inquiry);
        assert_equals_loop(&planes, &planes, &inquiry);
        assert_equals_loop(
            &planes.map(HalfSpace::new),
            &planes.map(HalfSpace::new),
            &inquiry,
        );
    }
}

#[test]
fn a_solid_blocks_any_part_of_a_ray_that_is_in_it() {
    let wall = [Aabb::new(
        Vec3::new(2.0, -1.0, -1.0),
        Vec3::new(4.0, 1.0, 1.0),
    )];
    let ray = Ray::new(Vec3::ZERO, Vec3::X);
    for (min_t, max_t, blocked) in [
        (0.0, 1.5, false),
        (0.0, 2.0, true),
        (2.5, 3.0, true),
        (4.0, 9.0, true),
        (4.5, 9.0, false),
        (3.0, 2.5, false),
        (f32::NAN, 9.0, false),
    ] {
        assert_eq!(
            wall.ray_blocked(&ray, min_t, max_t),
            blocked,
            "{min_t} to {max_t}"
        );
    }
}

#[test]
fn filters_and_chains_equal_the_loop_over_what_they_keep() {
    let mut random = Random::new(2);
    let triangles: Vec<_> = (0..40).map(|_| Triangle::scattered(&mut random)).collect();
    let spheres: Spheres<Vec3> = (0..13).map(|_| Sphere::scattered(&mut random)).collect();
    let level = mesh(&triangles);
    let world = (level.filtered(|index| index % 2 == 0))
        .chain(spheres.filtered(|index| index != 3))
        .chain(&triangles)
        .filtered(|index| index % 5 != 0);

    let as_convex = || triangles.iter().map(|&triangle| AnyConvex::from(triangle));
    let members: Vec<_> = as_convex()
        .chain(spheres.iter().map(Into::into))
        .chain(as_convex())
        .collect();
    let is_kept = |index: usize| {
        !index.is_multiple_of(5) && index != 43 && (index >= 40 || index.is_multiple_of(2))
    };
    assert_eq!(world.len(), 93);
    for _ in 0..1000 {
        let inquiry = inquiry(&mut random);
        let kept = members
            .iter()
            .enumerate()
            .filter(|(index, _)| is_kept(*index));
        assert_eq!(
            Answers::of_set(&world, &inquiry),
            Answers::of_loop(kept, &inquiry)
        );
    }
}

#[test]
fn placing_turns_first_and_then_moves() {
    let quarter_turn = Quat::from_xyzw(0.0, 0.0, 3.0, 3.0);
    let ball = [Sphere::new(Vec3::X * 2.0, 1.0)];
    let once = ball.placed(quarter_turn, Vec3::X * 10.0);
    let first = once
        .ray_cast(&Ray::new(Vec3::Y * 2.0, Vec3::X), 99.0)
        .unwrap()
        .hit;
    assert_abs_diff_eq!(first.t, 9.0, epsilon = 1e-5);
    assert_abs_diff_eq!(first.point, Vec3::new(9.0, 2.0, 0.0), epsilon = 1e-5);
    assert_abs_diff_eq!(first.normal, Vec3::NEG_X, epsilon = 1e-5);

    let twice = once.placed(quarter_turn, Vec3::X * 2.0);
    assert_abs_diff_eq!(
        twice.closest_point(Vec3::ZERO).unwrap().hit,
        Vec3::Y * 9.0,
        epsilon = 1e-5
    );
    let inside = Vec3::new(0.123, 10.456, 0.1);
    assert_eq!(twice.closest_point(inside).unwrap().hit, inside);
}

#[test]
fn a_placed_set_is_right_to_32_epsilon() {
    let mut random = Random::new(3);
    let mut hits = 0;
    for distance in [0.0, 10.0, 1e4].repeat(1500) {
        let (rotation, translation) = (
            random.rotation().as_quat(),
            (random.direction() * distance).as_vec3(),
        );
        let triangle = Triangle::scattered(&mut random);
        let to_world = |corner| rotation.as_dquat().normalize() * wide(corner) + wide(translation);
        let member = Body::hull(&[triangle.a, triangle.b, triangle.c].map(to_world), 0.0);
        let mesh = mesh(&[triangle]);
        let view = mesh.placed(rotation, translation);

        let spec: Spec = scattered(random.pick(&Kind::CONVEX), &mut random)
            .0
            .moved(wide(translation));
        let (shape, body, origin) = (spec.convex(), spec.body(), spec.convex().aabb().min);
        let motion = (to_world(triangle.a) - wide(origin) + random.within(1.0)).as_vec3();
        let size = member
            .reach()
            .max(body.reach())
            .max(body.reach_after(wide(motion)));
        let tolerance = spec.bound().max(32.0) * f64::from(f32::EPSILON) * size;
        let is_on_member = |point: Vec3| point_gap(wide(point), &member).abs() <= tolerance;

        let first = view.sweep(&shape, motion).map(|first| first.hit);
        let travel: DVec3 = wide(motion) * first.map_or(1.0, |hit| hit.t.into());
        if first.is_none_or(|hit| !hit.started_overlapping) {
            assert!(swept_gap(&body, travel, &member) >= -tolerance);
        }
        if let Some(hit) = first {
            assert!(gap(&body.moved(travel), &member) <= tolerance && is_on_member(hit.point));
            hits += 1;
        }
        view.for_each_contact_within(&shape, 99.0, |near| {
            assert_abs_diff_eq!(
                f64::from(-near.hit.depth),
                gap(&body, &member),
                epsilon = tolerance
            );
            let pushed = body.moved(wide(near.hit.normal * near.hit.depth));
            assert!(
                gap(&pushed, &member).abs() <= 2.0 * tolerance && is_on_member(near.hit.point_b)
            );
        });
        let nearest = view.closest_point(origin).unwrap().hit;
        let expected = point_gap(wide(origin), &member);
        assert_abs_diff_eq!(
            wide(nearest).distance(wide(origin)),
            expected,
            epsilon = tolerance
        );
        assert!(is_on_member(nearest));
    }
    assert!(hits > 1000);
}

#[test]
fn a_set_behind_a_pointer_is_a_set() {
    let ball = |x: f32| Sphere::new(Vec3::X * x, 1.0);
    let (shared, boxed): (Arc<[_]>, _) = (Arc::from([ball(9.0)]), Box::new(vec![ball(5.0)]));
    let (counted, mut borrowed) = (Rc::new([ball(7.0)]), [ball(3.0)]);
    let world = shared.chain(&boxed).chain(&counted).chain(&mut borrowed);
    let mut hits = [0.0; 4];
    world.for_each_ray_hit(&Ray::new(Vec3::ZERO, Vec3::X), 20.0, |found| {
        hits[found.index] = found.hit.t
    });
    assert_eq!(hits, [8.0, 4.0, 6.0, 2.0]);
}
