//! Short cuts for the queries that games make most, small enough to inline.
//!
//! Each decides the ordinary cases, and leaves the rest to the general kernels: a start in
//! contact, extreme scales, and whatever its own precision cannot settle.

pub(super) mod aabb;
pub(super) mod ball;
pub(super) mod capsule;
pub(super) mod point;
pub(super) mod ray_triangle;
pub(super) mod triangle_overlap;

/// Adding less than this to a finite `f32` cannot overflow. Checking lengths against it spares a
/// caller that wants only the time from working out a hit's point.
const SAFE_MAGNITUDE: f32 = 1e30;

pub(super) enum Verdict<T> {
    Miss,
    Hit(T),
    Unsure,
}

impl<T> Verdict<T> {
    #[inline(always)]
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Verdict<U> {
        match self {
            Self::Miss => Verdict::Miss,
            Self::Hit(hit) => Verdict::Hit(convert(hit)),
            Self::Unsure => Verdict::Unsure,
        }
    }

    #[inline(always)]
    pub fn or_else(self, general: impl FnOnce() -> Option<T>) -> Option<T> {
        match self {
            Self::Miss => None,
            Self::Hit(hit) => Some(hit),
            Self::Unsure => general(),
        }
    }
}
