//! The serde form of a world and of a tracker. The trees are built again, so they are free to change.
//!
//! Names, field order and variant order here are a stored format, and never change. A new kind of
//! geometry is a new last variant.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::collider::Collider;
use super::collision_world::CollisionWorld;
use super::geometry::Geometry;
use super::id::ColliderId;
use super::ids::{Ids, MAX_COLLIDERS, RETIRED};
use super::layers::Layers;
use super::placement::Placement;
use super::tracker::TouchTracker;
use crate::compound::Compound;
use crate::math::{Vector, Xyz, is_finite};
use crate::mesh::Mesh;
use crate::primitives::{AnyConvex, BoundedList, HalfSpace, Plane, Sphere, except_range};

type List<T> = BoundedList<T, MAX_COLLIDERS>;

#[derive(Serialize, Deserialize)]
#[serde(rename = "CollisionWorld")]
struct PlainWorld<Shared, Collider> {
    /// For each index, the generation of its collider, or of the next one.
    generations: List<u32>,
    /// The indices to use again, last first.
    free: List<u32>,
    shared: List<Shared>,
    colliders: List<Collider>,
}

/// Geometry that is stored once, however many colliders have it.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Shared")]
enum PlainShared<Mesh, Compound> {
    Mesh(Mesh),
    Compound(Compound),
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Geometry", bound = "V: Vector")]
enum PlainGeometry<V> {
    Convex(AnyConvex<V>),
    Plane(Plane<V>),
    HalfSpace(HalfSpace<V>),
    /// A position in the world's `shared`.
    Shared(u32),
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Collider")]
struct PlainCollider<Geometry, T> {
    index: u32,
    geometry: Geometry,
    rotation: [f32; 4],
    translation: Xyz,
    scale: Xyz,
    origin: [f64; 3],
    layers: u32,
    mask: u32,
    fixed: bool,
    data: T,
}

/// Numbers the shared geometry in the order that it is met.
struct Sharing<'a, V> {
    shared: Vec<PlainShared<&'a Mesh<V>, &'a Compound<V>>>,
    positions: BTreeMap<*const (), u32>,
}

impl<'a, V: Vector> Sharing<'a, V> {
    /// `None` for a shape that would not load.
    fn store(&mut self, geometry: &'a Geometry<V>) -> Option<PlainGeometry<V>> {
        except_range(geometry.validate()).ok()?;
        let (address, shared) = match geometry {
            Geometry::Convex(shape) => return Some(PlainGeometry::Convex(shape.clone())),
            Geometry::Plane(shape) => return Some(PlainGeometry::Plane(*shape)),
            Geometry::HalfSpace(shape) => return Some(PlainGeometry::HalfSpace(*shape)),
            Geometry::Mesh(mesh) => (Arc::as_ptr(mesh).cast(), PlainShared::Mesh(&**mesh)),
            Geometry::Compound(compound) => (
                Arc::as_ptr(compound).cast(),
                PlainShared::Compound(&**compound),
            ),
        };
        let position = self.positions.entry(address).or_insert_with(|| {
            self.shared.push(shared);
            self.shared.len() as u32 - 1
        });
        Some(PlainGeometry::Shared(*position))
    }
}

/// What has no stored form is replaced, and a zero rotation then keeps the collider invalid.
fn store_collider<V: Vector, T>(
    id: ColliderId,
    collider: &Collider<V>,
    geometry: Option<PlainGeometry<V>>,
    data: T,
) -> PlainCollider<PlainGeometry<V>, T> {
    let Placement {
        rotation,
        translation,
        scale,
        origin,
    } = collider.placement;
    let is_whole = geometry.is_some()
        && rotation.iter().all(|part| part.is_finite())
        && is_finite(translation)
        && is_finite(scale)
        && origin.is_finite();
    let point = || PlainGeometry::Convex(Sphere::new([0.0; 3].into(), 0.0).into());
    PlainCollider {
        index: id.index,
        geometry: geometry.unwrap_or_else(point),
        rotation: if is_whole { rotation } else { [0.0; 4] },
        translation: if is_finite(translation) {
            translation
        } else {
            [0.0; 3]
        },
        scale: if is_finite(scale) { scale } else { [0.0; 3] },
        origin: if origin.is_finite() {
            origin.into()
        } else {
            [0.0; 3]
        },
        layers: collider.layers.own,
        mask: collider.layers.mask,
        fixed: collider.layers.is_fixed,
        data,
    }
}

/// Stores the colliders, their data, their ids and the ids to come. Shared geometry is stored once.
///
/// An invalid collider loads as an invalid one. If it holds a number that is not finite, or a shape
/// that would not load, zeros or a point stand for those, and its rotation is stored as zero.
impl<V: Vector, T: Serialize> Serialize for CollisionWorld<V, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut sharing = Sharing {
            shared: Vec::new(),
            positions: BTreeMap::new(),
        };
        let colliders = self.iter().map(|(id, collider, data)| {
            store_collider(id, collider, sharing.store(&collider.geometry), data)
        });
        let plain = PlainWorld {
            colliders: BoundedList(colliders.collect()),
            generations: BoundedList(self.ids.generations.clone()),
            free: BoundedList(self.ids.free.clone()),
            shared: BoundedList(sharing.shared),
        };
        plain.serialize(serializer)
    }
}

