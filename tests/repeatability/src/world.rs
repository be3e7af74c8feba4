//! A collision world through many changes.

use std::sync::Arc;

use sweepcast::world::{Collider, CollisionWorld, Geometry, TouchTracker};
use sweepcast::{Compound, Cone, ConvexPolyhedron, Cylinder, HalfSpace, Mesh, SweepOptions};

use crate::inputs::{Inputs, Point};
use crate::sets::ask;
use crate::{Answers, record};

const COLLIDERS: usize = 60;

fn collider(shared: &[Geometry<Point>; 2], inputs: &mut Inputs) -> Collider<Point> {
    let mut collider = Collider::new(match inputs.index(20) {
        0 => inputs.plane().into(),
        1 => HalfSpace::new(inputs.plane()).into(),
        kind @ 2..10 => shared[kind % 2].clone(),
        10 => Cylinder::new(inputs.point(), inputs.point(), inputs.length()).into(),
        11 => Cone::new(inputs.point(), inputs.point(), inputs.length()).into(),
        12 => ConvexPolyhedron::from_points(&[(); 9].map(|()| inputs.point()))
            .expect("they are in range")
            .into(),
        _ => inputs.convex().into(),
    });
    collider.set_pose(inputs.rotation(), inputs.vector());
    collider.set_scale([[1.0; 3], [1.0; 3], [-0.7, 0.7, 0.7], [0.3, -1.1, 0.9]][inputs.index(4)]);
    collider.set_origin([[0.0; 3], inputs.vector()][inputs.index(2)].map(f64::from));
    collider
        .with_layers(1 << inputs.index(2))
        .with_fixed(inputs.index(4) == 0)
}

/// The order of the pairs is part of the answer.
pub fn history(answers: &mut Answers, inputs: &mut Inputs) {
    let mesh = Mesh::from_triangles((0..21).map(|_| inputs.triangle())).expect("they are in range");
    let compound = Compound::new((0..9).map(|_| inputs.convex())).expect("the parts are valid");
    let shared = [Arc::new(mesh).into(), Arc::new(compound).into()];
    let (mut world, mut tracker) = (CollisionWorld::new(), TouchTracker::new());
    let mut ids: Vec<_> = (0..COLLIDERS)
        .map(|_| world.insert(collider(&shared, inputs), ()))
        .collect();
    for _ in 0..20 {
        let replaced = inputs.index(COLLIDERS);
        world.remove(ids[replaced]);
        ids[replaced] = world.insert(collider(&shared, inputs), ());
        let far_apart = |inputs: &mut Inputs| inputs.vector().map(|coordinate| coordinate * 3.0);
        world.set_poses(
            ids.iter()
                .step_by(2)
                .map(|&id| (id, inputs.rotation(), far_apart(inputs))),
        );

        let (mut nearby, mut events) = (Vec::new(), Vec::new());
        world.for_each_nearby_pair(inputs.length(), |a, b| {
            nearby.push((a.to_bits(), b.to_bits()))
        });
        tracker.update(&world, |event| events.push(event));
        let id = ids[inputs.index(COLLIDERS)];
        record!(answers; nearby, events, world.aabb_of(id), world.sweep_collider(id, inputs.vector(), SweepOptions::new()));
        world.for_each_manifold_pair(inputs.length() / 8.0, |pair| {
            answers.add("manifold pair", &pair)
        });
        ask(&world, [0.0; 3], answers, inputs);
        let view = world.on_layers(2).around(inputs.vector().map(f64::from));
        ask(&view, [0.0; 3], answers, inputs);
    }
}
