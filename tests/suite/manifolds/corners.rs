//! Known patches, by their worked corners.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, SQRT_2};

use glam::{Quat, Vec2, Vec3, Vec3Swizzles, vec3};
use sweepcast::{
    Aabb, Capsule, Cone, Convex, Cylinder, HalfSpace, Manifold, Obb, Plane, Segment, Sphere,
    Triangle, manifold,
};

use super::{MARGIN, block, exported, hull, prism};
use crate::support::random::Random;

/// Its top is the square from −1 to 1, at a height of 0.
const TABLE: Aabb<Vec3> = Aabb {
    min: vec3(-1.0, -1.0, -1.0),
    max: vec3(1.0, 0.0, 1.0),
};

/// Sunk in, touching, and hovering.
const LIFTS: [f32; 3] = [-0.005, 0.0, 0.005];

/// The points, seen from above.
fn plan(manifold: &Manifold<Vec3>) -> Vec<Vec2> {
    manifold
        .points()
        .iter()
        .map(|point| point.point_b.xz())
        .collect()
}

#[track_caller]
fn assert_plan(manifold: &Manifold<Vec3>, expected: &[[f32; 2]], tolerance: f32) {
    let found = plan(manifold);
    let has = |corner: &[f32; 2]| {
        found
            .iter()
            .any(|point| point.distance((*corner).into()) <= tolerance)
    };
    assert!(
        found.len() == expected.len() && expected.iter().all(has),
        "{manifold:?}"
    );
}

/// Gives `check` the manifold of `a` on `b` at each lift, and that of `b` under `a`.
#[track_caller]
fn rest(
    a: &impl Convex<Vector = Vec3>,
    b: &impl Convex<Vector = Vec3>,
    check: impl Fn(&Manifold<Vec3>),
) {
    for lift in LIFTS {
        let a = a.translated(Vec3::Y * lift);
        for (found, up) in [
            (manifold(&a, b, MARGIN), Vec3::Y),
            (manifold(b, &a, MARGIN), -Vec3::Y),
        ] {
            let found = found.unwrap();
            assert!(found.normal.abs_diff_eq(up, 1e-3), "{found:?}");
            assert!(
                found
                    .points()
                    .iter()
                    .all(|point| (point.depth + lift).abs() < 2e-5),
                "{found:?}"
            );
            check(&found);
        }
    }
}

#[track_caller]
fn assert_rests(
    a: &impl Convex<Vector = Vec3>,
    b: &impl Convex<Vector = Vec3>,
    expected: &[[f32; 2]],
) {
    rest(a, b, |found| assert_plan(found, expected, 2e-5));
}

fn rectangle([left, right]: [f32; 2], [near, far]: [f32; 2]) -> [[f32; 2]; 4] {
    [[left, near], [right, near], [right, far], [left, far]]
}

/// That of the largest quadrilateral on four points.
fn area(manifold: &Manifold<Vec3>) -> f32 {
    let [a, b, c, d] = plan(manifold)[..] else {
        panic!("{manifold:?}")
    };
    let diagonals = [(a - b, c - d), (a - c, b - d), (a - d, b - c)];
    diagonals
        .map(|(p, q)| 0.5 * p.perp_dot(q).abs())
        .into_iter()
        .fold(0.0, f32::max)
}

