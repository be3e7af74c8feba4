//! Each convention of the crate, with worked values.

use approx::assert_abs_diff_eq;
use glam::{Quat, Vec3, vec3};
use sweepcast::*;

const STILL: Vec3 = Vec3::ZERO;

fn floor_plane() -> Plane<Vec3> {
    Plane::new(Vec3::Y, 0.0)
}

/// In y = 0 about the origin, facing up.
fn floor_triangle() -> Triangle<Vec3> {
    Triangle::new(
        vec3(-8.0, 0.0, -8.0),
        vec3(0.0, 0.0, 8.0),
        vec3(8.0, 0.0, -8.0),
    )
}

/// One of each bounded shape, with its top at the origin.
fn floors() -> [AnyConvex<Vec3>; 6] {
    let (left, right) = (Vec3::X * -8.0, Vec3::X * 8.0);
    [
        Sphere::new(Vec3::NEG_Y, 1.0).into(),
        Segment::new(left, right).into(),
        Capsule::new(left - Vec3::Y, right - Vec3::Y, 1.0).into(),
        Aabb::new(vec3(-8.0, -2.0, -8.0), vec3(8.0, 0.0, 8.0)).into(),
        Obb::new(Vec3::NEG_Y, vec3(8.0, 1.0, 8.0), Quat::from_rotation_y(0.5)).into(),
        floor_triangle().into(),
    ]
}

fn ball_at(height: f32) -> Sphere<Vec3> {
    Sphere::new(Vec3::Y * height, 0.5)
}

fn leaving() -> SweepOptions {
    SweepOptions::new().ignore_separating(true)
}

#[test]
fn touching_counts() {
    for floor in floors() {
        assert!(overlap(&ball_at(0.5), &floor) && contains_point(&floor, Vec3::ZERO));
        assert_eq!(distance(&ball_at(0.5), &floor), 0.0);
        assert_eq!(separating_axis(&ball_at(0.5), &floor), None);
        assert_eq!(contact(&ball_at(0.5), &floor).unwrap().depth, 0.0);
        assert!(!overlap(&ball_at(0.501), &floor));
    }
    assert_eq!(plane_side(&ball_at(0.5), &floor_plane()), Side::Straddling);
    assert_eq!(plane_side(&ball_at(-0.5), &floor_plane()), Side::Straddling);
}

#[test]
fn shapes_are_solid() {
    let (outer, inner) = (
        Sphere::new(Vec3::ZERO, 5.0),
        Aabb::new(Vec3::ZERO, Vec3::ONE),
    );
    assert!(overlap(&outer, &inner) && overlap(&inner, &outer));
    assert_eq!(closest_point(Vec3::X, &outer), Vec3::X);
    let shared = closest_points(&inner, &outer);
    assert_eq!((shared.point_a, shared.distance), (shared.point_b, 0.0));
}

#[test]
fn triangles_are_two_sided_and_counter_clockwise_in_front() {
    assert_eq!(floor_triangle().normal(), Some(Vec3::Y));
    for (side, front) in [(Vec3::Y, true), (Vec3::NEG_Y, false)] {
        let hit = ray_triangle_intersect(&Ray::new(side * 2.0, -side), &floor_triangle()).unwrap();
        assert_eq!((hit.t, hit.normal, hit.front_face), (2.0, side, front));
        let ball = Sphere::new(side * 2.5, 0.5);
        let hit = sweep(&ball, side * -4.0, &floor_triangle(), STILL).unwrap();
        assert_eq!((hit.t, hit.normal), (0.5, side));
    }
}

#[test]
fn degenerate_shapes_act_as_what_they_collapse_to() {
    let (left, origin, right) = (Vec3::NEG_X, Vec3::ZERO, Vec3::X);
    let collapsed: [AnyConvex<Vec3>; 9] = [
        Sphere::new(origin, 0.0).into(),
        Segment::new(origin, origin).into(),
        Capsule::new(left, right, 0.0).into(),
        Capsule::new(origin, origin, 0.0).into(),
        Triangle::new(left, right, right * 0.5).into(),
        Triangle::new(origin, origin, origin).into(),
        Aabb::new(vec3(-1.0, 0.0, -1.0), vec3(1.0, 0.0, 1.0)).into(),
        Aabb::new(left, right).into(),
        Obb::new(origin, Vec3::ZERO, Quat::from_rotation_x(1.0)).into(),
    ];
    for shape in &collapsed {
        assert_abs_diff_eq!(distance(&ball_at(2.5), shape), 2.0, epsilon = 1e-6);
        let hit = sweep(&ball_at(2.5), Vec3::Y * -4.0, shape, STILL).unwrap();
        assert_abs_diff_eq!(hit.t, 0.5, epsilon = 1e-6);
        assert_abs_diff_eq!(hit.normal, Vec3::Y, epsilon = 1e-6);
        assert!(collapsed.iter().all(|other| overlap(shape, other)));
    }
}

