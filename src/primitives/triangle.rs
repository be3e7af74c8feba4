use glam::DVec3;

use super::validate::{check, debug_assert_sound};
use super::{ShapeError, Vector};
use crate::math::{Isometry, Xyz, convert, is_finite, times, to_f32, to_f64, to_vec3a};

/// A two-sided triangle, counter-clockwise seen from the front. With no area it acts as a segment
/// or a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Triangle<V> {
    /// The first corner.
    pub a: V,
    /// The second corner.
    pub b: V,
    /// The third corner.
    pub c: V,
}

impl<V: Vector> Triangle<V> {
    /// The triangle with these corners.
    ///
    /// # Panics
    /// In debug builds, if a value is not finite.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn new(a: V, b: V, c: V) -> Self {
        let triangle = Self { a, b, c };
        debug_assert_sound(|| triangle.validate());
        triangle
    }

    /// The corners, in order.
    #[inline(always)]
    #[must_use]
    pub fn vertices(&self) -> [V; 3] {
        [self.a, self.b, self.c]
    }

    /// The unit normal of the front, or `None` if the triangle has no area.
    #[inline]
    #[must_use]
    pub fn normal(&self) -> Option<V> {
        let normal = self.area_normal();
        let normal: V = to_f32(normal / normal.length());
        is_finite(normal).then_some(normal)
    }

    /// The area.
    #[inline]
    #[must_use]
    pub fn area(&self) -> f32 {
        (self.area_normal().length() * 0.5) as f32
    }

    /// The mean of the corners.
    #[inline]
    #[must_use]
    pub fn centroid(&self) -> V {
        to_f32((to_f64(self.a) + to_f64(self.b) + to_f64(self.c)) / 3.0)
    }

    /// The weights of `a`, `b` and `c` that give the projection of `point` on the triangle's
    /// plane, or `None` if the triangle has no area. Outside the triangle some are negative.
    #[must_use]
    pub fn barycentric(&self, point: V) -> Option<[f32; 3]> {
        let [a, b, c] = self.vertices().map(to_f64);
        let normal = self.area_normal();
        let weight = |from: DVec3, to: DVec3| (to - from).cross(to_f64(point) - from).dot(normal);
        let weights = DVec3::new(weight(b, c), weight(c, a), weight(a, b));
        let weights: Xyz = to_f32(weights / normal.length_squared());
        is_finite(weights).then_some(weights)
    }

    /// Checks every field.
    ///
    /// # Errors
    /// Names the field that is not finite or is beyond 1e12.
    pub fn validate(&self) -> Result<(), ShapeError> {
        check(
            &[
                ("a", &self.a.into()),
                ("b", &self.b.into()),
                ("c", &self.c.into()),
            ],
            &[],
        )
    }

    /// The triangle moved by `offset`.
    #[inline]
    #[must_use]
    pub fn translated(&self, offset: V) -> Self {
        let [a, b, c] = self
            .vertices()
            .map(|corner| convert(to_vec3a(corner) + to_vec3a(offset)));
        Self { a, b, c }
    }

    /// The triangle scaled about the origin. A negative factor mirrors it.
    /// The corners keep their order.
    #[inline]
    #[must_use]
    pub fn scaled(&self, factor: f32) -> Self {
        let [a, b, c] = self.vertices().map(|corner| times(corner, factor));
        Self { a, b, c }
    }

    /// The triangle turned about the origin by a quaternion (x, y, z, w), and then moved.
    ///
    /// With a zero quaternion, the result hits nothing.
    #[inline]
    #[must_use]
    pub fn transformed(&self, rotation: impl Into<[f32; 4]>, translation: V) -> Self {
        let pose = Isometry::new(rotation.into(), translation);
        let [a, b, c] = self.vertices().map(|corner| pose.transform_rounded(corner));
        Self { a, b, c }
    }

    /// The front normal, twice as long as the area.
    #[inline(always)]
    pub(crate) fn area_normal(&self) -> DVec3 {
        (to_f64(self.b) - to_f64(self.a)).cross(to_f64(self.c) - to_f64(self.a))
    }

    #[inline(always)]
    pub(crate) fn convert<W: Vector>(&self) -> Triangle<W> {
        Triangle {
            a: convert(self.a),
            b: convert(self.b),
            c: convert(self.c),
        }
    }
}
