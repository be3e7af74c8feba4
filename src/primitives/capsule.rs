use super::validate::{check, debug_assert_sound};
use super::{Segment, ShapeError, Vector};
use crate::math::convert;

/// Every point within `radius` of the segment from `a` to `b`. With no length it is a sphere.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule<V> {
    /// The centre of one cap.
    pub a: V,
    /// The centre of the other cap.
    pub b: V,
    /// The radius, zero or more.
    pub radius: f32,
}

impl<V: Vector> Capsule<V> {
    /// The capsule whose caps are centred on `a` and `b`.
    ///
    /// # Panics
    /// In debug builds, if a value is not finite or the radius is negative.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn new(a: V, b: V, radius: f32) -> Self {
        let capsule = Self { a, b, radius };
        debug_assert_sound(|| capsule.validate());
        capsule
    }

    /// The segment down the middle.
    #[inline]
    #[must_use]
    pub fn segment(&self) -> Segment<V> {
        Segment {
            a: self.a,
            b: self.b,
        }
    }

    /// Checks every field.
    ///
    /// # Errors
    /// Names the field that is not finite, negative or beyond 1e12.
    pub fn validate(&self) -> Result<(), ShapeError> {
        check(
            &[("a", &self.a.into()), ("b", &self.b.into())],
            &[("radius", &[self.radius])],
        )
    }

    /// The capsule moved by `offset`.
    #[inline]
    #[must_use]
    pub fn translated(&self, offset: V) -> Self {
        let Segment { a, b } = self.segment().translated(offset);
        Self {
            a,
            b,
            radius: self.radius,
        }
    }

    /// The capsule scaled about the origin. A negative factor mirrors it.
    #[inline]
    #[must_use]
    pub fn scaled(&self, factor: f32) -> Self {
        let Segment { a, b } = self.segment().scaled(factor);
        Self {
            a,
            b,
            radius: self.radius * factor.abs(),
        }
    }

    /// The capsule turned about the origin by a quaternion (x, y, z, w), and then moved.
    ///
    /// With a zero quaternion, the result hits nothing.
    #[inline]
    #[must_use]
    pub fn transformed(&self, rotation: impl Into<[f32; 4]>, translation: V) -> Self {
        let Segment { a, b } = self.segment().transformed(rotation, translation);
        Self {
            a,
            b,
            radius: self.radius,
        }
    }

    #[inline(always)]
    pub(crate) fn convert<W: Vector>(&self) -> Capsule<W> {
        Capsule {
            a: convert(self.a),
            b: convert(self.b),
            radius: self.radius,
        }
    }
}
