//! The geometry itself. Nothing here is generic over the caller's vector.
//!
//! A convex shape is a core (point, segment, triangle or box) and a radius. For two cores A and B,
//! moving A by x makes the shapes touch when x lies in their difference, B − A, inflated by both
//! radii. Every query asks something about that one solid.

mod axes;
mod cores;
mod direct;
mod entry;
mod nearest;
mod operand;
mod pair;
mod request;
mod scene;
mod separating;
mod slabs;
mod space;
mod table;
mod tolerance;
mod verdict;

pub(crate) mod lines;
pub(crate) mod path;
pub(crate) mod plane;
pub(crate) mod plane_meetings;
pub(crate) mod polyhedra;
pub(crate) mod query;
pub(crate) mod shared_region;
pub(crate) mod spheres;
