//! Short cuts for the queries that games make most, small enough to inline.
//!
//! Each decides the ordinary cases, and leaves the rest to the general kernels: a start in
//! contact, extreme scales, and whatever its own precision cannot settle.

pub(super) mod aabb;
pub(super) mod capsule;
pub(super) mod obb;
pub(super) mod point;
pub(super) mod ray_triangle;
pub(super) mod sphere;
pub(super) mod triangle_overlap;
mod verdict;

pub(super) use verdict::Verdict;

/// Adding less than this to a finite `f32` cannot overflow. Checking lengths against it spares a
/// caller that wants only the time from working out a hit's point.
const SAFE_MAGNITUDE: f32 = 1e30;
