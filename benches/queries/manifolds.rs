//! The manifolds of pairs that touch, and of a box on a level.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use glam::Vec3;
use sweepcast::{Capsule, Convex, Cylinder, Obb, ShapeSet, manifold};

use crate::workloads::COUNT;
use crate::workloads::meshes::{Scene, level_name};
use crate::workloads::random::Sample;
use crate::workloads::rocks::Rock16;
use crate::workloads::touching::{LEVEL_COUNT, Landing, MARGIN, landed, stacked, tumbled};
use crate::{Group, bench, group};

pub fn benches(criterion: &mut Criterion) {
    let group = &mut group(criterion, "manifold", COUNT);
    bench(group, "obb-obb stacked", stacked, |(a, b)| {
        manifold(a, b, MARGIN)
    });
    pair::<Obb<Vec3>, Obb<Vec3>>(group);
    pair::<Capsule<Vec3>, Obb<Vec3>>(group);
    pair::<Cylinder<Vec3>, Obb<Vec3>>(group);
    pair::<Rock16, Rock16>(group);

    let scene = Scene::level();
    group.throughput(Throughput::Elements(LEVEL_COUNT as u64));
    bench(
        group,
        &format!("obb on {}", level_name()),
        || landed(&scene, Landing::Tumbled),
        |shape| manifolds_on(&scene.mesh, shape),
    );
}

/// Consumes each manifold of a shape on a set.
pub fn manifolds_on(
    set: &impl ShapeSet<Vector = Vec3>,
    shape: &impl Convex<Vector = Vec3>,
) -> Option<()> {
    set.for_each_manifold(shape, MARGIN, |found| _ = black_box(found));
    Some(())
}

fn pair<A: Sample, B: Sample>(group: &mut Group) {
    let name = format!("{}-{}", A::name(), B::name());
    bench(group, &name, tumbled::<A, B>, |(a, b)| {
        manifold(a.shape(), b.shape(), MARGIN)
    });
}
