//! Inputs on which the usual printed forms of the classic tests go wrong, with the right values.

use approx::assert_abs_diff_eq;
use glam::{Quat, Vec3, vec3};
use sweepcast::*;

const STILL: Vec3 = Vec3::ZERO;

fn ball(x: f32) -> Sphere<Vec3> {
    Sphere::new(Vec3::X * x, 1.0)
}

fn unit_triangle() -> Triangle<Vec3> {
    Triangle::new(Vec3::ZERO, Vec3::X, Vec3::Y)
}

#[test]
fn roots_outside_the_frame_are_no_hit() {
    // The quadratic's roots are -7 and -3 for the first, and 3 and 7 for the second.
    assert_eq!(
        sphere_sphere_sweep(&ball(0.0), Vec3::NEG_X, &ball(5.0), STILL),
        None
    );
    assert_eq!(
        sphere_sphere_sweep(&ball(0.0), Vec3::X, &ball(5.0), STILL),
        None
    );
}

#[test]
fn spheres_without_relative_motion_give_no_nan() {
    assert_eq!(
        sphere_sphere_sweep(&ball(0.0), Vec3::ONE, &ball(5.0), Vec3::ONE),
        None
    );
    let together = sphere_sphere_sweep_interval(&ball(0.0), Vec3::ONE, &ball(1.0), Vec3::ONE);
    assert_eq!(together, Some(Interval::new(0.0, f32::INFINITY)));
}

#[test]
fn an_overlapping_start_has_a_real_exit_time() {
    let interval = sphere_sphere_sweep_interval(&ball(0.0), Vec3::X * 2.0, &ball(1.0), STILL);
    assert_eq!(interval, Some(Interval::new(0.0, 1.5)));
}

#[test]
fn a_sweep_takes_motions_not_end_positions() {
    let hit = sphere_sphere_sweep(&ball(10.0), Vec3::X * 4.0, &ball(15.0), Vec3::X * -2.0).unwrap();
    assert_eq!((hit.t, hit.point), (0.5, Vec3::X * 13.0));
}

#[test]
fn ever_touch_uses_differences_of_position_and_rate() {
    assert!(sphere_sphere_ever_touch(
        &ball(10.0),
        Vec3::X * 3.0,
        &ball(20.0),
        Vec3::X * 2.0
    ));
    assert!(!sphere_sphere_ever_touch(
        &ball(10.0),
        Vec3::X * 2.0,
        &ball(20.0),
        Vec3::X * 3.0
    ));
}

#[test]
fn equal_velocities_do_not_divide_zero_by_zero() {
    assert!(sphere_sphere_ever_touch(
        &ball(0.0),
        Vec3::Y,
        &ball(2.0),
        Vec3::Y
    ));
    assert!(!sphere_sphere_ever_touch(
        &ball(0.0),
        Vec3::Y,
        &ball(5.0),
        Vec3::Y
    ));
    assert_eq!(
        sphere_sphere_approach(&ball(0.0), Vec3::Y, &ball(5.0), Vec3::Y),
        Approach::new(0.0, 3.0)
    );
}

#[test]
fn the_closest_approach_is_later_than_the_contact() {
    let (a, b, velocity) = (ball(0.0), ball(8.0), Vec3::X * 8.0);
    assert_eq!(sphere_sphere_approach(&a, velocity, &b, STILL).t, 1.0);
    assert_eq!(
        sphere_sphere_sweep(&a, velocity, &b, STILL).unwrap().t,
        0.75
    );
}

#[test]
fn acceleration_stands_in_for_velocity_only_from_rest() {
    let (a, b) = (ball(0.0), ball(11.0));
    let from = |velocity: Vec3| {
        sphere_sphere_accelerated_sweep(
            &a,
            velocity,
            Vec3::X * 2.0,
            &b,
            STILL,
            STILL,
            f32::INFINITY,
        )
    };
    assert!(sphere_sphere_ever_touch(&a, Vec3::X * 2.0, &b, STILL));
    assert_abs_diff_eq!(from(STILL).unwrap().t, 3.0, epsilon = 1e-6);
    assert_eq!(from(Vec3::Y * 2.0), None);
    // t² − 8t = 9: it goes away first, and comes back.
    assert_abs_diff_eq!(from(Vec3::X * -8.0).unwrap().t, 9.0, epsilon = 1e-6);
}

