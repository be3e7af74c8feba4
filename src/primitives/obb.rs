use core::fmt;
use core::marker::PhantomData;

use glam::DVec3;

use super::error::{check, check_direction, debug_assert_sound};
use super::shape::impl_convex;
use super::{Aabb, Sealed, ShapeError, ShapeRef, Vector};
use crate::math::{IDENTITY_QUATERNION, Rotation, Xyz, to_f32, to_f64, to_vec3a};

/// A solid box with any orientation. It may be flat, a line or a point.
///
/// Building one turns its quaternion into axes, so keep it rather than rebuild it for each query.
#[doc(alias = "Cuboid")]
#[derive(Clone, Copy)]
pub struct Obb<V> {
    frame: ObbData,
    vector: PhantomData<V>,
}

/// An [`Obb`] without its vector type. It is `pub` only because a `ShapeRef` holds it.
#[derive(Clone, Copy, Debug)]
pub struct ObbData {
    pub(crate) center: Xyz,
    pub(crate) half_extents: Xyz,
    /// As it was given, so that storing and loading a box reproduces `rotation` exactly.
    pub(crate) quaternion: [f32; 4],
    pub(crate) rotation: Rotation,
}

impl ObbData {
    /// How far the box reaches from its centre along each world axis.
    #[inline(always)]
    pub(crate) fn reach(&self) -> DVec3 {
        self.rotation.reach(to_f64(self.half_extents).abs())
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
    fn unchecked(center: Xyz, half_extents: Xyz, quaternion: [f32; 4]) -> Self {
        let frame = ObbData {
            center,
            half_extents,
            quaternion,
            rotation: Rotation::new(quaternion),
        };
        Self {
            frame,
            vector: PhantomData,
        }
    }

    /// The centre.
    #[inline]
    #[must_use]
    pub fn center(&self) -> V {
        self.frame.center.into()
    }

    /// Half of the size along each of the box's own axes.
    #[inline]
    #[must_use]
    pub fn half_extents(&self) -> V {
        self.frame.half_extents.into()
    }

    /// The box's own unit axes, in world space.
    #[inline]
    #[must_use]
    pub fn axes(&self) -> [V; 3] {
        self.frame.rotation.axes.map(to_f32)
    }

    /// The corners, in the order of [`Aabb::vertices`] along the box's own axes.
    #[must_use]
    pub fn vertices(&self) -> [V; 8] {
        let ObbData {
            center,
            half_extents: max,
            rotation,
            ..
        } = self.frame;
        let own = Aabb {
            min: max.map(|half| -half),
            max,
        };
        own.vertices()
            .map(|corner| rotation.place(corner, center).into())
    }

    /// The orientation, as a unit quaternion (x, y, z, w).
    #[inline]
    #[must_use]
    pub fn rotation(&self) -> [f32; 4] {
        Rotation::compose(self.frame.quaternion, IDENTITY_QUATERNION)
    }

    /// Checks every field.
    ///
    /// # Errors
    /// Names the field that is not finite, negative or beyond 1e12, or a zero `rotation`.
    pub fn validate(&self) -> Result<(), ShapeError> {
        let ObbData {
            center,
            half_extents,
            quaternion,
            ..
        } = &self.frame;
        check_direction(("rotation", quaternion))?;
        check(&[("center", center)], &[("half_extents", half_extents)])
    }

    /// The box moved by `offset`.
    #[inline]
    #[must_use]
    pub fn translated(&self, offset: V) -> Self {
        let center = (to_vec3a(self.frame.center) + to_vec3a(offset)).into();
        Self {
            frame: ObbData {
                center,
                ..self.frame
            },
            vector: PhantomData,
        }
    }

    /// The box turned about the origin by a quaternion (x, y, z, w), and then moved.
    ///
    /// With a zero quaternion, the result hits nothing.
    #[inline]
    #[must_use]
    pub fn transformed(&self, rotation: impl Into<[f32; 4]>, translation: V) -> Self {
        let rotation = rotation.into();
        let center = Rotation::new(rotation).place(self.frame.center, translation.into());
        let quaternion = if self.frame.quaternion == IDENTITY_QUATERNION {
            rotation
        } else {
            Rotation::compose(self.frame.quaternion, rotation)
        };
        Self::unchecked(center, self.frame.half_extents, quaternion)
    }

    #[inline(always)]
    pub(crate) fn frame(&self) -> &ObbData {
        &self.frame
    }
}

impl<V: Vector> From<Aabb<V>> for Obb<V> {
    #[inline]
    fn from(aabb: Aabb<V>) -> Self {
        let (center, half_extents) = (aabb.center().into(), aabb.half_extents().into());
        let frame = ObbData {
            center,
            half_extents,
            quaternion: IDENTITY_QUATERNION,
            rotation: Rotation::IDENTITY,
        };
        Self {
            frame,
            vector: PhantomData,
        }
    }
}

/// Boxes are equal when their centres, half extents and axes are.
impl<V> PartialEq for Obb<V> {
    fn eq(&self, other: &Self) -> bool {
        let parts = |frame: &ObbData| {
            (
                frame.center,
                frame.half_extents,
                frame.rotation.axes.map(to_f32::<Xyz>),
            )
        };
        parts(&self.frame) == parts(&other.frame)
    }
}

impl<V> fmt::Debug for Obb<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Obb")
            .field("center", &self.frame.center)
            .field("half_extents", &self.frame.half_extents)
            .field("rotation", &self.frame.quaternion)
            .finish()
    }
}

impl<V: Vector> Sealed for Obb<V> {
    #[inline(always)]
    fn shape_ref(&self) -> ShapeRef<'_> {
        ShapeRef::Obb(self.frame())
    }
}

impl_convex!(Obb => Obb);
