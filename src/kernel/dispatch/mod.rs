//! The way into the kernels: one function for each question, on any shapes.
//!
//! In a release build these are inlined, so that the choice of kernel folds away. With debug
//! assertions they are not, so that an unoptimised game calls code that was compiled here.

mod ray;
mod separating;
mod still;
mod sweep;
mod table;
mod thin;

pub(super) use ray::general_ray_cast;
pub(crate) use ray::{ray_cast, ray_interval};
pub(crate) use still::{closest_point, closest_points, contact, distance, overlap, plane_side};
pub(crate) use sweep::{sweep, sweep_interval};
