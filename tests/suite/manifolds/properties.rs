//! Every pair of shapes, in every family of inputs, against the oracle.

use glam::{DQuat, DVec2, DVec3, Quat, Vec3, Vec3Swizzles};
use sweepcast::{Contact, HalfSpace, Manifold, ManifoldPoint, contact_within, manifold};

use super::grade::{Pair, check_form};
use super::{MARGIN, hull, prism};
use crate::support::body::{Body, wide};
use crate::support::case::Case;
use crate::support::families::Family;
use crate::support::hostile::for_each_hostile_case;
use crate::support::oracle::gap_along;
use crate::support::query::Query;
use crate::support::random::Random;
use crate::support::spec::{Axis, Kind, Spec};

/// The case's skin is the margin.
fn ask(case: &Case) -> (Option<Manifold<Vec3>>, Option<Contact<Vec3>>) {
    let (a, margin) = (&case.a.convex(), case.skin);
    match case.b {
        Spec::Plane(..) => {
            let b = &case.b.plane();
            (manifold(a, b, margin), contact_within(a, b, margin))
        }
        Spec::HalfSpace(..) => {
            let b = &HalfSpace::new(case.b.plane());
            (manifold(a, b, margin), contact_within(a, b, margin))
        }
        _ => {
            let b = &case.b.convex();
            (manifold(a, b, margin), contact_within(a, b, margin))
        }
    }
}

/// Grades the cases that `draw` gives for each pair, and returns how many had each number of points.
#[track_caller]
fn grade_all(rounds: usize, mut draw: impl FnMut((Kind, Kind), &mut Random) -> Case) -> [usize; 5] {
    let number = |name: &str| std::env::var(name).ok().map(|text| text.parse().unwrap());
    let rounds = number("SWEEPCAST_INPUTS").unwrap_or(rounds);
    let mut random = Random::new(number("SWEEPCAST_SEED").unwrap_or(0) as u64);
    let (mut counts, mut failures) = ([0; 5], Vec::new());
    for kinds in Query::ContactWithin.pairs() {
        // The oracle is slow for these.
        let is_iterated = kinds.0.is_iterated() || kinds.1.is_iterated();
        for _ in 0..rounds / if is_iterated { 10 } else { 1 } {
            let case = draw(kinds, &mut random);
            let (manifold, contact) = ask(&case);
            counts[manifold.map_or(0, |manifold| manifold.points().len())] += 1;
            let pair = Pair {
                a: &case.a.body(),
                b: &case.b.body(),
                bound: case.bound(),
                margin: case.skin,
            };
            if let Err(fault) = pair.check(manifold, contact) {
                failures.push(format!(
                    "{kinds:?} {fault}\n  {case:?}\n  {manifold:?}\n  {contact:?}"
                ));
            }
        }
    }
    let shown: Vec<&str> = failures
        .iter()
        .step_by(failures.len() / 6 + 1)
        .map(String::as_str)
        .collect();
    assert!(
        failures.is_empty(),
        "{} fail:\n{}",
        failures.len(),
        shown.join("\n")
    );
    counts
}

#[test]
fn every_pair_keeps_its_promises_in_every_family() {
    let counts = grade_all(1500, |kinds, random| {
        let family = random.pick(&Family::ALL);
        let mut case = Query::ContactWithin.draw(kinds, family, random);
        case.skin = random.pick(&[case.skin, case.skin, 0.0, -0.1 * case.skin, f32::INFINITY]);
        case
    });
    assert!(counts.iter().all(|&count| count > 1000), "{counts:?}");
}

