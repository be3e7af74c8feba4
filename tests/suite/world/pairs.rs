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
