//! The serde form of a compound: its parts. The tree is built again, so it is free to change.
//!
//! The names here are a stored format, and never change.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Compound, MAX_PARTS};
use crate::math::Vector;
use crate::primitives::{AnyConvex, BoundedList};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Compound")]
struct PlainCompound<Parts> {
    parts: Parts,
}

impl<V: Vector> Serialize for Compound<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let parts = self.parts();
        PlainCompound { parts }.serialize(serializer)
    }
}

/// What [`Compound::new`] would refuse fails to load, with its message.
impl<'de, V: Vector> Deserialize<'de> for Compound<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let plain =
            PlainCompound::<BoundedList<AnyConvex<V>, MAX_PARTS>>::deserialize(deserializer)?;
        Self::new(plain.parts.0).map_err(D::Error::custom)
    }
}
