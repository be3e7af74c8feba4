//! Vectors whose components may be lanes: several vectors side by side.

use core::ops::{Add, Mul, Sub};

use fearless_simd::mask64x4;
use fearless_simd::prelude::*;
use glam::DVec3;

use super::{Quad, Real, quad};

#[derive(Clone, Copy)]
pub(crate) struct Triple<T> {
    pub x: T,
    pub y: T,
    pub z: T,
}

/// Four vectors.
pub(crate) type Quads<S> = Triple<Quad<S>>;

impl<T> Triple<T> {
    #[inline(always)]
    pub const fn new(x: T, y: T, z: T) -> Self {
        Self { x, y, z }
    }
}

impl<T: Copy + Add<Output = T> + Sub<Output = T> + Mul<Output = T>> Triple<T> {
    #[inline(always)]
    pub fn dot(self, other: Self) -> T {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub fn length_squared(self) -> T {
        self.dot(self)
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }
}

impl<T: Real> Triple<T> {
    /// `vector` in every lane. `self` only says which lanes.
    #[inline(always)]
    pub fn filled(self, vector: DVec3) -> Self {
        Self::new(
            self.x.filled(vector.x),
            self.x.filled(vector.y),
            self.x.filled(vector.z),
        )
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self::new(self.x.absolute(), self.y.absolute(), self.z.absolute())
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self::new(
            self.x.lesser(other.x),
            self.y.lesser(other.y),
            self.z.lesser(other.z),
        )
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self::new(
            self.x.greater(other.x),
            self.y.greater(other.y),
            self.z.greater(other.z),
        )
    }
}

impl<S: Simd> Quads<S> {
    #[inline(always)]
    pub fn splat(simd: S, vector: DVec3) -> Self {
        Self::gather(simd, [vector; 4])
    }

    #[inline(always)]
    pub fn gather(simd: S, [a, b, c, d]: [DVec3; 4]) -> Self {
        Self::new(
            quad(simd, [a.x, b.x, c.x, d.x]),
            quad(simd, [a.y, b.y, c.y, d.y]),
            quad(simd, [a.z, b.z, c.z, d.z]),
        )
    }

    #[inline(always)]
    pub fn with_last_of(self, other: Self) -> Self {
        let is_last = quad(self.x.simd, [0.0, 0.0, 0.0, 1.0]).simd_gt(0.0);
        Self::select(is_last, other, self)
    }

    #[inline(always)]
    pub fn select(mask: mask64x4<S>, yes: Self, no: Self) -> Self {
        Self::new(
            mask.select(yes.x, no.x),
            mask.select(yes.y, no.y),
            mask.select(yes.z, no.z),
        )
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> DVec3 {
        DVec3::new(self.x[lane], self.y[lane], self.z[lane])
    }
}

impl From<DVec3> for Triple<f64> {
    #[inline(always)]
    fn from(vector: DVec3) -> Self {
        Self::new(vector.x, vector.y, vector.z)
    }
}

impl From<Triple<f64>> for DVec3 {
    #[inline(always)]
    fn from(triple: Triple<f64>) -> Self {
        Self::new(triple.x, triple.y, triple.z)
    }
}

impl<T: Add<Output = T>> Add for Triple<T> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl<T: Sub<Output = T>> Sub for Triple<T> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl<T: Copy + Mul<Output = T>> Mul<T> for Triple<T> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: T) -> Self {
        Self::new(self.x * factor, self.y * factor, self.z * factor)
    }
}
