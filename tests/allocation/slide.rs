//! The mover, through pushes, walks, steps and falls.

use glam::{Vec3, vec3};
use sweepcast::slide::Mover;
use sweepcast::{Aabb, Capsule, Mesh, ShapeSet};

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
