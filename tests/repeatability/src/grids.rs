//! Height fields and voxels through many edits, and a mesh that deforms.

use sweepcast::slide::Mover;
use sweepcast::world::{Collider, CollisionWorld};
use sweepcast::{HeightField, Mesh, ShapeSet, Voxels};

use crate::inputs::{Inputs, Point};
use crate::sets::ask;
use crate::{Answers, record};

const SAMPLES: [usize; 2] = [23, 18];
const DIMENSIONS: [usize; 3] = [19, 9, 21];

pub fn history(answers: &mut Answers, inputs: &mut Inputs) {
    let size: Point = [(); 3].map(|()| (0..9).map(|_| inputs.length() / 4.0).fold(1e-20, f32::max));
    let (middle, half) = (inputs.point(), DIMENSIONS.map(|count| count as f32 / 2.0));
    let origin: Point = [0, 1, 2].map(|axis| middle[axis] - half[axis] * size[axis]);
    let heights: Vec<f32> = (0..SAMPLES[0] * SAMPLES[1])
        .map(|_| inputs.length())
        .collect();
    let mut field =
        HeightField::new(origin, [size[0], size[2]], SAMPLES, &heights).expect("it is in range");
    let mut voxels = Voxels::from_fn(origin, size, DIMENSIONS, |_| inputs.index(40) == 0)
        .expect("it is in range");
    let mut mesh =
        Mesh::from_triangles((0..90).map(|_| inputs.triangle())).expect("they are in range");
    let mover = Mover::new([0.0, 1.0, 0.0], size[1] / 16.0).step_height(size[1]);
    for _ in 0..20 {
        let cell = SAMPLES.map(|count| inputs.index(count - 1));
        let (voxel, point) = (DIMENSIONS.map(|count| inputs.index(count)), inputs.point());
        record!(answers;
            field.set_height(SAMPLES.map(|count| inputs.index(count)), -inputs.length()),
            field.set_hole(cell, true),
            voxels.set(voxel, !voxels.get(voxel)),
            mesh.update_triangles(|_| inputs.triangle()),
            (field.height_at([point[0], point[2]]), field.aabb()),
            (voxels.coordinates_at(point), mesh.contains_point(point)),
            mover.move_and_slide(&inputs.convex(), inputs.vector(), &field.chain(&voxels)),
        );
        ask(&mesh, [0.0; 3], answers, inputs);
        for _ in 0..4 {
            ask(&field, [0.0; 3], answers, inputs);
            ask(&voxels, [0.0; 3], answers, inputs);
        }

        let mut world = CollisionWorld::new();
        let colliders = [Collider::new(field.clone()), Collider::new(voxels.clone())];
        let [a, b] = colliders.map(|collider| {
            let collider = collider.with_scale([0.3, -1.1, 0.9]);
            world.insert(collider.with_pose(inputs.rotation(), inputs.vector()), ())
        });
        record!(answers; world.overlaps(a, b));
        ask(&world, [0.0; 3], answers, inputs);
    }
}
