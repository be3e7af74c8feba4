//! The serde form of a height field. The pyramid is built again, so it is free to change.
//!
//! The names and their order here are a stored format, and never change.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::HeightField;
use crate::grid::{GridError, MAX_MEMBERS};
use crate::math::{Vector, Xyz};
use crate::primitives::BoundedList;

#[derive(Serialize, Deserialize)]
#[serde(rename = "HeightField")]
struct PlainHeightField<Heights> {
    origin: Xyz,
    cell_size: [f32; 2],
    samples: [usize; 2],
    heights: Heights,
    /// Cells, as `set_hole` takes them.
    holes: BoundedList<[usize; 2], { MAX_MEMBERS / 2 }>,
}

/// A single row of cells has the most samples.
type LoadedHeightField = PlainHeightField<BoundedList<f32, { MAX_MEMBERS + 2 }>>;

impl<V: Vector> Serialize for HeightField<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let samples = self.samples();
        let cells = (0..samples[1] - 1).flat_map(|z| (0..samples[0] - 1).map(move |x| [x, z]));
        let plain = PlainHeightField {
            origin: self.origin().into(),
            cell_size: self.cell_size(),
            samples,
            heights: self.heights(),
            holes: BoundedList(cells.filter(|&cell| self.is_hole(cell)).collect()),
        };
        plain.serialize(serializer)
    }
}

impl LoadedHeightField {
    fn load<V: Vector>(self) -> Result<HeightField<V>, GridError> {
        let origin = self.origin.into();
        let mut field = HeightField::new(origin, self.cell_size, self.samples, &self.heights.0)?;
        for cell in self.holes.0 {
            field.set_hole(cell, true)?;
        }
        Ok(field)
    }
}

/// What [`HeightField::new`] or [`set_hole`](HeightField::set_hole) would refuse fails to load, with
/// its message.
impl<'de, V: Vector> Deserialize<'de> for HeightField<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        (LoadedHeightField::deserialize(deserializer)?.load()).map_err(D::Error::custom)
    }
}
