//! The shapes' constructors and helpers.

use crate::support::body::{Body, wide};
use crate::support::families::{Family, Recipe};
use crate::support::oracle::{BOUND, EPSILON, gap};
use crate::support::random::Random;
use crate::support::spec::{Kind, Spec};
use approx::assert_abs_diff_eq;
use glam::{DVec3, Quat, Vec3, vec3};
use sweepcast::*;

fn for_each_shape(kinds: &[Kind], mut check: impl FnMut(Spec, &mut Random)) {
    let mut random = Random::new(15);
    for &kind in kinds {
        for family in Family::ALL.repeat(100) {
            check(
                Recipe::new(Kind::Sphere, kind, family).draw(&mut random).b,
                &mut random,
            );
        }
    }
}

#[test]
fn bounds_hold_the_shape_and_the_box_is_tight() {
    for_each_shape(&Kind::CONVEX, |spec, _| {
        let (shape, body) = (spec.convex(), spec.body());
        let (hull, unit) = (body.as_hull(), EPSILON * body.reach());
        // The library knows these only by their rounded axes; every other shape must be held exactly.
        let slack = match spec {
            Spec::Obb(..) | Spec::Cylinder(..) | Spec::Cone(..) | Spec::Polyhedron(..) => {
                2.0 * unit
            }
            _ => 1e-6 * unit,
        };
        // A polyhedron may leave out points that are this near its surface.
        let slack = slack + BOUND * unit * f64::from(matches!(spec, Spec::Polyhedron(..)));
        let aabb = shape.aabb();
        for axis in DVec3::AXES {
            let (low, high) = hull.project(axis);
            for spare in [
                low - wide(aabb.min).dot(axis),
                wide(aabb.max).dot(axis) - high,
            ] {
                assert!(
                    (-slack..=BOUND * unit).contains(&spare),
                    "{spec:?} {aabb:?}"
                );
            }
        }
        let ball = shape.bounding_sphere();
        let on_rims = hull
            .rims
            .iter()
            .map(|rim| rim.support(rim.center - wide(ball.center)));
        let furthest = on_rims
            .chain(hull.points.iter().copied())
            .map(|p| p.distance(wide(ball.center)))
            .fold(0.0, f64::max);
        assert!(
            furthest + hull.radius <= f64::from(ball.radius) + slack,
            "{spec:?} {ball:?}"
        );
        let diagonal = wide(aabb.min).distance(wide(aabb.max));
        assert!(
            f64::from(ball.radius) <= diagonal + BOUND * unit,
            "{spec:?} {ball:?}"
        );
    });
}

#[test]
fn a_moved_shape_is_where_the_oracle_puts_it() {
    for_each_shape(&Kind::SHAPES, |spec, random| {
        let body = spec.body();
        let size = body.reach().max(1e-10);
        let (turn, offset) = (random.rotation().as_quat(), random.within(size).as_vec3());
        let probe = random.within(size).as_vec3();
        let shifted = Sphere::new(probe + offset, 0.0);
        let turned = turn.as_dquat().normalize() * wide(probe) + wide(offset);
        let turned = Sphere::new(turned.as_vec3(), 0.0);
        // A rotation is normalised on the way in.
        let turn = turn * 4.0;
        macro_rules! distances {
            ($shape:expr) => {
                [
                    distance(&shifted, &$shape.translated(offset)),
                    distance(&turned, &$shape.transformed(turn, offset)),
                ]
            };
        }
        let found = match spec {
            Spec::Plane(..) => distances!(spec.plane()),
            Spec::HalfSpace(..) => distances!(HalfSpace::new(spec.plane())),
            _ => distances!(spec.convex()),
        };
        for distance in found {
            let expected = gap(&Body::point(probe), &body).max(0.0);
            assert_abs_diff_eq!(
                f64::from(distance),
                expected,
                epsilon = spec.bound() * EPSILON * 2.0 * size
            );
        }
    });
}

