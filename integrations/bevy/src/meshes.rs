//! Collision meshes from Bevy's meshes.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use bevy_asset::Assets;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_mesh::{Indices, Mesh, Mesh3d, MeshAccessError, PrimitiveTopology, VertexFormat};
use sweepcast::MeshError;
use sweepcast::world::Collider;

use crate::colliders::Hitbox;

/// Why a Bevy mesh gives no collision mesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConversionError {
    /// It is made of points, lines or strips.
    Topology(PrimitiveTopology),
    /// It has no `Mesh::ATTRIBUTE_POSITION`.
    NoPositions,
    /// Its positions are not three `f32` each, as after `compress_positions`.
    PositionFormat(VertexFormat),
    /// Its data has gone to the render world.
    Extracted,
    /// Its indices or its positions are faulty.
    Invalid(MeshError),
}

/// The triangles of a Bevy mesh, under the same indices.
///
/// # Errors
/// Unless it is a valid list of triangles with `f32` positions that are still in the main world.
pub fn collision_mesh(mesh: &Mesh) -> Result<sweepcast::Mesh<Vec3>, ConversionError> {
    if mesh.primitive_topology() != PrimitiveTopology::TriangleList {
        return Err(ConversionError::Topology(mesh.primitive_topology()));
    }
    let values = mesh.try_attribute(Mesh::ATTRIBUTE_POSITION)?;
    let Some(positions) = values.as_float3() else {
        return Err(ConversionError::PositionFormat(values.into()));
    };
    let vertices: Vec<Vec3> = positions.iter().copied().map(Vec3::from).collect();
    let built = match mesh.try_indices_option()? {
        Some(Indices::U16(indices)) => sweepcast::Mesh::from_flat_indices(&vertices, indices),
        Some(Indices::U32(indices)) => sweepcast::Mesh::from_flat_indices(&vertices, indices),
        None => sweepcast::Mesh::from_soup(&vertices),
    };
    built.map_err(ConversionError::Invalid)
}

/// Is replaced by a fixed [`Hitbox`] of the entity's `Mesh3d`, once that has loaded. A mesh that
/// cannot be converted is logged, and gets none.
#[derive(Component, Clone, Copy, Debug)]
pub struct LevelMesh;

pub(crate) fn build_level_meshes(
    waiting: Query<(Entity, &Mesh3d), With<LevelMesh>>,
    assets: If<Res<Assets<Mesh>>>,
    mut commands: Commands,
) {
    // The instances of a mesh that are ready in the same frame share one tree.
    let mut built = HashMap::new();
    for (entity, handle) in &waiting {
        let Some(mesh) = assets.get(handle) else {
            continue;
        };
        let shared = built
            .entry(handle.id())
            .or_insert_with(|| collision_mesh(mesh).map(Arc::new));
        commands.entity(entity).remove::<LevelMesh>();
        match shared {
            Ok(mesh) => {
                let collider = Collider::new(Arc::clone(mesh)).with_fixed(true);
                commands.entity(entity).insert(Hitbox(collider));
            }
            Err(error) => log::error!("entity {entity} gets no hitbox: {error}"),
        }
    }
}

impl From<MeshAccessError> for ConversionError {
    fn from(error: MeshAccessError) -> Self {
        match error {
            MeshAccessError::ExtractedToRenderWorld => Self::Extracted,
            MeshAccessError::NotFound => Self::NoPositions,
        }
    }
}

impl fmt::Display for ConversionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Topology(found) => write!(f, "the mesh is a {found:?}, not a TriangleList"),
            Self::NoPositions => f.write_str("the mesh has no positions"),
            Self::PositionFormat(found) => {
                write!(f, "the mesh's positions are {found:?}, not Float32x3")
            }
            Self::Extracted => f.write_str(
                "the mesh's data has gone to the render world; give it RenderAssetUsages::MAIN_WORLD",
            ),
            Self::Invalid(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for ConversionError {}
