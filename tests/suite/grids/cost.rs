//! A query asks only the members near it, however huge, fast or far away it is.

use std::cell::Cell;

use glam::{Quat, Vec3, vec3};
use sweepcast::world::{Collider, CollisionWorld, Geometry};
use sweepcast::{Aabb, AnyConvex, Capsule, Cylinder, Filtered, Obb, Ray, ShapeSet, Sphere, Voxels};

use super::scenes::field_of;
use crate::level::Level;

/// Of the hundreds of thousands that there are.
const FEW: usize = 3000;

type Counting<'a, S> = Filtered<&'a S, &'a dyn Fn(usize) -> bool>;

#[track_caller]
fn assert_asks_few<S: ShapeSet>(set: &S, query: impl FnOnce(Counting<'_, S>)) {
    let asked = Cell::new(0);
    query(set.filtered(&|_| {
        asked.set(asked.get() + 1);
        true
    }));
    assert!(asked.get() < FEW, "{} members were asked", asked.get());
}

/// For ground whose top is at y = 0, from −128 to 128 in x and z. Closest points are sought from up to
/// `farthest`: past that, the rounding of posed members leaves many of them as near.
fn check_level_ground<S: ShapeSet<Vector = Vec3>>(ground: &S, farthest: f32) {
    let ball = Sphere::new(Vec3::Y * 9.0, 0.5);
    for speed in [1e2, 1e6, 1e12, 1e20, 1e37] {
        assert_asks_few(ground, |set| {
            let motion = vec3(0.7, -0.1, 0.3) * speed;
            assert!(set.sweep(&ball, motion).is_some() && set.sweep(&ball, -motion).is_none());
            assert!(set.ray_cast(&Ray::new(ball.center, motion), 1.0).is_some());
        });
    }
    for distance in [1e3, 1e6, 1e9, 1e12, 1e20, 3e38] {
        assert_asks_few(ground, |set| {
            let far = ball.translated(Vec3::X * distance);
            assert!(!set.any_overlap(&far) && set.sweep(&far, Vec3::Z * distance).is_none());
            assert!(!set.ray_blocked(&Ray::new(far.center, Vec3::Y), 0.0, f32::INFINITY));
        });
    }
    for distance in [1e3, 0.01 * farthest, farthest] {
        for way in [Vec3::Y, Vec3::NEG_X, Vec3::ONE] {
            assert_asks_few(ground, |set| {
                assert_eq!(set.closest_point(way * distance).unwrap().hit.y, 0.0);
            });
        }
    }
    assert_asks_few(ground, |set| {
        let down = Ray::new(vec3(0.3, 1e6, 0.3), Vec3::NEG_Y);
        assert!(set.ray_cast(&down, f32::INFINITY).is_some());
    });

    // The box around each of these holds much of the ground.
    let (low, high) = (vec3(-200.0, -100.0, -200.0), vec3(200.0, 100.0, 200.0));
    let tilt = Quat::from_rotation_z(0.3);
    let huge: [AnyConvex<Vec3>; 4] = [
        Capsule::new(low, high, 0.5).into(),
        Sphere::new(vec3(0.0, 2000.0, 0.0), 1999.99)
            .translated(Vec3::X * 9.0)
            .into(),
        Obb::new(Vec3::Y * 60.0, vec3(500.0, 1.0, 500.0), tilt).into(),
        Cylinder::new(low, high, 0.5).into(),
    ];
    for shape in &huge {
        assert_asks_few(ground, |set| set.for_each_overlap(shape, |_| {}));
    }
    assert_asks_few(ground, |set| {
        let moon = Sphere::new(vec3(900.0, 900.0, 900.0), 1000.0);
        assert!(set.sweep(&moon, Vec3::splat(-900.0)).is_some());
    });
    for size in [1e3, 1e11, 1e30] {
        assert_asks_few(ground, |set| {
            assert!(set.any_overlap(&Aabb::new(Vec3::splat(-size), Vec3::splat(size))));
            assert!(set.any_overlap(&Sphere::new(Vec3::ZERO, size)));
        });
    }
    assert_asks_few(ground, |set| {
        let (center, radius) = (Vec3::ZERO, f32::INFINITY);
        assert!(!set.any_overlap(&Sphere { center, radius }));
        assert!(set.sweep(&ball, Vec3::NAN).is_none() && set.closest_point(Vec3::NAN).is_none());
    });
}

#[test]
fn a_field_asks_few_triangles() {
    let origin = vec3(-128.0, 0.0, -128.0);
    check_level_ground(&field_of(origin, [0.5; 2], [513; 2], |_, _| 0.0), 1e7);
}

#[test]
fn voxels_ask_few_boxes() {
    let (origin, dimensions) = (vec3(-128.0, -13.0, -128.0), [256, 40, 256]);
    let ground = Voxels::from_fn(origin, Vec3::ONE, dimensions, |[_, y, _]| y < 13);
    check_level_ground(&ground.unwrap(), 1e7);
}

#[test]
fn a_spike_does_not_slow_queries_elsewhere() {
    let mut field = field_of(Vec3::ZERO, [1.0; 2], [300; 2], |x, z| {
        Level::terrain_height(1, x, z)
    });
    field.set_height([3, 3], 1e11).unwrap();
    let ball = Sphere::new(vec3(200.0, 50.0, 200.0), 0.4);
    assert_asks_few(&field, |set| {
        assert!(set.sweep(&ball, Vec3::Y * -100.0).is_some());
        assert!(
            set.ray_cast(&Ray::new(ball.center, Vec3::NEG_Y), 100.0)
                .is_some()
        );
        assert!(set.closest_point(ball.center).is_some());
    });
}

fn alone(geometry: impl Into<Geometry<Vec3>>, scale: Vec3, yaw: f32) -> CollisionWorld<Vec3> {
    let collider = Collider::new(geometry).with_scale(scale);
    let mut world = CollisionWorld::new();
    world.insert(
        collider.with_pose(Quat::from_rotation_y(yaw), Vec3::X * 0.25),
        (),
    );
    world
}

#[test]
fn grids_in_a_world_ask_few_members_under_any_scale() {
    for scale in [
        Vec3::ONE,
        vec3(1.0, 2.0, -1.0),
        vec3(256.0, 0.25, 256.0),
        Vec3::splat(0.125),
    ] {
        let (corner, cell) = (Vec3::splat(-128.0) / scale.abs(), 0.5 / scale.x);
        let field = field_of(corner.with_y(0.0), [cell; 2], [513; 2], |_, _| 0.0);
        check_level_ground(&alone(field, scale, 0.0), 1e5);
        let size = Vec3::ONE / scale.abs();
        let origin = corner.with_y(-13.0 * size.y);
        let voxels = Voxels::from_fn(origin, size, [256, 40, 256], |[_, y, _]| y < 13);
        check_level_ground(&alone(voxels.unwrap(), scale, 0.0), 1e5);
    }
}

#[test]
fn a_velocity_that_decays_to_nothing_asks_few_members() {
    let field = field_of(vec3(-64.0, 0.0, -64.0), [0.5; 2], [257; 2], |_, _| 0.0);
    let triangles: Vec<_> = (0..field.len())
        .filter_map(|index| field.triangle(index))
        .collect();
    let mesh = sweepcast::Mesh::from_triangles(&triangles).unwrap();
    for world in [
        alone(field, Vec3::ONE, 0.4),
        alone(mesh, vec3(1.0, 2.0, 3.0), 0.4),
    ] {
        let (ball, mut velocity) = (Sphere::new(Vec3::Y * 0.5, 0.5), vec3(3.0, -4.0, 0.0));
        for _ in 0..1100 {
            velocity *= 0.9;
            assert_asks_few(&world, |set| assert!(set.sweep(&ball, velocity).is_some()));
        }
        assert_asks_few(&world, |set| {
            let slow = Ray::new(Vec3::Y * 2.0, Vec3::Y * -1e-35);
            approx::assert_relative_eq!(set.ray_cast(&slow, f32::INFINITY).unwrap().hit.t, 2e35);
            assert!(set.ray_cast(&slow, 2.1e35).is_some() && set.ray_cast(&slow, 1.9e35).is_none());
        });
    }
}