#[test]
fn a_still_sphere_that_overlaps_is_a_hit() {
    let hit = sphere_static_sphere_sweep(&ball(0.0), STILL, &ball(1.5)).unwrap();
    assert_eq!(
        (hit.t, hit.depth, hit.started_overlapping),
        (0.0, 0.5, true)
    );
}

#[test]
fn t_is_a_fraction_of_the_motion_not_a_distance() {
    assert_eq!(
        sphere_static_sphere_sweep(&ball(0.0), Vec3::X * 16.0, &ball(6.0))
            .unwrap()
            .t,
        0.25
    );
}

#[test]
fn the_closest_point_stays_on_the_segment() {
    let segment = Segment::new(Vec3::ZERO, Vec3::X * 2.0);
    for (x, t) in [(-3.0, 0.0), (0.5, 0.25), (9.0, 1.0)] {
        assert_eq!(segment.closest_t(vec3(x, 1.0, 0.0)), t);
        assert_eq!(
            point_segment_closest(vec3(x, 1.0, 0.0), &segment),
            Vec3::X * 2.0 * t
        );
    }
}

#[test]
fn the_distance_to_a_long_segment_does_not_cancel() {
    let segment = Segment::new(Vec3::ZERO, Vec3::X * 10_000.0);
    assert_eq!(
        point_segment_distance_squared(vec3(5000.0, 1.0, 0.0), &segment),
        1.0
    );
}

#[test]
fn an_obtuse_triangle_gives_the_right_edge() {
    // Each point is outside both edges at the blunt corner, yet nearest the inside of one.
    let triangle = Triangle::new(Vec3::ZERO, vec3(4.0, 0.0, 0.0), vec3(-4.0, 4.0, 0.0));
    for (point, closest) in [
        (vec3(1.0, -3.0, 0.0), Vec3::X),
        (vec3(-3.0, -1.0, 0.0), vec3(-1.0, 1.0, 0.0)),
    ] {
        let [_, v, w] = triangle.barycentric(point).unwrap();
        assert!(v < 0.0 && w < 0.0);
        assert_abs_diff_eq!(
            point_triangle_closest(point, &triangle),
            closest,
            epsilon = 1e-6
        );
    }
}

#[test]
fn nearly_parallel_lines_keep_their_crossing() {
    // In f32, ae − b² is exactly zero here.
    let slope = 1.0 / 8192.0;
    let a = Line::new(Vec3::ZERO, Vec3::X);
    let b = Line::new(vec3(0.0, -1.0, 2.0), vec3(1.0, slope, 0.0));
    let closest = line_line_closest(&a, &b);
    assert_eq!(
        (closest.s, closest.t, closest.distance),
        (8192.0, 8192.0, 2.0)
    );
    let [a, b] = [a, b].map(|line| Segment::new(line.origin, line.at(16384.0)));
    let closest = segment_segment_closest(&a, &b);
    assert_eq!((closest.s, closest.t, closest.distance), (0.5, 0.5, 2.0));
}

#[test]
fn the_three_sphere_plane_tests() {
    let plane = Plane::new(Vec3::X, 2.0);
    let sides = [
        (4.0, Side::Front),
        (3.0, Side::Straddling),
        (1.5, Side::Straddling),
        (0.0, Side::Back),
    ];
    for (x, side) in sides {
        assert_eq!(plane_side(&ball(x), &plane), side);
        assert_eq!(
            sphere_plane_overlap(&ball(x), &plane),
            side == Side::Straddling
        );
        assert_eq!(
            sphere_half_space_overlap(&ball(x), &HalfSpace::new(plane)),
            side != Side::Front
        );
    }
}

#[test]
fn boxes_against_a_plane() {
    // The cube reaches x + y + z = 3, and turned by 45° it reaches x = √2.
    let cube = Aabb::new(Vec3::NEG_ONE, Vec3::ONE);
    assert!(aabb_plane_overlap(&cube, &Plane::new(Vec3::ONE, 2.99)));
    assert!(!aabb_plane_overlap(&cube, &Plane::new(Vec3::ONE, 3.01)));
    let turned = cube.transformed(
        Quat::from_rotation_z(std::f32::consts::FRAC_PI_4),
        Vec3::ZERO,
    );
    assert!(obb_plane_overlap(&turned, &Plane::new(Vec3::X, 1.41)));
    assert!(!obb_plane_overlap(&turned, &Plane::new(Vec3::X, 1.42)));
}

