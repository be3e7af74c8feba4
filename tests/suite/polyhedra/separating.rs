//! Separating axes of general convex polyhedra, against the oracle.

use super::clouds::turned;
use crate::support::body::{Body, wide};
use crate::support::oracle::{gap_along, separation, tolerance};
use crate::support::polyhedra::{Solid, prism, pyramid};
use crate::support::random::Random;
use glam::{DQuat, DVec3, Quat, Vec3};
use sweepcast::{
    ConvexPolyhedron, polyhedron_polyhedron_overlap, polyhedron_polyhedron_separating_axis,
};

fn body(solid: &Solid, turn: Quat, offset: Vec3) -> Body {
    let place = |&vertex: &Vec3| turn.as_dquat().normalize() * wide(vertex) + wide(offset);
    Body::hull(
        &solid.vertices.iter().map(place).collect::<Vec<DVec3>>(),
        0.0,
    )
}

fn some_solid(scale: f64, random: &mut Random) -> Solid {
    let mut solid = random.pick(&[prism, pyramid])(random.whole(3, 6) as u32);
    let stretch = (random.vector(|random| random.magnitude(0.05, 1.5)) * scale).as_vec3();
    solid
        .vertices
        .iter_mut()
        .for_each(|vertex| *vertex *= stretch);
    solid
}

/// Checks both queries, and tells whether they found an overlap.
fn graded_overlap(
    [a, b]: [&ConvexPolyhedron<Vec3>; 2],
    [body_a, body_b]: [&Body; 2],
    allowed: f64,
) -> bool {
    let (gap, overlap) = (
        separation(body_a, body_b).gap,
        polyhedron_polyhedron_overlap(a, b),
    );
    assert!(
        overlap == (gap <= 0.0) || gap.abs() <= allowed,
        "{gap} {a:?} {b:?}"
    );
    let axis = polyhedron_polyhedron_separating_axis(a, b);
    assert_eq!(axis.is_none(), overlap);
    if let Some(axis) = axis {
        assert!(axis.is_normalized());
        assert!(
            gap_along(body_a, body_b, wide(axis)) >= -allowed,
            "{a:?} {b:?}"
        );
    }
    overlap
}

#[test]
fn overlap_and_separating_axis_match_the_oracle() {
    let mut random = Random::new(10);
    let mut overlaps = 0;
    for _ in 0..4000 {
        let scale = random.pick(&[1.0, 1.0, 1e-9, 1e7]);
        let (a, b) = (
            some_solid(scale, &mut random),
            some_solid(scale, &mut random),
        );
        let (turn, other) = (random.rotation(), random.rotation());
        let all_but =
            turn * DQuat::from_scaled_axis(random.direction() * random.magnitude(1e-7, 1e-2));
        let (turn_a, turn_b) = (
            random.pick(&[turn, all_but, other, other]).as_quat(),
            turn.as_quat(),
        );
        let far = random.pick(&[0.0, 1.0, 1e4]);
        let at_b = (random.direction() * far * scale).as_vec3();
        let mut at_a = at_b + (random.within(1.0) * scale).as_vec3();
        let body_b = body(&b, turn_b, at_b);
        if random.chance(0.7) {
            let body_a = body(&a, turn_a, at_a);
            let way = separation(&body_a, &body_b);
            let hair = random.range(-4.0, 4.0) * tolerance(&body_a, &body_b);
            at_a = (wide(at_a) + way.axis * (hair - way.gap)).as_vec3();
        }
        let body_a = body(&a, turn_a, at_a);
        let (a, b) = (
            a.build().transformed(turn_a, at_a),
            b.build().transformed(turn_b, at_b),
        );

        let allowed = tolerance(&body_a, &body_b);
        overlaps += usize::from(graded_overlap([&a, &b], [&body_a, &body_b], allowed));
    }
    assert!((1000..3000).contains(&overlaps), "{overlaps}");
}

/// Its top and bottom edges are at z = 1 and z = -1, along y and x.
fn tetrahedron() -> ConvexPolyhedron<Vec3> {
    let vertices = [
        [-1.0, 0.0, -1.0],
        [1.0, 0.0, -1.0],
        [0.0, -1.0, 1.0],
        [0.0, 1.0, 1.0],
    ];
    let faces = [[0, 1, 2], [1, 0, 3], [2, 3, 0], [3, 2, 1]];
    ConvexPolyhedron::new(&vertices.map(Vec3::from), &faces).unwrap()
}

