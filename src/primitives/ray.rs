use super::validate::{check, check_finite, debug_assert_sound};
use super::{ShapeError, Vector};
use crate::math::{Isometry, convert, to_f32, to_f64, to_vec3a};

/// The points `origin + t · direction` for `t ≥ 0`. With a zero direction it is its origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray<V> {
    /// The start, at `t = 0`.
    pub origin: V,
    /// The step for one unit of `t`. It need not have unit length.
    pub direction: V,
}

impl<V: Vector> Ray<V> {
    /// The ray from `origin` along `direction`.
    ///
    /// # Panics
    /// In debug builds, if a value is not finite.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn new(origin: V, direction: V) -> Self {
        let ray = Self { origin, direction };
        debug_assert_sound(|| ray.validate());
        ray
    }

    /// The ray that is at `from` when `t = 0`, and at `to` when `t = 1`.
    ///
    /// # Panics
    /// As [`new`](Self::new).
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn between(from: V, to: V) -> Self {
        Self::new(from, convert(to_vec3a(to) - to_vec3a(from)))
    }

    /// The point at `t`.
    #[inline]
    #[must_use]
    pub fn at(&self, t: f32) -> V {
        to_f32(to_f64(self.origin) + to_f64(self.direction) * f64::from(t))
    }

    /// Checks every field.
    ///
    /// # Errors
    /// Names the field that is not finite, or an `origin` beyond 1e12.
    pub fn validate(&self) -> Result<(), ShapeError> {
        let (origin, direction) = (self.origin.into(), self.direction.into());
        check_finite(&[("origin", &origin), ("direction", &direction)])?;
        check(&[("origin", &origin)], &[])
    }

    /// The ray moved by `offset`.
    #[inline]
    #[must_use]
    pub fn translated(&self, offset: V) -> Self {
        Self {
            origin: convert(to_vec3a(self.origin) + to_vec3a(offset)),
            direction: self.direction,
        }
    }

    /// The ray turned about the world's origin by a quaternion (x, y, z, w), and then moved.
    #[inline]
    #[must_use]
    pub fn transformed(&self, rotation: impl Into<[f32; 4]>, translation: V) -> Self {
        let pose = Isometry::new(rotation.into(), translation);
        let direction = to_f32(pose.transform_vector(to_f64(self.direction)));
        Self {
            origin: pose.transform_rounded(self.origin),
            direction,
        }
    }

    #[inline(always)]
    pub(crate) fn convert<W: Vector>(&self) -> Ray<W> {
        Ray {
            origin: convert(self.origin),
            direction: convert(self.direction),
        }
    }
}
