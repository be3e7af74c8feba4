//! Queries on batches, compounds and meshes.

use std::cell::LazyCell;

use criterion::{Criterion, Throughput};
use glam::Vec3;
use sweepcast::batch::{Aabbs, MovingSpheres, Triangles};
use sweepcast::{Compound, Mesh, Obb, ShapeSet};

use crate::workloads::COUNT;
use crate::workloads::batches::{MEMBERS, QUERIES, SPREAD};
use crate::workloads::meshes::{Scene, TERRAIN_TRIANGLES, level_name};
use crate::{Group, bench, group};

pub fn benches(criterion: &mut Criterion) {
    batches(&mut group(criterion, "batch", QUERIES * MEMBERS));
    compound(&mut group(criterion, "compound", QUERIES));

    let level = Scene::level();
    let mut level_group = group(criterion, &format!("mesh {}", level_name()), COUNT);
    mesh_queries(&mut level_group, || &level);
    level_group.throughput(Throughput::Elements(level.triangles.len() as u64));
    level_group.bench_function("build", |bencher| {
        bencher.iter(|| Mesh::new(&level.vertices, &level.triangles));
    });
    level_group.finish();

    let terrain = LazyCell::new(|| Scene::terrain(TERRAIN_TRIANGLES));
    mesh_queries(&mut group(criterion, "mesh terrain", COUNT), || &terrain);
}

/// An element is one query against one member.
fn batches(group: &mut Group) {
    let members = SPREAD.moving_members();
    let spheres: MovingSpheres<Vec3> = members.iter().copied().collect();
    bench(
        group,
        "sweep moving spheres",
        || SPREAD.sweeps(&members),
        |(sphere, motion)| spheres.sweep(sphere, *motion),
    );

    let members = SPREAD.members();
    let aabbs: Aabbs<Vec3> = members.iter().copied().collect();
    bench(
        group,
        "ray aabbs",
        || SPREAD.rays(&members),
        |ray| aabbs.ray_cast(ray, f32::INFINITY),
    );

    let members = SPREAD.members();
    let triangles: Triangles<Vec3> = members.iter().copied().collect();
    bench(
        group,
        "ray triangles",
        || SPREAD.rays(&members),
        |ray| triangles.ray_cast(ray, f32::INFINITY),
    );
    bench(
        group,
        "closest triangles",
        || SPREAD.points(),
        |point| triangles.closest_point(*point),
    );
}

fn compound(group: &mut Group) {
    let parts: Vec<Obb<Vec3>> = SPREAD.members();
    let compound = Compound::new(parts.iter().copied()).expect("the boxes are valid");
    bench(
        group,
        "ray",
        || SPREAD.rays(&parts),
        |ray| compound.ray_cast(ray, f32::INFINITY),
    );
    bench(
        group,
        "closest point",
        || SPREAD.points(),
        |point| compound.closest_point(*point),
    );
}

/// An element is one query.
fn mesh_queries<'a>(group: &mut Group, scene: impl Fn() -> &'a Scene) {
    bench(
        group,
        "ray",
        || scene().rays(),
        |ray| scene().mesh.ray_cast(ray, f32::INFINITY),
    );
    bench(
        group,
        "ray blocked",
        || scene().rays(),
        |ray| {
            scene()
                .mesh
                .ray_blocked(ray, 0.0, f32::INFINITY)
                .then_some(())
        },
    );
    bench(
        group,
        "sweep sphere",
        || scene().sphere_sweeps(),
        |(sphere, motion)| scene().mesh.sweep(sphere, *motion),
    );
    bench(
        group,
        "sweep capsule",
        || scene().capsule_sweeps(),
        |(capsule, motion)| scene().mesh.sweep(capsule, *motion),
    );
    bench(
        group,
        "closest point",
        || scene().points(),
        |point| scene().mesh.closest_point(*point),
    );
}
