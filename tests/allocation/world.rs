//! A world allocates nothing in queries.

use std::hint::black_box;
use std::sync::Arc;

use sweepcast::slide::Mover;
use sweepcast::world::{Collider, CollisionWorld, Geometry, TouchTracker};
use sweepcast::{
    Aabb, AnyConvex, Capsule, Compound, Cone, ConvexPolyhedron, HalfSpace, Mesh, Plane, Sphere,
    SweepOptions,
};

use crate::assert_no_allocation;
use crate::level::Level;
use crate::sets::count_hits;

type P = [f32; 3];

const SITE: [f64; 3] = [5e6, 0.0, 0.0];

/// Each kind of geometry three times, all in a heap.
fn heap() -> CollisionWorld<P> {
    let level = Level::terrain(100, 1);
    let (ball, capsule) = (
        Sphere::new([0.0; 3], 2.0),
        Capsule::new([0.0, -9.0, 0.0], [0.0, 9.0, 0.0], 0.5),
    );
    let hull = ConvexPolyhedron::from_points(&ball.aabb().vertices()).unwrap();
    let kinds: [Geometry<P>; 7] = [
        Arc::new(Mesh::new(&level.vertices, &level.triangles).unwrap()).into(),
        Compound::new([
            AnyConvex::from(capsule),
            ball.aabb().into(),
            hull.clone().into(),
        ])
        .unwrap()
        .into(),
        ball.into(),
        ball.aabb().into(),
        HalfSpace::new(Plane::new([0.0, 1.0, 0.0], -1.0)).into(),
        hull.into(),
        Cone::new([0.0; 3], [0.0, 2.0, 0.0], 2.0).into(),
    ];
    let mut world = CollisionWorld::new();
    for (geometry, is_stretched) in kinds
        .into_iter()
        .zip([true, false, false, true, false, true, false])
    {
        let plain = Collider::new(geometry).with_origin(SITE);
        let turned = plain.clone().with_pose([0.1, 0.6, 0.0, 0.8], [0.5; 3]);
        let scale = if is_stretched {
            [-1.0, 0.5, 2.0]
        } else {
            [-2.0; 3]
        };
        let scaled = turned
            .clone()
            .with_scale(scale)
            .with_origin([SITE[0], 1.0, 0.0]);
        for collider in [plain.with_fixed(true), turned, scaled] {
            world.insert(collider, ());
        }
    }
    world
}

#[test]
fn world_queries_do_not_allocate() {
    let world = heap();
    let mover = Mover::new([0.0, 1.0, 0.0], 0.01).step_height(0.3);
    let hull =
        ConvexPolyhedron::from_points(&[[0.0; 3], [1.0; 3], [0.0, 1.0, 0.0], [1.0, 0.0, 0.0]])
            .unwrap();
    assert_no_allocation(|| {
        let view = world.on_layers(1).around(SITE);
        for height in [20.0, 0.0, 1e30, f32::NAN] {
            let (a, b) = ([0.0, height, 0.0], [1.0, height + 1.0, 1.0]);
            for shape in [
                AnyConvex::from(Capsule { a, b, radius: 0.5 }),
                Aabb { min: a, max: b }.into(),
                hull.translated(a).into(),
            ] {
                assert!(count_hits(&view, &shape, a) > 0 || height != 20.0);
                black_box(count_hits(&world, &shape, a));
                black_box(mover.move_and_slide(&shape, [0.3, -30.0, 0.1], &view));
            }
        }
    });
}

#[test]
fn pairs_do_not_allocate_nor_does_a_tracker_that_has_room() {
    let (world, mut tracker) = (heap(), TouchTracker::new());
    tracker.update(&world, |_| {});
    assert_no_allocation(|| {
        let (mut nearby, mut overlapping, mut swept) = (0, 0, 0);
        world.for_each_nearby_pair(0.5, |_, _| nearby += 1);
        world.for_each_overlapping_pair(|a, b| overlapping += usize::from(world.overlaps(a, b)));
        for (id, ..) in world.iter() {
            let first = world.sweep_collider(id, [1.0, -2.0, 0.0], SweepOptions::new());
            swept += usize::from(matches!(first, Ok(Some(_))));
        }
        world.for_each_manifold_pair(0.5, |pair| _ = black_box(pair));
        tracker.update(&world, |_| unreachable!());
        assert!(nearby >= overlapping && overlapping > 40 && swept == 15);
    });
}

#[test]
fn a_trackers_heap_bytes_is_exact() {
    let (world, mut tracker) = (heap(), TouchTracker::new());
    let kept = allocation_counter::measure(|| tracker.update(&world, |_| {})).bytes_current;
    assert!(kept > 0);
    assert_eq!(tracker.heap_bytes() as i64, kept);
}
