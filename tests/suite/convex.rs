//! Cylinders, cones and polyhedra by worked values, and hulls too large for the other surveys.

use approx::assert_abs_diff_eq;
use glam::{DQuat, DVec3, Quat, Vec3, vec3};
use sweepcast::*;

use crate::support::answer::Answer;
use crate::support::body::{Body, wide};
use crate::support::case::Scene;
use crate::support::families::{Family, Recipe};
use crate::support::grade::Still;
use crate::support::grade_motion::Course;
use crate::support::oracle::{EPSILON, gap_along, point_gap, separation};
use crate::support::random::Random;
use crate::support::spec::Kind;

#[test]
fn any_convex_is_no_larger_than_a_turned_box_makes_it() {
    assert!(size_of::<AnyConvex<Vec3>>() <= size_of::<Obb<Vec3>>() + 8);
}

#[test]
fn the_getters_give_back_what_was_built() {
    let cylinder = Cylinder::new(vec3(1.0, 2.0, 3.0), vec3(4.0, 2.0, 7.0), 0.5);
    assert_eq!(cylinder.center(), vec3(2.5, 2.0, 5.0));
    assert_eq!(cylinder.axis(), vec3(0.6, 0.0, 0.8));
    assert_eq!((cylinder.half_height(), cylinder.radius()), (2.5, 0.5));
    assert_eq!(
        (cylinder.a(), cylinder.b()),
        (vec3(1.0, 2.0, 3.0), vec3(4.0, 2.0, 7.0))
    );

    let cone = Cone::from_center(Vec3::ONE, 2.0, 1.0, [1.0, 0.0, 0.0, 0.0]);
    assert_eq!(
        (cone.base(), cone.apex()),
        (vec3(1.0, 3.0, 1.0), vec3(1.0, -1.0, 1.0))
    );
    assert_eq!(cone, Cone::new(cone.base(), cone.apex(), 1.0));
}

#[test]
fn a_disc_starts_facing_up_and_turns_with_the_shape() {
    let disc = Cylinder::new(Vec3::X, Vec3::X, 2.0);
    assert_eq!((disc.axis(), disc.half_height()), (Vec3::Y, 0.0));
    let turn = Quat::from_rotation_x(0.3);
    let far = disc.transformed(turn, Vec3::splat(1e4));
    assert_abs_diff_eq!(far.axis(), turn * Vec3::Y, epsilon = 1e-6);
    assert_eq!(far.half_height(), 0.0);
}

#[test]
fn a_bad_argument_is_named() {
    let message = |error: ShapeError| error.to_string();
    let (sound, bad) = (Vec3::ZERO, Vec3::NAN);
    assert!(message(Cone::try_new(sound, bad, 1.0).unwrap_err()).contains("apex"));
    assert!(message(Cone::try_new(bad, sound, 1.0).unwrap_err()).contains("base"));
    assert!(message(Cylinder::try_new(sound, Vec3::Y, -1.0).unwrap_err()).contains("radius"));
    assert!(Cylinder::try_new(sound, Vec3::Y * 1e13, 1.0).is_err());
}

#[test]
fn the_closest_point_of_a_rim_or_a_slant_is_the_worked_one() {
    let (base, top) = (Vec3::ZERO, Vec3::Y * 4.0);
    let (cylinder, cone) = (Cylinder::new(base, top, 3.0), Cone::new(base, top, 3.0));
    let rows: [(AnyConvex<Vec3>, Vec3, Vec3, Vec3, f32); 6] = [
        (
            cylinder.into(),
            vec3(0.0, 8.0, 6.0),
            vec3(0.0, 4.0, 3.0),
            vec3(0.0, 0.8, 0.6),
            5.0,
        ),
        (
            cylinder.into(),
            vec3(1.0, 0.5, 0.0),
            vec3(1.0, 0.0, 0.0),
            Vec3::NEG_Y,
            -0.5,
        ),
        (
            cone.into(),
            vec3(5.0, 4.0, 0.0),
            vec3(1.8, 1.6, 0.0),
            vec3(0.8, 0.6, 0.0),
            4.0,
        ),
        (
            cone.into(),
            vec3(0.0, 8.0, 3.0),
            top,
            vec3(0.0, 0.8, 0.6),
            5.0,
        ),
        (
            cone.into(),
            vec3(-6.0, -4.0, 0.0),
            vec3(-3.0, 0.0, 0.0),
            vec3(-0.6, -0.8, 0.0),
            5.0,
        ),
        (
            cone.into(),
            vec3(0.7, 1.4, 0.0),
            vec3(1.5, 2.0, 0.0),
            vec3(0.8, 0.6, 0.0),
            -1.0,
        ),
    ];
    for (shape, from, point, normal, signed_distance) in rows {
        let found = closest_surface_point(from, &shape);
        assert_abs_diff_eq!(found.point, point, epsilon = 1e-6);
        assert_abs_diff_eq!(found.normal, normal, epsilon = 1e-6);
        assert_abs_diff_eq!(found.signed_distance, signed_distance, epsilon = 1e-6);
        let nearest = if signed_distance < 0.0 { from } else { point };
        assert_abs_diff_eq!(closest_point(from, &shape), nearest, epsilon = 1e-6);
    }
}