#[test]
fn a_box_on_a_box() {
    let cube = |x: f32, z: f32, half: f32| block([x, half, z], [half; 3], 0.0);
    assert_rests(
        &cube(0.25, 0.0, 0.5),
        &TABLE,
        &rectangle([-0.25, 0.75], [-0.5, 0.5]),
    );
    assert_rests(
        &cube(0.0, 0.0, 1.0),
        &TABLE,
        &rectangle([-1.0, 1.0], [-1.0, 1.0]),
    );
    assert_rests(
        &cube(0.0, 0.0, 1.0).aabb(),
        &TABLE,
        &rectangle([-1.0, 1.0], [-1.0, 1.0]),
    );
    assert_rests(
        &cube(0.5, 0.0, 1.0),
        &TABLE,
        &rectangle([-0.5, 1.0], [-1.0, 1.0]),
    );
    assert_rests(
        &cube(0.75, -1.0, 0.5),
        &TABLE,
        &rectangle([0.25, 1.0], [-1.0, -0.5]),
    );
    assert_rests(
        &cube(0.0, 0.0, 3.0),
        &TABLE,
        &rectangle([-1.0, 1.0], [-1.0, 1.0]),
    );
    assert_rests(
        &block([0.0, 1.0, 0.0], [1.0; 3], 90.0),
        &TABLE,
        &rectangle([-1.0, 1.0], [-1.0, 1.0]),
    );
}

#[test]
fn a_box_that_is_turned_by_45_degrees() {
    let r = SQRT_2 / 2.0;
    let diamond = [[r, 0.0], [0.0, r], [-r, 0.0], [0.0, -r]];
    assert_rests(&block([0.0, 0.5, 0.0], [0.5; 3], 45.0), &TABLE, &diamond);
    let over_the_edge = [[1.0 - r, 0.0], [1.0, r], [1.0, -r]];
    assert_rests(
        &block([1.0, 0.5, 0.0], [0.5; 3], 45.0),
        &TABLE,
        &over_the_edge,
    );
    // Every other corner of a regular octagon: a square of diagonal 2 / cos 22.5°.
    rest(&block([0.0, 1.0, 0.0], [1.0; 3], 45.0), &TABLE, |found| {
        let is_corner = |point: Vec2| {
            let (long, short) = (point.abs().max_element(), point.abs().min_element());
            (long - 1.0).abs() < 1e-5 && (short - (SQRT_2 - 1.0)).abs() < 1e-5
        };
        assert!(plan(found).into_iter().all(is_corner) && (area(found) - 2.3431).abs() < 1e-3);
    });
}

#[test]
fn crossed_planks() {
    let lower = block([0.0, -0.05, 0.0], [3.0, 0.05, 0.25], 0.0);
    let upper = |degrees: f32| block([0.5, 0.05, 0.0], [3.0, 0.05, 0.125], degrees);
    assert_rests(
        &upper(90.0),
        &lower,
        &rectangle([0.375, 0.625], [-0.25, 0.25]),
    );
    let half = 0.125 * SQRT_2;
    let slanted = [
        [0.25 - half, 0.25],
        [0.25 + half, 0.25],
        [0.75 - half, -0.25],
        [0.75 + half, -0.25],
    ];
    assert_rests(&upper(45.0), &lower, &slanted);
}

#[test]
fn a_box_on_an_edge_or_a_corner() {
    let on_edge = |z: f32, turn: Quat| {
        Obb::new(
            vec3(0.0, SQRT_2 / 2.0, z),
            Vec3::splat(0.5),
            turn * Quat::from_rotation_z(FRAC_PI_4),
        )
    };
    assert_rests(
        &on_edge(0.0, Quat::IDENTITY),
        &TABLE,
        &[[0.0, -0.5], [0.0, 0.5]],
    );
    assert_rests(
        &on_edge(0.75, Quat::IDENTITY),
        &TABLE,
        &[[0.0, 0.25], [0.0, 1.0]],
    );
    let ridge = |turn: Quat| on_edge(0.25, turn).translated(Vec3::NEG_Y * SQRT_2);
    assert_rests(
        &on_edge(0.0, Quat::IDENTITY),
        &ridge(Quat::from_rotation_y(FRAC_PI_2)),
        &[[0.0, 0.25]],
    );
    let along = manifold(
        &on_edge(0.0, Quat::IDENTITY).translated(Vec3::Y * 0.01),
        &ridge(Quat::IDENTITY),
        MARGIN,
    );
    assert_plan(&along.unwrap(), &[[0.0, -0.25], [0.0, 0.5]], 1e-5);
    let upright = Quat::from_rotation_arc(Vec3::ONE.normalize(), Vec3::Y);
    assert_rests(
        &Obb::new(Vec3::Y * 0.75f32.sqrt(), Vec3::splat(0.5), upright),
        &TABLE,
        &[[0.0; 2]],
    );
}

