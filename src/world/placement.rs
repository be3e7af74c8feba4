//! Where a collider is.

use glam::DVec3;

use crate::math::{IDENTITY_QUATERNION, Isometry, Xyz, rotation_matrix, to_f64, to_vec3a};
use crate::primitives::{MAX_COORDINATE, ShapeError, check, check_direction};

/// A scale, a rotation, and then a translation from an origin, all as the caller gave them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    pub rotation: [f32; 4],
    pub translation: Xyz,
    pub scale: Xyz,
    pub origin: DVec3,
}

impl Placement {
    pub const IDENTITY: Self = Self {
        rotation: IDENTITY_QUATERNION,
        translation: [0.0; 3],
        scale: [1.0; 3],
        origin: DVec3::ZERO,
    };

    /// The pose, as it is seen from `origin`.
    #[inline]
    pub fn pose_from(&self, origin: DVec3) -> Isometry {
        Isometry {
            rotation: rotation_matrix(self.rotation),
            translation: (self.origin - origin) + to_f64(self.translation),
        }
    }

    /// The pose from its own origin, if [`validate_pose`](Self::validate_pose) finds no fault.
    #[inline]
    pub fn valid_pose(&self) -> Option<Isometry> {
        let pose = Isometry::new(self.rotation, self.translation);
        let is_in_range = to_vec3a(self.translation).abs().max_element() <= MAX_COORDINATE;
        (pose.is_finite() && is_in_range).then_some(pose)
    }

    pub fn validate_pose(&self) -> Result<(), ShapeError> {
        check_direction(("rotation", &self.rotation))?;
        check(&[("translation", &self.translation)], &[])
    }

    pub fn validate_scale_and_origin(&self) -> Result<(), ShapeError> {
        if !to_vec3a(self.scale).is_finite() {
            Err(ShapeError::NotFinite { field: "scale" })
        } else if let Some(axis) = self.scale.iter().position(|&factor| factor == 0.0) {
            Err(ShapeError::ZeroScale { axis })
        } else if !self.origin.is_finite() {
            Err(ShapeError::NotFinite { field: "origin" })
        } else if self.origin.abs().max_element() > MAX_ORIGIN {
            Err(ShapeError::TooLarge { field: "origin" })
        } else {
            Ok(())
        }
    }
}

/// [`MAX_COORDINATE`], which as an `f32` is a little less.
const MAX_ORIGIN: f64 = 1e12;