#[test]
fn the_normal_points_from_b_towards_a() {
    for floor in floors() {
        let down = Ray::new(Vec3::Y, Vec3::Y * -3.0);
        let normals = [
            contact(&ball_at(0.25), &floor).unwrap().normal,
            -contact(&floor, &ball_at(0.25)).unwrap().normal,
            contact_within(&ball_at(1.0), &floor, 0.5).unwrap().normal,
            sweep(&ball_at(1.0), Vec3::NEG_Y, &floor, STILL)
                .unwrap()
                .normal,
            -sweep(&floor, STILL, &ball_at(1.0), Vec3::NEG_Y)
                .unwrap()
                .normal,
        ];
        for normal in normals {
            assert_abs_diff_eq!(normal, Vec3::Y, epsilon = 1e-6);
        }
        assert!(separating_axis(&ball_at(1.0), &floor).unwrap().y > 0.0);
        assert!(ray_cast(&down, &floor, 1.0).unwrap().normal.y > 0.0);
    }
}

#[test]
fn a_normal_that_is_not_unique_is_still_unit() {
    assert_eq!(
        contact(&ball_at(1.0), &ball_at(1.0)).unwrap().normal,
        Vec3::Y
    );
    for shape in floors() {
        assert!(contact(&shape, &shape).unwrap().normal.is_normalized());
        assert!(
            sweep(&shape, STILL, &shape, STILL)
                .unwrap()
                .normal
                .is_normalized()
        );
    }
}

#[test]
fn the_hit_point_is_on_b_where_b_has_moved_to() {
    let motion_b = vec3(2.0, 1.0, 0.0);
    for floor in floors() {
        let hit = sweep(&ball_at(2.5), vec3(2.0, -3.0, 0.0), &floor, motion_b).unwrap();
        assert_abs_diff_eq!(hit.t, 0.5, epsilon = 1e-6);
        assert_abs_diff_eq!(hit.point, motion_b * 0.5, epsilon = 1e-5);
        assert_eq!((hit.depth, hit.started_overlapping), (0.0, false));
    }
}

#[test]
fn a_sweep_that_starts_in_contact_hits_at_once() {
    for floor in floors() {
        for (height, depth) in [(0.5, 0.0), (0.25, 0.25)] {
            for motion in [STILL, Vec3::Y, Vec3::NEG_Y, Vec3::X] {
                let hit = sweep(&ball_at(height), motion, &floor, STILL).unwrap();
                assert_eq!((hit.t, hit.started_overlapping), (0.0, true));
                assert_abs_diff_eq!(hit.depth, depth, epsilon = 1e-6);
                assert_abs_diff_eq!(hit.normal, Vec3::Y, epsilon = 1e-6);
            }
        }
    }
}

#[test]
fn ignore_separating_lets_a_shape_leave_or_slide_but_not_dive() {
    for floor in floors() {
        for ball in [ball_at(0.5), ball_at(0.25)] {
            for motion in [
                STILL,
                Vec3::Y,
                Vec3::X,
                vec3(3.0, 0.0, 1.0),
                vec3(1.0, 0.01, 0.0),
            ] {
                assert_eq!(sweep_with(&ball, motion, &floor, STILL, leaving()), None);
            }
            // The second goes right through, and ends clear on the other side.
            for dive in [Vec3::Y * -0.01, Vec3::Y * -50.0] {
                assert_eq!(
                    sweep_with(&ball, dive, &floor, STILL, leaving()).unwrap().t,
                    0.0
                );
            }
        }
        let landing = sweep_with(&ball_at(1.0), Vec3::NEG_Y, &floor, STILL, leaving());
        assert_abs_diff_eq!(landing.unwrap().t, 0.5, epsilon = 1e-6);
    }
}

