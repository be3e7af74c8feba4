//! Changes and queries of a `BoxTree`.

use criterion::{Criterion, Throughput};
use sweepcast::ShapeSet;

use crate::workloads::boxes::{QUERIES, Swarm};
use crate::{bench, group};

const BOXES: usize = 10_000;

pub fn benches(criterion: &mut Criterion) {
    let mut swarm = Swarm::new(BOXES);
    let mut tree = swarm.tree();
    let group = &mut group(criterion, "box tree", QUERIES);
    bench(
        group,
        "ray",
        || swarm.rays(),
        |ray| tree.ray_cast(ray, f32::INFINITY),
    );
    bench(
        group,
        "box query",
        || swarm.regions(),
        |region| {
            let mut sum = 0;
            tree.for_each_overlap(region, |index| sum += index);
            Some(sum)
        },
    );

    // An element is one box in one frame.
    group.throughput(Throughput::Elements(BOXES as u64));
    group.bench_function("all move, all pairs", |bencher| {
        bencher.iter(|| {
            let mut sum = 0;
            swarm.advance_all();
            tree.set_all(swarm.indexed());
            tree.for_each_pair(|a, b| sum += a ^ b);
            sum
        });
    });
    group.bench_function("remove and insert each", |bencher| {
        bencher.iter(|| {
            for (index, aabb) in swarm.indexed() {
                tree.remove(index);
                tree.set(index, aabb);
            }
        });
    });
}
