//! Arithmetic that gives the same bits on every CPU.

mod roots;
mod rotation;
mod scalar;
mod span;
mod vector;

pub(crate) use roots::{quadratic_roots, rising_root};
pub(crate) use rotation::Rotation;
pub(crate) use scalar::{EPSILON, clamp_unit, inverse_power_of_two, max, min, round_up, sqrt};
pub(crate) use span::Span;
pub use vector::Vector;
pub(crate) use vector::{Xyz, abs_sum, convert, is_finite, lanes, length, narrow, unit, wide};