#[test]
fn support_points_and_surface_points_lie_where_the_oracle_says() {
    let mut random = Random::new(1);
    for (kind, family) in Kind::CONVEX
        .into_iter()
        .flat_map(|kind| Family::ALL.map(|f| (kind, f)))
    {
        for _ in 0..20 {
            let case = Recipe::new(Kind::Point, kind, family).draw(&mut random);
            let (Scene { a, b, .. }, shape) = (case.scene(), case.b.convex());
            let tolerance = case.bound() * case.scene().unit(0.0);

            let direction = (random.direction() * random.magnitude(1e-30, 1e30)).as_vec3();
            let (support, axis) = (
                wide(shape.support_point(direction)),
                wide(direction).normalize(),
            );
            assert!(
                b.as_hull().project(axis).1 - support.dot(axis) <= tolerance,
                "{case:?}"
            );
            assert!(point_gap(support, &b) <= tolerance, "{case:?}");

            let found = closest_surface_point(case.a.position(), &shape);
            let (normal, distance) = (wide(found.normal), f64::from(found.signed_distance));
            let reached = wide(found.point) + normal * distance;
            let errors = [
                distance - separation(&a, &b).gap,
                distance - gap_along(&a, &b, normal.normalize()),
                point_gap(wide(found.point), &b),
                reached.distance(wide(case.a.position())),
            ];
            assert!(
                errors.iter().all(|error| error.abs() <= tolerance),
                "{errors:?} {case:?}"
            );
        }
    }
}

/// A ball, a many-sided prism or a lens with hundreds of vertices, and the oracle's view of it.
fn large_hull(place: DVec3, random: &mut Random) -> (ConvexPolyhedron<Vec3>, Body) {
    let (count, form) = (random.pick(&[40, 200, 1500]), random.whole(0, 2));
    let turn = random.rotation().as_quat();
    let turn = random.pick(&[Quat::IDENTITY, turn]);
    let point = |index: i32| {
        let (sin, cos) =
            (f64::from(index / 2) * std::f64::consts::TAU / f64::from(count / 2)).sin_cos();
        match form {
            0 => random.direction(),
            1 => DVec3::new(cos, f64::from(index % 2) - 0.5, sin),
            _ => random.direction() * DVec3::new(2.0, 1e-3, 1.0),
        }
        .as_vec3()
    };
    let points: Vec<Vec3> = (0..count).map(point).collect();
    let hull = ConvexPolyhedron::from_points(&points).unwrap();
    let vertices: Vec<Vec3> = hull.vertices().collect();
    let body = Body::polyhedron(&vertices, turn.into(), place.as_vec3());
    (hull.transformed(turn, place.as_vec3()), body)
}

#[test]
fn large_hulls_keep_their_bound() {
    let mut random = Random::new(2);
    for _ in 0..120 {
        let center = random.direction() * random.pick(&[0.0, 0.0, 1e3]);
        let offset = random.within(1.0) * random.pick(&[0.0, 0.01, 1.0, 3.0, 3.0]);
        let (a, body_a) = large_hull(center + offset, &mut random);
        let (b, body_b) = large_hull(center, &mut random);
        let motion = (random.within(1.0) - offset).as_vec3();
        let scene = Scene {
            a: body_a,
            motion_a: wide(motion),
            b: body_b,
            motion_b: DVec3::ZERO,
            bound: 16.0,
        };
        let still = Still::new(&scene, 0.0, 0.0);
        let course = |scene: Scene| Course {
            scene,
            max_t: 1.0,
            open_ended: false,
            ignore_separating: false,
        };
        let origin = (center + random.direction() * 3.0).as_vec3();
        let ray = Ray::between(origin, (center + random.within(1.0)).as_vec3());
        let shot = Scene {
            a: Body::point(origin),
            motion_a: wide(ray.direction),
            ..scene.clone()
        };
        let grades = [
            still.within(overlap(&a, &b), 0.0),
            still.closest_points(&closest_points(&a, &b)),
            still.contact(&contact_within(&a, &b, 99.0).unwrap(), 99.0),
            course(shot).grade(&Answer::Ray(ray_cast(&ray, &b, 1.0))),
            course(scene).grade(&Answer::Sweep(sweep(&a, motion, &b, Vec3::ZERO))),
        ];
        assert!(
            grades.iter().all(|grade| grade.passes()),
            "{grades:?}, in units of {}",
            still.unit / EPSILON
        );
    }
}

