//! A walking frame, beside the single capsule sweep that it is measured in, and a crowd in a world.

use criterion::{Criterion, Throughput};
use sweepcast::ShapeSet;

use crate::workloads::crowd::{Crowd, WALKERS};
use crate::workloads::meshes::{Scene, level_name};
use crate::workloads::{COUNT, walk};
use crate::{bench, group};

pub fn benches(criterion: &mut Criterion) {
    let (scene, mover) = (Scene::level(), walk::mover());
    let group = &mut group(criterion, &format!("mover {}", level_name()), COUNT);
    bench(
        group,
        "walking frame",
        || walk::frames(&scene),
        |(capsule, motion)| Some(mover.move_and_slide(capsule, *motion, &scene.mesh)),
    );
    bench(
        group,
        "one capsule sweep",
        || scene.capsule_sweeps(),
        |(capsule, motion)| scene.mesh.sweep(capsule, *motion),
    );

    // An element is one character in one frame.
    let mut crowd = Crowd::new();
    group.throughput(Throughput::Elements(WALKERS as u64));
    group.bench_function("crowd in a world", |bencher| {
        bencher.iter(|| {
            crowd.walk_through_world();
            crowd.end_frame();
        });
    });
}
