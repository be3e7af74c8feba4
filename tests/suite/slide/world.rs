//! The mover in a collision world, whose colliders have parts, poses and scales.

use std::sync::Arc;

use approx::assert_abs_diff_eq;
use glam::{Quat, Vec3, vec3};
use sweepcast::slide::Mover;
use sweepcast::world::{Collider, CollisionWorld};
use sweepcast::{Aabb, Capsule, Compound, Mesh, ShapeSet};

use crate::level::Level;

fn mover() -> Mover<Vec3> {
    Mover::new(Vec3::Y, 0.01)
        .step_height(0.3)
        .snap_distance(0.3)
}

fn mesh(level: &Level) -> Mesh<Vec3> {
    let vertices: Vec<Vec3> = level.vertices.iter().copied().map(Vec3::from).collect();
    Mesh::new(&vertices, &level.triangles).unwrap()
}

#[test]
fn a_mesh_in_a_world_is_walked_as_the_bare_mesh_is() {
    let level = Arc::new(mesh(&Level::generate(1)));
    let mut player = Capsule::new(Vec3::Y * 0.41, Vec3::Y * 1.41, 0.4);
    let mut world = CollisionWorld::new();
    let own = world.insert(Collider::new(player), ());
    let id = world.insert(Collider::new(Arc::clone(&level)).with_fixed(true), ());
    let others = world.filtered(|index| index != own.index());
    let mut grounded = 0;
    for frame in 0..3000 {
        let (sine, cosine) = ((frame / 100) as f32 * 2.0).sin_cos();
        let motion = vec3(sine, -0.3, cosine) * 0.1;
        let bare = mover().move_and_slide(&player, motion, &*level);
        let movement = mover().move_and_slide(&player, motion, &others);
        assert_eq!(movement.displacement, bare.displacement);
        assert_eq!(
            movement.ground.map(|ground| (ground.index, ground.part)),
            bare.ground.map(|ground| (id.index(), ground.index))
        );
        grounded += usize::from(movement.ground.is_some());
        player = player.translated(movement.displacement);
    }
    assert!(grounded > 2000, "{grounded}");
}

#[test]
fn scaled_tiles_and_a_turned_compound_are_walked_and_name_their_parts() {
    let mut tile = Level::default();
    tile.add_ground(2, 0.5, |_, _| 0.0);
    let tile = Arc::new(mesh(&tile));
    // Along its own X: a step, and then a wall.
    let porch = Compound::new([
        Aabb::new(vec3(2.0, 0.0, -3.0), vec3(3.0, 3.0, 3.0)),
        Aabb::new(vec3(0.0, 0.0, -3.0), vec3(2.0, 0.2, 3.0)),
    ]);
    let porch = Arc::new(porch.unwrap());
    for origin in [[0.0; 3], [7e6, -3e5, 2e6]] {
        let mut world = CollisionWorld::new();
        for row in 0..8 {
            let tile = Collider::new(Arc::clone(&tile))
                .with_scale(vec3(-5.0, 1.0, 0.7))
                .with_pose(Quat::IDENTITY, Vec3::Z * 0.7 * row as f32);
            world.insert(tile.with_origin(origin), "tile");
        }
        let turn = Quat::from_rotation_y(-std::f32::consts::FRAC_PI_2);
        let porch = Collider::new(Arc::clone(&porch)).with_pose(turn, Vec3::Z * 4.0);
        let porch = world.insert(porch.with_origin(origin), "porch").index();

        let mut player = Capsule::new(Vec3::Y * 0.41, Vec3::Y * 1.41, 0.4);
        let (mut grounds, mut walls) = (Vec::new(), Vec::new());
        for _ in 0..150 {
            let (motion, view) = (vec3(0.01, -0.003, 0.05), world.around(origin));
            let movement = mover().move_and_slide_with(&player, motion, &view, |found| {
                walls.extend((found.hit.normal.y < 0.5).then_some((found.index, found.part)));
            });
            player = player.translated(movement.displacement);
            let ground = movement.ground.unwrap();
            grounds.push(world[ground.index]);
            assert!(ground.index != porch || ground.part == 1);
        }
        grounds.dedup();
        walls.dedup();
        assert_eq!((grounds, walls), (vec!["tile", "porch"], vec![(porch, 0)]));
        assert_abs_diff_eq!(player.a, vec3(1.5, 0.61, 5.59), epsilon = 0.01);
    }
}
