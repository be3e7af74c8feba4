//! Closest parameters, squared distances and the meetings of planes, against the oracle or f64 algebra.

use crate::support::answer::Answer;
use crate::support::body::wide;
use crate::support::families::{Family, Recipe};
use crate::support::grade::{Grade, Still, grade};
use crate::support::oracle::{BOUND, EPSILON};
use crate::support::query::Query;
use crate::support::random::Random;
use crate::support::spec::Kind;
use crate::support::survey::check_pairs;
use approx::assert_abs_diff_eq;
use glam::{DVec3, Vec3, vec3};
use sweepcast::*;

const SEGMENTS: &[(Kind, Kind)] = &[(Kind::Segment, Kind::Segment)];

#[test]
fn squared_distances_match_the_oracle() {
    let pairs = [(Kind::Point, Kind::Segment), (Kind::Point, Kind::Aabb)];
    check_pairs(Query::ClosestPoint, &pairs, 1000, &|case| {
        let squared = match case.b.convex() {
            AnyConvex::Aabb(aabb) => point_aabb_distance_squared(case.a.position(), &aabb),
            _ => point_segment_distance_squared(case.a.position(), &case.b.shape()),
        };
        let answer = Answer::Distance(squared.sqrt());
        (answer, grade(Query::Distance, case, &answer))
    });
}

#[test]
fn segment_parameters_lead_to_the_closest_points() {
    check_pairs(Query::ClosestPoints, SEGMENTS, 3000, &|case| {
        let (a, b) = (case.a.shape(), case.b.shape());
        let found = segment_segment_closest(&a, &b);
        let points = ClosestPoints::new(found.point_a, found.point_b, found.distance);
        let still = Still::new(&case.scene(), 0.0, 0.0);
        let off = |segment: &Segment<Vec3>, t: f32, point: Vec3| {
            wide(segment.a)
                .lerp(wide(segment.b), t.into())
                .distance(wide(point))
        };
        let grades = [
            still.closest_points(&points),
            Grade::rule(
                "in range",
                [found.s, found.t].iter().all(|t| (0.0..=1.0).contains(t)),
            ),
            still.excess("s", off(&a, found.s, found.point_a)),
            still.excess("t", off(&b, found.t, found.point_b)),
            Grade::rule("the generic bits", points == closest_points(&a, &b)),
        ];
        (Answer::Points(points), Grade::worst(grades))
    });
}

/// The distance between two lines, and how far from the origin their closest points are.
fn true_line_distance(a: &Line<Vec3>, b: &Line<Vec3>) -> (f64, f64) {
    let (u, v) = (wide(a.direction), wide(b.direction));
    let offset = wide(b.origin) - wide(a.origin);
    // Products of f32s are exact in f64, so this is zero only for parallel lines.
    let normal = u.cross(v);
    if normal == DVec3::ZERO {
        let along = (if u == DVec3::ZERO { v } else { u }).normalize_or_zero();
        return (offset.reject_from_normalized(along).length(), 0.0);
    }
    let on_a = wide(a.origin) + u * offset.cross(v).dot(normal) / normal.length_squared();
    (
        offset.dot(normal.normalize()).abs(),
        on_a.abs().max_element(),
    )
}

#[test]
fn line_parameters_lead_to_the_closest_points() {
    check_pairs(Query::ClosestPoints, SEGMENTS, 3000, &|case| {
        let [a, b] = [case.a, case.b].map(|spec| {
            let segment: Segment<Vec3> = spec.shape();
            Line::between(segment.a, segment.b)
        });
        let found = line_line_closest(&a, &b);
        let (distance, reach) = true_line_distance(&a, &b);
        let (on_a, on_b) = (wide(found.point_a), wide(found.point_b));
        let unit = case.scene().unit(0.0).max(EPSILON * reach);
        let at =
            |line: &Line<Vec3>, t: f32| wide(line.origin) + wide(line.direction) * f64::from(t);
        let grades = [
            Grade::of(
                "distance",
                (f64::from(found.distance) - distance).abs(),
                unit,
            ),
            Grade::of("way", (on_a.distance(on_b) - distance).abs(), unit),
            Grade::of("s", at(&a, found.s).distance(on_a), unit),
            Grade::of("t", at(&b, found.t).distance(on_b), unit),
        ];
        let points = ClosestPoints::new(found.point_a, found.point_b, found.distance);
        (Answer::Points(points), Grade::worst(grades))
    });
}

