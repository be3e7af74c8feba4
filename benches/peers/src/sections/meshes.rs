//! `Mesh` against parry's `TriMesh`.

use std::cell::LazyCell;

use glam::Vec3;
use parry3d::query::{DefaultQueryDispatcher, PointQuery, RayCast, details};
use parry3d::shape::TriMesh;
use sweepcast::{Mesh, ShapeSet};

use crate::parry::{self, ToParry};
use crate::race::{Outcome, Race, time};
use crate::table::Table;
use crate::table::Target::{self, AtMost, Times};
use crate::workloads::meshes::{Scene, TERRAIN_TRIANGLES, level_name};

/// A row's name, how it is measured, and its targets on the level and on the terrain.
type MeshRow = (&'static str, fn(Race, &Rivals) -> Outcome, [Target; 2]);

const ROWS: [MeshRow; 7] = [
    ("ray", ray, [Times(3.3), Times(3.8)]),
    ("ray blocked", ray_blocked, [Times(4.2), Times(4.1)]),
    ("sweep sphere", sphere_sweep, [Times(22.0), Times(13.0)]),
    ("sweep capsule", capsule_sweep, [Times(22.0), Times(13.0)]),
    ("closest point", closest_point, [Times(4.0), Times(3.0)]),
    ("build", build, [Times(1.7); 2]),
    ("heap per triangle", heap, [AtMost(60.0); 2]),
];

pub fn rows(table: &mut Table) {
    let level = format!("mesh {}", level_name());
    scene_rows(table, &level, Scene::level, |[target, _]| target);
    let terrain = || Scene::terrain(TERRAIN_TRIANGLES);
    scene_rows(table, "mesh terrain", terrain, |[_, target]| target);
}

/// The same rows on terrains of 10 thousand to 10 million triangles.
pub fn scaling(table: &mut Table) {
    for (name, power) in [("10k", 4), ("100k", 5), ("1M", 6), ("10M", 7)] {
        let terrain = || Scene::terrain(10_usize.pow(power));
        scene_rows(table, &format!("scaling {name}"), terrain, |_| Target::None);
    }
}

fn scene_rows(
    table: &mut Table,
    prefix: &str,
    scene: impl FnOnce() -> Scene,
    pick_target: fn([Target; 2]) -> Target,
) {
    let rivals = LazyCell::new(|| {
        let scene = scene();
        let peer = tri_mesh(scene.vertices.clone(), scene.triangles.clone());
        Rivals { scene, peer }
    });
    for (name, measure, targets) in ROWS {
        let name = format!("{prefix} {name}");
        table.row(&name, pick_target(targets), |race| measure(race, &rivals));
    }
}

/// The same triangles in both libraries.
struct Rivals {
    scene: Scene,
    peer: TriMesh,
}

fn tri_mesh(vertices: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> TriMesh {
    TriMesh::new(vertices, triangles).expect("a level has triangles")
}

fn ray(race: Race, Rivals { scene, peer }: &Rivals) -> Outcome {
    race.run(
        &scene.rays(),
        |ray| Some(scene.mesh.ray_cast(ray, f32::INFINITY)?.hit.t),
        parry::ray,
        |ray| peer.cast_local_ray(ray, f32::MAX, true),
    )
}

fn ray_blocked(race: Race, Rivals { scene, peer }: &Rivals) -> Outcome {
    race.run(
        &scene.rays(),
        |ray| {
            scene
                .mesh
                .ray_blocked(ray, 0.0, f32::INFINITY)
                .then_some(())
        },
        parry::ray,
        |ray| peer.intersects_local_ray(ray, f32::MAX).then_some(()),
    )
}

fn sphere_sweep(race: Race, rivals: &Rivals) -> Outcome {
    sweep(race, rivals, &rivals.scene.sphere_sweeps())
}

fn capsule_sweep(race: Race, rivals: &Rivals) -> Outcome {
    sweep(race, rivals, &rivals.scene.capsule_sweeps())
}

fn sweep<A: ToParry>(race: Race, Rivals { scene, peer }: &Rivals, sweeps: &[(A, Vec3)]) -> Outcome {
    race.run(
        sweeps,
        |(shape, motion)| {
            let first = scene.mesh.sweep(shape, *motion)?;
            Some((first.hit.t, first.hit.normal))
        },
        |(shape, motion)| (shape.posed(), *motion),
        |(posed, motion)| {
            details::cast_shapes_composite_shape_shape(
                &DefaultQueryDispatcher,
                &posed.pose,
                *motion,
                peer,
                &posed.shape,
                parry::until(1.0),
            )
            .map(parry::time_and_normal)
        },
    )
}

fn closest_point(race: Race, Rivals { scene, peer }: &Rivals) -> Outcome {
    race.run(
        &scene.points(),
        |point| Some(scene.mesh.closest_point(*point)?.hit),
        |point| *point,
        |point| Some(peer.project_local_point(*point, true).point),
    )
}

fn build(race: Race, Rivals { scene, .. }: &Rivals) -> Outcome {
    let mut ours = || time(|| Mesh::new(&scene.vertices, &scene.triangles));
    let mut theirs = || {
        // parry keeps the buffers that it is given; copying them is not counted against it.
        let (vertices, triangles) = (scene.vertices.clone(), scene.triangles.clone());
        time(|| tri_mesh(vertices, triangles))
    };
    let seconds = race.take_turns(&mut ours, &mut theirs);
    Outcome::costs(seconds.map(|time| time * 1e3), "ms")
}

fn heap(_: Race, Rivals { scene, peer }: &Rivals) -> Outcome {
    let bytes = [scene.mesh.heap_bytes(), peer.heap_memory_size()];
    Outcome::costs(bytes.map(|bytes| bytes as f64), "B").per(scene.triangles.len())
}