#[test]
fn nearly_coaxial_barrels_part_by_the_worked_depth() {
    let mut random = Random::new(3);
    for _ in 0..3000 {
        let [height_a, radius_a, height_b, radius_b] = [(); 4].map(|()| random.range(0.2, 2.0));
        let radius_b = random.pick(&[radius_a, radius_b]);
        let (turned, aside) = (random.rotation(), random.magnitude(1e-7, 1e-2));
        let turn = random.pick(&[DQuat::IDENTITY, turned, turned]);
        let (along, aside) = (random.range(-0.3, 0.3), random.pick(&[0.0, aside]));
        let barrel = |center: DVec3, half_height: f64, radius: f64| {
            let end = |sign: f64| (turn * (center + DVec3::Y * sign * half_height)).as_vec3();
            Cylinder::new(end(-1.0), end(1.0), radius as f32)
        };
        let a = barrel(
            DVec3::new(0.6 * aside, along, 0.8 * aside),
            height_a,
            radius_a,
        );
        let b = barrel(DVec3::ZERO, height_b, radius_b);
        let expected = (height_a + height_b - along.abs()).min(radius_a + radius_b - aside);
        let size = [a, b].map(|shape| f64::from(shape.aabb().max.max_element()));
        let error = (f64::from(contact(&a, &b).unwrap().depth) - expected).abs();
        // Where the cap and the side all but tie, either will do.
        let is_tie = (height_a + height_b - along.abs() - radius_a - radius_b).abs() < 0.02;
        let allowed = if is_tie {
            1e-3
        } else {
            64.0 * EPSILON * size[0].max(size[1])
        };
        assert!(error <= allowed, "{error}: {a:?} {b:?}");
    }
}

#[test]
fn barrels_whose_sides_are_all_but_in_line_have_a_depth() {
    let a = Cylinder::new(
        [-0.15044448, -0.5694078, -0.32221484],
        [0.34442446, 1.3037498, 0.7379763],
        0.58516353,
    );
    let b = Cylinder::new(
        [-0.1952809, -0.7391693, -0.41836345],
        [0.1952809, 0.7391693, 0.41836345],
        0.93802214,
    );
    assert_abs_diff_eq!(
        contact(&a, &b).unwrap().depth,
        a.radius() + b.radius(),
        epsilon = 1e-4
    );
}

#[test]
fn a_ray_from_afar_meets_a_solid_of_no_size_head_on() {
    let mut random = Random::new(8);
    for _ in 0..2000 {
        let (place, way) = (
            vec3(0.5, -0.5, -1.5),
            random.vector(|random| random.whole(-4, 4).into()),
        );
        let origin = place + way.as_vec3() * random.whole(100, 200_000) as f32;
        let ray = Ray::new(origin, (way * -random.magnitude(1.0, 1e5)).as_vec3());
        let hits = [
            ray_cast(&ray, &Cone::new(place, place, 0.0), f32::INFINITY),
            ray_cast(&ray, &Cylinder::new(place, place, 0.0), f32::INFINITY),
        ];
        assert!(
            hits.iter()
                .flatten()
                .all(|hit| hit.normal.dot(ray.direction) <= 0.0),
            "{ray:?}"
        );
    }
}

#[test]
fn a_grain_on_the_edge_of_a_huge_triangle_is_pushed_to_its_contact_point() {
    let mut random = Random::new(9);
    let mut touches = 0;
    for _ in 0..20_000 {
        let (along, size) = (random.direction(), random.magnitude(1e-6, 1e-4));
        let corners = [
            along * random.range(0.2, 1.0),
            along * -random.range(0.2, 1.0),
            random.within(1.0),
        ];
        let [a, b, c] = corners.map(|corner| corner.as_vec3());
        let cloud = [(); 6].map(|()| random.within(size).as_vec3());
        let grain = ConvexPolyhedron::from_points(&cloud).unwrap();
        if let Some(found) = contact(&grain, &Triangle::new(a, b, c)) {
            let slip = found.point_a + found.normal * found.depth - found.point_b;
            assert!(slip.length() <= 4.0 * f32::EPSILON, "{found:?}");
            touches += 1;
        }
    }
    assert!(touches > 10_000);
}

/// The centre of this wedge's bounding sphere lies on the edge that grazes.
#[test]
fn a_hull_whose_long_edge_grazes_a_triangle_is_skipped() {
    let cloud = [
        vec3(0.0, 4.0, 0.0),
        vec3(0.0, -4.0, 0.0),
        vec3(-2.0, 2.0, -2.0),
        vec3(-3.0, 0.0, 1.0),
    ];
    let wedge = ConvexPolyhedron::from_points(&cloud).unwrap();
    let sheet = Triangle::new(
        vec3(0.0, -9.0, 5.0),
        vec3(0.0, 9.0, 5.0),
        vec3(9.0, 0.0, 5.0),
    );
    let ask = |options| sweep_with(&wedge, Vec3::Z * 10.0, &sheet, Vec3::ZERO, options);
    assert!(ask(SweepOptions::new()).is_some());
    assert_eq!(ask(SweepOptions::new().ignore_separating(true)), None);
}