#[test]
fn only_the_corners_within_the_margin_count() {
    // The far edge is 0.05 up.
    let tilt = Quat::from_rotation_z(0.05f32.asin());
    let tipped =
        Aabb::new(vec3(0.0, 0.0, -0.5), vec3(1.0, 1.0, 0.5)).transformed(tilt, Vec3::NEG_X * 0.5);
    assert_plan(
        &manifold(&tipped, &TABLE, 0.04).unwrap(),
        &[[-0.5, -0.5], [-0.5, 0.5]],
        1e-5,
    );
    let all = manifold(&tipped, &TABLE, 0.06).unwrap();
    let depths: Vec<f32> = all
        .points()
        .iter()
        .map(|point| (point.depth * 1e4).round())
        .collect();
    assert_eq!(depths, [0.0, 0.0, -500.0, -500.0]);
    assert_eq!(manifold(&tipped, &TABLE, f32::NAN), None);
}

#[test]
fn a_capsule_or_a_segment() {
    let lying = |from: [f32; 2], to: [f32; 2]| {
        Capsule::new(vec3(from[0], 0.25, from[1]), vec3(to[0], 0.25, to[1]), 0.25)
    };
    assert_rests(
        &lying([-0.5, 0.0], [0.5, 0.5]),
        &TABLE,
        &[[-0.5, 0.0], [0.5, 0.5]],
    );
    assert_rests(
        &lying([0.0, 0.0], [2.0, 1.0]),
        &TABLE,
        &[[0.0, 0.0], [1.0, 0.5]],
    );
    assert_rests(
        &lying([-3.0, 1.0], [3.0, 1.0]),
        &TABLE,
        &[[-1.0, 1.0], [1.0, 1.0]],
    );
    assert_rests(
        &Capsule::new(Vec3::Y * 0.25, vec3(0.02, 1.0, 0.0), 0.25),
        &TABLE,
        &[[0.0; 2]],
    );
    assert_rests(
        &Segment::new(vec3(0.5, 0.0, 0.0), vec3(0.5, 0.0, 4.0)),
        &TABLE,
        &[[0.5, 0.0], [0.5, 1.0]],
    );
    assert_rests(
        &Sphere::new(vec3(0.5, 0.25, 0.0), 0.25),
        &TABLE,
        &[[0.5, 0.0]],
    );

    let below = lying([0.0, 0.0], [2.0, 0.0]).translated(Vec3::NEG_Y * 0.5);
    assert_rests(
        &lying([1.0, 0.0], [-1.0, 0.0]),
        &below,
        &[[0.0, 0.0], [1.0, 0.0]],
    );
    assert_rests(&lying([1.0, -1.0], [1.0, 1.0]), &below, &[[1.0, 0.0]]);
    // Neither lies over the other at its far end, but their round sides are still within the margin.
    let askew = manifold(&lying([0.0, 0.0], [2.0, 0.02]), &below, MARGIN).unwrap();
    assert_plan(&askew, &[[0.0, 0.0], [2.0, 0.01]], 1e-3);
    let against_the_edge = Capsule::new(vec3(-0.5, 0.2, 1.15), vec3(0.5, 0.2, 1.16), 0.25);
    assert_plan(
        &manifold(&against_the_edge, &TABLE, MARGIN).unwrap(),
        &[[-0.5, 1.0], [0.5, 1.0]],
        1e-3,
    );
}

