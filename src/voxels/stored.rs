//! The serde form of voxels: a bit for each. The tree is built again, so it is free to change.
//!
//! The names and their order here are a stored format, and never change.

use alloc::vec;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Voxels;
use super::tree::{Tree, checked_lattice};
use crate::grid::{GridError, MAX_MEMBERS};
use crate::math::{Vector, Xyz};
use crate::primitives::BoundedList;
use crate::set::ShapeSet;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Voxels")]
struct PlainVoxels {
    origin: Xyz,
    voxel_size: Xyz,
    dimensions: [usize; 3],
    /// Voxel `index` is bit `index % 8` of byte `index / 8`. Empty ones are stored too, so that
    /// short data cannot call for a large grid.
    bits: BoundedList<u8, { MAX_MEMBERS / 8 }>,
}

impl<V: Vector> Serialize for Voxels<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut bits, mut index) = (vec![0; self.len().div_ceil(8)], 0);
        self.tree.lattice.all_cells().for_each(|voxel| {
            bits[index / 8] |= u8::from(self.tree.get(voxel)) << (index % 8);
            index += 1;
        });
        let plain = PlainVoxels {
            origin: self.origin().into(),
            voxel_size: self.voxel_size().into(),
            dimensions: self.dimensions(),
            bits: BoundedList(bits),
        };
        plain.serialize(serializer)
    }
}

impl PlainVoxels {
    fn load(self) -> Result<Tree, GridError> {
        let lattice = checked_lattice(self.origin, self.voxel_size, self.dimensions)?;
        let (bits, count) = (self.bits.0, lattice.counts.element_product() as usize);
        if bits.len() != count.div_ceil(8) {
            return Err(GridError::WrongLength {
                field: "bits",
                len: bits.len(),
                expected: count.div_ceil(8),
            });
        }
        let mut indices = 0..count;
        let is_set = |index: usize| bits[index / 8] >> (index % 8) & 1 != 0;
        Ok(Tree::from_fn(lattice, |_| {
            indices.next().is_some_and(is_set)
        }))
    }
}

/// What [`Voxels::new`] would refuse fails to load, with its message.
impl<'de, V: Vector> Deserialize<'de> for Voxels<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let tree = PlainVoxels::deserialize(deserializer)?.load();
        tree.map(Self::of).map_err(D::Error::custom)
    }
}
