//! Arithmetic that gives the same bits on every CPU.

pub(crate) mod exact;
mod interval;
mod isometry;
mod quaternion;
mod real;
mod roots;
mod scalar;
mod sort;
mod trajectory;
mod trig;
mod vector;

pub(crate) use interval::Span;
pub(crate) use isometry::{Isometry, axes_of};
pub(crate) use quaternion::{IDENTITY_QUATERNION, compose_quaternions, rotation_matrix};
pub(crate) use real::{Broadcast, Compare, Real, RealVec3};
pub(crate) use roots::{quadratic_roots, rising_root};
pub(crate) use scalar::{
    EPSILON, index_of_greatest, inverse_power_of_two, max, min, round_up, sqrt,
};
pub(crate) use sort::{lexicographic, ordered_bits, sort_by_key};
pub(crate) use trajectory::Trajectory;
pub(crate) use trig::{atan2, cos, sin};
pub use vector::Vector;
pub(crate) use vector::{
    Xyz, bounds_of, convert, is_finite, l1_norm, normalize_or_y, outer_product, times, to_f32,
    to_f64, to_vec3a,
};
