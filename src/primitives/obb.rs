use core::fmt;
use core::marker::PhantomData;

use glam::DMat3;

use super::validate::{check, check_direction, debug_assert_sound};
use super::{Aabb, ShapeError, Vector};
use crate::math::{
    IDENTITY_QUATERNION, Isometry, Xyz, axes_of, compose_quaternions, rotation_matrix, times,
    to_f32, to_f64, to_vec3a,
};

/// A solid box with any orientation. It may be flat, a line or a point.
///
/// Building one turns its quaternion into axes, so keep it rather than rebuild it for each query.
#[doc(alias = "Cuboid")]
#[derive(Clone, Copy)]
pub struct Obb<V> {
    data: ObbData,
    /// As it was given, so that storing and loading a box reproduces its axes exactly.
    quaternion: [f32; 4],
    vector: PhantomData<V>,
}

/// What kernels need of an [`Obb`]. It is `pub` only because a `ShapeRef` holds it.
#[derive(Clone, Copy, Debug)]
pub struct ObbData {
    pub(crate) center: Xyz,
    pub(crate) half_extents: Xyz,
    pub(crate) rotation: DMat3,
}

impl ObbData {
    /// From the box's own frame to the world.
    #[inline(always)]
    pub(crate) fn pose(&self) -> Isometry<Option<&DMat3>> {
        Isometry {
            rotation: Some(&self.rotation),
            translation: to_f64(self.center),
        }
    }
}

impl<V: Vector> Obb<V> {
    /// The box that reaches `half_extents` along its own axes to each side of `center`, turned by
    /// a quaternion (x, y, z, w) of any length.
    ///
    /// # Panics
    /// In debug builds, if a value is not finite, an extent is negative or the quaternion is
    /// zero. In release builds a box whose quaternion cannot be normalised hits nothing.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn new(center: V, half_extents: V, rotation: impl Into<[f32; 4]>) -> Self {
        let obb = Self::unchecked(center.into(), half_extents.into(), rotation.into());
        debug_assert_sound(|| obb.validate());
        obb
    }

    /// Like [`new`](Self::new), for input that may be bad.
    ///
    /// # Errors
    /// As [`validate`](Self::validate).
    pub fn try_new(
        center: V,
        half_extents: V,
        rotation: impl Into<[f32; 4]>,
    ) -> Result<Self, ShapeError> {
        let obb = Self::unchecked(center.into(), half_extents.into(), rotation.into());
        obb.validate().map(|()| obb)
    }

    #[inline]
    pub(super) fn unchecked(center: Xyz, half_extents: Xyz, quaternion: [f32; 4]) -> Self {
        let data = ObbData {
            center,
            half_extents,
            rotation: rotation_matrix(quaternion),
        };
        Self {
            data,
            quaternion,
            vector: PhantomData,
        }
    }

    /// The centre.
    #[inline]
    #[must_use]
    pub fn center(&self) -> V {
        self.data.center.into()
    }

    /// Half of the size along each of the box's own axes.
    #[inline]
    #[must_use]
    pub fn half_extents(&self) -> V {
        self.data.half_extents.into()
    }

    /// The box's own unit axes, in world space.
    #[inline]
    #[must_use]
    pub fn axes(&self) -> [V; 3] {
        axes_of(&self.data.rotation).map(to_f32)
    }

    /// The corners, in the order of [`Aabb::vertices`] along the box's own axes.
    #[must_use]
    pub fn vertices(&self) -> [V; 8] {
        let max = self.data.half_extents;
        let local = Aabb {
            min: max.map(|half| -half),
            max,
        };
        local
            .vertices()
            .map(|corner| self.data.pose().transform_rounded(corner).into())
    }

    /// The orientation, as a unit quaternion (x, y, z, w).
    #[inline]
    #[must_use]
    pub fn rotation(&self) -> [f32; 4] {
        compose_quaternions(self.quaternion, IDENTITY_QUATERNION)
    }

    /// Checks every field.
    ///
    /// # Errors
    /// Names the field that is not finite, negative or beyond 1e12, or a zero `rotation`.
    pub fn validate(&self) -> Result<(), ShapeError> {
        let ObbData {
            center,
            half_extents,
            ..
        } = &self.data;
        check_direction(("rotation", &self.quaternion))?;
        check(&[("center", center)], &[("half_extents", half_extents)])
    }

    /// The box moved by `offset`.
    #[inline]
    #[must_use]
    pub fn translated(&self, offset: V) -> Self {
        let center = (to_vec3a(self.data.center) + to_vec3a(offset)).into();
        Self {
            data: ObbData {
                center,
                ..self.data
            },
            ..*self
        }
    }

    /// The box scaled about the origin. A negative factor mirrors it.
    #[inline]
    #[must_use]
    pub fn scaled(&self, factor: f32) -> Self {
        let data = ObbData {
            center: times(self.data.center, factor),
            half_extents: times(self.data.half_extents, factor.abs()),
            ..self.data
        };
        Self { data, ..*self }
    }

    /// The box turned about the origin by a quaternion (x, y, z, w), and then moved.
    ///
    /// With a zero quaternion, the result hits nothing.
    #[inline]
    #[must_use]
    pub fn transformed(&self, rotation: impl Into<[f32; 4]>, translation: V) -> Self {
        let rotation = rotation.into();
        let center = Isometry::new(rotation, translation).transform_rounded(self.data.center);
        let quaternion = if self.quaternion == IDENTITY_QUATERNION {
            rotation
        } else {
            compose_quaternions(self.quaternion, rotation)
        };
        Self::unchecked(center, self.data.half_extents, quaternion)
    }

    #[inline(always)]
    pub(crate) fn data(&self) -> &ObbData {
        &self.data
    }

    /// The quaternion as it was given.
    #[cfg(feature = "serde")]
    pub(super) fn quaternion(&self) -> [f32; 4] {
        self.quaternion
    }
}

impl<V: Vector> Aabb<V> {
    /// The box turned about the origin by a quaternion (x, y, z, w), and then moved.
    ///
    /// With a zero quaternion, the result hits nothing.
    #[inline]
    #[must_use]
    pub fn transformed(&self, rotation: impl Into<[f32; 4]>, translation: V) -> Obb<V> {
        Obb::from(*self).transformed(rotation, translation)
    }
}

impl<V: Vector> From<Aabb<V>> for Obb<V> {
    #[inline]
    fn from(aabb: Aabb<V>) -> Self {
        let (center, half_extents) = (aabb.center().into(), aabb.half_extents().into());
        let data = ObbData {
            center,
            half_extents,
            rotation: DMat3::IDENTITY,
        };
        Self {
            data,
            quaternion: IDENTITY_QUATERNION,
            vector: PhantomData,
        }
    }
}

/// Boxes are equal when their centres, half extents and axes are.
impl<V> PartialEq for Obb<V> {
    fn eq(&self, other: &Self) -> bool {
        let parts = |data: &ObbData| {
            (
                data.center,
                data.half_extents,
                axes_of(&data.rotation).map(to_f32::<Xyz>),
            )
        };
        parts(&self.data) == parts(&other.data)
    }
}

impl<V> fmt::Debug for Obb<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Obb")
            .field("center", &self.data.center)
            .field("half_extents", &self.data.half_extents)
            .field("rotation", &self.quaternion)
            .finish()
    }
}
