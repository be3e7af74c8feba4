//! The serde form of the shapes: plain arrays, so that any vector type reads what another wrote.
//!
//! Names, field order and variant order here are a stored format, and never change.

use alloc::sync::Arc;
use alloc::vec::Vec;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::polyhedron::{Faces, Hull};
use super::validate::except_range;
use super::{
    Aabb, AnyConvex, AxialSolid, Capsule, Cone, ConvexPolyhedron, Cylinder, HalfSpace, Line, Obb,
    Plane, PolyhedronData, Ray, Segment, ShapeError, Sphere, Triangle, Vector,
};
use crate::math::{Xyz, to_f64};

/// A field, and the plain value that stands for it.
trait Stored<Plain>: Sized {
    fn store(&self) -> Plain;
    fn load(plain: Plain) -> Result<Self, ShapeError>;
}

/// Declares a shape's plain twin, and implements serde's traits through it.
macro_rules! stored {
    ($shape:ident as $plain:ident, $name:literal, $kind:ident $body:tt) => {
        #[derive(Serialize, Deserialize)]
        #[serde(rename = $name)]
        $kind $plain $body

        impl<V: Vector> Serialize for $shape<V> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                Stored::<$plain>::store(self).serialize(serializer)
            }
        }

        /// An invalid shape fails to load, with the message of its `validate`. One that is only
        /// beyond 1e12 loads as it was.
        impl<'de, V: Vector> Deserialize<'de> for $shape<V> {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Self::load($plain::deserialize(deserializer)?).map_err(D::Error::custom)
            }
        }
    };
}

/// The same, for a shape whose public fields are all there is to it.
macro_rules! stored_fields {
    ($shape:ident as $plain:ident, $name:literal, { $($field:ident: $type:ty),* }) => {
        stored!($shape as $plain, $name, struct { $($field: $type),* });

        impl<V: Vector> Stored<$plain> for $shape<V> {
            fn store(&self) -> $plain {
                $plain { $($field: self.$field.into()),* }
            }

            fn load(plain: $plain) -> Result<Self, ShapeError> {
                let shape = Self { $($field: plain.$field.into()),* };
                except_range(shape.validate()).map(|()| shape)
            }
        }
    };
}

stored_fields!(Sphere as PlainSphere, "Sphere", { center: Xyz, radius: f32 });
stored_fields!(Aabb as PlainAabb, "Aabb", { min: Xyz, max: Xyz });
stored_fields!(Segment as PlainSegment, "Segment", { a: Xyz, b: Xyz });
stored_fields!(Capsule as PlainCapsule, "Capsule", { a: Xyz, b: Xyz, radius: f32 });
stored_fields!(Triangle as PlainTriangle, "Triangle", { a: Xyz, b: Xyz, c: Xyz });
stored_fields!(Ray as PlainRay, "Ray", { origin: Xyz, direction: Xyz });
stored_fields!(Line as PlainLine, "Line", { origin: Xyz, direction: Xyz });

stored!(Obb as PlainObb, "Obb", struct { center: Xyz, half_extents: Xyz, rotation: [f32; 4] });

impl<V: Vector> Stored<PlainObb> for Obb<V> {
    fn store(&self) -> PlainObb {
        PlainObb {
            center: self.center().into(),
            half_extents: self.half_extents().into(),
            rotation: self.quaternion(),
        }
    }

    fn load(plain: PlainObb) -> Result<Self, ShapeError> {
        let obb = Self::unchecked(plain.center, plain.half_extents, plain.rotation);
        except_range(obb.validate()).map(|()| obb)
    }
}

stored!(Plane as PlainPlane, "Plane", struct { normal: Xyz, distance: f32 });

impl<V: Vector> Stored<PlainPlane> for Plane<V> {
    fn store(&self) -> PlainPlane {
        PlainPlane {
            normal: self.normal().into(),
            distance: self.distance(),
        }
    }

    fn load(plain: PlainPlane) -> Result<Self, ShapeError> {
        let plane = Self::normalised(to_f64(plain.normal), plain.distance.into());
        except_range(plane.validate()).map(|()| plane)
    }
}

stored!(HalfSpace as PlainHalfSpace, "HalfSpace", struct { plane: PlainPlane });

impl<V: Vector> Stored<PlainHalfSpace> for HalfSpace<V> {
    fn store(&self) -> PlainHalfSpace {
        PlainHalfSpace {
            plane: self.plane.store(),
        }
    }