#[test]
fn a_lying_cylinder_or_cone() {
    let log = |from: f32, to: f32| Cylinder::new(vec3(from, 0.5, 0.25), vec3(to, 0.5, 0.25), 0.5);
    assert_rests(&log(-0.5, 0.75), &TABLE, &[[-0.5, 0.25], [0.75, 0.25]]);
    assert_rests(&log(0.0, 3.0), &TABLE, &[[0.0, 0.25], [1.0, 0.25]]);
    let below = log(0.0, 3.0).translated(Vec3::NEG_Y);
    // A contact between two round sides finds their normal only to a few thousandths.
    for lift in LIFTS {
        let found = manifold(&log(-1.0, 2.0).translated(Vec3::Y * lift), &below, MARGIN);
        assert_plan(&found.unwrap(), &[[0.0, 0.25], [2.0, 0.25]], 2e-3);
    }
    // A cone of height 0.8 and radius 0.6 has a side of length 1.
    let cone = Cone::new(vec3(0.64, 0.48, 0.0), Vec3::ZERO, 0.6).translated(Vec3::NEG_X * 0.5);
    assert_rests(&cone, &TABLE, &[[-0.5, 0.0], [0.5, 0.0]]);
    assert_rests(&Cone::new(Vec3::Y, Vec3::ZERO, 0.5), &TABLE, &[[0.0; 2]]);
}

#[test]
fn a_standing_cylinder_or_cone() {
    let barrel = |x: f32, radius: f32| Cylinder::new(vec3(x, 0.0, 0.0), vec3(x, 1.0, 0.0), radius);
    let square_on_rim = |radius: f32| {
        move |found: &Manifold<Vec3>| {
            assert!(
                plan(found)
                    .iter()
                    .all(|point| (point.length() - radius).abs() < 1e-4),
                "{found:?}"
            );
            assert!(area(found) > 1.99 * radius * radius, "{found:?}");
        }
    };
    let plinth = barrel(0.0, 1.0).translated(Vec3::NEG_Y);
    rest(&barrel(0.0, 0.5), &TABLE, square_on_rim(0.5));
    rest(&barrel(0.0, 1.0), &TABLE, square_on_rim(1.0));
    rest(&barrel(0.0, 0.5), &plinth, square_on_rim(0.5));
    rest(&barrel(0.0, 1.0), &plinth, square_on_rim(1.0));
    rest(
        &Cone::new(Vec3::ZERO, Vec3::Y, 0.5),
        &TABLE,
        square_on_rim(0.5),
    );
    // Half a disc has an area of 0.39, and the lens between two a radius apart has 1.23.
    rest(&barrel(1.0, 0.5), &TABLE, |found| {
        assert!(area(found) > 0.25, "{found:?}")
    });
    rest(&barrel(1.0, 1.0), &plinth, |found| {
        assert!(area(found) > 0.7, "{found:?}")
    });

    assert_rests(
        &barrel(0.0, 2.0),
        &TABLE,
        &rectangle([-1.0, 1.0], [-1.0, 1.0]),
    );
    let near_the_rim = block([0.98, 0.01, 0.0], [0.01; 3], 0.0);
    assert_rests(
        &near_the_rim,
        &plinth,
        &rectangle([0.97, 0.99], [-0.01, 0.01]),
    );
    let pole = Capsule::new(vec3(-3.0, 0.1, 0.6), vec3(3.0, 0.1, 0.6), 0.1);
    assert_rests(&pole, &plinth, &[[-0.8, 0.6], [0.8, 0.6]]);
}

#[test]
fn triangles_and_hulls() {
    let sheet = Triangle::new(
        vec3(0.0, 0.0, 0.0),
        vec3(2.0, 0.0, 0.0),
        vec3(0.0, 0.0, 1.0),
    );
    assert_rests(
        &sheet,
        &TABLE,
        &[[0.0, 0.0], [1.0, 0.0], [1.0, 0.5], [0.0, 1.0]],
    );
    let cube = hull(block([0.5, 1.0, 0.0], [1.0; 3], 0.0).aabb().vertices());
    assert_rests(
        &cube,
        &hull(TABLE.vertices()),
        &rectangle([-0.5, 1.0], [-1.0, 1.0]),
    );
    let platform = hull(prism(600, 1.0, 0.5)).translated(Vec3::NEG_Y * 0.5);
    let near_the_rim = block([0.988, 0.01, 0.0], [0.01; 3], 0.0);
    assert_rests(
        &near_the_rim,
        &platform,
        &rectangle([0.978, 0.998], [-0.01, 0.01]),
    );
    rest(&cube.scaled(3.0), &platform, |found| {
        assert!(area(found) > 1.9, "{found:?}")
    });
}

