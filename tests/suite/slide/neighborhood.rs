//! A move asks its set once, and gives the same answer when it has to ask again.

use std::cell::Cell;

use approx::assert_abs_diff_eq;
use glam::{DVec3, Quat, Vec3, vec3};
use sweepcast::slide::Mover;
use sweepcast::{
    Aabb, AnyConvex, Capsule, Cone, ConvexPolyhedron, Cylinder, Mesh, Obb, ShapeSet, Sphere,
    Triangle,
};

use super::stage::{GRAVITY, for_each_walker, heading};
use crate::level::Level;
use crate::support::random::Random;

fn mover() -> Mover<Vec3> {
    Mover::new(Vec3::Y, 0.01)
        .step_height(0.3)
        .snap_distance(0.3)
}

#[test]
fn a_walk_up_a_step_and_along_a_wall_asks_the_set_once_a_frame() {
    let level = [
        Aabb::new(vec3(-9.0, -1.0, -9.0), vec3(9.0, 0.0, 9.0)),
        Aabb::new(vec3(1.0, 0.0, -9.0), vec3(9.0, 0.2, 9.0)),
        Aabb::new(vec3(-9.0, 0.0, 1.0), vec3(9.0, 9.0, 9.0)),
    ];
    // A list's filter is asked about every member in every search.
    let searches = Cell::new(0);
    let counted = level.filtered(|index| {
        searches.set(searches.get() + usize::from(index == 0));
        true
    });
    let mut player = Capsule::new(Vec3::Y * 0.41, Vec3::Y * 1.41, 0.4);
    for _ in 0..100 {
        let movement = mover().move_and_slide(&player, vec3(0.05, -0.003, 0.03), &counted);
        player = player.translated(movement.displacement);
    }
    assert_abs_diff_eq!(player.a, vec3(5.0, 0.61, 0.59), epsilon = 0.1);
    assert!(searches.get() <= 102, "{}", searches.get());
}

fn any_shape(random: &mut Random, center: DVec3) -> AnyConvex<Vec3> {
    let (center, rotation) = (center.as_vec3(), random.rotation().as_quat());
    let half = random.vector(|random| random.range(0.1, 0.6)).as_vec3();
    match random.whole(0, 7) {
        0 => Sphere::new(center, half.x).into(),
        1 => Capsule::new(center, center + rotation * half, half.x).into(),
        2 => Aabb::from_center_half_extents(center, half).into(),
        3 => Obb::new(center, half, rotation).into(),
        4 => Cylinder::from_center(center, half.y, half.x, rotation).into(),
        5 => Cone::from_center(center, half.y, half.x, rotation).into(),
        6 => {
            let points = [(); 9].map(|()| random.direction().as_vec3() * half);
            let hull = ConvexPolyhedron::from_points(&points).unwrap();
            hull.transformed(rotation, center).into()
        }
        _ => Triangle::new(center + half, center - half, center + rotation * half).into(),
    }
}

#[test]
fn an_overflow_changes_no_bit() {
    let mut random = Random::new(4);
    let mut grounded = 0;
    for _ in 0..150 {
        let origin = random.direction() * random.magnitude(0.1, 3000.0);
        let near = |random: &mut Random| {
            let center = origin + random.within(2.0).with_y(random.range(-1.5, 0.0));
            any_shape(random, center)
        };
        let few: Vec<_> = (0..30).map(|_| near(&mut random)).collect();
        // Copies lose every tie, and are too many to keep.
        let many: Vec<_> = few.iter().cycle().take(30 * 120).cloned().collect();
        let pose = (Quat::from_rotation_y(random.pick(&[0.0, 1e-4])), Vec3::ZERO);
        let (few, many) = (few.placed(pose.0, pose.1), many.placed(pose.0, pose.1));
        let mut shape = any_shape(&mut random, origin + DVec3::Y * 0.5);
        for _ in 0..12 {
            let motion = random.within(0.2).with_y(-0.15).as_vec3();
            let movement = mover().move_and_slide(&shape, motion, &few);
            assert_eq!(movement, mover().move_and_slide(&shape, motion, &many));
            shape = shape.translated(movement.displacement);
            grounded += usize::from(movement.ground.is_some());
        }
    }
    assert!(grounded > 300, "{grounded}");
}

#[test]
fn a_floor_of_tiny_triangles_is_walked_as_any_other() {
    let mut level = Level::default();
    level.add_ground(50, 0.06, |_, _| 0.0);
    for_each_walker(&level, DVec3::ZERO, |mut walker| {
        for _ in 0..10 {
            let frame = walker.step(heading(30.0) * 0.05 + GRAVITY);
            assert_abs_diff_eq!(frame.moved, heading(30.0) * 0.05, epsilon = 1e-5);
            assert!(frame.ground_normal.is_some());
        }
    });
}

/// A move's region is an aabb at rest, for which a mesh has a filter of its own.
#[test]
fn a_mesh_offers_every_triangle_that_touches_a_region() {
    let mut random = Random::new(8);
    let mut touches = 0;
    for scale in [1e-10, 1e-3, 1.0, 1e4, 1e11] {
        for origin in [0.0, 5.0] {
            // On a grid, so that many only just touch, and many triangles have no area.
            let mut point = || {
                let steps = [(); 3].map(|()| random.whole(-4, 4) as f32);
                (Vec3::from(steps) * 0.25 + origin) * scale
            };
            let triangles: Vec<_> = (0..100)
                .map(|_| Triangle::new(point(), point(), point()))
                .collect();
            let corners: Vec<Vec3> = triangles.iter().flat_map(|t| [t.a, t.b, t.c]).collect();
            let mesh = Mesh::from_soup(&corners).unwrap();
            for _ in 0..200 {
                let region = Aabb::from_points([point(), point()]).unwrap();
                let (mut found, mut wanted) = (Vec::new(), Vec::new());
                mesh.for_each_overlap(&region, |index| found.push(index));
                triangles.for_each_overlap(&region, |index| wanted.push(index));
                found.sort_unstable();
                assert_eq!(found, wanted, "{region:?}");
                touches += found.len();
            }
        }
    }
    assert!(touches > 20_000, "{touches}");
}