#[test]
fn a_box_away_from_the_origin_against_a_triangle() {
    // Only a cross product of edges separates these, and on one side of the box or the other.
    let center = vec3(100.0, -50.0, 20.0);
    let cube = Aabb::from_center_half_extents(center, Vec3::ONE);
    for side in [1.0, -1.0] {
        for (reach, touches) in [(2.0, true), (2.5, false)] {
            let corners = [
                vec3(reach, 0.0, 0.0),
                vec3(0.0, reach, 0.0),
                vec3(3.0, 3.0, 0.0),
            ];
            let [a, b, c] = corners.map(|corner| center + corner * side);
            for triangle in [
                Triangle::new(a, b, c),
                Triangle::new(c, a, b),
                Triangle::new(b, c, a),
            ] {
                assert_eq!(aabb_triangle_overlap(&cube, &triangle), touches);
            }
        }
    }
}

#[test]
fn coplanar_triangles() {
    // The eleven usual axes all lie along the normal, and separate nothing.
    let apart = unit_triangle().translated(vec3(0.75, 0.75, 0.0));
    assert!(!triangle_triangle_overlap(&unit_triangle(), &apart));
    // No edge pierces anything.
    let around = Triangle::new(
        vec3(-1.0, -1.0, 0.0),
        vec3(5.0, -1.0, 0.0),
        vec3(-1.0, 5.0, 0.0),
    );
    assert!(triangle_triangle_overlap(&unit_triangle(), &around));
}

#[test]
fn a_ray_in_a_plane_or_a_face_does_not_divide_zero_by_zero() {
    let (plane, along) = (
        Plane::new(Vec3::Y, 1.0),
        Segment::new(Vec3::Y, vec3(4.0, 1.0, 0.0)),
    );
    assert_eq!(segment_plane_intersect(&along, &plane).unwrap().t, 0.0);
    assert_eq!(
        segment_plane_intersect(&along.translated(Vec3::Y), &plane),
        None
    );
    let block = Aabb::new(vec3(1.0, 0.0, 0.0), vec3(2.0, 1.0, 1.0));
    assert_eq!(segment_aabb_intersect(&along, &block).unwrap().t, 0.25);
}

#[test]
fn a_sphere_behind_the_ray_is_missed() {
    assert_eq!(
        ray_sphere_intersect(&Ray::new(Vec3::X * 5.0, Vec3::X), &ball(0.0)),
        None
    );
}

#[test]
fn a_line_meets_a_triangle_from_both_sides_with_weights_that_sum_to_one() {
    for (direction, t, front) in [(-4.0, 0.5, true), (4.0, -0.5, false)] {
        let line = Line::new(vec3(0.25, 0.5, 2.0), Vec3::Z * direction);
        let hit = line_triangle_intersect(&line, &unit_triangle()).unwrap();
        assert_eq!(
            (hit.t, hit.barycentric, hit.front_face),
            (t, [0.25, 0.25, 0.5], front)
        );
    }
}

#[test]
fn a_coplanar_line_beside_a_triangle_misses() {
    assert_eq!(
        line_triangle_intersect(&Line::new(Vec3::Y * 2.0, Vec3::X), &unit_triangle()),
        None
    );
}

#[test]
fn planes_parallel_but_for_rounding_are_parallel() {
    let normal = vec3(0.1, 0.2, 0.7);
    let (a, b) = (
        Plane::new(normal, 1.0),
        Plane::new(normal.with_x(0.1f32.next_up().next_up()), 2.0),
    );
    assert_ne!(a.normal(), b.normal());
    assert_eq!(plane_plane_intersect(&a, &b), PlaneIntersection::Parallel);
}

#[test]
fn halving_measures_its_tolerance_in_distance() {
    // A thousandth of this motion is 100, so a tolerance of 0.001 in time would bridge the gap of 8.
    let (motion, beside) = (
        Vec3::X * 100_000.0,
        Sphere::new(vec3(50_020.0, 10.0, 0.0), 1.0),
    );
    assert_eq!(
        sphere_sphere_halving_sweep(&ball(0.0), motion, &beside, 0.001),
        None
    );
}

#[test]
fn halving_ends_without_a_tolerance() {
    let t = sphere_sphere_halving_sweep(&ball(0.0), Vec3::X * 9.0, &ball(5.0), 0.0).unwrap();
    assert_abs_diff_eq!(t, 1.0 / 3.0, epsilon = 1e-6);
}