#[test]
fn boxes() {
    let aabb = Aabb::from_center_half_extents(vec3(1.0, 2.0, 3.0), vec3(1.0, 0.5, 0.0));
    assert_eq!(aabb, AABB::new(vec3(0.0, 1.5, 3.0), vec3(2.0, 2.5, 3.0)));
    assert_eq!(
        Aabb::from_points([aabb.max, vec3(1.0, 2.0, 3.0), aabb.min]),
        Some(aabb)
    );
    assert_eq!(Aabb::<Vec3>::from_points([]), None);
    let merged = aabb.merge(&Aabb::new(Vec3::NEG_ONE, Vec3::ONE));
    assert_eq!(merged, Aabb::new(Vec3::NEG_ONE, aabb.max));

    assert_eq!(
        (aabb.center(), aabb.half_extents()),
        (vec3(1.0, 2.0, 3.0), vec3(1.0, 0.5, 0.0))
    );
    assert_eq!(
        aabb.grown(1.0),
        Aabb::new(vec3(-1.0, 0.5, 2.0), vec3(3.0, 3.5, 4.0))
    );
    let shared = aabb.intersection(&aabb.translated(Vec3::X * 2.0));
    assert_eq!(shared, Some(Aabb::new(aabb.min.with_x(2.0), aabb.max)));
    assert_eq!(aabb.intersection(&aabb.translated(Vec3::Z)), None);

    let obb = Obb::from(aabb);
    assert_eq!(
        (obb.center(), obb.half_extents()),
        (vec3(1.0, 2.0, 3.0), vec3(1.0, 0.5, 0.0))
    );
    assert_eq!(obb.axes(), Vec3::AXES);
    // A third of a turn about (1, 1, 1), and not normalised.
    let turned: Obb<Vec3> = aabb.transformed([1.0; 4], Vec3::X);
    assert_eq!(
        (turned.center(), turned.axes()),
        (vec3(4.0, 1.0, 2.0), [Vec3::Y, Vec3::Z, Vec3::X])
    );
    assert_eq!(turned.rotation(), [0.5; 4]);
    assert_eq!(
        Obb::new(obb.center(), obb.half_extents(), Quat::IDENTITY),
        obb
    );
}

#[test]
fn segments_rays_and_lines() {
    let (from, to) = (vec3(1.0, 1.0, 0.0), vec3(4.0, 5.0, 0.0));
    let segment = Segment::new(from, to);
    assert_eq!(
        [0.0, 0.5, 1.0].map(|t| segment.at(t)),
        [from, vec3(2.5, 3.0, 0.0), to]
    );
    assert_eq!(segment.length(), 5.0);
    assert_eq!(Capsule::new(from, to, 1.0).segment(), segment);
    assert_eq!(Segment::new(from, from).closest_t(to), 0.0);
    assert_eq!(Ray::between(from, to), Ray::new(from, to - from));
    assert_eq!(Ray::between(from, to).at(2.0), vec3(7.0, 9.0, 0.0));
    assert_eq!(Line::between(from, to).at(-1.0), vec3(-2.0, -3.0, 0.0));

    // A direction turns, but is not carried along.
    let (ray, line) = (Ray::new(Vec3::X, Vec3::Y), Line::new(Vec3::X, Vec3::Y));
    assert_eq!(ray.translated(to), Ray::new(Vec3::X + to, Vec3::Y));
    assert_eq!(line.translated(to), Line::new(Vec3::X + to, Vec3::Y));
    assert_eq!(
        ray.transformed([0.5; 4], to),
        Ray::new(Vec3::Y + to, Vec3::Z)
    );
    assert_eq!(
        line.transformed([0.5; 4], to),
        Line::new(Vec3::Y + to, Vec3::Z)
    );
}

