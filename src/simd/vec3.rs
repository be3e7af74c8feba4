//! Several vectors side by side, as a structure of arrays.

use core::ops::{Add, Mul, Sub};

use crate::math::Broadcast;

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

impl<T: Copy + Add<Output = T> + Sub<Output = T> + Mul<Output = T>> Vec3Lanes<T> {
    #[inline(always)]
    pub fn dot(self, other: impl Broadcast<Self>) -> T {
        let other = other.broadcast(self);
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub fn length_squared(self) -> T {
        self.dot(self)
    }

    #[inline(always)]
    pub fn cross(self, other: impl Broadcast<Self>) -> Self {
        let other = other.broadcast(self);
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }
}

impl<T: Copy + Add<Output = T>, Other: Broadcast<Self>> Add<Other> for Vec3Lanes<T> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Other) -> Self {
        let other = other.broadcast(self);
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl<T: Copy + Sub<Output = T>, Other: Broadcast<Self>> Sub<Other> for Vec3Lanes<T> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Other) -> Self {
        let other = other.broadcast(self);
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl<T: Copy + Mul<Output = T>> Mul<T> for Vec3Lanes<T> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: T) -> Self {
        Self::new(self.x * factor, self.y * factor, self.z * factor)
    }
}
