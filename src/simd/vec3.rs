//! Several vectors side by side, as a structure of arrays.

use core::ops::{Add, Mul, Sub};

use fearless_simd::{Simd, f32x8, f64x4};
use glam::Vec3A;

use crate::math::Broadcast;

/// Numbers side by side.
pub(crate) trait Lanes:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self>
{
    /// Runs a few operations as a small function with the lanes' instructions. The compiler simplifies
    /// that once and then inlines it, whereas `inline(always)` has it simplify every copy.
    fn vectorize<R>(self, operations: impl FnOnce() -> R) -> R;
}

impl Lanes for Vec3A {
    #[inline(always)]
    fn vectorize<R>(self, operations: impl FnOnce() -> R) -> R {
        operations()
    }
}

impl<S: Simd> Lanes for f32x8<S> {
    #[inline(always)]
    fn vectorize<R>(self, operations: impl FnOnce() -> R) -> R {
        self.simd.vectorize(operations)
    }
}

impl<S: Simd> Lanes for f64x4<S> {
    #[inline(always)]
    fn vectorize<R>(self, operations: impl FnOnce() -> R) -> R {
        self.simd.vectorize(operations)
    }
}

/// Evaluates an expression by [`Lanes::vectorize`]. It must capture only lanes: a scalar that is
/// broadcast in there stays on the stack, even once the function is inlined.
macro_rules! vectorized {
    ($lanes:expr, $body:expr) => {
        $lanes.vectorize(
            #[inline(always)]
            move || $body,
        )
    };
}

pub(crate) use vectorized;

#[derive(Clone, Copy)]
pub(crate) struct Vec3Lanes<T> {
    pub x: T,
    pub y: T,
    pub z: T,
}

impl<T> Vec3Lanes<T> {
    #[inline(always)]
    pub const fn new(x: T, y: T, z: T) -> Self {
        Self { x, y, z }
    }
}

impl<T> Broadcast<Self> for Vec3Lanes<T> {
    #[inline(always)]
    fn broadcast(self, _like: Self) -> Self {
        self
    }
}

impl<T: Lanes> Vec3Lanes<T> {
    #[inline(always)]
    pub fn dot(self, other: impl Broadcast<Self>) -> T {
        let other = other.broadcast(self);
        vectorized!(self.x, {
            self.x * other.x + self.y * other.y + self.z * other.z
        })
    }

    #[inline(always)]
    pub fn length_squared(self) -> T {
        self.dot(self)
    }

    #[inline(always)]
    pub fn cross(self, other: impl Broadcast<Self>) -> Self {
        let other = other.broadcast(self);
        vectorized!(self.x, {
            Self::new(
                self.y * other.z - self.z * other.y,
                self.z * other.x - self.x * other.z,
                self.x * other.y - self.y * other.x,
            )
        })
    }
}

impl<T: Lanes, Other: Broadcast<Self>> Add<Other> for Vec3Lanes<T> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Other) -> Self {
        let other = other.broadcast(self);
        vectorized!(self.x, {
            Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
        })
    }
}

impl<T: Lanes, Other: Broadcast<Self>> Sub<Other> for Vec3Lanes<T> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Other) -> Self {
        let other = other.broadcast(self);
        vectorized!(self.x, {
            Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
        })
    }
}

impl<T: Lanes> Mul<T> for Vec3Lanes<T> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: T) -> Self {
        vectorized!(
            factor,
            Self::new(self.x * factor, self.y * factor, self.z * factor)
        )
    }
}
