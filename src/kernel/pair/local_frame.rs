//! Reads two shapes' cores in the frame of the second, where nothing large cancels and a box lies
//! along the axes.

use glam::DVec3;

use super::cores::{BoxCore, ObbCore};
use crate::kernel::operand::{CoreKind, Operand};
use crate::kernel::pair_frame::LocalFrame;
use crate::math::to_f64;

/// A core that can be read from a shape of its kind, in a given frame.
pub(crate) trait FromOperand {
    fn in_frame(shape: &Operand<'_>, frame: &LocalFrame<'_>) -> Self;
}

/// A core that brings a frame of its own.
pub(crate) trait OwnFrame: Sized {
    fn in_own_frame<'a>(shape: &Operand<'a>) -> (Self, LocalFrame<'a>);
}

impl<const N: usize> FromOperand for [DVec3; N] {
    #[inline(always)]
    fn in_frame(shape: &Operand<'_>, frame: &LocalFrame<'_>) -> Self {
        let mut corners = [DVec3::ZERO; N];
        for (corner, &point) in corners.iter_mut().zip(&shape.points) {
            *corner = frame.inverse_transform_point(to_f64(point));
        }
        corners
    }
}

impl FromOperand for ObbCore {
    #[inline(always)]
    fn in_frame(shape: &Operand<'_>, frame: &LocalFrame<'_>) -> Self {
        let (local, own_frame) = BoxCore::in_own_frame(shape);
        Self {
            pose: own_frame.relative_to(frame),
            local,
        }
    }
}

impl<const N: usize> OwnFrame for [DVec3; N] {
    #[inline(always)]
    fn in_own_frame<'a>(shape: &Operand<'a>) -> (Self, LocalFrame<'a>) {
        let frame = LocalFrame::from_translation(to_f64(shape.points[0]));
        let mut corners = Self::in_frame(shape, &frame);
        // Saying so lets the compiler drop the subtractions. An origin that is not finite still
        // spoils every other point.
        corners[0] = DVec3::ZERO;
        (corners, frame)
    }
}

impl OwnFrame for BoxCore {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn in_own_frame<'a>(shape: &Operand<'a>) -> (Self, LocalFrame<'a>) {
        if let CoreKind::Box(Some(obb)) = shape.kind {
            let half = to_f64(obb.half_extents).abs();
            return (Self { half }, obb.pose());
        }
        let (min, max) = (to_f64(shape.points[0]), to_f64(shape.points[1]));
        let half = (max - min).abs() * 0.5;
        (
            Self { half },
            LocalFrame::from_translation((min + max) * 0.5),
        )
    }
}
