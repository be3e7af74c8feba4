//! Eight vectors side by side. Nothing is fused, so every CPU passes the same lanes.

use core::ops::Mul;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8};
use glam::Vec3A;

use super::order::greater;
use crate::math::Triple;

pub(super) type Vectors<S> = Triple<f32x8<S>>;

impl<S: Simd> Vectors<S> {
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
        Self::new(
            mask.select(yes.x, no.x),
            mask.select(yes.y, no.y),
            mask.select(yes.z, no.z),
        )
    }

    /// The squared length, but never zero: it can be divided by, and underflow cannot shrink it.
    #[inline(always)]
    pub fn positive_square(self) -> f32x8<S> {
        (self.x * self.x + self.y * self.y) + (self.z * self.z + f32::MIN_POSITIVE)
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
        Self::new(self.x.abs(), self.y.abs(), self.z.abs())
    }
}

impl<S: Simd> Mul for Vectors<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self::new(self.x * other.x, self.y * other.y, self.z * other.z)
    }
}
