//! The shapes.
//!
//! All are in world space and generic over your [`Vector`]. Solids are closed, so touching
//! counts, and a degenerate shape acts as what it collapses to.

mod aabb;
mod any_convex;
mod axial;
#[cfg(feature = "serde")]
mod bounded_list;
mod capsule;
mod cylinder_and_cone;
mod error;
mod half_space;
mod line;
mod mass;
mod moments;
mod obb;
mod outline;
mod plane;
mod polyhedron;
mod ray;
mod segment;
mod shape;
mod shape_buf;
mod shape_ref;
#[cfg(feature = "serde")]
mod sharing;
mod sphere;
#[cfg(feature = "serde")]
mod stored;
mod triangle;
mod validate;

pub use crate::math::Vector;
pub use aabb::{AABB, Aabb};
pub use any_convex::AnyConvex;
pub use capsule::Capsule;
pub use cylinder_and_cone::{Cone, Cylinder};
pub use error::ShapeError;
pub use half_space::HalfSpace;
pub use line::Line;
pub use mass::MassProperties;
pub use obb::Obb;
pub use plane::Plane;
pub use polyhedron::ConvexPolyhedron;
pub use ray::Ray;
pub use segment::Segment;
pub use shape::{Convex, Shape};
pub use sphere::Sphere;
pub use triangle::Triangle;

pub(crate) use axial::AxialSolid;
#[cfg(feature = "serde")]
pub(crate) use bounded_list::BoundedList;
pub(crate) use obb::ObbData;
pub(crate) use polyhedron::{FLAT_ANGLE, FaceKind, PolyhedronData};
pub(crate) use shape::Sealed;
pub(crate) use shape_buf::{ShapeBuf, is_uniform};
pub(crate) use shape_ref::ShapeRef;
#[cfg(feature = "serde")]
pub(crate) use sharing::{PlainInstance, Sharing, shared_at};
pub(crate) use validate::{
    MAX_COORDINATE, check, check_direction, debug_assert_sound, except_range, first_out_of_range,
};
