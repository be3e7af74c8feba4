//! The boxes that the tree is built from.

use glam::{Vec3, Vec4};

use crate::math::Xyz;
use crate::primitives::Aabb;

/// An axis-aligned box. The fourth lanes are spare.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub min: Vec4,
    pub max: Vec4,
}

impl Bounds {
    pub const EMPTY: Self = Self {
        min: Vec4::INFINITY,
        max: Vec4::NEG_INFINITY,
    };

    #[inline]
    pub fn around(point: Vec4) -> Self {
        Self {
            min: point,
            max: point,
        }
    }

    #[inline]
    pub fn merge(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    /// Half the surface area, to which the chance of meeting a query is proportional.
    #[inline]
    pub fn area(self) -> f32 {
        let size = self.max - self.min;
        size.x * size.y + size.y * size.z + size.z * size.x
    }
}

impl From<Aabb<Xyz>> for Bounds {
    #[inline]
    fn from(aabb: Aabb<Xyz>) -> Self {
        Self {
            min: Vec3::from(aabb.min).extend(0.0),
            max: Vec3::from(aabb.max).extend(0.0),
        }
    }
}

impl From<Bounds> for Aabb<Xyz> {
    #[inline]
    fn from(bounds: Bounds) -> Self {
        Self {
            min: bounds.min.truncate().into(),
            max: bounds.max.truncate().into(),
        }
    }
}

/// A box and its index, in 32 bytes: building is mostly moving these about.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Item(pub Bounds);

impl Item {
    /// Makes the bits of an index those of an ordinary number: subnormal ones slow some CPUs.
    const INDEX_EXPONENT: u32 = 1 << 30;

    #[inline]
    pub fn new(bounds: Bounds, index: usize) -> Self {
        let tag = f32::from_bits(index as u32 | Self::INDEX_EXPONENT);
        Self(Bounds {
            min: bounds.min.with_w(tag),
            ..bounds
        })
    }

    #[inline]
    pub fn index(&self) -> u32 {
        self.0.min.w.to_bits() ^ Self::INDEX_EXPONENT
    }

    /// Twice the centre, which sorts the same.
    #[inline]
    pub fn center(&self) -> Vec4 {
        self.0.min + self.0.max
    }
}