    fn load(plain: PlainHalfSpace) -> Result<Self, ShapeError> {
        Plane::load(plain.plane).map(Self::new)
    }
}

/// The same, for a cylinder or a cone. Its `axis` may have any length.
macro_rules! stored_axial {
    ($shape:ident as $plain:ident, $name:literal) => {
        stored!($shape as $plain, $name, struct { center: Xyz, axis: Xyz, half_height: f32, radius: f32 });

        impl<V: Vector> Stored<$plain> for $shape<V> {
            fn store(&self) -> $plain {
                let AxialSolid { center, direction, radius, .. } = *self.solid();
                $plain { center, axis: direction, half_height: self.half_height(), radius }
            }

            fn load(plain: $plain) -> Result<Self, ShapeError> {
                let solid = AxialSolid::new(plain.center, plain.axis, plain.half_height, plain.radius);
                except_range(solid.validate()).map(|()| Self::from_solid(solid))
            }
        }
    };
}

stored_axial!(Cylinder as PlainCylinder, "Cylinder");
stored_axial!(Cone as PlainCone, "Cone");

stored!(AnyConvex as PlainConvex, "AnyConvex", enum {
    Sphere(PlainSphere),
    Aabb(PlainAabb),
    Segment(PlainSegment),
    Capsule(PlainCapsule),
    Triangle(PlainTriangle),
    Obb(PlainObb),
    Cylinder(PlainCylinder),
    Cone(PlainCone),
    Polyhedron(PlainPolyhedron),
});

impl<V: Vector> Stored<PlainConvex> for AnyConvex<V> {
    fn store(&self) -> PlainConvex {
        match self {
            Self::Sphere(shape) => PlainConvex::Sphere(shape.store()),
            Self::Aabb(shape) => PlainConvex::Aabb(shape.store()),
            Self::Segment(shape) => PlainConvex::Segment(shape.store()),
            Self::Capsule(shape) => PlainConvex::Capsule(shape.store()),
            Self::Triangle(shape) => PlainConvex::Triangle(shape.store()),
            Self::Obb(shape) => PlainConvex::Obb(shape.store()),
            Self::Cylinder(shape) => PlainConvex::Cylinder(shape.store()),
            Self::Cone(shape) => PlainConvex::Cone(shape.store()),
            Self::Polyhedron(shape) => PlainConvex::Polyhedron(shape.store()),
        }
    }

    fn load(plain: PlainConvex) -> Result<Self, ShapeError> {
        match plain {
            PlainConvex::Sphere(shape) => Stored::load(shape).map(Self::Sphere),
            PlainConvex::Aabb(shape) => Stored::load(shape).map(Self::Aabb),
            PlainConvex::Segment(shape) => Stored::load(shape).map(Self::Segment),
            PlainConvex::Capsule(shape) => Stored::load(shape).map(Self::Capsule),
            PlainConvex::Triangle(shape) => Stored::load(shape).map(Self::Triangle),
            PlainConvex::Obb(shape) => Stored::load(shape).map(Self::Obb),
            PlainConvex::Cylinder(shape) => Stored::load(shape).map(Self::Cylinder),
            PlainConvex::Cone(shape) => Stored::load(shape).map(Self::Cone),
            PlainConvex::Polyhedron(shape) => Stored::load(shape).map(Self::Polyhedron),
        }
    }
}

stored!(ConvexPolyhedron as PlainPolyhedron, "ConvexPolyhedron", struct {
    vertices: Vec<Xyz>,
    faces: Vec<Vec<u32>>,
    rotation: [f32; 4],
    translation: Xyz,
});

impl<V: Vector> Stored<PlainPolyhedron> for ConvexPolyhedron<V> {
    fn store(&self) -> PlainPolyhedron {
        let PolyhedronData {
            hull, translation, ..
        } = self.data();
        PlainPolyhedron {
            vertices: hull.vertices.clone(),
            faces: hull.faces.iter().map(<[u32]>::to_vec).collect(),
            rotation: self.quaternion(),
            translation: *translation,
        }
    }

    fn load(plain: PlainPolyhedron) -> Result<Self, ShapeError> {
        let hull = Arc::new(Hull::from_faces(
            plain.vertices,
            Faces::from_lists(&plain.faces),
        )?);
        let polyhedron = Self::posed(hull, plain.rotation, plain.translation);
        except_range(polyhedron.validate()).map(|()| polyhedron)
    }
}
