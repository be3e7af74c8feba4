//! The cylinder and the cone, as users see them.

use core::fmt;
use core::marker::PhantomData;

use glam::DVec3;

use super::validate::{check, check_direction, debug_assert_sound};
use super::{AxialSolid, ShapeError, Vector};
use crate::math::{Isometry, to_f32};

/// Declares a cylinder or a cone, whose constructors and getters differ only in their ends' names.
macro_rules! axial_shape {
    ($(#[$meta:meta])* $shape:ident, $noun:literal, $from:ident, $to:ident) => {
        $(#[$meta])*
        #[derive(Clone, Copy)]
        pub struct $shape<V> {
            solid: AxialSolid,
            vector: PhantomData<V>,
        }

        impl<V: Vector> $shape<V> {
            #[doc = concat!("The ", $noun, " from `", stringify!($from), "` to `", stringify!($to), "`.")]
            /// Equal ends give a disc that faces +Y.
            ///
            /// # Panics
            /// In debug builds, if a value is not finite or the radius is negative.
            #[inline]
            #[must_use]
            #[track_caller]
            pub fn new($from: V, $to: V, radius: f32) -> Self {
                debug_assert_sound(|| Self::try_new($from, $to, radius).map(|_| ()));
                Self::from_solid(AxialSolid::between($from, $to, radius))
            }

            /// Like [`new`](Self::new), for input that may be bad.
            ///
            /// # Errors
            /// Names the argument that is not finite, negative or beyond 1e12.
            pub fn try_new($from: V, $to: V, radius: f32) -> Result<Self, ShapeError> {
                check(
                    &[(stringify!($from), &$from.into()), (stringify!($to), &$to.into())],
                    &[("radius", &[radius])],
                )?;
                let shape = Self::from_solid(AxialSolid::between($from, $to, radius));
                shape.validate().map(|()| shape)
            }

            #[doc = concat!("The ", $noun, " that reaches `half_height` to each side of `center`, with `", stringify!($to), "`")]
            /// along +Y as a quaternion (x, y, z, w) of any length turns it.
            ///
            /// # Panics
            /// In debug builds, if a value is not finite, a size is negative or the quaternion is
            /// zero. In release builds a shape whose quaternion cannot be normalised hits nothing.
            #[inline]
            #[must_use]
            #[track_caller]
            pub fn from_center(center: V, half_height: f32, radius: f32, rotation: impl Into<[f32; 4]>) -> Self {
                let rotation = rotation.into();
                let solid = AxialSolid::turned(center.into(), half_height, radius, rotation);
                debug_assert_sound(|| check_direction(("rotation", &rotation)).and(solid.validate()));
                Self::from_solid(solid)
            }

            /// The point midway between the two ends.
            #[inline]
            #[must_use]
            pub fn center(&self) -> V {
                self.solid.center.into()
            }

            #[doc = concat!("The unit direction from `", stringify!($from), "` to `", stringify!($to), "`.")]
            #[inline]
            #[must_use]
            pub fn axis(&self) -> V {
                to_f32(self.solid.axis)
            }

            /// Half of the distance between the two ends.
            #[inline]
            #[must_use]
            pub fn half_height(&self) -> f32 {
                self.solid.half_height as f32
            }

            /// The radius of a flat face.
            #[inline]
            #[must_use]
            pub fn radius(&self) -> f32 {
                self.solid.radius
            }

            /// The end that the axis starts from.
            #[inline]
            #[must_use]
            pub fn $from(&self) -> V {
                to_f32(self.solid.on_axis(-1.0))
            }

            /// The end that the axis points to.
            #[inline]
            #[must_use]
            pub fn $to(&self) -> V {
                to_f32(self.solid.on_axis(1.0))
            }

            /// Checks every field.
            ///
            /// # Errors
            /// Names the field that is not finite, negative or beyond 1e12.
            pub fn validate(&self) -> Result<(), ShapeError> {
                self.solid.validate()
            }

            #[doc = concat!("The ", $noun, " moved by `offset`.")]
            #[inline]
            #[must_use]
            pub fn translated(&self, offset: V) -> Self {
                Self::from_solid(self.solid.translated(offset))
            }

            #[doc = concat!("The ", $noun, " scaled about the origin. A negative factor mirrors it.")]
            #[inline]
            #[must_use]
            pub fn scaled(&self, factor: f32) -> Self {
                Self::from_solid(self.solid.scaled(DVec3::splat(factor.into())))
            }

            #[doc = concat!("The ", $noun, " turned about the origin by a quaternion (x, y, z, w), and then moved.")]
            ///
            /// With a zero quaternion, the result hits nothing.
            #[inline]
            #[must_use]
            pub fn transformed(&self, rotation: impl Into<[f32; 4]>, translation: V) -> Self {
                Self::from_solid(self.solid.transformed(&Isometry::new(rotation.into(), translation)))
            }

            #[inline(always)]
            pub(crate) fn from_solid(solid: AxialSolid) -> Self {
                Self { solid, vector: PhantomData }
            }

            #[inline(always)]
            pub(crate) fn solid(&self) -> &AxialSolid {
                &self.solid
            }
        }

        /// Shapes are equal when their centres, axes, half heights and radii are.
        impl<V> PartialEq for $shape<V> {
            fn eq(&self, other: &Self) -> bool {
                self.solid.fields() == other.solid.fields()
            }
        }

        impl<V> fmt::Debug for $shape<V> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let (center, axis, half_height, radius) = self.solid.fields();
                f.debug_struct(stringify!($shape))
                    .field("center", &center)
                    .field("axis", &axis)
                    .field("half_height", &half_height)
                    .field("radius", &radius)
                    .finish()
            }
        }
    };
}

axial_shape! {
    /// A solid cylinder, with flat caps centred on `a` and `b`. It may be a disc or a segment.
    ///
    /// Its fields are private, since rounding the two ends apart would tilt a flat one. Queries on
    /// it are right to 64·ε·S.
    ///
    /// ```
    /// # use sweepcast::{Cylinder, Ray, ray_cast};
    /// let barrel = Cylinder::new([0.0, 0.0, 0.0], [0.0, 1.0, 0.0], 0.5);
    /// let shot = Ray::new([-4.0, 0.5, 0.0], [1.0, 0.0, 0.0]);
    /// assert_eq!(ray_cast(&shot, &barrel, 9.0).unwrap().t, 3.5);
    /// ```
    #[doc(alias = "Disc")]
    Cylinder, "cylinder", a, b
}

axial_shape! {
    /// A solid cone, from a disc centred on `base` to `apex`. It may be a disc or a segment.
    ///
    /// Its fields are private, since rounding the two ends apart would tilt a flat one. Queries on
    /// it are right to 64·ε·S.
    ///
    /// ```
    /// # use sweepcast::{Cone, contains_point};
    /// let eye = [0.0, 2.0, 0.0];
    /// let view = Cone::new([10.0, 2.0, 0.0], eye, 5.0);
    /// assert!(contains_point(&view, [8.0, 1.0, 3.0]) && !contains_point(&view, [2.0, 1.0, 3.0]));
    /// ```
    Cone, "cone", base, apex
}
