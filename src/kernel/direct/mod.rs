//! Short cuts for the queries that games make most, small enough to inline.
//!
//! Each decides the ordinary cases, and leaves the rest to the general kernels: a start in
//! contact, extreme scales, and whatever its own precision cannot settle.

pub(super) mod aabb;
pub(super) mod ball;
pub(super) mod capsule;
pub(super) mod point;
pub(super) mod ray_triangle;

/// Coordinates below this cannot overflow on the way to a hit's point, so a caller that wants
/// only the time need not wait for the point to be checked.
const SAFE_MAGNITUDE: f32 = 1e37;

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
