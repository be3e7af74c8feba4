//! A polyhedron as kernels see it: a shared hull in a pose.

use alloc::sync::Arc;

use fearless_simd::Simd;
use glam::{DMat3, DVec3};

use super::hull::Hull;
use super::rows::MAX_SCANNED;
use super::support::SUPPORT_ERROR;
use crate::math::{Isometry, Xyz, axes_of, bounds_of, l1_norm, min, round_up, to_f32, to_f64};

/// The most that a scale may stretch one axis against another, for its inverse to be of use.
const MAX_CONDITION: f64 = 256.0;

/// A `ConvexPolyhedron` without its vector type. It is `pub` only because a `ShapeRef` holds it.
#[derive(Clone, Debug, PartialEq)]
pub struct PolyhedronData {
    pub(crate) hull: Arc<Hull>,
    /// A rotation; but in a scaled collider, any invertible matrix.
    pub(crate) linear: DMat3,
    pub(crate) translation: Xyz,
    /// Bounds how `linear` grows the hull's radius. It is 1 only if that keeps all lengths.
    stretch: f32,
}

impl PolyhedronData {
    pub(super) fn new(hull: Arc<Hull>, rotation: DMat3, translation: Xyz) -> Self {
        Self {
            hull,
            linear: rotation,
            translation,
            stretch: 1.0,
        }
    }

    #[inline(always)]
    pub(crate) fn is_rigid(&self) -> bool {
        self.stretch == 1.0
    }

    /// From the hull's own frame to the world. It can be inverted only if that [is rigid](Self::is_rigid).
    #[inline(always)]
    pub(crate) fn pose(&self) -> Isometry {
        Isometry {
            rotation: self.linear,
            translation: to_f64(self.translation),
        }
    }

    /// The inverse transpose of `linear`, which takes normals to the world, unless it is inexact.
    #[inline(always)]
    pub(crate) fn normal_matrix(&self) -> Option<DMat3> {
        if self.is_rigid() {
            return Some(self.linear);
        }
        let inverse = self.inverse_transpose();
        let norm = |matrix: &DMat3| l1_norm(matrix.abs() * DVec3::ONE) / 3.0;
        (norm(&self.linear) * norm(&inverse) <= MAX_CONDITION).then_some(inverse)
    }

    /// That of `linear`, however inexact.
    #[inline(always)]
    pub(super) fn inverse_transpose(&self) -> DMat3 {
        let [x, y, z] = axes_of(&self.linear);
        DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y)) / x.dot(y.cross(z))
    }

    /// The centre of a tight sphere around it, which lies in it.
    #[inline(always)]
    pub(crate) fn center(&self) -> DVec3 {
        self.pose().transform_point(self.hull.center)
    }

    /// The radius of that sphere.
    #[inline(always)]
    pub(crate) fn radius(&self) -> f64 {
        self.hull.radius * f64::from(self.stretch)
    }

    /// The unit axes and half extents of a box about the centre that holds it. A scale skews them.
    #[inline(always)]
    pub(crate) fn bounding_box(&self) -> ([DVec3; 3], DVec3) {
        let (axes, half_extents) = (axes_of(&self.linear), self.hull.half_extents);
        if self.is_rigid() {
            return (axes, half_extents);
        }
        (
            axes.map(DVec3::normalize),
            half_extents * DVec3::from(axes.map(DVec3::length)),
        )
    }

    /// The farthest vertex along a direction of any length, from the [`center`](Self::center).
    #[inline(always)]
    pub(crate) fn support<S: Simd>(&self, simd: S, direction: DVec3) -> DVec3 {
        let local = self.linear.transpose_mul_vec3(direction);
        self.linear * self.hull.support.offset(simd, local)
    }

    /// The same in world space, for callers that have no lanes.
    pub(crate) fn support_point(&self, direction: DVec3) -> DVec3 {
        let local = self.linear.transpose_mul_vec3(direction);
        self.pose()
            .transform_point(to_f64(self.hull.support.corner(local)))
    }

    /// The least and the greatest coordinates.
    pub(crate) fn exact_bounds(&self) -> (DVec3, DVec3) {
        let (corners, pose) = (&self.hull.exact.corners, self.pose());
        if corners.len() <= MAX_SCANNED {
            return bounds_of(
                corners
                    .iter()
                    .map(|&corner| pose.transform_point(to_f64(corner))),
            );
        }
        let margin = SUPPORT_ERROR * self.radius();
        let extreme = |sign: f64| {
            DVec3::from([0, 1, 2].map(|axis| self.support_point(DVec3::AXES[axis] * sign)[axis]))
        };
        (extreme(-1.0) - margin, extreme(1.0) + margin)
    }

    pub(crate) fn transformed(&self, pose: &Isometry) -> Self {
        Self {
            hull: Arc::clone(&self.hull),
            linear: pose.rotation * self.linear,
            translation: pose.transform_rounded(self.translation),
            stretch: self.stretch,
        }
    }

    /// Scaled along the world's axes, by factors other than zero. It still shares the hull.
    pub(crate) fn scaled(&self, scale: DVec3) -> Self {
        let (least, greatest) = (scale.abs().min_element(), scale.abs().max_element());
        let mut stretch = greatest * f64::from(self.stretch);
        // Kernels take their tolerance from the radius, so stretching a thin side must not swell it.
        if greatest > 2.0 * least {
            let ((low, high), center) = (self.exact_bounds(), self.center());
            let corner = (high - center).max(center - low) * scale;
            stretch = min(corner.length() / self.hull.radius, stretch);
        }
        // One more step covers the rounding above.
        let stretch = round_up(stretch).next_up();
        Self {
            hull: Arc::clone(&self.hull),
            linear: DMat3::from_diagonal(scale) * self.linear,
            translation: to_f32(to_f64(self.translation) * scale),
            stretch: if stretch == 1.0 {
                stretch.next_up()
            } else {
                stretch
            },
        }
    }
}