#[test]
fn parallel_lines_answer_at_the_first_origin() {
    let a = Line::new(Vec3::X, Vec3::X * 2.0);
    let b = Line::new(vec3(9.0, 3.0, 4.0), Vec3::X * -4.0);
    let expected = ClosestParameters::new(0.0, 2.0, Vec3::X, vec3(1.0, 3.0, 4.0), 5.0);
    assert_eq!(line_line_closest(&a, &b), expected);
}

fn two_planes(family: Family, random: &mut Random) -> [Plane<Vec3>; 2] {
    let mut draw = || {
        Recipe::new(Kind::Sphere, Kind::Plane, family)
            .draw(random)
            .b
            .plane()
    };
    let (a, other) = (draw(), draw());
    let tilt = (random.direction() * random.magnitude(1e-8, 1e-2)).as_vec3();
    let all_but_parallel = Plane::new(a.normal() + tilt, other.distance());
    [a, random.pick(&[other, all_but_parallel])]
}

#[track_caller]
fn assert_on_planes(point: Vec3, planes: &[Plane<Vec3>]) {
    let size = planes
        .iter()
        .fold(point.abs().max_element(), |size, plane| {
            size.max(plane.distance().abs())
        });
    for plane in planes {
        let off = wide(plane.normal()).dot(wide(point)) - f64::from(plane.distance());
        assert!(
            off.abs() <= BOUND * EPSILON * f64::from(size),
            "{point} {planes:?}"
        );
    }
}

#[test]
fn two_planes_meet_in_a_line_unless_parallel() {
    let mut random = Random::new(11);
    for family in Family::ALL.repeat(1000) {
        let planes = two_planes(family, &mut random);
        let across = wide(planes[0].normal()).cross(wide(planes[1].normal()));
        let sine = across.length() / EPSILON;
        if let PlaneIntersection::Line(line) = plane_plane_intersect(&planes[0], &planes[1]) {
            assert!(sine > 7.9, "{planes:?}");
            assert_on_planes(line.origin, &planes);
            let direction = wide(line.direction).normalize();
            assert_abs_diff_eq!(direction, across.normalize(), epsilon = BOUND * EPSILON);
        } else {
            assert!(sine < 8.1, "{planes:?}");
        }
    }
}

#[test]
fn parallel_planes_are_told_from_coincident_ones() {
    let plane = Plane::new(vec3(1.0, 2.0, 2.0), 6.0);
    for (scale, distance, expected) in [
        (1.0, 6.0, PlaneIntersection::Coincident),
        (-5.0, -30.0, PlaneIntersection::Coincident),
        (1.0, 6.01, PlaneIntersection::Parallel),
        (-1.0, 6.0, PlaneIntersection::Parallel),
    ] {
        let other = Plane::new(vec3(1.0, 2.0, 2.0) * scale, distance);
        assert_eq!(plane_plane_intersect(&plane, &other), expected);
    }
}

#[test]
fn three_planes_meet_in_a_point_unless_their_normals_share_a_plane() {
    let mut random = Random::new(12);
    for family in Family::ALL.repeat(1000) {
        let ([a, b], [c, _]) = (
            two_planes(family, &mut random),
            two_planes(family, &mut random),
        );
        let volume = wide(a.normal())
            .cross(wide(b.normal()))
            .dot(wide(c.normal()));
        match three_planes_intersect(&a, &b, &c) {
            Some(point) => assert_on_planes(point, &[a, b, c]),
            None => assert!(volume.abs() <= 2.0 * BOUND * EPSILON, "{a:?} {b:?} {c:?}"),
        }
    }
    let [x, y, z] = [(Vec3::X, 1.0), (Vec3::Y, 2.0), (Vec3::Z, 3.0)].map(|(n, d)| Plane::new(n, d));
    assert_eq!(
        three_planes_intersect(&x, &y, &z),
        Some(vec3(1.0, 2.0, 3.0))
    );
    assert_eq!(three_planes_intersect(&x, &y, &x), None);
    assert_eq!(
        three_planes_intersect(&x, &y, &Plane::new(vec3(1.0, 1.0, 0.0), 9.0)),
        None
    );
}
