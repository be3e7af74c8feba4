//! The box's face as a rectangle along the axes, and the maps to it and back.

use fearless_simd::f64x4;
use fearless_simd::prelude::*;
use glam::{DMat3, DVec2, DVec3};

use crate::kernel::manifold::box_face::BoxFace;
use crate::kernel::manifold::frame::{Frame, MAX_MAGNITUDE};
use crate::kernel::manifold::world_points::WorldPoints;
use crate::kernel::operand::{CoreKind, Operand};
use crate::math::{Isometry, Xyz, to_f64};

/// The box's face, and the other shape.
pub(in crate::kernel::manifold) struct OnBox<'a> {
    pub(super) face: BoxFace,
    pub(super) other: &'a Operand<'a>,
    /// Its X and Y are the face's axes, and its Z the normal.
    pub(super) frame: Frame,
    /// Its columns, dotted with an offset from the face's middle, give x, y and the depth.
    pub(super) to_face: DMat3,
    /// 1 if the box is `b`, and −1 if it is `a`.
    pub(super) side: f64,
    pub(super) least_depth: f64,
}

impl<'a> OnBox<'a> {
    /// One of the two is a box.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn new(a: &'a Operand<'a>, b: &'a Operand<'a>, normal: Xyz, margin: f32) -> Option<Self> {
        let (own, other, side) = if matches!(b.kind, CoreKind::Box(_)) {
            (b, a, 1.0)
        } else {
            (a, b, -1.0)
        };
        let normal = to_f64(normal);
        let face = BoxFace::new(own, normal, side);
        let [x, y, z] = face.axes;
        let along_normal = z * (1.0 / z.dot(normal));
        let pose = Isometry {
            rotation: DMat3::from_cols(x, y, normal),
            translation: face.middle,
        };
        let frame = Frame::with_pose(a, b, pose);
        (face.width() > frame.thin() && frame.magnitude <= MAX_MAGNITUDE).then_some(Self {
            face,
            other,
            frame,
            to_face: DMat3::from_cols(
                x - along_normal * x.dot(normal),
                y - along_normal * y.dot(normal),
                along_normal * -side,
            ),
            side,
            least_depth: 0.0 - f64::from(margin),
        })
    }

    #[inline(always)]
    pub(super) fn point(&self, point: DVec3) -> DVec3 {
        self.to_face.transpose_mul_vec3(point - self.face.middle)
    }

    /// One or four points of the face, where the shapes are `own_depth` deep, reported as `depth` deep.
    #[inline(always)]
    pub(super) fn points<T: crate::math::Real>(
        &self,
        x: T,
        y: T,
        own_depth: T,
        depth: T,
    ) -> WorldPoints<T> {
        let DVec2 {
            x: half_x,
            y: half_y,
        } = self.face.half;
        let (x, y) = (
            x.lesser(half_x).greater(-half_x),
            y.lesser(half_y).greater(-half_y),
        );
        WorldPoints::new(
            &self.frame,
            [x, y, own_depth * (-0.5 * self.side)],
            own_depth,
            depth,
        )
    }
}

/// When a coordinate that goes from `start` by `step` comes within `half` of zero, and when it leaves.
/// One that stays on the border gives NaN, which the callers' comparisons drop.
#[inline(always)]
pub(super) fn slab<S: Simd>(start: f64x4<S>, step: f64x4<S>, half: f64) -> (f64x4<S>, f64x4<S>) {
    let (border, inverse) = (f64x4::splat(start.simd, half).copysign(step), 1.0 / step);
    ((-border - start) * inverse, (border - start) * inverse)
}
