//! The mover, through pushes, walks, steps and falls.

use glam::{Quat, Vec3, vec3};
use sweepcast::slide::Mover;
use sweepcast::world::{Collider, CollisionWorld};
use sweepcast::{Aabb, Capsule, ConvexPolyhedron, Cylinder, Mesh, ShapeSet};

use crate::level::Level;

#[test]
fn the_mover_allocates_nothing() {
    let level = Level::generate(1);
    let vertices: Vec<Vec3> = level.vertices.into_iter().map(Vec3::from).collect();
    let mesh = Mesh::new(&vertices, &level.triangles).unwrap();
    let crates = [Aabb::new(vec3(0.2, 0.0, -1.0), vec3(2.0, 0.8, 1.0))];
    let (mut hits, mut highest) = (0, 0.0_f32);
    crate::assert_no_allocation(|| {
        let mover = Mover::new(Vec3::Y, 0.01)
            .step_height(0.3)
            .snap_distance(0.3);
        let world = mesh.chain(&crates);
        let mut player = Capsule::new(Vec3::Y * 0.2, Vec3::Y * 1.2, 0.4);
        for frame in 0..5000 {
            let (sine, cosine) = ((frame / 150) as f32 * 2.0).sin_cos();
            let motion = vec3(sine, -0.1, cosine) * if frame % 500 == 499 { 1000.0 } else { 0.2 };
            let movement = mover.move_and_slide_with(&player, motion, &world, |_| hits += 1);
            player = player.translated(movement.displacement);
            highest = highest.max(player.a.y);
        }
    });
    assert!(hits > 5000 && highest > 1.0);
}

/// The deepest calls: more members than a move keeps, behind views and in a world's colliders.
#[test]
fn a_cylinder_among_hulls_and_tiny_triangles_allocates_nothing() {
    let mut level = Level::default();
    level.add_ground(60, 0.1, |_, _| 0.0);
    let vertices: Vec<Vec3> = level.vertices.into_iter().map(Vec3::from).collect();
    let mesh = Mesh::new(&vertices, &level.triangles).unwrap();
    let rock = ConvexPolyhedron::from_points(&[Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z]).unwrap();
    let mut world = CollisionWorld::new();
    world.insert(
        Collider::new(mesh.clone()).with_scale(vec3(1.0, 2.0, 0.9)),
        (),
    );
    world.insert(
        Collider::new(rock.clone()).with_scale(vec3(1.0, 0.5, 2.0)),
        (),
    );
    let (rocks, mut grounded) = ([rock.translated(Vec3::X)], 0);
    crate::assert_no_allocation(|| {
        let platform = mesh
            .one_sided()
            .placed(Quat::from_rotation_y(0.3), Vec3::Y * 1.5);
        let solids = world.chain(&rocks);
        let set = solids.chain(&platform);
        let mover = Mover::new(Vec3::Y, 0.01)
            .step_height(0.3)
            .snap_distance(0.3);
        let mut player = Cylinder::new(vec3(-0.8, -0.1, 0.3), vec3(-0.8, 1.7, 0.3), 0.4);
        for _ in 0..25 {
            let movement = mover.move_and_slide_with(&player, vec3(0.08, -0.1, 0.0), &set, |_| ());
            player = player.translated(movement.displacement);
            grounded += usize::from(movement.ground.is_some());
        }
    });
    assert_eq!(grounded, 25);
}