type LoadedWorld<V, T> =
    PlainWorld<PlainShared<Mesh<V>, Compound<V>>, PlainCollider<PlainGeometry<V>, T>>;

/// Data that is cut short or does not fit together fails to load, with a message that names the
/// fault. No more is allocated than the data itself calls for.
impl<'de, V: Vector, T: Deserialize<'de>> Deserialize<'de> for CollisionWorld<V, T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let plain = LoadedWorld::<V, T>::deserialize(deserializer)?;
        let ids = Ids {
            generations: plain.generations.0,
            free: plain.free.0,
        };
        let (shared, colliders) = (plain.shared.0, plain.colliders.0);
        check_indices(&ids, &mut colliders.iter().map(|collider| collider.index))
            .map_err(D::Error::custom)?;
        let shared: Vec<Geometry<V>> = (shared.into_iter())
            .map(|shared| match shared {
                PlainShared::Mesh(mesh) => mesh.into(),
                PlainShared::Compound(compound) => compound.into(),
            })
            .collect();
        let mut entries = Vec::new();
        entries.resize_with(ids.generations.len(), || None);
        for collider in colliders {
            let index = collider.index as usize;
            entries[index] = Some(load_collider(collider, &shared).map_err(D::Error::custom)?);
        }
        Ok(Self::from_entries(ids, entries))
    }
}

fn load_collider<V: Vector, T>(
    plain: PlainCollider<PlainGeometry<V>, T>,
    shared: &[Geometry<V>],
) -> Result<(Collider<V>, T), String> {
    let PlainCollider {
        index,
        rotation,
        translation,
        scale,
        origin,
        ..
    } = plain;
    let geometry = match plain.geometry {
        PlainGeometry::Convex(shape) => shape.into(),
        PlainGeometry::Plane(shape) => shape.into(),
        PlainGeometry::HalfSpace(shape) => shape.into(),
        PlainGeometry::Shared(position) => {
            shared.get(position as usize).cloned().ok_or_else(|| {
                format!(
                    "collider {index} uses shared geometry {position}, but there are only {}",
                    shared.len()
                )
            })?
        }
    };
    let placement = Placement {
        rotation,
        translation,
        scale,
        origin: origin.into(),
    };
    let layers = Layers {
        own: plain.layers,
        mask: plain.mask,
        is_fixed: plain.fixed,
    };
    Ok((
        Collider {
            geometry,
            placement,
            layers,
        },
        plain.data,
    ))
}

/// Checks that each index is exactly one of a collider's, free or retired.
fn check_indices(ids: &Ids, of_colliders: &mut dyn Iterator<Item = u32>) -> Result<(), String> {
    let len = ids.generations.len();
    let mut is_listed = alloc::vec![false; len];
    let of_colliders = of_colliders.map(|index| ("collider", index));
    for (list, index) in of_colliders.chain(ids.free.iter().map(|&index| ("free", index))) {
        match ids.generations.get(index as usize) {
            None => {
                return Err(format!(
                    "{list} index {index} is out of range: there are {len} generations"
                ));
            }
            Some(&RETIRED) => {
                return Err(format!("{list} index {index} is past its last generation"));
            }
            Some(_) if is_listed[index as usize] => {
                return Err(format!("{list} index {index} is listed twice"));
            }
            Some(_) => is_listed[index as usize] = true,
        }
    }
    match (0..len).find(|&index| !is_listed[index] && ids.generations[index] != RETIRED) {
        Some(index) => Err(format!("index {index} has no collider, and is not free")),
        None => Ok(()),
    }
}

/// As its [bits](ColliderId::to_bits).
impl Serialize for ColliderId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_bits().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for ColliderId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        u64::deserialize(deserializer).map(Self::from_bits)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "TouchTracker")]
struct PlainTracker<Pairs> {
    pairs: Pairs,
}

impl Serialize for TouchTracker {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        PlainTracker { pairs: &self.pairs }.serialize(serializer)
    }
}

/// Pairs that are repeated or out of order fail to load, and so do more than 2³⁰.
impl<'de> Deserialize<'de> for TouchTracker {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        type Pairs = BoundedList<(ColliderId, ColliderId), { 1 << 30 }>;
        let BoundedList(pairs) = PlainTracker::<Pairs>::deserialize(deserializer)?.pairs;
        let is_in_order =
            |at: usize| pairs[at].0 < pairs[at].1 && (at == 0 || pairs[at - 1] < pairs[at]);
        if let Some(position) = (0..pairs.len()).find(|&at| !is_in_order(at)) {
            return Err(D::Error::custom(format_args!(
                "pair {position} is repeated or out of order"
            )));
        }
        let mut tracker = Self::new();
        tracker.pairs = pairs;
        Ok(tracker)
    }
}
