//! A motion that turns.

use glam::DVec3;

use crate::math::{
    Trajectory, Vector, Xyz, atan2, compose_quaternions, convert, rotation_matrix, to_f32, to_f64,
    to_vec3a,
};
use crate::primitives::{Convex, ShapeError, check};

/// A translation and a turn, both at a steady rate, for [`rigid_sweep`](crate::rigid_sweep).
///
/// While `t` goes from 0 to 1, the pivot moves by the translation and the shape turns about it.
/// Shapes and the pivot are given in world space, as they lie at `t = 0`.
///
/// ```
/// use glam::Vec3;
/// use sweepcast::RigidMotion;
///
/// let hinge = Vec3::X;
/// let swing = RigidMotion::new(Vec3::ZERO, Vec3::Y * std::f32::consts::PI, hinge);
/// let handle = swing.apply_to_point(Vec3::X * 2.0, 0.5);
/// assert!(handle.abs_diff_eq(Vec3::new(1.0, 0.0, -1.0), 1e-6));
/// ```
#[doc(alias = "NonlinearRigidMotion", alias = "angular_velocity")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RigidMotion<V> {
    translation: V,
    spin: V,
    pivot: V,
}

impl<V: Vector> RigidMotion<V> {
    /// `spin` is the axis times the angle in radians, by the right-hand rule. It may be any number
    /// of turns.
    #[inline]
    #[must_use]
    pub const fn new(translation: V, spin: V, pivot: V) -> Self {
        Self {
            translation,
            spin,
            pivot,
        }
    }

    /// No motion.
    #[inline]
    #[must_use]
    pub fn still() -> Self {
        Self::linear([0.0; 3].into())
    }

    /// A motion without a turn.
    #[inline]
    #[must_use]
    pub fn linear(translation: V) -> Self {
        Self::new(translation, [0.0; 3].into(), [0.0; 3].into())
    }

    /// The motion from one pose to another. It turns the short way, about `translation_from`.
    ///
    /// Rotations are quaternions (x, y, z, w). With one that cannot be normalised, nothing is hit.
    #[must_use]
    pub fn between(
        rotation_from: impl Into<[f32; 4]>,
        translation_from: V,
        rotation_to: impl Into<[f32; 4]>,
        translation_to: V,
    ) -> Self {
        Self::new(
            convert(to_vec3a(translation_to) - to_vec3a(translation_from)),
            spin_between(rotation_from.into(), rotation_to.into()).into(),
            translation_from,
        )
    }

    /// How far the pivot moves.
    #[inline]
    #[must_use]
    pub const fn translation(&self) -> V {
        self.translation
    }

    /// The axis of the turn, times its angle in radians.
    #[inline]
    #[must_use]
    pub const fn spin(&self) -> V {
        self.spin
    }

    /// The point that the turn is about, at `t = 0`.
    #[inline]
    #[must_use]
    pub const fn pivot(&self) -> V {
        self.pivot
    }

    /// Checks every field. With one that is not finite, a sweep hits nothing.
    ///
    /// ```
    /// use sweepcast::{RigidMotion, ShapeError};
    ///
    /// let (no_turn, no_rotation) = ([0.0, 0.0, 0.0, 1.0], [0.0; 4]);
    /// let to = |rotation: [f32; 4]| RigidMotion::between(no_turn, [0.0; 3], rotation, [1.0; 3]);
    /// assert_eq!(to(no_turn).validate(), Ok(()));
    /// assert_eq!(to(no_rotation).validate(), Err(ShapeError::NotFinite { field: "spin" }));
    /// ```
    ///
    /// # Errors
    /// Names the first field that is not finite or is beyond 1e12.
    pub fn validate(&self) -> Result<(), ShapeError> {
        check(
            &[
                ("translation", &self.translation.into()),
                ("spin", &self.spin.into()),
                ("pivot", &self.pivot.into()),
            ],
            &[],
        )
    }

    /// The shape at time `t`, which may lie outside 0 to 1.
    #[must_use]
    pub fn apply<A: Convex<Vector = V>>(&self, shape: &A, t: f32) -> A::Transformed {
        let (rotation, translation) =
            rounded_pose(&self.trajectory(), t.into(), shape.shape_ref().centroid());
        shape.transformed(rotation, translation.into())
    }

    /// Where a point of the shape is at time `t`.
    #[must_use]
    pub fn apply_to_point(&self, point: V, t: f32) -> V {
        self.trajectory().pose_at(t.into()).transform_rounded(point)
    }

    #[inline(always)]
    pub(crate) fn trajectory(&self) -> Trajectory {
        Trajectory::new(
            to_f64(self.translation),
            to_f64(self.spin),
            to_f64(self.pivot),
        )
    }
}

impl<V: Vector> Default for RigidMotion<V> {
    fn default() -> Self {
        Self::still()
    }
}

fn spin_between([x, y, z, w]: [f32; 4], to: [f32; 4]) -> Xyz {
    let [x, y, z, w] = compose_quaternions([-x, -y, -z, w], to);
    // A quaternion and its negative are one rotation, and the one with w ≥ 0 goes the short way.
    let vector = to_f64([x, y, z]) * 1f64.copysign(w.into());
    let sine = vector.length();
    if sine == 0.0 {
        return [0.0; 3];
    }
    to_f32(vector * (2.0 * atan2(sine, w.abs().into()) / sine))
}

/// The pose in `f32`. The translation makes up for the quaternion's rounding at `center`, so that
/// this grows with a shape's size and not with its distance from the origin.
fn rounded_pose(trajectory: &Trajectory, t: f64, center: DVec3) -> ([f32; 4], Xyz) {
    let (vector, scalar) = trajectory.quaternion_at(t);
    let (rotation, exact) = (
        vector.extend(scalar).as_vec4().to_array(),
        trajectory.pose_at(t),
    );
    let rounding = (exact.rotation - rotation_matrix(rotation)) * center;
    (rotation, to_f32(exact.translation + rounding))
}