/// A shape about the origin that shows a face, an edge or a side to the vertical.
fn level_shape(kind: Kind, turn: DQuat, random: &mut Random) -> Spec {
    let half = random
        .vector(|random| random.pick(&[0.25, 0.5, 0.5, 1.0]))
        .as_vec3();
    let yaws = [
        0.0,
        0.0,
        45.0,
        random.range(0.0, 360.0),
        random.magnitude(1e-5, 3.0),
    ];
    let yaw = DQuat::from_rotation_y(f64::to_radians(random.pick(&yaws)));
    let tilt = DQuat::from_axis_angle(random.direction(), random.magnitude(1e-9, 3e-2));
    let turn = turn * tilt * yaw;
    let (at, rotation) = (
        |point: Vec3| (turn * wide(point)).as_vec3(),
        turn.as_quat().to_array(),
    );
    let lying = (turn * DQuat::from_rotation_z(std::f64::consts::FRAC_PI_2))
        .as_quat()
        .to_array();
    let axis = Axis::Turned(Vec3::ZERO, half.y, random.pick(&[rotation, lying]));
    match kind {
        Kind::Point | Kind::Sphere => Spec::Sphere(Vec3::ZERO, half.x),
        Kind::Segment => Spec::Segment(at(-Vec3::X), at(Vec3::X * half.x)),
        Kind::Capsule => Spec::Capsule(at(-Vec3::X), at(Vec3::X * half.x), half.y),
        Kind::Aabb => Spec::Aabb(-half, half),
        Kind::Obb => Spec::Obb(Vec3::ZERO, half, rotation),
        Kind::Triangle => Spec::Triangle(at(-half.with_y(0.0)), at(Vec3::X), at(Vec3::Z)),
        Kind::Plane => Spec::Plane(at(Vec3::Y), 0.0),
        Kind::HalfSpace => Spec::HalfSpace(at(Vec3::Y), 0.0),
        Kind::Cylinder => Spec::Cylinder(axis, half.x),
        Kind::Cone => Spec::Cone(axis, half.x),
        Kind::Polyhedron => {
            let (sides, rounding) = (random.whole(3, 9) as u32, random.magnitude(1e-8, 1e-3));
            let points =
                prism(sides, half.x, half.y).map(|point| point + random.within(rounding).as_vec3());
            Spec::Polyhedron(points.collect(), rotation, Vec3::ZERO)
        }
    }
}

#[test]
fn every_pair_keeps_its_promises_at_rest() {
    let counts = grade_all(800, |kinds, random| {
        let turns = [DQuat::IDENTITY, random.rotation()];
        let turn = random.pick(&turns);
        let (a, b) = (
            level_shape(kinds.0, turn, random),
            level_shape(kinds.1, turn, random),
        );
        let (up, spreads) = (turn * DVec3::Y, [0.0, random.magnitude(1e-7, 0.1), 1.0]);
        let spread = random.pick(&spreads);
        let beside = turn * random.within(1.0).with_y(0.0) * spread;
        let gap =
            random.sign() * random.magnitude(1e-8, 0.02) - gap_along(&a.body(), &b.body(), up);
        let place = random.direction() * random.pick(&[0.0, 3.0, 100.0]);
        let (a, b) = (a.moved(beside + up * gap + place), b.moved(place));
        Case {
            skin: MARGIN,
            ..Case::new(a, Vec3::ZERO, b, Vec3::ZERO)
        }
    });
    assert!(counts[2] > 3000 && counts[4] > 3000, "{counts:?}");
}

#[test]
fn bad_input_gives_none_or_a_sound_manifold() {
    let mut random = Random::new(2);
    for kinds in Query::ContactWithin.pairs() {
        for_each_hostile_case(
            Query::ContactWithin,
            kinds,
            &mut random,
            |case, must_miss| {
                let (manifold, contact) = ask(case);
                assert_eq!(manifold.is_some(), contact.is_some(), "{case:?}");
                if let Some(manifold) = manifold {
                    assert!(!must_miss, "{case:?}");
                    assert_eq!(
                        check_form(&manifold, case.skin),
                        Ok(()),
                        "{case:?} {manifold:?}"
                    );
                }
            },
        );
    }
}

/// Sutherland and Hodgman's clipping, of counter-clockwise polygons.
fn overlap_of(subject: &[DVec2], clip: &[DVec2]) -> Vec<DVec2> {
    let mut polygon = subject.to_vec();
    for (place, &from) in clip.iter().enumerate() {
        let inside = |point: DVec2| (clip[(place + 1) % clip.len()] - from).perp_dot(point - from);
        let edges = polygon.iter().zip(polygon.iter().cycle().skip(1));
        let kept = edges.flat_map(|(&p, &q)| {
            let crossing = p.lerp(q, inside(p) / (inside(p) - inside(q)));
            [
                (inside(p) >= 0.0).then_some(p),
                (inside(p) * inside(q) < 0.0).then_some(crossing),
            ]
        });
        polygon = kept.flatten().collect();
    }
    polygon
}

