//! Surfaces to slide on, and shapes that slide.

use glam::{Quat, Vec3, vec3};
use sweepcast::{AnyConvex, Capsule, Cone, Cylinder, Mesh, ShapeSet, Sphere, Triangle};

use super::grade::check_form;
use super::{MARGIN, block, hull, manifolds, prism};
use crate::support::random::Random;

/// Two triangles a cell, between the points that `at` gives for a lattice of whole numbers.
pub fn sheet(cells: [i32; 2], at: impl Fn(f32, f32) -> Vec3) -> Vec<Triangle<Vec3>> {
    let cell = |(i, j): (i32, i32)| {
        let [a, b, c, d] =
            [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(x, z)| at((i + x) as f32, (j + z) as f32));
        // The diagonals alternate, and so do the fronts.
        match (i + j) % 3 {
            0 => [Triangle::new(a, b, c), Triangle::new(a, c, d)],
            1 => [Triangle::new(a, b, d), Triangle::new(b, c, d)],
            _ => [Triangle::new(a, d, b), Triangle::new(b, c, d)],
        }
    };
    (0..cells[0])
        .flat_map(|i| (0..cells[1]).map(move |j| (i, j)))
        .flat_map(cell)
        .collect()
}

/// A soup at a height of 0, from −4 to 4.
pub fn floor(cell: f32) -> Mesh<Vec3> {
    let cells = (8.0 / cell) as i32;
    Mesh::from_triangles(sheet([cells; 2], |x, z| {
        vec3(x * cell - 4.0, 0.0, z * cell - 4.0)
    }))
    .unwrap()
}

/// Each rests on the origin, and reaches less than 1 from it.
pub fn sliders() -> Vec<AnyConvex<Vec3>> {
    let cube = block([0.0, 0.5, 0.0], [0.5; 3], 0.0);
    let on_corner = cube.transformed(Quat::from_scaled_axis(vec3(0.5, 0.0, 0.4)), Vec3::ZERO);
    let rocking = cube.transformed(Quat::from_rotation_x(0.003), Vec3::ZERO);
    let shapes: [AnyConvex<Vec3>; 11] = [
        cube.into(),
        cube.aabb().into(),
        on_corner.into(),
        rocking.into(),
        Sphere::new(Vec3::ZERO, 0.4).into(),
        Capsule::new(Vec3::ZERO, Vec3::Y, 0.3).into(),
        Capsule::new(Vec3::X * -0.5, Vec3::X * 0.5, 0.3).into(),
        Cylinder::new(Vec3::ZERO, Vec3::Y, 0.4).into(),
        Cylinder::new(Vec3::Z * -0.5, Vec3::Z * 0.5, 0.3).into(),
        Cone::new(Vec3::Y, Vec3::ZERO, 0.3).into(),
        hull(prism(3, 0.5, 0.3)).into(),
    ];
    shapes
        .map(|shape| shape.translated(Vec3::NEG_Y * shape.aabb().min.y))
        .to_vec()
}

/// Puts every slider all over a floor that `pose` has taken from a height of 0, also right on its
/// seams. It must see only the floor's normal, and be held as by a half-space.
#[track_caller]
pub fn assert_smooth(floor: &impl ShapeSet<Vector = Vec3>, pose: (Quat, Vec3), rounds: usize) {
    let (mut random, up) = (Random::new(8), pose.0 * Vec3::Y);
    let solid = sweepcast::HalfSpace::new(sweepcast::Plane::from_point_normal(pose.1, up));
    for shape in sliders() {
        for _ in 0..rounds {
            let mut coordinate = || {
                let (seam, near) = (
                    0.25 * f64::from(random.whole(-8, 8)),
                    random.magnitude(1e-8, 0.03),
                );
                let choices = [seam, seam + near, seam - near, random.range(-2.0, 2.0)];
                random.pick(&choices) as f32
            };
            let (x, z) = (coordinate(), coordinate());
            let lift = random.pick(&[0.01, 0.0, -1e-4, -0.01, -0.06]);
            let yaws = [
                0.0,
                0.0,
                std::f64::consts::FRAC_PI_4,
                random.range(0.0, 7.0),
            ];
            let yaw = Quat::from_rotation_y(random.pick(&yaws) as f32);
            let mut placed = shape.translated(vec3(x, lift, z));
            if (yaw, pose) != (Quat::IDENTITY, (Quat::IDENTITY, Vec3::ZERO)) {
                placed = shape.transformed(pose.0 * yaw, pose.0 * vec3(x, lift, z) + pose.1);
            }

            let found = manifolds(floor, &placed, MARGIN);
            let story = || format!("{placed:?}\n{found:?}");
            for found in &found {
                assert_eq!(check_form(&found.hit, MARGIN), Ok(()), "{}", story());
                assert!(
                    found.hit.normal.abs_diff_eq(up, 1e-4),
                    "a ghost: {}",
                    story()
                );
            }
            let points = || found.iter().flat_map(|found| found.hit.points());
            let deepest = points().map(|point| point.depth).fold(f32::MIN, f32::max);
            assert!(
                (deepest + lift).abs() < 1e-4,
                "depth {deepest}: {}",
                story()
            );
            assert!(points().all(|point| solid.plane.signed_distance(point.point_b).abs() < 1e-4));
            // The points reach as far as the half-space's: a line's exactly, and a face's as far as
            // four corners of each member's share do.
            let expected = sweepcast::manifold(&placed, &solid, MARGIN).unwrap();
            let middle = expected
                .points()
                .iter()
                .map(|point| point.point_b)
                .sum::<Vec3>()
                / expected.points().len() as f32;
            for wanted in expected.points() {
                let (outwards, reach) = (wanted.point_b - middle).normalize_and_length();
                let share = if expected.points().len() > 2 {
                    0.5
                } else {
                    1.0
                };
                let reaches = |point: Vec3| {
                    reach == 0.0 || outwards.dot(point - middle) > share * reach - 1e-3
                };
                assert!(
                    points().any(|point| reaches(point.point_b)),
                    "{wanted:?} is lost: {}",
                    story()
                );
            }
        }
    }
}