#[test]
fn crossed_edges_are_separated_only_by_their_cross_product() {
    let below = tetrahedron();
    let touching = below.translated(Vec3::Z * 2.0);
    assert!(polyhedron_polyhedron_overlap(&touching, &below));
    let above = touching.translated(Vec3::Z * 0.125);
    assert_eq!(
        polyhedron_polyhedron_separating_axis(&above, &below),
        Some(Vec3::Z)
    );
    assert_eq!(
        polyhedron_polyhedron_separating_axis(&below, &above),
        Some(Vec3::NEG_Z)
    );
}

#[test]
fn flat_polyhedra_in_one_plane_are_separated_within_it() {
    let corners = [Vec3::ZERO, Vec3::X, Vec3::new(1.0, 1.0, 0.0), Vec3::Y];
    let faces = [[0, 1, 2], [0, 2, 3], [1, 0, 3], [1, 3, 2]];
    let square = ConvexPolyhedron::new(&corners, &faces).unwrap();
    assert!(square.faces().eq(faces));
    assert!(polyhedron_polyhedron_overlap(
        &square.translated(Vec3::X),
        &square
    ));
    let beside = square.translated(Vec3::X * 1.125);
    assert_eq!(
        polyhedron_polyhedron_separating_axis(&beside, &square),
        Some(Vec3::X)
    );
}

#[test]
fn poses_compose() {
    let quarter = Quat::from_rotation_z(std::f32::consts::FRAC_PI_2);
    let moved = tetrahedron()
        .translated(Vec3::X * 5.0)
        .transformed(quarter, Vec3::Z);
    let first = moved.vertices().next().unwrap();
    approx::assert_abs_diff_eq!(first, Vec3::Y * 4.0, epsilon = 1e-5);
    approx::assert_abs_diff_eq!(moved.aabb().min, Vec3::new(-1.0, 4.0, 0.0), epsilon = 1e-5);
    approx::assert_abs_diff_eq!(moved.aabb().max, Vec3::new(1.0, 6.0, 2.0), epsilon = 1e-5);
}

#[test]
fn a_polyhedron_moved_out_of_the_finite_overlaps_nothing() {
    let still = tetrahedron();
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let lost = still.translated(Vec3::new(0.0, bad, 0.0));
        assert!(lost.validate().is_err());
        for (a, b) in [(&lost, &still), (&still, &lost), (&lost, &lost)] {
            assert!(!polyhedron_polyhedron_overlap(a, b));
            assert_eq!(polyhedron_polyhedron_separating_axis(a, b), None);
        }
    }
}

/// Points, segments, polygons and needles, whose tips and edges come within a hair.
#[test]
fn built_hulls_match_the_oracle() {
    let mut random = Random::new(11);
    let mut overlaps = 0;
    for _ in 0..3000 {
        let size = random.vector(|random| random.pick(&[0.0, 1e-5, 1e-2, 1.0, 1.0]));
        let mut cloud = || -> Vec<DVec3> {
            (0..random.whole(1, 6))
                .map(|_| random.within(1.0) * size)
                .collect()
        };
        let (a, b) = (cloud(), cloud());
        let (any, other) = (random.rotation(), random.rotation());
        let turn_b = random.pick(&[DQuat::IDENTITY, any]);
        let turn_a = random.pick(&[turn_b, turn_b, other]);
        let a = ConvexPolyhedron::from_points(&turned(&a, turn_a)).unwrap();
        let b = ConvexPolyhedron::from_points(&turned(&b, turn_b)).unwrap();
        let [body_a, body_b] =
            [&a, &b].map(|hull| Body::hull(&hull.vertices().map(wide).collect::<Vec<_>>(), 0.0));

        let start = turn_b * (random.within(4.0) * size);
        let way = separation(&body_a.moved(start), &body_b);
        let hair = random.range(-3.0, 3.0) * tolerance(&body_a.moved(start), &body_b);
        let offset = (start + way.axis * (hair - way.gap)).as_vec3();
        let (a, unmoved, body_a) = (
            a.translated(offset),
            body_a.clone(),
            body_a.moved(wide(offset)),
        );
        let allowed = tolerance(&body_a, &body_b).max(tolerance(&unmoved, &body_b));
        overlaps += usize::from(graded_overlap([&a, &b], [&body_a, &body_b], allowed));
    }
    assert!((300..2000).contains(&overlaps), "{overlaps}");
}
