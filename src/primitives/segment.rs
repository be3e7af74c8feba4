use super::validate::{check, debug_assert_sound};
use super::{ShapeError, Vector};
use crate::math::{Compare, Isometry, convert, times, to_f32, to_f64, to_vec3a};

/// The straight line from `a` to `b`. With no length it is a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment<V> {
    /// The start, at `t = 0`.
    pub a: V,
    /// The end, at `t = 1`.
    pub b: V,
}

impl<V: Vector> Segment<V> {
    /// The segment between two points.
    ///
    /// # Panics
    /// In debug builds, if a value is not finite.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn new(a: V, b: V) -> Self {
        let segment = Self { a, b };
        debug_assert_sound(|| segment.validate());
        segment
    }

    /// The point a fraction `t` of the way from `a` to `b`. `t` is not clamped.
    #[inline]
    #[must_use]
    pub fn at(&self, t: f32) -> V {
        let t = f64::from(t);
        to_f32(to_f64(self.a) * (1.0 - t) + to_f64(self.b) * t)
    }

    /// The `t` in [0, 1] of the point nearest to `point`; 0 if the segment has no length.
    #[inline]
    #[must_use]
    pub fn closest_t(&self, point: V) -> f32 {
        let along = to_f64(self.b) - to_f64(self.a);
        ((to_f64(point) - to_f64(self.a)).dot(along) / along.length_squared()).clamp_unit() as f32
    }

    /// The distance from `a` to `b`.
    #[inline]
    #[must_use]
    pub fn length(&self) -> f32 {
        (to_f64(self.b) - to_f64(self.a)).length() as f32
    }

    /// Checks every field.
    ///
    /// # Errors
    /// Names the field that is not finite or is beyond 1e12.
    pub fn validate(&self) -> Result<(), ShapeError> {
        check(&[("a", &self.a.into()), ("b", &self.b.into())], &[])
    }

    /// The segment moved by `offset`.
    #[inline]
    #[must_use]
    pub fn translated(&self, offset: V) -> Self {
        let [a, b] = [self.a, self.b].map(|end| convert(to_vec3a(end) + to_vec3a(offset)));
        Self { a, b }
    }

    /// The segment scaled about the origin. A negative factor mirrors it.
    #[inline]
    #[must_use]
    pub fn scaled(&self, factor: f32) -> Self {
        let [a, b] = [self.a, self.b].map(|end| times(end, factor));
        Self { a, b }
    }

    /// The segment turned about the origin by a quaternion (x, y, z, w), and then moved.
    ///
    /// With a zero quaternion, the result hits nothing.
    #[inline]
    #[must_use]
    pub fn transformed(&self, rotation: impl Into<[f32; 4]>, translation: V) -> Self {
        let pose = Isometry::new(rotation.into(), translation);
        Self {
            a: pose.transform_rounded(self.a),
            b: pose.transform_rounded(self.b),
        }
    }

    #[inline(always)]
    pub(crate) fn convert<W: Vector>(&self) -> Segment<W> {
        Segment {
            a: convert(self.a),
            b: convert(self.b),
        }
    }
}
