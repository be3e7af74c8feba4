//! The one rigid transform: a rotation about the origin, and then a translation.

use glam::{DMat3, DVec3};

use super::{Vector, is_finite, rotation_matrix, to_f32, to_f64};

/// From a local frame to the one that it lies in. It is `pub` only because a sealed trait names it.
///
/// The kernels' rotation is an `Option<&DMat3>`, so that a frame along the axes costs no products.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Isometry<R = DMat3> {
    pub rotation: R,
    pub translation: DVec3,
}

/// A rotation matrix, or perhaps none.
pub trait Rotation {
    fn matrix(&self) -> Option<&DMat3>;
}

impl Rotation for DMat3 {
    #[inline(always)]
    fn matrix(&self) -> Option<&DMat3> {
        Some(self)
    }
}

impl Rotation for Option<&DMat3> {
    #[inline(always)]
    fn matrix(&self) -> Option<&DMat3> {
        *self
    }
}

/// The images of the X, Y and Z axes.
#[inline(always)]
pub(crate) fn axes_of(rotation: &DMat3) -> [DVec3; 3] {
    [rotation.x_axis, rotation.y_axis, rotation.z_axis]
}

impl Isometry {
    pub const IDENTITY: Self = Self {
        rotation: DMat3::IDENTITY,
        translation: DVec3::ZERO,
    };

    /// From a quaternion of any length. With one that cannot be normalised, it gives only NaN.
    #[inline]
    pub fn new(quaternion: [f32; 4], translation: impl Vector) -> Self {
        Self {
            rotation: rotation_matrix(quaternion),
            translation: to_f64(translation),
        }
    }

    #[inline]
    pub fn inverse(&self) -> Self {
        Self {
            rotation: self.rotation.transpose(),
            translation: self.inverse_transform_point(DVec3::ZERO),
        }
    }

    #[inline]
    pub fn is_finite(&self) -> bool {
        // A rotation that could not be normalised is NaN throughout.
        (self.rotation.x_axis + self.translation).is_finite()
    }
}

impl Isometry<Option<&DMat3>> {
    #[inline(always)]
    pub fn from_translation(translation: DVec3) -> Self {
        Self {
            rotation: None,
            translation,
        }
    }
}

impl<R: Rotation> Isometry<R> {
    #[inline(always)]
    pub fn transform_vector(&self, vector: DVec3) -> DVec3 {
        match self.rotation.matrix() {
            Some(rotation) => rotation.mul_vec3(vector),
            None => vector,
        }
    }

    #[inline(always)]
    pub fn inverse_transform_vector(&self, vector: DVec3) -> DVec3 {
        match self.rotation.matrix() {
            Some(rotation) => rotation.transpose_mul_vec3(vector),
            None => vector,
        }
    }

    #[inline(always)]
    pub fn transform_point(&self, point: DVec3) -> DVec3 {
        self.translation + self.transform_vector(point)
    }

    #[inline(always)]
    pub fn inverse_transform_point(&self, point: DVec3) -> DVec3 {
        self.inverse_transform_vector(point - self.translation)
    }

    /// Transforms one of the caller's points, rounding once.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn transform_rounded<V: Vector>(&self, point: V) -> V {
        to_f32(self.transform_point(to_f64(point)))
    }

    /// The same, unless the point overflows.
    #[inline]
    pub fn transform_checked<V: Vector>(&self, point: V) -> Option<V> {
        Some(self.transform_rounded(point)).filter(|&point| is_finite(point))
    }

    /// Turns one of the caller's vectors, rounding once.
    #[inline]
    pub fn rotate_rounded<V: Vector>(&self, vector: V) -> V {
        to_f32(self.transform_vector(to_f64(vector)))
    }

    /// This frame as `other` sees it: `other`⁻¹ · `self`.
    #[inline(always)]
    pub fn relative_to(&self, other: &Isometry<impl Rotation>) -> Isometry {
        let [x, y, z] = axes_of(self.rotation.matrix().unwrap_or(&DMat3::IDENTITY));
        Isometry {
            rotation: DMat3::from_cols(
                other.inverse_transform_vector(x),
                other.inverse_transform_vector(y),
                other.inverse_transform_vector(z),
            ),
            translation: other.inverse_transform_point(self.translation),
        }
    }
}