#[test]
fn triangles() {
    let triangle = Triangle::new(Vec3::ZERO, Vec3::X * 4.0, Vec3::Y * 2.0);
    assert_eq!(
        triangle.barycentric(vec3(1.0, 1.0, 7.0)),
        Some([0.25, 0.25, 0.5])
    );
    assert_eq!(
        triangle.barycentric(vec3(8.0, -2.0, 0.0)),
        Some([0.0, 2.0, -1.0])
    );
    assert_eq!(triangle.vertices(), [triangle.a, triangle.b, triangle.c]);
    assert_eq!(triangle.area(), 4.0);
    assert_abs_diff_eq!(triangle.centroid(), vec3(4.0, 2.0, 0.0) / 3.0);
    for scale in [1e-10, 1.0, 1e11] {
        assert_eq!(
            Triangle::new(triangle.a, triangle.b * scale, triangle.c * scale).normal(),
            Some(Vec3::Z)
        );
    }
    let collinear = Triangle::new(Vec3::ZERO, Vec3::ONE, Vec3::ONE * 3.0);
    assert_eq!(
        (collinear.normal(), collinear.barycentric(Vec3::X)),
        (None, None)
    );
}

#[test]
fn planes() {
    let plane = Plane::new(Vec3::Y * 4.0, 8.0);
    assert_eq!((plane.normal(), plane.distance()), (Vec3::Y, 2.0));
    assert_eq!(
        [5.0, -1.0].map(|y| plane.signed_distance(vec3(7.0, y, 7.0))),
        [3.0, -3.0]
    );
    let on_it = vec3(3.0, 2.0, -1.0);
    assert_eq!(Plane::from_point_normal(on_it, Vec3::Y * 0.5), plane);
    assert_eq!(
        Plane::from_points(on_it, on_it + Vec3::Z, on_it + Vec3::X),
        Some(plane)
    );
    assert_eq!(
        Plane::from_points(on_it, on_it + Vec3::X, on_it - Vec3::X),
        None
    );
    assert_eq!(plane.flipped(), Plane::new(Vec3::NEG_Y, -2.0));
    assert_eq!(HalfSpace::new(plane).plane, plane);
}

#[test]
fn boxes_list_their_corners() {
    let aabb = Aabb::new(vec3(1.0, 2.0, 3.0), vec3(5.0, 4.0, 9.0));
    assert_eq!(
        [1, 6].map(|corner| aabb.vertices()[corner]),
        [vec3(5.0, 2.0, 3.0), vec3(1.0, 4.0, 9.0)]
    );
    let quarter_turn = [0.0, 0.0, 1.0, 1.0];
    let turned = aabb
        .vertices()
        .map(|corner| vec3(-corner.y, corner.x, corner.z));
    assert_eq!(
        aabb.transformed(quarter_turn, Vec3::ZERO).vertices(),
        turned
    );
}

#[test]
fn bounds_keep_a_nan() {
    let (lost, all) = (vec3(f32::NAN, 0.0, 0.0), Sphere::new(Vec3::ZERO, 9.0));
    for [a, b, c] in [
        [lost, Vec3::X, Vec3::Y],
        [Vec3::X, lost, Vec3::Y],
        [Vec3::X, Vec3::Y, lost],
    ] {
        let triangle = Triangle { a, b, c };
        assert!(!overlap(&triangle.bounding_sphere(), &all));
        let (spoiled, sound) = (triangle.aabb(), all.aabb());
        for aabb in [spoiled, spoiled.merge(&sound), sound.merge(&spoiled)] {
            assert!(!overlap(&aabb, &all));
        }
    }
}

#[test]
fn a_polygon_has_three_to_six_corners() {
    let corners = [Vec3::X, Vec3::Y, Vec3::Z];
    assert_eq!(Polygon::new(&corners).unwrap().vertices(), corners);
    assert_eq!(
        (Polygon::new(&corners[..2]), Polygon::new(&[Vec3::X; 7])),
        (None, None)
    );
}
