//! Worlds that are large, or made of tiles.

use std::cell::Cell;
use std::sync::Arc;

use glam::{DVec3, Quat, Vec3};
use sweepcast::slide::Mover;
use sweepcast::world::{Collider, CollisionWorld};
use sweepcast::{Aabb, AnyConvex, Capsule, Mesh, Ray, ShapeSet, Sphere, Triangle};

use super::colliders::floor;
use crate::level::Level;
use crate::sets::answers::Answers;
use crate::sets::scenes::{Member, for_hard_cases, mesh, triangles};
use crate::support::random::Random;

/// Where a character is in each frame of a walk about a courtyard at `site`, and what it stands on.
fn walk(level: &Arc<Mesh<Vec3>>, site: DVec3, rate: f32) -> Vec<(Vec3, Option<usize>)> {
    let mut world = CollisionWorld::new();
    let low_crate = Aabb::new(Vec3::new(0.6, 0.0, -2.0), Vec3::new(2.0, 0.2, 2.0));
    world.insert(
        Collider::new(level.clone())
            .with_origin(site.into())
            .with_fixed(true),
        (),
    );
    let next_origin = site + DVec3::X * 1024.0;
    world.insert(
        Collider::new(low_crate)
            .with_pose(Quat::IDENTITY, Vec3::X * -1024.0)
            .with_origin(next_origin.into()),
        (),
    );

    let mover = Mover::new(Vec3::Y, 0.01)
        .step_height(0.3)
        .snap_distance(0.2);
    let mut body = Capsule::new(Vec3::Y * 0.5, Vec3::Y * 1.5, 0.4);
    let frames = (0..(10.0 * rate) as usize).map(|frame| {
        let heading = Quat::from_rotation_y(frame as f32 / rate * 0.5) * Vec3::X;
        let movement = mover.move_and_slide(
            &body,
            (heading * 3.0 - Vec3::Y * 2.0) / rate,
            &world.around(site.into()),
        );
        body = body.translated(movement.displacement);
        (body.a, movement.ground.map(|ground| ground.index))
    });
    frames.collect()
}

#[test]
fn a_character_5000_km_out_walks_as_at_the_centre() {
    let level = Arc::new(mesh(&triangles(&Level::generate(1), 1.0, DVec3::ZERO)));
    for rate in [15.0, 60.0, 240.0] {
        let path = walk(&level, DVec3::ZERO, rate);
        assert!(
            [0, 1]
                .iter()
                .all(|&index| path.iter().any(|(_, ground)| *ground == Some(index)))
        );
        assert_eq!(walk(&level, DVec3::new(3e6, 1e3, -4e6), rate), path);
    }
}

#[test]
fn a_query_5000_km_out_asks_only_its_neighbours() {
    let (site, mut world) = ([3e6 + 0.1, 1e3, -4e6 - 0.1], CollisionWorld::new());
    for cell in 0..1_000 {
        let place = Vec3::from([cell % 10, cell / 10 % 10, cell / 100].map(|at| 2.0 * at as f32));
        let ball = Collider::new(Sphere::new(Vec3::ZERO, 0.25));
        world.insert(ball.with_pose(Quat::IDENTITY, place).with_origin(site), ());
    }
    let asked = Cell::new(0);
    let view = world
        .around(site)
        .filtered(|_| asked.replace(asked.get() + 1) < usize::MAX);
    let start = Vec3::new(9.0, 8.0, 8.0);
    assert_eq!(
        view.ray_cast(&Ray::new(start, Vec3::X), 99.0)
            .unwrap()
            .hit
            .t,
        0.75
    );
    assert_eq!(
        view.sweep(&Sphere::new(start, 0.25), Vec3::X)
            .unwrap()
            .hit
            .t,
        0.5
    );
    assert_eq!(
        view.closest_point(start + Vec3::X * 0.5).unwrap().hit.x,
        9.75
    );
    // With a margin that grew with the distance, each query would ask hundreds.
    assert!(asked.get() <= 3 * 4, "{asked:?}");
}

