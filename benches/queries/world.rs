//! Changes and queries of a `CollisionWorld`.

use criterion::{Criterion, Throughput};
use sweepcast::ShapeSet;

use crate::workloads::boxes::QUERIES;
use crate::workloads::capsules::Capsules;
use crate::{bench, group};

const CAPSULES: usize = 10_000;

pub fn benches(criterion: &mut Criterion) {
    let mut capsules = Capsules::new(CAPSULES);
    let mut ours = capsules.world([0.0; 3]);
    let group = &mut group(criterion, "world", QUERIES);
    bench(
        group,
        "sweep capsule",
        || capsules.sweeps(|_| true),
        |(capsule, motion)| ours.world.sweep(capsule, *motion),
    );
    bench(
        group,
        "ray",
        || capsules.swarm.rays(),
        |ray| ours.world.ray_cast(ray, f32::INFINITY),
    );

    // An element is one collider in one frame.
    group.throughput(Throughput::Elements(CAPSULES as u64));
    group.bench_function("all move, overlapping pairs", |bencher| {
        bencher.iter(|| {
            capsules.swarm.advance_all();
            ours.frame(&capsules)
        });
    });
}
