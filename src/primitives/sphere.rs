use super::validate::{check, debug_assert_sound};
use super::{ShapeError, Vector};
use crate::math::{Isometry, convert, times, to_vec3a};

/// A solid ball. With no radius it is a point.
#[doc(alias = "Ball")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sphere<V> {
    /// The centre.
    pub center: V,
    /// The radius, zero or more.
    pub radius: f32,
}

impl<V: Vector> Sphere<V> {
    /// A sphere around `center`.
    ///
    /// # Panics
    /// In debug builds, if a value is not finite or the radius is negative.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn new(center: V, radius: f32) -> Self {
        let sphere = Self { center, radius };
        debug_assert_sound(|| sphere.validate());
        sphere
    }

    /// Checks every field.
    ///
    /// # Errors
    /// Names the field that is not finite, negative or beyond 1e12.
    pub fn validate(&self) -> Result<(), ShapeError> {
        check(
            &[("center", &self.center.into())],
            &[("radius", &[self.radius])],
        )
    }

    /// The sphere moved by `offset`.
    #[inline]
    #[must_use]
    pub fn translated(&self, offset: V) -> Self {
        Self {
            center: convert(to_vec3a(self.center) + to_vec3a(offset)),
            radius: self.radius,
        }
    }

    /// The sphere scaled about the origin. A negative factor mirrors it.
    #[inline]
    #[must_use]
    pub fn scaled(&self, factor: f32) -> Self {
        Self {
            center: times(self.center, factor),
            radius: self.radius * factor.abs(),
        }
    }

    /// The sphere turned about the origin by a quaternion (x, y, z, w), and then moved.
    ///
    /// With a zero quaternion, the result hits nothing.
    #[inline]
    #[must_use]
    pub fn transformed(&self, rotation: impl Into<[f32; 4]>, translation: V) -> Self {
        let center = Isometry::new(rotation.into(), translation).transform_rounded(self.center);
        Self {
            center,
            radius: self.radius,
        }
    }

    #[inline(always)]
    pub(crate) fn convert<W: Vector>(&self) -> Sphere<W> {
        Sphere {
            center: convert(self.center),
            radius: self.radius,
        }
    }
}
