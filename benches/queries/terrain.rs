//! Queries and edits on a height field and on voxels, and a mesh that deforms.

use std::cell::LazyCell;

use criterion::{Criterion, Throughput};
use glam::Vec3;
use sweepcast::ShapeSet;

use crate::manifolds::manifolds_on;
use crate::workloads::COUNT;
use crate::workloads::meshes::Scene;
use crate::workloads::terrain::{Blocks, DIMENSIONS, Hills, SAMPLES};
use crate::{Group, bench, group};

pub fn benches(criterion: &mut Criterion) {
    height_field(&mut group(criterion, "height field", COUNT));
    voxels(&mut group(criterion, "voxels", COUNT));
    mesh(&mut group(criterion, "deforming mesh", COUNT));
}

fn height_field(group: &mut Group) {
    let hills = LazyCell::new(|| Hills::new(SAMPLES[0]));
    let cast = |ray: &_| hills.field.ray_cast(ray, f32::INFINITY);
    bench(group, "ray", || hills.rays(), cast);
    bench(group, "ray down", || hills.rays_down(), cast);
    bench(
        group,
        "sweep capsule",
        || hills.capsule_sweeps(),
        |(capsule, motion)| hills.field.sweep(capsule, *motion),
    );
    bench(
        group,
        "manifolds of a capsule",
        || hills.capsule_sweeps(),
        |(capsule, motion)| manifolds_on(&hills.field, &capsule.translated(*motion)),
    );
    bench(
        group,
        "closest point",
        || hills.points(),
        |point| hills.field.closest_point(*point),
    );
    bench(
        group,
        "height at",
        || hills.points(),
        |point| hills.field.height_at([point.x, point.z]),
    );
    group.bench_function("edit", |bencher| {
        let (mut field, edits) = (hills.field.clone(), hills.edits());
        bencher.iter(|| {
            edits
                .iter()
                .try_for_each(|&(at, height)| field.set_height(at, height))
        });
    });
}

fn voxels(group: &mut Group) {
    let blocks = LazyCell::new(|| Blocks::new(DIMENSIONS[0]));
    bench(
        group,
        "ray",
        || blocks.rays(),
        |ray| blocks.voxels.ray_cast(ray, f32::INFINITY),
    );
    bench(
        group,
        "sweep box",
        || blocks.box_sweeps(),
        |(aabb, motion)| blocks.voxels.sweep(aabb, *motion),
    );
    bench(
        group,
        "manifolds of a box",
        || blocks.box_sweeps(),
        |(aabb, motion)| manifolds_on(&blocks.voxels, &aabb.translated(*motion)),
    );
    bench(
        group,
        "closest point",
        || blocks.points(),
        |point| blocks.voxels.closest_point(*point),
    );
    group.bench_function("edit", |bencher| {
        let (mut voxels, edits) = (blocks.voxels.clone(), blocks.edits());
        bencher.iter(|| {
            edits
                .iter()
                .try_for_each(|&(at, filled)| voxels.set(at, filled))
        });
    });
}

/// An element of an update is a triangle.
fn mesh(group: &mut Group) {
    let level = Scene::level();
    bench(
        group,
        "contains point",
        || level.points(),
        |point| level.mesh.contains_point(*point).then_some(()),
    );
    group.throughput(Throughput::Elements(level.triangles.len() as u64));
    group.bench_function("update", |bencher| {
        let mut mesh = level.mesh.clone();
        let raised: Vec<_> = mesh.triangles().map(|it| it.translated(Vec3::Y)).collect();
        bencher.iter(|| mesh.update_triangles(|index| raised[index]));
    });
}
