//! The serde form of a mesh: vertices and indices. The tree is built again, so it is free to change.
//!
//! The names and their order here are a stored format, and never change.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Mesh;
use crate::bvh::MAX_ITEMS;
use crate::math::{Vector, Xyz};
use crate::primitives::BoundedList;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Mesh")]
struct PlainMesh {
    vertices: BoundedList<Xyz, { 3 * MAX_ITEMS }>,
    triangles: BoundedList<[u32; 3], MAX_ITEMS>,
}

/// Corners with the same bits are stored once.
impl<V: Vector> Serialize for Mesh<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut vertices, mut indices) = (Vec::new(), BTreeMap::new());
        let mut index_of = |corner: V| {
            let corner: Xyz = corner.into();
            *indices.entry(corner.map(f32::to_bits)).or_insert_with(|| {
                vertices.push(corner);
                vertices.len() as u32 - 1
            })
        };
        let triangles = self
            .triangles()
            .map(|triangle| triangle.vertices().map(&mut index_of));
        let plain = PlainMesh {
            triangles: BoundedList(triangles.collect()),
            vertices: BoundedList(vertices),
        };
        plain.serialize(serializer)
    }
}

/// What [`Mesh::new`] would refuse fails to load, with its message.
impl<'de, V: Vector> Deserialize<'de> for Mesh<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let PlainMesh {
            vertices: BoundedList(vertices),
            triangles: BoundedList(triangles),
        } = PlainMesh::deserialize(deserializer)?;
        Self::build(&vertices, triangles.len(), &|index| triangles[index]).map_err(D::Error::custom)
    }
}
