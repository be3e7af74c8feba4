use super::{Plane, ShapeError, Vector};

/// The solid behind a plane, the plane included: an endless floor or wall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HalfSpace<V> {
    /// The surface. Its normal points out of the solid.
    pub plane: Plane<V>,
}

impl<V: Vector> HalfSpace<V> {
    /// The solid behind `plane`.
    #[inline]
    #[must_use]
    pub const fn new(plane: Plane<V>) -> Self {
        Self { plane }
    }

    /// Checks the plane.
    ///
    /// # Errors
    /// As [`Plane::validate`].
    pub fn validate(&self) -> Result<(), ShapeError> {
        self.plane.validate()
    }

    /// The half-space moved by `offset`.
    #[inline]
    #[must_use]
    pub fn translated(&self, offset: V) -> Self {
        Self::new(self.plane.translated(offset))
    }

    /// The half-space turned about the origin by a quaternion (x, y, z, w), and then moved.
    ///
    /// With a zero quaternion, the result hits nothing.
    #[inline]
    #[must_use]
    pub fn transformed(&self, rotation: impl Into<[f32; 4]>, translation: V) -> Self {
        Self::new(self.plane.transformed(rotation, translation))
    }
}