#[test]
fn ignore_separating_never_lets_a_point_pass_through() {
    let point = Sphere::new(Vec3::Y, 0.0);
    let hit = sweep_with(&point, Vec3::Y * -2.0, &floor_triangle(), STILL, leaving());
    assert_eq!(hit.unwrap().t, 0.5);
    let hit = sweep_with(&point, Vec3::Y * -2.0, &floor_plane(), STILL, leaving());
    assert_eq!(hit.unwrap().t, 0.5);
}

#[test]
fn a_seam_does_not_catch_a_shape_that_rests_within_the_tolerance() {
    // S is 8, so this is half the tolerance.
    let sunk = vec3(-7.0, -32.0 * f32::EPSILON, 0.0);
    let sliders: [AnyConvex<Vec3>; 3] = [
        ball_at(0.5).translated(sunk).into(),
        Capsule::new(Vec3::Y * 0.5, Vec3::Y, 0.5)
            .translated(sunk)
            .into(),
        Aabb::new(Vec3::ZERO, Vec3::ONE).translated(sunk).into(),
    ];
    for slider in sliders {
        let next = floor_triangle();
        assert!(sweep(&slider, Vec3::X * 7.0, &next, STILL).is_some());
        assert_eq!(
            sweep_with(&slider, Vec3::X * 7.0, &next, STILL, leaving()),
            None
        );
    }
}

#[test]
fn skin_grows_a_and_defaults_to_nothing() {
    let options = SweepOptions::new();
    assert_eq!(
        (options.max_t, options.skin, options.ignore_separating),
        (1.0, 0.0, false)
    );
    assert_eq!(options, SweepOptions::default());
    for floor in floors() {
        let hit = sweep_with(
            &ball_at(2.5),
            Vec3::Y * -4.0,
            &floor,
            STILL,
            options.skin(1.0),
        );
        assert_abs_diff_eq!(hit.unwrap().t, 0.25, epsilon = 1e-6);
        assert_abs_diff_eq!(hit.unwrap().point, Vec3::ZERO, epsilon = 1e-5);
    }
    // A skin rounds a box's corners: this one passes 0.5·√2 from the other's edge.
    let (a, b) = (
        Aabb::new(Vec3::ZERO, Vec3::ONE),
        Aabb::new(vec3(3.0, 1.5, 1.5), Vec3::splat(4.0)),
    );
    assert!(sweep_with(&a, Vec3::X * 4.0, &b, STILL, options.skin(0.7)).is_none());
    assert!(sweep_with(&a, Vec3::X * 4.0, &b, STILL, options.skin(0.71)).is_some());
}

#[test]
fn t_is_in_units_of_the_direction_and_max_t_is_inclusive() {
    for floor in floors() {
        for (speed, t) in [(1.0, 4.0), (8.0, 0.5), (0.125, 32.0)] {
            let ray = Ray::new(Vec3::Y * 4.0, Vec3::Y * -speed);
            for max_t in [t, f32::INFINITY] {
                assert_eq!(ray_cast(&ray, &floor, max_t).unwrap().t, t);
                let options = SweepOptions::new().max_t(max_t);
                let hit = sweep_with(&ball_at(4.5), ray.direction, &floor, STILL, options);
                assert_eq!(hit.unwrap().t, t);
            }
            for max_t in [t * 0.99, -1.0, f32::NAN] {
                assert_eq!(ray_cast(&ray, &floor, max_t), None);
            }
        }
    }
}

#[test]
fn a_zero_direction_tests_the_origin() {
    for floor in floors() {
        let hit = ray_cast(&Ray::new(Vec3::ZERO, STILL), &floor, 1.0).unwrap();
        assert!(hit.t == 0.0 && hit.started_inside && hit.normal.is_normalized());
        assert_eq!(
            ray_cast(&Ray::new(Vec3::Y, STILL), &floor, f32::INFINITY),
            None
        );
    }
}

