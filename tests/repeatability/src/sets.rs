//! The queries on batches and meshes, and the mover.

use sweepcast::batch::{Aabbs, Capsules, MovingSpheres, Spheres, Triangles};
use sweepcast::slide::Mover;
use sweepcast::world::BoxTree;
use sweepcast::{
    Aabb, AnyConvex, Capsule, Compound, FnSet, Mesh, Ray, RigidMotion, ShapeSet, Sphere,
    SweepOptions,
};

use crate::inputs::{Inputs, ORDINARY, Point, add};
use crate::level::Level;
use crate::{Answers, record};

/// No multiple of the lane count, so that the last lanes are padding.
const MEMBERS: usize = 21;

/// Every query of a set, about `place`. The order of the `for_each` calls is part of the answer.
pub fn ask(
    set: &impl ShapeSet<Vector = Point>,
    place: Point,
    answers: &mut Answers,
    inputs: &mut Inputs,
) {
    let a = &inputs.convex().translated(place);
    let ray = &Ray::new(add(inputs.point(), place), inputs.vector());
    let motion = inputs.vector();
    let options = SweepOptions::new().ignore_separating(true);
    let (mut overlaps, mut contacts) = (Vec::new(), Vec::new());
    let (mut ray_hits, mut sweep_hits) = (Vec::new(), Vec::new());
    set.for_each_overlap(a, |index| overlaps.push(index));
    set.for_each_contact(a, |contact| contacts.push(contact.index));
    set.for_each_ray_hit(ray, 4.0, |hit| ray_hits.push(hit.index));
    set.for_each_sweep_hit(a, motion, options, |hit| sweep_hits.push(hit.index));
    let mut manifolds = Vec::new();
    set.for_each_manifold(a, inputs.length() / 8.0, |manifold| {
        manifolds.push(manifold)
    });
    record!(answers;
        manifolds,
        set.ray_cast(ray, f32::INFINITY),
        set.ray_blocked(ray, 0.5, 2.0),
        set.sweep(a, motion),
        set.sweep_with(a, motion, options),
        set.rigid_sweep(a, RigidMotion::new(motion, inputs.spin(), place), 0.0),
        set.closest_point(ray.origin),
        (overlaps, contacts, ray_hits, sweep_hits),
    );
}

fn members<Batch: FromIterator<S>, S>(draw: impl FnMut() -> S) -> Batch {
    std::iter::repeat_with(draw).take(MEMBERS).collect()
}

/// Each kind of batch, a mesh of loose triangles, a compound and an `FnSet`.
pub fn batches(answers: &mut Answers, inputs: &mut Inputs) {
    let spheres: Spheres<Point> = members(|| inputs.sphere());
    let aabbs: Aabbs<Point> = members(|| inputs.aabb());
    let capsules: Capsules<Point> = members(|| inputs.capsule());
    let triangles: Triangles<Point> = members(|| inputs.triangle());
    let moving: MovingSpheres<Point> = members(|| (inputs.sphere(), inputs.vector()));
    let vertices: Vec<Point> = members(|| inputs.point());
    let indices: Vec<[u32; 3]> = members(|| [(); 3].map(|()| inputs.index(MEMBERS) as u32));
    let mesh = Mesh::new(&vertices, &indices).expect("the indices are in range");
    let parts: Vec<AnyConvex<Point>> = members(|| inputs.convex());
    let compound = Compound::new(parts.iter().cloned()).expect("the parts are valid");
    let bounds = compound.aabb().expect("there are parts");
    let step = (bounds.max[0] - bounds.min[0]) / 4.0;
    let found = FnSet::new(MEMBERS, bounds, step, |_, visit| {
        (parts.iter().enumerate()).for_each(|(index, part)| visit(index, part));
    });
    for _ in 0..100 {
        let place = add(inputs.vector(), inputs.vector());
        ask(&spheres, place, answers, inputs);
        ask(&aabbs, place, answers, inputs);
        ask(&capsules, place, answers, inputs);
        ask(&triangles, place, answers, inputs);
        ask(&mesh, place, answers, inputs);
        ask(&compound, place, answers, inputs);
        ask(&found, place, answers, inputs);
        record!(answers; moving.sweep(&inputs.sphere().translated(place), inputs.vector()));
    }
}

/// A tree through many changes. The order of its pairs shows every choice that it has made.
pub fn box_tree(answers: &mut Answers, inputs: &mut Inputs) {
    const BOXES: usize = 1_200;
    let scattered = |inputs: &mut Inputs| {
        let place = inputs.vector().map(|coordinate| coordinate * 16.0);
        inputs.aabb().translated(place)
    };
    let mut tree: BoxTree<Point> = (0..BOXES).map(|index| (index, scattered(inputs))).collect();
    for _ in 0..12 {
        let moves = tree
            .iter()
            .map(|(index, aabb)| (index, aabb.translated(inputs.vector())));
        tree.set_all(moves.collect::<Vec<_>>());
        for _ in 0..50 {
            tree.remove(inputs.index(BOXES));
            tree.set(inputs.index(BOXES), scattered(inputs));
        }
        let mut pairs = Vec::new();
        tree.for_each_pair(|a, b| pairs.push((a, b)));
        record!(answers; pairs);
        ask(&tree, [0.0; 3], answers, inputs);
    }
}

fn courtyard() -> (Level, Mesh<Point>) {
    let level = Level::generate(1);
    let mesh = Mesh::new(&level.vertices, &level.triangles).expect("a level is a valid mesh");
    (level, mesh)
}

/// Queries all over a level, and through its views.
pub fn level(answers: &mut Answers) {
    let (level, mesh) = courtyard();
    let inputs = &mut Inputs::new(ORDINARY);
    for _ in 0..500 {
        let place = level.vertices[inputs.index(level.vertices.len())];
        ask(&mesh, place, answers, inputs);
        ask(&mesh.one_sided(), place, answers, inputs);
        let placed = mesh.placed(inputs.rotation(), inputs.vector());
        ask(&placed, [0.0; 3], answers, inputs);
    }
}

/// Walks under gravity. Each frame starts where the last ended, so one wrong bit spreads.
pub fn walks(answers: &mut Answers) {
    let (_, mesh) = courtyard();
    let inputs = &mut Inputs::new(ORDINARY);
    let mover = Mover::new([0.0, 1.0, 0.0], 0.01)
        .max_slope(0.8)
        .step_height(0.3)
        .snap_distance(0.2);
    let walkers: [AnyConvex<Point>; 3] = [
        Capsule::new([0.0, 0.5, 0.0], [0.0, 1.5, 0.0], 0.4).into(),
        Sphere::new([0.0, 0.5, 0.0], 0.4).into(),
        Aabb::new([-0.4, 0.1, -0.4], [0.4, 1.9, 0.4]).into(),
    ];
    for mut walker in walkers {
        for _ in 0..20 {
            let [x, _, z] = inputs.vector();
            for _ in 0..100 {
                let movement = mover.move_and_slide(&walker, [x / 8.0, -0.1, z / 8.0], &mesh);
                walker = walker.translated(movement.displacement);
                record!(answers; movement);
            }
        }
    }
}