/// Presses every slider against a wall at x = 1 that rises from a floor at a height of 0. It must see
/// both, and nothing else.
#[track_caller]
pub fn assert_stopped_by_wall(set: &impl ShapeSet<Vector = Vec3>) {
    let mut random = Random::new(9);
    // These are widest at their feet, so they meet the wall only where it meets the floor.
    let tapered: [AnyConvex<Vec3>; 2] = [
        Cone::new(Vec3::ZERO, Vec3::Y * 0.8, 0.4).into(),
        hull(prism(4, 0.4, 0.0).chain([Vec3::Y * 0.8])).into(),
    ];
    let upright = sliders().into_iter().map(|shape| (shape, 0.0));
    for (shape, taper) in upright.chain(tapered.map(|shape| (shape, 0.5))) {
        for _ in 0..60 {
            let (sunk, pressed) = (
                random.pick(&[-0.005, 0.001, 0.01]),
                random.pick(&[-0.005, 0.001, 0.01]),
            );
            let places = [0.0, 0.5, random.range(-1.0, 1.0)];
            let offset = vec3(
                1.0 + pressed - shape.aabb().max.x,
                -sunk,
                random.pick(&places) as f32,
            );
            let placed = shape.translated(offset);
            let found = manifolds(set, &placed, MARGIN);
            let mut seen = 0;
            // What has sunk into the floor is below the wall.
            let over_floor = pressed - taper * f32::max(sunk, 0.0);
            for (normal, depth) in [(Vec3::Y, sunk), (Vec3::NEG_X, over_floor)] {
                let along = found
                    .iter()
                    .filter(|found| found.hit.normal.abs_diff_eq(normal, 1e-4));
                let depths: Vec<f32> = along.map(|found| found.hit.points()[0].depth).collect();
                seen += depths.len();
                let deepest = depths.into_iter().fold(f32::MIN, f32::max);
                assert!(
                    (deepest - depth).abs() < 1e-4,
                    "{normal}: {placed:?}\n{found:?}"
                );
            }
            assert_eq!(seen, found.len(), "{placed:?}\n{found:?}");
        }
    }
}

/// For a solid whose top is at a height of 0, and which ends at x = 1 in a side at least 1 deep.
#[track_caller]
pub fn assert_has_a_real_rim(set: &impl ShapeSet<Vector = Vec3>) {
    let all_have = |shape: &AnyConvex<Vec3>, normal: Vec3, depth: f32| {
        let found = manifolds(set, shape, MARGIN);
        let deepest = found
            .iter()
            .map(|found| found.hit.points()[0].depth)
            .fold(f32::MIN, f32::max);
        let is_along = found
            .iter()
            .all(|found| found.hit.normal.abs_diff_eq(normal, 2e-3));
        assert!(
            is_along && (deepest - depth).abs() < 1e-3,
            "{normal} {depth}: {shape:?}\n{found:?}"
        );
        found
    };
    let slant = vec3(0.6, 0.8, 0.0);
    for step in -40..=40 {
        let z = step as f32 / 40.0 + [0.0, 1e-4, -3e-3][step as usize % 3];
        // A ball that rolls along the rim feels none of the corners on it.
        all_have(
            &Sphere::new(vec3(1.0, 0.0, z) + slant * 0.49, 0.5).into(),
            slant,
            0.01,
        );
        // A tall box that is pressed against the side is not lifted onto the top.
        for degrees in [0.0, 0.2, 20.0] {
            let tall = block([0.0, 0.7, z], [0.3, 1.0, 0.3], degrees);
            all_have(
                &tall
                    .translated(Vec3::X * (0.998 - tall.aabb().min.x))
                    .into(),
                Vec3::X,
                0.002,
            );
        }
        // A box that has sunk in slides off the top without meeting the side from behind.
        let leaving = block([0.5 + step as f32 / 1000.0, 0.49, z], [0.5; 3], 0.0);
        all_have(&leaving.into(), Vec3::Y, 0.01);
        // A plank that leans on the rim, not quite squarely, is held at both of its sides.
        let lean = Quat::from_rotation_arc(Vec3::Y, slant) * Quat::from_rotation_x(3e-4);
        let plank =
            block([0.0, 0.045, 0.0], [0.5, 0.05, 0.9], 0.0).transformed(lean, vec3(1.0, 0.0, z));
        let found = all_have(&plank.into(), slant, 0.005);
        let along = || {
            found
                .iter()
                .flat_map(|found| found.hit.points())
                .map(|point| point.point_b.z - z)
        };
        assert!(
            along().any(|z| z > 0.89) && along().any(|z| z < -0.89),
            "{found:?}"
        );
    }
}