#[test]
fn a_ray_that_starts_in_or_on_a_shape_hits_at_once() {
    for floor in floors() {
        for direction in [Vec3::Y, Vec3::NEG_Y, vec3(0.6, 0.8, 0.0)] {
            let hit = ray_cast(&Ray::new(Vec3::ZERO, direction * 5.0), &floor, 1.0).unwrap();
            assert_eq!(
                (hit.t, hit.point, hit.started_inside),
                (0.0, Vec3::ZERO, true)
            );
            assert_abs_diff_eq!(hit.normal, -direction);
        }
    }
    let way_out = ray_interval(
        &Ray::new(Vec3::X, Vec3::X * 2.0),
        &Sphere::new(Vec3::ZERO, 4.0),
    );
    assert_eq!(way_out, Some(Interval::new(0.0, 1.5)));
    let no_way_out = ray_interval(
        &Ray::new(Vec3::Y, Vec3::NEG_Y),
        &HalfSpace::new(floor_plane()),
    );
    assert_eq!(no_way_out, Some(Interval::new(1.0, f32::INFINITY)));
}

#[test]
fn a_ray_or_line_in_a_face_hits_at_the_first_shared_point() {
    let ray = Ray::new(Vec3::X * -10.0, Vec3::X);
    assert_eq!(
        ray_triangle_intersect(&ray, &floor_triangle()).unwrap().t,
        6.0
    );
    assert_eq!(
        ray_interval(&ray, &floor_triangle()),
        Some(Interval::new(6.0, 14.0))
    );
    let line = Line::new(Vec3::X * 10.0, Vec3::X);
    assert_eq!(
        line_triangle_intersect(&line, &floor_triangle()).unwrap().t,
        -14.0
    );
    for (low, high) in [(0.0, 1.0), (-1.0, 0.0), (0.0, 0.0)] {
        let block = Aabb::new(vec3(-1.0, low, low), vec3(1.0, high, high));
        let hit = ray_aabb_intersect(&ray, &block).unwrap();
        assert_eq!(
            (hit.t, hit.point, hit.normal),
            (9.0, Vec3::NEG_X, Vec3::NEG_X)
        );
    }
}

#[test]
fn a_plane_pushes_the_shorter_way_and_a_half_space_always_out() {
    let solid = HalfSpace::new(floor_plane());
    for (height, normal, depth) in [
        (0.25, Vec3::Y, 0.25),
        (-0.25, Vec3::NEG_Y, 0.25),
        (0.0, Vec3::Y, 0.5),
    ] {
        let thin = contact(&ball_at(height), &floor_plane()).unwrap();
        assert_eq!((thin.normal, thin.depth), (normal, depth));
        let thick = contact(&ball_at(height), &solid).unwrap();
        assert_eq!((thick.normal, thick.depth), (Vec3::Y, 0.5 - height));
    }
    assert_eq!(contact(&ball_at(-9.0), &floor_plane()), None);
    assert_eq!(contact(&ball_at(-9.0), &solid).unwrap().depth, 9.5);
}

#[test]
fn a_margin_is_inclusive_and_may_be_infinite_or_negative() {
    for floor in floors() {
        let depth = |height: f32, margin: f32| {
            contact_within(&ball_at(height), &floor, margin).map(|c| c.depth)
        };
        assert_eq!(
            [1.9, 2.0, f32::INFINITY].map(|margin| depth(2.5, margin)),
            [None, Some(-2.0), Some(-2.0)]
        );
        assert_eq!(
            [-0.3, -0.2].map(|margin| depth(0.25, margin)),
            [None, Some(0.25)]
        );
    }
}

#[test]
fn results_have_public_fields_and_a_constructor() {
    let (ball, floor) = (ball_at(1.0), floor_plane());
    let (origin, bottom) = (Vec3::ZERO, Vec3::Y * 0.5);
    assert_eq!(
        closest_points(&ball, &floor),
        ClosestPoints::new(bottom, origin, 0.5)
    );
    assert_eq!(
        contact_within(&ball, &floor, 1.0),
        Some(Contact::new(bottom, origin, Vec3::Y, -0.5))
    );
    let hit = SweepHit::new(0.5, origin, Vec3::Y, 0.0, false);
    assert_eq!(sweep(&ball, Vec3::NEG_Y, &floor, STILL), Some(hit));
    let ray = Ray::new(Vec3::Y, Vec3::NEG_Y);
    assert_eq!(
        ray_cast(&ray, &floor, 1.0),
        Some(RayHit::new(1.0, origin, Vec3::Y, false))
    );
    let hit = TriangleHit::new(1.0, origin, Vec3::Y, [0.25, 0.5, 0.25], true);
    assert_eq!(ray_triangle_intersect(&ray, &floor_triangle()), Some(hit));
}
