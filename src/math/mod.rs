//! Arithmetic that gives the same bits on every CPU.

mod quad;
mod real;
mod roots;
mod rotation;
mod scalar;
mod span;
mod triple;
mod vector;

pub(crate) use quad::{Across, Quad, is_preferred, outlined, quad, with_simd};
pub(crate) use real::Real;
pub(crate) use roots::{quadratic_roots, rising_root};
pub(crate) use rotation::{IDENTITY_QUATERNION, Rotation};
pub(crate) use scalar::{EPSILON, inverse_power_of_two, max, min, round_up, sqrt};
pub(crate) use span::Span;
pub(crate) use triple::{Quads, Triple};
pub use vector::Vector;
pub(crate) use vector::{Xyz, convert, is_finite, l1_norm, length, to_f32, to_f64, to_vec3a, unit};
