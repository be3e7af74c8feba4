//! Lanes, and the choice of instruction set. Nothing is fused, and every operation rounds as its
//! scalar twin does, so the instruction set changes the speed and never the bits.

mod dispatch;
pub(crate) mod f32x8;
mod f64x4;
mod highest;
mod prefetch;
#[cfg(test)]
mod tests;
mod vec3;

pub(crate) use dispatch::{is_preferred, outlined, with_simd};
pub(crate) use f64x4::{DVec3x4, Reduce};
pub(crate) use highest::{Highest, MAX_PLACES};
pub(crate) use prefetch::{prefetch, prefetch_line, prefetch_lines, prefetch_value};
pub(crate) use vec3::Vec3Lanes;
