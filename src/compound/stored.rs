//! The serde form of a compound: its parts, and the hulls that they share. The tree is built
//! again, so it is free to change.
//!
//! Names, field order and variant order here are a stored format, and never change.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Compound, MAX_PARTS};
use crate::math::Vector;
use crate::primitives::{AnyConvex, BoundedList, ConvexPolyhedron, PlainInstance, Sharing};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Compound", bound = "V: Vector")]
struct PlainCompound<V> {
    shared: BoundedList<ConvexPolyhedron<V>, MAX_PARTS>,
    parts: PlainParts<V>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Part", bound = "V: Vector")]
enum PlainPart<V> {
    Convex(AnyConvex<V>),
    Polyhedron(PlainInstance),
}

/// A compound's parts, whose hulls are in a table: the compound's own, or a world's.
#[derive(Serialize, Deserialize)]
#[serde(transparent, bound = "V: Vector")]
pub(crate) struct PlainParts<V>(BoundedList<PlainPart<V>, MAX_PARTS>);

impl<V: Vector> PlainParts<V> {
    pub fn new<T: From<ConvexPolyhedron<V>>>(
        compound: &Compound<V>,
        sharing: &mut Sharing<T>,
    ) -> Self {
        let parts = compound.parts().iter().map(|part| match part {
            AnyConvex::Polyhedron(shape) => PlainPart::Polyhedron(sharing.instance(shape)),
            shape => PlainPart::Convex(shape.clone()),
        });
        Self(BoundedList(parts.collect()))
    }

    pub fn load<T>(
        self,
        table: &[T],
        as_polyhedron: fn(&T) -> Option<&ConvexPolyhedron<V>>,
    ) -> Result<Compound<V>, String> {
        let mut parts = Vec::with_capacity(self.0.0.len());
        for (index, part) in self.0.0.into_iter().enumerate() {
            parts.push(match part {
                PlainPart::Convex(shape) => shape,
                PlainPart::Polyhedron(instance) => (instance.load(table, as_polyhedron))
                    .map_err(|fault| format!("part {index} {fault}"))?
                    .into(),
            });
        }
        Compound::new(parts).map_err(|fault| fault.to_string())
    }
}

/// Vertices and faces that several polyhedra share are stored once, and shared again when loaded.
impl<V: Vector> Serialize for Compound<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut sharing = Sharing::<ConvexPolyhedron<V>>::new();
        let parts = PlainParts::new(self, &mut sharing);
        let shared = BoundedList(sharing.table);
        PlainCompound { shared, parts }.serialize(serializer)
    }
}

/// What [`Compound::new`] would refuse fails to load, with its message.
impl<'de, V: Vector> Deserialize<'de> for Compound<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let PlainCompound::<V> { shared, parts } = PlainCompound::deserialize(deserializer)?;
        (parts.load(&shared.0, |hull| Some(hull))).map_err(D::Error::custom)
    }
}
