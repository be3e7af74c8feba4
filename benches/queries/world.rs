//! Changes and queries of a `CollisionWorld`.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use sweepcast::ShapeSet;
use sweepcast::world::TouchTracker;

use crate::workloads::boxes::QUERIES;
use crate::workloads::capsules::Capsules;
use crate::workloads::touching::MARGIN;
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
    group.bench_function("manifold pairs", |bencher| {
        bencher.iter(|| (ours.world).for_each_manifold_pair(MARGIN, |pair| _ = black_box(pair)));
    });
    group.bench_function("track touches", |bencher| {
        let mut tracker = TouchTracker::new();
        bencher.iter(|| tracker.update(&ours.world, |event| _ = black_box(event)));
    });
}
