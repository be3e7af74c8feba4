//! Four `f64` lanes, in which the kernels try several edges or axes at once.

use fearless_simd::prelude::*;
use fearless_simd::{f64x4, mask64x4};
use glam::DVec3;

use super::dispatch::IS_X86;
use super::vec3::{Lanes, Vec3Lanes, vectorized};
use crate::math::{self, Broadcast, Compare, max, min};

impl<S: Simd> Broadcast<Self> for f64x4<S> {
    #[inline(always)]
    fn broadcast(self, _like: Self) -> Self {
        self
    }
}

// x86's own minimum and maximum treat NaN and signed zeros as `Compare` asks; others' do not.
impl<S: Simd> Compare for f64x4<S> {
    #[inline(always)]
    fn splat_like(self, value: f64) -> Self {
        Self::splat(self.simd, value)
    }

    #[inline(always)]
    fn lesser(self, other: impl Broadcast<Self>) -> Self {
        let other = other.broadcast(self);
        vectorized!(self, {
            if IS_X86 {
                self.min(other)
            } else {
                self.simd_lt(other).select(self, other)
            }
        })
    }

    #[inline(always)]
    fn greater(self, other: impl Broadcast<Self>) -> Self {
        let other = other.broadcast(self);
        vectorized!(self, {
            if IS_X86 {
                self.max(other)
            } else {
                self.simd_gt(other).select(self, other)
            }
        })
    }

    #[inline(always)]
    fn if_at_least(
        self,
        threshold: impl Broadcast<Self>,
        yes: impl Broadcast<Self>,
        no: impl Broadcast<Self>,
    ) -> Self {
        let is_at_least = self.simd_ge(threshold.broadcast(self));
        is_at_least.select(yes.broadcast(self), no.broadcast(self))
    }
}

impl<S: Simd> math::Real for f64x4<S> {
    #[inline(always)]
    fn abs(self) -> Self {
        self.simd.abs_f64x4(self)
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        self.simd.sqrt_f64x4(self)
    }
}

/// Questions about all four lanes, none of which may be NaN.
pub(crate) trait Reduce: Sized {
    fn min_element(self) -> f64;

    fn max_element(self) -> f64;

    /// The first lane that holds `value`.
    fn lane_of(self, value: f64) -> usize;
}

impl<S: Simd> Reduce for f64x4<S> {
    #[inline(always)]
    fn min_element(self) -> f64 {
        min(min(self[0], self[2]), min(self[1], self[3]))
    }

    #[inline(always)]
    fn max_element(self) -> f64 {
        max(max(self[0], self[2]), max(self[1], self[3]))
    }

    #[inline(always)]
    fn lane_of(self, value: f64) -> usize {
        (self.simd_eq(value).to_bitmask() | 8).trailing_zeros() as usize & 3
    }
}

/// Four vectors.
pub(crate) type DVec3x4<S> = Vec3Lanes<f64x4<S>>;

impl<S: Simd> DVec3x4<S> {
    #[inline(always)]
    pub fn splat(simd: S, vector: DVec3) -> Self {
        Self::new(
            f64x4::splat(simd, vector.x),
            f64x4::splat(simd, vector.y),
            f64x4::splat(simd, vector.z),
        )
    }

    #[inline(always)]
    pub fn gather(simd: S, [a, b, c, d]: [DVec3; 4]) -> Self {
        Self::new(
            f64x4::simd_from(simd, [a.x, b.x, c.x, d.x]),
            f64x4::simd_from(simd, [a.y, b.y, c.y, d.y]),
            f64x4::simd_from(simd, [a.z, b.z, c.z, d.z]),
        )
    }

    #[inline(always)]
    pub fn simd(&self) -> S {
        self.x.simd
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> DVec3 {
        DVec3::new(self.x[lane], self.y[lane], self.z[lane])
    }

    #[inline(always)]
    pub fn select(mask: mask64x4<S>, yes: Self, no: Self) -> Self {
        vectorized!(yes.x, {
            Self::new(
                mask.select(yes.x, no.x),
                mask.select(yes.y, no.y),
                mask.select(yes.z, no.z),
            )
        })
    }

    /// The first three lanes of `self`, and the last of `other`.
    #[inline(always)]
    pub fn with_last_of(self, other: impl Broadcast<Self>) -> Self {
        let is_last = f64x4::simd_from(self.simd(), [0.0, 0.0, 0.0, 1.0]).simd_gt(0.0);
        Self::select(is_last, other.broadcast(self), self)
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        vectorized!(self.x, {
            Self::new(self.x.abs(), self.y.abs(), self.z.abs())
        })
    }

    /// The [`Compare::lesser`] on each axis.
    #[inline(always)]
    pub fn lesser(self, other: impl Broadcast<Self>) -> Self {
        let other = other.broadcast(self);
        Self::new(
            self.x.lesser(other.x),
            self.y.lesser(other.y),
            self.z.lesser(other.z),
        )
    }

    /// The [`Compare::greater`] on each axis.
    #[inline(always)]
    pub fn greater(self, other: impl Broadcast<Self>) -> Self {
        let other = other.broadcast(self);
        Self::new(
            self.x.greater(other.x),
            self.y.greater(other.y),
            self.z.greater(other.z),
        )
    }
}

impl<S: Simd> math::RealVec3 for DVec3x4<S> {
    type Real = f64x4<S>;

    #[inline(always)]
    fn splat_like(self, vector: DVec3) -> Self {
        Self::splat(self.simd(), vector)
    }

    #[inline(always)]
    fn dot(self, other: impl Broadcast<Self>) -> f64x4<S> {
        Self::dot(self, other)
    }

    #[inline(always)]
    fn cross(self, other: impl Broadcast<Self>) -> Self {
        Self::cross(self, other)
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self::abs(self)
    }
}
