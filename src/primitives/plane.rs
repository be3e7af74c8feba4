use glam::DVec3;

use super::validate::{check, check_direction, debug_assert_sound};
use super::{ShapeError, Triangle, Vector};
use crate::math::{EPSILON, Isometry, convert, is_finite, sqrt, to_f32, to_f64};

/// The points `x` with `normal · x = distance`: thin, two-sided and endless.
///
/// For a floor or a wall that is solid behind, use a [`HalfSpace`](super::HalfSpace).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane<V> {
    normal: V,
    distance: f32,
}

impl<V: Vector> Plane<V> {
    /// The plane `normal · x = distance`. Both are scaled so that the normal has unit length.
    ///
    /// # Panics
    /// In debug builds, if a value is not finite or the normal is zero. In release builds such a
    /// plane hits nothing.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn new(normal: V, distance: f32) -> Self {
        let plane = Self::normalised(to_f64(normal), f64::from(distance));
        debug_assert_sound(|| plane.validate());
        plane
    }

    /// Like [`new`](Self::new), for input that may be bad.
    ///
    /// # Errors
    /// As [`validate`](Self::validate).
    pub fn try_new(normal: V, distance: f32) -> Result<Self, ShapeError> {
        let plane = Self::normalised(to_f64(normal), f64::from(distance));
        plane.validate().map(|()| plane)
    }

    /// The plane through `point` that faces along `normal`, which need not be unit.
    ///
    /// # Panics
    /// As [`new`](Self::new).
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn from_point_normal(point: V, normal: V) -> Self {
        let plane = Self::normalised(to_f64(normal), to_f64(normal).dot(to_f64(point)));
        debug_assert_sound(|| plane.validate());
        plane
    }

    /// The plane through three points that run counter-clockwise seen from its front, or `None`
    /// if they lie on one line.
    #[must_use]
    pub fn from_points(a: V, b: V, c: V) -> Option<Self> {
        let normal = Triangle { a, b, c }.area_normal();
        let plane = Self::normalised(normal, normal.dot(to_f64(a)));
        (is_finite(plane.normal) && plane.distance.is_finite()).then_some(plane)
    }

    /// A zero normal stays zero, for `validate` to name, and its NaN distance hits nothing.
    pub(super) fn normalised(normal: DVec3, distance: f64) -> Self {
        let length_squared = normal.length_squared();
        if length_squared == 0.0 {
            return Self {
                normal: to_f32(normal),
                distance: f32::NAN,
            };
        }
        // Leaving a rounded unit normal alone lets a stored plane load unchanged.
        let is_unit = (length_squared - 1.0).abs() <= 2.0 * EPSILON;
        let length = if is_unit { 1.0 } else { sqrt(length_squared) };
        Self {
            normal: to_f32(normal / length),
            distance: (distance / length) as f32,
        }
    }

    /// The unit normal, which points to the front.
    #[inline]
    #[must_use]
    pub fn normal(&self) -> V {
        self.normal
    }

    /// How far the plane is from the origin, along its normal.
    #[inline]
    #[must_use]
    pub fn distance(&self) -> f32 {
        self.distance
    }

    /// How far `point` is in front of the plane; negative behind it.
    #[inline]
    #[must_use]
    pub fn signed_distance(&self, point: V) -> f32 {
        (to_f64(self.normal).dot(to_f64(point)) - f64::from(self.distance)) as f32
    }

    /// The same plane, facing the other way.
    #[inline]
    #[must_use]
    pub fn flipped(&self) -> Self {
        Self {
            normal: to_f32(-to_f64(self.normal)),
            distance: -self.distance,
        }
    }

    /// Checks every field.
    ///
    /// # Errors
    /// Names the field that is not finite or is beyond 1e12, or a zero `normal`.
    pub fn validate(&self) -> Result<(), ShapeError> {
        let normal: [f32; 3] = self.normal.into();
        check_direction(("normal", &normal))?;
        check(&[("distance", &[self.distance])], &[])
    }

    /// The plane moved by `offset`.
    #[inline]
    #[must_use]
    pub fn translated(&self, offset: V) -> Self {
        let distance = f64::from(self.distance) + to_f64(self.normal).dot(to_f64(offset));
        Self {
            normal: self.normal,
            distance: distance as f32,
        }
    }

    /// The plane turned about the origin by a quaternion (x, y, z, w), and then moved.
    ///
    /// With a zero quaternion, the result hits nothing.
    #[inline]
    #[must_use]
    pub fn transformed(&self, rotation: impl Into<[f32; 4]>, translation: V) -> Self {
        self.posed(&Isometry::new(rotation.into(), translation))
    }

    #[inline]
    pub(super) fn posed(&self, pose: &Isometry) -> Self {
        let (normal, distance) = self.exact();
        let normal = pose.transform_vector(normal);
        Self::normalised(normal, distance + normal.dot(pose.translation))
    }

    /// From what `normal` and `distance` gave.
    #[inline(always)]
    pub(crate) fn from_unit_normal(normal: V, distance: f32) -> Self {
        Self { normal, distance }
    }

    /// The same plane with a normal that is unit to `f64` precision.
    #[inline(always)]
    pub(crate) fn exact(&self) -> (DVec3, f64) {
        let normal = to_f64(self.normal);
        // One Newton step for the inverse square root, which is already within 2ε of 1.
        let scale = 1.5 - 0.5 * normal.length_squared();
        (normal * scale, f64::from(self.distance) * scale)
    }

    #[inline(always)]
    pub(crate) fn convert<W: Vector>(&self) -> Plane<W> {
        Plane {
            normal: convert(self.normal),
            distance: self.distance,
        }
    }
}