/// Of a convex polygon whose corners come in any order.
fn area(corners: &[DVec2]) -> f64 {
    let middle = corners.iter().sum::<DVec2>() / corners.len() as f64;
    let mut ring: Vec<DVec2> = corners.iter().map(|&corner| corner - middle).collect();
    ring.sort_by(|a, b| a.to_angle().total_cmp(&b.to_angle()));
    let sides = ring.iter().zip(ring.iter().cycle().skip(1));
    sides.map(|(p, q)| 0.5 * p.perp_dot(*q)).sum()
}

#[test]
fn two_flat_faces_give_the_corners_of_their_overlap() {
    let mut random = Random::new(3);
    let (mut whole, mut reduced) = (0, 0);
    for _ in 0..6000 {
        let mut slab = |height: f32| {
            let turn = Quat::from_rotation_y(random.range(0.0, 7.0) as f32);
            let (stretch, shift) = (
                random.magnitude(0.3, 3.0) as f32,
                random.within(0.5).as_vec3(),
            );
            let placed = |point: Vec3| {
                (turn * (point * Vec3::new(stretch, 1.0, 1.0)) + shift).with_y(point.y + height)
            };
            Vec::from_iter(prism(random.pick(&[3, 4, 4, 4, 6, 12, 31]), 1.0, 0.5).map(placed))
        };
        let (upper, lower) = (slab(1.0 - 1.0 / 1024.0), slab(0.0));
        let outline = |points: &[Vec3]| {
            Vec::from_iter(points.iter().step_by(2).map(|&point| wide(point).zx()))
        };
        let expected = overlap_of(&outline(&upper), &outline(&lower));
        if expected.len() < 3 || area(&expected) < 0.05 {
            continue;
        }
        let found = manifold(&hull(upper), &hull(lower), MARGIN).unwrap();
        let corners = Vec::from_iter(found.points().iter().map(|point| wide(point.point_a).zx()));
        for corner in &corners {
            assert!(
                expected.iter().any(|other| other.distance(*corner) < 1e-5),
                "{found:?} {expected:?}"
            );
        }
        assert_eq!(
            corners.len(),
            expected.len().min(4),
            "{found:?} {expected:?}"
        );
        assert!(
            area(&corners) >= 0.5 * area(&expected),
            "{found:?} {expected:?}"
        );
        *(if expected.len() <= 4 {
            &mut whole
        } else {
            &mut reduced
        }) += 1;
    }
    assert!(whole > 500 && reduced > 500, "{whole} {reduced}");
}

#[test]
fn hulls_of_many_corners_keep_their_promises() {
    let mut random = Random::new(4);
    let ball: Vec<Vec3> = (0..3000).map(|_| random.direction().as_vec3()).collect();
    let floor = (Vec3::new(-0.4, -3.0, -2.0), Vec3::new(2.0, -1.0, 0.3));
    for points in [
        prism(40, 1.0, 1.0).collect(),
        prism(500, 1.0, 1.0).collect(),
        ball,
    ] {
        let solid = hull(points.iter().copied());
        for _ in 0..12 {
            let tilt =
                DQuat::from_axis_angle(random.direction(), random.magnitude(1e-8, 2.0)).as_quat();
            let (a, b) = (
                solid.transformed(tilt, Vec3::ZERO),
                sweepcast::Aabb::new(floor.0, floor.1),
            );
            let pair = Pair {
                a: &Body::polyhedron(&points, tilt.into(), Vec3::ZERO),
                b: &Body::aabb(floor.0, floor.1),
                bound: 16.0,
                margin: MARGIN,
            };
            assert_eq!(
                pair.check(manifold(&a, &b, MARGIN), contact_within(&a, &b, MARGIN)),
                Ok(())
            );
        }
    }
}

#[test]
fn a_manifold_can_be_built_from_one_to_four_points() {
    let points = [0, 1, 2, 3, 4].map(|id| ManifoldPoint::new(Vec3::ZERO, Vec3::Y, 1.0, id));
    for len in 0..=5 {
        let built = Manifold::new(Vec3::Y, &points[..len]);
        let expected = (1..=4).contains(&len).then_some(&points[..len]);
        assert_eq!(built.as_ref().map(Manifold::points), expected);
    }
}
