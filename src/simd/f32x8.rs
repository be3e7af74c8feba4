//! Eight `f32` lanes, in which the filters try several members at once.
//!
//! Minima and maxima are taken on the bits. As integers, numbers that are not negative keep their
//! order, and negative ones stay below them. That is enough wherever a result is clamped at zero,
//! and CPUs have more and quicker units for it.

use core::ops::Mul;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, mask32x8};
use glam::Vec3A;

use super::vec3::{Lanes, Vec3Lanes, vectorized};

#[inline(always)]
fn bits<S: Simd>(value: f32x8<S>) -> i32x8<S> {
    value.bitcast()
}

/// The greater value or, if both are negative, either.
#[inline(always)]
pub(crate) fn greater<S: Simd>(a: f32x8<S>, b: impl SimdInto<f32x8<S>, S>) -> f32x8<S> {
    let b = b.simd_into(a.simd);
    vectorized!(a, bits(a).max(bits(b)).bitcast())
}

/// The lesser value or, if both are negative, either.
#[inline(always)]
pub(crate) fn lesser<S: Simd>(a: f32x8<S>, b: impl SimdInto<f32x8<S>, S>) -> f32x8<S> {
    let b = b.simd_into(a.simd);
    vectorized!(a, bits(a).min(bits(b)).bitcast())
}

/// Whether `a`, which is not negative, is at most `b`. Minus zero counts as negative.
#[inline(always)]
pub(crate) fn at_most<S: Simd>(a: f32x8<S>, b: f32x8<S>) -> mask32x8<S> {
    vectorized!(a, { bits(a).simd_le(bits(b)) })
}

#[inline(always)]
pub(crate) fn clamp_unit<S: Simd>(value: f32x8<S>) -> f32x8<S> {
    lesser(greater(value, 0.0), 1.0)
}

/// Eight vectors.
pub(crate) type Vec3x8<S> = Vec3Lanes<f32x8<S>>;

impl<S: Simd> Vec3x8<S> {
    #[inline(always)]
    pub fn splat(simd: S, vector: Vec3A) -> Self {
        let [x, y, z] = vector.to_array();
        Self::new(x.simd_into(simd), y.simd_into(simd), z.simd_into(simd))
    }

    /// Three rows, from wherever `rows` says that they are.
    #[inline(always)]
    pub fn load(simd: S, [x, y, z]: [&[f32]; 3]) -> Self {
        Self::new(
            f32x8::from_slice(simd, x),
            f32x8::from_slice(simd, y),
            f32x8::from_slice(simd, z),
        )
    }

    #[inline(always)]
    pub fn select(mask: mask32x8<S>, yes: Self, no: Self) -> Self {
        vectorized!(yes.x, {
            Self::new(
                mask.select(yes.x, no.x),
                mask.select(yes.y, no.y),
                mask.select(yes.z, no.z),
            )
        })
    }

    /// The squared length, but never zero: it can be divided by, and underflow cannot shrink it.
    #[inline(always)]
    pub fn positive_square(self) -> f32x8<S> {
        vectorized!(self.x, {
            (self.x * self.x + self.y * self.y) + (self.z * self.z + f32::MIN_POSITIVE)
        })
    }

    /// The [`greater`] on each axis.
    #[inline(always)]
    pub fn greater(self, other: Self) -> Self {
        Self::new(
            greater(self.x, other.x),
            greater(self.y, other.y),
            greater(self.z, other.z),
        )
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        vectorized!(self.x, {
            Self::new(self.x.abs(), self.y.abs(), self.z.abs())
        })
    }
}

impl<S: Simd> Mul for Vec3x8<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        vectorized!(self.x, {
            Self::new(self.x * other.x, self.y * other.y, self.z * other.z)
        })
    }
}
