//! The serde form of a world. The trees are built again, so they are free to change.
//!
//! Names, field order and variant order here are a stored format, and never change. A new kind of
//! geometry is a new last variant.

use alloc::format;
use alloc::string::String;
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
use crate::compound::stored::PlainParts;
use crate::height_field::HeightField;
use crate::math::{Vector, Xyz, is_finite};
use crate::mesh::Mesh;
use crate::primitives::{
    AnyConvex, BoundedList, ConvexPolyhedron, HalfSpace, PlainInstance, Plane, Sharing, Sphere,
    except_range, shared_at,
};
use crate::voxels::Voxels;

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
#[serde(bound(
    serialize = "V: Vector, Mesh: Serialize, Field: Serialize, Voxels: Serialize",
    deserialize = "V: Vector, Mesh: Deserialize<'de>, Field: Deserialize<'de>, Voxels: Deserialize<'de>"
))]
enum PlainShared<V, Mesh, Field, Voxels> {
    Mesh(Mesh),
    /// Its hulls are earlier entries.
    Compound(PlainParts<V>),
    Polyhedron(ConvexPolyhedron<V>),
    HeightField(Field),
    Voxels(Voxels),
}

type StoredShared<'a, V> = PlainShared<V, &'a Mesh<V>, &'a HeightField<V>, &'a Voxels<V>>;
type LoadedShared<V> = PlainShared<V, Mesh<V>, HeightField<V>, Voxels<V>>;

impl<V> From<ConvexPolyhedron<V>> for StoredShared<'_, V> {
    fn from(hull: ConvexPolyhedron<V>) -> Self {
        Self::Polyhedron(hull)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Geometry", bound = "V: Vector")]
enum PlainGeometry<V> {
    Convex(AnyConvex<V>),
    Plane(Plane<V>),
    HalfSpace(HalfSpace<V>),
    /// A position in the world's `shared`.
    Shared(u32),
    Polyhedron(PlainInstance),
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

/// `None` for a shape that would not load.
fn store_geometry<'a, V: Vector>(
    geometry: &'a Geometry<V>,
    sharing: &mut Sharing<StoredShared<'a, V>>,
) -> Option<PlainGeometry<V>> {
    except_range(geometry.validate()).ok()?;
    Some(match geometry {
        Geometry::Convex(AnyConvex::Polyhedron(shape)) => {
            PlainGeometry::Polyhedron(sharing.instance(shape))
        }
        Geometry::Convex(shape) => PlainGeometry::Convex(shape.clone()),
        Geometry::Plane(shape) => PlainGeometry::Plane(*shape),
        Geometry::HalfSpace(shape) => PlainGeometry::HalfSpace(*shape),
        Geometry::Mesh(mesh) => {
            PlainGeometry::Shared(sharing.position(mesh, |_| PlainShared::Mesh(&**mesh)))
        }
        Geometry::Compound(compound) => {
            PlainGeometry::Shared(sharing.position(compound, |sharing| {
                PlainShared::Compound(PlainParts::new(compound, sharing))
            }))
        }
        Geometry::HeightField(field) => {
            PlainGeometry::Shared(sharing.position(field, |_| PlainShared::HeightField(&**field)))
        }
        Geometry::Voxels(voxels) => {
            PlainGeometry::Shared(sharing.position(voxels, |_| PlainShared::Voxels(&**voxels)))
        }
    })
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
        let mut sharing = Sharing::new();
        let colliders = self.iter().map(|(id, collider, data)| {
            store_collider(
                id,
                collider,
                store_geometry(&collider.geometry, &mut sharing),
                data,
            )
        });
        let plain = PlainWorld {
            colliders: BoundedList(colliders.collect()),
            generations: BoundedList(self.ids.generations.clone()),
            free: BoundedList(self.ids.free.clone()),
            shared: BoundedList(sharing.table),
        };
        if plain.shared.0.len() > MAX_COLLIDERS {
            return Err(serde::ser::Error::custom(format_args!(
                "a stored world holds at most {MAX_COLLIDERS} meshes, grids, compounds and hulls"
            )));
        }
        plain.serialize(serializer)
    }
}

type LoadedWorld<V, T> = PlainWorld<LoadedShared<V>, PlainCollider<PlainGeometry<V>, T>>;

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
        let shared = load_shared(shared).map_err(D::Error::custom)?;
        let mut entries = Vec::new();
        entries.resize_with(ids.generations.len(), || None);
        for collider in colliders {
            let index = collider.index as usize;
            entries[index] = Some(load_collider(collider, &shared).map_err(D::Error::custom)?);
        }
        Ok(Self::from_entries(ids, entries))
    }
}

fn load_shared<V: Vector>(plain: Vec<LoadedShared<V>>) -> Result<Vec<Geometry<V>>, String> {
    let mut shared: Vec<Geometry<V>> = Vec::with_capacity(plain.len());
    for (position, entry) in plain.into_iter().enumerate() {
        shared.push(match entry {
            PlainShared::Mesh(mesh) => mesh.into(),
            PlainShared::Compound(parts) => (parts.load(&shared, as_polyhedron))
                .map_err(|fault| format!("in shared geometry {position}, {fault}"))?
                .into(),
            PlainShared::Polyhedron(polyhedron) => polyhedron.into(),
            PlainShared::HeightField(field) => field.into(),
            PlainShared::Voxels(voxels) => voxels.into(),
        });
    }
    Ok(shared)
}

fn as_polyhedron<V: Vector>(geometry: &Geometry<V>) -> Option<&ConvexPolyhedron<V>> {
    match geometry {
        Geometry::Convex(AnyConvex::Polyhedron(shape)) => Some(shape),
        _ => None,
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
    let geometry = load_geometry(plain.geometry, shared)
        .map_err(|fault| format!("collider {index} {fault}"))?;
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

/// The error is what a sentence would say of the collider.
fn load_geometry<V: Vector>(
    plain: PlainGeometry<V>,
    shared: &[Geometry<V>],
) -> Result<Geometry<V>, String> {
    match plain {
        PlainGeometry::Convex(shape) => Ok(shape.into()),
        PlainGeometry::Plane(shape) => Ok(shape.into()),
        PlainGeometry::HalfSpace(shape) => Ok(shape.into()),
        PlainGeometry::Shared(position) => shared_at(shared, position).cloned(),
        PlainGeometry::Polyhedron(instance) => Ok(instance.load(shared, as_polyhedron)?.into()),
    }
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
