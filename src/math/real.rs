//! What an `f64` and a `DVec3` share with their twins in lanes, so that a formula is written once
//! for both.

use core::ops::{Add, Div, Mul, Neg, Sub};

use glam::DVec3;

use super::{max, min, sqrt};

/// An operand that is a `T` already, or is copied into each of its lanes.
pub(crate) trait Broadcast<T> {
    /// `like` only says which lanes.
    fn broadcast(self, like: T) -> T;
}

/// Compare-and-select, which unlike `min` and `max` treats NaN alike on every CPU.
pub(crate) trait Compare: Copy + Broadcast<Self> {
    /// `value` in every lane. `self` only says which lanes.
    fn splat_like(self, value: f64) -> Self;

    /// The smaller, or `other` if either is NaN.
    fn lesser(self, other: impl Broadcast<Self>) -> Self;

    /// The larger, or `other` if either is NaN.
    fn greater(self, other: impl Broadcast<Self>) -> Self;

    /// `yes` where `self` is at least `threshold`, and `no` elsewhere or on NaN.
    fn if_at_least(
        self,
        threshold: impl Broadcast<Self>,
        yes: impl Broadcast<Self>,
        no: impl Broadcast<Self>,
    ) -> Self;

    /// Clamps to [0, 1]. NaN, as from the 0/0 of a collapsed edge, gives 0.
    #[inline(always)]
    fn clamp_unit(self) -> Self {
        self.greater(0.0).lesser(1.0)
    }
}

/// An `f64`, or four in lanes. Name it by its path in a file that also calls fearless_simd's own
/// `abs` or `sqrt`.
pub(crate) trait Real:
    Compare
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
    + Add<f64, Output = Self>
    + Mul<f64, Output = Self>
{
    fn abs(self) -> Self;

    fn sqrt(self) -> Self;

    #[inline(always)]
    fn recip(self) -> Self {
        self.splat_like(1.0) / self
    }
}

/// A `DVec3`, or four in lanes.
pub(crate) trait RealVec3:
    Copy + Broadcast<Self> + Add<Output = Self> + Sub<Output = Self> + Mul<Self::Real, Output = Self>
{
    type Real: Real;

    /// `vector` in every lane. `self` only says which lanes.
    fn splat_like(self, vector: DVec3) -> Self;

    fn dot(self, other: impl Broadcast<Self>) -> Self::Real;

    fn cross(self, other: impl Broadcast<Self>) -> Self;

    fn abs(self) -> Self;

    #[inline(always)]
    fn length_squared(self) -> Self::Real {
        self.dot(self)
    }
}

impl<T: Compare> Broadcast<T> for f64 {
    #[inline(always)]
    fn broadcast(self, like: T) -> T {
        like.splat_like(self)
    }
}

impl<V: RealVec3> Broadcast<V> for DVec3 {
    #[inline(always)]
    fn broadcast(self, like: V) -> V {
        like.splat_like(self)
    }
}

impl Compare for f64 {
    #[inline(always)]
    fn splat_like(self, value: f64) -> Self {
        value
    }

    #[inline(always)]
    fn lesser(self, other: impl Broadcast<Self>) -> Self {
        min(self, other.broadcast(self))
    }

    #[inline(always)]
    fn greater(self, other: impl Broadcast<Self>) -> Self {
        max(self, other.broadcast(self))
    }

    #[inline(always)]
    fn if_at_least(
        self,
        threshold: impl Broadcast<Self>,
        yes: impl Broadcast<Self>,
        no: impl Broadcast<Self>,
    ) -> Self {
        let (yes, no) = (yes.broadcast(self), no.broadcast(self));
        if self >= threshold.broadcast(self) {
            yes
        } else {
            no
        }
    }
}

impl Real for f64 {
    #[inline(always)]
    fn abs(self) -> Self {
        Self::abs(self)
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        sqrt(self)
    }
}

impl RealVec3 for DVec3 {
    type Real = f64;

    #[inline(always)]
    fn splat_like(self, vector: DVec3) -> Self {
        vector
    }

    #[inline(always)]
    fn dot(self, other: impl Broadcast<Self>) -> f64 {
        Self::dot(self, other.broadcast(self))
    }

    #[inline(always)]
    fn cross(self, other: impl Broadcast<Self>) -> Self {
        Self::cross(self, other.broadcast(self))
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self::abs(self)
    }
}
