//! A polyhedron as kernels see it: a shared hull in a pose.

use alloc::sync::Arc;

use fearless_simd::Simd;
use glam::{DMat3, DVec3};

use super::hull::Hull;
use crate::math::{Isometry, Xyz, inverse_power_of_two, to_f32, to_f64};
use crate::simd::with_simd;

/// A `ConvexPolyhedron` without its vector type. It is `pub` only because a `ShapeRef` holds it.
#[derive(Clone, Debug, PartialEq)]
pub struct PolyhedronData {
    pub(crate) hull: Arc<Hull>,
    pub(crate) rotation: DMat3,
    pub(crate) translation: Xyz,
}

impl PolyhedronData {
    /// From the hull's own frame to the world.
    #[inline(always)]
    pub(crate) fn pose(&self) -> Isometry {
        Isometry {
            rotation: self.rotation,
            translation: to_f64(self.translation),
        }
    }

    /// The centre of the smallest sphere around it, which lies in it.
    #[inline(always)]
    pub(crate) fn center(&self) -> DVec3 {
        self.pose().transform_point(self.hull.center)
    }

    /// The farthest vertex along a direction of any length, from the [`center`](Self::center).
    #[inline(always)]
    pub(crate) fn support<S: Simd>(&self, simd: S, direction: DVec3) -> DVec3 {
        self.rotation
            * self
                .hull
                .support(simd, self.rotation.transpose_mul_vec3(direction))
    }

    /// The same in world space, for callers that have no lanes.
    pub(crate) fn support_point(&self, direction: DVec3) -> DVec3 {
        self.nearest_f32(self.center() + with_simd!(f64x4, simd => self.support(simd, direction)))
    }

    /// The least and the greatest coordinates.
    pub(crate) fn exact_bounds(&self) -> (DVec3, DVec3) {
        let extreme = |sign: f64| {
            DVec3::from([0, 1, 2].map(|axis| self.support_point(DVec3::AXES[axis] * sign)[axis]))
        };
        (extreme(-1.0), extreme(1.0))
    }

    /// Takes the rounding of the centre out of a vertex, which would otherwise push a box around
    /// whole coordinates out to the next `f32`.
    fn nearest_f32(&self, point: DVec3) -> DVec3 {
        const NOISE: f64 = inverse_power_of_two(48);
        let rounded = to_f64(to_f32::<Xyz>(point));
        let noise = DVec3::splat(NOISE * (self.hull.magnitude + point.abs().max_element()));
        let rounded = DVec3::select(rounded.abs().cmple(noise), DVec3::ZERO, rounded);
        DVec3::select((rounded - point).abs().cmple(noise), rounded, point)
    }

    pub(crate) fn transformed(&self, pose: &Isometry) -> Self {
        Self {
            hull: Arc::clone(&self.hull),
            rotation: pose.rotation * self.rotation,
            translation: pose.transform_rounded(self.translation),
        }
    }
}
