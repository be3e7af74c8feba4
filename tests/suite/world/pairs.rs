//! Worked cases of pairs. The histories check them in bulk.

use std::sync::Arc;

use glam::{Quat, Vec3};
use sweepcast::world::{Collider, CollisionWorld};
use sweepcast::{HalfSpace, Mesh, Plane, ShapeSet};

use super::model::Shapes;
use super::{ball_at, nearby_pairs, overlapping_pairs};
use crate::level::Level;
use crate::sets::scenes::{mesh, triangles};
use crate::support::random::Random;

#[test]
fn layers_masks_and_fixedness_choose_the_pairs() {
    let mut world = CollisionWorld::new();
    let colliders = [
        ball_at(0.0).with_fixed(true),
        ball_at(0.0).with_fixed(true).with_layers(2),
        ball_at(0.0).with_mask(1),
        ball_at(0.0).with_layers(2),
    ];
    let [wall, zone, ghost, player] = colliders.map(|collider| world.insert(collider, ()));
    assert_eq!(
        overlapping_pairs(&world),
        [(wall, ghost), (wall, player), (zone, player)]
    );
    assert!(world.overlaps(wall, zone) && world.overlaps(player, ghost));
}

#[test]
fn a_margin_is_inclusive_and_reaches_planes() {
    let mut world = CollisionWorld::new();
    let plane = Plane::new(Vec3::X, -3.0);
    let colliders = [
        ball_at(0.0),
        ball_at(2.5),
        ball_at(-6.5),
        Collider::new(plane),
        Collider::new(HalfSpace::new(plane)),
    ];
    let [near, far, behind, sheet, solid] = colliders.map(|collider| world.insert(collider, ()));
    assert_eq!(nearby_pairs(&world, 0.49), [(behind, solid)]);
    assert_eq!(nearby_pairs(&world, 0.5), [(near, far), (behind, solid)]);
    assert_eq!(
        nearby_pairs(&world, 2.0),
        [(near, far), (near, sheet), (near, solid), (behind, solid)]
    );
    assert_eq!(nearby_pairs(&world, f32::INFINITY).len(), 9);
    assert_eq!(nearby_pairs(&world, f32::NAN), []);
    assert_eq!(overlapping_pairs(&world), [(behind, solid)]);
    assert!(!world.overlaps(sheet, solid) && world.aabb_of(sheet).is_none());
}

#[test]
fn two_terrains_touch_exactly_when_two_of_their_triangles_do() {
    let terrain: Arc<Mesh<Vec3>> = Arc::new(mesh(&triangles(
        &Level::terrain(1_000, 1),
        1.0,
        glam::DVec3::ZERO,
    )));
    let mut random = Random::new(1);
    for _ in 0..12 {
        let mut draw = || {
            let scale = random.vector(|random| random.sign() * random.magnitude(0.3, 2.0));
            let rotation = Quat::from_rotation_y(random.range(0.0, 6.0) as f32);
            Collider::new(terrain.clone())
                .with_scale(scale.as_vec3())
                .with_pose(rotation, random.within(3.0).as_vec3())
        };
        let mut world = CollisionWorld::new();
        let [a, b] = [draw(), draw()].map(|collider| world.insert(collider, ()));
        let shapes = |world: &CollisionWorld<Vec3>, id| match Shapes::of(
            world.get(id).unwrap(),
            glam::DVec3::ZERO,
        ) {
            Shapes::Convex(parts) => parts,
            _ => unreachable!(),
        };
        let lower = sweepcast::Compound::new(shapes(&world, a)).unwrap();
        // Halving the height finds two that only just touch, and two that only just do not.
        let (mut low, mut high) = (0.0, 200.0);
        for _ in 0..24 {
            let (height, upper) = ((low + high) / 2.0, world.get(b).unwrap());
            world.set_pose(b, upper.rotation(), upper.translation().with_y(height));
            let touches = shapes(&world, b).iter().any(|part| lower.any_overlap(part));
            assert_eq!(
                (world.overlaps(a, b), world.overlaps(b, a)),
                (touches, touches)
            );
            assert_eq!(overlapping_pairs(&world).len(), usize::from(touches));
            (low, high) = if touches {
                (height, high)
            } else {
                (low, height)
            };
        }
        assert!(high < 200.0);
    }
}

/// A test of each two would be over a billion tests.
#[test]
fn a_pool_of_colliders_that_cannot_pair_hides_no_other_pair() {
    const POOL: usize = 50_000;
    for (layers, mask, pair_count) in [(1, 0, 1), (0, !0, 1), (2, !2, 1 + 2 * POOL)] {
        let mut world = CollisionWorld::new();
        world.insert(ball_at(0.5), ());
        world.insert(ball_at(-0.5).with_fixed(true), ());
        let bullet = ball_at(0.0).with_layers(layers).with_mask(mask);
        let pool: Vec<_> = (0..POOL)
            .map(|_| world.insert(bullet.clone(), ()))
            .collect();
        // Neither a mask that has been changed nor a removed collider's may still count.
        let active = ball_at(0.0).with_layers(layers);
        let gone = world.insert(active.clone(), ());
        world.remove(gone);
        world.edit(pool[0], |collider| *collider = active);
        world.edit(pool[0], |collider| *collider = bullet);

        let mut count = 0;
        world.for_each_overlapping_pair(|_, _| count += 1);
        assert_eq!(count, pair_count);
        assert!(world.aabb_of(pool[1]).is_some());
        world.set_pose(pool[1], Quat::IDENTITY, Vec3::X * 9.0);
        assert_eq!(
            world.closest_point(Vec3::X * 20.0).unwrap().index,
            pool[1].index()
        );
    }
}

#[test]
fn branches_that_are_skipped_hold_no_pair() {
    let settings = [
        (1, 0),
        (2, 4),
        (4, 2),
        (8, 8),
        (16, !16),
        (0, 1),
        (34, 1),
        (1, 32),
    ];
    let setting = |index: usize| settings[index / 150 % settings.len()];
    let is_fixed = |index: usize| index.is_multiple_of(5);
    let mut world = CollisionWorld::new();
    let ids: Vec<_> = (0..2400)
        .map(|index| {
            let (layers, mask) = setting(index);
            let ball = ball_at(index as f32 / 128.0).with_fixed(is_fixed(index));
            world.insert(ball.with_layers(layers).with_mask(mask), ())
        })
        .collect();
    let accepts = |a: usize, b: usize| setting(a).1 & setting(b).0 != 0;
    let expected: Vec<_> = (0..ids.len())
        .flat_map(|a| (a + 1..ids.len().min(a + 257)).map(move |b| (a, b)))
        .filter(|&(a, b)| accepts(a, b) && accepts(b, a) && !(is_fixed(a) && is_fixed(b)))
        .map(|(a, b)| (ids[a], ids[b]))
        .collect();
    assert!(expected.len() > 10_000 && overlapping_pairs(&world) == expected);
}
