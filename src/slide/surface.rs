//! What the queries of a move find.

use glam::DVec3;

use crate::math::{Xyz, to_f32};

/// A place on a member of the set.
#[derive(Clone, Copy, Default)]
pub(super) struct Surface {
    pub point: DVec3,
    pub normal: DVec3,
    pub index: usize,
    pub part: usize,
}

impl Surface {
    /// A set's order of visits is unspecified, so this settles ties.
    pub fn id(&self) -> (usize, usize) {
        (self.index, self.part)
    }
}

/// The first thing that a sweep or a ray meets.
#[derive(Clone, Copy)]
pub(super) struct CastHit {
    pub surface: Surface,
    pub t: f64,
    pub started_inside: bool,
    /// The normal of the member's flat face that is nearest to the hit's, or else the hit's own.
    pub face_normal: DVec3,
}

/// Adding zero clears the sign of a zero, which `min` and `max` leave to the CPU.
#[inline]
pub(super) fn rounded(vector: DVec3) -> Xyz {
    to_f32(vector + 0.0)
}
