//! `cargo bench`: the throughput of the hot queries.

mod box_tree;
mod hulls;
mod manifolds;
mod mover;
mod sets;
mod singles;
mod terrain;
#[path = "../workloads/mod.rs"]
mod workloads;
mod world;

use std::cell::LazyCell;
use std::hint::black_box;
use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, SamplingMode, Throughput};

type Group<'a> = BenchmarkGroup<'a, WallTime>;

/// A group whose iterations are each a pass over a whole workload of `elements`.
fn group<'a>(criterion: &'a mut Criterion, name: &str, elements: usize) -> Group<'a> {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat);
    group.throughput(Throughput::Elements(elements as u64));
    group
}

/// Times a caller that branches on each result and consumes each hit whole.
/// The inputs are made only if the benchmark is chosen.
fn bench<I, T>(
    group: &mut Group,
    name: &str,
    inputs: impl FnOnce() -> Vec<I>,
    query: impl Fn(&I) -> Option<T>,
) {
    let inputs = LazyCell::new(inputs);
    group.bench_function(name, |bencher| {
        let inputs = inputs.as_slice();
        bencher.iter(|| {
            for input in inputs {
                if let Some(hit) = query(input) {
                    black_box(hit);
                }
            }
        });
    });
}

fn main() {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(1000))
        .sample_size(10)
        .nresamples(10_000)
        .configure_from_args();
    singles::benches(&mut criterion);
    hulls::benches(&mut criterion);
    manifolds::benches(&mut criterion);
    sets::benches(&mut criterion);
    terrain::benches(&mut criterion);
    box_tree::benches(&mut criterion);
    world::benches(&mut criterion);
    mover::benches(&mut criterion);
    criterion.final_summary();
}