#[test]
fn planes_and_half_spaces() {
    let (floor, cube) = (
        Plane::new(Vec3::Y, 0.0),
        block([3.0, 0.5, 0.0], [0.5; 3], 0.0),
    );
    let corners = rectangle([2.5, 3.5], [-0.5, 0.5]);
    assert_plan(
        &manifold(&cube, &HalfSpace::new(floor), 0.0).unwrap(),
        &corners,
        0.0,
    );
    let from_below = manifold(&cube.translated(Vec3::NEG_Y * 0.75), &floor, 0.0).unwrap();
    assert_plan(&from_below, &corners, 0.0);
    assert_eq!(
        (from_below.normal, from_below.points()[3].depth),
        (Vec3::NEG_Y, 0.25)
    );
    let barrel = Cylinder::new(Vec3::ZERO, Vec3::Y, 1.0);
    assert!(area(&manifold(&barrel, &floor, MARGIN).unwrap()) > 1.99);
}

#[test]
fn a_die_on_a_vast_floor_keeps_its_corners() {
    let ground = Aabb::new(vec3(-1000.0, -1.0, -1000.0), vec3(1000.0, 0.0, 1000.0));
    let found = manifold(&block([0.0, 0.002, 0.0], [0.002; 3], 0.0), &ground, 0.001).unwrap();
    assert_plan(&found, &rectangle([-0.002, 0.002], [-0.002, 0.002]), 1e-6);
}

#[test]
fn faces_that_are_coplanar_only_as_an_exporter_rounds_them() {
    let mut random = Random::new(5);
    let cube = Aabb::new(Vec3::splat(-0.5), Vec3::splat(0.5)).vertices();
    // With a vertex in the middle of each edge and face too.
    let subdivided: Vec<Vec3> = (0..27)
        .map(|i| vec3((i % 3) as f32, (i / 3 % 3) as f32, (i / 9) as f32) * 0.5 - 0.5)
        .collect();
    for round in 0..6000 {
        let (decimals, points) = (
            3 + round % 4,
            if round % 8 < 4 {
                &cube[..]
            } else {
                &subdivided
            },
        );
        let tolerance = 3.0 * 10f32.powi(-decimals) + 2e-5;
        let [upper, lower] = [(); 2].map(|()| exported(points, decimals, &mut random));
        let small = block([0.1, 0.745, 0.0], [0.25; 3], 0.0);
        let at = |x: f32, y: f32| upper.translated(vec3(x, y, 0.0));
        let whole = rectangle([-0.5, 0.5], [-0.5, 0.5]);
        assert_plan(
            &manifold(&at(0.0, 0.495), &TABLE, MARGIN).unwrap(),
            &whole,
            tolerance,
        );
        assert_plan(
            &manifold(&at(0.0, 0.995), &lower, MARGIN).unwrap(),
            &whole,
            tolerance,
        );
        let overhang = rectangle([-0.2, 0.5], [-0.5, 0.5]);
        assert_plan(
            &manifold(&at(0.3, 0.995), &lower, MARGIN).unwrap(),
            &overhang,
            tolerance,
        );
        let inner = rectangle([-0.15, 0.35], [-0.25, 0.25]);
        assert_plan(
            &manifold(&small, &lower, MARGIN).unwrap(),
            &inner,
            tolerance,
        );
        // Apart, the deepest point has to be one of the four, wherever it is.
        assert!(area(&manifold(&at(0.0, 1.005), &lower, MARGIN).unwrap()) > 0.49);
    }
}
