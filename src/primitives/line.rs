use super::{Ray, ShapeError, Vector};

/// The points `origin + t · direction` for any `t`. With a zero direction it is its origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line<V> {
    /// The point at `t = 0`.
    pub origin: V,
    /// The step for one unit of `t`. It need not have unit length.
    pub direction: V,
}

impl<V: Vector> Line<V> {
    /// The line through `origin` along `direction`.
    ///
    /// # Panics
    /// In debug builds, if a value is not finite.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn new(origin: V, direction: V) -> Self {
        Self::along(Ray::new(origin, direction))
    }

    /// The line that is at `from` when `t = 0`, and at `to` when `t = 1`.
    ///
    /// # Panics
    /// As [`new`](Self::new).
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn between(from: V, to: V) -> Self {
        Self::along(Ray::between(from, to))
    }

    /// The point at `t`.
    #[inline]
    #[must_use]
    pub fn at(&self, t: f32) -> V {
        self.ray().at(t)
    }

    /// Checks every field.
    ///
    /// # Errors
    /// As [`Ray::validate`].
    pub fn validate(&self) -> Result<(), ShapeError> {
        self.ray().validate()
    }

    /// The line moved by `offset`.
    #[inline]
    #[must_use]
    pub fn translated(&self, offset: V) -> Self {
        Self::along(self.ray().translated(offset))
    }

    /// The line turned about the world's origin by a quaternion (x, y, z, w), and then moved.
    #[inline]
    #[must_use]
    pub fn transformed(&self, rotation: impl Into<[f32; 4]>, translation: V) -> Self {
        Self::along(self.ray().transformed(rotation, translation))
    }

    #[inline(always)]
    pub(crate) fn along(Ray { origin, direction }: Ray<V>) -> Self {
        Self { origin, direction }
    }

    /// The half with `t ≥ 0`.
    #[inline(always)]
    pub(crate) fn ray(&self) -> Ray<V> {
        Ray {
            origin: self.origin,
            direction: self.direction,
        }
    }
}
