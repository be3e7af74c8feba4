//! `HeightField` and `Voxels` against parry's.

use std::cell::LazyCell;

use glam::{IVec3, Vec3};
use parry3d::math::Pose;
use parry3d::query::{DefaultQueryDispatcher, RayCast, ShapeCastHit, details};
use parry3d::shape;
use parry3d::utils::Array2;
use sweepcast::{Mesh, Ray, ShapeSet, Triangle};

use crate::parry::{self, ToParry};
use crate::race::{Outcome, Race, time};
use crate::table::Table;
use crate::table::Target::{self, AtMost, Times};
use crate::workloads::COUNT;
use crate::workloads::meshes::{Scene, TERRAIN_TRIANGLES};
use crate::workloads::terrain::{Blocks, DIMENSIONS, Hills, SAMPLES};

/// A row's name, how it is measured, and its target at the usual size.
type TerrainRow<Rivals> = (&'static str, fn(Race, &Rivals) -> Outcome, Target);

const FIELD_ROWS: [TerrainRow<Fields>; 5] = [
    (
        "ray",
        |race, it| rays(race, &it.hills.rays(), &it.hills.field, &it.peer),
        Times(4.0),
    ),
    ("ray down", rays_down, Times(1.3)),
    ("sweep capsule", capsule_sweep, Times(20.0)),
    ("edit, against 65 × 65", field_edit, Target::None),
    ("heap per cell", field_heap, AtMost(5.0)),
];

const VOXEL_ROWS: [TerrainRow<Cubes>; 4] = [
    (
        "ray",
        |race, it| rays(race, &it.blocks.rays(), &it.blocks.voxels, &it.peer),
        Times(4.0),
    ),
    ("sweep box", box_sweep, Times(12.0)),
    ("edit", voxel_edit, Times(4.0)),
    ("heap per voxel", voxel_heap, AtMost(1.3)),
];

pub fn rows(table: &mut Table) {
    sized_rows(table, "terrain", 0);
    // With the heights in the cache, the arithmetic shows and not the wait for memory.
    table.row(
        "terrain field of 257 × 257 ray down",
        Target::None,
        |race| rays_down(race, &Fields::new(257)),
    );
    table.row(
        "terrain mesh update, against a build",
        Target::None,
        mesh_update,
    );
}

/// The same rows with ten times the cells and the voxels.
pub fn scaling(table: &mut Table) {
    sized_rows(table, "scaling 10× terrain", 1);
}

fn sized_rows(table: &mut Table, prefix: &str, size: usize) {
    let target_at_size = |target: Target| if size == 0 { target } else { Target::None };
    let fields = LazyCell::new(|| Fields::new(SAMPLES[size]));
    for (name, measure, target) in FIELD_ROWS {
        let name = format!("{prefix} field {name}");
        table.row(&name, target_at_size(target), |race| measure(race, &fields));
    }
    let cubes = LazyCell::new(|| Cubes::new(DIMENSIONS[size]));
    for (name, measure, target) in VOXEL_ROWS {
        let name = format!("{prefix} voxels {name}");
        table.row(&name, target_at_size(target), |race| measure(race, &cubes));
    }
}

/// The same triangles in both libraries.
struct Fields {
    hills: Hills,
    peer: shape::HeightField,
}

impl Fields {
    fn new(samples: usize) -> Self {
        let (hills, width) = (Hills::new(samples), (samples - 1) as f32);
        let heights = Array2::from_fn(samples, samples, |z, x| {
            hills.field.heights()[z * samples + x]
        });
        let peer = shape::HeightField::new(heights, Vec3::new(width, 1.0, width));
        Self { hills, peer }
    }
}

/// The same voxels in both libraries.
struct Cubes {
    blocks: Blocks,
    peer: shape::Voxels,
}

impl Cubes {
    fn new(width: usize) -> Self {
        let blocks = Blocks::new(width);
        let columns = blocks.columns.iter().enumerate();
        let filled: Vec<IVec3> = columns
            .flat_map(|(index, &top)| (0..top).map(move |y| key([index % width, y, index / width])))
            .collect();
        let peer = shape::Voxels::new(Vec3::ONE, &filled);
        Self { blocks, peer }
    }
}

fn key(voxel: [usize; 3]) -> IVec3 {
    voxel.map(|coordinate| coordinate as i32).into()
}

fn rays(
    race: Race,
    rays: &[Ray<Vec3>],
    set: &impl ShapeSet<Vector = Vec3>,
    peer: &impl RayCast,
) -> Outcome {
    race.run(
        rays,
        |ray| Some(set.ray_cast(ray, f32::INFINITY)?.hit.t),
        parry::ray,
        |ray| peer.cast_local_ray(ray, f32::MAX, true),
    )
}

fn rays_down(race: Race, Fields { hills, peer }: &Fields) -> Outcome {
    rays(race, &hills.rays_down(), &hills.field, peer)
}

fn capsule_sweep(race: Race, Fields { hills, peer }: &Fields) -> Outcome {
    sweeps(
        race,
        &hills.capsule_sweeps(),
        &hills.field,
        |pose, motion, capsule| {
            let (dispatcher, options) = (&DefaultQueryDispatcher, parry::until(1.0));
            details::cast_shapes_heightfield_shape(dispatcher, pose, motion, peer, capsule, options)
                .expect("parry sweeps capsules")
        },
    )
}

fn box_sweep(race: Race, Cubes { blocks, peer }: &Cubes) -> Outcome {
    sweeps(
        race,
        &blocks.box_sweeps(),
        &blocks.voxels,
        |pose, motion, cuboid| {
            let (dispatcher, options) = (&DefaultQueryDispatcher, parry::until(1.0));
            details::cast_shapes_voxels_shape(dispatcher, pose, motion, peer, cuboid, options)
        },
    )
}

fn sweeps<A: ToParry>(
    race: Race,
    sweeps: &[(A, Vec3)],
    set: &impl ShapeSet<Vector = Vec3>,
    peer: impl Fn(&Pose, Vec3, &A::Parry) -> Option<ShapeCastHit>,
) -> Outcome {
    race.run(
        sweeps,
        |(shape, motion)| {
            set.sweep(shape, *motion)
                .map(|first| (first.hit.t, first.hit.normal))
        },
        |(shape, motion)| (shape.posed(), *motion),
        |(posed, motion)| peer(&posed.pose, *motion, &posed.shape).map(parry::time_and_normal),
    )
}

/// parry's heights cannot be changed, so the peer is a small field of our own.
fn field_edit(race: Race, Fields { hills, .. }: &Fields) -> Outcome {
    let [mut large, mut small] = [hills, &Hills::new(65)].map(|hills| {
        let (mut field, edits) = (hills.field.clone(), hills.edits());
        move || {
            time(|| {
                edits
                    .iter()
                    .try_for_each(|&(at, height)| field.set_height(at, height))
            })
        }
    });
    let seconds = race.take_turns(&mut large, &mut small);
    Outcome::costs(seconds.map(|time| time * 1e9), "ns").per(COUNT)
}

fn voxel_edit(race: Race, Cubes { blocks, peer }: &Cubes) -> Outcome {
    let (mut voxels, mut peer, edits) = (blocks.voxels.clone(), peer.clone(), blocks.edits());
    let peer_edits: Vec<_> = edits
        .iter()
        .map(|&(at, filled)| (key(at), filled))
        .collect();
    let mut ours = || {
        time(|| {
            edits
                .iter()
                .try_for_each(|&(at, filled)| voxels.set(at, filled))
        })
    };
    let mut theirs = || {
        time(|| {
            for &(at, filled) in &peer_edits {
                peer.set_voxel(at, filled);
            }
        })
    };
    let seconds = race.take_turns(&mut ours, &mut theirs);
    Outcome::costs(seconds.map(|time| time * 1e9), "ns").per(edits.len())
}

/// The meshes' terrain, for each triangle, against our own `Mesh::new`.
fn mesh_update(race: Race) -> Outcome {
    let Scene {
        vertices,
        triangles,
        mut mesh,
    } = Scene::terrain(TERRAIN_TRIANGLES);
    let triangle = |index: usize| {
        let [a, b, c] = triangles[index].map(|vertex| vertices[vertex as usize]);
        Triangle::new(a, b, c)
    };
    let mut update = || time(|| mesh.update_triangles(triangle));
    let seconds = race.take_turns(&mut update, &mut || {
        time(|| Mesh::new(&vertices, &triangles))
    });
    Outcome::costs(seconds.map(|time| time * 1e9), "ns").per(triangles.len())
}

fn field_heap(_: Race, Fields { hills, peer }: &Fields) -> Outcome {
    let theirs = size_of_val(peer.heights().data()) + size_of_val(peer.cells_statuses().data());
    let bytes = [hills.field.heap_bytes(), theirs];
    Outcome::costs(bytes.map(|bytes| bytes as f64), "B").per(hills.field.len() / 2)
}

/// For each voxel of the cube, half of which are filled.
fn voxel_heap(_: Race, Cubes { blocks, peer }: &Cubes) -> Outcome {
    let bytes = [blocks.voxels.heap_bytes(), peer.heap_memory_size()];
    Outcome::costs(bytes.map(|bytes| 8.0 * bytes as f64), "bit").per(blocks.voxels.len())
}