/// From a site about as far out as the shapes are large, the boxes in the tree are at their tightest.
fn hard_cases_equal_the_loop<T: Member + Into<AnyConvex<Vec3>>>() {
    let (mut random, mut checked) = (Random::new(1), 0);
    for_hard_cases::<T>(8, |members, inquiry| {
        let size = members[0].into().bounding_sphere();
        let distance =
            f64::from(size.center.length() + size.radius) * random.pick(&[0.0, 1e-3, 1.0, 1e3]);
        let (site, mut world) = (
            (random.direction() * distance).into(),
            CollisionWorld::new(),
        );
        for &member in members {
            let mut collider = Collider::new(member.into());
            collider.set_origin(site);
            world.insert(collider, ());
        }
        if world
            .iter()
            .all(|(_, collider, ())| collider.validate().is_ok())
        {
            assert_eq!(
                Answers::of_set(&world.around(site), inquiry).without_signed_zeros(),
                Answers::of_loop(members.iter().enumerate(), inquiry).without_signed_zeros(),
                "{members:?} {inquiry:?} from {site:?}"
            );
            checked += 1;
        }
    });
    assert!(checked > 300);
}

#[test]
fn grazing_queries_from_any_site_equal_the_loop() {
    hard_cases_equal_the_loop::<Sphere<Vec3>>();
    hard_cases_equal_the_loop::<Capsule<Vec3>>();
    hard_cases_equal_the_loop::<Aabb<Vec3>>();
    hard_cases_equal_the_loop::<Triangle<Vec3>>();
}

#[test]
fn a_view_from_beyond_the_range_still_gets_the_loops_answer() {
    let mut world = CollisionWorld::new();
    world.insert(Collider::new(Sphere::new(Vec3::ZERO, 1e12)), ());
    let nearest = world
        .around([1e16, 0.0, 0.0])
        .closest_point(Vec3::ZERO)
        .unwrap();
    approx::assert_relative_eq!(
        nearest.hit.x,
        1e12 - 1e16,
        max_relative = 32.0 * f32::EPSILON
    );
    assert_eq!(world.around([1e300; 3]).closest_point(Vec3::ZERO), None);
}

#[test]
fn nothing_gets_through_the_seam_between_two_tiles() {
    let (tile, mut random) = (Arc::new(floor()), Random::new(1));
    for corner in [Vec3::ZERO, Vec3::new(1000.0, 3.3, -77.7)] {
        let mut world = CollisionWorld::new();
        for (x, scale) in [(-4.0, Vec3::ONE), (4.0, Vec3::new(-1.0, 5.0, 1.0))] {
            world.insert(
                Collider::new(tile.clone())
                    .with_scale(scale)
                    .with_pose(Quat::IDENTITY, corner + Vec3::X * x),
                (),
            );
        }
        for _ in 0..5_000 {
            let target = corner + Vec3::Z * random.range(-3.0, 3.0) as f32;
            let from = target
                + (random.within(1.0) + DVec3::Y * 1.1).as_vec3()
                    * random.magnitude(0.01, 9.0) as f32;
            assert!(world.ray_cast(&Ray::between(from, target), 2.0).is_some());
            assert!(
                world
                    .sweep(&Sphere::new(from, 0.0), (target - from) * 2.0)
                    .is_some()
            );
        }
    }
}

#[test]
fn a_turned_and_scaled_mesh_far_out_is_watertight() {
    let terrain = mesh(&triangles(&Level::terrain(300, 1), 1.0, DVec3::ZERO));
    let mut random = Random::new(2);
    for distance in [0.0, 1e2, 1e4].repeat(4) {
        let scale = random
            .vector(|random| random.sign() * random.magnitude(0.1, 4.0))
            .as_vec3();
        let (rotation, translation) = (
            random.rotation().as_quat(),
            (random.direction() * distance).as_vec3(),
        );
        let mut world = CollisionWorld::new();
        world.insert(
            Collider::new(terrain.clone())
                .with_scale(scale)
                .with_pose(rotation, translation),
            (),
        );
        let inner = terrain.aabb().unwrap().half_extents() * 0.7;
        for triangle in terrain.triangles() {
            for target in [triangle.a, triangle.a.midpoint(triangle.b)] {
                let offset = (target - terrain.aabb().unwrap().center()).abs();
                let [from, to] = [2.0, -2.0]
                    .map(|height| rotation * ((target + Vec3::Y * height) * scale) + translation);
                assert!(
                    offset.x > inner.x
                        || offset.z > inner.z
                        || world.ray_blocked(&Ray::between(from, to), 0.0, 1.0)
                );
            }
        }
    }
}
