//! Bevy's meshes become ours.

use std::sync::Arc;

use bevy_asset::{Assets, RenderAssetUsages};
use bevy_math::Vec3;
use bevy_mesh::{Indices, Mesh, Mesh3d, PrimitiveTopology};
use bevy_shape::Cuboid;
use bevy_transform::components::Transform;
use sweepcast::world::Geometry;
use sweepcast::{Ray, ShapeSet};
use sweepcast_bevy::{Hitbox, LevelMesh, collision_mesh};

use crate::support::{app, assert_surface, colliders, spawn};

const SQUARE: [[f32; 3]; 4] = [
    [0.0, 1.0, 0.0],
    [0.0, 1.0, 4.0],
    [4.0, 1.0, 4.0],
    [4.0, 1.0, 0.0],
];

fn mesh_of(topology: PrimitiveTopology, positions: &[[f32; 3]]) -> Mesh {
    Mesh::new(topology, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions.to_vec())
}

fn square(indices: Indices) -> Mesh {
    mesh_of(PrimitiveTopology::TriangleList, &SQUARE).with_inserted_indices(indices)
}

#[test]
fn short_long_and_no_indices_give_the_same_triangles() {
    let short = square(Indices::U16(vec![0, 1, 2, 0, 2, 3]));
    let long = square(Indices::U32(vec![0, 1, 2, 0, 2, 3]));
    let soup = long.clone().with_duplicated_vertices();
    assert!(soup.indices().is_none());
    for source in [short, long, soup] {
        let mesh = collision_mesh(&source).unwrap();
        assert_eq!(mesh.len(), 2);
        let corners = [0, 2, 3].map(|index| Vec3::from(SQUARE[index]));
        assert_eq!(mesh.triangle(1).vertices(), corners);
        let down = Ray::new(Vec3::new(3.0, 5.0, 1.0), Vec3::NEG_Y);
        let found = mesh.ray_cast(&down, 9.0).unwrap();
        assert_eq!((found.index, found.hit.t), (1, 4.0));
    }
}

#[test]
fn each_fault_is_named() {
    let list = PrimitiveTopology::TriangleList;
    let mut compressed = Mesh::from(Cuboid::from_length(1.0));
    compressed.compress_positions().unwrap();
    let mut extracted = Mesh::from(Cuboid::from_length(1.0));
    extracted.take_gpu_data().unwrap();

    for (mesh, message) in [
        (
            mesh_of(PrimitiveTopology::TriangleStrip, &SQUARE),
            "the mesh is a TriangleStrip, not a TriangleList",
        ),
        (
            mesh_of(PrimitiveTopology::LineList, &SQUARE),
            "the mesh is a LineList, not a TriangleList",
        ),
        (
            Mesh::new(list, RenderAssetUsages::default()),
            "the mesh has no positions",
        ),
        (
            compressed,
            "the mesh's positions are Snorm16x4, not Float32x3",
        ),
        (
            extracted,
            "the mesh's data has gone to the render world; give it RenderAssetUsages::MAIN_WORLD",
        ),
        (
            square(Indices::U16(vec![0, 1, 4])),
            "triangle 0 uses vertex 4, but there are only 4 vertices",
        ),
        (
            mesh_of(list, &SQUARE),
            "triangle 1 is incomplete: the list's length, 4, is no multiple of three",
        ),
        (mesh_of(list, &[[f32::NAN; 3]; 3]), "vertex 0 is not finite"),
    ] {
        assert_eq!(collision_mesh(&mesh).unwrap_err().to_string(), message);
    }
}

#[test]
fn a_level_waits_for_its_asset_and_its_instances_share_a_tree() {
    let mut app = app();
    let mut assets = Assets::<Mesh>::default();
    let late = assets.reserve_handle();
    let lines = assets.add(mesh_of(PrimitiveTopology::LineList, &SQUARE));
    app.insert_resource(assets);
    let refused = spawn(&mut app, (Mesh3d(lines), LevelMesh));
    let instances = [5.0, 9.0].map(|x| {
        let place = Transform::from_xyz(x, 0.0, 0.0).with_scale(Vec3::new(2.0, 1.0, -1.0));
        spawn(&mut app, (Mesh3d(late.clone()), LevelMesh, place))
    });
    app.update();
    assert_eq!(colliders(&app).count(), 0);
    let refused = app.world().entity(refused);
    assert!(!refused.contains::<LevelMesh>() && !refused.contains::<Hitbox>());

    let mut assets = app.world_mut().resource_mut::<Assets<Mesh>>();
    let cube = Mesh::from(Cuboid::from_length(1.0));
    assets.insert(&late, cube).unwrap();
    app.update();
    assert_surface(&app, instances[0], [4.0, 0.0, 0.0], Vec3::X);
    assert_surface(&app, instances[1], [10.0, 0.0, 0.0], Vec3::NEG_X);

    let geometries: Vec<_> = colliders(&app)
        .iter()
        .map(|entry| entry.1.geometry())
        .collect();
    assert!(matches!(geometries[..], [Geometry::Mesh(a), Geometry::Mesh(b)] if Arc::ptr_eq(a, b)));
}
